//! The prepared hands of one seat, in the order of their making.
//!
//! They lie in one piece behind a small index. A short search therefore touches few pages, and a
//! page that is touched for the first time costs as much as several nodes.

use super::guide::Prepared;
use super::packing::{scatter, slot};
use super::pages::try_reserved;
use crate::cards::Hand;

/// Entries of the index for each hand, so that few hands hide one another.
const SPARSENESS: usize = 8;
const FIRST_INDEX: usize = 512;

pub(super) struct Shelf {
    /// The first is the empty hand, to which unused entries of the index lead.
    hands: Vec<Prepared>,
    index: Vec<u16>,
    limit: usize,
    /// Once it is full, the place of the oldest hand.
    oldest: usize,
}

impl Shelf {
    /// The memory that each hand takes.
    pub const HAND_BYTES: usize = size_of::<Prepared>() + 2 * SPARSENESS * size_of::<u16>();

    /// Room for so many `hands` if the system has it, and otherwise for one.
    pub fn new(hands: usize) -> Shelf {
        let limit = hands.clamp(2, u16::MAX.into());
        let (mut hands, limit) = try_reserved(limit).map_or((Vec::new(), 2), |room| (room, limit));
        hands.push(Prepared::NONE);
        Shelf { hands, index: vec![0; FIRST_INDEX], limit, oldest: 1 }
    }

    pub fn clear(&mut self) {
        self.hands.truncate(1);
        self.index.truncate(FIRST_INDEX);
        self.index.fill(0);
        self.oldest = 1;
    }

    /// Where `hand` is, if it is here at all.
    #[inline(always)]
    pub fn place(&self, hand: Hand) -> usize {
        self.index[self.entry(hand)].into()
    }

    #[inline(always)]
    fn entry(&self, hand: Hand) -> usize {
        slot(scatter(hand.bits()), self.index.len())
    }

    /// Adds a hand, in the place of the oldest if need be, and says where.
    #[inline(always)]
    pub fn add(&mut self, prepared: Prepared) -> usize {
        let mut place = self.hands.len();
        if place < self.limit {
            self.hands.push(prepared);
        } else {
            place = self.oldest;
            self.oldest = if place + 1 == self.limit { 1 } else { place + 1 };
            self.hands[place] = prepared;
        }
        if self.index.len() < SPARSENESS * self.hands.len() {
            self.grow_index();
        }
        self.enter(place);
        place
    }

    #[cold]
    fn grow_index(&mut self) {
        self.index.fill(0);
        self.index.resize(2 * self.index.len(), 0);
        (1..self.hands.len()).for_each(|place| self.enter(place));
    }

    #[inline(always)]
    fn enter(&mut self, place: usize) {
        let entry = self.entry(self.hands[place].facts.hand);
        self.index[entry] = place as u16;
    }
}

impl std::ops::Index<usize> for Shelf {
    type Output = Prepared;

    #[inline(always)]
    fn index(&self, place: usize) -> &Prepared {
        &self.hands[place]
    }
}

impl std::ops::IndexMut<usize> for Shelf {
    #[inline(always)]
    fn index_mut(&mut self, place: usize) -> &mut Prepared {
        &mut self.hands[place]
    }
}
