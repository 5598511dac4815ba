//! The rules engine, for a game that is kept in DouZero's lists.

use ddz::{Hand, Play, PlayError, Record, Rules, Setup};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::cards::{read_hand, to_list};
use crate::convert::Object;
use crate::errors::invalid;
use crate::plays::{read_move, reading_against};
use crate::position::Position;
use crate::rules::RulesArg;

/// The play to beat after the first `turns` of `actions`, and how many turns ago it was made.
fn table_after(
    rules: Rules,
    actions: &Object<'_>,
    turns: usize,
) -> PyResult<Option<(Play, usize)>> {
    let mut made = Vec::new();
    // A reading can depend on the play that it answered, so go back to a lead or a clear play.
    for turn in (0..turns).rev() {
        let cards = read_hand(&actions.get_item(turn)?)?;
        let later = made.last().map_or(turns, |&(_, later)| later);
        if cards.is_empty() && later - turn == 2 {
            break;
        } else if !cards.is_empty() {
            made.push((cards, turn));
            if rules.readings(cards).nth(1).is_none() {
                break;
            }
        }
    }
    made.into_iter().try_rfold(None, |table: Option<(Play, usize)>, (cards, turn)| {
        let play = reading_against(rules, cards, table.map(|(play, _)| play));
        Ok(Some((play.ok_or_else(|| invalid(PlayError::NotAPlay(cards)))?, turns - turn)))
    })
}

/// The Position in which `seat` is to move after `actions`.
#[pyfunction]
pub fn position_after(
    hands: [Object<'_>; 3],
    seat: usize,
    actions: &Object<'_>,
    rules: RulesArg,
) -> PyResult<Position> {
    let hands = [read_hand(&hands[0])?, read_hand(&hands[1])?, read_hand(&hands[2])?];
    let mut setup = Setup::new(rules.0, &hands).turn(seat);
    if let Some((play, ago)) = table_after(rules.0, actions, actions.len()?)? {
        setup = setup.table(play).table_by((seat % 3 + 3 - ago) % 3);
    }
    setup.build().map(Position).map_err(invalid)
}

/// What `hand` can play after `actions`: each set of cards once, and the pass last.
#[pyfunction]
pub fn legal_actions<'py>(
    hand: &Object<'py>,
    actions: &Object<'py>,
    rules: RulesArg,
) -> PyResult<Vec<Bound<'py, PyList>>> {
    let table = table_after(rules.0, actions, actions.len()?)?.map(|(play, _)| play);
    let legal = legal_cards(rules.0, read_hand(hand)?, table);
    legal.into_iter().map(|cards| to_list(hand.py(), cards)).collect()
}

pub(super) fn legal_cards(rules: Rules, hand: Hand, table: Option<Play>) -> Vec<Hand> {
    let mut plays = rules.plays(hand, table);
    plays.retain(|&play| reading_against(rules, play.cards(), table) == Some(play));
    plays.into_iter().map(Play::cards).chain(table.map(|_| Hand::EMPTY)).collect()
}

/// `action` as a sorted list, and whether it is a bomb. Raises ValueError if it is illegal.
#[pyfunction]
pub fn checked_action<'py>(
    position: &Position,
    action: &Object<'py>,
) -> PyResult<(Bound<'py, PyList>, bool)> {
    let (chosen, mut game) = (read_move(&position.0, action)?, Record::new(position.0));
    game.play(chosen).map_err(invalid)?;
    Ok((to_list(action.py(), chosen.cards())?, game.stakes().bombs() > 0))
}

/// The values of an infoset's `fields`, sharing no list or dictionary with them: agents edit those.
#[pyfunction]
pub fn copied_fields<'py>(fields: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyDict>> {
    copied_dict(fields, 2)
}

fn copied_dict<'py>(dict: &Bound<'py, PyDict>, depth: usize) -> PyResult<Bound<'py, PyDict>> {
    let copy = dict.copy()?;
    dict.iter().try_for_each(|(key, value)| copy.set_item(key, copied(value, depth)?))?;
    Ok(copy)
}

/// Copies `depth` levels of lists and dictionaries.
fn copied(value: Object<'_>, depth: usize) -> PyResult<Object<'_>> {
    match (value.cast::<PyList>(), value.cast::<PyDict>()) {
        (Ok(list), _) if depth == 1 => Ok(list.get_slice(0, list.len()).into_any()),
        (Ok(list), _) if depth > 1 => {
            let items = list.iter().map(|item| copied(item, depth - 1));
            Ok(PyList::new(value.py(), items.collect::<PyResult<Vec<_>>>()?)?.into_any())
        }
        (_, Ok(dict)) if depth > 0 => Ok(copied_dict(dict, depth - 1)?.into_any()),
        _ => Ok(value.clone()),
    }
}
