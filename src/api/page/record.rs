//! `page-record`: a record position by position, though some of its hands may be unknown.

use serde::{Deserialize, Serialize};

use crate::api::replay::{self, OpenPosition, SeatMove};
use crate::api::{Context, Op};
use crate::cards::Hand;
use crate::game::{HistoryError, Record, SeatView, Side};
use crate::rules::Switch;
use crate::text::Fault;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::api) struct Request {
    record: String,
}

/// A game to be shown.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::api) struct Reply {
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

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let record: Record = self.record.parse()?;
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
        Ok(Reply {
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
