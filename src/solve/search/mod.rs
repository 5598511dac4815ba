//! One thread's search: best first, with the memory needs of a depth-first one.
//!
//! A node is solved only when one move is proved to win or every move to lose. Until then it
//! carries odds, backed up by minimax from the network's guesses, which steer the next visit.
//!
//! [`Search::visit`] is compiled twice for each kernel, and so is all that is inlined into it: for
//! the ordinary game, where all that concerns bars, slack and wild cards folds away, and for the
//! rest. Steps that do not recurse enter the kernel anew, so that an unoptimised build does not keep
//! their locals on the stack at every level.

mod children;
mod sharing;
#[cfg(feature = "lab")]
pub(super) mod trace;

use super::backup::winning_with;
use super::cache::HandCache;
use super::choice::{Child, Window};
use super::covers::Miss;
use super::crew::{Crew, Pace};
use super::guide::Network;
use super::guide::features::Hint;
use super::kernel::Kernel;
use super::memory::Memory;
use super::moves::Candidates;
use super::node::{Bar, Node};
use super::packing::Key;
use super::strategy::{Strategy, Tops};
use super::technique::{Technique, Techniques};
use super::transpositions::Status;
use crate::game::{Move, Side};
use crate::net::{Cpu, with_kernel};
use crate::rules::Rules;

/// What a thread keeps from one round of search to the next.
pub(super) struct Worker {
    pub cache: HandCache,
    /// The open children of every node on the path, one node's after another's.
    children: Vec<Child>,
    /// The moves of the node last expanded.
    candidates: Candidates,
    #[cfg(feature = "lab")]
    pub trace: Option<Vec<trace::Visit>>,
}

impl Worker {
    pub fn new(rules: Rules, cache_bytes: usize) -> Worker {
        Worker {
            cache: HandCache::new(rules, cache_bytes),
            children: Vec::new(),
            candidates: Candidates::default(),
            #[cfg(feature = "lab")]
            trace: None,
        }
    }

    #[inline(always)]
    fn is_tracing(&self) -> bool {
        #[cfg(feature = "lab")]
        return self.trace.is_some();
        #[cfg(not(feature = "lab"))]
        false
    }
}

/// What all the threads of a round read.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub rules: Rules,
    /// The earliest position of the game: no hand is larger than there.
    pub largest: &'a Node,
    /// By side, as [`Bar::slacks`] gives them.
    pub slacks: [u8; 2],
    pub techniques: Techniques,
    pub pace: Pace,
    pub cpu: Cpu,
    pub network: &'a Network,
    pub memory: &'a Memory,
    pub crew: &'a Crew<'a>,
}

/// The result of a search.
pub(super) struct Answer {
    pub winner: Side,
    /// The winning move, if the winner is to move.
    pub winning: Option<Move>,
    /// If the winner has to go out, the losers are left with at least so many cards.
    pub margin: i32,
}

/// Searches `root` until it is solved or the crew halts.
pub(super) fn run(context: Context<'_>, worker: &mut Worker, root: &Node) -> Option<Answer> {
    // No hand of two peasants has a slack of its own.
    let [landlord, peasants] = context.slacks;
    worker.cache.set_slacks([landlord, if root.seats == 2 { peasants } else { 0 }, 0]);
    let _halt = context.crew.halt_on_exit();
    let is_variant =
        root.bar != Bar::NONE || context.slacks != [0; 2] || context.rules.wild().is_some();
    with_kernel!(context.cpu, |kernel| match is_variant {
        true => Search::<_, true>::new(kernel, context, worker).solve(root),
        false => Search::<_, false>::new(kernel, context, worker).solve(root),
    })
}

struct Search<'a, K, const VARIANT: bool> {
    kernel: K,
    context: Context<'a>,
    worker: &'a mut Worker,
    nodes: u64,
    /// The nodes already reported to the crew.
    tallied: u64,
    /// The positions stored since the last report.
    stored: usize,
    /// The node counts at which to next ask the crew, and look at the path.
    next_check: u64,
    next_poll: u64,
    /// The nodes that this thread is in, and has marked for the others.
    path: Vec<Key>,
    /// Once the path is this long, the node in hand is no longer wanted.
    abandoned_from: usize,
    /// The move of the latest node that its mover won.
    winning: Move,
}

