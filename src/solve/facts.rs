//! What the search needs to know of a single hand.
//!
//! The network and the instant wins know only the ordinary game. So a hand with wild cards or slack
//! gets a *stand-in*: its wild cards fixed as natural ones, less the worst cards that it may keep.
//! Whatever the stand-in's split can play, so can the hand.

use super::node::Node;
use crate::cards::{Hand, Rank, RankSet};
use crate::rules::{Body, Play};
use crate::split::Splitter;

/// Chains kept for a hand. One of 24 cards or fewer cannot have more.
pub(super) const CHAIN_LIMIT: usize = 4;

/// A hand and one of its shortest splits.
#[derive(Clone, Copy)]
pub struct Facts {
    /// The hand as it is.
    pub held: Hand,
    /// How many of its cards it may keep.
    pub slack: u8,
    /// Its stand-in, which all the rest describe.
    pub hand: Hand,
    /// The cards outside the split's chains and their wings.
    pub rest: Hand,
    pub fewest_plays: u8,
    pub chain_count: u8,
    chains: [Body; CHAIN_LIMIT],
}

/// The plays of a split that an enemy could beat without a bomb.
#[derive(Clone, Copy)]
pub struct Weakness {
    pub singles: usize,
    pub pairs: usize,
    /// Trios and chains.
    pub others: usize,
}

impl Weakness {
    /// Of a split that plays each rank of `rest` as a group.
    #[inline(always)]
    pub fn new(rest: Hand, weak_chains: usize, unbeaten: [RankSet; 3]) -> Weakness {
        let weak = |width: u8| {
            rest.ranks_with_exactly(width).without(unbeaten[usize::from(width) - 1]).size()
        };
        Weakness { singles: weak(1), pairs: weak(2), others: weak(3) + weak_chains }
    }

    /// The weak plays left if `carriers` trios each take a weak single or pair as a kicker.
    pub fn total(self, carriers: usize) -> usize {
        self.others + (self.singles + self.pairs).saturating_sub(carriers)
    }
}

impl Facts {
    pub const NONE: Facts = Facts {
        held: Hand::EMPTY,
        slack: 0,
        hand: Hand::EMPTY,
        rest: Hand::EMPTY,
        fewest_plays: 0,
        chain_count: 0,
        chains: [Node::NO_TABLE; CHAIN_LIMIT],
    };

    /// The `splitter` knows no wild cards, and `chains` is room to work in.
    #[inline(always)]
    pub fn new(
        splitter: &mut Splitter,
        held: Hand,
        wild: Option<Rank>,
        slack: u8,
        chains: &mut Vec<Play>,
    ) -> Facts {
        match wild.filter(|&wild| held.count(wild) > 0) {
            None if slack == 0 => Facts::of(splitter, held, held, chains),
            wild => Facts::of_stand_in(splitter, held, wild, slack, chains),
        }
    }

    #[inline(never)]
    fn of_stand_in(
        splitter: &mut Splitter,
        held: Hand,
        wild: Option<Rank>,
        slack: u8,
        chains: &mut Vec<Play>,
    ) -> Facts {
        let fixed = wild.map_or(held, |wild| with_wilds_fixed(splitter, held, wild));
        let mut facts = Facts::of(splitter, held, fixed, chains);
        if slack > 0 {
            let trimmed = fixed.minus(worst_cards(facts.rest, chains, slack.into()));
            facts = Facts { slack, ..Facts::of(splitter, held, trimmed, chains) };
        }
        // A group of wild cards alone could not be of another rank.
        match facts.rest.ranks_with(1).without(held.ranks_with(1)).is_empty() {
            true => facts,
            false => Facts::of_stand_in(splitter, held, None, slack, chains),
        }
    }

    #[inline(always)]
    fn of(splitter: &mut Splitter, held: Hand, hand: Hand, chains: &mut Vec<Play>) -> Facts {
        let (fewest_plays, rest) = splitter.outline(hand, chains);
        let chain_count = chains.len() as u8;
        let mut facts = Facts { held, hand, rest, fewest_plays, chain_count, ..Facts::NONE };
        for (kept, chain) in facts.chains.iter_mut().zip(chains) {
            *kept = chain.body;
        }
        facts
    }

    /// The split's chains, up to [`CHAIN_LIMIT`].
    pub fn chains(&self) -> &[Body] {
        &self.chains[..usize::from(self.chain_count).min(CHAIN_LIMIT)]
    }

    /// The ranks at which the stand-in has a wild card for a natural one.
    #[inline(always)]
    pub fn soft_ranks(&self) -> RankSet {
        self.hand.minus(self.hand.common(self.held)).ranks_with(1)
    }

    /// How many of the chains one of `enemies` could beat without a bomb.
    #[inline(always)]
    pub fn weak_chains(
        &self,
        enemies: [Hand; 2],
        replies: impl Fn(Hand, Body) -> RankSet,
    ) -> usize {
        let mut weak = 0;
        for &chain in self.chains() {
            weak +=
                usize::from(!replies(enemies[0], chain).or(replies(enemies[1], chain)).is_empty());
        }
        weak
    }
}

/// Turns each wild card in turn into the card that does most for the hand: one that saves plays,
/// makes a bomb, or is high.
fn with_wilds_fixed(splitter: &mut Splitter, held: Hand, wild: Rank) -> Hand {
    let wilds = held.count(wild);
    (0..wilds).fold(held.minus(Hand::of(wild, wilds)), |hand, _| {
        let ranks = RankSet::SUITED.without(hand.ranks_with(4));
        let burden = |&rank: &Rank| {
            let (plays, count) = (splitter.count(hand.plus(Hand::of(rank, 1))), hand.count(rank));
            let joins = count > 0 || rank == wild;
            (2 * plays + 3 * usize::from(count < 3), !joins, Rank::COUNT - rank.index())
        };
        hand.plus(Hand::of(ranks.min_by_key(burden).unwrap_or(wild), 1))
    })
}

/// Up to `slack` cards of a split that are best left unplayed: whole plays, low and short first.
fn worst_cards(rest: Hand, chains: &[Play], mut slack: usize) -> Hand {
    let worth = |rank: Rank| rank.index() + 4 * usize::from(rest.count(rank) - 1);
    let groups = rest.ranks_with(1).map(|rank| (worth(rank), Hand::of(rank, rest.count(rank))));
    let chains = chains.iter().map(|chain| (Rank::ACE.index() + chain.length(), chain.cards));
    let mut plays: Vec<(usize, Hand)> = groups.chain(chains).collect();
    plays.sort_unstable();
    plays.into_iter().fold(Hand::EMPTY, |worst, (_, cards)| match slack.checked_sub(cards.len()) {
        Some(left) => {
            slack = left;
            worst.plus(cards)
        }
        None => worst,
    })
}

/// The ranks at which neither of `enemies` holds a higher single, pair and trio.
#[inline(always)]
pub(super) fn unbeaten(enemies: [Hand; 2]) -> [RankSet; 3] {
    let either = enemies[0].union(enemies[1]);
    [1, 2, 3].map(|width| either.ranks_with(width).highest_and_above())
}
