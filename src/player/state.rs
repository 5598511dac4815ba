//! A position with what the table remembers of how it came about.

use super::setting::Setting;
use crate::cards::{Hand, Rank};
use crate::game::{Move, Position, SeatView, Setup, Side, Stakes};
use crate::rules::{Body, Kind, Play};

/// A game in progress, real or sampled.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub position: Position,
    /// The cards of the kitty that everyone knows the landlord still to hold.
    pub kitty: Hand,
    /// The cards that nobody holds and nobody has seen.
    pub undealt: Hand,
    pub setting: Setting,
    pub trails: [Trail; 3],
    /// What the moves have done to the stakes.
    stakes: Stakes,
    /// Whether the trails go back to the deal.
    pub remembered: bool,
    /// Whether they have at least every card that each seat has played.
    pub counted: bool,
}

/// What one seat's moves have shown.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trail {
    pub played: Hand,
    /// Its last turn, which is nothing for a pass.
    pub last: Option<Option<Body>>,
    pub last_lead: Option<Body>,
    /// The lowest single, pair and trio of the other side's that it has let pass.
    pub passed: [Option<Rank>; 3],
    /// The last card that it threw away as a kicker or a single lead: seldom has it a lower one.
    pub discard: Option<Rank>,
    /// For each kind of mark, a bit for each rank.
    pub marks: [u16; MARKS],
}

// The kinds of mark. Each but the last two starts a run, for singles, pairs and perhaps trios.
const LED: usize = 0;
const ANSWERED_WITH: usize = 3;
/// The ranks between the table's and its answer's.
const SKIPPED: usize = 6;
const PASSED_RIVAL: usize = 8;
const PASSED_PARTNER: usize = 11;
const COVERED_PARTNER: usize = 13;
const KICKERS: usize = 14;
pub(super) const MARKS: usize = 15;

impl Trail {
    /// `table` is the play to beat, and whether it is a partner's.
    fn note(&mut self, chosen: Move, table: Option<(Play, bool)>) {
        let bit = |play: Play| 1u16 << play.rank().index();
        self.last = Some(chosen.play().map(|play| play.body));
        let Move::Play(play) = chosen else {
            match table.map(|(table, partners)| (table, class(table.kind()), partners)) {
                Some((table, class @ 0..=2, false)) => {
                    let lowest = &mut self.passed[class];
                    *lowest = Some(lowest.map_or(table.rank(), |rank| rank.min(table.rank())));
                    self.marks[PASSED_RIVAL + class] |= bit(table);
                }
                Some((table, class @ 0..=1, true)) => {
                    self.marks[PASSED_PARTNER + class] |= bit(table)
                }
                _ => {}
            }
            return;
        };
        self.played = self.played.plus(play.cards());
        if let Some(kicker) = highest_kicker(play) {
            self.discard = Some(kicker);
            self.marks[KICKERS] |= 1 << kicker.index();
        }
        match (table, class(play.kind())) {
            (None, class) => {
                self.last_lead = Some(play.body);
                self.discard = if class == 0 { Some(play.rank()) } else { self.discard };
                if class < 3 {
                    self.marks[LED + class] |= bit(play);
                }
            }
            (Some((table, partners)), class @ 0..=2) => {
                self.marks[if partners { COVERED_PARTNER } else { ANSWERED_WITH + class }] |=
                    bit(play);
                if class < 2 {
                    self.marks[SKIPPED + class] |= bit(play) - 2 * bit(table);
                }
            }
            _ => {}
        }
    }
}

impl State {
    /// The start of a game.
    pub fn new(position: Position, kitty: Hand, undealt: Hand, setting: Setting) -> State {
        let stakes = Stakes::new(&position.rules().into(), position.hands().len());
        let trails = Default::default();
        State { position, kitty, undealt, setting, trails, stakes, remembered: true, counted: true }
    }

    /// The game of `view` if the cards lie as they do in `now`. Each move so far is shown to
    /// `visit`, with the state before it.
    pub fn replayed(view: &SeatView, now: Position, mut visit: impl FnMut(&State, Move)) -> State {
        let hidden = (0..view.left().len()).filter(|&seat| view.state().hand(seat).is_none());
        let undealt = hidden.fold(view.unseen(), |rest, seat| rest.minus(now.hands()[seat]));
        let from = |position, kitty| State::new(position, kitty, undealt, Setting::of(view));
        let dealt = now.hands().iter().zip(view.played()).map(|(hand, &played)| hand.plus(played));
        let start =
            Setup::new(view.rules(), &dealt.collect::<Vec<Hand>>()).handicap(now.handicap());
        let Some(start) = start.build().ok().filter(|_| !view.is_midway()) else {
            let mut state = from(now, view.kitty_held());
            (state.remembered, state.counted) = (false, view.is_counted());
            for (trail, &played) in state.trails.iter_mut().zip(view.played()) {
                trail.played = if state.counted { played } else { Hand::EMPTY };
            }
            return state;
        };
        let mut state = from(start, view.kitty().unwrap_or_default());
        for &made in view.history() {
            visit(&state, made);
            state.advance(made);
        }
        state
    }

