use std::fmt;
use std::ops::RangeInclusive;

use crate::cards::NotationError;
use crate::game::SetupError;
use crate::rules::PlayError;
use crate::text::{Lang, Message, Problem};
use crate::{display_in_english, say};

/// A part of a written position. It displays as its name in JSON: `hands[1]`, `table_by`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Field {
    /// The hand of this seat.
    Hand(usize),
    /// The seat to move.
    Turn,
    /// The play to beat.
    Table,
    /// The seat that made that play.
    TableBy,
}

/// Why some text is not a position or a seat.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WrittenError {
    /// Too few or too many hands.
    #[non_exhaustive]
    HandCount {
        /// How many there are.
        found: usize,
        /// How many there should be.
        wanted: RangeInclusive<usize>,
    },
    /// A hand cannot be read. Its seat is given unless it is the only one.
    Cards(Option<usize>, NotationError),
    /// A hand is blank. Its seat is given unless it is the only one.
    NoCards(Option<usize>),
    /// The table is no play.
    Table(PlayError),
    /// The text, of this field if any, names no seat.
    NotASeat(Option<Field>, String),
    /// The text, of this field if any, fits more than one seat.
    WhichSeat(Option<Field>, String),
    /// These labels fit no seating, or several.
    Seating(Vec<String>),
    /// This text stands before the first label, and may be a hand.
    Unlabelled(String),
    /// These digits may be a list number or cards.
    NumberOrCards(String),
    /// The field is given twice, differently.
    Twice(Field),
    /// The parts are each readable, but make no position.
    Setup(SetupError),
}

impl WrittenError {
    /// The field at fault, if it is a single one.
    pub fn field(&self) -> Option<Field> {
        match *self {
            Self::Cards(seat, _) | Self::NoCards(seat) => Some(Field::Hand(seat.unwrap_or(0))),
            Self::Table(_) => Some(Field::Table),
            Self::NotASeat(field, _) | Self::WhichSeat(field, _) => field,
            Self::Twice(field) => Some(field),
            Self::Setup(SetupError::TableByMover(_) | SetupError::NoTable(_)) => {
                Some(Field::TableBy)
            }
            _ => None,
        }
    }

    /// What is wrong, without the name of the field: for showing beside it.
    pub fn cause(&self) -> impl Message + '_ {
        Cause(self)
    }
}

struct Cause<'a>(&'a WrittenError);

impl Message for Cause<'_> {
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            WrittenError::HandCount { found, wanted } => match (*wanted.start(), *wanted.end()) {
                (1, 1) => {
                    say!(f, lang, "expected 1 hand, found {found}", "需要 1 手牌，却有 {found} 手")
                }
                (fewest, most) if fewest == most => {
                    say!(
                        f,
                        lang,
                        "expected {most} hands, found {found}",
                        "需要 {most} 家的手牌，却有 {found} 家"
                    )
                }
                (fewest, most) => say!(
                    f,
                    lang,
                    "expected {fewest} or {most} hands, found {found}",
                    "需要 {fewest} 或 {most} 家的手牌，却有 {found} 家",
                ),
            },
            WrittenError::Cards(_, cause) => cause.write(lang, f),
            WrittenError::NoCards(_) => say!(f, lang, "the hand has no cards", "没有手牌"),
            WrittenError::Table(cause) => cause.write(lang, f),
            WrittenError::NotASeat(_, text) => say!(
                f,
                lang,
                "`{text}` is not a seat here; write 0 for the landlord, 1 or 2",
                "这里没有“{text}”这个座位；请写地主、下家、上家，或 0、1、2",
            ),
            WrittenError::WhichSeat(_, text) => say!(
                f,
                lang,
                "`{text}` could be more than one seat; write 1 for the seat after the landlord, or \
                 2 for the one before",
                "“{text}”可能指不止一个座位；请写“地主下家”或“地主上家”",
            ),
            WrittenError::Seating(labels) => {
                let (english, chinese) = (labels.join("`, `"), labels.join("”“"));
                say!(
                    f,
                    lang,
                    "cannot tell who sits where from `{english}`; call the hands `landlord`, \
                     `landlord_down` (who plays next) and `landlord_up`",
                    "从“{chinese}”看不出各家的座位；请写作“地主”“地主下家”“地主上家”",
                )
            }
            WrittenError::Unlabelled(text) => say!(
                f,
                lang,
                "`{text}` stands before the first label; say whose cards they are, or remove it",
                "“{text}”前面没有座位名；请注明是谁的牌，或把它删掉",
            ),
            WrittenError::NumberOrCards(text) => say!(
                f,
                lang,
                "the first `{text}` could be a list number or cards; write `{text}.` for a number, \
                 or join it to the other cards",
                "开头的“{text}”可能是序号，也可能是牌；序号请写成“{text}.”，牌请和后面的连着写",
            ),
            WrittenError::Twice(_) => {
                say!(f, lang, "it is given twice, differently", "给了两次，而且不一致")
            }
            WrittenError::Setup(cause) => cause.write(lang, f),
        }
    }
}

impl Message for WrittenError {
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = matches!(self, Self::Cards(None, _) | Self::NoCards(None) | Self::Setup(_));
        match self.field().filter(|_| !is_plain) {
            Some(Field::Hand(seat)) => say!(f, lang, "seat {seat}: ", "座位 {seat}：")?,
            Some(Field::Turn) => say!(f, lang, "turn: ", "轮到谁：")?,
            Some(Field::Table) => say!(f, lang, "table: ", "桌面：")?,
            Some(Field::TableBy) => say!(f, lang, "table_by: ", "出牌者：")?,
            None => {}
        }
        Cause(self).write(lang, f)
    }
}

impl Problem for WrittenError {
    fn code(&self) -> &'static str {
        match self {
            Self::HandCount { found, .. } => SetupError::HandCount(*found).code(),
            Self::Cards(_, cause) => cause.code(),
            Self::NoCards(seat) => SetupError::EmptyHand(seat.unwrap_or(0)).code(),
            Self::Table(cause) => cause.code(),
            Self::NotASeat(..) => "not-a-seat",
            Self::WhichSeat(..) => "ambiguous-seat",
            Self::Seating(_) => "unclear-seating",
            Self::Unlabelled(_) => "unlabelled-hand",
            Self::NumberOrCards(_) => "number-or-cards",
            Self::Twice(_) => "given-twice",
            Self::Setup(cause) => cause.code(),
        }
    }
}

display_in_english!(WrittenError);

impl std::error::Error for WrittenError {}

impl From<SetupError> for WrittenError {
    fn from(cause: SetupError) -> WrittenError {
        WrittenError::Setup(cause)
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Field::Hand(seat) => write!(f, "hands[{seat}]"),
            Field::Turn => f.write_str("turn"),
            Field::Table => f.write_str("table"),
            Field::TableBy => f.write_str("table_by"),
        }
    }
}
