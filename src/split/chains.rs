//! Branch and bound over the chains of a split. The [`CountTable`] prices what they leave.

use std::ops::ControlFlow::{Break, Continue};

use super::counts::{CountTable, Counts, Owed};
use crate::cards::{Hand, Rank, RankSet};
use crate::rules::{Body, Kind, Play, Switch};

/// A chain has five cards or more.
const MAX_CHAINS: usize = 10;

/// Takes each split that the search finds below its limit.
pub(super) trait Sink {
    /// Whether it wants every split, and not just one of those that leave the same cards.
    fn wants_all(&self) -> bool {
        false
    }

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
    search.extend::<0>(start, [0, 0]);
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
    /// Adds each chain of `STAGE` that may come after the one from rank index `low` to `high`, and each
    /// chain of a later stage.
    #[inline(always)]
    fn extend<const STAGE: usize>(&mut self, state: State, [low, high]: [usize; 2]) {
        let runs = |stage: usize, kind: Kind| {
            let held = state.hand.ranks_with(kind.width());
            let from = RankSet::from_index(if stage == STAGE { low } else { 0 });
            if stage < STAGE {
                RankSet::EMPTY
            } else {
                held.and(from).in_runs(kind.min_length().into())
            }
        };
        let [trios, pairs, singles] = [runs(2, STAGES[2]), runs(3, STAGES[3]), runs(4, STAGES[4])];
        let goes_low = self.table.rules.allows(Switch::LowStraights);
        let is_hopeless = trios.or(pairs).or(singles).is_empty()
            || !self.may_save(state, [singles, pairs, trios]);
        if is_hopeless && !goes_low || (STAGE < 4 || goes_low) && !self.has_room(state) {
            return;
        }
        let after = |stage: usize| if stage == STAGE { [low, high] } else { [0, 0] };
        if !trios.is_empty() {
            if STAGE == 0 {
                self.add_chains::<0>(state, after(0));
            }
            if STAGE <= 1 {
                self.add_chains::<1>(state, after(1));
            }
            self.add_chains::<2>(state, after(2));
        }
        if !pairs.is_empty() {
            self.add_chains::<3>(state, after(3));
        }
        if !singles.is_empty() {
            self.add_chains::<4>(state, after(4));
        }
        if goes_low {
            self.add_low_straights(state, 0);
        }
    }

    /// Whether more chains could bring the split under the limit, if they run only through the ranks
    /// that lie in runs of `singles`, of `pairs` and of `trios`.
    ///
    /// Each rank that is left is a play or a kicker. A trio carries one kicker at most, and a four two,
    /// so cards without chains take at least a play for each single and pair, less one for each four.
    /// Chains add no four, and leave the singles and pairs outside their runs. A pair that only straights
    /// cross leaves a card, or takes a second straight. An airplane carries a kicker for each rank.
    #[inline(always)]
    fn may_save(&self, state: State, [singles, pairs, trios]: [RankSet; 3]) -> bool {
        let hand = state.hand;
        let small = hand.ranks_with(1).without(hand.ranks_with(3)).without(pairs);
        let loose = small.without(singles).size() - usize::from(hand.contains(Hand::JOKERS));
        let crossed = !small.and(hand.ranks_with(2)).and(singles).is_empty();
        let wings = if self.table.has_wings { trios.size() } else { 0 };
        let carried =
            hand.ranks_with(4).size() + wings + usize::from(state.owed.singles + state.owed.pairs);
        usize::from(state.chains) + 1 + loose + usize::from(crossed)
            < usize::from(self.limit) + carried
    }

    #[inline(never)]
    fn add_chains<const STAGE: usize>(&mut self, state: State, [low, high]: [usize; 2]) {
        let kind = const { STAGES[STAGE] };
        let rules = self.table.rules;
        if !rules.allows_kind(kind) {
            return;
        }
        let (width, shortest) = (kind.width(), kind.min_length());
        let held = state.hand.ranks_with(width).and(RankSet::CHAINABLE);
        let starts = held.run_starts(shortest.into());
        // A wingless chain that lies within the last one leaves the same cards as the two do with
        // their high ends exchanged, which have been tried.
        let lowest_top = if kind.kicker_width() > 0 || self.sink.wants_all() { 0 } else { high };
        for start in starts.and(RankSet::from_index(low)) {
            if kind == Kind::Straight && !rules.allows(Switch::LowStraights) {
                let runs = held.and(RankSet::from_index(start.index())).in_runs(shortest.into());
                if !self.may_save(state, [runs, RankSet::EMPTY, RankSet::EMPTY]) {
                    return;
                }
                // Two straights that meet end to end are better as one.
                if high > 0 && start.index() == high + 1 {
                    continue;
                }
            }
            let mut next = State { chains: state.chains + 1, ..state };
            let mut top = start;
            for _ in 1..shortest {
                next.take(top, kind);
                top = Rank::at(top.index() + 1);
            }
            for length in shortest..rules.max_length(kind) + 1 {
                next.take(top, kind);
                if kind.kicker_width() > 0 && !next.can_pay() {
                    break;
                }
                if top.index() >= lowest_top {
                    let cards = state.hand.minus(next.hand);
                    self.chains[usize::from(state.chains)] =
                        Play::natural(Body { kind, length, top }, cards);
                    self.price(next);
                    self.extend::<STAGE>(next, [start.index(), top.index()]);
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
                if self.has_room(next) {
                    self.add_low_straights(next, length.into());
                }
            }
        }
    }

    /// Whether the plays below the limit could hold the cards, with one more chain among them.
    #[inline]
    fn has_room(&self, state: State) -> bool {
        let CountTable { largest_play, carries_jokers, rules, .. } = *self.table;
        let jokers =
            if carries_jokers { Hand::EMPTY } else { state.hand.only(Hand::JOKERS.ranks_with(1)) };
        let owed = state.owed.cards();
        let joker_plays = (jokers.len() as u8).min(2 - u8::from(rules.allows(Switch::Rocket)));
        let plays = self.limit.saturating_sub(state.chains + 1 + joker_plays);
        plays > 0 && state.hand.minus(jokers).len() <= owed + usize::from(plays) * largest_play
    }

    /// Tries ending the split with no further chain.
    #[inline(always)]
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
