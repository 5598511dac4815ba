use std::fmt;

use super::Rank;
use crate::text::{Message, Phrase};
use crate::{problem, say};

/// One in each rank's four bits.
const ONES: u64 = 0x0111_1111_1111_1111;
/// The spare top bit of each rank, which absorbs carries and borrows.
const GUARDS: u64 = ONES << 3;

/// Some of the cards of one deck: a hand, or the cards of a play.
///
/// ```
/// let hand: ddz::Hand = "A 10 3 3".parse()?;
/// assert_eq!(hand.to_string(), "33TA");
/// assert_eq!(hand.len(), 4);
/// # Ok::<(), ddz::NotationError>(())
/// ```
// Each rank's count takes four bits, so whole hands add, subtract and compare at once:
//
//   bit  63   59   55   51   47        11    7    3  0
//        0000 RRRR BBBB 2222 AAAA ... 5555 4444 3333
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hand(u64);

/// More cards of one rank than a deck holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct DeckError {
    /// The rank that there is too much of.
    pub rank: Rank,
    /// How many cards of it were given.
    pub count: usize,
}

problem!(DeckError, it => "too-many-cards", say!(
    "{count} cards of rank {rank}, but a deck has only {copies}",
    "共有 {count} 张“{rank}”，但一副牌只有 {copies} 张",
    count = it.count, rank = it.rank, copies = it.rank.copies(),
));

impl Hand {
    /// No cards.
    pub const EMPTY: Hand = Hand(0);
    /// All 54 cards.
    pub const DECK: Hand = Hand(0x0114_4444_4444_4444);
    pub(crate) const JOKERS: Hand = Hand(0x0110_0000_0000_0000);

    /// The hand with `counts[i]` cards of the rank at index `i`.
    pub fn from_counts(counts: [u8; Rank::COUNT]) -> Result<Hand, DeckError> {
        Self::from_count_of(|rank| counts[rank.index()].into())
    }

    /// The hand made of these cards, in any order.
    pub fn from_cards(cards: impl IntoIterator<Item = Rank>) -> Result<Hand, DeckError> {
        let mut counts = [0; Rank::COUNT];
        cards.into_iter().for_each(|rank| counts[rank.index()] += 1);
        Self::from_count_of(|rank| counts[rank.index()])
    }

    /// These hands together, if one deck can supply them all.
    pub fn combine(hands: &[Hand]) -> Result<Hand, DeckError> {
        let add =
            |all: Hand, &hand: &Hand| Some(all.plus(hand)).filter(|&it| Hand::DECK.contains(it));
        let count_of = |rank| hands.iter().map(|hand| usize::from(hand.count(rank))).sum();
        // Only the error needs each rank's count.
        hands.iter().try_fold(Hand::EMPTY, add).map_or_else(|| Self::from_count_of(count_of), Ok)
    }

    fn from_count_of(count_of: impl Fn(Rank) -> usize) -> Result<Hand, DeckError> {
        Rank::all().try_fold(Hand::EMPTY, |hand, rank| match count_of(rank) {
            count if count > rank.copies().into() => Err(DeckError { rank, count }),
            count => Ok(hand.plus(Hand::of(rank, count as u8))),
        })
    }

    /// How many cards of `rank` there are.
    pub const fn count(self, rank: Rank) -> u8 {
        (self.0 >> (4 * rank.index())) as u8 & 15
    }

    /// The count of every rank, lowest first.
    #[inline]
    pub fn counts(self) -> [u8; Rank::COUNT] {
        // Spreads eight ranks from four bits each to a byte each.
        let spread = |ranks: u64| {
            let ranks = (ranks | ranks << 16) & 0x0000_ffff_0000_ffff;
            let ranks = (ranks | ranks << 8) & 0x00ff_00ff_00ff_00ff;
            u128::from((ranks | ranks << 4) & 0x0f0f_0f0f_0f0f_0f0f)
        };
        let bytes = spread(self.0 & 0xffff_ffff) | spread(self.0 >> 32) << 64;
        let [counts @ .., _] = bytes.to_le_bytes();
        counts
    }

