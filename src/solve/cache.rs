//! One thread's cache of what it has worked out about single hands.

use super::facts::Facts;
use super::guide::{Network, Prepared};
use super::kernel::Kernel;
use super::memory::{prefetch, try_reserved};
use super::node::Node;
use super::packing::{scatter, slot};
use super::strategy::Strategy;
use crate::cards::{Hand, Rank};
use crate::game::Side;
use crate::rules::{Play, Rules};
use crate::split::Splitter;

pub(super) struct HandCache {
    splitter: Splitter,
    wild: Option<Rank>,
    chains: Vec<Play>,
    /// One for each seat.
    shelves: [Shelf; 3],
    slacks: [u8; 3],
}

impl HandCache {
    /// A cache that may grow to `bytes`.
    pub fn new(rules: Rules, bytes: usize) -> HandCache {
        let shelves = [(); 3].map(|()| Shelf::new(bytes / 3 / Shelf::HAND_BYTES));
        let splitter = Splitter::new(rules.without_wild());
        HandCache { splitter, wild: rules.wild(), chains: Vec::new(), shelves, slacks: [0; 3] }
    }

    /// Sets the cards that each seat may keep, on which its stand-ins depend.
    pub fn set_slacks(&mut self, slacks: [u8; 3]) {
        for (seat, shelf) in self.shelves.iter_mut().enumerate() {
            if self.slacks[seat] != slacks[seat] {
                shelf.clear();
            }
        }
        self.slacks = slacks;
    }

    /// Starts a new game.
    pub fn clear(&mut self) {
        self.shelves.iter_mut().for_each(Shelf::clear);
    }

    /// Counts a proof in the records of the hands of `node`.
    #[inline(always)]
    pub fn count_proof(&mut self, node: &Node, strategy: Strategy) {
        for (seat, (shelf, hand)) in self.shelves.iter_mut().zip(node.hands).enumerate() {
            let place = shelf.place(hand);
            let Prepared { facts, record, .. } = &mut shelf[place];
            let (won, lost) = (strategy.is_finisher(seat), Side::of(seat) != strategy.winner());
            record.wins = record.wins.saturating_add(u16::from(won & (facts.held == hand)));
            record.losses = record.losses.saturating_add(u16::from(lost & (facts.held == hand)));
        }
    }

    #[inline(always)]
    pub fn facts(
        &mut self,
        kernel: impl Kernel,
        network: &Network,
        seat: usize,
        hand: Hand,
    ) -> &Facts {
        let place = self.load(kernel, network, seat, hand);
        &self.shelves[seat][place].facts
    }

    #[inline(always)]
    pub fn all(&mut self, kernel: impl Kernel, network: &Network, node: &Node) -> [&Prepared; 3] {
        let mut places = [0; 3];
        for (seat, place) in places.iter_mut().enumerate() {
            *place = self.load(kernel, network, seat, node.hands[seat]);
        }
        [&self.shelves[0][places[0]], &self.shelves[1][places[1]], &self.shelves[2][places[2]]]
    }

    /// Starts loading what the network reads of one hand.
    #[inline(always)]
    pub fn prefetch_all(&self, seat: usize, hand: Hand) {
        let shelf = &self.shelves[seat];
        let start = std::ptr::from_ref(&shelf[shelf.place(hand)]).cast::<[u8; 64]>();
        (0..size_of::<Prepared>() / 64).for_each(|line| prefetch(start.wrapping_add(line)));
    }

    #[inline(always)]
    fn load(&mut self, kernel: impl Kernel, network: &Network, seat: usize, hand: Hand) -> usize {
        let place = self.shelves[seat].place(hand);
        match self.shelves[seat][place].facts.held == hand {
            true => place,
            false => self.fill(kernel, network, seat, hand),
        }
    }

    #[inline(never)]
    fn fill(&mut self, kernel: impl Kernel, network: &Network, seat: usize, hand: Hand) -> usize {
        kernel.enabled(
            #[inline(always)]
            || {
                let HandCache { splitter, wild, chains, slacks, .. } = self;
                let facts = Facts::new(splitter, hand, *wild, slacks[seat], chains);
                self.shelves[seat].add(network.prepare(kernel, seat, facts))
            },
        )
    }
}

/// Entries of the index for each hand, so that few hands hide one another.
const SPARSENESS: usize = 8;
const FIRST_INDEX: usize = 512;

/// The prepared hands of one seat, in the order of their making. They lie in one piece behind a
/// small index, so a short search touches few pages: a new page costs as much as several nodes.
struct Shelf {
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
        let entry = self.entry(self.hands[place].facts.held);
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
