//! The built-in agents, by name.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::str::FromStr;

use super::Agent;
use super::agent::{CountsHighCards, NeverDoubles, Random};
use crate::cards::quote;
use crate::exploit::Policy;
use crate::game::Variant;
use crate::player::{Goal, Level, Player, PlayerError, Weights};
use crate::random::SplitMix64;
use crate::{problem, say};

/// A built-in agent: `random`, `split`, or a level from `1` to `5`. Settings may follow a colon, as
/// in `5:goal=points,samples=200` or `4:bid=high-cards`.
#[derive(Clone, Copy, Debug)]
pub struct Bot {
    kind: Kind,
    goal: Option<Goal>,
    samples: Option<usize>,
    counts_high_cards: bool,
    never_doubles: bool,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Random,
    Split,
    Level(Level),
}

problem! {
    /// Why some text is not a [`Bot`].
    #[derive(Clone, PartialEq, Eq)]
    pub enum BotError {
        Name(name: String) => "unknown-agent", say!(
            "there is no built-in agent `{name}`; choose from 1 to 5, random and split",
            "没有名为 `{name}` 的内置选手；可选：1 到 5、random、split");
        Setting(setting: String) => "agent-setting", say!(
            "`{setting}` is not a setting; write goal=win, goal=points, samples=N, bid=high-cards or double=never",
            "`{setting}` 不是有效的设置；请写 goal=win、goal=points、samples=N、bid=high-cards 或 double=never");
    }
}

impl Bot {
    /// Makes a level play for `goal`, unless its own settings name one.
    #[must_use]
    pub(crate) fn or_goal(self, goal: Option<Goal>) -> Bot {
        Bot { goal: self.goal.or(goal), ..self }
    }

    /// Makes level 5 sample this many layouts, unless its own settings give a number.
    #[must_use]
    pub(crate) fn or_samples(self, samples: Option<usize>) -> Bot {
        Bot { samples: self.samples.or(samples), ..self }
    }

    /// Refuses a level in a game that `weights` have no networks for.
    pub(crate) fn can_play(&self, variant: &Variant, weights: &Weights) -> Result<(), PlayerError> {
        if matches!(self.kind, Kind::Level(_)) {
            weights.check(variant.setup().mode)
        } else {
            Ok(())
        }
    }

    /// A new agent that plays as this bot. Only the levels use `weights`.
    pub fn agent(&self, weights: &Weights) -> Box<dyn Agent> {
        let Ok(agent) = self.try_agent(|| Ok::<_, Infallible>(weights.clone()));
        agent
    }

    /// As [`agent`](Self::agent), but it asks for weights only if it needs them.
    pub(crate) fn try_agent<E>(
        &self,
        weights: impl FnOnce() -> Result<Weights, E>,
    ) -> Result<Box<dyn Agent>, E> {
        let agent: Box<dyn Agent> = match self.kind {
            Kind::Random => Box::new(Random(SplitMix64::stream(0, 0))),
            Kind::Split => Box::new(Policy::Split.opponent()),
            Kind::Level(level) => {
                let player =
                    Player::new(weights()?, level).with_goal(self.goal.unwrap_or_default());
                Box::new(self.samples.into_iter().fold(player, Player::with_samples))
            }
        };
        let agent = if self.counts_high_cards { Box::new(CountsHighCards(agent)) } else { agent };
        Ok(if self.never_doubles { Box::new(NeverDoubles(agent)) } else { agent })
    }

    fn with_setting(self, setting: &str) -> Option<Bot> {
        match setting.split_once('=')? {
            ("bid", "high-cards") => Some(Bot { counts_high_cards: true, ..self }),
            ("double", "never") => Some(Bot { never_doubles: true, ..self }),
            ("goal", goal) => Some(Bot { goal: Some(goal.parse().ok()?), ..self }),
            ("samples", count) => {
                Some(Bot { samples: Some(count.parse::<NonZeroUsize>().ok()?.get()), ..self })
            }
            _ => None,
        }
    }
}

impl FromStr for Bot {
    type Err = BotError;

    fn from_str(text: &str) -> Result<Bot, BotError> {
        let text = text.to_lowercase();
        let (name, settings) = text.split_once(':').unwrap_or((&text, ""));
        let kind = match name.trim() {
            "random" => Kind::Random,
            "split" => Kind::Split,
            other => Kind::Level(other.parse().map_err(|_| BotError::Name(quote(other)))?),
        };
        let mut settings = settings.split(',').map(str::trim).filter(|it| !it.is_empty());
        settings.try_fold(
            Bot { kind, goal: None, samples: None, counts_high_cards: false, never_doubles: false },
            |bot, setting| {
                bot.with_setting(setting).ok_or_else(|| BotError::Setting(quote(setting)))
            },
        )
    }
}
