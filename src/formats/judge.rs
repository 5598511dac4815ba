//! The input formats of two contest problems. Each reader yields the cases in order, and ends
//! after its first error, since a later answer would stand on the wrong line.

use std::io::Read;
use std::ops::RangeInclusive;

use super::encoding::{Decoded, decoded};
use super::lines::{Lines, content};
use crate::cards::{Hand, Rank, quote};
use crate::game::{Position, Setup};
use crate::rules::Rules;
use crate::text::{Fault, Phrase};
use crate::{problem, say};

/// Where and why a judge file is wrong.
#[derive(Debug, thiserror::Error)]
pub struct JudgeError(Fault);

problem!(JudgeError, it => it.0.code(), it.0);

/// The words of a judge file, across lines.
struct Tokens<R> {
    lines: Lines<Decoded<R>>,
    /// What is left of the current line, last word first.
    rest: Vec<String>,
    /// The case that is being read, from 1, or 0 outside any case.
    case: usize,
    ended: bool,
}

impl<R: Read> Tokens<R> {
    fn new(input: R) -> Result<Tokens<R>, JudgeError> {
        let lines = Lines::new(decoded(input).map_err(|cause| JudgeError(cause.into()))?);
        Ok(Tokens { lines, rest: Vec::new(), case: 0, ended: false })
    }

    fn at_line_end(&self) -> bool {
        self.rest.is_empty()
    }

    fn at_file_end(&mut self) -> Result<bool, JudgeError> {
        while self.rest.is_empty() {
            let line = self.lines.next_text().map_err(|cause| self.place(cause))?;
            let Some(line) = line else { return Ok(true) };
            self.rest.extend(content(&line).split_whitespace().rev().map(str::to_owned));
        }
        Ok(false)
    }

    /// The next word as `parse` reads it. `expected` names it in an error.
    fn read<T>(
        &mut self,
        expected: impl FnOnce() -> Phrase,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, JudgeError> {
        self.at_file_end()?;
        let token = self.rest.pop();
        token.as_deref().and_then(parse).ok_or_else(|| {
            let what = expected();
            self.error(match token.as_deref().map(quote) {
                Some(token) => say!("`{token}` is not {what}", "“{token}”不是{what}", what),
                None => say!(
                    "the file ends where {what} should be",
                    "这里应是{what}，文件却结束了",
                    what
                ),
            })
        })
    }

    fn number(
        &mut self,
        expected: impl FnOnce() -> Phrase,
        range: RangeInclusive<usize>,
    ) -> Result<usize, JudgeError> {
        self.read(expected, |token| token.parse().ok().filter(|number| range.contains(number)))
    }

    fn error(&self, words: Phrase) -> JudgeError {
        self.place(Fault::new("bad-judge-input", words))
    }

    fn place(&self, cause: impl Into<Fault>) -> JudgeError {
        JudgeError(match (cause.into(), self.case, self.lines.number) {
            (cause, _, 0) => cause,
            (cause, 0, line) => cause.at(say!("line {line}", "第 {line} 行")),
            (cause, case, line) => {
                cause.at(say!("case {case}, line {line}", "第 {case} 组，第 {line} 行"))
            }
        })
    }
}

/// Reads the hands of a NOIP 2015 input: `T n`, then `T` hands of `n` lines `rank suit`. Rank 1 is
/// the ace, and `0 1` and `0 2` are the jokers.
///
/// ```
/// use ddz::formats::judge::NoipReader;
///
/// let hands = NoipReader::new("2 2\n1 1\n13 4\n0 1\n0 2\n".as_bytes())?;
/// let hands: Vec<ddz::Hand> = hands.collect::<Result<_, _>>()?;
/// assert_eq!(hands, ["KA".parse()?, "BR".parse()?]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct NoipReader<R> {
    tokens: Tokens<R>,
    cases: usize,
    hand_size: usize,
    /// Kept only on request, since looking at suits takes the slow way.
    repeated: Option<Vec<JudgeError>>,
}

impl<R: Read> NoipReader<R> {
    /// Reads the first line.
    pub fn new(input: R) -> Result<NoipReader<R>, JudgeError> {
        let mut tokens = Tokens::new(input)?;
        let cases = tokens.number(|| say!("the number of hands", "手牌的组数"), 0..=usize::MAX)?;
        let size = || say!("a hand size from 1 to 54", "每组的张数（1 到 54）");
        let hand_size = tokens.number(size, 1..=Hand::DECK.len())?;
        Ok(NoipReader { tokens, cases, hand_size, repeated: None })
    }

