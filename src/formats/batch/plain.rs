//! Files without a header: a position on each line, or labelled hands on lines of their own.

use std::io::{self, Read};

use super::{Options, Row, read_text};
use crate::cards::{Notation, quote};
use crate::formats::WrittenError;
use crate::formats::lines::{Lines, content, is_empty_row};
use crate::formats::names::{reads_as_cards, states_rules};
use crate::formats::numbering::{self, Start};
use crate::formats::pasted::{Heading, Part, labelled_parts};

/// No position takes more lines than this.
const MOST_LINES: usize = 32;

/// A line's leading number, and the character after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Numbered {
    pub number: u64,
    pub mark: char,
}

impl Numbered {
    /// With the text after them.
    pub fn of(text: &str) -> Option<(Numbered, &str)> {
        let (rest, text) = (numbering::start(text).rest()?, text.trim_start());
        let (digits, marks) = text.split_at(text.find(|it: char| !it.is_ascii_digit())?);
        Some((Numbered { number: digits.parse().ok()?, mark: marks.chars().next()? }, rest))
    }

    pub fn is_followed_by(self, next: Numbered) -> bool {
        next.mark == self.mark && self.number.checked_add(1) == Some(next.number)
    }
}

pub struct Plain {
    /// The last list number, once the lines are known to have them.
    pub last: Option<Numbered>,
    /// The first line has a number, whatever it looks like.
    pub starts_numbered: bool,
}

impl Plain {
    /// The row that starts with `text`, unless that is blank, a comment or a heading.
    pub fn read_row(
        &mut self,
        line_number: u64,
        text: &str,
        lines: &mut Lines<impl Read>,
        options: &Options,
    ) -> io::Result<Option<Row>> {
        let text = match self.without_number(without_comment(text, options)) {
            Ok(text) if is_empty_row(text) => return Ok(None),
            Ok(text) => text,
            Err(cause) => return Ok(Some(Row::new(line_number, Err(cause.into())))),
        };
        let is_block = !options.wants_one_hand() && !labelled_parts(text).1.is_empty();
        let text = if is_block { &read_block(text, lines)? } else { text };
        Ok(Some(Row::new(line_number, read_text(text, options))))
    }

    fn without_number<'a>(&mut self, text: &'a str) -> Result<&'a str, WrittenError> {
        let text =
            ["- ", "* ", "• "].iter().find_map(|bullet| text.strip_prefix(bullet)).unwrap_or(text);
        let start = numbering::start(text);
        if let Some((found, rest)) = Numbered::of(text) {
            let last = self.last.filter(|last| last.mark == found.mark);
            let goes_on = last.is_some_and(|last| last.number < found.number || found.number == 1);
            if goes_on
                || std::mem::take(&mut self.starts_numbered)
                || matches!(start, Start::Number(..))
            {
                self.last = Some(found);
                return Ok(rest);
            }
            if last.is_some() || matches!(start, Start::Unclear(..)) {
                return Err(WrittenError::NumberOrCards(quote(&found.number.to_string())));
            }
        }
        Ok(if let Start::Number(_, rest) = start { rest } else { text })
    }
}

/// `text` without its comment. `#12` before a position is its id.
pub fn without_comment<'a>(text: &'a str, options: &Options) -> &'a str {
    match numbering::start(text) {
        Start::Number(_, rest)
            if text.trim_start().starts_with('#') && !text.trim_start().starts_with("# ") =>
        {
            let rest = content(rest);
            let is_meant = is_position(rest, options)
                || is_labelled_cards(rest)
                || rest.contains(['/', '\t']) && !rest.starts_with('/');
            if is_meant { rest } else { "" }
        }
        _ => content(text),
    }
}

/// Whether `text` reads as all the hands of a row.
pub fn is_position(text: &str, options: &Options) -> bool {
    let text = if let Start::Number(_, rest) = numbering::start(text) { rest } else { text };
    read_text(text, options).is_ok_and(|entry| {
        let notation = Notation::of(&entry.hands);
        !entry.hands.is_empty()
            && entry
                .hands
                .iter()
                .all(|hand| notation.parse(hand).is_ok_and(|hand| !hand.is_empty()))
    })
}

/// Whether `text` is labels with their values, as in `地主：34`, and not just names.
pub fn is_labelled_cards(text: &str) -> bool {
    let (_, parts) = labelled_parts(text);
    let has_cards = |part: &Part<'_>| match part.heading {
        Heading::Hand(label) => label.is_specific() && reads_as_cards(part.text),
        Heading::Other(_) => false,
    };
    let has_colon = |part: &Part<'_>| {
        text.contains(&format!("{}:", part.name)) || text.contains(&format!("{}：", part.name))
    };
    !parts.is_empty()
        && (parts.iter().all(has_cards)
            || parts
                .iter()
                .any(|part| has_colon(part) && (parts.len() == 1 || !part.text.is_empty())))
}

/// `first`, and the lines after it that belong to the same position.
fn read_block(first: &str, lines: &mut Lines<impl Read>) -> io::Result<String> {
    let (mut block, mut after_blank, mut double_spaced) = (first.to_owned(), false, false);
    for _ in 0..MOST_LINES {
        let Some(line) = lines.next()? else { break };
        let text = line.text.as_deref().map(content);
        if line.is_idle() {
            after_blank = true;
            continue;
        }
        match text {
            Ok(text)
                if !is_empty_row(text) && belongs(&block, text, after_blank && !double_spaced) =>
            {
                block.extend(["\n", text])
            }
            _ => {
                lines.put_back(vec![line]);
                break;
            }
        }
        double_spaced |= std::mem::take(&mut after_blank);
    }
    Ok(block)
}

/// Whether `line` adds to the position in `block`, and does not start the next.
fn belongs(block: &str, line: &str, is_set_apart: bool) -> bool {
    let ((_, old), (before, new)) = (labelled_parts(block), labelled_parts(line));
    let is_hand = |part: &&Part<'_>| matches!(part.heading, Heading::Hand(label) if !label.leads || !part.text.is_empty());
    let hands = old.iter().filter(is_hand).count();
    let Some(first) = new.first() else {
        // A rule, or the cards of a label that stood alone on its line.
        return states_rules(line)
            || old.last().is_some_and(|part| part.text.is_empty() && is_hand(&part));
    };
    let repeats = old.iter().position(|part| part.heading == first.heading);
    match first.heading {
        _ if hands >= 2 && !before.is_empty() && !is_hand(&first) => false,
        _ if !is_hand(&first) => repeats.is_none() && !(is_set_apart && hands >= 2),
        // Two peasants may have the same label, one after the other.
        Heading::Hand(label) if repeats.is_some() => {
            hands + new.iter().filter(is_hand).count() <= 3
                && label.may_repeat()
                && repeats == Some(old.len() - 1)
                && !is_set_apart
                && new.len() == 1
        }
        _ => hands + new.iter().filter(is_hand).count() <= 3,
    }
}
