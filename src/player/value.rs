//! What a player plays for, and what a position or a move is worth to one side.

use std::ops::{Add, Mul, Sub};

use super::state::State;
use crate::game::Side;
use crate::net::math::chance;
use crate::rules::named;

/// Points are shared out over this range before they are compared as chances are.
pub(crate) const POINTS_RANGE: f32 = 3.0;

named! {
    /// What a player plays for.
    #[derive(Default)]
    pub enum Goal as ["goal", "目标"] {
        /// The best chance of winning.
        #[default]
        Win = "win",
        /// The most points, which bombs and a spring multiply.
        Points = "points",
    }
}

/// The expected result for one side. Points count the stake so far as 1, and every field is a
/// mean, so values can be averaged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Value {
    pub win: f32,
    /// The points won, counting lost games as none.
    pub gain: f32,
    /// The points lost, counting won games as none.
    pub loss: f32,
}

impl Value {
    /// Reads a network's outputs: the log odds of a win, and how far the stake will have grown in
    /// a win and in a loss.
    #[inline]
    pub fn from_outputs([odds, growth_won, growth_lost]: [f32; 3]) -> Value {
        let win = chance(odds);
        Value { win, gain: win * (1.0 + growth_won), loss: (1.0 - win) * (1.0 + growth_lost) }
    }

    /// The result for `side`, once the game is over.
    pub fn of_finished(state: &State, side: Side) -> Option<Value> {
        let winner = state.position.winner()?;
        let stake = state.spring_growth(winner);
        Some(Value { win: 1.0, gain: stake, loss: 0.0 }.passed(winner, side))
    }

    /// This value of one side's, as a side's that may be the other.
    pub fn passed(self, from: Side, to: Side) -> Value {
        if from == to {
            self
        } else {
            Value { win: 1.0 - self.win, gain: self.loss, loss: self.gain }
        }
    }

    /// This value, by an earlier stake that has since been multiplied by `stake`.
    #[inline]
    pub fn staked(self, stake: f32) -> Value {
        Value { gain: self.gain * stake, loss: self.loss * stake, ..self }
    }

    /// The nearest value that can be: a game pays at least its stake.
    pub fn clamped(self) -> Value {
        let win = self.win.clamp(0.0, 1.0);
        Value { win, gain: self.gain.max(win), loss: self.loss.max(1.0 - win) }
    }

    /// The value, given that the game is won.
    pub fn once_won(self) -> Value {
        Value { win: 1.0, gain: (self.gain / self.win.max(0.01)).max(1.0), loss: 0.0 }
    }

    pub fn points(self) -> f32 {
        self.gain - self.loss
    }

    /// What a player with `goal` wants more of, on about the scale of a chance.
    #[inline]
    pub fn utility(self, goal: Goal) -> f32 {
        match goal {
            Goal::Win => self.win,
            Goal::Points => self.points() / POINTS_RANGE,
        }
    }
}

impl Add for Value {
    type Output = Value;

    fn add(self, more: Value) -> Value {
        Value { win: self.win + more.win, gain: self.gain + more.gain, loss: self.loss + more.loss }
    }
}

impl Sub for Value {
    type Output = Value;

    fn sub(self, less: Value) -> Value {
        Value { win: self.win - less.win, gain: self.gain - less.gain, loss: self.loss - less.loss }
    }
}

impl Mul<f32> for Value {
    type Output = Value;

    fn mul(self, share: f32) -> Value {
        Value { win: self.win * share, ..self.staked(share) }
    }
}
