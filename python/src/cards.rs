//! Cards in the forms that Python callers use: text, names, DouZero's integers and counts.

use ddz::{Hand, Move, Notation, Rank, say};
use numpy::ndarray::ArrayView1;
use numpy::{Element, PyArray2, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyInt, PyList, PySequence, PySet, PyString};

use crate::convert::{Item, Object, array};
use crate::errors::{bad_value, invalid, wrong_type};

/// Cards as they were given. Text waits to be read, since the rest of its position may settle
/// what a letter means.
pub enum Given {
    Text(String),
    Cards(Hand),
}

impl Given {
    pub fn read(given: &Object<'_>) -> PyResult<Given> {
        match given.cast::<PyString>() {
            Ok(text) => Ok(Given::Text(text.to_str()?.to_owned())),
            Err(_) => read_list(given),
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Given::Text(text) => Some(text),
            Given::Cards(_) => None,
        }
    }

    /// For the library's readers of whole positions and histories.
    pub fn into_text(self) -> String {
        match self {
            Given::Text(text) => text,
            Given::Cards(hand) => hand.to_string(),
        }
    }

    pub fn into_move(self) -> String {
        if self.is_pass() { Move::Pass.to_string() } else { self.into_text() }
    }

    pub fn hand(&self, notation: Notation) -> PyResult<Hand> {
        match self {
            Given::Text(text) => notation.parse(text).map_err(invalid),
            Given::Cards(hand) => Ok(*hand),
        }
    }

    /// Whether this is a pass: `"pass"`, or no cards.
    pub fn is_pass(&self) -> bool {
        match self {
            Given::Text(text) => matches!(text.as_str(), "" | "pass"),
            Given::Cards(hand) => hand.is_empty(),
        }
    }
}

/// The notation of cards that belong to one position.
pub fn notation_of<'a>(all: impl IntoIterator<Item = &'a Given>) -> Notation {
    Notation::of(all.into_iter().filter_map(Given::text))
}

pub fn read_hand(given: &Object<'_>) -> PyResult<Hand> {
    Given::read(given)?.hand(Notation::default())
}

/// Reads hands by seat. A set has no order to give the seats, and a dictionary only its keys.
pub fn read_seats(hands: &Object<'_>) -> PyResult<Vec<Given>> {
    if hands.is_instance_of::<PySet>()
        || hands.is_instance_of::<PyFrozenSet>()
        || hands.is_instance_of::<PyDict>()
    {
        return Err(wrong_type(
            say!("a list of hands in the order of their seats", "按座位排列的手牌列表"),
            hands,
        ));
    }
    Item::HAND.read_each(hands, Given::read)
}

/// The fast path for an integer array with cards in each row, if `given` is one.
pub fn read_rows<T>(
    given: &Object<'_>,
    item: Item,
    then: fn(Hand) -> PyResult<T>,
) -> Option<PyResult<Vec<T>>> {
    read_rows_of::<u8, T>(given, item, then)
        .or_else(|| read_rows_of::<i8, T>(given, item, then))
        .or_else(|| read_rows_of::<i32, T>(given, item, then))
        .or_else(|| read_rows_of::<i64, T>(given, item, then))
}

fn read_rows_of<N: Element + Copy + Into<i64>, T>(
    given: &Object<'_>,
    item: Item,
    then: fn(Hand) -> PyResult<T>,
) -> Option<PyResult<Vec<T>>> {
    let rows = given.cast::<PyArray2<N>>().ok().filter(|rows| rows.is_aligned())?;
    let (rows, mut numbers) = (rows.try_readonly().ok()?, Vec::new());
    let read_row = |(index, row): (usize, ArrayView1<'_, N>)| {
        numbers.clear();
        numbers.extend(row.iter().map(|&number| number.into()));
        let read = numbers_to_hand(&numbers).and_then(then);
        read.map_err(|error| item.blame(index, error))
    };
    Some(rows.as_array().rows().into_iter().enumerate().map(read_row).collect())
}

fn read_list(given: &Object<'_>) -> PyResult<Given> {
    if let Ok(list) = given.cast::<PyList>() {
        if let Some(hand) = douzero_list(list) {
            return Ok(Given::Cards(hand));
        }
        if list.iter().next().is_some_and(|first| first.is_instance_of::<PyString>()) {
            return read_names(list);
        }
        let numbers = list.iter().map(|number| number.extract().map_err(|_| wrong_number(&number)));
        return numbers_to_hand(&numbers.collect::<PyResult<Vec<_>>>()?).map(Given::Cards);
    }
    if given.cast::<PyUntypedArray>().is_ok_and(|array| array.ndim() == 1) {
        return read_list(&given.call_method0("tolist")?);
    }
    given.cast::<PySequence>().map_err(|_| {
        let forms = say!(
            "cards as a string, a list of names, a list of DouZero integers or 15 counts",
            "字符串、牌名列表、DouZero 整数列表或 15 个张数"
        );
        wrong_type(forms, given)
    })?;
    // One item more than a deck has cards is enough to refuse a sequence of any length.
    let items = given.try_iter()?.take(Hand::DECK.len() + 1).collect::<PyResult<Vec<_>>>()?;
    read_list(PyList::new(given.py(), items)?.as_any())
}

