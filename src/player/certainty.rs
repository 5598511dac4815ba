//! Proves that one way of playing wins however the unseen cards lie, whatever the others do.
//!
//! A seat's strategy can depend only on what it has seen. Anyone may pass, so a pass rules out no
//! layout, and a series of moves is possible exactly when some layout holds all of its cards. The
//! search therefore lets each other seat play any unseen cards that it has room for. A win against
//! that is one strategy for every layout. A partner is not counted on, but its going out wins.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::ControlFlow::{Break, Continue};

use crate::budget::Budget;
use crate::game::{GameState, Move, SeatView, Side};
use crate::rules::Play;

const NODES_PER_CHECK: u64 = 250;

/// The budget ran out.
struct Spent;

struct Prover<'a> {
    seat: usize,
    known: HashMap<[u64; 6], bool>,
    budget: &'a Budget<'a>,
    nodes: u64,
    next_check: u64,
}

/// The first of `moves` that is found to win for certain.
pub(super) fn certain_move(
    view: &SeatView,
    moves: impl IntoIterator<Item = Move>,
    budget: &Budget<'_>,
) -> Option<Move> {
    let (seat, known) = (view.seat(), HashMap::new());
    let mut prover = Prover { seat, known, budget, nodes: 0, next_check: NODES_PER_CHECK };
    let mut moves: Vec<Move> = moves.into_iter().collect();
    // A move that keeps the lead has the shortest proof, so it must not wait for the others.
    moves.sort_by_cached_key(|&chosen| prover.can_be_beaten(view.state(), chosen));
    for chosen in moves {
        if prover.wins_after(view.state(), chosen).ok()? == Some(true) {
            return Some(chosen);
        }
    }
    None
}

impl Prover<'_> {
    /// Whether the seat wins for certain after `made`, if that move is possible.
    fn wins_after(&mut self, before: &GameState, made: Move) -> Result<Option<bool>, Spent> {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            if self.budget.is_spent(self.nodes) {
                return Err(Spent);
            }
            self.next_check = self.nodes + NODES_PER_CHECK;
        }
        let mut after = *before;
        if after.step(made.into()).is_err() {
            return Ok(None);
        }
        if let Some(winner) = after.winner() {
            return Ok(Some(winner == Side::of(self.seat)));
        }
        let key = self.key(&after);
        if let Some(&wins) = self.known.get(&key) {
            return Ok(Some(wins));
        }
        let wins = self.wins(&after)?;
        self.known.insert(key, wins);
        Ok(Some(wins))
    }

    /// All that the rest of the game depends on: not who played the cards that are gone, nor the
    /// kickers on the table.
    fn key(&self, now: &GameState) -> [u64; 6] {
        let [kind, length, top, by] = now.table().map_or([u8::MAX; 4], |(play, by)| {
            let length = play.grade().map_or(play.length() as u8, |grade| grade as u8);
            [play.kind() as u8, length, play.rank().index() as u8, by]
        });
        let [first, second, third] = now.left().map(|left| left as u8);
        let rest =
            u64::from_le_bytes([kind, length, top, by, now.turn() as u8, first, second, third]);
        let own = now.hand(self.seat).unwrap_or_default();
        let open = [1, 2].map(|after| now.hand((self.seat + after) % 3).unwrap_or_default().bits());
        [own.bits(), now.unseen.bits(), now.kitty_held().bits(), rest, open[0], open[1]]
    }

    fn wins(&mut self, now: &GameState) -> Result<bool, Spent> {
        let (turn, own) = (now.turn(), now.turn() == self.seat);
        let (mut moves, left) = (now.moves(now.hand(turn).unwrap_or(now.unseen)), now.left()[turn]);
        moves.retain(|made| made.cards().len() <= left);
        self.nodes += moves.len() as u64 / 8;
        // Going out, and then the hardest to answer, settle a node soonest.
        moves.sort_by_cached_key(|&made| {
            let stays = made.cards().len() < left;
            let rank = made.play().map(|play| play.rank());
            (stays, own && self.can_be_beaten(now, made), Reverse((made.cards().len(), rank)))
        });
        for made in moves {
            if self.wins_after(now, made)? == Some(own) {
                return Ok(own);
            }
        }
        Ok(!own)
    }

    fn can_be_beaten(&self, now: &GameState, made: Move) -> bool {
        let Some(play) = made.play() else { return true };
        if Some(play.cards()) == now.hand(self.seat) {
            return false;
        }
        let others = (0..now.seats()).filter(|&seat| seat != self.seat);
        let room = others.map(|seat| now.left()[seat]).max().unwrap_or(0);
        let fits = |reply: Play| match reply.cards().len() <= room {
            true => Break(()),
            false => Continue(()),
        };
        now.variant.rules().try_for_each_play(now.unseen, Some(play), fits).is_break()
    }
}
