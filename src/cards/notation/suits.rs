//! Suits written as letters: `2h Qd`, or `H2 DQ`. Elsewhere `D` is the big joker, and some
//! programs write `S` for the small one, so letters count as suits only when every card has one.

use super::error::{Ambiguity, NotationError};
use super::symbols::{self, Symbol, Word};
use super::words;
use crate::cards::Rank;

/// Two-letter jokers among cards with suit letters: the small one, the big one, and `BJ`, which
/// is "black" beside the one and "big" beside the other.
const SMALL_JOKERS: [&str; 2] = ["SJ", "LJ"];
const BIG_JOKERS: [&str; 2] = ["CJ", "RJ"];
const EITHER_JOKER: &str = "BJ";

/// What the texts of a position show about its suit letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Suits {
    /// Some letter can only be a suit. There is just one big joker.
    has_letters: bool,
    leading: bool,
    trailing: bool,
    /// Which of `SMALL_JOKERS` and `BIG_JOKERS` are written.
    small_jokers: [bool; 2],
    big_jokers: [bool; 2],
}

impl Suits {
    /// With what one more normalised text shows.
    pub fn and(mut self, text: &str) -> Suits {
        let mut diamonds = 0;
        for word in words::split(text) {
            let is = |name: &str| word.eq_ignore_ascii_case(name);
            let Ok(symbols) = symbols::read(word) else {
                self.small_jokers[1] |= is(SMALL_JOKERS[1]);
                self.big_jokers[1] |= is(BIG_JOKERS[1]);
                continue;
            };
            self.small_jokers[0] |= is(SMALL_JOKERS[0]);
            self.big_jokers[0] |= is(BIG_JOKERS[0]);
            self.has_letters |= symbols.contains(&Symbol::Suit);
            diamonds += symbols.iter().filter(|&&symbol| symbol == Symbol::D).count();
            self.leading |= in_pairs(&symbols, 1, 0) && !is(SMALL_JOKERS[0]) && !is(BIG_JOKERS[0]);
            self.trailing |= in_pairs(&symbols, 0, 1);
        }
        self.has_letters |= diamonds > 1;
        self
    }

    /// The joker that a word such as `RJ` names. `SJ` and `CJ` are jacks where suits come first.
    pub fn joker(self, word: &str) -> Result<Option<Rank>, NotationError> {
        let among =
            |names: [&str; 2]| names.iter().position(|name| word.eq_ignore_ascii_case(name));
        let (small, big) = (Rank::SMALL_JOKER, Rank::BIG_JOKER);
        if !self.has_letters || !self.leading && !self.trailing {
            return Ok(None);
        }
        let is_written = |[like_a_jack, other]: [bool; 2]| other || like_a_jack && !self.leading;
        match among(SMALL_JOKERS).map(|at| (at, small)).or(among(BIG_JOKERS).map(|at| (at, big))) {
            Some((0, _)) if !self.trailing => Ok(None),
            Some((0, _)) if self.leading => Err(Ambiguity::SuitOrJoker.at(word)),
            Some((_, rank)) => Ok(Some(rank)),
            None if !word.eq_ignore_ascii_case(EITHER_JOKER) => Ok(None),
            None if is_written(self.small_jokers) => Ok(Some(big)),
            // RLCard puts suits first, and its `BJ` is the black joker.
            None if is_written(self.big_jokers) || !self.trailing => Ok(Some(small)),
            None => Err(Ambiguity::WhichJoker.at(word)),
        }
    }

    /// How many of the cards have a suit letter: none, or all but the jokers.
    pub fn count(self, words: &[Word<'_>]) -> Result<usize, NotationError> {
        let symbols = || words.iter().flat_map(|(_, symbols)| symbols);
        let has_letters = symbols().any(|&symbol| symbol == Symbol::Suit)
            || symbols().filter(|&&symbol| symbol == Symbol::D).count() > 1;
        if self.has_letters && words.iter().all(|(_, word)| is_suited(word)) {
            // Among trailing suits, `DJ` may be the big joker and a jack.
            let trails = words.iter().any(|(_, word)| in_pairs(word, 0, 1));
            return match words.iter().find(|(_, word)| matches!(word[..], [Symbol::D, _])) {
                Some((text, word)) if trails && takes_suit(&word[1]) => {
                    Err(Ambiguity::SuitOrJoker.at(text))
                }
                _ => Ok(symbols().filter(|symbol| takes_suit(symbol)).count()),
            };
        }
        let is_one_diamond = matches!(words, [("Td" | "Jd" | "Qd" | "Kd" | "Ad", _)]);
        let lettered = words.iter().filter(|(_, word)| word.iter().any(is_letter));
        match lettered.min_by_key(|(_, word)| is_suited(word)) {
            Some((text, _)) if has_letters || is_one_diamond => {
                Err(Ambiguity::SuitOrJoker.at(text))
            }
            _ => Ok(0),
        }
    }
}

/// Whether a word is all jokers, or all cards with a suit on the same side of each.
fn is_suited(word: &[Symbol]) -> bool {
    in_pairs(word, 0, 1)
        || in_pairs(word, 1, 0)
        || !word.iter().any(|one| takes_suit(one) || *one == Symbol::Suit)
}

/// Whether a word is made of pairs, with a card and its suit at these places in each.
fn in_pairs(word: &[Symbol], card: usize, suit: usize) -> bool {
    word.chunks(2).all(|two| two.len() == 2 && takes_suit(&two[card]) && is_letter(&two[suit]))
}

fn takes_suit(symbol: &Symbol) -> bool {
    matches!(symbol, Symbol::Card(rank) if !rank.is_joker())
}

fn is_letter(symbol: &Symbol) -> bool {
    matches!(symbol, Symbol::Suit | Symbol::D)
}
