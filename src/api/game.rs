//! `game`: deals a game or takes one a step further, and gives all that a table needs to show it.
//! The caller keeps the `record` between requests.

use std::num::NonZeroU32;

use serde::Serialize;

use super::hidden::PlayerArguments;
use super::style::MoveDetail;
use super::{Context, Op, RuleArguments, Style, Text, bad_value, conflict, in_field};
use crate::arena::{Agent, Bot};
use crate::game::{Action, Bidding, Game, IllegalMove, Mode, Phase, Scoring, Shuffle, Side};
use crate::game::{Variant, VariantSetup};
use crate::player::{Goal, Level};
use crate::records;
use crate::rules::Rules;
use crate::text::Fault;

/// The whole numbers that survive being read as a double.
const EXACT_IN_JAVASCRIPT: u64 = (1 << 53) - 1;

request! {
    /// Which game is played, apart from its rules and its auction.
    #[derive(PartialEq)]
    #[cfg_attr(feature = "cli", command(next_help_heading = "Rules"))]
    pub struct VariantArguments {
        #[arg(long, value_name = "classic|wild|two-player")]
        variant: Option<String> =
            "The game: classic, wild (癞子) or two-player (二人) [default: classic]",
            "玩法：经典、癞子或二人 [默认: 经典]";
        #[arg(long, value_name = "fair|clumped")]
        shuffle: Option<String> =
            "How the cards are mixed: fair, or clumped (不洗牌) [default: fair]",
            "发牌方式：洗牌或不洗牌 [默认: 洗牌]";
        #[arg(long)]
        doubling: bool = "Each player may double after the kitty", "地主拿底牌后，每人可以加倍";
        #[arg(long)]
        face_up: bool = "The landlord may play face up, which doubles the stakes", "地主可以明牌，分数翻倍";
        #[arg(long, value_name = "N")]
        cap: Option<NonZeroU32> = "The most that a peasant can win or pay", "封顶：每个农民最多输赢多少分";
        #[arg(long, value_name = "N")]
        handicap: Option<u8> =
            "With two players, the peasant is out at N cards or fewer [default: one for each grab]",
            "二人对局让几张：农民剩下不超过 N 张就算出完 [默认: 每抢一次让一张]";
    }
}

impl VariantArguments {
    /// The game that they name, not yet checked, with the auction `bidding`.
    pub fn setup(&self, rules: Rules, bidding: Option<Bidding>) -> Result<VariantSetup, Fault> {
        let mode =
            self.variant.as_deref().map(str::parse).transpose().map_err(in_field("variant"))?;
        let shuffle =
            self.shuffle.as_deref().map(str::parse).transpose().map_err(in_field("shuffle"))?;
        if mode == Some(Mode::Classic) && rules.wild().is_some() {
            return Err(conflict("wild", "variant"));
        }
        let Self { doubling, face_up, cap, handicap, .. } = *self;
        let (mode, shuffle) = (mode.unwrap_or_default(), shuffle.unwrap_or_default());
        Ok(VariantSetup { mode, shuffle, bidding, face_up, doubling, cap, handicap })
    }

    /// The game that they name, under `rules` and with the auction `bidding`.
    pub fn resolve(&self, rules: Rules, bidding: Option<Bidding>) -> Result<Variant, Fault> {
        self.setup(rules, bidding)?.build(rules).map_err(in_field("variant"))
    }
}

request! {
    /// A new game or the game so far, and at most one action.
    pub(super) struct Request {
        /// The game so far, with every hand. Without it a new game is dealt.
        record: Option<String>,
        /// Names a new game's deal, which is otherwise a fresh one; and a bot's chance.
        seed: Option<u64>,
        /// A new game's kind of auction. Without one, player 0 of three is the landlord.
        bidding: Option<String>,
        /// Takes the game back to when so many moves had been made.
        turns: Option<usize>,
        /// The next player's bid, where 0 passes.
        bid: Option<u8>,
        /// Whether the landlord plays face up.
        show: Option<bool>,
        /// The next player's double: 1, 2 or 4.
        double: Option<u8>,
        /// The next player's move.
        r#move: Option<Text>,
        /// Lets a bot act for the next player.
        bot: bool,
        /// The bot's level, from 1 to 5. The default is 5, or the agent `split` in a variant that
        /// the levels do not play.
        #[ts(type = "number")]
        level: Option<Level>,
        #[ts(type = r#""win" | "points""#)]
        goal: Goal,
        /// In place of a level, any built-in agent of the arena, such as `random` or `split`.
        agent: Option<String>,
        ..variant: VariantArguments,
        ..rules: RuleArguments,
    }
}

