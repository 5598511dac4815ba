//! Lists a node's children, and looks for a win that needs no search.

use super::{Context, Search};
use crate::game::Side;
use crate::solve::ambush::ambush;
use crate::solve::backup::going_out;
use crate::solve::choice::{Child, LOST};
use crate::solve::covers::{Located, Losers, Miss};
use crate::solve::instant::leader_runs_out;
use crate::solve::kernel::Kernel;
use crate::solve::node::{Node, Successors};
use crate::solve::strategy::Strategy;
use crate::solve::technique::Technique;

impl<K: Kernel> Search<'_, K> {
    /// Lists the node's children from index `first` on, and returns the result if it is known.
    #[inline(always)]
    pub(super) fn expand(&mut self, node: &Node, first: usize, odds: f32) -> Option<Strategy> {
        let Context { rules, largest, techniques, memory, .. } = self.context;
        // Only the covers of the side that is expected to win are worth looking through.
        let favourite = if odds < LOST { node.side().other() } else { node.side() };
        if let Some(last_play) = self.worker.candidates.list(rules, techniques, node) {
            self.winning = last_play.into();
            return Some(going_out(node, last_play, largest));
        }
        if node.is_lead() & (odds < 0.0)
            && techniques.uses(Technique::Ambushes)
            && let Some(strategy) = self.ambush(node)
        {
            return Some(strategy);
        }
        let successors = Successors::new(rules, node);
        // Siblings often fall to the same reply, whose lists are then still in the cache.
        if odds >= LOST
            && self.worker.candidates.moves.len() > 2
            && self.worker.candidates.moves.contains(&self.winning)
        {
            let next = successors.after(self.winning);
            if let Ok(strategy) =
                self.find_cover(&next, memory.covers.locate(&next, favourite), favourite, false)
            {
                return Some(self.win(node, self.winning, &next, strategy));
            }
        }
        for &chosen in &self.worker.candidates.moves {
            let next = successors.after(chosen);
            memory.covers.prefetch(&next, favourite);
            self.worker.children.push(Child { odds, ..Child::new(chosen, next) });
        }
        for child in &mut self.worker.children[first..] {
            child.lists = memory.covers.locate(&child.node, favourite);
        }
        if odds < LOST { None } else { self.find_known_win(node, first) }
    }

    /// Tries the cheap ways to win, for all the children from index `first` on. Half the nodes of
    /// a winning side end here.
    #[inline(always)]
    fn find_known_win(&mut self, node: &Node, first: usize) -> Option<Strategy> {
        let (covers, side) = (&self.context.memory.covers, node.side());
        let losers = self.losers(node, side);
        for index in first..self.worker.children.len() {
            if self.is_called_off(first) {
                return None;
            }
            let child = &mut self.worker.children[index];
            let known = match covers.find(self.kernel, &child.node, child.lists, &losers, true) {
                Ok(strategy) => Some(strategy),
                Err(miss) => {
                    child.miss = miss;
                    let next = child.node;
                    if next.is_lead() & (next.side() == side) {
                        self.instant_win(&next)
                    } else {
                        None
                    }
                }
            };
            if let Some(strategy) = known {
                let Child { chosen, node: next, .. } = self.worker.children[index];
                return Some(self.win(node, chosen, &next, strategy));
            }
        }
        None
    }

    /// The mover is on lead.
    #[inline(always)]
    pub(super) fn instant_win(&mut self, node: &Node) -> Option<Strategy> {
        let Context { rules, largest, techniques, network, .. } = self.context;
        if !techniques.uses(Technique::InstantWins) {
            return None;
        }
        let facts = self.worker.cache.facts(self.kernel, network, node.mover(), node.own_hand());
        leader_runs_out(rules, node, facts, largest)
    }

    /// A win against the mover, who is on lead.
    #[inline(always)]
    fn ambush(&mut self, node: &Node) -> Option<Strategy> {
        let Context { rules, network, .. } = self.context;
        for seat in if node.turn == 0 { 1..node.seats.into() } else { 0..1 } {
            let facts = self.worker.cache.facts(self.kernel, network, seat, node.hands[seat]);
            if let Some(strategy) = ambush(rules, seat, facts, node.enemies(seat)) {
                return Some(strategy);
            }
        }
        None
    }

    #[inline(always)]
    fn losers(&self, node: &Node, winner: Side) -> Losers {
        Losers::new(self.context.rules, self.context.techniques, node, winner)
    }

    #[inline(always)]
    pub(super) fn find_cover(
        &mut self,
        node: &Node,
        lists: Located,
        winner: Side,
        tells_near: bool,
    ) -> Result<Strategy, Miss> {
        if lists == Located::NOWHERE {
            return Err(Miss::NoList);
        }
        self.kernel.enabled(
            #[inline(always)]
            || {
                let losers = self.losers(node, winner);
                self.context.memory.covers.find(self.kernel, node, lists, &losers, tells_near)
            },
        )
    }
}
