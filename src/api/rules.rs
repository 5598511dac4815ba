//! `rules`: what a rule set allows.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::{Context, Op, RuleArguments};
use crate::cards::Hand;
use crate::rules::{Kind, Rules, Switch};
use crate::text::Fault;

/// The most cards that anyone holds in a real game.
const LANDLORD_CARDS: usize = 20;

request! {
    /// A rule set to describe.
    pub struct Request {
        ..rules: RuleArguments,
    }
}

/// A rule set's switches, and the different sets of cards that it lets a player lead.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reply {
    /// The name of the built-in set that it equals, or `custom`.
    pub name: &'static str,
    /// How many sets of cards are plays.
    pub plays: usize,
    /// The same for each type. A set counts once for each type that it can be read as.
    pub plays_by_type: BTreeMap<&'static str, usize>,
    /// How many of the sets a landlord could hold.
    pub plays_up_to_20_cards: usize,
    /// Whether each switch is on.
    pub switches: BTreeMap<&'static str, bool>,
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let rules = self.rules.resolve(cx, Rules::STANDARD)?;
        let plays = rules.plays(Hand::DECK, None);
        let by_kind: HashSet<_> = plays.iter().map(|play| (play.kind(), play.cards())).collect();
        let count = |kind| by_kind.iter().filter(|&&(other, _)| other == kind).count();
        let all: HashSet<Hand> = plays.iter().map(|play| play.cards()).collect();
        Ok(Reply {
            name: rules.name().unwrap_or("custom"),
            plays: all.len(),
            plays_by_type: Kind::ALL.iter().map(|&kind| (kind.id(), count(kind))).collect(),
            plays_up_to_20_cards: all.iter().filter(|cards| cards.len() <= LANDLORD_CARDS).count(),
            switches: Switch::ALL.iter().map(|&one| (one.name(), rules.allows(one))).collect(),
        })
    }
}
