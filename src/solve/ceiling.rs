//! Lowering a ceiling: the most cards that a loser could hold without having a new move.
//!
//! Each function takes a `hand` within the `ceiling`, and removes only cards that it lacks.

use crate::cards::{Hand, RankSet};
use crate::rules::{Body, Rules};

/// Leaves no bomb or rocket but those of `hand`.
#[inline(always)]
pub(super) fn without_new_bombs(ceiling: Hand, hand: Hand) -> Hand {
    let mut broken = ceiling.ranks_with(4).without(hand.ranks_with(4));
    if ceiling.contains(Hand::JOKERS)
        && let Some(joker) = Hand::JOKERS.ranks_with(1).without(hand.ranks_with(1)).highest()
    {
        broken = broken.or(RankSet::only(joker));
    }
    ceiling.minus(broken.times(1))
}

/// Leaves no higher body of the shape of `table`, but those of `hand` and those that end at one of
/// the `allowed` ranks.
#[inline(always)]
pub(super) fn without_new_replies(
    rules: Rules,
    mut ceiling: Hand,
    hand: Hand,
    table: Body,
    allowed: RankSet,
) -> Hand {
    let width = table.kind.width();
    let allowed = allowed.or(rules.higher_tops(hand, table));
    let new_tops = |ceiling| rules.higher_tops(ceiling, table).without(allowed);
    let cut =
        |ceiling: Hand, ranks| ceiling.minus(ceiling.only(ranks)).plus(ranks.times(width - 1));
    if table.length == 1 {
        return cut(ceiling, new_tops(ceiling));
    }
    // The highest gap in the lowest chain also breaks the most others.
    while let Some(top) = new_tops(ceiling).next()
        && let chain = (Body { top, ..table }).cards().ranks_with(1)
        && let Some(gap) = chain.without(hand.ranks_with(width)).highest()
    {
        ceiling = cut(ceiling, RankSet::only(gap));
    }
    ceiling
}
