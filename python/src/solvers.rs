//! The exact searches of whole positions: who wins, the proof of it, and the best game against a
//! script.

use std::cell::RefCell;

use ddz::api::{self, Engine};
use ddz::exploit::{ExploitError, Exploiter, Opponent, Policy, Scripted};
use ddz::parallel::share;
use ddz::proof::Proof;
use ddz::solve::{Goal, Valuation, Verdict};
use ddz::{Hand, Move, Play, Rules, Side, say};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::calls::{Limits, engine, thread_count};
use crate::cards::Given;
use crate::convert::{Answer, Int, Item, Keywords, Object, natural, record, spell};
use crate::errors::{at, invalid, raise, wrong_type};
use crate::plays::{read_turn, to_move};
use crate::position::{Position, read_position};
use crate::rules::RulesArg;

/// The Solution of `position`: its verdict, a winning move and the nodes, and what a goal adds.
pub fn solution(
    position: &ddz::Position,
    plain: (Verdict, Option<Move>, u64),
    valued: Option<&Valuation>,
) -> Answer {
    let ((verdict, winning, nodes), rules) = (plain, position.rules());
    let winning = winning.map(|chosen| chosen.spell(rules));
    let winner = verdict.winner(position.side()).map(Side::name);
    let (value, bounds) =
        valued.map(|it| (it.bounds.value(), (it.bounds.least, it.bounds.most))).unzip();
    let best = valued.map(|it| spell(rules, it.best.iter().copied()));
    record("Solution", (verdict.to_string(), winning, nodes, winner, value.flatten(), bounds, best))
}

fn solved(found: api::solve::Found) -> Answer {
    let winning = found.moves.iter().find(|it| it.1 == Verdict::Win).map(|it| it.0);
    solution(&found.position, (found.verdict, winning, found.nodes), found.valuation.as_ref())
}

fn to_solve(position: ddz::Position, goal: &str) -> PyResult<api::solve::Request> {
    let goal = goal.parse().map_err(invalid)?;
    Ok(api::solve::Request { position: position.into(), goal, ..Default::default() })
}

/// Who wins with all hands open, as a Solution for the side to move.
///
/// `position` is a Position, or two or three hands with the first on lead under `rules`
/// ("standard" by default) and any other keywords of Position, such as `handicap` and `wild`.
///
/// A `goal` adds the `value` under best play, and one `best` move or with `all` each of them:
/// "margin" counts the cards that the losers keep, and "points" is 1, doubled for each bomb.
///
/// The result is "unknown" if `time` seconds or `nodes` positions are not enough. `memory` is in
/// MiB: less is slower, never wrong. `threads` defaults to all cores.
#[pyfunction]
#[pyo3(signature = (
    position, rules = None, *, goal = "win", all = false,
    time = None, nodes = None, memory = 1024, threads = None, **setup,
))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn solve(
    position: &Object<'_>,
    rules: Option<RulesArg>,
    goal: &str,
    all: bool,
    time: Option<f64>,
    nodes: Option<Int>,
    memory: Int,
    threads: Option<Int>,
    setup: Option<&Keywords<'_>>,
) -> Answer {
    let mut request = to_solve(read_position(position, rules, setup)?, goal)?;
    request.all = all && request.goal != Goal::Win;
    solved(Limits::new(time, nodes)?.ask(engine(memory, threads)?, request)?.found)
}

