//! What one seat knows.

use ddz::{Auction, Hand, WrittenView, parse_seat, split_moves};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::cards::Given;
use crate::convert::{Int, Item, Object, natural, spell};
use crate::errors::invalid;
use crate::game::BiddingArg;
use crate::position::SeatArg;
use crate::rules::{Rules, RulesArg};

/// What the seat to move knows: its `hand`, as held now or as dealt, and all that was public.
///
/// `moves` are the turns from the landlord's first lead, as a list or one string; their number
/// gives the seat. `bids` start with the first bidder's, and `bidding` is as in Game. For a game
/// joined midway give `seat`, the `unseen` cards, how many the others have `left` (the next to move
/// first), and any `table`. An impossible history raises ValueError, which names the turn.
#[pyclass(module = "ddz", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct SeatView(pub ddz::SeatView);

/// Turns as text, from a list of moves in any form or from one string.
pub fn read_turns(given: &Object<'_>) -> PyResult<Vec<String>> {
    match given.cast::<PyString>() {
        Ok(text) => Ok(split_moves(text.to_str()?).into_iter().map(String::from).collect()),
        Err(_) => Item::MOVE.read_each(given, |made| Ok(Given::read(made)?.into_move())),
    }
}

fn written(
    hand: &Object<'_>,
    bids: Option<Vec<Int>>,
    bidding: Option<BiddingArg>,
) -> PyResult<WrittenView> {
    let mut written = WrittenView::new(Given::read(hand)?.into_text());
    written.bids = naturals("bids", bids)?;
    written.bidding = bidding.and_then(|bidding| bidding.0);
    Ok(written)
}

fn naturals<T: TryFrom<Int>>(name: &str, given: Option<Vec<Int>>) -> PyResult<Vec<T>> {
    given.into_iter().flatten().map(|number| natural(name, number)).collect()
}

