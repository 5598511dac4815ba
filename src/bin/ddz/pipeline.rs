//! Works through a stream of tasks on several threads, in order and in bounded memory.

use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use ddz::say;
use ddz::text::Fault;

use crate::error::{self, Status};
use crate::interrupt;

/// How often a thread that waits for input looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

pub struct Pipeline {
    pub threads: usize,
    /// How many tasks may be under way or waiting for a slower one before them.
    pub backlog: usize,
}

impl Pipeline {
    /// Gives each task to a function made by `new_worker`, one for each thread, and each result to
    /// `finish`, on this thread. After Ctrl-C no task is begun, and those begun are finished.
    pub fn run<T: Send + 'static, R: Send + 'static, W: FnMut(T) -> R>(
        self,
        mut tasks: impl Iterator<Item = T> + Send + 'static,
        new_worker: impl Fn() -> W + Sync,
        mut finish: impl FnMut(R) -> Result<(), Fault>,
    ) -> Result<Status, Fault> {
        interrupt::listen();
        if self.threads > 1 {
            self.run_on_threads(tasks, new_worker, finish)?;
        } else {
            let mut work = new_worker();
            while let Some(task) = interrupt::exit_during(|| tasks.next()).flatten() {
                finish(work(task))?;
            }
        }
        Ok(if interrupt::requested() { Status::OutOfBudget } else { Status::Answered })
    }

    fn run_on_threads<T: Send + 'static, R: Send + 'static, W: FnMut(T) -> R>(
        self,
        tasks: impl Iterator<Item = T> + Send + 'static,
        new_worker: impl Fn() -> W + Sync,
        finish: impl FnMut(R) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        // Each task has a channel for its result, and those channels queue up in input order.
        let (add_task, queue) = sync_channel(self.backlog);
        let (add_result, results) = sync_channel(self.backlog);
        let read = move || {
            for task in tasks {
                let (reply, result) = sync_channel(1);
                if add_result.send(result).is_err() || add_task.send((task, reply)).is_err() {
                    break;
                }
            }
        };
        // Never joined, since it may be waiting for input that will not come.
        thread::Builder::new().spawn(read).map_err(no_thread)?;
        thread::scope(|scope| {
            // The workers own the queue, so when they stop, the tasks left in it are dropped.
            let started = std::iter::repeat_n(Arc::new(Mutex::new(queue)), self.threads)
                .try_for_each(|queue| {
                    let new_worker = &new_worker;
                    let work = move || {
                        let mut work = new_worker();
                        while let Some((task, reply)) = queue.lock().ok().and_then(|q| take(&q)) {
                            let _ = reply.send(work(task));
                        }
                    };
                    thread::Builder::new().spawn_scoped(scope, work).map(drop).map_err(no_thread)
                });
            let mut in_order = std::iter::from_fn(move || receive(&results)?.recv().ok());
            started
                .and_then(|()| in_order.try_for_each(finish))
                .inspect_err(|_| interrupt::request())
        })
    }
}

/// Groups `items` into tasks of up to `size`. A task is cut short when the next item has not
/// arrived yet, so that a slow writer gets its answers at once, and at an error, which ends it all.
pub fn tasks<I: Iterator<Item = Result<T, E>>, T, E>(
    items: I,
    size: usize,
    is_ready: impl Fn(&I) -> bool,
) -> impl Iterator<Item = (Vec<T>, Option<E>)> {
    let mut items = Some(items);
    std::iter::from_fn(move || {
        let (source, mut task) = (items.as_mut()?, Vec::new());
        while task.is_empty() || task.len() < size && is_ready(source) {
            match source.next() {
                Some(Ok(item)) => task.push(item),
                last => {
                    items = None;
                    return Some((task, last.and_then(Result::err)));
                }
            }
        }
        Some((task, None))
    })
}

fn take<T>(queue: &Receiver<T>) -> Option<T> {
    if interrupt::requested() { None } else { receive(queue) }
}

/// The next item, unless there are no more, or none has come and the user has pressed Ctrl-C.
fn receive<T>(queue: &Receiver<T>) -> Option<T> {
    loop {
        match queue.recv_timeout(POLL) {
            Err(RecvTimeoutError::Timeout) if !interrupt::requested() => {}
            received => return received.ok(),
        }
    }
}

fn no_thread(cause: std::io::Error) -> Fault {
    error::io(
        say!("cannot start a thread; try a lower --threads", "无法启动线程；请调低 --threads"),
        &cause,
    )
}
