//! `review`: which move lost a game, and whether that was a mistake or bad luck.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::arguments::{List, RuleArguments, Text};
use super::hidden::rounded;
use super::{Context, Op, Style, bad_value, conflict, in_field, missing};
use crate::formats::parse_seat;
use crate::game::{Record, Side};
use crate::player::{self, Level};
use crate::records::{self, RecordError, WrittenRecord};
use crate::review::{Grade, Review};
use crate::rules::Rules;
use crate::text::{Fault, Message};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct Request {
    /// The text of a file of games in any form, or one game's JSON.
    #[cfg_attr(feature = "typescript", ts(type = "string | object", optional))]
    record: Option<Value>,
    /// Which of its games, from 1.
    game: Option<usize>,
    /// In place of `record`: the hands by seat, with `?` for an unknown one.
    hands: List,
    moves: List,
    kitty: Option<Text>,
    bids: List,
    bidding: Option<String>,
    turn: Option<Text>,
    table: Option<Text>,
    table_by: Option<Text>,
    /// Judges only this seat.
    seat: Option<Text>,
    /// Who judges: 5, the default, searches, and 4 answers at once.
    #[cfg_attr(feature = "typescript", ts(type = "number"))]
    level: Level,
    /// The same seed gives the same estimates.
    seed: u64,
    /// The most layouts of the unseen cards to play out for a move.
    samples: Option<usize>,
    /// The positions that the solver may search in all, instead of four million.
    effort: Option<u64>,
    /// Replies after this many searches. The same request again goes on from there.
    steps: Option<usize>,
    #[serde(flatten)]
    rules: RuleArguments,
}

/// A review that later requests may go on with.
pub(super) struct UnderWay {
    question: Question,
    review: Review,
}

#[derive(PartialEq)]
struct Question {
    record: Record,
    seat: Option<usize>,
    settings: (Level, u64, usize, u64),
}

