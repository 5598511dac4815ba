//! What one seat knows.

use super::deal::HAND_SIZE;
use super::knowledge::{DEALT, Knowledge};
use super::{Auction, Game, GameError, HistoryError, IllegalMove, Move, Position, Setup, Side};
use crate::cards::Hand;
use crate::rules::{Play, Rules};

/// What one seat knows: its own hand, and everything that was said or played in the open. An agent
/// that is given only this cannot peek.
///
/// Seats count from the landlord. Until there is one, they count from the first bidder.
/// [`WrittenView`](crate::WrittenView) reads a view from text.
///
/// ```
/// use ddz::{Deal, Game, Rules};
///
/// let mut game = Game::new(Rules::STANDARD, Deal::seeded(7, 0));
/// game.play(game.moves()[0])?;
/// let view = game.view().unwrap();
/// assert_eq!((view.seat(), view.left(), view.unseen().len()), (1, &[19, 17, 17][..], 36));
/// assert_eq!(view.moves(), game.moves());
/// # Ok::<(), ddz::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SeatView {
    pub(super) seat: usize,
    pub(super) known: Knowledge,
    pub(super) auction: Option<Auction>,
    pub(super) history: Vec<Move>,
    pub(super) midway: bool,
}

impl Game {
    /// What the player to bid or move knows, until the game is over.
    pub fn view(&self) -> Option<SeatView> {
        self.player().map(|player| self.view_of(player))
    }

    /// What `player` knows, whoever is to act. `player` counts round the table.
    pub fn view_of(&self, player: usize) -> SeatView {
        let first = self.landlord().unwrap_or(self.deal().first_bidder());
        let seat = (player % 3 + 3 - first) % 3;
        let auction = self.auction().map(|auction| auction.numbered_from(first));
        let Some(position) = self.position() else {
            return SeatView::undecided(self.rules(), seat, self.hands()[player % 3], auction);
        };
        let mut known = Knowledge::of_position(position).seen_by(seat);
        known.played = self.played();
        known.played.rotate_left(first);
        known.kitty = Some(self.deal().kitty());
        SeatView { seat, known, auction, history: self.history().to_vec(), midway: false }
    }
}

impl SeatView {
    /// The view of the next bidder in `auction`, who holds `hand`.
    pub fn to_bid(rules: Rules, hand: Hand, auction: Auction) -> Result<SeatView, HistoryError> {
        HistoryError::check_sizes([Some(hand)], [HAND_SIZE])?;
        let auction = auction.numbered_from(auction.first_bidder());
        let seat = auction.bidder().ok_or(GameError::NotBidding)?;
        Ok(SeatView::undecided(rules, seat, hand, Some(auction)))
    }

    /// The view of `seat` before the landlord's first lead; [`play`](Self::play) goes on from there.
    /// The landlord's `hand` has its 20 cards. The auction's bidders may be numbered from anyone.
    pub fn at_start(
        rules: Rules,
        seat: usize,
        hand: Hand,
        kitty: Option<Hand>,
        auction: Option<Auction>,
    ) -> Result<SeatView, HistoryError> {
        let mut hands = [None; 3];
        *hands.get_mut(seat).ok_or(HistoryError::no_seat(seat, DEALT.len()))? = Some(hand);
        let known = Knowledge::of_deal(rules, hands, kitty)?;
        let auction = auction.map(Auction::by_seat).transpose()?;
        Ok(SeatView { seat, known, auction, history: Vec::new(), midway: false })
    }

    /// What the mover of `position` would know with the other hands closed, having joined midway.
    pub fn of_position(position: &Position) -> SeatView {
        let seat = position.turn();
        let known = Knowledge::of_position(position).seen_by(seat);
        SeatView { seat, known, auction: None, history: Vec::new(), midway: true }
    }

    /// The view of `seat`, which is to move, in a game joined midway. The arguments are as in
    /// [`WrittenView`](crate::WrittenView).
    pub fn midway(
        rules: Rules,
        seat: usize,
        hand: Hand,
        unseen: Hand,
        left: &[usize],
        table: Option<Play>,
        table_by: Option<usize>,
    ) -> Result<SeatView, HistoryError> {
        let seats = (left.len() + 1).min(3);
        if left.is_empty() {
            return Err(HistoryError::Missing("left"));
        } else if seat >= seats {
            return Err(HistoryError::no_seat(seat, seats));
        }
        let others = (1..seats).map(|after| (seat + after) % seats);
        let sizes: Vec<usize> = match left {
            [_] | [_, _] => left.to_vec(),
            [_, _, _] if left[seat] == hand.len() => others.clone().map(|at| left[at]).collect(),
            _ => Vec::new(),
        };
        if sizes.is_empty() || sizes.iter().fold(0, |sum, &n| n.saturating_add(sum)) != unseen.len()
        {
            let (left, unseen, hand) = (left.to_vec(), unseen.len(), hand.len());
            return Err(HistoryError::CountsDiffer { left, unseen, hand });
        }
        // Any layout of the unseen cards lets `Setup` check the rest.
        let (mut hands, mut cards) = (vec![hand; seats], unseen.cards());
        for (other, size) in others.zip(sizes) {
            hands[other] = Hand::from_cards(cards.by_ref().take(size))?;
        }
        let setup = Setup::new(rules, &hands).turn(seat);
        let setup = table.into_iter().fold(setup, Setup::table);
        let position = table_by.into_iter().fold(setup, Setup::table_by).build()?;
        Ok(SeatView::of_position(&position))
    }

