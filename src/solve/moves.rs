//! The moves worth trying: the legal ones, less those that another is sure to match.

use std::ops::ControlFlow::{self, Break, Continue};

use super::dominance::{headroom, keeps_kickers_legal, loose_ranks};
use super::node::Node;
use super::technique::{Technique, Techniques};
use crate::cards::{Hand, RankSet};
use crate::game::Move;
use crate::rules::{Body, Play, Rules};

/// The moves of one node that are to be tried, the pass first.
#[derive(Default)]
pub(super) struct Candidates {
    pub moves: Vec<Move>,
    /// Whether any legal move is left out.
    pub is_pruned: bool,
}

impl Candidates {
    /// Lists those of `node`. If a play empties the hand, it stops and returns that.
    #[inline(always)]
    pub fn list(&mut self, rules: Rules, techniques: Techniques, node: &Node) -> Option<Play> {
        let (hand, table) = (node.own_hand(), (!node.is_lead()).then_some(node.table));
        self.is_pruned = false;
        self.moves.clear();
        self.moves.extend(table.map(|_| Move::Pass));
        let finish = rules.bodies(hand, table, &mut |body| {
            if body.kind.kicker_width() > 0 {
                return self.add_with_kickers(rules, techniques, node, body);
            }
            let play = body.with(Hand::EMPTY);
            self.moves.push(play.into());
            if play.cards == hand { Break(play) } else { Continue(()) }
        });
        finish.break_value()
    }

    #[inline(never)]
    fn add_with_kickers(
        &mut self,
        rules: Rules,
        techniques: Techniques,
        node: &Node,
        body: Body,
    ) -> ControlFlow<Play> {
        let (hand, partner) = (node.own_hand(), node.partner_ranks(node.mover()));
        let body_cards = body.cards();
        rules.kicker_sets(hand, body, &mut |kickers| {
            let play = Play::natural(body, body_cards.plus(kickers));
            if play.cards == hand {
                return Break(play);
            }
            let is_needless = techniques.uses(Technique::LowKickers)
                && has_lower_kicker(rules, hand, play, kickers, partner);
            self.is_pruned |= is_needless;
            self.moves.extend((!is_needless).then_some(Move::Play(play)));
            Continue(())
        })
    }
}

/// Whether the play leaves behind a loose group that could take the place of a higher kicker. That
/// swap puts the same body on the table and leaves the same hand with the group raised, which is
/// at least as good (see `dominance`). Each swap lowers the kickers, so some choice survives.
fn has_lower_kicker(rules: Rules, hand: Hand, play: Play, kickers: Hand, partner: RankSet) -> bool {
    let width = play.kind().kicker_width();
    let left = hand.minus(play.cards);
    let spares = left
        .ranks_with_exactly(width)
        .and(loose_ranks(rules, left))
        .without(play.cards.ranks_with(1));
    kickers.ranks_with(width).any(|kicker| {
        spares.and(RankSet::below(kicker)).highest().is_some_and(|spare| {
            headroom(spare, partner).has(kicker)
                && keeps_kickers_legal(left, left.count(kicker) + width, kicker)
        })
    })
}