    /// The same position, for someone who has seen none of the moves, but may have `counted` the
    /// cards that each seat played.
    pub fn joined_midway(&self, counted: bool) -> State {
        let mut state = State::new(self.position, self.kitty, self.undealt, self.setting);
        (state.remembered, state.counted) = (false, counted && self.counted);
        if state.counted {
            state.trails =
                self.trails.map(|Trail { played, .. }| Trail { played, ..Trail::default() });
        } else {
            // For all that is known, it was the landlord who played those.
            let by_peasants = self.trails[1].played.plus(self.trails[2].played);
            state.kitty = self.kitty.minus(self.kitty.common(by_peasants));
        }
        state
    }

    /// The same game if the seats hold `hands`. Any other cards that are still out are undealt.
    pub fn with_hands(&self, hands: [Hand; 3]) -> State {
        let undealt = hands.into_iter().fold(self.unseen(0).plus(self.hand(0)), Hand::minus);
        State { position: self.position.with_hands(hands), undealt, ..*self }
    }

    #[inline]
    pub fn seats(&self) -> usize {
        self.position.hands().len()
    }

    #[inline]
    pub fn turn(&self) -> usize {
        self.position.turn()
    }

    /// The seats after and before `seat`: the same one in a game for two.
    #[inline]
    pub fn others(&self, seat: usize) -> [usize; 2] {
        if self.seats() == 2 { [1 - seat; 2] } else { [(seat + 1) % 3, (seat + 2) % 3] }
    }

    /// No cards for a seat that the game lacks.
    #[inline]
    pub fn hand(&self, seat: usize) -> Hand {
        self.position.hands().get(seat).copied().unwrap_or_default()
    }

    /// Its hand with all that it is known to have played.
    pub fn dealt(&self, seat: usize) -> Hand {
        self.hand(seat).plus(self.trails[seat].played)
    }

    /// How many cards `seat` need not play.
    #[inline]
    pub fn spare(&self, seat: usize) -> usize {
        if seat > 0 { self.position.handicap() } else { 0 }
    }

    /// The cards that are not in the hand of `seat`, and not played.
    #[inline]
    pub fn unseen(&self, seat: usize) -> Hand {
        let all = self.position.hands().iter().fold(self.undealt, |all, &hand| all.plus(hand));
        all.minus(self.hand(seat))
    }

    /// Whether `seat` knows every hand. Where all the unseen cards are in one, it knows that too.
    #[inline]
    pub fn sees_all(&self, seat: usize) -> bool {
        let closed = (0..self.seats()).filter(|&other| other != seat && !self.setting.open[other]);
        closed.count() <= usize::from(self.undealt.is_empty())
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

    /// For all that the mover knows, the most that the stake can grow by from before this move: if
    /// its side wins, and if it loses.
    pub fn most_growth(&self, chosen: Move) -> [f32; 2] {
        let (after, side, rules) =
            (self.after(chosen), self.position.side(), self.position.rules());
        let doublings = |cards: Hand, sizes: &[usize]| {
            let wilds = rules.wilds_in(cards).len();
            let fours =
                (cards.ranks_with(4).size() + wilds).min(sizes.iter().map(|it| it / 4).sum());
            let rocket = cards.contains(Hand::JOKERS) && sizes.iter().any(|&size| size >= 2);
            (fours + usize::from(rocket)) * if rules.wild().is_some() { 2 } else { 1 }
        };
        let own = after.hand(self.turn());
        let others = self.others(self.turn()).map(|seat| self.hand(seat).len());
        let later = doublings(own, &[own.len()])
            + doublings(self.unseen(self.turn()), &others[..self.seats() - 1]);
        let later = if self.goes_out(chosen) { 0 } else { later };
        let bombs = self.growth(chosen) * 2f32.powi(later as i32);
        [side, side.other()].map(|winner| bombs * after.spring_growth(winner))
    }

    /// Whether the mover is out after this move.
    #[inline]
    pub fn goes_out(&self, chosen: Move) -> bool {
        self.position.mover_hand().len() - chosen.cards().len() <= self.spare(self.turn())
    }

    /// Makes a move that the caller knows to be legal.
    pub fn advance(&mut self, chosen: Move) {
        let (turn, table) = (self.turn(), self.position.table().zip(self.position.table_by()));
        let table = table.map(|(play, by)| (play, Side::of(by) == Side::of(turn)));
        self.trails[turn].note(chosen, table);
        if let Move::Play(play) = chosen {
            self.stakes.note(turn, play);
            if turn == 0 {
                self.kitty = self.kitty.minus(self.kitty.common(play.cards()));
            }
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
