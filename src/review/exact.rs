//! The exact view: who wins before each turn with all hands open, and by how many points.

use super::Points;
use crate::budget::Budget;
use crate::game::{Move, Position, Record, Scoring, Side};
use crate::solve::{Goal, Solver};

/// The move since which `loser` has been lost, as its index. `winners` says who wins with open
/// hands before each move and after the last. There is none if `loser` was never winning, is not
/// lost at the end, or might have lost at a turn that is not settled. It is never a forced move,
/// since a forced move cannot change the winner.
///
/// ```
/// use ddz::Side::{Landlord, Peasants};
///
/// let winners = [Some(Peasants), Some(Landlord), Some(Landlord), Some(Peasants)];
/// assert_eq!(ddz::review::losing_turn(&winners, Landlord), Some(2));
/// assert_eq!(ddz::review::losing_turn(&winners, Peasants), None);
/// ```
pub fn losing_turn(winners: &[Option<Side>], loser: Side) -> Option<usize> {
    let index = winners.iter().rposition(|&winner| winner != Some(loser.other()))?;
    (winners[index] == Some(loser) && index + 1 < winners.len()).then_some(index)
}

/// What is proved so far. It is empty if a hand is unknown.
#[derive(Clone, Debug)]
pub(super) struct Exact {
    /// Before each move, and after the last.
    pub positions: Vec<Position>,
    pub winners: Vec<Option<Side>>,
    /// A winning move in each position that the solver found won.
    winning: Vec<Option<Move>>,
    forced: Vec<bool>,
    /// What the solver found for [`Goal::Points`]: how often the winners get the stake, and a best move.
    valued: Vec<Option<(i32, Option<Move>)>>,
}

impl Exact {
    pub fn new(record: &Record) -> Exact {
        let positions = record.positions();
        let winners = positions.iter().map(Position::winner).collect();
        let forced = positions.iter().map(|position| position.moves().len() == 1).collect();
        let (winning, valued) = (vec![None; positions.len()], vec![None; positions.len()]);
        let mut exact = Exact { positions, winners, winning, forced, valued };
        exact.infer();
        exact
    }

    pub fn winner(&self, index: usize) -> Option<Side> {
        self.winners.get(index).copied().flatten()
    }

    /// Whether the move at `index` turned a win into a loss.
    pub fn threw(&self, index: usize) -> bool {
        self.winner(index).is_some_and(|side| self.winner(index + 1) == Some(side.other()))
    }

    /// A move that wins in place of the one at `index`, if that threw the game away.
    pub fn winning(&self, index: usize) -> Option<Move> {
        self.threw(index).then(|| self.winning[index]).flatten()
    }

    /// Whether nothing is left to learn by solving the position at `index`. One with a single move
    /// is left to the position after it.
    pub fn is_settled(&self, index: usize) -> bool {
        let follows = self.forced[index] && index + 1 < self.positions.len();
        let kept = self.winners.get(index + 1).is_none_or(|&after| after == self.winners[index]);
        let needs_move = self.winner(index) == Some(self.positions[index].side()) && !kept;
        follows || self.winner(index).is_some() && (!needs_move || self.winning[index].is_some())
    }

    /// Returns the positions searched.
    pub fn solve(&mut self, index: usize, solver: &mut Solver, budget: &Budget<'_>) -> u64 {
        let position = &self.positions[index];
        let solution = solver.solve(position, budget);
        if let Some(winner) = solution.verdict.winner(position.side()) {
            (self.winners[index], self.winning[index]) = (Some(winner), solution.winning);
            self.infer();
        }
        solution.nodes
    }

    /// The value for [`Goal::Points`] of the position at `index`, to `side`. Winners who hold no
    /// bomb get the stake once, which takes no search to see.
    fn value(&self, index: usize, side: Side) -> Option<i32> {
        let winner = self.winner(index)?;
        let plain = (Goal::Points.most(&self.positions[index], winner) == 1).then_some(1);
        let times = self.valued[index].map(|(times, _)| times).or(plain)?;
        Some(if side == winner { times } else { -times })
    }

    /// What the move at `index` cost its maker. The solver doubles once for any bomb, so it cannot
    /// tell with wild cards, where most pay four times.
    pub fn points(&self, index: usize, record: &Record) -> Option<Points> {
        let position = self.positions.get(index).filter(|it| it.rules().wild().is_none())?;
        let (side, factor) = (position.side(), Goal::Points.factor(record.moves()[index]));
        let stakes = record.first_turns(index).stakes().by_seat(Scoring::Stakes, None);
        let cap = record.variant().setup().cap.map_or(i64::MAX, |cap| cap.get().into());
        let paid = |times: i32| -> i64 {
            let payers = (1..3).filter(|&seat| position.turn() == 0 || position.turn() == seat);
            payers.map(|seat| (i64::from(stakes[seat]) * i64::from(times)).clamp(-cap, cap)).sum()
        };
        let before = paid(self.value(index, side)?);
        let lost = before - paid(factor * self.value(index + 1, side)?);
        let best = self.valued[index].map_or(self.winning[index], |(_, best)| best);
        Some(Points { before, lost, best: best.filter(|_| lost > 0) })
    }

    /// Whether a search for [`Goal::Points`] at `index` would add to what is known. It waits until
    /// the winner is.
    pub fn lacks_value(&self, index: usize, record: &Record) -> bool {
        let lacks_move =
            || self.points(index, record).is_some_and(|it| it.lost > 0 && it.best.is_none());
        let is_open = self.valued[index].is_none() && record.rules().wild().is_none();
        self.winner(index).filter(|_| is_open).is_some_and(|winner| {
            let made_bomb =
                record.moves().get(index).is_some_and(|&it| Goal::Points.factor(it) > 1);
            self.value(index, winner).is_none() || made_bomb && lacks_move()
        })
    }

    /// Returns the positions searched.
    pub fn evaluate(&mut self, index: usize, solver: &mut Solver, budget: &Budget<'_>) -> u64 {
        let found = solver.value(&self.positions[index], Goal::Points, budget);
        let best = found.best.first().copied();
        self.valued[index] = found.bounds.value().map(|value| (value.abs(), best));
        found.nodes
    }

    /// Names `chosen` as the winning move at `index`, if it is proved to be one. Returns the
    /// positions searched, and whether it wins.
    pub fn try_instead(
        &mut self,
        index: usize,
        chosen: Move,
        solver: &mut Solver,
        budget: &Budget<'_>,
    ) -> (u64, Option<bool>) {
        let after = self.positions[index].after(chosen);
        let solution = solver.solve(&after, budget);
        let winner = solution.verdict.winner(after.side());
        let wins = winner.map(|winner| winner == self.positions[index].side());
        if wins == Some(true) {
            self.winning[index] = Some(chosen);
        }
        (solution.nodes, wins)
    }

    /// A side that wins after its own move won before it, and one that has lost stays lost
    /// whatever it plays. A forced move changes nothing.
    fn infer(&mut self) {
        let turns = 0..self.positions.len().saturating_sub(1);
        for index in turns.clone().rev() {
            let carries = |&side: &Side| self.forced[index] || side == self.positions[index].side();
            self.winners[index] = self.winners[index].or(self.winners[index + 1].filter(carries));
        }
        for index in turns {
            let carries = |&side: &Side| self.forced[index] || side != self.positions[index].side();
            self.winners[index + 1] =
                self.winners[index + 1].or(self.winners[index].filter(carries));
        }
    }
}
