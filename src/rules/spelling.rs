//! Writes and reads a play together with its reading: `333444555666@4-6` has the body 4 to 6, and
//! `4477=4444` spends two wild sevens on a bomb of fours.

use super::{Play, Rules};
use crate::cards::{Hand, Notation, NotationError, RankSet};
use crate::text::Phrase;
use crate::{problem, say};

problem! {
    /// Text that does not name one play.
    #[derive(Clone, PartialEq, Eq)]
    pub enum PlayError {
        Notation(#[from] cause: NotationError) => cause.code(), cause;
        NotAPlay(cards: Hand) => "not-a-play", match cards.is_empty() {
            true => say!("no cards at all is not a play under these rules", "没有写要出的牌"),
            false => say!(
                "{cards} is not a play under these rules",
                "“{cards}”不是当前规则允许的牌型", cards),
        };
        NoSuchReading(spellings: Vec<String>) => "no-such-reading", say!(
            "the cards cannot be read that way; write {ways}",
            "这些牌不能这样算；请写 {ways}", ways = Phrase::join(spellings, say!(" or ", " 或 ")));
        SeveralReadings(spellings: Vec<String>) => "several-readings", say!(
            "with the wild cards this can be more than one play; write {ways}",
            "带癞子的这些牌有不止一种出法；请写 {ways}",
            ways = Phrase::join(spellings, say!(" or ", " 或 ")));
    }
}

impl Rules {
    /// The play's cards. If wild cards leave any doubt, `=` and what they stand for follow; and if
    /// that has several readings, `@` and the ends of the body.
    ///
    /// ```
    /// use ddz::Rules;
    ///
    /// let play = Rules::DOUZERO.parse_play("333444555666@4-6")?;
    /// assert_eq!(play.kickers().to_string(), "333");
    /// assert_eq!(Rules::DOUZERO.spell(play), "333444555666@4-6");
    /// # Ok::<(), ddz::PlayError>(())
    /// ```
    pub fn spell(self, play: Play) -> String {
        let (mut text, mut meant) = (play.to_string(), play.cards);
        if play.wild.is_some() {
            meant = self.stands_for(play);
            if meant != play.cards || self.readings(play.cards).nth(1).is_some() {
                text = format!("{text}={meant}");
            }
        }
        match self.without_wild().readings(meant).nth(1) {
            Some(_) => format!("{text}@{}", body_ends(play)),
            None => text,
        }
    }

    /// Reads cards in any notation, or what [`spell`](Self::spell) writes.
    pub fn parse_play(self, text: &str) -> Result<Play, PlayError> {
        self.parse_play_in(text, Notation::default())
    }

    /// As [`parse_play`](Self::parse_play), for a position that was written in `notation`.
    pub fn parse_play_in(self, text: &str, notation: Notation) -> Result<Play, PlayError> {
        self.settle(&self.parse_readings(text, notation)?)
    }

    /// The one of some readings that is meant. Natural cards take the first; what wild cards stand
    /// for is the player's choice, and is never guessed.
    pub(crate) fn settle(self, readings: &[Play]) -> Result<Play, PlayError> {
        match *readings {
            [] => Err(PlayError::NotAPlay(Hand::EMPTY)),
            [first, _, ..] if first.wild.is_some() => {
                Err(PlayError::SeveralReadings(self.spellings(readings)))
            }
            [first, ..] => Ok(first),
        }
    }

    /// The readings that `text` leaves open: at least one.
    pub(crate) fn parse_readings(
        self,
        text: &str,
        notation: Notation,
    ) -> Result<Vec<Play>, PlayError> {
        let (cards, ends) = match text.split_once(['@', '＠']) {
            Some((cards, ends)) => (cards, Some(ends.trim().replace("10", "T"))),
            None => (text, None),
        };
        let (cards, meant) = match cards.split_once(['=', '＝']).filter(|_| self.wild().is_some())
        {
            Some((cards, meant)) => (notation.parse(cards)?, Some(notation.parse(meant)?)),
            None => (notation.parse(cards)?, None),
        };
        let all: Vec<Play> = self.readings(cards).collect();
        let mut open = all.clone();
        open.retain(|&play| {
            ends.as_ref().is_none_or(|ends| body_ends(play).eq_ignore_ascii_case(ends))
                && meant.is_none_or(|meant| self.can_stand_for(play, meant))
        });
        match (all.is_empty(), open.is_empty()) {
            (true, _) => Err(PlayError::NotAPlay(cards)),
            (_, true) => Err(PlayError::NoSuchReading(self.spellings(&all))),
            _ => Ok(open),
        }
    }

    fn can_stand_for(self, play: Play, meant: Hand) -> bool {
        let filled = meant.checked_sub(play.cards.minus(self.wilds_in(play.cards)));
        filled.is_some_and(|filled| filled == filled.only(RankSet::SUITED))
            && self.without_wild().readings(meant).any(|reading| reading.body == play.body)
    }

    fn spellings(self, plays: &[Play]) -> Vec<String> {
        plays.iter().map(|&play| self.spell(play)).collect()
    }
}

fn body_ends(play: Play) -> String {
    match play.length() {
        1 => play.rank().to_string(),
        _ => format!("{}-{}", play.body.bottom(), play.rank()),
    }
}
