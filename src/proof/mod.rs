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

use crate::game::{Position, Side};
use strategy::Strategy;

/// A claim that one side wins a position, and a strategy to back it. A proof that was read from
/// a file is only a claim until [`verify`](Self::verify) accepts it.
#[derive(Clone, Debug)]
pub struct Proof {
    start: Position,
    winner: Side,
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
        self.winner
    }

    /// How many positions the strategy holds.
    pub fn positions(&self) -> usize {
        self.strategy.node_count()
    }
}
