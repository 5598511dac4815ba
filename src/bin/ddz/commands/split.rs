use std::ops::RangeInclusive;

use console::{measure_text_width, style};
use ddz::api::split::{Reply, Request};
use ddz::text::Fault;
use ddz::{Play, WrittenPosition, say};

use crate::board;
use crate::driver::{Asked, Job, Question};
use crate::error::Status;
use crate::language::said;
use crate::options::RunOptions;
use crate::printer::{count, pad};

const EXAMPLES: &str = "\
Examples:
  ddz split 3456789JJJKBR
  ddz split \"3 3 3 4 4 4 10 10 大王\" --all --lang zh
  ddz split --batch hands.csv --csv > answers.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, about = say!(
    "Find the fewest plays that empty a hand", "求一手牌最少几手出完"))]
pub struct Args {
    #[arg(required_unless_present = "batch", help = say!(
        "The cards, up to a whole deck", "手牌，最多一整副"))]
    hand: Option<String>,
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    options: RunOptions,
}

impl Args {
    pub fn run(self) -> Result<Status, Fault> {
        let (position, search) = (WrittenPosition::new(&self.hand), Default::default());
        let (rules, options) = (&self.request.rules, &self.options);
        Job { question: &self, position, rules, options, search }.run()
    }
}

impl Question for Args {
    type Request = Request;

    const HANDS: RangeInclusive<usize> = 1..=1;
    const ROWS_PER_TASK: usize = 256;
    const SETUP: &[&str] = &["rules"];

    fn columns(&self) -> Vec<&str> {
        vec!["count", "plays", "error"]
    }

    fn request(&self, asked: Asked<'_>) -> Request {
        let (hand, rules) = (Some(asked.hand().into()), asked.rules.into());
        // A person who asks about one hand is told if it has other splits.
        if !self.request.all && self.options.batch.is_none() && self.options.is_text() {
            return Request { hand, rules, all: true, limit: Some(1) };
        }
        Request { hand, rules, ..self.request }
    }

    fn text(&self, reply: &Reply) -> String {
        let (best, others) = (&reply.found[0], &reply.found[1..]);
        let printer = self.options.printer.under(reply.rules);
        let mut text =
            board::rules(reply.rules) + &printer.hand_line(say!("Hand", "手牌"), reply.hand);
        text += &format!("{}:\n", style(said(count(best.len(), say!("play", "手出完")))).green());
        // A `table` would take longer than the split, which shows in a batch.
        let plays: Vec<String> = best.iter().map(|&play| printer.play(play)).collect();
        let width = plays.iter().map(|cards| measure_text_width(cards)).max().unwrap_or(0);
        for (cards, play) in plays.iter().zip(best) {
            text += &format!("  {}  {}\n", pad(cards, width), said(play.kind()));
        }
        if !others.is_empty() {
            let plays = |split: &[Play]| Vec::from_iter(split.iter().map(|&it| printer.play(it)));
            text += &said(say!("As short:\n", "手数相同的拆法:\n"));
            text.extend(others.iter().map(|split| format!("  {}\n", plays(split).join("  "))));
        }
        let hint = match (self.request.all, reply.more_splits) {
            (true, Some(true)) => {
                say!("There are more: raise --limit.", "还有更多：请调高 --limit。")
            }
            (true, _) if others.is_empty() => {
                say!("No other split is as short.", "没有手数相同的其他拆法。")
            }
            (false, Some(true)) => say!(
                "Other splits are as short: --all lists them.",
                "还有手数相同的拆法：用 --all 列出。"
            ),
            _ => return text,
        };
        format!("{text}{}\n", style(said(hint)).dim())
    }
}
