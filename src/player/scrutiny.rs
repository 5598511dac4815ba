//! What a player does after asking the network: it looks for a proof, counts an ending, or searches.

use super::certainty::{Certain, certain_move};
use super::choice::{Scored, settle};
use super::crew::Crew;
use super::inference::{Sampler, World};
use super::layouts::Layouts;
use super::search::Search;
use super::shape::bombs;
use super::state::State;
use super::{Goal, Level, Player, counting};
use crate::budget::Budget;
use crate::game::{Move, SeatView};

/// A certain win is looked for when this few cards are unseen, or the policy's chance is high.
const FEW_UNSEEN: usize = 12;
/// That chance, and the positions that the looking may take: without search, and with it.
const CERTAINTY_LIMITS: [(f32, u64); 2] = [(0.9, 3_000), (0.85, 40_000)];
/// An ending of so few cards in all is counted, if that takes no more than so many positions.
const SMALL_ENDING: usize = 12;
const COUNTED_POSITIONS: usize = 50_000;
/// Level 4 counts only these when it is asked for no more than a move.
const TINY_ENDING: usize = 7;

/// What a search is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Move,
    Chances,
    Comparison(Move),
}

impl Wanted {
    fn played(self) -> Option<Move> {
        if let Wanted::Comparison(played) = self { Some(played) } else { None }
    }
}

impl Player {
    /// Looks for a proof, counts a small ending, and searches if the level does. A certain win that
    /// is to be played is put first.
    pub(super) fn refine(
        &mut self,
        view: &SeatView,
        state: &State,
        moves: &mut [Scored],
        wanted: Wanted,
        budget: &Budget<'_>,
    ) -> Option<Certain> {
        let (likely_win, nodes) = CERTAINTY_LIMITS[usize::from(self.level == Level::SEARCH)];
        let promising =
            moves.iter().any(|it| it.value.win >= likely_win) || view.unseen().len() <= FEW_UNSEEN;
        let proof_budget = budget.sub_budget(0).with_nodes(nodes);
        let prove = |moves: &[Move]| promising.then(|| certain_move(view, moves, &proof_budget))?;
        // A move that was made is not faulted for another that is no surer and pays no more.
        let kept = wanted.played();
        let others = moves.iter().map(|it| it.chosen).filter(|&it| Some(it) != kept);
        let mut certain = prove(&kept.into_iter().chain(others).collect::<Vec<Move>>());
        // For points, a sure win may be worth less than a risk.
        let (goal, best) = (self.goal, moves[0].value.points());
        let is_enough = |it: &Certain| goal == Goal::Win || it.growth >= best;
        let settled = certain.filter(is_enough);
        if settled.is_none_or(|it| kept.is_some_and(|played| played != it.chosen)) {
            if self.count(view, state, moves, budget).is_none() && self.level == Level::SEARCH {
                self.search(view, moves, wanted, budget);
            }
            settle(state, moves, goal);
        }
        if settled.is_none() && certain.is_some_and(|it| it.growth < moves[0].value.points()) {
            certain = (wanted != Wanted::Move).then(|| prove(&[moves[0].chosen]))?;
        }
        let place = moves.iter().position(|it| Some(it.chosen) == certain.map(|it| it.chosen))?;
        moves[..=place].rotate_right(1);
        certain
    }

    /// Sets the chances to exact counts, if the ending is small enough.
    fn count(
        &mut self,
        view: &SeatView,
        state: &State,
        moves: &mut [Scored],
        budget: &Budget<'_>,
    ) -> Option<()> {
        if self.level < Level::NETWORK || cards_in_play(state) > SMALL_ENDING {
            return None;
        }
        let mut sampler =
            Sampler::new(view, None, self.goal, counting::MOST_LAYOUTS, self.rng(view));
        let crew = &mut Crew::new(&mut self.evaluators[..1], budget);
        let worlds = sampler.all_worlds(counting::MOST_LAYOUTS, crew)?;
        let shares = shares_won(&worlds, moves)?;
        for (scored, share) in moves.iter_mut().zip(shares) {
            (scored.value, scored.error) = (scored.value.with_chance(share), 0.0);
        }
        Some(())
    }

    fn search(
        &mut self,
        view: &SeatView,
        moves: &mut [Scored],
        wanted: Wanted,
        budget: &Budget<'_>,
    ) {
        let kept = wanted.played();
        let (mut search, sampler) = (Search::new(moves, self.goal, kept), self.sampler(view));
        self.add_evaluators(self.threads);
        search.run(
            sampler,
            &mut Crew::new(&mut self.evaluators[..self.threads], budget),
            wanted != Wanted::Move,
        );
        search.correct(moves);
    }
}

fn shares_won(worlds: &[World], moves: &[Scored]) -> Option<Vec<f32>> {
    counting::shares_won(worlds, moves.iter().map(|it| it.chosen), COUNTED_POSITIONS)
}

fn cards_in_play(state: &State) -> usize {
    state.unseen(state.turn()).len() + state.position.mover_hand().len()
}

/// Whether level 4 should not just take the network's `best` of these `moves`: where it would put
/// off going out, or in a tiny ending, where a bomb may pay or another move wins more layouts.
pub(super) fn needs_a_look(
    view: &SeatView,
    state: &State,
    moves: &[Scored],
    best: &Scored,
) -> bool {
    // Weighing the layouts takes the policy many passes, so they are first counted as equal.
    let wins_most = || {
        let layouts = Layouts::new(view);
        let world = |share| {
            let mut state = *state;
            state.position = layouts.position(share);
            World { state, weight: 1.0 }
        };
        let worlds: Vec<World> =
            layouts.all(counting::MOST_LAYOUTS)?.into_iter().map(world).collect();
        let shares = shares_won(&worlds, moves)?;
        let own = shares[moves.iter().position(|it| it.chosen == best.chosen)?];
        Some(shares.iter().all(|&share| share <= own))
    };
    let is_in_doubt = || bombs(state.position.mover_hand()) > 0 || wins_most() != Some(true);
    let can_go_out = moves.iter().any(|it| state.goes_out(it.chosen));
    !state.goes_out(best.chosen)
        && (can_go_out || cards_in_play(state) <= TINY_ENDING && is_in_doubt())
}
