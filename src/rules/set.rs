//! Rule sets, and the switches that they are made of.

use std::fmt;
use std::str::FromStr;

use super::{Kind, RulesError, UnknownName};
use crate::cards::{Hand, Rank};
use crate::say;
use crate::text::{Lang, Message, Phrase};

/// The most cards in one play, [`Switch::LongChains`] aside: a landlord's whole hand.
const PLAY_CARDS_LIMIT: u8 = 20;

/// Each switch has a bit below this one. From here up is one more than the wild rank's index.
const WILD_SHIFT: u32 = 24;

/// The bit that each kind of play needs, if any.
const NEEDED: [u32; Kind::ALL.len()] = {
    let (mut bits, mut at) = ([0; Kind::ALL.len()], 0);
    while at < bits.len() {
        if let Some(switch) = Kind::ALL[at].switch() {
            bits[Kind::ALL[at] as usize] = 1 << switch as u32;
        }
        at += 1;
    }
    bits
};

/// A rule set: which [`Switch`]es are on, and which rank is wild, if any is.
///
/// ```
/// use ddz::{Hand, Rules, Switch};
///
/// let hand: Hand = "33344".parse()?;
/// assert!(Rules::STANDARD.classify(hand).is_some());
/// assert!(Rules::STANDARD.ban(Switch::TrioPair).classify(hand).is_none());
/// # Ok::<(), ddz::NotationError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules(u32);

impl Rules {
    /// The common game, as in RLCard.
    pub const STANDARD: Rules = Rules::OPENSPIEL
        .allow(Switch::FourSingles)
        .allow(Switch::FourPairs)
        .ban(Switch::AdjacentWings);

    /// What DouZero's move generator allows.
    pub const DOUZERO: Rules = Rules::STANDARD
        .allow(Switch::JokerKickers)
        .allow(Switch::AdjacentWings)
        .allow(Switch::FourAsWings);

    /// OpenSpiel's game, which has no four with two.
    pub const OPENSPIEL: Rules = Rules::ROLAND
        .ban(Switch::LowStraights)
        .allow(Switch::TrioSingle)
        .allow(Switch::TrioPair)
        .allow(Switch::PairChain)
        .allow(Switch::Airplane)
        .allow(Switch::AirplaneSingles)
        .allow(Switch::AirplanePairs)
        .allow(Switch::Rocket)
        .allow(Switch::AdjacentWings);

    /// The NOIP 2015 problem, which has no wings.
    pub const NOIP: Rules = Rules::STANDARD
        .ban(Switch::AirplaneSingles)
        .ban(Switch::AirplanePairs)
        .allow(Switch::FourAsPairs)
        .allow(Switch::JokerKickers)
        .allow(Switch::LongChains);

    /// The roland problem: singles, pairs, trios, bombs, and straights from `A2345` up.
    pub const ROLAND: Rules = Rules(0)
        .allow(Switch::Pair)
        .allow(Switch::Trio)
        .allow(Switch::Straight)
        .allow(Switch::Bomb)
        .allow(Switch::LowStraights);

    /// What Botzone's judges allow, less their chains of fours, which no rule set has.
    pub const BOTZONE: Rules =
        Rules::STANDARD.allow(Switch::DistinctKickers).allow(Switch::JokerKickers);

    /// The built-in rule sets and their names.
    pub const NAMED: &'static [(&'static str, Rules)] = &[
        ("standard", Rules::STANDARD),
        ("douzero", Rules::DOUZERO),
        ("openspiel", Rules::OPENSPIEL),
        ("noip", Rules::NOIP),
        ("roland", Rules::ROLAND),
    ];

    /// These rules with `switch` on.
    #[must_use]
    pub const fn allow(self, switch: Switch) -> Rules {
        Rules(self.0 | 1 << switch as u32)
    }

    /// These rules with `switch` off.
    #[must_use]
    pub const fn ban(self, switch: Switch) -> Rules {
        Rules(self.0 & !(1 << switch as u32))
    }

    /// Whether `switch` is on.
    pub const fn allows(self, switch: Switch) -> bool {
        self.0 >> switch as u32 & 1 != 0
    }

    /// These rules with the four cards of `rank` wild (癞子). A joker cannot be.
    ///
    /// ```
    /// let rules = ddz::Rules::STANDARD.with_wild("7".parse()?)?;
    /// assert_eq!(rules.spell(rules.parse_play("47")?), "47=44");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub const fn with_wild(self, rank: Rank) -> Result<Rules, RulesError> {
        match rank.is_joker() {
            true => Err(RulesError::WildJoker),
            false => Ok(self.with_suited_wild(rank)),
        }
    }

    pub(crate) const fn with_suited_wild(self, rank: Rank) -> Rules {
        Rules(self.without_wild().0 | (rank.index() as u32 + 1) << WILD_SHIFT)
    }

    /// These rules with no wild cards.
    #[must_use]
    pub const fn without_wild(self) -> Rules {
        Rules(self.0 & ((1 << WILD_SHIFT) - 1))
    }

    /// The wild rank.
    pub const fn wild(self) -> Option<Rank> {
        match self.0 >> WILD_SHIFT {
            0 => None,
            above => Some(Rank::at(above as usize - 1)),
        }
    }

    /// The wild cards among `cards`.
    pub(crate) const fn wilds_in(self, cards: Hand) -> Hand {
        match self.wild() {
            Some(wild) => Hand::of(wild, cards.count(wild)),
            None => Hand::EMPTY,
        }
    }

    /// The switches that are on.
    pub fn switches(self) -> impl Iterator<Item = Switch> + Clone {
        Switch::ALL.iter().copied().filter(move |&switch| self.allows(switch))
    }

    /// The rule set with exactly these switches on.
    pub fn from_switches(switches: impl IntoIterator<Item = Switch>) -> Rules {
        switches.into_iter().fold(Rules(0), Rules::allow)
    }

    /// The name of the built-in set that equals this one, if any does.
    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.iter().find(|(_, rules)| *rules == self).map(|(name, _)| *name)
    }

    pub(crate) const fn allows_kind(self, kind: Kind) -> bool {
        let needed = NEEDED[kind as usize];
        self.0 & needed == needed
    }

    /// The most ranks in a body of this kind, before counting how many ranks there are.
    pub(crate) const fn max_length(self, kind: Kind) -> u8 {
        if !kind.is_chain() {
            1
        } else if kind.kicker_width() == 0 && self.allows(Switch::LongChains) {
            PLAY_CARDS_LIMIT
        } else {
            PLAY_CARDS_LIMIT / (kind.width() + kind.kicker_width())
        }
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::STANDARD
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Rules")?;
        f.debug_set().entries(self.switches()).entries(self.wild()).finish()
    }
}

