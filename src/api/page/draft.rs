//! `page-draft`: reads a position that is still being entered, box by box.

use serde::Serialize;

use crate::api::{Context, Op, RuleArguments};
use crate::cards::{Hand, Notation, Rank};
use crate::formats::pasted::labelled_parts;
use crate::formats::{Field, WrittenError, WrittenPosition};
use crate::game::{Move, SetupError};
use crate::rules::{PlayError, Rules};
use crate::text::{Fault, Lang, Message};

request! {
    pub struct Request {
        /// The text of each hand's box. One hand alone is no position, and is only read.
        hands: Vec<String>,
        table: String,
        turn: usize,
        table_by: Option<usize>,
        ..rules: RuleArguments,
    }
}

/// What the boxes hold. They are numbered by seat, and the table's comes after the last hand's.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reply {
    /// By box; null where the text is not cards.
    cards: Vec<Option<String>>,
    /// The play on the table with its reading, if the boxes make a position with one.
    table: Option<String>,
    deck: Vec<Pile>,
    /// What keeps the boxes from being a position.
    problem: Option<BoxFault>,
    several: Option<Several>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Pile {
    rank: char,
    left: u8,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct BoxFault {
    error: String,
    /// The box at fault, if it is a single one.
    index: Option<usize>,
}

/// The first box whose text is, or may be, more than one hand.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Several {
    index: usize,
    hands: Vec<String>,
    turn: Option<usize>,
    table: Option<String>,
    table_by: Option<usize>,
    /// Whether the text names the seats.
    labelled: bool,
    /// Its cards, if it may as well be one hand.
    one_hand: Option<String>,
}

impl Several {
    fn of(index: usize, text: &str) -> Option<Several> {
        // The boxes have no place for a handicap or a wild rank, so such text stays unread.
        let Ok(WrittenPosition { hands, turn, table, table_by, handicap: None, wild: None }) =
            WrittenPosition::pasted(text)
        else {
            return None;
        };
        let labelled = !labelled_parts(text).1.is_empty();
        // Lines, commas and the like part the cards of one hand too.
        let one_hand = text.parse::<Hand>().ok().filter(|_| !text.contains(['/', '／', '\t']));
        let one_hand = one_hand.map(|hand| hand.to_string());
        let [turn, table_by] = [turn, table_by].map(|seat| seat?.parse().ok());
        let is_more = hands.len() > 1 || turn.is_some() || table.is_some();
        is_more.then_some(Several { index, hands, turn, table, table_by, labelled, one_hand })
    }
}

impl Request {
    /// The cards in each box.
    fn cards(&self, rules: Rules) -> Vec<Result<Hand, WrittenError>> {
        let unlabelled = |text: &String| match WrittenPosition::pasted(text)? {
            WrittenPosition { hands, handicap: None, wild: None, .. } if hands.len() == 1 => {
                Ok(hands.concat())
            }
            _ => Ok(text.clone()),
        };
        let texts: Vec<Result<String, WrittenError>> = self.hands.iter().map(unlabelled).collect();
        let table = if Move::is_pass_word(&self.table) { "" } else { &self.table };
        let notation = Notation::of(texts.iter().flatten().map(String::as_str).chain([table]));
        let hands = texts
            .into_iter()
            .map(|text| notation.parse(&text?).map_err(|cause| WrittenError::Cards(None, cause)));
        // Half a play is cards too, and a play with a reading is not.
        let table = notation.parse(table).or_else(|_| -> Result<Hand, PlayError> {
            Ok(rules.parse_play_in(table, notation)?.cards())
        });
        hands.chain([table.map_err(WrittenError::Table)]).collect()
    }

    /// Checks what no single box shows, and spells the play on the table.
    fn check(&self, rules: Rules, cards: &[Hand]) -> Result<Option<String>, WrittenError> {
        // Before the other checks, which the page holds back until all cards are entered.
        Hand::combine(cards).map_err(|cause| WrittenError::Setup(SetupError::Deck(cause)))?;
        let hands = &cards[..self.hands.len()];
        if let Some(seat) = hands.iter().position(|hand| hand.is_empty()) {
            return Err(WrittenError::NoCards(Some(seat)));
        } else if hands.len() == 1 {
            return Ok(None);
        }
        let mut written = WrittenPosition::new(hands).turn(self.turn);
        if let Some(table) = cards.last().filter(|table| !table.is_empty()) {
            let reading = self.table.find(['@', '＠']).map_or("", |at| &self.table[at..]);
            written = written.table(format!("{table}{reading}"));
            written = self.table_by.into_iter().fold(written, WrittenPosition::table_by);
        }
        Ok(written.position(rules)?.table().map(|play| Move::Play(play).spell(rules)))
    }

    fn fault(&self, cause: &WrittenError, index: Option<usize>, lang: Lang) -> BoxFault {
        let index = index.or(match cause.field() {
            Some(Field::Hand(seat)) => Some(seat),
            Some(Field::Table) => Some(self.hands.len()),
            _ => None,
        });
        BoxFault { error: cause.cause().in_lang(lang), index }
    }
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let (rules, style) = (self.rules.resolve(cx, Rules::STANDARD)?, cx.style);
        let boxes = self.cards(rules);
        let read: Vec<Hand> = boxes.iter().flatten().copied().collect();
        let unread = boxes.iter().enumerate().find_map(|(at, it)| Some((at, it.as_ref().err()?)));
        let checked = match unread {
            Some((index, cause)) => Err(self.fault(cause, Some(index), style.lang)),
            None => self.check(rules, &read).map_err(|it| self.fault(&it, None, style.lang)),
        };
        let pile = |rank: Rank| {
            let taken = read.iter().map(|hand| hand.count(rank));
            Pile { rank: rank.symbol(), left: taken.fold(rank.copies(), u8::saturating_sub) }
        };
        Ok(Reply {
            cards: boxes.iter().map(|it| Some(style.cards(*it.as_ref().ok()?))).collect(),
            table: checked.as_ref().ok().cloned().flatten(),
            deck: Rank::all().map(pile).collect(),
            problem: checked.err(),
            several: self.hands.iter().enumerate().find_map(|(at, text)| Several::of(at, text)),
        })
    }
}
