//! Counter-examples for programs that answer the two contest problems.
//!
//! The caller runs the program, since the library starts no process.
//!
//! ```
//! use std::convert::Infallible;
//! use ddz::stress::{Contest, Run, Stress};
//! use ddz::{Budget, Rules};
//!
//! // A program that thinks every hand takes one play.
//! let mut program = |input: &str| {
//!     let cases = input.split(' ').next().unwrap().parse().unwrap();
//!     Ok::<_, Infallible>(Run::finished("1\n".repeat(cases)))
//! };
//! let mut stress = Stress::new(Contest::Noip, Rules::NOIP, 1);
//! let found = stress.find(&mut program, 1000, &Budget::unlimited())?.unwrap();
//! let small = stress.shrink(found, &mut program, &Budget::unlimited())?;
//! assert_eq!((small.case().size(), small.expected.value, small.got), (2, 2, Some(1)));
//! # Ok::<(), Infallible>(())
//! ```

mod case;
mod finding;
mod generate;
mod test_set;

use std::mem::discriminant;

use crate::budget::Budget;
use crate::cards::Hand;
use crate::rules::Rules;
pub use case::{Answer, Case, Contest, Referee};
pub use finding::{Failure, Finding, Run};
use generate::Generator;

/// The most cases in one run of the program, as in NOIP's largest tests.
const CASES_PER_RUN: usize = 100;

/// A seeded search for a case that a program gets wrong. Small cases come first.
pub struct Stress {
    contest: Contest,
    referee: Referee,
    generator: Generator,
    cases_per_run: usize,
    passed: u64,
}

impl Stress {
    /// The same `seed` gives the same cases.
    pub fn new(contest: Contest, rules: Rules, seed: u64) -> Stress {
        let (referee, generator) = (Referee::new(rules), Generator::new(contest, seed));
        Stress { contest, referee, generator, cases_per_run: CASES_PER_RUN, passed: 0 }
    }

    /// Lets a hand have up to `most` cards. The default is 23 for NOIP. For roland it is 15, and 10
    /// for the player unless the hand is nearly one straight.
    #[must_use]
    pub fn with_cards(mut self, most: usize) -> Stress {
        self.generator.set_cards(most);
        self
    }

    /// How many cases the program has answered rightly.
    pub fn passed(&self) -> u64 {
        self.passed
    }

    /// Gives inputs to `program` until it fails, `cases` have passed or `budget` is spent.
    pub fn find<E>(
        &mut self,
        program: &mut impl FnMut(&str) -> Result<Run, E>,
        cases: u64,
        budget: &Budget<'_>,
    ) -> Result<Option<Finding>, E> {
        while self.passed < cases && !budget.is_spent(0) {
            // The first run has one case, so that a program that cannot answer at all fails fast.
            let wanted = if self.passed == 0 { 1 } else { self.cases_per_run };
            let batch = self
                .generator
                .batch(wanted.min((cases - self.passed).try_into().unwrap_or(wanted)));
            let Some(answers) = self.referee.answers(&batch, budget) else { break };
            if let Some(found) = self.check(&batch, &answers, program)?
                && let Some(found) = self.isolate(found, &batch, &answers, program, budget)?
            {
                return Ok(Some(found));
            }
            self.passed += if budget.is_spent(0) { 0 } else { batch.len() as u64 };
        }
        Ok(None)
    }

