//! Memory for the tables, which are large and read at random.

use std::sync::atomic::AtomicU64;

/// What must still be free after a table has grown, for all that is small.
const HEADROOM: usize = 4 << 20;
const LINE_WORDS: usize = 8;

/// Whole cache lines of words that threads share. They start as zeros, which the system supplies
/// only when they are first used.
pub(super) struct Lines {
    words: Box<[AtomicU64]>,
    /// The words before the first line.
    skipped: usize,
}

impl Lines {
    /// A few lines, which unlike a table are not worth doing without.
    pub fn few(len: usize) -> Lines {
        Lines::aligned(bytemuck::zeroed_slice_box((len + 1) * LINE_WORDS - 1))
    }

    /// None if the system is short of memory.
    pub fn new(len: usize) -> Option<Lines> {
        let words = bytemuck::try_zeroed_slice_box((len + 1) * LINE_WORDS - 1).ok()?;
        leaves_headroom(&words)?;
        Some(Lines::aligned(words))
    }

    fn aligned(words: Box<[AtomicU64]>) -> Lines {
        Lines { skipped: words.as_ptr().addr().wrapping_neg() / 8 % LINE_WORDS, words }
    }
}

impl std::ops::Deref for Lines {
    type Target = [[AtomicU64; LINE_WORDS]];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        self.words[self.skipped..].as_chunks().0
    }
}

/// A table of `len` items, unless the system is short of memory.
pub(super) fn try_table<T>(len: usize, item: impl FnMut() -> T) -> Option<Vec<T>> {
    let mut table = try_reserved(len)?;
    table.resize_with(len, item);
    Some(table)
}

/// Room for `len` items, which takes up memory only as it fills.
pub(super) fn try_reserved<T>(len: usize) -> Option<Vec<T>> {
    let mut table = Vec::new();
    table.try_reserve_exact(len).ok()?;
    leaves_headroom(table.spare_capacity_mut())?;
    Some(table)
}

/// Fails if a large table has left too little for the rest of the program.
fn leaves_headroom<T>(table: &[T]) -> Option<()> {
    (size_of_val(table) < HEADROOM / 4 || is_free(HEADROOM)).then_some(())
}

/// Whether the system can spare the stacks of so many `threads`. One that starts with nothing left
/// aborts the program. The request is larger than any that an allocator meets from its own stock.
pub(super) fn has_room_for_threads(threads: usize) -> bool {
    is_free((32 + 3 * threads) << 20)
}

fn is_free(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_free = probe.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(probe);
    is_free
}

/// Starts loading the cache line of `place`, which will be read soon. A long search spends much of
/// its time waiting for memory: `docs/benchmarks.md` gives what asking early saves.
#[allow(unsafe_code, reason = "a prefetch has no safe form, and cannot change any value")]
#[inline(always)]
pub(super) fn prefetch<T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads and writes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(place.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}
