//! A game's history.

use super::deal::HAND_SIZE;
use super::knowledge::{DEALT, Knowledge};
use super::{
    Auction, Deal, Game, GameError, HistoryError, Move, Position, Scoring, SeatView, Side,
};
use crate::cards::Hand;
use crate::rules::Rules;

/// A game that was played, finished or not: a whole deal or an endgame, and every turn. Each turn
/// is known to be possible. [`records`](crate::records) has its written forms.
///
/// Hands and bids are by seat, counted from the landlord, or from the first bidder if there is
/// none. In a whole deal a hand may be unknown. It is worked out once the plays settle it.
///
/// ```
/// use ddz::{Deal, Game, Record, Rules, Scoring};
///
/// let mut game = Game::new(Rules::STANDARD, Deal::seeded(7, 0));
/// game.play(game.moves()[0])?;
/// let json = game.record(Scoring::Bombs).to_json();
/// assert_eq!(json.parse::<Record>()?.game()?, game);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    scoring: Scoring,
    auction: Option<Auction>,
    /// The number that [`Game`] gives that player.
    first_bidder: usize,
    start: Knowledge,
    end: Knowledge,
    moves: Vec<Move>,
}

impl Game {
    /// The game so far, to be stored. [`Record::game`] loads it.
    pub fn record(&self, scoring: Scoring) -> Record {
        let first = self.landlord().unwrap_or(self.deal().first_bidder());
        let mut hands = self.deal().hands();
        hands.rotate_left(first);
        let mut start = Knowledge::undecided(self.rules(), hands.map(Some));
        if self.position().is_some() {
            let kitty = self.deal().kitty();
            start.hands[0] = Some(hands[0].plus(kitty));
            (start.left, start.unseen, start.kitty) = (DEALT, Hand::EMPTY, Some(kitty));
        }
        let auction = self.auction().map(|auction| auction.numbered_from(first));
        let mut record = Record::starting(start, auction).with_scoring(scoring);
        record.first_bidder = self.deal().first_bidder();
        for &made in self.history() {
            record.play(made).expect("a game holds only legal moves");
        }
        record
    }
}

impl Record {
    /// No moves yet from `start`, with the scoring of its rules.
    pub fn new(start: Position) -> Record {
        Record::starting(Knowledge::of_position(&start), None)
    }

    /// No moves yet in a whole deal. The landlord's hand may lack the kitty, if that is given. The
    /// auction's bidders may be numbered from anyone.
    pub fn of_deal(
        rules: Rules,
        mut hands: [Option<Hand>; 3],
        kitty: Option<Hand>,
        auction: Option<Auction>,
    ) -> Result<Record, HistoryError> {
        if let Some(auction) = auction.filter(|auction| auction.landlord().is_none()) {
            HistoryError::check_sizes(hands, [HAND_SIZE; 3])?;
            Hand::combine(&hands.map(Option::unwrap_or_default))?;
            let auction = auction.numbered_from(auction.first_bidder());
            return Ok(Record::starting(Knowledge::undecided(rules, hands), Some(auction)));
        }
        if let (Some(hand), Some(kitty)) = (&mut hands[0], kitty)
            && hand.len() == HAND_SIZE
        {
            *hand = Hand::combine(&[*hand, kitty])?;
        }
        let start = Knowledge::of_deal(rules, hands, kitty)?;
        let mut record = Record::starting(start, auction.map(Auction::by_seat).transpose()?);
        record.work_out_hands();
        Ok(record)
    }

    fn starting(start: Knowledge, auction: Option<Auction>) -> Record {
        let scoring = if auction.is_some() { Scoring::Stakes } else { Scoring::of(start.rules) };
        Record { scoring, auction, first_bidder: 0, start, end: start, moves: Vec::new() }
    }

    /// Says how the game was scored.
    #[must_use]
    pub fn with_scoring(self, scoring: Scoring) -> Record {
        Record { scoring, ..self }
    }

    pub(crate) fn with_first_bidder(self, player: usize) -> Result<Record, HistoryError> {
        match player {
            ..3 => Ok(Record { first_bidder: player, ..self }),
            _ => Err(HistoryError::no_seat(player, 3).in_field("first_bidder")),
        }
    }

    /// Adds the next turn. An impossible one changes nothing.
    pub fn play(&mut self, made: Move) -> Result<(), HistoryError> {
        self.auction.map(Auction::by_seat).transpose().map_err(HistoryError::in_bids)?;
        self.end.play(made).map_err(|cause| cause.at_turn(self.moves.len()))?;
        self.moves.push(made);
        self.work_out_hands();
        Ok(())
    }

    /// The record of the first `turns` turns, with all that this one knows of the hands.
    #[must_use]
    pub(crate) fn first_turns(&self, turns: usize) -> Record {
        let mut record = Record { end: self.start, moves: Vec::new(), ..*self };
        for &made in self.moves.iter().take(turns) {
            record.play(made).expect("a record holds only possible moves");
        }
        record
    }

