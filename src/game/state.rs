//! A game at one moment, and the one function that takes it a step further.

use super::deal::{HAND_SIZE, KITTY_SIZE};
use super::{Auction, Deal, DealError, GameError, HistoryError, IllegalMove, Move};
use super::{Position, Side, Stakes, Variant};
use crate::cards::{Hand, Rank, RankSet};
use crate::rules::{Play, named};

/// What a seat may multiply its stake by: not at all, 加倍 and 超级加倍.
const DOUBLES: [u8; 3] = [1, 2, 4];

named! {
    /// The parts of a game, in order. A [`Variant`] may lack any of those before the play.
    #[derive(PartialOrd, Ord)]
    pub enum Phase as ["phase", "阶段"] {
        /// The auction.
        Bidding = "bidding",
        /// The landlord has the kitty, and chooses whether to play face up.
        Showing = "showing",
        /// Each seat in turn, from the landlord, chooses whether to double.
        Doubling = "doubling",
        /// The play of the cards.
        Playing = "playing",
        /// A seat is out, or everyone has passed in the auction.
        Over = "over",
    }
}

/// What a player does at a turn. Each [`Phase`] takes one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// A bid, where 0 passes.
    Bid(u8),
    /// Whether to play face up.
    Show(bool),
    /// What to multiply the stake by: 1, 2 or 4.
    Double(u8),
    /// A play or a pass.
    Move(Move),
}

impl From<Move> for Action {
    fn from(chosen: Move) -> Action {
        Action::Move(chosen)
    }
}

/// A game as it is known to someone who may not see every hand. It accepts a move exactly when some
/// layout of the unseen cards makes it legal.
///
/// Seats count from the landlord, or from the first bidder while there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GameState {
    pub variant: Variant,
    pub phase: Phase,
    pub auction: Option<Auction>,
    pub stakes: Stakes,
    /// A hand that is not known has a [`stand_in`] of its size.
    pub(super) position: Position,
    known: [bool; 3],
    /// The hands that everyone sees.
    pub open: [bool; 3],
    /// The cards that are not played and not in a known hand.
    pub unseen: Hand,
    pub played: [Hand; 3],
    pub kitty: Option<Hand>,
    /// The cards of it that may have been played before the game was joined.
    pub kitty_gone: Hand,
}

/// Some cards, of which only the number means anything.
const fn stand_in(cards: usize) -> Hand {
    RankSet::span(0, cards / 4).times(4).plus(Hand::of(Rank::at(cards / 4), cards as u8 % 4))
}

impl GameState {
    /// The start of a game with every card known. `variant` has the deal's wild rank.
    #[inline]
    pub fn dealt(variant: Variant, deal: &Deal) -> GameState {
        let (auction, mut hands) = (variant.auction(0), deal.hands());
        let rest = hands.into_iter().fold(variant.deck(), Hand::minus);
        if auction.is_some() {
            hands[..variant.players()].rotate_left(deal.first_bidder());
        }
        let position = Position::on_lead(variant.rules, hands, variant.players());
        let start = GameState::of_position(variant, &position);
        let mut state = GameState { auction, unseen: rest, kitty: Some(deal.kitty()), ..start };
        if auction.is_none() {
            state.take_kitty(0);
        }
        state.advance_opening();
        state
    }

