//! Works out the [`Strategy`] of a node from those of its children.
//!
//! Where a winner goes out, the losers might hold anything. On the way back up, each turn of a loser
//! lowers his ceiling until it has no move that the proof leaves unanswered. A proof in which he
//! seldom gets a choice therefore holds against many more cards than he had.
//!
//! Lowering a ceiling removes only cards that his real hand lacks.

use super::moves::Candidates;
use super::node::Node;
use super::strategy::{Strategy, Tops, loser_index};
use super::wild;
use crate::cards::{Hand, RankSet};
use crate::game::{Move, Side};
use crate::rules::{Body, Play, Rules};

/// The strategy that plays `chosen` at `node`, and goes on with `later` at `next`.
#[inline(always)]
pub(super) fn winning_with(
    rules: Rules,
    node: &Node,
    chosen: Move,
    next: &Node,
    later: Strategy,
) -> Strategy {
    let mut strategy = before_forced_passes(rules, node, chosen, next, later);
    if let Some(play) = chosen.play() {
        strategy.tops = beaten_by(rules, play, node);
        if !strategy.is_finisher(node.mover()) {
            strategy.helper_uses = strategy.helper_uses.plus(play.cards);
        }
    }
    strategy
}

/// The strategy that goes out with `play`, whatever the losers hold of their `largest` hands.
#[inline(always)]
pub(super) fn going_out(rules: Rules, node: &Node, play: Play, largest: &Node) -> Strategy {
    let mut strategy = Strategy::outright(node.mover(), largest.enemies(node.mover()));
    strategy.tops = beaten_by(rules, play, node);
    // Peasants who win by the cards that they hold together need both their hands.
    if play.cards == node.own_hand() { strategy } else { strategy.without_helper(node) }
}

/// The defender's win where the claimant has too few bombs left: it plays none itself. That holds
/// against any hands with no other bombs, and it does not matter who goes out.
#[inline(always)]
pub(super) fn never_bombing(rules: Rules, node: &Node, largest: &Node) -> Option<Strategy> {
    if node.bar.bombs() == 0 {
        return None;
    }
    let seat = node.bar.claimant().other() as usize;
    let (hands, most) = (node.enemies(seat), largest.enemies(seat));
    (wild::bombs(rules, hands[0]) + wild::bombs(rules, hands[1]) < node.bar.bombs()).then(|| {
        Strategy::outright(seat, [0, 1].map(|at| without_new_bombs(rules, most[at], hands[at])))
    })
}

/// What is under a play does not matter once it is made.
#[inline(always)]
fn beaten_by(rules: Rules, play: Play, node: &Node) -> Tops {
    let body = Node::table_of(rules, play);
    match !node.is_lead() & (body.kind == node.table.kind) & (body.length == node.table.length) {
        true => Tops { lowest: 0, highest: body.top.index() as u8 - 1 },
        false => Tops::ALL,
    }
}

/// Takes `strategy` back from `next` to just after the move. A loser who had to pass in between must
/// still have to: he gains no reply, and the table gets no lower.
#[inline(always)]
fn before_forced_passes(
    rules: Rules,
    node: &Node,
    chosen: Move,
    next: &Node,
    mut strategy: Strategy,
) -> Strategy {
    let table = chosen.play().map_or(node.table, |play| Node::table_of(rules, play));
    let mut seat = node.mover();
    loop {
        seat = if seat + 1 == usize::from(node.seats) { 0 } else { seat + 1 };
        if seat == next.mover() {
            return strategy;
        }
        if Side::of(seat) != strategy.winner() {
            strategy.tops.lowest = table.top.index() as u8;
            let (hand, ceiling) = (node.hands[seat], &mut strategy.ceilings[loser_index(seat)]);
            let bombless = without_new_bombs(rules, *ceiling, hand);
            *ceiling = without_new_replies(rules, bombless, hand, table, RankSet::EMPTY);
        }
    }
}

/// The answers so far to the moves of a node that its mover loses.
pub(super) struct Refutation {
    strategy: Strategy,
    /// Replies that end at these ranks are answered whichever of the mover's cards make them.
    answered: RankSet,
    /// Some legal moves are not tried, since others are at least as good.
    is_pruned: bool,
}

impl Refutation {
    #[inline(always)]
    pub fn new(node: &Node, candidates: &Candidates) -> Refutation {
        let mut strategy = Strategy::NONE;
        // Going out too soon needs no answer, but with more cards the same play would.
        if candidates.falls_short {
            strategy = Strategy::outright(node.side().other() as usize, strategy.ceilings);
            strategy.ceilings[loser_index(node.mover())] = node.own_hand();
        }
        Refutation { strategy, answered: RankSet::EMPTY, is_pruned: candidates.is_pruned }
    }

    /// Adds `answer`, which wins the `next` that `chosen` leads to.
    #[inline(always)]
    pub fn add(&mut self, rules: Rules, node: &Node, chosen: Move, next: &Node, answer: Strategy) {
        let mut answer = before_forced_passes(rules, node, chosen, next, answer);
        let loser = loser_index(node.mover());
        let ceiling = &mut answer.ceilings[loser];
        match chosen.play() {
            // A higher table only leaves him fewer replies, as long as the pass is answered.
            None => self.strategy.tops.highest = answer.tops.highest,
            // This answer does not count on his having spent any card in particular.
            Some(play) if play.kind() == node.table.kind && ceiling.contains(node.own_hand()) => {
                self.answered = self.answered.or(answer.tops.ranks());
            }
            Some(play) => *ceiling = ceiling.common(Hand::DECK.minus(play.cards)).plus(play.cards),
        }
        // A smaller hand that runs out while it owes bombs has lost too.
        if answer.reaches[loser] > 0 || next.bar.bombs_owed(node.side()) == 0 {
            answer.reaches[loser] += chosen.cards().len() as u8;
        }
        self.strategy.merge(answer);
    }

