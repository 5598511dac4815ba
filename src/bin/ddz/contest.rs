//! What `judge` and `stress` share: the choice of problem, and an answer with its witness.

use console::measure_text_width;
use ddz::api::RuleArguments;
use ddz::stress::{Answer, Case, Contest};
use ddz::text::Fault;
use ddz::{Rules, say};

use crate::error::usage;
use crate::language::said;
use crate::options;
use crate::printer::{Printer, pad};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Problem {
    Noip,
    Roland,
}

impl Problem {
    pub fn contest(self) -> Contest {
        match self {
            Problem::Noip => Contest::Noip,
            Problem::Roland => Contest::Roland,
        }
    }

    /// The problem's own rules, as `flags` change them.
    pub fn rules(self, flags: &RuleArguments) -> Result<Rules, Fault> {
        let usual = if self.contest() == Contest::Noip { Rules::NOIP } else { Rules::ROLAND };
        let rules = options::rules(flags, usual)?;
        let refusal = || usage(say!("a contest problem has no wild cards", "竞赛题里没有癞子"));
        rules.wild().map_or(Ok(rules), |_| Err(refusal()))
    }
}

/// The case's hands and each move of the witness, indented.
pub fn explain(printer: Printer, case: &Case, answer: &Answer) -> String {
    let names = match case.hands() {
        [_] => vec![said(say!("Hand", "手牌"))],
        _ => vec![said(say!("Player", "我方")), "Roland".to_owned()],
    };
    let width = names.iter().map(|name| measure_text_width(name)).max().unwrap_or(0);
    let hands = names.iter().zip(case.hands());
    let mut text: String = hands
        .map(|(name, &hand)| format!("  {}", printer.hand_line(pad(name, width), hand)))
        .collect();
    for (number, &turn) in answer.witness.iter().enumerate() {
        let who = match names[..] {
            [_] => format!("{}.", number + 1),
            _ => pad(&names[number % 2], width),
        };
        text += &format!("    {who} {}\n", printer.named_turn(turn));
    }
    text
}