/// A Solution for each of `positions`, in order, solving one on each of `threads` threads.
///
/// Each item is what `solve` takes; an (n, seats, 15) array of counts works too, with seat 0 on
/// lead. For games in play, give `VecEnv.positions()`. `time` and `nodes` apply to each position,
/// and the threads share `memory`.
#[pyfunction]
#[pyo3(signature = (positions, rules = None, *, goal = "win", time = None, nodes = None, memory = 1024, threads = None, **setup))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn solve_batch(
    positions: &Object<'_>,
    rules: Option<RulesArg>,
    goal: &str,
    time: Option<f64>,
    nodes: Option<Int>,
    memory: Int,
    threads: Option<Int>,
    setup: Option<&Keywords<'_>>,
) -> PyResult<Vec<Py<PyAny>>> {
    let limits = Limits::new(time, nodes)?;
    let requests = Item::POSITION
        .read_each(positions, |given| to_solve(read_position(given, rules, setup)?, goal))?;
    let threads = thread_count(threads)?.min(requests.len()).max(1);
    let memory = natural::<usize>("memory", memory)? / threads;
    let mut answers = vec![None; requests.len()];
    Limits::NONE.run(|whole| {
        let tasks = requests.into_iter().zip(&mut answers).take_while(|_| !whole.is_spent(0));
        share(tasks, threads, || {
            |(request, answer): (_, &mut _)| {
                // A fresh engine, so that no answer depends on which positions shared a thread.
                let reply =
                    Engine::new().with_memory_mib(memory).run(request, &limits.put_on(*whole));
                *answer = Some(reply.map(|reply: api::solve::Reply| reply.found));
            }
        });
    })?;
    answers.into_iter().flatten().map(|found| solved(found.map_err(invalid)?)).collect()
}

/// The winning side's whole strategy, as the text of a proof file that `ddz verify` also reads.
///
/// The arguments are those of `solve`; with a `goal` it proves the value too. Raises TimeoutError
/// if `time` or `nodes` run out, and ValueError if the proof would be too large.
#[pyfunction]
#[pyo3(signature = (position, rules = None, *, goal = "win", time = None, nodes = None, memory = 1024, threads = None, **setup))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn prove(
    position: &Object<'_>,
    rules: Option<RulesArg>,
    goal: &str,
    time: Option<f64>,
    nodes: Option<Int>,
    memory: Int,
    threads: Option<Int>,
    setup: Option<&Keywords<'_>>,
) -> PyResult<String> {
    let request = api::solve::Request {
        proof: true,
        ..to_solve(read_position(position, rules, setup)?, goal)?
    };
    let mut reply = Limits::new(time, nodes)?.ask(engine(memory, threads)?, request)?;
    match reply.proved.take().expect("a proof was asked for") {
        Ok(proof) => Ok(proof.to_json()),
        Err(cause) if cause.code() == "out-of-budget" => {
            Err(raise::<PyTimeoutError>(cause.code(), cause))
        }
        Err(cause) => Err(invalid(cause)),
    }
}

/// Checks the text of a proof file against every defence, and returns the Claim that it proves.
///
/// Raises ValueError, with the place and the cause, if it is not a proof or a wrong one.
#[pyfunction]
pub fn verify(proof: &str) -> Answer {
    let read =
        Some(Limits::NONE.run_here(|_| Proof::from_json(proof.as_bytes()))?.map_err(invalid)?);
    let reply = Limits::NONE.ask(Engine::new(), api::verify::Request { read, proof: None })?;
    let proof = reply.found.map_or(Ok(reply.proof), |rejection| Err(invalid(rejection)))?;
    let (goal, value) = proof.value().map(|value| (proof.goal().name(), value)).unzip();
    record("Claim", (Position(*proof.start()), proof.winner().name(), goal, value))
}

/// A `policy` argument: the name of a built-in script, or a callable.
pub enum PolicyArg {
    BuiltIn(Policy),
    Callable(Py<PyAny>),
}

impl<'py> FromPyObject<'_, 'py> for PolicyArg {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<PolicyArg> {
        if given.is_callable() {
            return Ok(PolicyArg::Callable(given.to_owned().unbind()));
        }
        let name: &str = given
            .extract()
            .map_err(|_| wrong_type(say!("a name or a callable", "名称或可调用对象"), &given))?;
        name.parse().map(PolicyArg::BuiltIn).map_err(invalid)
    }
}

