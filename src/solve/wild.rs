//! What a hand can make with its wild cards. For a hand with none, each answer is the plain one.

use crate::cards::{Hand, Rank, RankSet};
use crate::rules::{Body, Rules, Switch};

/// The natural cards of `hand` and the number of its wild ones, if it has any.
#[inline(always)]
pub(super) fn apart(rules: Rules, hand: Hand) -> Option<(Hand, u8)> {
    let wild = rules.wild()?;
    let wilds = hand.count(wild);
    (wilds > 0).then(|| (hand.minus(Hand::of(wild, wilds)), wilds))
}

/// The most bombs, the rocket among them, that `hand` can play in one game.
pub(super) fn bombs(rules: Rules, hand: Hand) -> u8 {
    let rocket = u8::from(rules.allows(Switch::Rocket) && hand.contains(Hand::JOKERS));
    if !rules.allows(Switch::Bomb) {
        return rocket;
    }
    let (natural, wilds) = apart(rules, hand).unwrap_or((hand, 0));
    // The fullest ranks need the fewest wild cards. Two bombs from one four would take all four
    // wild cards, which are a bomb themselves.
    let (mut soft, mut spare) = (0, wilds);
    for missing in 1..=wilds.min(3) {
        let groups = natural.only(RankSet::SUITED).ranks_with_exactly(4 - missing).size() as u8;
        let made = groups.min(spare / missing);
        (soft, spare) = (soft + made, spare - made * missing);
    }
    rocket + natural.ranks_with(4).size() as u8 + soft.max(wilds / 4)
}

/// The high ends of all the bodies of the shape of `body` with which `hand` could beat it.
#[inline(always)]
pub(super) fn higher_tops(rules: Rules, hand: Hand, body: Body) -> RankSet {
    match apart(rules, hand) {
        Some(_) if body.length > 1 || body.kind.width() > 1 => higher_wild_tops(rules, hand, body),
        _ => rules.higher_tops(hand, body),
    }
}

#[inline(never)]
fn higher_wild_tops(rules: Rules, hand: Hand, body: Body) -> RankSet {
    let (natural, wilds) = apart(rules, hand).unwrap_or((hand, 0));
    if body.length <= 1 {
        // Only a natural kicker lets a body of wild cards alone be of another rank than their own.
        let is_free = wilds >= body.kind.width() && body.kind.kicker_width() > 0;
        let groups = if is_free { RankSet::SUITED.times(4) } else { groups(rules, hand) };
        return rules.higher_tops(groups, body);
    }
    let can_fill = |&top: &Rank| {
        let cards = Body { top, ..body }.cards();
        cards.minus(cards.common(natural)).len() <= wilds.into()
    };
    let tops = rules.higher_tops(topped_up(natural, RankSet::SUITED, wilds), body).filter(can_fill);
    tops.fold(RankSet::EMPTY, |tops, top| tops.or(RankSet::only(top)))
}

/// The largest group that `hand` can play at each rank.
#[inline(always)]
pub(super) fn groups(rules: Rules, hand: Hand) -> Hand {
    let Some((natural, wilds)) = apart(rules, hand) else { return hand };
    topped_up(hand, natural.ranks_with(1).and(RankSet::SUITED), wilds)
}

fn topped_up(hand: Hand, ranks: RankSet, more: u8) -> Hand {
    (0..more).fold(hand, |hand, _| hand.plus(ranks.without(hand.ranks_with(4)).times(1)))
}

/// The ranks that lie in a run of `length` groups of `width`, which `natural` cards make with so
/// many `wilds`.
pub(super) fn in_runs(natural: Hand, wilds: u8, width: u8, length: usize) -> RankSet {
    let usable = natural.common(RankSet::CHAINABLE.times(width)).bits();
    // No such run has more than six cards, so each sum fits the four bits of its lowest rank.
    let sums = Hand::from_bits((0..length).map(|step| usable >> (4 * step)).sum());
    let starts = sums.ranks_with(width * length as u8 - wilds).and(RankSet::span(0, 13 - length));
    let starts = starts.times(1).bits();
    Hand::from_bits((0..length).fold(0, |runs, step| runs | starts << (4 * step))).ranks_with(1)
}