    /// The number of cards.
    pub const fn len(self) -> usize {
        let bytes = (self.0 + (self.0 >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
        (bytes.wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
    }

    /// Whether there are no cards.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether every card of `other` is here.
    pub const fn contains(self, other: Hand) -> bool {
        ((self.0 | GUARDS) - other.0) & GUARDS == GUARDS
    }

    /// What is left after removing `other`, if all of it is here.
    pub const fn checked_sub(self, other: Hand) -> Option<Hand> {
        if self.contains(other) { Some(self.minus(other)) } else { None }
    }

    /// Every card, lowest first.
    pub fn cards(self) -> impl Iterator<Item = Rank> + Clone {
        self.ranks_with(1).flat_map(move |rank| std::iter::repeat_n(rank, self.count(rank).into()))
    }

    pub(crate) const fn of(rank: Rank, count: u8) -> Hand {
        Hand((count as u64) << (4 * rank.index()))
    }

    /// The caller keeps every count within the deck's.
    pub(crate) const fn from_bits(bits: u64) -> Hand {
        Hand(bits)
    }

    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    /// Its place in a cache of so many `slots`.
    #[inline(always)]
    pub(crate) const fn slot(self, slots: usize) -> usize {
        (((self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) * slots as u64) >> 32) as usize
    }

    /// The caller knows that one deck can supply both.
    pub(crate) const fn plus(self, other: Hand) -> Hand {
        Hand(self.0 + other.0)
    }

    /// The caller knows that `other` is all here.
    pub(crate) const fn minus(self, other: Hand) -> Hand {
        debug_assert!(self.contains(other));
        Hand(self.0 - other.0)
    }

    /// The fewest cards that contain both hands.
    pub(crate) const fn union(self, other: Hand) -> Hand {
        let larger = ((((self.0 | GUARDS) - other.0) & GUARDS) >> 3) * 15;
        Hand(self.0 & larger | other.0 & !larger)
    }

    /// The most cards that both hands contain.
    pub(crate) const fn common(self, other: Hand) -> Hand {
        Hand(self.0 + other.0 - self.union(other).0)
    }

    /// The ranks that have `count` cards or more.
    pub(crate) const fn ranks_with(self, count: u8) -> RankSet {
        RankSet(((self.0 + ONES * (8 - count as u64)) >> 3) & ONES)
    }

    /// The ranks that have exactly `count` cards.
    pub(crate) const fn ranks_with_exactly(self, count: u8) -> RankSet {
        self.ranks_with(count).without(self.ranks_with(count + 1))
    }

    /// The cards of these ranks.
    pub(crate) const fn only(self, ranks: RankSet) -> Hand {
        Hand(self.0 & (ranks.0 * 15))
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.cards().map(Rank::symbol).collect::<String>())
    }
}

/// `33TB`, or `3310小王`. Either reads back as the same hand.
impl Message for Hand {
    fn phrase(&self) -> Phrase {
        Phrase::from_fn(|lang| self.cards().map(|rank| rank.name(lang)).collect())
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hand({self})")
    }
}

/// A set of ranks, laid out as the [`Hand`] with one card of each. It iterates lowest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RankSet(u64);

impl RankSet {
    pub const EMPTY: RankSet = RankSet(0);
    pub const ALL: RankSet = RankSet(ONES);
    /// Three to two.
    pub const SUITED: RankSet = RankSet::span(0, 13);
    /// Three to ace.
    pub const CHAINABLE: RankSet = RankSet::span(0, 12);

    /// `len` ranks from index `low` up.
    pub const fn span(low: usize, len: usize) -> RankSet {
        RankSet((ONES & ((1 << (4 * len)) - 1)) << (4 * low))
    }

    pub const fn only(rank: Rank) -> RankSet {
        RankSet::span(rank.index(), 1)
    }

    /// The ranks higher than `rank`.
    pub const fn above(rank: Rank) -> RankSet {
        RankSet::from_index(rank.index() + 1)
    }

    /// The ranks lower than `rank`.
    pub const fn below(rank: Rank) -> RankSet {
        RankSet::span(0, rank.index())
    }

    /// The ranks from index `low` up.
    pub const fn from_index(low: usize) -> RankSet {
        RankSet((ONES << (4 * low)) & ONES)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn size(self) -> usize {
        (self.0.wrapping_mul(ONES) >> 56) as usize & 15
    }

    pub const fn has(self, rank: Rank) -> bool {
        self.0 >> (4 * rank.index()) & 1 != 0
    }

    pub const fn and(self, other: RankSet) -> RankSet {
        RankSet(self.0 & other.0)
    }

    pub const fn or(self, other: RankSet) -> RankSet {
        RankSet(self.0 | other.0)
    }

    pub const fn without(self, other: RankSet) -> RankSet {
        RankSet(self.0 & !other.0)
    }

    pub const fn highest(self) -> Option<Rank> {
        if self.0 == 0 { None } else { Some(Rank::at(self.0.ilog2() as usize / 4)) }
    }

    #[inline(always)]
    pub fn take_highest(&mut self) -> Option<Rank> {
        let highest = self.highest()?;
        *self = self.without(RankSet::only(highest));
        Some(highest)
    }

    /// The highest rank here and all above it: every rank if there is none.
    pub const fn highest_and_above(self) -> RankSet {
        RankSet((ONES << (self.0 | 1).ilog2()) & ONES)
    }

    /// The rank just below each of these.
    pub const fn lowered(self) -> RankSet {
        RankSet(self.0 >> 4)
    }

    /// The ranks here and the ranks next to them.
    pub const fn widened(self) -> RankSet {
        RankSet((self.0 | self.0 << 4 | self.0 >> 4) & ONES)
    }

    /// The ranks at which a run of `len` chainable ranks of this set begins.
    #[inline(always)]
    pub const fn run_starts(self, len: usize) -> RankSet {
        // A step can double the length found, so four always do, and the loop needs no branch.
        let (mut starts, mut found, mut steps) = (self.0 & Self::CHAINABLE.0, 1, 0);
        while steps < 4 {
            let more = if 2 * found < len { found } else { len.saturating_sub(found) };
            starts &= starts >> (4 * (more % 16));
            found += more;
            steps += 1;
        }
        RankSet(starts)
    }

    /// The ranks at which a run of `len` chainable ranks of this set ends.
    pub const fn run_ends(self, len: usize) -> RankSet {
        if len > 12 { Self::EMPTY } else { RankSet(self.run_starts(len).0 << (4 * (len - 1))) }
    }

    /// The ranks that lie in a run of `len` chainable ranks of this set.
    #[inline(always)]
    pub const fn in_runs(self, len: usize) -> RankSet {
        // Runs overlap, so their starts are spread with ors, which unlike sums cannot carry.
        let mut covered = self.run_starts(len).0;
        let mut spread = 1;
        while spread < len {
            covered |= covered << 4;
            spread += 1;
        }
        RankSet(covered)
    }

    /// `count` cards of each rank.
    pub const fn times(self, count: u8) -> Hand {
        Hand(self.0 * count as u64)
    }
}

impl Iterator for RankSet {
    type Item = Rank;

    fn next(&mut self) -> Option<Rank> {
        if self.0 == 0 {
            return None;
        }
        let lowest = Rank::at(self.0.trailing_zeros() as usize / 4);
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
