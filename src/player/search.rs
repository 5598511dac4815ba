//! Plays the best candidates out in sampled worlds, and corrects the policy's values by the result.

use super::Goal;
use super::choice::{POLICY_ERROR, Scored};
use super::crew::Crew;
use super::evaluator::Evaluator;
use super::inference::{Sampler, World};
use super::state::State;
use super::value::Value;
use crate::game::{Move, Side};

/// The policy's best moves are searched, if they are within this of its first.
const WINDOW: f32 = 0.3;
const MOST_CANDIDATES: usize = 8;
/// A playout is the critic's values along it, each weighing this much of the one before.
const LAMBDA: f32 = 0.9;
/// It ends when the rest could not change much.
const NEGLIGIBLE: f32 = 0.02;
/// The usual error in the gap between two moves after an endless search, which takes the others to
/// play as the policy does.
const MODEL_ERROR: f32 = 0.012;
/// How far playouts are believed at best: in a game whose moves are known, and in one joined midway.
const FAITH: [f32; 2] = [0.95, 0.6];
/// Midway, the worlds flatter the mover: the others' real hands are better knit than any that are
/// dealt by rank. So their chance counts for half when its variance among them is this much.
const MIDWAY_SPREAD: f32 = 0.01;
/// A candidate is dropped when it would need this many standard errors to gain even so little.
const DROPPED_AT: f32 = 2.0;
const WORTH_FINDING: f32 = 0.01;
/// The samples before anything is concluded, and before a lone candidate's chance is good enough.
const FEWEST_SAMPLES: f32 = 24.0;
const ENOUGH_FOR_A_CHANCE: f32 = 100.0;
/// The policy's chance is as good as this many samples.
const PRIOR_SAMPLES: f32 = 4.0;

struct Candidate {
    /// Its place among the moves.
    place: usize,
    prior: Scored,
    /// A result for each world up to the one at which it was dropped.
    results: Vec<Value>,
    dropped: bool,
}

pub(super) struct Search {
    goal: Goal,
    candidates: Vec<Candidate>,
    /// The candidate that is never dropped.
    kept: Option<Move>,
    weights: Vec<f32>,
    is_midway: bool,
}

impl Search {
    /// `moves` are sorted, best first. `kept` is searched to the end however bad it looks.
    pub fn new(moves: &[Scored], goal: Goal, kept: Option<Move>) -> Search {
        let best = moves.first().map_or(0.0, |first| first.utility);
        let candidates = moves.iter().enumerate().filter(|&(place, scored)| {
            place < MOST_CANDIDATES && scored.utility > best - WINDOW || Some(scored.chosen) == kept
        });
        let candidate =
            |(place, &prior)| Candidate { place, prior, results: Vec::new(), dropped: false };
        let candidates = candidates.map(candidate).collect();
        Search { goal, candidates, kept, weights: Vec::new(), is_midway: false }
    }

    /// Searches until one candidate is left, and its chance is known if `chances` are wanted; or
    /// until the samples or the budget run out.
    pub fn run(&mut self, mut sampler: Sampler<'_>, crew: &mut Crew<'_>, chances: bool) {
        self.is_midway = !sampler.evidence.is_known();
        loop {
            let live = self.candidates.iter().filter(|candidate| !candidate.dropped);
            let moves: Vec<Move> = live.map(|candidate| candidate.prior.chosen).collect();
            if moves.len() < 2 && !(chances && self.samples() < ENOUGH_FOR_A_CHANCE) {
                return;
            }
            let Some(worlds) = sampler.next_round(crew) else { return };
            let Some(results) = crew.map(&worlds, |evaluator, World { state, .. }| {
                let play = |&first: &Move| play_out(evaluator, *state, first, self.goal);
                moves.iter().map(play).collect::<Vec<Value>>()
            }) else {
                return;
            };
            self.weights.extend(worlds.iter().map(|world| world.weight));
            let live = self.candidates.iter_mut().filter(|candidate| !candidate.dropped);
            for (column, candidate) in live.enumerate() {
                candidate.results.extend(results.iter().map(|row| row[column]));
            }
            if self.samples() >= FEWEST_SAMPLES {
                self.drop_the_hopeless();
            }
        }
    }

