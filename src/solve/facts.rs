//! What the search needs to know of a single hand.

use super::node::Node;
use crate::cards::{Hand, RankSet};
use crate::rules::{Body, Play, Rules};
use crate::split::Splitter;

/// Chains kept for a hand. One of 24 cards or fewer cannot have more.
pub(super) const CHAIN_LIMIT: usize = 4;

/// A hand and one of its shortest splits.
#[derive(Clone, Copy)]
pub struct Facts {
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
        hand: Hand::EMPTY,
        rest: Hand::EMPTY,
        fewest_plays: 0,
        chain_count: 0,
        chains: [Node::NO_TABLE; CHAIN_LIMIT],
    };

    /// `chains` is room to work in.
    #[inline(always)]
    pub fn new(splitter: &mut Splitter, hand: Hand, chains: &mut Vec<Play>) -> Facts {
        let (fewest_plays, rest) = splitter.outline(hand, chains);
        let mut facts =
            Facts { hand, rest, fewest_plays, chain_count: chains.len() as u8, ..Facts::NONE };
        for (kept, chain) in facts.chains.iter_mut().zip(chains) {
            *kept = chain.body;
        }
        facts
    }

    /// The split's chains, up to [`CHAIN_LIMIT`].
    pub fn chains(&self) -> &[Body] {
        &self.chains[..usize::from(self.chain_count).min(CHAIN_LIMIT)]
    }

    /// How many of the chains one of `enemies` could beat without a bomb.
    #[inline(always)]
    pub fn weak_chains(&self, rules: Rules, enemies: [Hand; 2]) -> usize {
        let mut weak = 0;
        for &chain in self.chains() {
            let replies =
                rules.higher_tops(enemies[0], chain).or(rules.higher_tops(enemies[1], chain));
            weak += usize::from(!replies.is_empty());
        }
        weak
    }
}

/// The ranks at which neither of `enemies` holds a higher single, pair and trio.
#[inline(always)]
pub(super) fn unbeaten(enemies: [Hand; 2]) -> [RankSet; 3] {
    let either = enemies[0].union(enemies[1]);
    [1, 2, 3].map(|width| either.ranks_with(width).highest_and_above())
}
