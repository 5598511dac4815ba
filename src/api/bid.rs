//! `bid`: what to bid on 17 cards.

use serde::Serialize;

use super::hidden::rounded;
use super::{
    AuctionArguments, Context, Op, PlayerArguments, RuleArguments, Text, VariantArguments,
};
use crate::game::SeatView;
use crate::player::BidAdvice;
use crate::rules::Rules;
use crate::text::Fault;

request! {
    /// A bidder's cards, the bids so far, and who advises.
    pub struct Request {
        /// A view that has been read already, in place of the cards, the auction and the rules.
        #[serde(skip)]
        view: Option<SeatView>,

        #[arg(required = true)]
        hand: Option<Text> = "Your 17 cards", "你的 17 张牌";

        ..auction: AuctionArguments,
        ..player: PlayerArguments,
        ..variant: VariantArguments,
        ..rules: RuleArguments,
    }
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
    /// The game as it was understood.
    #[serde(skip)]
    pub view: SeatView,
    /// The advice, not as text.
    #[serde(skip)]
    pub found: BidAdvice,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct AdvisedBid {
    bid: u8,
    /// The bidder's expected points, whoever becomes the landlord.
    points: f64,
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let view = match self.view {
            Some(view) => view,
            None => {
                let rules = self.rules.resolve(cx, Rules::STANDARD)?;
                let mut written = self.auction.heard_by(self.hand)?;
                written.variant = self.variant.setup(rules, None)?;
                written.to_bid(rules)?
            }
        };
        let found = self.player.ask(cx, None, |player| player.bid(&view))?;
        let bids =
            found.bids.iter().map(|it| AdvisedBid { bid: it.bid, points: rounded(it.points) });
        let (bids, hand) = (bids.collect(), cx.style.cards(view.hand()));
        Ok(Reply { bid: found.bid, win: rounded(found.win), bids, hand, view, found })
    }
}
