//! Plays each deal twice, with the entrants' places swapped.

use std::ops::{ControlFlow, Range};
use std::time::Duration;

use super::{Agent, Tally};
use crate::budget::{Budget, Clock};
use crate::game::{Bidding, Game, Record, Scoring, Variant};
use crate::parallel::{BACKLOG, in_order};
use crate::random::SplitMix64;
use crate::text::Fault;
use crate::{problem, say};

/// A match between two entrants, numbered 0 and 1. In each game one of them is player 0, who without
/// bidding is the landlord, and the other is the other one or two.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    variant: Variant,
    seed: u64,
    threads: usize,
    move_time: Option<(Duration, Clock)>,
}

/// One game of a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Played {
    /// The number of the deal in the seed's series.
    pub deal: u64,
    /// The entrant that was player 0.
    pub alone: usize,
    /// The game, as far as it went.
    pub game: Game,
    /// What entrant 0 won from entrant 1.
    pub points: i32,
    /// Why the game ended early, if it did.
    pub forfeit: Option<Forfeit>,
    scoring: Scoring,
}

/// A game that was lost by giving no legal answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// The number of the deal.
    pub deal: u64,
    /// Who lost it.
    pub entrant: usize,
    /// The turn of play, from 1, or 0 before the play.
    pub turn: usize,
    /// What went wrong.
    pub failure: Fault,
}

/// Each entrant has an agent for each player, so that no agent sees two hands of one game.
type Agents<'a> = [[Box<dyn Agent + 'a>; 3]; 2];

impl Match {
    /// How many deals the front ends play, unless they are told.
    pub const USUAL_DEALS: u64 = 1000;

    /// Seed 0, one thread. A game with nothing at stake but bombs is scored by [`Scoring::Bombs`],
    /// and any other by [`Scoring::Stakes`].
    pub fn new(variant: impl Into<Variant>) -> Match {
        Match { variant: variant.into(), seed: 0, threads: 1, move_time: None }
    }

    /// Takes the deals from this series of [`Variant::deal`].
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Match {
        Match { seed, ..self }
    }

    /// Starts each game for three with this auction.
    #[must_use]
    pub fn with_bidding(self, bidding: Bidding) -> Match {
        Match { variant: self.variant.with_bidding(Some(bidding)), ..self }
    }

    /// Plays this many deals at once. With one, the agents run on the calling thread.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Match {
        Match { threads, ..self }
    }

    /// Ends the budget for each move after `time`.
    #[must_use]
    pub fn with_move_time(self, time: Duration, clock: Clock) -> Match {
        Match { move_time: Some((time, clock)), ..self }
    }

    /// Plays `deals`, and shows each one's two games to `watch`, in order. `new_agent` is given an
    /// entrant's number, and is called three times for each on each thread. If `watch` breaks or
    /// `budget` says stop, the tally has the deals up to there.
    pub fn play<'a>(
        &self,
        deals: Range<u64>,
        new_agent: impl Fn(usize) -> Box<dyn Agent + 'a> + Sync,
        budget: &Budget<'_>,
        mut watch: impl FnMut(&[Played; 2]) -> ControlFlow<()>,
    ) -> Tally {
        let new_worker = || {
            let mut agents = [0, 1].map(|entrant| std::array::from_fn(|_| new_agent(entrant)));
            move |deal| {
                let mut play = |alone| self.play_game(deal, alone, &mut agents, budget);
                Some([play(0)?, play(1)?])
            }
        };
        let mut tally = Tally::default();
        let _ = in_order(deals, self.threads, BACKLOG, new_worker, |games: Option<[Played; 2]>| {
            let games = games.ok_or(())?;
            tally += Tally::of_deal(&games);
            watch(&games).continue_value().ok_or(())
        });
        tally
    }

    /// Nothing if the budget has run out, since that may have hurried an agent.
    fn play_game(
        &self,
        deal: u64,
        alone: usize,
        agents: &mut Agents<'_>,
        budget: &Budget<'_>,
    ) -> Option<Played> {
        let mut game = self.variant.game(self.seed, deal);
        let scoring = Scoring::for_variant(&self.variant, Scoring::Bombs);
        let entrant_at = |player: usize| if player == 0 { alone } else { 1 - alone };
        // A stream of its own, so that an agent's chance has nothing to do with the cards.
        let mut seeds = SplitMix64::stream(!self.seed, deal);
        (0..3).for_each(|player| agents[entrant_at(player)][player].begin(seeds.next()));

        let mut forfeit = None;
        while let Some(player) = game.player().filter(|_| forfeit.is_none()) {
            let entrant = entrant_at(player);
            let timed =
                self.move_time.map(|(time, clock)| budget.sub_budget(0).with_time(time, clock));
            let action =
                agents[entrant][player].act(&game.view_of(player), &timed.unwrap_or(*budget));
            let taken = action.and_then(|action| Ok(game.act(action)?));
            let turn = game.position_to_move().map_or(0, |_| game.history().len() + 1);
            forfeit = taken.err().map(|failure| Forfeit { deal, entrant, turn, failure });
        }
        let (points, entrant) = match &forfeit {
            Some(forfeit) => (-game.stakes().by_seat(scoring, None)[0], forfeit.entrant),
            None => (scoring.scores(&game)?[0], alone),
        };
        let points = if entrant == 0 { points } else { -points };
        (!budget.is_spent(0)).then_some(Played { deal, alone, game, points, forfeit, scoring })
    }
}

impl Played {
    /// The game with the match's scoring, to be stored.
    pub fn record(&self) -> Record {
        self.game.record(self.scoring)
    }
}

problem!(Forfeit, it => it.failure.code(), {
    let Forfeit { deal, turn, failure, .. } = it;
    match turn {
        0 => say!("deal {deal}, in the bidding: {failure}", "第 {deal} 副，叫牌时：{failure}", failure),
        _ => say!("deal {deal}, turn {turn}: {failure}", "第 {deal} 副，第 {turn} 手：{failure}", failure),
    }
});
