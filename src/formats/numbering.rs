//! The number before an item of a list, which must never be read as cards.

use crate::cards::{Hand, plain};

/// Words before and after the number of a level or a row.
const BEFORE_NUMBER: [&str; 17] = [
    "#", "第", "关卡", "残局", "题目", "题", "编号", "序号", "level", "puzzle", "case", "game",
    "deal", "no.", "no", "id", "problem",
];
const AFTER_NUMBER: [char; 5] = ['关', '题', '局', '副', '组'];

/// What the start of a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start<'a> {
    /// `2.`, `(2)`, `第2关`, `#2`: the number, and the text after it.
    Number(&'a str, &'a str),
    /// Digits and a separator, which are cards unless the lines around are numbered too.
    LikelyCards(&'a str, &'a str),
    /// `2、KK`, which reads as well one way as the other.
    Unclear(&'a str, &'a str),
    NoNumber,
}

impl<'a> Start<'a> {
    /// The text after whatever may be a number.
    pub fn rest(self) -> Option<&'a str> {
        match self {
            Start::Number(_, rest) | Start::LikelyCards(_, rest) | Start::Unclear(_, rest) => {
                Some(rest)
            }
            Start::NoNumber => None,
        }
    }
}

fn is_one_of(symbol: char, marks: &str) -> bool {
    symbol != '、' && plain(symbol).is_some_and(|symbol| marks.contains(symbol))
}

pub(crate) fn start(line: &str) -> Start<'_> {
    let line = line.trim_start();
    if let Some(rest) = line.strip_prefix(|symbol| matches!(symbol, '①'..='⒛')) {
        return Start::Number(&line[..line.len() - rest.len()], after_marks(rest));
    }
    let starts = |word: &&str| line.get(..word.len()).is_some_and(|s| s.eq_ignore_ascii_case(word));
    let named = BEFORE_NUMBER.into_iter().find(starts).map(|word| line[word.len()..].trim_start());
    let bracketed = line.strip_prefix(|symbol| is_one_of(symbol, "(["));
    let from = named.or(bracketed).unwrap_or(line);
    let rest = from.trim_start_matches(|symbol: char| {
        symbol.is_numeric() || named.is_some() && "-一二三四五六七八九十百".contains(symbol)
    });
    let number = &from[..from.len() - rest.len()];
    let mut symbols = rest.chars();
    let (Some(mark), tail) = (symbols.next(), symbols.as_str()) else {
        return if named.is_some() && !number.is_empty() {
            Start::Number(number, "")
        } else {
            Start::NoNumber
        };
    };
    match mark {
        _ if number.is_empty() => Start::NoNumber,
        _ if named.is_some() => match rest.trim_start().strip_prefix(AFTER_NUMBER) {
            Some(rest) => Start::Number(number, after_marks(rest)),
            // In `#12KK` the number has no end.
            None if mark.is_ascii_alphanumeric() => Start::NoNumber,
            None => Start::Number(number, after_marks(rest)),
        },
        _ if bracketed.is_some() => {
            let is_alone = !tail.contains(|symbol| is_one_of(symbol, "(["));
            let is_followed = tail.trim_start_matches(' ').starts_with(char::is_alphanumeric);
            match is_one_of(mark, ")]") && is_alone && is_followed {
                true => Start::Number(number, tail.trim_start()),
                false => Start::NoNumber,
            }
        }
        // `3344.0` and `3.34E+11` are a spreadsheet's.
        '.' if is_fraction(tail) => Start::NoNumber,
        _ if is_one_of(mark, ".):") => Start::Number(number, after_marks(tail)),
        '、' if !tail.contains('、') => match number.parse::<Hand>() {
            Ok(_) if number.len() > 2 => Start::LikelyCards(number, tail),
            Ok(_) if number.len() == 2 || is_one_group(tail) => Start::Unclear(number, tail),
            _ => Start::Number(number, tail),
        },
        // Hands are parted in one way, so another mark sets off something else.
        '\t' if tail.contains('/') && !tail.contains('\t') => Start::Number(number, tail),
        ' ' if tail.starts_with("- ") && tail.matches('-').count() == 1 => {
            Start::Unclear(number, &tail[2..])
        }
        ',' if number.len() == 1
            && tail.contains('/')
            && !tail.contains(',')
            && !is_one_group(tail) =>
        {
            Start::Unclear(number, tail)
        }
        _ if mark.is_whitespace() || mark == '、' || is_one_of(mark, ",;|") => {
            Start::LikelyCards(number, after_marks(tail))
        }
        _ => Start::NoNumber,
    }
}

fn after_marks(text: &str) -> &str {
    text.trim_start_matches(|symbol: char| {
        symbol.is_whitespace() || symbol == '、' || is_one_of(symbol, ".:),")
    })
}

fn is_fraction(text: &str) -> bool {
    let digits = text.split(|symbol: char| !symbol.is_ascii_alphanumeric()).next().unwrap_or("");
    matches!(digits, "0" | "00") || digits.ends_with(['E', 'e'])
}

/// Whether the first hand in `text` is cards of one rank, as it is when `、` parts the ranks.
fn is_one_group(text: &str) -> bool {
    let first = text.split(|symbol| is_one_of(symbol, "/|;\t\n")).next().unwrap_or(text);
    first.parse::<Hand>().is_ok_and(|hand| hand.ranks_with(1).size() == 1)
}
