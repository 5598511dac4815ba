//! The games that training plays: their deals and openings, and what the seats are told of them.

use fastrand::Rng;

use crate::cards::{Hand, Rank};
use crate::game::{
    Action, Bidding, DEALT, Deal, DealError, Game, HistoryError, Mode, Phase, Setup,
};
use crate::game::{Shuffle, Variant, VariantSetup};
use crate::player::draw;
use crate::player::evaluator::Evaluator;
use crate::player::evidence::any_kitty;
use crate::player::habits::Habit;
use crate::player::setting::{Bids, Setting};
use crate::player::state::State;
use crate::text::Fault;

/// The series of [`Variant::deal`] that training plays, and so the one that matches must not.
pub const DEAL_SEED: u64 = 0x7472_6169_6e69_6e67;

// The shares of games that have each of these, where the variant does not call for it.
const AUCTION: f32 = 0.6;
const CLUMPED: f32 = 0.12;
const DOUBLING: f32 = 0.12;
const FACE_UP: f32 = 0.04;
/// The share of each kind of auction.
const AUCTIONS: [(Bidding, f32); 4] = [
    (Bidding::OneRound, 0.66),
    (Bidding::Grab, 0.22),
    (Bidding::Open, 0.08),
    (Bidding::Botzone, 0.04),
];
/// The shares of games in which the seats are not told the kitty, the bids and the shuffle.
const KITTY_UNTOLD: f32 = 0.25;
const BIDS_UNTOLD: f32 = 0.25;
const SHUFFLE_UNTOLD: f32 = 0.33;
/// The share of tables at which all have one habit.
const ALIKE: f32 = 0.7;
/// The share of games that start from a random ending, which play from the deal seldom reaches.
const ENDINGS: f32 = 0.06;
/// With two players there are more, since they stand also for any two hands of a whole deck.
const ENDINGS_FOR_TWO: f32 = 0.15;

/// What to train for.
#[derive(Clone, Debug)]
pub struct Course {
    pub(super) variant: Variant,
    deals: Vec<Deal>,
}

impl Course {
    /// Games of `variant`. Each has the shuffle, auction, doubling and handicap that it sets. What
    /// it leaves at the default varies from game to game.
    pub fn new(variant: impl Into<Variant>) -> Course {
        Course { variant: variant.into(), deals: Vec::new() }
    }

    /// Adds a deal, by its two or three `hands`. The first is the landlord's unless there is an auction,
    /// and may include the kitty. A course that has any such deals plays them over and over, in place
    /// of random ones.
    pub fn add_deal(
        &mut self,
        hands: &[Hand],
        kitty: Option<Hand>,
        wild: Option<Rank>,
    ) -> Result<(), Fault> {
        let (mut hands, number) = (hands.to_vec(), self.deals.len() as u64);
        let (players, mut kitty) = (self.variant.players(), kitty);
        if hands.len() != players {
            return Err(DealError::Players { dealt: hands.len(), wanted: players }.into());
        } else if hands[0].len() == DEALT[0] {
            let kitty = *kitty.get_or_insert_with(|| any_kitty(hands[0], number));
            hands[0] = hands[0].checked_sub(kitty).ok_or(HistoryError::KittyElsewhere(kitty))?;
        }
        let drawn = self.variant.game(DEAL_SEED, number).rules();
        let rules = wild.map_or(Ok(drawn), |rank| drawn.with_wild(rank))?;
        let deal = Deal::of(&hands, kitty, 0)?.with_wild_of(rules);
        self.variant.check_deal(&deal)?;
        self.deals.push(deal);
        Ok(())
    }

