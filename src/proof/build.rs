//! Writes out the strategy that the solver has found, choosing moves that keep it small.

use std::collections::HashMap;
use std::num::NonZeroU32;

use super::Proof;
use super::strategy::Strategy;
use crate::budget::Budget;
use crate::game::{Move, Position, Side};
use crate::oracle::Oracle;
use crate::solve::Solver;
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
        Proof::build_within(solver, start, budget, Room::FILE)
    }

    fn build_within(
        solver: &mut Solver,
        start: &Position,
        budget: &Budget<'_>,
        room: Room,
    ) -> Result<Proof, BuildError> {
        if start.winner().is_some() {
            return Err(BuildError::GameOver);
        }
        let mut splitter = Splitter::new(start.rules());
        let mut oracle = Oracle::new(solver, &mut splitter, *budget);
        let winner = oracle.winner(start).ok_or(BuildError::OutOfBudget)?;
        let (strategy, nodes) = Default::default();
        let mut builder = Builder { oracle, winner, strategy, nodes, bytes: 0, room };
        builder.add(start)?;
        Ok(Proof { start: *start, winner, strategy: builder.strategy })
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
    winner: Side,
    strategy: Strategy,
    /// Every position stored so far. The winner wins them all.
    nodes: HashMap<Position, u32>,
    bytes: usize,
    room: Room,
}

impl Builder<'_> {
    /// Stores a position and all that follows it, and returns its node.
    fn add(&mut self, position: &Position) -> Result<u32, BuildError> {
        if let Some(&node) = self.nodes.get(position) {
            return Ok(node);
        }
        let moves = if position.side() == self.winner {
            vec![self.choose(position).ok_or(BuildError::OutOfBudget)?]
        } else {
            position.moves()
        };
        let (node, first_edge) = (self.nodes.len() as u32, self.strategy.edges.len());
        self.nodes.insert(*position, node);
        self.strategy.add_node();
        self.bytes += NODE_BYTES;
        for chosen in &moves {
            let text = chosen.spell(position.rules());
            self.bytes += text.len() + EDGE_BYTES;
            self.strategy.add_edge(text, None);
        }
        if self.nodes.len() > self.room.positions || self.bytes > self.room.bytes {
            return Err(BuildError::TooLarge);
        }
        for (edge, chosen) in (first_edge..).zip(moves) {
            let next = position.after(chosen);
            if next.winner().is_none() {
                self.strategy.edges[edge].next = NonZeroU32::new(self.add(&next)?);
            }
        }
        Ok(node)
    }

    /// A winning move: one that adds nothing to the proof if there is one, and otherwise the
    /// cheapest that is quickly seen to win.
    fn choose(&mut self, position: &Position) -> Option<Move> {
        let moves = position.moves();
        let adds_nothing =
            |next: Position| next.winner().is_some() || self.nodes.contains_key(&next);
        if let Some(&free) = moves.iter().find(|&&chosen| adds_nothing(position.after(chosen))) {
            return Some(free);
        }
        let known = self.oracle.solve(position).winning?;
        let to_beat = self.cost(&position.after(known));
        let costs = moves.into_iter().map(|chosen| (self.cost(&position.after(chosen)), chosen));
        let mut cheaper: Vec<_> = costs.filter(|&(cost, _)| cost < to_beat).collect();
        cheaper.sort();
        let better = cheaper.into_iter().map(|(_, chosen)| chosen).find(|&chosen| {
            self.oracle.probe_within(&position.after(chosen), PROBE_NODES) == Some(self.winner)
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
        let build =
            |room| Proof::build_within(&mut Solver::new(), &start, &Budget::unlimited(), room);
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
