//! Shares work out among threads, for the library and its front ends. Not a stable interface.
//!
//! One thread starts no pool, so all of this runs in WebAssembly. If a pool cannot be started, the
//! calling thread does the work alone.

use std::cell::Cell;
use std::sync::mpsc::sync_channel;
use std::sync::{Mutex, PoisonError};
use std::{iter, mem, process};

use rayon::{ThreadPool, ThreadPoolBuilder};

const MOST_THREADS: usize = 1024;
/// A backlog for small results, at which threads seldom wait for a slow task.
pub const BACKLOG: usize = 4 * MOST_THREADS;

/// Gives each of `tasks` to a function made by `new_worker`, one for each thread, and each result
/// to `finish`, on this thread and in order. At most `backlog` tasks are under way or wait for a
/// slower one before them.
///
/// The first error ends it, once the tasks under way and any pending `tasks.next()` have returned.
pub fn in_order<T, R: Send, E, W: FnMut(T) -> R>(
    mut tasks: impl Iterator<Item = T> + Send,
    threads: usize,
    backlog: usize,
    new_worker: impl Fn() -> W + Sync,
    mut finish: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let threads = useful(threads, &tasks);
    let Some(pool) = (threads > 1).then(|| Pool::lend(threads)).flatten() else {
        let mut work = None;
        return tasks.try_for_each(|task| finish(work.get_or_insert_with(&new_worker)(task)));
    };
    // Each task has a channel for its result, and those channels queue up in the tasks' order.
    let (enqueue, results) = sync_channel(backlog);
    let source = Mutex::new(Some((tasks, enqueue)));
    let take = || {
        let mut source = source.lock().ok()?;
        // Any way out but the last drops `enqueue`, which tells this thread that no more will come.
        let (mut tasks, enqueue) = source.take()?;
        let (task, (reply, result)) = (tasks.next()?, sync_channel(1));
        enqueue.send(result).ok()?;
        *source = Some((tasks, enqueue));
        Some((task, reply))
    };
    let drain = |_| {
        let mut work = None;
        for (task, reply) in iter::from_fn(take) {
            let _ = reply.send(work.get_or_insert_with(&new_worker)(task));
        }
    };
    pool.run(threads, drain, || {
        results.into_iter().map_while(|result| result.recv().ok()).try_for_each(finish)
    })
}

/// Gives each of `tasks`, in any order, to a function made by `new_worker`: one for each of up to
/// `threads` threads, of which this is one.
pub fn share<T, W: FnMut(T)>(
    tasks: impl Iterator<Item = T> + Send,
    threads: usize,
    new_worker: impl Fn() -> W + Sync,
) {
    let mut workers = vec![(); useful(threads, &tasks).max(1)];
    let tasks = Mutex::new(tasks.fuse());
    each(&mut workers, |_, ()| iter::from_fn(|| tasks.lock().ok()?.next()).for_each(new_worker()));
}

/// Runs `work` at once for each worker that gets a thread, by its number, and returns the results
/// in order. The first always runs, on this thread.
pub(crate) fn each<W: Send, T: Send>(
    workers: &mut [W],
    work: impl Fn(usize, &mut W) -> T + Sync,
) -> Vec<T> {
    let Some((first, others)) = workers.split_first_mut() else { return Vec::new() };
    let Some(pool) = Pool::lend(others.len()) else { return vec![work(0, first)] };
    let others: Vec<_> = others.iter_mut().map(|worker| Mutex::new((worker, None))).collect();
    let help = |number: usize| {
        let (worker, result) = &mut *others[number].lock().unwrap_or_else(PoisonError::into_inner);
        *result = Some(work(number + 1, worker));
    };
    let first = pool.run(others.len(), help, || work(0, first));
    iter::once(first).chain(others.into_iter().filter_map(|it| it.into_inner().ok()?.1)).collect()
}

/// No more threads than tasks.
fn useful(threads: usize, tasks: &impl Iterator) -> usize {
    threads.min(tasks.size_hint().1.unwrap_or(usize::MAX)).min(MOST_THREADS)
}

thread_local! {
    /// Each thread keeps the pool that it last used. So callers never wait for each other, work
    /// may share out more work, and there is no lock for a `fork` to catch while it is held.
    static IDLE: Cell<Option<Pool>> = const { Cell::new(None) };
}

struct Pool {
    /// Nothing only once it is dropped.
    threads: Option<ThreadPool>,
    /// The process that has the threads. A `fork` copies the pool without them.
    process: u32,
}

impl Pool {
    fn lend(size: usize) -> Option<Pool> {
        if size == 0 || cfg!(target_family = "wasm") {
            return None;
        }
        let (size, process) = (size.min(MOST_THREADS), process::id());
        let fits = |pool: &Pool| {
            pool.process == process
                && pool.threads.iter().any(|it| it.current_num_threads() >= size)
        };
        IDLE.take().filter(fits).or_else(|| {
            let threads = ThreadPoolBuilder::new().num_threads(size).build().ok()?;
            Some(Pool { threads: Some(threads), process })
        })
    }

    /// Runs `help` once on each of `helpers` threads, and meanwhile `lead` on this one.
    fn run<T>(self, helpers: usize, help: impl Fn(usize) + Sync, lead: impl FnOnce() -> T) -> T {
        let threads = self.threads.as_ref().expect("the pool is not yet dropped");
        let result = threads.in_place_scope(|scope| {
            // Unlike a spawned job, this cannot be stolen by a thread that is waiting inside its own.
            scope.spawn_broadcast(|_, thread| {
                if thread.index() < helpers {
                    help(thread.index());
                }
            });
            lead()
        });
        IDLE.set(Some(self));
        result
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        if self.process != process::id() {
            // To stop the threads takes locks, which may have been held at the `fork`.
            mem::forget(self.threads.take());
        }
    }
}

#[cfg(test)]
mod tests;
