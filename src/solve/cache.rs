//! One thread's cache of what it has worked out about single hands.

use super::facts::Facts;
use super::guide::{Network, Prepared};
use super::kernel::Kernel;
use super::node::Node;
use super::pages::prefetch;
use super::shelf::Shelf;
use super::strategy::Strategy;
use crate::cards::Hand;
use crate::game::Side;
use crate::rules::{Play, Rules};
use crate::split::Splitter;

pub(super) struct HandCache {
    splitter: Splitter,
    chains: Vec<Play>,
    /// One for each seat.
    shelves: [Shelf; 3],
}

impl HandCache {
    /// A cache that may grow to `bytes`.
    pub fn new(rules: Rules, bytes: usize) -> HandCache {
        let shelves = [(); 3].map(|()| Shelf::new(bytes / 3 / Shelf::HAND_BYTES));
        HandCache { splitter: Splitter::new(rules), chains: Vec::new(), shelves }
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
            record.wins = record.wins.saturating_add(u16::from(won & (facts.hand == hand)));
            record.losses = record.losses.saturating_add(u16::from(lost & (facts.hand == hand)));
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
        match self.shelves[seat][place].facts.hand == hand {
            true => place,
            false => self.fill(kernel, network, seat, hand),
        }
    }

    #[inline(never)]
    fn fill(&mut self, kernel: impl Kernel, network: &Network, seat: usize, hand: Hand) -> usize {
        kernel.enabled(
            #[inline(always)]
            || {
                let facts = Facts::new(&mut self.splitter, hand, &mut self.chains);
                self.shelves[seat].add(network.prepare(kernel, seat, facts))
            },
        )
    }
}
