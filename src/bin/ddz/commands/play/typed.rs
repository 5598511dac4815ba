//! A typed line as one move, or as several in turn.

use ddz::text::Fault;
use ddz::{Move, Notation, Position, say, split_moves};

use crate::error;

/// The moves in `text`, which are all legal. A line that is one legal move is that move.
pub fn moves(start: &Position, text: &str, notation: Notation) -> Result<Vec<Move>, Fault> {
    let as_one = match start.parse_move_in(text, notation) {
        Ok(chosen) => return Ok(vec![chosen]),
        Err(cause) => Fault::from(cause),
    };
    // The mover's own cards are more likely one mistyped play, unless commas part them.
    let all_held =
        notation.parse(text).is_ok_and(|cards| start.hands()[start.turn()].contains(cards));
    let pieces = split_moves(text.trim_end_matches([',', '，']));
    if pieces.len() < 2 || all_held && pieces == Vec::from_iter(text.split_whitespace()) {
        return Err(as_one);
    }
    let (mut position, mut moves) = (*start, Vec::new());
    for (piece, number) in pieces.into_iter().zip(1..) {
        let chosen =
            position.parse_move_in(if piece.is_empty() { "pass" } else { piece }, notation);
        match chosen.and_then(|chosen| position.play(chosen).map(|()| chosen)) {
            Ok(chosen) => moves.push(chosen),
            Err(_) if all_held || moves.is_empty() && notation.parse(text).is_ok() => {
                return Err(as_one);
            }
            Err(cause) => {
                let place = say!("move {number}", "第 {number} 手");
                return Err(error::at(place, cause));
            }
        }
    }
    Ok(moves)
}
