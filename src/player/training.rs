//! Training by self-play. Like all of the `lab` feature, it may change between releases.
//!
//! The critic sees every hand, and learns by TD(λ) what the policy will make of a position. The
//! policy sees one hand, and is fitted to the critic's value of each likely move: the true deal is
//! a fair sample of what the seat cannot see. A batch of games moves in step, so that one seat's
//! networks stay in the cache.

use std::iter::repeat_n;
use std::ops::Range;
use std::sync::Arc;

use fastrand::Rng;

use super::evaluator::{Evaluator, Scored};
use super::features::{Features, Situation, describe_position, describe_seat};
use super::state::State;
use super::value::Value;
use super::weights::{
    BIDDER, CRITICS, FAMILIES, LEAK, POLICIES, Reader, UNITS, WIDEST, WIDTH, words, zeroed,
};
use super::{Goal, Weights, WeightsError, draw};
use crate::cards::Hand;
use crate::game::{Deal, Position, Side};
use crate::lab::{self, LIMIT, Recipe};
use crate::net::math::exp2;
use crate::net::{OUTPUTS, Outputs};
use crate::parallel::share;
use crate::rules::Rules;

type Learner = lab::Learner<WIDTH, UNITS>;
type Gradient = lab::Gradient<WIDTH, UNITS>;

/// The series of [`Deal::seeded`] that training plays, and so the one that matches must not.
pub const DEAL_SEED: u64 = 0x7472_6169_6e69_6e67;
const CHECKPOINT: &[u8] = b"ddz checkpoint 2\n";
const BATCH: u64 = 128;
const BATCH_DOUBLES_AT: [u64; 2] = [100_000, 1_000_000];
/// More games in step than this would not stay in the cache.
const IN_STEP: usize = 256;
/// The learning rate rises to this, and then falls in a straight line to nothing.
const FIRST_RATE: f32 = 0.002;
const RECIPE: Recipe = Recipe {
    spreads: [0.04, 0.12, 0.04],
    warm_up: 50.0,
    weight_decay: 0.05,
    layer_limit: LIMIT,
    leak: LEAK,
};

/// The weights as they are being learnt, with the optimiser's state.
pub struct Trainer {
    weights: Weights,
    /// One for each network.
    learners: Vec<Learner>,
    /// For each thread, one for each network.
    gradients: Vec<Vec<Gradient>>,
}

impl Trainer {
    /// Random weights, to train on this many threads. The two `layers` get at least so many units,
    /// up to the most that a file may have.
    pub fn new(layers: [usize; 2], threads: usize) -> Trainer {
        let layers = [0, 1].map(|at| layers[at].clamp(1, WIDEST[at]));
        let families = FAMILIES.map(|(_, count, inputs)| repeat_n(zeroed(inputs, layers), count));
        let weights = Weights { networks: families.into_iter().flatten().collect(), games: 0 };
        let mut trainer = Trainer::shaped_like(weights, threads);
        trainer.round();
        trainer
    }

    fn shaped_like(weights: Weights, threads: usize) -> Trainer {
        let (networks, rng) = (weights.networks.iter(), &mut Rng::with_seed(DEAL_SEED));
        let gradients = vec![networks.clone().map(Gradient::zeroed).collect(); threads.max(1)];
        let learners = networks.map(|network| Learner::new(network, RECIPE, rng)).collect();
        Trainer { weights, learners, gradients }
    }

    /// Goes on from a [`checkpoint`](Self::checkpoint).
    pub fn resume(checkpoint: &[u8], threads: usize) -> Result<Trainer, WeightsError> {
        let mut reader =
            Reader(checkpoint.strip_prefix(CHECKPOINT).ok_or(WeightsError::NotWeights)?);
        let size = u64::from_le_bytes(reader.array()?) as usize;
        let mut trainer = Trainer::shaped_like(Weights::from_bytes(reader.take(size)?)?, threads);
        for learner in &mut trainer.learners {
            learner.steps = u64::from_le_bytes(reader.array()?);
            for numbers in learner.numbers() {
                words(f32::from_le_bytes)(numbers, reader.take(size_of_val(numbers))?);
            }
        }
        reader.0.is_empty().then_some(trainer).ok_or(WeightsError::Damaged)
    }

