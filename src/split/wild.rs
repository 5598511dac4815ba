//! Branch and bound over the chains of a hand that has wild cards.
//!
//! A chain takes every natural card that it can. If it spent a wild card while another play spent
//! the natural one, the two could be swapped: the wild card then stands for that card in the other
//! play. That fails only if the other play is left all wild, and so is its own rank. A single, pair,
//! trio or bomb still is one then, and a trio with a single becomes a bomb. Where bombs are banned,
//! that one play is tried apart.

use std::cmp::Reverse;
use std::ops::ControlFlow::{Break, Continue};

use super::chains::{self, Sink};
use super::counts::{CountTable, Counts, Owed};
use crate::cards::{Hand, Rank};
use crate::rules::{Body, Kind, Play, Switch};

/// As [`chains::search`].
#[inline(never)]
pub(super) fn search(
    table: &mut CountTable,
    hand: Hand,
    wild: Rank,
    limit: u8,
    sink: &mut dyn Sink,
) -> u8 {
    let (rules, wilds) = (table.rules, hand.count(wild));
    let start = State { natural: hand.minus(Hand::of(wild, wilds)), wilds, owed: Owed::default() };
    let mut open = Vec::with_capacity(256);
    let _ = rules.wild_bodies::<()>(start.natural, wilds, None, &mut |body, _, _| {
        open.extend(body.kind.is_chain().then(|| (body, body.cards())));
        Continue(())
    });
    // Long chains first find a short split soonest.
    open.sort_by_key(|&(_, cards)| Reverse(cards.len()));
    let mut search = Search { table, sink, wild, limit, open, chains: Vec::with_capacity(8) };
    search.visit(start, 0..search.open.len());
    if wilds == 4 && !rules.allows(Switch::Bomb) {
        search.try_trio_of_wilds(hand);
    }
    search.limit
}

#[derive(Clone, Copy)]
struct State {
    natural: Hand,
    wilds: u8,
    owed: Owed,
}

struct Search<'a> {
    table: &'a mut CountTable,
    sink: &'a mut dyn Sink,
    wild: Rank,
    /// Only splits with fewer plays are wanted.
    limit: u8,
    /// For each depth in turn, the bodies that its cards can make, with what they stand for.
    open: Vec<(Body, Hand)>,
    chains: Vec<Play>,
}

impl Search<'_> {
    /// Tries ending the split here, and then each chain among `candidates`. Plays commute, so a
    /// chain is followed only by itself and later ones.
    fn visit(&mut self, state: State, candidates: std::ops::Range<usize>) {
        let floor = self.floor(state);
        if floor < self.limit {
            self.pay_wings(state, 0, floor);
        }
        // More chains take a play at least, and no play takes more than so many cards.
        let cards = state.natural.len() + usize::from(state.wilds);
        let room = |search: &Self| {
            let plays = usize::from(search.limit).saturating_sub(search.chains.len() + 1);
            plays > 0 && cards <= state.owed.cards() + plays * search.table.largest_play
        };
        if !room(self) {
            return;
        }
        let first = self.open.len();
        for index in candidates {
            let (_, meant) = self.open[index];
            if meant.minus(meant.common(state.natural)).len() <= state.wilds.into() {
                self.open.push(self.open[index]);
            }
        }
        let end = self.open.len();
        for index in first..end {
            let (body, meant) = self.open[index];
            let held = meant.common(state.natural);
            let spent = meant.minus(held).len() as u8;
            let mut next = state.without(held, spent);
            if body.kind.kicker_width() > 0 {
                *next.owed.of_kind(body.kind) += body.length;
            }
            if room(self) && next.owed.cards() + meant.len() <= cards {
                self.chains.push(self.spending(Play::natural(body, Hand::EMPTY), held, spent));
                self.visit(next, index..end);
                self.chains.pop();
            }
        }
        self.open.truncate(first);
    }

    /// No split with just these chains has fewer plays.
    fn floor(&mut self, state: State) -> u8 {
        let counts = Counts::of(state.natural).with_wilds(state.wilds);
        self.chains.len() as u8 + self.table.bound(counts, state.owed)
    }

    /// Gives real wings to the airplanes from `from` on. No choice can do better than `floor`.
    fn pay_wings(&mut self, state: State, from: usize, floor: u8) {
        let winged = |&index: &usize| self.chains[index].kind().kicker_width() > 0;
        let Some(index) = (from..self.chains.len()).find(winged).filter(|_| state.owed.cards() > 0)
        else {
            let rest = state.natural.plus(Hand::of(self.wild, state.wilds));
            self.limit = self.sink.accept(self.table, &self.chains, rest, floor);
            return;
        };
        let (bare, rules) = (self.chains[index], self.table.rules);
        let _ = rules.wild_kickers(state.natural, bare.body, state.wilds, &mut |wings, spent| {
            let mut next = state.without(wings, spent);
            *next.owed.of_kind(bare.kind()) -= bare.body.length;
            let next_floor = self.floor(next);
            if next_floor < self.limit {
                self.chains[index] = self.spending(bare, wings, spent);
                self.pay_wings(next, index + 1, next_floor);
            }
            if floor < self.limit { Continue(()) } else { Break(()) }
        });
        self.chains[index] = bare;
    }

    /// `play`, with these cards spent on it too.
    fn spending(&self, play: Play, natural: Hand, wilds: u8) -> Play {
        let cards = play.cards.plus(natural).plus(Hand::of(self.wild, wilds));
        Play { cards, wild: play.wild.or((wilds > 0).then_some(self.wild)), ..play }
    }

    /// Three wild cards with one natural card, so that the fourth is free to take its place.
    fn try_trio_of_wilds(&mut self, hand: Hand) {
        let (rules, trio) = (self.table.rules, Hand::of(self.wild, 3));
        for rank in hand.ranks_with(1) {
            let cards = trio.plus(Hand::of(rank, 1));
            if let Some(first) = rules.readings(cards).find(|it| it.kind() == Kind::TrioSingle) {
                let mut sink = AfterPlay { first, sink: self.sink };
                let limit = self.limit.saturating_sub(1);
                let left = chains::search(self.table, hand.minus(cards), limit, &mut sink);
                self.limit = self.limit.min(left + 1);
            }
        }
    }
}

impl State {
    fn without(self, natural: Hand, wilds: u8) -> State {
        State { natural: self.natural.minus(natural), wilds: self.wilds - wilds, ..self }
    }
}

/// Passes on the splits of what one play leaves, with that play among their chains.
struct AfterPlay<'a> {
    first: Play,
    sink: &'a mut dyn Sink,
}

impl Sink for AfterPlay<'_> {
    fn wants_all(&self) -> bool {
        self.sink.wants_all()
    }

    fn accept(&mut self, table: &mut CountTable, chains: &[Play], rest: Hand, plays: u8) -> u8 {
        let chains = [chains, &[self.first]].concat();
        self.sink.accept(table, &chains, rest, plays + 1).saturating_sub(1)
    }
}
