//! Reads cards as people and other programs write them. Text with two likely readings is refused:
//! an answer for the wrong hand is worse than no answer.

mod error;
mod numbers;
mod speech;
mod suits;
mod symbols;
mod words;

use std::str::FromStr;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Hand, Rank};
pub(crate) use error::quote;
pub use error::{Ambiguity, NotationError};
use numbers::Numbering;
use suits::Suits;
use symbols::{Symbol, Word};
pub(crate) use words::{is_among, name_key, plain};

/// What the cards of one position settle about the letters in it: `Y` is the small joker unless
/// there is an `X`, `3d` is a diamond only among other suit letters, and `[17]` is a two unless
/// there is a `[15]` or a `[16]`.
///
/// ```
/// use ddz::Notation;
///
/// assert_eq!(Notation::default().parse("3Y")?.to_string(), "3B");
/// assert_eq!(Notation::of(["4X", "3Y"]).parse("3Y")?.to_string(), "3R");
/// # Ok::<(), ddz::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notation {
    has_x: bool,
    suits: Suits,
    numbering: Numbering,
}

impl Notation {
    /// The notation of a position whose hands and table are written as `texts`.
    pub fn of(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Notation {
        let telling = texts
            .into_iter()
            .filter(|text| !is_canonical(text.as_ref()) && text.as_ref().len() <= LONGEST_TEXT);
        telling
            .fold(Notation::default(), |so_far, text| so_far.and(&words::normalise(text.as_ref())))
    }

    fn and(self, text: &str) -> Notation {
        let (text, _) = words::without_count(text);
        Notation {
            has_x: self.has_x || text.contains(['x', 'X']),
            suits: self.suits.and(text),
            numbering: self.numbering.and(text),
        }
    }

    /// Reads cards that belong to this position. Blank text is the empty hand.
    pub fn parse(self, text: &str) -> Result<Hand, NotationError> {
        if is_canonical(text) {
            return Ok(Hand::from_cards(text.chars().filter_map(Rank::from_symbol))?);
        }
        if text.len() > LONGEST_TEXT {
            return Err(NotationError::Unknown { token: quote(text) });
        }
        let text = words::normalise(text);
        let (cards, stated) = words::without_count(&text);
        let hand = self.and(&text).parse_normal(cards)?;
        match stated.filter(|&stated| stated != hand.len()) {
            Some(stated) => Err(NotationError::Miscounted { stated, found: hand.len() }),
            None => Ok(hand),
        }
    }

    fn parse_normal(self, text: &str) -> Result<Hand, NotationError> {
        numbers::refuse_spreadsheet_damage(text)?;
        let text = &speech::write_out(text)?;
        symbols::refuse_ranges(text)?;
        if let Some(ranks) = self.numbering.list(text)? {
            return Ok(Hand::from_cards(ranks)?);
        }
        let words = words::split(text).map(|word| match self.suits.joker(word)? {
            Some(joker) => Ok((word, vec![Symbol::Card(joker)])),
            None => Ok((word, symbols::read(word)?)),
        });
        let words = words.collect::<Result<Vec<Word<'_>>, NotationError>>()?;
        numbers::refuse_mixed_tens(text)?;
        self.hand(&words, self.suits.count(&words)?)
    }

    /// `suited` is how many cards have a suit letter.
    fn hand(self, words: &[Word<'_>], suited: usize) -> Result<Hand, NotationError> {
        let symbols = || words.iter().flat_map(|(_, symbols)| symbols).copied();
        let count = |wanted: fn(Symbol) -> bool| symbols().filter(|&one| wanted(one)).count();
        let (small, big) = (Rank::SMALL_JOKER, Rank::BIG_JOKER);
        let mut ranks = Vec::new();
        // `w` and `王` written twice can only be both jokers.
        let both_jokers = count(|one| matches!(one, Symbol::W(_) | Symbol::AnyJoker)) == 2;
        if both_jokers {
            ranks.extend([small, big]);
        }
        for (word, symbols) in words {
            for symbol in symbols {
                match *symbol {
                    Symbol::W(_) | Symbol::AnyJoker if both_jokers => {}
                    Symbol::AnyJoker => return Err(Ambiguity::WhichJoker.at(word)),
                    Symbol::Card(rank) | Symbol::W(rank) => ranks.push(rank),
                    Symbol::Rocket => ranks.extend([small, big]),
                    Symbol::Y => ranks.push(if self.has_x { big } else { small }),
                    Symbol::D | Symbol::Suit => {}
                }
            }
        }
        // Each D that is no card's suit is the big joker.
        let spare = count(|one| matches!(one, Symbol::D | Symbol::Suit)) - suited;
        Ok(Hand::from_cards(ranks.into_iter().chain(std::iter::repeat_n(big, spare)))?)
    }
}

/// A regular expression that is compiled when it is first used.
pub(crate) type Pattern = LazyLock<Regex>;

macro_rules! pattern {
    ($($part:literal),+ $(,)?) => {
        std::sync::LazyLock::new(|| regex_lite::Regex::new(concat!($($part),+)).expect("it is valid"))
    };
}

pub(crate) use pattern;

/// A whole deck takes fewer bytes than this in any notation.
const LONGEST_TEXT: usize = 4096;

/// Whether `text` is written as ddz writes it, and so needs no checks.
pub(crate) fn is_canonical(text: &str) -> bool {
    let known = |byte| matches!(byte, b'2'..=b'9' | b'T' | b'J' | b'Q' | b'K' | b'A');
    text.trim_end_matches(['B', 'R']).bytes().all(known)
}

impl FromStr for Hand {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Hand, NotationError> {
        Notation::default().parse(text)
    }
}

/// Reads the hands of one position together, in their common [`Notation`].
pub fn parse_hands(texts: &[&str]) -> Result<Vec<Hand>, NotationError> {
    let notation = Notation::of(texts);
    texts.iter().map(|text| notation.parse(text)).collect()
}
