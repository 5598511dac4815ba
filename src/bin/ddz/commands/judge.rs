use std::io::Read;
use std::path::PathBuf;

use ddz::api::RuleArguments;
use ddz::formats::judge::{JudgeError, NoipReader, RolandReader};
use ddz::split::Splitter;
use ddz::stress::{Case, Referee};
use ddz::text::Fault;
use ddz::{Hand, Rules, say};

use crate::contest::{Problem, explain};
use crate::error::{Status, warn};
use crate::input;
use crate::language::said;
use crate::options::{SearchOptions, ThreadOptions};
use crate::printer::{Printer, print};
use crate::stream::{in_order, tasks};
use crate::watch::watch;

const EXAMPLES: &str = "\
Examples:
  ddz judge noip landlords.in > landlords.out
  ddz judge noip --allow joker-pair < landlords.in
  ddz judge roland deals.txt --explain";

const HANDS_PER_TASK: usize = 1024;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, about = say!(
    "Read and write a contest problem's format, as a submission would",
    "像提交的程序一样，按竞赛题的格式读入和输出"))]
pub struct Args {
    #[arg(help = say!(
        "NOIP 2015 (fewest plays) or the roland problem (best margin), each with its own rule \
         set",
        "NOIP 2015（最少手数）或 roland 题（最佳牌差），各用自己的规则"))]
    problem: Problem,
    #[arg(default_value = "-", help = say!(
        "The input; `-` is standard input", "输入文件；`-` 是标准输入"))]
    file: PathBuf,
    #[arg(long, help = say!(
        "Under each answer, show the case and the plays that reach it; warn of a card given \
         twice",
        "在每个答案下面列出手牌和具体的出法；同一张牌给了两次时发出警告"))]
    explain: bool,
    #[command(flatten)]
    printer: Printer,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    threads: ThreadOptions,
    #[command(flatten)]
    search: SearchOptions,
}

impl Args {
    pub fn run(self) -> Result<Status, Fault> {
        let (rules, input) = (self.problem.rules(&self.rules)?, input::open(&self.file)?);
        let bad = |cause| self.bad(cause);
        match self.problem {
            Problem::Noip if self.explain => {
                let mut hands = NoipReader::new(input).map_err(bad)?.checking_suits();
                let cases = std::iter::from_fn(move || {
                    let hand = hands.next();
                    hands.take_repeated().into_iter().for_each(warn);
                    hand.map(|hand| hand.map(Case::from))
                });
                self.answer_each(rules, cases)
            }
            Problem::Noip => self.count_plays(rules, NoipReader::new(input).map_err(bad)?),
            Problem::Roland => {
                let deals = RolandReader::new(input, rules).map_err(bad)?;
                self.answer_each(rules, deals.map(|deal| deal.map(|deal| Case::from(&deal))))
            }
        }
    }

    /// NOIP without witnesses, where reading a hand takes as long as answering it.
    fn count_plays(
        &self,
        rules: Rules,
        hands: NoipReader<impl Read + Send + 'static>,
    ) -> Result<Status, Fault> {
        let new_worker = || {
            let mut splitter = Splitter::new(rules);
            move |(hands, fault): (Vec<Hand>, _)| {
                let mut lines = Vec::with_capacity(3 * hands.len());
                for hand in hands {
                    // At most 54, and `write!` would take as long as reading the hand.
                    let count = splitter.count(hand) as u8;
                    lines.extend((count >= 10).then_some(b'0' + count / 10));
                    lines.extend([b'0' + count % 10, b'\n']);
                }
                (lines, fault)
            }
        };
        let finish = |(lines, fault): (Vec<u8>, Option<JudgeError>)| {
            print(lines)?;
            fault.map_or(Ok(()), |cause| Err(self.bad(cause)))
        };
        let threads = self.threads.count();
        let tasks = tasks(hands, HANDS_PER_TASK, NoipReader::is_ready);
        in_order(tasks, threads, 8 * threads, new_worker, finish)
    }

    fn answer_each(
        &self,
        rules: Rules,
        cases: impl Iterator<Item = Result<Case, JudgeError>> + Send + 'static,
    ) -> Result<Status, Fault> {
        let threads = self.threads.count().min(self.search.memory_mib());
        let new_worker = || {
            let mut referee =
                Referee::new(rules).with_memory_mib(self.search.memory_mib() / threads);
            move |(case, number): (Result<Case, JudgeError>, u64)| {
                let case = case.map_err(|cause| self.bad(cause))?;
                let answer = watch(self.search.time, false, |budget| referee.answer(&case, budget));
                // The format has no word for "unknown", and a gap would shift the later answers.
                let answer = answer.ok_or_else(|| unanswered(number))?;
                let mut text = self.problem.contest().output(answer.value);
                if self.explain {
                    text += &said(say!("  Case {number}\n", "  第 {number} 组\n"));
                    text += &explain(self.printer, &case, &answer);
                }
                Ok(text)
            }
        };
        let finish = |text: Result<String, Fault>| print(text?);
        in_order(cases.zip(1..), threads, 256 * threads, new_worker, finish)
    }

    fn bad(&self, cause: JudgeError) -> Fault {
        input::error(&self.file, cause)
    }
}

fn unanswered(case: u64) -> Fault {
    let words = say!(
        "case {case} was not finished in time; the cases before it are answered",
        "第 {case} 组数据没能及时算完；它之前的各组已有答案"
    );
    Fault::new("out-of-budget", words)
}
