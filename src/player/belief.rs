//! What a seat believes of the other hands: the reader's outputs, and the facts that they estimate.

use super::features::hand::Threat;
use super::shape::Shape;
use super::state::{State, class};
use super::value::Value;
use super::weights::UNITS;
use crate::cards::{Hand, Rank, RankSet};
use crate::game::Side;
use crate::net::math::{chance, odds};
use crate::rules::{Body, Kind};

/// A number for each fact: those about the next seat, those about the seat before, and the counts.
pub(super) type Facts = [[f32; UNITS]; 3];

// The facts about a seat, by where they start.
/// That it can beat a single, a pair or a trio of each rank.
const BEATS: [usize; 4] = [0, 14, 26, 38];
/// That it can do so with a weak single or pair, which it wants to be rid of.
const SHEDS: [usize; 3] = [38, 48, 57];
const BOMB: usize = 57;
/// That it needs at most one play, two, and so on.
const PLAYS: usize = 58;
/// That at most one of its plays can be beaten, and by no bomb.
const RUNS_OUT: usize = 63;

/// A seat needs one play, two, and so on; or at least this many.
pub(super) const PLAY_COUNTS: usize = RUNS_OUT - PLAYS + 1;

/// The facts that the next seat holds at least one card of a rank, two, three and four.
const COUNTS: usize = 2;

/// The last two units beside those are no facts. They are the shift and the stretch that make the
/// mover's log odds come true, whatever the other networks have missed of the game that it is.
pub(super) const CORRECTION: (usize, usize) = (COUNTS, UNITS - 2);

#[derive(Clone)]
pub(super) struct Belief {
    correction: [f32; 2],
    /// Exactly 0 for what the unseen cards rule out.
    chances: Facts,
    unseen: Hand,
    sizes: [usize; 2],
}

impl Belief {
    pub const EMPTY: Belief = Belief {
        correction: [0.0; 2],
        chances: [[0.0; UNITS]; 3],
        unseen: Hand::EMPTY,
        sizes: [0; 2],
    };

    /// Takes the reader's log `odds` for what `seat` believes.
    pub fn set(&mut self, state: &State, seat: usize, odds: &[[f32; UNITS]]) {
        for (chances, odds) in self.chances.iter_mut().zip(odds) {
            chances.iter_mut().zip(odds).for_each(|(it, &odds)| *it = chance(odds));
        }
        self.correction = correction(odds);
        self.unseen = state.unseen(seat);
        self.sizes = state.others(seat).map(|other| state.hand(other).len());
        let wilds = state.position.rules().wilds_in(self.unseen).len() as u8;
        for (chances, size) in self.chances.iter_mut().zip(self.sizes) {
            for (class, width) in (1..=3u8).enumerate() {
                let sets = self.unseen.ranks_with(width.saturating_sub(wilds).max(1));
                let top = sets.highest().filter(|_| size >= width.into()).map_or(0, Rank::index);
                chances[BEATS[class]..BEATS[class + 1]]
                    .iter_mut()
                    .skip(top)
                    .for_each(|it| *it = 0.0);
            }
            if wilds == 0 && Threat::new(self.unseen, size).bombs == 0 {
                chances[BOMB] = 0.0;
            }
        }
    }

    /// Believes the `facts`, as a seat that sees every hand does.
    pub fn know(&mut self, state: &State, seat: usize, facts: &Facts) {
        self.set(state, seat, &facts.map(|facts| facts.map(|fact| 12.0 * fact - 6.0)));
        self.correction = [0.0; 2];
    }

    /// A network's `value` for the mover, with a chance that comes true.
    #[inline]
    pub fn corrected(&self, value: Value) -> Value {
        match self.correction {
            [0.0, 0.0] => value,
            correction => value.with_chance(corrected(value.win, correction)),
        }
    }

    /// That `other`, which is 0 for the next seat, has a higher play of this shape.
    #[inline(always)]
    pub fn beats(&self, other: usize, body: Body) -> f32 {
        match class(body.kind) {
            class @ 0..=2 => match BEATS[class] + body.top.index() {
                fact if fact < BEATS[class + 1] => self.chances[other][fact],
                _ => 0.0,
            },
            _ => self.beats_large(other, body),
        }
    }

