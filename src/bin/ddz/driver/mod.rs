//! Answers one position, or a batch of them, for any command that is a [`Question`].

mod format;

use std::ops::RangeInclusive;
use std::path::Path;

use ddz::api::{Engine, Op, RuleArguments};
use ddz::formats::batch::Row;
use ddz::text::Fault;
use ddz::{Rules, WrittenPosition, say};

use crate::error::{self, Status};
use crate::input::{self, Batch};
use crate::interrupt;
use crate::options::{self, RunOptions, SearchOptions};
use crate::printer::print;
use crate::stream::{in_order, tasks};
use crate::watch::watch;
use format::Format;
pub use format::csv_row;

/// How many rows may be answered while an earlier one is still being searched.
const ROWS_AHEAD: usize = 1024;

/// A command that makes a request of each position, and shows the reply.
pub trait Question: Sync {
    type Request: Op;

    /// How many hands a position has.
    const HANDS: RangeInclusive<usize>;
    /// The rules, unless the user names others.
    const RULES: Rules = Rules::STANDARD;
    /// How many rows of a batch a thread takes at a time: many, if answers take microseconds.
    const ROWS_PER_TASK: usize = 1;
    /// Whether the answers that rows state are read.
    const READS_ANSWERS: bool = false;
    /// The parts of a reply's `setup` that it can have. They are the last columns of CSV.
    const SETUP: &[&str] = &["turn", "table", "table_by", "rules", "handicap"];

    /// The fields of the reply that are CSV columns, and `error` in its place among them.
    fn columns(&self) -> Vec<&str>;

    fn request(&self, asked: Asked<'_>) -> Self::Request;

    /// Whole lines for people, which repeat the hands as they were understood.
    fn text(&self, reply: &Reply<Self>) -> String;

    /// Sees each reply before it is shown, with the line that asked for it.
    fn finish(&self, _reply: &mut Reply<Self>, _line_number: u64) -> Status {
        Status::Answered
    }
}

pub type Reply<Q> = <<Q as Question>::Request as Op>::Reply;

/// A position from the command line, or from a row of a batch.
pub struct Asked<'a> {
    pub position: WrittenPosition,
    pub rules: Rules,
    pub row: Option<&'a Row>,
}

impl Asked<'_> {
    /// For a request that takes one hand. It refuses several, by their number.
    pub fn hand(&self) -> String {
        self.position.hands.join(" / ")
    }
}

/// A command's arguments, as far as the driver needs them.
pub struct Job<'a, Q> {
    pub question: &'a Q,
    /// With `--batch` it has no hands, and says what a row leaves open.
    pub position: WrittenPosition,
    pub rules: &'a RuleArguments,
    pub options: &'a RunOptions,
    pub search: SearchOptions,
}

/// What some rows come to.
struct Answers {
    /// Output, and the bad row that follows it.
    pieces: Vec<(String, Option<Fault>)>,
    status: Status,
    last_line: Option<u64>,
    /// Ctrl-C came before the last of the rows.
    is_cut_short: bool,
}

