//! The player itself: the policy, then slips or search by its level.

use std::fmt;
use std::sync::Arc;

use fastrand::Rng;

use super::advice::Census;
use super::choice::{Scored, best_of, bound, settle};
use super::crew::Crew;
use super::evaluator::{Evaluator, KICKER_CHOICES};
use super::inference::{Sampler, World};
use super::layouts::Layouts;
use super::scrutiny::{Wanted, needs_a_look};
use super::state::State;
use super::weights::Networks;
use super::{Advice, BidAdvice, DoubleAdvice, Goal, Holding, Judgement, Level, MoveAdvice};
use super::{PlayerError, Weights, bidding, doubling, draw, level};
use crate::budget::Budget;
use crate::game::{Action, Game, Mode, Move, Phase, SeatView};
use crate::net::math::exp2;

pub(super) const MOST_SAMPLES: usize = 1_000_000;
const MOST_THREADS: usize = 64;

/// Plays, bids and advises from what one seat knows.
///
/// An answer depends only on the view, the settings and the seed: not on earlier calls, nor on the
/// number of threads. If the budget ends a search early, the answer is from what was found by then.
pub struct Player {
    weights: Weights,
    pub(super) level: Level,
    pub(super) goal: Goal,
    seed: u64,
    samples: usize,
    pub(super) threads: usize,
    /// One for each thread that has been needed, for the last view's rules and variant.
    pub(super) evaluators: Vec<Evaluator>,
}

impl Player {
    /// The most layouts that a search plays out, unless it is told otherwise.
    pub const SAMPLES: usize = 400;

    /// A player that plays to win, on one thread, with seed 0.
    pub fn new(weights: Weights, level: Level) -> Player {
        let (goal, evaluators) = (Goal::Win, Vec::new());
        Player { weights, level, goal, seed: 0, samples: Self::SAMPLES, threads: 1, evaluators }
    }

    /// Plays at another level.
    #[must_use]
    pub fn with_level(self, level: Level) -> Player {
        Player { level, ..self }
    }

