//! The one rules engine: rule sets as data, plays, classification and generation.

mod classify;
mod generate;
mod kind;
mod names;
mod play;
mod recipe;
mod set;
mod spelling;
mod wild;

pub use kind::Kind;
pub use names::UnknownName;
pub(crate) use names::named;
pub(crate) use play::Body;
pub use play::{Grade, Play};
pub use recipe::{Recipe, RulesError};
pub use set::{Rules, Switch};
pub use spelling::PlayError;
