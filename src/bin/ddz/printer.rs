//! Writes cards and plays for people. `console` keeps colour to terminals.

use std::io::{self, Write};
use std::sync::LazyLock;

use clap::ValueEnum;
use comfy_table::{CellAlignment, Row, Table, presets};
use console::{Alignment, pad_str, style};
use ddz::api::{Refusal, Style};
use ddz::text::{Fault, Message, Phrase};
use ddz::{Hand, Move, Play, Rank, Rules, say};

use crate::error;
use crate::language::{self, said};

/// Writes to standard output. Unlike `print!`, it does not panic on a closed pipe or a full disk.
pub fn print(text: impl AsRef<[u8]>) -> Result<(), Fault> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref()).and_then(|()| out.flush()).map_err(error::output)
}

/// A reply as one line of JSON.
pub fn json_line(reply: &impl serde::Serialize) -> String {
    serde_json::to_string(reply).expect("a reply's keys are strings") + "\n"
}

/// Prints a reply as JSON or else as its `text`. With `json`, a fault is printed too.
pub fn show<R: serde::Serialize>(
    answer: Result<R, Fault>,
    json: bool,
    text: impl FnOnce(&R) -> String,
) -> Result<R, Fault> {
    match &answer {
        Ok(reply) => print(if json { json_line(reply) } else { text(reply) })?,
        Err(fault) if json => print(json_line(&refusal(fault)))?,
        Err(_) => {}
    }
    answer
}

/// What JSON and CSV have in place of an answer.
pub fn refusal(fault: &Fault) -> Refusal {
    Refusal::new(fault.clone(), language::for_data())
}

/// `1 card`, `2 cards`, `2 张`, where `thing` is in the singular.
pub fn count(count: usize, thing: Phrase) -> Phrase {
    let plural = if count == 1 { "" } else { "s" };
    say!("{count} {thing}{plural}", "{count} {thing}", thing)
}

/// `text` with spaces after it to fill `width` columns, whatever its colour and script.
pub fn pad(text: &str, width: usize) -> String {
    pad_str(text, width, Alignment::Left, None).into_owned()
}

/// Indented lines with every cell set to the left.
pub fn table(rows: impl IntoIterator<Item: Into<Row>>) -> String {
    aligned(rows, CellAlignment::Left)
}

/// As [`table`], but the cells after the first, which are figures, are set to the right.
pub fn columns(rows: &[Vec<String>]) -> String {
    aligned(rows, CellAlignment::Right)
}

fn aligned(rows: impl IntoIterator<Item: Into<Row>>, later_cells: CellAlignment) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).force_no_tty().add_rows(rows);
    for column in table.column_iter_mut() {
        let alignment = if column.index == 0 { CellAlignment::Left } else { later_cells };
        column.set_padding((2, 0)).set_cell_alignment(alignment);
    }
    table.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Letters {
    #[default]
    Standard,
    Douzero,
}

#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Input and output")]
pub struct Printer {
    #[arg(long, value_name = "NAME", value_enum, default_value_t, help = say!(
        "How to write cards: the jokers are B and R, or DouZero's X and D",
        "牌的写法：standard 用 B、R 表示王（中文文字里写小王、大王），douzero 用 X、D"))]
    notation: Letters,
    /// They decide what a wild kicker stands for.
    #[arg(skip)]
    rules: Rules,
}

impl Printer {
    pub fn under(self, rules: Rules) -> Printer {
        Printer { rules, ..self }
    }

    /// How JSON and CSV are written.
    pub fn style(self) -> Style {
        let style = Style::default().with_lang(language::for_data());
        if self.notation == Letters::Douzero { style.with_douzero_letters() } else { style }
    }

    /// `334TB` or `33410小王`: in rank order.
    pub fn shown_cards(self, cards: Hand) -> String {
        self.shown(cards.cards())
    }

    /// `33 4 T B R`: grouped by rank.
    pub fn hand(self, hand: Hand) -> String {
        let held = Rank::all().filter(|&rank| hand.count(rank) > 0);
        let groups = held.map(|rank| self.shown([rank]).repeat(hand.count(rank).into()));
        style(groups.collect::<Vec<_>>().join(" ")).bold().to_string()
    }

    /// `555+44`: the body, then any kickers. `557+44=555+44` also has what wild cards stand for.
    pub fn play(self, play: Play) -> String {
        let with_kickers = |body: String, kickers: Hand| match kickers.is_empty() {
            true => body,
            false => format!("{body}+{}", self.shown_cards(kickers)),
        };
        let (body, meant) = (play.body(), self.rules.stands_for(play));
        let mut text = with_kickers(self.shown(play.layout().take(body.len())), play.kickers());
        if meant != play.cards() {
            let kickers = meant.checked_sub(body).unwrap_or_default();
            text = format!("{text}={}", with_kickers(self.shown_cards(body), kickers));
        }
        let text = style(text);
        if play.kind().is_bomb() { text.magenta().bold() } else { text.cyan() }.to_string()
    }

    /// `555+44 (trio with pair)`.
    pub fn named_play(self, play: Play) -> String {
        format!("{} {}", self.play(play), style(format!("({})", said(play.kind()))).dim())
    }

    /// As [`play`](Self::play), or the word for a pass.
    pub fn turn(self, chosen: Move) -> String {
        chosen.play().map_or_else(|| said(chosen), |play| self.play(play))
    }

    /// As [`named_play`](Self::named_play), or the word for a pass.
    pub fn named_turn(self, chosen: Move) -> String {
        chosen.play().map_or_else(|| self.turn(chosen), |play| self.named_play(play))
    }

    /// `Hand: 33 4 T (4 cards)`, as a line.
    pub fn hand_line(self, label: impl Message, hand: Hand) -> String {
        let size = style(format!("({})", said(count(hand.len(), say!("card", "张"))))).dim();
        format!("{}: {} {size}\n", said(label), self.hand(hand))
    }

    fn shown(self, ranks: impl IntoIterator<Item = Rank>) -> String {
        static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| Rank::all().map(said).collect());
        let ranks = ranks.into_iter();
        match self.notation {
            Letters::Standard => ranks.map(|rank| &*NAMES[rank.index()]).collect(),
            Letters::Douzero => ranks.map(Rank::douzero_symbol).collect(),
        }
    }
}
