//! What a game is played for, and what it pays.

use super::{Game, Mode, Side, Variant};
use crate::rules::{Grade, Play, Rules, named};

/// No stake passes this, so that two of them still fit in an `i32`.
const LARGEST_STAKE: u32 = 1 << 29;

named! {
    /// A way to score a [`Game`].
    pub enum Scoring as ["scoring", "计分方式"] {
        /// RLCard's: 1 for each winner, 0 for each loser.
        WinLoss = "win-loss",
        /// DouZero's: each peasant wins from the landlord or pays 1, doubled for every bomb or rocket.
        Bombs = "bombs",
        /// OpenSpiel's, and the usual one at a table: each peasant wins or pays its whole stake.
        Stakes = "stakes",
    }
}

impl Scoring {
    /// The scoring of the program that `rules` come from, or [`Stakes`](Self::Stakes) for rules
    /// that come with none.
    pub fn of(rules: Rules) -> Scoring {
        match rules {
            Rules::STANDARD => Scoring::WinLoss,
            Rules::DOUZERO => Scoring::Bombs,
            _ => Scoring::Stakes,
        }
    }

    /// [`Stakes`](Self::Stakes) if `variant` has more at stake than bombs, and otherwise `plain`.
    pub fn for_variant(variant: &Variant, plain: Scoring) -> Scoring {
        let usual = super::VariantSetup { shuffle: variant.setup.shuffle, ..Default::default() };
        if variant.setup == usual { plain } else { Scoring::Stakes }
    }

    /// Each player's score once `game` is over. If nobody bid, nobody scores; nor does a third
    /// player in a game for two.
    pub fn scores(self, game: &Game) -> Option<[i32; 3]> {
        let (Some(landlord), Some(winner)) = (game.landlord(), game.winner()) else {
            return game.is_over().then_some([0; 3]);
        };
        let mut scores = game.stakes().scores(self, winner);
        scores[..game.variant().players()].rotate_right(landlord);
        Some(scores)
    }
}

/// All that has multiplied each peasant's stake so far. Seats count from the landlord.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stakes {
    cap: u32,
    seats: u8,
    /// Whether a bomb pays by its grade, as with wild cards.
    graded: bool,
    pub(super) bid: u8,
    /// Nothing until the landlord has chosen.
    pub(super) face_up: Option<bool>,
    /// 1, 2 or 4, and 0 until the seat has chosen.
    pub(super) doubles: [u8; 3],
    bombs: u8,
    /// How often the bombs have doubled the stake.
    doublings: u8,
    /// How often each seat has played cards.
    plays: [u8; 3],
}

impl Stakes {
    /// A stake of 1 for each peasant among `seats`.
    pub fn new(variant: &Variant, seats: usize) -> Stakes {
        Stakes {
            cap: variant.setup.cap.map_or(LARGEST_STAKE, |cap| cap.get().min(LARGEST_STAKE)),
            seats: seats.clamp(2, 3) as u8,
            graded: variant.setup.mode == Mode::Wild,
            bid: 1,
            face_up: None,
            doubles: [0; 3],
            bombs: 0,
            doublings: 0,
            plays: [0; 3],
        }
    }

    /// These stakes if the auction and the doubling were to end so.
    pub(crate) const fn opened(self, bid: u8, doubles: [u8; 3]) -> Stakes {
        Stakes { bid, doubles, ..self }
    }

    /// These stakes if the landlord were to choose so.
    pub(crate) const fn shown(self, face_up: bool) -> Stakes {
        Stakes { face_up: Some(face_up), ..self }
    }

    /// These stakes after so many more `bombs`, each of which doubles them once.
    pub(crate) const fn bombed(self, bombs: u8) -> Stakes {
        let doublings = self.doublings.saturating_add(bombs);
        Stakes { bombs: self.bombs.saturating_add(bombs), doublings, ..self }
    }

    /// What `seat` would have at stake if the stakes so far grew by a factor of `growth`.
    pub(crate) fn grown(&self, seat: usize, growth: f32) -> f32 {
        let stakes = self.by_seat(Scoring::Stakes, None);
        let peasants = if seat == 0 { &stakes[1..] } else { &stakes[seat..=seat] };
        peasants.iter().map(|&stake| (stake as f32 * growth).min(self.cap as f32)).sum()
    }

    /// Counts a play by `seat`.
    #[inline]
    pub fn note(&mut self, seat: usize, play: Play) {
        if let Some(plays) = self.plays.get_mut(seat) {
            *plays = plays.saturating_add(1);
        }
        if play.kind().is_bomb() {
            self.bombs = self.bombs.saturating_add(1);
            self.doublings = self.doublings.saturating_add(self.doublings_by(play));
        }
    }

    /// How often `play` doubles the stake: a bomb or the rocket once, but with wild cards twice
    /// unless it is soft.
    #[inline]
    pub(crate) fn doublings_by(&self, play: Play) -> u8 {
        play.grade().map_or(0, |grade| 1 + u8::from(self.graded && grade > Grade::Soft))
    }

    /// The winning bid, or 1 doubled for each grab.
    pub const fn bid(&self) -> u8 {
        self.bid
    }

    /// Whether the landlord plays face up, once it has chosen.
    pub const fn face_up(&self) -> Option<bool> {
        self.face_up
    }

    /// What each seat that has spoken multiplied by: 1, 2 or 4.
    pub fn doubles(&self) -> &[u8] {
        &self.doubles[..self.doubles.iter().take_while(|&&factor| factor > 0).count()]
    }

    /// How many bombs and rockets have been played.
    pub const fn bombs(&self) -> usize {
        self.bombs as usize
    }

    /// Whether a win by `winner` is now a spring (春天): the peasants have never played, or the
    /// landlord has made only the opening lead.
    pub fn is_spring(&self, winner: Side) -> bool {
        match winner {
            Side::Landlord => self.plays[1..] == [0, 0],
            Side::Peasants => self.plays[0] <= 1,
        }
    }

    /// What the play has multiplied the stakes by: the bombs, and a spring once there is a `winner`.
    pub fn multiplier(&self, winner: Option<Side>) -> u32 {
        let spring = winner.is_some_and(|winner| self.is_spring(winner));
        1 << (u32::from(self.doublings) + u32::from(spring)).min(LARGEST_STAKE.ilog2())
    }

    /// What each seat has at stake under `scoring`: the landlord as much as the peasants together.
    pub fn by_seat(&self, scoring: Scoring, winner: Option<Side>) -> [i32; 3] {
        let double = |seat: usize| u64::from(self.doubles[seat].max(1));
        let shared = (u64::from(self.bid) * double(0)) << u8::from(self.face_up == Some(true));
        let [first, second] = [1, 2].map(|seat| {
            let stake = match scoring {
                _ if seat >= self.seats.into() => 0,
                Scoring::WinLoss => 1,
                Scoring::Bombs => self.multiplier(None).into(),
                Scoring::Stakes => shared * double(seat) * u64::from(self.multiplier(winner)),
            };
            stake.min(self.cap.into()) as i32
        });
        [first + second, first, second]
    }

    /// Each seat's score if `winner` has won.
    pub fn scores(&self, scoring: Scoring, winner: Side) -> [i32; 3] {
        let stakes = self.by_seat(scoring, Some(winner));
        std::array::from_fn(|seat| match (scoring, Side::of(seat) == winner) {
            (Scoring::WinLoss, won) => i32::from(won && stakes[seat] > 0),
            (_, true) => stakes[seat],
            (_, false) => -stakes[seat],
        })
    }
}