    /// All that is needed to go on training: the file of weights, and the optimiser's state.
    pub fn checkpoint(&mut self) -> Vec<u8> {
        let weights = self.weights.to_bytes();
        let mut bytes = [CHECKPOINT, &(weights.len() as u64).to_le_bytes(), &weights].concat();
        for learner in &mut self.learners {
            bytes.extend(learner.steps.to_le_bytes());
            bytes.extend(learner.numbers().flatten().flat_map(|number| number.to_le_bytes()));
        }
        bytes
    }

    /// The weights so far.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Plays a batch of games and learns from it, in a run that is to end after `total_games`.
    /// Returns the share of them that the landlord won.
    pub fn step(&mut self, total_games: u64) -> f32 {
        let (played, threads) = (self.weights.games, self.gradients.len());
        // Early on any step helps; later, more games are needed to tell which way is up.
        let games = BATCH << BATCH_DOUBLES_AT.iter().filter(|&&at| played >= at).count();
        let mut wins = vec![0; threads];
        let play = |(part, (gradients, wins)): (usize, (&mut Vec<Gradient>, &mut u64))| {
            let evaluator = Evaluator::new(self.weights.clone(), Rules::STANDARD);
            let rng = Rng::with_seed(played + part as u64);
            let numbers = (played..played + games).skip(part).step_by(threads);
            let deals: Vec<Deal> = numbers.map(|number| Deal::seeded(DEAL_SEED, number)).collect();
            let mut self_play = SelfPlay { evaluator, learners: &self.learners, gradients, rng };
            *wins = deals.chunks(IN_STEP).map(|deals| self_play.run(deals)).sum();
        };
        share(self.gradients.iter_mut().zip(&mut wins).enumerate(), threads, || play);
        self.weights.games += games;
        let left = total_games.saturating_sub(played) as f32 / total_games.max(1) as f32;
        for (network, learner) in self.learners.iter_mut().enumerate() {
            learner.step(self.gradients.iter_mut().map(|it| &mut it[network]), FIRST_RATE * left);
        }
        self.round();
        wins.iter().sum::<u64>() as f32 / games as f32
    }

    fn round(&mut self) {
        let networks = Arc::make_mut(&mut self.weights.networks);
        self.learners.iter_mut().zip(networks).for_each(|(learner, it)| learner.round_into(it));
    }
}

/// The share of games played for points, without showing the kitty, and as if joined midway.
const FOR_POINTS: f32 = 0.3;
const KITTY_HIDDEN: f32 = 0.4;
const FORGOTTEN: f32 = 0.03;
/// The best moves that get a label, beside one other at random.
const BEST_LABELLED: usize = 4;
/// A label's weight halves for each time that its move is this far behind the best.
const HALVING_GAP: f32 = 0.05;
const EVEN_WEIGHT: f32 = 0.1;
const EXPLORING: f32 = 0.14;
const LAMBDA: f32 = 0.75;
/// A lesson with smaller errors is learnt only now and then, and counts for more when it is.
const SMALL_POLICY_ERROR: f32 = 0.015;
const SMALL_CRITIC_ERROR: f32 = 0.06;

/// The error that all moves of a turn share is mostly the luck of the deal, so it counts for this
/// much beside the differences between them.
const SHARED_ERROR: f32 = 0.05;
/// How much the stake's growth counts beside the chance of winning.
const GROWTH_WEIGHT: f32 = 0.15;
/// Turns of a game that is all but decided count for less, from about this variance down.
const DECIDED: f32 = 0.03;

struct Episode {
    state: State,
    goal: Goal,
    /// The landlord's cards before the kitty.
    dealt: Hand,
    turns: Vec<Turn>,
}

