//! A rule set as people ask for it: a built-in set, and what to allow and ban in it.

use std::fmt;

use super::Switch::{self, *};
use super::{Rules, UnknownName};
use crate::cards::{Hand, Rank, is_among, plain};
use crate::{problem, say};

/// What else the standard set is called.
const USUAL: &str = "标准 标准规则 经典 普通 classic";

/// A built-in set and the switches that differ from it. It displays as `noip --ban pair --wild 7`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The name of the built-in set.
    pub base: &'static str,
    /// The switches to turn on.
    pub allow: Vec<Switch>,
    /// The switches to turn off.
    pub ban: Vec<Switch>,
    /// The wild rank.
    pub wild: Option<Rank>,
}

problem! {
    /// Names that make no rule set.
    #[derive(Clone, PartialEq, Eq)]
    pub enum RulesError {
        Unknown(#[from] cause: UnknownName) => cause.code(), cause;
        Contradiction(switch: Switch) => "allowed-and-banned",
            say!("`{switch}` is both allowed and banned", "“{switch}”既被允许又被禁止");
        WildJoker => "wild-joker", say!(
            "a joker cannot be the wild rank; choose one from 3 to 2",
            "王不能当癞子；请在 3 到 2 中选一个点数");
    }
}

impl Rules {
    /// These rules with the named switches turned on and off. Each text is a name or a list of
    /// them. A name may be that of a [family](Switch::family), and a narrower name overrides it.
    ///
    /// ```
    /// use ddz::Rules;
    ///
    /// let rules = Rules::STANDARD.changed(["airplane"], ["飞机，三带一对"])?;
    /// let flags = "standard --ban trio-pair --ban airplane-singles --ban airplane-pairs";
    /// assert_eq!(rules.recipe().to_string(), flags);
    /// assert_eq!(Rules::from_recipe(flags)?, rules);
    /// # Ok::<(), ddz::RulesError>(())
    /// ```
    pub fn changed(
        self,
        allow: impl IntoIterator<Item = impl AsRef<str>>,
        ban: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Rules, RulesError> {
        let (allow, ban) = (families(allow)?, families(ban)?);
        Switch::ALL.iter().try_fold(self, |rules, &switch| {
            let narrowest = |families: &[Vec<Switch>]| {
                families.iter().filter(|family| family.contains(&switch)).map(Vec::len).min()
            };
            match (narrowest(&allow), narrowest(&ban)) {
                (None, None) => Ok(rules),
                (on, off) if on == off => Err(RulesError::Contradiction(switch)),
                (Some(on), off) if off.is_none_or(|off| on < off) => Ok(rules.allow(switch)),
                _ => Ok(rules.ban(switch)),
            }
        })
    }

    /// How to ask for these rules, starting from the nearest built-in set.
    pub fn recipe(self) -> Recipe {
        let only = |on: Rules, off: Rules| on.switches().filter(|&one| !off.allows(one)).collect();
        let wild = self.wild();
        let from = |&(base, rules)| Recipe {
            base,
            allow: only(self, rules),
            ban: only(rules, self),
            wild,
        };
        // Most people start from the standard set, so another must be clearly nearer.
        let distance = |recipe: &Recipe| {
            let flags = recipe.allow.len() + recipe.ban.len();
            flags + usize::from(flags > 0 && recipe.base != Rules::NAMED[0].0)
        };
        Rules::NAMED.iter().map(from).min_by_key(distance).expect("there are built-in sets")
    }

    /// Reads the name of a built-in set, or what a [`Recipe`] displays.
    pub fn from_recipe(text: &str) -> Result<Rules, RulesError> {
        let mut parts = text.split("--");
        let base = parts.next().filter(|name| !name.trim().is_empty() && !is_among(name, USUAL));
        let (mut allow, mut ban, mut wild) = (Vec::new(), Vec::new(), None);
        for flag in parts {
            match flag.split_once([' ', '=']) {
                Some(("allow", names)) => allow.push(names),
                Some(("ban", names)) => ban.push(names),
                Some(("wild", rank)) if wild.is_none() => wild = Some(rank.parse()?),
                _ => return Ok(text.parse()?),
            }
        }
        let rules = base.map_or(Ok(Rules::STANDARD), str::parse)?.changed(allow, ban)?;
        wild.map_or(Ok(rules), |rank| rules.with_wild(rank))
    }
}

fn families(
    lists: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Vec<Vec<Switch>>, UnknownName> {
    let parts_names = |symbol| plain(symbol).is_some_and(|symbol| ",;/|[]'\"和".contains(symbol));
    let mut families = Vec::new();
    for list in lists {
        for name in list.as_ref().split(parts_names).filter(|name| !name.trim().is_empty()) {
            // Spaces may be within a name (`trio pair`) or between two.
            match Switch::family(name) {
                Ok(family) => families.push(family),
                Err(_) => {
                    for word in name.split_whitespace() {
                        families.push(Switch::family(word)?);
                    }
                }
            }
        }
    }
    Ok(families)
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.base)?;
        self.allow.iter().try_for_each(|switch| write!(f, " --allow {switch}"))?;
        self.ban.iter().try_for_each(|switch| write!(f, " --ban {switch}"))?;
        self.wild.map_or(Ok(()), |rank| write!(f, " --wild {rank}"))
    }
}

/// Reads one card in any notation.
impl std::str::FromStr for Rank {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Rank, UnknownName> {
        const NAMES: &str = "3 4 5 6 7 8 9 T J Q K A 2";
        let cards = text.parse::<Hand>().ok().filter(|cards| cards.len() == 1);
        match cards.and_then(|card| card.cards().next()) {
            Some(rank) => Ok(rank),
            None => UnknownName::look_up(["rank", "点数"], text, NAMES.split(' ').zip(Rank::all())),
        }
    }
}

/// What players call the switches, as keys: lower case, simplified, without punctuation. One word
/// may stand for several: 四带二 for both kinds of four.
const FAMILIES: [(&str, &[Switch]); 24] = [
    ("对子 对 一对 对牌 pairs", &[Pair]),
    ("三张 三条 三不带 三张不带 三个 三同张 trios triple triplet", &[Trio]),
    ("三带一 三带1 3带1 三带单 三带一张 三带一单 三带一个 triowithsingle 31", &[TrioSingle]),
    ("三带二 三带2 3带2 三带对 三带一对 三带两张 三带对子 triowithpair fullhouse 32", &[TrioPair]),
    ("三带 三带牌 triokickers triowithkicker triowithkickers", &[TrioSingle, TrioPair]),
    ("顺子 单顺 连子 straights", &[Straight]),
    ("连对 双顺 姐妹对 pairchains pairstraight", &[PairChain]),
    ("飞机不带 飞机不带翅膀 纯飞机 三顺", &[Airplane]),
    ("飞机带单 飞机带单张 飞机带单牌 飞机带小翼 airplanewithsingles", &[AirplaneSingles]),
    ("飞机带对 飞机带对子 飞机带双 飞机带大翼 airplanewithpairs", &[AirplanePairs]),
    (
        "飞机带翅膀 飞机带翼 飞机带牌 翅膀 wings airplanewithwings",
        &[AirplaneSingles, AirplanePairs],
    ),
    ("飞机 airplanes planes", &[Airplane, AirplaneSingles, AirplanePairs]),
    ("四带二单 四带两单 四带两张 四带两张单牌 四带单 fourwithtwosingles", &[FourSingles]),
    ("四带两对 四带二对 四带2对 4带2对 四带对 fourwithtwopairs", &[FourPairs]),
    ("四带二 四带2 4带2 四带两 四带 fourwithtwo fourtwo 42", &[FourSingles, FourPairs]),
    ("炸弹 炸 bombs", &[Bomb]),
    ("王炸 火箭 双王 rockets", &[Rocket]),
    ("四张当两对", &[FourAsPairs]),
    ("带双王 双王当单", &[JokerKickers]),
    ("相连翅膀", &[AdjacentWings]),
    ("四张当翅膀", &[FourAsWings]),
    ("双王当对", &[JokerPair]),
    ("小顺 小顺子 a2345", &[LowStraights]),
    ("带牌不同 带牌不重复", &[DistinctKickers]),
];

impl Switch {
    /// The switches that `name` stands for: one, or a family such as 飞机 or `four-with-two`.
    pub fn family(name: &str) -> Result<Vec<Switch>, UnknownName> {
        let is_own = |switch: &&Switch| is_among(name, &switch.name().replace('-', ""));
        match FAMILIES.iter().find(|(words, _)| is_among(name, words)) {
            Some((_, family)) => Ok(family.to_vec()),
            None => Ok(vec![
                Switch::ALL.iter().find(is_own).map_or_else(|| name.parse(), |&own| Ok(own))?,
            ]),
        }
    }
}
