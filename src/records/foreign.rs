//! Other programs' records: logs of Botzone's FightTheLandlord and FightTheLandlord2, and replays
//! of datamllab/rlcard-showdown.

use serde::Deserialize;
use serde_json::Value;

use super::{RecordError, WrittenRecord};
use crate::cards::{Hand, Rank};
use crate::formats::is_pass;
use crate::game::{Auction, Bidding, HistoryError, Record, Scoring};
use crate::rules::Rules;

/// A Botzone log alternates the judge's `output` with a bot's response.
pub(super) fn is_botzone(entries: &[Value]) -> bool {
    entries.first().is_some_and(|entry| entry.get("output").is_some())
}

/// Reads what the judge displayed, which leaves out any response that it refused.
pub(super) fn read_botzone(log: &[Value], rules: Option<Rules>) -> Result<Record, RecordError> {
    let displays = log.iter().map(|entry| &entry["output"]["display"]);
    let shown = |field| displays.clone().filter_map(move |display| display.get(field));
    let allocation = shown("allocation").next().ok_or(RecordError::UnknownFormat)?;
    let mut hands = <[Value; 3]>::deserialize(allocation)?;
    let mut written = WrittenRecord {
        kitty: shown("publiccard").next().map(numbered_cards).transpose()?,
        scoring: Some(Scoring::Stakes.to_string()),
        ..WrittenRecord::default()
    };
    let mut landlord = 0;
    if let Some(bids) = shown("bid").next_back() {
        written.bids = Vec::deserialize(bids)?;
        written.bidding = Some(Bidding::Botzone.to_string());
        let auction = Auction::new(Bidding::Botzone, 0).after(&written.bids);
        landlord = auction.map_err(HistoryError::in_bids)?.landlord().unwrap_or(0);
    }
    hands.rotate_left(landlord);
    written.hands =
        hands.iter().map(|hand| numbered_cards(hand).map(Some)).collect::<Result<_, _>>()?;
    for (turn, event) in shown("event").filter(|event| event.get("action").is_some()).enumerate() {
        check_mover(turn, usize::deserialize(&event["player"])?, landlord)?;
        written.moves.push(numbered_cards(&event["action"])?);
    }
    written.read(rules.unwrap_or(Rules::BOTZONE))
}

fn numbered_cards(numbers: &Value) -> Result<String, RecordError> {
    let rank = |card| Rank::from_botzone(card).ok_or_else(|| RecordError::value("card", card));
    let ranks = Vec::<u8>::deserialize(numbers)?.into_iter().map(rank);
    let hand = Hand::from_cards(ranks.collect::<Result<Vec<Rank>, _>>()?);
    Ok(hand.map_err(HistoryError::from)?.to_string())
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Replay {
    init_hands: [String; 3],
    player_info: Vec<Player>,
    move_history: Vec<Turn>,
}

#[derive(Deserialize)]
struct Player {
    index: usize,
    role: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Turn {
    player_idx: usize,
    r#move: String,
}

pub(super) fn read_showdown(replay: &Value, rules: Option<Rules>) -> Result<Record, RecordError> {
    let Replay { mut init_hands, player_info, move_history } = Replay::deserialize(replay)?;
    let landlord = player_info.iter().find(|player| player.role.eq_ignore_ascii_case("landlord"));
    let landlord = landlord.map(|player| player.index).filter(|&index| index < init_hands.len());
    let landlord = landlord.ok_or(RecordError::UnknownFormat)?;
    init_hands.rotate_left(landlord);
    let hands =
        init_hands.iter().map(|hand| suited_cards(hand).map(Some)).collect::<Result<_, _>>()?;
    let mut written = WrittenRecord { hands, ..WrittenRecord::default() };
    for (turn, Turn { player_idx, r#move: text }) in move_history.into_iter().enumerate() {
        check_mover(turn, player_idx, landlord)?;
        written.moves.push(if is_pass(&text) { text } else { suited_cards(&text)? });
    }
    written.read(rules.unwrap_or(Rules::STANDARD))
}

/// Each card is a suit and a rank, so `SJ` is a jack. The jokers are `BJ` and `RJ`.
fn suited_cards(text: &str) -> Result<String, RecordError> {
    let rank = |card: &str| {
        let rank = match card.to_ascii_uppercase().as_bytes() {
            b"BJ" => Some(Rank::SMALL_JOKER),
            b"RJ" => Some(Rank::BIG_JOKER),
            &[b'S' | b'H' | b'D' | b'C', rank] => Rank::from_symbol(rank.into()),
            _ => None,
        };
        rank.ok_or_else(|| RecordError::value("card", card))
    };
    let mut ranks = text.split_whitespace().map(rank).collect::<Result<Vec<Rank>, _>>()?;
    ranks.sort();
    Ok(ranks.into_iter().map(Rank::symbol).collect())
}

/// Checks a log's word on who made the turn at `index`, where the landlord is player `landlord`.
fn check_mover(index: usize, player: usize, landlord: usize) -> Result<(), HistoryError> {
    let (given, mover) = ((player % 3 + 3 - landlord) % 3, index % 3);
    if given == mover {
        Ok(())
    } else {
        Err(HistoryError::WrongSeat { given, mover }.at_turn(index))
    }
}
