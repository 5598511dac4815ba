//! The kernel in AVX-512. `docs/benchmarks.md` gives what it saves.
#![allow(unsafe_code, reason = "calls into AVX-512 code have no safe form")]

use std::arch::asm;
use std::arch::x86_64::*;

use bytemuck::must_cast as cast;

use super::{COUNT_FIELD, Kernel, LINE_ENTRIES, Lanes, Line, Sieve, Sifted, Units, avx2};
use crate::net::Avx512;
use crate::solve::packing::ALL_CARDS;

// SAFETY, for each method: `self` exists only on a CPU with these instructions.
impl Kernel for Avx512 {
    #[inline(always)]
    fn excess(self, counts: &Lanes, most: u8, extra: &Lanes, others: &Lanes) -> u8 {
        unsafe { avx2::excess(counts, most, extra, others) }
    }

    #[inline(always)]
    fn outputs(self, units: &Units, weights: &[Units; 3]) -> [i32; 3] {
        unsafe { avx2::outputs(units, weights) }
    }

    #[inline(always)]
    fn sift(self, lines: &[Line], len: usize, sieves: [Sieve; 2]) -> Sifted {
        unsafe { sift(lines, sieves) }.first(len)
    }
}

/// Reads a line that another thread may be writing.
#[inline]
#[target_feature(enable = "avx512f")]
fn load(line: &Line) -> __m512i {
    let words;
    // SAFETY: the line is in bounds. Written as assembly, the read acts as relaxed
    // atomic loads would, where an ordinary vector load would be a data race.
    unsafe {
        asm!("vmovdqu64 {}, [{}]", out(zmm_reg) words, in(reg) line, options(readonly, nostack, preserves_flags));
    }
    words
}

/// Takes two lines at a time, with the first words in one vector and the second in another.
#[inline]
#[target_feature(enable = "avx512bw,avx512dq,avx512bitalg")]
fn sift(lines: &[Line], sieves: [Sieve; 2]) -> Sifted {
    let all = |word: u64| _mm512_set1_epi64(word as i64);
    let columns: [__m512i; 2] = cast([[0u64, 2, 4, 6, 8, 10, 12, 14], [1, 3, 5, 7, 9, 11, 13, 15]]);
    let mut sifted = Sifted::default();
    for at in (0..lines.len()).step_by(2) {
        let (even, odd) = (load(&lines[at]), load(&lines[(at + 1).min(lines.len() - 1)]));
        let (mut passed, mut stranded) = (u8::MAX, u8::MAX);
        for (column, sieve) in columns.into_iter().zip(&sieves) {
            let words = _mm512_permutex2var_epi64(even, column, odd);
            let counts = _mm512_popcnt_epi8(_mm512_and_si512(words, all(ALL_CARDS)));
            let counts = _mm512_add_epi8(counts, _mm512_srli_epi64::<8>(counts));
            let counts = _mm512_add_epi8(counts, _mm512_srli_epi64::<16>(counts));
            let counts = _mm512_add_epi8(counts, _mm512_srli_epi64::<32>(counts));
            let short = _mm512_subs_epu8(all(sieve.counts), counts);
            let faults = _mm512_or_si512(short, _mm512_andnot_si512(words, all(sieve.cards)));
            let count = _mm512_and_si512(words, all(COUNT_FIELD));
            passed &= _mm512_testn_epi64_mask(faults, faults)
                & _mm512_cmpge_epu64_mask(words, all(sieve.least))
                & _mm512_cmpge_epu64_mask(count, all(sieve.least_count));
            stranded &= _mm512_cmplt_epu64_mask(count, all(sieve.to_go_out));
        }
        sifted.passed |= u64::from(passed) << (LINE_ENTRIES * at);
        sifted.stranded |= u64::from(passed & stranded) << (LINE_ENTRIES * at);
    }
    sifted
}
