//! Gives a search its deadline and Ctrl-C as a [`Budget`], and shows that it is alive.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use ddz::Budget;
use ddz::say;
use ddz::text::Message;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::interrupt;
use crate::language::said;

/// Work that ends sooner than this shows no progress.
pub const QUIET_TIME: Duration = Duration::from_millis(300);

/// The time since the first call.
pub fn clock() -> Duration {
    static START: OnceLock<Instant> = OnceLock::new();
    START.get_or_init(Instant::now).elapsed()
}

/// Runs `search` until `time` is up or Ctrl-C is pressed. With `show_progress`, a long search
/// shows a spinner if standard error is a terminal.
pub fn watch<T>(
    time: Option<Duration>,
    show_progress: bool,
    search: impl FnOnce(&Budget<'_>) -> T,
) -> T {
    let (start, spinner) = (show_progress.then(clock), OnceLock::new());
    let stop = |nodes| {
        if let Some(elapsed) = start.map(|start| clock() - start).filter(|&it| it > QUIET_TIME) {
            let (count, seconds) = (HumanCount(nodes), elapsed.as_secs());
            spinner.get_or_init(new_spinner).set_message(said(say!(
                "searching: {count} positions in {seconds} s (Ctrl-C stops)",
                "搜索中: {count} 个局面，{seconds} 秒（按 Ctrl-C 停止）"
            )));
        }
        interrupt::requested()
    };
    let budget = Budget::unlimited().with_stop(&stop);
    let result = search(&time.map_or(budget, |time| budget.with_time(time, clock)));
    if let Some(spinner) = spinner.get() {
        spinner.finish_and_clear();
    }
    result
}

/// A bar on standard error, if that is a terminal, for `total` of `things`.
pub fn counting(total: u64, things: impl Message) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} {prefix} {msg} ({eta})";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(total).with_style(style).with_prefix(said(things))
}

fn new_spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg}");
    let spinner = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}
