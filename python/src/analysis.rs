//! The analysis cursor.

use ddz::Side;
use ddz::analysis::{Line, Turn};
use ddz::say;
use ddz::solve::Solver;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use crate::calls::{Limits, thread_count};
use crate::convert::{Answer, Int, Object, natural, record, spell};
use crate::errors::{invalid, raise, refusal};
use crate::plays::read_move;
use crate::position::{Position, read_position};
use crate::records::Record;
use crate::rules::RulesArg;
use crate::solvers::solution;

/// A cursor that walks an open-hand game and keeps what it has solved on the way.
///
/// It starts from a Position, or hands and `rules`. Every question is about the current position, and takes
/// `goal`, `time` and `nodes` as `solve` does. A pickle keeps the moves, but not what was solved.
#[pyclass(module = "ddz")]
pub struct Analysis {
    /// Boxed because a solver is aligned to cache lines, and Python's objects to 16 bytes only.
    cursor: Box<ddz::analysis::Analysis>,
    memory: Int,
    threads: Option<Int>,
}

#[pymethods]
impl Analysis {
    #[new]
    #[pyo3(signature = (position, rules = None, memory = 1024, threads = None))]
    fn new(
        position: &Object<'_>,
        rules: Option<RulesArg>,
        memory: Int,
        threads: Option<Int>,
    ) -> PyResult<Analysis> {
        let (start, solver) = (read_position(position, rules, None)?, new_solver(memory, threads)?);
        let cursor = Box::new(ddz::analysis::Analysis::with_solver(start, solver));
        Ok(Analysis { cursor, memory, threads })
    }

    /// A cursor at the end of a Record in which every hand is known.
    #[staticmethod]
    #[pyo3(signature = (record, memory = 1024, threads = None))]
    fn from_record(record: &Record, memory: Int, threads: Option<Int>) -> PyResult<Analysis> {
        let cursor =
            ddz::analysis::Analysis::of_record(record.0.clone(), new_solver(memory, threads)?);
        let hidden = || {
            refusal(
                "unknown-hand",
                say!("the record lacks a hand, or a landlord", "牌谱缺少手牌，或还没有地主"),
            )
        };
        Ok(Analysis { cursor: Box::new(cursor.ok_or_else(hidden)?), memory, threads })
    }

    /// The start and the history, as a Record.
    #[getter]
    fn record(&self) -> Record {
        Record(self.cursor.record())
    }

    /// The Position before any move.
    #[getter]
    fn start(&self) -> Position {
        Position(*self.cursor.start())
    }

    /// The current Position.
    #[getter]
    fn position(&self) -> Position {
        Position(*self.cursor.position())
    }

    /// The moves from the start to the current position.
    #[getter]
    fn history(&self) -> Vec<String> {
        self.spell(self.cursor.history())
    }

    /// The moves taken back, in the order in which `redo` makes them again.
    #[getter]
    fn future(&self) -> Vec<String> {
        self.spell(self.cursor.future())
    }