impl FromStr for Rules {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Rules, UnknownName> {
        UnknownName::look_up(["rule set", "规则集"], name, Self::NAMED.iter().copied())
    }
}

/// Declares each switch once: its variant, its name and what it allows, in both languages.
macro_rules! switches {
    ($($variant:ident $name:literal $description:literal $chinese:literal,)*) => {
        /// One thing that a rule set allows or bans: a type of play, or a point on which rule sets
        /// differ. Singles have no switch, since a hand must always be able to go out.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Switch {
            $(#[doc = concat!($description, ".")] $variant,)*
        }

        impl Switch {
            /// Every switch.
            pub const ALL: &'static [Switch] = &[$(Switch::$variant,)*];

            /// The name used by `--allow`, `--ban` and rules files.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Switch::$variant => $name,)*
                }
            }

            /// What the switch allows.
            pub fn description(self) -> Phrase {
                match self {
                    $(Switch::$variant => say!($description, $chinese),)*
                }
            }
        }
    };
}

switches! {
    Pair "pair" "Two of a rank" "对子",
    Trio "trio" "Three of a rank, with no kicker" "三张不带",
    TrioSingle "trio-single" "A trio with one single" "三带一",
    TrioPair "trio-pair" "A trio with one pair" "三带二（带一对）",
    Straight "straight" "Five or more singles in a row" "顺子（五张或更多）",
    PairChain "pair-chain" "Three or more pairs in a row" "连对（三对或更多）",
    Airplane "airplane" "Two or more trios in a row, with no wings" "飞机不带翅膀",
    AirplaneSingles "airplane-singles" "An airplane with one single for each trio" "飞机带单",
    AirplanePairs "airplane-pairs" "An airplane with one pair for each trio" "飞机带对",
    FourSingles "four-singles" "Four of a rank with two singles, which may be equal"
        "四带二（两张单牌可以相同）",
    FourPairs "four-pairs" "Four of a rank with two pairs" "四带两对",
    Bomb "bomb" "Four of a rank, which beats every other type but the rocket" "炸弹",
    Rocket "rocket" "Both jokers, which beat everything" "王炸",
    FourAsPairs "four-as-pairs" "A second four as the two pairs of a four (33334444)"
        "四张相同的牌可当两对来带（33334444）",
    JokerKickers "joker-kickers" "Both jokers as single kickers of one play (3333BR)"
        "大小王可同时当单牌来带（3333 带双王）",
    AdjacentWings "adjacent-wings" "Three cards of a rank next to an airplane among its single wings (333444555+666)"
        "与飞机相连的三张可当翅膀（333444555 带 666）",
    FourAsWings "four-as-wings" "Four of a rank among an airplane's single wings"
        "四张相同的牌可当飞机的单翅膀",
    JokerPair "joker-pair" "The two jokers as a pair kicker (333BR)"
        "大小王可当一对来带（333 带双王）",
    LongChains "long-chains" "Pair chains and wingless airplanes of more than 20 cards"
        "连对和不带翅膀的飞机可超过 20 张",
    LowStraights "low-straights" "Straights that start at A or 2 (A2345 is the lowest)"
        "顺子可从 A 或 2 开始（A2345 最小）",
    DistinctKickers "distinct-kickers" "No two kickers of a play share a rank (on, it forbids 3333+55)"
        "所带的牌点数不能相同（打开后 3333 不能带 55）",
}

impl fmt::Display for Switch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Switch {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Switch, UnknownName> {
        let choices = Self::ALL.iter().map(|&switch| (switch.name(), switch));
        let in_chinese = Kind::ALL.iter().find(|kind| kind.in_lang(Lang::Chinese) == name.trim());
        UnknownName::look_up(["switch", "开关"], in_chinese.map_or(name, |kind| kind.id()), choices)
    }
}