    /// The strategy, once every move has been added.
    #[inline(always)]
    pub fn finish(self, rules: Rules, node: &Node) -> Strategy {
        let Refutation { mut strategy, answered, is_pruned } = self;
        let (hand, table, loser) = (node.own_hand(), node.table, loser_index(node.mover()));
        // The reason for not trying a move may not hold of other cards, his or his partner's. And any
        // new card could be a new kicker.
        if is_pruned
            || table.kind.kicker_width() > 0
                && !wild::higher_tops(rules, hand, table).without(answered).is_empty()
        {
            strategy.tops = Tops::of(node);
            return strategy.without_ceilings(node);
        }
        // Any new card would be a new lead.
        if node.is_lead() {
            strategy.ceilings[loser] = hand;
            return strategy;
        }
        let bombless = without_new_bombs(rules, strategy.ceilings[loser], hand);
        strategy.ceilings[loser] = without_new_replies(rules, bombless, hand, table, answered);
        strategy.tops.lowest = table.top.index() as u8;
        strategy
    }
}

/// Leaves no bomb or rocket but those of `hand`, no other way to make one, and no more wild cards.
#[inline(always)]
pub(super) fn without_new_bombs(rules: Rules, mut ceiling: Hand, hand: Hand) -> Hand {
    if rules.wild().is_some() {
        let wilds = rules.wilds_in(hand);
        ceiling = ceiling.minus(rules.wilds_in(ceiling)).plus(wilds);
        ceiling = at_most(ceiling, hand, RankSet::SUITED, 3_u8.saturating_sub(wilds.len() as u8));
    }
    let mut broken = ceiling.ranks_with(4).without(hand.ranks_with(4));
    if ceiling.contains(Hand::JOKERS)
        && let Some(joker) = Hand::JOKERS.ranks_with(1).without(hand.ranks_with(1)).highest()
    {
        broken = broken.or(RankSet::only(joker));
    }
    ceiling.minus(broken.times(1))
}

/// Leaves no higher body of the shape of `table`, but those of `hand` and those that end at one of
/// the `allowed` ranks. The ceiling has no more wild cards than `hand`.
#[inline(always)]
pub(super) fn without_new_replies(
    rules: Rules,
    mut ceiling: Hand,
    hand: Hand,
    table: Body,
    allowed: RankSet,
) -> Hand {
    let width = table.kind.width();
    if wild::apart(rules, hand).is_some() && (width > 1 || table.length > 1) {
        return without_new_wild_replies(rules, ceiling, hand, table, allowed);
    }
    let allowed = allowed.or(rules.higher_tops(hand, table));
    let new_tops = |ceiling| rules.higher_tops(ceiling, table).without(allowed);
    let cut =
        |ceiling: Hand, ranks| ceiling.minus(ceiling.only(ranks)).plus(ranks.times(width - 1));
    if table.length <= 1 {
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

/// With wild cards, another natural card in a body of his is a new move too: it spends other cards.
#[inline(never)]
fn without_new_wild_replies(
    rules: Rules,
    mut ceiling: Hand,
    hand: Hand,
    table: Body,
    mut allowed: RankSet,
) -> Hand {
    while let Some(top) = wild::higher_tops(rules, ceiling, table).without(allowed).next() {
        let ranks = Body { top, length: table.length.max(1), ..table }.cards().ranks_with(1);
        ceiling = at_most(ceiling, hand, ranks, 0);
        allowed = allowed.or(RankSet::only(top));
    }
    ceiling
}

/// Leaves no more cards of each of `ranks` than `count`, or than `hand` has.
#[inline(always)]
fn at_most(ceiling: Hand, hand: Hand, ranks: RankSet, count: u8) -> Hand {
    ceiling.common(hand.union(ranks.times(count)).union(RankSet::ALL.without(ranks).times(4)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Setup;
    use crate::solve::technique::Techniques;

    #[test]
    fn a_proof_that_leaves_a_move_untried_claims_no_other_cards() {
        // A high kicker on lead and in reply, a wasted wild card, and the lower of two readings.
        for (hands, wild, table) in [
            (["KA", "35666", "79"], None, None),
            (["KA", "35666", "79"], None, Some("4447")),
            (["KA", "6679", "4Q"], Some("9"), Some("55")),
            (["3A", "5678QK", ""], Some("K"), Some("34567")),
        ] {
            let with_wild = |rank: &str| Rules::STANDARD.with_wild(rank.parse().unwrap()).unwrap();
            let rules = wild.map_or(Rules::STANDARD, with_wild);
            let hands = hands.iter().filter(|it| !it.is_empty()).map(|it| it.parse().unwrap());
            let setup = Setup::new(rules, &hands.collect::<Vec<Hand>>()).turn(1);
            let table = table.map(|text| rules.parse_play(text).unwrap());
            let node = Node::new(&table.into_iter().fold(setup, Setup::table).build().unwrap());
            let mut candidates = Candidates::default();
            assert_eq!(candidates.list(rules, Techniques::default(), &node, 0), None);

            let mut refuted = Refutation::new(&node, &candidates);
            for &chosen in &candidates.moves {
                refuted.add(rules, &node, chosen, &node, Strategy::outright(0, [Hand::DECK; 2]));
            }
            let Strategy { ceilings, tops, .. } = refuted.finish(rules, &node);
            assert_eq!((ceilings, tops), (node.enemies(0), Tops::of(&node)), "{node:?}");
        }
    }
}
