//! Many calls of the solver under one budget.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::budget::Budget;
use crate::game::{Move, Position, Side};
use crate::solve::{Solution, Solver, Target, Verdict};
use crate::split::Splitter;

/// The positions that one question may search to choose among equally right answers. Proving
/// other moves than the solver's own can take far longer than the verdict.
const SPARE_NODES: u64 = 500_000;
/// One probe gets this fraction of what is still spare, so a hard move cannot starve the others.
const PROBE_SHARE: u64 = 16;
/// Quick answers never reach the solver's own budget check, so it is made this often here.
const STEPS_PER_CHECK: u64 = 256;

/// Answers the many small questions that make up one of the user's.
pub(crate) struct Oracle<'a> {
    solver: &'a mut Solver,
    pub splitter: &'a mut Splitter,
    budget: Budget<'a>,
    nodes: u64,
    steps: u64,
    spare_nodes: u64,
    /// Kept because a stop check need not say yes twice.
    spent: AtomicBool,
}

impl<'a> Oracle<'a> {
    pub fn new(solver: &'a mut Solver, splitter: &'a mut Splitter, budget: Budget<'a>) -> Self {
        let spent = AtomicBool::new(false);
        Oracle { solver, splitter, budget, nodes: 0, steps: 0, spare_nodes: SPARE_NODES, spent }
    }

    /// Solves with all that is left of the budget.
    pub fn solve(&mut self, position: &Position) -> Solution {
        self.decide(position, Target::WIN, u64::MAX)
    }

    /// The side that wins, unless the budget runs out.
    pub fn winner(&mut self, position: &Position) -> Option<Side> {
        self.probe_within(position, Target::WIN, u64::MAX)
    }

    /// The side that wins the game of `target`, if a bounded effort finds out.
    pub fn probe(&mut self, position: &Position, target: Target) -> Option<Side> {
        if self.spare_nodes == 0 {
            return None;
        }
        let earlier = self.nodes;
        let winner = self.probe_within(position, target, self.spare_nodes / PROBE_SHARE);
        // Even a look-up counts, or there would be no bound on their number.
        self.spare_nodes = self.spare_nodes.saturating_sub(self.nodes - earlier + 1);
        winner
    }

    /// The same, if a search of about `nodes` positions finds out.
    pub fn probe_within(
        &mut self,
        position: &Position,
        target: Target,
        nodes: u64,
    ) -> Option<Side> {
        self.decide(position, target, nodes).verdict.winner(position.side())
    }

    /// Counts one step of work, and says whether the budget allows it.
    pub fn step(&mut self) -> bool {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_CHECK) && self.budget.is_spent(self.nodes) {
            *self.spent.get_mut() = true;
        }
        !*self.spent.get_mut()
    }

    /// The fewest plays that empty the hand of `seat`, or none if it is out.
    pub fn plays_left(&mut self, position: &Position, seat: usize) -> usize {
        if position.is_out(seat) { 0 } else { self.splitter.count(position.hands()[seat]) }
    }

    /// The fewest plays that `side` needs to go out.
    pub fn side_plays_left(&mut self, position: &Position, side: Side) -> usize {
        let seats = (0..position.hands().len()).filter(|&seat| Side::of(seat) == side);
        seats.map(|seat| self.plays_left(position, seat)).min().unwrap_or(0)
    }

    /// The legal moves, first those that leave the mover's side the fewest plays. Among equals,
    /// a play comes before the pass, and a bomb after the other plays.
    pub fn moves_by_progress(&mut self, position: &Position) -> Vec<Move> {
        let mut moves = position.moves();
        moves.sort_by_cached_key(|&chosen| {
            let next = position.after(chosen);
            let reluctance = chosen.play().map_or(2, |play| u8::from(play.kind().is_bomb()));
            let own_plays = self.plays_left(&next, position.turn());
            (self.side_plays_left(&next, position.side()), own_plays, reluctance)
        });
        moves
    }

    /// Solves the game of `target` within about `nodes` positions.
    pub fn decide(&mut self, position: &Position, target: Target, nodes: u64) -> Solution {
        if !self.step() {
            return Solution { verdict: Verdict::Unknown, winning: None, nodes: 0 };
        }
        let (left, spent) = (self.budget.sub_budget(self.nodes), &self.spent);
        let stop = |nodes| {
            let now = left.is_spent(nodes);
            spent.fetch_or(now, Relaxed) || now
        };
        let limits = Budget::unlimited().with_nodes(nodes.min(left.node_limit()));
        let solution = self.solver.decide(position, target, &limits.with_stop(&stop));
        self.nodes += solution.nodes;
        solution
    }
}