#[pymethods]
impl SeatView {
    #[new]
    #[pyo3(signature = (
        hand, moves = None, kitty = None, bids = None, bidding = None, rules = RulesArg::STANDARD,
        seat = None, unseen = None, left = None, table = None, table_by = None, hand_is = None,
    ))]
    #[pyo3(
        text_signature = "(hand, moves=None, kitty=None, bids=None, bidding=None, rules='standard', seat=None, unseen=None, left=None, table=None, table_by=None, hand_is=None)"
    )]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        hand: &Object<'_>,
        moves: Option<&Object<'_>>,
        kitty: Option<&Object<'_>>,
        bids: Option<Vec<Int>>,
        bidding: Option<BiddingArg>,
        rules: RulesArg,
        seat: Option<SeatArg>,
        unseen: Option<&Object<'_>>,
        left: Option<Vec<Int>>,
        table: Option<&Object<'_>>,
        table_by: Option<SeatArg>,
        hand_is: Option<&str>,
    ) -> PyResult<SeatView> {
        let mut written = written(hand, bids, bidding)?;
        written.hand_is = hand_is.map(str::parse).transpose().map_err(invalid)?;
        written.moves = moves.map(read_turns).transpose()?.unwrap_or_default();
        written.left = naturals("left", left)?;
        let seats = if written.left.len() == 1 { 2 } else { 3 };
        let number = |seat: Option<SeatArg>| {
            seat.map(|seat| parse_seat(&seat.0, seats).map_err(invalid)).transpose()
        };
        (written.seat, written.table_by) = (number(seat)?, number(table_by)?);
        let text = |cards: Option<&Object<'_>>| {
            cards.map(|cards| Given::read(cards).map(Given::into_text)).transpose()
        };
        (written.kitty, written.unseen, written.table) =
            (text(kitty)?, text(unseen)?, text(table)?);
        written.to_play(rules.0).map(SeatView).map_err(invalid)
    }

    /// The view of the next bidder, who holds `hand`. `bidding` is "one-round" by default.
    #[staticmethod]
    #[pyo3(signature = (hand, bids = None, bidding = None, rules = RulesArg::STANDARD))]
    #[pyo3(text_signature = "(hand, bids=None, bidding=None, rules='standard')")]
    fn to_bid(
        hand: &Object<'_>,
        bids: Option<Vec<Int>>,
        bidding: Option<BiddingArg>,
        rules: RulesArg,
    ) -> PyResult<SeatView> {
        written(hand, bids, bidding)?.to_bid(rules.0).map(SeatView).map_err(invalid)
    }

    /// The rules of play.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    /// Whose view it is, counted from the landlord, or from the first bidder until there is one.
    #[getter]
    fn seat(&self) -> usize {
        self.0.seat()
    }

    /// The cards that the seat holds now.
    #[getter]
    fn hand(&self) -> String {
        self.0.hand().to_string()
    }

    /// The other hands together, and during the bidding the kitty too.
    #[getter]
    fn unseen(&self) -> String {
        self.0.unseen().to_string()
    }

    /// How many cards each seat holds.
    #[getter]
    fn left(&self) -> Vec<usize> {
        self.0.left().to_vec()
    }

    /// The cards that each seat has played in the history.
    #[getter]
    fn played(&self) -> Vec<String> {
        self.0.played().iter().map(Hand::to_string).collect()
    }

    /// The play to beat, or None.
    #[getter]
    fn table(&self) -> Option<String> {
        self.0.table().map(|play| self.0.rules().spell(play))
    }

    /// The seat that made the play on the table, or None.
    #[getter]
    fn table_by(&self) -> Option<usize> {
        self.0.table_by()
    }

    /// Every move from the landlord's first, passes included: none for a game joined midway.
    #[getter]
    fn history(&self) -> Vec<String> {
        spell(self.0.rules(), self.0.history().iter().copied())
    }

    /// How many bombs and rockets the history holds.
    #[getter]
    fn bombs(&self) -> usize {
        self.0.bombs()
    }

    /// The three cards that went to the landlord, or None if they are not known.
    #[getter]
    fn kitty(&self) -> Option<String> {
        self.0.kitty().map(|kitty| kitty.to_string())
    }

    /// The cards of the kitty that the landlord must still hold.
    #[getter]
    fn kitty_held(&self) -> String {
        self.0.kitty_held().to_string()
    }

    /// The bids made, from the first bidder's on. A pass is 0.
    #[getter]
    fn bids(&self) -> Vec<u32> {
        self.0.auction().into_iter().flat_map(Auction::bids).copied().map(u32::from).collect()
    }

    /// The kind of auction, or False if none is known.
    #[getter]
    fn bidding(&self) -> BiddingArg {
        BiddingArg(self.0.auction().map(Auction::bidding))
    }

    /// The bids that can be made now: none outside the bidding.
    fn legal_bids(&self) -> Vec<u32> {
        self.0.legal_bids().into_iter().map(u32::from).collect()
    }

    /// Every legal move, with "pass" last: none during the bidding.
    fn moves(&self) -> Vec<String> {
        spell(self.0.rules(), self.0.moves())
    }

    fn __repr__(&self) -> String {
        format!("<SeatView of seat {}, hand '{}'>", self.seat(), self.hand())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Bound<'py, PyTuple>)> {
        let class = py.get_type::<SeatView>().into_any();
        let (hand, bids, bidding, rules) = (self.hand(), self.bids(), self.bidding(), self.rules());
        if self.0.is_bidding() {
            return Ok((class.getattr("to_bid")?, (hand, bids, bidding, rules).into_pyobject(py)?));
        }
        let arguments = if self.0.is_midway() {
            let (seat, seats) = (self.seat(), self.0.left().len());
            let left: Vec<usize> = (1..seats).map(|n| self.0.left()[(seat + n) % seats]).collect();
            let (unseen, table, by) = (self.unseen(), self.table(), self.table_by());
            (hand, py.None(), py.None(), bids, bidding, rules, seat, unseen, left, table, by)
                .into_pyobject(py)
        } else {
            (hand, self.history(), self.kitty(), bids, bidding, rules).into_pyobject(py)
        };
        Ok((class, arguments?))
    }
}
