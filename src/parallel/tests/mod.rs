use std::sync::Barrier;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;

use super::*;

#[test]
fn results_come_in_order_within_the_backlog_until_an_error() {
    for threads in [0, 1, 2, 5] {
        let (taken, mut due) = (AtomicUsize::new(0), 0);
        let endless = (0..).inspect(|_| _ = taken.fetch_add(1, SeqCst));
        let finish = |square| {
            assert_eq!(square, due * due);
            due += 1;
            // One more may have been taken, and be waiting for room.
            assert!(taken.load(SeqCst) <= due + 8 + 1);
            if due < 500 { Ok(()) } else { Err(due) }
        };
        assert_eq!(in_order(endless, threads, 8, || |task| task * task, finish), Err(500));
    }
}

#[test]
#[should_panic = "task 3"]
fn a_panic_reaches_the_caller() {
    let work = |task| assert!(task != 3, "task {task}");
    let _ = in_order(0.., 2, 4, || work, Ok::<(), ()>);
}

#[test]
fn one_thread_or_one_task_stays_on_this_thread() {
    let here = thread::current().id();
    let work = |_| assert_eq!(thread::current().id(), here);
    for (tasks, threads) in [(9, 1), (1, 9)] {
        share(0..tasks, threads, || work);
        assert_eq!(in_order(0..tasks, threads, 4, || work, Ok::<(), ()>), Ok(()));
    }
    assert!(IDLE.take().is_none());
}

#[test]
fn workers_run_at_once_and_may_share_out_more() {
    let all = Barrier::new(3);
    let sums = each(&mut [10, 20, 30], |number, &mut tasks| {
        all.wait();
        let sum = AtomicUsize::new(0);
        share(1..=tasks, 2, || |task| _ = sum.fetch_add(task, SeqCst));
        (number, sum.into_inner())
    });
    assert_eq!(sums, [(0, 55), (1, 210), (2, 465)]);
}

#[test]
fn a_pool_is_kept_but_not_for_another_process() {
    let helper = || each(&mut [(); 2], |_, ()| thread::current().id())[1];
    let first = helper();
    assert_eq!(helper(), first);
    let mut inherited = IDLE.take().unwrap();
    inherited.process += 1;
    IDLE.set(Some(inherited));
    assert_ne!(helper(), first);
}
