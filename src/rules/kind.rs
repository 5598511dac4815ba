//! The types of play.

use std::fmt;

use super::Switch;
use crate::say;
use crate::text::{Lang, Message, Phrase};

/// A type of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// `3`
    Single,
    /// `33`
    Pair,
    /// `333`
    Trio,
    /// `333` with `4`
    TrioSingle,
    /// `333` with `44`
    TrioPair,
    /// `34567`
    Straight,
    /// `334455`
    PairChain,
    /// `333444`
    Airplane,
    /// `333444` with `5` and `6`
    AirplaneSingles,
    /// `333444` with `55` and `66`
    AirplanePairs,
    /// `3333` with `4` and `5`
    FourSingles,
    /// `3333` with `44` and `55`
    FourPairs,
    /// `3333`
    Bomb,
    /// `BR`
    Rocket,
}

impl Kind {
    /// Every type, in the order in which moves are listed.
    pub const ALL: &'static [Kind] = &[
        Kind::Single,
        Kind::Pair,
        Kind::Trio,
        Kind::TrioSingle,
        Kind::TrioPair,
        Kind::Straight,
        Kind::PairChain,
        Kind::Airplane,
        Kind::AirplaneSingles,
        Kind::AirplanePairs,
        Kind::FourSingles,
        Kind::FourPairs,
        Kind::Bomb,
        Kind::Rocket,
    ];

    /// The switch that allows this type. Singles are always allowed.
    pub const fn switch(self) -> Option<Switch> {
        Some(match self {
            Kind::Single => return None,
            Kind::Pair => Switch::Pair,
            Kind::Trio => Switch::Trio,
            Kind::TrioSingle => Switch::TrioSingle,
            Kind::TrioPair => Switch::TrioPair,
            Kind::Straight => Switch::Straight,
            Kind::PairChain => Switch::PairChain,
            Kind::Airplane => Switch::Airplane,
            Kind::AirplaneSingles => Switch::AirplaneSingles,
            Kind::AirplanePairs => Switch::AirplanePairs,
            Kind::FourSingles => Switch::FourSingles,
            Kind::FourPairs => Switch::FourPairs,
            Kind::Bomb => Switch::Bomb,
            Kind::Rocket => Switch::Rocket,
        })
    }

    /// A stable identifier, such as `trio-pair`: the name of its switch, or `single`.
    pub const fn id(self) -> &'static str {
        match self.switch() {
            Some(switch) => switch.name(),
            None => "single",
        }
    }

    /// Whether this is a bomb or the rocket, which can be played on other types.
    pub const fn is_bomb(self) -> bool {
        matches!(self, Kind::Bomb | Kind::Rocket)
    }

    pub(crate) const fn is_chain(self) -> bool {
        self.min_length() > 1
    }

    /// Cards of each rank in the body.
    pub(crate) const fn width(self) -> u8 {
        match self {
            Kind::Single | Kind::Straight | Kind::Rocket => 1,
            Kind::Pair | Kind::PairChain => 2,
            Kind::FourSingles | Kind::FourPairs | Kind::Bomb => 4,
            _ => 3,
        }
    }

    /// The fewest ranks in the body, the rocket counting as one.
    pub(crate) const fn min_length(self) -> u8 {
        match self {
            Kind::Straight => 5,
            Kind::PairChain => 3,
            Kind::Airplane | Kind::AirplaneSingles | Kind::AirplanePairs => 2,
            _ => 1,
        }
    }

    /// Cards in each kicker: 0 where there are none.
    pub(crate) const fn kicker_width(self) -> u8 {
        match self {
            Kind::TrioSingle | Kind::AirplaneSingles | Kind::FourSingles => 1,
            Kind::TrioPair | Kind::AirplanePairs | Kind::FourPairs => 2,
            _ => 0,
        }
    }

    /// How many kickers go with a body of `length` ranks.
    pub(crate) const fn kicker_count(self, length: u8) -> u8 {
        match self {
            Kind::FourSingles | Kind::FourPairs => 2,
            _ if self.kicker_width() == 0 => 0,
            _ => length,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.in_lang(Lang::English))
    }
}

impl Message for Kind {
    fn phrase(&self) -> Phrase {
        match self {
            Kind::Single => say!("single", "单张"),
            Kind::Pair => say!("pair", "对子"),
            Kind::Trio => say!("trio", "三张"),
            Kind::TrioSingle => say!("trio with single", "三带一"),
            Kind::TrioPair => say!("trio with pair", "三带二"),
            Kind::Straight => say!("straight", "顺子"),
            Kind::PairChain => say!("pair chain", "连对"),
            Kind::Airplane => say!("airplane", "飞机"),
            Kind::AirplaneSingles => say!("airplane with singles", "飞机带单"),
            Kind::AirplanePairs => say!("airplane with pairs", "飞机带对"),
            Kind::FourSingles => say!("four with two singles", "四带二"),
            Kind::FourPairs => say!("four with two pairs", "四带两对"),
            Kind::Bomb => say!("bomb", "炸弹"),
            Kind::Rocket => say!("rocket", "王炸"),
        }
    }
}
