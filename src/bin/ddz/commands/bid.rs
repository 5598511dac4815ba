use console::style;
use ddz::api::RuleArguments;
use ddz::api::bid::Reply;
use ddz::player::BidAdvice;
use ddz::text::Fault;
use ddz::{Auction, Rules, SeatView, say};

use crate::board;
use crate::error::Status;
use crate::hidden::{AuctionOptions, PlayerOptions, estimate};
use crate::options;
use crate::printer::{Printer, columns, json_line, print, refusal};

const EXAMPLES: &str = "\
Examples:
  ddz bid 3456789TJQKA222BR
  ddz bid 3456789TJQKA222BR --bids 0,1 --json
  ddz bid 3456789TJQKA222BR --bidding grab --bids 1,0";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, about = say!(
    "Estimate the best bid on 17 cards", "根据 17 张手牌，估计怎么叫最好"))]
pub struct Args {
    #[arg(help = say!("Your 17 cards", "你的 17 张牌"))]
    hand: String,
    #[command(flatten)]
    auction: AuctionOptions,
    #[arg(long, help = say!("Print one JSON object", "输出一个 JSON 对象"))]
    json: bool,
    #[command(flatten)]
    player: PlayerOptions,
    #[command(flatten)]
    rules: RuleArguments,
    #[command(flatten)]
    printer: Printer,
    #[command(flatten)]
    _limits: Unneeded,
}

/// Taken so that `advise` and `bid` can be given the same limits. A bid takes milliseconds.
#[derive(clap::Args)]
struct Unneeded {
    #[arg(long, hide = true)]
    time: Option<f64>,
    #[arg(long, hide = true)]
    threads: Option<u16>,
}

impl Args {
    pub fn run(self) -> Result<Status, Fault> {
        let answer = self.answer();
        print(match (&answer, self.json) {
            (Ok((view, advice)), true) => {
                json_line(&Reply::new(view, advice, self.printer.style()))
            }
            (Ok((view, advice)), false) => text(self.printer, view, advice),
            (Err(error), true) => json_line(&refusal(error)),
            (Err(_), false) => String::new(),
        })?;
        answer.map(|_| Status::Answered)
    }

    fn answer(&self) -> Result<(SeatView, BidAdvice), Fault> {
        let rules = options::rules(&self.rules, Rules::STANDARD)?;
        let view = self.auction.with_hand(&self.hand)?.to_bid(rules)?;
        let advice = self.player.player().bid(&view)?;
        Ok((view, advice))
    }
}

fn text(printer: Printer, view: &SeatView, advice: &BidAdvice) -> String {
    let auction: &Auction = view.auction().expect("a bidder's view has its auction");
    let words = |bid| printer.say(auction.words_for(bid));
    let (bid, win) = (style(words(advice.bid)).bold(), estimate(advice.win));
    let mut text = board::rules(view.rules());
    text += &printer.hand_line(printer.pick("Hand", "手牌"), view.hand());
    text += &printer.pick(
        format!("Advice: {bid}\nEstimated chance as landlord: {win}\nEstimated points:\n"),
        format!("建议: {bid}\n当地主的估计胜率: {win}\n估计得分:\n"),
    );
    let rows = advice.bids.iter().map(|one| vec![words(one.bid), format!("{:+.2}", one.points)]);
    text + &columns(&Vec::from_iter(rows))
}
