//! Wins that need no search, because the leader never loses the lead or a seat can wait for it.
//!
//! In an ambush the seat passes, and so does any partner, until a *fatal* single or pair is on the
//! table: one that it can beat and then run out. Whatever else the losers play, in any order, they
//! lose if neither can split his hand without too many fatal plays. Search would try every order.
//!
//! Both play out the winner's stand-in (see `facts`), and both bound the cards that the losers get
//! rid of, which the caller holds against their slack.

use std::ops::ControlFlow::{Break, Continue};

use super::backup::{without_new_bombs, without_new_replies};
use super::facts::{CHAIN_LIMIT, Facts, Weakness, unbeaten};
use super::node::Node;
use super::strategy::Strategy;
use super::wild;
use crate::cards::{Hand, Rank, RankSet};
use crate::rules::{Body, Kind, Rules, Switch};

/// How a hand stands against enemies who cannot bomb. Their cards only get fewer, so what they
/// cannot beat now they never can.
struct Standing {
    /// The largest group that either can play at each rank.
    either: Hand,
    /// The ranks at which they hold no higher single, pair and trio.
    unbeaten: [RankSet; 3],
    /// The ranks above all their singles, and all their pairs. A wild card is no such single.
    controls: [RankSet; 2],
    weak_chains: usize,
    trios_carry: bool,
}

