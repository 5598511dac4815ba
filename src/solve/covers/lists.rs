//! Lists of two-word entries under one-word keys. Each list lies in one piece, moves when it
//! doubles, and from [`LONGEST`] entries on overwrites its oldest. Threads share the lists without
//! waiting: where two clash, or room runs out, an entry is dropped or missed.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use crate::solve::kernel::{LINE_ENTRIES, Line};
use crate::solve::memory::{Lines, prefetch, try_table};
use crate::solve::packing::{scatter, slot};

/// Older entries rarely fit. This is also the number of bits in a mask of entries.
pub(super) const LONGEST: usize = 64;
const WAYS: usize = 4;
const FEWEST_BUCKETS: usize = 8;

pub(super) type Entry = [u64; 2];

/// Where a list lies, and how many entries it has ever had:
///
/// ```text
/// 63        62      61..32   31..0
/// writing   used    count    first line
/// ```
///
/// The count never wraps, so an entry read between two equal heads is whole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Head(u64);

impl Head {
    const WRITING: u64 = 1 << 63;
    /// An entry has settled a position since the lists were last thinned.
    const USED: u64 = 1 << 62;
    const MOST: usize = (1 << 30) - 1;

    fn new(start: usize, count: usize) -> Head {
        Head((count as u64) << 32 | start as u64)
    }

    #[inline(always)]
    fn start(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        (self.0 >> 32) as usize & Head::MOST
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.count().min(LONGEST)
    }

    #[inline(always)]
    fn lines(self) -> usize {
        self.len().div_ceil(LINE_ENTRIES)
    }
}

/// Ways fill in order and are never freed. A full bucket overflows into the next.
#[derive(Default)]
#[repr(C, align(64))]
struct Bucket {
    keys: [AtomicU64; WAYS],
    heads: [AtomicU64; WAYS],
}

/// A list's place among the buckets, which holds until they grow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct List(u32);

impl List {
    pub const MISSING: List = List(u32::MAX);
}

/// Keeps the counters that writers share off the cache lines that readers use.
#[derive(Default)]
#[repr(align(128))]
struct Counters {
    lists: AtomicU64,
    lines: AtomicU64,
}

pub(in crate::solve) struct Lists {
    buckets: Vec<Bucket>,
    arena: Lines,
    used: Counters,
}

impl Lists {
    /// Room for a few entries.
    pub fn new() -> Lists {
        Lists {
            buckets: std::iter::repeat_with(Bucket::default).take(FEWEST_BUCKETS).collect(),
            arena: Lines::few(LONGEST),
            used: Counters::default(),
        }
    }

    /// Moves to `bytes` of memory, if the system has them, keeping what fits.
    pub fn resize(&mut self, bytes: usize) -> Option<()> {
        *self = self.copy(bytes, |_| true)?;
        Some(())
    }

    /// Keeps only lists that have been of use, in up to a quarter of the memory.
    pub fn thin(&mut self) {
        let bytes = size_of_val(&self.buckets[..]) + size_of_val(&self.arena[..]);
        let kept = self.copy(bytes / 4, |head| head.0 & Head::USED != 0);
        self.buckets.fill_with(Bucket::default);
        self.used = Counters::default();
        if let Some(kept) = kept {
            self.take_from(&kept, |_| true);
        }
    }

    fn copy(&self, bytes: usize, keeps: impl Fn(Head) -> bool) -> Option<Lists> {
        let lines = (bytes / size_of::<Line>()).min(1 << 30);
        let copy = Lists {
            buckets: try_table((lines / 8).max(FEWEST_BUCKETS), Bucket::default)?,
            arena: Lines::new((lines - lines / 8).max(LONGEST))?,
            used: Counters::default(),
        };
        copy.take_from(self, keeps);
        Some(copy)
    }

    fn take_from(&self, other: &Lists, keeps: impl Fn(Head) -> bool) {
        let ways = other.buckets.iter().flat_map(|bucket| bucket.keys.iter().zip(&bucket.heads));
        for (key, head) in ways.map(|(key, head)| (key.load(Relaxed), Head(head.load(Relaxed)))) {
            if head.count() > 0
                && keeps(head)
                && let Some(start) = self.moved(other.lines(head), head.lines().next_power_of_two())
                && let Some(list) = self.get_or_add(key)
            {
                self.head_of(list).store(Head::new(start, head.count()).0, Relaxed);
            }
        }
    }

    /// Whether it is close to dropping new entries.
    pub fn is_crowded(&self) -> bool {
        self.used.lists.load(Relaxed) as usize > self.buckets.len() * WAYS / 8 * 5
            || self.used.lines.load(Relaxed) as usize > self.arena.len() / 8 * 7
    }

