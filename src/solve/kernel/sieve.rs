//! A quick test of many covers at once.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::solve::packing::{CARD_BITS, counts_from_top, has_as_many};

pub const LINE_ENTRIES: usize = 4;
/// Above its cards, a word has six bits that count cards, and then four that bound the table.
pub const COUNT_FIELD: u64 = 63 << CARD_BITS;
pub const TABLE_SHIFT: u32 = CARD_BITS + 6;

/// A cache line of two-word entries.
pub type Line = [AtomicU64; 2 * LINE_ENTRIES];

/// The entry at `place` among `lines`.
#[inline(always)]
pub fn entry_at(lines: &[Line], place: usize) -> [u64; 2] {
    let words = &lines[place / LINE_ENTRIES].as_chunks::<2>().0[place % LINE_ENTRIES];
    [words[0].load(Relaxed), words[1].load(Relaxed)]
}

/// What is asked of one word of an entry.
#[derive(Clone, Copy)]
pub struct Sieve {
    /// To pass, it has these bits, and no lower [`counts_from_top`].
    pub cards: u64,
    pub counts: u64,
    /// Nor is it below this, nor its [`COUNT_FIELD`] below the next.
    pub least: u64,
    pub least_count: u64,
    /// It strands a loser if its [`COUNT_FIELD`] is below this.
    pub to_go_out: u64,
}

impl Sieve {
    /// Passes every word, and strands every loser.
    pub const OPEN: Sieve =
        Sieve { cards: 0, counts: 0, least: 0, least_count: 0, to_go_out: 1 << TABLE_SHIFT };

    #[inline(always)]
    fn passes(&self, word: u64) -> bool {
        has_as_many(counts_from_top(word), self.counts)
            & (word >= self.least)
            & (word & COUNT_FIELD >= self.least_count)
    }

    #[inline(always)]
    fn strands(&self, word: u64) -> bool {
        word & COUNT_FIELD < self.to_go_out
    }
}

/// A bit for each entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sifted {
    /// Both words pass.
    pub passed: u64,
    /// Both words pass, and strand their losers.
    pub stranded: u64,
}

impl Sifted {
    /// Leaves out all but the first `len` entries.
    #[inline(always)]
    pub(super) fn first(self, len: usize) -> Sifted {
        let kept = !u64::MAX.unbounded_shl(len as u32);
        Sifted { passed: self.passed & kept, stranded: self.stranded & kept }
    }
}

#[inline(always)]
pub(super) fn sift(lines: &[Line], len: usize, [first, second]: [Sieve; 2]) -> Sifted {
    let mut holding = 0;
    for (index, line) in lines.iter().enumerate() {
        for at in 0..LINE_ENTRIES {
            let words = entry_at(std::slice::from_ref(line), at);
            let holds = (first.cards & !words[0]) | (second.cards & !words[1]) == 0;
            holding |= u64::from(holds) << (index * LINE_ENTRIES + at);
        }
    }
    let mut sifted = Sifted::default();
    while holding != 0 {
        let at = holding.trailing_zeros();
        holding &= holding - 1;
        let words = entry_at(lines, at as usize);
        let passed = first.passes(words[0]) & second.passes(words[1]);
        sifted.passed |= u64::from(passed) << at;
        sifted.stranded |=
            u64::from(passed & first.strands(words[0]) & second.strands(words[1])) << at;
    }
    sifted.first(len)
}
