//! `page-follow`: checks what one seat has seen of a game, whoever is to move.

use serde::{Deserialize, Serialize};

use crate::api::arguments::{List, RuleArguments};
use crate::api::replay::SeatMove;
use crate::api::style::MoveDetail;
use crate::api::{Context, Op};
use crate::formats::WrittenView;
use crate::game::{HistoryError, Side};
use crate::rules::Rules;
use crate::text::Fault;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::api) struct Request {
    hand: String,
    /// Without one, the hand is the next bidder's.
    seat: Option<usize>,
    kitty: Option<String>,
    moves: List,
    bidding: Option<String>,
    bids: Vec<u8>,
    #[serde(flatten)]
    rules: RuleArguments,
}

/// What the seat knows.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(in crate::api) struct Reply {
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

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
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
        Ok(Reply {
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
        HistoryError::Deal(crate::DealError::KittySize(_)) | HistoryError::KittyElsewhere(_) => {
            Fault::from(error).in_field("kitty")
        }
        HistoryError::Game(_) => Fault::from(error).in_field("bids"),
        _ => Fault::from(error).in_field("hand"),
    }
}