/// The best game for `hand`, on lead, against `opponent` played by `policy`, as an Exploit.
///
/// `policy` is "roland", "split", or a callable `policy(hand, table)` that returns its move:
/// cards in any form, or "pass". `table` is None on lead. The move must depend on the two
/// arguments alone, and what the callable raises comes out of this call. The player may pass at
/// any time, even on lead. `time`, `nodes` and `memory` are as in `solve`.
#[pyfunction]
#[pyo3(signature = (
    hand, opponent, policy = PolicyArg::BuiltIn(Policy::Roland), rules = RulesArg::ROLAND,
    *, time = None, nodes = None, memory = 1024,
))]
#[pyo3(
    text_signature = "(hand, opponent, policy='roland', rules='roland', *, time=None, nodes=None, memory=1024)"
)]
pub fn exploit(
    hand: &Object<'_>,
    opponent: &Object<'_>,
    policy: PolicyArg,
    rules: RulesArg,
    time: Option<f64>,
    nodes: Option<Int>,
    memory: Int,
) -> Answer {
    let (py, limits) = (hand.py(), Limits::new(time, nodes)?);
    let position = read_position(PyTuple::new(py, [hand, opponent])?.as_any(), Some(rules), None)?;
    let outcome = match policy {
        PolicyArg::BuiltIn(policy) => {
            let (position, policy) = (position.into(), Some(policy.name().into()));
            let request = api::exploit::Request { position, policy, ..Default::default() };
            limits.ask(engine(memory, Some(1))?, request)?.found
        }
        // On the caller's thread, where the callable finds its thread-local state and debugger.
        PolicyArg::Callable(policy) => {
            let mut exploiter = Exploiter::new().with_memory_mib(natural("memory", memory)?);
            let search = |budget: &ddz::Budget<'_>| {
                exploiter.exploit(&position, &mut Callable(&policy), budget)
            };
            limits.run_here(search)?.map_err(|cause| match cause {
                ExploitError::Opponent(error) => error,
                _ => invalid(cause),
            })?
        }
    };
    let (margin, line) = outcome.best.map(|game| (game.margin, spell(rules.0, game.line))).unzip();
    record("Exploit", (margin, line.unwrap_or_default(), outcome.nodes))
}

struct Callable<'a>(&'a Py<PyAny>);

impl Opponent for Callable<'_> {
    type Error = PyErr;

    fn choose(&mut self, rules: Rules, hand: Hand, table: Option<Play>) -> PyResult<Move> {
        let arguments = (hand.to_string(), table.map(|play| rules.spell(play)));
        let answer = Python::attach(|py| Given::read(&self.0.bind(py).call1(arguments)?))?;
        to_move(&answer, rules, table).map_err(|cause| {
            at(say!("the policy, holding {hand}", "策略（手牌 {hand}）"), invalid(cause))
        })
    }
}

/// The move of a built-in `policy`, "split" or "roland", that holds `hand` and faces `table`.
#[pyfunction]
#[pyo3(signature = (hand, table = None, policy = "split", rules = RulesArg::STANDARD))]
#[pyo3(text_signature = "(hand, table=None, policy='split', rules='standard')")]
pub fn reply(
    hand: &Object<'_>,
    table: Option<&Object<'_>>,
    policy: &str,
    rules: RulesArg,
) -> PyResult<String> {
    // A script keeps a table that is costly to fill again for every move.
    thread_local!(static KEPT: RefCell<Option<(Policy, Scripted)>> = const { RefCell::new(None) });
    let policy: Policy = policy.parse().map_err(invalid)?;
    let (hand, table) = read_turn(hand, table, rules.0)?;
    let chosen = KEPT.with_borrow_mut(|kept| {
        kept.take_if(|(kept_policy, _)| *kept_policy != policy);
        kept.get_or_insert_with(|| (policy, policy.opponent())).1.reply(rules.0, hand, table)
    });
    Ok(chosen.spell(rules.0))
}
