//! A position with what the table remembers of how it came about.

use crate::cards::{Hand, Rank};
use crate::game::{Move, Position, SeatView, Side, Stakes};
use crate::rules::{Kind, Play};

/// A game in progress, real or sampled.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub position: Position,
    /// The cards of the kitty that everyone knows the landlord still to hold.
    pub kitty: Hand,
    pub trails: [Trail; 3],
    /// What the moves have done to the stakes.
    stakes: Stakes,
    /// Whether the trails go back to the deal.
    pub remembered: bool,
}

/// What one seat's moves have shown.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trail {
    pub played: Hand,
    pub last: Option<Move>,
    pub last_lead: Option<Play>,
    /// The lowest single, pair and trio of the other side's that it has let pass.
    pub passed: [Option<Rank>; 3],
    /// The last card that it threw away as a kicker or a single lead: seldom has it a lower one.
    pub discard: Option<Rank>,
}

impl State {
    /// The start of a game.
    pub fn new(position: Position, kitty: Hand) -> State {
        let stakes = Stakes::new(&position.rules().into(), position.hands().len());
        State { position, kitty, trails: Default::default(), stakes, remembered: true }
    }

    /// The game of `view` if the cards lie as they do in `now`. Each move so far is shown to
    /// `visit`, with the state before it.
    pub fn replayed(view: &SeatView, now: Position, mut visit: impl FnMut(&State, Move)) -> State {
        let dealt = now.hands().iter().zip(view.played()).map(|(hand, &played)| hand.plus(played));
        let start = Position::new(view.rules(), &dealt.collect::<Vec<Hand>>()).ok();
        let Some(start) = start.filter(|_| !view.is_midway()) else {
            return State::new(now, Hand::EMPTY).joined_midway();
        };
        let mut state = State::new(start, view.kitty().unwrap_or_default());
        for &made in view.history() {
            visit(&state, made);
            state.advance(made);
        }
        state
    }

    /// The same position, for someone who has seen none of the moves.
    pub fn joined_midway(&self) -> State {
        State { remembered: false, ..State::new(self.position, Hand::EMPTY) }
    }

    pub fn turn(&self) -> usize {
        self.position.turn()
    }

    /// The seats after and before the mover: the same one in a game for two.
    pub fn others(&self) -> [usize; 2] {
        match (self.position.hands().len(), self.turn()) {
            (2, turn) => [1 - turn; 2],
            (_, turn) => [(turn + 1) % 3, (turn + 2) % 3],
        }
    }

    /// Whose networks serve the mover. In a game for two, each plays alone as a landlord does.
    pub fn role(&self) -> usize {
        if self.position.hands().len() == 2 { 0 } else { self.turn() }
    }

    pub fn hand(&self, seat: usize) -> Hand {
        self.position.hands()[seat]
    }

    /// The cards that the mover cannot see.
    pub fn unseen(&self) -> Hand {
        let all = self.position.hands().iter().fold(Hand::EMPTY, |all, &hand| all.plus(hand));
        all.minus(self.position.mover_hand())
    }

    /// Whether `side` would win with a spring, if it won with no further play from the other.
    pub fn spring_is_open(&self, side: Side) -> bool {
        self.remembered && self.stakes.is_spring(side)
    }

    /// What a win by `side` would multiply the stake by.
    pub fn spring_growth(&self, side: Side) -> f32 {
        let winner = self.remembered.then_some(side);
        (self.stakes.multiplier(winner) / self.stakes.multiplier(None)) as f32
    }

    /// What a move multiplies the stake by.
    #[inline]
    pub fn growth(&self, chosen: Move) -> f32 {
        (1 << chosen.play().map_or(0, |play| self.stakes.doublings_by(play))) as f32
    }

    /// Makes a move that the caller knows to be legal.
    pub fn advance(&mut self, chosen: Move) {
        let (turn, table) = (self.turn(), self.position.table().zip(self.position.table_by()));
        let trail = &mut self.trails[turn];
        trail.last = Some(chosen);
        match (chosen, table) {
            (Move::Play(play), _) => {
                trail.played = trail.played.plus(play.cards());
                self.stakes.note(turn, play);
                trail.discard = highest_kicker(play).or(trail.discard);
                if table.is_none() {
                    trail.last_lead = Some(play);
                    if play.kind() == Kind::Single {
                        trail.discard = Some(play.rank());
                    }
                }
                if turn == 0 {
                    self.kitty = self.kitty.union(play.cards()).minus(play.cards());
                }
            }
            (Move::Pass, Some((play, by))) if Side::of(by) != Side::of(turn) => {
                if let Some(lowest) = trail.passed.get_mut(class(play.kind())) {
                    *lowest = Some(lowest.map_or(play.rank(), |rank| rank.min(play.rank())));
                }
            }
            (Move::Pass, _) => {}
        }
        self.position = self.position.after(chosen);
    }

    pub fn after(&self, chosen: Move) -> State {
        let mut next = *self;
        next.advance(chosen);
        next
    }
}

/// Most plays are singles and pairs, which need no looking at.
#[inline]
pub(super) fn highest_kicker(play: Play) -> Option<Rank> {
    (class(play.kind()) > 1).then(|| play.kickers().ranks_with(1).highest())?
}

/// How many classes of play the networks tell apart.
pub(super) const CLASSES: usize = 8;

/// Singles, pairs and trios come first, by their width.
pub(super) const fn class(kind: Kind) -> usize {
    match kind {
        Kind::Single => 0,
        Kind::Pair => 1,
        Kind::Trio | Kind::TrioSingle | Kind::TrioPair => 2,
        Kind::Straight => 3,
        Kind::PairChain => 4,
        Kind::Airplane | Kind::AirplaneSingles | Kind::AirplanePairs => 5,
        Kind::FourSingles | Kind::FourPairs => 6,
        Kind::Bomb | Kind::Rocket => 7,
    }
}

#[cfg(test)]
mod tests;