    /// Starts loading the bucket that [`get`](Self::get) will read.
    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(&self.buckets[slot(scatter(key), self.buckets.len())]);
    }

    /// The list with this key, whose entries it starts to load.
    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> List {
        let (at, ways) = self.probe(key);
        let way = ways.trailing_zeros() as usize % WAYS;
        let head = Head(self.buckets[at].heads[way].load(Relaxed) * u64::from(ways != 0));
        let first = self.arena.as_ptr().wrapping_add(head.start());
        let last = head.lines().saturating_sub(1);
        for line in 0..4 {
            prefetch(first.wrapping_add(last.min(line)));
        }
        if last >= 4 {
            (4..LONGEST / LINE_ENTRIES)
                .for_each(|line| prefetch(first.wrapping_add(last.min(line))));
        }
        if ways == 0 { List::MISSING } else { List((at * WAYS + way) as u32) }
    }

    /// The bucket that has the key or else room for it, and a bit for the way that has it.
    #[inline(always)]
    fn probe(&self, key: u64) -> (usize, u32) {
        let mut at = slot(scatter(key), self.buckets.len());
        loop {
            let keys = &self.buckets[at].keys;
            let has = |way: usize| u32::from(keys[way].load(Relaxed) == key) << way;
            let ways = has(0) | has(1) | has(2) | has(3);
            if std::hint::select_unpredictable(ways == 0, keys[WAYS - 1].load(Relaxed), 0) == 0 {
                return (at, ways);
            }
            at = if at + 1 == self.buckets.len() { 0 } else { at + 1 };
        }
    }

    /// `key` is never zero.
    #[inline(always)]
    pub(super) fn get_or_add(&self, key: u64) -> Option<List> {
        let (at, ways) = self.probe(key);
        if ways != 0 {
            return Some(List((at * WAYS) as u32 + ways.trailing_zeros()));
        }
        // Counting first keeps ways free however many threads add at once.
        if self.used.lists.fetch_add(1, Relaxed) as usize >= self.buckets.len() * WAYS / 4 * 3 {
            return None;
        }
        let keys = &self.buckets[at].keys;
        let way = keys.iter().position(|held| [0, key].contains(&held.load(Relaxed)))?;
        keys[way].compare_exchange(0, key, Relaxed, Relaxed).ok()?;
        Some(List((at * WAYS + way) as u32))
    }

    #[inline(always)]
    fn head_of(&self, list: List) -> &AtomicU64 {
        &self.buckets[list.0 as usize / WAYS].heads[list.0 as usize % WAYS]
    }

    #[inline(always)]
    pub(super) fn head(&self, list: List) -> Head {
        Head(self.head_of(list).load(Acquire))
    }

    /// Entry number `n` is at place `n % LONGEST`. The last line may end in stale entries.
    #[inline(always)]
    pub(super) fn lines(&self, head: Head) -> &[Line] {
        &self.arena[head.start()..][..head.lines()]
    }

    /// Whether all that was read since `head` can be trusted. If so, the list has been of use.
    #[inline(always)]
    pub(super) fn confirm(&self, list: List, head: Head) -> bool {
        fence(Acquire);
        let is_whole = self.head_of(list).load(Relaxed) == head.0 & !Head::WRITING;
        if head.0 & Head::USED == 0 {
            self.head_of(list).fetch_or(Head::USED, Relaxed);
        }
        is_whole
    }

    /// Drops the entry if the list is being written or the arena is full.
    #[inline(always)]
    pub(super) fn push(&self, list: List, entry: Entry) {
        let place = self.head_of(list);
        let head = Head(place.load(Relaxed) & !Head::WRITING);
        let (count, mut start) = (head.count(), head.start());
        if count == Head::MOST
            || place.compare_exchange(head.0, head.0 | Head::WRITING, Acquire, Relaxed).is_err()
        {
            return;
        }
        fence(Release);
        if count == 0 || count.is_power_of_two() & (LINE_ENTRIES..LONGEST).contains(&count) {
            match self.moved(self.lines(head), (2 * head.lines()).max(1)) {
                Some(moved) => start = moved,
                None => return place.store(head.0, Release),
            }
        }
        let line = &self.arena[start + count % LONGEST / LINE_ENTRIES];
        for (word, value) in line[count % LINE_ENTRIES * 2..].iter().zip(entry) {
            word.store(value, Relaxed);
        }
        place.store(Head::new(start, count + 1).0 | head.0 & Head::USED, Release);
    }

    /// Copies `lines` to the start of `room` new ones, and says where those are.
    fn moved(&self, lines: &[Line], room: usize) -> Option<usize> {
        let start = usize::try_from(self.used.lines.fetch_add(room as u64, Relaxed)).ok()?;
        for (new, old) in self.arena.get(start..start.checked_add(room)?)?.iter().zip(lines) {
            new.iter().zip(old).for_each(|(new, old)| new.store(old.load(Relaxed), Relaxed));
        }
        Some(start)
    }
}
