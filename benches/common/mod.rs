//! What the benchmarks share: deals, case files, peers, and ways to measure.
#![allow(dead_code, unused_imports, reason = "each benchmark uses its own part")]

#[path = "../../tests/common/mod.rs"]
mod of_tests;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use ddz::{Hand, Rank};
pub use of_tests::{case_position, cases, hand};

pub const DDZ: &str = env!("CARGO_BIN_EXE_ddz");

/// Hands of these sizes from one shuffled deck.
pub fn draw(rng: &mut fastrand::Rng, sizes: impl IntoIterator<Item = usize>) -> Vec<Hand> {
    let mut deck: Vec<Rank> = Hand::DECK.cards().collect();
    rng.shuffle(&mut deck);
    sizes.into_iter().map(|size| Hand::from_cards(deck.drain(..size)).unwrap()).collect()
}

/// The value after each `flag` on the command line.
pub fn given(flag: &str) -> Vec<String> {
    let args: Vec<String> = std::env::args().collect();
    args.windows(2).filter(|two| two[0] == flag).map(|two| two[1].clone()).collect()
}

pub fn number(flag: &str, default: u64) -> u64 {
    given(flag).first().map_or(default, |text| text.parse().expect("a whole number"))
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// How long `work` takes, and what it gives.
pub fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let (start, result) = (Instant::now(), std::hint::black_box(work()));
    (start.elapsed(), result)
}

/// How long `command` takes, and what it prints.
pub fn run(command: &mut Command) -> (Duration, String) {
    let (elapsed, output) = timed(|| command.output().expect("the program starts"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    (elapsed, String::from_utf8_lossy(&output.stdout).into_owned())
}

/// As [`run`], for a shell command that reads `input`.
pub fn run_on(command: &str, input: &Path) -> (Duration, String) {
    run(Command::new("sh").args(["-c", command]).stdin(File::open(input).unwrap()))
}

/// The values at these percentiles.
pub fn percentiles<T: Copy + Ord, const N: usize>(
    values: impl IntoIterator<Item = T>,
    percents: [usize; N],
) -> [T; N] {
    let mut values = Vec::from_iter(values);
    values.sort();
    percents.map(|percent| values[(values.len() * percent).div_ceil(100) - 1])
}

/// The most memory that a running process has held, where the system tells.
pub fn peak_memory(process: u32) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned()))
}
