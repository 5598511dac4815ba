//! Seats, turns and legal play, and whole games from the deal to the score.

mod auction;
mod batch;
mod deal;
mod error;
mod knowledge;
mod move_list;
mod moves;
mod position;
mod record;
mod scoring;
mod setup;
mod view;
mod whole;

pub use auction::{Auction, Bidding};
pub use batch::{ChoiceError, GameBatch};
pub use deal::{Deal, DealError};
pub use error::{GameError, HistoryError};
pub use moves::{IllegalMove, Move};
pub use position::{Position, Side};
pub use record::Record;
pub use scoring::Scoring;
pub use setup::{Setup, SetupError};
pub use view::SeatView;
pub use whole::Game;

pub(crate) use knowledge::{DEALT, Knowledge};
