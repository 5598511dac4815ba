//! What the benchmarks of `solve` share: the deals, and how their results are summed up.

#[path = "../common/mod.rs"]
mod common;

use std::time::Duration;

use common::{case_position, cases, draw, percentiles};
use ddz::solve::Verdict;
use ddz::{Hand, Position, Rules};

/// Which deals to solve.
#[derive(Clone, clap::Args)]
pub struct Sets {
    /// A file in tests/data, or hand sizes such as 20,17,17 for seeded random deals
    #[arg(default_values = ["bench-20v17.tsv", "bench-full.tsv"])]
    pub sets: Vec<String>,
    /// How many random deals, or the most rows of a file
    #[arg(long, default_value_t = 200)]
    deals: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

pub struct Deal {
    pub position: Position,
    /// Unknown for a random deal, and for a row marked `?`.
    pub expected: Verdict,
}

impl Sets {
    pub fn deals(&self, set: &str) -> Vec<Deal> {
        let mut deals = if set.ends_with(".tsv") { read(set) } else { self.random(set) };
        deals.truncate(self.deals);
        deals
    }

    fn random(&self, sizes: &str) -> Vec<Deal> {
        let mut rng = fastrand::Rng::with_seed(self.seed);
        let deal = |_| {
            let hands = draw(&mut rng, sizes.split(',').map(|size| size.parse().expect("a size")));
            let position = Position::new(Rules::STANDARD, &hands).expect("a position");
            Deal { position, expected: Verdict::Unknown }
        };
        (0..self.deals).map(deal).collect()
    }
}

fn read(name: &str) -> Vec<Deal> {
    let deal = |row: &std::collections::HashMap<String, String>| {
        let expected = match &*row["result"] {
            "?" => Verdict::Unknown,
            result => serde_json::from_value(result.into()).expect("a verdict"),
        };
        Deal { position: case_position(row), expected }
    };
    cases(name).iter().map(deal).collect()
}

/// One attempt at a deal.
#[derive(Clone, Copy)]
pub struct Run {
    pub verdict: Verdict,
    pub nodes: u64,
    pub time: Duration,
}

impl Run {
    pub fn describe(&self, position: &Position) -> String {
        let hands: Vec<String> = position.hands().iter().map(Hand::to_string).collect();
        format!(
            "{} {:7} {:>9} nodes {:>9.1?}",
            hands.join(" "),
            self.verdict,
            self.nodes,
            self.time
        )
    }
}

/// Whether two verdicts on one position are the same, if both are known.
pub fn agree(one: Verdict, other: Verdict) -> Option<bool> {
    (one != Verdict::Unknown && other != Verdict::Unknown).then_some(one == other)
}

pub fn report(runs: &[Run]) {
    let count = |verdict| runs.iter().filter(|run| run.verdict == verdict).count();
    let (wins, losses) = (count(Verdict::Win), count(Verdict::Lose));
    println!("  solved  {} of {} ({wins} won, {losses} lost)", wins + losses, runs.len());
    let (times, counts) = (runs.iter().map(|run| run.time), runs.iter().map(|run| run.nodes));
    let (total, nodes): (Duration, u64) = (times.clone().sum(), counts.clone().sum());
    let [median, p90, worst] = percentiles(times, [50, 90, 100]);
    println!("  time    median {median:.2?}, p90 {p90:.2?}, worst {worst:.2?}, total {total:.2?}");
    let [median, p90, worst] = percentiles(counts, [50, 90, 100]);
    let mean = geometric_mean(runs.iter().map(|run| run.nodes as f64));
    println!(
        "  nodes   median {median}, p90 {p90}, worst {worst}, total {nodes}, geometric mean {mean:.0}"
    );
    println!("  speed   {:.2} million nodes a second", nodes as f64 / total.as_secs_f64() / 1e6);
}

pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}