/// One turn, with values for the landlord by the stake before it.
struct Turn {
    state: State,
    /// What the move multiplied the stake by.
    growth: f32,
    /// The critic's value of the policy's best move.
    best: Value,
    explored: bool,
}

/// One thread's games.
struct SelfPlay<'a> {
    evaluator: Evaluator,
    learners: &'a [Learner],
    gradients: &'a mut [Gradient],
    rng: Rng,
}

/// What one seat's policy is to learn from a turn of each game.
#[derive(Default)]
struct Lessons {
    features: Features,
    /// Each turn's shared features, and its moves.
    turns: Vec<[Range<usize>; 2]>,
    /// Each move's features, and the slopes of the loss at its outputs.
    moves: Vec<(Range<usize>, Outputs)>,
}

impl SelfPlay<'_> {
    /// Plays these deals and adds to the gradients. Returns the landlord's wins.
    fn run(&mut self, deals: &[Deal]) -> u64 {
        let mut episodes: Vec<Episode> = deals.iter().filter_map(|deal| self.start(deal)).collect();
        let mut lessons = Lessons::default();
        for policy in (POLICIES..POLICIES + 3).cycle() {
            let going = episodes.iter_mut().filter(|e| e.state.position.winner().is_none());
            if going.map(|episode| self.take_turn(episode, &mut lessons)).count() == 0 {
                break;
            }
            let Lessons { features: Features { rows }, turns, moves } = &mut lessons;
            let network = (&self.evaluator.weights.networks[policy], &self.learners[policy]);
            for [shared, of_turn] in turns.drain(..) {
                let cases =
                    moves[of_turn].iter().map(|(own, slopes)| (&rows[own.clone()], |_| *slopes));
                self.gradients[policy].learn(network, 0, &rows[shared], cases);
            }
            rows.clear();
            moves.clear();
        }
        self.teach_critics(&episodes);
        let wins = episodes.iter().filter(|e| e.state.position.winner() == Some(Side::Landlord));
        wins.count() as u64
    }

    fn start(&mut self, deal: &Deal) -> Option<Episode> {
        let mut hands = deal.hands();
        let dealt = hands[0];
        hands[0] = dealt.plus(deal.kitty());
        let kitty = if self.rng.f32() < KITTY_HIDDEN { Hand::EMPTY } else { deal.kitty() };
        let state = State::new(Position::new(self.evaluator.rules, &hands).ok()?, kitty);
        let goal = if self.rng.f32() < FOR_POINTS { Goal::Points } else { Goal::Win };
        Some(Episode { state, goal, dealt, turns: Vec::with_capacity(64) })
    }

    /// Makes a move, and adds a lesson if it is worth one.
    fn take_turn(&mut self, episode: &mut Episode, lessons: &mut Lessons) -> Option<()> {
        let (state, goal) = (episode.state, episode.goal);
        let seen = if self.rng.f32() < FORGOTTEN { state.joined_midway() } else { state };
        let mut likely = match self.evaluator.score_choice(&seen, goal) {
            Ok(scored) => likely_moves(scored, &mut self.rng),
            Err(chosen) => vec![Scored::new(chosen)],
        };
        let labels = self.appraise_moves(&state, goal, &likely);
        let shares = shares(&likely);
        let pick = if self.rng.f32() < EXPLORING { draw(&shares, &mut self.rng) } else { 0 };
        let best = labels[0].staked(state.growth(likely[0].chosen));
        episode.turns.push(Turn {
            state,
            growth: state.growth(likely[pick].chosen),
            best,
            explored: pick != 0,
        });
        episode.state.advance(likely[pick].chosen);
        if likely.len() == 1 {
            // Advice gives a chance for a forced move too.
            self.keep(0.1)?;
            likely[0] = self.evaluator.score(&seen, goal)[0];
        }
        let side = state.position.side();
        let labels: Vec<_> = labels.iter().map(|v| v.passed(Side::Landlord, side)).collect();
        let guesses: Vec<_> =
            likely.iter().map(|next| next.value.staked(1.0 / state.growth(next.chosen))).collect();
        let slopes = policy_slopes(&guesses, &labels, &shares);
        let scale = self.keep(slopes.iter().map(size).sum::<f32>() / SMALL_POLICY_ERROR)?;

        let (hand, shapes) = (state.position.mover_hand(), &mut self.evaluator.shapes);
        let situation = Situation::new(&seen, shapes.of(hand));
        let Lessons { features, turns, moves } = lessons;
        let (first_row, first_move) = (features.rows.len(), moves.len());
        situation.describe(goal, features);
        let shared = first_row..features.rows.len();
        for (Scored { chosen, .. }, slopes) in likely.into_iter().zip(slopes) {
            if chosen.cards() != hand {
                let first_row = features.rows.len();
                situation.describe_move(chosen, &shapes.of(hand.minus(chosen.cards())), features);
                moves.push((first_row..features.rows.len(), slopes.map(|slope| slope * scale)));
            }
        }
        turns.push([shared, first_move..moves.len()]);
        Some(())
    }

    /// The critic's value for the landlord after each move, by the stake then.
    fn appraise_moves(&mut self, state: &State, goal: Goal, moves: &[Scored]) -> Vec<Value> {
        let Evaluator { weights, shapes: known, features, pass, .. } = &mut self.evaluator;
        let (mover, others) = (state.turn(), state.others());
        let mut shapes = [0, 1, 2].map(|seat| known.of(state.hand(seat)));
        features.rows.clear();
        others.iter().for_each(|&seat| describe_seat(seat, &shapes[seat], features));
        let critic = &weights.networks[CRITICS + others[0]];
        critic.begin(pass, &features.rows);
        let appraise = |scored: &Scored| {
            let after = state.after(scored.chosen);
            Value::of_finished(&after, Side::Landlord).unwrap_or_else(|| {
                shapes[mover] = known.of(after.hand(mover));
                features.rows.clear();
                describe_seat(mover, &shapes[mover], features);
                describe_position(&after, goal, &shapes, features);
                Value::from_outputs(critic.outputs(pass, 0, &features.rows))
            })
        };
        moves.iter().map(appraise).collect()
    }

    fn teach_critics(&mut self, episodes: &[Episode]) {
        let mut lessons: [Vec<(&State, Goal, Value, f32)>; 3] = Default::default();
        for episode in episodes {
            let mut target = Value::of_finished(&episode.state, Side::Landlord).unwrap_or_default();
            for (number, turn) in episode.turns.iter().enumerate().rev() {
                // What follows an exploring move says nothing of the policy's own.
                let carried = if turn.explored { 0.0 } else { LAMBDA };
                target = turn.best * (1.0 - carried) + target.staked(turn.growth) * carried;
                // The turn before has already asked the critic about this position.
                let before = number.checked_sub(1).map(|before| &episode.turns[before]);
                let error = before.filter(|before| !before.explored).map_or(1.0, |before| {
                    size(&slopes(before.best, target.staked(before.growth))) / SMALL_CRITIC_ERROR
                });
                if let Some(scale) = self.keep(error) {
                    lessons[turn.state.turn()].push((&turn.state, episode.goal, target, scale));
                }
            }
            self.evaluator.describe_for_bidder(episode.dealt);
            self.fit(BIDDER, target, 1.0);
        }
        for (seat, lessons) in lessons.into_iter().enumerate() {
            for (state, goal, target, scale) in lessons {
                self.evaluator.describe_for_critic(state, goal);
                self.fit(CRITICS + seat, target, scale);
            }
        }
    }

    /// Teaches a network the value of what was last described.
    fn fit(&mut self, network: usize, target: Value, scale: f32) {
        let Evaluator { weights, features, .. } = &self.evaluator;
        let loss =
            |outputs| slopes(Value::from_outputs(outputs), target).map(|slope| slope * scale);
        let learnt = (&weights.networks[network], &self.learners[network]);
        self.gradients[network].learn(learnt, 0, &[], [(&features.rows[..], loss)]);
    }

    /// With this `chance`, the weight that makes up for the times that it gives nothing.
    fn keep(&mut self, chance: f32) -> Option<f32> {
        (self.rng.f32() < chance).then(|| 1.0 / chance.min(1.0))
    }
}

