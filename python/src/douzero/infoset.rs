//! Reads DouZero's infoset for its features.

use ddz::Hand;
use ddz::say;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::features::{FeatureRows, HAND_SIZES, RECENT_MOVES, View};
use crate::cards::read_hand;
use crate::convert::{Item, Object};
use crate::errors::{bad_value, refusal};

fn seat_names(py: Python<'_>) -> [&Bound<'_, PyString>; 3] {
    [intern!(py, "landlord"), intern!(py, "landlord_down"), intern!(py, "landlord_up")]
}

/// The features of an infoset, which may be DouZero's own, with DouZero's keys and dtypes.
#[pyfunction]
pub fn get_obs<'py>(infoset: &Object<'py>) -> PyResult<Bound<'py, PyDict>> {
    let py = infoset.py();
    let name = infoset.getattr(intern!(py, "player_position"))?;
    let seat = seat_names(py).iter().position(|seat| name.eq(seat).unwrap_or(false));
    let seat = seat.ok_or_else(|| {
        refusal("no-such-seat", say!("there is no position {name:?}", "没有 {name:?} 这个座位"))
    })?;
    let legal_actions = infoset.getattr(intern!(py, "legal_actions"))?;
    let actions = Item::ACTION.read_each(&legal_actions, read_hand)?;
    observation(seat, &read_view(infoset)?, &actions, legal_actions)
}

/// `legal_actions` is the list that has the cards of `actions`.
pub(super) fn observation<'py>(
    seat: usize,
    view: &View,
    actions: &[Hand],
    legal_actions: Object<'py>,
) -> PyResult<Bound<'py, PyDict>> {
    let (py, mut rows) = (legal_actions.py(), FeatureRows::new(seat, 1, actions.len()));
    rows.writer().push(view, actions);
    let [x_batch, z_batch, x_no_action, z] = rows.into_observation(py);
    let observation = PyDict::new(py);
    observation.set_item(intern!(py, "position"), seat_names(py)[seat])?;
    observation.set_item(intern!(py, "x_batch"), x_batch)?;
    observation.set_item(intern!(py, "z_batch"), z_batch)?;
    observation.set_item(intern!(py, "legal_actions"), legal_actions)?;
    observation.set_item(intern!(py, "x_no_action"), x_no_action)?;
    observation.set_item(intern!(py, "z"), z)?;
    Ok(observation)
}

fn read_view(infoset: &Object<'_>) -> PyResult<View> {
    let py = infoset.py();
    macro_rules! field {
        ($name:ident) => {
            &infoset.getattr(intern!(py, stringify!($name)))?
        };
    }
    let (history, mut recent) = (field!(card_play_action_seq), [Hand::EMPTY; RECENT_MOVES]);
    for (cards, turn) in recent.iter_mut().rev().zip((0..history.len()?).rev()) {
        *cards = read_hand(&history.get_item(turn)?)?;
    }
    let cards_left = read_by_seat(field!(num_cards_left_dict), |left| left.extract::<usize>())?;
    if cards_left.iter().zip(HAND_SIZES).any(|(left, most)| !(1..=most).contains(left)) {
        return Err(bad_value(say!(
            "no game in play has {cards_left:?} cards left",
            "进行中的牌局不可能剩 {cards_left:?} 张牌"
        )));
    }
    let bombs = field!(bomb_num).extract()?;
    if bombs > View::MAX_BOMBS {
        return Err(bad_value(say!("no game has {bombs} bombs", "一局不可能有 {bombs} 个炸弹")));
    }
    Ok(View {
        hand: read_hand(field!(player_hand_cards))?,
        unseen: read_hand(field!(other_hand_cards))?,
        table: read_hand(field!(last_move))?,
        played: read_by_seat(field!(played_cards), read_hand)?,
        last_moves: read_by_seat(field!(last_move_dict), read_hand)?,
        cards_left,
        bombs,
        recent,
    })
}

fn read_by_seat<T>(dict: &Object<'_>, read: fn(&Object<'_>) -> PyResult<T>) -> PyResult<[T; 3]> {
    let [landlord, down, up] = seat_names(dict.py()).map(|name| read(&dict.get_item(name)?));
    Ok([landlord?, down?, up?])
}
