//! The rows under a header, in CSV, TSV or Markdown.

use std::borrow::Cow;
use std::io::{self, Read};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::columns::{Columns, MOST_COLUMNS, names_a_hand};
use super::problems::{BatchError, Concern, RowError};
use super::{Options, Output, Row, plain};
use crate::formats::lines::{LINE_LIMIT, Line, Lines, is_empty_row, is_idle};
use crate::formats::names::{Role, reads_as_cards};
use crate::text::Fault;

/// A header's quoted names span at most this many lines.
const HEADER_LINES: usize = 8;

/// A line that names a hand, cut into its names.
pub struct Header {
    pub line_number: u64,
    pub names: Vec<String>,
    cutter: Cutter,
}

impl Header {
    /// The header that starts with `text`. Further lines are taken from `lines` only if it is one.
    pub fn read(
        line_number: u64,
        text: &str,
        lines: &mut Lines<impl Read>,
        options: &Options,
    ) -> io::Result<Option<Header>> {
        let (mut text, mut taken) = (text.to_owned(), Vec::new());
        while text.matches('"').count() % 2 == 1 && taken.len() < HEADER_LINES {
            let Some(line) = lines.next()? else { break };
            text.extend(["\n", line.text.as_deref().unwrap_or("")]);
            taken.push(line);
        }
        let header = Header::of_text(line_number, &text, options);
        if header.is_none() {
            lines.put_back(taken);
        }
        Ok(header)
    }

    /// The header in a comment such as `# id,hand`, if `next` has a cell for each of its names.
    pub fn of_comment(
        line_number: u64,
        text: &str,
        next: &str,
        options: &Options,
    ) -> Option<Header> {
        let mut header = Header::of_text(
            line_number,
            text.trim_start().strip_prefix('#')?.trim_start(),
            options,
        )?;
        let cells = header.cutter.cut(next)?;
        let is_sure = !b"/ ".contains(&header.cutter.delimiter) && header.names.len() > 1;
        let all_known = header.names.iter().all(|name| Role::of(name).is_known());
        let has_cards = header
            .names
            .iter()
            .zip(&cells)
            .any(|(name, cell)| Role::of(name).label().is_some() && reads_as_cards(cell));
        (is_sure && all_known && has_cards && cells.len() == header.names.len()).then_some(header)
    }

    pub fn of_text(line_number: u64, text: &str, options: &Options) -> Option<Header> {
        if plain::is_labelled_cards(text) {
            return None;
        }
        let is_used = |&(delimiter, twins): &(u8, &[char])| {
            delimiter == b'\t' || text.contains(char::from(delimiter)) || text.contains(twins)
        };
        let headers = DELIMITERS.into_iter().filter(is_used).filter_map(|delimiter| {
            let mut cutter = Cutter::new(delimiter, text);
            let names = cutter.cut(text).filter(|names| names_a_hand(names, options))?;
            // Titles have spaces and slashes too, so with those every name must be known.
            let is_known = |name: &String| Role::of(name).is_known();
            let is_sure = !b"/ ".contains(&cutter.delimiter);
            (is_sure || names.iter().all(is_known)).then_some(Header { line_number, names, cutter })
        });
        // `Landlord hand` is one name before it is two.
        headers.min_by_key(|header| {
            (header.cutter.delimiter == b' ', std::cmp::Reverse(header.names.len()))
        })
    }

    /// How many of its names are those of hands.
    pub fn hands(&self) -> usize {
        self.names.iter().filter(|name| Role::of(name).label().is_some()).count()
    }

    /// Whether this is the real header, and `above` a title that happens to name a hand.
    pub fn outranks(&self, above: &Header) -> bool {
        self.hands() >= above.hands()
            && !self.names.iter().any(|name| name.len() > 1 && reads_as_cards(name))
    }
}

pub struct Table {
    cutter: Cutter,
    columns: Columns,
}

impl Table {
    pub fn new(
        Header { line_number, names, cutter }: Header,
        options: &Options,
        output: &mut Output,
    ) -> Result<Table, BatchError> {
        if names.len() > MOST_COLUMNS {
            return Err(BatchError::TooManyColumns(line_number));
        }
        Ok(Table { columns: Columns::new(names, options, output)?, cutter })
    }

