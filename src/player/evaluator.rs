//! Asks the networks about moves and positions, on one thread or several.

use std::sync::Mutex;

use super::features::{Features, Situation, describe_hand, describe_position, describe_seat};
use super::shape::Shapes;
use super::state::State;
use super::value::Value;
use super::weights::{BIDDER, CRITICS, POLICIES, Pass};
use super::{Goal, Weights};
use crate::budget::Budget;
use crate::cards::Hand;
use crate::game::{Move, Side};
use crate::parallel::each;
use crate::rules::{Kind, Rules};

/// The policy's usual error in the gap between two moves.
pub(super) const POLICY_ERROR: f32 = 0.03;
const JOBS_PER_CHECK: usize = 4;

/// A move, and its worth to the mover's side by the stake before it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scored {
    pub chosen: Move,
    pub value: Value,
    pub utility: f32,
    /// The standard error of the gap between its chance and the best move's.
    pub error: f32,
}

impl Scored {
    pub fn new(chosen: Move) -> Scored {
        Scored { chosen, value: Value::default(), utility: 0.0, error: POLICY_ERROR }
    }
}

/// The networks, with the caches of one thread.
pub(super) struct Evaluator {
    pub weights: Weights,
    pub rules: Rules,
    pub shapes: Shapes,
    pub features: Features,
    pub pass: Pass,
    scored: Vec<Scored>,
}

impl Evaluator {
    pub fn new(weights: Weights, rules: Rules) -> Evaluator {
        let (features, pass, scored) = Default::default();
        Evaluator { weights, rules, shapes: Shapes::new(rules), features, pass, scored }
    }

    /// Whether the rules have every type of play that training had. Finer points seldom arise.
    pub fn knows_rules(&self) -> bool {
        Kind::ALL.iter().all(|&kind| self.rules.allows_kind(kind))
    }

    /// The policy's view of every legal move, in the order of the rules.
    pub fn score(&mut self, state: &State, goal: Goal) -> &mut [Scored] {
        self.list(state);
        self.score_listed(state, goal);
        &mut self.scored
    }

    /// As [`score`](Self::score), but nothing if there is only one move.
    pub fn score_choice(&mut self, state: &State, goal: Goal) -> Result<&mut [Scored], Move> {
        self.list(state);
        if let [only] = self.scored[..] {
            return Err(only.chosen);
        }
        self.score_listed(state, goal);
        Ok(&mut self.scored)
    }

    /// The policy's move, in a game that is not over.
    pub fn best(&mut self, state: &State, goal: Goal) -> Move {
        match self.score_choice(state, goal) {
            Ok(scored) => best_of(scored).map_or(Move::Pass, |best| best.chosen),
            Err(only) => only,
        }
    }

    fn list(&mut self, state: &State) {
        self.scored.clear();
        state.position.for_each_move(|chosen| self.scored.push(Scored::new(chosen)));
    }

    fn score_listed(&mut self, state: &State, goal: Goal) {
        let Evaluator { weights, features, pass, .. } = self;
        let (policy, hand) =
            (&weights.networks[POLICIES + state.role()], state.position.mover_hand());
        let situation = Situation::new(state, self.shapes.of(hand));
        features.rows.clear();
        situation.describe(goal, features);
        policy.begin(pass, &features.rows);
        for scored in &mut self.scored {
            let chosen = scored.chosen;
            let after = match chosen.cards() == hand {
                true => Value::of_finished(&state.after(chosen), state.position.side()),
                false => None,
            };
            scored.value = after
                .unwrap_or_else(|| {
                    features.rows.clear();
                    let rest = self.shapes.of(hand.minus(chosen.cards()));
                    situation.describe_move(chosen, &rest, features);
                    Value::from_outputs(policy.outputs(pass, 0, &features.rows))
                })
                .staked(state.growth(chosen));
            // Going out is certain, and comes before an estimate that rounds to the same.
            scored.utility = scored.value.utility(goal) + if after.is_some() { 1e-3 } else { 0.0 };
        }
    }

    /// The critic's view of a game of three, for `side`, by the stake so far.
    pub fn appraise(&mut self, state: &State, goal: Goal, side: Side) -> Value {
        Value::of_finished(state, side).unwrap_or_else(|| {
            self.describe_for_critic(state, goal);
            self.value(CRITICS + state.turn()).passed(Side::Landlord, side)
        })
    }

    /// The worth of 17 cards as the landlord's, before the kitty is seen.
    pub fn appraise_hand(&mut self, dealt: Hand) -> Value {
        self.describe_for_bidder(dealt);
        self.value(BIDDER)
    }

    pub fn describe_for_critic(&mut self, state: &State, goal: Goal) {
        let shapes = [0, 1, 2].map(|seat| self.shapes.of(state.hand(seat)));
        self.features.rows.clear();
        (0..3).for_each(|seat| describe_seat(seat, &shapes[seat], &mut self.features));
        describe_position(state, goal, &shapes, &mut self.features);
    }

    pub fn describe_for_bidder(&mut self, dealt: Hand) {
        self.features.rows.clear();
        describe_hand(&self.shapes.of(dealt), 0, &mut self.features);
    }

    /// A network's view of what was last described.
    fn value(&mut self, network: usize) -> Value {
        let network = &self.weights.networks[network];
        network.begin(&mut self.pass, &[]);
        Value::from_outputs(network.outputs(&mut self.pass, 0, &self.features.rows))
    }
}

/// The first of the best.
pub(super) fn best_of(scored: &[Scored]) -> Option<&Scored> {
    scored.iter().reduce(|best, next| if next.utility > best.utility { next } else { best })
}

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
        let (budget, before) = (self.budget, self.jobs);
        self.jobs += jobs.len() as u64;
        let mut results: Vec<Option<T>> = jobs.iter().map(|_| None).collect();
        let tasks = jobs.chunks(JOBS_PER_CHECK).zip(results.chunks_mut(JOBS_PER_CHECK));
        let threads = self.evaluators.len().min(tasks.len());
        let tasks = Mutex::new(tasks.zip((before..).step_by(JOBS_PER_CHECK)));
        let take = || tasks.lock().ok()?.next();
        each(&mut self.evaluators[..threads], |_, evaluator| {
            while let Some(((jobs, results), _)) =
                take().filter(|&(_, begun)| !budget.is_spent(begun))
            {
                results.iter_mut().zip(jobs).for_each(|(it, job)| *it = Some(work(evaluator, job)));
            }
        });
        results.into_iter().collect()
    }
}
