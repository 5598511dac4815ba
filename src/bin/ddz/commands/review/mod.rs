mod games;
mod sheet;

use std::io::IsTerminal;
use std::time::{Duration, Instant};

use ddz::api::review::Reply;
use ddz::player::{Level, Player, Weights};
use ddz::records::RecordError;
use ddz::review::{Review, Tally};
use ddz::solve::Solver;
use ddz::text::{Fault, Message};
use ddz::{Record, parse_seat, say};
use serde_json::json;

use crate::error::{self, Status};
use crate::help;
use crate::options::{SearchOptions, ThreadOptions};
use crate::printer::{Printer, json_line, print};
use crate::stream;
use crate::watch::watch;
use games::{Game, GameOptions};

const EXAMPLES: &str = r#"Examples:
  ddz review games.jsonl
  ddz review "ddz1 3KK2/4AA: KK AA pass 4"
  ddz review 3KK2 4AA --moves "KK AA pass 4"
  ddz review 3456789TJQKA222BR --seat 1 --moves "33 22 pass pass 3456789TJQKA"
  ddz arena 3 4 --deals 50 --records games.jsonl && ddz review games.jsonl --brief"#;

/// The time for one game without `--time`.
const USUAL_TIME: Duration = Duration::from_secs(12);
/// After this long, a person at a terminal is shown what has been found so far.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time", |time| time.help(say!(
    "The most time for each game; what it does not settle is unknown [default: 12]",
    "每局最多算多少秒，没算出的记为“未知” [默认: 12]",
))))]
#[command(about = say!(
    "Review a game: which move lost it, and whether that was a mistake or bad luck",
    "复盘：哪一手葬送了这一局，是失误还是运气不好"))]
pub struct Args {
    #[arg(long, help = say!(
        "Judge only this seat, by number or name; 0 is the landlord",
        "只评这一家：地主、下家、上家，或 0、1、2"))]
    seat: Option<String>,
    #[command(flatten)]
    games: GameOptions,
    #[arg(long, value_name = "1-5", default_value_t, value_parser = help::parsed::<Level>)]
    #[arg(help_heading = "Player", help = say!(
        "Who judges: 5 searches, and 4 is the network alone and takes no time",
        "评判的水平：5 会搜索，4 只用神经网络，立刻出结果"))]
    level: Level,
    #[arg(long, value_name = "N", default_value_t, help_heading = "Player", help = say!(
        "The same seed gives the same estimates", "随机种子；种子相同，估计就相同"))]
    seed: u64,
    #[arg(long, help_heading = "Input and output", help = say!(
        "Leave out the table of turns", "不列出每一手的表格"))]
    brief: bool,
    #[arg(long, help_heading = "Input and output", help = say!(
        "Print one JSON object for each game", "每局输出一个 JSON 对象"))]
    json: bool,
    #[command(flatten)]
    printer: Printer,
    #[command(flatten)]
    threads: ThreadOptions,
    #[command(flatten)]
    search: SearchOptions,
}

/// What the games so far come to.
#[derive(Default)]
struct Totals {
    games: usize,
    reviewed: usize,
    /// By seat.
    tallies: [Option<Tally>; 3],
    status: Option<Status>,
}

impl Args {
    pub fn run(self) -> Result<Status, Fault> {
        let (games, several) = self.games.open(self.seat.as_deref())?;
        // Threads gain more on games of their own than on one search.
        let at_once = if several { self.threads.count() } else { 1 };
        let (args, threads) = (&self, self.threads.count() / at_once);
        let new_worker = || {
            let memory = (args.search.memory_mib() / at_once).max(1);
            let mut solver = Solver::new().with_threads(threads).with_memory_mib(memory);
            move |game: Game| {
                game.map(|game| {
                    game.map(|record| args.review(record, &mut solver, threads, !several))
                })
            }
        };
        let mut totals = Totals::default();
        let status = stream::in_order(games, at_once, 32 * at_once, new_worker, |game| {
            totals.games += 1;
            let status = match game? {
                Ok(Ok(review)) => self.report(&review, several, &mut totals)?,
                Ok(Err(cause)) => self.refuse(cause, None, totals.games)?,
                Err(cause) => self.refuse(cause.clone().into(), cause.turn(), totals.games)?,
            };
            totals.status = totals.status.max(Some(status));
            Ok(())
        })?;
        if totals.games == 0 && status == Status::Answered {
            return Err(RecordError::GameCount(0).into());
        } else if totals.reviewed > 1 && !self.json {
            print(sheet::totals(self.printer, totals.reviewed, &totals.tallies))?;
        }
        Ok(totals.status.map_or(status, |worst| worst.max(status)))
    }

    fn review(
        &self,
        record: Record,
        solver: &mut Solver,
        threads: usize,
        alone: bool,
    ) -> Result<Review, Fault> {
        let seat = self.seat.as_deref().map(|seat| parse_seat(seat, record.hands().len()));
        let seat = seat.transpose().map_err(|cause| error::at("--seat", cause))?;
        let player = Player::new(Weights::built_in(), self.level).with_seed(self.seed);
        let review =
            Review::new(record).with_player(player.with_threads(threads)).with_effort(u64::MAX);
        let mut review = seat.into_iter().fold(review, Review::with_seat);
        let (start, time) = (Instant::now(), self.search.time.unwrap_or(USUAL_TIME));
        if alone && !self.json && time > PATIENCE && std::io::stdout().is_terminal() {
            watch(Some(PATIENCE), true, |budget| review.run(solver, budget));
            if !review.is_done() && !crate::interrupt::requested() {
                print(sheet::so_far(self.printer, &review))?;
            }
        }
        watch(Some(time.saturating_sub(start.elapsed())), alone, |budget| {
            review.run(solver, budget)
        });
        Ok(review)
    }

    fn report(&self, review: &Review, several: bool, totals: &mut Totals) -> Result<Status, Fault> {
        totals.reviewed += 1;
        for seat in review.seats() {
            *totals.tallies[seat].get_or_insert_default() += review.tally(seat);
        }
        print(match self.json {
            true => json_line(&Reply::new(review, totals.games, self.printer.style())),
            false => {
                let number = (several || totals.games > 1).then_some(totals.games);
                sheet::game(self.printer, review, number, self.brief)
            }
        })?;
        // The usual time is expected to leave some openings unknown.
        let cut_short = self.search.time.is_some() && !review.is_done();
        Ok(if cut_short { Status::OutOfBudget } else { Status::Answered })
    }

    fn refuse(&self, cause: Fault, turn: Option<usize>, game: usize) -> Result<Status, Fault> {
        let error = error::at(say!("game {game}", "第 {game} 局"), cause);
        if self.json {
            let (text, code) = (error.in_lang(crate::language::for_data()), error.code());
            print(json_line(&json!({"game": game, "turn": turn, "error": text, "code": code})))?;
        }
        Ok(error::report(&error))
    }
}
