//! Open-hand positions.

use ddz::{Hand, Setup, Side, WrittenPosition, say};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::cards::{Given, read_seats};
use crate::convert::{Int, Keywords, Object, spell};
use crate::errors::{invalid, refusal, wrong_type};
use crate::plays::{read_move, read_table};
use crate::rules::{Rules, RulesArg};
use crate::view::SeatView;

/// A seat, by number or by name, as text for the library to read.
pub struct SeatArg(pub String);

impl<'py> FromPyObject<'_, 'py> for SeatArg {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<SeatArg> {
        let text = given.extract().or_else(|_| given.extract::<Int>().map(|seat| seat.to_string()));
        text.map(SeatArg)
            .map_err(|_| wrong_type(say!("a seat's number or name", "座位的编号或名称"), &given))
    }
}

/// Two or three open hands, the seat to move and the play to beat. It never changes.
///
/// Seat 0 is the landlord; seats 1 and 2 win together. `turn` is the landlord's by default.
/// `table` is a play that has already left the hand of seat `table_by`, which is by default the
/// seat before `turn`. A seat may be given by name too: "landlord", "农民", "上家". With two
/// seats and a `handicap` (让牌), the peasant is out at so many cards. `wild` is as in Rules.
#[pyclass(module = "ddz", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Position(pub ddz::Position);

/// Reads a [`Position`], or hands with `rules` and the other keywords of one.
pub fn read_position(
    given: &Object<'_>,
    rules: Option<RulesArg>,
    options: Option<&Keywords<'_>>,
) -> PyResult<ddz::Position> {
    let usual = rules.unwrap_or(RulesArg::STANDARD);
    match (given.cast::<Position>().ok().map(|position| position.get().0), options) {
        (None, None) => Ok(Position::new(given, None, None, None, usual, None, None)?.0),
        (None, Some(options)) => {
            let options = options.copy()?;
            options.set_item("rules", Rules(usual.0))?;
            let made = given.py().get_type::<Position>().call((given,), Some(&options))?;
            Ok(made.cast::<Position>()?.get().0)
        }
        (Some(position), None) if rules.is_none_or(|it| it.0 == position.rules()) => Ok(position),
        _ => Err(refusal(
            "conflicting-fields",
            say!(
                "the Position has other rules than those given, or is given keywords; pass them to Position",
                "Position 自带规则和设置；请把它们传给 Position"
            ),
        )),
    }
}

/// What `solve` makes of its first two arguments, and the keywords that it passes on.
#[pyfunction]
#[pyo3(signature = (given, rules, **options))]
pub fn to_position(
    given: &Object<'_>,
    rules: Option<RulesArg>,
    options: Option<&Keywords<'_>>,
) -> PyResult<Position> {
    read_position(given, rules, options).map(Position)
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (hands, turn = None, table = None, table_by = None, rules = RulesArg::STANDARD, handicap = None, wild = None))]
    #[pyo3(
        text_signature = "(hands, turn=None, table=None, table_by=None, rules='standard', handicap=None, wild=None)"
    )]
    pub fn new(
        hands: &Object<'_>,
        turn: Option<SeatArg>,
        table: Option<&Object<'_>>,
        table_by: Option<SeatArg>,
        rules: RulesArg,
        handicap: Option<Int>,
        wild: Option<&Object<'_>>,
    ) -> PyResult<Position> {
        let mut written =
            WrittenPosition::new(read_seats(hands)?.into_iter().map(Given::into_text));
        written.table = read_table(table)?.map(Given::into_text);
        [written.turn, written.table_by] = [turn, table_by].map(|seat| seat.map(|seat| seat.0));
        written.handicap = handicap.filter(|&cards| cards != 0).map(|cards| cards.to_string());
        written.position(rules.with(wild)?).map(Position).map_err(invalid)
    }

    /// The hands, by seat.
    #[getter]
    fn hands(&self) -> Vec<String> {
        self.0.hands().iter().map(Hand::to_string).collect()
    }

    /// The seat to move.
    #[getter]
    fn turn(&self) -> usize {
        self.0.turn()
    }

    /// The play to beat, or None if the mover is on lead.
    #[getter]
    fn table(&self) -> Option<String> {
        self.0.table().map(|play| self.0.rules().spell(play))
    }

    /// The seat that made the play on the table, or None.
    #[getter]
    fn table_by(&self) -> Option<usize> {
        self.0.table_by()
    }

    /// The rules in force.
    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    /// The peasant is out once it holds this many cards or fewer.
    #[getter]
    fn handicap(&self) -> usize {
        self.0.handicap()
    }

    /// "landlord" or "peasants" once a seat is out, and None until then.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.winner().map(Side::name)
    }

    /// What the mover would know with the other hands closed, or None once a hand is empty.
    #[getter]
    fn view(&self) -> Option<SeatView> {
        self.0.winner().is_none().then(|| SeatView(ddz::SeatView::of_position(&self.0)))
    }

    /// Every legal move, with "pass" last.
    fn moves(&self) -> Vec<String> {
        spell(self.0.rules(), self.0.moves())
    }

    /// The position after `move`. Raises ValueError, with the reason, if it is illegal.
    fn after(&self, r#move: &Object<'_>) -> PyResult<Position> {
        let mut next = self.0;
        next.play(read_move(&self.0, r#move)?).map_err(invalid)?;
        Ok(Position(next))
    }

    pub fn __repr__(&self) -> String {
        let mut text = format!("Position({:?}", self.hands());
        if self.turn() != 0 {
            text += &format!(", turn={}", self.turn());
        }
        if let (Some(table), Some(seat)) = (self.table(), self.table_by()) {
            text += &format!(", table={table:?}, table_by={seat}");
        }
        if self.0.rules() != ddz::Rules::STANDARD {
            text += &format!(", rules={}", self.rules().__repr__());
        }
        if self.handicap() > 0 {
            text += &format!(", handicap={}", self.handicap());
        }
        text.replace('"', "'") + ")"
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, Bound<'py, PyTuple>)> {
        let class = py.get_type::<Position>();
        let (Some(_), Some(play), Some(seat)) = (self.winner(), self.0.table(), self.table_by())
        else {
            let arguments = (
                self.hands(),
                self.turn(),
                self.table(),
                self.table_by(),
                self.rules(),
                self.handicap(),
            );
            return Ok((class.into_any(), arguments.into_pyobject(py)?));
        };
        // A position cannot be set up with a seat out, so the last play is made again.
        let mut hands = self.0.hands().to_vec();
        hands[seat] = Hand::combine(&[hands[seat], play.cards()]).map_err(invalid)?;
        let before = Setup::new(self.0.rules(), &hands).handicap(self.handicap());
        let before = before.turn(seat).build().map_err(invalid)?;
        Ok((class.getattr("after")?, (Position(before), self.table()).into_pyobject(py)?))
    }
}
