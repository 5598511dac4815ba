mod botzone;
mod entrant;
mod remote;
mod serve;

use std::fs::File;
use std::io::Write;
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;
use std::time::Duration;

use ddz::api::RuleArguments;
use ddz::api::arena::Reply;
use ddz::arena::{Estimate, Match, Played, Tally};
use ddz::player::Goal;
use ddz::text::Fault;
use ddz::{Bidding, Rules, say};

use crate::error::{self, Status, warn};
use crate::help;
use crate::language::said;
use crate::options::{self, ThreadOptions, parse_seconds};
use crate::printer::{json_line, print};
use crate::watch::{counting, watch};
use entrant::Entrant;

const EXAMPLES: &str = "\
Examples:
  ddz arena 4 split
  ddz arena 5 4 --deals 200 --records games.jsonl
  ddz arena 4 4:bid=high-cards --bidding --goal points
  ddz arena 4:weights=new.bin 4 --deals 20000 --json
  ddz arena 4 \"botzone:python3 bot.py\"";

/// Later forfeits are only counted.
const FORFEITS_SHOWN: usize = 10;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, about = say!(
    "Match two agents on duplicate deals, with hidden hands", "让两个选手打复式比赛（暗牌）"))]
pub struct Args {
    #[arg(help = say!(
        "The agent whose results are given: a level from 1 to 5, random, split, serve:COMMAND, \
         botzone:COMMAND or botzone2:COMMAND. A level takes settings, as in \
         5:goal=points,samples=200,bid=high-cards,weights=FILE",
        "要报告成绩的选手：等级 1 到 5、random、split、serve:命令、botzone:命令或 botzone2:命令。等级后可加设置，如 5:goal=points,samples=200,bid=high-cards,weights=文件"))]
    a: String,
    #[arg(help = say!("Its opponent", "它的对手"))]
    b: String,
    #[arg(long, value_name = "N", default_value_t = Match::USUAL_DEALS)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..), help = say!(
        "How many deals to play, each twice", "打多少副牌，每副换边打两次"))]
    deals: u64,
    #[arg(long, value_name = "N", default_value_t = 0, help = say!(
        "The series of deals", "发牌的随机种子"))]
    seed: u64,
    #[arg(long, value_name = "N", default_value_t = 0, help = say!(
        "Start at this deal of the series, to play part of a longer match",
        "从第几副牌开始，用来分段打一场长比赛"))]
    first: u64,
    #[arg(long, value_name = "KIND", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "one-round", value_parser = help::parsed::<Bidding>)]
    #[arg(help = say!(
        "Start each game with an auction: one-round, or =grab, =open or =botzone",
        "每局先叫牌：默认叫分，也可以写 =抢地主、=open 或 =botzone"))]
    bidding: Option<Bidding>,
    #[arg(long, value_parser = help::parsed::<Goal>, help = say!(
        "What the levels play for: win or points [default: win]",
        "各等级的目标：win（赢）或 points（得分） [默认: win]"))]
    goal: Option<Goal>,
    #[command(flatten)]
    rules: RuleArguments,
    #[arg(long, value_name = "FILE", help_heading = "Input and output", help = say!(
        "Write every game to this file, one record a line, for `ddz review`",
        "把每局的记录写进这个文件，每行一局，可用 `ddz review` 复盘"))]
    records: Option<PathBuf>,
    #[arg(long, help_heading = "Input and output", help = say!(
        "Print the result as one JSON object", "把结果输出为一个 JSON 对象"))]
    json: bool,
    #[command(flatten)]
    threads: ThreadOptions,
    #[arg(long, value_name = "N", help = say!(
        "How many layouts of the unseen cards level 5 samples for a move",
        "等级 5 每一手对未见的牌抽样多少次"))]
    samples: Option<usize>,
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help = say!(
        "How long level 5 may think about a move", "等级 5 每一手最多想多少秒"))]
    time: Option<Duration>,
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help = say!(
        "An outside program that takes longer over an answer loses that game [default: --time \
         plus 1, or else 5]",
        "外部程序超过这么多秒不回答，就判这一局负 [默认: --time 加 1，否则 5]"))]
    timeout: Option<Duration>,
}

