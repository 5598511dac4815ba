//! Wins that need no search, because the leader never loses the lead.

use super::ceiling::{without_new_bombs, without_new_replies};
use super::facts::{CHAIN_LIMIT, Facts, Weakness, unbeaten};
use super::node::Node;
use super::strategy::Strategy;
use crate::cards::{Hand, Rank, RankSet};
use crate::rules::{Body, Kind, Rules, Switch};

/// How a hand stands against enemies who cannot bomb. Their cards only get fewer, so what they
/// cannot beat now they never can.
pub(super) struct Standing {
    /// The ranks at which they hold no higher single, pair and trio.
    pub unbeaten: [RankSet; 3],
    /// The ranks above all their singles, and all their pairs.
    pub controls: [RankSet; 2],
    weak_chains: usize,
    trios_carry: bool,
}

impl Standing {
    #[inline(always)]
    pub fn new(rules: Rules, facts: &Facts, enemies: [Hand; 2]) -> Option<Standing> {
        let groups_are_plays =
            [Switch::Pair, Switch::Trio, Switch::Bomb].iter().all(|&switch| rules.allows(switch));
        if !groups_are_plays
            | may_bomb(enemies[0])
            | may_bomb(enemies[1])
            | (usize::from(facts.chain_count) > CHAIN_LIMIT)
        {
            return None;
        }
        let (either, unbeaten) = (enemies[0].union(enemies[1]), unbeaten(enemies));
        Some(Standing {
            unbeaten,
            controls: [1, 2]
                .map(|width| unbeaten[width - 1].without(either.ranks_with(width as u8))),
            weak_chains: facts.weak_chains(rules, enemies),
            trios_carry: rules.allows(Switch::TrioSingle) && rules.allows(Switch::TrioPair),
        })
    }

    /// If the hand's chains and `rest` go out from the lead, the most cards that an enemy plays.
    ///
    /// Each rank of `rest` is one group, and any partner passes. A play that cannot be beaten keeps
    /// the lead, and one that can comes last. Trios carry weak singles and pairs. Any other weak one
    /// needs a control of its width, or a bomb, to win back the trick, in which each enemy plays once.
    #[inline(always)]
    pub fn run_out(&self, rest: Hand) -> Option<u8> {
        let groups = |width| rest.ranks_with_exactly(width);
        let weakness = Weakness::new(rest, self.weak_chains, self.unbeaten);
        let carriers = if self.trios_carry { groups(3).size() } else { 0 };
        let excess = weakness.total(carriers).saturating_sub(1);
        let [over_singles, over_pairs] = self.controls;
        let lone_controls = groups(1).and(over_singles).size();
        let singles = excess
            .min(weakness.singles)
            .min(lone_controls + 2 * groups(2).and(over_singles).size());
        let broken_pairs = singles.saturating_sub(lone_controls).div_ceil(2);
        let pairs = weakness.pairs.min(groups(2).and(over_pairs).size() - broken_pairs);
        let others = excess - singles;
        ((weakness.others <= 1) & (others <= pairs + groups(4).size()))
            .then_some((singles + 2 * others) as u8)
    }
}

/// A win for the seat on lead, whose hand `facts` describe. No hand is more than in `largest`.
#[inline(always)]
pub(super) fn leader_runs_out(
    rules: Rules,
    node: &Node,
    facts: &Facts,
    largest: &Node,
) -> Option<Strategy> {
    let (seat, enemies) = (node.mover(), node.enemies(node.mover()));
    let mut strategy = Strategy::outright(seat, largest.enemies(seat));
    if facts.fewest_plays == 1 {
        return Some(strategy);
    }
    let standing = Standing::new(rules, facts, enemies)?;
    let reach = standing.run_out(facts.rest)?;
    // The plays that must stay unbeaten. Controls must also stay above all that the enemies hold.
    let either = enemies[0].union(enemies[1]);
    let lowest = [Kind::Single, Kind::Pair, Kind::Trio].map(|kind| {
        let width = kind.width();
        let top = match reach {
            0 => facts
                .rest
                .ranks_with_exactly(width)
                .and(standing.unbeaten[width as usize - 1])
                .next(),
            _ => either.ranks_with(width).highest().or(Some(Rank::at(0))),
        };
        Body { kind, length: 1, top: top.unwrap_or(Rank::BIG_JOKER) }
    });
    for (loser, hand) in enemies.into_iter().enumerate().filter(|(_, hand)| !hand.is_empty()) {
        if hand.len() <= reach.into() {
            return None;
        }
        let mut ceiling = without_new_bombs(strategy.ceilings[loser], hand);
        for &body in lowest.iter().chain(facts.chains()) {
            ceiling = without_new_replies(rules, ceiling, hand, body, RankSet::EMPTY);
        }
        (strategy.ceilings[loser], strategy.reaches[loser]) = (ceiling, reach);
    }
    Some(strategy)
}

#[inline(always)]
pub(super) fn may_bomb(hand: Hand) -> bool {
    !hand.ranks_with(4).is_empty() | hand.contains(Hand::JOKERS)
}