    /// Whether `text` has no cards in any cell, and none that were mistyped where the hands are.
    pub fn may_be_header(&mut self, text: &str) -> bool {
        let Some(cells) = self.cutter.cut(text) else { return false };
        let starts_like_cards = |&at: &usize| {
            cells.get(at).is_some_and(|cell| cell.starts_with(|c: char| c.is_ascii_digit()))
        };
        cells == self.columns.header
            || !self.columns.hands.iter().any(starts_like_cards)
                && !cells.iter().any(|cell| reads_as_cards(cell))
    }

    /// Whether `header` could follow this one. A row with blank hands may name one seat, as its turn.
    pub fn may_give_way_to(&self, header: &Header) -> bool {
        header.names == self.columns.header || header.hands() >= self.columns.hands.len().min(2)
    }

    fn holds_cards(&mut self, text: &str) -> bool {
        self.cutter.cut(text).is_some_and(|cells| self.columns.holds_cards(&cells))
    }

    /// The row that starts with `text`, unless that is blank or a comment.
    pub fn read_row(
        &mut self,
        line_number: u64,
        text: &str,
        lines: &mut Lines<impl Read>,
        options: &Options,
        output: &mut Output,
    ) -> io::Result<Option<Row>> {
        if is_empty_row(text) && text.matches('"').count().is_multiple_of(2)
            || self.is_aside(line_number, text, output)
        {
            return Ok(None);
        }
        Ok(Some(match self.read_cells(line_number, text, lines)? {
            Ok(cells) => self.columns.row(line_number, &cells, options, output),
            Err(cause) => Row::new(line_number, Err(cause)),
        }))
    }

    /// Whether `text` is a comment, or the prose around a Markdown table.
    fn is_aside(&mut self, line_number: u64, text: &str, output: &mut Output) -> bool {
        let Some(rest) = text.trim_start().strip_prefix('#') else {
            return self.cutter.delimiter == b'|'
                && !text.contains(['|', '｜'])
                && !plain::is_position(text, &Options::default());
        };
        if self.columns.hands.contains(&0) {
            return true;
        }
        // In a column of ids, `#12` and `#a` are ids, even in a row that has a mistake.
        let first_hand = self.columns.hands.iter().min().copied().unwrap_or(0);
        let is_row = self.cutter.cut(text).is_some_and(|cells| {
            cells.len() >= self.columns.header.len() || cells.len() > first_hand && !is_idle(text)
        });
        let is_comment = rest.starts_with(' ') || !is_row && !self.holds_cards(text);
        if is_comment && self.holds_cards(text) {
            output.warn(line_number, Concern::CommentedRow);
        }
        is_comment
    }

    /// Follows a quoted cell over line ends. A quote that would swallow another row was a stray
    /// one, and the lines after it are read afresh.
    fn read_cells(
        &mut self,
        line_number: u64,
        text: &str,
        lines: &mut Lines<impl Read>,
    ) -> io::Result<Result<Vec<String>, Fault>> {
        if let Some(cells) = self.cutter.feed(text) {
            return Ok(Ok(cells));
        }
        let (mut taken, mut joined) = (Vec::<Line>::new(), text.to_owned());
        while joined.len() <= LINE_LIMIT {
            let Some(line) = lines.next()? else { break };
            let more = line.text.clone();
            taken.push(line);
            let Ok(more) = more else { break };
            self.cutter.reset();
            let delimiter = char::from(self.cutter.delimiter);
            let closes = more.replace("\"\"", "").split_once('"').is_some_and(|(inside, after)| {
                after.starts_with(delimiter) && !inside.ends_with(delimiter)
            });
            if !closes && more.contains(delimiter) && self.holds_cards(&more.replace('"', "")) {
                break;
            }
            joined.extend(["\n", &more]);
            if let Some(cells) = more.contains('"').then(|| self.cutter.cut(&joined)).flatten() {
                return Ok(Ok(cells));
            }
        }
        self.cutter.reset();
        let last = taken.last().map_or(line_number, |line| line.number);
        lines.put_back(taken);
        Ok(Err(RowError::OpenQuote(last).into()))
    }
}

