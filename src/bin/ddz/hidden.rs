//! What the commands of hidden-hand play share: their options, and how an estimate is shown.

use ddz::player::{Goal, Level, Player, Weights};
use ddz::text::Fault;
use ddz::{Bidding, WrittenView, say};

use crate::error;
use crate::help;

#[derive(clap::Args)]
pub struct AuctionOptions {
    #[arg(long, value_name = "N,N", help = say!(
        "The bids in order, from the first bidder's; 0 passes",
        "从第一个叫的人起依次写出，如 1,0,3 或 叫,抢,不抢；0 表示不叫"))]
    bids: Option<String>,
    #[arg(long, value_name = "KIND", value_parser = help::parsed::<Bidding>, help = say!(
        "The kind of auction: one-round (叫分), open (until two pass), grab (抢地主) or botzone \
         [default: one-round]",
        "叫牌方式：叫分（每人一次）、抢地主、open（叫到两家不叫为止）或 botzone [默认: 叫分]"))]
    bidding: Option<Bidding>,
}

impl AuctionOptions {
    /// The view of the seat that holds `hand` and has heard these bids.
    pub fn with_hand(&self, hand: &str) -> Result<WrittenView, Fault> {
        let mut written = WrittenView::new(hand);
        written.bidding = self.bidding;
        let read = written.read_bids(self.bids.as_deref().unwrap_or_default());
        read.map(|()| written).map_err(|cause| error::at("--bids", cause))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Player")]
pub struct PlayerOptions {
    #[arg(long, value_name = "1-5", default_value_t, value_parser = help::parsed::<Level>)]
    #[arg(help = say!(
        "1 to 3 make mistakes, 4 is the network alone, and 5 adds search",
        "水平：1 到 3 会失误，4 只用神经网络，5 再加上搜索"))]
    pub level: Level,
    #[arg(long, value_name = "win|points", default_value_t, value_parser = help::parsed::<Goal>)]
    #[arg(help = say!(
        "Play to win, or for points, which bombs and a spring double",
        "目标：win 只求赢，points 求得分（炸弹和春天翻倍）"))]
    pub goal: Goal,
    #[arg(long, value_name = "N", default_value_t, help = say!(
        "The same seed gives the same answer", "随机种子；种子相同，结果就相同"))]
    seed: u64,
}

impl PlayerOptions {
    pub fn player(&self) -> Player {
        Player::new(Weights::built_in(), self.level).with_goal(self.goal).with_seed(self.seed)
    }
}

/// `~62%`. It never reads as sure either way.
pub fn estimate(chance: f32) -> String {
    match (100.0 * chance).round() {
        ..1.0 => "<1%".to_owned(),
        100.0.. => ">99%".to_owned(),
        percent => format!("~{percent}%"),
    }
}
