//! RLCard's action ids. Its list is every play of the standard rules in the order below, and then
//! the pass.

use std::collections::HashMap;
use std::sync::LazyLock;

use ddz::{Hand, Kind, Move, Notation, Play, Rank, Rules, say};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::cards::{Given, read_rows};
use crate::convert::{Int, Item, Object};
use crate::errors::{bad_value, refusal};

static ACTIONS: LazyLock<Vec<Move>> = LazyLock::new(|| {
    let mut plays = Rules::STANDARD.plays(Hand::DECK, None);
    // The generator's order is already by type, length, rank and lowest kickers, and the sort is
    // stable, so only the exceptions need a key.
    plays.sort_by_key(|&play| (play.kind(), play.length(), play.rank(), wing_group(play)));
    plays.into_iter().map(Move::Play).chain([Move::Pass]).collect()
});

static IDS: LazyLock<HashMap<Hand, i64>> =
    LazyLock::new(|| ACTIONS.iter().map(|action| action.cards()).zip(0..).collect());

/// RLCard lists the single wings of longer airplanes in groups.
fn wing_group(play: Play) -> (u8, Option<Rank>) {
    let wings = play.kickers();
    let rank_with = |count: u8| wings.cards().find(|&rank| wings.count(rank) == count);
    match (play.kind(), play.length()) {
        // Three ranks, then trios, then pairs with a single, by the rank of the pair.
        (Kind::AirplaneSingles, 3) => match (rank_with(3), rank_with(2)) {
            (None, None) => (0, None),
            (Some(_), _) => (1, None),
            (_, pair) => (2, pair),
        },
        // Wings with a joker come first.
        (Kind::AirplaneSingles, 4..) => (u8::from(!wings.cards().any(Rank::is_joker)), None),
        _ => (0, None),
    }
}

fn id_of(cards: Hand) -> PyResult<i64> {
    IDS.get(&cards).copied().ok_or_else(|| {
        refusal(
            "not-a-play",
            say!("{cards} is not an action in RLCard", "{cards} 不是 RLCard 的动作"),
        )
    })
}

/// RLCard's id for an action: cards in any form, or "pass".
#[pyfunction]
pub fn action_id(action: &Object<'_>) -> PyResult<i64> {
    match Given::read(action)? {
        given if given.is_pass() => id_of(Hand::EMPTY),
        given => id_of(given.hand(Notation::default())?),
    }
}

/// RLCard's ids, as an int64 array, for a list of actions or an (n, 15) array of counts.
#[pyfunction]
pub fn action_ids<'py>(actions: &Object<'py>) -> PyResult<Bound<'py, PyArray1<i64>>> {
    let ids = match read_rows(actions, Item::ACTION, id_of) {
        Some(ids) => ids?,
        None => Item::ACTION.read_each(actions, action_id)?,
    };
    Ok(PyArray1::from_vec(actions.py(), ids))
}

/// The action with RLCard's id `id`: its cards, or "pass".
#[pyfunction]
pub fn id_action(id: Int) -> PyResult<String> {
    let action = usize::try_from(id).ok().and_then(|index| ACTIONS.get(index));
    let last = ACTIONS.len() - 1;
    let unknown = || {
        bad_value(say!(
            "RLCard's ids run from 0 to {last}, not {id}",
            "RLCard 的编号是 0 到 {last}，没有 {id}"
        ))
    };
    action.map(Move::to_string).ok_or_else(unknown)
}