    /// Plays for `goal`.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Player {
        Player { goal, ..self }
    }

    /// Draws its samples and slips from `seed`.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Player {
        Player { seed, ..self }
    }

    pub(crate) fn set_goal(&mut self, goal: Goal) {
        self.goal = goal;
    }

    pub(crate) fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Lets a search play out up to this many layouts of the unseen cards, from 1 to a million,
    /// instead of 400.
    #[must_use]
    pub fn with_samples(self, samples: usize) -> Player {
        Player { samples: samples.clamp(1, MOST_SAMPLES), ..self }
    }

    /// Lets a search use this many threads, up to 64.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Player {
        Player { threads: threads.clamp(1, MOST_THREADS), ..self }
    }

    /// The number of layouts that a user asks for, if any, or why it cannot be.
    pub fn checked_samples(asked: Option<usize>) -> Result<usize, PlayerError> {
        match asked.unwrap_or(Self::SAMPLES) {
            samples @ 1..=MOST_SAMPLES => Ok(samples),
            samples => Err(PlayerError::Samples(samples)),
        }
    }

    /// What to do in any phase of the game.
    pub fn act(&mut self, view: &SeatView, budget: &Budget<'_>) -> Result<Action, PlayerError> {
        Ok(match view.phase() {
            Phase::Bidding => Action::Bid(self.bid(view)?.bid),
            Phase::Showing => Action::Show(self.shows(view)?),
            Phase::Doubling => Action::Double(self.double(view)?.double),
            _ => Action::Move(self.choose(view, budget)?),
        })
    }

    /// The move to make. It is quicker than [`advise`](Self::advise), as it stops once the move is
    /// clear, and below level 5 seldom looks for a proof.
    pub fn choose(&mut self, view: &SeatView, budget: &Budget<'_>) -> Result<Move, PlayerError> {
        let (state, goal, level) = (self.state_to_move(view)?, self.goal, self.level);
        let mut moves = match self.evaluators[0].score_choice(&state, goal) {
            Err(only) => return Ok(only),
            Ok(moves) => match best_of(moves).filter(|_| level == Level::NETWORK) {
                Some(best) if !needs_a_look(view, &state, moves, best) => return Ok(best.chosen),
                _ => moves.to_vec(),
            },
        };
        settle(&state, &mut moves, goal);
        if level >= Level::NETWORK {
            self.refine(view, &state, &mut moves, Wanted::Move, budget);
        }
        Ok(self.pick(view, &state, &moves))
    }

    /// The move to make, and the chances of each.
    pub fn advise(&mut self, view: &SeatView, budget: &Budget<'_>) -> Result<Advice, PlayerError> {
        let state = self.state_to_move(view)?;
        let mut moves = self.by_policy(&state);
        let certain = self.refine(view, &state, &mut moves, Wanted::Chances, budget);
        let chosen = certain.map_or_else(|| self.pick(view, &state, &moves), |it| it.chosen);
        let mut listed: Vec<MoveAdvice> = Vec::new();
        for scored in moves {
            let body = |made: Move| made.play().map(|play| play.body);
            let alike = listed.iter().filter(|l| body(l.chosen) == body(scored.chosen));
            if alike.count() < KICKER_CHOICES {
                listed.push(MoveAdvice::new(view, scored, certain));
            }
        }
        Ok(Advice { chosen, moves: listed, certain: certain.is_some() })
    }

    /// The network's estimate for every legal move, in the order of [`SeatView::moves`], with no
    /// search and no proof.
    pub fn scores(&mut self, view: &SeatView) -> Result<Vec<MoveAdvice>, PlayerError> {
        let state = self.state_to_move(view)?;
        let moves = self.evaluators[0].score(&state, self.goal);
        bound(&state, moves);
        Ok(moves.iter().map(|&scored| MoveAdvice::new(view, scored, None)).collect())
    }

    /// The critic's estimate for the player to move, from all the hands of `game`: the chance that
    /// its side wins if everyone plays on as level 4 does, and its points.
    pub fn appraise(&mut self, game: &Game) -> Result<(f32, f32), PlayerError> {
        let view = game.view().ok_or(PlayerError::NotToMove)?;
        let now = *game.position_to_move().or(Err(PlayerError::StillBidding))?;
        self.prepare(&view, 1)?;
        let state = State::replayed(&view, now, |_, _| {});
        let value = self.evaluators[0].appraise(&state, self.goal, now.side());
        let value = value.within(1.0, [f32::MAX; 2]);
        Ok((value.win, value.paid(view.stakes(), view.seat())))
    }

    /// Compares `played` with the best move. Levels 1 to 3 judge without slips.
    pub fn judge(
        &mut self,
        view: &SeatView,
        played: Move,
        budget: &Budget<'_>,
    ) -> Result<Judgement, PlayerError> {
        let state = self.state_to_move(view)?;
        let mut moves = self.by_policy(&state);
        let place = |moves: &[Scored]| {
            let found = moves.iter().position(|scored| scored.chosen == played);
            found.ok_or(PlayerError::NotLegal(played))
        };
        place(&moves)?;
        let certain = self.refine(view, &state, &mut moves, Wanted::Comparison(played), budget);
        let [best, played] =
            [0, place(&moves)?].map(|at| MoveAdvice::new(view, moves[at], certain));
        let error = if best == played { 0.0 } else { played.error.max(best.error) };
        Ok(Judgement { best, played, loss: (best.win - played.win).max(0.0), error })
    }

    /// What each other seat probably holds, from the next one on, whoever is to move. At any level
    /// it takes about as long as a search; with no budget it goes by the cards alone.
    pub fn holdings(
        &mut self,
        view: &SeatView,
        budget: &Budget<'_>,
    ) -> Result<Vec<Holding>, PlayerError> {
        if view.is_bidding() {
            return Err(PlayerError::StillBidding);
        }
        self.prepare(view, self.threads)?;
        let mut sampler = self.sampler(view);
        let crew = &mut Crew::new(&mut self.evaluators[..self.threads], budget);
        let (seats, mut census) = (view.left().len(), Census::default());
        // Each round is counted as it comes, so that nothing is left to do when the budget ends.
        while let Some(worlds) = sampler.next_round(crew) {
            census.count(&worlds);
        }
        if census.is_empty() {
            census.count(&sampler.unweighed());
        }
        Ok((1..seats).map(|after| census.holding((view.seat() + after) % seats)).collect())
    }

    /// The bid to make. Whatever the goal, it bids for points, since the bid sets the stake.
    pub fn bid(&mut self, view: &SeatView) -> Result<BidAdvice, PlayerError> {
        let auction = view.auction().filter(|auction| auction.bidder() == Some(view.seat()));
        let auction = auction.ok_or(PlayerError::NotToBid)?;
        self.prepare(view, 1)?;
        let rng = &mut self.rng(view);
        let mut advice = bidding::advise(&mut self.evaluators[0], view, auction, self.goal, rng);
        if let Some(sloppiness) = self.level.sloppiness() {
            let weigh = |option: &super::BidOption| exp2(option.points / (0.5 * sloppiness));
            let weights: Vec<f32> = advice.bids.iter().map(weigh).collect();
            advice.bid = advice.bids[draw(&weights, rng)].bid;
        }
        Ok(advice)
    }

    /// What to multiply the stake by, for a seat that has not yet said. The seats before it need
    /// not have either.
    pub fn double(&mut self, view: &SeatView) -> Result<DoubleAdvice, PlayerError> {
        if view.phase() != Phase::Doubling || view.stakes().doubles().len() > view.seat() {
            return Err(PlayerError::NotToDouble);
        }
        let [advice] = self.weigh_stakes(view, [view.stakes().face_up() == Some(true)])?;
        Ok(advice)
    }

    /// Whether twice the stake is worth showing the peasants every card.
    fn shows(&mut self, view: &SeatView) -> Result<bool, PlayerError> {
        let [closed, open] = self.weigh_stakes(view, [false, true])?.map(|it| it.doubles[0].points);
        Ok(open > closed.max(0.0))
    }

    fn weigh_stakes<const N: usize>(
        &mut self,
        view: &SeatView,
        face_up: [bool; N],
    ) -> Result<[DoubleAdvice; N], PlayerError> {
        self.prepare(view, 1)?;
        let (mut sampler, budget) = (self.sampler(view), Budget::unlimited());
        let crew = &mut Crew::new(&mut self.evaluators[..1], &budget);
        let worlds: Vec<World> =
            std::iter::from_fn(|| sampler.next_round(crew)).flatten().collect();
        Ok(face_up.map(|face_up| {
            let rng = &mut self.rng(view);
            doubling::advise(&mut self.evaluators[0], view, &worlds, face_up, self.goal, rng)
        }))
    }

    /// The game as the policy takes it, with the unseen cards in any layout.
    fn state_to_move(&mut self, view: &SeatView) -> Result<State, PlayerError> {
        if view.phase() < Phase::Playing || view.is_bidding() {
            return Err(PlayerError::StillBidding);
        } else if view.turn() != view.seat() || view.winner().is_some() {
            return Err(PlayerError::NotToMove);
        }
        self.prepare(view, 1)?;
        let state = State::replayed(view, Layouts::new(view).any(), |_, _| {});
        Ok(if self.level.remembers() { state } else { state.joined_midway(false) })
    }

    /// Every legal move, best first.
    fn by_policy(&mut self, state: &State) -> Vec<Scored> {
        let mut moves = self.evaluators[0].score(state, self.goal).to_vec();
        self.evaluators[0].demote_unlikely(state, &mut moves);
        settle(state, &mut moves, self.goal);
        moves
    }

    pub(super) fn sampler<'a>(&mut self, view: &'a SeatView) -> Sampler<'a> {
        let (rng, evaluator) = (self.rng(view), &mut self.evaluators[0]);
        let state = State::replayed(view, Layouts::new(view).any(), |_, _| {});
        let is_read = !state.sees_all(view.seat()) && evaluator.read(&state, view.seat());
        let belief = is_read.then_some(&evaluator.belief);
        Sampler::new(view, belief, self.goal, self.samples, rng)
    }

    fn pick(&mut self, view: &SeatView, state: &State, moves: &[Scored]) -> Move {
        let place = self.level.sloppiness().map_or(0, |sloppiness| {
            let rng = &mut self.rng(view);
            level::slip(state, moves, &mut self.evaluators[0].shapes, sloppiness, rng)
        });
        moves[place].chosen
    }

    /// The same numbers for the same seed and turn, and others for another turn.
    pub(super) fn rng(&self, view: &SeatView) -> Rng {
        let bids = view.auction().map_or(0, |auction| auction.bids().len());
        let turn = [view.hand().bits(), view.unseen().bits(), (view.history().len() + bids) as u64];
        let stir = |seed: u64, more: u64| Rng::with_seed(seed ^ more).u64(..);
        Rng::with_seed(turn.into_iter().fold(stir(self.seed, 0), stir))
    }

    /// Makes sure of evaluators for this game, one for each of `threads`.
    fn prepare(&mut self, view: &SeatView, threads: usize) -> Result<(), PlayerError> {
        let (networks, rules) = (networks_for(&self.weights, view)?, view.rules().without_wild());
        if !self
            .evaluators
            .first()
            .is_some_and(|it| it.rules == rules && Arc::ptr_eq(&it.networks, networks))
        {
            self.evaluators = vec![Evaluator::new(networks.clone(), rules)];
        }
        self.add_evaluators(threads);
        Ok(())
    }

    pub(super) fn add_evaluators(&mut self, threads: usize) {
        while let Some(first) = self.evaluators.first().filter(|_| self.evaluators.len() < threads)
        {
            self.evaluators.push(Evaluator::new(first.networks.clone(), first.rules));
        }
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Player { level, goal, seed, .. } = self;
        let mut fields = f.debug_struct("Player");
        fields.field("level", level).field("goal", goal).field("seed", seed).finish_non_exhaustive()
    }
}

fn networks_for<'a>(
    weights: &'a Weights,
    view: &SeatView,
) -> Result<&'a Arc<Networks>, PlayerError> {
    let mode = view.variant().setup().mode;
    // Two hands of a whole deck are best left to the networks for two, but need not be.
    let is_pair = mode == Mode::Classic && view.left().len() == 2;
    let for_two = is_pair.then(|| weights.networks(Mode::TwoPlayer)).flatten();
    for_two.or_else(|| weights.networks(mode)).ok_or(PlayerError::NoWeights(mode))
}