/// The best moves, best first, and one of the others.
fn likely_moves(scored: &mut [Scored], rng: &mut Rng) -> Vec<Scored> {
    let better = |a: &Scored, b: &Scored| b.utility.total_cmp(&a.utility);
    if scored.len() > BEST_LABELLED + 1 {
        scored.select_nth_unstable_by(BEST_LABELLED, better);
        scored.swap(BEST_LABELLED, rng.usize(BEST_LABELLED..scored.len()));
    }
    let mut likely = scored[..scored.len().min(BEST_LABELLED + 1)].to_vec();
    likely.sort_unstable_by(better);
    likely
}

/// How much each move's label counts. They add up to 1.
fn shares(likely: &[Scored]) -> Vec<f32> {
    let mut shares: Vec<f32> =
        likely.iter().map(|next| exp2((next.utility - likely[0].utility) / HALVING_GAP)).collect();
    let total: f32 = shares.iter().sum();
    for share in &mut shares {
        *share = (1.0 - EVEN_WEIGHT) * *share / total + EVEN_WEIGHT / likely.len() as f32;
    }
    shares
}

/// For the outputs that gave `guess`: the slope of the cross-entropy for the chance, and for each
/// growth that of its squared error in the games that it is about.
fn slopes(guess: Value, target: Value) -> Outputs {
    let growth = |points: f32, chance: f32, target_points: f32, target_chance: f32| {
        let stake = points / chance.max(1e-6);
        let error = stake * target_chance - target_points;
        if chance < 1e-5 { 0.0 } else { GROWTH_WEIGHT * error.clamp(-4.0, 4.0) }
    };
    [
        guess.win - target.win,
        growth(guess.gain, guess.win, target.gain, target.win),
        growth(guess.loss, 1.0 - guess.win, target.loss, 1.0 - target.win),
    ]
}