impl<'a, K: Kernel, const VARIANT: bool> Search<'a, K, VARIANT> {
    fn new(kernel: K, context: Context<'a>, worker: &'a mut Worker) -> Self {
        Search {
            kernel,
            context,
            worker,
            nodes: 0,
            tallied: 0,
            stored: 0,
            next_check: 1,
            next_poll: if context.crew.is_shared() { 0 } else { u64::MAX },
            path: Vec::new(),
            abandoned_from: usize::MAX,
            winning: Move::Pass,
        }
    }

    /// The context, with what the compiler may assume of the ordinary game.
    #[inline(always)]
    fn context(&self) -> Context<'a> {
        let ordinary =
            Context { rules: self.context.rules.without_wild(), slacks: [0; 2], ..self.context };
        if VARIANT { self.context } else { ordinary }
    }

    /// The same for a node.
    #[inline(always)]
    fn node(node: &Node) -> Node {
        Node { bar: if VARIANT { node.bar } else { Bar::NONE }, ..*node }
    }

    fn solve(mut self, root: &Node) -> Option<Answer> {
        let start = Child { cost: f32::MAX, ..Child::new(Move::Pass, *root) };
        let status = self.visit(&start, (root.side(), Miss::NoList), 0.0, Window::NONE);
        self.tally();
        let Status::Solved(strategy) = status else { return None };
        let (winner, margin) = (strategy.winner(), strategy.margin(root) as i32);
        Some(Answer { winner, winning: (winner == root.side()).then_some(self.winning), margin })
    }

    /// Works on the node of `child` until it is solved or leaves the window. `odds` are its
    /// mover's, and decide whose covers are worth looking through.
    #[cfg_attr(
        not(feature = "lab"),
        expect(unused_variables, reason = "only training keeps the hint")
    )]
    #[inline]
    fn visit(&mut self, child: &Child, hint: Hint, odds: f32, window: Window) -> Status {
        self.kernel.enabled(
            #[inline(always)]
            || {
                #[cfg(feature = "lab")]
                let before = self.observe(&child.node, hint);
                let (first, nodes_before) = (self.worker.children.len(), self.nodes);
                self.nodes += 1;
                let known = self.kernel.enabled(
                    #[inline(always)]
                    || self.expand(&child.node, first, odds),
                );
                let status = match known {
                    Some(strategy) => Status::Solved(strategy),
                    None => self.deepen(child, first, odds, window),
                };
                self.worker.children.truncate(first);
                let work = child.work as u64 + (self.nodes - nodes_before);
                #[cfg(feature = "lab")]
                self.log(before, status, work);
                self.kernel.enabled(
                    #[inline(always)]
                    || self.store(&child.node, status, work),
                )
            },
        )
    }

    /// Puts what `work` nodes have found out into the tables, and returns it as stored.
    #[inline(always)]
    fn store(&mut self, node: &Node, mut status: Status, work: u64) -> Status {
        let Context { techniques, memory, pace, .. } = self.context();
        match &mut status {
            Status::Open { work: total, .. } => *total = work as f32,
            Status::Solved(strategy) => {
                if !techniques.uses(Technique::Helpers)
                    || VARIANT
                        && node.bar.bombs_owed(Side::Peasants) > 0
                        && strategy.winner() == Side::Peasants
                {
                    *strategy = strategy.without_helper(node);
                }
                if !techniques.uses(Technique::Ceilings) {
                    *strategy = strategy.without_ceilings(node);
                }
                if !techniques.uses(Technique::TableRanges) {
                    strategy.tops = Tops::of(node);
                }
                self.worker.cache.count_proof(node, *strategy);
                if techniques.uses(Technique::Covers) {
                    memory.covers.add(node, *strategy);
                }
            }
        }
        if work > pace.small || matches!(status, Status::Open { .. }) {
            self.stored += usize::from(memory.transpositions.set(Key::of(node), status, work));
        }
        status
    }

    /// Whether the transposition table, which holds no small proofs, may know of the children.
    #[inline(always)]
    fn is_large(&self, parent: &Child) -> bool {
        (parent.work > 0.0) | (parent.cost > self.context.pace.large as f32)
    }

    #[inline(always)]
    fn win(&mut self, node: &Node, chosen: Move, next: &Node, later: Strategy) -> Strategy {
        self.winning = chosen;
        winning_with(self.context().rules, node, chosen, next, later)
    }
}
