//! Shows splits: the shortest one that a player would choose, and the list of all the shortest.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::chains::{self, Sink};
use super::counts::{CountTable, IMPOSSIBLE};
use crate::budget::Budget;
use crate::cards::Hand;
use crate::rules::{Body, Kind, Play, Rules};

pub(super) fn natural_split(table: &mut CountTable, hand: Hand) -> Vec<Play> {
    let mut plays = Vec::with_capacity(12);
    let (count, mut rest) = outline(table, hand, &mut plays);
    let bombs = bombs_of(table, hand);
    let kept = most_bombs_kept(table, hand, count, &bombs);
    if !kept.is_empty() {
        let others = kept.iter().fold(hand, |left, bomb| left.minus(bomb.cards()));
        rest = outline(table, others, &mut plays).1;
    }
    split_unchained(table, rest, &mut plays);
    plays.extend(kept);
    sort_for_display(&mut plays);
    plays
}

pub(super) fn outline(table: &mut CountTable, hand: Hand, plays: &mut Vec<Play>) -> (u8, Hand) {
    let mut best = Best { plays, rest: hand };
    (chains::search(table, hand, IMPOSSIBLE, &mut best), best.rest)
}

pub(super) fn sort_for_display(plays: &mut [Play]) {
    plays.sort_unstable_by_key(|&play| match play.kind().is_bomb() {
        true => (true, Reverse(0), play),
        false => (false, Reverse(play.cards().len()), play),
    });
}

/// The chains of the shortest split so far, and the cards that they leave.
struct Best<'a> {
    plays: &'a mut Vec<Play>,
    rest: Hand,
}

impl Sink for Best<'_> {
    fn accept(&mut self, _: &mut CountTable, chains: &[Play], rest: Hand, plays: u8) -> u8 {
        self.plays.clear();
        self.plays.extend_from_slice(chains);
        self.rest = rest;
        plays
    }
}

/// The rocket and the bombs that are not soft, highest first.
fn bombs_of(table: &CountTable, hand: Hand) -> Vec<Play> {
    let bodies = [Kind::Bomb, Kind::Rocket].into_iter().flat_map(|kind| {
        table.rules.body_tops(hand, kind, 1).map(move |top| Body { kind, length: 1, top })
    });
    let play = |body: Body| {
        let wild = table.rules.wild().filter(|&wild| wild == body.top);
        Play { wild, ..body.with(Hand::EMPTY) }
    };
    let mut bombs: Vec<Play> = bodies.map(play).collect();
    bombs.reverse();
    bombs
}

/// The most of `bombs` that one split of `hand` into `count` plays can hold. Any part of such a
/// set is one too, so it can be built a bomb at a time.
fn most_bombs_kept(table: &mut CountTable, hand: Hand, count: u8, bombs: &[Play]) -> Vec<Play> {
    let mut most = Vec::new();
    for (index, &bomb) in bombs.iter().enumerate() {
        let rest = hand.minus(bomb.cards());
        if bombs.len() - index > most.len() && chains::fewest(table, rest, count) < count {
            let mut kept = most_bombs_kept(table, rest, count - 1, &bombs[index + 1..]);
            kept.push(bomb);
            if kept.len() > most.len() {
                most = kept;
            }
        }
    }
    most
}

/// Takes plays that keep the split shortest, preferring whole groups and then low kickers.
fn split_unchained(table: &mut CountTable, mut hand: Hand, plays: &mut Vec<Play>) {
    while !hand.is_empty() {
        let wilds = table.rules.wilds_in(hand);
        if hand.ranks_with(3).is_empty() && !hand.contains(Hand::JOKERS) && wilds.is_empty() {
            return split_singles_and_pairs(table, hand, plays);
        }
        let cost = table.cost_of(hand);
        let mut choice = None;
        table.unchained.for_each_play(hand, None, |play| {
            let rest = hand.minus(play.cards());
            let ranks = play.cards().ranks_with(1).without(wilds.ranks_with(1));
            let broken = rest.ranks_with(1).and(ranks).size();
            let kickers = play.kickers();
            let taste = (broken, Reverse(play.kind().width()), kickers.is_empty(), kickers, play);
            if choice.is_none_or(|best| taste < best) && table.cost_of(rest) < cost {
                choice = Some(taste);
            }
        });
        let Some((.., play)) = choice else { return };
        plays.push(play);
        hand = hand.minus(play.cards());
    }
}

