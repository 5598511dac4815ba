use std::ops::RangeInclusive;

use console::measure_text_width;
use ddz::api::moves::{Reply, Request};
use ddz::api::{PositionArguments, RuleArguments, Text};
use ddz::text::Fault;
use ddz::{Move, Play, WrittenPosition, say};

use crate::board;
use crate::driver::{Asked, Job, Question};
use crate::error::Status;
use crate::language::said;
use crate::options::RunOptions;
use crate::printer::{count, pad};

const EXAMPLES: &str = "\
Examples:
  ddz moves 33344567BR
  ddz moves \"4 4 10 10 K K K K\" --table 99
  ddz moves 333444555666 --rules douzero --json";

/// Lists of plays wrap at this column.
const LINE_WIDTH: usize = 80;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, about = say!(
    "List the leads in a hand, or its replies to a play",
    "列出一手牌能先出的牌，或能压某手牌的出法"))]
pub struct Args {
    #[arg(required_unless_present = "batch", help = say!(
        "The cards, up to a whole deck", "手牌，最多一整副"))]
    hand: Option<String>,
    #[arg(long, value_name = "CARDS", help = say!("The play to beat", "要压的牌"))]
    table: Option<String>,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    options: RunOptions,
}

impl Args {
    pub fn run(self) -> Result<Status, Fault> {
        let (mut position, search) = (WrittenPosition::new(&self.hand), Default::default());
        position.table.clone_from(&self.table);
        Job { question: &self, position, rules: &self.rules, options: &self.options, search }.run()
    }
}

impl Question for Args {
    type Request = Request;

    const HANDS: RangeInclusive<usize> = 1..=1;
    const ROWS_PER_TASK: usize = 16;
    const SETUP: &[&str] = &["table", "rules"];

    fn columns(&self) -> Vec<&str> {
        vec!["moves", "error"]
    }

    fn request(&self, asked: Asked<'_>) -> Request {
        let (hand, table) = (Some(asked.hand().into()), asked.position.table.map(Text));
        let position = PositionArguments { table, ..Default::default() };
        Request { hand, position, rules: asked.rules.into() }
    }

    fn text(&self, reply: &Reply) -> String {
        let printer = self.options.printer.under(reply.rules);
        let mut text =
            board::rules(reply.rules) + &printer.hand_line(say!("Hand", "手牌"), reply.hand);
        if let Some(table) = reply.table.map(|play| printer.named_play(play)) {
            text += &said(say!("Table: {table}\n", "桌面: {table}\n"));
        }
        text += &said(count(reply.moves.len(), say!("move", "种出法")) + ":\n");
        let plays: Vec<Play> = reply.found.iter().filter_map(|chosen| chosen.play()).collect();
        let groups = plays.chunk_by(|one, next| one.kind() == next.kind());
        let names: Vec<String> = groups.clone().map(|group| said(group[0].kind())).collect();
        let indent = names.iter().map(|name| measure_text_width(name)).max().unwrap_or(0) + 3;
        for (name, group) in names.iter().zip(groups) {
            text += &pad(&format!("  {name}"), indent);
            text += &wrap(group.iter().map(|&play| printer.play(play)), indent);
        }
        if reply.table.is_some() {
            text += &format!("  {}\n", printer.turn(Move::Pass));
        }
        text
    }
}

/// The rest of a line that has reached column `indent`, and as many more lines as `words` need.
fn wrap(words: impl Iterator<Item = String>, indent: usize) -> String {
    let (mut text, mut column) = (String::new(), indent);
    for word in words {
        let width = 1 + measure_text_width(&word);
        if column + width > LINE_WIDTH {
            text += &format!("\n{:indent$}", "");
            column = indent;
        }
        text += &format!(" {word}");
        column += width;
    }
    text + "\n"
}
