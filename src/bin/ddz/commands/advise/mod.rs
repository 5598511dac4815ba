mod report;

use std::time::Duration;

use ddz::api::RuleArguments;
use ddz::api::advise::Reply;
use ddz::player::Player;
use ddz::text::Fault;
use ddz::{Budget, Rules, SeatView, say, split_moves};

use crate::error::{self, Status};
use crate::hidden::{AuctionOptions, PlayerOptions};
use crate::options::{self, ThreadOptions, parse_seconds};
use crate::printer::{Printer, json_line, print, refusal};
use crate::watch::watch;
use report::Report;

const EXAMPLES: &str = "\
Examples:
  ddz advise 33455566789TQQKAA22R
  ddz advise 3456789TJQKA222BR --moves 33 --kitty 55K --bids 1,0,3
  ddz advise 3346788899TJJQAA2 --moves \"55 77\" --goal points --json
  ddz advise 4KK2 --seat landlord --unseen 3359QA --left 2,4 --table 7";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, about = say!(
    "Estimate the best move without seeing the other hands", "看不到别人的牌时，估计怎么出最好"))]
pub struct Args {
    #[arg(help = say!("Your cards, as held now or as dealt", "你的手牌：现在手里的，或开局时的"))]
    hand: String,
    #[arg(long, help = say!(
        "Every turn so far, passes too, from the landlord's first lead; their number gives your \
         seat",
        "从地主第一手起的每一手，不出也要写，如 \"33 过 QQ\"；由手数可知你的座位"))]
    moves: Option<String>,
    #[arg(long, value_name = "CARDS", help = say!(
        "The three cards that went to the landlord", "三张底牌"))]
    kitty: Option<String>,
    #[command(flatten)]
    auction: AuctionOptions,
    #[arg(long, help = say!(
        "List every move, not just the best few", "列出所有出法，而不只是最好的几种"))]
    all: bool,
    #[arg(long, help = say!("Print one JSON object", "输出一个 JSON 对象"))]
    json: bool,
    #[command(flatten)]
    midway: Midway,
    #[command(flatten)]
    player: PlayerOptions,
    #[arg(long, value_name = "N", default_value_t = Player::SAMPLES, help_heading = "Limits")]
    #[arg(help = say!(
        "The most layouts of the unseen cards to play out", "最多抽取多少种未见牌的分布来推演"))]
    samples: usize,
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = "Limits")]
    #[arg(help = say!(
        "Answer after this long, from what has been found", "最多算多少秒，到时按已有的结果回答"))]
    time: Option<Duration>,
    #[command(flatten)]
    threads: ThreadOptions,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    printer: Printer,
}

#[derive(clap::Args)]
#[command(next_help_heading = "A game joined midway")]
struct Midway {
    #[arg(long, help = say!(
        "Your seat: 0 is the landlord, 1 plays after it and 2 before it",
        "你的座位：地主、地主下家、地主上家，或 0、1、2"))]
    seat: Option<String>,
    #[arg(long, value_name = "CARDS", help = say!(
        "The other hands together, as a card counter shows them",
        "另外两家合起来的牌，即记牌器显示的牌"))]
    unseen: Option<String>,
    #[arg(long, value_name = "N,N", help = say!(
        "How many cards the next seat holds, and then the one before you",
        "你的下家、上家各剩几张"))]
    left: Option<String>,
    #[arg(long, value_name = "CARDS", help = say!("The play to beat", "桌面上要压的牌"))]
    table: Option<String>,
    #[arg(long, value_name = "SEAT", help = say!(
        "The seat that made that play [default: the seat before you]",
        "桌面上的牌是谁出的 [默认: 你的上家]"))]
    table_by: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<Status, Fault> {
        let report =
            self.view().and_then(|view| watch(self.time, true, |budget| self.ask(view, budget)));
        print(match (&report, self.json) {
            (Ok(Report { view, advice, holdings }), true) => {
                json_line(&Reply::new(view, advice, Some(holdings), self.printer.style()))
            }
            (Ok(report), false) => report.text(self.printer, self.all),
            (Err(error), true) => json_line(&refusal(error)),
            (Err(_), false) => String::new(),
        })?;
        report.map(|_| Status::Answered)
    }

    fn view(&self) -> Result<SeatView, Fault> {
        let Midway { seat, unseen, left, table, table_by } = &self.midway;
        let mut written = self.auction.with_hand(&self.hand)?;
        written.moves =
            self.moves.iter().flat_map(|text| split_moves(text)).map(String::from).collect();
        written.left = left.as_deref().map_or(Ok(Vec::new()), counts)?;
        (written.kitty, written.unseen, written.table) =
            (self.kitty.clone(), unseen.clone(), table.clone());
        written.read_seats(seat.as_deref(), table_by.as_deref())?;
        Ok(written.to_play(options::rules(&self.rules, Rules::STANDARD)?)?)
    }

    fn ask(&self, view: SeatView, budget: &Budget<'_>) -> Result<Report, Fault> {
        let player = self.player.player().with_samples(self.samples);
        let mut player = player.with_threads(self.threads.count());
        let (advice, holdings) = (player.advise(&view, budget)?, player.holdings(&view, budget)?);
        Ok(Report { view, advice, holdings })
    }
}

fn counts(text: &str) -> Result<Vec<usize>, Fault> {
    let words = text.split([',', '，', '、', ' ']).filter(|word| !word.is_empty());
    words.map(str::parse).collect::<Result<_, _>>().map_err(|_| {
        error::at(
            "--left",
            Fault::new("usage", say!("write two numbers, such as 5,12", "请写两个数，例如 5,12")),
        )
    })
}
