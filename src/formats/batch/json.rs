//! JSON and JSON Lines. An object's keys are read as a header, and its values as the row under it.

use std::collections::VecDeque;
use std::io::{self, Read};

use serde_json::value::RawValue;

use super::columns::{Columns, MOST_COLUMNS, names_a_hand};
use super::problems::{BatchError, RowError};
use super::{Options, Output, Row, read_text};
use crate::cards::Hand;
use crate::formats::json::{self, Item, Items, Members, parse};
use crate::formats::lines::{Lines, TextError};
use crate::formats::names::Role;
use crate::text::Fault;

/// Rows are looked for this deep: in a list, in an object, in a list.
const DEPTH: usize = 3;

/// The key under which ddz's own output has the turn, the table and the rules that it answered for.
const SETUP: &str = "setup";

/// A row before its names are placed.
enum Draft {
    Named(Vec<String>, Vec<String>),
    /// The hands, with `/` between them.
    Hands(String),
    Bad(Fault),
}

pub struct Json {
    items: Items,
    drafts: VecDeque<(u64, Draft)>,
    /// Those of the last object, which the next is likely to share.
    columns: Option<Columns>,
}

impl Json {
    /// Whether a file that starts with `line` is JSON. `[3, 4]` and `["3", "4"]` are hands.
    pub fn starts(line: &[u8], options: &Options) -> bool {
        let mut marks = line.iter().filter(|byte| !byte.is_ascii_whitespace());
        match (marks.next(), marks.next()) {
            (Some(b'{' | b'['), None) | (Some(b'['), Some(b'{' | b'[')) => true,
            (Some(b'{'), Some(b'"')) => line.contains(&b':'),
            (Some(b'['), Some(b'"')) => {
                let has_one_list = line.iter().filter(|&&byte| byte == b'[').count() == 1;
                has_one_list && (options.wants_several_hands() || line.contains(&b'/'))
            }
            _ => false,
        }
    }

    /// Reads as far as the first row, whose names are the carried ones.
    pub fn new(
        lines: &mut Lines<impl Read>,
        options: &Options,
        output: &mut Output,
    ) -> Result<Json, BatchError> {
        let items = Items::new(|first| first.starts_with(b"{"));
        let mut json = Json { items, drafts: VecDeque::new(), columns: None };
        json.read_item(lines, options).map_err(TextError::Io)?;
        if let Some((_, Draft::Named(names, _))) = json.drafts.front() {
            json.columns = Some(Columns::new(names.clone(), options, output)?);
        }
        Ok(json)
    }

    pub fn read_row(
        &mut self,
        lines: &mut Lines<impl Read>,
        options: &Options,
        output: &mut Output,
    ) -> io::Result<Option<Row>> {
        while self.drafts.is_empty() && self.read_item(lines, options)? {}
        Ok(self.drafts.pop_front().map(|(line_number, draft)| match draft {
            Draft::Named(names, cells) => {
                let columns = self.columns.take().filter(|columns| columns.header == names);
                match columns.map_or_else(|| Columns::new(names, options, output), Ok) {
                    Ok(columns) => {
                        self.columns.insert(columns).row(line_number, &cells, options, output)
                    }
                    Err(cause) => Row::new(line_number, Err(cause.into())),
                }
            }
            Draft::Hands(text) => {
                let carried = vec![String::new(); output.names.len()];
                Row { carried, ..Row::new(line_number, read_text(&text, options)) }
            }
            Draft::Bad(cause) => Row::new(line_number, Err(cause)),
        }))
    }

    /// Drafts the rows of the next item, if there is one.
    fn read_item(&mut self, lines: &mut Lines<impl Read>, options: &Options) -> io::Result<bool> {
        let Item { line_number, text } = loop {
            if let Some(item) = self.items.next(lines)? {
                break item;
            }
            match lines.next()? {
                Some(line) if json::is_aside(&line) => {}
                Some(line) => self.items.start(line),
                None => return Ok(false),
            }
        };
        let Some(text) = text else {
            self.drafts.push_back((line_number, Draft::Bad(RowError::ItemTooLong.into())));
            return Ok(true);
        };
        let (mut counted, mut line_number) = (0, line_number);
        match serde_json::from_str(&text) {
            Ok(value) => draft(value, &[], DEPTH, options, &mut |value, draft| {
                let offset = value.get().as_ptr().addr() - text.as_ptr().addr();
                line_number += text[counted..offset].matches('\n').count() as u64;
                counted = offset;
                self.drafts.push_back((line_number, draft));
            }),
            Err(cause) => {
                let at = line_number + cause.line().saturating_sub(1) as u64;
                self.drafts.push_back((
                    line_number,
                    Draft::Bad(RowError::NotJson(at, cause.column()).into()),
                ));
            }
        }
        Ok(true)
    }
}

type Member<'a> = (String, &'a RawValue);

