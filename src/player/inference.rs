//! Samples the unseen cards by how well they explain the bids and moves so far.
//!
//! Layouts are drawn in rounds and weighed by the chance that the others would have acted as they
//! did. Each round's dealer is fitted to the rounds before, so fewer and fewer draws are wasted.

use fastrand::Rng;

use super::Goal;
use super::bidding::chance_of_bids;
use super::evaluator::{Crew, Evaluator, best_of};
use super::layouts::{Dealer, Layouts};
use super::state::State;
use crate::cards::Hand;
use crate::game::{Move, SeatView};
use crate::net::math::exp2;

/// A way in which another seat may be playing.
struct Style {
    /// How often a seat plays in this way.
    prior: f32,
    /// A move is half as likely for each time that it is this far behind the policy's best.
    halving_gap: f32,
    /// The share of moves that have no reason at all.
    whim: f32,
}

/// Each seat is taken to play in one of these ways all game. Someone whose moves no layout
/// explains in the first is read by the second, which concludes little.
const STYLES: [Style; 2] = [
    Style { prior: 0.7, halving_gap: 0.01, whim: 0.02 },
    Style { prior: 0.3, halving_gap: 0.05, whim: 0.15 },
];

const ROUND: usize = 128;
/// The most layouts weighed for each sample that is asked for.
const DRAWS_PER_SAMPLE: usize = 4;
/// The weight of fair shuffles in a fitted dealer, in samples.
const DOUBT: f32 = 8.0;

/// A layout of the unseen cards, and how many samples it counts for.
#[derive(Clone, Copy)]
pub(super) struct World {
    pub state: State,
    pub weight: f32,
}

pub(super) struct Sampler<'a> {
    view: &'a SeatView,
    goal: Goal,
    layouts: Layouts<'a>,
    dealer: Dealer,
    rng: Rng,
    /// Every share, if there are few enough to weigh them all.
    all: Option<Vec<Hand>>,
    weighed: Vec<(Hand, f32)>,
    samples_left: f32,
    draws_left: usize,
    /// Whether the worlds are all the likely ones, with no luck of the draw.
    pub exhaustive: bool,
}

impl<'a> Sampler<'a> {
    pub fn new(view: &'a SeatView, goal: Goal, samples: usize, rng: Rng) -> Self {
        let layouts = Layouts::new(view);
        let all = layouts.all(samples.min(4 * ROUND));
        Sampler {
            view,
            goal,
            dealer: layouts.fair_dealer(),
            layouts,
            rng,
            exhaustive: all.is_some(),
            all,
            weighed: Vec::new(),
            samples_left: samples as f32,
            draws_left: samples.saturating_mul(DRAWS_PER_SAMPLE),
        }
    }

    /// More worlds, until there have been enough or the budget is spent.
    pub fn next_round(&mut self, crew: &mut Crew<'_>) -> Option<Vec<World>> {
        if let Some(all) = self.all.take() {
            let mut worlds = self.weigh(&all, crew, |share| self.dealer.fair_chance(share))?;
            scale(&mut worlds, std::mem::take(&mut self.samples_left));
            worlds.retain(|world| world.weight > 0.05);
            return Some(worlds);
        }
        if self.samples_left < 1.0 || self.draws_left == 0 {
            return None;
        }
        let draws = ROUND.min(self.draws_left);
        self.draws_left -= draws;
        let shares: Vec<Hand> = (0..draws).map(|_| self.dealer.deal(&mut self.rng)).collect();
        let mut worlds = self.weigh(&shares, crew, |share| 1.0 / self.dealer.bias(share))?;
        // Uneven weights are worth this many even ones.
        scale(&mut worlds, 1.0);
        let worth = 1.0 / worlds.iter().map(|world| world.weight * world.weight).sum::<f32>();
        scale(&mut worlds, worth);
        self.weighed.extend(shares.into_iter().zip(worlds.iter().map(|world| world.weight)));
        if worth < 0.7 * draws as f32 {
            self.dealer = self.dealer.fitted(&self.weighed, DOUBT);
        }
        scale(&mut worlds, worth.min(self.samples_left));
        self.samples_left -= worth;
        Some(thinned(worlds, &mut self.rng))
    }

