//! Works through tasks as they are read: on several threads, in order, and until Ctrl-C.

use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::Duration;
use std::{iter, thread};

use ddz::text::Fault;
use ddz::{parallel, say};

use crate::error::{self, Status};
use crate::interrupt;

/// How often a thread that waits for input looks for Ctrl-C.
const POLL: Duration = Duration::from_millis(50);

/// As [`parallel::in_order`], for tasks that may be slow to arrive. After Ctrl-C no task is begun,
/// and those begun are finished.
pub fn in_order<T: Send + 'static, R: Send, W: FnMut(T) -> R>(
    mut tasks: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    backlog: usize,
    new_worker: impl Fn() -> W + Sync,
    mut finish: impl FnMut(R) -> Result<(), Fault>,
) -> Result<Status, Fault> {
    interrupt::listen();
    let finish = |result| finish(result).inspect_err(|_| interrupt::request());
    if threads == 1 {
        let tasks = iter::from_fn(|| interrupt::exit_during(|| tasks.next()).flatten());
        parallel::in_order(tasks, 1, backlog, new_worker, finish)?;
    } else {
        let (add, queue) = sync_channel(backlog);
        // Never joined, since it may be waiting for input that will not come.
        let reader = thread::Builder::new().spawn(move || tasks.try_for_each(|it| add.send(it)));
        let words =
            say!("cannot start a thread; try --threads 1", "无法启动线程；请用 --threads 1");
        reader.map_err(|cause| error::io(words, &cause))?;
        let tasks = iter::from_fn(move || {
            let mut polls =
                iter::from_fn(|| (!interrupt::requested()).then(|| queue.recv_timeout(POLL)));
            polls.find(|polled| !matches!(polled, Err(RecvTimeoutError::Timeout)))?.ok()
        });
        parallel::in_order(tasks, threads, backlog, new_worker, finish)?;
    }
    Ok(if interrupt::requested() { Status::OutOfBudget } else { Status::Answered })
}

/// Groups `items` into tasks of up to `size`. A task is cut short when the next item has not
/// arrived yet, so that a slow writer gets its answers at once, and at an error, which ends it all.
pub fn tasks<I: Iterator<Item = Result<T, E>>, T, E>(
    items: I,
    size: usize,
    is_ready: impl Fn(&I) -> bool,
) -> impl Iterator<Item = (Vec<T>, Option<E>)> {
    let mut items = Some(items);
    iter::from_fn(move || {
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