/// The fast path, which allocates nothing: a step of DouZero's game reads some thirty such lists.
fn douzero_list(list: &Bound<'_, PyList>) -> Option<Hand> {
    if list.is_empty() {
        return Some(Hand::EMPTY);
    }
    let mut counts = [0_u8; Rank::COUNT];
    for number in list {
        let count = &mut counts[Rank::from_douzero(number.extract().ok()?)?.index()];
        *count = count.checked_add(1)?;
    }
    Hand::from_counts(counts).ok()
}

/// Each name must be one card, or a list of hands could pass for one hand.
fn read_names(list: &Bound<'_, PyList>) -> PyResult<Given> {
    let wanted = || say!("a name for each card", "每张牌的名称");
    let names = list.iter().map(|name| name.extract().map_err(|_| wrong_type(wanted(), &name)));
    let names: Vec<String> = names.collect::<PyResult<_>>()?;
    let text = names.join(" ");
    match Notation::default().parse(&text).map_err(invalid)?.len() {
        cards if cards == names.len() && !names.iter().any(|name| name.trim().is_empty()) => {
            Ok(Given::Text(text))
        }
        _ => Err(bad_value(say!(
            "a list of names must have one card in each, unlike {names:?}",
            "牌名列表的每一项只能是一张牌，而 {names:?} 不是"
        ))),
    }
}

fn wrong_number(number: &Object<'_>) -> PyErr {
    match number.is_instance_of::<PyInt>() {
        true => bad_value(say!(
            "an integer is far too large to be a card or a count",
            "整数太大，不是牌也不是张数"
        )),
        false => {
            wrong_type(say!("an integer for each card or count", "表示牌或张数的整数"), number)
        }
    }
}

/// No list can be read both ways: counts end with 0 or 1 big jokers, and cards start at 3.
fn numbers_to_hand(numbers: &[i64]) -> PyResult<Hand> {
    match <&[i64; Rank::COUNT]>::try_from(numbers) {
        Ok(counts) if counts.iter().any(|&number| number < 3) => counts_to_hand(counts),
        _ => douzero_to_hand(numbers),
    }
}

fn counts_to_hand(counts: &[i64; Rank::COUNT]) -> PyResult<Hand> {
    if let Some((rank, count)) = Rank::all().zip(counts).find(|&(_, &n)| u8::try_from(n).is_err()) {
        return Err(bad_value(say!(
            "{count} cannot be the count of rank {rank}",
            "{rank} 的张数不能是 {count}"
        )));
    }
    Hand::from_counts(counts.map(|count| count as u8)).map_err(invalid)
}

fn douzero_to_hand(numbers: &[i64]) -> PyResult<Hand> {
    let rank = |&number: &i64| {
        u8::try_from(number).ok().and_then(Rank::from_douzero).ok_or_else(|| {
            bad_value(say!(
                "{number} is not a DouZero card (3 to 14, 17, 20 or 30); counts need 15 entries",
                "{number} 不是 DouZero 的牌（3 到 14、17、20 或 30）；张数则需要 15 项"
            ))
        })
    };
    Hand::from_cards(numbers.iter().map(rank).collect::<PyResult<Vec<_>>>()?).map_err(invalid)
}

/// `cards` as a list of DouZero's integers.
pub fn to_list(py: Python<'_>, cards: Hand) -> PyResult<Bound<'_, PyList>> {
    let mut numbers = [0; Hand::DECK.len()];
    numbers.iter_mut().zip(cards.cards()).for_each(|(number, rank)| *number = rank.douzero());
    PyList::new(py, &numbers[..cards.len()])
}

/// The canonical string of a hand given in any form, such as "33TA2B".
#[pyfunction]
pub fn cards(hand: &Object<'_>) -> PyResult<String> {
    Ok(read_hand(hand)?.to_string())
}

/// A hand as 15 counts, from the three to the big joker, in a uint8 array.
#[pyfunction]
pub fn counts<'py>(hand: &Object<'py>) -> PyResult<Object<'py>> {
    Ok(array(hand.py(), read_hand(hand)?.counts().to_vec(), &[Rank::COUNT]))
}

/// A hand as DouZero's integers, lowest first: 3 to 14, 17 for the two, 20 and 30 for the jokers.
#[pyfunction]
pub fn card_list<'py>(hand: &Object<'py>) -> PyResult<Bound<'py, PyList>> {
    to_list(hand.py(), read_hand(hand)?)
}
