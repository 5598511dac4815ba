//! A play: the cards that are spent, and what they stand for.

use std::fmt;

use super::Kind;
use crate::cards::{Hand, Rank, RankSet};
use crate::text::{Message, Phrase};

/// What a play stands for in a comparison: everything but the kickers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(align(4))]
pub(crate) struct Body {
    pub kind: Kind,
    /// The number of ranks, the rocket counting as one.
    pub length: u8,
    /// The rank at the high end. It orders low straights too: `A2345` ends at the five.
    pub top: Rank,
}

impl Body {
    pub const ROCKET: Body = Body { kind: Kind::Rocket, length: 1, top: Rank::BIG_JOKER };

    /// Bombs are taken to be of one [`Grade`].
    pub const fn beats(self, other: Body) -> bool {
        if self.kind as u8 == other.kind as u8 {
            self.length == other.length && self.top.index() > other.top.index()
        } else {
            self.kind.is_bomb() && !matches!(other.kind, Kind::Rocket)
        }
    }

    /// The rank at the low end.
    pub const fn bottom(self) -> Rank {
        match (self.top.index() + 1).checked_sub(self.length as usize) {
            Some(index) => Rank::at(index),
            None => Rank::at(self.top.index() + 14 - self.length as usize),
        }
    }

    pub const fn cards(self) -> Hand {
        let (end, length) = (self.top.index() + 1, self.length as usize);
        if matches!(self.kind, Kind::Rocket) {
            Hand::JOKERS
        } else if length <= end {
            RankSet::span(end - length, length).times(self.kind.width())
        } else {
            let below_three = RankSet::span(self.bottom().index(), length - end);
            RankSet::span(0, end).times(1).plus(below_three.times(1))
        }
    }

    /// The caller knows that these are legal kickers for this body.
    pub const fn with(self, kickers: Hand) -> Play {
        Play::natural(self, self.cards().plus(kickers))
    }
}

/// The grades of bomb, from the lowest. Within one, rank decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// Made up with wild cards (软炸).
    Soft,
    /// Four natural cards (硬炸).
    Hard,
    /// The four wild cards.
    Wild,
    /// Both jokers.
    Rocket,
}

/// A set of cards with its reading. Some rule sets read one set in several ways:
/// `333444555666` may be four trios, or three with wings.
///
/// Plays come from [`Rules`](super::Rules), and display as their cards.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Play {
    pub(crate) body: Body,
    pub(crate) cards: Hand,
    /// The wild rank, if any of the cards is wild.
    pub(crate) wild: Option<Rank>,
}

impl Play {
    /// The caller knows that `cards` make this body, and that none of them is wild.
    pub(crate) const fn natural(body: Body, cards: Hand) -> Play {
        Play { body, cards, wild: None }
    }

    /// All the cards that are spent, kickers included.
    pub const fn cards(self) -> Hand {
        self.cards
    }

    /// The type of play.
    pub const fn kind(self) -> Kind {
        self.body.kind
    }

    /// The number of ranks in a chain's body, and 1 for any other play.
    pub const fn length(self) -> usize {
        self.body.length as usize
    }

    /// The rank at the high end of the body, by which plays of one shape compare.
    pub const fn rank(self) -> Rank {
        self.body.top
    }

    /// What the cards without the kickers stand for.
    pub const fn body(self) -> Hand {
        self.body.cards()
    }

    /// The cards spent as kickers or wings.
    pub const fn kickers(self) -> Hand {
        let Some(wild) = self.wild else { return self.cards.minus(self.body()) };
        let held = self.body().common(self.cards);
        self.cards.minus(held).minus(Hand::of(wild, self.body().minus(held).len() as u8))
    }

    /// The cards as a player lays them down: the body from its low end, then the kickers. A wild
    /// card lies in the place that it fills.
    pub fn layout(self) -> impl Iterator<Item = Rank> + Clone {
        let below_three = self.length().saturating_sub(self.rank().index() + 1);
        let low_end = RankSet::span(self.body.bottom().index(), below_three).times(1);
        let places = low_end.cards().chain(self.body().minus(low_end).cards());
        let body = places.scan(self.cards, move |left, place| {
            let card = self.wild.filter(|_| left.count(place) == 0).unwrap_or(place);
            *left = left.minus(Hand::of(card, 1));
            Some(card)
        });
        body.chain(self.kickers().cards())
    }

    /// The grade of a bomb or the rocket.
    pub fn grade(self) -> Option<Grade> {
        match (self.kind(), self.wild) {
            (Kind::Bomb, None) => Some(Grade::Hard),
            (Kind::Bomb, Some(wild)) if wild == self.rank() => Some(Grade::Wild),
            (Kind::Bomb, Some(_)) => Some(Grade::Soft),
            (Kind::Rocket, _) => Some(Grade::Rocket),
            _ => None,
        }
    }

    /// Whether this play may be put on `other`.
    #[inline]
    pub fn beats(self, other: Play) -> bool {
        match (self.kind(), other.kind()) {
            (Kind::Bomb, Kind::Bomb) => (self.grade(), self.rank()) > (other.grade(), other.rank()),
            _ => self.body.beats(other.body),
        }
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cards.fmt(f)
    }
}

impl Message for Play {
    fn phrase(&self) -> Phrase {
        self.cards.phrase()
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({})", self.kind(), self.layout().map(Rank::symbol).collect::<String>())?;
        self.wild.map_or(Ok(()), |_| write!(f, "={}", self.body()))
    }
}
