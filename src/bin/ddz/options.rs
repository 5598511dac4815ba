//! The groups of options that commands share. Each is a `#[command(flatten)]` field.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ddz::api::{Engine, PositionArguments, RuleArguments};
use ddz::formats::batch::Column;
use ddz::formats::rules_file;
use ddz::text::{Fault, Problem};
use ddz::{Rules, WrittenPosition, say};

use crate::printer::Printer;
use crate::{error, help, input, watch};

/// An engine that writes as `printer` does, has a clock, and reads rules files.
pub fn engine(printer: Printer) -> Engine {
    Engine::new().with_style(printer.style()).with_clock(watch::clock).with_rule_sets(rule_set)
}

/// The rules asked for, starting from `usual` if there is no `--rules`.
pub fn rules(asked: &RuleArguments, usual: Rules) -> Result<Rules, Fault> {
    Engine::new().with_rule_sets(rule_set).rules(asked, usual)
}

/// The rules asked for, if any option speaks of them.
pub fn given_rules(asked: &RuleArguments) -> Result<Option<Rules>, Fault> {
    (!asked.is_empty()).then(|| rules(asked, Rules::STANDARD)).transpose()
}

/// The built-in set of this name, or else the rules file.
fn rule_set(name: &str) -> Result<Rules, Fault> {
    Rules::from_recipe(name).or_else(|unknown| match input::open(Path::new(name)) {
        Ok(file) => rules_file::read(file).map_err(|cause| error::at(name, cause)),
        Err(cause) if name.contains(['.', '/', '\\']) => Err(cause),
        Err(_) => Err(Fault::new(
            unknown.code(),
            say!("{unknown}, or name a rules file", "{unknown}，或给出规则文件的路径", unknown),
        )),
    })
}

/// The position that `--turn` and the like make of `hands`.
pub fn written(hands: &[String], table: &PositionArguments) -> WrittenPosition {
    let mut written = WrittenPosition::from(table.clone());
    written.hands = hands.to_vec();
    written
}

#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Limits")]
pub struct ThreadOptions {
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    #[arg(help = say!(
        "How many threads to use [default: one for each core]",
        "使用的线程数 [默认: 每个核心一个]"))]
    threads: Option<u16>,
}

impl ThreadOptions {
    pub fn count(self) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        self.threads.map_or_else(cores, usize::from)
    }
}

#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Limits")]
pub struct SearchOptions {
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help = say!(
        "Give up on a position after this long, and answer \"unknown\"",
        "每个局面最多算多少秒，超时则回答“未知”"))]
    pub time: Option<Duration>,
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u32).range(1..))]
    #[arg(help = say!(
        "The most memory to use; less is slower, never wrong [default: 1024]",
        "最多使用多少 MiB 内存；内存少只会变慢，不会算错 [默认: 1024]"))]
    memory: Option<u32>,
}

impl SearchOptions {
    pub fn memory_mib(self) -> usize {
        self.memory.unwrap_or(1024) as usize
    }
}

pub fn parse_seconds(text: &str) -> Result<Duration, Fault> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let words = || say!("write a number of seconds, such as 10 or 0.5", "请写秒数，例如 10 或 0.5");
    duration.ok_or_else(|| Fault::new("seconds", words()))
}

/// Where the driver's positions come from, and the form of its answers.
#[derive(clap::Args)]
#[command(next_help_heading = "Input and output")]
pub struct RunOptions {
    #[arg(long, value_name = "FILE", help = say!(
        "Answer every position in a file (`-` is standard input): one on each line with a tab or \
         `/` between hands, or CSV, TSV, a Markdown table, JSON or JSON Lines",
        "解答文件里的每个局面（`-` 是标准输入）：每行一个，各家手牌用制表符或 `/` 分开；也可以是CSV、TSV、Markdown 表格、JSON 或 JSON Lines"))]
    pub batch: Option<PathBuf>,
    #[arg(long, value_name = "ROLE=NAME", value_parser = help::parsed::<Column>, help = say!(
        "Say what a column of the file holds. ROLE is hand, seat0, seat1, seat2, turn, table, \
         table_by, rules, allow, ban, wild, handicap, answer or carry; NAME is its name or number",
        "指明文件里某一列的用途，写作“用途=列名”；用途是 手牌、地主、下家、上家、轮到、桌面、出牌者、规则、允许、禁止、癞子、让牌、答案 或 忽略"))]
    pub column: Vec<Column>,
    #[arg(long, help = say!(
        "Print one JSON object for each position", "每个局面输出一个 JSON 对象"))]
    pub json: bool,
    #[arg(long, conflicts_with = "json", help = say!(
        "Print one CSV row for each position", "每个局面输出一行 CSV"))]
    pub csv: bool,
    #[arg(long, requires = "csv", help = say!(
        "Start the CSV with a byte-order mark, which Excel needs to show Chinese",
        "在 CSV 开头加上 BOM，Excel 才能正确显示中文"))]
    pub bom: bool,
    #[command(flatten)]
    pub printer: Printer,
    #[command(flatten)]
    pub threads: ThreadOptions,
}

impl RunOptions {
    pub fn is_text(&self) -> bool {
        !self.json && !self.csv
    }
}
