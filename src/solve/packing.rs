//! Lossless packings of hands and nodes for the tables. No two positions share a key.

use super::node::{Bar, Node};
use crate::cards::Hand;
use crate::game::Side;

/// The bits of a [`digits`] value.
const DIGITS_BITS: u32 = 33;
/// The bits of a [`card_bits`] value.
pub(super) const CARD_BITS: u32 = 54;
pub(super) const ALL_CARDS: u64 = (1 << CARD_BITS) - 1;

const ONES: u64 = 0x1111_1111_1111_1111;
const BIG_JOKER: u64 = 1 << 56;
const PACKED_BIG_JOKER: u64 = 1 << 53;

/// The counts as two numbers in base 5: 19 bits for ranks 3 to T, and 14 for J to the jokers,
/// which share a digit.
#[inline(always)]
fn digits(hand: Hand) -> u64 {
    let fold =
        |bits: u64, mask: u64, shift: u32, base: u64| (bits & mask) + (bits >> shift & mask) * base;
    let bits = hand.bits() & !BIG_JOKER | (hand.bits() & BIG_JOKER) >> 3;
    let twos = fold(bits, 0x0f0f_0f0f_0f0f_0f0f, 4, 5);
    let fours = fold(twos, 0x00ff_00ff_00ff_00ff, 8, 25);
    let eights = fold(fours, 0x0000_ffff_0000_ffff, 16, 625);
    eights & 0xffff_ffff | eights >> 32 << 19
}

/// Everything but the hands, in 24 bits. The third hand tells how many seats there are.
///
/// ```text
/// 23..16  15..14  13..12  11..8  7..4    3..0
/// bar     owner   turn    kind   length  top
/// ```
#[inline(always)]
fn situation(node: &Node) -> u64 {
    let Node { table, turn, owner, bar, .. } = *node;
    let seating = u64::from(bar.0) << 4 | u64::from(owner) << 2 | u64::from(turn);
    seating << 12
        | (table.kind as u64) << 8
        | u64::from(table.length) << 4
        | table.top.index() as u64
}

/// The whole node. The first word is never zero, since seat 0 has cards.
///
/// ```text
/// word 0:  low 31 bits of hand 1 | hand 0
/// word 1:  situation | high 2 bits of hand 1 | hand 2
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key(pub [u64; 2]);

impl Key {
    #[inline(always)]
    pub fn of(node: &Node) -> Key {
        let [first, second, third] = [0, 1, 2].map(|seat| digits(node.hands[seat]));
        let high = situation(node) << 2 | second >> (64 - DIGITS_BITS);
        Key([second << DIGITS_BITS | first, high << DIGITS_BITS | third])
    }

    #[inline(always)]
    pub fn scattered(self) -> u64 {
        scatter(self.0[0] ^ self.0[1].wrapping_mul(0xa076_1d64_78bd_642f).rotate_left(32))
    }
}

/// One seat's hand, the seat, the table and whose turn it is, in a word that is never zero. The top
/// of the table goes above the hand, and the rest into the spare high bit of each rank. Where the
/// seat's own side is to move the top is left out, since one strategy often serves for many.
///
/// The bar is part of it too, unless it only gives a lone loser slack. A look-up allows for that by
/// the reach, so one list serves the ordinary game and every margin.
#[inline(always)]
pub(super) fn seat_key(node: &Node, seat: usize) -> u64 {
    static SPARE_BITS: [u32; 256] = {
        let (mut spread, mut at) = ([0; 256], 0);
        while at < 256 * 8 {
            spread[at / 8] |= ((at as u32 / 8) >> (at % 8) & 1) << (at % 8 * 4 + 3);
            at += 1;
        }
        spread
    };
    let spread = |byte: u8| u64::from(SPARE_BITS[usize::from(byte)]);
    let Node { table, turn, owner, bar, .. } = *node;
    let top = table.top.index() as u64 * u64::from((seat == 0) != (turn == 0));
    if bar != Bar::NONE
        && (bar.bombs() > 0 || bar.claimant() != Side::of(seat) || seat == 0 && node.seats == 3)
    {
        // The other layout leaves the big joker's spare bit clear.
        let rest = (situation(node) & !15) >> 2 | seat as u64;
        return top << 60 | BIG_JOKER << 3 | rest << DIGITS_BITS | digits(node.hands[seat]);
    }
    let situation = top << 60
        | spread(owner << 2 | turn) << 32
        | spread((table.kind as u8) << 4 | table.length);
    situation | spread((seat as u8) << 4) << 32 | node.hands[seat].bits()
}

/// One bit for each card, filled from the bottom of each rank, so that holding more is a superset.
#[inline(always)]
pub(super) fn card_bits(hand: Hand) -> u64 {
    let level = |count: u8| hand.ranks_with(count).times(1).bits() << (count - 1);
    let bits = level(1) | level(2) | level(3) | level(4);
    bits & ALL_CARDS | (bits & BIG_JOKER) >> 3
}

/// Undoes [`card_bits`], ignoring any higher bits.
#[inline(always)]
pub(super) fn hand_of(card_bits: u64) -> Hand {
    let bits = card_bits & (PACKED_BIG_JOKER - 1) | (card_bits & PACKED_BIG_JOKER) << 3;
    Hand::from_bits((0..4).map(|level| bits >> level & ONES).sum())
}

/// For every second rank, a byte that counts the [`card_bits`] from there up.
#[inline(always)]
pub(super) fn counts_from_top(card_bits: u64) -> u64 {
    let bits = card_bits & ALL_CARDS;
    let pairs = bits - (bits >> 1 & 0x5555_5555_5555_5555);
    let ranks = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    let bytes = (ranks + (ranks >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
    [8, 16, 32].into_iter().fold(bytes, |counts, shift| counts + (counts >> shift))
}

/// Whether no byte of one [`counts_from_top`] is below that of another.
#[inline(always)]
pub(super) fn has_as_many(counts: u64, other: u64) -> bool {
    const GUARDS: u64 = 0x8080_8080_8080_8080;
    ((counts | GUARDS) - other) & GUARDS == GUARDS
}

/// Scatters a key over all 64 bits.
#[inline(always)]
pub(super) fn scatter(key: u64) -> u64 {
    let product = key.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product ^ product >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

/// The slot, out of `slots`, for a scattered key.
#[inline(always)]
pub(super) fn slot(hash: u64, slots: usize) -> usize {
    (((hash >> 32) * slots as u64) >> 32) as usize
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn packings_lose_nothing() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut seen = HashMap::new();
        let random =
            |_| Hand::from_counts(Hand::DECK.counts().map(|most| rng.u8(..=most))).unwrap();
        for hand in (0..20_000).map(random).chain([Hand::DECK, Hand::EMPTY]) {
            assert_eq!(hand_of(card_bits(hand) | !ALL_CARDS), hand);
            assert_eq!(card_bits(hand).count_ones() as usize, hand.len());
            assert!(digits(hand) < 1 << DIGITS_BITS);
            assert_eq!(*seen.entry(digits(hand)).or_insert(hand), hand);
        }
    }
}