/// The state of a game. Players keep their numbers from the deal, whoever is the landlord, and a
/// list by player has two or three items.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Reply {
    /// For the next request, and for `review`.
    record: String,
    /// The seed of a game that was dealt without one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    seed: Option<u64>,
    variant: Mode,
    shuffle: Shuffle,
    phase: Phase,
    /// The player to act; null when the game is over.
    player: Option<usize>,
    landlord: Option<usize>,
    /// Each player's 17 cards.
    dealt: Vec<String>,
    kitty: String,
    /// The wild rank, once there is a landlord.
    wild: Option<String>,
    /// The peasant is out at so many cards.
    handicap: usize,
    /// The cards that each player holds now.
    hands: Vec<String>,
    /// The cards that each player has not seen.
    unseen: Vec<String>,
    bidding: Option<&'static str>,
    bids: Vec<PlayerBid>,
    legal_bids: Vec<u8>,
    /// Whether the landlord plays face up.
    face_up: bool,
    doubles: Vec<PlayerDouble>,
    legal_doubles: Vec<u8>,
    turns: Vec<PlayerMove>,
    /// The legal moves.
    moves: Vec<MoveDetail>,
    /// The winning bid.
    stake: u8,
    bombs: usize,
    spring: bool,
    /// What the bombs and a spring multiply the stake by.
    multiplier: u32,
    /// What each player stands to win or pay, once there is a landlord.
    stakes: Option<Vec<i32>>,
    #[cfg_attr(feature = "typescript", ts(type = r#""landlord" | "peasants" | null"#))]
    winner: Option<Side>,
    /// Each player's, when the game is over.
    scores: Option<Vec<i32>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct PlayerDouble {
    player: usize,
    double: u8,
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
    fn new(game: &Game, scoring: Scoring, seed: Option<u64>, style: Style) -> Reply {
        let (setup, players, stakes) =
            (game.variant().setup(), game.variant().players(), game.stakes());
        let describe = |made| style.describe(game.rules(), made);
        let by_seat = || (0..).map(|seat| game.player_at(seat));
        let turns = by_seat().zip(game.history());
        let bids = game.auction().into_iter().flat_map(|auction| auction.turns());
        let doubles = by_seat().zip(stakes.doubles());
        let (mut legal_bids, mut legal_doubles, mut moves) = (Vec::new(), Vec::new(), Vec::new());
        for action in game.actions() {
            match action {
                Action::Bid(bid) => legal_bids.push(bid),
                Action::Double(factor) => legal_doubles.push(factor),
                Action::Move(legal) => moves.push(describe(legal)),
                Action::Show(_) => {}
            }
        }
        let views: Vec<_> = (0..players).map(|player| game.view_of(player)).collect();
        let unseen: Vec<_> = views.iter().map(|view| view.unseen()).collect();
        let at_stake = stakes.by_seat(scoring, game.winner());
        Reply {
            record: game.record(scoring).to_string(),
            seed,
            variant: setup.mode,
            shuffle: setup.shuffle,
            phase: game.phase(),
            player: game.player(),
            landlord: game.landlord(),
            dealt: style.hands(&game.deal().hands()[..players]),
            kitty: style.cards(game.deal().kitty()),
            wild: game.position().and(game.rules().wild()).map(|rank| rank.to_string()),
            handicap: views[0].handicap(),
            hands: style.hands(&game.hands()[..players]),
            unseen: style.hands(&unseen),
            bidding: setup.bidding.map(Bidding::name),
            bids: bids.map(|(player, bid)| PlayerBid { player, bid }).collect(),
            legal_bids,
            face_up: stakes.face_up() == Some(true),
            doubles: doubles.map(|(player, &double)| PlayerDouble { player, double }).collect(),
            legal_doubles,
            turns: turns.map(|(player, &it)| PlayerMove { player, r#move: describe(it) }).collect(),
            moves,
            stake: game.stake(),
            bombs: game.bombs(),
            spring: game.is_spring(),
            multiplier: stakes.multiplier(game.winner()),
            stakes: game
                .landlord()
                .map(|_| (0..players).map(|it| at_stake[game.seat_of(it)]).collect()),
            winner: game.winner(),
            scores: scoring.scores(game).map(|scores| scores[..players].to_vec()),
        }
    }
}

impl Request {
    fn new_game(&self, seed: u64, cx: &Context<'_>) -> Result<Game, Fault> {
        let bidding =
            self.bidding.as_deref().map(str::parse).transpose().map_err(in_field("bidding"))?;
        let rules = self.rules.resolve(cx, Rules::STANDARD)?;
        Ok(self.variant.resolve(rules, bidding)?.game(seed, 0))
    }

    fn loaded_game(&self, text: &str, cx: &Context<'_>) -> Result<(Game, Scoring), Fault> {
        if self.bidding.is_some() {
            return Err(conflict("bidding", "record"));
        } else if self.variant != VariantArguments::default() {
            return Err(conflict("variant", "record"));
        }
        let rules =
            Some(self.rules.resolve(cx, Rules::STANDARD)?).filter(|&it| it != Rules::STANDARD);
        let record = records::read_one(text, rules).map_err(in_field("record"))?;
        Ok((record.game().map_err(in_field("record"))?, record.scoring()))
    }

    fn act(&self, game: &mut Game, cx: &mut Context<'_>) -> Result<(), Fault> {
        let typed = |text: &Text| Ok(game.position_to_move()?.parse_move(&text.0)?.into());
        let asked: [(&str, Option<Result<Action, Fault>>); 4] = [
            ("bid", self.bid.map(Action::Bid).map(Ok)),
            ("show", self.show.map(Action::Show).map(Ok)),
            ("double", self.double.map(Action::Double).map(Ok)),
            ("move", self.r#move.as_ref().map(typed)),
        ];
        let mut asked = asked.into_iter().filter_map(|(field, action)| Some((field, action?)));
        match (asked.next(), asked.next(), self.bot || self.agent.is_some()) {
            (None, _, false) => Ok(()),
            (None, _, true) => Ok(game.act(self.bot_action(game, cx)?)?),
            (Some((one, _)), Some((other, _)), _) => Err(conflict(other, one)),
            (Some((field, _)), None, true) => Err(conflict("bot", field)),
            (Some((field, action)), None, false) => {
                action.and_then(|action| Ok(game.act(action)?)).map_err(in_field(field))
            }
        }
    }

    fn bot_action(&self, game: &Game, cx: &mut Context<'_>) -> Result<Action, Fault> {
        let (view, budget) = (game.view().ok_or(IllegalMove::GameOver)?, cx.budget);
        let (seed, untrained) =
            (self.seed.unwrap_or(0), game.variant().setup().mode != Mode::Classic);
        let name = match (self.agent.as_deref(), self.level) {
            (Some(_), Some(_)) => return Err(conflict("agent", "level")),
            (Some(name), None) => name,
            (None, None) if untrained => "split",
            (None, level) => {
                let bot =
                    PlayerArguments { level: level.unwrap_or_default(), goal: self.goal, seed };
                return bot.ask(cx, None, |player| Ok(player.act(&view, &budget)))?;
            }
        };
        let bot = name.parse::<Bot>().map_err(in_field("agent"))?.or_goal(Some(self.goal));
        let mut agent = bot.try_agent(|| cx.weights())?;
        // Each request makes a new agent, which must not repeat its last draw.
        agent.begin(seed ^ (game.opening().count() + game.history().len()) as u64);
        agent.act(&view, &budget)
    }
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let (mut game, scoring, seed) = match &self.record {
            Some(text) => {
                self.loaded_game(text, cx).map(|(game, scoring)| (game, scoring, None))?
            }
            None => {
                let seed = self.seed.unwrap_or_else(|| (cx.entropy)() & EXACT_IN_JAVASCRIPT);
                (self.new_game(seed, cx)?, Scoring::Stakes, self.seed.is_none().then_some(seed))
            }
        };
        if let Some(turns) = self.turns {
            game = game.taken_back(turns).ok_or_else(|| bad_value("turns", turns))?;
        }
        self.act(&mut game, cx)?;
        Ok(Reply::new(&game, scoring, seed, cx.style))
    }
}
