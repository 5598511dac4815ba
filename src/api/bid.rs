//! `bid`: what to bid on 17 cards.

use serde::{Deserialize, Serialize};

use super::arguments::RuleArguments;
use super::hidden::{HandArguments, PlayerArguments, rounded};
use super::{Context, Op, Style};
use crate::game::SeatView;
use crate::player::BidAdvice;
use crate::rules::Rules;
use crate::text::Fault;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Request {
    #[serde(flatten)]
    hand: HandArguments,
    #[serde(flatten)]
    player: PlayerArguments,
    #[serde(flatten)]
    rules: RuleArguments,
}

/// What to bid. Every figure is an estimate.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reply {
    /// 0 passes. In the `grab` auction, 1 calls or grabs.
    bid: u8,
    /// The chance of winning as the landlord.
    win: f64,
    /// Every legal bid, lowest first.
    bids: Vec<AdvisedBid>,
    hand: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct AdvisedBid {
    bid: u8,
    /// The bidder's expected points, whoever becomes the landlord.
    points: f64,
}

impl Reply {
    /// The `advice` for the bidder of `view`.
    pub fn new(view: &SeatView, advice: &BidAdvice, style: Style) -> Reply {
        let bids =
            advice.bids.iter().map(|one| AdvisedBid { bid: one.bid, points: rounded(one.points) });
        Reply {
            bid: advice.bid,
            win: rounded(advice.win),
            bids: bids.collect(),
            hand: style.cards(view.hand()),
        }
    }
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let view = self.hand.written()?.to_bid(self.rules.resolve(cx, Rules::STANDARD)?)?;
        let advice = self.player.ask(cx, None, |player| player.bid(&view))?;
        Ok(Reply::new(&view, &advice, cx.style))
    }
}
