//! Batch files: plain lines, labelled hands, CSV, TSV, Markdown tables, JSON and JSON Lines.
//!
//! ```
//! use ddz::formats::batch::BatchReader;
//!
//! let mut reader = BatchReader::new("ID;Seat0;Seat1;Turn\nlevel 7;3KK;4Q;1\n".as_bytes())?;
//! assert_eq!(reader.carried_names(), ["ID", "Turn"]);
//! let row = reader.next().unwrap()?;
//! assert_eq!((row.line_number, &*row.carried[0]), (2, "level 7"));
//! let entry = row.entry?;
//! assert_eq!((entry.hands, entry.turn), (vec!["3KK".into(), "4Q".into()], Some("1".into())));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod columns;
mod json;
mod layout;
mod plain;
mod problems;
mod table;

use std::collections::HashSet;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::encoding::{Decoded, decoded};
use super::lines::Lines;
use super::names::Role;
use super::pasted::Parting;
use super::seats::Label;
use super::{WrittenError, WrittenPosition};
use crate::cards::quote;
use crate::rules::Rules;
use crate::say;
use crate::text::Fault;
use layout::Form;
pub use problems::BatchError;
use problems::{Concern, RowError};

/// A file that earns more warnings than this has made its point.
const MOST_WARNINGS: usize = 100;

/// Reads a batch file row by row. A bad row is a [`Row`] too, and reading goes on after it.
pub struct BatchReader<R> {
    lines: Lines<Decoded<R>>,
    form: Form,
    options: Options,
    output: Output,
}

impl<R: Read> BatchReader<R> {
    /// Reads as far as it takes to find the header, or to see that there is none.
    pub fn new(input: R) -> Result<BatchReader<R>, BatchError> {
        BatchReader::with_options(input, Options::default())
    }

    /// As [`new`](Self::new), with what the caller knows about the file.
    pub fn with_options(input: R, options: Options) -> Result<BatchReader<R>, BatchError> {
        let (mut lines, mut output) = (Lines::new(decoded(input)?), Output::default());
        let form = layout::read(&mut lines, &options, &mut output)?;
        output.is_fixed = true;
        Ok(BatchReader { lines, form, options, output })
    }

    /// The names of the columns that hold no hand, made distinct. In JSON they are the first
    /// object's.
    pub fn carried_names(&self) -> &[String] {
        &self.output.names
    }

    /// Whether another row has already arrived. If not, it is time to write out the answers so far.
    pub fn is_ready(&self) -> bool {
        self.lines.is_ready()
    }

    /// The warnings about what has been read since the last call.
    pub fn take_warnings(&mut self) -> Vec<Fault> {
        std::mem::take(&mut self.output.warnings)
    }

    fn read_row(&mut self) -> io::Result<Option<Row>> {
        let BatchReader { lines, form, options, output } = self;
        let layout = match form {
            Form::Json(json) => return json.read_row(lines, options, output),
            Form::Lines(layout) => layout,
        };
        while let Some(line) = lines.next()? {
            if let Some(row) = layout.read_row(line, lines, options, output)? {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }
}

impl<R: Read> Iterator for BatchReader<R> {
    type Item = io::Result<Row>;

    fn next(&mut self) -> Option<io::Result<Row>> {
        self.read_row().transpose()
    }
}

/// What the caller knows about a batch file.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    hands: RangeInclusive<usize>,
    columns: Vec<Column>,
    is_complete: bool,
    reads_answers: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options { hands: 1..=3, columns: Vec::new(), is_complete: false, reads_answers: false }
    }
}

impl Options {
    /// Says how many hands a row has, which tells a list of hands from a list of cards.
    pub fn hands(self, hands: RangeInclusive<usize>) -> Options {
        Options { hands, ..self }
    }

    /// Says what some columns hold, whatever their names suggest.
    pub fn columns(self, columns: impl IntoIterator<Item = Column>) -> Options {
        Options { columns: columns.into_iter().collect(), ..self }
    }

    /// Says whether all the input is there already, as in a file on disk. If not, a first line
    /// that is plainly cards is taken as a row without waiting to see if a header follows it.
    pub fn complete(self, is_complete: bool) -> Options {
        Options { is_complete, ..self }
    }

    /// Says whether the answers that rows state are wanted, as [`Row::answers`].
    pub fn answers(self, reads_answers: bool) -> Options {
        Options { reads_answers, ..self }
    }

    fn wants_one_hand(&self) -> bool {
        *self.hands.end() == 1
    }

    fn wants_several_hands(&self) -> bool {
        *self.hands.start() > 1
    }
}

/// A column's role, read from `ROLE=NAME`. The roles are `hand`, `seat0`, `seat1`, `seat2`, `turn`,
/// `table`, `table_by`, `handicap`, `wild`, `rules`, `allow`, `ban`, `answer`, `winning`, and `carry`
/// for a column that is only passed on. `NAME` is the column's name, or its number from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    role: Role,
    name: String,
}