    /// Adds the bids, by seat, to a view that was joined midway.
    pub(crate) fn with_auction(self, auction: Option<Auction>) -> SeatView {
        SeatView { auction, ..self }
    }

    fn undecided(rules: Rules, seat: usize, hand: Hand, auction: Option<Auction>) -> SeatView {
        let hands = std::array::from_fn(|other| (other == seat).then_some(hand));
        let turn = auction.and_then(|auction| auction.bidder()).unwrap_or(0) as u8;
        let known = Knowledge { turn, ..Knowledge::undecided(rules, hands) };
        SeatView { seat, known, auction, history: Vec::new(), midway: false }
    }

    /// Follows the next move, whichever seat makes it. An impossible one changes nothing.
    pub fn play(&mut self, made: Move) -> Result<(), HistoryError> {
        if self.is_bidding() {
            return Err(GameError::StillBidding.into());
        }
        self.known.play(made).map_err(|cause| cause.at_turn(self.history.len()))?;
        self.history.push(made);
        Ok(())
    }

    /// The rules of play.
    pub const fn rules(&self) -> Rules {
        self.known.rules
    }

    /// Whose view it is.
    pub const fn seat(&self) -> usize {
        self.seat
    }

    /// The seat to bid or move.
    pub const fn turn(&self) -> usize {
        self.known.turn as usize
    }

    /// The cards that the seat holds now.
    pub fn hand(&self) -> Hand {
        self.known.hands[self.seat].unwrap_or_default()
    }

    /// The other hands together, and during the bidding the kitty too.
    pub const fn unseen(&self) -> Hand {
        self.known.unseen
    }

    /// How many cards each of the two or three seats holds.
    pub fn left(&self) -> &[usize] {
        &self.known.left[..self.known.seats.into()]
    }

    /// The cards that each seat has played in the [`history`](Self::history).
    pub fn played(&self) -> &[Hand] {
        &self.known.played[..self.known.seats.into()]
    }

    /// The play to beat.
    pub fn table(&self) -> Option<Play> {
        self.known.table.map(|(play, _)| play)
    }

    /// The seat that made the play on the table.
    pub fn table_by(&self) -> Option<usize> {
        self.known.table.map(|(_, seat)| seat.into())
    }

    /// The seat's legal moves, in the order of [`Position::moves`]: none unless it is to move.
    pub fn moves(&self) -> Vec<Move> {
        let to_move = self.turn() == self.seat && !self.is_bidding();
        if to_move { self.known.with_mover_holding(self.hand()).moves() } else { Vec::new() }
    }

    /// The seat's legal move that plays `cards`, as in [`Position::find_move`].
    pub fn find_move(&self, cards: Hand) -> Result<Move, IllegalMove> {
        self.known.with_mover_holding(self.hand()).find_move(cards)
    }

    /// Reads a legal move of the seat, as [`Position::parse_move`] does.
    pub fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        self.known.with_mover_holding(self.hand()).parse_move(text)
    }

    /// The moves seen, passes included. The last was made by the seat before the
    /// [`turn`](Self::turn), and the first by the landlord, unless the game was joined midway.
    pub fn history(&self) -> &[Move] {
        &self.history
    }

    /// Whether the history starts later than the landlord's first lead of a whole deal.
    pub const fn is_midway(&self) -> bool {
        self.midway
    }

    /// How many bombs and rockets the history holds.
    pub fn bombs(&self) -> usize {
        self.history.iter().filter_map(|made| made.play()).filter(|p| p.kind().is_bomb()).count()
    }

    /// The three cards that went to the landlord, if they are known.
    pub const fn kitty(&self) -> Option<Hand> {
        self.known.kitty
    }

    /// The cards of the kitty that the landlord must still hold. For a peasant they are among the
    /// [`unseen`](Self::unseen).
    pub fn kitty_held(&self) -> Hand {
        self.known.kitty_held()
    }

    /// The bids, by seat, if they are known.
    pub const fn auction(&self) -> Option<&Auction> {
        self.auction.as_ref()
    }

    /// Whether there is no landlord yet.
    pub fn is_bidding(&self) -> bool {
        self.auction.is_some_and(|auction| auction.landlord().is_none())
    }

    /// The seat's legal bids: none unless it is to bid.
    pub fn legal_bids(&self) -> Vec<u8> {
        let to_bid = self.auction.filter(|auction| auction.bidder() == Some(self.seat));
        to_bid.map_or_else(Vec::new, |auction| auction.legal_bids())
    }

    /// The side that has emptied a hand, once one has.
    pub fn winner(&self) -> Option<Side> {
        self.known.winner()
    }

    pub(crate) const fn knowledge(&self) -> &Knowledge {
        &self.known
    }

    /// The position if the seats hold `hands`, which the caller has dealt to fit this view. With
    /// two seats the third is empty.
    pub(crate) const fn layout(&self, hands: [Hand; 3]) -> Position {
        self.known.layout(hands)
    }
}
