//! Bidding for the landlord's seat.

use std::fmt;
use std::str::FromStr;

use super::GameError;
use crate::rules::UnknownName;
use crate::say;
use crate::text::Phrase;

/// The bid that cannot be topped.
const TOP_BID: u8 = 3;
const PASS: u8 = 0;
/// The one bid of [`Bidding::Grab`].
const CLAIM: u8 = 1;
/// The longest auction is `0 0 1 0 2 0 3`.
const MOST_BIDS: usize = 7;

/// A kind of auction. In each, 0 passes.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Bidding {
    /// 叫分. Each player speaks once, and passes or bids more than the last, up to 3, which ends the
    /// auction. If all pass, the game is over.
    #[default]
    OneRound,
    /// As [`OneRound`](Self::OneRound), but if all pass, the first bidder is the landlord at 1.
    Botzone,
    /// OpenSpiel's. As [`OneRound`](Self::OneRound), but it goes on until two in a row pass a bid.
    Open,
    /// 抢地主. Each player speaks once: the first 1 calls, and each later 1 grabs and doubles the
    /// stake. After a grab the caller may grab back. If all pass, the game is over.
    Grab,
}

impl Bidding {
    /// Every kind.
    pub const ALL: &'static [Bidding] =
        &[Bidding::OneRound, Bidding::Botzone, Bidding::Open, Bidding::Grab];

    /// `one-round`, `botzone`, `open` or `grab`.
    pub const fn name(self) -> &'static str {
        match self {
            Bidding::OneRound => "one-round",
            Bidding::Botzone => "botzone",
            Bidding::Open => "open",
            Bidding::Grab => "grab",
        }
    }
}

impl fmt::Display for Bidding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Bidding {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Bidding, UnknownName> {
        match name.trim() {
            "叫分" => Ok(Bidding::OneRound),
            "抢地主" => Ok(Bidding::Grab),
            _ => UnknownName::look_up(
                ["auction", "叫牌方式"],
                name,
                Self::ALL.iter().map(|&b| (b.name(), b)),
            ),
        }
    }
}

/// The bids so far among three bidders, numbered 0 to 2 in order of play.
///
/// ```
/// use ddz::{Auction, Bidding};
///
/// let auction = Auction::new(Bidding::Grab, 0).after(&[1, 0, 1, 1])?;
/// assert_eq!((auction.landlord(), auction.stake()), (Some(0), 4));
/// # Ok::<(), ddz::GameError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Auction {
    bidding: Bidding,
    first_bidder: u8,
    bids: [u8; MOST_BIDS],
    made: u8,
}

impl Auction {
    /// No bids yet. `first_bidder` counts round the table.
    pub const fn new(bidding: Bidding, first_bidder: usize) -> Auction {
        Auction {
            bidding,
            first_bidder: (first_bidder % 3) as u8,
            bids: [PASS; MOST_BIDS],
            made: 0,
        }
    }

    /// The kind of auction.
    pub const fn bidding(&self) -> Bidding {
        self.bidding
    }

    /// Who speaks first.
    pub const fn first_bidder(&self) -> usize {
        self.first_bidder as usize
    }

    /// The bids made, from the first bidder's on.
    pub fn bids(&self) -> &[u8] {
        &self.bids[..self.made.into()]
    }

