//! What a hand can play, and what some cards are.

use ddz::{Hand, Move, Notation, Play, PlayError, Position, Rules, say};
use pyo3::prelude::*;

use crate::cards::{Given, notation_of};
use crate::convert::{Object, record, spell};
use crate::errors::{at, invalid, refusal};
use crate::rules::RulesArg;

/// Reads the play on the table. A pass leaves it empty, as in DouZero's `last_move`.
pub fn read_table(given: Option<&Object<'_>>) -> PyResult<Option<Given>> {
    Ok(given.map(Given::read).transpose()?.filter(|table| !table.is_pass()))
}

pub fn to_play(given: &Given, rules: Rules, notation: Notation) -> Result<Play, PlayError> {
    match *given {
        Given::Text(ref text) => rules.parse_play_in(text, notation),
        // The reader of text refuses wild cards that have several readings.
        Given::Cards(cards) if rules.wild().is_some() => rules.parse_play(&cards.to_string()),
        Given::Cards(cards) => rules.classify(cards).ok_or(PlayError::NotAPlay(cards)),
    }
}

/// The reading that `cards` take when none is named: the first that answers `table`, if any does.
pub fn reading_against(rules: Rules, cards: Hand, table: Option<Play>) -> Option<Play> {
    let answers = |play: &Play| table.is_none_or(|table| play.beats(table));
    rules.readings(cards).find(answers).or_else(|| rules.classify(cards))
}

/// The move that a callable means by `given`, when it faces `table`. It may yet be illegal.
pub fn to_move(given: &Given, rules: Rules, table: Option<Play>) -> Result<Move, PlayError> {
    if given.is_pass() {
        return Ok(Move::Pass);
    }
    let first = to_play(given, rules, Notation::default())?;
    let names_reading = given.text().is_some_and(|text| text.contains('@'));
    let legal = reading_against(rules, first.cards(), table).filter(|_| !names_reading);
    Ok(legal.unwrap_or(first).into())
}

/// Reads a hand and the play that it faces, which come from one deck.
pub fn read_turn(
    hand: &Object<'_>,
    table: Option<&Object<'_>>,
    rules: Rules,
) -> PyResult<(Hand, Option<Play>)> {
    let (hand, table) = (Given::read(hand)?, read_table(table)?);
    let notation = notation_of(table.iter().chain([&hand]));
    let table = table.map(|table| to_play(&table, rules, notation)).transpose().map_err(invalid)?;
    let hand = hand.hand(notation)?;
    Hand::combine(&[hand, table.map_or(Hand::EMPTY, Play::cards)]).map_err(|cause| {
        at(
            say!("the hand and the table exceed one deck", "手牌和桌面的牌超出了一副牌"),
            invalid(cause),
        )
    })?;
    Ok((hand, table))
}

/// Reads a move that is legal in `position`.
pub fn read_move(position: &Position, given: &Object<'_>) -> PyResult<Move> {
    match Given::read(given)? {
        given if given.is_pass() => position.find_move(Hand::EMPTY),
        // Which joker a Y is depends on how the hands were written, and a position forgets that.
        Given::Text(text) if Notation::of(["X"]).parse(&text).ok() != text.parse().ok() => {
            return Err(refusal(
                "ambiguous",
                say!(
                    "in a move, Y may be either joker; write B (small) or R (big)",
                    "出牌中的 Y 可能是大王或小王；请写 B（小王）或 R（大王）"
                ),
            ));
        }
        Given::Text(text) => position.parse_move(&text),
        Given::Cards(cards) => position.find_move(cards),
    }
    .map_err(invalid)
}

/// Every lead in `hand`, or every reply to `table` followed by "pass".
///
/// Cards that can be read in several ways are listed once for each, as in "333444555666@4-6".
/// With a `wild` rank, a move adds what its cards stand for: "4477=4444".
#[pyfunction]
#[pyo3(signature = (hand, table = None, rules = RulesArg::STANDARD, *, wild = None))]
#[pyo3(text_signature = "(hand, table=None, rules='standard', *, wild=None)")]
pub fn moves(
    hand: &Object<'_>,
    table: Option<&Object<'_>>,
    rules: RulesArg,
    wild: Option<&Object<'_>>,
) -> PyResult<Vec<String>> {
    let rules = rules.with(wild)?;
    let (hand, table) = read_turn(hand, table, rules)?;
    let plays = rules.plays(hand, table).into_iter().map(Move::Play);
    Ok(spell(rules, plays.chain(table.map(|_| Move::Pass))))
}

/// The Play that `cards` make, or None if they make none.
#[pyfunction]
#[pyo3(signature = (cards, rules = RulesArg::STANDARD, *, wild = None))]
#[pyo3(text_signature = "(cards, rules='standard', *, wild=None)")]
pub fn classify(
    cards: &Object<'_>,
    rules: RulesArg,
    wild: Option<&Object<'_>>,
) -> PyResult<Option<Py<PyAny>>> {
    let rules = rules.with(wild)?;
    let Some(given) = read_table(Some(cards))? else { return Ok(None) };
    let play = match to_play(&given, rules, Notation::default()) {
        Err(PlayError::NotAPlay(_)) => return Ok(None),
        read => read.map_err(invalid)?,
    };
    let (rank, kickers) = (play.rank().symbol(), play.kickers().to_string());
    let fields =
        (play.to_string(), play.kind().id(), rank, play.length(), kickers, rules.spell(play));
    record("Play", fields).map(Some)
}
