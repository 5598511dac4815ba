//! What a game is worth, and the yes-or-no questions that find it out.

use std::fmt;

use super::{Verdict, wild};
use crate::game::{Move, Position, Side};
use crate::rules::named;
use crate::say;
use crate::text::{Message, Phrase};

named! {
    /// What both sides play for. A value is positive for the side that wins, negative for the
    /// other, and never zero.
    #[derive(Default)]
    pub enum Goal as ["goal", "目标"] {
        /// To go out first: 1 or -1.
        #[default]
        Win = "win" | "胜负",
        /// The cards that the losers still hold, together.
        Margin = "margin" | "余牌" | "剩牌",
        /// 1, doubled for each bomb or rocket from here on, whoever plays it.
        Points = "points" | "得分" | "分数",
    }
}

impl Message for Goal {
    fn phrase(&self) -> Phrase {
        match self {
            Goal::Win => say!("win", "胜负"),
            Goal::Margin => say!("margin", "余牌"),
            Goal::Points => say!("points", "得分"),
        }
    }
}

impl Goal {
    /// What `chosen` multiplies the value of the rest of the game by.
    pub fn factor(self, chosen: Move) -> i32 {
        1 + i32::from(self == Goal::Points && chosen.play().is_some_and(|it| it.kind().is_bomb()))
    }

    /// The most that a win by `side` can be worth, which is its worth if the game is over. The
    /// losers never gain a card, and never have to bomb.
    pub(crate) fn most(self, position: &Position, side: Side) -> i32 {
        let seats = position.hands().iter().enumerate();
        let of = |side| seats.clone().filter(move |&(seat, _)| Side::of(seat) == side);
        match self {
            Goal::Margin => of(side.other()).map(|(_, hand)| hand.len() as i32).sum(),
            Goal::Points if position.winner().is_none() => {
                of(side).fold(1, |most, (_, &hand)| most << wild::bombs(position.rules(), hand))
            }
            Goal::Win | Goal::Points => 1,
        }
    }

    /// The next value up.
    pub(crate) fn above(self, value: i32) -> i32 {
        match (self, value) {
            (_, -1) => 1,
            (Goal::Points, ..0) => value / 2,
            (Goal::Points, _) => value * 2,
            _ => value + 1,
        }
    }

    /// The next value down.
    pub(super) fn below(self, value: i32) -> i32 {
        -self.above(-value)
    }
}

/// The least and the most that a value is proved to be. It displays as `3` or `1..5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The side can make sure of this.
    pub least: i32,
    /// The other side can hold it to this.
    pub most: i32,
}

impl Bounds {
    /// What is known for `side` without a search.
    pub(crate) fn at_a_glance(position: &Position, goal: Goal, side: Side) -> Bounds {
        let (least, most) = (-goal.most(position, side.other()), goal.most(position, side));
        match position.winner() {
            Some(winner) if winner == side => Bounds { least: most, most },
            Some(_) => Bounds { least, most: least },
            None => Bounds { least, most },
        }
    }

    /// The value, if the bounds meet.
    pub fn value(self) -> Option<i32> {
        (self.least == self.most).then_some(self.least)
    }

    /// Whether the side wins, which can be known before the value is.
    pub const fn verdict(self) -> Verdict {
        match self {
            Bounds { least: 1.., .. } => Verdict::Win,
            Bounds { most: ..0, .. } => Verdict::Lose,
            _ => Verdict::Unknown,
        }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value() {
            Some(value) => value.fmt(f),
            None => f.pad(&format!("{}..{}", self.least, self.most)),
        }
    }
}

/// A game with two outcomes: `side` wins it by going out for at least `worth`, and the other side
/// by preventing that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Target {
    pub side: Side,
    pub goal: Goal,
    pub worth: i32,
}

impl Target {
    /// The ordinary game.
    pub const WIN: Target = Target { side: Side::Landlord, goal: Goal::Win, worth: 1 };

    /// The game that `side` wins exactly when its value is `value` or more.
    pub fn at_least(side: Side, goal: Goal, value: i32) -> Target {
        match value {
            1.. => Target { side, goal, worth: value },
            _ => Target { side: side.other(), goal, worth: -goal.below(value) },
        }
    }

    /// What is left of it after a move.
    pub fn after(self, chosen: Move) -> Target {
        Target { worth: (self.worth / self.goal.factor(chosen)).max(1), ..self }
    }

    /// The side that has won it, once the game is over or the worth is out of reach.
    pub fn winner(self, position: &Position) -> Option<Side> {
        if self.worth > 1 && self.worth > self.goal.most(position, self.side) {
            return Some(self.side.other());
        }
        position.winner()
    }
}
