//! `arena`: a duplicate match between two built-in agents. It never starts another program.

use std::ops::ControlFlow::Continue;

use serde::{Deserialize, Serialize};

use super::arguments::{RuleArguments, Text};
use super::{Context, Op, bad_value, in_field, missing};
use crate::arena::{Bot, Match, Tally};
use crate::game::Bidding;
use crate::player::Goal;
use crate::rules::Rules;
use crate::text::Fault;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Request {
    /// The agent whose results are given: a level, `random` or `split`.
    a: Option<Text>,
    /// Its opponent.
    b: Option<Text>,
    /// How many deals to play, each twice.
    deals: Option<u64>,
    /// The number of the first deal.
    first: u64,
    seed: u64,
    /// The kind of auction, or true for one round.
    #[cfg_attr(feature = "typescript", ts(type = "boolean | string"))]
    bidding: Option<Auction>,
    #[cfg_attr(feature = "typescript", ts(type = r#""win" | "points""#))]
    goal: Option<Goal>,
    /// How many layouts level 5 samples.
    samples: Option<usize>,
    #[serde(flatten)]
    rules: RuleArguments,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Auction {
    Usual(bool),
    Named(Bidding),
}

/// The first agent's results. They cover fewer deals than were asked for if the match was stopped.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reply {
    games: u64,
    deals: u64,
    /// The share of games won.
    wp: f64,
    /// Half of a 95% interval, over deals. It is null with fewer than two.
    wp_error: Option<f64>,
    /// Points a game.
    adp: f64,
    adp_error: Option<f64>,
    /// The share won as player 0, who without bidding is the landlord, and as the other two.
    wp_by_side: [f64; 2],
    /// The games that each agent lost by giving no legal answer.
    forfeits: [u64; 2],
    /// Whole numbers, which can be added to those of other deals.
    tally: Tally,
}

impl Reply {
    /// What `ddz arena --json` prints for `tally`.
    pub fn new(tally: Tally) -> Reply {
        let (wp, adp) = (tally.wp(), tally.adp());
        Reply {
            games: tally.games(),
            deals: tally.deals(),
            wp: wp.mean,
            wp_error: wp.error,
            adp: adp.mean,
            adp_error: adp.error,
            wp_by_side: tally.wp_by_side(),
            forfeits: tally.forfeits(),
            tally,
        }
    }
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let bot = |text: Option<Text>, field| {
            let Text(name) = text.ok_or_else(|| missing(field))?;
            let bot: Bot = name.parse().map_err(in_field(field))?;
            Ok::<_, Fault>(bot.or_goal(self.goal).or_samples(self.samples))
        };
        let bots = [bot(self.a, "a")?, bot(self.b, "b")?];
        let count = self.deals.unwrap_or(Match::USUAL_DEALS);
        let end = self.first.checked_add(count).filter(|_| count > 0);
        let end = end.ok_or_else(|| bad_value("deals", count))?;
        let bidding = self.bidding.and_then(|auction| match auction {
            Auction::Usual(wanted) => wanted.then(Bidding::default),
            Auction::Named(bidding) => Some(bidding),
        });
        let duel = Match::new(self.rules.resolve(cx, Rules::STANDARD)?);
        let duel = bidding.into_iter().fold(duel, Match::with_bidding);
        let (duel, weights) = (duel.with_seed(self.seed).with_threads(cx.threads), cx.weights()?);
        let new_agent = |entrant: usize| bots[entrant].agent(&weights);
        Ok(Reply::new(duel.play(self.first..end, new_agent, &cx.budget, |_| Continue(()))))
    }
}