/// What may stand between cells, each with the forms that a Chinese keyboard gives it. A header of
/// one column is taken to use the first.
pub const DELIMITERS: [(u8, &[char]); 6] = [
    (b'\t', &[]),
    (b',', &['，', '、']),
    (b';', &['；']),
    (b'|', &['｜']),
    (b'/', &['／']),
    (b' ', &['　']),
];

/// Cuts the lines of a table into cells.
pub struct Cutter {
    pub delimiter: u8,
    twins: &'static [char],
    /// The header has the delimiter's twins, so they part cells even beside the delimiter.
    mixed: bool,
    /// Lines start with the delimiter, as in Markdown.
    bordered: bool,
    reader: Box<Reader>,
    cells: Vec<String>,
    cell: Vec<u8>,
}

impl Cutter {
    /// A cutter for the table that starts with `header`.
    pub fn new((delimiter, twins): (u8, &'static [char]), header: &str) -> Cutter {
        let reader = ReaderBuilder::new().delimiter(delimiter).quoting(delimiter != b'|').build();
        // Only the twin that the header uses, since 、 also stands between cards.
        let used = twins.iter().position(|&twin| header.contains(twin));
        let is_mixed = used.is_some() && !header.contains('"') && !header.contains(['(', '（']);
        let twins = twins.get(used.unwrap_or(0)..=used.unwrap_or(0)).unwrap_or(&[]);
        let bordered = delimiter == b'|' && header.trim_start().starts_with(['|', '｜']);
        let (cells, cell) = Default::default();
        Cutter {
            delimiter,
            twins,
            mixed: is_mixed,
            bordered,
            reader: Box::new(reader),
            cells,
            cell,
        }
    }

    /// The cells of a row that takes just `line`.
    pub fn cut(&mut self, line: &str) -> Option<Vec<String>> {
        let cells = self.feed(line);
        self.reset();
        cells
    }

    /// The row's cells, trimmed and without blank ones at the end, unless `line` ends within
    /// quotes and the next must be fed too.
    pub fn feed(&mut self, line: &str) -> Option<Vec<String>> {
        let (line, mut output) = (self.prepared(line), [0; 256]);
        for mut input in [line.as_bytes(), b"\n"] {
            while !input.is_empty() {
                let (result, read, written) = self.reader.read_field(input, &mut output);
                input = &input[read..];
                self.cell.extend_from_slice(&output[..written]);
                if let ReadFieldResult::Field { record_end } = result {
                    self.end_cell();
                    if record_end {
                        while self.cells.pop_if(|cell| cell.is_empty()).is_some() {}
                        return Some(std::mem::take(&mut self.cells));
                    }
                }
            }
        }
        None
    }

    /// Forgets an unfinished row.
    pub fn reset(&mut self) {
        self.reader.reset();
        self.cells.clear();
        self.cell.clear();
    }

    /// `line` as the CSV reader expects it.
    fn prepared<'a>(&self, line: &'a str) -> Cow<'a, str> {
        let delimiter = char::from(self.delimiter);
        let mut line = Cow::from(line);
        if self.cells.is_empty()
            && line.contains(self.twins)
            && (self.mixed || !line.contains(delimiter))
        {
            line = line.replace(self.twins, &delimiter.to_string()).into();
        }
        match delimiter {
            ' ' => line.split_whitespace().collect::<Vec<_>>().join(" ").into(),
            '|' if self.bordered => {
                line.trim().strip_prefix('|').unwrap_or(&line).replace("\\|", "¦").into()
            }
            // People put a space after a comma, even before a quote.
            ',' if line.contains(", \"") && !line.contains(",\"") && !line.starts_with('"') => {
                line.replace(", \"", ",\"").into()
            }
            _ => line,
        }
    }

    fn end_cell(&mut self) {
        let cell = String::from_utf8_lossy(&self.cell);
        // Markdown's code and emphasis, and Excel's way to keep digits as text: `="334"`.
        let marks: &[char] = if self.delimiter == b'|' { &['`', '*'] } else { &[] };
        let cell = cell.trim().trim_matches(marks);
        let text = cell.strip_prefix("=\"").and_then(|cell| cell.strip_suffix('"'));
        self.cells.push(text.filter(|text| !text.contains('"')).unwrap_or(cell).to_owned());
        self.cell.clear();
    }
}
