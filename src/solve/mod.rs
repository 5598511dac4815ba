//! Who wins with all hands open.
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

mod ambush;
mod backup;
mod cache;
mod ceiling;
mod choice;
mod covers;
mod crew;
mod dominance;
mod facts;
mod guide;
mod instant;
mod kernel;
#[cfg(feature = "lab")]
pub mod lab;
mod memory;
mod moves;
mod node;
mod pace;
mod packing;
mod pages;
mod search;
mod shelf;
mod solver;
mod strategy;
mod technique;
mod transpositions;
mod verdict;

pub use solver::Solver;
pub use verdict::{Outcomes, Solution, Verdict};