    /// Takes the ranks to be independent.
    fn beats_large(&self, other: usize, body: Body) -> f32 {
        let (width, length) = (body.kind.width(), usize::from(body.length));
        if body.kind == Kind::Rocket || self.sizes[other] < usize::from(width) * length {
            return 0.0;
        }
        let sets = self.unseen.ranks_with(width);
        let tops = if body.kind.is_chain() { sets.run_ends(length) } else { sets };
        let holds = |rank: Rank| match other {
            0 => self.next_holds(rank, width),
            _ => 1.0 - self.next_holds(rank, self.unseen.count(rank) + 1 - width),
        };
        let run = |top: Rank| RankSet::span(top.index() + 1 - length, length).map(holds).product();
        tops.and(RankSet::above(body.top))
            .map(run)
            .fold(0.0, |any, more: f32| any + more * (1.0 - any))
    }

    /// That `other` has a weak play to put on this one, if it is a low single or pair.
    #[inline(always)]
    pub fn sheds(&self, other: usize, body: Body) -> Option<f32> {
        let class = class(body.kind);
        let fact = SHEDS.get(class)? + body.top.index();
        (fact < *SHEDS.get(class + 1)?).then(|| self.chances[other][fact])
    }

    /// That `other` has a bomb, needs one play, needs at most two, and would run out from the lead.
    pub fn standing(&self, other: usize) -> [f32; 4] {
        [BOMB, PLAYS, PLAYS + 1, RUNS_OUT].map(|fact| self.chances[other][fact])
    }

    /// That `other` needs each of the [`PLAY_COUNTS`].
    pub fn plays(&self, other: usize) -> [f32; PLAY_COUNTS] {
        let at_most = |plays: usize| match plays {
            0 => 0.0,
            PLAY_COUNTS => 1.0,
            _ => self.chances[other][PLAYS + plays - 1],
        };
        std::array::from_fn(|fewer| (at_most(fewer + 1) - at_most(fewer)).max(0.0))
    }

    /// That the next seat holds at least `count` cards of `rank`, from one to four.
    #[inline(always)]
    pub fn next_holds(&self, rank: Rank, count: u8) -> f32 {
        self.chances[COUNTS][4 * rank.index() + usize::from(count) - 1]
    }
}

pub(super) fn correction(units: &[[f32; UNITS]]) -> [f32; 2] {
    [0, 1].map(|at| units[CORRECTION.0][CORRECTION.1 + at])
}

/// Finite, even for a chance that has been rounded to 0 or 1.
#[inline]
pub(super) fn log_odds(win: f32) -> f32 {
    odds(win.clamp(1e-7, 1.0 - 1e-6))
}

/// It keeps the order of any two chances.
#[inline]
pub(super) fn corrected(win: f32, [shift, stretch]: [f32; 2]) -> f32 {
    chance(log_odds(win) * (1.0 + stretch.max(-0.7)) + shift)
}

/// What is so, as 1 or 0, of all that `seat` has beliefs about.
pub(super) fn truth(state: &State, seat: usize, shapes: &[Shape; 3]) -> Facts {
    let mut facts = [[0.0; UNITS]; 3];
    let (others, threats) = (state.others(seat), shapes.each_ref().map(Threat::of));
    for (facts, other) in facts.iter_mut().zip(others) {
        // A fact holds for each rank below the highest of `ranks`.
        let mut set = |starts: &[usize], ranks: RankSet| {
            let top = ranks.highest().map_or(0, Rank::index);
            facts[starts[0]..starts[1]].iter_mut().take(top).for_each(|fact| *fact = 1.0);
        };
        let needed = shapes[other].sparing(state.spare(other));
        for (starts, sets) in BEATS.windows(2).zip(threats[other].sets) {
            set(starts, sets);
        }
        for (starts, loose) in SHEDS.windows(2).zip(needed.small_plays()) {
            set(starts, loose.and(RankSet::span(0, starts[1] - starts[0] + 1)));
        }
        let rivals = || {
            let seats = (0..state.seats()).filter(|&rival| Side::of(rival) != Side::of(other));
            seats.map(|rival| &threats[rival])
        };
        let mut weak = 0;
        needed.for_each_play(|_, body| weak += usize::from(rivals().any(|it| it.to(body) > 0)));
        let runs_out = needed.plays <= 1 || weak <= 1 && rivals().all(|it| it.bombs == 0);
        facts[BOMB] = f32::from(threats[other].bombs > 0);
        facts[PLAYS..RUNS_OUT]
            .iter_mut()
            .skip(needed.plays.max(1) as usize - 1)
            .for_each(|it| *it = 1.0);
        facts[RUNS_OUT] = f32::from(runs_out);
    }
    for (facts, count) in facts[COUNTS].chunks_mut(4).zip(state.hand(others[0]).counts()) {
        facts[..count.into()].fill(1.0);
    }
    facts
}
