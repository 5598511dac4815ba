//! Samples the unseen cards by how well they explain the bids and moves so far.
//!
//! Layouts are drawn in rounds and weighed by the [`Evidence`]. The first round's dealer follows the
//! reader, and each later one is fitted to the rounds before, so that fewer draws are wasted. A game
//! joined midway has no moves to weigh by, and goes by the reader alone.

use fastrand::Rng;

use super::Goal;
use super::belief::{Belief, PLAY_COUNTS};
use super::crew::Crew;
use super::evidence::{Evidence, Lots, Suspect, relative_weights};
use super::layouts::Dealer;
use super::state::State;
use crate::cards::Hand;
use crate::game::SeatView;
use crate::net::math::log2;

/// The draws of the first round, and the most of any. They double while most are wasted.
const ROUNDS: [usize; 2] = [128, 512];
/// The most layouts drawn for each sample that is asked for.
const DRAWS_PER_SAMPLE: usize = 5;
/// If there are no more layouts than this, or than the draws, each is weighed once.
const MOST_LISTED: usize = 1500;
/// So few layouts are all weighed to the end.
const FEW_SUSPECTS: usize = 64;
/// So many of the heaviest layouts are in every later round.
const REMEMBERED: usize = 24;
/// The weight of the first dealer in a fitted one, in samples.
const DOUBT: f32 = 16.0;
/// A world that counts for less of a sample is kept only by lot.
const LIGHTEST: f32 = 0.4;

/// A layout of the unseen cards, and how many samples it counts for.
#[derive(Clone, Copy)]
pub(super) struct World {
    pub state: State,
    pub weight: f32,
}

pub(super) struct Sampler<'a> {
    pub evidence: Evidence<'a>,
    belief: Option<Belief>,
    first_dealer: Dealer,
    dealer: Dealer,
    rng: Rng,
    /// Every share, if there are few enough to weigh them all.
    all: Option<Vec<Hand>>,
    weighed: Vec<(Hand, f32)>,
    /// The heaviest layouts so far. Late in a game a few have most of the weight, and a round that
    /// happened to miss them would seem the surer for it.
    heaviest: Vec<Suspect>,
    round: usize,
    samples_left: f32,
    draws_left: usize,
}

impl<'a> Sampler<'a> {
    pub fn new(
        view: &'a SeatView,
        belief: Option<&Belief>,
        goal: Goal,
        samples: usize,
        rng: Rng,
    ) -> Self {
        let (evidence, draws) =
            (Evidence::new(view, goal), samples.saturating_mul(DRAWS_PER_SAMPLE));
        let layouts = &evidence.layouts;
        let dealer = belief.map_or_else(|| layouts.fair_dealer(), |it| layouts.believing(it));
        Sampler {
            all: layouts.all(draws.min(MOST_LISTED)),
            evidence,
            belief: belief.cloned(),
            first_dealer: dealer.clone(),
            dealer,
            rng,
            weighed: Vec::new(),
            heaviest: Vec::new(),
            round: ROUNDS[0],
            samples_left: samples as f32,
            draws_left: draws,
        }
    }

    /// Every layout, if there are no more than `most`.
    pub fn all_worlds(&mut self, most: usize, crew: &mut Crew<'_>) -> Option<Vec<World>> {
        let all = self.listed().filter(|all| all.len() <= most)?;
        let shares = match self.evidence.is_known() {
            true => self.weigh(all, most, crew)?.0,
            // Weighing rounds its logarithms, and a plain count must come out exact.
            false => all.iter().map(|it| (it.share, self.dealer.fair_chance(it.share))).collect(),
        };
        Some(shares.into_iter().map(|(share, weight)| self.world(share, weight)).collect())
    }

    /// More worlds, until there have been enough or the budget is spent.
    pub fn next_round(&mut self, crew: &mut Crew<'_>) -> Option<Vec<World>> {
        if self.samples_left < 1.0 || self.draws_left == 0 {
            return None;
        }
        let is_listed = self.all.is_some();
        let (suspects, safe) = match self.listed() {
            // No round follows, so this one must grow surer with the samples that are asked for.
            Some(all) => (all, FEW_SUSPECTS.max(self.samples_left as usize / 6)),
            None => (self.drawn(), FEW_SUSPECTS),
        };
        let (mut shares, worth) = self.weigh(suspects, safe, crew)?;
        // Draws that all agree say nothing of what they missed.
        let most = if is_listed { f32::MAX } else { shares.len() as f32 };
        let worth = worth.min(most).min(self.samples_left);
        shares.iter_mut().for_each(|(_, weight)| *weight *= worth);
        self.samples_left -= worth;
        self.weighed.extend(&shares);
        if worth < 0.7 * self.round as f32 {
            self.dealer = self.first_dealer.fitted(&self.weighed, DOUBT);
        }
        if worth < 0.25 * self.round as f32 {
            self.round = (2 * self.round).min(ROUNDS[1]);
        }
        let mut lots = Lots::new(&mut self.rng);
        shares.retain(|&(_, weight)| lots.wins((weight / LIGHTEST).min(1.0)));
        Some(shares.into_iter().map(|(it, weight)| self.world(it, weight.max(LIGHTEST))).collect())
    }

    /// Worlds that take no account of the play, for when there is no budget to.
    pub fn unweighed(&mut self) -> Vec<World> {
        let dealer = self.evidence.layouts.fair_dealer();
        let world =
            |_| World { state: self.evidence.state(dealer.deal(&mut self.rng)), weight: 1.0 };
        (0..ROUNDS[0]).map(world).collect()
    }

