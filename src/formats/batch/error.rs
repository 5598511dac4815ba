use std::fmt;

use super::header::MOST_COLUMNS;
use super::json_items::ITEM_LIMIT;
use crate::formats::WrittenError;
use crate::formats::text::TextError;
use crate::text::{Lang, Message, Phrase, Problem};
use crate::{display_in_english, say};

/// Why a batch file cannot be read at all.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// It is not text, or reading it failed.
    Text(#[from] TextError),
    /// The header on this line names no column of cards.
    NoHandColumn(u64),
    /// Two columns, named here, claim to hold the same thing.
    SameColumn(String, String),
    /// The column of this name looks like part of the position, but does not say which.
    UnplacedColumn(String),
    /// The names of the hands do not show who sits where.
    Seating(WrittenError),
    /// The header on this line is over the limit.
    TooManyColumns(u64),
    /// No header has the name that a [`Column`](super::Column) gives.
    NoSuchColumn(String),
    /// This text is no [`Column`](super::Column).
    NotARole(String),
    /// The file is in the format of NOIP 2015.
    NoipInput,
}

impl Message for BatchError {
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(cause) => cause.write(lang, f),
            Self::NoHandColumn(line) => say!(
                f,
                lang,
                "line {line} looks like a header, but names no column of cards; call it `hand`, \
                 or call them `seat0`, `seat1` and `seat2`, or use `--column seat0=NAME`",
                "第 {line} 行像是表头，但看不出哪几列是手牌；请把它们叫作“手牌”，或“地主”“下家”“上家”，\
                 或用 `--column 地主=列名` 说明",
            ),
            Self::SameColumn(first, second) => say!(
                f,
                lang,
                "the columns `{first}` and `{second}` mean the same; rename one, or use \
                 `--column ROLE=NAME`",
                "“{first}”和“{second}”两列的意思相同；请改掉一个列名，或用 `--column 用途=列名` 说明",
            ),
            Self::UnplacedColumn(name) => say!(
                f,
                lang,
                "the column `{name}` looks like part of the position, but ddz cannot tell which; \
                 settle it with `--column ROLE={name}`, where ROLE is seat0, seat1, seat2, turn, \
                 table, table_by, rules, allow, ban or carry",
                "“{name}”列像是局面的一部分，但看不出是哪一部分；请用 `--column 用途={name}` 说明，\
                 用途可以是 地主、下家、上家、轮到、桌面、出牌者、规则、允许、禁止 或 忽略",
            ),
            Self::Seating(cause) => {
                cause.write(lang, f)?;
                say!(f, lang, ", or use `--column seat0=NAME`", "，或用 `--column 地主=列名` 说明")
            }
            Self::TooManyColumns(line) => say!(
                f,
                lang,
                "the header on line {line} has more columns than the limit of {MOST_COLUMNS}",
                "第 {line} 行的表头超过了 {MOST_COLUMNS} 列的上限",
            ),
            Self::NoSuchColumn(name) => say!(
                f,
                lang,
                "--column names `{name}`, but no header with a column of cards has that name",
                "--column 给出了“{name}”，但找不到既有手牌列又有这一列的表头",
            ),
            Self::NotARole(text) => say!(
                f,
                lang,
                "`{text}` is not ROLE=NAME; the roles are hand, seat0, seat1, seat2, turn, table, \
                 table_by, rules, allow, ban and carry",
                "“{text}”不是“用途=列名”；用途可以是 手牌、地主、下家、上家、轮到、桌面、出牌者、规则、\
                 允许、禁止 或 忽略",
            ),
            Self::NoipInput => say!(
                f,
                lang,
                "this looks like an input of NOIP 2015; give it to `ddz judge noip`",
                "这像是 NOIP 2015 的输入文件；请改用 `ddz judge noip`",
            ),
        }
    }
}