impl Args {
    pub fn run(self) -> Result<Status, Fault> {
        let entrants = [Entrant::read(&self.a)?, Entrant::read(&self.b)?];
        let duel = self.duel(entrants.iter().any(|it| matches!(it, Entrant::Botzone { .. })))?;
        let create = |path| File::create(path).map_err(|cause| error::writing(path, cause));
        let mut records = self.records.as_deref().map(create).transpose()?;

        let bar = counting(self.deals, say!("deals", "副"));
        let (mut forfeits, mut written) = (0, Ok(()));
        let mut follow = |played: &Played| {
            if let Some(forfeit) = &played.forfeit {
                forfeits += 1;
                if forfeits <= FORFEITS_SHOWN {
                    bar.suspend(|| warn(error::at(self.name(forfeit.entrant), forfeit.clone())));
                }
            }
            records
                .iter_mut()
                .try_for_each(|file| file.write_all(json_line(&played.record()).as_bytes()))
        };
        let watch_deal = |games: &[Played; 2]| {
            bar.inc(1);
            written = games.iter().try_for_each(&mut follow);
            if written.is_ok() { Continue(()) } else { Break(()) }
        };
        let deals = self.first..self.first.saturating_add(self.deals);
        let new_agent = |entrant: usize| entrants[entrant].agent(&self);
        let tally = watch(None, false, |budget| duel.play(deals, new_agent, budget, watch_deal));
        bar.finish_and_clear();

        print(if self.json { json_line(&Reply::new(tally)) } else { self.describe(tally) })?;
        match (written, &self.records) {
            (Err(cause), Some(path)) => Err(error::writing(path, cause)),
            _ if tally.deals() < self.deals => Ok(Status::OutOfBudget),
            _ => Ok(Status::Answered),
        }
    }

    /// A Botzone bot knows only Botzone's rules and auction.
    fn duel(&self, has_botzone: bool) -> Result<Match, Fault> {
        if has_botzone && matches!(self.bidding, Some(Bidding::Open | Bidding::Grab)) {
            let words = say!("a Botzone bot can bid only in one round", "Botzone 程序只会一轮叫分");
            return Err(Fault::new("usage", words));
        }
        let rules = options::rules(
            &self.rules,
            if has_botzone { Rules::BOTZONE } else { Rules::STANDARD },
        )?;
        let duel = Match::new(rules).with_seed(self.seed).with_threads(self.threads.count());
        Ok(self.bidding.into_iter().fold(duel, Match::with_bidding))
    }

    fn name(&self, entrant: usize) -> &str {
        [&self.a, &self.b][entrant]
    }

    fn describe(&self, tally: Tally) -> String {
        let (a, b, deals, games) = (&self.a, &self.b, tally.deals(), tally.games());
        let mut text = said(say!(
            "{a} against {b}: {games} games, each deal twice\n",
            "{a} 对 {b}：{deals} 副牌，换边共 {games} 局\n"
        ));
        if deals == 0 {
            return text;
        }
        let figure = |Estimate { mean, error, .. }: Estimate, digits: usize| {
            let error = error.map_or_else(String::new, |error| format!(" ± {error:.digits$}"));
            format!("{mean:.digits$}{error}")
        };
        let (wp, adp, [alone, paired]) =
            (figure(tally.wp(), 3), figure(tally.adp(), 2), tally.wp_by_side());
        let sides = match self.bidding {
            Some(_) => String::new(),
            None => said(say!(
                "; {alone:.3} as landlord, {paired:.3} as peasants",
                "；当地主 {alone:.3}，当农民 {paired:.3}"
            )),
        };
        text += &said(say!(
            "WP   {wp} (games won{sides})\nADP  {adp} (points a game)\n± is half of a 95% interval.\n",
            "WP   {wp}（胜率{sides}）\nADP  {adp}（每局平均得分）\n± 表示 95% 置信区间。\n"
        ));
        for (entrant, count) in tally.forfeits().into_iter().enumerate().filter(|&(_, n)| n > 0) {
            let name = self.name(entrant);
            text += &said(say!(
                "{name} forfeited {count} of the games.\n",
                "{name} 因出错被判负 {count} 局。\n"
            ));
        }
        text
    }
}
