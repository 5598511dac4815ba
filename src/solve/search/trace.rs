//! A log of a search's visits, from which the network is trained.

use super::Search;
use crate::solve::guide::Record;
use crate::solve::guide::features::Hint;
use crate::solve::kernel::Kernel;
use crate::solve::node::Node;
use crate::solve::transpositions::Status;

/// A node as the network saw it before it was searched.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Observation {
    pub node: Node,
    pub hint: Hint,
    pub records: [Record; 3],
}

pub(in crate::solve) struct Visit {
    pub before: Observation,
    pub after: Status,
    /// The nodes of this visit and all earlier ones.
    pub work: u64,
}

impl<K: Kernel, const VARIANT: bool> Search<'_, K, VARIANT> {
    #[inline(always)]
    pub(super) fn observe(&mut self, node: &Node, hint: Hint) -> Option<Observation> {
        self.worker.is_tracing().then(|| {
            let hands = self.worker.cache.all(self.kernel, self.context.network, node);
            Observation { node: *node, hint, records: hands.map(|hand| hand.record) }
        })
    }

    #[inline(always)]
    pub(super) fn log(&mut self, before: Option<Observation>, after: Status, work: u64) {
        if let Some((trace, before)) = self.worker.trace.as_mut().zip(before) {
            trace.push(Visit { before, after, work });
        }
    }
}
