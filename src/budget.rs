//! How long a search may run. The library reads no clock, so a deadline comes with the caller's.

use std::fmt;
use std::time::Duration;

/// The time since any fixed moment.
pub type Clock = fn() -> Duration;

/// Limits on one search. A search that runs out answers "unknown", never a guess.
///
/// ```
/// use std::sync::LazyLock;
/// use std::time::{Duration, Instant};
///
/// static START: LazyLock<Instant> = LazyLock::new(Instant::now);
/// let budget = ddz::Budget::unlimited().with_time(Duration::from_secs(10), || START.elapsed());
/// ```
#[derive(Clone, Copy, Default)]
pub struct Budget<'a> {
    nodes: Option<u64>,
    deadline: Option<(Duration, Clock)>,
    stop: Option<&'a (dyn Fn(u64) -> bool + Sync)>,
    /// The budget that this is a part of, and the positions that had been spent of it before.
    parent: Option<(&'a Budget<'a>, u64)>,
}

impl<'a> Budget<'a> {
    /// No limit.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// Stops after about this many positions.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Stops once `time` has passed on `clock`, from now.
    #[must_use]
    pub fn with_time(self, time: Duration, clock: Clock) -> Self {
        Self { deadline: Some((clock().saturating_add(time), clock)), ..self }
    }

    /// Stops once `stop` returns true. It is called about every millisecond, from any search
    /// thread, with the number of positions searched so far, so it can also report progress.
    /// It replaces an earlier `stop`; to add one, take a [`sub_budget`](Self::sub_budget) first.
    #[must_use]
    pub fn with_stop(self, stop: &'a (dyn Fn(u64) -> bool + Sync)) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// What is left after `spent` positions, for one of several searches. Limits put on it hold
    /// as well as this budget's own.
    ///
    /// ```
    /// let whole = ddz::Budget::unlimited().with_nodes(1000);
    /// // This allows 100 positions, since no more are left.
    /// let part = whole.sub_budget(900).with_nodes(500);
    /// assert!(!part.is_spent(99) && part.is_spent(100));
    /// ```
    #[must_use]
    pub fn sub_budget(&self, spent: u64) -> Budget<'_> {
        Budget { parent: Some((self, spent)), ..Budget::default() }
    }

    pub(crate) fn node_limit(&self) -> u64 {
        let left = self.parent.map(|(parent, spent)| parent.node_limit().saturating_sub(spent));
        self.nodes.into_iter().chain(left).min().unwrap_or(u64::MAX)
    }

    /// Whether a search that has seen this many positions must stop.
    pub fn is_spent(&self, nodes: u64) -> bool {
        self.nodes.is_some_and(|limit| nodes >= limit)
            || self.deadline.is_some_and(|(deadline, clock)| clock() >= deadline)
            || self.stop.is_some_and(|stop| stop(nodes))
            || self
                .parent
                .is_some_and(|(parent, spent)| parent.is_spent(spent.saturating_add(nodes)))
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget").field("nodes", &self.nodes).finish_non_exhaustive()
    }
}