impl FromStr for Column {
    type Err = BatchError;

    fn from_str(text: &str) -> Result<Column, BatchError> {
        let column = text.split_once(['=', '＝']).and_then(|(role, name)| {
            Some(Column { role: Role::asked_for(role)?, name: name.trim().to_owned() })
        });
        column.ok_or_else(|| BatchError::NotARole(quote(text)))
    }
}

/// One row of a batch file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// The line on which it starts, from 1.
    pub line_number: u64,
    /// Its cells under [`carried_names`](BatchReader::carried_names), or none if the row
    /// could not be cut into cells.
    pub carried: Vec<String>,
    /// The position, with its hands in the order of their seats and its seats as numbers.
    pub entry: Result<WrittenPosition, Fault>,
    /// What it says of the rules.
    pub rules: RowRules,
    /// Each result, first move or line of play that it states, if those are [wanted](Options::answers).
    pub answers: Vec<String>,
    /// What it states to be all the winning first moves.
    pub winning: Option<String>,
}

impl Row {
    fn new(line_number: u64, entry: Result<WrittenPosition, Fault>) -> Row {
        let wild = entry.as_ref().ok().and_then(|entry| entry.wild.clone());
        let rules = RowRules { wild, ..RowRules::default() };
        Row { line_number, carried: Vec::new(), entry, rules, answers: Vec::new(), winning: None }
    }
}

/// A row's rule set, the switches that it turns on and off and its wild rank, as far as it has them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RowRules {
    set: Option<String>,
    allow: Option<String>,
    ban: Option<String>,
    wild: Option<String>,
}

impl RowRules {
    /// The row's rules. `base` gives them if the row names no set, and changes the set if it does.
    /// The row's own `allow`, `ban` and `wild` come last.
    pub fn resolve(
        &self,
        base: impl FnOnce(Option<Rules>) -> Result<Rules, Fault>,
    ) -> Result<Rules, Fault> {
        // A proof, and so `ddz verify`, lists the switches that are on.
        let read = |text: &str| match text.starts_with('[') {
            true => Rules::from_switches([]).changed([text], [""]),
            false => Rules::from_recipe(text),
        };
        let rules = base(self.set.as_deref().map(read).transpose()?)?;
        let rules = self.wild.as_ref().map_or(Ok(rules), |rank| rules.with_wild(rank.parse()?))?;
        match (&self.allow, &self.ban) {
            (None, None) => Ok(rules),
            (allow, ban) => Ok(rules.changed(allow, ban)?),
        }
    }
}

/// Seats the hands of `written`, which stand under `labels` if they come from columns.
fn seated(
    written: &WrittenPosition,
    labels: &[(Label, &str)],
    options: &Options,
) -> Result<WrittenPosition, Fault> {
    let parting = if options.wants_several_hands() { Parting::Likely } else { Parting::Sure };
    let seated = written.seated_by(parting, Some(labels))?;
    let mut seats = seated.turn.iter().chain(&seated.table_by);
    if let Some(seat) = seats.find(|seat| !matches!(seat.as_str(), "0" | "1" | "2")) {
        return Err(WrittenError::NotASeat(None, seat.clone()).into());
    }
    Ok(seated)
}

/// The position in `text`, which has labels or separators between its hands.
fn read_text(text: &str, options: &Options) -> Result<WrittenPosition, Fault> {
    let mut entry = seated(&WrittenPosition::new([text]), &[], options)?;
    if entry.hands.len() == 1 && options.wants_several_hands() {
        return Err(RowError::OneHand.into());
    }
    entry.hands.iter_mut().for_each(|hand| *hand = hand.trim_matches('"').to_owned());
    Ok(entry)
}

/// What a file's rows share, whichever header they stand under.
#[derive(Default)]
struct Output {
    names: Vec<String>,
    /// The first rows may have been written, so no more names can be added.
    is_fixed: bool,
    warned: HashSet<Concern>,
    warnings: Vec<Fault>,
}

impl Output {
    /// Warns of `concern`, unless that has been done.
    fn warn(&mut self, line_number: u64, concern: Concern) {
        if self.warned.len() < MOST_WARNINGS && self.warned.insert(concern.clone()) {
            self.warnings
                .push(Fault::from(concern).at(say!("line {line_number}", "第 {line_number} 行")));
        }
    }

    /// Where the column of this name goes in a row's carried cells.
    fn slot(&mut self, name: String) -> Option<usize> {
        self.names.iter().position(|other| *other == name).or_else(|| {
            (!self.is_fixed).then(|| self.names.push(name)).map(|()| self.names.len() - 1)
        })
    }
}
