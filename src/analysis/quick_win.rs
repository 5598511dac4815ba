//! Among winning moves, one that ends the game soon.

use std::collections::HashMap;

use crate::game::{Move, Position, Side};
use crate::oracle::Oracle;
use crate::solve::Target;

/// The positions that the search for the very quickest win may visit: some tens of milliseconds.
const RACE_VISITS: usize = 100_000;

/// Improves on the winning move `known`. The number is the length of the game in turns, where the
/// move is proved to be the quickest.
pub(super) fn choose(
    oracle: &mut Oracle<'_>,
    position: &Position,
    known: Move,
) -> (Move, Option<usize>) {
    let side = position.side();
    let mut race = Race { oracle, side, visits: 0, bounds: HashMap::new() };
    if let Some((quickest, turns)) = race.quickest(position) {
        return (quickest, Some(turns));
    }
    let mut plays_after = |chosen| oracle.side_plays_left(&position.after(chosen), side);
    let to_beat = plays_after(known);
    let mut shorter: Vec<_> = position.moves().into_iter().map(|m| (plays_after(m), m)).collect();
    shorter.retain(|&(plays, _)| plays < to_beat);
    shorter.sort();
    let mut candidates = shorter.into_iter().map(|(_, chosen)| chosen);
    let better =
        candidates.find(|&chosen| oracle.probe(&position.after(chosen), Target::WIN) == Some(side));
    (better.unwrap_or(known), None)
}

/// A search for a forced win within a number of turns. Its methods give `None` once it has used
/// up its visits or the budget.
struct Race<'a, 'b> {
    oracle: &'a mut Oracle<'b>,
    side: Side,
    visits: usize,
    bounds: HashMap<Position, Bounds>,
}

/// The turns that a forced win takes from one position, as far as is known.
#[derive(Clone, Copy)]
struct Bounds {
    least: usize,
    most: usize,
}

impl Race<'_, '_> {
    fn quickest(&mut self, position: &Position) -> Option<(Move, usize)> {
        let moves = self.oracle.moves_by_progress(position);
        let mut turns = self.unopposed_turns(position);
        loop {
            for &chosen in &moves {
                if self.wins_within(&position.after(chosen), turns - 1)? {
                    return Some((chosen, turns));
                }
            }
            turns += 1;
        }
    }

    fn wins_within(&mut self, position: &Position, turns: usize) -> Option<bool> {
        self.visits += 1;
        if self.visits > RACE_VISITS || !self.oracle.step() {
            return None;
        }
        if let Some(winner) = position.winner() {
            return Some(winner == self.side);
        }
        let mut bounds = match self.bounds.get(position) {
            Some(&bounds) => bounds,
            None => Bounds { least: self.unopposed_turns(position), most: usize::MAX },
        };
        if turns < bounds.least || turns >= bounds.most {
            return Some(turns >= bounds.most);
        }
        let ours = position.side() == self.side;
        let mut wins = !ours;
        for chosen in position.moves() {
            if self.wins_within(&position.after(chosen), turns - 1)? == ours {
                wins = ours;
                break;
            }
        }
        if wins {
            bounds.most = turns;
        } else {
            bounds.least = turns + 1;
        }
        self.bounds.insert(*position, bounds);
        Some(wins)
    }

    /// No win is quicker than this: a seat must make at least as many plays as its shortest
    /// split has, less one for each card that it may keep, and it moves once a round.
    fn unopposed_turns(&mut self, position: &Position) -> usize {
        let seats = position.hands().len();
        let ours = (0..seats).filter(|&seat| Side::of(seat) == self.side);
        let turns = ours.map(|seat| {
            let wait = (seat + seats - position.turn()) % seats;
            let kept = if seat == 0 { 0 } else { position.handicap() };
            wait + self.oracle.plays_left(position, seat).saturating_sub(kept + 1) * seats + 1
        });
        turns.min().unwrap_or(1)
    }
}
