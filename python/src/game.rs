//! Whole games.

use ddz::{Bidding, Hand, Move, Scoring, Side, say};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::convert::{Int, Object, spell};
use crate::deal::{Deal, seed_or_random};
use crate::errors::{invalid, refusal, wrong_type};
use crate::plays::read_move;
use crate::position::Position;
use crate::records::Record;
use crate::rules::{Rules, RulesArg};
use crate::view::SeatView;

/// A `scoring` argument, which is by default that of the rules' source.
pub fn read_scoring(name: Option<&str>, rules: ddz::Rules) -> PyResult<Scoring> {
    name.map_or(Ok(Scoring::of(rules)), str::parse).map_err(invalid)
}

/// A `bidding` argument: the name of a kind of auction, True for "open", or False.
#[derive(Clone, Copy)]
pub struct BiddingArg(pub Option<Bidding>);

impl<'py> FromPyObject<'_, 'py> for BiddingArg {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<BiddingArg> {
        if let Ok(name) = given.cast::<PyString>() {
            return Ok(BiddingArg(Some(name.to_str()?.parse().map_err(invalid)?)));
        }
        let wanted = || say!("the name of an auction, or a bool", "叫牌方式的名称或布尔值");
        let bids: bool = given.extract().map_err(|_| wrong_type(wanted(), &given))?;
        Ok(BiddingArg(bids.then_some(Bidding::Open)))
    }
}

impl<'py> IntoPyObject<'py> for BiddingArg {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.0.map_or(false.into_bound_py_any(py), |kind| kind.name().into_bound_py_any(py))
    }
}

pub fn new_game(rules: ddz::Rules, deal: ddz::Deal, bidding: Option<Bidding>) -> ddz::Game {
    match bidding {
        Some(bidding) => ddz::Game::with_auction(rules, deal, bidding),
        None => ddz::Game::new(rules, deal),
    }
}

/// Makes the bid or the move that is due.
pub fn make_turn(game: &mut ddz::Game, given: &Object<'_>) -> PyResult<()> {
    match game.position() {
        Some(position) => game.play(read_move(position, given)?),
        None => game.bid(given.extract()?),
    }
    .map_err(invalid)
}

