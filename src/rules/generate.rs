//! Lists the plays in a hand without allocating. The classifier is written apart from this, and
//! the two are tested against each other.

use std::ops::ControlFlow::{self, Continue};

use super::{Body, Kind, Play, Rules, Switch};
use crate::cards::{Hand, Rank, RankSet};

impl Rules {
    /// Every play in `hand` that beats `table`, or every lead if the table is empty.
    /// The order is by type, length, rank, then lowest kickers.
    ///
    /// ```
    /// use ddz::Rules;
    ///
    /// let table = Rules::STANDARD.parse_play("55")?;
    /// let replies = Rules::STANDARD.plays("4477BR".parse()?, Some(table));
    /// assert_eq!(replies.iter().map(|play| play.to_string()).collect::<Vec<_>>(), ["77", "BR"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn plays(self, hand: Hand, table: Option<Play>) -> Vec<Play> {
        let mut plays = Vec::new();
        self.for_each_play(hand, table, |play| plays.push(play));
        plays
    }

    /// Visits what [`plays`](Self::plays) lists, without allocating.
    pub fn for_each_play(self, hand: Hand, table: Option<Play>, mut visit: impl FnMut(Play)) {
        let _ = self.try_for_each_play::<()>(hand, table, |play| {
            visit(play);
            Continue(())
        });
    }

    /// As [`for_each_play`](Self::for_each_play), stopping when `visit` breaks.
    pub fn try_for_each_play<B>(
        self,
        hand: Hand,
        table: Option<Play>,
        mut visit: impl FnMut(Play) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if let Some(wild) = self.wild() {
            return self.wild_plays(hand, wild, table, &mut visit);
        }
        self.bodies(hand, table.map(|play| play.body), &mut |body| {
            let cards = body.cards();
            self.kicker_sets(hand, body, &mut |kickers| {
                visit(Play::natural(body, cards.plus(kickers)))
            })
        })
    }

    /// Visits each body in `hand` that beats `table`, whether or not there are kickers for it. Like
    /// [`kicker_sets`](Self::kicker_sets) and the lists of tops, it takes no card to be wild.
    #[inline]
    pub(crate) fn bodies<B>(
        self,
        hand: Hand,
        table: Option<Body>,
        visit: &mut impl FnMut(Body) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let Some(table) = table else {
            for &kind in Kind::ALL {
                if self.allows_kind(kind) && !hand.ranks_with(kind.width()).is_empty() {
                    self.bodies_of(kind, hand, visit)?;
                }
            }
            return Continue(());
        };
        for top in self.body_tops(hand, table.kind, table.length).and(RankSet::above(table.top)) {
            visit(Body { top, ..table })?;
        }
        for bomb in [Kind::Bomb, Kind::Rocket] {
            if table.kind < bomb {
                for top in self.body_tops(hand, bomb, 1) {
                    visit(Body { kind: bomb, length: 1, top })?;
                }
            }
        }
        Continue(())
    }

    /// Visits each body of one `kind` in `hand`, by length and then by rank.
    #[inline(always)]
    pub(crate) fn bodies_of<B>(
        self,
        kind: Kind,
        hand: Hand,
        visit: &mut impl FnMut(Body) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for length in kind.min_length().. {
            let tops = self.body_tops(hand, kind, length);
            if tops.is_empty() {
                break;
            }
            for top in tops {
                visit(Body { kind, length, top })?;
            }
        }
        Continue(())
    }

    /// False only if `hand` has no straight that starts at the ace or the two.
    #[inline(always)]
    pub(crate) fn may_have_low_straight(self, hand: Hand) -> bool {
        const TWO_TO_FIVE: Hand = RankSet::span(0, 3).or(RankSet::only(Rank::TWO)).times(1);
        self.allows(Switch::LowStraights) && hand.contains(TWO_TO_FIVE)
    }

    /// The high ends of the bodies in `hand` that have the shape of `body`, which these rules
    /// allow, and beat it.
    #[inline(always)]
    pub(crate) fn higher_tops(self, hand: Hand, body: Body) -> RankSet {
        let tops = match body.length {
            // Nothing is above the rocket, so it needs no case of its own.
            0 | 1 => hand.ranks_with(body.kind.width()),
            _ => self.allowed_tops(hand, body.kind, body.length),
        };
        tops.and(RankSet::above(body.top))
    }

    /// The high ends of the bodies of one shape in `hand`.
    #[inline(always)]
    pub(crate) fn body_tops(self, hand: Hand, kind: Kind, length: u8) -> RankSet {
        if !self.allows_kind(kind) || length > self.max_length(kind) {
            return RankSet::EMPTY;
        }
        self.allowed_tops(hand, kind, length)
    }

    #[inline(always)]
    fn allowed_tops(self, hand: Hand, kind: Kind, length: u8) -> RankSet {
        let held = hand.ranks_with(kind.width());
        match kind {
            Kind::Rocket if hand.contains(Hand::JOKERS) => RankSet::span(Rank::COUNT - 1, 1),
            Kind::Rocket => RankSet::EMPTY,
            _ if !kind.is_chain() => held,
            Kind::Straight if self.may_have_low_straight(hand) => {
                held.run_ends(length.into()).or(low_straight_tops(hand, length))
            }
            _ => held.run_ends(length.into()),
        }
    }
}

