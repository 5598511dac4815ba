//! Proofs that settle more than the position they were made for.
//!
//! Suppose a strategy wins a position. It also wins, move for move, a position that differs so:
//!
//! - **The losers hold other cards,** within the strategy's ceilings (see `backup`), or lower ones
//!   that rise into them (see `dominance`). Each move of theirs has an image that the strategy
//!   answers. The one new danger is that a hand runs out, and it cannot if it has more cards than the
//!   strategy ever lets that seat get rid of.
//! - **The table has another rank,** within the strategy's tops.
//! - **A helper holds other cards.** A peasant who never goes out needs only the cards that he
//!   plays. Should he run out of cards on the way, his side has won sooner.
//!
//! The copy has the same bombs, and each seat plays as many cards. So all of this holds under any
//! bar, except that a loser with slack needs so many cards more, and that a claimant who owes bombs
//! has no helper: going out sooner would lose.
//!
//! Entries are listed under the finisher's hand and the situation. Each has two words, and each word
//! has a bound on the table, a count of cards, and a set of [`card_bits`]:
//!
//! | winner   | first word, under the highest top | second word, under the lowest top          |
//! |----------|-----------------------------------|--------------------------------------------|
//! | landlord | reach and ceiling of seat 1       | reach and ceiling of seat 2                |
//! | peasants | reach and ceiling of the landlord | a size, and the cards the partner can lack |

mod lists;

use super::dominance::{loose_ranks, rises_into};
use super::kernel::{COUNT_FIELD, Kernel, Line, Sieve, TABLE_SHIFT, entry_at};
use super::node::Node;
use super::packing::{ALL_CARDS, CARD_BITS, card_bits, counts_from_top, hand_of, seat_key};
use super::strategy::{Strategy, Tops};
use super::technique::{Technique, Techniques};
use crate::cards::{Hand, RankSet};
use crate::game::Side;
use crate::rules::Rules;
use lists::{Entry, Head, LONGEST, List, Lists};

/// An entry found this deep in its list is added again at the front.
const REFRESH_DEPTH: usize = 40;
/// The size in a peasants' entry is the most cards that the partner may hold. If he goes out too,
/// it is the size of his hand, so that only the same hand fits. A helper has this one.
const ANY_SIZE: usize = 63;

/// How close a look-up came, when it failed. The network takes it as a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Miss {
    /// The side has won nothing in this situation with this hand.
    NoList,
    /// It has, against a few other hands.
    ShortList,
    /// It has, against many.
    LongList,
    /// One of those strategies would do, were it not that a loser might go out.
    Near,
}

/// The lists that may hold a cover of one position: one for each seat that could go out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Located([List; 2]);

impl Located {
    pub const NOWHERE: Located = Located([List::MISSING; 2]);
}

pub(super) struct Covers {
    pub lists: Lists,
}

impl Covers {
    pub fn new() -> Covers {
        Covers { lists: Lists::new() }
    }

    /// Records that `strategy` wins `node`.
    #[inline(always)]
    pub fn add(&self, node: &Node, strategy: Strategy) {
        let loser =
            |at: usize| count_bits(strategy.reaches[at].into()) | card_bits(strategy.ceilings[at]);
        let (finisher, second) = match (strategy.winner(), strategy.helper()) {
            (Side::Landlord, _) => (0, loser(1)),
            (Side::Peasants, Some(helper)) => {
                (3 - helper, count_bits(ANY_SIZE) | lacks(strategy.helper_uses))
            }
            (Side::Peasants, None) => (1, count_bits(node.hands[2].len()) | lacks(node.hands[2])),
        };
        let [highest, lowest] = table_bits(strategy.tops);
        let entry = [highest | loser(0), lowest | second];
        if let Some(list) = self.lists.get_or_add(seat_key(node, finisher)) {
            self.lists.push(list, entry);
        }
    }

    /// The first step of a look-up: starts loading what [`locate`](Self::locate) reads.
    #[inline(always)]
    pub fn prefetch(&self, node: &Node, winner: Side) {
        if winner == Side::Landlord {
            return self.lists.prefetch(seat_key(node, 0));
        }
        self.lists.prefetch(seat_key(node, 1));
        if node.seats == 3 {
            self.lists.prefetch(seat_key(node, 2));
        }
    }

    /// The second step, which starts loading what [`find`](Self::find) reads.
    #[inline(always)]
    pub fn locate(&self, node: &Node, winner: Side) -> Located {
        if winner == Side::Landlord {
            return Located([self.lists.get(seat_key(node, 0)), List::MISSING]);
        }
        let second =
            if node.seats == 3 { self.lists.get(seat_key(node, 2)) } else { List::MISSING };
        Located([self.lists.get(seat_key(node, 1)), second])
    }

