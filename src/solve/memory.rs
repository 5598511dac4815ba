//! Shares the memory limit among the tables, which start small and grow as they fill.

use std::sync::atomic::AtomicU64;

use super::covers::Covers;
use super::transpositions::Transpositions;

/// Left for the program itself, its stacks and its splitters.
const RESERVE: usize = 6 << 20;
/// A limit too low for the program itself still buys up to this much for the tables.
const LEAST_TAKEN: usize = 2 << 20;
const GROWTH: usize = 4;
/// A thread's cache of hands gains nothing past this size.
pub(super) const CACHE_LIMIT: usize = 4 << 20;

/// The size of a table that grows.
struct Size {
    bytes: usize,
    limit: usize,
}

impl Size {
    /// Starts at `least` or a little more, from which it can grow to `limit` exactly.
    fn new(least: usize, limit: usize) -> Size {
        let mut bytes = limit;
        while bytes / GROWTH >= least {
            bytes /= GROWTH;
        }
        Size { bytes, limit }
    }

    fn can_grow(&self) -> bool {
        self.bytes <= self.limit / GROWTH
    }

    /// If `resize` cannot get the memory, the table stays as it is for good.
    fn grow(&mut self, resize: impl FnOnce(usize) -> Option<()>) {
        match resize(self.bytes * GROWTH) {
            Some(()) => self.bytes *= GROWTH,
            None => self.limit = self.bytes,
        }
    }
}

/// What the threads share, and the sizes that it may take.
pub(super) struct Memory {
    pub transpositions: Transpositions,
    pub covers: Covers,
    transposition_size: Size,
    cover_size: Size,
    /// For all the threads' caches of hands.
    cache_limit: usize,
    /// Positions put in the transposition table.
    stored: usize,
    /// The covers are not thinned again until this many more nodes have been searched.
    patience: u64,
    last_patience: u64,
}

impl Memory {
    pub fn new(memory_mib: usize) -> Memory {
        let allowed = memory_mib.saturating_mul(1 << 20).clamp(64 << 10, isize::MAX as usize);
        // While the covers grow or are thinned, a quarter more is held: the peak is 10 * 1.25
        // sixteenths for them, one and a half for the transpositions and two for the caches.
        let sixteenth = allowed.saturating_sub(RESERVE).max(allowed.min(LEAST_TAKEN)) / 16;
        let mut memory = Memory {
            transpositions: Transpositions::new(),
            covers: Covers::new(),
            transposition_size: Size::new(8 << 10, sixteenth / 2 * 3),
            cover_size: Size::new(96 << 10, sixteenth * 10),
            cache_limit: sixteenth * 2,
            stored: 0,
            patience: 0,
            last_patience: 1024,
        };
        // Without even this much, they stay tiny until they next try to grow.
        memory.transpositions.resize(memory.transposition_size.bytes);
        memory.covers.lists.resize(memory.cover_size.bytes);
        memory
    }

    /// The size of each thread's cache of hands.
    pub fn cache_bytes(&self, threads: usize) -> usize {
        CACHE_LIMIT.min(self.cache_limit / threads)
    }

    /// Whether to pause for [`make_room`](Self::make_room), after so many more positions stored
    /// and nodes searched.
    pub fn needs_room(&self, stored: usize, nodes: u64) -> bool {
        self.transpositions_need_room(stored) || self.covers_need_room(nodes)
    }

    fn transpositions_need_room(&self, stored: usize) -> bool {
        self.transposition_size.can_grow()
            && self.stored + stored > self.transpositions.capacity() / 8 * 7
    }

    fn covers_need_room(&self, nodes: u64) -> bool {
        self.covers.lists.is_crowded() && (self.cover_size.can_grow() || nodes >= self.patience)
    }

    /// Takes account of a round of search, and grows or thins what it has filled.
    pub fn make_room(&mut self, stored: usize, nodes: u64) {
        self.stored += stored;
        self.patience = self.patience.saturating_sub(nodes);
        if self.transpositions_need_room(0) {
            self.transposition_size.grow(|bytes| self.transpositions.resize(bytes));
        }
        if self.covers_need_room(0) && self.cover_size.can_grow() {
            self.cover_size.grow(|bytes| self.covers.lists.resize(bytes));
        } else if self.covers_need_room(0) {
            // Pauses come ever further apart, so that the search ends however small the tables.
            self.covers.lists.thin();
            self.last_patience += self.last_patience / 64;
            self.patience = self.last_patience;
        }
    }
}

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
