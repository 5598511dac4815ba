pub(super) mod features;
mod matching;
pub(super) mod network;
mod prepared;
#[cfg(feature = "lab")]
pub(super) mod training;

pub(super) use network::{Forecast, Network};
pub(super) use prepared::{Prepared, Record, WIDTH};
