//! Writes out what players say: 对5, 三个9, 888带4, 3到7, 勾圈尖.

use super::error::{Ambiguity, NotationError};
use super::words::{names, parts_words, starts_with};
use crate::cards::Rank;

const MOST_TOKENS: usize = 1024;

/// A word of speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Spoken {
    /// The rank with this symbol.
    Card(char),
    /// A joker that does not say which.
    Joker,
    /// So many of the card beside it.
    Count(u8),
    /// A chain with so many cards of each rank.
    Chain(u8),
    /// Stands between the ends of a chain.
    To,
    /// Stands between a body and its kickers.
    With,
    /// Stands between a card and its count, in either order.
    Times,
    /// The name of a type of play, which adds nothing to the cards after it.
    Kind,
    Gap,
}

const SPEECH: [(&str, Spoken); 28] = [
    ("三", Spoken::Card('3')),
    ("四", Spoken::Card('4')),
    ("五", Spoken::Card('5')),
    ("六", Spoken::Card('6')),
    ("七", Spoken::Card('7')),
    ("八", Spoken::Card('8')),
    ("九", Spoken::Card('9')),
    ("十 🔟", Spoken::Card('T')),
    ("勾 钩 丁", Spoken::Card('J')),
    ("圈 皮蛋", Spoken::Card('Q')),
    ("凯", Spoken::Card('K')),
    ("尖 尖儿", Spoken::Card('A')),
    ("二", Spoken::Card('2')),
    ("小王", Spoken::Card('B')),
    ("大王", Spoken::Card('R')),
    ("王", Spoken::Joker),
    ("单 单张 单牌 一个 一张 1个 1张", Spoken::Count(1)),
    ("对 对儿 对子 一对 1对 两个 两张 二个 二张 2个 2张 俩", Spoken::Count(2)),
    ("三个 三张 三条 3个 3张 3条 仨", Spoken::Count(3)),
    ("四个 四张 四条 4个 4张 4条 炸 炸弹", Spoken::Count(4)),
    ("顺 顺子 单顺", Spoken::Chain(1)),
    ("连对 双顺 姐妹对", Spoken::Chain(2)),
    ("飞机 三顺", Spoken::Chain(3)),
    ("到 至 ~ _to_", Spoken::To),
    ("带", Spoken::With),
    ("* ×", Spoken::Times),
    ("三带一 三带二 三带一对 三带对 四带二 四带两对 三不带 飞机带翅膀", Spoken::Kind),
    ("和 加 跟 。 ·", Spoken::Gap),
];

/// A piece of the text. What is not speech is left for the other readers.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    word: Option<Spoken>,
}

impl Token<'_> {
    fn rank(self) -> Option<Rank> {
        match self.word {
            Some(Spoken::Card(symbol)) => Rank::from_symbol(symbol),
            _ => None,
        }
    }
}

