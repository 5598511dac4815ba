//! Test files for a problem setter. A program that misreads one rule behaves like the referee with
//! one switch flipped, so each file has cases that tell every such referee from the right one.

use super::{Answer, Case, Contest, Referee, Stress};
use crate::Budget;
use crate::cards::Hand;
use crate::rules::Switch;

const CASES_PER_FILE: usize = 50;
/// Each file's cases are chosen from this many.
const POOL: usize = 600;
/// How many cases of a file are kept for each flipped switch.
const CASES_PER_SWITCH: usize = 2;

impl Stress {
    /// How many files a test set has.
    pub const TEST_FILES: usize = 20;

    /// The input and the answers of test `index`, from 0, in the judge's format, unless `budget`
    /// runs out. Later tests have more cards.
    pub fn test_file(&mut self, index: usize, budget: &Budget<'_>) -> Option<[String; 2]> {
        let most = self.generator.most;
        // The last quarter of the files are of full size.
        let size = (most * (index + 4)).div_ceil(Self::TEST_FILES - 1).min(most);
        let mut pool: Vec<(Case, Answer)> = Vec::new();
        for _ in 0..POOL {
            let case = self.generator.case(size);
            if pool.iter().all(|(other, _)| *other != case) {
                let answer = self.referee.answer(&case, budget)?;
                pool.push((case, answer));
            }
        }
        let mut chosen = Vec::new();
        let rules = self.referee.rules();
        // Roland's problem has so few types of play that nobody adds another by mistake.
        for &switch in
            Switch::ALL.iter().filter(|&&it| self.contest == Contest::Noip || rules.allows(it))
        {
            let mut mistaken = Referee::new(if rules.allows(switch) {
                rules.ban(switch)
            } else {
                rules.allow(switch)
            });
            let tells = |(case, right): &mut (Case, Answer)| {
                mistaken.answer(case, budget).is_some_and(|answer| answer.value != right.value)
            };
            chosen.extend(pool.extract_if(.., tells).take(CASES_PER_SWITCH));
        }
        let room = CASES_PER_FILE.saturating_sub(chosen.len());
        chosen.extend(
            pool.extract_if(.., |(case, answer)| breaks_a_group(case, answer)).take(room / 2),
        );
        chosen.extend(pool.into_iter().take(CASES_PER_FILE.saturating_sub(chosen.len())));
        let (cases, answers): (Vec<Case>, Vec<Answer>) = chosen.into_iter().unzip();
        let answers = answers.iter().map(|answer| self.contest.output(answer.value)).collect();
        (!budget.is_spent(0)).then(|| [self.contest.input(&cases), answers])
    }
}

/// Whether the answer shares one of the first hand's trios or fours between plays that are not
/// chains, which a greedy program never does.
fn breaks_a_group(case: &Case, answer: &Answer) -> bool {
    let own = answer.witness.iter().step_by(case.hands().len()).filter_map(|turn| turn.play());
    let plays: Vec<Hand> = own.filter(|play| play.length() == 1).map(|play| play.cards()).collect();
    let mut groups = case.hands()[0].ranks_with(3);
    groups.any(|rank| plays.iter().filter(|cards| cards.count(rank) > 0).count() > 1)
}
