//! A cursor that walks a game and answers what a player asks on the way: who wins, what to play,
//! and why another move loses. The terminal coach, Python and the web page all use it.
//!
//! ```
//! use ddz::analysis::Analysis;
//! use ddz::solve::Verdict;
//! use ddz::{Budget, Position, Rules, parse_hands};
//!
//! let position = Position::new(Rules::STANDARD, &parse_hands(&["3KK2", "4AA"])?)?;
//! let (mut analysis, budget) = (Analysis::new(position), Budget::unlimited());
//! let three = analysis.recommend(&budget).chosen.unwrap();
//! assert_eq!(three.to_string(), "3");
//!
//! let refutation = analysis.refute(position.parse_move("KK")?, &budget)?;
//! assert_eq!(refutation.verdict, Verdict::Lose);
//! assert_eq!(refutation.line.turns[1].chosen.to_string(), "AA");
//!
//! analysis.play(three)?;
//! assert_eq!(analysis.solve(&budget).verdict, Verdict::Lose);
//! assert_eq!(analysis.undo().map(|turn| turn.chosen), Some(three));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod best_try;
pub(crate) mod casual;
mod lines;
mod quick_win;

use crate::budget::Budget;
use crate::game::{IllegalMove, Move, Position, Record, Side};
use crate::oracle::Oracle;
use crate::solve::{Bounds, Goal, Outcomes, Solution, Solver, Target, Valuation, Verdict};
use crate::split::Splitter;

/// A game in progress with its history, and a solver that keeps what it learns from one question
/// to the next. Every question is about the current position, and its budget covers all of it.
#[derive(Debug)]
pub struct Analysis {
    solver: Solver,
    splitter: Splitter,
    /// The turns played, then those that can be redone.
    record: Record,
    /// The record's moves with their seats.
    turns: Vec<Turn>,
    /// The record's start, then the position after each turn.
    positions: Vec<Position>,
    played: usize,
}

impl Analysis {
    /// Starts at `start`, with [`Solver::new`].
    pub fn new(start: Position) -> Analysis {
        Analysis::with_solver(start, Solver::new())
    }

    /// Starts at `start`, with a solver whose memory and threads the caller has chosen.
    pub fn with_solver(start: Position, solver: Solver) -> Analysis {
        Analysis::at_end(Record::new(start), solver)
    }

    /// Starts after the last turn of `record`, unless it has an unknown hand or no landlord.
    pub fn of_record(record: Record, solver: Solver) -> Option<Analysis> {
        record.start().map(|_| Analysis::at_end(record, solver))
    }

    /// The game up to the current position, to be stored.
    pub fn record(&self) -> Record {
        self.record.first_turns(self.played)
    }

    /// Gives the solver back, with all that it has learnt.
    pub(crate) fn into_solver(self) -> Solver {
        self.solver
    }

