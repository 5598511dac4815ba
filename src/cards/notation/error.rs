//! Why some text is not a hand.

use crate::cards::DeckError;
use crate::text::{Phrase, printable};
use crate::{problem, say};

problem! {
    /// Text that does not name a hand. Each `token` is the part at fault, made safe to show.
    #[derive(Clone, PartialEq, Eq)]
    pub enum NotationError {
        Unknown { token: String } => "not-a-card", say!(
            "`{token}` is not a card; the cards are 3456789TJQKA2, and B and R for the jokers",
            "“{token}”不是牌；可以写 3 到 10、J、Q、K、A、2、小王、大王") + if_garbled(token);
        Ambiguous { token: String, ambiguity: Ambiguity } => "ambiguous-cards",
            say!("`{token}` {advice}", "“{token}”{advice}", advice = ambiguity.advice());
        WildCard { token: String } => "wild-card", say!(
            "`{token}` does not say which card it is; write each wild card as its own rank, and \
             name that rank with `--wild`",
            "“{token}”看不出是哪张牌；癞子请按它本来的点数写，并用 `--wild` 指明癞子的点数");
        Spreadsheet { token: String } => "spreadsheet-damage", say!(
            "`{token}` looks like a hand that a spreadsheet has turned into a number or a date; \
             format the column as text and enter the cards again",
            "“{token}”像是被表格软件改成了数字或日期；请把该列设为文本后重新输入");
        Miscounted { stated: usize, found: usize } => "miscounted", say!(
            "the note says {stated} cards, but there are {found}",
            "注明是 {stated} 张，实际却有 {found} 张");
        Deck(#[from] cause: DeckError) => cause.code(), cause;
    }
}

/// Chinese that is decoded wrongly turns into other alphabets' letters, or into `�`.
fn if_garbled(token: &str) -> Phrase {
    match token.contains(|symbol| matches!(symbol, '\u{a1}'..='\u{fff}' | '\u{fffd}')) {
        true => say!(
            "; if a file is garbled, try `--encoding gbk`",
            "；文件乱码时请试试 `--encoding gbk`"
        ),
        false => Phrase::default(),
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

    fn advice(self) -> Phrase {
        match self {
            Self::One => say!(
                "has a 1 that could be an ace or half of a ten; write A, or 10 or T",
                "中的 1 可能是 A，也可能是没写完的 10；请写 A 或 10",
            ),
            Self::Number => say!(
                "means different cards in different programs; write J Q K A 2 B R (and T for \
                 ten), or DouZero's numbers in brackets: [11, 12, 13, 14, 17, 20, 30]",
                "在不同的程序里指不同的牌；请写 J、Q、K、A、2、小王、大王，10 写作 T",
            ),
            Self::Zero => say!(
                "has a 0 that could be a ten or a stray zero; write each ten as T",
                "中的 0 可能是 10，也可能是多写的；请把每个 10 都写作 T",
            ),
            Self::JokerOrJack => say!(
                "could be one joker, or a joker and a jack; write B for the small joker and R for \
                 the big one, after any jacks",
                "可能是一张王，也可能是王和 J；请写“小王”或“大王”",
            ),
            Self::WhichJoker => say!(
                "could be either joker; write B or 小王, R or 大王",
                "分不清是哪张王；请写“小王”或“大王”",
            ),
            Self::SuitOrJoker => say!(
                "has a letter that could be a suit or a joker; give every card a suit or none, \
                 and write the jokers apart as B and R",
                "中的字母可能是花色，也可能是王；请去掉花色，王写作“小王”“大王”",
            ),
            Self::Range => say!(
                "could be its two ends or the whole chain; write out every card",
                "可能是两张牌，也可能是一整串；请写出每一张牌",
            ),
            Self::Times => say!(
                "could be a count or hold a joker; write out every card, and B for the small joker",
                "可能表示张数，也可能含有王；请写出每一张牌",
            ),
            Self::Phrase => say!(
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
