//! Duplicate matches between agents that cannot see each other's cards.
//!
//! ```
//! use std::ops::ControlFlow::Continue;
//!
//! use ddz::arena::{Bot, Match};
//! use ddz::player::Weights;
//! use ddz::{Budget, Rules};
//!
//! let bots: [Bot; 2] = ["4".parse()?, "random".parse()?];
//! let duel = Match::new(Rules::STANDARD).with_seed(7);
//! let new_agent = |entrant: usize| bots[entrant].agent(&Weights::built_in());
//! let tally = duel.play(0..50, new_agent, &Budget::unlimited(), |_| Continue(()));
//! assert_eq!(tally.games(), 100);
//! assert!(tally.wp().mean - tally.wp().error.unwrap() > 0.5);
//! # Ok::<(), ddz::arena::BotError>(())
//! ```

mod agent;
mod bot;
mod duplicate;
mod tally;

pub use agent::{Agent, bid_by_high_cards};
pub use bot::{Bot, BotError};
pub use duplicate::{Forfeit, Match, Played};
pub use tally::{Estimate, Tally};
