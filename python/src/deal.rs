//! Deals, given or drawn from a seed.

use std::hash::{BuildHasher, RandomState};

use ddz::say;
use ddz::{Rank, Rules, Variant};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::cards::{notation_of, read_hand, read_seats};
use crate::convert::{Int, Item, Object, natural};
use crate::errors::{bad_value, invalid};
use crate::rules::with_wild;

/// A `seed` argument, which the system supplies if it is left out.
pub fn seed_or_random(seed: Option<Int>) -> PyResult<u64> {
    // A forked child starts with its parent's hash keys, so the process id tells them apart.
    seed.map_or_else(
        || Ok(RandomState::new().hash_one(std::process::id())),
        |seed| natural("seed", seed),
    )
}

/// Reads one or more deals of `variant`, each a [`Deal`] or its three hands.
pub fn read_deals(given: &Object<'_>, variant: &Variant) -> PyResult<Vec<ddz::Deal>> {
    let deals = Item::DEAL.read_each(given, |deal| {
        let deal = match deal.cast::<Deal>() {
            Ok(deal) => deal.get().0,
            Err(_) => Deal::new(deal, 0, None, None)?.0,
        };
        variant.check_deal(&deal).map(|()| deal).map_err(invalid)
    })?;
    match deals.is_empty() {
        true => Err(bad_value(say!("deals must not be empty", "deals 不能为空"))),
        false => Ok(deals),
    }
}

/// A whole deck dealt out: three `hands` of 17 cards. The three cards left are the kitty.
///
/// For two players, give two hands and the `kitty`. For wild cards, give the `wild` rank.
#[pyclass(module = "ddz", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Deal(pub ddz::Deal);

#[pymethods]
impl Deal {
    #[new]
    #[pyo3(signature = (hands, first_bidder = 0, kitty = None, wild = None))]
    fn new(
        hands: &Object<'_>,
        first_bidder: Int,
        kitty: Option<&Object<'_>>,
        wild: Option<&Object<'_>>,
    ) -> PyResult<Deal> {
        let (given, first) = (read_seats(hands)?, natural("first_bidder", first_bidder)?);
        let notation = notation_of(&given);
        let hands = given.iter().map(|hand| hand.hand(notation)).collect::<PyResult<Vec<_>>>()?;
        let deal = match (&hands[..], kitty.map(read_hand).transpose()?) {
            (&[one, two, three], None) => ddz::Deal::new([one, two, three], first),
            (&[one, two], Some(kitty)) => ddz::Deal::for_two([one, two], kitty, first),
            _ => Err(bad_value(say!(
                "a deal has three hands, or two and a kitty, and this has {count}",
                "一次发牌有三手牌，或者两手牌加底牌 kitty；这里有 {count} 手",
                count = hands.len()
            )))?,
        };
        let rules = wild.map(|rank| with_wild(Rules::STANDARD, rank)).transpose()?;
        Ok(Deal(deal.map_err(invalid)?.with_wild_of(rules.unwrap_or_default())))
    }

    /// Deal `number` of the series that `seed` names: the same everywhere, in every release.
    #[staticmethod]
    #[pyo3(signature = (seed, number = 0))]
    fn seeded(seed: Int, number: Int) -> PyResult<Deal> {
        Ok(Deal(ddz::Deal::seeded(natural("seed", seed)?, natural("number", number)?)))
    }

    /// Each player's 17 cards.
    #[getter]
    fn hands(&self) -> Vec<String> {
        self.0.hands()[..self.0.players()].iter().map(|hand| hand.to_string()).collect()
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

    /// The rank that turns wild once the kitty is taken, or None.
    #[getter]
    fn wild(&self) -> Option<char> {
        self.0.wild().map(Rank::symbol)
    }

    fn __repr__(&self) -> String {
        let kitty = self.hidden_kitty().map(|kitty| format!(", kitty='{kitty}'"));
        let wild = self.wild().map(|rank| format!(", wild='{rank}'"));
        let more: String = kitty.into_iter().chain(wild).collect();
        format!("Deal({:?}, first_bidder={}{more})", self.hands(), self.first_bidder())
            .replace('"', "'")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let arguments = (self.hands(), self.first_bidder(), self.hidden_kitty(), self.wild());
        (py.get_type::<Deal>(), arguments).into_pyobject(py)
    }
}

impl Deal {
    /// The kitty, where the hands do not tell it.
    fn hidden_kitty(&self) -> Option<String> {
        (self.0.players() == 2).then(|| self.kitty())
    }
}