impl<Q: Question> Job<'_, Q> {
    pub fn run(&self) -> Result<Status, Fault> {
        match &self.options.batch {
            Some(_) if !self.position.hands.is_empty() => Err(error::usage(say!(
                "give either hands or --batch, not both",
                "手牌和 --batch 只能给一个"
            ))),
            Some(path) => self.run_batch(path),
            None => Ok(self.run_one(&mut self.engine())?.0),
        }
    }

    /// With all the threads and memory.
    pub fn engine(&self) -> Engine {
        let engine = options::engine(self.options.printer);
        engine.with_threads(self.options.threads.count()).with_memory_mib(self.search.memory_mib())
    }

    /// Answers the position on the command line.
    pub fn run_one(&self, engine: &mut Engine) -> Result<(Status, Reply<Q>), Fault> {
        let format = Format::new(&self.question.columns(), Q::SETUP, self.options, &[]);
        let (position, rules) = (self.position.clone(), engine.rules(self.rules, Q::RULES)?);
        let request = self.question.request(Asked { position, rules, row: None });
        let answered = watch(self.search.time, true, |budget| engine.run(request, budget));
        let answered = answered.map(|mut reply| (self.question.finish(&mut reply, 1), reply));
        let mut output = format.header();
        match &answered {
            Ok((_, reply)) => format.answer(&mut output, None, reply, || self.question.text(reply)),
            Err(fault) => format.error(&mut output, None, fault),
        }
        print(output)?;
        answered
    }

    fn run_batch(&self, path: &Path) -> Result<Status, Fault> {
        let rules = options::rules(self.rules, Q::RULES)?;
        let reader = Batch::open(path, &self.options.column, Q::HANDS, Q::READS_ANSWERS)?;
        let format =
            &Format::new(&self.question.columns(), Q::SETUP, self.options, reader.carried_names());
        print(format.header())?;

        let memory_mib = self.search.memory_mib();
        let threads = self.options.threads.count().min(memory_mib);
        let new_worker = || {
            let mut engine =
                options::engine(self.options.printer).with_memory_mib(memory_mib / threads);
            move |(rows, failure)| (self.answer_rows(&mut engine, rules, format, rows), failure)
        };

        let (bar, mut status) = (input::progress_bar(path), Status::Answered);
        let mut was_cut_short = false;
        let finish = |(answers, failure): (Answers, Option<_>)| {
            // Later rows would follow a gap, and the output is always the start of the whole.
            if was_cut_short {
                return Ok(());
            }
            was_cut_short = answers.is_cut_short;
            let write = |(output, fault): &(String, Option<Fault>)| {
                print(output).map(|()| _ = fault.as_ref().map(error::report))
            };
            bar.suspend(|| answers.pieces.iter().try_for_each(write))?;
            answers.last_line.inspect(|&line| bar.set_position(line));
            status = status.max(answers.status);
            failure.map_or(Ok(()), |cause| Err(error::reading(path, cause)))
        };
        let backlog = (ROWS_AHEAD / Q::ROWS_PER_TASK).max(4 * threads);
        let tasks = tasks(reader, Q::ROWS_PER_TASK, Batch::is_ready);
        let ended = in_order(tasks, threads, backlog, new_worker, finish);
        bar.finish_and_clear();
        Ok(ended?.max(status))
    }

    fn answer_rows(
        &self,
        engine: &mut Engine,
        rules: Rules,
        format: &Format,
        rows: Vec<Row>,
    ) -> Answers {
        let last_line = rows.last().map(|row| row.line_number);
        let (mut pieces, mut output, mut status) = (Vec::new(), String::new(), Status::Answered);
        let mut is_cut_short = false;
        for (index, row) in rows.into_iter().enumerate() {
            is_cut_short = index > 0 && interrupt::requested();
            if is_cut_short {
                break;
            }
            let line = row.line_number;
            let answered = self.request(&row, rules).and_then(|request| {
                watch(self.search.time, false, |budget| engine.run(request, budget))
            });
            match answered {
                Ok(mut reply) => {
                    status = status.max(self.question.finish(&mut reply, line));
                    format.answer(&mut output, Some(&row), &reply, || self.question.text(&reply));
                }
                Err(fault) => {
                    format.error(&mut output, Some(&row), &fault);
                    let fault = fault.at(say!("line {line}", "第 {line} 行"));
                    pieces.push((std::mem::take(&mut output), Some(fault)));
                    status = Status::BadInput;
                }
            }
        }
        pieces.push((output, None));
        Answers { pieces, status, last_line, is_cut_short }
    }

    /// `rules` are for a row that names no rule set of its own.
    fn request(&self, row: &Row, rules: Rules) -> Result<Q::Request, Fault> {
        let position = row.entry.clone()?.or(&self.position);
        let rules = row.rules.resolve(|set| set.map_or(Ok(rules), |it| self.rules.change(it)))?;
        // A request for one hand takes its wild rank from the rules alone.
        let rules =
            position.wild.as_ref().map_or(Ok(rules), |rank| rules.with_wild(rank.parse()?))?;
        Ok(self.question.request(Asked { position, rules, row: Some(row) }))
    }
}
