//! Sides, moves, and the position that legal moves change.

use std::fmt;

use super::{IllegalMove, Setup, SetupError};
use crate::cards::Hand;
use crate::rules::{Play, PlayError, Rules};
use crate::say;
use crate::text::{Message, Phrase};

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Seat 0.
    Landlord,
    /// Seat 1, with seat 2 if there is one. They win together.
    Peasants,
}

impl Side {
    /// The side that `seat` plays for.
    pub const fn of(seat: usize) -> Side {
        if seat == 0 { Side::Landlord } else { Side::Peasants }
    }

    /// `landlord` or `peasants`, as in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Side::Landlord => "landlord",
            Side::Peasants => "peasants",
        }
    }

    /// The [`name`](Self::name) of a winner, or `unknown`.
    pub(crate) fn name_or_unknown(winner: Option<Side>) -> &'static str {
        winner.map_or("unknown", Side::name)
    }

    /// The other side.
    #[must_use]
    pub const fn other(self) -> Side {
        match self {
            Side::Landlord => Side::Peasants,
            Side::Peasants => Side::Landlord,
        }
    }
}

impl Message for Side {
    fn phrase(&self) -> Phrase {
        match self {
            Side::Landlord => say!("landlord", "地主"),
            Side::Peasants => say!("peasants", "农民"),
        }
    }
}

/// One turn. It displays as its cards, or as `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Cards put on the table.
    Play(Play),
    /// No cards.
    Pass,
}

impl Move {
    /// The play, unless this is a pass.
    pub const fn play(self) -> Option<Play> {
        match self {
            Move::Play(play) => Some(play),
            Move::Pass => None,
        }
    }

    /// The cards played: none for a pass.
    pub const fn cards(self) -> Hand {
        match self {
            Move::Play(play) => play.cards(),
            Move::Pass => Hand::EMPTY,
        }
    }

    /// Text that [`Position::parse_move`] reads back as this very
    /// move. See [`Rules::spell`].
    pub fn spell(self, rules: Rules) -> String {
        self.play().map_or_else(|| self.to_string(), |play| rules.spell(play))
    }
}

impl From<Play> for Move {
    fn from(play: Play) -> Move {
        Move::Play(play)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Play(play) => play.fmt(f),
            Move::Pass => f.pad("pass"),
        }
    }
}

impl Message for Move {
    fn phrase(&self) -> Phrase {
        self.play().map_or_else(|| say!("pass", "不出"), |play| play.phrase())
    }
}

/// Two or three open hands, whose turn it is, and the play to beat. Only legal moves change it.
///
/// ```
/// use ddz::{Position, Rules, Side, parse_hands};
///
/// let mut position = Position::new(Rules::STANDARD, &parse_hands(&["3KK", "4Q"])?)?;
/// for text in ["KK", "pass", "3"] {
///     position.play(position.parse_move(text)?)?;
/// }
/// assert_eq!(position.winner(), Some(Side::Landlord));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) rules: Rules,
    pub(super) hands: [Hand; 3],
    pub(super) seats: u8,
    pub(super) turn: u8,
    pub(super) handicap: u8,
    /// The play to beat and the seat that made it, which is never the mover.
    pub(super) table: Option<(Play, u8)>,
}

impl Position {
    /// Seat 0 on lead. [`Setup`] makes any other position.
    pub fn new(rules: Rules, hands: &[Hand]) -> Result<Position, SetupError> {
        Setup::new(rules, hands).build()
    }

    /// As [`new`](Self::new), for hands that the caller has checked.
    pub(super) const fn on_lead(rules: Rules, hands: [Hand; 3], seats: usize) -> Position {
        Position { rules, hands, seats: seats as u8, turn: 0, handicap: 0, table: None }
    }

    /// The rules in force.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The two or three hands, by seat.
    pub fn hands(&self) -> &[Hand] {
        &self.hands[..self.seats.into()]
    }

    /// The seat to move.
    pub const fn turn(&self) -> usize {
        self.turn as usize
    }

    /// The side to move.
    pub const fn side(&self) -> Side {
        Side::of(self.turn())
    }

    /// The play to beat. There is none when the mover is on lead.
    pub fn table(&self) -> Option<Play> {
        self.table.map(|(play, _)| play)
    }

    /// The seat that made the play on the table.
    pub fn table_by(&self) -> Option<usize> {
        self.table.map(|(_, seat)| seat.into())
    }

    /// With two seats, the peasant is out once it holds so many cards or fewer (让牌).
    pub const fn handicap(&self) -> usize {
        self.handicap as usize
    }

    /// The side that has gone out, once one has.
    #[inline]
    pub fn winner(&self) -> Option<Side> {
        (0..self.seats.into()).find(|&seat| self.is_out(seat)).map(Side::of)
    }

