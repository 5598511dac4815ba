//! What a match asks of a player, and the baselines that need no network.

use crate::budget::Budget;
use crate::cards::Rank;
use crate::exploit::Scripted;
use crate::game::{Action, IllegalMove, Move, Phase, SeatView, Side};
use crate::player::Player;
use crate::random::SplitMix64;
use crate::text::Fault;

/// The high-card points that a bid of 1, 2 and 3 needs.
const POINTS_TO_BID: [u8; 3] = [6, 8, 10];
/// Those that a landlord needs to double, and a peasant.
const POINTS_TO_DOUBLE: [u8; 2] = [14, 10];

/// The player at one seat. All that it is ever shown is that seat's view. A [`Fault`] or an illegal
/// answer loses it the game.
pub trait Agent {
    /// A game starts. An agent that takes all its chance from `seed`, and forgets earlier games,
    /// makes a match repeat itself on any number of threads.
    fn begin(&mut self, seed: u64) {
        let _ = seed;
    }

    /// One of the view's legal bids. The default is [`bid_by_high_cards`].
    fn bid(&mut self, view: &SeatView) -> Result<u8, Fault> {
        Ok(bid_by_high_cards(view))
    }

    /// One of the view's legal moves. It is asked at every turn, even if it can only pass.
    fn play(&mut self, view: &SeatView, budget: &Budget<'_>) -> Result<Move, Fault>;

    /// One of the view's legal actions, in any phase. By default it never plays face up, and
    /// doubles with 14 high-card points as the landlord or 10 as a peasant.
    fn act(&mut self, view: &SeatView, budget: &Budget<'_>) -> Result<Action, Fault> {
        let needed = POINTS_TO_DOUBLE[view.seat().min(1)];
        Ok(match view.phase() {
            Phase::Bidding => Action::Bid(self.bid(view)?),
            Phase::Showing => Action::Show(false),
            Phase::Doubling => Action::Double(1 + u8::from(high_card_points(view) >= needed)),
            Phase::Playing => Action::Move(self.play(view, budget)?),
            Phase::Over => Err(IllegalMove::GameOver)?,
        })
    }
}

impl Agent for Player {
    fn begin(&mut self, seed: u64) {
        self.set_seed(seed);
    }

    fn bid(&mut self, view: &SeatView) -> Result<u8, Fault> {
        Ok(self.bid_as_usual(view)?.bid)
    }

    fn play(&mut self, view: &SeatView, budget: &Budget<'_>) -> Result<Move, Fault> {
        // It has not learnt to use a hand that it sees, but plays soundly without.
        let closed = view.open_hands().next().map(|_| view.with_hands_closed());
        Ok(self.choose(closed.as_ref().unwrap_or(view), budget)?)
    }
}

fn high_card_points(view: &SeatView) -> u8 {
    let worth = |rank: Rank| (rank.index() + 1).saturating_sub(Rank::ACE.index()) as u8;
    view.hand().cards().map(worth).sum::<u8>() + 4 * view.hand().ranks_with(4).size() as u8
}

/// Counts 4 for the big joker, 3 for the small one, 2 for a two, 1 for an ace and 4 more for each
/// bomb. It bids 1 with 6 points, 2 with 8 and 3 with 10. In 抢地主 it calls with 6 and grabs with 10.
pub fn bid_by_high_cards(view: &SeatView) -> u8 {
    let points = high_card_points(view);
    let height = POINTS_TO_BID.iter().filter(|&&needed| points >= needed).count() as u8;
    let is_grab = view.auction().is_some_and(|auction| auction.bids().contains(&1))
        && view.legal_bids().contains(&1);
    let height = if is_grab { height / 3 } else { height };
    view.legal_bids().into_iter().filter(|&bid| bid <= height).max().unwrap_or(0)
}

/// Any legal action before the play, and any legal set of cards or the pass, with equal chances.
pub(super) struct Random(pub SplitMix64);

impl Random {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.0.below(choices.len())).copied()
    }
}

impl Agent for Random {
    fn begin(&mut self, seed: u64) {
        self.0 = SplitMix64::stream(seed, 0);
    }

    fn play(&mut self, view: &SeatView, _: &Budget<'_>) -> Result<Move, Fault> {
        let mut moves = view.moves();
        moves.sort_by_key(|chosen| chosen.cards());
        // What wild cards stand for is a choice of its own.
        moves.dedup_by(|one, other| one.cards() == other.cards() && view.rules().wild().is_none());
        Ok(self.pick(&moves).unwrap_or(Move::Pass))
    }

    fn act(&mut self, view: &SeatView, budget: &Budget<'_>) -> Result<Action, Fault> {
        match view.phase() {
            Phase::Playing => Ok(self.play(view, budget)?.into()),
            _ => Ok(self.pick(&view.actions()).ok_or(IllegalMove::GameOver)?),
        }
    }
}

/// Follows its script, but covers its partner's play only to go out.
impl Agent for Scripted {
    fn play(&mut self, view: &SeatView, _: &Budget<'_>) -> Result<Move, Fault> {
        let chosen = self.reply(view.rules(), view.hand(), view.table());
        let on_partner = view.table_by().map(Side::of) == Some(Side::of(view.seat()));
        Ok(if on_partner && chosen.cards() != view.hand() { Move::Pass } else { chosen })
    }
}

/// Another agent's card play, with [`bid_by_high_cards`].
pub(super) struct CountsHighCards(pub Box<dyn Agent>);

impl Agent for CountsHighCards {
    fn begin(&mut self, seed: u64) {
        self.0.begin(seed);
    }

    fn play(&mut self, view: &SeatView, budget: &Budget<'_>) -> Result<Move, Fault> {
        self.0.play(view, budget)
    }
}