    /// Makes a move. An illegal one raises ValueError, with the reason, and changes nothing.
    fn play(&mut self, r#move: &Object<'_>) -> PyResult<()> {
        self.cursor.play(read_move(self.cursor.position(), r#move)?).map_err(invalid)
    }

    /// Takes back the last move and returns it, or None if there is none.
    fn undo(&mut self) -> Option<String> {
        self.cursor.undo().map(|turn| turn.chosen.spell(self.rules()))
    }

    /// Makes the move last taken back and returns it, or None if there is none.
    fn redo(&mut self) -> Option<String> {
        self.cursor.redo().map(|turn| turn.chosen.spell(self.rules()))
    }

    /// Undoes or redoes until the history is `turns` long. Raises IndexError if it cannot be.
    fn jump(&mut self, turns: Int) -> PyResult<()> {
        let known = self.cursor.history().len() + self.cursor.future().len();
        let too_far = || {
            raise::<PyIndexError>(
                "bad-value",
                say!(
                    "cannot jump to turn {turns} of {known}",
                    "共 {known} 手，无法跳到第 {turns} 手"
                ),
            )
        };
        usize::try_from(turns)
            .is_ok_and(|turns| self.cursor.jump(turns))
            .then_some(())
            .ok_or_else(too_far)
    }

    /// Who wins, as a Solution for the side to move.
    #[pyo3(signature = (*, time = None, nodes = None))]
    fn solve(&mut self, time: Option<f64>, nodes: Option<Int>) -> Answer {
        let found = Limits::new(time, nodes)?.run(|budget| self.cursor.solve(budget))?;
        solution(self.cursor.position(), (found.verdict, found.winning, found.nodes), None)
    }

    /// Every legal move, with "win", "lose" or "unknown" for the side that makes it.
    #[pyo3(signature = (*, time = None, nodes = None))]
    fn outcomes(&mut self, time: Option<f64>, nodes: Option<Int>) -> PyResult<Py<PyDict>> {
        let outcomes = Limits::new(time, nodes)?.run(|budget| self.cursor.outcomes(budget))?;
        let named = outcomes.moves.iter().map(|it| (it.0.spell(self.rules()), it.1.to_string()));
        Python::attach(|py| Ok(named.into_py_dict(py)?.unbind()))
    }

    /// Every legal move, with its value for the side that makes it, or None if that is unknown.
    #[pyo3(signature = (goal, *, time = None, nodes = None))]
    fn values(
        &mut self,
        goal: &str,
        time: Option<f64>,
        nodes: Option<Int>,
    ) -> PyResult<Py<PyDict>> {
        let goal = goal.parse().map_err(invalid)?;
        let found =
            Limits::new(time, nodes)?.run(|budget| self.cursor.move_values(goal, budget))?;
        let named = found.moves.iter().map(|it| (it.0.spell(self.rules()), it.1.value()));
        Python::attach(|py| Ok(named.into_py_dict(py)?.unbind()))
    }

    /// Advice: a win that ends the game soon, or the try that most often wins a lost one.
    #[pyo3(signature = (*, goal = "win", time = None, nodes = None))]
    fn recommend(&mut self, goal: &str, time: Option<f64>, nodes: Option<Int>) -> Answer {
        let goal = goal.parse().map_err(invalid)?;
        let advice =
            Limits::new(time, nodes)?.run(|budget| self.cursor.recommend_for(goal, budget))?;
        let chosen = advice.chosen.map(|chosen| chosen.spell(self.rules()));
        let replies = advice
            .replies
            .map(|replies| record("Replies", (replies.winning, replies.losing, replies.unknown)));
        let winner = advice.verdict.winner(self.cursor.position().side()).map(Side::name);
        record(
            "Advice",
            (advice.verdict.to_string(), chosen, advice.turns, replies.transpose()?, winner),
        )
    }

    /// The move of a perfect opponent to practise against, or None if unknown or at the end.
    #[pyo3(signature = (*, time = None, nodes = None))]
    fn defence(&mut self, time: Option<f64>, nodes: Option<Int>) -> PyResult<Option<String>> {
        let chosen = Limits::new(time, nodes)?.run(|budget| self.cursor.defence(budget))?;
        Ok(chosen.map(|chosen| chosen.spell(self.rules())))
    }

    /// The Line that starts with `move` and shows who wins after it. The move is not made.
    #[pyo3(signature = (r#move, *, time = None, nodes = None))]
    fn refute(&mut self, r#move: &Object<'_>, time: Option<f64>, nodes: Option<Int>) -> Answer {
        let chosen = read_move(self.cursor.position(), r#move)?;
        let answer = Limits::new(time, nodes)?.run(|budget| self.cursor.refute(chosen, budget))?;
        let refutation = answer.map_err(invalid)?;
        self.line_record(&refutation.line)
    }

    /// One Line from here to the end, in which the winning side makes no mistake.
    #[pyo3(signature = (*, goal = "win", time = None, nodes = None))]
    fn sample_line(&mut self, goal: &str, time: Option<f64>, nodes: Option<Int>) -> Answer {
        let goal = goal.parse().map_err(invalid)?;
        let line = Limits::new(time, nodes)?.run(|budget| self.cursor.best_line(goal, budget))?;
        self.line_record(&line)
    }

    /// The winning side's strategy for the next `depth` turns, as a Tree.
    #[pyo3(signature = (depth, *, time = None, nodes = None))]
    fn tree(&mut self, depth: Int, time: Option<f64>, nodes: Option<Int>) -> Answer {
        let depth = natural("depth", depth)?;
        let tree = Limits::new(time, nodes)?.run(|budget| self.cursor.tree(depth, budget))?;
        let branches = tree.branches.iter().map(|branch| {
            let Turn { seat, chosen, .. } = branch.turn;
            record("Branch", (branch.depth, seat, chosen.spell(self.rules()), branch.ends_game))
        });
        record("Tree", (branches.collect::<PyResult<Vec<_>>>()?, tree.complete))
    }

    fn __repr__(&self) -> String {
        format!("<Analysis at {}>", self.position().__repr__())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let arguments = (self.start(), py.None(), self.memory, self.threads);
        (py.get_type::<Analysis>(), arguments, (self.history(), self.future())).into_pyobject(py)
    }

    fn __setstate__(&mut self, state: (Vec<Object<'_>>, Vec<Object<'_>>)) -> PyResult<()> {
        let (history, future) = state;
        history.iter().chain(&future).try_for_each(|chosen| self.play(chosen))?;
        self.jump(history.len() as Int)
    }
}

fn new_solver(memory: Int, threads: Option<Int>) -> PyResult<Solver> {
    let solver = Solver::new().with_memory_mib(natural("memory", memory)?);
    Ok(solver.with_threads(thread_count(threads)?))
}

impl Analysis {
    fn rules(&self) -> ddz::Rules {
        self.cursor.start().rules()
    }

    fn spell(&self, turns: &[Turn]) -> Vec<String> {
        spell(self.rules(), turns.iter().map(|turn| turn.chosen))
    }

    fn line_record(&self, line: &Line) -> Answer {
        record("Line", (self.spell(&line.turns), line.winner.map(Side::name)))
    }
}
