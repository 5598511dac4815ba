//! Counts the nodes that `solve` takes in the library, under any settings, and checks its verdicts.
//!
//! ```text
//! cargo bench --features lab --bench solve -- [--help]
//! ```

mod deals;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use ddz::solve::lab::{Technique, Weights};
use ddz::solve::{Solution, Solver, Verdict};
use ddz::{Budget, Position};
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
        for deal in options.sets.deals(set) {
            let (mut solver, start) = (options.solver(), Instant::now());
            let solution =
                solver.solve(&deal.position, &Budget::unlimited().with_nodes(options.nodes));
            let run =
                Run { verdict: solution.verdict, nodes: solution.nodes, time: start.elapsed() };
            let check = (run.verdict != Verdict::Unknown).then(|| options.check(&deal, solution));
            if options.each || check == Some(Check::Wrong) {
                println!("  {} {check:?}", run.describe(&deal.position));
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

    /// Without a known answer, a new solver with fewer pruning rules must find the same winner: of
    /// a lost deal, or of the position that the winning move leaves.
    fn check(&self, deal: &Deal, solution: Solution) -> Check {
        if let Some(is_right) = agree(solution.verdict, deal.expected) {
            return if is_right { Check::KnownAnswer } else { Check::Wrong };
        }
        let mut position: Position = deal.position;
        if solution.winning.is_some_and(|chosen| position.play(chosen).is_err()) {
            return Check::Wrong;
        }
        let doubted = Technique::ALL.into_iter().filter(|it| !TRUSTED.contains(it));
        let mut second = doubted.fold(Solver::new(), Solver::without);
        let budget = Budget::unlimited().with_nodes(if self.unchecked { 0 } else { self.nodes });
        match second.solve(&position, &budget).verdict.winner(position.side()) {
            None => Check::Unchecked,
            same if same == solution.verdict.winner(deal.position.side()) => Check::Consistent,
            Some(_) => Check::Wrong,
        }
    }
}
