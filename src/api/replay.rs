//! `replay`: checks the moves of a game with open hands, and gives the position after each.

use serde::Serialize;

use super::arguments::{Played, PositionArguments, RuleArguments};
use super::style::MoveDetail;
use super::{Context, Op, Style};
use crate::game::{Move, Position, Side};
use crate::rules::Rules;
use crate::text::Fault;

request! {
    pub struct Request {
        ..position: PositionArguments,
        ..rules: RuleArguments,
    }
}

/// A game, turn by turn.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reply {
    /// The start, then the position after each turn.
    pub positions: Vec<OpenPosition>,
    pub turns: Vec<SeatMove>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OpenPosition {
    pub hands: Vec<String>,
    /// The seat to move.
    pub turn: usize,
    #[cfg_attr(feature = "typescript", ts(type = r#""landlord" | "peasants""#))]
    pub side: Side,
    /// The play to beat.
    pub table: Option<SeatMove>,
    /// The side that has gone out.
    #[cfg_attr(feature = "typescript", ts(type = r#""landlord" | "peasants" | null"#))]
    pub winner: Option<Side>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SeatMove {
    seat: usize,
    r#move: MoveDetail,
}

impl SeatMove {
    pub fn new(rules: Rules, seat: usize, chosen: Move, style: Style) -> SeatMove {
        SeatMove { seat, r#move: style.describe(rules, chosen) }
    }
}

impl Reply {
    /// `moves` are legal, but for a pass on lead, which the player of an exploit may make.
    pub fn new(start: Position, moves: impl IntoIterator<Item = Move>, style: Style) -> Reply {
        let rules = start.rules();
        let open = |position: &Position| OpenPosition {
            hands: style.hands(position.hands()),
            turn: position.turn(),
            side: position.side(),
            table: (position.table().zip(position.table_by()))
                .map(|(play, seat)| SeatMove::new(rules, seat, play.into(), style)),
            winner: position.winner(),
        };
        let (mut position, mut positions, mut turns) = (start, vec![open(&start)], Vec::new());
        for chosen in moves {
            turns.push(SeatMove::new(rules, position.turn(), chosen, style));
            position = position.after(chosen);
            positions.push(open(&position));
        }
        Reply { positions, turns }
    }
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let Played { start, moves, .. } =
            self.position.read(self.rules.resolve(cx, Rules::STANDARD)?)?;
        Ok(Reply::new(start, moves, cx.style))
    }
}
