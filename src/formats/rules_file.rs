//! Rules files: TOML that names a built-in set and the switches that differ from it.
//!
//! ```
//! use ddz::formats::rules_file;
//! use ddz::{Rules, Switch};
//!
//! let text = "version = 1\nbase = 'standard'\nban = ['trio-pair']\n";
//! let rules = rules_file::read(text.as_bytes())?;
//! assert_eq!(rules, Rules::STANDARD.ban(Switch::TrioPair));
//! assert_eq!(rules_file::read(rules_file::write(rules).as_bytes())?, rules);
//! # Ok::<(), rules_file::RulesFileError>(())
//! ```

use std::fmt;
use std::io::Read;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::text::{Lines, TextError};
use crate::cards::quote;
use crate::rules::{Recipe, Rules, Switch};
use crate::text::{Lang, Message, Phrase, Problem};
use crate::{display_in_english, say};

/// The most bytes in a rules file.
pub const SIZE_LIMIT: usize = 64 * 1024;

const VERSION: &str = "1";
const KEYS: [&str; 4] = ["version", "base", "allow", "ban"];

/// Why a file is not a rule set.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RulesFileError {
    /// It is not text, or reading it failed.
    Text(#[from] TextError),
    /// It is larger than [`SIZE_LIMIT`].
    TooLarge,
    /// It is not TOML, or says something that a rules file cannot.
    #[non_exhaustive]
    Invalid {
        /// The line at fault, from 1.
        line_number: usize,
        /// What is wrong there, in English.
        cause: String,
        /// The same in every language.
        words: Phrase,
    },
}

impl Message for RulesFileError {
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RulesFileError::Text(cause) => cause.write(lang, f),
            RulesFileError::TooLarge => {
                let kib = SIZE_LIMIT / 1024;
                say!(f, lang, "a rules file may be at most {kib} KiB", "规则文件不能超过 {kib} KiB")
            }
            RulesFileError::Invalid { line_number, words, .. } => {
                let words = words.in_lang(lang);
                say!(f, lang, "line {line_number}: {words}", "第 {line_number} 行：{words}")
            }
        }
    }
}

impl Problem for RulesFileError {
    fn code(&self) -> &'static str {
        match self {
            RulesFileError::Text(cause) => cause.code(),
            RulesFileError::TooLarge => "too-large",
            RulesFileError::Invalid { .. } => "bad-rules-file",
        }
    }
}

display_in_english!(RulesFileError);

/// Reads a rules file.
pub fn read(input: impl Read) -> Result<Rules, RulesFileError> {
    let mut bytes = Vec::new();
    input.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes).map_err(TextError::Io)?;
    if bytes.len() > SIZE_LIMIT {
        return Err(RulesFileError::TooLarge);
    }
    let (mut lines, mut text) = (Lines::new(&bytes[..])?, String::new());
    while let Some(line) = lines.read()? {
        text.extend([line.trim(), "\n"]);
    }
    parse(&text).map_err(|Fault(span, words)| {
        let before = text.trim_end().bytes().take(span.start);
        let line_number = 1 + before.filter(|&byte| byte == b'\n').count();
        RulesFileError::Invalid {
            line_number,
            cause: words.in_lang(Lang::English).to_string(),
            words,
        }
    })
}

/// A rules file that [`read`] reads as `rules`, based on the nearest built-in set.
pub fn write(rules: Rules) -> String {
    let Recipe { base, allow, ban, .. } = rules.recipe();
    let [allow, ban] =
        [allow, ban].map(|list| list.into_iter().map(Switch::name).collect::<Vec<_>>());
    format!("version = {VERSION}\nbase = {base:?}\nallow = {allow:?}\nban = {ban:?}\n")
}

/// A place in the text, and what is wrong there.
struct Fault(Range<usize>, Phrase);

fn parse(text: &str) -> Result<Rules, Fault> {
    let table = DeTable::parse(text).map_err(|cause| {
        let chinese =
            "不是有效的 TOML；每行应写成 ban = [\"三带二\"] 这样，用英文的引号、方括号和逗号";
        Fault(cause.span().unwrap_or_default(), Phrase::new(cause.message(), chinese))
    });
    let table = table?.into_inner();
    if table.is_empty() {
        let keys = KEYS.join(", ");
        let english = format!("the file sets nothing; the keys are {keys}");
        return Err(Fault(
            0..0,
            Phrase::new(english, format!("文件里没有任何设置；可用的键是 {keys}")),
        ));
    }
    // First, since a later version may have other keys.
    if let Some(version) = table.get("version")
        && version.get_ref().as_integer().is_none_or(|number| number.as_str() != VERSION)
    {
        let english = format!("this ddz reads only `version = {VERSION}`");
        let chinese = format!("这个版本的 ddz 只能读 `version = {VERSION}`");
        return Err(Fault(version.span(), Phrase::new(english, chinese)));
    }
    if let Some(key) = table.keys().find(|key| !KEYS.contains(&&**key.get_ref())) {
        return Err(Fault(key.span(), unknown_key(key.get_ref())));
    }
    let base = table
        .get("base")
        .map(|value| name(value)?.parse().map_err(|cause| Fault(value.span(), Phrase::of(cause))));
    let base = base.unwrap_or(Ok(Rules::STANDARD))?;
    let (allow, ban) = (switches(table.get("allow"))?, switches(table.get("ban"))?);
    let place = table.get("ban").map(Spanned::span).unwrap_or_default();
    base.changed(allow, ban).map_err(|cause| Fault(place, Phrase::of(cause)))
}

fn name(value: &Spanned<DeValue<'_>>) -> Result<String, Fault> {
    let fault =
        || Fault(value.span(), Phrase::new("expected a name in quotes", "这里应是带引号的名称"));
    value.get_ref().as_str().map(quote).ok_or_else(fault)
}

/// The names in a list, each known to be a switch's or a family's.
fn switches(value: Option<&Spanned<DeValue<'_>>>) -> Result<Vec<String>, Fault> {
    let Some(value) = value else { return Ok(Vec::new()) };
    let items = value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items);
    let checked = |item: &Spanned<DeValue<'_>>| {
        let name = name(item)?;
        Switch::family(&name).map_err(|cause| Fault(item.span(), Phrase::of(cause)))?;
        Ok(name)
    };
    items.iter().map(checked).collect()
}

fn unknown_key(key: &str) -> Phrase {
    let (key, keys) = (quote(key), KEYS.join(", "));
    let distance = |known: &str| strsim::damerau_levenshtein(&key.to_lowercase(), known);
    let nearest = KEYS.into_iter().min_by_key(|known| distance(known));
    let (english, chinese) =
        match (key.parse::<Switch>(), nearest.filter(|known| distance(known) <= 3)) {
            (Ok(switch), _) => {
                let [allow, ban] =
                    ["allow", "ban"].map(|list| format!("`{list} = [\"{switch}\"]`"));
                (format!("write {allow} or {ban}"), format!("请写 {allow} 或 {ban}"))
            }
            (_, Some(known)) => {
                (format!("did you mean `{known}`?"), format!("是不是想写 `{known}`？"))
            }
            _ => (format!("the keys are {keys}"), format!("可用的键是 {keys}")),
        };
    Phrase::new(format!("unknown key `{key}`; {english}"), format!("没有“{key}”这个键；{chinese}"))
}