/// A whole game for players 0, 1 and 2, from `deal` (by default a random one) to the score.
///
/// `scoring` is "win-loss" (RLCard's), "bombs" (DouZero's) or "stakes" (OpenSpiel's: bid, bombs
/// and spring), by default that of the program that the rules come from. `bidding` is
/// "one-round" (叫分), "grab" (抢地主), "botzone", "open" (or True), or False, with which player 0 is
/// the landlord. By default it is "open" if the scoring counts the bid.
#[pyclass(module = "ddz")]
pub struct Game {
    pub game: ddz::Game,
    pub scoring: Scoring,
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (deal = None, rules = RulesArg::STANDARD, scoring = None, bidding = None))]
    #[pyo3(text_signature = "(deal=None, rules='standard', scoring=None, bidding=None)")]
    fn new(
        deal: Option<&Deal>,
        rules: RulesArg,
        scoring: Option<&str>,
        bidding: Option<BiddingArg>,
    ) -> PyResult<Game> {
        let deal = match deal {
            Some(deal) => deal.0,
            None => ddz::Deal::seeded(seed_or_random(None)?, 0),
        };
        let scoring = read_scoring(scoring, rules.0)?;
        let bidding =
            bidding.map_or((scoring == Scoring::Stakes).then_some(Bidding::Open), |given| given.0);
        Ok(Game { game: new_game(rules.0, deal, bidding), scoring })
    }

    /// The game that a Record holds, if it is a whole deal with every hand and the kitty known.
    #[staticmethod]
    fn from_record(record: &Record) -> PyResult<Game> {
        Ok(Game { game: record.0.game().map_err(invalid)?, scoring: record.0.scoring() })
    }

    /// The game so far, as a Record.
    #[getter]
    fn record(&self) -> Record {
        Record(self.game.record(self.scoring))
    }

    /// The cards as they were dealt.
    #[getter]
    fn deal(&self) -> Deal {
        Deal(*self.game.deal())
    }

    /// The rules of play.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.game.rules())
    }

    /// The kind of auction, or False if there is none.
    #[getter]
    fn bidding(&self) -> BiddingArg {
        BiddingArg(self.game.variant().setup().bidding)
    }

    /// What the game is played for so far: the highest bid, or 1 doubled for each grab.
    #[getter]
    fn stake(&self) -> u8 {
        self.game.stake()
    }

    /// "bidding", "playing" or "over".
    #[getter]
    fn phase(&self) -> &'static str {
        match self.game.position() {
            _ if self.game.is_over() => "over",
            Some(_) => "playing",
            None => "bidding",
        }
    }

    /// The player to bid or move, or None once the game is over.
    #[getter]
    fn player(&self) -> Option<usize> {
        self.game.player()
    }

    /// The player who is the landlord, or None until that is settled.
    #[getter]
    fn landlord(&self) -> Option<usize> {
        self.game.landlord()
    }

    /// The cards that each player holds now.
    #[getter]
    fn hands(&self) -> [String; 3] {
        self.game.hands().each_ref().map(Hand::to_string)
    }

    /// The Position, with the landlord in seat 0, or None until there is a landlord.
    #[getter]
    fn position(&self) -> Option<Position> {
        self.game.position().copied().map(Position)
    }

    /// What the player to bid or move knows, or None once the game is over.
    #[getter]
    fn view(&self) -> Option<SeatView> {
        self.game.view().map(SeatView)
    }

    /// The bids made, from the first bidder's on. A pass is 0.
    #[getter]
    fn bids(&self) -> Vec<u32> {
        self.game.bids().iter().copied().map(u32::from).collect()
    }

    /// Every move made, from the landlord's first on, passes included.
    #[getter]
    fn history(&self) -> Vec<String> {
        spell(self.game.rules(), self.game.history().iter().copied())
    }

    /// "landlord" or "peasants" once a hand is empty, and None until then.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.game.winner().map(Side::name)
    }

    /// How many bombs and rockets have been played.
    #[getter]
    fn bombs(&self) -> usize {
        self.game.bombs()
    }

    /// Whether the game ended with no play by the peasants, or only one by the landlord.
    #[getter]
    fn spring(&self) -> bool {
        self.game.is_spring()
    }

    /// Each player's score, or None until the game is over.
    #[getter]
    fn scores(&self) -> Option<[i32; 3]> {
        self.scoring.scores(&self.game)
    }

    /// The bids that can be made now: none outside the bidding.
    fn legal_bids(&self) -> Vec<u32> {
        self.game.legal_bids().into_iter().map(u32::from).collect()
    }

    /// Bids 1, 2 or 3, calls or grabs with 1, or passes with 0.
    ///
    /// An illegal bid raises ValueError and changes nothing.
    fn bid(&mut self, bid: Int) -> PyResult<()> {
        let bid = u8::try_from(bid)
            .map_err(|_| refusal("illegal-bid", say!("{bid} is not a bid", "不能叫 {bid} 分")))?;
        self.game.bid(bid).map_err(invalid)
    }

    /// Every legal move, with "pass" last: none outside the play.
    fn moves(&self) -> Vec<String> {
        spell(self.game.rules(), self.game.moves())
    }

    /// Makes a move. An illegal one raises ValueError, with the reason, and changes nothing.
    fn play(&mut self, r#move: &Object<'_>) -> PyResult<()> {
        let chosen =
            self.game.position().map(|position| read_move(position, r#move)).transpose()?;
        // Without a position any move is refused, and the game says why.
        self.game.play(chosen.unwrap_or(Move::Pass)).map_err(invalid)
    }

    fn __repr__(&self) -> String {
        format!("<Game {}, hands {:?}>", self.phase(), self.hands()).replace('"', "'")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let arguments = (self.deal(), self.rules(), self.scoring.name(), self.bidding());
        (py.get_type::<Game>(), arguments, (self.bids(), self.history())).into_pyobject(py)
    }

    fn __setstate__(&mut self, state: (Vec<Int>, Vec<Object<'_>>)) -> PyResult<()> {
        let (bids, moves) = state;
        bids.into_iter().try_for_each(|bid| self.bid(bid))?;
        moves.iter().try_for_each(|made| self.play(made))
    }
}
