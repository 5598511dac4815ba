//! Deals, given or drawn from a seed.

use std::hash::{BuildHasher, RandomState};

use ddz::say;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::cards::{notation_of, read_seats};
use crate::convert::{Int, Item, Object, natural};
use crate::errors::{bad_value, invalid};

/// A `seed` argument, which the system supplies if it is left out.
pub fn seed_or_random(seed: Option<Int>) -> PyResult<u64> {
    // A forked child starts with its parent's hash keys, so the process id tells them apart.
    seed.map_or_else(
        || Ok(RandomState::new().hash_one(std::process::id())),
        |seed| natural("seed", seed),
    )
}

/// Reads one or more deals, each a [`Deal`] or its three hands.
pub fn read_deals(given: &Object<'_>) -> PyResult<Vec<ddz::Deal>> {
    let deals = Item::DEAL.read_each(given, |deal| match deal.cast::<Deal>() {
        Ok(deal) => Ok(deal.get().0),
        Err(_) => Ok(Deal::new(deal, 0)?.0),
    })?;
    match deals.is_empty() {
        true => Err(bad_value(say!("deals must not be empty", "deals 不能为空"))),
        false => Ok(deals),
    }
}

/// A whole deck dealt out: three `hands` of 17 cards. The three cards left are the kitty.
#[pyclass(module = "ddz", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Deal(pub ddz::Deal);

#[pymethods]
impl Deal {
    #[new]
    #[pyo3(signature = (hands, first_bidder = 0))]
    fn new(hands: &Object<'_>, first_bidder: Int) -> PyResult<Deal> {
        let given = read_seats(hands)?;
        let [first, second, third] = given.as_slice() else {
            let count = given.len();
            return Err(bad_value(say!(
                "a deal has three hands, not {count}",
                "一次发牌有三手牌，而不是 {count} 手"
            )));
        };
        let notation = notation_of(&given);
        let hands = [first.hand(notation)?, second.hand(notation)?, third.hand(notation)?];
        ddz::Deal::new(hands, natural("first_bidder", first_bidder)?).map(Deal).map_err(invalid)
    }

    /// Deal `number` of the series that `seed` names: the same everywhere, in every release.
    #[staticmethod]
    #[pyo3(signature = (seed, number = 0))]
    fn seeded(seed: Int, number: Int) -> PyResult<Deal> {
        Ok(Deal(ddz::Deal::seeded(natural("seed", seed)?, natural("number", number)?)))
    }

    /// Each player's 17 cards.
    #[getter]
    fn hands(&self) -> [String; 3] {
        self.0.hands().map(|hand| hand.to_string())
    }

    /// The three cards that go to the landlord.
    #[getter]
    fn kitty(&self) -> String {
        self.0.kitty().to_string()
    }

    /// The player who opens the bidding, where there is any.
    #[getter]
    fn first_bidder(&self) -> usize {
        self.0.first_bidder()
    }

    fn __repr__(&self) -> String {
        format!("Deal({:?}, first_bidder={})", self.hands(), self.first_bidder()).replace('"', "'")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (py.get_type::<Deal>(), (self.hands(), self.first_bidder())).into_pyobject(py)
    }
}
