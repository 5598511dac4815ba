//! The winning side's whole strategy, in a form that can be checked without trusting the search.
//!
//! ```
//! use ddz::proof::Proof;
//! use ddz::solve::Solver;
//! use ddz::{Budget, Position, Rules, Side, parse_hands};
//!
//! let position = Position::new(Rules::STANDARD, &parse_hands(&["3KK2", "4AA"])?)?;
//! let json = Proof::build(&mut Solver::new(), &position, &Budget::unlimited())?.to_json();
//!
//! let proof = Proof::from_json(json.as_bytes())?;
//! proof.verify()?;
//! assert_eq!((*proof.start(), proof.winner()), (position, Side::Landlord));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod check;
mod json;
mod strategy;

pub use build::BuildError;
pub use check::{Flaw, Rejection};
pub use json::ReadError;

use std::num::NonZeroU32;

use crate::game::{Position, Side};
use crate::solve::{Goal, Target};
use strategy::Strategy;

/// A claim that one side wins a position, perhaps for a value, and a strategy to back it. A proof
/// that was read from a file is only a claim until [`verify`](Self::verify) accepts it.
#[derive(Clone, Debug)]
pub struct Proof {
    start: Position,
    /// What the winner makes sure of, by the strategy from node 0.
    claim: Target,
    /// Where the strategy starts by which the losers concede no more, if they need one.
    defence: Option<NonZeroU32>,
    strategy: Strategy,
}

impl Proof {
    /// The most positions in a proof.
    pub const MAX_POSITIONS: usize = 1_000_000;
    /// The most bytes in a proof's JSON: 32 MiB.
    pub const MAX_BYTES: usize = 32 << 20;

    /// The position that the claim is about, with its rules.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The side that is claimed to win.
    pub fn winner(&self) -> Side {
        self.claim.side
    }

    /// What the claim is about.
    pub fn goal(&self) -> Goal {
        self.claim.goal
    }

    /// The value that is claimed for the side to move, unless the goal is only to win.
    pub fn value(&self) -> Option<i32> {
        let Target { side, goal, worth } = self.claim;
        (goal != Goal::Win).then_some(if side == self.start.side() { worth } else { -worth })
    }

    /// How many positions the strategy holds.
    pub fn positions(&self) -> usize {
        self.strategy.node_count()
    }

    /// The game that the losers have to win to hold the winner to the claim, unless that is plain
    /// from the cards.
    fn defence_target(start: &Position, claim: Target) -> Option<Target> {
        let more = Target { worth: claim.goal.above(claim.worth), ..claim };
        more.winner(start).is_none().then_some(more)
    }
}
