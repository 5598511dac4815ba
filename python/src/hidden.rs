//! Play with the other hands hidden, and matches in which an entrant may be written in Python.

use std::ops::ControlFlow::Continue;
use std::sync::{Arc, OnceLock};

use ddz::api::arena::{self, NewAgent};
use ddz::api::{self, Engine, Op, PlayerArguments, advise, bid};
use ddz::arena::{Agent, Played, Tally};
use ddz::player::{Level, Weights};
use ddz::text::{Fault, Message};
use ddz::{Budget, Move, say};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::calls::{Limits, engine, thread_count};
use crate::cards::Given;
use crate::convert::{Answer, Int, Object, natural, to_record};
use crate::errors::{bad_value, invalid, lang};
use crate::records::Record;
use crate::view::SeatView;

/// The most forfeits that are described. The rest are only counted.
const MAX_FAULTS: usize = 100;

/// A player that sees only a SeatView. An answer depends on the view and these settings alone.
///
/// `level` 1 to 3 make mistakes, 4 is the network alone, and 5 adds a search over up to `samples`
/// layouts of the unseen cards, on `threads` threads. `goal` is "win" or "points". `weights` are
/// the bytes of a file of weights, in place of those that ship with ddz.
#[pyclass(module = "ddz")]
pub struct Player {
    /// The one that answers requests, and the one that only chooses. They are boxed because Python
    /// aligns its objects to 16 bytes only.
    workers: Box<(Engine, ddz::player::Player)>,
    settings: PlayerArguments,
    samples: Option<usize>,
    threads: Option<Int>,
    weights: Option<Weights>,
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (level = 5, goal = "win", seed = 0, samples = None, threads = None, weights = None))]
    fn new(
        level: Int,
        goal: &str,
        seed: Int,
        samples: Option<Int>,
        threads: Option<Int>,
        weights: Option<&[u8]>,
    ) -> PyResult<Player> {
        let (level, goal) =
            (level.to_string().parse().map_err(invalid)?, goal.parse().map_err(invalid)?);
        let samples = samples.map(|samples| natural("samples", samples)).transpose()?;
        let settings = PlayerArguments { level, goal, seed: natural("seed", seed)? };
        let weights = weights.map(Weights::from_bytes).transpose().map_err(invalid)?;
        let (used, count) =
            (weights.clone().unwrap_or_else(Weights::built_in), thread_count(threads)?);
        let engine = Engine::new().with_threads(count).with_weights(used.clone());
        let player =
            settings.set(ddz::player::Player::new(used, level).with_threads(count), samples);
        Ok(Player {
            workers: Box::new((engine, player.map_err(invalid)?)),
            settings,
            samples,
            threads,
            weights,
        })
    }

    /// The move to make. It is quicker than `advise`. A search ends after `time` seconds.
    #[pyo3(signature = (view, *, time = None))]
    fn choose(&mut self, view: &SeatView, time: Option<f64>) -> PyResult<String> {
        let player = &mut self.workers.1;
        let chosen = think(self.settings.level, time, |budget| player.choose(&view.0, budget))?;
        Ok(chosen.map_err(invalid)?.spell(view.0.rules()))
    }

    /// The MoveAdvice for `view`. `holdings` adds what the others probably hold, which is slow.
    #[pyo3(signature = (view, *, time = None, holdings = false))]
    fn advise(&mut self, view: &SeatView, time: Option<f64>, holdings: bool) -> Answer {
        let (view, player, samples) = (Some(view.0.clone()), self.settings, self.samples);
        let request = advise::Request { view, holdings, samples, player, ..Default::default() };
        to_record("MoveAdvice", &self.ask(time, request)?)
    }

    /// The BidAdvice for `view`.
    fn bid(&mut self, view: &SeatView) -> Answer {
        let (view, player) = (Some(view.0.clone()), self.settings);
        let request = bid::Request { view, player, ..Default::default() };
        to_record("BidAdvice", &self.ask(None, request)?)
    }

    fn __repr__(&self) -> String {
        format!("<Player of level {}, for goal '{}'>", self.settings.level, self.settings.goal)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let PlayerArguments { level, goal, seed } = self.settings;
        let weights = self.weights.as_ref().map(Weights::to_bytes);
        let arguments = (level.number(), goal.name(), seed, self.samples, self.threads, weights);
        (py.get_type::<Player>(), arguments).into_pyobject(py)
    }
}

