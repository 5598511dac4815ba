//! Has the network rate a node's children.

use super::{Context, Search};
use crate::game::Side;
use crate::solve::backup::Refutation;
use crate::solve::choice::{Child, for_side};
use crate::solve::covers::Miss;
use crate::solve::guide::Forecast;
use crate::solve::guide::features::Hint;
use crate::solve::kernel::Kernel;
use crate::solve::node::Node;
use crate::solve::packing::Key;
use crate::solve::strategy::Strategy;
use crate::solve::technique::Technique;
use crate::solve::transpositions::Status;

impl<K: Kernel> Search<'_, K> {
    /// Settles what the tables can of the children from index `first` on, and has the network rate
    /// the others. It adds the losses to `refuted`, and stops at a win.
    #[inline(always)]
    pub(super) fn rate_children(
        &mut self,
        parent: &Child,
        first: usize,
        lost: bool,
        refuted: &mut Refutation,
    ) -> Option<Strategy> {
        let (table, node) = (&self.context.memory.transpositions, &parent.node);
        let (side, is_large) = (node.side(), self.is_large(parent));
        for child in &self.worker.children[first..] {
            self.worker.cache.prefetch_all(node.mover(), child.node.hands[node.mover()]);
            if is_large {
                table.prefetch(Key::of(&child.node));
            }
        }
        let mut index = first;
        while index < self.worker.children.len() && !self.is_called_off(first) {
            let Child { chosen, node: next, lists, mut miss, .. } = self.worker.children[index];
            let status = if is_large { table.get(Key::of(&next), &next) } else { None };
            let mut known = match status {
                Some(Status::Solved(strategy)) => Some(strategy),
                None if next.is_lead() & (lost | (next.side() != side)) => self.instant_win(&next),
                _ => None,
            };
            if lost && known.is_none() {
                known =
                    self.find_cover(&next, lists, side.other(), true).map_err(|it| miss = it).ok();
            }
            match known {
                Some(strategy) if strategy.winner() == side => {
                    return Some(self.win(node, chosen, &next, strategy));
                }
                Some(answer) => {
                    refuted.add(self.context.rules, node, chosen, &next, answer);
                    self.worker.children.swap_remove(index);
                }
                None => {
                    let forecast = self.forecast(&next, hint_for(miss, side, lost));
                    let child = &mut self.worker.children[index];
                    child.miss = miss;
                    child.expect(side, forecast);
                    if let Some(Status::Open { odds, work }) = status {
                        (child.odds, child.work) = (for_side(side, odds), work);
                    }
                    index += 1;
                }
            }
        }
        None
    }

    #[inline(always)]
    fn forecast(&mut self, node: &Node, hint: Hint) -> Forecast {
        let Context { rules, techniques, network, .. } = self.context;
        let hands = self.worker.cache.all(self.kernel, network, node);
        if techniques.uses(Technique::Network) {
            network.forecast(self.kernel, rules, node, hands, hint)
        } else {
            Forecast::from_splits(node, hands)
        }
    }
}

/// The look-up that was made for a move of `side`.
#[inline(always)]
pub(super) fn hint_for(miss: Miss, side: Side, lost: bool) -> Hint {
    (if lost { side.other() } else { side }, miss)
}
