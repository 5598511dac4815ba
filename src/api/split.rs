//! `split`: the fewest plays that empty a hand.

use serde::Serialize;

use super::style::{AnsweredSetup, MoveDetail};
use super::{Context, Op, PositionArguments, RuleArguments, Text, bad_value};
use crate::cards::Hand;
use crate::game::Move;
use crate::rules::{Play, Rules};
use crate::text::Fault;

const DEFAULT_LIMIT: u32 = 100;
const MAX_LIMIT: u32 = 100_000;

request! {
    /// A hand to be played out.
    pub struct Request {
        /// The cards, up to a whole deck.
        hand: Option<Text>,

        #[arg(long)]
        all: bool = "List the other splits that are as short", "列出手数相同的其他拆法";
        #[arg(long, value_name = "N", requires = "all",
            value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_LIMIT)))]
        limit: Option<u32> =
            "The most splits that --all lists [default: 100]", "--all 最多列出多少种拆法 [默认: 100]";

        ..rules: RuleArguments,
    }
}

/// A shortest split.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Reply {
    count: usize,
    plays: Vec<String>,
    /// With `all`: the splits, `plays` being the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    splits: Option<Vec<Vec<String>>>,
    /// With `all`: whether `limit` or the time cut the list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub more_splits: Option<bool>,
    /// The plays of each split, which without `all` is just one.
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Vec<Vec<MoveDetail>>>,
    hands: Vec<String>,
    /// The rules, unless they are the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<AnsweredSetup>,
    /// The rules in force.
    #[serde(skip)]
    pub rules: Rules,
    /// The hand as it was read.
    #[serde(skip)]
    pub hand: Hand,
    /// The splits, of which a player would choose the first.
    #[serde(skip)]
    pub found: Vec<Vec<Play>>,
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let (rules, style, budget) =
            (self.rules.resolve(cx, Rules::STANDARD)?, cx.style, cx.budget);
        let (hand, _) = PositionArguments::default().one_hand(self.hand, rules)?;
        let limit = match self.limit.unwrap_or(DEFAULT_LIMIT) {
            limit @ 1..=MAX_LIMIT => limit as usize,
            limit => return Err(bad_value("limit", limit)),
        };
        let splitter = cx.splitter(rules);
        let listed = self.all.then(|| splitter.splits_within(hand, limit + 1, &budget));
        let more_splits = listed.as_ref().map(|all| all.len() > limit || budget.is_spent(0));
        let listed = listed.filter(|all| !all.is_empty());
        let mut found = listed.unwrap_or_else(|| vec![splitter.split(hand)]);
        found.truncate(limit);
        let cards = |split: &Vec<Play>| split.iter().map(|one| style.cards(one.cards())).collect();
        let details =
            |split: &Vec<Play>| style.details(rules, split.iter().copied().map(Move::Play));
        Ok(Reply {
            count: found[0].len(),
            plays: cards(&found[0]),
            splits: self.all.then(|| found.iter().map(cards).collect()),
            more_splits,
            details: found.iter().map(details).collect(),
            hands: style.hands(&[hand]),
            setup: style.hand_setup(rules, None),
            rules,
            hand,
            found,
        })
    }
}
