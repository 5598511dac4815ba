//! The public solver. It searches in rounds: between them the tables grow and threads join.

use std::fmt;
use std::sync::Arc;

use super::crew::{Crew, Pace};
use super::guide::Network;
use super::memory::{Memory, has_room_for_threads};
use super::node::{Bar, Node};
use super::search::{self, Answer, Context, Worker};
use super::technique::Techniques;
use super::{Solution, Target, Verdict};
use crate::budget::Budget;
use crate::game::Position;
use crate::net::Cpu;
use crate::parallel::each;
use crate::rules::Rules;

/// Each thread needs its stack and caches.
const MIB_PER_THREAD: usize = 4;
const MOST_THREADS: usize = 128;

/// Solves positions, and remembers what it has proved: other positions of the same game cost
/// little. Its tables start small and grow up to the memory limit.
pub struct Solver {
    memory_mib: usize,
    threads: usize,
    pub(super) techniques: Techniques,
    pub(super) pace: Pace,
    pub(super) cpu: Cpu,
    pub(super) network: Arc<Network>,
    pub(super) rules: Rules,
    handicap: u8,
    /// The earliest position seen of the game in hand, and what is known about that game.
    pub(super) game: Option<(Node, Memory)>,
    pub(super) workers: Vec<Worker>,
    /// The nodes searched in the current call, and whether its budget has run out.
    pub(super) nodes: u64,
    pub(super) spent: bool,
}

impl Solver {
    /// One thread, and at most 1,024 MiB.
    pub fn new() -> Solver {
        Solver {
            memory_mib: 1024,
            threads: 1,
            techniques: Techniques::default(),
            pace: Pace::USUAL,
            cpu: Cpu::detect(),
            network: Network::built_in(),
            rules: Rules::STANDARD,
            handicap: 0,
            game: None,
            workers: Vec::new(),
            nodes: 0,
            spent: false,
        }
    }

    /// Limits the memory. Less makes a long search slower, never wrong.
    #[must_use]
    pub fn with_memory_mib(self, memory_mib: usize) -> Solver {
        Solver { memory_mib, game: None, workers: Vec::new(), ..self }
    }

    /// Lets a long search use this many threads, up to 128 and to one for each 4 MiB. The verdict
    /// does not depend on it, but the winning move and the node count may.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Solver {
        let threads = threads.clamp(1, MOST_THREADS);
        // Their caches share the memory.
        if std::mem::replace(&mut self.threads, threads) != threads {
            self.workers.clear();
        }
        self
    }

    /// Who wins, and with which move.
    pub fn solve(&mut self, position: &Position, budget: &Budget<'_>) -> Solution {
        self.decide(position, Target::WIN, budget)
    }

    /// The same for the game of a `target`.
    pub(crate) fn decide(
        &mut self,
        position: &Position,
        target: Target,
        budget: &Budget<'_>,
    ) -> Solution {
        self.begin(position);
        let answer = self.answer(position, target, budget, u64::MAX);
        let verdict = Verdict::of(answer.as_ref().map(|answer| answer.winner), position.side());
        Solution { verdict, winning: answer.and_then(|answer| answer.winning), nodes: self.nodes }
    }

    /// Keeps the tables if `position` is of the game in hand. What they hold is true of any game
    /// under the same rules and handicap, but only slows the search of another.
    pub(super) fn begin(&mut self, position: &Position) {
        (self.nodes, self.spent) = (0, false);
        if self.rules != position.rules() {
            (self.rules, self.game) = (position.rules(), None);
            self.workers.clear();
        }
        if usize::from(self.handicap) != position.handicap() {
            (self.handicap, self.game) = (position.handicap() as u8, None);
        }
        let node = Node::new(position);
        let leads_to = |early: &Node, late: &Node| {
            early.seats == late.seats
                && (0..3).all(|seat| early.hands[seat].contains(late.hands[seat]))
        };
        match &mut self.game {
            Some((earliest, _)) if leads_to(earliest, &node) => {}
            Some((earliest, _)) if leads_to(&node, earliest) => *earliest = node,
            game => *game = None,
        }
    }

    /// Searches until `position` is solved, the budget runs out or the node count reaches `end`.
    pub(super) fn answer(
        &mut self,
        position: &Position,
        target: Target,
        budget: &Budget<'_>,
        end: u64,
    ) -> Option<Answer> {
        if let Some(winner) = target.winner(position) {
            // The last move is the pass, and on lead the first is a single. Neither is a bomb.
            let moves = position.moves();
            let quiet = if position.table().is_some() { moves.last() } else { moves.first() };
            let winning = quiet.copied().filter(|_| winner == position.side());
            return Some(Answer { winner, winning, margin: 1 });
        }
        let root = Node { bar: Bar::new(target, position), ..Node::new(position) };
        let solo_end = self.nodes + self.pace.solo;
        let all_threads = self.most_threads();
        while !self.spent && self.nodes < end {
            let answer = match self.nodes < solo_end && all_threads > 1 {
                true => self.round(&root, budget, 1, end.min(solo_end)),
                false => self.round(&root, budget, all_threads, end),
            };
            if answer.is_some() {
                return answer;
            }
        }
        None
    }

    fn most_threads(&self) -> usize {
        self.threads.min(self.memory_mib / MIB_PER_THREAD).max(1)
    }

    fn round(
        &mut self,
        root: &Node,
        budget: &Budget<'_>,
        threads: usize,
        end: u64,
    ) -> Option<Answer> {
        let Solver { rules, techniques, pace, cpu, .. } = *self;
        let most_threads = self.most_threads();
        if self.game.is_none() {
            self.workers.iter_mut().for_each(|worker| worker.cache.clear());
        }
        let (largest, memory) =
            self.game.get_or_insert_with(|| (*root, Memory::new(self.memory_mib)));
        if self.workers.len() < threads {
            let cache_bytes = memory.cache_bytes(most_threads);
            self.workers.resize_with(threads, || Worker::new(rules, cache_bytes));
        }
        let threads = if threads > 1 && has_room_for_threads(threads) { threads } else { 1 };
        let crew = Crew::new(budget, threads, self.nodes, end);
        let context = Context {
            rules,
            largest,
            slacks: root.bar.slacks(self.handicap),
            techniques,
            pace,
            cpu,
            network: &self.network,
            memory,
            crew: &crew,
        };
        let answers = each(&mut self.workers[..threads], |_, it| search::run(context, it, root));
        self.spent = crew.is_spent();
        memory.make_room(crew.stored(), crew.nodes() - self.nodes);
        self.nodes = crew.nodes();
        answers.into_iter().flatten().next()
    }
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("memory_mib", &self.memory_mib)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