    /// Puts what was found into the `moves` that the search began with. The rest keep their
    /// distance from the policy's first, and stay behind the best.
    pub fn correct(&self, moves: &mut [Scored]) {
        let Some(leader) = self.leader().filter(|_| self.samples() > 0.0) else { return };
        let total = self.samples();
        let results = leader.results.iter().zip(self.weights.iter().map(|weight| weight / total));
        let mean = results.clone().fold(Value::default(), |sum, (&value, w)| sum + value * w);
        let spread: f32 = results.map(|(value, w)| square(value.win - mean.win) * w).sum();
        let doubt = if self.is_midway { spread / MIDWAY_SPREAD } else { 0.0 };
        let trust = total / (total + PRIOR_SAMPLES) / (1.0 + doubt);
        let gaps: Vec<_> = self.candidates.iter().map(|other| self.gap(other, leader)).collect();
        let by_policy = self.candidates[0].prior.value - gaps[0].0;
        let anchor = mean * trust + by_policy * (1.0 - trust);
        let shift = anchor + gaps[0].0 - self.candidates[0].prior.value;
        let behind = anchor.win + gaps.iter().map(|(gap, _)| gap.win).fold(0.0, f32::max);
        for scored in moves.iter_mut() {
            let stakes = scored.value.stakes();
            scored.value =
                Value::of((scored.value.win + shift.win).clamp(0.0, behind.max(0.0)), stakes);
        }
        for (candidate, (gap, error)) in self.candidates.iter().zip(gaps) {
            let scored = &mut moves[candidate.place];
            (scored.value, scored.error) = (anchor + gap, error);
        }
    }

    fn samples(&self) -> f32 {
        self.weights.iter().sum()
    }

    /// The best of the candidates that have a result for every world.
    fn leader(&self) -> Option<&Candidate> {
        self.candidates.iter().filter(|candidate| !candidate.dropped).reduce(|best, next| {
            if self.gap(next, best).0.utility(self.goal) > 0.0 { next } else { best }
        })
    }

    fn drop_the_hopeless(&mut self) {
        let Some(leader) = self.leader() else { return };
        let is_hopeless = |other: &Candidate| {
            let (gap, error) = self.gap(other, leader);
            gap.utility(self.goal) + DROPPED_AT * error < WORTH_FINDING
                && other.place != leader.place
                && Some(other.prior.chosen) != self.kept
        };
        let hopeless: Vec<bool> = self.candidates.iter().map(is_hopeless).collect();
        self.candidates.iter_mut().zip(hopeless).for_each(|(c, hopeless)| c.dropped |= hopeless);
    }

    /// How much better `one` is than `other`, and the standard error of that. Both are played in the
    /// same worlds, so most luck cancels; the policy's own gap counts by how much luck is left.
    fn gap(&self, one: &Candidate, other: &Candidate) -> (Value, f32) {
        let pairs = one.results.iter().zip(&other.results);
        let gaps = pairs.zip(&self.weights).map(|((&one, &other), &weight)| (one - other, weight));
        let total: f32 = gaps.clone().map(|(_, weight)| weight).sum::<f32>().max(f32::MIN_POSITIVE);
        let mean = gaps.clone().fold(Value::default(), |sum, (gap, w)| sum + gap * (w / total));
        let spread = gaps.map(|(gap, weight)| square((gap - mean).utility(self.goal)) * weight);
        // A few samples that happen to agree prove little, unless the game is all but decided.
        let open = 4.0 * other.prior.value.win * (1.0 - other.prior.value.win);
        let doubt = if self.goal == Goal::Win { open } else { 1.0 } * square(0.5 / total.max(1.0));
        let luck = spread.sum::<f32>() / square(total.max(1.0)) + doubt;
        // The policy is mostly close, but now and then far out. The more it differs, the likelier that is.
        let prior = one.prior.value - other.prior.value;
        let error = square(POLICY_ERROR) + square((mean - prior).utility(self.goal)) / 2.0;
        let trust =
            FAITH[usize::from(self.is_midway)] * error / (error + square(MODEL_ERROR) + luck);
        let gap = mean * trust + prior * (1.0 - trust);
        (gap, trust * luck.sqrt())
    }
}

fn square(x: f32) -> f32 {
    x * x
}

/// The worth of `first` to the mover's side, if everyone then plays by the policy.
fn play_out(evaluator: &mut Evaluator, mut state: State, first: Move, goal: Goal) -> Value {
    let side: Side = state.position.side();
    let appraised = evaluator.can_appraise(&state);
    let (mut sum, mut weight_left, mut stake, mut next) = (Value::default(), 1.0, 1.0, first);
    loop {
        stake *= state.growth(next);
        state.advance(next);
        if let Some(result) = Value::of_finished(&state, side) {
            return sum + result.staked(stake) * weight_left;
        }
        next = evaluator.best(&state, goal);
        if appraised && next != Move::Pass {
            let value = evaluator.appraise(&state, goal, side).staked(stake);
            if weight_left * value.win.min(1.0 - value.win) < NEGLIGIBLE {
                return sum + value * weight_left;
            }
            sum = sum + value * (weight_left * (1.0 - LAMBDA));
            weight_left *= LAMBDA;
        }
    }
}
