//! Trains the hidden-hand player by self-play. See `docs/player.md`.

use std::error::Error;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Parser;
use ddz::player::training::Trainer;
use indicatif::{ProgressBar, ProgressStyle};
use tempfile::NamedTempFile;

const SAVE_EVERY: Duration = Duration::from_secs(60);

/// Trains from nothing, or goes on from the checkpoint beside the output.
#[derive(Parser)]
struct Options {
    /// Where to write the weights; ddz ships src/player/weights.bin
    output: PathBuf,
    /// The games to end after, counting those of the checkpoint
    #[arg(long, default_value_t = 10_000_000)]
    games: u64,
    /// The units of the first layer, rounded up to a multiple of 256; a checkpoint keeps its own
    #[arg(long, default_value_t = 256)]
    width: usize,
    /// The units of the second layer, rounded up to a multiple of 64; a checkpoint keeps its own
    #[arg(long, default_value_t = 64)]
    units: usize,
    /// How many threads to use [default: one for each core]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let threads = options.threads.map_or_else(std::thread::available_parallelism, Ok)?.get();
    let checkpoint = options.output.with_extension("checkpoint");
    let mut trainer = match checkpoint.exists() {
        true => Trainer::resume(&std::fs::read(&checkpoint)?, threads)?,
        false => Trainer::new([options.width, options.units], threads),
    };
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {eta} left")?;
    let bar =
        ProgressBar::new(options.games).with_style(style).with_position(trainer.weights().games());
    bar.reset_eta();
    while trainer.weights().games() < options.games {
        let (began, mut steps, mut wins) = (Instant::now(), 0.0, 0.0);
        while trainer.weights().games() < options.games && began.elapsed() < SAVE_EVERY {
            wins += trainer.step(options.games);
            steps += 1.0;
            bar.set_position(trainer.weights().games());
        }
        save(&checkpoint, &trainer.checkpoint())?;
        save(&options.output, &trainer.weights().to_bytes())?;
        let (games, share) = (trainer.weights().games(), 100.0 * wins / steps);
        bar.suspend(|| println!("saved after {games} games; the landlord wins {share:.1}%"));
    }
    bar.finish_and_clear();
    Ok(())
}

/// Replaces the file in one step, so that stopping at any time leaves a whole checkpoint.
fn save(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}
