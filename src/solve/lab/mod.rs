//! Tools for working on the solver: switching techniques off, checking them, and training its network.
//! This module is not part of the stable interface, and may change in any release.

mod claims;

use std::sync::Arc;

use super::Solver;
use super::crew::Pace;
use super::guide::Network;
use super::guide::network::BYTES;
pub use super::guide::training::{Fit, Model, Samples, self_play};
pub use super::technique::Technique;
use crate::net::Cpu;
pub use claims::{Claim, claims_of_search, claims_without_search};

impl Technique {
    /// Every technique.
    pub const ALL: [Technique; 12] = [
        Technique::Covers,
        Technique::Raising,
        Technique::Ceilings,
        Technique::TableRanges,
        Technique::Helpers,
        Technique::LowKickers,
        Technique::Thrift,
        Technique::InstantWins,
        Technique::Ambushes,
        Technique::Network,
        Technique::Switching,
        Technique::SmallestFirst,
    ];
}

/// The network's weights, as `weights.bin` holds them.
#[derive(Clone)]
pub struct Weights(pub(super) Arc<Network>);

impl Weights {
    /// Reads a weights file, if it has the right size.
    pub fn from_bytes(bytes: Vec<u8>) -> Option<Weights> {
        (bytes.len() == BYTES).then(|| Weights(Arc::new(Network::read(bytes.into()))))
    }

    /// The contents of the file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.bytes
    }
}

impl Solver {
    /// Switches a technique off.
    #[must_use]
    pub fn without(mut self, technique: Technique) -> Solver {
        self.techniques = self.techniques.without(technique);
        self
    }

    /// Starts every thread at once, and has each ask the budget and look at the others' results at
    /// every node. A test can then interleave them on a position small enough for plain search.
    #[must_use]
    pub fn with_threads_in_step(mut self) -> Solver {
        self.pace = Pace { solo: 0, check: 1, poll: 1, small: 0, large: 0 };
        self
    }

    /// Uses the kernel so many steps below the best that this CPU has: the plain one at most.
    #[must_use]
    pub fn with_older_kernel(mut self, steps: usize) -> Solver {
        let kernels: Vec<Cpu> = Cpu::available().collect();
        self.cpu = kernels[kernels.len().saturating_sub(steps + 1)];
        self
    }

    /// Uses other weights than the built-in ones.
    #[must_use]
    pub fn with_weights(mut self, weights: &Weights) -> Solver {
        self.network = Arc::clone(&weights.0);
        self.workers.clear();
        self
    }
}
