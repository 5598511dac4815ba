//! Shares work out among threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::evaluator::Evaluator;
use crate::budget::Budget;
use crate::parallel::each;

const JOBS_PER_CHECK: usize = 4;

/// The threads of one search, and the budget that they share.
pub(super) struct Crew<'a> {
    evaluators: &'a mut [Evaluator],
    budget: &'a Budget<'a>,
    /// The jobs begun, which the budget counts as positions.
    jobs: u64,
}

impl<'a> Crew<'a> {
    pub fn new(evaluators: &'a mut [Evaluator], budget: &'a Budget<'a>) -> Self {
        Crew { evaluators, budget, jobs: 0 }
    }

    /// The result for each job, in order whichever thread did it, unless the budget runs out.
    pub fn map<J: Sync, T: Send>(
        &mut self,
        jobs: &[J],
        work: impl Fn(&mut Evaluator, &J) -> T + Sync,
    ) -> Option<Vec<T>> {
        let (next, budget, before) = (AtomicUsize::new(0), self.budget, self.jobs);
        self.jobs += jobs.len() as u64;
        let threads = self.evaluators.len().min(jobs.len().div_ceil(JOBS_PER_CHECK));
        let parts = each(&mut self.evaluators[..threads], |_, evaluator| {
            let mut done = Vec::new();
            loop {
                let first = next.fetch_add(JOBS_PER_CHECK, Ordering::Relaxed);
                if first >= jobs.len() || budget.is_spent(before + first as u64) {
                    return done;
                }
                let taken = jobs.iter().enumerate().skip(first).take(JOBS_PER_CHECK);
                done.extend(taken.map(|(number, job)| (number, work(evaluator, job))));
            }
        });
        let mut done: Vec<(usize, T)> = parts.into_iter().flatten().collect();
        done.sort_by_key(|&(number, _)| number);
        (done.len() == jobs.len()).then(|| done.into_iter().map(|(_, result)| result).collect())
    }
}
