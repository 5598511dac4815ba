//! A [`Record`] as text: its JSON and its one-line form, and other programs' records.
//! `docs/review.md` describes each.
//!
//! ```
//! use ddz::Record;
//!
//! let record: Record = "3KK2 / 4AA: KK, AA, 过, 4".parse()?;
//! assert_eq!(record.to_string(), "ddz1 3KK2/4AA: KK AA pass 4");
//! assert_eq!(record.to_json().parse::<Record>()?, record);
//! # Ok::<(), ddz::records::RecordError>(())
//! ```

mod foreign;
mod json;
mod line;
mod reader;
mod written;

use std::str::FromStr;

pub use reader::read_from;
pub use written::WrittenRecord;

use crate::game::{HistoryError, Record};
use crate::rules::{Rules, RulesError, UnknownName};
use crate::text::{LONGEST_CAUSE, printable};
use crate::{problem, say};

/// The version of both written forms.
const VERSION: u32 = 1;

/// Every game in `text`, whichever forms they are in. One that cannot be read does not stop the
/// others. `rules` is as in [`read_from`].
pub fn read(text: &str, rules: Option<Rules>) -> Vec<Result<Record, RecordError>> {
    read_from(text.as_bytes(), rules).flatten().collect()
}

/// The one game in `text`.
pub fn read_one(text: &str, rules: Option<Rules>) -> Result<Record, RecordError> {
    match <[_; 1]>::try_from(read(text, rules)) {
        Ok([game]) => game,
        Err(games) => Err(RecordError::GameCount(games.len())),
    }
}

impl FromStr for Record {
    type Err = RecordError;

    fn from_str(text: &str) -> Result<Record, RecordError> {
        read_one(text, None)
    }
}

problem! {
    /// Why some text is not a [`Record`].
    #[derive(Clone, PartialEq, Eq)]
    pub enum RecordError {
        History(#[from] cause: HistoryError) => cause.code(), cause;
        Rules(#[from] cause: RulesError) => cause.code(), cause;
        Name(#[from] cause: UnknownName) => cause.code(), cause;
        Json(cause: String) => "record-json",
            say!("the JSON is no record: {cause}", "这段 JSON 不是牌谱：{cause}");
        UnknownFormat => "record-format", say!(
            "this JSON is not a ddz record, a Botzone log or an rlcard-showdown replay",
            "这段 JSON 不是 ddz 牌谱、Botzone 对局记录或 rlcard-showdown 回放");
        Version(version: u32) => "record-version", say!(
            "the record is of version {version}, and this ddz reads version {VERSION}",
            "牌谱是第 {version} 版，而这个 ddz 只能读第 {VERSION} 版");
        Value(field: &'static str, text: String) => "record-value",
            say!("{field} cannot be `{text}`", "{field} 不能是 `{text}`");
        GameCount(games: usize) => "game-count", match games {
            0 => say!(
                "no game was found; write one as HAND/HAND/HAND: MOVE MOVE pass …",
                "没有找到牌局；请写成 手牌/手牌/手牌: 出牌 出牌 过 …"),
            _ => say!("this holds {games} games; give one", "这里有 {games} 局；请只给一局"),
        };
        TooLong => "record-too-long",
            say!("this is far too long for one game", "内容太长，不可能是一局牌");
    }
}

impl RecordError {
    /// The turn at fault, counted from 1, if one is.
    pub const fn turn(&self) -> Option<usize> {
        if let Self::History(cause) = self { cause.turn() } else { None }
    }

    fn value(field: &'static str, text: impl ToString) -> RecordError {
        Self::Value(field, crate::cards::quote(&text.to_string()))
    }
}

impl From<serde_json::Error> for RecordError {
    fn from(cause: serde_json::Error) -> RecordError {
        Self::Json(printable(&cause.to_string(), LONGEST_CAUSE))
    }
}
