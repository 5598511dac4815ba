//! When one hand can do all that another can, by holding the same cards or higher ones.
//!
//! A group is *loose* if its rank lies in no chain of the hand. Move each loose group of a hand,
//! whole, to its own rank or a higher one. Every play of the old hand then has an image in the new
//! hand: the same shape, no lower, since chains have not moved. The image beats whatever the play
//! beat, and whatever beats the image beats the play. So the new hand can copy any strategy of the
//! old. Two things can break this, and both are checked:
//!
//! - Groups that land on one rank, or on a joker, may turn legal kickers into illegal ones.
//! - A higher card can stop a partner from overtaking. A peasant's group may therefore not rise
//!   onto or past a higher card of his partner's.
//!
//! The copy plays the same types and as many cards at each turn, so it keeps any margin and score.
//!
//! Wild cards never move, and no group lands on their rank. In a hand that has some, a chain is
//! any that they could complete. Its groups also stay apart, since more of them can be bodies, and
//! off the jokers, which no wild card can join.
//!
//! Taking cards away is another matter (`335` beats `9`, `35` does not): see `covers`.

use super::wild;
use crate::cards::{Hand, Rank, RankSet};
use crate::rules::{Rules, Switch};

/// The ranks of `hand`, jokers aside, that lie in no chain of it. A banned type of chain counts
/// too, which only leaves fewer ranks loose.
#[inline(always)]
pub(super) fn loose_ranks(rules: Rules, hand: Hand) -> RankSet {
    if let Some((natural, wilds)) = wild::apart(rules, hand) {
        return loose_beside_wilds(rules, natural, wilds);
    }
    // Where kickers must differ, two groups that land on one rank can no longer go out together.
    // Only an airplane or a four carries two, so other hands lose nothing by it.
    if rules.allows(Switch::DistinctKickers)
        && !hand.ranks_with(3).run_starts(2).or(hand.ranks_with(4)).is_empty()
    {
        return RankSet::EMPTY;
    }
    let held = hand.ranks_with(1);
    let mut chained =
        held.in_runs(5).or(hand.ranks_with(2).in_runs(3)).or(hand.ranks_with(3).in_runs(2));
    if rules.may_have_low_straight(hand) {
        // A low straight that reaches the seven runs on through ranks already counted.
        chained = chained.or(RankSet::span(0, 4)).or(RankSet::span(Rank::ACE.index(), 2));
    }
    held.without(chained).and(RankSet::SUITED)
}

#[inline(never)]
fn loose_beside_wilds(rules: Rules, natural: Hand, wilds: u8) -> RankSet {
    // Three wild cards can be a body at any rank, which its kicker must not rise to.
    if wilds > 2 || rules.allows(Switch::LowStraights) {
        return RankSet::EMPTY;
    }
    let in_runs = |width, length| wild::in_runs(natural, wilds, width, length);
    let airplanes = in_runs(3, 2);
    // Three wings could rise to lie next to their airplane.
    let wings = if airplanes.is_empty() { RankSet::EMPTY } else { natural.ranks_with(3) };
    let fixed = in_runs(1, 5).or(in_runs(2, 3)).or(airplanes).or(wings);
    natural.ranks_with(1).and(RankSet::SUITED).without(fixed)
}

/// The ranks on which a group may land, beside the `others` of its hand, as far as wild cards go.
#[inline(always)]
pub(super) fn landings(rules: Rules, others: Hand) -> RankSet {
    match rules.wild() {
        None => RankSet::ALL,
        Some(wild) if others.count(wild) == 0 => RankSet::ALL.without(RankSet::only(wild)),
        Some(_) => RankSet::SUITED.without(others.ranks_with(1)),
    }
}

/// The ranks to which a group at `from` may rise without getting in the way of `partner`.
#[inline(always)]
pub(super) fn headroom(from: Rank, partner: RankSet) -> RankSet {
    let ceiling = partner.and(RankSet::above(from)).next().map_or(RankSet::ALL, RankSet::below);
    ceiling.without(RankSet::below(from))
}

