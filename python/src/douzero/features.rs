//! The features of DouZero (Zha et al., 2021). Cards take 54 cells: four for each rank, filled
//! from the first, and then one for each joker.

use ddz::{Hand, Move, Play, Position, say};
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::convert::{Object, array};
use crate::errors::bad_value;

const CARD_CELLS: usize = 54;
const BOMB_CELLS: usize = 15;
/// The cards that each seat starts with.
pub(super) const HAND_SIZES: [usize; 3] = [20, 17, 17];
/// The moves in `z`, which has a row for each round of three.
pub(super) const RECENT_MOVES: usize = 15;
const Z_ROWS: usize = RECENT_MOVES / 3;
const Z_WIDTH: usize = 3 * CARD_CELLS;
/// The cells in each seat's `x_no_action`.
const X_WIDTHS: [usize; 3] = [319, 430, 430];

/// What the features show of a game to the seat that is to move. Arrays go by seat.
pub struct View {
    pub(super) hand: Hand,
    pub(super) unseen: Hand,
    pub(super) table: Hand,
    pub(super) played: [Hand; 3],
    pub(super) last_moves: [Hand; 3],
    /// From 1 to the seat's [`HAND_SIZES`].
    pub(super) cards_left: [usize; 3],
    /// Less than [`BOMB_CELLS`].
    pub(super) bombs: usize,
    /// Oldest first, and empty before the game began.
    pub(super) recent: [Hand; RECENT_MOVES],
}

impl View {
    pub(super) const MAX_BOMBS: usize = BOMB_CELLS - 1;

    /// The mover's view of a `position` for three, which `history` has made of the hands `dealt`.
    pub fn of(dealt: [Hand; 3], position: &Position, history: &[Move], bombs: usize) -> View {
        let mut recent = [Hand::EMPTY; RECENT_MOVES];
        let latest = recent.iter_mut().rev().zip(history.iter().rev());
        latest.for_each(|(cards, made)| *cards = made.cards());
        let (mover, hands) = (position.turn(), [0, 1, 2].map(|seat| position.hands()[seat]));
        View {
            hand: hands[mover],
            unseen: Hand::combine(&[hands[(mover + 1) % 3], hands[(mover + 2) % 3]])
                .unwrap_or_default(),
            table: position.table().map_or(Hand::EMPTY, Play::cards),
            played: [0, 1, 2].map(|seat| dealt[seat].checked_sub(hands[seat]).unwrap_or_default()),
            last_moves: [0, 1, 2].map(|seat| recent[RECENT_MOVES - 3 + (seat + 3 - mover) % 3]),
            cards_left: hands.map(Hand::len),
            bombs,
            recent,
        }
    }
}

/// The features of some games in which one seat is to move, and of their legal actions.
pub struct FeatureRows {
    seat: usize,
    x_no_action: Vec<i8>,
    z: Vec<i8>,
    actions: Vec<i8>,
}

impl FeatureRows {
    /// Blank rows for `games` games with `actions` legal actions in all.
    pub fn new(seat: usize, games: usize, actions: usize) -> FeatureRows {
        let [x_no_action, z, actions] = sizes(seat, games, actions).map(|size| vec![0; size]);
        FeatureRows { seat, x_no_action, z, actions }
    }

    pub fn writer(&mut self) -> Writer<'_> {
        let cells = [&mut self.x_no_action, &mut self.z, &mut self.actions];
        Writer { seat: self.seat, cells: cells.map(|cells| Cells(cells)) }
    }

    /// `x_no_action` and `z` with a row for each game, and the actions with a row for each.
    pub fn into_arrays(self, py: Python<'_>) -> [Object<'_>; 3] {
        let (width, actions) = (X_WIDTHS[self.seat], self.actions.len() / CARD_CELLS);
        let games = self.x_no_action.len() / width;
        [
            array(py, self.x_no_action, &[games, width]),
            array(py, self.z, &[games, Z_ROWS, Z_WIDTH]),
            array(py, self.actions, &[actions, CARD_CELLS]),
        ]
    }

    /// `x_batch`, `z_batch`, `x_no_action` and `z`, when there is just one game.
    pub fn into_observation(self, py: Python<'_>) -> [Object<'_>; 4] {
        let (width, actions) = (X_WIDTHS[self.seat], self.actions.len() / CARD_CELLS);
        let x_batch = repeated([(&self.x_no_action[..], actions)], &self.actions, CARD_CELLS);
        [
            array(py, x_batch, &[actions, width + CARD_CELLS]),
            array(py, repeated([(&self.z[..], actions)], &[], 0), &[actions, Z_ROWS, Z_WIDTH]),
            array(py, self.x_no_action, &[width]),
            array(py, self.z, &[Z_ROWS, Z_WIDTH]),
        ]
    }
}