/// Gives `found` each row in `value`. The `outer` members stand beside the rows, and apply to each.
fn draft<'a>(
    value: &'a RawValue,
    outer: &[Member<'a>],
    depth: usize,
    options: &Options,
    found: &mut dyn FnMut(&'a RawValue, Draft),
) {
    let mut members = match (parse(value), parse::<Vec<&RawValue>>(value)) {
        (Some(Members(members)), _) => members,
        (_, Some(items)) if items.is_empty() => return,
        (_, Some(items)) if !is_one_row(&items, options) && depth > 0 => {
            return items
                .into_iter()
                .for_each(|item| draft(item, outer, depth - 1, options, found));
        }
        _ if outer.is_empty() => return found(value, Draft::Hands(cell(value, true, options))),
        _ => vec![("hands".to_owned(), value)],
    };
    let own = members.len();
    for (name, value) in outer {
        if !members[..own].iter().any(|(other, _)| other == name) {
            members.push((name.clone(), value));
        }
    }
    let (names, cells) = flatten(&members, options, depth);
    if names.len() <= MOST_COLUMNS && names_a_hand(&names, options) {
        return found(value, Draft::Named(names, cells));
    }
    // The rows may be wrapped: `{"levels": […]}`, or one under each id.
    let (inner, mut beside): (Vec<_>, Vec<_>) =
        members.into_iter().partition(|member| holds_rows(member, depth, options));
    beside.retain(|(name, value)| {
        Role::of(name).could_matter(name, &json::text(value), options.reads_answers)
    });
    if inner.is_empty() || beside.len() > MOST_COLUMNS {
        return found(value, Draft::Bad(RowError::NoHandKey.into()));
    }
    inner.into_iter().for_each(|(_, value)| draft(value, &beside, depth - 1, options, found));
}

fn holds_rows((name, value): &Member<'_>, depth: usize, options: &Options) -> bool {
    let is_inside = || match parse(value) {
        Some(Members(inner)) => {
            names_a_hand(&flatten(&inner, options, 0).0, options)
                || inner.iter().any(|member| holds_rows(member, depth - 1, options))
        }
        None => {
            value.get().starts_with('[') && value.get().contains(['{', '/'])
                || parse::<Vec<Vec<&RawValue>>>(value).is_some()
        }
    };
    depth > 0 && is_inside() && !Role::of(name).is_read()
}

/// Whether a list is one row's hands or cards, and not a list of rows.
fn is_one_row(items: &[&RawValue], options: &Options) -> bool {
    let is_hand = |item: &&RawValue| match parse::<Vec<&RawValue>>(item) {
        // Two or three cards by name might be as many hands, and a row of their own.
        Some(cards) => cards.iter().all(is_card) && !options.wants_one_hand(),
        None => !item.get().contains(['{', '/', ':', '：']),
    };
    if options.wants_one_hand() {
        items.iter().all(is_card)
    } else {
        items.len() <= 3 && items.iter().all(is_hand)
    }
}

fn is_card(value: &&RawValue) -> bool {
    let name = parse::<String>(value);
    parse::<u8>(value).is_some_and(|number| number <= 30)
        || name.is_some_and(|name| {
            name.parse::<Hand>().map_or(name.len() <= 2, |hand| hand.len() == 1)
        })
}

/// The names and cells of an object. An inner object that names hands or rules gives its own.
fn flatten(members: &[Member<'_>], options: &Options, depth: usize) -> (Vec<String>, Vec<String>) {
    let (mut names, mut cells) = (Vec::new(), Vec::new());
    let objects = members.iter().filter(|(_, value)| value.get().starts_with('{')).count();
    let is_seat = |(name, _): &Member<'_>| matches!(&**name, "0" | "1" | "2" | "3");
    let is_by_seat = members.iter().all(is_seat)
        && members.iter().any(|(name, _)| name == "1")
        && is_one_row(&Vec::from_iter(members.iter().map(|member| member.1)), options);
    let setup = members.iter().find(|(name, _)| name == SETUP).and_then(|(_, value)| parse(value));
    let setup: Vec<_> = setup.map_or_else(Vec::new, |Members(setup)| setup);
    let is_setting = |role: Role| role.is_read() && role.label().is_none();
    let is_superseded =
        |name: &str| !setup.is_empty() && (name == SETUP || is_setting(Role::of(name)));
    for (name, value) in members.iter().filter(|(name, _)| !is_superseded(name)).chain(&setup) {
        let name = &if is_by_seat { json::seat_name(name) } else { name.clone() };
        let role = Role::of(name);
        let may_hold_parts = depth > 0 && (role.is_read() || objects == 1 && !role.is_known());
        let inner = may_hold_parts.then(|| parse::<Members<'_>>(value)).flatten();
        match inner.map(|Members(inner)| flatten(&inner, options, depth - 1)) {
            Some((inner_names, inner_cells))
                if role == Role::Rules
                    || names_a_hand(&inner_names, options)
                        && role.label().is_none_or(|label| !label.is_specific()) =>
            {
                names.extend(inner_names);
                cells.extend(inner_cells);
            }
            _ => {
                names.push(name.clone());
                let is_all_hands = role.label().is_some_and(|label| !label.is_specific());
                cells.push(cell(
                    value,
                    is_all_hands
                        && (name.ends_with('s') && !name.ends_with("ards")
                            || !options.wants_one_hand()),
                    options,
                ));
            }
        }
    }
    (names, cells)
}

/// A value as a table would hold it. With `is_all_hands`, a list is of hands if it can be.
fn cell(value: &RawValue, is_all_hands: bool, options: &Options) -> String {
    let is_cards = |items: &Vec<&RawValue>| {
        items.iter().all(is_card)
            && (!options.wants_several_hands()
                || items.iter().all(|item| parse::<u8>(item).is_some()))
    };
    match parse::<Vec<&RawValue>>(value).filter(|items| is_all_hands && !is_cards(items)) {
        Some(hands) => {
            hands.iter().map(|hand| cell(hand, false, options)).collect::<Vec<_>>().join("\t")
        }
        None => json::text(value),
    }
}