    /// The start of play in game `number`, unless nobody bids.
    pub(super) fn start(
        &self,
        number: u64,
        evaluator: &mut Evaluator,
        rng: &mut Rng,
    ) -> Option<State> {
        let endings = if self.variant.players() == 2 { ENDINGS_FOR_TWO } else { ENDINGS };
        if self.deals.is_empty() && rng.f32() < endings {
            return self.ending(number, rng);
        }
        let variant = self.setup(rng).build(self.variant.rules()).ok()?;
        let mut game = match self.deals.len() as u64 {
            0 => variant.game(DEAL_SEED, number),
            count => Game::start(variant, self.deals[(number % count) as usize]).ok()?,
        };
        open(&mut game, evaluator, rng)?;
        let view = game.view()?;
        let mut setting = Setting::of(&view);
        if setting.bids != Bids::None && rng.f32() < BIDS_UNTOLD {
            setting.bids = Bids::Untold;
        }
        setting.shuffle = setting.shuffle.filter(|_| rng.f32() >= SHUFFLE_UNTOLD);
        if rng.f32() < FACE_UP {
            // Mostly it is the landlord's hand.
            setting.open
                [rng.usize(..4 * variant.players()).saturating_sub(3 * variant.players())] = true;
        }
        let kitty = view.kitty().filter(|_| rng.f32() >= KITTY_UNTOLD).unwrap_or_default();
        let undealt = game.hands().into_iter().fold(variant.deck(), Hand::minus);
        Some(State::new(*game.position()?, kitty, undealt, setting))
    }

    fn setup(&self, rng: &mut Rng) -> VariantSetup {
        let mut setup = self.variant.setup();
        if self.deals.is_empty() && rng.f32() < CLUMPED {
            setup.shuffle = Shuffle::Clumped;
        }
        if setup.mode == Mode::TwoPlayer {
            if setup.handicap.is_none() && rng.f32() < 0.2 {
                (setup.bidding, setup.handicap) = (None, Some(rng.u8(..7)));
            }
        } else if setup.bidding.is_none() && self.deals.is_empty() && rng.f32() < AUCTION {
            setup.bidding = Some(AUCTIONS[draw(&AUCTIONS.map(|(_, share)| share), rng)].0);
        }
        setup.doubling |= setup.bidding.is_some() && rng.f32() < DOUBLING;
        setup
    }

    /// A few cards for each seat, from a game that is joined midway.
    fn ending(&self, number: u64, rng: &mut Rng) -> Option<State> {
        let (seats, rules) = (self.variant.players(), self.variant.game(DEAL_SEED, number).rules());
        let is_puzzle = seats == 2 && rng.f32() < 0.7;
        let deck = if is_puzzle { Hand::DECK } else { self.variant.deck() };
        let mut cards: Vec<Rank> = deck.cards().collect();
        rng.shuffle(&mut cards);
        // Fewer ranks make for more sets.
        let ranks = rng.u16(..) | rng.u16(..);
        cards.sort_by_key(|rank| ranks >> rank.index() & 1 == 0);
        let (mut cards, most) = (cards.into_iter(), if is_puzzle { rng.usize(4..=18) } else { 8 });
        let mut take = |count| Hand::from_cards(cards.by_ref().take(count)).unwrap_or_default();
        let hands: Vec<Hand> = (0..seats).map(|_| take(rng.usize(1..=most))).collect();
        let undealt = take(if seats == 2 && !is_puzzle { 9 } else { 0 });
        let handicap = if seats == 2 && rng.bool() { rng.usize(..5) } else { 0 };
        let setup = Setup::new(rules, &hands).turn(rng.usize(..seats)).handicap(handicap);
        let bids = if rng.bool() { Bids::Untold } else { Bids::None };
        let shuffle = rng.bool().then_some(Shuffle::Fair);
        let setting = Setting { bids, shuffle, ..Setting::PLAIN };
        Some(State::new(setup.build().ok()?, Hand::EMPTY, undealt, setting).joined_midway(false))
    }
}

/// Takes `game` to its first move, with each seat acting by some habit.
fn open(game: &mut Game, evaluator: &mut Evaluator, rng: &mut Rng) -> Option<()> {
    let (usual, alike) = (draw(&Habit::SHARES, rng), rng.f32() < ALIKE);
    let habits = [0; 3].map(|_| Habit::ALL[if alike { usual } else { draw(&Habit::SHARES, rng) }]);
    let clumped = game.variant().setup().shuffle == Shuffle::Clumped;
    while game.phase() != Phase::Playing {
        let player = game.player()?;
        let wild = game.landlord().and(game.rules().wild());
        let (habit, held) =
            (habits[player], evaluator.prospects(game.hands()[player], wild, clumped));
        let action = match game.phase() {
            Phase::Bidding => Action::Bid(draw(&habit.bids(&game.auction()?, held), rng) as u8),
            Phase::Showing => Action::Show(rng.bool()),
            _ => Action::Double(1 << draw(&habit.doubles(game.seat_of(player), held), rng)),
        };
        game.act(action).ok()?;
    }
    Some(())
}
