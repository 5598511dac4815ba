use console::style;
use ddz::api::RuleArguments;
use ddz::api::rules::{Reply, Request};
use ddz::formats::rules_file;
use ddz::text::{Fault, Message, Phrase};
use ddz::{Budget, Kind, Rules, Switch, say};

use crate::error::Status;
use crate::language::said;
use crate::options;
use crate::printer::{Printer, columns, json_line, print, table};

const EXAMPLES: &str = "\
Examples:
  ddz rules
  ddz rules noip
  ddz rules standard --ban trio-pair,four-pairs --toml > level.toml";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, about = say!(
    "Show the rule sets, their switches and how many plays each allows",
    "显示各规则集、它们的开关和允许的出法数"))]
pub struct Args {
    #[arg(value_name = "NAME|FILE", conflicts_with = "rules", help = say!(
        "One rule set or rules file to show [default: all the built-in sets]",
        "要显示的规则集或规则文件 [默认: 所有内置规则集]"))]
    name: Option<String>,
    #[arg(long, help = say!(
        "Print one JSON object for each rule set", "每个规则集输出一个 JSON 对象"))]
    json: bool,
    #[arg(long, conflicts_with = "json", help = say!(
        "Print the rule set as a file for --rules", "输出成可供 --rules 使用的规则文件"))]
    toml: bool,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    printer: Printer,
}

impl Args {
    pub fn run(mut self) -> Result<Status, Fault> {
        self.rules.rules = self.name.or(self.rules.rules);
        let mut engine = options::engine(self.printer);
        if self.toml {
            let rules = engine.rules(&self.rules, Rules::STANDARD)?;
            return print(rules_file::write(rules)).map(|()| Status::Answered);
        }
        let asked = match self.rules.is_empty() {
            true => Rules::NAMED.iter().map(|&(_, rules)| rules.into()).collect(),
            false => vec![self.rules],
        };
        let describe = |rules| engine.run(Request { rules }, &Budget::unlimited());
        let sets = asked.into_iter().map(describe).collect::<Result<Vec<_>, _>>()?;
        print(match self.json {
            true => sets.iter().map(json_line).collect(),
            false => [switch_table(&sets), count_table(&sets)].join("\n"),
        })?;
        Ok(Status::Answered)
    }
}

fn switch_table(sets: &[Reply]) -> String {
    let switch = |switch: &Switch| {
        let mut cells = row(switch.name(), sets, |set| match set.switches[switch.name()] {
            true => style(said(say!("yes", "是"))).green().to_string(),
            false => style("-").dim().to_string(),
        });
        cells.push(style(said(switch.description())).dim().to_string());
        cells
    };
    table([heading(say!("Switch", "开关"), sets)].into_iter().chain(Switch::ALL.iter().map(switch)))
}

fn count_table(sets: &[Reply]) -> String {
    let counts = |label: Phrase, count: &dyn Fn(&Reply) -> usize| {
        row(label, sets, |set| indicatif::HumanCount(count(set) as u64).to_string())
    };
    let mut rows = vec![heading(say!("Plays", "出法"), sets)];
    rows.extend(Kind::ALL.iter().map(|it| counts(it.phrase(), &|set| set.plays_by_type[it.id()])));
    rows.push(counts(say!("distinct card sets", "不同的牌组"), &|set| set.plays));
    let held = say!("  of up to 20 cards", "  不超过 20 张");
    rows.push(counts(held, &|set| set.plays_up_to_20_cards));
    columns(&rows)
}

fn heading(label: Phrase, sets: &[Reply]) -> Vec<String> {
    let cells = row(label, sets, |set| set.name.to_owned());
    cells.into_iter().map(|cell| style(cell).bold().to_string()).collect()
}

/// `label`, then a cell for each set.
fn row(label: impl Message, sets: &[Reply], cell: impl Fn(&Reply) -> String) -> Vec<String> {
    [said(label)].into_iter().chain(sets.iter().map(cell)).collect()
}
