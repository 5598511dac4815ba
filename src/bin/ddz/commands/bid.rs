use console::style;
use ddz::api::bid::{Reply, Request};
use ddz::text::Fault;
use ddz::{Budget, say};

use crate::error::Status;
use crate::hidden::{estimate, naming_option};
use crate::language::said;
use crate::printer::{Printer, columns, show};
use crate::{board, options};

const EXAMPLES: &str = "\
Examples:
  ddz bid 3456789TJQKA222BR
  ddz bid 3456789TJQKA222BR --bids 0,1 --json
  ddz bid 3456789TJQKA222BR --bidding grab --bids 1,0";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, about = say!(
    "Estimate the best bid on 17 cards", "根据 17 张手牌，估计怎么叫最好"))]
pub struct Args {
    #[command(flatten)]
    request: Request,
    #[command(flatten)]
    printer: Printer,
    #[arg(long, help = say!("Print one JSON object", "输出一个 JSON 对象"))]
    json: bool,
    /// Taken so that `advise` and `bid` can be given the same limits. A bid takes milliseconds.
    #[arg(long = "time", alias = "threads", hide = true)]
    _limits: Vec<f64>,
}

impl Args {
    pub fn run(self) -> Result<Status, Fault> {
        let reply = options::engine(self.printer).run(self.request, &Budget::unlimited());
        show(reply.map_err(naming_option), self.json, |reply| text(self.printer, reply))?;
        Ok(Status::Answered)
    }
}

fn text(printer: Printer, Reply { view, found, .. }: &Reply) -> String {
    let auction = view.auction().expect("a bidder's view has its auction");
    let words = |bid| said(auction.words_for(bid));
    let (bid, win) = (style(words(found.bid)).bold(), estimate(found.win));
    let advice = say!(
        "Advice: {bid}\nEstimated chance as landlord: {win}\nEstimated points:\n",
        "建议: {bid}\n当地主的估计胜率: {win}\n估计得分:\n"
    );
    let rows = found.bids.iter().map(|one| vec![words(one.bid), format!("{:+.2}", one.points)]);
    let hand = printer.hand_line(say!("Hand", "手牌"), view.hand());
    board::rules(view.rules()) + &hand + &said(advice) + &columns(&Vec::from_iter(rows))
}
