//! The fewest plays for cards that form no chain. Outside chains the thirteen ranks are
//! interchangeable, so the answer depends only on how many ranks hold one to four cards.

use std::fmt;

use crate::cards::{Hand, Rank, RankSet};
use crate::rules::{Kind, Rules};

/// What a rank with 0 to 4 cards adds to a [`Counts`]: a digit in base 14, above one for the jokers.
/// The rarest come highest, so that usual hands need only the start of a table.
const RANK_WEIGHT: [u32; 5] = [0, 3, 3 * 14, 3 * 14 * 14, 3 * 14 * 14 * 14];
/// What is lost when a rank gives up so many cards, by how many it held.
const DROPS: [[u32; 16]; 5] = {
    let (mut drops, mut at) = ([[0; 16]; 5], 0);
    while at < 25 {
        let (taken, held) = (at / 5, at % 5);
        drops[taken][held] = RANK_WEIGHT[held] - RANK_WEIGHT[held.saturating_sub(taken)];
        at += 1;
    }
    drops
};
/// What a wild card adds: the digit above them all.
const WILD_WEIGHT: u32 = 14 * RANK_WEIGHT[4];
/// More than the wings of all the airplanes in a deck.
const WING_LIMIT: usize = 16;
/// The cost of cards that cannot supply the wings owed. Adding a hand's plays cannot overflow it.
pub(super) const IMPOSSIBLE: u8 = 100;

/// How many ranks hold one, two, three and four cards, and how many jokers and wild cards there are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Counts(u32);

impl Counts {
    /// It takes no card to be wild.
    pub fn of(hand: Hand) -> Counts {
        let suited = hand.only(RankSet::SUITED);
        let ranks = |count: u8| suited.ranks_with_exactly(count).size() as u32;
        let jokers = hand.count(Rank::SMALL_JOKER) + hand.count(Rank::BIG_JOKER);
        let weighted = (1..=4).map(|count| ranks(count) * RANK_WEIGHT[usize::from(count)]);
        Counts(weighted.sum::<u32>() + u32::from(jokers))
    }

    pub fn with_wilds(self, wilds: u8) -> Counts {
        Counts(self.0 % WILD_WEIGHT + u32::from(wilds) * WILD_WEIGHT)
    }

    fn wilds(self) -> u8 {
        (self.0 / WILD_WEIGHT) as u8
    }

    /// After a rank that holds `held` cards gives up `taken`.
    #[inline]
    pub fn take(self, held: u8, taken: u8) -> Counts {
        Counts(self.0 - DROPS[usize::from(taken)][usize::from(held & 15)])
    }

    fn ranks_holding(self, count: u8) -> u32 {
        self.0 / RANK_WEIGHT[usize::from(count)] % 14
    }

    fn jokers(self) -> u32 {
        self.0 % RANK_WEIGHT[1]
    }

    /// A hand with these counts, with the fullest ranks lowest and any wild cards as twos.
    fn example(self) -> Hand {
        let mut hand = RankSet::span(Rank::SMALL_JOKER.index(), self.jokers() as usize).times(1);
        let mut next = 0;
        for count in (1..=4).rev() {
            let ranks = self.ranks_holding(count) as usize;
            hand = hand.plus(RankSet::span(next, ranks).times(count));
            next += ranks;
        }
        hand.plus(Hand::of(Rank::TWO, self.wilds()))
    }
}

/// Wings that airplanes already chosen have yet to take.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Owed {
    pub singles: u8,
    pub pairs: u8,
}

impl Owed {
    pub fn of_kind(&mut self, airplane: Kind) -> &mut u8 {
        if airplane.kicker_width() == 1 { &mut self.singles } else { &mut self.pairs }
    }

    pub fn cards(self) -> usize {
        usize::from(self.singles + 2 * self.pairs)
    }
}

/// Costs plus one by [`Counts`], as far as the highest that is known.
#[derive(Clone, Default)]
struct Costs(Vec<u8>);

impl Costs {
    #[inline]
    fn get(&self, counts: Counts) -> Option<u8> {
        self.0.get(counts.0 as usize)?.checked_sub(1)
    }

    fn set(&mut self, counts: Counts, cost: u8) -> u8 {
        let at = counts.0 as usize;
        self.0.resize(self.0.len().max(at + 1), 0);
        self.0[at] = cost + 1;
        cost
    }
}

/// Costs by the wings owed, each worked out on first use.
#[derive(Clone)]
pub(super) struct CountTable {
    pub rules: Rules,
    /// `rules` without chains.
    pub unchained: Rules,
    /// No play has more cards.
    pub largest_play: usize,
    /// Whether any play has kickers, without which the jokers go out by themselves.
    pub carries_jokers: bool,
    /// Whether any chain has.
    pub has_wings: bool,
    plain: Costs,
    owing: Vec<Costs>,
}