    #[inline]
    pub(crate) fn is_out(&self, seat: usize) -> bool {
        let hand = self.hands[seat];
        hand.is_empty() || self.handicap > 0 && seat > 0 && hand.len() <= self.handicap()
    }

    /// Every legal move, in the order of [`Rules::plays`] with the pass last.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.for_each_move(|legal| moves.push(legal));
        moves
    }

    /// Visits what [`moves`](Self::moves) lists, without allocating.
    pub fn for_each_move(&self, mut visit: impl FnMut(Move)) {
        if self.winner().is_none() {
            self.rules.for_each_play(self.mover_hand(), self.table(), |play| visit(play.into()));
            if self.table.is_some() {
                visit(Move::Pass);
            }
        }
    }

    /// The legal move that plays `cards`, or the pass if there are none. Of several legal readings it
    /// takes the first, unless wild cards leave the player a choice that matters.
    pub fn find_move(&self, cards: Hand) -> Result<Move, IllegalMove> {
        if cards.is_empty() {
            return self.allows(Move::Pass);
        }
        self.first_legal(cards, self.rules.readings(cards))
    }

    /// Makes a move. An illegal one changes nothing.
    pub fn play(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        self.check(chosen)?;
        self.advance(chosen);
        Ok(())
    }

    pub(super) fn check(&self, chosen: Move) -> Result<Move, IllegalMove> {
        match chosen.play().filter(|&it| !self.rules.readings(it.cards()).any(|read| read == it)) {
            Some(foreign) => Err(PlayError::NotAPlay(foreign.cards()).into()),
            None => self.allows(chosen),
        }
    }

    /// Hands the lead to the next seat without playing. Only the player in
    /// `exploit` has this move, so [`moves`](Self::moves) does not list it. With a play on the
    /// table it is an ordinary pass.
    pub fn pass_lead(&mut self) -> Result<(), IllegalMove> {
        if self.winner().is_some() {
            return Err(IllegalMove::GameOver);
        }
        *self = self.after(Move::Pass);
        Ok(())
    }

    /// The position after a move that the caller knows to be legal.
    pub(crate) fn after(&self, chosen: Move) -> Position {
        let mut next = *self;
        next.advance(chosen);
        next
    }

    /// The same turn and table if the seats hold `hands`, which the caller has dealt to fit.
    pub(crate) const fn with_hands(&self, hands: [Hand; 3]) -> Position {
        Position { hands, ..*self }
    }

    /// As [`after`](Self::after), in place.
    #[inline]
    pub(super) fn advance(&mut self, chosen: Move) {
        let mover = self.turn;
        self.turn = if mover + 1 == self.seats { 0 } else { mover + 1 };
        if let Move::Play(play) = chosen {
            let hand = &mut self.hands[usize::from(mover)];
            *hand = hand.minus(play.cards());
            self.table = Some((play, mover));
        } else if self.table_by() == Some(self.turn()) {
            self.table = None;
        }
    }

    pub(crate) const fn mover_hand(&self) -> Hand {
        self.hands[self.turn()]
    }

    pub(crate) fn first_legal(
        &self,
        cards: Hand,
        readings: impl Iterator<Item = Play>,
    ) -> Result<Move, IllegalMove> {
        let mut checked = readings.map(|play| self.allows(play.into()).map(|_| play));
        let first = checked.next().ok_or(PlayError::NotAPlay(cards))?;
        if self.rules.wild().is_none() {
            return first
                .or_else(|cause| checked.find_map(Result::ok).ok_or(cause))
                .map(Move::from);
        }
        let mut legal: Vec<Play> = first.iter().copied().chain(checked.flatten()).collect();
        let Some(&one) = legal.first() else { return first.map(Move::from) };
        // After the last play only a bomb's grade counts, for the score.
        if self.after(one.into()).winner().is_some() {
            legal.dedup_by_key(|play| play.grade());
        }
        Ok(self.rules.settle(&legal)?.into())
    }

    /// Checks everything but that a play belongs to these rules.
    pub(crate) fn allows(&self, chosen: Move) -> Result<Move, IllegalMove> {
        let hand = self.mover_hand();
        match (chosen, self.table()) {
            _ if self.winner().is_some() => Err(IllegalMove::GameOver),
            (Move::Pass, None) => Err(IllegalMove::PassOnLead),
            _ if !hand.contains(chosen.cards()) => {
                Err(IllegalMove::NotHeld { cards: chosen.cards(), hand })
            }
            (Move::Play(play), Some(table)) if !play.beats(table) => {
                Err(IllegalMove::DoesNotBeat { play, table })
            }
            _ => Ok(chosen),
        }
    }
}
