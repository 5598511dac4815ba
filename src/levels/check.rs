//! Checks a level that somebody else has made.

use std::fmt;

use super::Claim;
use super::grade::{Difficulty, Grader, Unsolved};
use crate::budget::Budget;
use crate::formats::split_moves;
use crate::game::{IllegalMove, Move, Position};
use crate::solve::{Solver, Verdict};
use crate::text::{Lang, Message, Problem};
use crate::{display_in_english, say};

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
    pub fault: Option<Fault>,
    /// False if the budget ran out first.
    pub complete: bool,
}

/// Why a level fails its check. Turns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It is lost, and is not said to be.
    CannotBeWon,
    /// It is said to be lost.
    CanBeWon,
    /// At this turn, the answer has no legal move.
    IllegalAnswer(usize, IllegalMove),
    /// At this turn, the answer has a move that throws the win away.
    LosingAnswer(usize, Move),
    /// The list of winning moves lacks this one.
    UnlistedWin(Move),
    /// This many first moves win, where only one should.
    SeveralWins(usize),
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
    pub fn demanding_one_win(self) -> Checked {
        let several = (self.winning.len() > 1).then_some(Fault::SeveralWins(self.winning.len()));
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
                (Some(false), true) => Some(Fault::CanBeWon),
                (Some(true) | None, false) => Some(Fault::CannotBeWon),
                (Some(_), _) => None,
                (None, true) => self.fault_in_moves(grader, position, claim)?,
            };
            self.fault = self.fault.take().or(fault);
        }
        if !claims.is_empty() {
            self.claims_hold = Some(self.fault.is_none());
        } else if !won {
            self.fault = Some(Fault::CannotBeWon);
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
    ) -> Result<Option<Fault>, Unsolved> {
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

    fn fault_in_list(&self, position: &Position, texts: &[&str], claim: &Claim) -> Option<Fault> {
        let wins = |listed: &Move| self.winning.iter().any(|it| it.cards() == listed.cards());
        let read = texts.iter().map(|text| claim.read(position, text));
        let listed: Vec<Move> = match read.collect() {
            Ok(listed) => listed,
            Err(cause) => return Some(Fault::IllegalAnswer(1, cause)),
        };
        let is_listed = |winning: &Move| listed.iter().any(|it| it.cards() == winning.cards());
        let losing = listed.iter().find(|it| !wins(it)).map(|&it| Fault::LosingAnswer(1, it));
        losing.or(self.winning.iter().find(|it| !is_listed(it)).map(|&it| Fault::UnlistedWin(it)))
    }
}

fn fault_in_line(
    grader: &mut Grader<'_>,
    start: &Position,
    texts: &[&str],
    claim: &Claim,
) -> Result<Option<Fault>, Unsolved> {
    let mut position = *start;
    for (turn, text) in (1..).zip(texts) {
        let chosen = match claim.read(&position, text) {
            Ok(chosen) => chosen,
            Err(cause) => return Ok(Some(Fault::IllegalAnswer(turn, cause))),
        };
        if position.side() == start.side() && !grader.wins_with(&position, chosen)? {
            return Ok(Some(Fault::LosingAnswer(turn, chosen)));
        }
        position = position.after(chosen);
    }
    Ok(None)
}

impl Message for Fault {
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fault::CannotBeWon => say!(f, lang, "the level cannot be won", "这一关赢不了"),
            Fault::CanBeWon => {
                say!(
                    f,
                    lang,
                    "the level is said to be lost, but can be won",
                    "答案说必败，其实能赢"
                )
            }
            Fault::IllegalAnswer(turn, cause) => {
                let cause = cause.in_lang(lang);
                say!(f, lang, "turn {turn} of the answer: {cause}", "答案的第 {turn} 手：{cause}")
            }
            Fault::LosingAnswer(turn, chosen) => {
                let chosen = chosen.in_lang(lang);
                say!(
                    f,
                    lang,
                    "turn {turn} of the answer, {chosen}, loses",
                    "答案的第 {turn} 手（{chosen}）会输"
                )
            }
            Fault::SeveralWins(count) => {
                say!(f, lang, "{count} first moves win", "有 {count} 种首出都能赢")
            }
            Fault::UnlistedWin(chosen) => {
                let chosen = chosen.in_lang(lang);
                say!(f, lang, "{chosen} wins too, but is not listed", "{chosen} 也能赢，但没有列出")
            }
        }
    }
}

impl Problem for Fault {
    fn code(&self) -> &'static str {
        match self {
            Fault::CannotBeWon => "cannot-be-won",
            Fault::CanBeWon => "can-be-won",
            Fault::IllegalAnswer(..) => "illegal-answer",
            Fault::LosingAnswer(..) => "losing-answer",
            Fault::UnlistedWin(_) => "unlisted-win",
            Fault::SeveralWins(_) => "several-wins",
        }
    }
}

display_in_english!(Fault);
