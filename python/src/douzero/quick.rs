//! The game of an `Env` while nobody looks at DouZero's attributes.

use ddz::{Hand, Move, Position, Setup};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use super::features::View;
use super::infoset::observation;
use super::state::legal_cards;
use crate::cards::{read_hand, to_list};
use crate::convert::Object;
use crate::errors::invalid;
use crate::plays::read_move;
use crate::rules::RulesArg;

/// A game of three hands, by seat, that gives DouZero's observations without an infoset.
#[pyclass(module = "ddz._native")]
pub struct QuickGame {
    dealt: [Hand; 3],
    position: Position,
    history: Vec<Move>,
}

#[pymethods]
impl QuickGame {
    #[new]
    fn new(hands: [Object<'_>; 3], rules: RulesArg) -> PyResult<QuickGame> {
        let dealt = [read_hand(&hands[0])?, read_hand(&hands[1])?, read_hand(&hands[2])?];
        let position = Setup::new(rules.0, &dealt).build().map_err(invalid)?;
        Ok(QuickGame { dealt, position, history: Vec::new() })
    }

    /// Makes the action if it is a legal one, and says whether it did.
    fn play(&mut self, action: &Object<'_>) -> bool {
        let chosen = read_move(&self.position, action).ok();
        let made = chosen.filter(|&chosen| self.position.play(chosen).is_ok());
        self.history.extend(made);
        made.is_some()
    }

    /// The mover's observation, or None once the game is over.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let position = &self.position;
        if position.winner().is_some() {
            return Ok(None);
        }
        let (seat, view) =
            (position.turn(), View::of(self.dealt, position, &self.history, self.bombs()));
        let legal = legal_cards(position.rules(), position.hands()[seat], position.table());
        let lists = legal.iter().map(|&cards| to_list(py, cards)).collect::<PyResult<Vec<_>>>()?;
        observation(seat, &view, &legal, PyList::new(py, lists)?.into_any()).map(Some)
    }

    /// The actions so far.
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyList>>> {
        self.history.iter().map(|made| to_list(py, made.cards())).collect()
    }

    /// The cards that the landlord has left.
    fn landlords_cards<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        to_list(py, self.position.hands()[0])
    }

    /// The bombs and rockets so far.
    fn bombs(&self) -> usize {
        self.history
            .iter()
            .filter_map(|made| made.play())
            .filter(|play| play.kind().is_bomb())
            .count()
    }

    /// Whether a hand is empty.
    fn is_over(&self) -> bool {
        self.position.winner().is_some()
    }
}
