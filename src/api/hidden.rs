//! What the ops of hidden-hand play share. Each group of arguments is a `#[serde(flatten)]` field.

use serde::Deserialize;

use super::arguments::{List, Text};
use super::{Context, in_field, missing};
use crate::formats::WrittenView;
use crate::player::{Goal, Level, Player, PlayerError};
use crate::text::Fault;

/// One seat's cards, and the auction.
#[derive(Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct HandArguments {
    /// The seat's cards, as held now or as dealt.
    hand: Option<Text>,
    /// The bids, from the first bidder's on; 0 passes.
    bids: List,
    /// The kind of auction: `one-round`, `open`, `grab` or `botzone`.
    bidding: Option<String>,
}

impl HandArguments {
    pub fn written(self) -> Result<WrittenView, Fault> {
        let hand = self.hand.ok_or_else(|| missing("hand"))?;
        let mut written = WrittenView::new(hand.0);
        let bidding = self.bidding.map(|name| name.parse()).transpose();
        written.bidding = bidding.map_err(in_field("bidding"))?;
        written.read_bids(&self.bids.words().join(",")).map_err(in_field("bids"))?;
        Ok(written)
    }
}

/// Who advises.
#[derive(Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct PlayerArguments {
    /// From 1 to 5, which is the strongest and the default.
    #[cfg_attr(feature = "typescript", ts(type = "number"))]
    level: Level,
    #[cfg_attr(feature = "typescript", ts(type = r#""win" | "points""#))]
    goal: Goal,
    /// The same seed gives the same answer.
    pub seed: u64,
}

impl PlayerArguments {
    /// Puts a question to the engine's player, with these settings.
    pub fn ask<T>(
        &self,
        cx: &mut Context<'_>,
        samples: Option<usize>,
        question: impl FnOnce(&mut Player) -> Result<T, PlayerError>,
    ) -> Result<T, Fault> {
        let player =
            cx.take_player()?.with_level(self.level).with_goal(self.goal).with_seed(self.seed);
        let mut player = player.with_samples(samples.unwrap_or(Player::SAMPLES));
        let answer = question(&mut player);
        cx.keep_player(player);
        Ok(answer?)
    }
}

/// An estimate, without the digits that mean nothing.
pub(super) fn rounded(estimate: f32) -> f64 {
    (f64::from(estimate) * 1e4).round() / 1e4
}
