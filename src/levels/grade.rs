//! How hard a won position is: the chance that the [novice](crate::analysis::casual) wins it at a first try.

use std::collections::HashMap;

use crate::analysis::casual::{novice_moves, plain_win};
use crate::budget::Budget;
use crate::game::{Move, Position, Side};
use crate::rules::Rules;
use crate::solve::{Solver, Verdict};
use crate::split::Splitter;

/// Grade 2 starts below the first of these chances, grade 3 below the second, and so on.
const GRADE_LIMITS: [f64; 4] = [1.0 / 16.0, 1.0 / 64.0, 1.0 / 256.0, 1.0 / 1024.0];
/// The defence tries up to this many of its most natural moves at a turn,
const DEFENCES_PER_TURN: usize = 3;
/// and this many lines in all.
const LINES: usize = 9;

/// How hard a won position is for people, as estimated by a model of a fallible player.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difficulty {
    /// From 1, the easiest, to 5. It is a band of [`chance`](Self::chance).
    pub grade: u8,
    /// The chance that the model makes a winning move at every turn of the main line.
    pub chance: f64,
    /// The main line: every turn to the end, against the defence that most often trips the model.
    pub solution: Vec<Move>,
    /// The turns of the main line at which several moves win, before the win is plain to see.
    pub forks: usize,
}

const ENDED: Difficulty = Difficulty { grade: 1, chance: 1.0, solution: Vec::new(), forks: 0 };

/// The winning side's turn.
#[derive(Clone, Copy)]
struct Decision {
    /// The most natural of the winning moves.
    chosen: Move,
    chance: f64,
    is_fork: bool,
}

/// Why a question about a position got no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Unsolved {
    /// The position has had its [allowance](Grader::allow).
    TooHard,
    /// The budget has run out.
    Stopped,
}

/// Solves and grades positions under one budget.
pub(super) struct Grader<'a> {
    solver: &'a mut Solver,
    pub splitter: Splitter,
    budget: Budget<'a>,
    nodes: u64,
    allowance: u64,
    decisions: HashMap<Position, Decision>,
}

impl<'a> Grader<'a> {
    pub fn new(rules: Rules, solver: &'a mut Solver, budget: Budget<'a>) -> Grader<'a> {
        let (splitter, decisions) = (Splitter::new(rules), HashMap::new());
        Grader { solver, splitter, budget, nodes: 0, allowance: u64::MAX, decisions }
    }

    /// Starts on another position, whose questions may search `nodes` in all.
    pub fn allow(&mut self, nodes: u64) -> Result<(), Unsolved> {
        self.allowance = nodes;
        self.decisions.clear();
        if self.budget.is_spent(self.nodes) { Err(Unsolved::Stopped) } else { Ok(()) }
    }

    /// Whether the side to move wins with `chosen`.
    pub fn wins_with(&mut self, position: &Position, chosen: Move) -> Result<bool, Unsolved> {
        let next = position.after(chosen);
        let limits = self.budget.sub_budget(self.nodes).with_nodes(self.allowance);
        let solution = self.solver.solve(&next, &limits);
        self.nodes += solution.nodes;
        self.allowance = self.allowance.saturating_sub(solution.nodes);
        match solution.verdict {
            Verdict::Unknown if self.allowance == 0 => Err(Unsolved::TooHard),
            Verdict::Unknown => Err(Unsolved::Stopped),
            verdict => Ok(verdict.winner(next.side()) == Some(position.side())),
        }
    }

    /// The side to move must have a win.
    pub fn difficulty(&mut self, position: &Position) -> Result<Difficulty, Unsolved> {
        let mut hardest = self.hardest_line(position, position.side(), LINES)?;
        hardest.solution.reverse();
        hardest.grade += GRADE_LIMITS.iter().filter(|&&limit| hardest.chance < limit).count() as u8;
        Ok(hardest)
    }

    /// Its solution is backwards, and its grade not yet set.
    fn hardest_line(
        &mut self,
        position: &Position,
        side: Side,
        lines: usize,
    ) -> Result<Difficulty, Unsolved> {
        if position.winner().is_some() {
            return Ok(ENDED);
        }
        if position.side() == side {
            let Decision { chosen, chance, is_fork } = self.decide(position)?;
            let mut line = self.hardest_line(&position.after(chosen), side, lines)?;
            line.solution.push(chosen);
            line.chance *= chance;
            line.forks += usize::from(is_fork);
            return Ok(line);
        }
        let mut defences = novice_moves(&mut self.splitter, position);
        defences.truncate(lines.min(DEFENCES_PER_TURN));
        let mut hardest = Difficulty { chance: f64::INFINITY, ..ENDED };
        for &(defence, _) in &defences {
            let line = self.hardest_line(&position.after(defence), side, lines / defences.len())?;
            if line.chance < hardest.chance {
                hardest = line;
                hardest.solution.push(defence);
            }
        }
        Ok(hardest)
    }

    fn decide(&mut self, position: &Position) -> Result<Decision, Unsolved> {
        if let Some(&known) = self.decisions.get(position) {
            return Ok(known);
        }
        let decision = match plain_win(&mut self.splitter, position) {
            Some(chosen) => Decision { chosen, chance: 1.0, is_fork: false },
            None => self.weigh_moves(position)?,
        };
        self.decisions.insert(*position, decision);
        Ok(decision)
    }

    fn weigh_moves(&mut self, position: &Position) -> Result<Decision, Unsolved> {
        let choices = novice_moves(&mut self.splitter, position);
        let mut winning = Vec::new();
        for &(chosen, chance) in &choices {
            if choices.len() == 1 || self.wins_with(position, chosen)? {
                winning.push((chosen, chance));
            }
        }
        let chance = winning.iter().map(|&(_, chance)| chance).sum::<f64>().min(1.0);
        let &(chosen, _) = winning.first().expect("a won position has a winning move");
        Ok(Decision { chosen, chance, is_fork: winning.len() > 1 })
    }
}
