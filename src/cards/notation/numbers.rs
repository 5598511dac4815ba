//! Digits that are not one card each: lists of integers, and what spreadsheets do to hands.

use super::error::{Ambiguity, NotationError, quote};
use super::{Pattern, pattern, words};
use crate::cards::Rank;

/// A spreadsheet keeps this many digits of a number, and turns the rest into zeros.
const SPREADSHEET_DIGITS: usize = 15;

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// How the lists of a position number the cards above the ace, which is 14.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Numbering {
    /// There is a 15 or a 16, so the two and the jokers are 15, 16 and 17.
    runs_on: bool,
    /// There is a 20 or a 30, so they are DouZero's 17, 20 and 30.
    is_douzero: bool,
}

impl Numbering {
    /// With what one more normalised text shows.
    pub fn and(self, text: &str) -> Numbering {
        Numbering {
            runs_on: self.runs_on || is_list(text) && has_any(text, &["15", "16"]),
            is_douzero: self.is_douzero || is_list(text) && has_any(text, &["20", "30"]),
        }
    }

    /// The cards of `text`, if it is a list of integers.
    pub fn list(self, text: &str) -> Result<Option<Vec<Rank>>, NotationError> {
        let rank = |word: &str| {
            let rank = match word.parse().unwrap_or(0) {
                1 => return Err(Ambiguity::One.at(word)),
                2 | 15.. if self.runs_on && (self.is_douzero || word == "2") => None,
                2 => Some(Rank::TWO),
                number @ 15.. if self.runs_on => Rank::new(usize::from(number) - 3),
                number => Rank::from_douzero(number),
            };
            rank.ok_or_else(|| Ambiguity::Number.at(word))
        };
        if let Some(counts) = counts_by_rank(text) {
            let cards = |(rank, count)| std::iter::repeat_n(rank, count);
            return Ok(Some(Rank::all().zip(counts).flat_map(cards).collect()));
        }
        is_list(text).then(|| words::split(text).map(rank).collect()).transpose()
    }
}

/// A count for each of the 15 ranks, lowest first. The jokers' 0 or 1 is no card in a list. Run
/// together, the digits must come to one hand, so that they hold more zeros than a deck has tens.
fn counts_by_rank(text: &str) -> Option<Vec<usize>> {
    let words = words::split(text);
    let digits = words.clone().flat_map(str::chars).map(|digit| Some(digit.to_digit(5)? as usize));
    let counts: Vec<usize> = digits.collect::<Option<_>>()?;
    let (words, cards) = (words.count(), counts.iter().sum::<usize>());
    let is_parted = words == Rank::COUNT || words == 1 && cards <= 20;
    (is_parted && matches!(counts[..], [.., 0 | 1, 0 | 1]) && counts.len() == Rank::COUNT)
        .then_some(counts)
}

/// Brackets show that integers are a list, and so does a joker's number in DouZero together with
/// one from 11 to 17.
fn is_list(text: &str) -> bool {
    let inside = text.strip_prefix(['[', '(', '{']).and_then(|t| t.strip_suffix([']', ')', '}']));
    let bracketed = inside.is_some_and(|inside| !inside.contains(['[', '(', '{', '"', '\'']));
    words::split(text).all(|word| word.len() <= 2 && is_digits(word))
        && (bracketed
            || has_any(text, &["20", "30"]) && has_any(text, &["11", "12", "13", "14", "17"]))
}

fn has_any(text: &str, numbers: &[&str]) -> bool {
    words::split(text).any(|word| numbers.contains(&word))
}

/// What else a word of two digits could mean.
pub fn ambiguity(word: &str) -> Option<Ambiguity> {
    match word.as_bytes() {
        [b'1', b'1'..=b'9'] | b"20" | b"30" => Some(Ambiguity::Number),
        [b'0', b'1'..=b'9'] => Some(Ambiguity::Zero),
        _ => None,
    }
}

/// Whoever writes `10` for a ten does not mean another by `0`.
pub fn refuse_mixed_tens(text: &str) -> Result<(), NotationError> {
    let has_lone_zero = |word: &&str| word.matches('0').count() > word.matches("10").count();
    match words::split(text).find(has_lone_zero) {
        Some(word) if text.contains("10") => Err(Ambiguity::Zero.at(word)),
        _ => Ok(()),
    }
}

pub fn refuse_spreadsheet_damage(text: &str) -> Result<(), NotationError> {
    static NUMBER_OR_DATE: Pattern = pattern!(
        r"^(\d+([.,]\d+)?[Ee]\+?\d+|\d+\.00?",
        // `3-4-5` becomes `2003-4-5` or `4/5/2003`, and `3-4` becomes `3月4日`.
        r"|20\d\d[-/]\d+[-/]\d+|\d+[-/]\d+[-/]20\d\d|(\d+年)?\d+月(\d+日?)?)$",
    );
    let is_marked = text.contains(['E', 'e', '.', '-', '/', '月']);
    match is_marked && NUMBER_OR_DATE.is_match(text) || is_rounded(text) {
        true => Err(NotationError::Spreadsheet { token: quote(text) }),
        false => Ok(()),
    }
}

/// `33445566778899900`, with or without commas between the thousands.
fn is_rounded(text: &str) -> bool {
    let in_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    let digits = text.replace(',', "");
    in_thousands
        && is_digits(&digits)
        && digits.len() > SPREADSHEET_DIGITS
        && digits.trim_end_matches('0').len() <= SPREADSHEET_DIGITS
        && !digits.ends_with("10")
}
