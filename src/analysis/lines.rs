//! Lines and trees. The winner plays the solver's own moves, so every position asked about lies
//! inside what the solver has already proved, and costs next to nothing.

use super::{Branch, Line, Tree, Turn};
use crate::game::{Position, Side};
use crate::oracle::Oracle;
use crate::solve::{Goal, Target};

/// Plays on to the end, the loser always making the most progress that it can.
pub(super) fn sample_line(oracle: &mut Oracle<'_>, start: &Position, winner: Side) -> Line {
    let (mut position, mut turns) = (*start, Vec::new());
    while position.winner().is_none() {
        let chosen = if position.side() == winner {
            oracle.solve(&position).winning
        } else {
            oracle.moves_by_progress(&position).first().copied()
        };
        let Some(chosen) = chosen else { break };
        turns.push(Turn { seat: position.turn(), chosen });
        position = position.after(chosen);
    }
    Line { turns, winner: position.winner() }
}

/// Plays on to the end, each side making sure of its part of `value`, which is the mover's.
pub(super) fn best_line(oracle: &mut Oracle<'_>, start: &Position, goal: Goal, value: i32) -> Line {
    let (mut position, mut turns) = (*start, Vec::new());
    let mut targets = [Side::Landlord, Side::Peasants].map(|side| {
        Target::at_least(side, goal, if side == start.side() { value } else { -value })
    });
    while position.winner().is_none() {
        let (side, target) = (position.side(), targets[position.side() as usize]);
        // Where several moves need no search, the one that a player would make.
        let is_safe = |&it: &_| target.after(it).winner(&position.after(it)) == Some(side);
        let safe = oracle.moves_by_progress(&position).into_iter().find(is_safe);
        let Some(chosen) = safe.or_else(|| oracle.decide(&position, target, u64::MAX).winning)
        else {
            break;
        };
        turns.push(Turn { seat: position.turn(), chosen });
        (position, targets) = (position.after(chosen), targets.map(|it| it.after(chosen)));
    }
    Line { turns, winner: position.winner() }
}

pub(super) fn tree(oracle: &mut Oracle<'_>, start: &Position, winner: Side, depth: usize) -> Tree {
    let mut grower = Grower { oracle, winner, depth_limit: depth, branches: Vec::new() };
    let complete = grower.grow(start, 0).is_some();
    Tree { branches: grower.branches, complete }
}

struct Grower<'a, 'b> {
    oracle: &'a mut Oracle<'b>,
    winner: Side,
    depth_limit: usize,
    branches: Vec<Branch>,
}

impl Grower<'_, '_> {
    /// Gives `None` if it had to stop early.
    fn grow(&mut self, position: &Position, depth: usize) -> Option<()> {
        if depth == self.depth_limit || position.winner().is_some() {
            return Some(());
        }
        let moves = if position.side() == self.winner {
            vec![self.oracle.solve(position).winning?]
        } else {
            position.moves()
        };
        for chosen in moves {
            if self.branches.len() == Tree::MAX_BRANCHES {
                return None;
            }
            let (turn, next) = (Turn { seat: position.turn(), chosen }, position.after(chosen));
            self.branches.push(Branch { depth, turn, ends_game: next.winner().is_some() });
            self.grow(&next, depth + 1)?;
        }
        Some(())
    }
}
