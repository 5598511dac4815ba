//! Plays each deal twice, with the entrants' places swapped.

use std::fmt;
use std::ops::{ControlFlow, Range};

use super::{Agent, Failure, Tally};
use crate::budget::Budget;
use crate::game::{Bidding, Deal, Game, Record, Scoring};
use crate::parallel::{BACKLOG, in_order};
use crate::random::SplitMix64;
use crate::rules::Rules;
use crate::say;
use crate::text::{Lang, Message, Problem};

/// A match between two entrants, numbered 0 and 1. In each game one of them is player 0, who without
/// bidding is the landlord, and the other is both players 1 and 2.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    rules: Rules,
    seed: u64,
    bidding: Option<Bidding>,
    threads: usize,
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
    /// The turn of play, from 1, or 0 in the bidding.
    pub turn: usize,
    /// What went wrong.
    pub failure: Failure,
}

/// Each entrant has an agent for each player, so that no agent sees two hands of one game.
type Agents<'a> = [[Box<dyn Agent + 'a>; 3]; 2];

impl Match {
    /// How many deals the front ends play, unless they are told.
    pub const USUAL_DEALS: u64 = 1000;

    /// Seed 0, no bidding, one thread.
    pub fn new(rules: Rules) -> Match {
        Match { rules, seed: 0, bidding: None, threads: 1 }
    }

    /// Takes the deals from this series of [`Deal::seeded`].
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Match {
        Match { seed, ..self }
    }

    /// Starts each game with an auction, and scores it by [`Scoring::Stakes`] in place of
    /// [`Scoring::Bombs`].
    #[must_use]
    pub fn with_bidding(self, bidding: Bidding) -> Match {
        Match { bidding: Some(bidding), ..self }
    }

    /// Plays this many deals at once. With one, the agents run on the calling thread.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Match {
        Match { threads, ..self }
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
        let cards = Deal::seeded(self.seed, deal);
        let (mut game, scoring) = match self.bidding {
            Some(bidding) => (Game::with_auction(self.rules, cards, bidding), Scoring::Stakes),
            None => (Game::new(self.rules, cards), Scoring::Bombs),
        };
        let entrant_at = |player: usize| if player == 0 { alone } else { 1 - alone };
        // A stream of its own, so that an agent's chance has nothing to do with the cards.
        let mut seeds = SplitMix64::stream(!self.seed, deal);
        (0..3).for_each(|player| agents[entrant_at(player)][player].begin(seeds.next()));

        let mut forfeit = None;
        while let Some(player) = game.player().filter(|_| forfeit.is_none()) {
            let entrant = entrant_at(player);
            let taken = take_turn(&mut game, player, &mut *agents[entrant][player], budget);
            let turn = game.position().map_or(0, |_| game.history().len() + 1);
            forfeit = taken.err().map(|failure| Forfeit { deal, entrant, turn, failure });
        }
        let (points, entrant) = match &forfeit {
            Some(forfeit) => (-2 * (i32::from(game.stake()) << game.bombs()), forfeit.entrant),
            None => (scoring.scores(&game)?[0], alone),
        };
        let points = if entrant == 0 { points } else { -points };
        (!budget.is_spent(0)).then_some(Played { deal, alone, game, points, forfeit, scoring })
    }
}

fn take_turn(
    game: &mut Game,
    player: usize,
    agent: &mut dyn Agent,
    budget: &Budget<'_>,
) -> Result<(), Failure> {
    let view = game.view_of(player);
    match view.is_bidding() {
        true => Ok(game.bid(agent.bid(&view)?)?),
        false => Ok(game.play(agent.play(&view, budget)?)?),
    }
}

impl Played {
    /// The game with the match's scoring, to be stored.
    pub fn record(&self) -> Record {
        self.game.record(self.scoring)
    }
}

impl Message for Forfeit {
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (deal, cause) = (self.deal, self.failure.in_lang(lang));
        match self.turn {
            0 => say!(
                f,
                lang,
                "deal {deal}, in the bidding: {cause}",
                "第 {deal} 副，叫牌时：{cause}"
            ),
            turn => say!(
                f,
                lang,
                "deal {deal}, turn {turn}: {cause}",
                "第 {deal} 副，第 {turn} 手：{cause}"
            ),
        }
    }
}

impl Problem for Forfeit {
    fn code(&self) -> &'static str {
        self.failure.code()
    }
}
