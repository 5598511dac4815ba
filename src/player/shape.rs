//! How a hand falls into plays.

use crate::cards::{Hand, Rank, RankSet};
use crate::rules::{Body, Kind, Play, Rules, Switch};
use crate::split::Splitter;

const MOST_CHAINS: usize = 3;
const CACHED: usize = 1 << 13;

/// A hand, by one of its shortest splits.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Shape {
    pub hand: Hand,
    /// The natural cards outside its chains.
    pub groups: Hand,
    chains: [Body; MOST_CHAINS],
    chain_count: u8,
    pub plays: u8,
    pub wild: Option<Rank>,
    /// The wild cards outside its chains. The plays are counted without them.
    pub spare: u8,
}

impl Shape {
    const EMPTY: Shape = Shape {
        hand: Hand::EMPTY,
        groups: Hand::EMPTY,
        chains: [Body::ROCKET; MOST_CHAINS],
        chain_count: 0,
        plays: 0,
        wild: None,
        spare: 0,
    };

    pub fn chains(&self) -> &[Body] {
        &self.chains[..self.chain_count.into()]
    }

    /// The singles, pairs and trios that are plays of their own: the trios take the lowest of the
    /// others as kickers, and two jokers are a rocket.
    #[inline(always)]
    pub fn small_plays(&self) -> [RankSet; 3] {
        let rocket = self.groups.contains(Hand::JOKERS);
        let groups = if rocket { self.groups.minus(Hand::JOKERS) } else { self.groups };
        let [singles, pairs, trios] = [1, 2, 3].map(|width| groups.ranks_with_exactly(width));
        let mut unattached = singles.or(pairs);
        for _ in trios {
            unattached.next();
        }
        [singles.and(unattached), pairs.and(unattached), trios]
    }

    /// Visits each play but the bombs, after its class: 0 to 2 by its width, or 3 for a chain.
    #[inline(always)]
    pub fn for_each_play(&self, mut visit: impl FnMut(usize, Body)) {
        let [singles, pairs, trios] = self.small_plays();
        singles.for_each(|top| visit(0, Body { kind: Kind::Single, length: 1, top }));
        pairs.for_each(|top| visit(1, Body { kind: Kind::Pair, length: 1, top }));
        trios.for_each(|top| visit(2, Body { kind: Kind::Trio, length: 1, top }));
        self.chains().iter().for_each(|&chain| visit(3, chain));
    }

    /// The cards that are not wild.
    #[inline(always)]
    pub fn natural(&self) -> Hand {
        self.wild.map_or(self.hand, |wild| self.hand.minus(Hand::of(wild, self.hand.count(wild))))
    }

    /// How many bombs the spare wild cards can make of its groups.
    #[inline(always)]
    pub fn soft_bombs(&self) -> usize {
        let (mut spare, mut bombs) = (usize::from(self.spare), 0);
        for lacking in 1..=self.spare.min(3) {
            let sets = self.groups.ranks_with_exactly(4 - lacking).and(RankSet::SUITED).size();
            let made = sets.min(spare / usize::from(lacking));
            (spare, bombs) = (spare - made * usize::from(lacking), bombs + made);
        }
        bombs
    }

    /// The plays that are left to make if the weakest few `cards` can be kept, as with a handicap.
    #[inline(always)]
    pub fn sparing(mut self, mut cards: usize) -> Shape {
        while cards > 0 && self.plays > 1 {
            // The trios can take whichever kickers are left.
            let [singles, pairs, _] = self.small_plays();
            let pairs = if cards > 1 { pairs } else { RankSet::EMPTY };
            let Some(lowest) = singles.or(pairs).next() else { break };
            let kept = Hand::of(lowest, self.groups.count(lowest));
            (self.groups, self.plays) = (self.groups.minus(kept), self.plays - 1);
            cards -= kept.len();
        }
        self
    }
}

/// The bombs in `hand`, with the rocket.
pub(super) fn bombs(hand: Hand) -> usize {
    hand.ranks_with(4).size() + usize::from(hand.contains(Hand::JOKERS))
}

/// Works shapes out, and keeps the recent ones.
pub(super) struct Shapes {
    splitter: Splitter,
    cache: Vec<Shape>,
    chains: Vec<Play>,
}

impl Shapes {
    pub fn new(rules: Rules) -> Shapes {
        // A player keeps a bomb, though it would carry two kickers away.
        let rules = rules.without_wild().ban(Switch::FourSingles).ban(Switch::FourPairs);
        let splitter = Splitter::new(rules);
        Shapes { splitter, cache: vec![Shape::EMPTY; CACHED], chains: Vec::new() }
    }

    #[inline]
    pub fn of(&mut self, hand: Hand, wild: Option<Rank>) -> Shape {
        // A hand with no wild card has the same shape whichever rank is wild.
        let held = wild.filter(|&wild| hand.count(wild) > 0);
        let slot = hand.slot(CACHED);
        if (self.cache[slot].hand, self.cache[slot].wild) != (hand, held) {
            self.cache[slot] = match held {
                Some(wild) => self.with_wilds(hand, wild),
                None => self.split(hand),
            };
        }
        Shape { wild, ..self.cache[slot] }
    }

    fn split(&mut self, hand: Hand) -> Shape {
        let (plays, groups) = self.splitter.outline(hand, &mut self.chains);
        let mut shape = Shape { hand, groups, plays, ..Shape::EMPTY };
        for (kept, chain) in shape.chains.iter_mut().zip(&self.chains) {
            *kept = chain.body;
            shape.chain_count += 1;
        }
        shape
    }

    /// Spends wild cards one at a time, each where it saves two plays or more by completing a
    /// chain. The shortest split would take many times as long, and waste cards that can bomb.
    fn with_wilds(&mut self, hand: Hand, wild: Rank) -> Shape {
        let mut spare = hand.count(wild);
        let natural = hand.minus(Hand::of(wild, spare));
        let mut best = self.of(natural, None);
        while spare > 0 && best.plays > 2 {
            let (meant, most) = (best.hand, best.plays - 2);
            let gaps = [(1, 5), (2, 3)].into_iter().flat_map(|(width, length)| {
                let sets = meant.ranks_with(width);
                let short = meant.ranks_with(width - 1).without(sets).and(sets.widened());
                short.filter(move |&rank| sets.or(RankSet::only(rank)).in_runs(length).has(rank))
            });
            let filled = gaps.map(|rank| self.of(meant.plus(Hand::of(rank, 1)), None));
            match filled.min_by_key(|shape| shape.plays).filter(|shape| shape.plays <= most) {
                Some(shorter) => (best, spare) = (shorter, spare - 1),
                None => break,
            }
        }
        let (groups, plays) = (best.groups.common(natural), best.plays.max(1));
        Shape { hand, groups, plays, wild: Some(wild), spare, ..best }
    }
}
