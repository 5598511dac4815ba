//! The two problems: their cases, their right answers, and how both are written. `formats::judge`
//! reads them.

use std::fmt::Write;

use crate::budget::Budget;
use crate::cards::{Hand, Rank};
use crate::exploit::{Exploiter, Policy};
use crate::game::{Move, Position, Setup};
use crate::rules::Rules;
use crate::split::Splitter;

/// A contest problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Contest {
    /// NOIP 2015: the fewest plays that empty a hand.
    Noip,
    /// The best margin against roland's script.
    Roland,
}

/// One hand for NOIP; the player's and roland's for the other problem.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case(pub(super) Vec<Hand>);

impl Case {
    /// The one or two hands.
    pub fn hands(&self) -> &[Hand] {
        &self.0
    }

    /// How many cards there are in all.
    pub fn size(&self) -> usize {
        self.0.iter().map(|hand| hand.len()).sum()
    }
}

impl From<Hand> for Case {
    fn from(hand: Hand) -> Case {
        Case(vec![hand])
    }
}

impl From<&Position> for Case {
    /// The first two hands.
    fn from(position: &Position) -> Case {
        Case(position.hands()[..2].to_vec())
    }
}

/// The right answer to a [`Case`], and how it is reached.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The fewest plays, or roland's cards left minus the player's.
    pub value: i32,
    /// A shortest split, or every turn of a best game, starting with the player's.
    pub witness: Vec<Move>,
}

/// Answers cases of either problem under one rule set.
pub struct Referee {
    splitter: Splitter,
    exploiter: Exploiter,
}

impl Referee {
    /// Keep one for many cases, and give each thread its own.
    pub fn new(rules: Rules) -> Referee {
        Referee { splitter: Splitter::new(rules), exploiter: Exploiter::new() }
    }

    /// Limits the memory of a search against roland.
    #[must_use]
    pub fn with_memory_mib(self, memory_mib: usize) -> Referee {
        Referee { exploiter: self.exploiter.with_memory_mib(memory_mib), ..self }
    }

    /// The answer, unless `budget` runs out first.
    pub fn answer(&mut self, case: &Case, budget: &Budget<'_>) -> Option<Answer> {
        if let [hand] = *case.hands() {
            let witness: Vec<Move> =
                self.splitter.split(hand).into_iter().map(Move::Play).collect();
            return Some(Answer { value: witness.len() as i32, witness });
        }
        let position = Setup::new(self.rules(), case.hands()).separate_decks().build().ok()?;
        let outcome = self.exploiter.exploit(&position, &mut Policy::Roland.opponent(), budget);
        outcome.ok()?.best.map(|game| Answer { value: game.margin, witness: game.line })
    }

    pub(super) fn answers(&mut self, cases: &[Case], budget: &Budget<'_>) -> Option<Vec<Answer>> {
        cases.iter().map(|case| self.answer(case, budget)).collect()
    }

    pub(super) fn rules(&self) -> Rules {
        self.splitter.rules()
    }
}

impl Contest {
    /// An input file. NOIP's cases are all of one size.
    pub(super) fn input(self, cases: &[Case]) -> String {
        let mut text = String::new();
        if self == Contest::Noip {
            text = format!("{} {}\n", cases.len(), cases.first().map_or(0, Case::size));
        }
        for case in cases {
            match *case.hands() {
                [player, roland] => {
                    let _ = writeln!(text, "{} {}", player.len(), roland.len());
                    text.extend([spaced(player), spaced(roland)]);
                }
                _ => text.extend(case.0.iter().map(|&hand| noip_lines(hand))),
            }
        }
        text + if self == Contest::Roland { "0 0\n" } else { "" }
    }

    /// The lines that answer a case whose [`value`](Answer::value) is this.
    pub fn output(self, value: i32) -> String {
        // The verdict is roland's.
        match self {
            Contest::Noip => format!("{value}\n"),
            Contest::Roland if value > 0 => format!("Lose\n{value}\n"),
            Contest::Roland => format!("Win\n{}\n", value.unsigned_abs()),
        }
    }

    /// How many words an answer has.
    pub(super) fn answer_words(self) -> usize {
        if self == Contest::Roland { 2 } else { 1 }
    }

    pub(super) fn read_answer(self, words: &[&str]) -> Option<i32> {
        let margin = |text: &str| text.parse::<u16>().ok().map(i32::from);
        match (self, words) {
            (Contest::Noip, [count]) => count.parse().ok(),
            (Contest::Roland, ["Lose", cards]) => margin(cards),
            (Contest::Roland, ["Win", cards]) => margin(cards).map(|cards| -cards),
            _ => None,
        }
    }
}

fn spaced(hand: Hand) -> String {
    let cards: Vec<String> = hand.cards().map(|rank| rank.to_string().replace('T', "10")).collect();
    cards.join(" ") + "\n"
}

/// The cards are not in order, since a program must not rely on that. Each line's place depends
/// only on the card, so that taking one away disturbs no other.
fn noip_lines(hand: Hand) -> String {
    let cards = hand.ranks_with(1).flat_map(|rank| {
        (1..=usize::from(hand.count(rank))).map(move |copy| match rank {
            Rank::SMALL_JOKER => (0, 1),
            Rank::BIG_JOKER => (0, 2),
            _ => ((rank.index() + 2) % 13 + 1, (rank.index() + copy) % 4 + 1),
        })
    });
    let mut cards: Vec<(usize, usize)> = cards.collect();
    cards.sort_by_key(|&(number, suit)| (4 * number + suit) * 37 % 59);
    cards.iter().map(|(number, suit)| format!("{number} {suit}\n")).collect()
}
