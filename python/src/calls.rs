//! Long work for a Python caller: within its limits, without the GIL, and until Ctrl-C.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{LazyLock, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use ddz::api::{Engine, Op, Style};
use ddz::{Budget, say};
use pyo3::prelude::*;

use crate::convert::{Int, at_least_one, natural};
use crate::errors::{bad_value, invalid, lang};

/// How often a long call lets Python handle signals.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(25);

/// The `threads` argument, which is all cores by default.
pub fn thread_count(threads: Option<Int>) -> PyResult<usize> {
    let cores = || Ok(thread::available_parallelism().map_or(1, NonZeroUsize::get));
    threads.map_or_else(cores, |threads| at_least_one("threads", threads))
}

/// An engine for the arguments `memory` and `threads`.
pub fn engine(memory: Int, threads: Option<Int>) -> PyResult<Engine> {
    let engine = Engine::new().with_style(Style::default().with_lang(lang())).with_clock(clock);
    Ok(engine.with_memory_mib(natural("memory", memory)?).with_threads(thread_count(threads)?))
}

pub fn clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

fn without_gil<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    Python::attach(|py| py.detach(work))
}

/// The `time` and `nodes` arguments, which limit each search.
#[derive(Clone, Copy)]
pub struct Limits(Duration, u64);

impl Limits {
    pub const NONE: Limits = Limits(Duration::MAX, u64::MAX);

    pub fn new(time: Option<f64>, nodes: Option<Int>) -> PyResult<Limits> {
        if let Some(time) = time.filter(|time| time.is_nan() || *time < 0.0) {
            let words = say!(
                "time must be 0 or more seconds, not {time}",
                "time 应是不小于 0 的秒数，而不是 {time}"
            );
            return Err(bad_value(words));
        }
        let time = time.and_then(|time| Duration::try_from_secs_f64(time).ok());
        let nodes = nodes.map_or(Ok(u64::MAX), |nodes| natural("nodes", nodes))?;
        Ok(Limits(time.unwrap_or(Duration::MAX), nodes))
    }

    /// `budget` with these limits, from now.
    pub fn put_on(self, budget: Budget<'_>) -> Budget<'_> {
        let Limits(time, nodes) = self;
        if time < Duration::MAX { budget.with_time(time, clock) } else { budget }.with_nodes(nodes)
    }

    /// The reply to `request`.
    pub fn ask<O: Op<Reply: Send> + Send>(
        self,
        mut engine: Engine,
        request: O,
    ) -> PyResult<O::Reply> {
        self.run(move |budget| engine.run(request, budget))?.map_err(invalid)
    }

    /// Runs `work` on another thread, because only the main thread sees signals and it must stay
    /// free to look. If a handler raises, the budget ends, and the error follows once `work` has.
    pub fn run<T: Send>(self, work: impl FnOnce(&Budget<'_>) -> T + Send) -> PyResult<T> {
        let cancelled = AtomicBool::new(false);
        let stop = |_| cancelled.load(Relaxed);
        let budget = self.put_on(Budget::unlimited().with_stop(&stop));
        without_gil(|| {
            thread::scope(|scope| {
                let (running, ended) = mpsc::channel::<()>();
                let worker = thread::Builder::new().spawn_scoped(scope, move || {
                    let _running = running;
                    work(&budget)
                })?;
                while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    let signals = Python::attach(|py| py.check_signals());
                    signals.inspect_err(|_| cancelled.store(true, Relaxed))?;
                }
                Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
            })
        })
    }

    /// As [`run`](Self::run), for work of which this thread must do all, or does a share to the end.
    pub fn run_here<T: Send>(self, work: impl FnOnce(&Budget<'_>) -> T + Send) -> PyResult<T> {
        let (last_look, interrupt) = (Mutex::new(Instant::now()), OnceLock::new());
        thread_local!(static IS_CALLER: Cell<bool> = const { Cell::new(false) });
        IS_CALLER.set(true);
        let stop = |_| {
            if IS_CALLER.get()
                && let Ok(mut last_look) = last_look.lock()
                && last_look.elapsed() >= SIGNAL_INTERVAL
            {
                if let Err(error) = Python::attach(|py| py.check_signals()) {
                    interrupt.get_or_init(|| error);
                }
                *last_look = Instant::now();
            }
            interrupt.get().is_some()
        };
        let result = without_gil(|| work(&self.put_on(Budget::unlimited().with_stop(&stop))));
        interrupt.into_inner().map_or(Ok(result), Err)
    }
}

/// The reply to a request of `ddz serve`. Both are JSON.
#[pyfunction]
pub fn answer(
    request: &str,
    time: Option<f64>,
    nodes: Option<Int>,
    memory: Int,
    threads: Option<Int>,
) -> PyResult<String> {
    let mut engine = engine(memory, threads)?;
    Limits::new(time, nodes)?.run(move |budget| engine.answer(request.as_bytes(), budget))
}
