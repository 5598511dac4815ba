use std::fmt;

use crate::cards::DeckError;
use crate::text::{Lang, Message, Problem, printable};
use crate::{display_in_english, say};

/// Text that does not name a hand. Each `token` is the part at fault, made safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotationError {
    /// Something that is not a card.
    #[non_exhaustive]
    Unknown {
        /// What was written.
        token: String,
    },
    /// Something that has more than one likely meaning.
    #[non_exhaustive]
    Ambiguous {
        /// What was written.
        token: String,
        /// What is in doubt.
        ambiguity: Ambiguity,
    },
    /// A wild card, which no rule set has.
    #[non_exhaustive]
    WildCard {
        /// What was written.
        token: String,
    },
    /// What a spreadsheet leaves of a hand that it took for a number or a date.
    #[non_exhaustive]
    Spreadsheet {
        /// What was written.
        token: String,
    },
    /// The cards are not as many as the note after them says.
    #[non_exhaustive]
    Miscounted {
        /// The number in the note.
        stated: usize,
        /// How many cards there are.
        found: usize,
    },
    /// More of a rank than a deck holds.
    Deck(DeckError),
}

impl Message for NotationError {
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown { token } => say!(
                f,
                lang,
                "`{token}` is not a card; the cards are 3456789TJQKA2, and B and R for the jokers",
                "“{token}”不是牌；可以写 3 到 10、J、Q、K、A、2、小王、大王",
            ),
            Self::Ambiguous { token, ambiguity } => {
                let (english, chinese) = ambiguity.advice();
                say!(f, lang, "`{token}` {english}", "“{token}”{chinese}")
            }
            Self::WildCard { token } => say!(
                f,
                lang,
                "`{token}` is a wild card, and ddz has no rules for those",
                "“{token}”是癞子，不支持癞子玩法",
            ),
            Self::Spreadsheet { token } => say!(
                f,
                lang,
                "`{token}` looks like a hand that a spreadsheet has turned into a number or a \
                 date; format the column as text and enter the cards again",
                "“{token}”像是被表格软件改成了数字或日期；请把该列设为文本后重新输入",
            ),
            Self::Miscounted { stated, found } => say!(
                f,
                lang,
                "the note says {stated} cards, but there are {found}",
                "注明是 {stated} 张，实际却有 {found} 张",
            ),
            Self::Deck(cause) => cause.write(lang, f),
        }
    }
}

impl Problem for NotationError {
    fn code(&self) -> &'static str {
        match self {
            Self::Unknown { .. } => "not-a-card",
            Self::Ambiguous { .. } => "ambiguous-cards",
            Self::WildCard { .. } => "wild-card",
            Self::Spreadsheet { .. } => "spreadsheet-damage",
            Self::Miscounted { .. } => "miscounted",
            Self::Deck(cause) => cause.code(),
        }
    }
}

display_in_english!(NotationError);

impl std::error::Error for NotationError {}

impl From<DeckError> for NotationError {
    fn from(cause: DeckError) -> NotationError {
        NotationError::Deck(cause)
    }
}

/// Why a token cannot be read safely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ambiguity {
    /// `1`: an ace, or half of a ten.
    One,
    /// `15`, or `11` or `20` outside a list of DouZero's numbers.
    Number,
    /// `03` or `100`: a ten, or a stray zero.
    Zero,
    /// `BJ` or `RJ`: one joker, or a joker and a jack.
    JokerOrJack,
    /// `王` or `joker`: small or big.
    WhichJoker,
    /// `33S` or `Kd`: a suit, or a joker.
    SuitOrJoker,
    /// `3-7`: two cards, or a chain.
    Range,
    /// `Kx2`: two kings, or three cards.
    Times,
    /// `对345`, `8带4` or `A到5`: speech that leaves some cards in doubt.
    Phrase,
}

impl Ambiguity {
    pub(super) fn at(self, token: &str) -> NotationError {
        NotationError::Ambiguous { token: quote(token), ambiguity: self }
    }

    /// In English and in Chinese.
    fn advice(self) -> (&'static str, &'static str) {
        match self {
            Self::One => (
                "has a 1 that could be an ace or half of a ten; write A, or 10 or T",
                "中的 1 可能是 A，也可能是没写完的 10；请写 A 或 10",
            ),
            Self::Number => (
                "means different cards in different programs; write J Q K A 2 B R (and T for \
                 ten), or DouZero's numbers in brackets: [11, 12, 13, 14, 17, 20, 30]",
                "在不同的程序里指不同的牌；请写 J、Q、K、A、2、小王、大王，10 写作 T",
            ),
            Self::Zero => (
                "has a 0 that could be a ten or a stray zero; write each ten as T",
                "中的 0 可能是 10，也可能是多写的；请把每个 10 都写作 T",
            ),
            Self::JokerOrJack => (
                "could be one joker, or a joker and a jack; write B for the small joker and R for \
                 the big one, after any jacks",
                "可能是一张王，也可能是王和 J；请写“小王”或“大王”",
            ),
            Self::WhichJoker => (
                "could be either joker; write B or 小王, R or 大王",
                "分不清是哪张王；请写“小王”或“大王”",
            ),
            Self::SuitOrJoker => (
                "has a letter that could be a suit or a joker; give every card a suit or none, \
                 and write the jokers apart as B and R",
                "中的字母可能是花色，也可能是王；请去掉花色，王写作“小王”“大王”",
            ),
            Self::Range => (
                "could be its two ends or the whole chain; write out every card",
                "可能是两张牌，也可能是一整串；请写出每一张牌",
            ),
            Self::Times => (
                "could be a count or hold a joker; write out every card, and B for the small joker",
                "可能表示张数，也可能含有王；请写出每一张牌",
            ),
            Self::Phrase => (
                "does not say exactly which cards are meant; write out every card",
                "看不出到底是哪些牌；请写出每一张牌",
            ),
        }
    }
}

/// Users' text cut to a length that suits a message.
pub(crate) fn quote(text: &str) -> String {
    printable(text, 40)
}
