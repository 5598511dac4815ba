//! Who wins with all hands open, and by how much.
//!
//! ```
//! use ddz::solve::{Solver, Verdict};
//! use ddz::{Budget, Position, Rules, parse_hands};
//!
//! let position = Position::new(Rules::STANDARD, &parse_hands(&["3KK2", "4AA"])?)?;
//! let solution = Solver::new().solve(&position, &Budget::unlimited());
//! assert_eq!(solution.verdict, Verdict::Win);
//! assert_eq!(solution.winning.map(|first| first.to_string()).as_deref(), Some("3"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backup;
mod cache;
mod choice;
mod covers;
mod crew;
mod dominance;
mod facts;
mod goal;
mod guide;
mod instant;
mod kernel;
#[cfg(feature = "lab")]
pub mod lab;
mod memory;
mod moves;
mod node;
mod packing;
mod search;
mod solver;
mod strategy;
mod technique;
mod transpositions;
mod value;
mod wild;

use std::fmt;

use crate::game::{Move, Side};
use crate::say;
use crate::text::{Lang, Message, Phrase};

pub(crate) use goal::Target;
pub use goal::{Bounds, Goal};
pub use solver::Solver;
pub use value::Valuation;

/// The result for the side to move. It displays as `win`, `lose` or `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It wins against every defence.
    Win,
    /// It loses against best play.
    Lose,
    /// The budget ran out first.
    Unknown,
}

impl Verdict {
    /// The verdict for `side`, given the winner if that is known.
    pub fn of(winner: Option<Side>, side: Side) -> Verdict {
        match winner {
            Some(winner) if winner == side => Verdict::Win,
            Some(_) => Verdict::Lose,
            None => Verdict::Unknown,
        }
    }

    /// The side that wins, if this is the verdict for `side`.
    pub const fn winner(self, side: Side) -> Option<Side> {
        match self {
            Verdict::Win => Some(side),
            Verdict::Lose => Some(side.other()),
            Verdict::Unknown => None,
        }
    }
}

impl Message for Verdict {
    fn phrase(&self) -> Phrase {
        match self {
            Verdict::Win => say!("win", "胜"),
            Verdict::Lose => say!("lose", "负"),
            Verdict::Unknown => say!("unknown", "未知"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.phrase().get(Lang::English))
    }
}

/// A position's verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The result for the side to move.
    pub verdict: Verdict,
    /// A winning move, if the verdict is a win and the game is not over.
    pub winning: Option<Move>,
    /// How many positions were searched.
    pub nodes: u64,
}

/// The verdict on every legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcomes {
    /// The result for the side to move. It can be known while some moves' are not.
    pub verdict: Verdict,
    /// Each of [`Position::moves`](crate::Position::moves), with the result for the side that
    /// makes it.
    pub moves: Vec<(Move, Verdict)>,
    /// How many positions were searched.
    pub nodes: u64,
}
