//! What a proof says about the winning strategy: enough to tell where else it wins.

use super::node::Node;
use super::packing::{CARD_BITS, card_bits, hand_of};
use crate::cards::{Hand, Rank, RankSet};
use crate::game::Side;

/// The ranks that the play on the table may have, for a strategy to work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tops {
    pub lowest: u8,
    pub highest: u8,
}

impl Tops {
    pub const ALL: Tops = Tops { lowest: 0, highest: Rank::COUNT as u8 - 1 };

    /// Only the table of `node`.
    #[inline(always)]
    pub fn of(node: &Node) -> Tops {
        let top = node.table.top.index() as u8;
        if node.is_lead() { Tops::ALL } else { Tops { lowest: top, highest: top } }
    }

    #[inline(always)]
    pub fn ranks(self) -> RankSet {
        RankSet::span(0, usize::from(self.highest) + 1).and(RankSet::from_index(self.lowest.into()))
    }
}

/// A summary of a strategy that wins. It holds on any table within `tops`, against any hands within
/// `ceilings` that have more cards than `reaches`, a lone loser's slack not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Strategy {
    /// For each loser, in the order of [`Node::enemies`], cards all of whose moves are answered.
    pub ceilings: [Hand; 2],
    /// For each loser, the most cards that he gets rid of in any line where going out would help him.
    pub reaches: [u8; 2],
    pub tops: Tops,
    /// A bit for each seat that goes out in some line.
    finishers: u8,
    /// Cards that include all that the helper plays in any one line, if there is a helper.
    pub helper_uses: Hand,
}

const BOTH_PEASANTS: u8 = 0b110;

/// Where a losing `seat` comes among the losers.
#[inline(always)]
pub(super) fn loser_index(seat: usize) -> usize {
    usize::from(seat == 2)
}

impl Strategy {
    /// The start of a strategy against every move of the other side, before any is answered.
    pub const NONE: Strategy = Strategy {
        ceilings: [Hand::DECK; 2],
        reaches: [0; 2],
        tops: Tops::ALL,
        finishers: 0,
        helper_uses: Hand::EMPTY,
    };

    /// `seat` goes out, with nobody else playing a card.
    #[inline(always)]
    pub fn outright(seat: usize, ceilings: [Hand; 2]) -> Strategy {
        Strategy { finishers: 1 << seat, ceilings, ..Strategy::NONE }
    }

    #[inline(always)]
    pub fn winner(self) -> Side {
        if self.finishers & BOTH_PEASANTS == 0 { Side::Landlord } else { Side::Peasants }
    }

    /// Whether `seat` goes out in some line.
    #[inline(always)]
    pub fn is_finisher(self, seat: usize) -> bool {
        self.finishers >> seat & 1 != 0
    }

    /// The peasant who wins without ever going out, if there is one.
    #[inline(always)]
    pub fn helper(self) -> Option<usize> {
        let (first, second) = (self.is_finisher(1), self.is_finisher(2));
        (first != second).then_some(1 + usize::from(first))
    }

    /// The fewest cards that the losers of `node` are left with, together.
    #[inline(always)]
    pub fn margin(self, node: &Node) -> usize {
        let [first, second] = node.enemies(self.winner() as usize);
        first.len() + second.len() - usize::from(self.reaches[0] + self.reaches[1])
    }

    /// Two losers who share a `slack`, which the [`margin`](Self::margin) exceeds, each get a part
    /// of it added to their reach. Hands of more cards than that then keep more than the slack
    /// together. The parts go by the cards that each has to spare.
    #[inline(always)]
    pub fn sharing_slack(mut self, slack: u8, node: &Node) -> Strategy {
        if slack > 1 && node.seats == 3 && self.winner() == Side::Landlord {
            let spare = node.hands[1].len() - usize::from(self.reaches[0]) - 1;
            let first = (usize::from(slack - 1) * spare / (self.margin(node) - 2)) as u8;
            self.reaches = [self.reaches[0] + first, self.reaches[1] + (slack - 1 - first)];
        }
        self
    }

    /// Gives up the claim that one peasant only helps.
    #[inline(always)]
    pub fn without_helper(self, node: &Node) -> Strategy {
        let both = node.seats == 3 && self.winner() == Side::Peasants;
        if both { Strategy { finishers: BOTH_PEASANTS, ..self } } else { self }
    }

    /// Gives up the claim to beat more cards than the losers hold at `node`.
    #[inline(always)]
    pub fn without_ceilings(self, node: &Node) -> Strategy {
        Strategy { ceilings: node.enemies(self.winner() as usize), ..self }
    }

    /// Makes it a strategy for the lines of `other` too, but for the table. If the two have
    /// different helpers the result has none, and its `helper_uses` mean nothing.
    #[inline(always)]
    pub fn merge(&mut self, other: Strategy) {
        for loser in 0..2 {
            self.ceilings[loser] = self.ceilings[loser].common(other.ceilings[loser]);
            self.reaches[loser] = self.reaches[loser].max(other.reaches[loser]);
        }
        self.finishers |= other.finishers;
        self.helper_uses = self.helper_uses.union(other.helper_uses);
    }

    /// A bit for each finisher, and one word for the rest of what counts at its own node.
    pub fn pack(self) -> (u8, u64) {
        let low = match self.winner() {
            Side::Landlord => self.reaches[1].into(),
            Side::Peasants => card_bits(self.helper_uses),
        };
        (self.finishers, u64::from(self.reaches[0]) << CARD_BITS | low)
    }

    pub fn unpack(finishers: u8, word: u64, node: &Node) -> Strategy {
        let mut strategy = Strategy { finishers, tops: Tops::of(node), ..Strategy::NONE };
        strategy.reaches[0] = (word >> CARD_BITS) as u8;
        match strategy.winner() {
            Side::Landlord => strategy.reaches[1] = word as u8,
            Side::Peasants => strategy.helper_uses = hand_of(word),
        }
        strategy.without_ceilings(node)
    }
}
