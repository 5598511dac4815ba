//! Trains the solver's network on deals of its own making. See `docs/algorithms.md`.

use std::error::Error;
use std::path::PathBuf;
use std::time::Instant;

use clap::Parser;
use ddz::parallel::share;
use ddz::solve::lab::{Model, Samples, Weights, self_play};

/// Alternates self-play and fitting, saving the weights after each round.
#[derive(Parser)]
struct Options {
    /// Where to write the weights; the solver embeds src/solve/guide/weights.bin
    output: PathBuf,
    /// Weights to start from, instead of random ones
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 120)]
    rounds: usize,
    /// Further rounds on larger positions, with a tenth of the games, four times the nodes and a
    /// quarter of the rate
    #[arg(long, default_value_t = 80)]
    long_rounds: usize,
    /// Games a round on each thread
    #[arg(long, default_value_t = 20_000)]
    games: usize,
    /// The smallest budget for solving a position
    #[arg(long, default_value_t = 50)]
    nodes: u64,
    /// How many of the latest rounds each fit goes over
    #[arg(long, default_value_t = 4)]
    window: usize,
    /// The learning rate of the first round; it falls to a quarter by the last
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
    #[arg(long, default_value_t = 2)]
    threads: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy)]
struct Round {
    games: usize,
    nodes: u64,
    rate: f32,
}

impl Options {
    fn schedule(&self) -> impl Iterator<Item = Round> {
        let short = Round { games: self.games, nodes: self.nodes, rate: self.rate };
        let long = Round { games: self.games / 10, nodes: 4 * self.nodes, rate: self.rate / 4.0 };
        [(short, self.rounds), (long, self.long_rounds)].into_iter().flat_map(|(first, count)| {
            let rate = move |index| first.rate * (1.0 - 0.75 * index as f32 / count as f32);
            (0..count).map(move |index| Round { rate: rate(index), ..first })
        })
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let start = match &options.from {
        Some(path) => Some(Weights::from_bytes(std::fs::read(path)?).ok_or("not a weights file")?),
        None => None,
    };
    let mut model = Model::new(start.as_ref(), options.seed);
    let mut sets: Vec<Samples> = Vec::new();
    for (round, Round { games, nodes, rate }) in options.schedule().enumerate() {
        let (began, weights) = (Instant::now(), &model.weights());
        let threads = options.threads;
        let play = |part| self_play(weights, games, nodes, options.seed << 32 | part as u64);
        let mut new: Vec<Samples> = (0..threads).map(|_| Samples::default()).collect();
        share(new.iter_mut().zip(round * threads..), threads, || |(set, part)| *set = play(part));
        sets.append(&mut new);
        let played = began.elapsed();
        sets.drain(..sets.len().saturating_sub(options.window * threads));
        let fit = model.learn(&sets, rate);
        std::fs::write(&options.output, model.weights().as_bytes())?;
        println!(
            "round {round}: {} solved positions, {:.2}% misjudged, work off by {:.2} bits; {played:.0?} playing, {:.0?} fitting",
            fit.solved,
            100.0 * fit.wrong as f64 / fit.solved as f64,
            fit.work_error / fit.solved as f64,
            began.elapsed() - played,
        );
    }
    Ok(())
}
