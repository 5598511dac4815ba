//! Tells from a file's first lines how it is laid out, and which lines are titles.

use std::io::{self, Read};

use super::json::Json;
use super::plain::{self, Numbered, Plain};
use super::problems::{BatchError, Concern};
use super::table::{Cutter, DELIMITERS, Header, Table};
use super::{Options, Output, Row};
use crate::cards::{Hand, NotationError, is_among, quote};
use crate::formats::WrittenError;
use crate::formats::lines::{Line, Lines, TextError, content, is_idle};
use crate::formats::names::{IDS, Role, reads_as_cards, states_rules};
use crate::formats::numbering::{self, Start};
use crate::formats::turns::Turn;
use crate::text::Fault;

/// The header is among this many lines, blank ones and comments aside.
const SEARCHED_LINES: usize = 10;

pub enum Form {
    Lines(Layout),
    Json(Json),
}

pub enum Layout {
    Plain(Plain),
    Table(Table),
    /// The rows under a header that was refused, far into the file.
    Refused(Fault),
}

pub fn read(
    lines: &mut Lines<impl Read>,
    options: &Options,
    output: &mut Output,
) -> Result<Form, BatchError> {
    let (mut held, mut found, mut positions): (Vec<Line>, Option<Header>, _) =
        (Vec::new(), None, 0);
    let mut comment = None;
    while held.len() < SEARCHED_LINES {
        let Some(line) = lines.next().map_err(TextError::Io)? else { break };
        if found.is_none() && positions == 0 && Json::starts(line.bytes(), options) {
            lines.put_back(vec![line]);
            return Ok(Form::Json(Json::new(lines, options, output)?));
        }
        let Ok(text) = &line.text else {
            held.push(line);
            break;
        };
        if is_idle(text) {
            comment = Some((line.number, text.clone())).filter(|_| text.contains('#')).or(comment);
            continue;
        }
        let commented = comment.take().filter(|_| positions == 0 && found.is_none());
        if let Some(header) =
            commented.and_then(|(number, names)| Header::of_comment(number, &names, text, options))
        {
            found = Some(header);
            lines.put_back(vec![line]);
            break;
        }
        let is_position = plain::is_position(plain::without_comment(text, options), options);
        if !is_position
            && let Some(header) =
                Header::read(line.number, text, lines, options).map_err(TextError::Io)?
        {
            drop_titles(&std::mem::take(&mut held), options, output)?;
            // A title may name a hand too ("Hands"), with the real header under it.
            let next = lines.peek().map_err(TextError::Io)?;
            let is_title = next.is_some_and(|next| {
                Header::of_text(0, &next, options).is_some_and(|next| next.outranks(&header))
            });
            found = Some(header);
            if is_title {
                held.push(line);
                continue;
            }
            break;
        }
        let is_block = plain::is_labelled_cards(text);
        if !is_position && !is_block && positions == 0 && states_rules(text) {
            return Err(BatchError::Title(line.number, WrittenError::Rules(quote(text))));
        }
        let is_plain = is_position
            && !could_be_title(text)
            // A writer that waits for the first answer must get it.
            && !(may_have_id(text, options) && (options.is_complete || lines.is_ready()))
            && (!options.is_complete || options.wants_several_hands());
        positions += usize::from(is_position);
        held.push(line);
        if is_block || is_plain && !could_be_noip(&held) || positions > 1 && !could_be_noip(&held) {
            break;
        }
    }
    if let Some(header) = found {
        return Ok(Form::Lines(Layout::Table(Table::new(header, options, output)?)));
    }
    let texts: Vec<(u64, &str)> = held
        .iter()
        .filter_map(|line| Some((line.number, content(line.text.as_deref().ok()?))))
        .collect();
    if let Some(column) = options.columns.first() {
        return Err(BatchError::NoSuchColumn(quote(&column.name)));
    }
    if held.len() > 2
        && could_be_noip(&held)
        && (held.len() == SEARCHED_LINES
            || positions < held.len() && !options.wants_several_hands())
    {
        return Err(BatchError::NoipInput);
    }
    if let Some(two) = texts.windows(2).find(|two| is_unknown_header(two[0].1, two[1].1)) {
        return Err(BatchError::NoHandColumn(two[0].0));
    }
    let mut numbers = texts.iter().filter_map(|(_, text)| Some(Numbered::of(text)?.0));
    let first_two =
        numbers.next().zip(numbers.next()).filter(|(one, two)| one.is_followed_by(*two));
    let is_cards = |it: Numbered| it.number.to_string().parse::<Hand>().is_ok();
    let starts_numbered = first_two.is_some_and(|(one, two)| {
        !(is_cards(one) && is_cards(two)) || texts.iter().any(|(_, text)| is_unclear(text))
    });
    let is_doubtful = !starts_numbered && texts.iter().all(|it| may_have_id(it.1, options));
    if let Some((one, _)) = first_two.filter(|_| is_doubtful) {
        return Err(BatchError::Title(
            texts[0].0,
            WrittenError::NumberOrCards(one.number.to_string()),
        ));
    }
    lines.put_back(held);
    Ok(Form::Lines(Layout::Plain(Plain { last: None, starts_numbered })))
}

