//! The fewest plays that empty a hand.
//!
//! ```
//! use ddz::Rules;
//! use ddz::split::Splitter;
//!
//! let mut splitter = Splitter::new(Rules::STANDARD);
//! let hand = "3456789JJJKBR".parse()?;
//! assert_eq!(splitter.count(hand), 3);
//! let plays: Vec<String> = splitter.split(hand).iter().map(|play| play.to_string()).collect();
//! assert_eq!(plays, ["3456789", "JJJK", "BR"]);
//! # Ok::<(), ddz::NotationError>(())
//! ```

mod chains;
mod counts;
mod wild;
mod witness;

use crate::budget::Budget;
use crate::cards::Hand;
use crate::rules::{Play, Rules};
use counts::CountTable;

/// Splits hands under one rule set. It fills a small table as it goes, so keep one for many
/// hands, and give each thread its own.
#[derive(Clone, Debug)]
pub struct Splitter {
    table: CountTable,
}

impl Splitter {
    /// A splitter for `rules`. Making one is cheap.
    pub fn new(rules: Rules) -> Splitter {
        Splitter { table: CountTable::new(rules) }
    }

    /// Makes it split under `rules`. It keeps its table if only the wild rank changes.
    pub fn under(&mut self, rules: Rules) -> &mut Splitter {
        if rules.without_wild() != self.rules().without_wild() {
            *self = Splitter::new(rules);
        } else if rules != self.rules() {
            self.table.set_wild(rules);
        }
        self
    }

    /// The rules that it splits under.
    pub fn rules(&self) -> Rules {
        self.table.rules
    }

    /// The fewest plays that empty `hand`.
    pub fn count(&mut self, hand: Hand) -> usize {
        chains::fewest(&mut self.table, hand, u8::MAX).into()
    }

    /// A shortest split that a player would choose: as many bombs and rockets kept whole as cost
    /// nothing, and low kickers. Longer plays come first, and bombs last.
    pub fn split(&mut self, hand: Hand) -> Vec<Play> {
        witness::natural_split(&mut self.table, hand)
    }

    /// The fewest plays, and the cards left by the chains of one such split. The chains, with their
    /// wings, replace the contents of `chains`.
    pub(crate) fn outline(&mut self, hand: Hand, chains: &mut Vec<Play>) -> (u8, Hand) {
        witness::outline(&mut self.table, hand, chains)
    }

    /// Up to `limit` different shortest splits, the first being that of [`split`](Self::split).
    pub fn splits(&mut self, hand: Hand, limit: usize) -> Vec<Vec<Play>> {
        self.splits_within(hand, limit, &Budget::unlimited())
    }

    /// As [`splits`](Self::splits), but the list ends early if `budget` runs out.
    pub fn splits_within(
        &mut self,
        hand: Hand,
        limit: usize,
        budget: &Budget<'_>,
    ) -> Vec<Vec<Play>> {
        witness::shortest_splits(&mut self.table, hand, limit, budget)
    }
}
