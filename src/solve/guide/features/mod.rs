//! The network's inputs. A position switches on about 130 of the [`COUNT`] features.
//! Changing any of them means training new weights.

use crate::cards::Hand;
use crate::game::Side;
use crate::rules::Rules;
use crate::solve::covers::Miss;
use crate::solve::guide::{Prepared, Record};
use crate::solve::kernel::Kernel;
use crate::solve::node::Node;

/// Gives each group of features its own range of numbers.
macro_rules! ranges {
    ($total:ident after $start:expr;) => { pub const $total: usize = $start; };
    ($total:ident after $start:expr; $name:ident: $size:expr, $($more:tt)*) => {
        const $name: usize = $start;
        ranges!($total after $name + $size; $($more)*);
    };
}

mod contest;

ranges! { PER_HAND after 0;
    GROUPS: 15 * 4,
    GROUPS_OUTSIDE_CHAINS: 15 * 4,
    FEWEST_PLAYS: 13,
    CARDS: 21,
    CHAINS: 3 * 12,
}

ranges! { PER_MAKEUP after 0;
    GROUP_SIZES: 8 * 5 * 3,
    RANKS: 14,
    RANKS_IN_CHAINS: 14,
    SECOND_LOWEST: 2 * 16,
}

ranges! { COUNT after 0;
    HANDS: 3 * PER_HAND,
    CONTESTS: 3 * contest::PER_CONTEST,
    TABLES: 7 * 15 * 2,
    MISSES: 2 * 4,
    SHARINGS: SHARED_RANKS * 35,
    RECORDS: 3 * RECORD_STEPS * RECORD_STEPS,
    MATCHINGS: 2 * contest::PER_MATCHING,
    MAKEUPS: 3 * PER_MAKEUP,
}

/// Ranks, counted down from the highest still held, whose sharing among the seats is a feature.
const SHARED_RANKS: usize = 10;
/// The counts of a hand's wins and losses are told apart up to this many powers of two.
const RECORD_STEPS: usize = 12;
/// Who moves and who owns the table: nine ways with three seats and four with two.
pub const SEATINGS: usize = 13;

/// Numbers the 35 ways to share at most four cards among three seats, given in base 5.
const SHARING: [u8; 128] = {
    let (mut numbers, mut next, mut way) = ([0; 128], 0, 0);
    while way < 125 {
        if way / 25 + way / 5 % 5 + way % 5 <= 4 {
            numbers[way] = next;
            next += 1;
        }
        way += 1;
    }
    numbers
};

/// Which side's covers were looked through, and how that went.
pub type Hint = (Side, Miss);

#[inline(always)]
pub fn seating(node: &Node) -> usize {
    usize::from(if node.seats == 3 {
        node.turn * 3 + node.owner
    } else {
        9 + node.turn * 2 + node.owner
    })
}

/// Visits the features that depend on one hand alone.
#[inline(always)]
pub fn of_hand(seat: usize, hand: &Prepared, mut visit: impl FnMut(usize)) {
    let Prepared { facts, ladders, .. } = hand;
    if facts.hand.is_empty() {
        return;
    }
    let base = HANDS + seat * PER_HAND;
    for (start, cards) in [(GROUPS, facts.hand), (GROUPS_OUTSIDE_CHAINS, facts.rest)] {
        for rank in cards.ranks_with(1) {
            visit(base + start + rank.index() * 4 + usize::from(cards.count(rank)) - 1);
        }
    }
    visit(base + FEWEST_PLAYS + usize::from(facts.fewest_plays).min(12));
    visit(base + CARDS + facts.hand.len().min(20));
    for chain in facts.chains() {
        visit(base + CHAINS + usize::from(chain.kind.width() - 1) * 12 + chain.top.index());
    }

    let base = MAKEUPS + seat * PER_MAKEUP;
    let groups = |width: u8, most: usize| facts.rest.ranks_with_exactly(width).size().min(most);
    visit(base + GROUP_SIZES + (groups(1, 7) * 5 + groups(2, 4)) * 3 + groups(3, 2));
    let held = facts.hand.ranks_with(1);
    visit(base + RANKS + held.size().min(13));
    visit(base + RANKS_IN_CHAINS + held.in_runs(5).size());
    for (index, ladder) in ladders[..2].iter().enumerate() {
        visit(base + SECOND_LOWEST + index * 16 + ladder.second_lowest());
    }
}

/// Visits the other features.
#[inline(always)]
pub fn of_position(
    kernel: impl Kernel,
    rules: Rules,
    node: &Node,
    hands: [&Prepared; 3],
    hint: Hint,
    mut visit: impl FnMut(usize),
) {
    visit(MISSES + hint.0 as usize * 4 + hint.1 as usize);
    if !node.is_lead() {
        // By kind: single, pair, trio alone or with a single, with a pair, straight, bomb, other.
        const SHAPES: [u8; 14] = [0, 1, 2, 2, 3, 4, 6, 6, 6, 6, 6, 6, 5, 5];
        let shape = usize::from(SHAPES[node.table.kind as usize]);
        visit(TABLES + (shape * 15 + node.table.top.index()) * 2 + usize::from(node.owner == 0));
    }
    for (seat, hand) in hands.iter().enumerate().take(node.seats.into()) {
        let step = |count: u16| ((2 * u32::from(count) + 1).ilog2() as usize).min(RECORD_STEPS - 1);
        let Record { wins, losses } = hand.record;
        visit(RECORDS + (seat * RECORD_STEPS + step(wins)) * RECORD_STEPS + step(losses));
    }
    contest::of_contests(rules, node, hands, &mut visit);
    contest::of_matchings(kernel, node, hands, &mut visit);
    of_sharing([hands[0].facts.rest, hands[1].facts.rest, hands[2].facts.rest], &mut visit);
}

/// How the seats share each of the highest ranks outside their chains.
#[inline(always)]
fn of_sharing(rests: [Hand; 3], visit: &mut impl FnMut(usize)) {
    let mut held = rests[0].plus(rests[1]).plus(rests[2]).ranks_with(1);
    for place in 0..SHARED_RANKS {
        let Some(rank) = held.take_highest() else { break };
        let way = rests.iter().fold(0, |way, rest| way * 5 + usize::from(rest.count(rank)));
        visit(SHARINGS + place * 35 + usize::from(SHARING[way % SHARING.len()]));
    }
}
