use std::fmt;

use crate::text::{Lang, Message, Phrase};

const SYMBOLS: &str = "3456789TJQKA2BR";
const DOUZERO: [u8; Rank::COUNT] = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 17, 20, 30];

/// A card's rank. Suits play no part in the game. Ranks rise `3456789TJQKA2BR`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u8);

impl Rank {
    /// The number of ranks, jokers included.
    pub const COUNT: usize = 15;
    /// The highest rank that a chain can reach.
    pub const ACE: Rank = Rank(11);
    /// The highest rank below the jokers.
    pub const TWO: Rank = Rank(12);
    /// The small joker, `B`.
    pub const SMALL_JOKER: Rank = Rank(13);
    /// The big joker, `R`.
    pub const BIG_JOKER: Rank = Rank(14);

    /// The rank at `index`, from 0 for the three to 14 for the big joker.
    pub const fn new(index: usize) -> Option<Rank> {
        if index < Self::COUNT { Some(Rank(index as u8)) } else { None }
    }

    pub(crate) const fn at(index: usize) -> Rank {
        debug_assert!(index < Self::COUNT);
        Rank(index as u8)
    }

    /// The rank with this canonical symbol.
    pub fn from_symbol(symbol: char) -> Option<Rank> {
        Self::all().find(|rank| rank.symbol() == symbol)
    }

    /// The rank of a card as Botzone numbers them: 0 to 51 are rank × 4 + suit, and 52 and 53 are
    /// the jokers.
    pub const fn from_botzone(card: u8) -> Option<Rank> {
        match card {
            ..=52 => Some(Rank(card / 4)),
            53 => Some(Rank::BIG_JOKER),
            _ => None,
        }
    }

    /// The rank that DouZero numbers so: 3 to 14 (the ace), 17 (the two), 20 and 30 (the jokers).
    pub fn from_douzero(number: u8) -> Option<Rank> {
        Rank::all().find(|rank| rank.douzero() == number)
    }

    /// DouZero's number for this rank.
    pub const fn douzero(self) -> u8 {
        DOUZERO[self.index()]
    }

    /// DouZero's letter for this rank: as [`symbol`](Self::symbol), but the jokers are `X` and `D`.
    pub const fn douzero_symbol(self) -> char {
        match self {
            Rank::SMALL_JOKER => 'X',
            Rank::BIG_JOKER => 'D',
            _ => self.symbol(),
        }
    }

    /// Every rank, lowest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Rank> + Clone {
        (0..Self::COUNT).map(Rank::at)
    }

    /// From 0 for the three to 14 for the big joker.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The canonical symbol, one of `3456789TJQKA2BR`.
    pub const fn symbol(self) -> char {
        SYMBOLS.as_bytes()[self.index()] as char
    }

    /// Chinese has `10`, `小王` and `大王` for `T`, `B` and `R`.
    pub(super) fn name(self, lang: Lang) -> &'static str {
        match (lang, self.symbol()) {
            (Lang::Chinese, 'T') => "10",
            (Lang::Chinese, 'B') => "小王",
            (Lang::Chinese, 'R') => "大王",
            _ => &SYMBOLS[self.index()..=self.index()],
        }
    }

    /// Whether this is either joker.
    pub const fn is_joker(self) -> bool {
        self.0 >= Self::SMALL_JOKER.0
    }

    /// How many cards of this rank a deck holds.
    pub const fn copies(self) -> u8 {
        if self.is_joker() { 1 } else { 4 }
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

impl fmt::Debug for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Message for Rank {
    fn phrase(&self) -> Phrase {
        Phrase::from_fn(|lang| self.name(lang).to_owned())
    }
}