fn split_singles_and_pairs(table: &CountTable, hand: Hand, plays: &mut Vec<Play>) {
    let pairs = table.rules.body_tops(hand, Kind::Pair, 1);
    let play = |kind, top| Body { kind, length: 1, top }.with(Hand::EMPTY);
    plays.extend(pairs.map(|top| play(Kind::Pair, top)));
    plays.extend(hand.minus(pairs.times(2)).cards().map(|top| play(Kind::Single, top)));
}

/// How many splits are found between two looks at the budget.
const LOOK_EVERY: u64 = 64;

pub(super) fn shortest_splits(
    table: &mut CountTable,
    hand: Hand,
    limit: usize,
    budget: &Budget<'_>,
) -> Vec<Vec<Play>> {
    let natural = natural_split(table, hand);
    let count = natural.len() as u8;
    let mut listing = Listing { splits: Vec::new(), seen: HashSet::new(), limit, found: 0, budget };
    listing.add(natural);
    if table.rules.wilds_in(hand).is_empty() {
        chains::search(table, hand, count + 1, &mut listing);
    } else {
        // The search skips chains that spend a wild card for one that is held, which a list needs.
        listing.finish(table, table.rules, hand, count, &mut Vec::new());
    }
    listing.splits
}

struct Listing<'a> {
    splits: Vec<Vec<Play>>,
    /// Splits as card sets, so that a second reading of a play is not a second split.
    seen: HashSet<Vec<Hand>>,
    limit: usize,
    found: u64,
    budget: &'a Budget<'a>,
}

impl Listing<'_> {
    fn is_full(&self) -> bool {
        self.splits.len() >= self.limit
    }

    fn add(&mut self, mut plays: Vec<Play>) {
        let mut card_sets: Vec<Hand> = plays.iter().map(|play| play.cards()).collect();
        card_sets.sort_unstable();
        if !self.is_full() && self.seen.insert(card_sets) {
            sort_for_display(&mut plays);
            self.splits.push(plays);
        }
        self.found += 1;
        if self.found.is_multiple_of(LOOK_EVERY) && self.budget.is_spent(self.found) {
            self.limit = 0;
        }
    }

    /// Adds every way to finish in `count` plays of `rules`, which is the fewest. Each play takes
    /// the lowest card left.
    fn finish(
        &mut self,
        table: &mut CountTable,
        rules: Rules,
        hand: Hand,
        count: u8,
        plays: &mut Vec<Play>,
    ) {
        let Some(lowest) = hand.cards().next() else { return self.add(plays.clone()) };
        let mut tried = HashSet::new();
        rules.for_each_play(hand, None, |play| {
            if self.is_full() || play.cards().count(lowest) == 0 {
                return;
            }
            let rest = hand.minus(play.cards());
            let left = match rules == table.unchained {
                true => table.cost_of(rest),
                false if !tried.insert(rest) || self.budget.is_spent(self.found) => count,
                false => chains::fewest(table, rest, count),
            };
            if left < count {
                plays.push(play);
                self.finish(table, rules, rest, left, plays);
                plays.pop();
            }
        });
    }
}

impl Sink for Listing<'_> {
    fn wants_all(&self) -> bool {
        true
    }

    fn accept(&mut self, table: &mut CountTable, chains: &[Play], rest: Hand, plays: u8) -> u8 {
        let count = plays - chains.len() as u8;
        self.finish(table, table.unchained, rest, count, &mut chains.to_vec());
        if self.is_full() { 0 } else { plays + 1 }
    }
}
