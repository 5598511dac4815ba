//! Counts the nodes that `solve` takes in the library, under any settings, and checks its answers.
//!
//! ```text
//! cargo bench --features lab --bench solve -- [--help]
//! ```

mod deals;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;
use ddz::solve::lab::{Technique, Weights};
use ddz::solve::{Bounds, Goal, Solver, Valuation, Verdict};
use ddz::{Budget, Position, Rank, Setup};
use deals::{Deal, Run, Sets, agree, report};

/// All that a check keeps: the order of moves, and the two pruning rules that it needs to finish.
const TRUSTED: [Technique; 5] = {
    use Technique::{Covers, Network, Raising, SmallestFirst, Switching};
    [Network, Switching, SmallestFirst, Covers, Raising]
};

#[derive(Parser)]
struct Options {
    #[command(flatten)]
    sets: Sets,
    #[arg(long, default_value_t = 1)]
    threads: usize,
    /// Nodes for one deal
    #[arg(long, default_value_t = 1_000_000)]
    nodes: u64,
    /// Seconds for one deal, in place of a limit on nodes
    #[arg(long, conflicts_with = "nodes")]
    time: Option<f64>,
    #[arg(long, default_value_t)]
    goal: Goal,
    #[arg(long, default_value_t = 0)]
    handicap: usize,
    /// Make a rank wild: 3 in the first deal, 4 in the next, and so on
    #[arg(long)]
    wild: bool,
    #[arg(long, default_value_t = 1024)]
    memory: usize,
    /// Switch a technique off
    #[arg(long, value_parser = technique)]
    without: Vec<Technique>,
    /// Other weights than the built-in ones
    #[arg(long)]
    weights: Option<PathBuf>,
    /// Use the kernel this many steps below the CPU's best (AVX-512, AVX2, plain)
    #[arg(long, default_value_t = 0)]
    older_kernel: usize,
    /// Do not solve again the deals whose answer is not known
    #[arg(long)]
    unchecked: bool,
    /// Print a line for each deal
    #[arg(long)]
    each: bool,
}

fn technique(name: &str) -> Result<Technique, String> {
    let named = Technique::ALL.into_iter().find(|t| format!("{t:?}").eq_ignore_ascii_case(name));
    named.ok_or_else(|| format!("choose from {:?}", Technique::ALL))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Check {
    KnownAnswer,
    Consistent,
    Unchecked,
    Wrong,
}

fn main() -> ExitCode {
    let (options, mut status) = (Options::parse(), ExitCode::SUCCESS);
    for set in &options.sets.sets {
        println!("{set}, on {} thread(s)", options.threads);
        let (mut runs, mut checks) = (Vec::new(), BTreeMap::new());
        for (number, deal) in options.sets.deals(set).into_iter().enumerate() {
            let deal = options.variant_of(deal, number);
            let (mut solver, start) = (options.solver(), Instant::now());
            let found = options.value(&mut solver, &deal.position);
            let is_solved = found.bounds.value().is_some();
            let verdict = if is_solved { found.bounds.verdict() } else { Verdict::Unknown };
            let run = Run { verdict, nodes: found.nodes, time: start.elapsed() };
            let check = is_solved.then(|| options.check(&deal, &found));
            if options.each || check == Some(Check::Wrong) {
                println!("  {} {} {check:?}", run.describe(&deal.position), found.bounds);
            }
            check.inspect(|&check| *checks.entry(check).or_insert(0) += 1);
            runs.push(run);
        }
        report(&runs);
        println!("  checks  {checks:?}");
        if checks.contains_key(&Check::Wrong) {
            status = ExitCode::FAILURE;
        }
    }
    status
}

impl Options {
    fn solver(&self) -> Solver {
        let solver = self.without.iter().fold(Solver::new(), |solver, &off| solver.without(off));
        let solver = solver.with_memory_mib(self.memory).with_threads(self.threads);
        let solver = solver.with_older_kernel(self.older_kernel);
        let Some(path) = &self.weights else { return solver };
        let bytes = std::fs::read(path).expect("a readable file");
        solver.with_weights(&Weights::from_bytes(bytes).expect("a weights file"))
    }

    fn variant_of(&self, deal: Deal, number: usize) -> Deal {
        let Deal { position, expected } = deal;
        let wild = Rank::new(number % 13).filter(|_| self.wild);
        let with_wild = |rank| position.rules().with_wild(rank).expect("no joker");
        let setup = Setup::new(wild.map_or(position.rules(), with_wild), position.hands());
        let varied =
            setup.turn(position.turn()).handicap(self.handicap).build().expect("a position");
        Deal {
            position: varied,
            expected: if varied == position { expected } else { Verdict::Unknown },
        }
    }

    fn value(&self, solver: &mut Solver, position: &Position) -> Valuation {
        let deadline = self.time.map(|time| Instant::now() + Duration::from_secs_f64(time));
        let is_spent = |_| deadline.is_some_and(|deadline| Instant::now() > deadline);
        let nodes = if self.time.is_some() { u64::MAX } else { self.nodes };
        solver.value(
            position,
            self.goal,
            &Budget::unlimited().with_nodes(nodes).with_stop(&is_spent),
        )
    }

    /// Without a known answer, a new solver with fewer pruning rules must agree: on a lost deal, or
    /// on the position that the best move leaves.
    fn check(&self, deal: &Deal, found: &Valuation) -> Check {
        match agree(found.bounds.verdict(), deal.expected) {
            Some(false) => return Check::Wrong,
            Some(true) if self.goal == Goal::Win => return Check::KnownAnswer,
            _ if self.unchecked => return Check::Unchecked,
            _ => {}
        }
        let (mut position, mut value) = (deal.position, found.bounds.least);
        if let Some(&best) = found.best.first().filter(|_| value > 0) {
            if position.play(best).is_err() {
                return Check::Wrong;
            }
            let sign = if position.side() == deal.position.side() { 1 } else { -1 };
            value = sign * value / self.goal.factor(best);
        }
        let doubted = Technique::ALL.into_iter().filter(|it| !TRUSTED.contains(it));
        let mut second = doubted.fold(Solver::new(), Solver::without);
        match self.value(&mut second, &position).bounds {
            Bounds { least, most } if !(least..=most).contains(&value) => Check::Wrong,
            Bounds { least, most } if least == most => Check::Consistent,
            _ => Check::Unchecked,
        }
    }
}
