//! Branch and bound over the chains of a split. The [`CountTable`] prices what they leave.

use std::ops::ControlFlow::{Break, Continue};

use super::counts::{CountTable, Counts, Owed};
use crate::cards::{Hand, Rank, RankSet};
use crate::rules::{Body, Kind, Play, Switch};

/// A chain has five cards or more.
const MAX_CHAINS: usize = 10;

/// Takes each split that the search finds below its limit.
pub(super) trait Sink {
    /// Returns the new limit. `chains` have their wings; `rest` goes out without chains.
    fn accept(&mut self, table: &mut CountTable, chains: &[Play], rest: Hand, plays: u8) -> u8;
}

struct CountOnly;

impl Sink for CountOnly {
    #[inline]
    fn accept(&mut self, _: &mut CountTable, _: &[Play], _: Hand, plays: u8) -> u8 {
        plays
    }
}

/// The fewest plays that empty `hand`, or `limit` if that is lower.
pub(super) fn fewest(table: &mut CountTable, hand: Hand, limit: u8) -> u8 {
    search(table, hand, limit, &mut CountOnly)
}

/// Offers `sink` the splits of fewer than `limit` plays, and returns the final limit.
pub(super) fn search(table: &mut CountTable, hand: Hand, limit: u8, sink: &mut impl Sink) -> u8 {
    if let Some(wild) = table.rules.wild().filter(|&wild| hand.count(wild) > 0) {
        return super::wild::search(table, hand, wild, limit, sink);
    }
    let chains = [Body::ROCKET.with(Hand::EMPTY); MAX_CHAINS];
    let mut search = Search { table, sink, limit, chains };
    let start = State { hand, counts: Counts::of(hand), owed: Owed::default(), chains: 0 };
    search.price(start);
    search.extend(start, 0, 0);
    search.limit
}

#[derive(Clone, Copy)]
struct State {
    /// The cards outside the bodies chosen so far.
    hand: Hand,
    counts: Counts,
    owed: Owed,
    chains: u8,
}

struct Search<'a, S> {
    table: &'a mut CountTable,
    sink: &'a mut S,
    /// Only splits with fewer plays are wanted.
    limit: u8,
    chains: [Play; MAX_CHAINS],
}

/// Plays commute, so chains are chosen in one order only: by stage, then by lowest rank.
const STAGES: [Kind; 5] =
    [Kind::AirplaneSingles, Kind::AirplanePairs, Kind::Airplane, Kind::PairChain, Kind::Straight];