    /// An unknown hand is settled when it is played out, when all that it can still hold is the
    /// kitty's, or when it is the only one.
    fn work_out_hands(&mut self) {
        for seat in [0, 1, 2, 0, 1] {
            let Knowledge { hands, left, unseen, played, .. } = self.end;
            let sure = if seat == 0 { self.end.kitty_held() } else { Hand::EMPTY };
            let held = [sure, unseen].into_iter().find(|cards| cards.len() == left[seat]);
            if let (None, Some(held)) = (hands[seat], held) {
                let dealt = held.plus(played[seat]);
                (self.end.hands[seat], self.end.unseen) = (Some(held), unseen.minus(held));
                self.start.hands[seat] = Some(dealt);
                self.start.unseen = self.start.unseen.minus(dealt);
            }
        }
    }

    /// The rules of play.
    pub const fn rules(&self) -> Rules {
        self.start.rules
    }

    /// How the game was scored.
    pub const fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// The bids, if there were any.
    pub const fn auction(&self) -> Option<&Auction> {
        self.auction.as_ref()
    }

    pub(crate) const fn first_bidder(&self) -> usize {
        self.first_bidder
    }

    /// The two or three hands at the start of play, where they are known.
    pub fn hands(&self) -> &[Option<Hand>] {
        &self.start.hands[..self.start.seats.into()]
    }

    /// The hands after this many turns, where they are known.
    pub(crate) fn hands_after(&self, turns: usize) -> impl Iterator<Item = Option<Hand>> {
        self.hands().iter().enumerate().map(move |(seat, &dealt)| {
            let own = (0..turns.min(self.moves.len())).filter(|&index| self.seat_at(index) == seat);
            Some(own.fold(dealt?, |hand, index| hand.minus(self.moves[index].cards())))
        })
    }

    /// The three cards that went to the landlord, if they are known.
    pub const fn kitty(&self) -> Option<Hand> {
        self.start.kitty
    }

    /// Every turn, passes included.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The seat that makes the move at `index`.
    pub(crate) const fn seat_at(&self, index: usize) -> usize {
        (self.start.turn as usize + index) % self.start.seats as usize
    }

    /// The side that went out, if one did.
    pub fn winner(&self) -> Option<Side> {
        self.end.winner()
    }

    /// Whether it starts with 20, 17 and 17 cards and the landlord on lead.
    pub(crate) fn is_whole_deal(&self) -> bool {
        self.start.left == DEALT && self.start.turn == 0 && self.start.table.is_none()
    }

    /// The position before the first move, if there is a landlord and every hand is known.
    pub fn start(&self) -> Option<Position> {
        let [Some(first), Some(second), Some(third)] = self.start.hands else { return None };
        let decided = self.auction.is_none_or(|auction| auction.landlord().is_some());
        decided.then(|| self.start.layout([first, second, third]))
    }

    /// The position before each move and after the last. None unless there is a
    /// [`start`](Self::start).
    pub fn positions(&self) -> Vec<Position> {
        let mut moves = self.moves.iter();
        std::iter::successors(self.start(), |now| Some(now.after(*moves.next()?))).collect()
    }

    /// What `seat` knew after `turns` turns, if its hand is known and there were that many.
    pub fn view(&self, seat: usize, turns: usize) -> Option<SeatView> {
        self.hands().get(seat)?.as_ref()?;
        let mut known = self.start.seen_by(seat);
        let midway = self.start().is_some() && !self.is_whole_deal();
        known.turn = self.auction.and_then(|it| it.bidder()).map_or(known.turn, |seat| seat as u8);
        let mut view = SeatView { seat, known, auction: self.auction, history: Vec::new(), midway };
        self.moves.get(..turns)?.iter().try_for_each(|&made| view.play(made)).ok()?;
        Some(view)
    }

    /// The 17 cards on which `seat` bid, if they are known.
    pub(crate) fn bidding_hand(&self, seat: usize) -> Option<Hand> {
        let hand = self.hands().get(seat).copied()??;
        let kitty = self.kitty().filter(|_| seat == 0).unwrap_or_default();
        Some(hand.minus(kitty)).filter(|hand| hand.len() == HAND_SIZE)
    }

    /// The game, to be played on. It needs a whole deal with every hand known. If the kitty is not
    /// recorded, the landlord's three lowest cards stand for it.
    pub fn game(&self) -> Result<Game, HistoryError> {
        let [Some(first), Some(second), Some(third)] = self.start.hands else {
            return Err(HistoryError::NotWholeDeal);
        };
        let lowest = first.cards().take(first.len().saturating_sub(HAND_SIZE));
        let kitty = self.kitty().map_or_else(|| Hand::from_cards(lowest), Ok)?;
        let mut hands = [first.minus(kitty), second, third];
        if let Some(auction) = self.auction {
            hands.rotate_right((self.first_bidder + 3 - auction.first_bidder()) % 3);
        }
        let deal = Deal::new(hands, self.first_bidder).ok();
        let deal = deal.filter(|_| self.auction.is_some() || self.is_whole_deal());
        let deal = deal.ok_or(HistoryError::NotWholeDeal)?;
        let mut game = match self.auction {
            Some(auction) => Game::with_auction(self.rules(), deal, auction.bidding()),
            None => Game::new(self.rules(), deal),
        };
        let bids = self.auction.as_ref().map_or(&[][..], Auction::bids);
        let replayed: Result<(), GameError> = bids.iter().try_for_each(|&bid| game.bid(bid));
        replayed.and_then(|()| self.moves.iter().try_for_each(|&made| game.play(made)))?;
        Ok(game)
    }
}