impl Standing {
    #[inline(always)]
    pub fn new(rules: Rules, facts: &Facts, enemies: [Hand; 2]) -> Option<Standing> {
        let groups_are_plays =
            [Switch::Pair, Switch::Trio, Switch::Bomb].iter().all(|&switch| rules.allows(switch));
        // Three wild cards need no natural one of a rank to make a trio of it.
        let groups = enemies.map(|hand| match wild::apart(rules, hand) {
            Some((_, 3..)) => Hand::DECK,
            _ => wild::groups(rules, hand),
        });
        if !groups_are_plays
            | may_bomb(groups[0])
            | may_bomb(groups[1])
            | (usize::from(facts.chain_count) > CHAIN_LIMIT)
        {
            return None;
        }
        let (either, unbeaten) = (groups[0].union(groups[1]), unbeaten(groups));
        let above = |width: u8| unbeaten[usize::from(width) - 1].without(either.ranks_with(width));
        Some(Standing {
            either,
            unbeaten,
            controls: [above(1).without(facts.soft_ranks()), above(2)],
            weak_chains: facts.weak_chains(
                enemies,
                #[inline(always)]
                |hand, chain| wild::higher_tops(rules, hand, chain),
            ),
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
    let (owed, mut rest) = (node.bar.bombs_owed(node.side()), facts.rest);
    if owed > 0 {
        // A run plays each four of `rest` as a bomb, and may start with the rocket.
        let has_rocket = rules.allows(Switch::Rocket) && rest.contains(Hand::JOKERS);
        let fours = rest.ranks_with(4).size() as u8;
        if has_rocket && fours < owed {
            rest = rest.minus(Hand::JOKERS);
        }
        if fours + u8::from(has_rocket) < owed {
            return None;
        }
    } else if facts.fewest_plays == 1 {
        return Some(strategy);
    }
    let standing = Standing::new(rules, facts, enemies)?;
    let reach = standing.run_out(rest)?;
    // The plays that must stay unbeaten. Controls must also stay above all that the enemies hold.
    let either = standing.either;
    let lowest = [Kind::Single, Kind::Pair, Kind::Trio].map(|kind| {
        let width = kind.width();
        let top = match reach {
            0 => rest.ranks_with_exactly(width).and(standing.unbeaten[width as usize - 1]).next(),
            _ => either.ranks_with(width).highest().or(Some(Rank::at(0))),
        };
        Body { kind, length: 1, top: top.unwrap_or(Rank::BIG_JOKER) }
    });
    for (loser, hand) in enemies.into_iter().enumerate().filter(|(_, hand)| !hand.is_empty()) {
        if hand.len() <= reach.into() {
            return None;
        }
        let mut ceiling = without_new_bombs(rules, strategy.ceilings[loser], hand);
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

/// A larger hand has too many ways to make chains to try them all here.
const MOST_CARDS: usize = 20;

/// A win for `seat`, whose hand `facts` describe, when one of its `enemies` is on lead.
#[inline(always)]
pub(super) fn ambush(
    rules: Rules,
    seat: usize,
    facts: &Facts,
    enemies: [Hand; 2],
) -> Option<Strategy> {
    // Wild cards would let a loser do with fewer fatal plays.
    if !rules.wilds_in(enemies[0].union(enemies[1])).is_empty() {
        return None;
    }
    if facts.slack > 0
        && let Some(strategy) = wait_for(Fatal::by_replies(facts), rules, seat, enemies)
    {
        return Some(strategy);
    }
    wait_for(Fatal::to(rules, facts, enemies)?, rules, seat, enemies)
}

#[inline(always)]
fn wait_for(fatal: Fatal, rules: Rules, seat: usize, enemies: [Hand; 2]) -> Option<Strategy> {
    // A loser makes one fatal play, and then those of the run. But the second loser may also shield
    // a play of the first, by topping it with one that is not fatal.
    let allowed =
        [fatal.shields(enemies[1]), 0].map(|shields| 1 + shields + usize::from(fatal.reach));
    let losers = || (0..2).filter(|&loser| !enemies[loser].is_empty());
    if losers().any(|loser| fatal.without_chains(enemies[loser]) <= allowed[loser]) {
        return None;
    }
    let mut strategy = Strategy::outright(seat, enemies);
    for loser in losers() {
        let (hand, allowed) = (enemies[loser], allowed[loser]);
        // Were he left with fewer cards, playing them singly would make a better split.
        let left = (hand.len() <= MOST_CARDS)
            .then(|| fatal.fewest(rules, hand, FIRST_CHAIN, allowed).saturating_sub(allowed))
            .filter(|&left| left > 0)?;
        strategy.reaches[loser] = (hand.len() - left) as u8;
    }
    Some(strategy)
}

/// The singles and pairs that let the waiting seat in.
#[derive(Clone, Copy)]
struct Fatal {
    singles: RankSet,
    pairs: RankSet,
    /// The most fatal plays that a loser gets to play after that.
    reach: u8,
}

const FIRST_CHAIN: Body = Body { kind: Kind::Straight, length: 0, top: Rank::at(0) };

impl Fatal {
    #[inline(always)]
    fn to(rules: Rules, facts: &Facts, enemies: [Hand; 2]) -> Option<Fatal> {
        // Coming in may break a group, and a wild card broken off one is of another rank.
        if rules.wild().is_some() && !facts.soft_ranks().is_empty() {
            return None;
        }
        if facts.hand.len() == 1 {
            let singles = RankSet::below(facts.hand.ranks_with(1).next()?);
            return Some(Fatal { singles, pairs: RankSet::EMPTY, reach: 0 });
        }
        let standing = Standing::new(rules, facts, enemies)?;
        let (singles, reach) = entry(&standing, facts.rest, 1)?;
        let (pairs, pair_reach) = entry(&standing, facts.rest, 2).unwrap_or_default();
        Some(Fatal { singles, pairs, reach: reach.max(pair_reach) })
    }

    /// A seat with slack need not get the lead: it can get rid of its `n` cards by replies alone. It
    /// keeps its highest `n` for singles, and to lead, and enough of its other pairs for pairs. Every
    /// fatal play then costs the losers a card at least, whatever they hold.
    #[inline(never)]
    fn by_replies(facts: &Facts) -> Fatal {
        let (slack, mut cards) = (usize::from(facts.slack), facts.held.cards());
        let others =
            cards.by_ref().take(slack).fold(Hand::EMPTY, |it, rank| it.plus(Hand::of(rank, 1)));
        let (to_go, mut pairs) = (facts.held.len() - slack, others.ranks_with(2));
        let lowest_pair = std::iter::from_fn(|| pairs.take_highest()).nth((to_go - 1) / 2);
        let below = |rank: Option<Rank>| rank.map_or(RankSet::EMPTY, RankSet::below);
        Fatal { singles: below(cards.next()), pairs: below(lowest_pair), reach: to_go as u8 - 1 }
    }

    /// The most plays of `hand` that top a fatal one and are not fatal. The rocket counts as singles.
    #[inline(always)]
    fn shields(self, hand: Hand) -> usize {
        let low = hand.only(self.singles);
        let pairs = if self.pairs.is_empty() { RankSet::EMPTY } else { low.ranks_with(2) };
        hand.minus(low).len() + pairs.without(self.pairs).size() + low.ranks_with(4).size()
    }

    /// No split of `hand` without straights or pair chains has fewer fatal plays. A lone fatal group
    /// needs one unless it is a kicker, and a trio takes one kicker at most, and a four two.
    #[inline(always)]
    fn without_chains(self, hand: Hand) -> usize {
        let groups = hand.ranks_with_exactly(1).or(hand.ranks_with_exactly(2).and(self.pairs));
        let kickers = hand.ranks_with(3).size() + hand.ranks_with(4).size();
        groups.and(self.singles).size().saturating_sub(kickers)
    }

    /// The same bound for splits with chains, which are taken in order from `first` on. It stops at
    /// any that is no more than `enough`.
    fn fewest(self, rules: Rules, hand: Hand, first: Body, enough: usize) -> usize {
        let mut fewest = self.without_chains(hand);
        // Where no pair is fatal, a chain of them saves nothing.
        let kinds = &[Kind::Straight, Kind::PairChain][..2 - usize::from(self.pairs.is_empty())];
        let _ = kinds.iter().filter(|&&kind| kind >= first.kind).try_for_each(|&kind| {
            rules.bodies_of(kind, hand, &mut |chain| {
                if fewest <= enough {
                    return Break(());
                } else if chain >= first {
                    fewest =
                        fewest.min(self.fewest(rules, hand.minus(chain.cards()), chain, enough));
                }
                Continue(())
            })
        });
        fewest
    }
}

/// The ranks of the groups of `width` on which `rest` gets the lead and runs out, and the most
/// fatal plays that an enemy then makes.
#[inline(always)]
fn entry(standing: &Standing, rest: Hand, width: u8) -> Option<(RankSet, u8)> {
    let (held, index) = (rest.ranks_with(width), usize::from(width) - 1);
    let run_without = |cards| standing.run_out(rest.minus(cards));
    let mut unbeaten = held.and(standing.unbeaten[index]);
    while let Some(rank) = unbeaten.take_highest() {
        if let Some(reach) = run_without(Hand::of(rank, width)) {
            return Some((RankSet::below(rank), reach));
        }
    }
    // It may also come in with a weak group, and win the trick with a control. What tops the weak
    // group is higher than it, and so is no fatal play.
    if let Some(control) = held.and(standing.controls[index]).next()
        && let Some(weak) =
            rest.ranks_with_exactly(width).without(standing.unbeaten[index]).highest()
        && let Some(reach) = run_without(Hand::of(weak, width).plus(Hand::of(control, width)))
    {
        return Some((RankSet::below(weak), reach));
    }
    let bomb = rest.ranks_with(4).next()?;
    Some((RankSet::ALL, run_without(Hand::of(bomb, 4))?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Position, Setup, Side};
    use crate::split::Splitter;

    /// Whether the side of `seat` goes out, or gets it down to `slack` cards, by plain search.
    fn succeeds(position: &Position, seat: usize, slack: usize) -> bool {
        if position.winner().is_some() || position.hands()[seat].len() <= slack {
            return position.winner().is_none_or(|winner| winner == Side::of(seat));
        }
        let mut results =
            position.moves().into_iter().map(|it| succeeds(&position.after(it), seat, slack));
        if position.side() == Side::of(seat) { results.any(|it| it) } else { results.all(|it| it) }
    }

    /// Random deals seldom need every term of the margins.
    #[test]
    fn no_ambush_is_claimed_where_the_losers_just_get_through() {
        for (hands, seat, slack, why) in [
            ("9 3477 5568K", 0, 0, "the king shields a single"),
            ("K 34QQ 345555779T", 0, 0, "a bomb shields a single"),
            ("66R 3344QQ 57TTJJ", 0, 2, "a pair below the fatal singles shields a pair"),
            ("452 3KA", 1, 1, "the second fatal single is the last play"),
            ("557799JJ22 33QQKAR", 1, 4, "only the higher pair can answer"),
        ] {
            let hands: Vec<Hand> = hands.split(' ').map(|it| it.parse().unwrap()).collect();
            let position = Setup::new(Rules::STANDARD, &hands).turn(1 - seat).build().unwrap();
            assert!(!succeeds(&position, seat, slack.into()), "{why}");
            let (splitter, node) = (&mut Splitter::new(Rules::STANDARD), Node::new(&position));
            let facts = Facts::new(splitter, hands[seat], None, slack, &mut Vec::new());
            assert_eq!(ambush(Rules::STANDARD, seat, &facts, node.enemies(seat)), None, "{why}");
        }
    }
}
