//! `moves`: the leads in a hand, its replies to a play, or the legal moves in a position.

use std::collections::HashSet;

use serde::Serialize;

use super::style::{AnsweredSetup, MoveDetail};
use super::{Context, Op, PositionArguments, RuleArguments, Text};
use crate::cards::Hand;
use crate::game::{Move, SetupError};
use crate::rules::{Play, Rules};
use crate::text::Fault;

request! {
    /// A hand and the table, or a whole position.
    pub struct Request {
        /// One hand, up to a whole deck, in place of `hands`.
        hand: Option<Text>,
        ..position: PositionArguments,
        ..rules: RuleArguments,
    }
}

/// The legal moves.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Reply {
    /// Each set of cards once, then `pass` if a play is on the table.
    pub moves: Vec<String>,
    /// Each reading of each set, and the pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<Vec<MoveDetail>>,
    hands: Vec<String>,
    /// The turn, the table and the rules, unless they are the defaults.
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<AnsweredSetup>,
    /// The rules in force.
    #[serde(skip)]
    pub rules: Rules,
    /// The mover's cards.
    #[serde(skip)]
    pub hand: Hand,
    /// The play to beat.
    #[serde(skip)]
    pub table: Option<Play>,
    /// Each reading of each set, by type of play, and then the pass.
    #[serde(skip)]
    pub found: Vec<Move>,
}

impl Op for Request {
    type Reply = Reply;

    fn answer(self, cx: &mut Context<'_>) -> Result<Reply, Fault> {
        let (mut rules, style) = (self.rules.resolve(cx, Rules::STANDARD)?, cx.style);
        let setup;
        let (hands, hand, table, found) = if self.hand.is_none() && self.position.has_hands() {
            let position = self.position.end(rules)?;
            (rules, setup) = (position.rules(), style.setup(&position, Rules::STANDARD));
            let hands = position.hands();
            (style.hands(hands), hands[position.turn()], position.table(), position.moves())
        } else {
            let (hand, table) = self.position.one_hand(self.hand, rules)?;
            setup = style.hand_setup(rules, table);
            let on_table = table.map_or(Hand::EMPTY, Play::cards);
            Hand::combine(&[hand, on_table]).map_err(SetupError::Deck)?;
            let plays = rules.plays(hand, table).into_iter().map(Move::Play);
            (style.hands(&[hand]), hand, table, plays.chain(table.map(|_| Move::Pass)).collect())
        };
        let mut seen = HashSet::with_capacity(found.len());
        let distinct = found.iter().filter(|chosen| seen.insert(chosen.cards()));
        let moves = distinct.map(|&chosen| style.move_cards(chosen)).collect();
        let details = style.details(rules, found.iter().copied());
        Ok(Reply { moves, details, hands, setup, rules, hand, table, found })
    }
}
