//! Play with the other hands hidden: moves, bids and chances from what one seat knows.
//!
//! ```
//! use ddz::player::{Level, Player, Weights};
//! use ddz::{Budget, Deal, Game, Rules};
//!
//! let mut player = Player::new(Weights::built_in(), Level::NETWORK);
//! let mut game = Game::new(Rules::STANDARD, Deal::seeded(7, 0));
//! while let Some(view) = game.view() {
//!     game.play(player.choose(&view, &Budget::unlimited())?)?;
//! }
//! assert!(game.winner().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/player.md` explains the networks, the search and the training.

mod advice;
mod agent;
mod bidding;
mod certainty;
mod evaluator;
mod features;
mod inference;
mod layouts;
mod level;
mod search;
mod shape;
mod state;
#[cfg(feature = "lab")]
pub mod training;
mod value;
mod weights;

pub use advice::{Advice, BidAdvice, BidOption, Holding, Judgement, MoveAdvice};
pub use agent::Player;
pub use level::Level;
pub use value::Goal;
pub(crate) use value::POINTS_RANGE;
pub use weights::{Weights, WeightsError};

use crate::game::Move;
use crate::text::Phrase;
use crate::{problem, say};

problem! {
    /// Why a [`Player`] cannot answer.
    #[derive(Clone, PartialEq, Eq)]
    pub enum PlayerError {
        /// The text names no level.
        NoSuchLevel(text: String) => "no-such-level", say!(
            "there is no level `{text}`: the levels are 1 to 5",
            "没有“{text}”这个等级：等级是 1 到 5"
        );
        /// There is no landlord yet.
        StillBidding => "still-bidding", say!("the bidding is not over yet", "叫分还没有结束");
        /// The game is over, or another seat is to move.
        NotToMove => "not-to-move", say!(
            "this seat has no move to make: the game is over, or it is another's turn",
            "现在不该这一家出牌：牌局已经结束，或轮到别人"
        );
        /// The auction is over, or another seat is to bid.
        NotToBid => "not-to-bid", say!(
            "this seat has no bid to make: the bidding is over, or it is another's turn",
            "现在不该这一家叫分：叫分已经结束，或轮到别人"
        );
        /// The number of layouts asked for is none, or too many.
        Samples(count: usize) => "bad-value", say!(
            "samples must be from 1 to {most}, not {count}",
            "抽样次数 samples 应在 1 到 {most} 之间，而不是 {count}",
            most = agent::MOST_SAMPLES
        );
        /// The game has this, for which the networks are not trained.
        Unmodelled(what: Phrase) => "unplayed-variant",
            say!("ddz's player is not trained for {what}", "ddz 的出牌程序没有针对{what}训练过", what);
        /// The move to judge is not one that the seat can make.
        NotLegal(made: Move) => "not-legal",
            say!("{made} is not a legal move here", "这里不能出“{made}”", made);
    }
}

/// An index, with chances in proportion to `weights`.
fn draw(weights: &[f32], rng: &mut fastrand::Rng) -> usize {
    let mut left = rng.f32() * weights.iter().sum::<f32>();
    let reached = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    reached.or_else(|| weights.iter().rposition(|&weight| weight > 0.0)).unwrap_or(0)
}
