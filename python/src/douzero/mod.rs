//! DouZero's infosets and features.

mod features;
mod infoset;
mod quick;
mod state;

pub use features::{FeatureRows, View, Writer, feature_batch};
pub use infoset::get_obs;
pub use quick::QuickGame;
pub use state::{checked_action, copied_fields, legal_actions, position_after};
