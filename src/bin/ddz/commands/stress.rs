use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use console::style;
use ddz::api::RuleArguments;
use ddz::stress::{Contest, Failure, Finding, Run, Stress};
use ddz::text::{Fault, Message, Problem as _};
use ddz::{Budget, Hand, say};
use indicatif::{HumanCount, ProgressBar};
use serde::Serialize;

use crate::contest::{Problem, explain};
use crate::error::{self, Status};
use crate::language::{self, said};
use crate::options::parse_seconds;
use crate::outside::{NoAnswer, Program, deadline};
use crate::printer::{Printer, json_line, print};
use crate::watch::watch;
use crate::{interrupt, output};

const EXAMPLES: &str = "\
Examples:
  ddz stress noip -- ./landlords
  ddz stress noip --allow joker-pair --seed 7 -- python3 landlords.py
  ddz stress roland --timeout 5 -- ./roland
  ddz stress noip --write tests";

/// No right answer is this long, so a program that writes more is ended.
const OUTPUT_LIMIT: usize = 1 << 16;
/// Shrinking starts no run after this long.
const SHRINKING_TIME: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, about = say!(
    "Find a small case that a contest program gets wrong", "对拍：找出竞赛程序答错的一组小数据"))]
pub struct Args {
    #[arg(help = say!(
        "NOIP 2015 (fewest plays) or the roland problem (best margin), each with its own rule \
         set",
        "NOIP 2015（最少手数）或 roland 题（最佳牌差），各用自己的规则"))]
    problem: Problem,
    #[arg(last = true, required_unless_present = "write", help = say!(
        "The program and its arguments. It reads standard input and writes standard output",
        "要测试的程序和它的参数；程序从标准输入读，向标准输出写"))]
    command: Vec<OsString>,
    #[arg(long, value_name = "FOLDER", conflicts_with = "command", help = say!(
        "Run no program, but save a test set here, as 20 pairs of .in and .ans files",
        "不运行程序，而是把一套测试数据（20 对 .in 和 .ans 文件）写进这个文件夹"))]
    write: Option<PathBuf>,
    #[command(flatten)]
    force: output::Force,
    #[arg(long, value_name = "N", default_value_t = 0, help = say!(
        "The same seed gives the same cases", "随机种子；种子相同，数据就相同"))]
    seed: u64,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=54))]
    #[arg(help = say!(
        "The most cards in a hand [default: 23 for noip; 15 for roland, and 10 for its player]",
        "一手牌最多几张 [默认: noip 23 张；roland 15 张，我方 10 张]"))]
    cards: Option<u8>,
    #[arg(long, value_name = "N", default_value_t = 20_000, help = say!(
        "Stop when this many cases have passed", "通过这么多组数据后停止"))]
    cases: u64,
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    #[arg(help = say!("Stop looking after this long", "最多找多少秒"))]
    time: Duration,
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    #[arg(help = say!(
        "End a run of the program that takes longer than this",
        "程序每次运行的时限，超过就终止它"))]
    timeout: Duration,
    #[arg(long, help = say!("Print one JSON object", "输出一个 JSON 对象"))]
    json: bool,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    printer: Printer,
}

/// Everything but `passed` is null if nothing was found.
#[derive(Default, Serialize)]
struct Reply {
    hand: Option<String>,
    hands: Option<Vec<String>>,
    expected: Option<i32>,
    got: Option<i32>,
    fault: Option<&'static str>,
    message: Option<String>,
    witness: Option<Vec<String>>,
    input: Option<String>,
    passed: u64,
}

impl Args {
    pub fn run(self) -> Result<Status, Fault> {
        let rules = self.problem.rules(&self.rules)?;
        let stress = Stress::new(self.problem.contest(), rules, self.seed);
        let mut stress = self.cards.into_iter().fold(stress, |it, most| it.with_cards(most.into()));
        interrupt::listen();
        if let Some(folder) = &self.write {
            return self.write_tests(&mut stress, folder);
        }
        let program = Program { name: self.command[0].clone(), args: self.command[1..].to_vec() };
        let spinner = ProgressBar::new_spinner();
        let mut run = |input: &str| {
            spinner.tick();
            self.run_once(&program, input)
        };
        let found =
            watch(Some(self.time), false, |budget| stress.find(&mut run, self.cases, budget));
        let found = match found {
            Ok(Some(found)) => {
                let shrink = |budget: &Budget<'_>| stress.shrink(found.clone(), &mut run, budget);
                Some(watch(Some(SHRINKING_TIME), false, shrink).unwrap_or(found))
            }
            Err(fault) if !interrupt::requested() => return Err(fault),
            _ => None,
        };
        spinner.finish_and_clear();
        let passed = HumanCount(stress.passed());
        print(match &found {
            _ if self.json => json_line(&self.reply(found.as_ref(), rules, stress.passed())),
            Some(found) => self.text(found),
            None => said(say!(
                "No fault found in {passed} cases.\n",
                "{passed} 组数据都没有发现错误。\n"
            )),
        })?;
        Ok(match found {
            Some(_) => Status::ProofRejected,
            None if interrupt::requested() || stress.passed() == 0 => Status::OutOfBudget,
            None => Status::Answered,
        })
    }