/// Whether every play of `hand` keeps legal kickers if `total` of its cards come to lie at `rank`.
#[inline(always)]
pub(super) fn keeps_kickers_legal(hand: Hand, total: u8, rank: Rank) -> bool {
    let trios = hand.ranks_with(3);
    if trios.is_empty() {
        // No play has kickers.
        true
    } else if rank.is_joker() {
        // No play has two kickers, so none can have both jokers.
        trios.run_starts(2).is_empty() && hand.ranks_with(4).is_empty()
    } else {
        // Four cards could be a body with its own kicker, or two equal pairs, or four wings.
        // Three could be the wings of a long airplane and lie next to it.
        total < 3 || total == 3 && trios.run_starts(3).is_empty()
    }
}

/// Whether `weak` becomes part of `strong` once its `loose` groups are raised. The matching is
/// greedy, so it may miss a way.
#[inline(always)]
pub(super) fn rises_into(
    rules: Rules,
    weak: Hand,
    mut loose: RankSet,
    strong: Hand,
    partner: RankSet,
) -> bool {
    let Some(mut room) = strong.checked_sub(weak.minus(weak.only(loose))) else { return false };
    while let Some(from) = loose.take_highest() {
        let size = weak.count(from);
        let places = room.ranks_with(size).and(headroom(from, partner));
        let places = places.and(landings(rules, strong.minus(room)));
        // A single takes a lone place if it can, and leaves the wider ones to lower groups.
        let lone = places.and(room.ranks_with_exactly(1));
        let Some(to) = lone.highest().or(places.highest()) else { return false };
        let total = strong.count(to) - room.count(to) + size;
        if (to != from || total > size) && !keeps_kickers_legal(weak, total, to) {
            return false;
        }
        room = room.minus(Hand::of(to, size));
    }
    true
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    /// Whether `strong` can match each play of `weak` in shape and height, to the last card.
    fn can_copy(weak: Hand, strong: Hand, memo: &mut HashMap<(Hand, Hand), bool>) -> bool {
        if let Some(known) = strong.contains(weak).then_some(&true).or(memo.get(&(weak, strong))) {
            return *known;
        }
        let images = Rules::STANDARD.plays(strong, None);
        let copies = Rules::STANDARD.plays(weak, None).into_iter().all(|play| {
            let mut images = images.iter().filter(|it| it.body == play.body || it.beats(play));
            images.any(|image| {
                image.kind() == play.kind()
                    && can_copy(weak.minus(play.cards), strong.minus(image.cards), memo)
            })
        });
        memo.insert((weak, strong), copies);
        copies
    }

    /// Random deals almost never hold a long airplane, so every set of its wings is tried here.
    #[test]
    fn raised_wings_of_a_long_airplane_can_copy_the_old_ones() {
        let body: Hand = "777888999".parse().unwrap();
        let pool: Hand = "346TJBR".parse().unwrap();
        let wings = pool.cards().flat_map(|a| pool.cards().map(move |b| [a, b]));
        let wings = wings.flat_map(|[a, b]| pool.cards().map(move |c| Hand::from_cards([a, b, c])));
        let mut hands: Vec<Hand> = wings.flatten().map(|wings| body.plus(wings)).collect();
        hands.sort();
        hands.dedup();
        let (memo, mut raised) = (&mut HashMap::new(), 0);
        for &weak in &hands {
            let loose = loose_ranks(Rules::STANDARD, weak);
            for &strong in &hands {
                if weak != strong
                    && rises_into(Rules::STANDARD, weak, loose, strong, RankSet::EMPTY)
                {
                    assert!(can_copy(weak, strong, memo), "{weak} into {strong}");
                    raised += 1;
                }
            }
        }
        assert!(raised > 100, "only {raised} hands were raised");
    }
}
