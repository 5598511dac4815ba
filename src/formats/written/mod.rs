//! A position as people write it. Every front end reads its text here.

mod error;
pub(crate) mod label;
pub(crate) mod numbering;
pub(crate) mod pasted;
pub(crate) mod seated;
pub(crate) mod seating;
pub(crate) mod vocabulary;

use std::ops::RangeInclusive;

use crate::cards::{Hand, Notation, quote};
use crate::game::{Position, Setup};
use crate::rules::{Play, Rules};
pub use error::{Field, WrittenError};
use pasted::Parting;
use seated::Seated;
use seating::Seating;

/// A position as text: cards in any [`Notation`], and seats by number or by name.
///
/// Hands are in the order of their seats, unless labels say otherwise. A table that is blank or a
/// pass leaves the mover on lead.
///
/// ```
/// use ddz::{Rules, WrittenPosition};
///
/// let written = WrittenPosition::new(["农民：6 K", "地主：4 9 9"]).turn("农民").table("5");
/// let position = written.position(Rules::STANDARD)?;
/// assert_eq!((position.hands()[0].to_string(), position.turn()), ("499".to_owned(), 1));
/// # Ok::<(), ddz::WrittenError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrittenPosition {
    /// The hands. One text may hold them all, with labels, lines or `/` to part them.
    pub hands: Vec<String>,
    /// The seat to move. The default is the landlord.
    pub turn: Option<String>,
    /// The play to beat, with its reading if that matters: `333444555666@4-6`.
    pub table: Option<String>,
    /// The seat that made that play. The default is the seat before the mover.
    pub table_by: Option<String>,
}

/// What a [`WrittenPosition`] says. With one hand it is no [`Position`], but may be all that a
/// question needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParsedPosition {
    /// The rules that it was read under.
    pub rules: Rules,
    /// The hands, by seat. None is empty.
    pub hands: Vec<Hand>,
    /// The seat to move, if that was said.
    pub turn: Option<usize>,
    /// The play to beat.
    pub table: Option<Play>,
    /// The seat that made that play, if that was said.
    pub table_by: Option<usize>,
    /// For reading moves that are typed later.
    pub notation: Notation,
}

impl WrittenPosition {
    /// These hands, with the landlord on lead.
    pub fn new(hands: impl IntoIterator<Item = impl ToString>) -> WrittenPosition {
        let hands = hands.into_iter().map(|hand| hand.to_string()).collect();
        WrittenPosition { hands, ..WrittenPosition::default() }
    }

    /// Cuts pasted text into its fields, with the hands in the order of their seats and the seats
    /// as numbers. Labels, lines, `/`, `|`, semicolons or commas may part the hands.
    ///
    /// ```
    /// let written = ddz::WrittenPosition::pasted("地主：4AKK；上家：23J；下家：7AJ")?;
    /// assert_eq!(written.hands, ["4AKK", "7AJ", "23J"]);
    /// # Ok::<(), ddz::WrittenError>(())
    /// ```
    pub fn pasted(text: &str) -> Result<WrittenPosition, WrittenError> {
        let Seated { hands, turn, table, table_by } =
            WrittenPosition::new([text]).seated(Parting::Any, None)?;
        let [turn, table_by] = [turn, table_by].map(|seat| seat.map(|seat| seat.to_string()));
        Ok(WrittenPosition { hands, turn, table, table_by })
    }

    /// Gives the move to `seat`.
    #[must_use]
    pub fn turn(self, seat: impl ToString) -> WrittenPosition {
        WrittenPosition { turn: Some(seat.to_string()), ..self }
    }

    /// Puts a play on the table.
    #[must_use]
    pub fn table(self, play: impl ToString) -> WrittenPosition {
        WrittenPosition { table: Some(play.to_string()), ..self }
    }

    /// Says who made the play on the table.
    #[must_use]
    pub fn table_by(self, seat: impl ToString) -> WrittenPosition {
        WrittenPosition { table_by: Some(seat.to_string()), ..self }
    }

    /// The position of two or three hands that this stands for.
    pub fn position(&self, rules: Rules) -> Result<Position, WrittenError> {
        self.parse(rules, 2..=3)?.position()
    }

    /// Reads each field. There must be a `wanted` number of hands.
    pub fn parse(
        &self,
        rules: Rules,
        wanted: RangeInclusive<usize>,
    ) -> Result<ParsedPosition, WrittenError> {
        let parting = if wanted.contains(&1) { Parting::Sure } else { Parting::Likely };
        let Seated { hands, turn, table, table_by } = self.seated(parting, None)?;
        if !wanted.contains(&hands.len()) {
            return Err(WrittenError::HandCount { found: hands.len(), wanted });
        }
        let notation = Notation::of(hands.iter().chain(&table));
        let read = |(seat, text): (usize, &String)| {
            let seat = (hands.len() > 1).then_some(seat);
            match notation.parse(text) {
                Ok(Hand::EMPTY) => Err(WrittenError::NoCards(seat)),
                read => read.map_err(|cause| WrittenError::Cards(seat, cause)),
            }
        };
        let hands = hands.iter().enumerate().map(read).collect::<Result<_, _>>()?;
        let table = table.map(|text| rules.parse_play_in(&text, notation));
        let table = table.transpose().map_err(WrittenError::Table)?;
        Ok(ParsedPosition { rules, hands, turn, table, table_by, notation })
    }
}

impl ParsedPosition {
    /// Checks that the parts make a position.
    pub fn position(&self) -> Result<Position, WrittenError> {
        let setup = Setup::new(self.rules, &self.hands).turn(self.turn.unwrap_or(0));
        let setup = self.table.into_iter().fold(setup, Setup::table);
        Ok(self.table_by.into_iter().fold(setup, Setup::table_by).build()?)
    }
}

/// Reads one of so many `seats`, by its number or its name: `1`, `landlord`, `农民`, `地主上家`.
pub fn parse_seat(text: &str, seats: usize) -> Result<usize, WrittenError> {
    match seated::seat(text, &Seating::unlabelled(seats), None, None)? {
        seat if seat < seats => Ok(seat),
        _ => Err(WrittenError::NotASeat(None, quote(text))),
    }
}