    /// A whole deal after `auction`, if that is known. Once there is a landlord, its hand includes
    /// the kitty.
    pub fn told(
        mut variant: Variant,
        hands: [Option<Hand>; 3],
        kitty: Option<Hand>,
        auction: Option<Auction>,
    ) -> Result<GameState, HistoryError> {
        let auction = auction.map(|bids| bids.seated_in(&variant)).transpose()?;
        variant.setup.bidding = auction.map(|auction| auction.bidding());
        let decided = auction.is_none_or(|auction| auction.landlord().is_some());
        let sizes = variant.dealt().map(|size| if decided { size } else { size.min(HAND_SIZE) });
        for (hand, dealt) in hands.into_iter().zip(sizes) {
            if let Some(hand) = hand.filter(|hand| hand.len() != dealt) {
                return Err(HistoryError::HandSize { hand, dealt, now: dealt });
            }
        }
        let unseen =
            variant.deck().minus(variant.check_cards(&hands.map(Option::unwrap_or_default))?);
        if let Some(kitty) = kitty {
            if kitty.len() != KITTY_SIZE {
                return Err(DealError::KittySize(kitty.len()).into());
            }
            variant.check_cards(&[kitty])?;
            if !hands[0].filter(|_| decided).unwrap_or(unseen).contains(kitty) {
                return Err(HistoryError::KittyElsewhere(kitty));
            }
        }
        if decided {
            variant.check_wild()?;
        }
        if variant.players() == 2 && auction.is_none() && variant.setup.handicap.is_none() {
            return Err(HistoryError::NoHandicap);
        }
        // Three known hands leave nothing but the kitty.
        let kitty = kitty.or((!decided && unseen.len() == KITTY_SIZE).then_some(unseen));
        let held = [0, 1, 2].map(|seat| hands[seat].unwrap_or(stand_in(sizes[seat])));
        let known = [0, 1, 2].map(|seat| hands[seat].is_some() || sizes[seat] == 0);
        let position = Position::on_lead(variant.rules, held, variant.players());
        let start = GameState::of_position(variant, &position);
        let mut state = GameState { auction, known, unseen, kitty, ..start };
        state.advance_opening();
        Ok(state)
    }

    /// A position in play, with every hand in sight.
    #[inline]
    pub fn of_position(variant: Variant, position: &Position) -> GameState {
        GameState {
            variant,
            phase: if position.winner().is_some() { Phase::Over } else { Phase::Playing },
            auction: None,
            stakes: Stakes::new(&variant, position.hands().len()),
            position: *position,
            known: [true; 3],
            open: [false; 3],
            unseen: Hand::EMPTY,
            played: [Hand::EMPTY; 3],
            kitty: None,
            kitty_gone: Hand::EMPTY,
        }
    }

    /// What is left when only `seat`'s hand and the open ones are in sight. Until there is a
    /// landlord, nobody sees the kitty or the wild rank.
    #[inline]
    pub fn seen_by(mut self, seat: usize) -> GameState {
        for other in (0..self.seats()).filter(|&other| other != seat) {
            if let Some(hand) = self.hand(other).filter(|_| !self.open[other]) {
                self.unseen = self.unseen.plus(hand);
                (self.known[other], self.position.hands[other]) = (false, stand_in(hand.len()));
            }
        }
        if !self.has_landlord() {
            self.variant.rules = self.variant.rules.without_wild();
            (self.position.rules, self.kitty) = (self.variant.rules, None);
        }
        self
    }

    /// Takes the next turn. An impossible action changes nothing.
    pub fn step(&mut self, action: Action) -> Result<(), HistoryError> {
        match action {
            Action::Move(made) if self.phase == Phase::Playing && !self.known[self.turn()] => {
                self.play_unseen(made)
            }
            _ => Ok(self.step_in_sight(action)?),
        }
    }

