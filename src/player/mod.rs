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
mod belief;
mod bidding;
mod certainty;
mod choice;
mod clumps;
mod counting;
mod crew;
mod doubling;
mod evaluator;
mod evidence;
mod features;
mod habits;
mod inference;
mod layouts;
mod level;
mod scrutiny;
mod search;
mod setting;
mod shape;
mod state;
#[cfg(feature = "training")]
pub mod training;
mod value;
mod weights;

pub use advice::{Advice, BidAdvice, BidOption, DoubleAdvice, DoubleOption};
pub use advice::{Holding, Judgement, MoveAdvice};
pub use agent::Player;
pub(crate) use habits::{bid_by_high_cards, double_by_high_cards};
pub use level::Level;
pub use value::Goal;
pub(crate) use value::POINTS_RANGE;
pub use weights::{Weights, WeightsError};

use crate::game::{Mode, Move};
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
        /// The game has no doubling, or this seat has had its say.
        NotToDouble => "not-to-double", say!(
            "this seat has no double to make: the auction is not over, or it has already chosen",
            "现在不该这一家加倍：叫牌还没结束，或这一家已经选过了"
        );
        /// The weights have no networks for this variant.
        NoWeights(mode: Mode) => "no-weights", say!(
            "the weights for the variant `{mode}` are not loaded",
            "还没有加载玩法 `{mode}` 的权重"
        );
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