    /// Each bid with its bidder, in order.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = (usize, u8)> + Clone {
        self.bids().iter().enumerate().map(|(turn, &bid)| (self.bidder_at(turn), bid))
    }

    /// The highest bid that `bidder` has made, if it has spoken.
    pub fn bid_of(&self, bidder: usize) -> Option<u8> {
        self.turns().filter(|&(by, _)| by == bidder).map(|(_, bid)| bid).max()
    }

    /// Who is to bid, until the auction is over.
    pub fn bidder(&self) -> Option<usize> {
        let bids = self.bids();
        let ended = match self.bidding {
            Bidding::OneRound | Bidding::Botzone => matches!(bids, [.., TOP_BID] | [_, _, _]),
            Bidding::Open => matches!(bids, [.., TOP_BID] | [.., _, PASS, PASS]),
            Bidding::Grab => bids.len() == 3 + usize::from(self.claims() > 1),
        };
        (!ended).then(|| self.bidder_at(bids.len()))
    }

    /// The pass, then every bid that can be made. None once the auction is over.
    pub fn legal_bids(&self) -> Vec<u8> {
        match (self.bidder(), self.bidding) {
            (None, _) => Vec::new(),
            (_, Bidding::Grab) => vec![PASS, CLAIM],
            _ => [PASS].into_iter().chain(self.highest() + 1..=TOP_BID).collect(),
        }
    }

    /// Makes a bid. An illegal one changes nothing.
    pub fn bid(&mut self, bid: u8) -> Result<(), GameError> {
        match self.legal_bids() {
            legal if legal.is_empty() => return Err(GameError::NotBidding),
            legal if !legal.contains(&bid) => return Err(GameError::IllegalBid { bid, legal }),
            _ => self.bids[usize::from(self.made)] = bid,
        }
        self.made += 1;
        Ok(())
    }

    /// The auction after `bids`. Passes after its end are ignored, as some tables ask everyone.
    pub fn after(mut self, bids: &[u8]) -> Result<Auction, GameError> {
        for &bid in bids {
            if bid != PASS || self.bidder().is_some() {
                self.bid(bid)?;
            }
        }
        Ok(self)
    }

    /// Who has won the auction, once it is over. If all passed, perhaps nobody.
    pub fn landlord(&self) -> Option<usize> {
        let last = self.turns().rfind(|&(_, bid)| bid != PASS).map(|(bidder, _)| bidder);
        let forced = (self.bidding == Bidding::Botzone).then_some(self.first_bidder());
        last.or(forced).filter(|_| self.bidder().is_none())
    }

    /// What the game is played for so far: the highest bid, or 1 doubled for each grab.
    pub fn stake(&self) -> u8 {
        match self.bidding {
            Bidding::Grab => 1 << self.claims().saturating_sub(1),
            _ => self.highest().max(1),
        }
    }

    /// The same bids, with the bidders numbered from `first`.
    pub(crate) const fn numbered_from(self, first: usize) -> Auction {
        Auction { first_bidder: (self.first_bidder + 3 - first as u8) % 3, ..self }
    }

    /// The auction of bids that people wrote. With no kind named, it is one round unless it went
    /// on longer.
    pub(crate) fn written(bidding: Option<Bidding>, bids: &[u8]) -> Result<Auction, GameError> {
        let usual = if bids.len() > 3 { Bidding::Open } else { Bidding::OneRound };
        Auction::new(bidding.unwrap_or(usual), 0).after(bids)
    }

    /// The same bids, with the bidders numbered from the landlord.
    pub(crate) fn by_seat(self) -> Result<Auction, GameError> {
        match (self.landlord(), self.bidder()) {
            (Some(landlord), _) => Ok(self.numbered_from(landlord)),
            (None, Some(_)) => Err(GameError::StillBidding),
            (None, None) => Err(GameError::NoLandlord),
        }
    }

    /// What the next bidder says to make `bid`: `pass`, `bid 2`, `call` or `grab`.
    pub fn words_for(&self, bid: u8) -> Phrase {
        let called = self.bids().iter().any(|&earlier| earlier > 0);
        match (self.bidding(), bid) {
            (Bidding::Grab, 0) if called => say!("pass", "不抢"),
            (_, 0) => say!("pass", "不叫"),
            (Bidding::Grab, _) if called => say!("grab", "抢地主"),
            (Bidding::Grab, _) => say!("call", "叫地主"),
            _ => say!("bid {bid}", "叫 {bid} 分"),
        }
    }

    fn highest(&self) -> u8 {
        self.bids.into_iter().fold(PASS, u8::max)
    }

    fn claims(&self) -> usize {
        self.bids.iter().filter(|&&bid| bid != PASS).count()
    }

    fn bidder_at(&self, turn: usize) -> usize {
        let place = match (self.bidding, turn) {
            (Bidding::Grab, 3) => usize::from(self.bids[0] == PASS),
            _ => turn,
        };
        (self.first_bidder() + place) % 3
    }
}