    /// The position before any move.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.positions[self.played]
    }

    /// The turns that lead from the start to the current position.
    pub fn history(&self) -> &[Turn] {
        &self.turns[..self.played]
    }

    /// The turns that were taken back, in the order in which [`redo`](Self::redo) replays them.
    pub fn future(&self) -> &[Turn] {
        &self.turns[self.played..]
    }

    /// Makes a move. An illegal one changes nothing. The [`future`](Self::future) is forgotten,
    /// unless this is its first move.
    pub fn play(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        let (turn, _) = self.try_move(chosen)?;
        if self.future().first() != Some(&turn) {
            self.record = self.record();
            self.record.play(chosen).expect("the move is legal");
            (self.turns, self.positions) = (turns_of(&self.record), self.record.positions());
        }
        self.played += 1;
        Ok(())
    }

    /// Takes back the last turn and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Turn> {
        let turn = *self.history().last()?;
        self.played -= 1;
        Some(turn)
    }

    /// Replays the turn last taken back and returns it, if there is one.
    pub fn redo(&mut self) -> Option<Turn> {
        let turn = *self.future().first()?;
        self.played += 1;
        Some(turn)
    }

    /// Undoes or redoes until the history is `turns` long. If history and future together are
    /// shorter than that, it changes nothing and returns false.
    pub fn jump(&mut self, turns: usize) -> bool {
        let reachable = turns <= self.turns.len();
        if reachable {
            self.played = turns;
        }
        reachable
    }

    /// Who wins, and the winning move that is cheapest to find.
    pub fn solve(&mut self, budget: &Budget<'_>) -> Solution {
        self.solver.solve(&self.positions[self.played], budget)
    }

    /// The result of every legal move. On a whole deal this can take far longer than
    /// [`solve`](Self::solve).
    pub fn outcomes(&mut self, budget: &Budget<'_>) -> Outcomes {
        self.solver.solve_all(&self.positions[self.played], budget)
    }

    /// The value for `goal`, and a move that reaches it: see [`Solver::value`].
    pub fn value(&mut self, goal: Goal, budget: &Budget<'_>) -> Valuation {
        self.solver.value(&self.positions[self.played], goal, budget)
    }

    /// The value, every move that reaches it, and which moves win.
    pub fn best_moves(&mut self, goal: Goal, budget: &Budget<'_>) -> Valuation {
        self.solver.best_moves(&self.positions[self.played], goal, budget)
    }

    /// The value of every legal move.
    pub fn move_values(&mut self, goal: Goal, budget: &Budget<'_>) -> Valuation {
        self.solver.move_values(&self.positions[self.played], goal, budget)
    }

    /// The move that a coach would suggest. Once the verdict is known, choosing takes a bounded
    /// effort, and a budget that runs out only makes the choice coarser.
    ///
    /// In a won position it is the win in the fewest turns, if a short search can find that, and
    /// otherwise the move that leaves the side the fewest plays, among those proved to win.
    ///
    /// In a lost position it is the move that is estimated to win most often against a casual
    /// opponent, who keeps its hand tidy but does not read ahead.
    pub fn recommend(&mut self, budget: &Budget<'_>) -> Advice {
        let (position, mut oracle) = self.ask(budget);
        advise(&mut oracle, &position)
    }

    /// A move that reaches the value for `goal`, unless that is unknown. It is the move of
    /// [`recommend`](Self::recommend) if that is soon seen to, and otherwise one that leaves few plays.
    pub fn recommend_for(&mut self, goal: Goal, budget: &Budget<'_>) -> Advice {
        if goal == Goal::Win {
            return self.recommend(budget);
        }
        let Valuation { bounds, best, nodes, .. } = self.value(goal, budget);
        let verdict = bounds.verdict();
        let mut advice = Advice { verdict, bounds, chosen: None, turns: None, replies: None };
        if let Some(&known) = best.first() {
            let rest = budget.sub_budget(nodes);
            let (position, mut oracle) = self.ask(&rest);
            let target = Target::at_least(position.side(), goal, bounds.least);
            let plain = advise(&mut oracle, &position);
            let mut moves = plain.chosen.into_iter().chain(oracle.moves_by_progress(&position));
            let reaches = |&it: &Move| {
                it == known
                    || oracle.probe(&position.after(it), target.after(it)) == Some(position.side())
            };
            advice.chosen = moves.find(reaches);
            advice.replies = plain.replies.filter(|_| advice.chosen == plain.chosen);
        }
        advice
    }

    /// In a position that is known to be lost, the best try, and the partner's if that comes before
    /// the opponent's reply.
    pub(crate) fn best_try(&mut self, budget: &Budget<'_>) -> Vec<Move> {
        let (position, mut oracle) = self.ask(budget);
        best_try::until_reply(&mut oracle, &position).unwrap_or_default()
    }

    /// The move of a perfect opponent to practise against, unless the verdict is unknown or the
    /// game is over. It is that of [`recommend`](Self::recommend).
    pub fn defence(&mut self, budget: &Budget<'_>) -> Option<Move> {
        self.recommend(budget).chosen
    }

    /// Shows why a move loses, or that it does not. The move is not made.
    pub fn refute(&mut self, chosen: Move, budget: &Budget<'_>) -> Result<Refutation, IllegalMove> {
        let (turn, next) = self.try_move(chosen)?;
        let (position, mut oracle) = self.ask(budget);
        let Some(winner) = oracle.winner(&next) else {
            let line = Line { turns: vec![turn], winner: None };
            return Ok(Refutation { verdict: Verdict::Unknown, line });
        };
        let mut line = lines::sample_line(&mut oracle, &next, winner);
        line.turns.insert(0, turn);
        let verdict = Verdict::of(Some(winner), position.side());
        Ok(Refutation { verdict, line })
    }

    /// One game from here to the end, in which the winning side makes no mistake. It costs little
    /// more than [`solve`](Self::solve).
    pub fn sample_line(&mut self, budget: &Budget<'_>) -> Line {
        let (position, mut oracle) = self.ask(budget);
        match oracle.winner(&position) {
            Some(winner) => lines::sample_line(&mut oracle, &position, winner),
            None => Line { turns: Vec::new(), winner: None },
        }
    }

    /// One game from here to the end that reaches the value for `goal`: neither side gives anything
    /// away. It has no turns if the value is unknown.
    pub fn best_line(&mut self, goal: Goal, budget: &Budget<'_>) -> Line {
        if goal == Goal::Win {
            return self.sample_line(budget);
        }
        let Valuation { bounds, nodes, .. } = self.value(goal, budget);
        let rest = budget.sub_budget(nodes);
        let (position, mut oracle) = self.ask(&rest);
        match bounds.value() {
            Some(value) => lines::best_line(&mut oracle, &position, goal, value),
            None => Line { turns: Vec::new(), winner: None },
        }
    }

    /// The winning side's strategy for the next `depth` turns.
    pub fn tree(&mut self, depth: usize, budget: &Budget<'_>) -> Tree {
        let (position, mut oracle) = self.ask(budget);
        match oracle.winner(&position) {
            Some(winner) => lines::tree(&mut oracle, &position, winner, depth),
            None => Tree { branches: Vec::new(), complete: false },
        }
    }

    fn at_end(record: Record, solver: Solver) -> Analysis {
        let (turns, positions) = (turns_of(&record), record.positions());
        let (splitter, played) = (Splitter::new(record.rules()), turns.len());
        Analysis { solver, splitter, record, turns, positions, played }
    }

    fn try_move(&self, chosen: Move) -> Result<(Turn, Position), IllegalMove> {
        let mut next = *self.position();
        next.play(chosen)?;
        Ok((Turn { seat: self.position().turn(), chosen }, next))
    }

    fn ask<'a>(&'a mut self, budget: &Budget<'a>) -> (Position, Oracle<'a>) {
        (*self.position(), Oracle::new(&mut self.solver, &mut self.splitter, *budget))
    }
}

