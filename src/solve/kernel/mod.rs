//! The steps of the search that gain from vector instructions: matching cards for the network's
//! inputs, taking its outputs, and sifting covers. Every kernel gives the same results as the plain one.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod sieve;

use crate::net::{self, Plain};
pub use sieve::{COUNT_FIELD, LINE_ENTRIES, Line, Sieve, Sifted, TABLE_SHIFT, entry_at};

/// A count for each rank, and one to spare.
pub type Lanes = [u8; 16];

/// A number for each unit of the network's second layer.
pub type Units = [i32; 32];
/// The low bits that those units lose before the outputs are taken.
pub const UNIT_SHIFT: i32 = 6;

pub trait Kernel: net::Kernel {
    /// The most by which `counts`, each cut to `most` and added to `extra`, exceed `others`.
    fn excess(self, counts: &Lanes, most: u8, extra: &Lanes, others: &Lanes) -> u8;

    /// The sums of the positive `units` under each set of `weights`.
    #[inline(always)]
    fn outputs(self, units: &Units, weights: &[Units; 3]) -> [i32; 3] {
        let term =
            |(unit, weight): (&i32, &i32)| (unit.max(&0) >> UNIT_SHIFT).wrapping_mul(*weight);
        weights.each_ref().map(|set| units.iter().zip(set).map(term).fold(0, i32::wrapping_add))
    }

    /// Tests the first `len` entries of `lines`, with a sieve for each word.
    #[inline(always)]
    fn sift(self, lines: &[Line], len: usize, sieves: [Sieve; 2]) -> Sifted {
        sieve::sift(lines, len, sieves)
    }
}

impl Kernel for Plain {
    // On its own it becomes vector code; among its callers it does not.
    #[inline(never)]
    fn excess(self, counts: &Lanes, most: u8, extra: &Lanes, others: &Lanes) -> u8 {
        let at =
            |at: usize| counts[at].min(most).wrapping_add(extra[at]).saturating_sub(others[at]);
        (0..counts.len()).map(at).fold(0, u8::max)
    }
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use fastrand::Rng;

    use super::*;
    use crate::net::{Cpu, with_kernel};
    use crate::solve::packing::counts_from_top;

    fn results(cpu: Cpu, seed: u64) -> (Sifted, u8, [i32; 3]) {
        let rng = &mut Rng::with_seed(seed);
        let len = rng.usize(..=64);
        let mut line = |_| from_fn(|_| (rng.u64(..) | rng.u64(..)).into());
        let lines: Vec<Line> = (0..len.div_ceil(LINE_ENTRIES)).map(&mut line).collect();
        let sieves = from_fn(|_| Sieve {
            cards: 1 << rng.u32(..54),
            counts: counts_from_top(rng.u64(..)),
            least: rng.u64(..12) << TABLE_SHIFT,
            least_count: rng.u64(..) >> rng.u32(4..8) & COUNT_FIELD,
            to_go_out: (rng.u64(..) | rng.u64(..) | rng.u64(..)) & COUNT_FIELD,
        });
        let [counts, extra, others] = from_fn(|_| from_fn(|_| rng.u8(..)));
        let [units, weights @ ..]: [Units; 4] = from_fn(|_| from_fn(|_| rng.i32(..)));
        with_kernel!(cpu, |kernel| {
            let excess = kernel.excess(&counts, rng.u8(..), &extra, &others);
            (kernel.sift(&lines, len, sieves), excess, kernel.outputs(&units, &weights))
        })
    }

    #[test]
    fn every_kernel_agrees_with_the_plain_one() {
        let mut stranded = 0;
        for seed in 0..300 {
            let plain = results(Cpu::Plain, seed);
            Cpu::available().for_each(|cpu| assert_eq!(results(cpu, seed), plain, "{cpu:?}"));
            stranded += plain.0.stranded.count_ones();
        }
        assert!(stranded > 300, "only {stranded} entries got through");
    }
}
