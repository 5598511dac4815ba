//! Builds and checks a position.

use super::Position;
use crate::cards::{DeckError, Hand};
use crate::rules::{Play, Rules};
use crate::{problem, say};

/// An unchecked position, which [`build`](Self::build) turns into a [`Position`].
///
/// ```
/// use ddz::{Rules, Setup, parse_hands};
///
/// let rules = Rules::STANDARD;
/// let hands = parse_hands(&["99", "888", "334K"])?;
/// let position = Setup::new(rules, &hands).turn(2).table(rules.parse_play("5")?).build()?;
/// assert_eq!(position.table_by(), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Setup {
    rules: Rules,
    hands: Vec<Hand>,
    turn: usize,
    table: Option<Play>,
    table_by: Option<usize>,
    handicap: usize,
    one_deck: bool,
}

problem! {
    /// Why a [`Setup`] is not a position.
    #[derive(Clone, PartialEq, Eq)]
    pub enum SetupError {
        HandCount(count: usize) => "hand-count", say!(
            "a position has two or three hands, not {count}",
            "局面应有两家或三家的手牌，这里有 {count} 家");
        EmptyHand(seat: usize) => "empty-hand",
            say!("seat {seat} has no cards", "座位 {seat} 没有牌");
        Deck(#[from] cause: DeckError) => cause.code(), say!(
            "together the cards exceed one deck: {cause}",
            "这些牌合起来超过了一副牌：{cause}", cause);
        NoSuchSeat { seat: usize, seats: usize } => "no-such-seat", say!(
            "there is no seat {seat}: the seats are 0 to {last}",
            "没有座位 {seat}：座位是 0 到 {last}", last = seats - 1);
        TableNotAPlay(cards: Hand) => "not-a-play", say!(
            "the cards on the table, {cards}, are not a play under these rules",
            "桌面上的“{cards}”不是当前规则允许的牌型", cards);
        TableByMover(seat: usize) => "table-by-mover", say!(
            "seat {seat} cannot answer its own play; leave the table empty to put it on lead",
            "座位 {seat} 不能压自己出的牌；要让它先出，桌面请留空");
        NoTable(seat: usize) => "no-table", say!(
            "seat {seat} is named as having played, but no play is on the table",
            "指定了座位 {seat} 刚出过牌，但桌面上没有牌");
        HandicapForThree => "handicap-seats",
            say!("only a game for two has a handicap", "只有二人对局才有让牌");
        Handicap { handicap: usize, cards: usize } => "handicap-size", say!(
            "with a handicap of {handicap}, the peasant is already out with its {cards} cards",
            "让 {handicap} 张时，只有 {cards} 张牌的农民已经算出完了");
    }
}

impl Setup {
    /// Seat 0, the landlord, on lead against the other one or two.
    pub fn new(rules: Rules, hands: &[Hand]) -> Setup {
        Setup {
            rules,
            hands: hands.to_vec(),
            turn: 0,
            table: None,
            table_by: None,
            handicap: 0,
            one_deck: true,
        }
    }

    /// Gives the move to `seat`.
    pub fn turn(self, seat: usize) -> Setup {
        Setup { turn: seat, ..self }
    }

    /// Puts a play on the table. Its cards are in nobody's hand.
    pub fn table(self, play: Play) -> Setup {
        Setup { table: Some(play), ..self }
    }

    /// Says who made the play on the table. The default is the seat before the mover.
    pub fn table_by(self, seat: usize) -> Setup {
        Setup { table_by: Some(seat), ..self }
    }

    /// With two seats, lets the peasant go out once it holds so many cards or fewer (让牌).
    pub fn handicap(self, cards: usize) -> Setup {
        Setup { handicap: cards, ..self }
    }

    /// Lets the hands together exceed one deck, as the roland problem's do.
    pub(crate) fn separate_decks(self) -> Setup {
        Setup { one_deck: false, ..self }
    }

    /// Checks the setup.
    pub fn build(self) -> Result<Position, SetupError> {
        let seats = self.hands.len();
        if !(2..=3).contains(&seats) {
            return Err(SetupError::HandCount(seats));
        }
        if let Some(seat) = self.hands.iter().position(|hand| hand.is_empty()) {
            return Err(SetupError::EmptyHand(seat));
        }
        if let Some(seat) = self.table_by.into_iter().chain([self.turn]).find(|&s| s >= seats) {
            return Err(SetupError::NoSuchSeat { seat, seats });
        }
        let (handicap, cards) = (self.handicap, self.hands[1].len());
        if handicap > 0 && seats == 3 {
            return Err(SetupError::HandicapForThree);
        } else if handicap >= cards {
            return Err(SetupError::Handicap { handicap, cards });
        }
        let mut hands = [Hand::EMPTY; 3];
        hands[..seats].copy_from_slice(&self.hands);
        if self.one_deck {
            let table = self.table.map_or(Hand::EMPTY, Play::cards);
            Hand::combine(&[hands[0], hands[1], hands[2], table])?;
        }
        let table = match (self.table, self.table_by) {
            (None, None) => None,
            (None, Some(seat)) => return Err(SetupError::NoTable(seat)),
            (Some(_), Some(seat)) if seat == self.turn => {
                return Err(SetupError::TableByMover(seat));
            }
            (Some(play), _) if !self.rules.readings(play.cards()).any(|read| read == play) => {
                return Err(SetupError::TableNotAPlay(play.cards()));
            }
            (Some(play), seat) => {
                Some((play, seat.unwrap_or((self.turn + seats - 1) % seats) as u8))
            }
        };
        let (turn, handicap) = (self.turn as u8, handicap as u8);
        Ok(Position { turn, handicap, table, ..Position::on_lead(self.rules, hands, seats) })
    }
}
