//! Checks a level that somebody else has made.

use super::Claim;
use super::grade::{Difficulty, Grader, Unsolved};
use crate::budget::Budget;
use crate::formats::split_moves;
use crate::game::{IllegalMove, Move, Position};
use crate::solve::{Solver, Verdict};
use crate::{problem, say};

/// What [`check`] finds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Checked {
    /// The result for the side to move.
    pub verdict: Verdict,
    /// The first moves that are proved to win: all of them, if the check is complete.
    pub winning: Vec<Move>,
    /// How hard the win is, if there is one and the check is complete.
    pub difficulty: Option<Difficulty>,
    /// Whether every claim is right, unless there is none or the budget left it open.
    pub claims_hold: Option<bool>,
    /// Why the level fails, if it does.
    pub fault: Option<Defect>,
    /// False if the budget ran out first.
    pub complete: bool,
}

problem! {
    /// Why a level fails its check. Turns count from 1.
    #[derive(Clone, PartialEq, Eq)]
    pub enum Defect {
        CannotBeWon => "cannot-be-won", say!("the level cannot be won", "这一关赢不了");
        CanBeWon => "can-be-won",
            say!("the level is said to be lost, but can be won", "答案说必败，其实能赢");
        IllegalAnswer(turn: usize, cause: IllegalMove) => "illegal-answer",
            say!("turn {turn} of the answer: {cause}", "答案的第 {turn} 手：{cause}", cause);
        LosingAnswer(turn: usize, chosen: Move) => "losing-answer", say!(
            "turn {turn} of the answer, {chosen}, loses",
            "答案的第 {turn} 手（{chosen}）会输", chosen);
        UnlistedWin(chosen: Move) => "unlisted-win",
            say!("{chosen} wins too, but is not listed", "{chosen} 也能赢，但没有列出", chosen);
        SeveralWins(count: usize) => "several-wins",
            say!("{count} first moves win", "有 {count} 种首出都能赢");
    }
}

/// Solves every first move, tests the `claims`, and grades the position if it is won.
pub fn check(
    solver: &mut Solver,
    position: &Position,
    claims: &[Claim],
    budget: &Budget<'_>,
) -> Checked {
    let outcomes = solver.solve_all(position, budget);
    let with =
        |wanted| outcomes.moves.iter().filter(move |(_, it)| *it == wanted).map(|&(it, _)| it);
    let mut checked = Checked {
        verdict: outcomes.verdict,
        winning: with(Verdict::Win).collect(),
        difficulty: None,
        claims_hold: None,
        fault: None,
        complete: false,
    };
    if with(Verdict::Unknown).next().is_none() {
        let mut grader = Grader::new(position.rules(), solver, *budget);
        checked.complete = checked.finish(&mut grader, position, claims).is_ok();
    }
    checked
}

impl Checked {
    /// Whether the level passes, unless the budget left that open.
    pub fn passes(&self) -> Option<bool> {
        (self.complete || self.fault.is_some()).then_some(self.fault.is_none())
    }

    /// The same, but a level with several winning first moves fails.
    #[must_use]
    pub(crate) fn demanding_one_win(self) -> Checked {
        let several = (self.winning.len() > 1).then_some(Defect::SeveralWins(self.winning.len()));
        Checked { fault: self.fault.or(several), ..self }
    }

    fn finish(
        &mut self,
        grader: &mut Grader<'_>,
        position: &Position,
        claims: &[Claim],
    ) -> Result<(), Unsolved> {
        let won = self.verdict == Verdict::Win;
        for claim in claims {
            let fault = match (claim.result(position), won) {
                (Some(false), true) => Some(Defect::CanBeWon),
                (Some(true) | None, false) => Some(Defect::CannotBeWon),
                (Some(_), _) => None,
                (None, true) => self.fault_in_moves(grader, position, claim)?,
            };
            self.fault = self.fault.take().or(fault);
        }
        if !claims.is_empty() {
            self.claims_hold = Some(self.fault.is_none());
        } else if !won {
            self.fault = Some(Defect::CannotBeWon);
        }
        self.difficulty = won.then(|| grader.difficulty(position)).transpose()?;
        Ok(())
    }

    /// Cards with spaces between them may be one move or several, and either reading will do.
    fn fault_in_moves(
        &self,
        grader: &mut Grader<'_>,
        position: &Position,
        claim: &Claim,
    ) -> Result<Option<Defect>, Unsolved> {
        // Cards alone count as their best reading, as in the lists of `solve`.
        if !claim.lists_winning_moves && claim.among(&self.winning, &claim.text).is_some() {
            return Ok(None);
        }
        let mut fault_in = |moves: &[&str]| match claim.lists_winning_moves {
            true => Ok(self.fault_in_list(position, moves, claim)),
            false => fault_in_line(grader, position, moves, claim),
        };
        let several: Vec<&str> = split_moves(&claim.text);
        let as_several = fault_in(&several)?;
        if as_several.is_some() && claim.read(position, &claim.text).is_ok() {
            return fault_in(&[&claim.text]);
        }
        Ok(as_several)
    }

    fn fault_in_list(&self, position: &Position, texts: &[&str], claim: &Claim) -> Option<Defect> {
        let wins = |listed: &Move| self.winning.iter().any(|it| it.cards() == listed.cards());
        let read =
            |text| claim.among(&self.winning, text).map_or_else(|| claim.read(position, text), Ok);
        let listed: Vec<Move> = match texts.iter().copied().map(read).collect() {
            Ok(listed) => listed,
            Err(cause) => return Some(Defect::IllegalAnswer(1, cause)),
        };
        let is_listed = |winning: &Move| listed.iter().any(|it| it.cards() == winning.cards());
        let losing = listed.iter().find(|it| !wins(it)).map(|&it| Defect::LosingAnswer(1, it));
        losing.or(self.winning.iter().find(|it| !is_listed(it)).map(|&it| Defect::UnlistedWin(it)))
    }
}

fn fault_in_line(
    grader: &mut Grader<'_>,
    start: &Position,
    texts: &[&str],
    claim: &Claim,
) -> Result<Option<Defect>, Unsolved> {
    let mut position = *start;
    for (turn, text) in (1..).zip(texts) {
        let chosen = match claim.read(&position, text) {
            Ok(chosen) => chosen,
            Err(cause) => return Ok(Some(Defect::IllegalAnswer(turn, cause))),
        };
        if position.side() == start.side() && !grader.wins_with(&position, chosen)? {
            return Ok(Some(Defect::LosingAnswer(turn, chosen)));
        }
        position = position.after(chosen);
    }
    Ok(None)
}
