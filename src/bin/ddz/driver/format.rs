//! Writes answers as text, JSON or CSV.

use std::cell::LazyCell;

use console::style;
use csv::{QuoteStyle, WriterBuilder};
use ddz::formats::batch::Row;
use ddz::say;
use ddz::text::Fault;
use serde::Serialize;
use serde_json::{Value, json};

use crate::language::said;
use crate::options::RunOptions;
use crate::printer::{json_line, refusal};

/// The columns that come before a command's own.
const OWN_FIELDS: [&str; 2] = ["line_number", "hands"];

/// One line of JSON.
#[derive(Serialize)]
struct Line<'a, R> {
    #[serde(flatten)]
    reply: &'a R,
    #[serde(skip_serializing_if = "Option::is_none")]
    line_number: Option<u64>,
    #[serde(flatten, serialize_with = "as_object")]
    carried: Vec<(String, &'a str)>,
}

fn as_object<S: serde::Serializer>(pairs: &[(String, &str)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(pairs.iter().map(|(name, cell)| (name, cell)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Text,
    Json,
    Csv { bom: bool },
}

pub struct Format {
    form: Form,
    /// The names of a batch's carried columns, changed where a result has the same.
    carried: Vec<String>,
    /// The names in the CSV header: those of fields, and then those of the parts of `setup`.
    columns: Vec<String>,
    setup: &'static [&'static str],
}

impl Format {
    pub fn new(
        own: &[&str],
        setup: &'static [&'static str],
        options: &RunOptions,
        carried_names: &[String],
    ) -> Format {
        let setup = if options.csv { setup } else { &[] };
        let form = match (options.json, options.csv) {
            (true, _) => Form::Json,
            (_, true) => Form::Csv { bom: options.bom },
            _ => Form::Text,
        };
        let carried = carried_names.iter().map(|name| {
            let mut free = name.clone();
            while OWN_FIELDS.iter().chain(own).chain(setup).any(|&taken| taken == free)
                || free != *name && carried_names.contains(&free)
            {
                free.insert_str(0, "input_");
            }
            free
        });
        let carried: Vec<String> = carried.collect();
        let line_number = options.batch.is_some().then_some("line_number");
        let columns = line_number.into_iter().chain(carried.iter().map(String::as_str));
        let columns = columns.chain(["hands"]).chain(own.iter().copied());
        let columns = columns.map(str::to_owned).collect();
        Format { form, carried, columns, setup }
    }

    /// What comes before the first answer.
    pub fn header(&self) -> String {
        let Form::Csv { bom } = self.form else { return String::new() };
        let names = self.columns.iter().cloned().chain(self.setup.iter().map(ToString::to_string));
        String::from(if bom { "\u{feff}" } else { "" }) + &csv_row(names)
    }

    /// `row` is where in a batch the position came from.
    pub fn answer(
        &self,
        out: &mut String,
        row: Option<&Row>,
        reply: &impl Serialize,
        text: impl FnOnce() -> String,
    ) {
        match (self.form, row) {
            (Form::Text, Some(row)) => out.extend([&self.heading(row), "\n", &text(), "\n"]),
            (Form::Text, None) => out.push_str(&text()),
            _ => self.record(out, row, reply),
        }
    }

    /// Text has nothing here, since every error goes to standard error as well.
    pub fn error(&self, out: &mut String, row: Option<&Row>, fault: &Fault) {
        let mut reply = json!(refusal(fault));
        if row.is_none() {
            reply["line_number"] = 1.into();
        }
        self.record(out, row, &reply);
    }

    fn heading(&self, row: &Row) -> String {
        let number = row.line_number;
        let mut heading = said(say!("Line {number}", "第 {number} 行"));
        for (name, cell) in self.carried.iter().zip(&row.carried) {
            if !cell.is_empty() {
                heading += &format!(", {name}: {cell}").replace(char::is_control, " ");
            }
        }
        style(heading).underlined().to_string()
    }

    fn record(&self, out: &mut String, row: Option<&Row>, reply: &impl Serialize) {
        if self.form == Form::Text {
            return;
        }
        let fields = LazyCell::new(|| json!(reply));
        let cells = self.carried.iter().zip(row.into_iter().flat_map(|row| &row.carried));
        let carried = cells.map(|(name, cell)| {
            // A reply may have JSON fields beyond its CSV columns.
            let taken = self.form == Form::Json && fields.get(name).is_some();
            (if taken { format!("input_{name}") } else { name.clone() }, cell.as_str())
        });
        let line_number = row.map(|row| row.line_number);
        let line = Line { reply, line_number, carried: carried.collect() };
        if self.form == Form::Json {
            return out.push_str(&json_line(&line));
        }
        let line = json!(line);
        let cell = |name: &String| flatten(&line[name], if name == "hands" { "/" } else { " " });
        let setup = self.setup.iter().map(|name| flatten(&line["setup"][name], " "));
        out.push_str(&csv_row(self.columns.iter().map(cell).chain(setup)));
    }
}

/// `value` as one cell, with `separator` between the items of a list.
fn flatten(value: &Value, separator: &str) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            items.iter().map(|item| flatten(item, " ")).collect::<Vec<_>>().join(separator)
        }
        other => other.to_string(),
    }
}

/// A line of CSV that is safe to open in a spreadsheet.
pub fn csv_row(cells: impl Iterator<Item = String>) -> String {
    let cells: Vec<String> =
        cells.map(|cell| if could_be_formula(&cell) { format!("'{cell}") } else { cell }).collect();
    // Some locales part cells at a semicolon or a tab. The writer quotes its comment mark too.
    let has_tab = cells.iter().any(|cell| cell.contains('\t'));
    let style = if has_tab { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
    let mut builder = WriterBuilder::new();
    builder.quote_style(style).comment(Some(b';')).buffer_capacity(256);
    let mut writer = builder.from_writer(Vec::new());
    writer.write_record(&cells).expect("a row can be written to memory");
    String::from_utf8_lossy(&writer.into_inner().expect("as can its last bytes")).into_owned()
}

fn could_be_formula(cell: &str) -> bool {
    let shown =
        cell.trim_start_matches(|symbol: char| symbol.is_whitespace() || symbol.is_control());
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    shown.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && !is_number
}