    /// Looks for cards that a hand holds twice, to be fetched by [`take_repeated`](Self::take_repeated).
    #[must_use]
    pub fn checking_suits(self) -> NoipReader<R> {
        NoipReader { repeated: Some(Vec::new()), ..self }
    }

    /// A warning for each repeated card since the last call. Suits play no part, so answers stand.
    pub fn take_repeated(&mut self) -> Vec<JudgeError> {
        self.repeated.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Whether more input has already arrived. If not, it is time to write out the answers so far.
    pub fn is_ready(&self) -> bool {
        self.tokens.lines.is_ready()
    }

    fn read_hand(&mut self) -> Result<Option<Hand>, JudgeError> {
        let count = self.cases;
        if self.tokens.case == count {
            self.tokens.case = 0;
            return self.tokens.at_file_end()?.then_some(None).ok_or_else(|| {
                self.tokens.error(say!(
                    "the file goes on after the hands that its first line promises ({count})",
                    "第一行说有 {count} 组手牌，之后却还有内容"
                ))
            });
        }
        self.tokens.case += 1;
        self.read_plain_lines().map_or_else(|| self.read_tokens(), Ok).map(Some)
    }

    fn read_plain_lines(&mut self) -> Option<Hand> {
        let is_plain = self.tokens.at_line_end() && self.repeated.is_none();
        let bytes = is_plain.then(|| self.tokens.lines.buffered())?;
        let (hand, length) = match bytes.get(3..5)?.contains(&b'\r') {
            true => scan(bytes, self.hand_size, b"\r\n"),
            false => scan(bytes, self.hand_size, b"\n"),
        }?;
        self.tokens.lines.skip(length, self.hand_size);
        Some(hand)
    }

    /// Reads a hand however it is laid out, or says what is wrong with it.
    fn read_tokens(&mut self) -> Result<Hand, JudgeError> {
        let (tokens, mut counts, mut seen) = (&mut self.tokens, [0; Rank::COUNT], 0_u64);
        for _ in 0..self.hand_size {
            let number =
                tokens.number(|| say!("a rank from 0 to 13", "数码（0 到 13）"), 0..=13)?;
            if tokens.at_line_end() {
                return Err(tokens
                    .error(say!("the card has a rank but no suit", "这张牌只有数码，没有花色")));
            }
            let expected = || match number {
                0 => say!("a joker's 1 or 2", "王的花色（1 或 2）"),
                _ => say!("a suit from 1 to 4", "花色（1 到 4）"),
            };
            let read =
                |suit: &str| suit.parse().ok().and_then(|suit| Some((card(number, suit)?, suit)));
            let (rank, suit) = tokens.read(expected, read)?;
            let bit = 1 << (4 * number + suit);
            if let Some(repeated) = self.repeated.as_mut().filter(|_| seen & bit != 0) {
                let words = say!(
                    "the card `{number} {suit}` is given twice",
                    "“{number} {suit}”这张牌给了两次"
                );
                repeated.push(tokens.error(words));
            }
            seen |= bit;
            counts[rank.index()] += 1;
        }
        Hand::from_counts(counts).map_err(|cause| tokens.place(cause))
    }
}

impl<R: Read> Iterator for NoipReader<R> {
    type Item = Result<Hand, JudgeError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = if self.tokens.ended { None } else { self.read_hand().transpose() };
        self.tokens.ended = !matches!(item, Some(Ok(_)));
        item
    }
}

const fn card(number: usize, suit: usize) -> Option<Rank> {
    match (number, suit) {
        (0, 1) => Some(Rank::SMALL_JOKER),
        (0, 2) => Some(Rank::BIG_JOKER),
        (1..=13, 1..=4) => Rank::new((number + 10) % 13),
        _ => None,
    }
}

/// Seven in each rank of a [`Hand`]: one more sets the rank's top bit.
const SEVENS: u64 = 0x7777_7777_7777_7777;

/// The card on a line, by whether its rank has two digits (bit 7), the rank's last digit (bits 3
/// to 6) and the suit. What is no card counts as a sixteenth rank, of which no hand may have any.
const CARDS: [u64; 256] = {
    let mut cards = [1 << 63; 256];
    let mut index = 0;
    while index < cards.len() {
        let (tens, digit, suit) = (index >> 7, index >> 3 & 15, index & 7);
        if let (0..=9, Some(rank)) = (digit, card(10 * tens + digit, suit)) {
            cards[index] = Hand::of(rank, 1).bits();
        }
        index += 1;
    }
    cards
};

