//! What one seat knows, records of games, and their review.

#[path = "../common/mod.rs"]
mod common;
mod exact;
#[cfg(feature = "weights")]
mod fair;
mod records;
mod views;

use ddz::{Bidding, Deal, Game, Rules};
use fastrand::Rng;

/// A game of random bids and moves, stopped after at most `steps` of them.
fn random_game(rng: &mut Rng, rules: Rules, steps: usize) -> Game {
    let deal = Deal::seeded(rng.u64(..), 0);
    let mut game = match Bidding::ALL.get(rng.usize(..=Bidding::ALL.len())) {
        Some(&bidding) => Game::with_auction(rules, deal, bidding),
        None => Game::new(rules, deal),
    };
    for _ in 0..steps {
        match (rng.choice(game.legal_bids()), rng.choice(game.moves())) {
            (Some(bid), _) => game.bid(bid).unwrap(),
            (_, Some(chosen)) => game.play(chosen).unwrap(),
            _ => break,
        }
    }
    game
}

/// A file of other programs' records.
fn shared_records(name: &str) -> String {
    std::fs::read_to_string(common::shared_path(&format!("records/{name}"))).unwrap()
}
