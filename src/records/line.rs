//! Games as people type them: the one-line form, the DouZero paper's, and logs of many lines. Each
//! line is read, or is known to be harmless, or is refused by its number.

use std::fmt;

use super::json::MOVES;
use super::written::{is_unknown, setting};
use super::{RecordError, VERSION, WrittenRecord};
use crate::cards::{Hand, Pattern, is_among, pattern, quote};
use crate::formats::names::{WINS_OR_LOSES, has_word, states_rules};
use crate::formats::turns::{COLONS, SEPARATORS, Turn, is_gap, is_turns, unnumbered};
use crate::formats::{is_pass, split_moves};
use crate::game::{DEALT, Record, Scoring};
use crate::rules::Rules;

/// The most text for one game.
const MOST_BYTES: usize = 16 << 10;
/// Cards with no label are a hand if they are so many, and no play.
const HAND_SIZES: std::ops::RangeInclusive<usize> = 15..=21;
/// What is set before the first game holds for all, if it is one of these.
const STANDING: [&str; 7] = ["rules", "allow", "ban", "scoring", "variant", "shuffle", "cap"];
/// Words that show a line to be about the auction or the stakes.
const STAKES: &str = "bid bids call calls grab grabs double doubles doubled 叫 抢 加倍 明牌";

/// A title such as `Game 2` or `== 第二局 ==`, or a date.
static TITLE: Pattern = pattern!(
    r"(?i)^[-=*_~【\[ ]*((game|deal|match|board|level|puzzle|no\.|#|[对牌残]局) *#?\d{1,9}\b|hand #?\d+$",
    r"|第 *[\d一二三四五六七八九十百]+ *[局盘把场副关题]|20\d\d[-/]\d+[-/]\d+$)[-=*_~】\] .:：,，)]*",
);
/// A name and its value. `Wild game` is a title, but Chinese needs no colon.
static NAMED: Pattern =
    pattern!(r"^(?:([A-Za-z_ -]+?|[^ -~：＝]+) *[:：=＝]|([^ -~]+) |(\S+)$)[ :：]*");

/// The one-line form, which leaves out whatever is the default.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (version, settings) = self.settings();
        let hands = self.hands().into_iter().map(|it| it.map_or("?".into(), |it| it.to_string()));
        write!(f, "ddz{version} {}", Vec::from_iter(hands).join("/"))?;
        let usual = Scoring::for_variant(self.variant(), Scoring::of(self.rules()));
        for (name, value) in settings {
            let text = value.to_string().replace(['[', ']', '"'], "");
            if !(name == "rules" && text == "standard" || name == "scoring" && text == usual.name())
            {
                write!(f, " {}={text}", name.replace('_', "-"))?;
            }
        }
        f.write_str(":")?;
        self.spelled_moves().try_for_each(|made| write!(f, " {made}"))
    }
}

/// Reads typed games a line at a time.
#[derive(Default)]
pub(super) struct Log {
    pub rules: Option<Rules>,
    /// The games that have ended.
    pub ended: Vec<Result<Record, RecordError>>,
    game: Draft,
    standing: Option<Vec<(&'static str, String)>>,
    /// A label on a line of its own, whose hand is on the next.
    heading: String,
    after_blank: bool,
}

/// A game that may go on.
#[derive(Default)]
struct Draft {
    written: WrittenRecord,
    is_from_paper: bool,
    /// The lines of turns.
    turns: String,
    fault: Option<RecordError>,
    /// A line that is harmless after the game, but not within it.
    aside: Option<RecordError>,
}

impl Log {
    pub fn blank_line(&mut self) {
        if !std::mem::replace(&mut self.after_blank, true) {
            self.finish_if_over();
        }
    }

    pub fn line(&mut self, number: u64, line: &str) {
        let text =
            std::mem::take(&mut self.heading) + &content(line.split(" # ").next().unwrap_or(line));
        let turn = Turn::read(&text);
        if self.game.is_dealing() && turn.label.is_some() && turn.cards.is_empty() {
            self.heading = text + " ";
            return;
        }
        if text.len() + self.game.turns.len() > MOST_BYTES {
            self.end_with(Err(RecordError::TooLong));
        } else if let Err(cause) = self.read(number, unnumbered(text.trim())) {
            self.game.fault.get_or_insert(cause);
        }
        self.after_blank = false;
    }

    /// Ends the game that the last lines began, complete or not.
    pub fn finish(&mut self) {
        let is_set = !self.game.written.settings.is_empty() || self.game.fault.is_some();
        if self.game.has_begun() || is_set {
            let game = self.outcome();
            self.end_with(game);
        }
    }

    fn end_with(&mut self, game: Result<Record, RecordError>) {
        self.ended.push(game);
        self.game = Draft::default();
    }

    /// Makes way for the next game. Settings that stand before it are its own.
    fn open(&mut self) {
        if self.game.has_begun() || self.game.fault.is_some() {
            self.finish();
        }
        let settings = self.game.written.settings.iter().filter(|it| STANDING.contains(&it.0));
        self.standing.get_or_insert_with(|| settings.cloned().collect());
    }

