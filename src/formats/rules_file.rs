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

use std::io::Read;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::encoding::decoded;
use super::lines::{Lines, TextError};
use crate::cards::quote;
use crate::rules::{Recipe, Rules, Switch};
use crate::text::{Message, Phrase};
use crate::{problem, say};

/// The most bytes in a rules file.
const SIZE_LIMIT: usize = 64 * 1024;
/// Only a file with a wild rank needs the second.
const VERSIONS: [&str; 2] = ["1", "2"];
const KEYS: [&str; 5] = ["version", "base", "allow", "ban", "wild"];

problem! {
    /// Why a file is not a rule set.
    pub enum RulesFileError {
        Text(#[from] cause: TextError) => cause.code(), cause;
        TooLarge => "too-large", say!(
            "a rules file may be at most {kib} KiB",
            "规则文件不能超过 {kib} KiB", kib = SIZE_LIMIT / 1024);
        Invalid { line_number: usize, words: Phrase } => "bad-rules-file",
            say!("line {line_number}: {words}", "第 {line_number} 行：{words}", words);
    }
}

/// Reads a rules file.
pub fn read(input: impl Read) -> Result<Rules, RulesFileError> {
    let mut bytes = Vec::new();
    input.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes).map_err(TextError::Io)?;
    if bytes.len() > SIZE_LIMIT {
        return Err(RulesFileError::TooLarge);
    }
    let (mut lines, mut text) = (Lines::new(decoded(&bytes[..])?), String::new());
    while let Some(line) = lines.next_text()? {
        text.extend([line.trim(), "\n"]);
    }
    parse(&text).map_err(|(span, words)| {
        let before = text.trim_end().bytes().take(span.start);
        let line_number = 1 + before.filter(|&byte| byte == b'\n').count();
        RulesFileError::Invalid { line_number, words }
    })
}

/// A rules file that [`read`] reads as `rules`, based on the nearest built-in set.
pub fn write(rules: Rules) -> String {
    let Recipe { base, allow, ban, wild } = rules.recipe();
    let [allow, ban] =
        [allow, ban].map(|list| list.into_iter().map(Switch::name).collect::<Vec<_>>());
    let version = VERSIONS[usize::from(wild.is_some())];
    let wild = wild.map(|rank| format!("wild = \"{rank}\"\n")).unwrap_or_default();
    format!("version = {version}\nbase = {base:?}\nallow = {allow:?}\nban = {ban:?}\n{wild}")
}

/// A place in the text, and what is wrong there.
type Placed = (Range<usize>, Phrase);

fn parse(text: &str) -> Result<Rules, Placed> {
    let table = DeTable::parse(text).map_err(|cause| {
        let words = say!(
            "this is not valid TOML: {why}",
            "不是有效的 TOML（{why}）；每行应写成 ban = [\"三带二\"] 这样，用英文的引号、方括号和逗号",
            why = cause.message()
        );
        (cause.span().unwrap_or_default(), words)
    });
    let table = table?.into_inner();
    if table.is_empty() {
        return Err((0..0, say!("the file sets nothing; ", "文件里没有任何设置；") + known_keys()));
    }
    // First, since a later version may have other keys.
    if let Some(version) = table.get("version")
        && version.get_ref().as_integer().is_none_or(|number| !VERSIONS.contains(&number.as_str()))
    {
        let words = say!(
            "this ddz reads only `version = 1` or 2",
            "这个版本的 ddz 只能读 `version = 1` 或 2"
        );
        return Err((version.span(), words));
    }
    if let Some(key) = table.keys().find(|key| !KEYS.contains(&&**key.get_ref())) {
        return Err((key.span(), unknown_key(&quote(key.get_ref()))));
    }
    let base = match table.get("base") {
        Some(value) => name(value)?.parse::<Rules>().map_err(|it| (value.span(), it.phrase()))?,
        None => Rules::STANDARD,
    };
    let base = match table.get("wild") {
        Some(value) => {
            let rank = value
                .get_ref()
                .as_integer()
                .map_or_else(|| name(value), |it| Ok(it.as_str().into()))?;
            let wild = rank.parse().map_err(Into::into).and_then(|rank| base.with_wild(rank));
            wild.map_err(|cause| (value.span(), cause.phrase()))?
        }
        None => base,
    };
    let (allow, ban) = (switches(table.get("allow"))?, switches(table.get("ban"))?);
    let place = table.get("ban").map(Spanned::span).unwrap_or_default();
    base.changed(allow, ban).map_err(|cause| (place, cause.phrase()))
}

fn name(value: &Spanned<DeValue<'_>>) -> Result<String, Placed> {
    let fault = || (value.span(), say!("expected a name in quotes", "这里应是带引号的名称"));
    value.get_ref().as_str().map(quote).ok_or_else(fault)
}

/// The names in a list, each known to be a switch's or a family's.
fn switches(value: Option<&Spanned<DeValue<'_>>>) -> Result<Vec<String>, Placed> {
    let Some(value) = value else { return Ok(Vec::new()) };
    let items = value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items);
    let checked = |item: &Spanned<DeValue<'_>>| {
        let name = name(item)?;
        Switch::family(&name).map_err(|cause| (item.span(), cause.phrase()))?;
        Ok(name)
    };
    items.iter().map(checked).collect()
}

fn known_keys() -> Phrase {
    say!("the keys are {keys}", "可用的键是 {keys}", keys = KEYS.join(", "))
}

fn unknown_key(key: &str) -> Phrase {
    let distance = |known: &str| strsim::damerau_levenshtein(&key.to_lowercase(), known);
    let nearest = KEYS.into_iter().min_by_key(|known| distance(known));
    let advice = match (key.parse::<Switch>(), nearest.filter(|known| distance(known) <= 3)) {
        (Ok(switch), _) => say!(
            "write `allow = [\"{switch}\"]` or `ban = [\"{switch}\"]`",
            "请写 `allow = [\"{switch}\"]` 或 `ban = [\"{switch}\"]`"
        ),
        (_, Some(known)) => say!("did you mean `{known}`?", "是不是想写 `{known}`？"),
        _ => known_keys(),
    };
    say!("unknown key `{key}`; ", "没有“{key}”这个键；") + advice
}