/// The high ends of the straights of `length` that start at the ace or the two.
fn low_straight_tops(hand: Hand, length: u8) -> RankSet {
    let ends = [length - 3, length - 2].map(usize::from);
    ends.into_iter()
        .filter(|&end| end <= Rank::ACE.index())
        .filter(|&end| {
            hand.contains(Body { kind: Kind::Straight, length, top: Rank::at(end) }.cards())
        })
        .fold(RankSet::EMPTY, |tops, end| tops.or(RankSet::span(end, 1)))
}

impl Rules {
    /// Visits each legal set of kickers for `body`, lowest first: just the empty set for a type
    /// without kickers. `hand` may include the body or not.
    #[inline]
    pub(crate) fn kicker_sets<B>(
        self,
        hand: Hand,
        body: Body,
        visit: &mut impl FnMut(Hand) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if body.kind.kicker_width() == 0 {
            return visit(Hand::EMPTY);
        }
        self.some_kickers(hand, body, body.kind.kicker_count(body.length), visit)
    }

    /// Visits each set of `count` kickers that may go with `body` together.
    #[inline]
    pub(super) fn some_kickers<B>(
        self,
        hand: Hand,
        body: Body,
        count: u8,
        visit: &mut impl FnMut(Hand) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let body_ranks = body.cards().ranks_with(1);
        let others = hand.only(RankSet::ALL.without(body_ranks));
        if body.kind.kicker_width() == 1 {
            let pool = self.single_kicker_pool(others, body_ranks);
            let both_jokers = self.allows(Switch::JokerKickers);
            return choose(pool, 1, count, Hand::EMPTY, &mut |kickers| {
                if both_jokers || !kickers.contains(Hand::JOKERS) {
                    visit(kickers)?;
                }
                Continue(())
            });
        }
        let mut pool = others.ranks_with(2).times(2);
        if self.repeats_pairs(body) {
            pool = pool.plus(others.ranks_with(4).times(2));
        }
        choose(pool, 2, count, Hand::EMPTY, visit)?;
        if count > 0 && self.allows(Switch::JokerPair) && others.contains(Hand::JOKERS) {
            choose(pool, 2, count - 1, Hand::JOKERS, visit)?;
        }
        Continue(())
    }

    /// Whether two pairs of one rank may go with `body`.
    pub(super) fn repeats_pairs(self, body: Body) -> bool {
        body.kind == Kind::FourPairs
            && self.allows(Switch::FourAsPairs)
            && !self.allows(Switch::DistinctKickers)
    }

    /// `others`, cut down to as many of each rank as may serve as single kickers.
    fn single_kicker_pool(self, others: Hand, body_ranks: RankSet) -> Hand {
        if self.allows(Switch::DistinctKickers) {
            return others.ranks_with(1).times(1);
        }
        let mut pool = others;
        if !self.allows(Switch::FourAsWings) {
            pool = pool.minus(pool.ranks_with(4).times(1));
        }
        if !self.allows(Switch::AdjacentWings) {
            let adjacent = body_ranks.widened().and(RankSet::CHAINABLE);
            pool = pool.minus(pool.ranks_with(4).and(adjacent).times(1));
            pool = pool.minus(pool.ranks_with(3).and(adjacent).times(1));
        }
        pool
    }
}

/// Adds `count` more kickers of `width` cards from `pool` to `chosen`, in every way.
pub(super) fn choose<B>(
    pool: Hand,
    width: u8,
    count: u8,
    chosen: Hand,
    visit: &mut impl FnMut(Hand) -> ControlFlow<B>,
) -> ControlFlow<B> {
    if count == 0 {
        return visit(chosen);
    }
    for rank in pool.ranks_with(width) {
        let kicker = Hand::of(rank, width);
        if count == 1 {
            visit(chosen.plus(kicker))?;
        } else {
            let rest = pool.only(RankSet::from_index(rank.index())).minus(kicker);
            choose(rest, width, count - 1, chosen.plus(kicker), visit)?;
        }
    }
    Continue(())
}
