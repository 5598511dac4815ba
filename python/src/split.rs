//! The fewest plays that empty a hand.

use std::cell::Cell;

use ddz::parallel::share;
use ddz::split::Splitter;
use ddz::{Hand, Move, Rules};
use pyo3::prelude::*;

use crate::calls::{Limits, thread_count};
use crate::cards::{read_hand, read_rows};
use crate::convert::{Int, Item, Object, array, natural, spell};
use crate::rules::RulesArg;

/// Hands that a thread takes at a time. Fewer than this are not worth starting one for.
const CHUNK: usize = 256;

/// Lends this thread's splitter, whose table stays warm from one call to the next.
fn with_splitter<T>(rules: Rules, work: impl FnOnce(&mut Splitter) -> T) -> T {
    thread_local!(static KEPT: Cell<Option<Splitter>> = const { Cell::new(None) });
    let kept = KEPT.take().filter(|splitter| splitter.rules() == rules);
    let mut splitter = kept.unwrap_or_else(|| Splitter::new(rules));
    let result = work(&mut splitter);
    KEPT.set(Some(splitter));
    result
}

/// The fewest plays that empty `hand`. Bombs and the rocket stay whole where that costs nothing.
#[pyfunction]
#[pyo3(signature = (hand, rules = RulesArg::STANDARD, *, wild = None))]
#[pyo3(text_signature = "(hand, rules='standard', *, wild=None)")]
pub fn split(
    hand: &Object<'_>,
    rules: RulesArg,
    wild: Option<&Object<'_>>,
) -> PyResult<Vec<String>> {
    let rules = rules.with(wild)?;
    let hand = read_hand(hand)?;
    let plays = with_splitter(rules, |splitter| splitter.split(hand));
    Ok(spell(rules, plays.into_iter().map(Move::Play)))
}

/// Up to `limit` different shortest splits of `hand`, starting with that of `split`.
#[pyfunction]
#[pyo3(signature = (hand, rules = RulesArg::STANDARD, *, limit = 100, wild = None))]
#[pyo3(text_signature = "(hand, rules='standard', *, limit=100, wild=None)")]
pub fn splits(
    hand: &Object<'_>,
    rules: RulesArg,
    limit: Int,
    wild: Option<&Object<'_>>,
) -> PyResult<Vec<Vec<String>>> {
    let rules = rules.with(wild)?;
    let (py, hand, limit) = (hand.py(), read_hand(hand)?, natural("limit", limit)?);
    let splits = Limits::NONE.run_here(|budget| {
        with_splitter(rules, |splitter| splitter.splits_within(hand, limit, budget))
    })?;
    let spelled = |plays: Vec<_>| spell(rules, plays.into_iter().map(Move::Play));
    splits.into_iter().map(|plays| py.check_signals().map(|()| spelled(plays))).collect()
}

/// The fewest plays that empty each of `hands`, as an int32 array.
///
/// `hands` is a list of hands in any form, or an (n, 15) integer array of counts, which is the
/// fastest. The work is shared among `threads` threads: by default, one for each core.
#[pyfunction]
#[pyo3(signature = (hands, rules = RulesArg::STANDARD, *, threads = None, wild = None))]
#[pyo3(text_signature = "(hands, rules='standard', *, threads=None, wild=None)")]
pub fn min_plays<'py>(
    hands: &Object<'py>,
    rules: RulesArg,
    threads: Option<Int>,
    wild: Option<&Object<'_>>,
) -> PyResult<Object<'py>> {
    let rules = rules.with(wild)?;
    let py = hands.py();
    let hands = read_rows(hands, Item::HAND, Ok)
        .unwrap_or_else(|| Item::HAND.read_each(hands, read_hand))?;
    let mut counts = vec![0; hands.len()];
    // To count the cores takes longer than a few hands do.
    let threads = thread_count(threads.or((hands.len() <= CHUNK).then_some(1)))?;
    Limits::NONE.run_here(|budget| {
        let count = |(hands, counts): (&[Hand], &mut [i32])| {
            let each = hands.iter().zip(counts).take_while(|_| !budget.is_spent(0));
            with_splitter(rules, |it| each.for_each(|(&hand, n)| *n = it.count(hand) as i32));
        };
        share(hands.chunks(CHUNK).zip(counts.chunks_mut(CHUNK)), threads, || count);
    })?;
    Ok(array(py, counts, &[hands.len()]))
}
