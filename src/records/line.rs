//! Records as people write them: the one-line form, the DouZero paper's, and plain lists of moves.

use std::fmt;

use super::written::is_unknown;
use super::{RecordError, VERSION, WrittenRecord};
use crate::cards::{Hand, Notation};
use crate::formats::{COLONS, is_pass, labelled, split_moves};
use crate::game::{DEALT, Record, Scoring};
use crate::rules::{Rules, UnknownName};

/// The one-line form, which leaves out whatever is the default.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = WrittenRecord::from(self);
        let hands: Vec<_> = written.hands.iter().map(|it| it.as_deref().unwrap_or("?")).collect();
        write!(f, "ddz{VERSION} {}", hands.join("/"))?;
        let list = |items: &[String]| (!items.is_empty()).then(|| items.join(","));
        let number = |number: Option<usize>| number.map(|number| number.to_string());
        let bids: Vec<String> = written.bids.iter().map(u8::to_string).collect();
        let usual = self.auction().map_or(Scoring::of(self.rules()), |_| Scoring::Stakes);
        let settings = [
            ("kitty", written.kitty),
            ("bidding", written.bidding),
            ("bids", list(&bids)),
            ("first-bidder", number(written.first_bidder)),
            ("turn", number(written.turn)),
            ("table", written.table),
            ("table-by", number(written.table_by)),
            ("rules", written.rules.filter(|_| self.rules() != Rules::default())),
            ("allow", list(&written.allow)),
            ("ban", list(&written.ban)),
            ("scoring", written.scoring.filter(|_| self.scoring() != usual)),
        ];
        for (name, value) in settings {
            value.map_or(Ok(()), |value| write!(f, " {name}={value}"))?;
        }
        f.write_str(":")?;
        written.moves.iter().try_for_each(|made| write!(f, " {made}"))
    }
}

type Setter = fn(&mut WrittenRecord, &str) -> Option<()>;

const SETTINGS: [(&str, Setter); 13] = [
    ("kitty", |record, text| set(&mut record.kitty, text)),
    ("bidding", |record, text| set(&mut record.bidding, text)),
    ("bids", |record, text| record.read_bids(text).ok()),
    ("first-bidder", |record, text| set(&mut record.first_bidder, text)),
    ("turn", |record, text| set(&mut record.turn, text)),
    ("table", |record, text| set(&mut record.table, text)),
    ("table-by", |record, text| set(&mut record.table_by, text)),
    ("rules", |record, text| set(&mut record.rules, text)),
    ("allow", |record, text| set_list(&mut record.allow, text)),
    ("ban", |record, text| set_list(&mut record.ban, text)),
    ("scoring", |record, text| set(&mut record.scoring, text)),
    ("底牌", |record, text| set(&mut record.kitty, text)),
    ("叫分", |record, text| record.read_bids(text).ok()),
];

fn set<T: std::str::FromStr>(field: &mut Option<T>, text: &str) -> Option<()> {
    text.parse().ok().map(|value| *field = Some(value))
}

fn set_list<T: std::str::FromStr>(field: &mut Vec<T>, text: &str) -> Option<()> {
    let items = text.split([',', '，']).map(|item| item.parse().ok());
    items.collect::<Option<_>>().map(|items| *field = items)
}

/// The game in a line that may be a row of a spreadsheet, without quotes or the other columns.
pub(super) fn content(line: &str) -> String {
    let is_game = |cell: &&str| paper(cell).is_some() || version(cell).is_some();
    match line.split(['\t', '"', '|']).map(str::trim).find(is_game) {
        Some(cell) if paper(cell).is_some() || cell.contains(COLONS) && !cell.ends_with(COLONS) => {
            cell.to_owned()
        }
        _ => line.replace('"', ""),
    }
}

/// What follows the `H:` that opens a line of the paper.
fn paper(text: &str) -> Option<&str> {
    let (before, rest) = text.split_once(COLONS)?;
    let column = before.trim_end().strip_suffix(['H', 'h'])?;
    (column.is_empty() || column.ends_with([',', ';', ' '])).then_some(rest)
}

