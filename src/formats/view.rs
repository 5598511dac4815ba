//! A seat's view as a person types it.

use super::position::seat;
use super::seats::Seating;
use super::turns::{notation_of, read_turns};
use super::{Field, WrittenError, parse_seat};
use crate::cards::{Hand, Notation, plain};
use crate::game::{Auction, Bidding, DEALT, HistoryError, IllegalMove, Move, Record, SeatView};
use crate::rules::{PlayError, Rules, UnknownName};

/// A [`SeatView`] in any notation, not yet checked. It gives either the `moves` from the start, or
/// for a game joined midway the `seat`, `unseen` and `left`.
///
/// ```
/// use ddz::{Rules, WrittenView, split_moves};
///
/// let mut written = WrittenView::new("3456789TJQKA222BR");
/// written.moves = split_moves("33").into_iter().map(String::from).collect();
/// let view = written.to_play(Rules::STANDARD)?;
/// assert_eq!((view.seat(), view.left()), (1, &[18, 17, 17][..]));
/// # Ok::<(), ddz::HistoryError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrittenView {
    /// The seat's cards, as held now or as dealt: their number tells which.
    pub hand: String,
    /// Every turn from the landlord's first lead. Their number gives the seat.
    pub moves: Vec<String>,
    /// The three cards that went to the landlord.
    pub kitty: Option<String>,
    /// The bids, from the first bidder's on.
    pub bids: Vec<u8>,
    /// The kind of auction. The default is one round, unless finished bids went on longer.
    pub bidding: Option<Bidding>,
    /// The seat, which is to move.
    pub seat: Option<usize>,
    /// The other hands together.
    pub unseen: Option<String>,
    /// How many cards each other seat holds, starting with the next to move; or all three, by seat.
    pub left: Vec<usize>,
    /// The play to beat.
    pub table: Option<String>,
    /// Who made it. The default is the seat before.
    pub table_by: Option<usize>,
}

impl WrittenView {
    /// Nothing but a hand.
    pub fn new(hand: impl Into<String>) -> WrittenView {
        WrittenView { hand: hand.into(), ..WrittenView::default() }
    }

    /// The view of the next bidder, from `hand`, `bids` and `bidding`.
    pub fn to_bid(&self, rules: Rules) -> Result<SeatView, HistoryError> {
        let hand = read_cards(Notation::default(), "hand", &self.hand)?;
        let auction = Auction::new(self.bidding.unwrap_or_default(), 0).after(&self.bids);
        SeatView::to_bid(rules, hand, auction.map_err(HistoryError::in_bids)?)
    }

    /// The view of the seat to move.
    pub fn to_play(&self, rules: Rules) -> Result<SeatView, HistoryError> {
        let others = [Some(&self.hand), self.kitty.as_ref(), self.unseen.as_ref(), self.table()];
        let notation = notation_of(&self.moves, others.into_iter().flatten());
        let hand = read_cards(notation, "hand", &self.hand)?;
        let auction =
            (!self.bids.is_empty()).then(|| Auction::written(self.bidding, &self.bids)?.by_seat());
        let auction = auction.transpose().map_err(HistoryError::in_bids)?;
        let midway = self.unseen.is_some() || !self.left.is_empty() || self.table().is_some();
        if midway || self.table_by.is_some() {
            return Ok(self.midway(rules, notation, hand)?.with_auction(auction));
        }
        let mover = self.moves.len() % 3;
        if let Some(given) = self.seat.filter(|&given| given != mover) {
            return Err(HistoryError::WrongSeat { given, mover });
        }
        let view = self.replayed(rules, notation, mover, hand, auction)?;
        view.winner().map_or(Ok(view), |_| Err(IllegalMove::GameOver.into()))
    }

    /// The view of `seat` from `hand`, `kitty` and `moves`, whoever is to move, or at the end.
    pub(crate) fn followed_by(&self, rules: Rules, seat: usize) -> Result<SeatView, HistoryError> {
        DEALT.get(seat).ok_or(HistoryError::no_seat(seat, DEALT.len()))?;
        let notation = notation_of(&self.moves, [&self.hand].into_iter().chain(&self.kitty));
        self.replayed(rules, notation, seat, read_cards(notation, "hand", &self.hand)?, None)
    }

    fn table(&self) -> Option<&String> {
        self.table.as_ref().filter(|text| !text.trim().is_empty() && !Move::is_pass_word(text))
    }

    fn replayed(
        &self,
        rules: Rules,
        notation: Notation,
        seat: usize,
        hand: Hand,
        auction: Option<Auction>,
    ) -> Result<SeatView, HistoryError> {
        let kitty = self.kitty.as_ref().map(|text| read_cards(notation, "kitty", text));
        let kitty = kitty.transpose()?;
        let (moves, read) = read_turns(rules, notation, None, &self.moves);
        read?;
        let dealt = as_dealt(rules, seat, hand, kitty, &moves)?;
        let mut view = SeatView::at_start(rules, seat, dealt, kitty, auction)?;
        moves.iter().try_for_each(|&made| view.play(made))?;
        Ok(view)
    }

