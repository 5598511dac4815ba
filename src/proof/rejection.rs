//! Why a proof is not accepted.

use std::fmt;

use crate::cards::quote;
use crate::game::IllegalMove;
use crate::text::{LONGEST_CAUSE, Lang, Message, Problem, printable};
use crate::{display_in_english, say};

/// Where and why a proof fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Rejection {
    /// The moves from the start to the place, as the file spells them.
    pub path: Vec<String>,
    /// The number of the position at fault in the file's list.
    pub position: usize,
    /// The cause.
    pub flaw: Flaw,
}

/// What is wrong at one place in a proof. Moves are given as the file spells them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// A move that the rules do not allow here.
    Illegal(String, IllegalMove),
    /// A move, and the one way in which a proof may write it.
    Misspelt(String, String),
    /// The winning side has this many moves here.
    NotOneMove(usize),
    /// A legal defence that the strategy leaves out.
    Unanswered(String),
    /// A move that is listed more than once.
    Repeated(String),
    /// The other side empties a hand.
    Loses(String),
    /// The strategy ends before the game does.
    StopsEarly(String),
    /// The strategy goes on after the game is over.
    GoesOn(String),
    /// A number beyond the end of the list.
    Missing,
    /// One entry stands for two different positions.
    Conflated,
    /// An entry that no move leads to.
    Unreachable,
}

impl Message for Rejection {
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, flaw) = (self.position, self.flaw.in_lang(lang));
        say!(f, lang, "at position {position}", "在第 {position} 号局面")?;
        if !self.path.is_empty() {
            let path = self.path.join(lang.pick(", ", "、"));
            say!(f, lang, " (after {path})", "（{path} 之后）")?;
        }
        say!(f, lang, ": {flaw}", "：{flaw}")
    }
}

impl Problem for Rejection {
    fn code(&self) -> &'static str {
        self.flaw.code()
    }
}

display_in_english!(Rejection);

impl Message for Flaw {
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Flaw::Illegal(text, cause) => {
                let (text, cause) =
                    (quote(text), printable(&cause.in_lang(lang).to_string(), LONGEST_CAUSE));
                say!(f, lang, "the move `{text}` is illegal: {cause}", "“{text}”不合法：{cause}")
            }
            Flaw::Misspelt(text, right) => {
                let text = quote(text);
                say!(
                    f,
                    lang,
                    "the move `{text}` must be written `{right}`",
                    "“{text}”必须写作“{right}”"
                )
            }
            Flaw::NotOneMove(count) => say!(
                f,
                lang,
                "the winning side must have exactly one move here, but has {count}",
                "胜方在这里应恰好有一种出法，却有 {count} 种"
            ),
            Flaw::Unanswered(text) => {
                say!(f, lang, "the defence {text} is not answered", "没有应对防守方的 {text}")
            }
            Flaw::Repeated(text) => {
                say!(f, lang, "the move {text} is listed twice", "{text} 列了两次")
            }
            Flaw::Loses(text) => {
                say!(f, lang, "the other side goes out with {text}", "对方出 {text} 就出完了")
            }
            Flaw::StopsEarly(text) => say!(
                f,
                lang,
                "the strategy stops after {text}, but the game is not over",
                "策略到 {text} 就停了，但牌局还没结束"
            ),
            Flaw::GoesOn(text) => say!(
                f,
                lang,
                "the strategy goes on after {text}, but the game is over",
                "{text} 之后牌局已经结束，策略却还在继续"
            ),
            Flaw::Missing => say!(f, lang, "the file has no such position", "文件里没有这个局面"),
            Flaw::Conflated => say!(
                f,
                lang,
                "this entry already stands for a different position",
                "这一项已经代表另一个局面"
            ),
            Flaw::Unreachable => {
                say!(f, lang, "no move leads to this position", "没有任何出法通向这个局面")
            }
        }
    }
}

impl Problem for Flaw {
    fn code(&self) -> &'static str {
        match self {
            Flaw::Illegal(..) => "illegal",
            Flaw::Misspelt(..) => "misspelt",
            Flaw::NotOneMove(_) => "not-one-move",
            Flaw::Unanswered(_) => "unanswered",
            Flaw::Repeated(_) => "repeated",
            Flaw::Loses(_) => "loses",
            Flaw::StopsEarly(_) => "stops-early",
            Flaw::GoesOn(_) => "goes-on",
            Flaw::Missing => "missing",
            Flaw::Conflated => "conflated",
            Flaw::Unreachable => "unreachable",
        }
    }
}

display_in_english!(Flaw);
