//! The hands that a cover must hold, worked out once for many look-ups.

use crate::cards::{Hand, RankSet};
use crate::game::Side;
use crate::rules::Rules;
use crate::solve::dominance::{loose_ranks, rises_into};
use crate::solve::kernel::Sieve;
use crate::solve::node::Node;
use crate::solve::packing::{CARD_BITS, card_bits, counts_from_top, hand_of};
use crate::solve::technique::{Technique, Techniques};

/// A losing seat, prepared for look-ups.
#[derive(Clone, Copy)]
pub(super) struct Loser {
    hand: Hand,
    cards: u64,
    /// The groups that may be raised.
    loose: RankSet,
    partner: RankSet,
    /// Passes every hand that this one rises into, and few others.
    pub sieve: Sieve,
}

impl Loser {
    const NOBODY: Loser = Loser {
        hand: Hand::EMPTY,
        cards: 0,
        loose: RankSet::EMPTY,
        partner: RankSet::EMPTY,
        sieve: Sieve::OPEN,
    };

    #[inline(always)]
    fn new(rules: Rules, techniques: Techniques, node: &Node, seat: usize) -> Loser {
        let (hand, partner) = (node.hands[seat], node.partner_ranks(seat));
        // A group right under a card of the partner's has no room to rise.
        let loose = match techniques.uses(Technique::Raising) {
            true => loose_ranks(rules, hand).without(partner.lowered()),
            false => RankSet::EMPTY,
        };
        let cards = card_bits(hand);
        let sieve = Sieve {
            // Only loose groups move, and raising them never lowers a count from the top.
            cards: cards & !(loose.times(1).bits() * 15),
            counts: counts_from_top(cards),
            to_go_out: u64::from(cards.count_ones()) << CARD_BITS,
            ..Sieve::OPEN
        };
        Loser { hand, cards, loose, partner, sieve }
    }

    /// Whether the hand is part of the ceiling in an entry's `word`, with nothing raised.
    #[inline(always)]
    pub fn is_within(&self, word: u64) -> bool {
        self.cards & !word == 0
    }

    /// `word` is an entry's. It may not be the one that passed the sieve, if a thread has since
    /// overwritten that.
    #[inline(always)]
    pub fn rises_into(&self, word: u64) -> bool {
        self.is_within(word) || rises_into(self.hand, self.loose, hand_of(word), self.partner)
    }
}

/// The opponents of one side. Where there is only one, the second has no cards.
pub(in crate::solve) struct Losers {
    pub(super) winner: Side,
    pub(super) seats: [Loser; 2],
}

impl Losers {
    #[inline(always)]
    pub fn new(rules: Rules, techniques: Techniques, node: &Node, winner: Side) -> Losers {
        let first = Loser::new(rules, techniques, node, usize::from(winner == Side::Landlord));
        let second = match winner == Side::Landlord && node.seats == 3 {
            true => Loser::new(rules, techniques, node, 2),
            false => Loser::NOBODY,
        };
        Losers { winner, seats: [first, second] }
    }
}