    /// A strategy that beats `losers` at `node`. Telling a [`Miss::Near`] takes time, and is done
    /// only if `tells_near`.
    #[inline(always)]
    pub fn find(
        &self,
        kernel: impl Kernel,
        node: &Node,
        Located(lists): Located,
        losers: &Losers,
        tells_near: bool,
    ) -> Result<Strategy, Miss> {
        let [first, second] = &losers.seats;
        let top = node.table.top.index() as u8;
        let [highest, lowest] = table_bits(Tops { lowest: top, highest: top });
        let mut miss = Miss::NoList;
        let mut present =
            u8::from(lists[0] != List::MISSING) | u8::from(lists[1] != List::MISSING) << 1;
        while present != 0 {
            let index = usize::from(!present & 1);
            present &= present - 1;
            let (list, finisher) = (lists[index], losers.winner as usize + index);
            let second_sieve = match finisher {
                0 => second.sieve,
                _ => {
                    let partner = node.hands[3 - finisher];
                    Sieve {
                        cards: lacks(partner),
                        least_count: count_bits(partner.len()),
                        ..Sieve::OPEN
                    }
                }
            };
            let head = self.lists.head(list);
            let lines = self.lists.lines(head);
            let sieves =
                [Sieve { least: highest, ..first.sieve }, Sieve { least: lowest, ..second_sieve }];
            let sifted = kernel.sift(lines, head.len(), sieves);
            if let Some((entry, depth)) =
                newest_fit(lines, head, losers, sifted.passed & sifted.stranded)
                && self.lists.confirm(list, head)
            {
                if depth >= REFRESH_DEPTH {
                    self.lists.push(list, entry);
                }
                return Ok(strategy_of(entry, node, finisher, &losers.seats));
            }
            miss = miss.max(if head.count() < 8 { Miss::ShortList } else { Miss::LongList });
            if tells_near
                && newest_fit(lines, head, losers, sifted.passed & !sifted.stranded).is_some()
            {
                miss = Miss::Near;
            }
        }
        Err(miss)
    }
}

/// The newest entry at one of `places` that the losers' hands rise into, and how deep it lies.
#[inline(always)]
fn newest_fit(lines: &[Line], head: Head, losers: &Losers, places: u64) -> Option<(Entry, usize)> {
    let turn = (head.count() % LONGEST) as u32;
    let mut by_age = places.rotate_right(turn);
    while let Some(bit) = by_age.checked_ilog2() {
        by_age ^= 1 << bit;
        let place = (bit + turn) as usize % LONGEST;
        let entry = entry_at(lines, place);
        let Losers { rules, seats: [first, second], .. } = losers;
        if first.rises_into(*rules, entry[0]) && second.rises_into(*rules, entry[1]) {
            return Some((entry, LONGEST - 1 - bit as usize));
        }
    }
    None
}

#[inline(always)]
fn lacks(cards: Hand) -> u64 {
    !card_bits(cards) & ALL_CARDS
}

#[inline(always)]
const fn count_bits(count: usize) -> u64 {
    (count as u64) << CARD_BITS
}

/// The wider the range, the larger both are.
#[inline(always)]
fn table_bits(Tops { lowest, highest }: Tops) -> [u64; 2] {
    [u64::from(highest) << TABLE_SHIFT, u64::from(!lowest) << TABLE_SHIFT]
}

/// The strategy in `entry`, as it plays out against `losers`.
#[inline(always)]
fn strategy_of(entry: Entry, node: &Node, finisher: usize, losers: &[Loser; 2]) -> Strategy {
    let count = |word: u64| ((word & COUNT_FIELD) >> CARD_BITS) as u8;
    let mut strategy = Strategy::outright(finisher, [hand_of(entry[0]), Hand::EMPTY]);
    strategy.reaches[0] = count(entry[0]);
    strategy.tops =
        Tops { lowest: (!entry[1] >> TABLE_SHIFT) as u8, highest: (entry[0] >> TABLE_SHIFT) as u8 };
    if finisher == 0 {
        (strategy.ceilings[1], strategy.reaches[1]) = (hand_of(entry[1]), count(entry[1]));
    } else if usize::from(count(entry[1])) == ANY_SIZE {
        strategy.helper_uses = hand_of(!entry[1]);
    } else {
        strategy = strategy.without_helper(node);
    }
    // More cards could stop a group from rising.
    let is_raised = !losers[0].is_within(entry[0]) | !losers[1].is_within(entry[1]);
    if is_raised { strategy.without_ceilings(node) } else { strategy }
}

/// A losing seat, prepared for look-ups.
#[derive(Clone, Copy)]
struct Loser {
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
    fn new(rules: Rules, techniques: Techniques, node: &Node, seat: usize, slack: u8) -> Loser {
        let (hand, partner) = (node.hands[seat], node.partner_ranks(rules, seat));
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
            to_go_out: u64::from(cards.count_ones() - u32::from(slack)) << CARD_BITS,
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
    pub fn rises_into(&self, rules: Rules, word: u64) -> bool {
        self.is_within(word)
            || rises_into(rules, self.hand, self.loose, hand_of(word), self.partner)
    }
}

/// The opponents of one side. Where there is only one, the second has no cards.
pub(super) struct Losers {
    rules: Rules,
    winner: Side,
    seats: [Loser; 2],
}

impl Losers {
    /// A `slack` that two losers share is already in their reaches.
    #[inline(always)]
    pub fn new(
        rules: Rules,
        techniques: Techniques,
        node: &Node,
        winner: Side,
        slack: u8,
    ) -> Losers {
        let are_two = winner == Side::Landlord && node.seats == 3;
        let slack = if are_two { 0 } else { slack };
        let first = Loser::new(rules, techniques, node, winner.other() as usize, slack);
        let second =
            if are_two { Loser::new(rules, techniques, node, 2, 0) } else { Loser::NOBODY };
        Losers { rules, winner, seats: [first, second] }
    }
}