impl CountTable {
    pub fn new(rules: Rules) -> CountTable {
        let chains = Kind::ALL.iter().filter(|kind| kind.is_chain());
        let unchained = chains.filter_map(|kind| kind.switch()).fold(rules, Rules::ban);
        let kinds = || Kind::ALL.iter().copied().filter(|&kind| rules.allows_kind(kind));
        let cards = |kind: Kind| {
            // The longest chain is a straight from the ace round to the ace.
            let length = rules.max_length(kind).min(14);
            usize::from(length * kind.width() + kind.kicker_count(length) * kind.kicker_width())
        };
        CountTable {
            rules,
            unchained,
            largest_play: kinds().map(cards).fold(2, usize::max),
            carries_jokers: kinds().any(|kind| kind.kicker_width() > 0),
            has_wings: kinds().any(|kind| kind.is_chain() && kind.kicker_width() > 0),
            plain: Costs::default(),
            owing: Vec::new(),
        }
    }

    /// Changes the wild rank, on which no cost depends.
    pub fn set_wild(&mut self, rules: Rules) {
        let unchained = self.unchained.without_wild();
        self.unchained = rules.wild().map_or(unchained, |wild| unchained.with_suited_wild(wild));
        self.rules = rules;
    }

    /// The [`cost`](Self::cost) of `hand`.
    #[inline]
    pub fn cost_of(&mut self, hand: Hand) -> u8 {
        self.cost(counts_under(self.rules, hand))
    }

    /// The fewest plays without chains: exact.
    #[inline(always)]
    pub fn cost(&mut self, counts: Counts) -> u8 {
        self.plain.get(counts).unwrap_or_else(|| self.fill(counts))
    }

    /// Lets the rules engine try plays on an example hand, so that no kicker rule is restated.
    #[cold]
    fn fill(&mut self, counts: Counts) -> u8 {
        let (hand, mut rules) = (counts.example(), self.unchained.without_wild());
        if counts.wilds() > 0 {
            rules = rules.with_suited_wild(Rank::TWO);
        }
        let mut best = if hand.is_empty() { 0 } else { IMPOSSIBLE };
        // Ranks with equal counts are interchangeable, and no play uses more than three of them.
        let natural = hand.minus(rules.wilds_in(hand)).only(RankSet::SUITED);
        let mut offered = hand.minus(natural);
        for count in 1..=4 {
            let ranks = natural.ranks_with_exactly(count).take(3);
            offered = ranks.fold(offered, |cards, rank| cards.plus(Hand::of(rank, count)));
        }
        // Some play of every split uses the lowest rank, and plays commute.
        let lowest = hand.cards().next();
        rules.for_each_play(offered, None, |play| {
            if lowest.is_some_and(|rank| play.cards().count(rank) > 0) {
                best = best.min(1 + self.cost(counts_under(rules, hand.minus(play.cards()))));
            }
        });
        self.plain.set(counts, best)
    }

    /// A lower bound on the plays left once the wings are paid. It lets any cards be wings, which
    /// only adds choices, and is exact when nothing is owed.
    #[inline(always)]
    pub fn bound(&mut self, counts: Counts, owed: Owed) -> u8 {
        if owed == Owed::default() { self.cost(counts) } else { self.bound_owing(counts, owed) }
    }

    fn bound_owing(&mut self, counts: Counts, owed: Owed) -> u8 {
        let layer = usize::from(owed.pairs) * WING_LIMIT + usize::from(owed.singles);
        if self.owing.len() <= layer {
            self.owing.resize(layer + 1, Costs::default());
        }
        if let Some(cost) = self.owing[layer].get(counts) {
            return cost;
        }
        let (width, rest) = match owed.pairs {
            0 => (1, Owed { singles: owed.singles - 1, ..owed }),
            _ => (2, Owed { pairs: owed.pairs - 1, ..owed }),
        };
        let mut best = IMPOSSIBLE;
        for wilds in 0..=width.min(counts.wilds()) {
            let (counts, width) = (counts.with_wilds(counts.wilds() - wilds), width - wilds);
            for held in (width..=4).filter(|&held| held > 0 && counts.ranks_holding(held) > 0) {
                best = best.min(self.bound(counts.take(held, width), rest));
            }
            if counts.jokers() >= width.into() {
                best = best.min(self.bound(Counts(counts.0 - u32::from(width)), rest));
            }
        }
        self.owing[layer].set(counts, best)
    }
}

#[inline]
fn counts_under(rules: Rules, hand: Hand) -> Counts {
    match rules.wilds_in(hand) {
        Hand::EMPTY => Counts::of(hand),
        wilds => Counts::of(hand.minus(wilds)).with_wilds(wilds.len() as u8),
    }
}

impl fmt::Debug for CountTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CountTable").field("rules", &self.rules).finish_non_exhaustive()
    }
}