/// For each move of a turn, which counts by its share: a little of [`slopes`], and the slopes of
/// the squared error that is left when the moves' mean error is taken away.
///
/// These must be the slopes of a true loss. Taking the mean from the cross-entropy's slopes learns
/// as fast at first, but nothing then holds saturated odds back, and training diverges.
fn policy_slopes(guesses: &[Value], labels: &[Value], shares: &[f32]) -> Vec<Outputs> {
    let moves = || guesses.iter().zip(labels).zip(shares);
    let variance = |guess: &Value| guess.win * (1.0 - guess.win);
    let (mut mean_error, mut mean_variance, mut mean_label) = ([0.0; OUTPUTS], 0.0, 0.0);
    for ((guess, label), share) in moves() {
        let errors = mean_error.iter_mut().zip(slopes(*guess, *label));
        errors.for_each(|(mean, error)| *mean += share * error);
        mean_variance += share * variance(guess);
        mean_label += share * label.win;
    }
    let of_move = |((guess, label), share): ((&Value, &Value), &f32)| {
        let error = slopes(*guess, *label);
        let apart = [
            (error[0] - mean_error[0]) * variance(guess) / (mean_variance + DECIDED),
            error[1] - mean_error[1] * label.win / mean_label.max(1e-6),
            error[2] - mean_error[2] * (1.0 - label.win) / (1.0 - mean_label).max(1e-6),
        ];
        [0, 1, 2].map(|output| share * (apart[output] + SHARED_ERROR * error[output]))
    };
    moves().map(of_move).collect()
}

fn size(slopes: &Outputs) -> f32 {
    slopes.iter().map(|slope| slope.abs()).sum()
}
