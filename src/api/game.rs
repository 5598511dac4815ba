//! `game`: deals a game or takes one a step further, and gives all that a table needs to show it.
//! The caller keeps the `record` between requests.

use serde::{Deserialize, Serialize};

use super::arguments::{RuleArguments, Text};
use super::hidden::PlayerArguments;
use super::style::MoveDetail;
use super::{Context, Op, Style, bad_value, conflict, in_field};
use crate::game::{Bidding, Deal, Game, IllegalMove, Scoring, Side};
use crate::records;
use crate::rules::Rules;
use crate::text::Fault;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Request {
    /// The game so far, with every hand. Without it a new game is dealt from `seed`.
    record: Option<String>,
    /// A new game's kind of auction. Without one, player 0 is the landlord.
    bidding: Option<String>,
    /// Takes the game back to when so many moves had been made.
    turns: Option<usize>,
    /// The next player's bid, where 0 passes.
    bid: Option<u8>,
    /// The next player's move.
    r#move: Option<Text>,
    /// Lets a bot of `level` bid or move for the next player.
    bot: bool,
    #[serde(flatten)]
    player: PlayerArguments,
    #[serde(flatten)]
    rules: RuleArguments,
}

/// The state of a game. Players keep their numbers from the deal, whoever is the landlord.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Reply {
    /// For the next request, and for `review`.
    record: String,
    /// The player to bid or move; null when the game is over.
    player: Option<usize>,
    landlord: Option<usize>,
    /// Each player's 17 cards.
    dealt: Vec<String>,
    kitty: String,
    /// The cards that each player holds now.
    hands: Vec<String>,
    /// The cards that each player has not seen.
    unseen: Vec<String>,
    bidding: Option<&'static str>,
    bids: Vec<PlayerBid>,
    legal_bids: Vec<u8>,
    turns: Vec<PlayerMove>,
    /// The legal moves.
    moves: Vec<MoveDetail>,
    stake: u8,
    bombs: usize,
    spring: bool,
    /// What the bombs and a spring multiply the stake by.
    multiplier: u32,
    #[cfg_attr(feature = "typescript", ts(type = r#""landlord" | "peasants" | null"#))]
    winner: Option<Side>,
    /// Each player's, when the game is over.
    scores: Option<[i32; 3]>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct PlayerBid {
    player: usize,
    bid: u8,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct PlayerMove {
    player: usize,
    r#move: MoveDetail,
}

impl Reply {
    fn new(game: &Game, scoring: Scoring, style: Style) -> Reply {
        let describe = |made| style.describe(game.rules(), made);
        let players = (game.landlord().unwrap_or(0)..).map(|count| count % 3);
        let turns = players.zip(game.history());
        let bids = game.auction().into_iter().flat_map(|auction| auction.turns());
        Reply {
            record: game.record(scoring).to_string(),
            player: game.player(),
            landlord: game.landlord(),
            dealt: style.hands(&game.deal().hands()),
            kitty: style.cards(game.deal().kitty()),
            hands: style.hands(&game.hands()),
            unseen: style.hands(&[0, 1, 2].map(|player| game.view_of(player).unseen())),
            bidding: game.auction().map(|auction| auction.bidding().name()),
            bids: bids.map(|(player, bid)| PlayerBid { player, bid }).collect(),
            legal_bids: game.legal_bids(),
            turns: turns.map(|(player, &it)| PlayerMove { player, r#move: describe(it) }).collect(),
            moves: game.moves().into_iter().map(describe).collect(),
            stake: game.stake(),
            bombs: game.bombs(),
            spring: game.is_spring(),
            multiplier: game.stakes().multiplier(game.winner()),
            winner: game.winner(),
            scores: scoring.scores(game),
        }
    }
}

impl Request {
    fn game(&self, cx: &Context<'_>) -> Result<(Game, Scoring), Fault> {
        let rules = self.rules.resolve(cx, Rules::STANDARD)?;
        let Some(text) = &self.record else {
            let bidding = self.bidding.as_deref().map(str::parse::<Bidding>).transpose();
            let deal = Deal::seeded(self.player.seed, 0);
            let game = match bidding.map_err(in_field("bidding"))? {
                Some(bidding) => Game::with_auction(rules, deal, bidding),
                None => Game::new(rules, deal),
            };
            return Ok((game, Scoring::Stakes));
        };
        if self.bidding.is_some() {
            return Err(conflict("bidding", "record"));
        }
        let rules = Some(rules).filter(|&rules| rules != Rules::STANDARD);
        let record = records::read_one(text, rules).map_err(in_field("record"))?;
        Ok((record.game().map_err(in_field("record"))?, record.scoring()))
    }
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let (mut game, scoring) = self.game(cx)?;
        if let Some(turns) = self.turns {
            game = game.taken_back(turns).ok_or_else(|| bad_value("turns", turns))?;
        }
        match (self.bid, &self.r#move, self.bot) {
            (None, None, false) => {}
            (Some(bid), None, false) => game.bid(bid).map_err(in_field("bid"))?,
            (None, Some(text), false) => {
                play(&mut game, &text.0).map_err(|it| it.in_field("move"))?
            }
            (None, None, true) => let_bot_act(&mut game, &self.player, cx)?,
            (Some(_), Some(_), _) => return Err(conflict("move", "bid")),
            (Some(_), ..) => return Err(conflict("bot", "bid")),
            (None, ..) => return Err(conflict("bot", "move")),
        }
        Ok(Reply::new(&game, scoring, cx.style))
    }
}

fn play(game: &mut Game, text: &str) -> Result<(), Fault> {
    let chosen = game.position_to_move()?.parse_move(text)?;
    Ok(game.play(chosen)?)
}

fn let_bot_act(game: &mut Game, bot: &PlayerArguments, cx: &mut Context<'_>) -> Result<(), Fault> {
    let (view, budget) = (game.view().ok_or(IllegalMove::GameOver)?, cx.budget);
    match view.is_bidding() {
        true => Ok(game.bid(bot.ask(cx, None, |player| player.bid(&view))?.bid)?),
        false => Ok(game.play(bot.ask(cx, None, |player| player.choose(&view, &budget))?)?),
    }
}