    fn world(&self, share: Hand, weight: f32) -> World {
        World { state: self.evidence.state(share), weight }
    }

    /// Every layout, if there are few enough. No draws are then left.
    fn listed(&mut self) -> Option<Vec<Suspect>> {
        let (all, dealer) = (self.all.take()?, &self.dealer);
        self.draws_left = 0;
        let suspect = |it| Suspect::listed(it, dealer);
        Some(all.into_iter().map(suspect).collect())
    }

    fn drawn(&mut self) -> Vec<Suspect> {
        let draws = self.round.min(self.draws_left);
        self.draws_left -= draws;
        let mut shares: Vec<Hand> = (0..draws).map(|_| self.dealer.deal(&mut self.rng)).collect();
        shares.sort_unstable_by_key(|share| share.bits());
        shares.retain(|&share| self.heaviest.iter().all(|it| it.share != share));
        let suspect = |it: &[Hand]| Suspect::drawn(it[0], it.len(), draws, &self.dealer);
        shares.chunk_by(Hand::eq).map(suspect).collect()
    }

    /// Shares with weights that add up to 1, and how many fair samples they are worth. None is
    /// dropped from as few as are `safe`.
    fn weigh(
        &mut self,
        mut suspects: Vec<Suspect>,
        safe: usize,
        crew: &mut Crew<'_>,
    ) -> Option<(Vec<(Hand, f32)>, f32)> {
        match self.evidence.is_known() {
            true => {
                self.evidence.weigh(&mut suspects, safe, crew, &mut self.rng)?;
                suspects.append(&mut self.heaviest);
                self.heaviest.extend(suspects.iter().map(Suspect::for_itself));
                self.heaviest.sort_by(|one, other| other.weight.total_cmp(&one.weight));
                self.heaviest.truncate(REMEMBERED);
            }
            false => self.weigh_by_belief(&mut suspects, crew)?,
        }
        let weighed = suspects.iter().zip(relative_weights(&suspects));
        let luck: f32 = weighed.clone().map(|(it, weight)| weight * weight * it.luck()).sum();
        Some((weighed.map(|(it, weight)| (it.share, weight)).collect(), 1.0 / luck.max(1e-9)))
    }

    /// Goes by the reader: by its counts of each rank, and then by how many plays it thinks that each
    /// hand needs. Hands that have been played from are tidier than their ranks alone would make them.
    fn weigh_by_belief(&self, suspects: &mut [Suspect], crew: &mut Crew<'_>) -> Option<()> {
        for suspect in suspects.iter_mut() {
            suspect.weight += log2(self.first_dealer.bias(suspect.share));
        }
        let Some(belief) = &self.belief else { return Some(()) };
        let view = self.evidence.view;
        for seat in self.evidence.layouts.hidden() {
            let counts = crew.map(suspects, |evaluator, it| {
                let state = self.evidence.state(it.share);
                let shape = evaluator.shapes.of(state.hand(seat), view.rules().wild());
                usize::from(shape.sparing(state.spare(seat)).plays).clamp(1, PLAY_COUNTS) - 1
            })?;
            let mut found = [0.02; PLAY_COUNTS];
            counts.iter().zip(relative_weights(suspects)).for_each(|(&at, it)| found[at] += it);
            let believed = belief.plays(usize::from(seat != (view.seat() + 1) % view.left().len()));
            for (suspect, at) in suspects.iter_mut().zip(counts) {
                suspect.weight += log2((believed[at] + 0.02) / found[at]);
            }
        }
        Some(())
    }
}

#[cfg(all(test, feature = "weights"))]
mod tests {
    use super::*;
    use crate::player::{Level, Player, Weights};
    use crate::{Budget, Deal, Game, Rules};

    /// The mean count of each rank in the next seat's hand.
    fn mean_counts(worlds: &[World]) -> Vec<f32> {
        let total: f32 = worlds.iter().map(|it| it.weight).sum();
        let counts = |it: &World| it.state.hand(it.state.others(it.state.turn())[0]).counts();
        let mean = |at| worlds.iter().map(move |it| f32::from(counts(it)[at]) * it.weight / total);
        (0..15).map(|at| mean(at).sum()).collect()
    }

    #[test]
    fn drawing_and_dropping_by_lot_come_close_to_weighing_every_layout() {
        let (budget, mut errors) = (Budget::unlimited(), Vec::new());
        let mut player = Player::new(Weights::built_in(), Level::NETWORK).with_samples(600);
        for number in 0..12 {
            let mut game = Game::new(Rules::STANDARD, Deal::seeded(3, number));
            while let Some(view) = game.view() {
                game.play(player.choose(&view, &budget).unwrap()).unwrap();
                let mut samplers = [(); 2].map(|()| player.sampler(&view));
                let [exact, drawing] = &mut samplers;
                if drawing.all.take().is_some_and(|all| all.len() > 5 * FEW_SUSPECTS) {
                    let crew = &mut Crew::new(&mut player.evaluators, &budget);
                    let all = exact.all_worlds(MOST_LISTED, crew).unwrap();
                    let drawn: Vec<World> =
                        std::iter::from_fn(|| drawing.next_round(crew)).flatten().collect();
                    let means = mean_counts(&all).into_iter().zip(mean_counts(&drawn));
                    errors.push(means.map(|(all, drawn)| (all - drawn).abs()).fold(0.0, f32::max));
                    break;
                }
            }
        }
        let mean = errors.iter().sum::<f32>() / errors.len() as f32;
        assert!(errors.len() >= 4 && mean < 0.15, "{errors:?}");
    }
}
