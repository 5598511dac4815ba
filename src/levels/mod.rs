//! Endgame levels: making them, grading them, and checking an author's own.
//!
//! ```
//! use std::ops::ControlFlow::Continue;
//!
//! use ddz::levels::{Maker, check};
//! use ddz::solve::Solver;
//! use ddz::{Budget, Rules};
//!
//! let (mut levels, budget) = (Vec::new(), Budget::unlimited());
//! let maker = Maker::new(Rules::STANDARD, &[6, 6])?.with_grade(2)?.with_seed(7);
//! maker.make(1, &budget, |level| Continue(levels.push(level)))?;
//!
//! let checked = check(&mut Solver::new(), &levels[0].position, &[], &budget);
//! assert_eq!(checked.winning, [levels[0].difficulty.solution[0]]);
//! assert_eq!(checked.difficulty.map(|difficulty| difficulty.grade), Some(2));
//! # Ok::<(), ddz::levels::MakeError>(())
//! ```

mod check;
mod claim;
mod grade;
mod make;
mod search;

pub use check::{Checked, Defect, check};
pub use claim::Claim;
pub use grade::Difficulty;
pub use make::{Level, MakeError, Maker};
