//! The symbols that a word is made of.

use super::error::{Ambiguity, NotationError, quote};
use super::numbers;
use super::words::{SUIT, split, starts_with};
use crate::cards::Rank;

const WILD_CARDS: [&str; 4] = ["癞", "赖子", "百搭", "wild"];
const SMALL: Symbol = Symbol::Card(Rank::SMALL_JOKER);
const BIG: Symbol = Symbol::Card(Rank::BIG_JOKER);
const TEN: Symbol = Symbol::Card(Rank::at(7));

/// Symbols of several characters. They are tried before single characters.
const NAMES: [(&str, Symbol); 4] =
    [("10", TEN), ("1o", TEN), ("王炸", Symbol::Rocket), ("joker", Symbol::AnyJoker)];

/// Text between separators, and what it is made of.
pub type Word<'a> = (&'a str, Vec<Symbol>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    Card(Rank),
    Rocket,
    /// `w` or `W`, with the joker that it means when it is the only one.
    W(Rank),
    /// A joker that does not say which.
    AnyJoker,
    /// The joker that `X` or `Z` is not.
    Y,
    /// The big joker, or diamonds.
    D,
    /// `S`, `H` or `C`.
    Suit,
}

pub fn read(word: &str) -> Result<Vec<Symbol>, NotationError> {
    if let Some(ambiguity) = ambiguity(word) {
        return Err(ambiguity.at(word));
    }
    let (mut symbols, mut rest) = (Vec::new(), word);
    while let Some(first) = rest.chars().next() {
        let (length, symbol) = match NAMES.iter().find(|(name, _)| starts_with(rest, name)) {
            Some(&(name, symbol)) => (name.len(), symbol),
            None if first.eq_ignore_ascii_case(&'O') && has_lookalike_tens(word) => (1, TEN),
            None => (first.len_utf8(), single(first).ok_or_else(|| fault(word, first))?),
        };
        symbols.push(symbol);
        rest = &rest[length..];
    }
    Ok(symbols)
}

/// Whether an `O` in `word` was typed for a zero, and is not part of a word such as `OK`.
fn has_lookalike_tens(word: &str) -> bool {
    word.contains(|symbol: char| symbol.is_ascii_digit())
        || word != "OK" && word.chars().all(|symbol| "OJQKA".contains(symbol))
}

fn single(symbol: char) -> Option<Symbol> {
    Some(match symbol.to_ascii_uppercase() {
        '0' => TEN,
        'X' | '小' => SMALL,
        'Z' | '大' => BIG,
        'W' if symbol == 'w' => Symbol::W(Rank::SMALL_JOKER),
        'W' => Symbol::W(Rank::BIG_JOKER),
        '王' => Symbol::AnyJoker,
        'Y' => Symbol::Y,
        'D' => Symbol::D,
        'S' | 'H' | 'C' => Symbol::Suit,
        other => Symbol::Card(Rank::from_symbol(other)?),
    })
}

/// What else a word could mean, although each of its characters may be a card.
fn ambiguity(word: &str) -> Option<Ambiguity> {
    let upper = word.to_ascii_uppercase();
    if matches!(&*upper, "BJ" | "RJ") || upper.contains("BJRJ") || upper.contains("RJBJ") {
        return Some(Ambiguity::JokerOrJack);
    }
    match word.as_bytes() {
        [b'd' | b'D', b'x', _] => None,
        [_, b'x', b'2'..=b'4'] | [b'1', b'0', b'x', b'2'..=b'4'] => Some(Ambiguity::Times),
        _ => numbers::ambiguity(word),
    }
}

fn fault(word: &str, symbol: char) -> NotationError {
    match symbol {
        _ if WILD_CARDS.iter().any(|name| word.contains(name)) => {
            NotationError::WildCard { token: quote(word) }
        }
        '1' => Ambiguity::One.at(word),
        _ => NotationError::Unknown { token: quote(&symbol.to_string()) },
    }
}

/// Dashes part cards in `3-7-9`, but one alone, as in `3-7` or `33-55`, may stand for a chain.
pub fn refuse_ranges(text: &str) -> Result<(), NotationError> {
    let pieces: Vec<&str> = text.split('-').collect();
    let is_link = |index: usize| {
        (1..pieces.len() - 1).contains(&index) && split(pieces[index]).nth(1).is_none()
    };
    for (index, pair) in pieces.windows(2).enumerate() {
        let (Some(low), Some(high)) = (split(pair[0]).next_back(), split(pair[1]).next()) else {
            return Err(NotationError::Unknown { token: "-".to_owned() });
        };
        if !is_link(index) && !is_link(index + 1) && !text.contains(SUIT) && spans(low, high) {
            return Err(Ambiguity::Range.at(&format!("{low}-{high}")));
        }
    }
    Ok(())
}

/// Whether two words are groups of one size, with a rank between them.
fn spans(low: &str, high: &str) -> bool {
    let group = |word| match read(word).ok()?.as_slice() {
        all @ &[first @ Symbol::Card(rank), ..] if all.iter().all(|&other| other == first) => {
            Some((rank.index(), all.len()))
        }
        _ => None,
    };
    group(low).zip(group(high)).is_some_and(|((low, low_size), (high, high_size))| {
        low_size == high_size && low.abs_diff(high) > 1
    })
}
