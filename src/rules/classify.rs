//! Says what a set of cards is. It shares no logic with the generator, so that each checks the
//! other.

use super::{Body, Kind, Play, Rules, Switch};
use crate::cards::{Hand, Rank, RankSet};

impl Rules {
    /// The play that `cards` make: the first of their [`readings`](Self::readings).
    pub fn classify(self, cards: Hand) -> Option<Play> {
        self.readings(cards).next()
    }

    /// Every way to read `cards` as one play: a type without wings first, then the highest.
    pub fn readings(self, cards: Hand) -> impl Iterator<Item = Play> {
        let shapes = Kind::ALL.iter().filter_map(move |&kind| self.shape(kind, cards.len()));
        let wilds = self.wilds_in(cards).len() as u8;
        let wild = self.wild().filter(|_| wilds > 0);
        shapes.flat_map(move |(kind, length)| {
            Rank::all()
                .rev()
                .filter(move |&top| cards.count(top) + wilds >= kind.width())
                .map(move |top| Body { kind, length, top })
                .filter(move |&body| self.is_body(body))
                .map(move |body| Play { body, cards, wild })
                .filter(move |&play| self.kickers_meant(play).is_some())
        })
    }

    /// The cards that a play stands for. A wild kicker is its own rank where it can be, and
    /// otherwise the lowest that fits.
    pub fn stands_for(self, play: Play) -> Hand {
        self.kickers_meant(play).map_or(play.cards, |kickers| play.body().plus(kickers))
    }

    /// Legal kickers that are left to stand for once the cards have made the body, if they can.
    #[inline]
    fn kickers_meant(self, play: Play) -> Option<Hand> {
        match play.wild {
            None => {
                play.cards.checked_sub(play.body()).filter(|&it| self.are_kickers(play.body, it))
            }
            Some(wild) => self.kickers_meant_with(wild, play),
        }
    }

    fn kickers_meant_with(self, wild: Rank, Play { body, cards, .. }: Play) -> Option<Hand> {
        let natural = cards.minus(Hand::of(wild, cards.count(wild)));
        if natural.is_empty() {
            return (body.cards() == cards).then_some(Hand::EMPTY);
        }
        let held = body.cards().common(natural);
        let missing = body.cards().minus(held);
        let spare = cards.count(wild).checked_sub(missing.len() as u8)?;
        let ranks: Vec<Rank> = [wild].into_iter().chain(RankSet::SUITED).collect();
        let wants_joker = missing.cards().any(Rank::is_joker);
        self.completed(body, natural.minus(held), spare, &ranks).filter(|_| !wants_joker)
    }

    /// The first way in which `spare` more cards of `ranks` make `kickers` legal.
    fn completed(self, body: Body, kickers: Hand, spare: u8, ranks: &[Rank]) -> Option<Hand> {
        if spare == 0 {
            return self.are_kickers(body, kickers).then_some(kickers);
        }
        (0..ranks.len()).filter(|&at| kickers.count(ranks[at]) < 4).find_map(|at| {
            self.completed(body, kickers.plus(Hand::of(ranks[at], 1)), spare - 1, &ranks[at..])
        })
    }

    /// The shape of this kind that has `size` cards.
    fn shape(self, kind: Kind, size: usize) -> Option<(Kind, u8)> {
        let per_rank = match kind {
            Kind::Rocket => 2,
            _ => usize::from(kind.width() + kind.kicker_width() * kind.kicker_count(1)),
        };
        let length = (size / per_rank) as u8;
        let fits = size.is_multiple_of(per_rank)
            && (kind.min_length()..=self.max_length(kind)).contains(&length);
        (fits && self.allows_kind(kind)).then_some((kind, length))
    }

    fn is_body(self, Body { kind, length, top }: Body) -> bool {
        if !kind.is_chain() {
            return kind != Kind::Rocket || top == Rank::BIG_JOKER;
        }
        let below_three =
            if kind == Kind::Straight && self.allows(Switch::LowStraights) { 2 } else { 0 };
        top <= Rank::ACE && usize::from(length) <= top.index() + 1 + below_three
    }

    /// The shape has already fixed how many cards `kickers` holds.
    fn are_kickers(self, body: Body, kickers: Hand) -> bool {
        let both_jokers = kickers.contains(Hand::JOKERS);
        let mut held = Rank::all().filter(|&rank| kickers.count(rank) > 0);
        if held.clone().any(|rank| body.cards().count(rank) > 0) {
            return false;
        }
        let repeats = |rank| kickers.count(rank) > body.kind.kicker_width();
        if self.allows(Switch::DistinctKickers) && held.clone().any(repeats) {
            return false;
        }
        if body.kind.kicker_width() == 2 {
            return held.all(|rank| match kickers.count(rank) {
                1 => rank.is_joker() && both_jokers && self.allows(Switch::JokerPair),
                4 => body.kind == Kind::FourPairs && self.allows(Switch::FourAsPairs),
                count => count == 2,
            });
        }
        (!both_jokers || self.allows(Switch::JokerKickers))
            && held.all(|rank| {
                let adjacent = rank <= Rank::ACE
                    && (rank.index() + 1 == body.bottom().index()
                        || rank.index() == body.top.index() + 1);
                let count = kickers.count(rank);
                (count < 4 || self.allows(Switch::FourAsWings))
                    && (count < 3 || !adjacent || self.allows(Switch::AdjacentWings))
            })
    }
}
