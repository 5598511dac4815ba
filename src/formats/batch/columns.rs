//! Turns the cells under a header into a row.

use std::collections::HashSet;

use super::header::{self, reads_as_cards, reads_as_seat};
use super::roles::Role;
use super::warning::{Concern, Warning};
use super::{BatchError, Entry, Options, Row, RowError};
use crate::cards::quote;
use crate::formats::written::label::Label;
use crate::formats::written::seated::is_blank;
use crate::formats::{Field, WrittenPosition};

/// A spreadsheet keeps this many digits of a number.
const EXACT_DIGITS: usize = 15;
/// A file that earns more warnings than this has made its point.
const MOST_WARNINGS: usize = 100;

/// What a file's rows share, whichever header they stand under.
#[derive(Default)]
pub struct Output {
    names: Vec<String>,
    /// The first rows may have been written, so no more names can be added.
    is_fixed: bool,
    warned: HashSet<Concern>,
    pub warnings: Vec<Warning>,
}

impl Output {
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn fix_names(&mut self) {
        self.is_fixed = true;
    }

    /// Warns of `concern`, unless that has been done.
    pub fn warn(&mut self, line_number: u64, concern: Concern) {
        if self.warned.len() < MOST_WARNINGS && self.warned.insert(concern.clone()) {
            self.warnings.push(Warning { line_number, concern });
        }
    }

    /// Where the column of this name goes in a row's carried cells.
    fn slot(&mut self, name: String) -> Option<usize> {
        self.names.iter().position(|other| *other == name).or_else(|| {
            (!self.is_fixed).then(|| self.names.push(name)).map(|()| self.names.len() - 1)
        })
    }
}

pub struct Columns {
    pub header: Vec<String>,
    roles: Vec<Role>,
    /// In the order of their seats.
    pub hands: Vec<usize>,
    /// Each carried column, and its slot in the output.
    carried: Vec<(usize, usize)>,
    /// The columns that may still earn a warning.
    watched: Vec<usize>,
}

impl Columns {
    /// `header` [names a hand](header::names_a_hand).
    pub fn new(
        header: Vec<String>,
        first_row: &[String],
        options: &Options,
        output: &mut Output,
    ) -> Result<Columns, BatchError> {
        let (roles, hands) = header::place(&header, first_row, options)?;
        let mut taken = HashSet::new();
        let carried = (0..header.len()).filter(|at| !hands.contains(at)).filter_map(|at| {
            let mut name = header[at].clone();
            while name.is_empty() || !taken.insert(name.clone()) {
                name = format!("{}_{}", if name.is_empty() { "column" } else { &name }, at + 1);
            }
            Some((at, output.slot(name)?))
        });
        let carried = carried.collect();
        // A first column without a name is a data frame's index.
        let is_watched = |&at: &usize| {
            matches!(roles[at], Role::Unknown | Role::Suspect)
                && (at > 0 || !header[at].is_empty() && !header[at].starts_with("Unnamed"))
        };
        let watched = (0..header.len()).filter(is_watched).collect();
        Ok(Columns { header, roles, hands, carried, watched })
    }

    /// Whether `cells` have cards in each column of the first two hands.
    pub fn holds_cards(&self, cells: &[String]) -> bool {
        self.hands
            .iter()
            .take(2)
            .all(|&at| cells.get(at).is_some_and(|cell| reads_as_cards(whole(cell))))
    }

    pub fn row(
        &mut self,
        line_number: u64,
        cells: &[String],
        options: &Options,
        output: &mut Output,
    ) -> Row {
        let mut carried = vec![String::new(); output.names.len()];
        for &(at, slot) in &self.carried {
            carried[slot] = cells.get(at).cloned().unwrap_or_default();
        }
        if carried.iter().any(|cell| cell.contains(char::REPLACEMENT_CHARACTER)) {
            output.warn(line_number, Concern::Undecodable);
        }
        let mut watched = std::mem::take(&mut self.watched);
        watched.retain(|&at| {
            let concern = cells.get(at).and_then(|cell| self.concern(at, cell, options));
            concern.map(|concern| output.warn(line_number, concern)).is_none()
        });
        self.watched = watched;
        Row { line_number, carried, entry: self.entry(cells, options) }
    }

    /// Why the carried `cell` may be part of the position after all.
    fn concern(&self, at: usize, cell: &str, options: &Options) -> Option<Concern> {
        let name = || match &*self.header[at] {
            "" => (at + 1).to_string(),
            name => quote(name),
        };
        let is_count =
            whole(cell).len() <= 2 && whole(cell).bytes().all(|byte| byte.is_ascii_digit());
        // One hand has no seats, and the lists of moves beside it are ddz's own.
        if options.wants_one_hand()
            && (is_count || cell.starts_with('[') || self.header[at] == "moves")
        {
            return None;
        }
        let has_turn = self.roles.contains(&Role::Field(Field::Turn));
        let may_be_seat = !(options.wants_one_hand() || is_count && has_turn);
        if may_be_seat && reads_as_seat(cell) {
            return Some(Concern::CarriedSeat(name()));
        }
        reads_as_cards(whole(cell)).then(|| Concern::CarriedCards(name()))
    }

    fn entry(&self, cells: &[String], options: &Options) -> Result<Entry, RowError> {
        if cells.len() > self.header.len() {
            return Err(RowError::ExtraCells(self.header.len()));
        }
        let cell = |at: usize| cells.get(at).map_or("", |cell| whole(cell));
        let given = |role| {
            let text = self.roles.iter().position(|&other| other == role).map(cell);
            text.filter(|text| !is_blank(text)).map(str::to_owned)
        };
        // An empty list is a hand that has gone out, not a seat that is missing.
        let is_seated = |&at: &usize| !is_blank(cell(at)) || cell(at).starts_with('[');
        let hands =
            &self.hands[..self.hands.iter().rposition(is_seated).map_or(0, |last| last + 1)];
        let mut written = WrittenPosition::new(hands.iter().map(|&at| cell(at)));
        // A data frame writes a list of hands as `['34', '5']`.
        if let [list] = &mut written.hands[..]
            && options.wants_several_hands()
            && let Some(inside) = list.strip_prefix("['").and_then(|it| it.strip_suffix("']"))
        {
            *list = inside.replace("', '", "/").replace("','", "/");
        }
        written.turn = given(Role::Field(Field::Turn));
        written.table = given(Role::Field(Field::Table));
        written.table_by = given(Role::Field(Field::TableBy));
        let label = |&at: &usize| (self.roles[at].label().unwrap_or_default(), &*self.header[at]);
        let labels: Vec<(Label, &str)> = hands.iter().map(label).collect();
        let entry = Entry::read(&written, &labels, options)?;
        Ok(Entry {
            rules: given(Role::Rules),
            allow: given(Role::Allow),
            ban: given(Role::Ban),
            ..entry
        })
    }
}

/// A column of digits with gaps comes back from a data frame with `66.0` for `66`.
fn whole(cell: &str) -> &str {
    let is_exact = |digits: &&str| {
        digits.len() <= EXACT_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    cell.strip_suffix(".0").filter(is_exact).unwrap_or(cell)
}
