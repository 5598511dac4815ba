//! The moves worth trying: the legal ones, less those that another is sure to match.

use std::cmp::Reverse;
use std::ops::ControlFlow::{self, Break, Continue};

use super::dominance::{headroom, keeps_kickers_legal, landings, loose_ranks};
use super::node::Node;
use super::technique::{Technique, Techniques};
use crate::cards::{Hand, Rank, RankSet};
use crate::game::Move;
use crate::rules::{Body, Kind, Play, Rules};

/// The moves of one node that are to be tried, the pass first.
#[derive(Default)]
pub(super) struct Candidates {
    pub moves: Vec<Move>,
    /// Whether any legal move is left out because another is as good.
    pub is_pruned: bool,
    /// Whether any is left out because it goes out with bombs still owed, and so loses.
    pub falls_short: bool,
    /// The fewest cards that end the game.
    to_go: usize,
}

impl Candidates {
    /// Lists those of `node`, whose mover's side has this `slack`. If a play wins at once, it stops
    /// and returns that.
    #[inline(always)]
    pub fn list(
        &mut self,
        rules: Rules,
        techniques: Techniques,
        node: &Node,
        slack: u8,
    ) -> Option<Play> {
        let (hand, table) = (node.own_hand(), (!node.is_lead()).then_some(node.table));
        (self.is_pruned, self.falls_short, self.to_go) = (false, false, node.cards_to_go(slack));
        self.moves.clear();
        self.moves.extend(table.map(|_| Move::Pass));
        if let Some(wild) = rules.wild()
            && (hand.count(wild) > 0 || node.table.kind == Kind::Bomb)
        {
            return self.add_with_wilds(rules, techniques, node, wild).break_value();
        }
        let finish = rules.bodies(hand, table, &mut |body| match body.kind.kicker_width() {
            0 => self.add(node, body.with(Hand::EMPTY), || false),
            _ => self.add_with_kickers(rules, techniques, node, body),
        });
        finish.break_value()
    }

    #[inline(always)]
    fn add(
        &mut self,
        node: &Node,
        play: Play,
        is_needless: impl Fn() -> bool,
    ) -> ControlFlow<Play> {
        if play.cards.len() >= self.to_go {
            if node.bar.bombs_owed(node.side()) <= u8::from(play.kind().is_bomb()) {
                return Break(play);
            }
            self.falls_short = true;
        } else if is_needless() {
            self.is_pruned = true;
        } else {
            self.moves.push(play.into());
        }
        Continue(())
    }

    #[inline(never)]
    fn add_with_kickers(
        &mut self,
        rules: Rules,
        techniques: Techniques,
        node: &Node,
        body: Body,
    ) -> ControlFlow<Play> {
        let (hand, partner) = (node.own_hand(), node.partner_ranks(rules, node.mover()));
        let body_cards = body.cards();
        rules.kicker_sets(hand, body, &mut |kickers| {
            let play = Play::natural(body, body_cards.plus(kickers));
            self.add(node, play, || {
                techniques.uses(Technique::LowKickers)
                    && has_lower_kicker(rules, hand, play, kickers, partner)
            })
        })
    }

    #[inline(never)]
    fn add_with_wilds(
        &mut self,
        rules: Rules,
        techniques: Techniques,
        node: &Node,
        wild: Rank,
    ) -> ControlFlow<Play> {
        let (hand, partner) = (node.own_hand(), node.partner_ranks(rules, node.mover()));
        let first = self.moves.len();
        rules.try_for_each_play(hand, node.table_play(rules), |play| {
            self.add(node, play, || {
                techniques.uses(Technique::Thrift) && wastes_wild(hand, play, wild, partner)
                    || techniques.uses(Technique::LowKickers)
                        && has_lower_kicker(rules, hand, play, play.kickers(), partner)
            })
        })?;
        // Of two readings of one shape, the higher leaves fewer replies. Only a partner could mind.
        if techniques.uses(Technique::Thrift) && partner.is_empty() {
            let shape = |it: &Move| it.play().map(|play| (play.kind(), play.length(), play.cards));
            let count = self.moves.len();
            self.moves[first..].sort_unstable_by_key(|it| (shape(it), Reverse(it.play())));
            self.moves.dedup_by_key(|it| shape(it));
            self.is_pruned |= self.moves.len() < count;
        }
        Continue(())
    }
}

/// Whether the play spends a wild card where a natural one that it leaves behind, of a lower rank
/// than the wild, would do. The swap puts the same body on the table, and leaves a wild card in
/// that one's place. It can stand for it in any later play, and among wild cards alone it is higher,
/// as if raised (see `dominance`). It cannot make up a hard bomb, and four are no trio with a kicker.
fn wastes_wild(hand: Hand, play: Play, wild: Rank, partner: RankSet) -> bool {
    let (left, spent) = (hand.minus(play.cards), play.cards.count(wild));
    if spent == 0 || left.count(wild) == 3 || spent == 1 && play.kind() == Kind::Bomb {
        return false;
    }
    let (body, kickers) = (play.body(), play.kickers());
    let as_kickers = match play.kind().kicker_width() {
        1 if kickers.count(wild) > 0 => RankSet::ALL.without(body.union(kickers).ranks_with(1)),
        2 => kickers.ranks_with_exactly(1),
        _ => RankSet::EMPTY,
    };
    let places = body.minus(body.common(play.cards)).ranks_with(1).or(as_kickers);
    let spares = left.ranks_with(1).without(left.ranks_with(4)).and(RankSet::below(wild));
    spares.and(places).highest().is_some_and(|spare| headroom(spare, partner).has(wild))
}

/// Whether the play leaves behind a loose group that could take the place of a higher kicker. That
/// swap puts the same body on the table and leaves the same hand with the group raised, which is
/// at least as good (see `dominance`). Each swap lowers the kickers, so some choice survives.
fn has_lower_kicker(rules: Rules, hand: Hand, play: Play, kickers: Hand, partner: RankSet) -> bool {
    let width = play.kind().kicker_width();
    if width == 0 {
        return false;
    }
    let left = hand.minus(play.cards);
    let spares = left
        .ranks_with_exactly(width)
        .and(loose_ranks(rules, left))
        .without(play.cards.union(play.body()).ranks_with(1));
    kickers.ranks_with(width).and(landings(rules, left)).any(|kicker| {
        spares.and(RankSet::below(kicker)).highest().is_some_and(|spare| {
            headroom(spare, partner).has(kicker)
                && keeps_kickers_legal(left, left.count(kicker) + width, kicker)
        })
    })
}