/// As floats, each of `rows` so many times, and after each copy the next `width` cells of `tails`.
fn repeated<'a>(
    rows: impl IntoIterator<Item = (&'a [i8], usize), IntoIter: Clone>,
    mut tails: &[i8],
    width: usize,
) -> Vec<f32> {
    let rows = rows.into_iter();
    let cells: usize = rows.clone().map(|(row, times)| row.len() * times).sum();
    let mut floats = Vec::with_capacity(cells + tails.len());
    for (row, times) in rows {
        let first = floats.len();
        for copy in 0..times {
            match copy {
                0 => floats.extend(row.iter().copied().map(f32::from)),
                _ => floats.extend_from_within(first..first + row.len()),
            }
            let tail = tails.split_off(..width).unwrap_or_default();
            floats.extend(tail.iter().copied().map(f32::from));
        }
    }
    floats
}

/// As floats, row i of `rows` followed by each of `tails[offsets[i]:offsets[i + 1]]`.
#[pyfunction]
pub fn feature_batch<'py>(
    rows: PyReadonlyArray2<'py, i8>,
    offsets: PyReadonlyArray1<'py, i64>,
    tails: PyReadonlyArray2<'py, i8>,
) -> PyResult<Object<'py>> {
    let (offsets, width, [count, more]) =
        (offsets.as_slice()?, rows.shape()[1], [0, 1].map(|at| tails.shape()[at]));
    let ends = [offsets.first(), offsets.last()] == [Some(&0), Some(&(count as i64))];
    if !ends || !offsets.is_sorted() || offsets.len() != rows.shape()[0] + 1 || width == 0 {
        return Err(bad_value(say!("the offsets do not fit the features", "offsets 与特征不匹配")));
    }
    let times = offsets.windows(2).map(|span| (span[1] - span[0]) as usize);
    let floats = repeated(rows.as_slice()?.chunks(width).zip(times), tails.as_slice()?, more);
    Ok(array(rows.py(), floats, &[count, width + more]))
}

/// The cells of `x_no_action`, `z` and the actions.
fn sizes(seat: usize, games: usize, actions: usize) -> [usize; 3] {
    [games * X_WIDTHS[seat], games * Z_ROWS * Z_WIDTH, actions * CARD_CELLS]
}

/// The rows that are still blank.
pub struct Writer<'a> {
    seat: usize,
    cells: [Cells<'a>; 3],
}

impl<'a> Writer<'a> {
    /// Takes the next rows away, for another thread.
    pub fn split_off(&mut self, games: usize, actions: usize) -> Writer<'a> {
        let sizes = sizes(self.seat, games, actions);
        Writer { seat: self.seat, cells: [0, 1, 2].map(|i| Cells(self.cells[i].take(sizes[i]))) }
    }

    pub fn push(&mut self, view: &View, legal: &[Hand]) {
        let View { hand, unseen, table, played, last_moves, .. } = *view;
        let others = if self.seat == 0 { [2, 1] } else { [0, 3 - self.seat] };
        let [x, z, actions] = &mut self.cells;
        if self.seat == 0 {
            x.push_cards(&[hand, unseen, table]);
            x.push_cards(&others.map(|seat| played[seat]));
        } else {
            x.push_cards(&[hand, unseen]);
            x.push_cards(&others.map(|seat| played[seat]));
            x.push_cards(&[table]);
            x.push_cards(&others.map(|seat| last_moves[seat]));
        }
        for seat in others {
            x.take(HAND_SIZES[seat])[view.cards_left[seat] - 1] = 1;
        }
        x.take(BOMB_CELLS)[view.bombs] = 1;
        z.push_cards(&view.recent);
        actions.push_cards(legal);
    }
}

struct Cells<'a>(&'a mut [i8]);

impl<'a> Cells<'a> {
    fn take(&mut self, count: usize) -> &'a mut [i8] {
        self.0.split_off_mut(..count).expect("the rows were sized for what is written")
    }

    fn push_cards(&mut self, hands: &[Hand]) {
        let (rows, _) = self.take(hands.len() * CARD_CELLS).as_chunks_mut::<CARD_CELLS>();
        for (cells, hand) in rows.iter_mut().zip(hands).filter(|(_, hand)| !hand.is_empty()) {
            let ([suited @ .., small, big], (groups, jokers)) =
                (hand.counts(), cells.as_chunks_mut::<4>());
            for (group, count) in groups.iter_mut().zip(suited) {
                *group = FILLED[usize::from(count)];
            }
            jokers.copy_from_slice(&[small as i8, big as i8]);
        }
    }
}

/// A rank's cells by its count.
const FILLED: [[i8; 4]; 5] = [[0; 4], [1, 0, 0, 0], [1, 1, 0, 0], [1, 1, 1, 0], [1; 4]];