    fn finish_if_over(&mut self) {
        if !self.game.turns.is_empty()
            && let Ok(game) = self.outcome()
            && game.winner().is_some()
        {
            self.end_with(Ok(game));
        }
    }

    fn outcome(&self) -> Result<Record, RecordError> {
        self.game.fault.clone().map_or(Ok(()), Err)?;
        let (mut written, mut turns) = (self.game.written.clone(), split_moves(&self.game.turns));
        // The rows of a spreadsheet are padded to the longest.
        turns.truncate(turns.iter().rposition(|turn| !turn.is_empty()).map_or(0, |last| last + 1));
        written.moves = turns.into_iter().map(str::to_owned).collect();
        for (name, text) in self.standing.iter().flatten() {
            if written.ddz_record.is_none() && self.game.written.get(name).is_none() {
                written.set(name, text)?;
            }
        }
        let usual = if self.game.is_from_paper { Rules::DOUZERO } else { Rules::default() };
        written.read(self.rules.unwrap_or(usual))
    }

    fn read(&mut self, number: u64, mut line: &str) -> Result<(), RecordError> {
        if let Some(title) = TITLE.find(line) {
            line = &line[title.end()..];
            if line.is_empty() || !is_turns(line) {
                self.open();
            }
        }
        let named = NAMED.captures(line);
        let part = |at| Some(named.as_ref()?.get(at)?.as_str());
        let (name, value) =
            ((1..=3).find_map(part).unwrap_or(""), &line[part(0).map_or(0, str::len)..]);
        let (is_labelled, mut opens) = (Turn::read(line).label.is_some(), true);
        let turns = if !line.contains(|it: char| it.is_alphanumeric() || "?？".contains(it)) {
            return Ok(());
        } else if let Some(rest) = paper(line) {
            self.open();
            self.game.is_from_paper = true;
            self.game.take_hands(rest, |text| Turn::read(text).label.is_none())
        } else if is_among(name, MOVES) || is_among(name, "hand hands 手牌 发牌") {
            return self.read(number, value);
        } else if !is_labelled && !value.is_empty() && setting(name).is_some() {
            if self.after_blank && !self.game.turns.is_empty() {
                self.open();
            }
            return match value.contains('=') && line.starts_with(&format!("{name}=")) {
                true => self.game.read_settings(line).map(drop),
                false => self.game.written.set(name, value),
            };
        } else if let Some((head, moves)) = head(line).filter(|_| !is_labelled) {
            self.open();
            self.game.turns.push('\n');
            self.game.read_head(head)?;
            moves
        } else if let Some(rest) = self.hands(line) {
            rest
        } else if is_turns(line) || !self.game.has_begun() && cards_in(line).0 > DEALT.len() {
            // A game that has ended may still have its last passes.
            let is_passes =
                || split_moves(line).into_iter().all(|it| is_pass(Turn::read(it).cards));
            if !self.game.has_begun() && (is_passes() || !is_turns(line) && is_prose(line)) {
                return Ok(());
            }
            opens = !self.game.has_begun();
            line
        } else {
            return self.prose(number, line);
        };
        if turns.trim().is_empty() {
            return Ok(());
        }
        self.game.aside.take().map_or(Ok(()), Err)?;
        self.game.turns.extend([turns, "\n"]);
        // A bare list of moves is a game to a line, unless its first line is too short to be one.
        let is_bare = self.game.written.hands.is_empty();
        if is_bare && opens && split_moves(turns).len() > DEALT.len() {
            self.finish();
        } else if opens || is_bare && self.game.turns.len() < MOST_BYTES / 16 {
            self.finish_if_over();
        }
        Ok(())
    }

    /// Takes the hands that `line` starts with, if it does, and gives the rest.
    fn hands<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let fields = split_moves(line);
        let has_more = fields.iter().skip(1).any(|it| Turn::read(it).label.is_some());
        let is_whole = !has_more && self.game.is_hand(line);
        if !is_whole && !self.game.is_hand(fields.first()?) {
            return None;
        }
        if !self.game.is_dealing() || !self.game.has_begun() {
            self.open();
        }
        self.game.aside = None;
        if is_whole {
            self.game.written.hands.push(Some(line.trim_end_matches(is_gap).to_owned()));
            return Some("");
        }
        let is_small =
            Turn::read(fields[0]).hand(line).is_some_and(|it| it.len() < *HAND_SIZES.start());
        Some(self.game.take_hands(line, |text| {
            is_small || is_unknown(text) || !is_play(&Turn::read(text), line)
        }))
    }

    /// A line of words is harmless outside a game, and after one if it holds no cards.
    fn prose(&mut self, line: u64, text: &str) -> Result<(), RecordError> {
        if self.game.aside.is_none() {
            self.finish_if_over();
        }
        let unread = RecordError::Unread { line, text: quote(text) };
        let is_said = Turn::read(text).label.is_some() && has_word(text, STAKES, false);
        let is_harmless = is_prose(text) && !states_rules(text) && !is_said;
        let holds_nothing = cards_in(text).0 == 0 && !text.contains(|it: char| it.is_ascii_digit());
        let is_result = has_word(text, WINS_OR_LOSES, false);
        if is_harmless && !self.game.has_begun() {
            Ok(())
        } else if is_harmless
            && (holds_nothing || is_result || self.after_blank || self.game.aside.is_some())
        {
            self.game.aside.get_or_insert(unread);
            Ok(())
        } else {
            Err(self.game.aside.take().unwrap_or(unread))
        }
    }
}