fn version(text: &str) -> Option<u32> {
    text.split_whitespace().next()?.to_ascii_lowercase().strip_prefix("ddz")?.parse().ok()
}

/// The hands and settings before the first colon, and the moves after it.
fn head(text: &str) -> Option<(&str, &str)> {
    let (head, moves) = text.split_once(COLONS)?;
    let last_word = head.trim_end().rsplit(|it: char| !it.is_alphanumeric()).next()?;
    labelled(&format!("{last_word}:")).0.is_none().then_some((head, moves))
}

/// How many cards `text` is, if it is cards.
fn size(text: &str) -> Option<usize> {
    Notation::of([text]).parse(labelled(text).1).ok().map(Hand::len)
}

fn is_dealt_hand(text: &str) -> bool {
    is_unknown(labelled(text).1) || size(text).is_some_and(|cards| DEALT.contains(&cards))
}

/// Whether `line` can only be the start of a game.
pub(super) fn opens_game(line: &str) -> bool {
    head(line).is_some() || starts_with_hands(&split_moves(line))
}

fn starts_with_hands(fields: &[&str]) -> bool {
    fields.len() >= DEALT.len() && fields[..DEALT.len()].iter().all(|text| is_dealt_hand(text))
}

/// Whether `line` is a hand or at most a round, and so less than a game.
pub(super) fn is_fragment(line: &str) -> bool {
    is_dealt_hand(line) || split_moves(line).len() <= DEALT.len()
}

/// Whether `line` is a title or a header: most of its words are not cards.
pub(super) fn is_prose(line: &str) -> bool {
    let words = line.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let (cards, others): (Vec<&str>, _) = words.partition(|it| is_pass(it) || size(it).is_some());
    let is_ours = paper(line).is_some()
        || version(line).is_some()
        || head(line).is_some_and(|(head, _)| head.contains('/'));
    !is_ours && others.len() >= cards.len() && cards.len() < DEALT.len() && !is_dealt_hand(line)
}

/// Reads one game, which may take several lines.
pub(super) fn read(text: &str, rules: Option<Rules>) -> Result<Record, RecordError> {
    let (mut written, mut usual_rules) = (WrittenRecord::default(), Rules::default());
    let mut fields;
    if let Some(rest) = paper(text) {
        usual_rules = Rules::DOUZERO;
        fields = split_moves(rest);
        let hands = fields.iter().take_while(|field| labelled(field).0.is_none()).count();
        written.hands =
            fields.drain(..hands.min(DEALT.len())).map(|it| Some(it.to_owned())).collect();
    } else if let Some((head, moves)) = head(text) {
        read_head(head, &mut written)?;
        fields = split_moves(moves);
    } else {
        fields = split_moves(text);
        if starts_with_hands(&fields) {
            let hands = fields.drain(..DEALT.len());
            written.hands = hands.map(|hand| Some(labelled(hand).1.to_owned())).collect();
        }
    }
    // The rows of a spreadsheet are padded to the longest.
    fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
    written.moves = fields.into_iter().map(str::to_owned).collect();
    written.read(rules.unwrap_or(usual_rules))
}

fn read_head(head: &str, written: &mut WrittenRecord) -> Result<(), RecordError> {
    written.ddz_record = version(head);
    if let Some(later) = written.ddz_record.filter(|&version| version != VERSION) {
        return Err(RecordError::Version(later));
    }
    // What ddz wrote means the same whatever rules its reader prefers.
    written.rules = written.ddz_record.and(Rules::default().name()).map(str::to_owned);
    let mut hands = String::new();
    for word in head.split_whitespace().skip(written.ddz_record.iter().len()) {
        let Some((name, value)) = word.split_once(['=', '＝']) else {
            hands.extend([word, " "]);
            continue;
        };
        let settings = SETTINGS.iter().map(|&(name, set)| (name, (name, set)));
        let (name, set) = UnknownName::look_up(["setting", "设置"], name, settings)?;
        set(written, value).ok_or_else(|| RecordError::value(name, value))?;
    }
    written.hands = split_moves(&hands).into_iter().map(|hand| Some(hand.to_owned())).collect();
    Ok(())
}
