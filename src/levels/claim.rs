//! What an author says of a level.

use crate::cards::Notation;
use crate::formats::is_pass;
use crate::game::{IllegalMove, Move, Position, Side};

const WIN_WORDS: [&str; 10] =
    ["win", "wins", "won", "yes", "true", "胜", "赢", "必胜", "能赢", "有解"];
const LOSE_WORDS: [&str; 12] =
    ["lose", "loses", "loss", "lost", "no", "false", "负", "输", "败", "必败", "不能赢", "无解"];

/// An answer that is stated with a level, for [`check`](super::check) to test.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub(super) text: String,
    pub(super) lists_winning_moves: bool,
    notation: Notation,
}

impl Claim {
    /// A result (`win`, `lose`, the winning side), a winning first move, or a line of play in which
    /// the side to move never lets the win go. Blank text claims nothing.
    pub fn answer(text: &str) -> Option<Claim> {
        let (text, notation) = (text.trim().to_owned(), Notation::default());
        (!matches!(&*text, "" | "-" | "?")).then_some(Claim {
            text,
            lists_winning_moves: false,
            notation,
        })
    }

    /// All the first moves that win.
    pub fn winning_moves(text: &str) -> Option<Claim> {
        Claim::answer(text).map(|claim| Claim { lists_winning_moves: true, ..claim })
    }

    /// Reads its cards as those of a position that was written in `notation`.
    #[must_use]
    pub(crate) fn in_notation(self, notation: Notation) -> Claim {
        Claim { notation, ..self }
    }

    pub(super) fn read(&self, position: &Position, text: &str) -> Result<Move, IllegalMove> {
        position.parse_move_in(if is_pass(text) { "pass" } else { text }, self.notation)
    }

    /// The one of `moves` that spends the cards in `text`, whatever they stand for.
    pub(super) fn among(&self, moves: &[Move], text: &str) -> Option<Move> {
        let cards = self.notation.parse(text).ok().filter(|cards| !cards.is_empty())?;
        moves.iter().copied().find(|it| it.cards() == cards)
    }

    /// Whether the side to move wins, if that is all that is claimed.
    pub(super) fn result(&self, position: &Position) -> Option<bool> {
        let word = self.text.to_lowercase();
        match word.trim_end_matches(['胜', '赢']) {
            "landlord" | "地主" => Some(position.side() == Side::Landlord),
            "peasant" | "peasants" | "农民" => Some(position.side() == Side::Peasants),
            _ if WIN_WORDS.contains(&&*word) => Some(true),
            _ => LOSE_WORDS.contains(&&*word).then_some(false),
        }
    }
}