/// One game's review. `winner`, `threw` and `winning` are proved; the chances are estimates.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reply {
    /// Its number among the games given, from 1.
    game: usize,
    /// How many were given, in the reply to a request.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    games: Option<usize>,
    /// The game in its one-line form.
    record: String,
    hands: Vec<Option<String>>,
    /// The side that went out.
    #[cfg_attr(feature = "typescript", ts(type = r#""landlord" | "peasants" | null"#))]
    result: Option<Side>,
    summary: String,
    /// The turn that gave the game away.
    decisive: Option<usize>,
    /// The moves that mattered most, the worst first.
    findings: Vec<Finding>,
    bids: Vec<Bid>,
    turns: Vec<Turn>,
    players: Vec<Player>,
    /// False if more time or steps would find out more.
    done: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Finding {
    turn: usize,
    text: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Bid {
    seat: usize,
    bid: u8,
    best: Option<u8>,
    /// The expected points given up.
    loss: Option<f64>,
    /// The chance of winning as the landlord.
    win: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Turn {
    /// From 1.
    turn: usize,
    seat: usize,
    r#move: String,
    spelled: String,
    /// Before the move.
    hands: Vec<Option<String>>,
    forced: bool,
    /// With open hands, before the move.
    #[cfg_attr(feature = "typescript", ts(type = r#""landlord" | "peasants" | "unknown""#))]
    winner: &'static str,
    /// Whether the move turned a win with open hands into a loss.
    threw: bool,
    /// Then, a move that wins.
    winning: Option<String>,
    /// Then, whether the mover could have known.
    knowable: Option<bool>,
    /// The best move from the mover's view.
    best: Option<String>,
    /// The chance of winning given up, from 0 to 1.
    loss: Option<f64>,
    /// Half of a 95% interval for `loss`.
    error: Option<f64>,
    /// The landlord's chance before the move, from the mover's view.
    chance: Option<f64>,
    grade: Option<Grade>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Player {
    seat: usize,
    decisions: usize,
    /// From 0 to 100.
    accuracy: Option<f64>,
    inaccuracies: usize,
    mistakes: usize,
    blunders: usize,
    throws: usize,
}

impl Reply {
    /// What `review` has found so far of the game numbered `game`.
    pub fn new(review: &Review, game: usize, style: Style) -> Reply {
        let (record, rules) = (review.record(), review.record().rules());
        let hands =
            |turns| record.hands_after(turns).map(|hand| Some(style.cards(hand?))).collect();
        let turns = review.turns().into_iter().enumerate().map(|(index, turn)| {
            let forced = turn.forced && review.is_fair_to(turn.seat);
            let for_landlord = |chance| if turn.seat == 0 { chance } else { 1.0 - chance };
            let best = turn.fair.map(|fair| fair.best).or(forced.then_some(turn.made));
            Turn {
                turn: index + 1,
                seat: turn.seat,
                r#move: style.move_cards(turn.made),
                spelled: style.spell(rules, turn.made),
                hands: hands(index),
                forced: turn.forced,
                winner: Side::name_or_unknown(turn.winner),
                threw: turn.threw,
                winning: turn.winning.map(|winning| style.spell(rules, winning)),
                knowable: turn.knowable,
                best: best.map(|best| style.spell(rules, best)),
                loss: turn.fair.map(|fair| rounded(fair.loss)).or(forced.then_some(0.0)),
                error: turn.fair.map(|fair| rounded(fair.error)).or(forced.then_some(0.0)),
                chance: turn.fair.map(|fair| rounded(for_landlord(fair.chance))),
                grade: turn.grade(),
            }
        });
        let bids = review.bids().iter().map(|bid| Bid {
            seat: bid.seat,
            bid: bid.made,
            best: bid.fair.map(|fair| fair.best),
            loss: bid.fair.map(|fair| rounded(fair.loss)),
            win: bid.fair.map(|fair| rounded(fair.chance)),
        });
        let players = review.seats().map(|seat| (seat, review.tally(seat)));
        let players = players.map(|(seat, tally)| Player {
            seat,
            decisions: tally.decisions,
            accuracy: tally.accuracy().map(rounded),
            inaccuracies: tally.inaccuracies,
            mistakes: tally.mistakes,
            blunders: tally.blunders,
            throws: tally.throws,
        });
        let findings = review.findings().into_iter().map(|finding| Finding {
            turn: finding.index + 1,
            text: finding.in_lang(style.lang).to_string(),
        });
        Reply {
            game,
            games: None,
            record: record.to_string(),
            hands: hands(0),
            result: record.winner(),
            summary: review.summary().in_lang(style.lang).to_string(),
            decisive: review.decisive().map(|index| index + 1),
            findings: findings.collect(),
            bids: bids.collect(),
            turns: turns.collect(),
            players: players.collect(),
            done: review.is_done(),
        }
    }
}

impl Request {
    /// Every game given.
    fn games(&self, rules: Option<Rules>) -> Result<Vec<Result<Record, RecordError>>, Fault> {
        let hands = self.hands.moves();
        let text = |text: &Option<Text>| text.as_ref().map(|text| text.0.clone());
        let seats = if hands.len() == 2 { 2 } else { 3 };
        let seat =
            |seat: &Option<Text>| seat.as_ref().map(|it| parse_seat(&it.0, seats)).transpose();
        let mut written = WrittenRecord {
            moves: self.moves.moves(),
            kitty: text(&self.kitty),
            bidding: self.bidding.clone(),
            turn: seat(&self.turn)?,
            table: text(&self.table),
            table_by: seat(&self.table_by)?,
            ..WrittenRecord::default().with_hands(&hands, seat(&self.seat)?)
        };
        written.read_bids(&self.bids.words().join(",")).map_err(in_field("bids"))?;
        match (&self.record, written == WrittenRecord::default()) {
            (None, true) => Err(missing("record")),
            (None, false) => Ok(vec![written.read(rules.unwrap_or_default())]),
            (Some(_), false) => Err(conflict("record", "hands")),
            (Some(Value::String(text)), _) => Ok(records::read(text, rules)),
            (Some(json), _) => Ok(records::read(&json.to_string(), rules)),
        }
    }
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let games = self.games(self.rules.given(cx)?)?;
        let (count, number) = (games.len(), self.game.unwrap_or(1));
        let record = match games.into_iter().nth(number.wrapping_sub(1)) {
            Some(game) => game?,
            None if count == 0 => {
                return Err(Fault::from(RecordError::GameCount(0)).in_field("record"));
            }
            None => return Err(bad_value("game", number)),
        };
        let seat = self.seat.map(|seat| parse_seat(&seat.0, record.hands().len())).transpose();
        let seat = seat.map_err(in_field("seat"))?;
        let samples = self.samples.unwrap_or(player::Player::SAMPLES);
        let effort = self.effort.unwrap_or(Review::USUAL_EFFORT);
        let settings = (self.level, self.seed, samples, effort);
        let question = Question { record: record.clone(), seat, settings };
        let mut review = match cx.review().take().filter(|kept| kept.question == question) {
            Some(kept) => kept.review,
            None => {
                let review = Review::new(record).with_effort(effort);
                let review = seat.into_iter().fold(review, Review::with_seat);
                match review.can_be_fair() {
                    true => {
                        let player =
                            player::Player::new(cx.weights()?, self.level).with_seed(self.seed);
                        review.with_player(player.with_samples(samples).with_threads(cx.threads))
                    }
                    false => review,
                }
            }
        };
        let mut solver = cx.take_solver();
        review.advance(&mut solver, &cx.budget, self.steps.unwrap_or(usize::MAX));
        cx.keep_solver(solver);
        let reply = Reply { games: Some(count), ..Reply::new(&review, number, cx.style) };
        *cx.review() = self.steps.map(|_| UnderWay { question, review });
        Ok(reply)
    }
}