    fn run_once(&self, program: &Program, input: &str) -> Result<Run, Fault> {
        let mut process = program.start(Stdio::null())?;
        process.send(input.to_owned());
        process.close_input();
        let (deadline, mut output) = (deadline(self.timeout), String::new());
        while output.len() <= OUTPUT_LIMIT {
            match process.line(deadline) {
                Ok(line) => output.extend([&line, "\n"]),
                Err(NoAnswer::Ended(status)) if status.success() => break,
                Err(NoAnswer::Ended(status)) => {
                    return Ok(Run::failed(output, Failure::Crashed(status.to_string())));
                }
                Err(cause) if interrupt::requested() => return Err(cause.into()),
                Err(_) => return Ok(Run::failed(output, Failure::TimedOut)),
            }
        }
        Ok(Run::finished(output))
    }

    fn reply(&self, found: Option<&Finding>, rules: ddz::Rules, passed: u64) -> Reply {
        let Some(found) = found else { return Reply { passed, ..Reply::default() } };
        let hands: Vec<String> = found.case().hands().iter().map(Hand::to_string).collect();
        Reply {
            hand: (hands.len() == 1).then(|| hands[0].clone()),
            hands: Some(hands),
            expected: Some(found.expected.value),
            got: found.got,
            fault: Some(found.fault.code()),
            message: Some(found.fault.in_lang(language::for_data())),
            witness: Some(found.expected.witness.iter().map(|turn| turn.spell(rules)).collect()),
            input: Some(found.input()),
            passed,
        }
    }

    fn text(&self, found: &Finding) -> String {
        let (contest, number) = (self.problem.contest(), found.index + 1);
        let part = |heading, body: String| format!("\n{}\n{body}", style(said(heading)).bold());
        let mut text = format!("{}\n", style(said(&found.fault)).red().bold());
        if found.cases.len() > 1 {
            text += &said(say!(
                "This is on case {number}, and only after another: is something not reset between cases?\n",
                "错在第 {number} 组，而且只在多组数据一起运行时出错：是不是有变量没有清空？\n"
            ));
        }
        text += &part(say!("Input:", "输入:"), found.input());
        text += &part(say!("Expected:", "正确答案:"), contest.output(found.expected.value));
        text.extend(found.got.map(|got| part(say!("Got:", "程序的答案:"), contest.output(got))));
        let witness = explain(self.printer, found.case(), &found.expected);
        text + &part(say!("Witness:", "正确的出法:"), witness)
    }

    fn write_tests(&self, stress: &mut Stress, folder: &Path) -> Result<Status, Fault> {
        let stem = if self.problem.contest() == Contest::Noip { "landlords" } else { "roland" };
        let paths = |index: usize| {
            ["in", "ans"].map(|end| folder.join(format!("{stem}{}.{end}", index + 1)))
        };
        (0..Stress::TEST_FILES).flat_map(paths).try_for_each(|path| self.force.allows(&path))?;
        fs::create_dir_all(folder).map_err(|cause| error::writing(folder, cause))?;
        let mut written = Vec::new();
        for index in 0..Stress::TEST_FILES {
            let Some(test) = watch(None, true, |budget| stress.test_file(index, budget)) else {
                break;
            };
            for (path, text) in paths(index).into_iter().zip(test) {
                output::write(&path, &text)?;
                written.push(path.display().to_string());
            }
        }
        let (count, folder) = (written.len() / 2, folder.display());
        print(match self.json {
            true => json_line(&serde_json::json!({ "files": written })),
            false => said(say!(
                "Wrote {count} tests to {folder}\n",
                "已把 {count} 个测试点写入 {folder}\n"
            )),
        })?;
        Ok(if count < Stress::TEST_FILES { Status::OutOfBudget } else { Status::Answered })
    }
}