/// `text` with every card written out, as the other readers expect.
pub fn write_out(text: &str) -> Result<String, NotationError> {
    if text.is_ascii() && !text.contains(['~', '*']) && !text.contains(" to ") {
        return Ok(text.to_owned());
    }
    let mut tokens = tokens(text);
    let fault = |ambiguity: Ambiguity| ambiguity.at(text);
    if matches!(text, "十二" | "十三" | "十四" | "十五" | "二十" | "三十") {
        return Err(fault(Ambiguity::Number));
    }
    // Each step binds more loosely than the one before: 对3到对5 is a range of pairs.
    expand(&mut tokens, |word| word == Spoken::Times, times)
        .ok_or_else(|| fault(Ambiguity::Times))?;
    let phrase = || fault(Ambiguity::Phrase);
    expand(&mut tokens, |word| matches!(word, Spoken::Count(_)), count).ok_or_else(phrase)?;
    expand(&mut tokens, |word| word == Spoken::To, range).ok_or_else(phrase)?;
    expand(&mut tokens, |word| matches!(word, Spoken::Chain(_)), chain).ok_or_else(phrase)?;
    expand(&mut tokens, |word| word == Spoken::With, with).ok_or_else(phrase)?;
    // 三带一对四 leaves out the trio.
    let names_kind = tokens.iter().any(|token| token.word == Some(Spoken::Kind));
    if names_kind && tokens.iter().filter_map(|token| token.rank()).count() < 3 {
        return Err(phrase());
    }
    let written = tokens.iter().map(|token| match (token.word, token.rank()) {
        (_, Some(rank)) if !token.text.is_ascii() || token.text.is_empty() => format!(" {rank} "),
        (Some(Spoken::Kind), _) => " ".to_owned(),
        (Some(Spoken::Gap), _) if !token.text.starts_with(parts_words) => " ".to_owned(),
        _ => token.text.to_owned(),
    });
    Ok(written.collect())
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut rest): (Vec<Token<'_>>, _) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let starts_word = tokens.last().is_none_or(|last| last.word == Some(Spoken::Gap));
        // 三带二 is a type only at the start of a word: in 三三三带二 it is cards.
        let entries = SPEECH.iter().filter(|&&(_, word)| word != Spoken::Kind || starts_word);
        let spoken = entries.flat_map(|&(entry, word)| {
            names(entry).filter(|name| starts_with(rest, name)).map(move |name| (name.len(), word))
        });
        // The dash in 顺子3-7 is no longer in doubt.
        let mut before_cards = tokens.iter().rev().skip_while(|token| token.rank().is_some());
        let is_range = first == '-'
            && before_cards
                .find(|token| token.text != " ")
                .is_some_and(|token| matches!(token.word, Some(Spoken::Chain(_))))
            && rest.split_whitespace().next().is_some_and(|word| word.matches('-').count() == 1);
        let symbol = first.to_ascii_uppercase();
        let (length, word) = match spoken.max_by_key(|&(length, _)| length) {
            _ if rest.starts_with("王炸") => ("王炸".len(), None),
            Some((length, word)) => (length, Some(word)),
            None if rest.starts_with("10") => (2, Some(Spoken::Card('T'))),
            None if is_range => (1, Some(Spoken::To)),
            None if parts_words(first) => (first.len_utf8(), Some(Spoken::Gap)),
            None => (first.len_utf8(), Rank::from_symbol(symbol).map(|_| Spoken::Card(symbol))),
        };
        tokens.push(Token { text: &rest[..length], word });
        rest = &rest[length..];
    }
    tokens
}

/// The tokens that a word and its cards take up, and the cards that they come to.
type Expansion = (std::ops::Range<usize>, Vec<Rank>);