impl Problem for BatchError {
    fn code(&self) -> &'static str {
        match self {
            Self::Text(cause) => cause.code(),
            Self::NoHandColumn(_) => "no-hand-column",
            Self::SameColumn(..) => "same-column",
            Self::UnplacedColumn(_) => "unplaced-column",
            Self::Seating(cause) => cause.code(),
            Self::TooManyColumns(_) => "too-many-columns",
            Self::NoSuchColumn(_) => "no-such-column",
            Self::NotARole(_) => "not-a-role",
            Self::NoipInput => "noip-input",
        }
    }
}

/// What is wrong with a row, apart from its cards.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RowError {
    /// It is longer than [`LINE_LIMIT`](crate::formats::LINE_LIMIT).
    TooLong,
    /// A quoted cell runs on to this line, and is still open there.
    OpenQuote(u64),
    /// It has more cells than the header, which has this many.
    ExtraCells(usize),
    /// This text stands where a seat should.
    NotASeat(String),
    /// It has one hand where several are wanted.
    OneHand,
    /// Its labels, seats or list number are in doubt.
    Written(WrittenError),
    /// It is not valid JSON at this line and column.
    NotJson(u64, usize),
    /// It is a JSON value over the limit.
    ItemTooLong,
    /// It is a JSON object with no key for a hand.
    NoHandKey,
    /// It stands under names that cannot be placed: the code and the words of that [`BatchError`].
    Names(&'static str, Phrase),
}

impl RowError {
    pub(super) fn of_names(cause: &BatchError) -> RowError {
        RowError::Names(cause.code(), Phrase::of(cause))
    }
}

impl Message for RowError {
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => TextError::LineTooLong.write(lang, f),
            Self::OpenQuote(line) => say!(
                f,
                lang,
                "a quotation mark opens a cell that is still not closed on line {line}",
                "有一个引号到第 {line} 行还没有闭合",
            ),
            Self::ExtraCells(count) => say!(
                f,
                lang,
                "there are more cells than the header's {count}; put quotes round cards that have commas",
                "这一行比表头的 {count} 列还多；带逗号的手牌请用引号括起来",
            ),
            Self::NotASeat(text) => WrittenError::NotASeat(None, text.clone()).write(lang, f),
            Self::OneHand => say!(
                f,
                lang,
                "found only one hand; put a tab or `/` between hands",
                "只找到一家的手牌；各家之间请用制表符或 `/` 分开",
            ),
            Self::Written(cause) => cause.write(lang, f),
            Self::NotJson(line, column) => say!(
                f,
                lang,
                "this is not valid JSON: see line {line}, column {column}",
                "这不是有效的 JSON：请看第 {line} 行第 {column} 列",
            ),
            Self::ItemTooLong => {
                let mib = ITEM_LIMIT >> 20;
                say!(
                    f,
                    lang,
                    "the JSON value is longer than the limit of {mib} MiB; write a list of objects, or one on each line",
                    "这个 JSON 值超过了 {mib} MiB 的上限；请写成对象的列表，或每行一个对象",
                )
            }
            Self::NoHandKey => say!(
                f,
                lang,
                "the object has no hands; call them `hands`, or use `--column seat0=NAME`",
                "这个对象里没有手牌；请把它们叫作 `hands`，或用 `--column 地主=键名` 说明",
            ),
            Self::Names(_, words) => words.write(lang, f),
        }
    }
}

impl Problem for RowError {
    fn code(&self) -> &'static str {
        match self {
            Self::TooLong | Self::ItemTooLong => TextError::LineTooLong.code(),
            Self::OpenQuote(_) => "open-quote",
            Self::ExtraCells(_) => "extra-cells",
            Self::NotASeat(text) => WrittenError::NotASeat(None, text.clone()).code(),
            Self::OneHand => "one-hand",
            Self::Written(cause) => cause.code(),
            Self::NotJson(..) => "not-json",
            Self::NoHandKey => "no-hand-column",
            Self::Names(code, _) => code,
        }
    }
}

display_in_english!(BatchError, RowError);
