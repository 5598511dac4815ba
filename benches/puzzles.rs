//! Times `ddz solve` on each published puzzle, whole process, and checks its answers.
//!
//! ```text
//! cargo bench --bench puzzles -- [--peer PROGRAM]...
//! ```
//!
//! A peer is a program that takes the two hands as arguments, and prints `win` or `lose` for the
//! first. It gets the two-player rows. Its disagreements are counted, not fatal.

mod common;

use std::process::Command;
use std::time::Duration;

use common::{DDZ, cases, given, run};

const RUNS: usize = 5;

fn main() {
    let peers = given("--peer");
    let mut times = Vec::new();
    let (mut own_total, mut peer_totals) = (Duration::ZERO, vec![(Duration::ZERO, 0); peers.len()]);
    for row in cases("puzzles.tsv") {
        let seats = ["seat0", "seat1", "seat2"].map(|seat| &*row[seat]);
        let hands: Vec<&str> = seats.into_iter().filter(|hand| !hand.is_empty()).collect();
        let (mut ddz, result) = (Command::new(DDZ), &row["result"]);
        ddz.arg("solve").args(&hands).args(["--turn", &row["turn"]]);
        let mut runs: Vec<_> = (0..RUNS).map(|_| run(&mut ddz)).collect();
        runs.sort();
        let (median, text) = &runs[RUNS / 2];
        assert!(text.contains(&format!("to move: {result}")), "{row:?}\n{text}");
        times.push((*median, hands.join(" ")));
        if hands.len() == 2 {
            own_total += *median;
            for (peer, (total, wrong)) in peers.iter().zip(&mut peer_totals) {
                let (elapsed, text) = run(Command::new(peer).args(&hands));
                *total += elapsed;
                *wrong += usize::from(text.trim() != result);
            }
        }
    }
    times.sort();
    println!("{} puzzles, the median of {RUNS} runs each", times.len());
    println!("median {:.2?}; the slowest are", times[times.len() / 2].0);
    times.iter().rev().take(3).for_each(|(time, hands)| println!("  {time:.2?}  {hands}"));
    println!("two-player rows: {own_total:.2?} in all");
    for (peer, (total, wrong)) in peers.iter().zip(peer_totals) {
        let ratio = total.div_duration_f64(own_total);
        println!("{peer}: {total:.2?}, {ratio:.0} times as long, {wrong} other verdicts");
    }
}
