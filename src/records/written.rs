//! A record in any notation, not yet checked. Every reader makes one.

use serde::{Deserialize, Serialize};

use super::{RecordError, VERSION};
use crate::cards::{Hand, Notation};
use crate::formats::WrittenView;
use crate::formats::{is_pass, notation_of, read_cards, read_turns};
use crate::game::{Auction, DEALT, HistoryError, IllegalMove, Move, Position, Record, Setup};
use crate::rules::{Rules, Switch, UnknownName};

/// The fields of a record's JSON, not yet checked. Cards may be in any notation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct WrittenRecord {
    /// The format's version.
    pub ddz_record: Option<u32>,
    /// The name of a built-in rule set.
    pub rules: Option<String>,
    /// Switches turned on in it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub allow: Vec<String>,
    /// Switches turned off in it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ban: Vec<String>,
    /// The name of a [`Scoring`](crate::Scoring).
    pub scoring: Option<String>,
    /// The name of a [`Bidding`](crate::Bidding).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bidding: Option<String>,
    /// The bids, from the first bidder's on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bids: Vec<u8>,
    /// The first bidder's number as a player of a [`Game`](crate::Game).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_bidder: Option<usize>,
    /// The hands by seat. An unknown one is absent, or `?`. No hands at all are three unknown.
    pub hands: Vec<Option<String>>,
    /// The three cards that went to the landlord.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kitty: Option<String>,
    /// In an endgame, the seat that moves first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<usize>,
    /// In an endgame, the play that it must beat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<String>,
    /// The seat that made that play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table_by: Option<usize>,
    /// Every turn.
    pub moves: Vec<String>,
}

/// Whether `text` stands for a hand that is not known.
pub(super) fn is_unknown(text: &str) -> bool {
    matches!(text.trim(), "?" | "？" | "-" | "未知")
}

impl WrittenRecord {
    /// Sets the hands. A single one is that of `seat`, or else the landlord's, in a whole deal.
    #[must_use]
    pub fn with_hands(self, hands: &[impl AsRef<str>], seat: Option<usize>) -> WrittenRecord {
        let mut hands: Vec<_> = hands.iter().map(|hand| Some(hand.as_ref().to_owned())).collect();
        if hands.len() == 1 {
            hands.resize(DEALT.len(), None);
            hands.rotate_right(seat.unwrap_or(0) % DEALT.len());
        }
        WrittenRecord { hands, ..self }
    }

    /// As [`WrittenView::read_bids`].
    pub fn read_bids(&mut self, text: &str) -> Result<(), UnknownName> {
        let mut heard = WrittenView::default();
        heard.read_bids(text)?;
        self.bids = heard.bids;
        self.bidding = self.bidding.take().or(heard.bidding.map(|kind| kind.to_string()));
        Ok(())
    }

    /// Checks the record. `rules` apply if it names no set.
    pub fn read(&self, rules: Rules) -> Result<Record, RecordError> {
        if let Some(version) = self.ddz_record.filter(|&version| version != VERSION) {
            return Err(RecordError::Version(version));
        }
        let base = self.rules.as_deref().map_or(Ok(rules), str::parse)?;
        let rules = base.changed(&self.allow, &self.ban)?;
        let cards = self.hands.iter().chain([&self.kitty, &self.table]).flatten();
        let notation = notation_of(&self.moves, cards);
        let mut record =
            self.start(rules, notation)?.with_first_bidder(self.first_bidder.unwrap_or(0))?;
        if let Some(name) = &self.scoring {
            record = record.with_scoring(name.parse()?);
        }
        let (moves, read) = read_turns(rules, notation, record.start(), &self.moves);
        for made in moves {
            // Some logs ask the others after the last card.
            if record.winner().is_none() || made != Move::Pass {
                record.play(made)?;
            }
        }
        Ok(read.map(|()| record)?)
    }

    fn start(&self, rules: Rules, notation: Notation) -> Result<Record, RecordError> {
        let read = |field, text: &Option<String>| {
            let text = text.as_deref().filter(|text| !is_unknown(text));
            text.map(|text| read_cards(notation, field, text)).transpose()
        };
        let hands = self.hands.iter().map(|text| read("hands", text));
        let hands = hands.collect::<Result<Vec<Option<Hand>>, _>>()?;
        let (kitty, auction) = (read("kitty", &self.kitty)?, self.auction()?);
        let of_deal = kitty.is_some() || auction.is_some();
        let from_start = self.turn.unwrap_or(0) == 0 && self.table.is_none();
        let known = hands.iter().copied().collect::<Option<Vec<Hand>>>();
        Ok(match (&hands[..], known) {
            ([], _) if from_start => Record::of_deal(rules, [None; DEALT.len()], kitty, auction)?,
            (_, Some(known)) if !of_deal => Record::new(self.position(rules, notation, &known)?),
            (&[first, second, third], _) if from_start => {
                Record::of_deal(rules, [first, second, third], kitty, auction)?
            }
            (_, Some(_)) => return Err(HistoryError::NotWholeDeal.in_field("kitty, bids").into()),
            (_, None) => return Err(HistoryError::UnknownHand.into()),
        })
    }

    fn auction(&self) -> Result<Option<Auction>, RecordError> {
        let bidding = self.bidding.as_deref().map(str::parse).transpose()?;
        let auction = (bidding.is_some() || !self.bids.is_empty())
            .then(|| Auction::written(bidding, &self.bids));
        Ok(auction.transpose().map_err(HistoryError::in_bids)?)
    }

    fn position(
        &self,
        rules: Rules,
        notation: Notation,
        hands: &[Hand],
    ) -> Result<Position, HistoryError> {
        let mut setup = Setup::new(rules, hands).turn(self.turn.unwrap_or(0));
        if let Some(text) = self.table.as_deref().filter(|text| !is_pass(text)) {
            let in_table = |cause| HistoryError::from(IllegalMove::NoPlay(cause)).in_field("table");
            setup = setup.table(rules.parse_play_in(text, notation).map_err(in_table)?);
        }
        Ok(self.table_by.into_iter().fold(setup, Setup::table_by).build()?)
    }
}

impl From<&Record> for WrittenRecord {
    fn from(record: &Record) -> WrittenRecord {
        let (rules, start, auction) = (record.rules(), record.start(), record.auction());
        let recipe = rules.recipe();
        let names = |switches: &[Switch]| switches.iter().map(|it| it.name().to_owned()).collect();
        WrittenRecord {
            ddz_record: Some(VERSION),
            rules: Some(recipe.base.to_owned()),
            allow: names(&recipe.allow),
            ban: names(&recipe.ban),
            scoring: Some(record.scoring().to_string()),
            bidding: auction.map(|auction| auction.bidding().to_string()),
            bids: auction.map_or_else(Vec::new, |auction| auction.bids().to_vec()),
            first_bidder: Some(record.first_bidder()).filter(|&player| player != 0),
            hands: record.hands().iter().map(|hand| hand.map(|it| it.to_string())).collect(),
            kitty: record.kitty().map(|kitty| kitty.to_string()),
            turn: start.map(|start| start.turn()).filter(|&turn| turn != 0),
            table: start.and_then(|start| start.table()).map(|play| rules.spell(play)),
            table_by: start.and_then(|start| start.table_by()),
            moves: record.moves().iter().map(|made| made.spell(rules)).collect(),
        }
    }
}
