//! Where the games to review come from.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use ddz::api::{PositionArguments, RuleArguments};
use ddz::records::{self, RecordError, WrittenRecord};
use ddz::text::Fault;
use ddz::{Record, Rules, parse_seat, say, split_moves};

use crate::error;
use crate::hidden::AuctionOptions;
use crate::input;
use crate::options::{self};

/// The outer error ends the reading; the inner one is a single game's.
pub type Game = Result<Result<Record, RecordError>, Fault>;
type Games = Box<dyn Iterator<Item = Game> + Send>;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("of-moves").multiple(true).requires("moves")
    .args(["kitty", "bids", "bidding", "turn", "table", "table_by"]))]
pub struct GameOptions {
    #[arg(value_name = "FILE|RECORD|HAND", required = true, num_args = 1..=3, help = say!(
        "A file of games (`-` is standard input), or one game's record. With --moves: the hands \
         as dealt, the landlord's first, and `?` for one that is unknown",
        "牌谱文件（`-` 是标准输入），或一局的牌谱。与 --moves 同用时是各家起手的牌：地主在前，未知的写 `?`"))]
    source: Vec<String>,
    #[arg(long, value_name = "MOVES", help = say!(
        "Every turn in order, passes included", "按顺序写出每一手，不出写 过"))]
    moves: Option<String>,
    #[arg(long, value_name = "CARDS", help = say!(
        "The three cards that went to the landlord", "三张底牌"))]
    kitty: Option<String>,
    #[command(flatten)]
    auction: AuctionOptions,
    #[command(flatten)]
    table: PositionArguments,
    #[command(flatten)]
    rules: RuleArguments,
}

impl GameOptions {
    /// The games, and whether there are known to be several.
    pub fn open(&self, seat: Option<&str>) -> Result<(Games, bool), Fault> {
        let rules = options::given_rules(&self.rules)?;
        let record = match (&self.source[..], &self.moves) {
            (_, Some(moves)) => self.written(moves, seat)?.read(rules.unwrap_or_default())?,
            ([only], None) => {
                // The colon of a drive, as in `C:\games.txt`, is not a record's.
                let is_record = only.chars().skip(2).any(|symbol| "{:：,，".contains(symbol));
                if !is_record || Path::new(only).exists() {
                    return from_file(only.into(), rules);
                }
                records::read_one(only, rules)?
            }
            _ => {
                let words = say!(
                    "give the turns that were played with --moves",
                    "请用 --moves 给出每一手出的牌"
                );
                return Err(Fault::new("missing-field", words));
            }
        };
        Ok((Box::new(std::iter::once(Ok(Ok(record)))), false))
    }

    fn written(&self, moves: &str, seat: Option<&str>) -> Result<WrittenRecord, Fault> {
        let seats = if self.source.len() == 2 { 2 } else { 3 };
        let read = |option: &str, seat: Option<&str>| {
            let seat = seat.map(|seat| parse_seat(seat, seats)).transpose();
            seat.map_err(|cause| error::at(option, cause))
        };
        let table = options::written(&[], &self.table);
        let mut written = WrittenRecord::default().with_hands(&self.source, read("--seat", seat)?);
        written.moves = split_moves(moves).into_iter().map(String::from).collect();
        (written.kitty, written.table) = (self.kitty.clone(), table.table);
        let heard = self.auction.with_hand("")?;
        (written.bids, written.bidding) = (heard.bids, heard.bidding.map(|kind| kind.to_string()));
        written.turn = read("--turn", table.turn.as_deref())?;
        written.table_by = read("--table-by", table.table_by.as_deref())?;
        Ok(written)
    }
}

fn from_file(path: PathBuf, rules: Option<Rules>) -> Result<(Games, bool), Fault> {
    // To look ahead in a pipe would keep its writer waiting for the first game's review.
    let look_ahead = if path.is_file() { 2 } else { 0 };
    let games = records::read_from(BufReader::new(input::open_text(&path)?), rules);
    let mut games = games.map(move |game| game.map_err(|cause| error::reading(&path, cause)));
    let first: Vec<Game> = games.by_ref().take(look_ahead).collect();
    let several = first.len() > 1;
    Ok((Box::new(first.into_iter().chain(games)), several))
}