impl<S: Sink> Search<'_, S> {
    /// Adds each chain of `stage` from rank index `low` up, and each chain of a later stage.
    #[inline]
    fn extend(&mut self, state: State, stage: usize, low: usize) {
        let from = |at: usize| if at == stage { low } else { 0 };
        if stage <= 2 && !state.hand.ranks_with(3).run_starts(2).is_empty() {
            if stage == 0 {
                self.add_chains::<0>(state, from(0));
            }
            if stage <= 1 {
                self.add_chains::<1>(state, from(1));
            }
            self.add_chains::<2>(state, from(2));
        }
        if stage <= 3 && !state.hand.ranks_with(2).run_starts(3).is_empty() {
            self.add_chains::<3>(state, from(3));
        }
        if !state.hand.ranks_with(1).run_starts(5).is_empty() {
            self.add_chains::<4>(state, from(4));
        }
        if self.table.rules.allows(Switch::LowStraights) {
            self.add_low_straights(state, 0);
        }
    }

    fn add_chains<const STAGE: usize>(&mut self, state: State, low: usize) {
        let kind = const { STAGES[STAGE] };
        let rules = self.table.rules;
        if !rules.allows_kind(kind) {
            return;
        }
        let (width, shortest) = (kind.width(), kind.min_length());
        let held = state.hand.ranks_with(width).and(RankSet::CHAINABLE);
        let starts = held.run_starts(shortest.into());
        for start in starts.and(RankSet::from_index(low)) {
            let mut next = State { chains: state.chains + 1, ..state };
            let mut top = start;
            for _ in 1..shortest {
                next.take(top, kind);
                top = Rank::at(top.index() + 1);
            }
            for length in shortest..=rules.max_length(kind) {
                if next.chains >= self.limit {
                    return;
                }
                next.take(top, kind);
                if kind.kicker_width() > 0 && !next.can_pay() {
                    break;
                }
                let cards = state.hand.minus(next.hand);
                self.chains[usize::from(state.chains)] =
                    Play::natural(Body { kind, length, top }, cards);
                self.price(next);
                if self.may_improve(next) {
                    self.extend(next, STAGE, start.index());
                }
                top = Rank::at(top.index() + 1);
                if !held.has(top) {
                    break;
                }
            }
        }
    }

    /// The last stage: straights that start at the ace or the two, from `shortest` cards up.
    #[cold]
    fn add_low_straights(&mut self, state: State, shortest: usize) {
        let kind = Kind::Straight;
        for length in kind.min_length().max(shortest as u8)..=14 {
            let tops = self.table.rules.body_tops(state.hand, kind, length);
            for top in tops.filter(|top| top.index() + 1 < length.into()) {
                let play = Body { kind, length, top }.with(Hand::EMPTY);
                let hand = state.hand.minus(play.cards());
                let next =
                    State { hand, counts: Counts::of(hand), chains: state.chains + 1, ..state };
                if next.chains >= self.limit {
                    return;
                }
                self.chains[usize::from(state.chains)] = play;
                self.price(next);
                if self.may_improve(next) {
                    self.add_low_straights(next, length.into());
                }
            }
        }
    }

    /// Whether more chains could bring the split under the limit. They take a play at least, and
    /// no play takes more than so many cards.
    #[inline]
    fn may_improve(&self, state: State) -> bool {
        let CountTable { largest_play, carries_jokers, rules, .. } = *self.table;
        let jokers =
            if carries_jokers { Hand::EMPTY } else { state.hand.only(Hand::JOKERS.ranks_with(1)) };
        let owed = state.owed.cards();
        let joker_plays = (jokers.len() as u8).min(2 - u8::from(rules.allows(Switch::Rocket)));
        let plays = self.limit.saturating_sub(state.chains + 1 + joker_plays);
        plays > 0 && state.hand.minus(jokers).len() <= owed + usize::from(plays) * largest_play
    }

    /// Tries ending the split with no further chain.
    #[inline]
    fn price(&mut self, state: State) {
        let floor = state.chains + self.table.bound(state.counts, state.owed);
        if floor < self.limit {
            self.pay_wings(state, 0, floor);
        }
    }

    /// Gives real wings to the airplanes from `index` on, which come first among the chains. No
    /// choice can do better than `floor`.
    fn pay_wings(&mut self, state: State, index: usize, floor: u8) {
        if state.owed == Owed::default() {
            let chains = &self.chains[..state.chains.into()];
            self.limit = self.sink.accept(self.table, chains, state.hand, floor);
            return;
        }
        let body = self.chains[index].body;
        let mut owed = state.owed;
        *owed.of_kind(body.kind) -= body.length;
        let _ = self.table.rules.kicker_sets(state.hand, body, &mut |wings| {
            let hand = state.hand.minus(wings);
            let next = State { hand, counts: Counts::of(hand), owed, ..state };
            let next_floor = next.chains + self.table.bound(next.counts, owed);
            if next_floor < self.limit {
                self.chains[index] = body.with(wings);
                self.pay_wings(next, index + 1, next_floor);
            }
            if floor < self.limit { Continue(()) } else { Break(()) }
        });
    }
}

impl State {
    /// Moves one rank into a chain of `kind`.
    #[inline]
    fn take(&mut self, rank: Rank, kind: Kind) {
        self.counts = self.counts.take(self.hand.count(rank), kind.width());
        self.hand = self.hand.minus(Hand::of(rank, kind.width()));
        if kind.kicker_width() > 0 {
            *self.owed.of_kind(kind) += 1;
        }
    }

    fn can_pay(&self) -> bool {
        self.hand.len() >= self.owed.cards()
    }
}
