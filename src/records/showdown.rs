//! Replays of datamllab/rlcard-showdown.

use serde::Deserialize;
use serde_json::Value;

use super::{RecordError, WrittenRecord};
use crate::cards::Rank;
use crate::formats::is_pass;
use crate::game::Record;
use crate::rules::Rules;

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

pub(super) fn read(replay: &Value, rules: Option<Rules>) -> Result<Record, RecordError> {
    let Replay { mut init_hands, player_info, move_history } = Replay::deserialize(replay)?;
    let landlord = player_info.iter().find(|player| player.role.eq_ignore_ascii_case("landlord"));
    let landlord = landlord.map(|player| player.index).filter(|&index| index < init_hands.len());
    let landlord = landlord.ok_or(RecordError::UnknownFormat)?;
    init_hands.rotate_left(landlord);
    let hands = init_hands.iter().map(|hand| cards(hand).map(Some)).collect::<Result<_, _>>()?;
    let mut written = WrittenRecord { hands, ..WrittenRecord::default() };
    for (turn, Turn { player_idx, r#move: text }) in move_history.into_iter().enumerate() {
        super::check_mover(turn, player_idx, landlord)?;
        written.moves.push(if is_pass(&text) { text } else { cards(&text)? });
    }
    written.read(rules.unwrap_or(Rules::STANDARD))
}

/// Each card is a suit and a rank, so `SJ` is a jack. The jokers are `BJ` and `RJ`.
fn cards(text: &str) -> Result<String, RecordError> {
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
