//! Games in which some hands may be unknown, as the page shows them.

use serde::Serialize;

use crate::api::replay::{self, OpenPosition, SeatMove};
use crate::api::style::MoveDetail;
use crate::api::{Context, List, Op, RuleArguments};
use crate::cards::Hand;
use crate::formats::WrittenView;
use crate::game::{DealError, HistoryError, Mode, Record, SeatView, Side};
use crate::records::{self, RecordError};
use crate::rules::{Rules, Switch};
use crate::say;
use crate::text::{Fault, Message};

request! {
    /// `page-follow`: checks what one seat has seen of a game, whoever is to move.
    pub struct FollowRequest {
        hand: String,
        /// Without one, the hand is the next bidder's.
        seat: Option<usize>,
        kitty: Option<String>,
        moves: List,
        bidding: Option<String>,
        bids: Vec<u8>,
        ..rules: RuleArguments,
    }
}

/// What the seat knows.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FollowReply {
    /// The seat's cards at the start of play.
    dealt: String,
    hand: String,
    unseen: String,
    /// By seat.
    left: Vec<usize>,
    turn: usize,
    /// Whether that seat has no play to beat.
    on_lead: bool,
    turns: Vec<SeatMove>,
    /// The seat's legal moves, if it is to move.
    moves: Vec<MoveDetail>,
    #[cfg_attr(feature = "typescript", ts(type = r#""landlord" | "peasants" | null"#))]
    winner: Option<Side>,
}

impl Op for FollowRequest {
    type Reply = FollowReply;

    fn answer(self, cx: &mut Context<'_>) -> Result<FollowReply, Fault> {
        let (rules, style) = (self.rules.resolve(cx, Rules::STANDARD)?, cx.style);
        let mut written = WrittenView::new(self.hand);
        let view = match self.seat {
            Some(seat) => {
                (written.kitty, written.moves) = (self.kitty, self.moves.moves());
                written.followed_by(rules, seat)
            }
            None => {
                written.bidding = self.bidding.as_deref().map(str::parse).transpose()?;
                written.bids = self.bids;
                written.to_bid(rules)
            }
        };
        let view = view.map_err(placed)?;
        let turns = (0..3).cycle().zip(view.history());
        Ok(FollowReply {
            dealt: style.cards(view.hand().plus(view.played()[view.seat()])),
            hand: style.cards(view.hand()),
            unseen: style.cards(view.unseen()),
            left: view.left().to_vec(),
            turn: view.turn(),
            on_lead: view.table().is_none(),
            turns: turns.map(|(seat, &made)| SeatMove::new(rules, seat, made, style)).collect(),
            moves: view.moves().into_iter().map(|legal| style.describe(rules, legal)).collect(),
            winner: view.winner(),
        })
    }
}

/// The page shows the cause beside the box at fault, and so needs no name for it in the text.
fn placed(error: HistoryError) -> Fault {
    match error {
        HistoryError::Field(field, cause) => Fault::from(*cause).in_field(field),
        HistoryError::Turn(..) => Fault::from(error).in_field("moves"),
        HistoryError::Deal(DealError::KittySize(_)) | HistoryError::KittyElsewhere(_) => {
            Fault::from(error).in_field("kitty")
        }
        HistoryError::Game(_) => Fault::from(error).in_field("bids"),
        _ => Fault::from(error).in_field("hand"),
    }
}

request! {
    /// `page-record`: a record position by position, though some of its hands may be unknown.
    pub struct RecordRequest {
        record: String,
    }
}

/// A game to be shown.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RecordReply {
    /// An unknown hand is empty in it.
    #[cfg_attr(feature = "typescript", ts(type = "ReplayReply"))]
    transcript: replay::Reply,
    /// For each position, how many cards each seat holds.
    left: Vec<Vec<usize>>,
    /// Whether every hand is known.
    open: bool,
    /// Whether `game` can play on from it.
    playable: bool,
    bidding: Option<&'static str>,
    rules: &'static str,
    allow: Vec<&'static str>,
    ban: Vec<&'static str>,
}

