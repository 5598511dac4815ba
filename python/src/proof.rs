//! Proofs of who wins.

use ddz::proof::{BuildError, Proof};
use ddz::text::Problem;
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

use crate::convert::{Int, Object, record};
use crate::errors::{invalid, raise};
use crate::position::{Position, read_position};
use crate::rules::RulesArg;
use crate::solve::new_solver;
use crate::threads::Limits;

/// The winning side's whole strategy, as the text of a proof file that `ddz verify` also reads.
///
/// The arguments are those of `solve`. Raises TimeoutError if `time` or `nodes` run out, and
/// ValueError if the proof would be too large.
#[pyfunction]
#[pyo3(signature = (position, rules = None, *, time = None, nodes = None, memory = 1024, threads = None))]
pub fn prove(
    position: &Object<'_>,
    rules: Option<RulesArg>,
    time: Option<f64>,
    nodes: Option<Int>,
    memory: Int,
    threads: Option<Int>,
) -> PyResult<String> {
    let (py, start) = (position.py(), read_position(position, rules)?);
    let mut solver = new_solver(memory, threads)?;
    let built = Limits::new(time, nodes)?.run(py, move |budget| {
        Proof::build(&mut solver, &start, budget).map(|proof| proof.to_json())
    })?;
    built.map_err(|cause| match cause {
        BuildError::OutOfBudget => raise::<PyTimeoutError>(cause.code(), cause),
        _ => invalid(cause),
    })
}

/// Checks the text of a proof file against every defence, and returns the Claim that it proves.
///
/// Raises ValueError, with the place and the cause, if it is not a proof or a wrong one.
#[pyfunction]
pub fn verify<'py>(py: Python<'py>, proof: &str) -> PyResult<Object<'py>> {
    // A check that is stopped raises what the signal handler did, so it claims nothing.
    let (start, winner) = Limits::NONE.run(py, |budget| {
        let proof = Proof::from_json(proof.as_bytes()).map_err(invalid)?;
        proof.verify_within(budget).map(|_| (*proof.start(), proof.winner())).map_err(invalid)
    })??;
    record(py, "Claim", (Position(start), winner.name()))
}