    /// [`step`](Self::step), where the mover's hand is known.
    pub fn step_in_sight(&mut self, action: Action) -> Result<(), GameError> {
        match (self.phase, action, &mut self.auction) {
            (Phase::Playing, Action::Move(made), _) => {
                self.position.check(made)?;
                self.advance(made);
                return Ok(());
            }
            (Phase::Bidding, Action::Bid(bid), Some(auction)) => {
                auction.bid(bid)?;
                if let Some(landlord) = auction.landlord() {
                    *auction = auction.numbered_from(landlord);
                    self.take_kitty(landlord);
                }
            }
            (Phase::Showing, Action::Show(shown), _) => {
                self.stakes.face_up = Some(shown);
                self.open[0] |= shown;
            }
            (Phase::Doubling, Action::Double(factor), _) if DOUBLES.contains(&factor) => {
                self.stakes.doubles[self.turn()] = factor;
            }
            (Phase::Doubling, Action::Double(factor), _) => Err(GameError::IllegalDouble(factor))?,
            (_, Action::Bid(_), _) => Err(GameError::NotBidding)?,
            (_, Action::Show(_), _) => Err(GameError::NotShowing)?,
            (_, Action::Double(_), _) => Err(GameError::NotDoubling)?,
            (_, Action::Move(_), _) => Err(self.why_no_move())?,
        }
        self.advance_opening();
        Ok(())
    }

    /// Why no cards can be played outside the play.
    pub fn why_no_move(&self) -> GameError {
        match self.phase {
            Phase::Bidding => GameError::StillBidding,
            Phase::Showing => GameError::StillShowing,
            Phase::Doubling => GameError::StillDoubling,
            _ if self.has_landlord() => IllegalMove::GameOver.into(),
            _ => GameError::NoLandlord,
        }
    }

    /// Makes a move that the caller knows to be legal.
    #[inline]
    pub fn advance(&mut self, made: Move) {
        let seat = self.position.turn();
        self.position.advance(made);
        self.note(seat, made);
    }

    #[inline]
    fn note(&mut self, seat: usize, made: Move) {
        if let Move::Play(play) = made {
            self.played[seat] = self.played[seat].plus(play.cards());
            self.stakes.note(seat, play);
            if self.position.is_out(seat) {
                self.phase = Phase::Over;
            }
        }
    }

    fn play_unseen(&mut self, made: Move) -> Result<(), HistoryError> {
        let (seat, cards) = (self.turn(), made.cards());
        self.with_mover_holding(Hand::DECK).check(made)?;
        self.variant.check_cards(&[cards])?;
        let left = self.left()[seat];
        if cards.len() > left {
            return Err(HistoryError::TooFewLeft { cards, left });
        }
        let unseen = self.unseen.checked_sub(cards).ok_or(HistoryError::AccountedFor(cards))?;
        let held = if self.known[0] { Hand::EMPTY } else { self.kitty_held() };
        let fits = if seat == 0 { held.union(cards).len() <= left } else { unseen.contains(held) };
        if !fits {
            return Err(HistoryError::KittyHeld { cards, held });
        }
        self.unseen = unseen;
        self.position.hands[seat] = cards;
        self.position.advance(made);
        self.position.hands[seat] = stand_in(left - cards.len());
        self.note(seat, made);
        Ok(())
    }

    /// Seats the bidder at `landlord` first, and gives it the kitty.
    #[inline]
    fn take_kitty(&mut self, landlord: usize) {
        let seats = self.seats();
        if landlord > 0 {
            self.position.hands[..seats].rotate_left(landlord);
            self.known[..seats].rotate_left(landlord);
        }
        let hand = self.position.hands[0];
        match self.kitty.filter(|_| self.known[0]) {
            Some(kitty) => {
                (self.position.hands[0], self.unseen) =
                    (hand.plus(kitty), self.unseen.minus(kitty));
            }
            None => {
                // With cards that are not known, the hand no longer is.
                self.unseen = self.unseen.plus(self.hand(0).unwrap_or_default());
                (self.known[0], self.position.hands[0]) =
                    (false, stand_in(hand.len() + KITTY_SIZE));
            }
        }
    }