impl Op for RecordRequest {
    type Reply = RecordReply;

    fn answer(self, cx: &mut Context<'_>) -> Result<RecordReply, Fault> {
        let record = fit_for_the_page(self.record.parse())?;
        let (rules, style) = (record.rules(), cx.style);
        let known = record.hands().iter().position(Option::is_some).unwrap_or(0);
        let views = (0..=record.moves().len()).map(|turns| record.view(known, turns));
        let views = views.collect::<Option<Vec<_>>>().ok_or(HistoryError::Missing("hands"))?;
        let position = |view: &SeatView| {
            let held = |(dealt, &played): (Option<Hand>, _)| dealt.map(|it| it.minus(played));
            let hands = record.hands().into_iter().zip(view.played()).map(held);
            let table = view.table().zip(view.table_by());
            OpenPosition {
                hands: hands.map(|hand| style.cards(hand.unwrap_or_default())).collect(),
                turn: view.turn(),
                side: Side::of(view.turn()),
                table: table.map(|(play, seat)| SeatMove::new(rules, seat, play.into(), style)),
                winner: view.winner(),
            }
        };
        let turn = |(at, &made)| SeatMove::new(rules, record.seat_at(at), made, style);
        let recipe = rules.recipe();
        Ok(RecordReply {
            transcript: replay::Reply {
                positions: views.iter().map(position).collect(),
                turns: record.moves().iter().enumerate().map(turn).collect(),
            },
            left: views.iter().map(|view| view.left().to_vec()).collect(),
            open: record.start().is_some(),
            playable: record.game().is_ok(),
            bidding: record.auction().map(|auction| auction.bidding().name()),
            rules: recipe.base,
            allow: recipe.allow.into_iter().map(Switch::name).collect(),
            ban: recipe.ban.into_iter().map(Switch::name).collect(),
        })
    }
}

request! {
    /// `page-records`: lists the games in a text, in whichever forms they are.
    pub struct RecordsRequest {
        text: String,
    }
}

/// There is at least one game.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RecordsReply {
    games: Vec<ListedGame>,
}

/// It has either a record or an error.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ListedGame {
    record: Option<String>,
    error: Option<String>,
    turns: usize,
    #[cfg_attr(feature = "typescript", ts(type = r#""landlord" | "peasants" | null"#))]
    winner: Option<Side>,
}

impl Op for RecordsRequest {
    type Reply = RecordsReply;

    fn answer(self, cx: &mut Context<'_>) -> Result<RecordsReply, Fault> {
        let games = records::read(&self.text, None).into_iter().map(fit_for_the_page);
        let games = games.map(|game| match game {
            Ok(record) => ListedGame {
                record: Some(record.to_string()),
                error: None,
                turns: record.moves().len(),
                winner: record.winner(),
            },
            Err(cause) => {
                ListedGame { error: Some(cause.in_lang(cx.style.lang)), ..ListedGame::default() }
            }
        });
        let games: Vec<_> = games.collect();
        if games.is_empty() {
            Err(RecordError::GameCount(0).into())
        } else {
            Ok(RecordsReply { games })
        }
    }
}

/// The page would show any other game as a classic one, and solve its positions as such.
fn fit_for_the_page(read: Result<Record, RecordError>) -> Result<Record, Fault> {
    let record = read?;
    let is_classic = record.variant().setup().mode == Mode::Classic;
    if is_classic && record.rules().wild().is_none() && record.handicap() == 0 {
        return Ok(record);
    }
    let words = say!(
        "the page shows no games with wild cards, a handicap or the two-player deck; use `ddz review`",
        "网页不能显示癞子、让牌或二人斗地主的牌局；请用 `ddz review`"
    );
    Err(Fault::new("page-variant", words))
}