impl Player {
    fn ask<O: Op<Reply: Send> + Send>(
        &mut self,
        time: Option<f64>,
        request: O,
    ) -> PyResult<O::Reply> {
        let engine = &mut self.workers.0;
        think(self.settings.level, time, |budget| engine.run(request, budget))?.map_err(invalid)
    }

    /// Its name in a match.
    fn name(&self) -> String {
        let samples = self.samples.unwrap_or(ddz::player::Player::SAMPLES);
        format!("{}:goal={},samples={samples}", self.settings.level, self.settings.goal)
    }
}

/// Starting a thread would take longer than a decision of the network alone.
fn think<T: Send>(
    level: Level,
    time: Option<f64>,
    decide: impl FnOnce(&Budget<'_>) -> T + Send,
) -> PyResult<T> {
    let limits = Limits::new(time, None)?;
    if level == Level::SEARCH { limits.run(decide) } else { limits.run_here(decide) }
}

/// A function from a view to its cards.
#[derive(Clone)]
struct Callable {
    choose: Arc<Py<PyAny>>,
    /// What was raised to end the program, such as KeyboardInterrupt. It ends the match too.
    exit: Arc<OnceLock<PyErr>>,
}

impl Agent for Callable {
    fn play(&mut self, view: &ddz::SeatView, _: &Budget<'_>) -> Result<Move, Fault> {
        let answer = Python::attach(|py| {
            let answer = self.choose.bind(py).call1((SeatView(view.clone()),));
            answer.and_then(|answer| Given::read(&answer)).map_err(|error| {
                let fault = Fault::new("raised", error.to_string());
                if !error.is_instance_of::<PyException>(py) {
                    self.exit.get_or_init(|| error);
                }
                fault
            })
        })?;
        Ok(view.parse_move(&answer.into_move())?)
    }
}

/// The Match of a JSON request, between two names, Players or callables; its faults; its records.
#[pyfunction]
pub fn play_match(
    request: &str,
    entrants: [Object<'_>; 2],
    keep_records: bool,
    time: Option<f64>,
    mut threads: Option<Int>,
) -> PyResult<(Py<PyAny>, Vec<String>, Vec<Record>)> {
    let mut request: arena::Request = api::read(request.as_bytes()).map_err(invalid)?;
    let exit = Arc::new(OnceLock::new());
    for (at, (given, name)) in entrants.iter().zip([&mut request.a, &mut request.b]).enumerate() {
        if let Ok(player) = given.cast::<Player>() {
            let player = player.try_borrow()?;
            (*name, request.weights[at]) = (Some(player.name().into()), player.weights.clone());
        } else if given.is_callable() {
            let agent = Callable { choose: Arc::new(given.clone().unbind()), exit: exit.clone() };
            // It is one object, which may keep state and expects its caller's thread.
            (request.own[at], threads) = (Some(NewAgent::new(move || agent.clone())), Some(1));
        } else {
            *name = Some(given.to_string().into());
        }
    }
    let (mut engine, stays_here) = (engine(0, threads)?, request.own.iter().any(Option::is_some));
    let (mut faults, mut records) = (Vec::new(), Vec::new());
    let play = |budget: &Budget<'_>| {
        let exiting = |_| exit.get().is_some();
        engine.stream(request, &budget.sub_budget(0).with_stop(&exiting), |games| {
            let forfeits = games.iter().filter_map(|game| game.forfeit.as_ref());
            faults.extend(forfeits.take(MAX_FAULTS - faults.len()).map(|it| it.in_lang(lang())));
            records.extend(games.iter().filter(|_| keep_records).map(Played::record).map(Record));
            Continue(())
        })
    };
    let limits = Limits::new(time, None)?;
    let reply = if stays_here { limits.run_here(play) } else { limits.run(play) }?;
    match exit.get() {
        Some(error) => Err(error.clone_ref(entrants[0].py())),
        None => Ok((to_record("Match", &reply.map_err(invalid)?)?, faults, records)),
    }
}

/// The Match of a JSON list of tallies together.
#[pyfunction]
pub fn add_tallies(tallies: &str) -> Answer {
    let changed = |_| bad_value(say!("a match's tally has been changed", "比赛的 tally 被改动过"));
    let tallies: Vec<Tally> = serde_json::from_str(tallies).map_err(changed)?;
    to_record("Match", &arena::Reply::from(tallies.into_iter().sum::<Tally>()))
}