impl Layout {
    /// The row that starts with `line`, if one does. A header there starts a new table.
    pub fn read_row(
        &mut self,
        Line { number, text }: Line,
        lines: &mut Lines<impl Read>,
        options: &Options,
        output: &mut Output,
    ) -> io::Result<Option<Row>> {
        let Ok(text) = text else {
            return Ok(Some(Row::new(number, Err(TextError::LineTooLong.into()))));
        };
        let may_be_header = !is_idle(&text)
            && has_letters(&text)
            && match self {
                Layout::Table(table) => table.may_be_header(&text),
                _ => !plain::is_position(content(&text), options),
            };
        if may_be_header
            && let Some(header) = Header::of_text(number, &text, options)
            && !matches!(self, Layout::Table(table) if !table.may_give_way_to(&header))
        {
            if matches!(self, Layout::Plain(_)) {
                output.warn(number, Concern::LateHeader);
            }
            *self = match Table::new(header, options, output) {
                Ok(table) => Layout::Table(table),
                Err(cause) => Layout::Refused(cause.into()),
            };
            return Ok(None);
        }
        match self {
            Layout::Table(table) => table.read_row(number, &text, lines, options, output),
            Layout::Plain(plain) => plain.read_row(number, &text, lines, options),
            Layout::Refused(cause) => {
                Ok((!is_idle(&text)).then(|| Row::new(number, Err(cause.clone()))))
            }
        }
    }
}

/// Whether `text` has letters that no card in ddz's own notation has, as every header does.
fn has_letters(text: &str) -> bool {
    text.chars().any(|symbol| symbol.is_alphabetic() && !"TJQKABR".contains(symbol))
}

fn drop_titles(titles: &[Line], options: &Options, output: &mut Output) -> Result<(), BatchError> {
    for (number, text) in titles.iter().filter_map(|it| Some((it.number, it.text.as_ref().ok()?))) {
        if Turn::read(text).label.is_some_and(|label| label.leads) {
            return Err(BatchError::Title(number, WrittenError::Rules(quote(text))));
        } else if plain::is_position(content(text), options) && !could_be_title(text) {
            output.warn(number, Concern::TitleLikeCards);
        }
    }
    Ok(())
}

/// Whether `text` starts with a number, and is a position with it or without.
fn may_have_id(text: &str, options: &Options) -> bool {
    let is_bare = matches!(numbering::start(text), Start::LikelyCards(..));
    Numbered::of(text).filter(|_| is_bare).is_some_and(|(Numbered { mark, .. }, rest)| {
        (mark == '\t' || !rest.contains(mark)) && plain::is_position(rest, options)
    })
}

/// Whether a line that reads as cards has a year or a word in it, as `2025` and `Data` do, or
/// starts like a data frame's index.
fn could_be_title(text: &str) -> bool {
    let is_year = |word: &str| {
        word.len() >= 4 && word.starts_with("20") && word.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_word = |word: &str| {
        word.len() > 2
            && word.bytes().all(|byte| byte.is_ascii_alphabetic())
            && (!reads_as_cards(word) || word == "DATA")
    };
    let counts_from_zero = Numbered::of(text).is_some_and(|(first, _)| first.number == 0);
    counts_from_zero
        || is_unclear(text)
        || text
            .split(|symbol: char| !symbol.is_ascii_alphanumeric())
            .any(|word| is_year(word) || is_word(word))
}

fn is_unclear(text: &str) -> bool {
    matches!(numbering::start(text), Start::Unclear(..))
}

/// Whether `lines` are `T n` and then cards as `rank suit`. A first line such as `3 4` is far more
/// likely to be a hand.
fn could_be_noip(lines: &[Line]) -> bool {
    let pair = |line: &Line| {
        let (first, second) = line.text.as_ref().ok()?.trim().split_once(' ')?;
        Some((first.parse::<u64>().ok()?, second.trim().parse::<u64>().ok()?))
    };
    let is_count = |(cases, size): (u64, u64)| {
        (1..=54).contains(&size) && (lines.len() > 1 || cases <= 2 || cases % 10 == 0) && cases > 0
    };
    let is_card = |(rank, suit): (u64, u64)| rank <= 13 && (1..=4).contains(&suit);
    lines.split_first().is_some_and(|(first, cards)| {
        pair(first).is_some_and(is_count)
            && cards.iter().all(|line| pair(line).is_some_and(is_card))
    })
}

/// Whether `first` is names over the cells of `second`. Read without its header, the row `7,3345`
/// would put its id into the hand.
fn is_unknown_header(first: &str, second: &str) -> bool {
    let is_name = |cell: &String| {
        !cell.starts_with(|symbol: char| symbol.is_ascii_digit())
            && cell.parse::<Hand>().is_err_and(|cause| !matches!(cause, NotationError::Deck(_)))
    };
    // Some of `a`, `b` and `x1` read as cards, but not in a file that has no other small letter.
    let is_lettered = |cell: &String| {
        cell.starts_with(|first: char| first.is_ascii_lowercase())
            && !second.contains(|letter: char| letter.is_ascii_lowercase())
            && !plain::is_position(first, &Options::default())
    };
    let is_known = |cell: &String| Role::of(cell).is_read() || is_among(cell, IDS) || cell == "#";
    let is_used = |&(delimiter, twins): &(u8, &[char])| {
        first.contains(char::from(delimiter)) || first.contains(twins)
    };
    !plain::is_labelled_cards(first)
        && DELIMITERS.into_iter().filter(is_used).any(|delimiter| {
            let mut cutter = Cutter::new(delimiter, first);
            let [names, cells] = [first, second].map(|text| cutter.cut(text).unwrap_or_default());
            let has_cards = names.iter().skip(1).any(|name| {
                reads_as_cards(name) && name.len() > 1
                    || name.starts_with(|c: char| c.is_ascii_digit())
            });
            // Spaces and slashes also part the words of a title, or the hands of a bad line.
            let all_names = !b"/ ".contains(&delimiter.0)
                && (names.iter().all(is_name) || names.iter().all(is_lettered));
            let is_known = names.iter().any(is_known) && !has_cards;
            names.len() > 1
                && cells.len() > 1
                && (is_known || all_names && names.len() == cells.len())
        })
}
