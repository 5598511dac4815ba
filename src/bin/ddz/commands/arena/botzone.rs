//! An agent that asks a Botzone bot, as the judge would.

use ddz::arena::Agent;
use ddz::text::Fault;
use ddz::{Budget, Hand, Move, SeatView};
use serde_json::json;

use super::remote::Remote;
use crate::commands::botzone::protocol::{
    Card, Dialogue, KEEP_RUNNING, Reply, Request, Response, deck, ranks, take,
};
use crate::outside::NoAnswer;

pub struct BotzoneBot {
    remote: Remote,
    /// Whether it plays FightTheLandlord2 even without an auction.
    always_second_game: bool,
    dialogue: Dialogue,
    /// What the bot has stored with `data`, for its next start.
    data: serde_json::Value,
    cards: Cards,
}

/// A view has no suits, so the cards get their numbers as they come to light.
#[derive(Default)]
struct Cards {
    held: Vec<Card>,
    /// For a peasant, the kitty's cards until the landlord plays them.
    kitty: Vec<Card>,
    unseen: Vec<Card>,
}

#[derive(serde::Deserialize)]
struct Output {
    #[serde(flatten)]
    reply: Reply,
    #[serde(default)]
    data: serde_json::Value,
}

impl BotzoneBot {
    pub fn new(remote: Remote, always_second_game: bool) -> BotzoneBot {
        let (dialogue, data, cards) = Default::default();
        BotzoneBot { remote, always_second_game, dialogue, data, cards }
    }

    fn ask(&mut self, request: Request) -> Result<Response, Fault> {
        let mut input = json!(request);
        self.dialogue.requests.push(request);
        if self.remote.process.is_none() {
            input = json!(self.dialogue);
            input["data"] = if self.data.is_null() { "".into() } else { self.data.take() };
        }
        let Output { reply: Reply { response }, data } = self.remote.ask(&input)?;
        self.remote.stop_unless_it_says(KEEP_RUNNING);
        self.dialogue.responses.push(response.clone());
        self.data = data;
        Ok(response)
    }

    /// Numbers the 17 cards that the seat was dealt.
    fn deal(&mut self, hand: Hand) -> Vec<Card> {
        let mut unseen = deck();
        let held = take(&mut unseen, hand);
        self.cards = Cards { held: held.clone(), kitty: Vec::new(), unseen };
        held
    }

    fn first_request_to_play(&mut self, view: &SeatView) -> Request {
        let (kitty, is_landlord) = (view.kitty().unwrap_or_default(), view.seat() == 0);
        let dealt = view.hand().checked_sub(kitty).filter(|_| is_landlord).unwrap_or(view.hand());
        let own = self.deal(dealt);
        let public = take(&mut self.cards.unseen, kitty);
        if is_landlord { &mut self.cards.held } else { &mut self.cards.kitty }.extend(&public);
        let request = Request { publiccard: Some(public), ..Request::default() };
        let (landlord, stake) = match view.auction() {
            Some(auction) => ((3 - auction.first_bidder()) % 3, auction.stake()),
            None if self.always_second_game => (0, 3),
            None => return Request { own: Some(self.cards.held.clone()), ..request },
        };
        if is_landlord && self.dialogue.requests.is_empty() {
            // It is told that it opened with the top bid, after which nobody else is asked.
            let (own, bid) = (Some(own.clone()), Some(Vec::new()));
            self.dialogue.requests.push(Request { own, bid, ..Request::default() });
            self.dialogue.responses.push(Response::Bid(stake));
        }
        let pos = Some((landlord + view.seat()) % 3);
        Request { own: Some(own), landlord: Some(landlord), pos, finalbid: Some(stake), ..request }
    }
}

impl Cards {
    fn played_by(&mut self, seat: usize, cards: Hand) -> Vec<Card> {
        let mut numbers = if seat == 0 { take(&mut self.kitty, cards) } else { Vec::new() };
        let rest = ranks(&numbers).and_then(|from_kitty| cards.checked_sub(from_kitty));
        numbers.extend(take(&mut self.unseen, rest.unwrap_or(cards)));
        numbers.sort();
        numbers
    }

    fn give_up(&mut self, cards: &[Card]) -> Option<Hand> {
        let before = self.held.len();
        self.held.retain(|card| !cards.contains(card));
        ranks(cards).filter(|_| before - self.held.len() == cards.len())
    }
}

impl Agent for BotzoneBot {
    fn begin(&mut self, _: u64) {
        self.remote.process = None;
        (self.dialogue, self.data) = Default::default();
    }

    fn bid(&mut self, view: &SeatView) -> Result<u8, Fault> {
        let bid = view.auction().map(|auction| auction.bids().to_vec());
        let own = Some(self.deal(view.hand()));
        match self.ask(Request { own, bid, ..Request::default() })? {
            Response::Bid(bid) => Ok(bid),
            other => Err(unreadable(&other)),
        }
    }

    fn play(&mut self, view: &SeatView, _: &Budget<'_>) -> Result<Move, Fault> {
        let turn = view.history().len();
        let request = if turn < 3 { self.first_request_to_play(view) } else { Request::default() };
        let history = [2, 1].map(|ago| match turn.checked_sub(ago) {
            Some(turn) => self.cards.played_by(turn % 3, view.history()[turn].cards()),
            None => Vec::new(),
        });
        let response = self.ask(Request { history: Some(history), ..request })?;
        let cards = match &response {
            Response::Cards(cards) => self.cards.give_up(cards),
            Response::Bid(_) => None,
        };
        Ok(view.find_move(cards.ok_or_else(|| unreadable(&response))?)?)
    }
}

fn unreadable(response: &Response) -> Fault {
    NoAnswer::Unreadable(json!(response).to_string()).into()
}