fn advise(oracle: &mut Oracle<'_>, position: &Position) -> Advice {
    let Solution { verdict, winning, .. } = oracle.solve(position);
    let sign = |is_positive| if is_positive { 1 } else { -1 };
    let bounds =
        Bounds { least: sign(verdict == Verdict::Win), most: sign(verdict != Verdict::Lose) };
    let mut advice = Advice { verdict, bounds, chosen: None, turns: None, replies: None };
    if let Some(known) = winning {
        let (chosen, turns) = quick_win::choose(oracle, position, known);
        (advice.chosen, advice.turns) = (Some(chosen), turns);
    } else if verdict == Verdict::Lose {
        (advice.chosen, advice.replies) = best_try::choose(oracle, position).unzip();
    }
    advice
}

fn turns_of(record: &Record) -> Vec<Turn> {
    let moves = record.moves().iter().enumerate();
    moves.map(|(index, &chosen)| Turn { seat: record.seat_at(index), chosen }).collect()
}

/// A move and the seat that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Turn {
    /// The seat.
    pub seat: usize,
    /// Its move.
    pub chosen: Move,
}

/// What to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The result for the side to move.
    pub verdict: Verdict,
    /// Its value for the goal that was asked about.
    pub bounds: Bounds,
    /// A winning move, or the best try in a lost position. There is none if the verdict is
    /// unknown or the game is over.
    pub chosen: Option<Move>,
    /// For a win proved to be the quickest: how many turns the game lasts against the longest
    /// defence, counting this one and every pass.
    pub turns: Option<usize>,
    /// For a best try: what it leaves the opponent.
    pub replies: Option<Replies>,
}

/// How the opponent's replies to a best try turn out for the opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replies {
    /// Replies that keep the win.
    pub winning: usize,
    /// Replies that throw it away.
    pub losing: usize,
    /// Replies that were not solved.
    pub unknown: usize,
}

impl Replies {
    /// How many legal replies there are.
    pub const fn total(self) -> usize {
        self.winning + self.losing + self.unknown
    }
}

/// One way for the game to go on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Every turn in order.
    pub turns: Vec<Turn>,
    /// The side that goes out at the end. There is none if the budget cut the line short.
    pub winner: Option<Side>,
}

/// What becomes of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refutation {
    /// The result for the side that makes the move. Only a losing move is refuted.
    pub verdict: Verdict,
    /// The move itself, and how the winning side goes on from it.
    pub line: Line,
}

/// The start of the winning side's strategy: one move at each of its turns, and every legal move
/// at each of the other side's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tree {
    /// Each move, followed by everything below it, as in an indented outline.
    pub branches: Vec<Branch>,
    /// False if the budget or [`Tree::MAX_BRANCHES`] cut the tree short of the depth asked for.
    pub complete: bool,
}

impl Tree {
    /// The most branches in one tree.
    pub const MAX_BRANCHES: usize = 100_000;
}

/// One move in a [`Tree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch {
    /// How many turns come before it.
    pub depth: usize,
    /// The move.
    pub turn: Turn,
    /// Whether it goes out.
    pub ends_game: bool,
}
