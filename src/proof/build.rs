//! Writes out the strategy that the solver has found, choosing moves that keep it small.

use std::collections::HashMap;
use std::num::NonZeroU32;

use super::Proof;
use super::strategy::{MAX_SPELLINGS, Strategy};
use crate::budget::Budget;
use crate::game::{Move, Position, Side};
use crate::oracle::Oracle;
use crate::solve::{Goal, Solver, Target};
use crate::split::Splitter;
use crate::{problem, say};

/// The positions that the solver may search to show that a more promising move wins too.
const PROBE_NODES: u64 = 100;
/// Upper bounds on the JSON around the moves: before the list, for each position, for each move.
const HEADER_BYTES: usize = 2048;
const NODE_BYTES: usize = "{}\n".len();
const EDGE_BYTES: usize = "\"\":999999,".len();

problem! {
    /// Why there is no proof.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub enum BuildError {
        OutOfBudget => "out-of-budget", say!(
            "the search was stopped before the proof was complete",
            "证明还没完成，搜索就停止了");
        TooLarge => "proof-too-large", say!(
            "the proof would be over the limit of {positions} positions or {mib} MiB",
            "证明会超过 {positions} 个局面或 {mib} MiB 的上限",
            positions = Proof::MAX_POSITIONS, mib = Proof::MAX_BYTES >> 20);
        GameOver => "game-over", say!(
            "the game is over, so there is nothing to prove",
            "牌局已经结束，没有可证明的");
    }
}

impl Proof {
    /// Solves `start` and proves the result, whichever side wins. A solver that has just solved
    /// it has most of the work done.
    pub fn build(
        solver: &mut Solver,
        start: &Position,
        budget: &Budget<'_>,
    ) -> Result<Proof, BuildError> {
        Proof::build_for(solver, start, Goal::Win, budget)
    }

    /// Proves the value for `goal`: that the winner gets so much, and that the losers concede no more.
    pub fn build_for(
        solver: &mut Solver,
        start: &Position,
        goal: Goal,
        budget: &Budget<'_>,
    ) -> Result<Proof, BuildError> {
        Proof::build_within(solver, start, goal, budget, Room::FILE)
    }

    fn build_within(
        solver: &mut Solver,
        start: &Position,
        goal: Goal,
        budget: &Budget<'_>,
        room: Room,
    ) -> Result<Proof, BuildError> {
        if start.winner().is_some() {
            return Err(BuildError::GameOver);
        }
        let found = solver.value(start, goal, budget);
        let value = found.bounds.value().ok_or(BuildError::OutOfBudget)?;
        let winner = if value > 0 { start.side() } else { start.side().other() };
        let claim = Target { side: winner, goal, worth: value.abs() };
        let mut splitter = Splitter::new(start.rules());
        let oracle = Oracle::new(solver, &mut splitter, budget.sub_budget(found.nodes));
        let (strategy, nodes) = Default::default();
        let mut builder = Builder { oracle, winner, strategy, nodes, bytes: 0, room };
        builder.add(start, claim)?;
        let mut defence = None;
        if let Some(more) = Proof::defence_target(start, claim) {
            (builder.winner, builder.nodes) = (winner.other(), HashMap::new());
            defence = NonZeroU32::new(builder.add(start, more)?);
        }
        Ok(Proof { start: *start, claim, defence, strategy: builder.strategy })
    }
}

/// The most that a strategy may take up.
struct Room {
    positions: usize,
    bytes: usize,
}

impl Room {
    const FILE: Room =
        Room { positions: Proof::MAX_POSITIONS, bytes: Proof::MAX_BYTES - HEADER_BYTES };
}

struct Builder<'a> {
    oracle: Oracle<'a>,
    /// The side whose strategy is being written.
    winner: Side,
    strategy: Strategy,
    /// Every position of that strategy so far. The winner wins them all.
    nodes: HashMap<(Position, Target), u32>,
    bytes: usize,
    room: Room,
}

impl Builder<'_> {
    /// Stores a position and all that follows it, and returns its node.
    fn add(&mut self, position: &Position, target: Target) -> Result<u32, BuildError> {
        if let Some(&node) = self.nodes.get(&(*position, target)) {
            return Ok(node);
        }
        let moves = if position.side() == self.winner {
            vec![self.choose(position, target).ok_or(BuildError::OutOfBudget)?]
        } else {
            position.moves()
        };
        let (node, first_edge) = (self.strategy.node_count() as u32, self.strategy.edges.len());
        self.nodes.insert((*position, target), node);
        self.strategy.add_node();
        self.bytes += NODE_BYTES;
        for chosen in &moves {
            let text = chosen.spell(position.rules());
            self.bytes += text.len() + EDGE_BYTES;
            self.strategy.add_edge(text, None);
        }
        if self.strategy.node_count() > self.room.positions
            || self.bytes > self.room.bytes
            || self.strategy.spellings.len() > MAX_SPELLINGS
        {
            return Err(BuildError::TooLarge);
        }
        for (edge, chosen) in (first_edge..).zip(moves) {
            let (next, target) = (position.after(chosen), target.after(chosen));
            if target.winner(&next).is_none() {
                self.strategy.edges[edge].next = NonZeroU32::new(self.add(&next, target)?);
            }
        }
        Ok(node)
    }

    /// A winning move: one that adds nothing to the proof if there is one, and otherwise the
    /// cheapest that is quickly seen to win.
    fn choose(&mut self, position: &Position, target: Target) -> Option<Move> {
        let moves = position.moves();
        let adds_nothing = |&&chosen: &&Move| {
            let (next, target) = (position.after(chosen), target.after(chosen));
            target.winner(&next) == Some(self.winner) || self.nodes.contains_key(&(next, target))
        };
        if let Some(&free) = moves.iter().find(adds_nothing) {
            return Some(free);
        }
        let known = self.oracle.decide(position, target, u64::MAX).winning?;
        let to_beat = self.cost(&position.after(known));
        let costs = moves.into_iter().map(|chosen| (self.cost(&position.after(chosen)), chosen));
        let mut cheaper: Vec<_> = costs.filter(|&(cost, _)| cost < to_beat).collect();
        cheaper.sort();
        let better = cheaper.into_iter().map(|(_, chosen)| chosen).find(|&chosen| {
            let (next, target) = (position.after(chosen), target.after(chosen));
            self.oracle.probe_within(&next, target, PROBE_NODES) == Some(self.winner)
        });
        better.or(Some(known))
    }

    /// A guess at how large the proof of a position is, good only for comparing siblings.
    fn cost(&mut self, position: &Position) -> (usize, usize) {
        let mut replies = 0;
        position.for_each_move(|_| replies += 1);
        (replies, self.oracle.side_plays_left(position, self.winner))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rules, parse_hands};

    #[test]
    fn a_proof_is_refused_once_it_outgrows_its_room() {
        let hands = parse_hands(&["3KK2", "4AA"]).unwrap();
        let start = Position::new(Rules::STANDARD, &hands).unwrap();
        let build = |room| {
            Proof::build_within(&mut Solver::new(), &start, Goal::Win, &Budget::unlimited(), room)
        };
        let proof = build(Room::FILE).unwrap();
        let (positions, json) = (proof.positions(), proof.to_json());
        let list_bytes = json.split_once("\"positions\"").unwrap().1.len();
        assert!(build(Room { positions, ..Room::FILE }).is_ok());
        for room in [
            Room { positions: positions - 1, ..Room::FILE },
            Room { bytes: list_bytes, ..Room::FILE },
        ] {
            assert_eq!(build(room).unwrap_err(), BuildError::TooLarge);
        }
    }
}
