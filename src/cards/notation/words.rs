//! Gives each character and each card one spelling, and cuts text into words.

use super::{Pattern, pattern};

/// Every suit sign becomes this one.
pub const SUIT: char = '♠';

/// The traditional characters of the words that ddz reads, each followed by its simplified form.
const TRADITIONAL: &str = "農农對对兩两個个張张帶带雙双紅红塊块過过順顺連连飛飞機机彈弹單单\
    條条癩癞賴赖號号編编關关題题輪轮頂顶門门們们敵敌電电腦脑隊队後后閒闲莊庄無无沒没規规則则\
    許许啟启誰谁當当現现動动檯台臺台麵面壓压餘余數数勝胜負负結结備备註注難难稱称標标籤签說说\
    記记間间贏赢邊边側侧殘残鉤钩為为該该來来開开準准組组點点龍龙與与場场業业貓猫兒儿凱凯倆俩";

/// The plain form of a character, or nothing for one that does not show.
pub fn plain(symbol: char) -> Option<char> {
    Some(match symbol {
        _ if symbol.is_ascii() => symbol,
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' => return None,
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{20e3}' => return None,
        '！'..='～' => char::from_u32(u32::from(symbol) - 0xfee0)?,
        '♠'..='♧' | '❤' | '◆' | '◇' => SUIT,
        '‐'..='―' | '−' => '-',
        '〜' => '~',
        '‘' | '’' | '“' | '”' | '「' | '」' => '"',
        '【' | '〔' => '[',
        '】' | '〕' => ']',
        '、' => ',',
        _ => simplified(symbol),
    })
}

fn simplified(symbol: char) -> char {
    const PAIR_BYTES: usize = 6;
    let at = TRADITIONAL.find(symbol).filter(|at| at % PAIR_BYTES == 0);
    at.and_then(|at| TRADITIONAL[at..].chars().nth(1)).unwrap_or(symbol)
}

/// A name as the vocabularies list it: plain, in lower case, with only its letters and digits.
pub(crate) fn name_key(name: &str) -> String {
    let letters = name.chars().filter_map(plain).filter(|symbol| symbol.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// Whether `name` is among `words`, which are keys with spaces between them.
pub(crate) fn is_among(name: &str, words: &str) -> bool {
    let key = name_key(name);
    words.split_whitespace().any(|word| word == key)
}

/// Names, and the text that they stand for. The longer of two overlapping names comes first.
const SYNONYMS: [(&str, &str); 11] = [
    ("黑桃 红桃 红心 方块 方片 梅花 草花", "♠"),
    ("小鬼 小怪 小猫 副王 small_joker little_joker black_joker bwj 🃟", "小王"),
    ("大鬼 大怪 大猫 正王 big_joker red_joker colour_joker color_joker 🂿", "大王"),
    ("双王 双鬼 火箭 rocket both_jokers", "王炸"),
    ("鬼", "王"),
    ("jack", "勾"),
    ("queen", "圈"),
    ("king 老k 老K", "凯"),
    ("ace", "尖"),
    ("a_pair_of pair_of pair", "对"),
    ("with", "带"),
];

/// What follows a count of the cards: `(17张)`.
const COUNT_UNITS: [&str; 4] = ["张", "张牌", "cards", "card"];

/// Each name of an entry, which has spaces between its names and `_` for a space within one.
pub fn names(entry: &'static str) -> impl Iterator<Item = &'static str> {
    entry.split(' ')
}

/// Whether `text` starts with `name`, in either letter case.
pub fn starts_with(text: &str, name: &str) -> bool {
    let agrees = |(found, wanted): (u8, u8)| match wanted {
        b'_' => found == b' ' || found == b'_',
        _ => found.eq_ignore_ascii_case(&wanted),
    };
    text.len() >= name.len() && text.bytes().zip(name.bytes()).all(agrees)
}

/// `text` with one spelling for each thing that has several.
pub fn normalise(text: &str) -> String {
    let mut text: String = text.chars().filter_map(plain).collect();
    // OpenSpiel's brackets tell its colour joker from the jack of clubs.
    if text.matches('(').count() == text.matches("(CJ)").count() + text.matches("(BWJ)").count() {
        text = text.replace("(CJ)", "大王");
    }
    let (mut normal, mut rest) = (String::new(), text.trim());
    while let Some(first) = rest.chars().next() {
        // An English name has a second letter, but for `a pair`.
        let may_start = match rest.as_bytes() {
            [one, two, ..] if one.is_ascii_alphabetic() => {
                two.is_ascii_alphabetic() || one.eq_ignore_ascii_case(&b'a')
            }
            _ => !first.is_ascii(),
        };
        let mut entries = SYNONYMS.iter().filter(|_| may_start);
        let synonym = entries.find_map(|&(entry, meaning)| {
            names(entry).find(|name| starts_with(rest, name)).map(|name| (name.len(), meaning))
        });
        match (synonym, pictured(first)) {
            (Some((_, meaning)), _) => normal.push_str(meaning),
            (None, Some(rank)) => normal.extend([SUIT, rank]),
            (None, None) => normal.push(first),
        }
        rest = &rest[synonym.map_or(first.len_utf8(), |(length, _)| length)..];
    }
    without_joker_signs(normal)
}

/// 🃏 is a joker, unless it only adorns the name of one, as in `🃏大王`.
fn without_joker_signs(text: String) -> String {
    static ADORNED: Pattern =
        pattern!(r"(?i)🃏([ (]*([大小王]|joker)|[BRXD])|([大小王]|joker|R) *🃏");
    match text.contains('🃏') {
        true => ADORNED.replace_all(&text, "${1}${3}").replace('🃏', "王"),
        false => text,
    }
}

/// The rank on one of Unicode's playing cards, such as 🂡. Their knight is no card of this game.
fn pictured(symbol: char) -> Option<char> {
    let rank = b" A23456789TJ QK "[symbol as usize % 16];
    (('🂠'..='🃟').contains(&symbol) && rank != b' ').then_some(rank.into())
}

pub fn split(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(parts_words).filter(|word| !word.is_empty())
}

pub fn parts_words(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == SUIT || ",;|+-'\"`[](){}".contains(symbol)
}

/// The text before a closing note such as `(17张)`, and the count in that note.
pub fn without_count(text: &str) -> (&str, Option<usize>) {
    let counted = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
    let counted = counted.and_then(|(cards, note)| {
        let number = COUNT_UNITS.iter().find_map(|unit| note.trim().strip_suffix(unit))?;
        Some((cards.trim_end(), Some(number.trim_start_matches('共').trim().parse().ok()?)))
    });
    counted.unwrap_or((text, None))
}