    /// Moves on to the first phase that has a turn left.
    #[inline]
    fn advance_opening(&mut self) {
        let setup = self.variant.setup;
        let grabs = self.auction.map_or(0, |auction| auction.grabs() as u8);
        self.stakes.bid = self.auction.map_or(1, |auction| auction.stake());
        self.position.handicap =
            setup.handicap.unwrap_or(if self.seats() == 2 { grabs } else { 0 });
        self.phase = match self.auction {
            Some(auction) if auction.bidder().is_some() => Phase::Bidding,
            _ if !self.has_landlord() => Phase::Over,
            _ if setup.face_up && self.stakes.face_up.is_none() => Phase::Showing,
            _ if setup.doubling && self.stakes.doubles().len() < self.seats() => Phase::Doubling,
            _ => Phase::Playing,
        };
    }

    /// Tells the cards that `seat` holds now, which the caller has found among the unseen.
    pub fn reveal(&mut self, seat: usize, hand: Hand) {
        self.unseen = self.unseen.minus(hand);
        (self.known[seat], self.position.hands[seat]) = (true, hand);
    }

    /// Every action that the seat to act may take, if it holds `hand`.
    pub fn actions(&self, hand: Hand) -> Vec<Action> {
        match self.phase {
            Phase::Bidding => self.legal_bids().into_iter().map(Action::Bid).collect(),
            Phase::Showing => [false, true].map(Action::Show).to_vec(),
            Phase::Doubling => DOUBLES.map(Action::Double).to_vec(),
            _ => self.moves(hand).into_iter().map(Action::Move).collect(),
        }
    }

    /// Every action so far but the moves.
    pub fn opening(&self) -> impl Iterator<Item = Action> {
        let bids = self.auction.iter().flat_map(Auction::bids).copied().map(Action::Bid);
        let doubles = self.stakes.doubles().iter().copied().map(Action::Double);
        bids.chain(self.stakes.face_up.map(Action::Show)).chain(doubles)
    }

    pub fn legal_bids(&self) -> Vec<u8> {
        self.auction.as_ref().map_or_else(Vec::new, Auction::legal_bids)
    }

    /// The mover's legal moves, if it holds `hand`.
    pub fn moves(&self, hand: Hand) -> Vec<Move> {
        match self.phase {
            Phase::Playing => self.with_mover_holding(hand).moves(),
            _ => Vec::new(),
        }
    }

    /// Two or three.
    #[inline]
    pub const fn seats(&self) -> usize {
        self.position.seats as usize
    }

    /// The seat to act.
    #[inline]
    pub fn turn(&self) -> usize {
        match self.phase {
            Phase::Bidding => self.auction.and_then(|auction| auction.bidder()).unwrap_or(0),
            Phase::Doubling => self.stakes.doubles().len(),
            _ => self.position.turn(),
        }
    }

    #[inline]
    pub fn has_landlord(&self) -> bool {
        self.auction.is_none_or(|auction| auction.landlord().is_some())
    }

    #[inline]
    pub fn hand(&self, seat: usize) -> Option<Hand> {
        self.known.get(seat).filter(|&&known| known).map(|_| self.position.hands[seat])
    }

    /// How many cards each seat holds.
    #[inline]
    pub fn left(&self) -> [usize; 3] {
        self.position.hands.map(Hand::len)
    }

    #[inline]
    pub fn winner(&self) -> Option<Side> {
        self.position.winner()
    }

    /// The play to beat, and the seat that made it.
    pub const fn table(&self) -> Option<(Play, u8)> {
        self.position.table
    }

    /// The cards of the kitty that the landlord cannot have played yet.
    pub fn kitty_held(&self) -> Hand {
        self.kitty
            .unwrap_or_default()
            .minus(self.kitty_gone)
            .union(self.played[0])
            .minus(self.played[0])
    }

    /// A position in which the mover holds `cards`, so that the rules engine can judge a move. They
    /// are no fewer than it has.
    pub fn with_mover_holding(&self, cards: Hand) -> Position {
        let mut position = self.position;
        if position.winner().is_none() {
            position.hands[position.turn()] = cards;
        }
        position
    }

    /// The position if the seats hold `hands`.
    pub const fn layout(&self, hands: [Hand; 3]) -> Position {
        self.position.with_hands(hands)
    }
}
