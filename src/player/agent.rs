//! The player itself: the policy, then slips or search by its level.

use std::fmt;

use fastrand::Rng;

use super::advice::Census;
use super::certainty::certain_move;
use super::evaluator::{Crew, Evaluator, Scored};
use super::inference::Sampler;
use super::layouts::Layouts;
use super::search::Search;
use super::state::State;
use super::{Advice, BidAdvice, Goal, Holding, Judgement, Level, MoveAdvice, PlayerError};
use super::{Weights, bidding, draw, level};
use crate::budget::Budget;
use crate::game::{Mode, Move, SeatView, Shuffle, Variant};
use crate::net::math::exp2;
use crate::say;
use crate::text::Phrase;

pub(super) const MOST_SAMPLES: usize = 1_000_000;
const MOST_THREADS: usize = 64;
const KICKER_CHOICES: usize = 3;
/// A certain win is looked for when this few cards are unseen, or the policy's chance is high.
const FEW_UNSEEN: usize = 12;
/// That chance, and the positions that the looking may take: without search, and with it.
const CERTAINTY_LIMITS: [(f32, u64); 2] = [(0.98, 1_000), (0.85, 40_000)];

/// Plays, bids and advises from what one seat knows.
///
/// An answer depends only on the view, the settings and the seed: not on earlier calls, nor on the
/// number of threads. If the budget ends a search early, the answer is from what was found by then.
pub struct Player {
    weights: Weights,
    level: Level,
    goal: Goal,
    seed: u64,
    samples: usize,
    threads: usize,
    /// One for each thread that has been needed.
    evaluators: Vec<Evaluator>,
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Move,
    Chances,
    Comparison(Move),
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

    /// Refuses a game whose moves or end the networks do not know.
    pub fn can_play(variant: &Variant, handicap: usize) -> Result<(), PlayerError> {
        refuse(match variant.setup().mode {
            Mode::Classic => (handicap > 0).then(|| say!("a handicap", "让牌")),
            Mode::TwoPlayer => Some(say!("the two-player game", "二人斗地主")),
            _ => Some(say!("wild cards", "癞子")),
        })
    }

    /// Refuses also a game that it can [play](Self::can_play) soundly, but in which its figures
    /// would be those of another game. A hand is `face_up` if any seat shows one.
    pub fn can_estimate(
        variant: &Variant,
        handicap: usize,
        face_up: bool,
    ) -> Result<(), PlayerError> {
        Player::can_play(variant, handicap)?;
        refuse(
            (variant.setup().shuffle != Shuffle::Fair).then(|| say!("clumped deals", "不洗牌")),
        )?;
        refuse(face_up.then(|| say!("a hand played face up", "明牌")))?;
        refuse(variant.setup().cap.map(|_| say!("a cap on the stake", "封顶")))
    }

    /// The move to make. It is quicker than [`advise`](Self::advise), as it stops once the move is
    /// clear, and below level 5 looks for no proof.
    pub fn choose(&mut self, view: &SeatView, budget: &Budget<'_>) -> Result<Move, PlayerError> {
        let state = self.state_to_move(view)?;
        if self.level == Level::NETWORK {
            let goal = self.goal;
            return Ok(self.evaluator(view).best(&state, goal));
        }
        let mut moves = self.by_policy(view, &state);
        if self.level == Level::SEARCH && moves.len() > 1 {
            self.refine(view, &mut moves, Wanted::Move, budget);
        }
        Ok(self.pick(view, &state, &moves))
    }

