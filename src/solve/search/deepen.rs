//! Visits a node's open children, one after another.

use super::rate::hint_for;
use super::{Context, Search};
use crate::game::Side;
use crate::solve::backup::Refutation;
use crate::solve::choice::{Child, LIKELY, LOST, UNRATED, Window, best_odds, choose, for_side};
use crate::solve::guide::features::Hint;
use crate::solve::kernel::Kernel;
use crate::solve::node::Node;
use crate::solve::packing::Key;
use crate::solve::strategy::Strategy;
use crate::solve::transpositions::Status;

impl<K: Kernel> Search<'_, K> {
    /// The children start at index `first`. `odds` are the mover's.
    #[inline(always)]
    pub(super) fn deepen(
        &mut self,
        parent: &Child,
        first: usize,
        odds: f32,
        window: Window,
    ) -> Status {
        let Context { rules, techniques, crew, pace, .. } = self.context;
        let (node, side, start) = (&parent.node, parent.node.side(), self.nodes);
        let mut refuted = Refutation::new(self.worker.candidates.is_pruned);
        // Where the mover is sure to lose, no guess would change the order.
        let (lost, is_rated) = (odds < LOST, odds >= UNRATED);
        if is_rated
            && let Some(strategy) = self.kernel.enabled(
                #[inline(always)]
                || self.rate_children(parent, first, lost, &mut refuted),
            )
        {
            return Status::Solved(strategy);
        }
        while self.worker.children.len() > first {
            let is_large = self.is_large(parent) | (self.nodes - start > pace.large);
            if is_large & crew.is_shared() & (self.nodes > start) {
                self.catch_up(side, first);
            }
            let best = best_odds(&self.worker.children[first..]);
            if self.is_called_off(first) || self.is_abandoned() || window.is_left(self.nodes, best)
            {
                return Status::Open { odds: for_side(side, best), work: 0.0 };
            }
            // While any move may still win, work on the others may be wasted.
            if is_large & crew.is_shared() & (best < LOST) {
                self.note_contention(node, first);
            }
            let open = &self.worker.children[first..];
            let (index, child_window) = choose(techniques, open, best, window, self.nodes);
            let mut child = open[index];
            if !is_rated {
                child.cost = parent.cost / 2.0;
            }
            let hint = hint_for(child.miss, side, lost);
            match self.descend(side, &mut child, hint, child_window, is_large) {
                Status::Solved(strategy) if strategy.winner() == side => {
                    return Status::Solved(self.win(node, child.chosen, &child.node, strategy));
                }
                Status::Solved(answer) => {
                    refuted.add(rules, node, child.chosen, &child.node, answer);
                    self.worker.children.swap_remove(first + index);
                }
                Status::Open { odds, work } => {
                    let child = &mut self.worker.children[first + index];
                    (child.odds, child.work) = (for_side(side, odds), work);
                }
            }
        }
        Status::Solved(refuted.finish(rules, node))
    }

    /// Visits a move of `side`, unless the search of its siblings has settled it meanwhile. Only
    /// the moves of a large node are looked up whole, and marked for other threads.
    #[inline(always)]
    fn descend(
        &mut self,
        side: Side,
        child: &mut Child,
        mut hint: Hint,
        window: Window,
        is_large: bool,
    ) -> Status {
        let Context { memory, crew, .. } = self.context;
        // A likely win is seldom refuted by a cover, and then soon by a search.
        if child.odds < LIKELY
            && let Some(strategy) = self.kernel.enabled(
                #[inline(always)]
                || self.settle_at_once(side, &child.node, &mut hint),
            )
        {
            return Status::Solved(strategy);
        }
        let key = is_large.then(|| Key::of(&child.node));
        match key.and_then(|key| memory.transpositions.get(key, &child.node)) {
            Some(solved @ Status::Solved(_)) => return solved,
            Some(Status::Open { work, .. }) => child.work = child.work.max(work),
            None => {}
        }
        let (odds, window) = match child.node.side() == side {
            true => (child.odds, window),
            false => (-child.odds, window.reversed()),
        };
        let marked = key.filter(|_| crew.is_shared());
        marked.inspect(|&key| self.enter(key));
        let status = self.visit(child, hint, odds, window);
        marked.inspect(|&key| self.leave(key));
        status
    }

    /// An instant win after a move of `side`, or a cover that refutes the move.
    #[inline(always)]
    fn settle_at_once(&mut self, side: Side, next: &Node, hint: &mut Hint) -> Option<Strategy> {
        let lists = self.context.memory.covers.locate(next, side.other());
        if next.is_lead()
            && let Some(strategy) = self.instant_win(next)
        {
            return Some(strategy);
        }
        let found = self.find_cover(next, lists, side.other(), self.worker.is_tracing());
        if let Err(miss) = found
            && hint.0 != side
        {
            hint.1 = miss;
        }
        found.ok()
    }
}