impl Draft {
    fn has_begun(&self) -> bool {
        !self.written.hands.is_empty() || !self.turns.is_empty()
    }

    fn is_dealing(&self) -> bool {
        self.turns.is_empty() && self.written.hands.len() < DEALT.len()
    }

    /// Whether `text` is a hand, of this game or the next, and not a turn.
    fn is_hand(&self, text: &str) -> bool {
        let turn = Turn::read(text);
        let Some(cards) = turn.hand(text).filter(|it| (1..=*HAND_SIZES.end()).contains(&it.len()))
        else {
            return is_unknown(turn.cards) && (turn.cards.trim() != "-" || self.is_dealing());
        };
        let earlier = || self.written.hands.iter().flatten().map(|hand| Turn::read(hand));
        let is_large = HAND_SIZES.contains(&cards.len());
        match turn.label {
            Some(label) if label.says_hand => true,
            // An endgame's hand may be a play, but is then the first under its label.
            Some(label) if self.is_dealing() && self.has_begun() && !is_large => {
                earlier().all(|it| it.hand(text).is_some_and(|it| !HAND_SIZES.contains(&it.len())))
                    && (earlier().all(|it| it.label != Some(label))
                        || label.may_repeat() && !is_play(&turn, text))
            }
            Some(_) => (is_large || !self.has_begun()) && !is_play(&turn, text),
            // Two or three words are a round.
            None => {
                is_large
                    && !(2..=3).contains(&text.split(is_gap).filter(|it| !it.is_empty()).count())
                    && !is_play(&turn, text)
            }
        }
    }

    /// Takes the first fields of `line` as hands, and gives the rest.
    fn take_hands<'a>(&mut self, line: &'a str, is_hand: impl Fn(&str) -> bool) -> &'a str {
        let fields = split_moves(line).into_iter().take(DEALT.len() - self.written.hands.len());
        let mut rest = line;
        for hand in fields.take_while(|field| !field.is_empty() && is_hand(field)) {
            self.written.hands.push(Some(hand.to_owned()));
            rest = line[hand.as_ptr().addr() + hand.len() - line.as_ptr().addr()..].trim_start();
        }
        rest.strip_prefix(SEPARATORS).unwrap_or(rest)
    }

    fn read_head(&mut self, head: &str) -> Result<(), RecordError> {
        self.written.ddz_record = version(head);
        if let Some(later) = self.written.ddz_record.filter(|&version| version > VERSION) {
            return Err(RecordError::Version(later));
        }
        let hands = self.read_settings(head)?;
        self.written.hands =
            split_moves(&hands).into_iter().map(|it| Some(it.to_owned())).collect();
        Ok(())
    }

    /// Reads each `name=value`, and gives the other words.
    fn read_settings(&mut self, text: &str) -> Result<String, RecordError> {
        let mut others = String::new();
        for word in text.split_whitespace().skip(version(text).iter().len()) {
            match word.split_once(['=', '＝']) {
                Some((name, value)) => self.written.set(name, value)?,
                None => others.extend([word, " "]),
            }
        }
        Ok(others)
    }
}

fn is_play(turn: &Turn<'_>, context: &str) -> bool {
    turn.hand(context)
        .is_some_and(|it| it == Hand::EMPTY || Rules::DOUZERO.readings(it).next().is_some())
}

/// The game in a line that may be a row of a spreadsheet, without quotes or the other columns.
fn content(line: &str) -> String {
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
    let last = head.trim_end().rsplit(is_gap).next()?;
    let (cards, others) = cards_in(head);
    let has_hands = head.contains('/') && !head.contains("//") && !head.starts_with("20")
        || cards > 1 && cards >= others;
    let is_turn = Turn::read(&format!("{last}:")).label.is_some() && !head.contains('=');
    (version(head).is_some() || has_hands && !is_turn).then_some((head, moves))
}

/// How many words of `line` are cards or a pass, and how many are not.
fn cards_in(line: &str) -> (usize, usize) {
    let words = line.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_cards = |word: &&str| {
        let turn = Turn::read(word);
        !word.starts_with("20") && !turn.cards.is_empty() && turn.hand(word).is_some()
    };
    let cards = words.clone().filter(is_cards).count();
    (cards, words.count() - cards)
}

/// Whether `line` is a title or a header: few of its words are cards, and none is nearly a hand.
fn is_prose(line: &str) -> bool {
    let is_hand = |word: &str| word.matches(|it| "23456789TJQKA".contains(it)).count() >= 14;
    let (cards, others) = cards_in(line);
    (others >= cards || cards <= 1)
        && cards < DEALT.len() + others / 2
        && !line.split(is_gap).any(is_hand)
}
