//! DouZero's infosets and features.

mod features;
mod infoset;
mod state;

pub use features::{FeatureRows, Writer};
pub use infoset::get_obs;
pub use state::{checked_action, copied_fields, legal_actions, position_after};
