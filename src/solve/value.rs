//! Finds a value by a few searches for "at least so much", which share the tables.

use super::goal::Target;
use super::{Bounds, Goal, Outcomes, Solver, Verdict};
use crate::budget::Budget;
use crate::game::{Move, Position};

/// The nodes that each move gets before any gets more.
const FIRST_SHARE: u64 = 4_096;

/// What is proved of a position's value, and of each move's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Valuation {
    /// For the side to move.
    pub bounds: Bounds,
    /// The moves that are proved to reach the value: none until that is known.
    pub best: Vec<Move>,
    /// Each of [`Position::moves`], with its value for the side that makes it. A bomb counts itself.
    pub moves: Vec<(Move, Bounds)>,
    /// False if the budget ran out before all that was asked was known.
    pub complete: bool,
    /// How many positions were searched.
    pub nodes: u64,
}

impl Solver {
    /// The result of every legal move. The budget covers them all, and the easy ones come first.
    pub fn solve_all(&mut self, position: &Position, budget: &Budget<'_>) -> Outcomes {
        let Valuation { bounds, moves, nodes, .. } = self.best_moves(position, Goal::Win, budget);
        let moves = moves.into_iter().map(|(chosen, bounds)| (chosen, bounds.verdict())).collect();
        Outcomes { verdict: bounds.verdict(), moves, nodes }
    }

    /// The value under best play by both sides, and a move that reaches it.
    ///
    /// ```
    /// use ddz::solve::{Goal, Solver};
    /// use ddz::{Budget, Position, Rules, parse_hands};
    ///
    /// let position = Position::new(Rules::STANDARD, &parse_hands(&["332222", "4455667"])?)?;
    /// let found = Solver::new().value(&position, Goal::Points, &Budget::unlimited());
    /// assert_eq!(found.bounds.value(), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn value(&mut self, position: &Position, goal: Goal, budget: &Budget<'_>) -> Valuation {
        let mut found = self.evaluate(position, goal, budget, |_, _| None);
        found.best.truncate(1);
        found
    }

    /// The value, every move that reaches it, and which moves win.
    pub fn best_moves(
        &mut self,
        position: &Position,
        goal: Goal,
        budget: &Budget<'_>,
    ) -> Valuation {
        self.evaluate(position, goal, budget, |bounds, value| {
            [value, 1].into_iter().find(|&it| bounds.least < it && it <= bounds.most)
        })
    }

    /// The value of every move, which can take far longer than the best ones alone.
    pub fn move_values(
        &mut self,
        position: &Position,
        goal: Goal,
        budget: &Budget<'_>,
    ) -> Valuation {
        self.evaluate(position, goal, budget, |bounds, _| next_question(goal, bounds))
    }

    /// Given a move's bounds and the position's value, `question` names a value to test it for.
    fn evaluate(
        &mut self,
        position: &Position,
        goal: Goal,
        budget: &Budget<'_>,
        question: impl Fn(Bounds, i32) -> Option<i32>,
    ) -> Valuation {
        self.begin(position);
        let side = position.side();
        let (mut bounds, mut reaching) = (Bounds::at_a_glance(position, goal, side), None);
        let mut inquiry = Inquiry { solver: self, position, goal, budget, end: u64::MAX };
        while let Some(value) = next_question(goal, bounds)
            && let Some(found) = inquiry.narrow(None, &mut bounds, value)
        {
            reaching = found.or(reaching);
        }
        let with_bounds = |chosen| {
            let Bounds { least, most } = Bounds::at_a_glance(&position.after(chosen), goal, side);
            let factor = goal.factor(chosen);
            let least = if Some(chosen) == reaching { bounds.least } else { least * factor };
            (chosen, Bounds { least, most: bounds.most.min(most * factor) })
        };
        let mut moves: Vec<_> = position.moves().into_iter().map(with_bounds).collect();
        let (mut best, mut complete) = (Vec::new(), false);
        if let Some(value) = bounds.value() {
            complete = inquiry.narrow_moves(&mut moves, |bounds| question(bounds, value));
            best.extend(moves.iter().filter(|(_, it)| it.least == value).map(|&(it, _)| it));
        }
        Valuation { bounds, best, moves, complete, nodes: self.nodes }
    }
}

/// First who wins, and then the winner's values from the lowest up. Every search but the last
/// succeeds, and the proof of one value does much of the work for the next.
fn next_question(goal: Goal, bounds: Bounds) -> Option<i32> {
    (bounds.least < bounds.most).then(|| match bounds.verdict() {
        Verdict::Unknown => 1,
        Verdict::Win => goal.above(bounds.least),
        Verdict::Lose => bounds.most,
    })
}

struct Inquiry<'a> {
    solver: &'a mut Solver,
    position: &'a Position,
    goal: Goal,
    budget: &'a Budget<'a>,
    /// The node count at which a question is left open.
    end: u64,
}

impl Inquiry<'_> {
    /// Finds out whether the side to move gets `value` or more, after `first` if that is given, and
    /// narrows `bounds` to match. It returns the move that the search found, if it made one.
    fn narrow(
        &mut self,
        first: Option<Move>,
        bounds: &mut Bounds,
        value: i32,
    ) -> Option<Option<Move>> {
        let (side, goal) = (self.position.side(), self.goal);
        let mut target = Target::at_least(side, goal, value);
        let mut position = *self.position;
        if let Some(chosen) = first {
            (position, target) = (position.after(chosen), target.after(chosen));
        }
        let answer = self.solver.answer(&position, target, self.budget, self.end)?;
        // A strategy often wins by more than was asked of it.
        let goes_out = answer.winner == target.side || target.worth == 1;
        let margin = (goal == Goal::Margin && goes_out).then_some(answer.margin);
        if answer.winner == side {
            bounds.least = margin.map_or(value, |margin| margin.max(value));
        } else {
            bounds.most = margin.map_or(i32::MAX, |margin| -margin).min(goal.below(value));
        }
        Some(answer.winning)
    }

    /// Asks about the moves in rounds of ever more nodes, and says whether all was answered.
    fn narrow_moves(
        &mut self,
        moves: &mut [(Move, Bounds)],
        question: impl Fn(Bounds) -> Option<i32>,
    ) -> bool {
        let mut share = FIRST_SHARE;
        while moves.iter().any(|&(_, bounds)| question(bounds).is_some()) {
            if self.solver.spent {
                return false;
            }
            for (chosen, bounds) in moves.iter_mut() {
                self.end = self.solver.nodes.saturating_add(share);
                while let Some(value) = question(*bounds)
                    && self.narrow(Some(*chosen), bounds, value).is_some()
                {}
            }
            share = share.saturating_mul(4);
        }
        true
    }
}
