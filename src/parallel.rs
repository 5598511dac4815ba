//! Work on several threads. With one, none is started, so it also runs in WebAssembly. A thread
//! that cannot be started is only missed for its speed.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::mpsc::channel;
use std::thread;

const MOST_THREADS: usize = 1024;

/// Gives each of `tasks` to a function made by `new_worker`, one for each thread, and each result
/// to `finish`, on this thread and in order. The first error ends it.
pub(crate) fn in_order<R: Send, E, W: FnMut(u64) -> R>(
    tasks: Range<u64>,
    threads: usize,
    new_worker: impl Fn() -> W + Sync,
    mut finish: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let threads = tasks.clone().take(threads.min(MOST_THREADS)).count();
    let (mut due, queue) = (tasks.start, Mutex::new(tasks));
    let take = || queue.lock().ok()?.next();
    if threads > 1 {
        thread::scope(|scope| {
            let (sender, results) = channel();
            for sender in std::iter::repeat_n(sender, threads) {
                let (take, new_worker) = (&take, &new_worker);
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    let mut work = new_worker();
                    std::iter::from_fn(take)
                        .try_for_each(|task| sender.send((task, work(task))).ok())
                });
            }
            let mut early = BTreeMap::new();
            for (task, result) in results {
                early.insert(task, result);
                while let Some(result) = early.remove(&due) {
                    finish(result)?;
                    due += 1;
                }
            }
            Ok(())
        })?;
    }
    let mut work = None;
    std::iter::from_fn(take).try_for_each(|task| finish(work.get_or_insert_with(&new_worker)(task)))
}

/// Runs `work` for each worker that gets a thread, by its number, and returns the results in order.
/// The first runs on this thread.
pub(crate) fn each<W: Send, T: Send>(
    workers: &mut [W],
    work: impl Fn(usize, &mut W) -> T + Sync,
) -> Vec<T> {
    let work = &work;
    let Some((first, others)) = workers.split_first_mut() else { return Vec::new() };
    if others.is_empty() {
        return vec![work(0, first)];
    }
    thread::scope(|scope| {
        let start = |(before, worker)| {
            thread::Builder::new().spawn_scoped(scope, move || work(before + 1, worker)).ok()
        };
        let threads: Vec<_> = others.iter_mut().enumerate().filter_map(start).collect();
        let first = work(0, first);
        let joined = threads.into_iter().map(|thread| thread.join());
        let others =
            joined.map(|ended| ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        [first].into_iter().chain(others).collect()
    })
}
