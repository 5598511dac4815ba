//! Long work without the GIL, on all cores, that Ctrl-C can stop.
//!
//! Threads last for one call. A pool would not survive the `fork` of `multiprocessing`.

use std::iter;
use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use ddz::Budget;
use ddz::say;
use pyo3::prelude::*;

use crate::convert::{Int, at_least_one, natural};
use crate::errors::bad_value;

/// How often a long call lets Python handle signals.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(25);

/// The `threads` argument, which is all cores by default.
pub fn thread_count(threads: Option<Int>) -> PyResult<usize> {
    match threads {
        Some(threads) => at_least_one("threads", threads),
        None => Ok(thread::available_parallelism().map_or(1, NonZeroUsize::get)),
    }
}

/// The `time` and `nodes` arguments, which limit each search.
#[derive(Clone, Copy)]
pub struct Limits {
    time: Option<Duration>,
    nodes: Option<u64>,
}

impl Limits {
    pub const NONE: Limits = Limits { time: None, nodes: None };

    pub fn new(time: Option<f64>, nodes: Option<Int>) -> PyResult<Limits> {
        if let Some(time) = time.filter(|time| time.is_nan() || *time < 0.0) {
            return Err(bad_value(say!(
                "time must be 0 or more seconds, not {time}",
                "time 应是不小于 0 的秒数，而不是 {time}"
            )));
        }
        let nodes = nodes.map(|nodes| natural("nodes", nodes)).transpose()?;
        Ok(Limits { time: time.and_then(|time| Duration::try_from_secs_f64(time).ok()), nodes })
    }

    /// Runs `search` with a budget that starts now, and that also ends once `cancelled` says so.
    pub fn apply<T>(
        self,
        cancelled: impl Fn() -> bool + Sync,
        search: impl FnOnce(&Budget<'_>) -> T,
    ) -> T {
        let start = Instant::now();
        let stop = |_| cancelled() || self.time.is_some_and(|time| start.elapsed() >= time);
        let budget = Budget::unlimited().with_stop(&stop);
        search(&self.nodes.map_or(budget, |nodes| budget.with_nodes(nodes)))
    }

    /// Runs `search` within these limits, and raises if a signal handler does.
    pub fn run<T: Send>(
        self,
        py: Python<'_>,
        search: impl FnOnce(&Budget<'_>) -> T + Send,
    ) -> PyResult<T> {
        interruptible(py, |cancelled| self.apply(|| cancelled.load(Relaxed), search))
    }

    /// As [`run`](Self::run), for work that must stay on this thread and checks its budget here.
    pub fn run_here<T: Send>(
        self,
        py: Python<'_>,
        search: impl FnOnce(&Budget<'_>) -> T + Send,
    ) -> PyResult<T> {
        let (last_look, interrupt) = (Mutex::new(Instant::now()), OnceLock::new());
        let interrupted = || {
            if let Ok(mut last_look) = last_look.try_lock()
                && last_look.elapsed() >= SIGNAL_INTERVAL
            {
                if let Err(error) = Python::attach(|py| py.check_signals()) {
                    interrupt.get_or_init(|| error);
                }
                *last_look = Instant::now();
            }
            interrupt.get().is_some()
        };
        let result = py.detach(|| self.apply(interrupted, search));
        interrupt.into_inner().map_or(Ok(result), Err)
    }
}

/// Runs `work` on another thread, because only the main thread sees signals and it must stay free
/// to look. If a handler raises, the flag is set, and the error follows once `work` has stopped.
fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&AtomicBool) -> T + Send,
) -> PyResult<T> {
    let cancelled = &AtomicBool::new(false);
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work(cancelled)
            })?;
            while ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| cancelled.store(true, Relaxed))?;
            }
            Ok(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
        })
    })
}

/// Shares `tasks` among up to `threads` threads, of which this is one.
pub fn share<T>(
    threads: usize,
    tasks: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) + Sync,
) {
    share_with(threads, tasks, || &work);
}

/// As [`share`], but each thread makes its own worker with `new_worker`.
pub fn share_with<T, W: FnMut(T)>(
    threads: usize,
    tasks: impl ExactSizeIterator<Item = T> + Send,
    new_worker: impl Fn() -> W + Sync,
) {
    let threads = threads.min(tasks.len());
    let tasks = Mutex::new(tasks);
    let drain = || iter::from_fn(|| tasks.lock().ok()?.next()).for_each(new_worker());
    thread::scope(|scope| {
        for _ in 1..threads {
            // A thread that cannot start leaves its share to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, drain);
        }
        drain();
    });
}
