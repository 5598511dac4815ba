//! Duplicate matches, in which an entrant may be written in Python.

use std::ops::ControlFlow::Continue;
use std::sync::OnceLock;

use ddz::api::arena::Reply;
use ddz::arena::{Agent, Bot, Failure, Match, Played, Tally};
use ddz::player::Weights;
use ddz::text::Message;
use ddz::{Budget, Move, say};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::cards::Given;
use crate::convert::{Int, Object, at_least_one, natural};
use crate::errors::{bad_value, invalid, lang};
use crate::game::BiddingArg;
use crate::player::{Player, Settings};
use crate::plays::to_move;
use crate::records::Record;
use crate::replies::to_record;
use crate::rules::RulesArg;
use crate::threads::{Limits, thread_count};
use crate::view::SeatView;

/// The most forfeits that are described. The rest are only counted.
const MAX_FAULTS: usize = 100;

/// The name of a built-in agent, a [`Player`], or a callable from a view to its cards.
pub enum Entrant {
    Bot(Bot),
    Player(Settings),
    Callable(Py<PyAny>),
}

impl<'py> FromPyObject<'_, 'py> for Entrant {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Entrant> {
        if let Ok(player) = given.cast::<Player>() {
            Ok(Entrant::Player(player.try_borrow()?.settings.clone()))
        } else if given.is_callable() {
            Ok(Entrant::Callable(given.to_owned().unbind()))
        } else {
            given.extract::<&str>()?.parse().map(Entrant::Bot).map_err(invalid)
        }
    }
}

struct Callable<'a> {
    choose: &'a Py<PyAny>,
    /// What was raised to end the program, such as KeyboardInterrupt. It ends the match too.
    exit: &'a OnceLock<PyErr>,
}

impl Agent for Callable<'_> {
    fn play(&mut self, view: &ddz::SeatView, _: &Budget<'_>) -> Result<Move, Failure> {
        let answer = Python::attach(|py| {
            let answer = self.choose.bind(py).call1((SeatView(view.clone()),));
            answer.and_then(|answer| Given::read(&answer)).map_err(|error| {
                let said = error.to_string();
                if !error.is_instance_of::<PyException>(py) {
                    self.exit.get_or_init(|| error);
                }
                Failure::new("raised", said.phrase())
            })
        })?;
        Ok(to_move(&answer, view.rules(), view.table())?)
    }
}

/// A Match without its faults and records, and then those.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn play_match<'py>(
    py: Python<'py>,
    entrants: [Entrant; 2],
    deals: Int,
    first: Int,
    seed: Int,
    bidding: BiddingArg,
    rules: RulesArg,
    keep_records: bool,
    time: Option<f64>,
    threads: Option<Int>,
) -> PyResult<(Object<'py>, Vec<String>, Vec<Record>)> {
    let (start, count): (u64, u64) = (natural("first", first)?, at_least_one("deals", deals)?);
    let deals = start..natural("first + deals", first + Int::from(count))?;
    let duel = bidding.0.into_iter().fold(Match::new(rules.0), Match::with_bidding);
    let (duel, threads) = (duel.with_seed(natural("seed", seed)?), thread_count(threads)?);
    let (exit, weights) = (OnceLock::new(), Weights::built_in());
    let new_agent = |entrant: usize| -> Box<dyn Agent + '_> {
        match &entrants[entrant] {
            Entrant::Bot(bot) => bot.agent(&weights),
            Entrant::Player(settings) => Box::new(settings.player()),
            Entrant::Callable(choose) => Box::new(Callable { choose, exit: &exit }),
        }
    };
    let (mut faults, mut records) = (Vec::new(), Vec::new());
    let mut play = |duel: Match, budget: &Budget<'_>| {
        let exiting = |_| exit.get().is_some();
        duel.play(deals.clone(), new_agent, &budget.sub_budget(0).with_stop(&exiting), |games| {
            let forfeits = games.iter().filter_map(|game| game.forfeit.as_ref());
            let room = MAX_FAULTS - faults.len();
            faults.extend(forfeits.take(room).map(|forfeit| forfeit.in_lang(lang()).to_string()));
            records.extend(games.iter().filter(|_| keep_records).map(Played::record).map(Record));
            Continue(())
        })
    };
    let limits = Limits::new(time, None)?;
    // An agent in Python is one object, which may keep state and expects its caller's thread.
    let tally = match entrants.iter().any(|entrant| matches!(entrant, Entrant::Callable(_))) {
        true => limits.run_here(py, |budget| play(duel, budget))?,
        false => limits.run(py, |budget| play(duel.with_threads(threads), budget))?,
    };
    match exit.into_inner() {
        Some(error) => Err(error),
        None => Ok((to_record(py, "Match", &Reply::new(tally))?, faults, records)),
    }
}

/// The Match of a JSON list of tallies together.
#[pyfunction]
pub fn add_tallies<'py>(py: Python<'py>, tallies: &str) -> PyResult<Object<'py>> {
    let tallies: Vec<Tally> = serde_json::from_str(tallies).map_err(|_| {
        bad_value(say!("a match's tally has been changed", "比赛的 tally 被改动过"))
    })?;
    to_record(py, "Match", &Reply::new(tallies.into_iter().sum()))
}
