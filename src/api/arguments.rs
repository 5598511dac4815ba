//! Groups of arguments that ops share. Each is a `#[serde(flatten)]` field.

use serde::Deserialize;
use serde_json::Value;

use super::{BadRequest, Context, Error};
use crate::cards::Hand;
use crate::formats::{Field, WrittenError, WrittenPosition, is_pass, split_moves};
use crate::game::{Move, Position};
use crate::rules::{Play, Rules};

/// Cards, a move or a seat: text in any notation, or a list of card names or DouZero's numbers.
#[derive(Clone, Deserialize)]
#[serde(try_from = "Value")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "typescript", ts(type = "string | number | string[] | number[]"))]
pub(super) struct Text(pub String);

impl TryFrom<Value> for Text {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Text, &'static str> {
        let text = match value {
            Value::String(text) => Some(text),
            Value::Array(cards) if cards.iter().all(Value::is_string) => {
                Some(cards.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "))
            }
            Value::Array(ref cards) => cards.iter().all(Value::is_u64).then(|| value.to_string()),
            _ => value.is_u64().then(|| value.to_string()),
        };
        text.map(Text).ok_or("not cards")
    }
}

/// A list, or its items in one string as on the command line.
#[derive(Deserialize)]
#[serde(untagged)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) enum List {
    Joined(String),
    Items(Vec<Text>),
}

impl Default for List {
    fn default() -> List {
        List::Items(Vec::new())
    }
}

impl List {
    /// One text for each turn.
    pub fn moves(&self) -> Vec<String> {
        self.items(split_moves).into_iter().map(str::to_owned).collect()
    }

    /// The items, which in one string have commas between them.
    pub fn words(&self) -> Vec<&str> {
        self.items(|text| text.split_terminator(',').collect())
    }

    fn items(&self, split: fn(&str) -> Vec<&str>) -> Vec<&str> {
        match self {
            List::Joined(text) => split(text),
            List::Items(items) => items.iter().map(|item| item.0.as_str()).collect(),
        }
    }

    fn is_empty(&self) -> bool {
        self.items(|text| text.split_whitespace().collect()).is_empty()
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct RuleArguments {
    /// The name of a built-in rule set.
    rules: Option<String>,
    /// Switches to turn on.
    allow: List,
    /// Switches to turn off.
    ban: List,
}

impl RuleArguments {
    /// The rules asked for. `usual` is the base set if neither request nor engine names one.
    pub fn resolve(&self, cx: &Context<'_>, usual: Rules) -> Result<Rules, Error> {
        let named = self.rules.as_deref().map(Rules::from_recipe).transpose();
        let base = named.map_err(|cause| Error::from(cause).at("rules"))?.or(cx.rules);
        Ok(base.unwrap_or(usual).changed(self.allow.words(), self.ban.words())?)
    }

    /// The rules asked for, if the request or the engine says anything of them.
    pub fn given(&self, cx: &Context<'_>) -> Result<Option<Rules>, Error> {
        let silent = self.rules.is_none() && self.allow.is_empty() && self.ban.is_empty();
        if silent { Ok(cx.rules) } else { self.resolve(cx, Rules::STANDARD).map(Some) }
    }
}

/// A position with open hands.
#[derive(Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct PositionArguments {
    /// The landlord's hand, then the others in playing order.
    hands: List,
    /// The seat to move.
    turn: Option<Text>,
    /// The play to beat, whose cards are in nobody's hand.
    table: Option<Text>,
    /// The seat that made that play.
    table_by: Option<Text>,
    /// Moves made since, passes included.
    moves: List,
}

impl PositionArguments {
    pub fn has_hands(&self) -> bool {
        !self.hands.is_empty()
    }

    /// Takes the hands from two fields of their own, if either is given.
    pub fn or_pair(self, hand: Option<Text>, opponent: Option<Text>) -> Result<Self, Error> {
        match (hand, opponent) {
            (None, None) => Ok(self),
            _ if self.has_hands() => Err(BadRequest::Conflict("hands", "hand").placed()),
            (Some(one), Some(other)) => Ok(Self { hands: List::Items(vec![one, other]), ..self }),
            (None, _) => Err(BadRequest::Missing("hand").placed()),
            (_, None) => Err(BadRequest::Missing("opponent").placed()),
        }
    }

    /// A hand on its own, and the play on the table.
    pub fn one_hand(self, hand: Option<Text>, rules: Rules) -> Result<(Hand, Option<Play>), Error> {
        let hand = hand.ok_or_else(|| BadRequest::Missing("hand").placed())?;
        let needs_a_position = [
            ("hands", self.has_hands()),
            ("moves", !self.moves.is_empty()),
            ("turn", self.turn.is_some()),
            ("table_by", self.table_by.is_some()),
        ];
        if let Some(&(field, _)) = needs_a_position.iter().find(|(_, given)| *given) {
            return Err(BadRequest::Conflict(field, "hand").placed());
        }
        let table = self.table.map(|text| text.0);
        let written = WrittenPosition { table, ..WrittenPosition::new([hand.0]) };
        let parsed = written.parse(rules, 1..=1).map_err(|cause| match cause.field() {
            Some(Field::Hand(_)) => Error::from(cause).at("hand"),
            _ => placed(cause),
        })?;
        Ok((parsed.hands[0], parsed.table))
    }

    /// The position as written, and the moves made from it, which are all legal.
    pub fn game(self, rules: Rules) -> Result<(Position, Vec<Move>), Error> {
        if !self.has_hands() {
            return Err(BadRequest::Missing("hands").placed());
        }
        let [turn, table, table_by] =
            [self.turn, self.table, self.table_by].map(|text| text.map(|text| text.0));
        let hands = self.hands.items(|text| vec![text]).into_iter().map(str::to_owned).collect();
        let parsed = WrittenPosition { hands, turn, table, table_by }.parse(rules, 2..=3);
        let parsed = parsed.map_err(placed)?;
        let start = parsed.position().map_err(placed)?;
        let (mut position, mut moves) = (start, Vec::new());
        for (index, text) in self.moves.moves().iter().enumerate() {
            let text = if is_pass(text) { "pass" } else { text };
            let chosen = position.parse_move_in(text, parsed.notation);
            let chosen =
                chosen.map_err(|cause| Error::from(cause).at(format_args!("moves[{index}]")))?;
            position = position.after(chosen);
            moves.push(chosen);
        }
        Ok((start, moves))
    }

    /// The position after the last of the moves.
    pub fn end(self, rules: Rules) -> Result<Position, Error> {
        let (start, moves) = self.game(rules)?;
        Ok(moves.into_iter().fold(start, |position, chosen| position.after(chosen)))
    }
}

fn placed(cause: WrittenError) -> Error {
    cause.field().into_iter().fold(cause.into(), Error::at)
}
