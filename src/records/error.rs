use std::fmt;

use super::VERSION;
use crate::game::HistoryError;
use crate::rules::{RulesError, UnknownName};
use crate::text::{LONGEST_CAUSE, Lang, Message, Problem, printable};
use crate::{display_in_english, say};

/// Why some text is not a [`Record`](crate::Record).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The game cannot have gone this way.
    History(#[from] HistoryError),
    /// The rule switches cannot be set this way.
    Rules(#[from] RulesError),
    /// A rule set, scoring, auction or setting that does not exist.
    Name(#[from] UnknownName),
    /// Broken JSON, with what the parser says of it.
    Json(String),
    /// JSON that is none of the known kinds of record.
    UnknownFormat,
    /// A record from a later release.
    Version(u32),
    /// The field of this name holds something that it cannot.
    Value(&'static str, String),
    /// Text with this many games, where one is needed.
    GameCount(usize),
    /// Text far longer than any game's.
    TooLong,
}

impl RecordError {
    /// The turn at fault, counted from 1, if one is.
    pub const fn turn(&self) -> Option<usize> {
        if let Self::History(cause) = self { cause.turn() } else { None }
    }

    pub(super) fn value(field: &'static str, text: impl fmt::Display) -> RecordError {
        Self::Value(field, crate::cards::quote(&text.to_string()))
    }
}

impl From<serde_json::Error> for RecordError {
    fn from(cause: serde_json::Error) -> RecordError {
        Self::Json(printable(&cause.to_string(), LONGEST_CAUSE))
    }
}

impl Message for RecordError {
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::History(cause) => cause.write(lang, f),
            Self::Rules(cause) => cause.write(lang, f),
            Self::Name(cause) => cause.write(lang, f),
            Self::Json(cause) => {
                say!(f, lang, "the JSON is no record: {cause}", "这段 JSON 不是牌谱：{cause}")
            }
            Self::UnknownFormat => say!(
                f,
                lang,
                "this JSON is not a ddz record, a Botzone log or an rlcard-showdown replay",
                "这段 JSON 不是 ddz 牌谱、Botzone 对局记录或 rlcard-showdown 回放"
            ),
            Self::Version(version) => say!(
                f,
                lang,
                "the record is of version {version}, and this ddz reads version {VERSION}",
                "牌谱是第 {version} 版，而这个 ddz 只能读第 {VERSION} 版"
            ),
            Self::Value(field, text) => {
                say!(f, lang, "{field} cannot be `{text}`", "{field} 不能是 `{text}`")
            }
            Self::GameCount(0) => say!(
                f,
                lang,
                "no game was found; write one as HAND/HAND/HAND: MOVE MOVE pass …",
                "没有找到牌局；请写成 手牌/手牌/手牌: 出牌 出牌 过 …"
            ),
            Self::GameCount(games) => {
                say!(f, lang, "this holds {games} games; give one", "这里有 {games} 局；请只给一局")
            }
            Self::TooLong => {
                say!(f, lang, "this is far too long for one game", "内容太长，不可能是一局牌")
            }
        }
    }
}

impl Problem for RecordError {
    fn code(&self) -> &'static str {
        match self {
            Self::History(cause) => cause.code(),
            Self::Rules(cause) => cause.code(),
            Self::Name(cause) => cause.code(),
            Self::Json(_) => "record-json",
            Self::UnknownFormat => "record-format",
            Self::Version(_) => "record-version",
            Self::Value(..) => "record-value",
            Self::GameCount(_) => "game-count",
            Self::TooLong => "record-too-long",
        }
    }
}

display_in_english!(RecordError);