    /// Makes `found` smaller, for as long as the program fails in the same way and `budget` lasts.
    pub fn shrink<E>(
        &mut self,
        mut found: Finding,
        program: &mut impl FnMut(&str) -> Result<Run, E>,
        budget: &Budget<'_>,
    ) -> Result<Finding, E> {
        'smaller: loop {
            let inputs = match &found.cases[..] {
                [case] => fewer_cards(case).into_iter().map(|case| vec![case]).collect(),
                cases => fewer_cases(cases, found.index),
            };
            for cases in inputs.iter().take_while(|_| !budget.is_spent(0)) {
                let Some(answers) = self.referee.answers(cases, budget) else { break };
                let again = self.check(cases, &answers, program)?;
                if let Some(again) =
                    again.filter(|it| discriminant(&it.fault) == discriminant(&found.fault))
                {
                    found = again;
                    continue 'smaller;
                }
            }
            return Ok(found);
        }
    }

    fn check<E>(
        &self,
        cases: &[Case],
        answers: &[Answer],
        program: &mut impl FnMut(&str) -> Result<Run, E>,
    ) -> Result<Option<Finding>, E> {
        Ok(program(&self.contest.input(cases))?.judge(self.contest, cases, answers))
    }

    /// Looks for one case of a failed batch that fails alone. A program that keeps state from one
    /// case to the next fails only on several, and one that is merely slow does not fail at all.
    fn isolate<E>(
        &mut self,
        found: Finding,
        batch: &[Case],
        answers: &[Answer],
        program: &mut impl FnMut(&str) -> Result<Run, E>,
        budget: &Budget<'_>,
    ) -> Result<Option<Finding>, E> {
        if batch.len() == 1 {
            return Ok(Some(found));
        }
        // A program that dies takes its unwritten answers with it, so a later case may be to blame.
        let last = if found.fault == Failure::Wrong { found.index + 1 } else { batch.len() };
        for at in (found.suspect..last).take_while(|_| !budget.is_spent(0)) {
            if let Some(alone) = self.check(&batch[at..=at], &answers[at..=at], program)? {
                return Ok(Some(alone));
            }
        }
        if found.fault == Failure::TimedOut {
            self.cases_per_run = self.cases_per_run.div_ceil(4);
            return Ok(None);
        }
        Ok(Some(found))
    }
}

/// `cases` up to the failing one, then with ever shorter stretches left out.
fn fewer_cases(cases: &[Case], failing: usize) -> Vec<Vec<Case>> {
    let lengths =
        std::iter::successors(Some(cases.len() / 2), |&length| (length > 1).then_some(length / 2));
    let stretches = lengths.flat_map(|length| {
        (0..cases.len()).step_by(length).map(move |start| start..start + length)
    });
    let stretches = std::iter::once(failing + 1..cases.len())
        .filter(|after| !after.is_empty())
        .chain(stretches);
    let without = |stretch: std::ops::Range<usize>| {
        let kept = cases.iter().enumerate().filter(|(index, _)| !stretch.contains(index));
        kept.map(|(_, case)| case.clone()).collect()
    };
    stretches.map(without).collect()
}

/// `case` without half a hand, a rank, a card, or else any two of the last two kinds: a fault often
/// needs its cards to come out even, and survives only the loss of two.
fn fewer_cards(case: &Case) -> Vec<Case> {
    let hands = || case.hands().iter().copied().enumerate();
    let halves = hands().flat_map(|(seat, hand)| {
        let low = hand
            .cards()
            .take(hand.len() / 2)
            .fold(Hand::EMPTY, |low, rank| low.plus(Hand::of(rank, 1)));
        [(seat, low), (seat, hand.minus(low))]
    });
    let groups = hands().flat_map(|(seat, hand)| {
        hand.ranks_with(2).map(move |rank| (seat, Hand::of(rank, hand.count(rank))))
    });
    let cards = hands()
        .flat_map(|(seat, hand)| hand.ranks_with(1).map(move |rank| (seat, Hand::of(rank, 1))));
    let parts: Vec<(usize, Hand)> = groups.chain(cards).collect();
    let without = |case: &Case, (seat, cards): (usize, Hand)| {
        let mut hands = case.0.clone();
        hands[seat] =
            hands[seat].checked_sub(cards).filter(|left| !left.is_empty() && !cards.is_empty())?;
        Some(Case(hands))
    };
    let pairs = parts.iter().enumerate().flat_map(|(index, &first)| {
        parts[index..].iter().filter_map(move |&second| without(&without(case, first)?, second))
    });
    halves
        .chain(parts.iter().copied())
        .filter_map(|part| without(case, part))
        .chain(pairs)
        .collect()
}
