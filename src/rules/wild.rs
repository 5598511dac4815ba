//! Lists the plays of a hand under rules with a wild rank: every way to spend its cards on each
//! body, including those that spend a wild card and keep the natural one.

use std::ops::ControlFlow::{self, Continue};

use super::generate::choose;
use super::{Body, Kind, Play, Rules};
use crate::cards::{Hand, Rank, RankSet};

impl Rules {
    pub(super) fn wild_plays<B>(
        self,
        hand: Hand,
        wild: Rank,
        table: Option<Play>,
        visit: &mut dyn FnMut(Play) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let wilds = hand.count(wild);
        let natural = hand.minus(Hand::of(wild, wilds));
        self.wild_bodies(natural, wilds, table, &mut |body, held, spare| {
            self.wild_kickers(natural, body, spare, &mut |kickers, as_kickers| {
                let suited = held.only(RankSet::SUITED);
                (0..=spare - as_kickers).try_for_each(|replaced| {
                    let spent = wilds - spare + as_kickers + replaced;
                    choose(suited, 1, replaced, Hand::EMPTY, &mut |kept| {
                        let cards = held.minus(kept).plus(kickers).plus(Hand::of(wild, spent));
                        let play = Play { body, cards, wild: (spent > 0).then_some(wild) };
                        // Cards that are all wild are their own rank.
                        let legal = cards.len() > spent.into() || cards == body.cards();
                        if legal && table.is_none_or(|table| play.beats(table)) {
                            visit(play)?;
                        }
                        Continue(())
                    })
                })
            })
        })
    }

    /// Visits each body that `natural` cards and `wilds` wild ones can make, with the most natural
    /// cards that it can take and the wild cards then left. Each beats `table`, but that on a bomb
    /// every bomb is listed, since its grade depends on what is spent.
    pub(crate) fn wild_bodies<B>(
        self,
        natural: Hand,
        wilds: u8,
        table: Option<Play>,
        visit: &mut impl FnMut(Body, Hand, u8) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let reach = (0..wilds).fold(natural, |reach, _| {
            reach.plus(RankSet::SUITED.without(reach.ranks_with(4)).times(1))
        });
        let below_any_bomb = Body { kind: Kind::Single, length: 1, top: Rank::BIG_JOKER };
        let table = table.map(|it| if it.kind() == Kind::Bomb { below_any_bomb } else { it.body });
        self.bodies(reach, table, &mut |body| {
            let held = body.cards().common(natural);
            match wilds.checked_sub(body.cards().minus(held).len() as u8) {
                Some(spare) => visit(body, held, spare),
                None => Continue(()),
            }
        })
    }

    /// Visits each way to spend `natural` cards and at most `spare` wild ones on the kickers of
    /// `body`, as the natural cards and the number of wild ones. No play has so many ranks that a
    /// kicker of wild cards alone could not find one to stand for.
    pub(crate) fn wild_kickers<B>(
        self,
        natural: Hand,
        body: Body,
        spare: u8,
        visit: &mut dyn FnMut(Hand, u8) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (width, count) = (body.kind.kicker_width(), body.kind.kicker_count(body.length));
        if count == 0 {
            return visit(Hand::EMPTY, 0);
        }
        let others = natural.only(RankSet::SUITED.without(body.cards().ranks_with(1)));
        for all_wild in 0..=count.min(spare / width) {
            // A half is a pair of one natural card and one wild. Two halves of a rank would spend
            // the same cards as a natural pair and a wild one.
            let most_halves = (width - 1) * (count - all_wild).min(spare - all_wild * width);
            for halves in 0..=most_halves {
                self.some_kickers(natural, body, count - all_wild - halves, &mut |whole| {
                    let open = match self.repeats_pairs(body) {
                        true => others.minus(whole.only(RankSet::SUITED)).ranks_with(1),
                        false => others.ranks_with(1).without(whole.ranks_with(1)),
                    };
                    choose(open.times(1), 1, halves, whole, &mut |kickers| {
                        visit(kickers, all_wild * width + halves)
                    })
                })?;
            }
        }
        Continue(())
    }
}
