//! Training by self-play. Like all of the `lab` feature, it may change between releases.

mod gradient;
mod loss;
mod self_play;

use std::sync::Arc;

use fastrand::Rng;

use super::evaluator::Evaluator;
use super::network::{Network, ROW_STEP};
use super::weights::{ROWS, Reader};
use super::{Weights, WeightsError};
use crate::game::Deal;
use crate::net::{Adam, Cpu, Moments, with_kernel};
use crate::rules::Rules;
use gradient::{Gradient, Parameters};
use self_play::SelfPlay;

/// The series of [`Deal::seeded`] that training plays, and so the one that matches must not.
pub const DEAL_SEED: u64 = 0x7472_6169_6e69_6e67;
const CHECKPOINT: &[u8] = b"ddz checkpoint 1\n";
const BATCH: u64 = 128;
const BATCH_DOUBLES_AT: [u64; 2] = [100_000, 1_000_000];
/// More games in step than this would not stay in the cache.
const IN_STEP: usize = 256;
/// The learning rate rises to this, and then falls in a straight line to nothing.
const FIRST_RATE: f32 = 0.002;
const WARM_UP_STEPS: f32 = 50.0;
const WEIGHT_DECAY: f32 = 0.05;
/// The largest weight in a row, and elsewhere.
const LIMITS: [f32; 2] = [127.0 * ROW_STEP, 8.0];

/// The weights as they are being learnt, with the optimiser's state.
pub struct Trainer {
    parameters: Vec<Parameters>,
    moments: Vec<[Moments; 2]>,
    /// For each thread, one for each network.
    gradients: Vec<Vec<Gradient>>,
    weights: Weights,
    steps: u64,
}

impl Trainer {
    /// Random weights, to train on this many threads.
    pub fn new(threads: usize) -> Trainer {
        let rng = &mut Rng::with_seed(DEAL_SEED);
        let mut parameters = ROWS.map(|rows| Parameters::random(rows, rng)).to_vec();
        let moments = parameters.iter_mut().map(|p| p.parts().map(|part| Moments::new(part.len())));
        let mut trainer = Trainer {
            moments: moments.collect(),
            parameters,
            gradients: vec![ROWS.map(Gradient::zeroed).to_vec(); threads.max(1)],
            weights: Weights { networks: Arc::new(ROWS.map(Network::zeroed)), games: 0 },
            steps: 0,
        };
        trainer.round();
        trainer
    }

    /// Goes on from a [`checkpoint`](Self::checkpoint).
    pub fn resume(checkpoint: &[u8], threads: usize) -> Result<Trainer, WeightsError> {
        let mut trainer = Trainer::new(threads);
        let mut reader =
            Reader(checkpoint.strip_prefix(CHECKPOINT).ok_or(WeightsError::NotWeights)?);
        trainer.steps = u64::from_le_bytes(reader.array()?);
        trainer.weights.games = u64::from_le_bytes(reader.array()?);
        trainer.numbers().try_for_each(|numbers| reader.fill(numbers, f32::from_le_bytes))?;
        trainer.round();
        Ok(trainer)
    }

    /// All that is needed to go on training.
    pub fn checkpoint(&mut self) -> Vec<u8> {
        let counts = [self.steps, self.weights.games].map(u64::to_le_bytes);
        let mut bytes = [CHECKPOINT, counts.as_flattened()].concat();
        for numbers in self.numbers() {
            bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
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
        let played = self.weights.games;
        // Early on any step helps; later, more games are needed to tell which way is up.
        let games = BATCH << BATCH_DOUBLES_AT.iter().filter(|&&at| played >= at).count();
        let wins = self.play(games) as f32 / games as f32;
        self.steps += 1;
        self.weights.games += games;
        let left = total_games.saturating_sub(played) as f32 / total_games.max(1) as f32;
        let rate = FIRST_RATE * left * (self.steps as f32 / WARM_UP_STEPS).min(1.0);
        let Some((gradients, others)) = self.gradients.split_first_mut() else { return wins };
        for (network, parameters) in self.parameters.iter_mut().enumerate() {
            for (part, gradient) in gradients[network].slopes.parts().into_iter().enumerate() {
                for other in others.iter_mut() {
                    let more = other[network].slopes.parts()[part].iter_mut().map(std::mem::take);
                    gradient.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
                }
                let (step, limit) = (self.steps, LIMITS[part]);
                let adam = Adam { step, rate, weight_decay: WEIGHT_DECAY, epsilon: 1e-4, limit };
                let moments = &mut self.moments[network][part];
                with_kernel!(Cpu::detect(), |_| adam.apply(
                    parameters.parts()[part],
                    gradient,
                    moments
                ));
            }
        }
        self.round();
        wins
    }

    fn play(&mut self, games: u64) -> u64 {
        let (first, threads) = (self.weights.games, self.gradients.len());
        let play = |thread: usize, gradients: &mut [Gradient]| {
            gradients.iter_mut().for_each(Gradient::begin_step);
            let evaluator = &mut Evaluator::new(self.weights.clone(), Rules::STANDARD);
            let rng = Rng::with_seed(first + thread as u64);
            let numbers = (first..first + games).skip(thread).step_by(threads);
            let deals: Vec<Deal> = numbers.map(|number| Deal::seeded(DEAL_SEED, number)).collect();
            let mut self_play = SelfPlay { evaluator, weights: &self.parameters, gradients, rng };
            deals.chunks(IN_STEP).map(|deals| self_play.run(deals)).sum::<u64>()
        };
        crate::parallel::each(&mut self.gradients, |thread, gradients| play(thread, gradients))
            .into_iter()
            .sum()
    }

    fn round(&mut self) {
        let networks = Arc::make_mut(&mut self.weights.networks);
        self.parameters.iter().zip(networks).for_each(|(exact, rounded)| exact.round_into(rounded));
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let moments = self.moments.iter_mut().flatten();
        let moments = moments.flat_map(|moments| [&mut moments.means[..], &mut moments.squares]);
        self.parameters.iter_mut().flat_map(Parameters::parts).chain(moments)
    }
}