/// A valid hand written exactly as the contest writes it, and its length in bytes. Whether a rank
/// has one digit or two cannot be predicted, so nothing here branches on the text: faults are
/// gathered and looked at once.
fn scan<const END: usize>(bytes: &[u8], size: usize, ending: &[u8; END]) -> Option<(Hand, usize)> {
    let ending = ending.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
    // From the rank's last digit on, a line is `0 0` and its ending, but for the digits' low bits.
    let (shape, fixed_bits) =
        (ending << 24 | 0x30_20_30, ((1 << (8 * END)) - 1) << 24 | 0xf8_ff_f0);
    let room = SEVENS - Hand::DECK.bits();
    let (mut length, mut counts, mut overflow, mut faults) = (0, room, 0, 0);
    for _ in 0..size {
        let line = u64::from_le_bytes(*bytes.get(length..)?.first_chunk()?);
        // Of the second bytes that can be right, only a digit has this bit.
        let tens = line >> 12 & 1;
        let rest = line >> (8 * tens);
        faults |= ((rest & fixed_bits) ^ shape) | (tens * ((line & 0xff) ^ u64::from(b'1')));
        counts =
            counts.wrapping_add(CARDS[(tens << 7 | (rest & 15) << 3 | rest >> 16 & 7) as usize]);
        overflow |= counts;
        length += tens as usize + 3 + END;
    }
    (faults | (overflow & !SEVENS) == 0).then(|| (Hand::from_bits(counts - room), length))
}

/// Reads the deals of a roland input: `n m`, the player's `n` cards and roland's `m`, until `0 0` or
/// the end. The player is in seat 0 and on lead. The two hands need not come from one deck.
///
/// ```
/// use ddz::Rules;
/// use ddz::formats::judge::RolandReader;
///
/// let mut deals = RolandReader::new("2 1\n10 A\n3\n0 0\n".as_bytes(), Rules::ROLAND)?;
/// assert_eq!(deals.next().unwrap()?.hands(), ["TA".parse()?, "3".parse()?]);
/// assert!(deals.next().is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct RolandReader<R> {
    tokens: Tokens<R>,
    rules: Rules,
}

impl<R: Read> RolandReader<R> {
    /// A reader whose positions are played under `rules`.
    pub fn new(input: R, rules: Rules) -> Result<RolandReader<R>, JudgeError> {
        Ok(RolandReader { tokens: Tokens::new(input)?, rules })
    }

    fn read_deal(&mut self) -> Result<Option<Position>, JudgeError> {
        let size = || say!("a number of cards from 1 to 52", "牌的张数（1 到 52）");
        self.tokens.case += 1;
        if self.tokens.at_file_end()? {
            return Ok(None);
        }
        let first = self.tokens.number(size, 0..=52)?;
        if first == 0 {
            let zero = || say!("the second 0 of `0 0`", "“0 0”的第二个 0");
            return self.tokens.number(zero, 0..=0).map(|_| None);
        }
        let second = self.tokens.number(size, 1..=52)?;
        // Counts look like cards, so only the line breaks can show that a card is missing.
        let keeps_to_lines = self.tokens.at_line_end();
        let hands = [self.read_hand(first)?, self.read_hand(second)?];
        let counted = hands.map(Hand::len) == [first, second];
        let position = Setup::new(self.rules, &hands).separate_decks().build().ok();
        match position {
            Some(_) if counted && (self.tokens.at_line_end() || !keeps_to_lines) => Ok(position),
            _ => Err(self.tokens.error(say!(
                "the cards do not match the counts {first} and {second}",
                "牌的张数与 {first}、{second} 不符"
            ))),
        }
    }

    /// At least `size` cards, which may be written without spaces between them.
    fn read_hand(&mut self, size: usize) -> Result<Hand, JudgeError> {
        let card = || say!("a card (2 to 10, J, Q, K or A)", "一张牌（2 到 10、J、Q、K、A）");
        let mut ranks = Vec::new();
        while ranks.len() < size {
            ranks.extend(self.tokens.read(card, cards)?);
        }
        Hand::from_cards(ranks).map_err(|cause| self.tokens.place(cause))
    }
}

fn cards(token: &str) -> Option<Vec<Rank>> {
    let symbols = token.to_ascii_uppercase().replace("10", "T");
    symbols.chars().map(|one| Rank::from_symbol(one).filter(|rank| !rank.is_joker())).collect()
}

impl<R: Read> Iterator for RolandReader<R> {
    type Item = Result<Position, JudgeError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = if self.tokens.ended { None } else { self.read_deal().transpose() };
        self.tokens.ended = !matches!(item, Some(Ok(_)));
        item
    }
}
