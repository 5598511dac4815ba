//! What the threads of one round of search tell each other.
//!
//! Every thread starts at the root. Where all of a side's moves must be refuted, each takes a move
//! that no other thread is in, and they meet in the shared tables.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, AtomicUsize};

use super::memory::Memory;
use super::packing::{Key, slot};
use crate::budget::Budget;

const MARKS: usize = 1 << 15;

pub(super) struct Crew<'a> {
    budget: &'a Budget<'a>,
    /// Nodes searched before this round, as the budget counts them.
    start: u64,
    /// The round ends once the count reaches this.
    end: u64,
    nodes: AtomicU64,
    stored: AtomicUsize,
    halted: AtomicBool,
    spent: AtomicBool,
    /// How many threads are in the nodes that hash to each slot. Empty for a lone thread.
    marks: Vec<AtomicU8>,
}

impl<'a> Crew<'a> {
    pub fn new(budget: &'a Budget<'a>, threads: usize, start: u64, end: u64) -> Crew<'a> {
        let marks = if threads > 1 { MARKS } else { 0 };
        Crew {
            budget,
            start,
            end,
            nodes: AtomicU64::new(start),
            stored: AtomicUsize::new(0),
            halted: AtomicBool::new(false),
            spent: AtomicBool::new(false),
            marks: std::iter::repeat_with(AtomicU8::default).take(marks).collect(),
        }
    }

    /// Adds a thread's latest work to the totals.
    pub fn tally(&self, nodes: u64, stored: usize) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.stored.fetch_add(stored, Relaxed);
    }

    /// How many nodes a thread may search before it asks again: none once the round is over.
    pub fn allowance(&self, memory: &Memory) -> u64 {
        let nodes = self.nodes();
        if self.budget.is_spent(nodes) {
            self.spent.store(true, Relaxed);
            self.halt();
        } else if memory.needs_room(self.stored(), nodes - self.start) {
            self.halt();
        }
        let end = self.end.min(self.budget.node_limit());
        if self.is_halted() { 0 } else { end.saturating_sub(nodes) }
    }

    /// Ends the round for all when this thread ends, even by a panic in the caller's stop check.
    pub fn halt_on_exit(&self) -> impl Drop {
        struct Guard<'a>(&'a AtomicBool);
        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        Guard(&self.halted)
    }

    fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    fn is_halted(&self) -> bool {
        self.halted.load(Relaxed)
    }

    pub fn is_spent(&self) -> bool {
        self.spent.load(Relaxed)
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn stored(&self) -> usize {
        self.stored.load(Relaxed)
    }

    pub fn is_shared(&self) -> bool {
        !self.marks.is_empty()
    }

    #[inline]
    pub fn is_taken(&self, key: Key) -> bool {
        self.mark(key).is_some_and(|mark| mark.load(Relaxed) != 0)
    }

    #[inline]
    pub fn enter(&self, key: Key) {
        self.mark(key).map(|mark| mark.fetch_add(1, Relaxed));
    }

    #[inline]
    pub fn leave(&self, key: Key) {
        self.mark(key).map(|mark| mark.fetch_sub(1, Relaxed));
    }

    #[inline]
    fn mark(&self, key: Key) -> Option<&AtomicU8> {
        self.marks.get(slot(key.scattered(), MARKS))
    }
}

/// Node counts that trade overhead against promptness. None affects a verdict.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// A search this short is over before more threads would pay for starting.
    pub solo: u64,
    /// How often a thread asks the budget.
    pub check: u64,
    /// How often a thread looks whether another has solved a node that it is in.
    pub poll: u64,
    /// A proof of so few nodes is left to the covers: it is not worth a place in the
    /// transposition table.
    pub small: u64,
    /// A node of so much work has its moves looked up in that table, and shared among threads.
    pub large: u64,
}

impl Pace {
    pub const USUAL: Pace = Pace { solo: 4_000, check: 512, poll: 64, small: 30, large: 200 };
}
