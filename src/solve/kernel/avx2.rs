//! The kernel in AVX2. `docs/benchmarks.md` gives what it saves over the plain one.
#![allow(unsafe_code, reason = "vector loads, and calls into AVX2 code, have no safe form")]

use std::arch::asm;
use std::arch::x86_64::*;

use bytemuck::must_cast as cast;

use super::{COUNT_FIELD, Kernel, LINE_ENTRIES, Lanes, Line, Sieve, Sifted, UNIT_SHIFT, Units};
use crate::net::Avx2;
use crate::solve::packing::ALL_CARDS;

// SAFETY, for each method: `self` exists only on a CPU with AVX2.
impl Kernel for Avx2 {
    #[inline(always)]
    fn excess(self, counts: &Lanes, most: u8, extra: &Lanes, others: &Lanes) -> u8 {
        unsafe { excess(counts, most, extra, others) }
    }

    #[inline(always)]
    fn outputs(self, units: &Units, weights: &[Units; 3]) -> [i32; 3] {
        unsafe { outputs(units, weights) }
    }

    #[inline(always)]
    fn sift(self, lines: &[Line], len: usize, sieves: [Sieve; 2]) -> Sifted {
        unsafe { sift(lines, sieves) }.first(len)
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn excess(counts: &Lanes, most: u8, extra: &Lanes, others: &Lanes) -> u8 {
    let counts = _mm_add_epi8(_mm_min_epu8(cast(*counts), _mm_set1_epi8(most as i8)), cast(*extra));
    // The one instruction that searches a vector finds the least of eight words.
    let inverted = _mm_xor_si128(_mm_subs_epu8(counts, cast(*others)), _mm_set1_epi8(-1));
    let words = _mm_min_epu8(inverted, _mm_srli_epi16::<8>(inverted));
    !(_mm_cvtsi128_si32(_mm_minpos_epu16(words)) as u8)
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn outputs(units: &Units, weights: &[Units; 3]) -> [i32; 3] {
    let (units, weights): ([__m256i; 4], [[__m256i; 4]; 3]) = (cast(*units), cast(*weights));
    let mut sums = [_mm256_setzero_si256(); 3];
    for (at, units) in units.into_iter().enumerate() {
        let positive = _mm256_max_epi32(units, _mm256_setzero_si256());
        let units = _mm256_srli_epi32::<UNIT_SHIFT>(positive);
        for (sum, weights) in sums.iter_mut().zip(&weights) {
            *sum = _mm256_add_epi32(*sum, _mm256_mullo_epi32(units, weights[at]));
        }
    }
    let pairs = [_mm256_hadd_epi32(sums[0], sums[1]), _mm256_hadd_epi32(sums[2], sums[2])];
    let [low, high]: [__m128i; 2] = cast(_mm256_hadd_epi32(pairs[0], pairs[1]));
    let [outputs @ .., _]: [i32; 4] = cast(_mm_add_epi32(low, high));
    outputs
}

/// Reads a line that another thread may be writing, as its first words and its second words.
#[inline]
#[target_feature(enable = "avx2")]
fn columns(line: &Line) -> [__m256i; 2] {
    let (low, high);
    // SAFETY: the line is in bounds. Written as assembly, the read acts as relaxed atomic loads
    // would, where an ordinary vector load would be a data race.
    unsafe {
        asm!(
            "vmovdqu {low}, [{line}]",
            "vmovdqu {high}, [{line} + 32]",
            low = out(ymm_reg) low,
            high = out(ymm_reg) high,
            line = in(reg) line,
            options(readonly, nostack, preserves_flags),
        );
    }
    let (even, odd) = (
        _mm256_permute2x128_si256::<0x20>(low, high),
        _mm256_permute2x128_si256::<0x31>(low, high),
    );
    [_mm256_unpacklo_epi64(even, odd), _mm256_unpackhi_epi64(even, odd)]
}

#[inline]
#[target_feature(enable = "avx2")]
fn counts_from_top(words: __m256i) -> __m256i {
    let ones: __m256i = cast([[0u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2]);
    let ones_in = |words, mask: u64| {
        let ranks = _mm256_set1_epi64x((mask & 0x0f0f_0f0f_0f0f_0f0f) as i64);
        _mm256_shuffle_epi8(ones, _mm256_and_si256(words, ranks))
    };
    let high = ones_in(_mm256_srli_epi64::<4>(words), ALL_CARDS >> 4);
    let counts = _mm256_add_epi8(ones_in(words, ALL_CARDS), high);
    let counts = _mm256_add_epi8(counts, _mm256_srli_epi64::<8>(counts));
    let counts = _mm256_add_epi8(counts, _mm256_srli_epi64::<16>(counts));
    _mm256_add_epi8(counts, _mm256_srli_epi64::<32>(counts))
}

#[inline]
#[target_feature(enable = "avx2")]
fn sift(lines: &[Line], sieves: [Sieve; 2]) -> Sifted {
    let all = |word: u64| _mm256_set1_epi64x(word as i64);
    let bits = |lanes| _mm256_movemask_pd(_mm256_castsi256_pd(lanes)) as u64;
    let mut sifted = Sifted::default();
    for (at, line) in lines.iter().enumerate() {
        let (mut faults, mut stranded) = (all(0), all(u64::MAX));
        for (words, sieve) in columns(line).into_iter().zip(&sieves) {
            let count = _mm256_and_si256(words, all(COUNT_FIELD));
            // Comparisons are signed, so the top bit is shifted away.
            let low = _mm256_cmpgt_epi64(all(sieve.least >> 1), _mm256_srli_epi64::<1>(words));
            let few = _mm256_cmpgt_epi64(all(sieve.least_count), count);
            let short = _mm256_subs_epu8(all(sieve.counts), counts_from_top(words));
            let lacking = _mm256_andnot_si256(words, all(sieve.cards));
            faults = _mm256_or_si256(faults, _mm256_or_si256(short, lacking));
            faults = _mm256_or_si256(faults, _mm256_or_si256(low, few));
            stranded = _mm256_and_si256(stranded, _mm256_cmpgt_epi64(all(sieve.to_go_out), count));
        }
        let passed = bits(_mm256_cmpeq_epi64(faults, all(0)));
        sifted.passed |= passed << (LINE_ENTRIES * at);
        sifted.stranded |= (passed & bits(stranded)) << (LINE_ENTRIES * at);
    }
    sifted
}