    /// The move to make, and the chances of each.
    pub fn advise(&mut self, view: &SeatView, budget: &Budget<'_>) -> Result<Advice, PlayerError> {
        check_estimate(view)?;
        let state = self.state_to_move(view)?;
        let mut moves = self.by_policy(view, &state);
        let certain = self.refine(view, &mut moves, Wanted::Chances, budget);
        let chosen = certain.unwrap_or_else(|| self.pick(view, &state, &moves));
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

    /// Compares `played` with the best move. Levels 1 to 3 judge without slips.
    pub fn judge(
        &mut self,
        view: &SeatView,
        played: Move,
        budget: &Budget<'_>,
    ) -> Result<Judgement, PlayerError> {
        check_estimate(view)?;
        let state = self.state_to_move(view)?;
        let mut moves = self.by_policy(view, &state);
        let place = |moves: &[Scored]| {
            let found = moves.iter().position(|scored| scored.chosen == played);
            found.ok_or(PlayerError::NotLegal(played))
        };
        place(&moves)?;
        let certain = self.refine(view, &mut moves, Wanted::Comparison(played), budget);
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
        check_estimate(view)?;
        if view.is_bidding() {
            return Err(PlayerError::StillBidding);
        }
        let mut sampler = Sampler::new(view, self.goal, self.samples, self.rng(view));
        let crew = &mut Crew::new(self.evaluators(view, self.threads), budget);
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
        check_estimate(view)?;
        let setup = view.variant().setup();
        refuse(
            (setup.doubling || setup.face_up)
                .then(|| say!("bids that may then be doubled", "之后还能加倍的叫牌")),
        )?;
        self.bid_as_usual(view)
    }

    /// The bid of the classic game, which is sound wherever it can play, though its figures are not.
    pub(crate) fn bid_as_usual(&mut self, view: &SeatView) -> Result<BidAdvice, PlayerError> {
        Player::can_play(view.variant(), 0)?;
        let auction = view.auction().filter(|auction| auction.bidder() == Some(view.seat()));
        let auction = auction.ok_or(PlayerError::NotToBid)?;
        let (goal, rng) = (self.goal, &mut self.rng(view));
        let mut advice = bidding::advise(self.evaluator(view), view, auction, goal, rng);
        if let Some(sloppiness) = self.level.sloppiness() {
            let weigh = |option: &super::BidOption| exp2(option.points / (0.5 * sloppiness));
            let weights: Vec<f32> = advice.bids.iter().map(weigh).collect();
            advice.bid = advice.bids[draw(&weights, rng)].bid;
        }
        Ok(advice)
    }

    /// The game as the policy takes it, with the unseen cards in any layout.
    fn state_to_move(&self, view: &SeatView) -> Result<State, PlayerError> {
        Player::can_play(view.variant(), view.handicap())?;
        if view.is_bidding() {
            return Err(PlayerError::StillBidding);
        } else if view.turn() != view.seat() || view.winner().is_some() {
            return Err(PlayerError::NotToMove);
        }
        let state = State::replayed(view, Layouts::new(view).any(), |_, _| {});
        Ok(if self.level.remembers() { state } else { state.joined_midway() })
    }

    /// Every legal move, best first.
    fn by_policy(&mut self, view: &SeatView, state: &State) -> Vec<Scored> {
        let goal = self.goal;
        let mut moves = self.evaluator(view).score(state, goal).to_vec();
        sort(&mut moves);
        moves
    }

    /// Searches if the level does, and returns the first move if its win is certain.
    fn refine(
        &mut self,
        view: &SeatView,
        moves: &mut [Scored],
        wanted: Wanted,
        budget: &Budget<'_>,
    ) -> Option<Move> {
        let searches = self.level == Level::SEARCH;
        let (likely_win, nodes) = CERTAINTY_LIMITS[usize::from(searches)];
        let promising = moves[0].value.win >= likely_win || view.unseen().len() <= FEW_UNSEEN;
        let proof_budget = budget.sub_budget(0).with_nodes(nodes);
        let prove = |moves: &[Scored]| {
            let moves = moves.iter().map(|scored| scored.chosen);
            promising.then(|| certain_move(view, moves, &proof_budget)).flatten()
        };
        let kept = if let Wanted::Comparison(played) = wanted { Some(played) } else { None };
        let goes_out = |scored: &Scored| scored.chosen.cards() == view.hand();
        // For points a sure win may not be the best, so only the search's choice is proved.
        let for_points = self.goal == Goal::Points && !goes_out(&moves[0]);
        let made = moves.iter().find(|scored| Some(scored.chosen) == kept).copied();
        let certain =
            if for_points { None } else { prove(made.as_slice()).or_else(|| prove(moves)) };
        if searches && (certain.is_none() || kept.is_some_and(|played| Some(played) != certain)) {
            let mut search = Search::new(moves, self.goal, kept);
            let sampler = Sampler::new(view, self.goal, self.samples, self.rng(view));
            let crew = &mut Crew::new(self.evaluators(view, self.threads), budget);
            search.run(sampler, crew, wanted != Wanted::Move);
            search.correct(moves);
            sort(moves);
        }
        if for_points && wanted != Wanted::Move {
            return prove(&moves[..1]);
        }
        let place = moves.iter().position(|scored| Some(scored.chosen) == certain)?;
        moves[..=place].rotate_right(1);
        certain
    }

    fn pick(&mut self, view: &SeatView, state: &State, moves: &[Scored]) -> Move {
        let place = self.level.sloppiness().map_or(0, |sloppiness| {
            let rng = &mut self.rng(view);
            level::slip(state, moves, &mut self.evaluator(view).shapes, sloppiness, rng)
        });
        moves[place].chosen
    }

    /// The same numbers for the same seed and turn, and others for another turn.
    fn rng(&self, view: &SeatView) -> Rng {
        let bids = view.auction().map_or(0, |auction| auction.bids().len());
        let turn = [view.hand().bits(), view.unseen().bits(), (view.history().len() + bids) as u64];
        let stir = |seed: u64, more: u64| Rng::with_seed(seed ^ more).u64(..);
        Rng::with_seed(turn.into_iter().fold(stir(self.seed, 0), stir))
    }

    fn evaluator(&mut self, view: &SeatView) -> &mut Evaluator {
        &mut self.evaluators(view, 1)[0]
    }

    fn evaluators(&mut self, view: &SeatView, threads: usize) -> &mut [Evaluator] {
        self.evaluators.retain(|evaluator| evaluator.rules == view.rules());
        while self.evaluators.len() < threads {
            self.evaluators.push(Evaluator::new(self.weights.clone(), view.rules()));
        }
        &mut self.evaluators[..threads]
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Player { level, goal, seed, .. } = self;
        let mut fields = f.debug_struct("Player");
        fields.field("level", level).field("goal", goal).field("seed", seed).finish_non_exhaustive()
    }
}

fn refuse(unmodelled: Option<Phrase>) -> Result<(), PlayerError> {
    unmodelled.map_or(Ok(()), |what| Err(PlayerError::Unmodelled(what)))
}

fn check_estimate(view: &SeatView) -> Result<(), PlayerError> {
    let face_up = view.open_hands().next().is_some() || view.stakes().face_up() == Some(true);
    Player::can_estimate(view.variant(), view.handicap(), face_up)
}

fn sort(moves: &mut [Scored]) {
    moves.sort_by(|a, b| b.utility.total_cmp(&a.utility));
}