    fn midway(
        &self,
        rules: Rules,
        notation: Notation,
        hand: Hand,
    ) -> Result<SeatView, HistoryError> {
        if !self.moves.is_empty() || self.kitty.is_some() {
            return Err(HistoryError::MixedForms);
        }
        let seat = self.seat.ok_or(HistoryError::Missing("seat"))?;
        let unseen = self.unseen.as_ref().ok_or(HistoryError::Missing("unseen"))?;
        let unseen = read_cards(notation, "unseen", unseen)?;
        let table = self.table().map(|text| rules.parse_play_in(text, notation)).transpose();
        let in_table = |cause: PlayError| HistoryError::from(IllegalMove::from(cause));
        let table = table.map_err(|cause| in_table(cause).in_field("table"))?;
        SeatView::midway(rules, seat, hand, unseen, &self.left, table, self.table_by)
    }
}

/// Each word, its bid, and whether only 抢地主 has it.
const BID_WORDS: &[(&str, (u8, bool))] = &[
    ("0", (0, false)),
    ("1", (1, false)),
    ("2", (2, false)),
    ("3", (3, false)),
    ("pass", (0, false)),
    ("call", (1, true)),
    ("grab", (1, true)),
    ("过", (0, false)),
    ("不叫", (0, false)),
    ("不抢", (0, true)),
    ("叫", (1, true)),
    ("抢", (1, true)),
];

impl WrittenView {
    /// Sets the bids from text such as `1,0,3`, `1分 不叫 3分` or `叫地主，抢，不抢`. The words of
    /// [`Bidding::Grab`] choose that auction, if none is named.
    pub fn read_bids(&mut self, text: &str) -> Result<(), UnknownName> {
        let words =
            text.split(|symbol: char| symbol.is_whitespace() || ",，、;；[]分".contains(symbol));
        self.bids.clear();
        for word in words.filter(|word| !word.is_empty()) {
            let word: String = word.trim_end_matches("地主").chars().filter_map(plain).collect();
            let (bid, grabs) =
                UnknownName::look_up(["bid", "叫法"], &word, BID_WORDS.iter().copied())?;
            self.bids.push(bid);
            self.bidding = self.bidding.or(grabs.then_some(Bidding::Grab));
        }
        Ok(())
    }

    /// Sets the seat, and who made the play on the table, from numbers or names. Set
    /// [`left`](Self::left) first, which tells how many seats there are.
    pub fn read_seats(
        &mut self,
        own: Option<&str>,
        table_by: Option<&str>,
    ) -> Result<(), WrittenError> {
        let seats = if self.left.len() == 1 { 2 } else { 3 };
        self.seat = own.map(|text| parse_seat(text, seats)).transpose()?;
        let other = |text| seat(text, &Seating::unlabelled(seats), Some(Field::TableBy), self.seat);
        self.table_by = table_by.map(other).transpose()?;
        Ok(())
    }
}

pub(crate) fn read_cards(
    notation: Notation,
    field: &'static str,
    text: &str,
) -> Result<Hand, HistoryError> {
    notation.parse(text).map_err(|cause| HistoryError::from(cause).in_field(field))
}

/// The hand with which `seat` started play.
fn as_dealt(
    rules: Rules,
    seat: usize,
    hand: Hand,
    kitty: Option<Hand>,
    moves: &[Move],
) -> Result<Hand, HistoryError> {
    // A history that is impossible whatever the hand would otherwise be blamed on the hand's size.
    let mut onlooker = Record::of_deal(rules, [None; 3], kitty, None)?;
    moves.iter().try_for_each(|&made| onlooker.play(made))?;
    let own = moves.iter().skip(seat).step_by(3);
    let played = own.fold(Hand::EMPTY, |played, made| played.plus(made.cards()));
    let (dealt, now) = (DEALT[seat], DEALT[seat] - played.len());
    match kitty {
        _ if hand.len() == dealt => Ok(hand),
        _ if hand.len() == now => {
            moves.iter().enumerate().try_fold(hand, |seen, (turn, made)| {
                let spent = |_| HistoryError::AccountedFor(made.cards()).at_turn(turn);
                Hand::combine(&[seen, made.cards()]).map_err(spent)
            })?;
            Ok(hand.plus(played))
        }
        Some(kitty) if hand.len() + kitty.len() == dealt => Ok(Hand::combine(&[hand, kitty])?),
        _ => Err(HistoryError::HandSize { hand, dealt, now }),
    }
}