    /// Worlds that take no account of the play, for when there is no budget to.
    pub fn unweighed(&mut self) -> Vec<World> {
        let dealer = self.layouts.fair_dealer();
        let world = |_| {
            let position = self.layouts.position(dealer.deal(&mut self.rng));
            World { state: State::new(position, Hand::EMPTY), weight: 1.0 }
        };
        (0..ROUND).map(world).collect()
    }

    fn weigh(
        &self,
        shares: &[Hand],
        crew: &mut Crew<'_>,
        prior: impl Fn(Hand) -> f32 + Sync,
    ) -> Option<Vec<World>> {
        let weighed = crew.map(shares, |evaluator, &share| {
            let mut chances = [STYLES.each_ref().map(|style| f64::from(style.prior)); 3];
            let position = self.layouts.position(share);
            let state = State::replayed(self.view, position, |before, made| {
                if before.turn() != self.view.seat() {
                    let by_style = chances_of_move(evaluator, before, made, self.goal);
                    let chances = chances[before.turn()].iter_mut();
                    chances.zip(by_style).for_each(|(chance, more)| *chance *= f64::from(more));
                }
            });
            let of_moves: f64 =
                chances.iter().map(|by_style| by_style.iter().sum::<f64>()).product();
            (state, of_moves * f64::from(prior(share) * self.chance_of_bids(evaluator, &state)))
        })?;
        let most = weighed.iter().map(|&(_, weight)| weight).fold(f64::MIN_POSITIVE, f64::max);
        let world = |(state, weight): (State, f64)| World {
            state,
            weight: ((weight / most) as f32).max(1e-12),
        };
        Some(weighed.into_iter().map(world).collect())
    }

    fn chance_of_bids(&self, evaluator: &mut Evaluator, state: &State) -> f32 {
        let Some(auction) = self.view.auction() else { return 1.0 };
        let of_seat = |seat: usize| {
            let hand = state.hand(seat).plus(state.trails[seat].played);
            // Without the kitty, it is not known which cards the landlord bid on.
            let kitty = if seat == 0 { self.view.kitty() } else { Some(Hand::EMPTY) };
            let dealt = kitty.and_then(|kitty| hand.checked_sub(kitty));
            dealt.map_or(1.0, |dealt| {
                chance_of_bids(auction, seat, evaluator.appraise_hand(dealt).win)
            })
        };
        self.layouts.others.into_iter().map(of_seat).product()
    }
}

/// The chance of `made`, in each of the [`STYLES`].
fn chances_of_move(evaluator: &mut Evaluator, state: &State, made: Move, goal: Goal) -> [f32; 2] {
    let Ok(scored) = evaluator.score_choice(state, goal) else { return [1.0; 2] };
    let best = best_of(scored).map_or(0.0, |best| best.utility);
    STYLES.each_ref().map(|style| {
        let (mut of_made, mut total) = (0.0, 0.0);
        for option in scored.iter() {
            let weight = exp2((option.utility - best) / style.halving_gap);
            of_made += if option.chosen == made { weight } else { 0.0 };
            total += weight;
        }
        (1.0 - style.whim) * of_made / total + style.whim / scored.len() as f32
    })
}

fn scale(worlds: &mut [World], total: f32) {
    let factor = total / worlds.iter().map(|world| world.weight).sum::<f32>();
    worlds.iter_mut().for_each(|world| world.weight *= factor);
}

/// Keeps each light world with the chance of its weight, and then counts it as a whole sample.
fn thinned(mut worlds: Vec<World>, rng: &mut Rng) -> Vec<World> {
    let mut due = rng.f32();
    worlds.retain_mut(|world| {
        if world.weight < 1.0 {
            due += std::mem::replace(&mut world.weight, 1.0);
            if due < 1.0 {
                return false;
            }
            due -= 1.0;
        }
        true
    });
    worlds
}
