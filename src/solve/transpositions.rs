//! The transposition table: what is known of whole positions. Threads share it without locks.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::memory::{prefetch, try_table};
use super::node::Node;
use super::packing::{Key, slot};
use super::strategy::Strategy;

/// A node's key takes the low 59 bits of its second word, and the rest say how much work it took.
const WORTH_SHIFT: u32 = 59;
const KEY_MASK: u64 = (1 << WORTH_SHIFT) - 1;
/// A value's top three bits are the finishers, of which an open node has none.
const FINISHERS_SHIFT: u32 = 61;
const WAYS: usize = 5;

/// What a search has found out about a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Status {
    Solved(Strategy),
    /// The log odds of a landlord win as they now look, and the nodes spent so far.
    Open {
        odds: f32,
        work: f32,
    },
}

/// A sequence lock: `version` is odd during a write, and a read counts only if it saw one even
/// version throughout. A clash just loses that read or write, which costs time and nothing else.
#[derive(Default)]
#[repr(C, align(128))]
struct Bucket {
    version: AtomicU64,
    firsts: [AtomicU64; WAYS],
    seconds: [AtomicU64; WAYS],
    values: [AtomicU64; WAYS],
}

impl Bucket {
    #[inline(always)]
    fn find(&self, key: Key) -> Option<usize> {
        (0..WAYS).find(|&way| {
            self.firsts[way].load(Relaxed) == key.0[0]
                && self.seconds[way].load(Relaxed) & KEY_MASK == key.0[1]
        })
    }

    /// Replaces the key's own entry, or else the one that took least work. Returns whether the key
    /// is new here.
    fn write(&self, key: Key, flags: u64, value: u64) -> bool {
        let own = self.find(key);
        let way = match own {
            Some(way) if self.values[way].load(Relaxed) >> FINISHERS_SHIFT != 0 => return false,
            Some(way) => way,
            None => {
                let worth = |&way: &usize| self.seconds[way].load(Relaxed) >> WORTH_SHIFT;
                (0..WAYS).min_by_key(worth).unwrap_or(0)
            }
        };
        self.firsts[way].store(key.0[0], Relaxed);
        self.seconds[way].store(key.0[1] | flags, Relaxed);
        self.values[way].store(value, Relaxed);
        own.is_none()
    }
}

pub(super) struct Transpositions {
    buckets: Vec<Bucket>,
}

impl Transpositions {
    /// Room for a few positions.
    pub fn new() -> Transpositions {
        Transpositions { buckets: vec![Bucket::default()] }
    }

    /// How many positions it can hold.
    pub fn capacity(&self) -> usize {
        self.buckets.len() * WAYS
    }

    /// Moves to `bytes` of memory, if the system has them, keeping the entries.
    pub fn resize(&mut self, bytes: usize) -> Option<()> {
        let buckets = try_table((bytes / size_of::<Bucket>()).max(1), Bucket::default)?;
        let old = std::mem::replace(self, Transpositions { buckets });
        for (bucket, way) in old.buckets.iter().flat_map(|b| (0..WAYS).map(move |way| (b, way))) {
            let [first, second, value] = [&bucket.firsts, &bucket.seconds, &bucket.values]
                .map(|words| words[way].load(Relaxed));
            if first != 0 {
                let key = Key([first, second & KEY_MASK]);
                self.bucket(key).write(key, second & !KEY_MASK, value);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[slot(key.scattered(), self.buckets.len())]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    /// `key` is that of `node`.
    #[inline(always)]
    pub fn get(&self, key: Key, node: &Node) -> Option<Status> {
        Some(match self.read(key)? {
            (0, value) => Status::Open {
                odds: f32::from_bits(value as u32),
                work: f32::from_bits(((value >> 32) as u32) << 2),
            },
            (finishers, value) => Status::Solved(Strategy::unpack(finishers, value, node)),
        })
    }

    pub fn is_solved(&self, key: Key) -> bool {
        self.read(key).is_some_and(|(finishers, _)| finishers != 0)
    }

    /// An entry's finishers, and the rest of its value.
    #[inline(always)]
    fn read(&self, key: Key) -> Option<(u8, u64)> {
        let bucket = self.bucket(key);
        let version = bucket.version.load(Acquire);
        let value = bucket.values[bucket.find(key)?].load(Relaxed);
        fence(Acquire);
        let is_whole = version.is_multiple_of(2) && bucket.version.load(Relaxed) == version;
        is_whole.then_some(((value >> FINISHERS_SHIFT) as u8, value % (1 << FINISHERS_SHIFT)))
    }

    /// Records `status`, which took `work` nodes to find. Returns whether the key is new here.
    pub fn set(&self, key: Key, status: Status, work: u64) -> bool {
        let (finishers, value) = match status {
            Status::Solved(strategy) => strategy.pack(),
            Status::Open { odds, work } => {
                (0, u64::from(work.to_bits() >> 2) << 32 | u64::from(odds.to_bits()))
            }
        };
        let worth = u64::from(work.max(1).ilog2().min(30)) + 1;
        let bucket = self.bucket(key);
        let version = bucket.version.load(Relaxed) & !1;
        if bucket.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return false;
        }
        fence(Release);
        let value = u64::from(finishers) << FINISHERS_SHIFT | value;
        let is_new = bucket.write(key, worth << WORTH_SHIFT, value);
        bucket.version.store(version + 2, Release);
        is_new
    }
}