/// Replaces each word that `is_wanted` by the cards that `read` makes of it.
fn expand(
    tokens: &mut Vec<Token<'_>>,
    is_wanted: fn(Spoken) -> bool,
    read: fn(&[Token<'_>], usize) -> Option<Expansion>,
) -> Option<()> {
    while let Some(at) = tokens.iter().position(|token| token.word.is_some_and(is_wanted)) {
        let (taken, ranks) = read(tokens, at)?;
        let card = |rank: Rank| Token { text: "", word: Some(Spoken::Card(rank.symbol())) };
        // More than a deck can only be a mistake, and must not grow without end.
        (tokens.len() < MOST_TOKENS).then_some(())?;
        let gap = ranks.is_empty().then_some(Token { text: " ", word: Some(Spoken::Gap) });
        tokens.splice(taken, ranks.into_iter().map(card).chain(gap));
    }
    Some(())
}

/// The cards that stand together next to `at` on one side, nearest first, each with its place.
fn beside(tokens: &[Token<'_>], at: usize, forwards: bool) -> Vec<(usize, Rank)> {
    let places: Vec<usize> =
        if forwards { (at + 1..tokens.len()).collect() } else { (0..at).rev().collect() };
    let places = places.into_iter().skip_while(|&place| tokens[place].text == " ");
    places.map_while(|place| Some((place, tokens[place].rank()?))).collect()
}

/// How many of `cards` are of the first one's rank, before another comes.
fn group_size(cards: &[(usize, Rank)]) -> usize {
    cards.iter().take_while(|&&(_, rank)| rank == cards[0].1).count()
}

/// `K*2` or `2*K`, but not `3*2`.
fn times(tokens: &[Token<'_>], at: usize) -> Option<Expansion> {
    let (&[(start, left)], &[(end, right)]) =
        (&beside(tokens, at, false)[..], &beside(tokens, at, true)[..])
    else {
        return None;
    };
    let number = |rank: Rank| rank.symbol().to_digit(5).map(|number| number as usize);
    match (number(left), number(right)) {
        (None, Some(count)) => Some((start..end + 1, vec![left; count])),
        (Some(count), right_count) if right_count.is_none_or(|other| other == count) => {
            Some((start..end + 1, vec![right; count]))
        }
        _ => None,
    }
}

/// 对5, 对55, 两个王, or 5一对 at the end of a word.
fn count(tokens: &[Token<'_>], at: usize) -> Option<Expansion> {
    let Some(Spoken::Count(count)) = tokens[at].word else { return None };
    let count = usize::from(count);
    let word_at = |place: usize| tokens.get(place).and_then(|token| token.word);
    if count == 2 && word_at(at + 1) == Some(Spoken::Joker) {
        return Some((at..at + 2, vec![Rank::SMALL_JOKER, Rank::BIG_JOKER]));
    }
    let follows_card = at > 0 && tokens[at - 1].rank().is_some();
    let ends_word =
        at + 1 == tokens.len() || matches!(word_at(at + 1), Some(Spoken::Gap | Spoken::With));
    let forwards = !(follows_card && ends_word);
    let cards = beside(tokens, at, forwards);
    let &(_, rank) = cards.first()?;
    let written = group_size(&cards);
    let rises = |two: &[(usize, Rank)]| two[0].1.index() + 1 == two[1].1.index();
    // 对345 may be three pairs, and 3炸4 a bomb of either.
    let is_unclear = count > 1 && cards.len() >= 3 && cards[..3].windows(2).all(rises)
        || tokens[at].text == "炸" && follows_card && forwards
        || !forwards
            && (cards.len() > written || written < count && tokens[at - 1].text.is_empty());
    if is_unclear || written != 1 && written != count {
        return None;
    }
    let far = cards[written - 1].0;
    // The `s` of `pair of 5s`.
    let plural = usize::from(tokens.get(far + 1).is_some_and(|token| token.text == "s"));
    Some((if forwards { at..far + 1 + plural } else { far..at + 1 }, vec![rank; count]))
}

/// 3到7 or 33到55.
fn range(tokens: &[Token<'_>], at: usize) -> Option<Expansion> {
    let (before, after) = (beside(tokens, at, false), beside(tokens, at, true));
    let (&(_, first), &(_, last), width) = (before.first()?, after.first()?, group_size(&before));
    let (low, high) = (first.min(last), first.max(last));
    // A到5 may be the low straight.
    let wraps = first >= Rank::ACE && last.index() <= 4;
    if width != group_size(&after) || low == high || high.is_joker() || wraps {
        return None;
    }
    let ranks = Rank::all().filter(|rank| (low..=high).contains(rank));
    let ranks = ranks.flat_map(|rank| std::iter::repeat_n(rank, width));
    Some((before[width - 1].0..after[width - 1].0 + 1, ranks.collect()))
}

/// 连对345 and 345连对 are three pairs. Beside cards that are written out, the word adds nothing.
fn chain(tokens: &[Token<'_>], at: usize) -> Option<Expansion> {
    let Some(Spoken::Chain(width)) = tokens[at].word else { return None };
    let is_card = |place: Option<usize>| place.and_then(|at| tokens.get(at)?.rank()).is_some();
    let forwards = is_card(Some(at + 1)) || !is_card(at.checked_sub(1));
    let cards = beside(tokens, at, forwards);
    if width == 1 && tokens.iter().any(|token| token.rank().is_some())
        || group_size(&cards) >= width.into()
    {
        return Some((at..at + 1, Vec::new()));
    }
    let is_run = cards.windows(2).all(|two| two[0].1.index().abs_diff(two[1].1.index()) == 1);
    let &(far, _) = cards.last().filter(|_| is_run && cards.len() > 1)?;
    let ranks = cards.iter().flat_map(|&(_, rank)| std::iter::repeat_n(rank, width.into()));
    Some((at.min(far)..at.max(far) + 1, ranks.collect()))
}

/// 带 needs a trio before it, since 8带4 may be short for 888带4, and a card after it.
fn with(tokens: &[Token<'_>], at: usize) -> Option<Expansion> {
    let before = tokens[..at].iter().rev().filter_map(|token| token.rank());
    let last = before.clone().next()?;
    let has_body = before.take_while(|&rank| rank == last).count() >= 3;
    (has_body && at + 1 < tokens.len()).then(|| (at..at + 1, Vec::new()))
}
