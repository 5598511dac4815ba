use std::fmt;

use super::{IllegalMove, Move, Setup, SetupError};
use crate::cards::{Hand, Notation};
use crate::rules::{Play, PlayError, Rules};
use crate::text::{Lang, Message};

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
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Side::Landlord => lang.pick(self.name(), "地主"),
            Side::Peasants => lang.pick(self.name(), "农民"),
        })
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
    /// The play to beat and the seat that made it, which is never the mover.
    pub(super) table: Option<(Play, u8)>,
}

impl Position {
    /// Seat 0 on lead. [`Setup`] makes any other position.
    pub fn new(rules: Rules, hands: &[Hand]) -> Result<Position, SetupError> {
        Setup::new(rules, hands).build()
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

    /// The side that has emptied a hand, once one has.
    pub fn winner(&self) -> Option<Side> {
        self.hands().iter().position(|hand| hand.is_empty()).map(Side::of)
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

    /// The legal move that plays `cards`, or the pass if there are none. Of several readings it
    /// takes the first that is legal here.
    pub fn find_move(&self, cards: Hand) -> Result<Move, IllegalMove> {
        if cards.is_empty() {
            return self.check(Move::Pass);
        }
        self.first_legal(cards, self.rules.readings(cards))
    }

    /// Reads a legal move: cards in any notation, what [`Move::spell`] writes, or a pass
    /// (`pass`, `p`, `过`, `不出`, `不要`, `要不起`).
    pub fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        self.parse_move_in(text, Notation::default())
    }

    /// As [`parse_move`](Self::parse_move), for a position that was written in `notation`.
    pub fn parse_move_in(&self, text: &str, notation: Notation) -> Result<Move, IllegalMove> {
        if Move::is_pass_word(text) {
            return self.check(Move::Pass);
        }
        let readings = self.rules.parse_readings(text, notation)?;
        self.first_legal(readings[0].cards(), readings.into_iter())
    }

    /// Makes a move. An illegal one changes nothing.
    pub fn play(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        if let Move::Play(play) = chosen
            && !self.rules.readings(play.cards()).any(|reading| reading == play)
        {
            return Err(PlayError::NotAPlay(play.cards()).into());
        }
        *self = self.after(self.check(chosen)?);
        Ok(())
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

    fn first_legal(
        &self,
        cards: Hand,
        readings: impl Iterator<Item = Play>,
    ) -> Result<Move, IllegalMove> {
        let checked = readings.map(|play| self.check(play.into()));
        let first = checked
            .reduce(|earlier, later| if later.is_ok() { earlier.or(later) } else { earlier });
        first.unwrap_or_else(|| Err(PlayError::NotAPlay(cards).into()))
    }

    /// Checks everything but that a play belongs to these rules.
    fn check(&self, chosen: Move) -> Result<Move, IllegalMove> {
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
