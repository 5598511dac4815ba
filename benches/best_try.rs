//! How often the coach wins a lost position, against opponents who can go wrong.
//!
//! `cargo bench --bench best_try -- [POSITIONS [SEED]]`

mod common;

use std::time::{Duration, Instant};

use common::draw;
use ddz::analysis::Analysis;
use ddz::exploit::Policy;
use ddz::solve::{Solver, Verdict};
use ddz::{Budget, Move, Position, Rules, Side};
use fastrand::Rng;

const CARDS: usize = 10;

#[derive(Clone, Copy, Debug)]
enum Opponent {
    Split,
    Roland,
    Random,
    /// A winning move on half of its turns, and the `split` script's on the others.
    HalfPerfect,
}

impl Opponent {
    fn reply(self, game: &mut Analysis, rng: &mut Rng) -> Move {
        let position = *game.position();
        match self {
            Opponent::Roland => scripted(Policy::Roland, &position),
            Opponent::Random => rng.choice(position.moves()).expect("the game is not over"),
            Opponent::HalfPerfect if rng.bool() => winning_or_split(game),
            Opponent::Split | Opponent::HalfPerfect => scripted(Policy::Split, &position),
        }
    }
}

fn scripted(policy: Policy, position: &Position) -> Move {
    policy.opponent().reply(position.rules(), position.hands()[position.turn()], position.table())
}

fn winning_or_split(game: &mut Analysis) -> Move {
    let winning = game.solve(&Budget::unlimited()).winning;
    winning.unwrap_or_else(|| scripted(Policy::Split, game.position()))
}

fn coach(game: &mut Analysis) -> Move {
    game.recommend(&Budget::unlimited()).chosen.expect("the game is not over")
}

/// Seat 0 plays on until it has a forced win, or has lost.
fn wins(start: Position, tries: fn(&mut Analysis) -> Move, opponent: Opponent, seed: u64) -> bool {
    let (mut game, mut rng) = (Analysis::new(start), Rng::with_seed(seed));
    while game.position().winner().is_none() {
        let chosen = match game.position().side() {
            Side::Landlord if game.solve(&Budget::unlimited()).verdict == Verdict::Win => {
                return true;
            }
            Side::Landlord => tries(&mut game),
            Side::Peasants => opponent.reply(&mut game, &mut rng),
        };
        game.play(chosen).expect("every player is legal");
    }
    false
}

fn lost_positions(count: usize, seed: u64) -> Vec<Position> {
    let mut rng = Rng::with_seed(seed);
    let deal = || Position::new(Rules::STANDARD, &draw(&mut rng, [CARDS; 2])).unwrap();
    let mut solver = Solver::new();
    let is_lost =
        |start: &Position| solver.solve(start, &Budget::unlimited()).verdict == Verdict::Lose;
    std::iter::repeat_with(deal).filter(is_lost).take(count).collect()
}

fn main() {
    let mut numbers = std::env::args().filter_map(|arg| arg.parse::<u64>().ok());
    let (count, seed) = (numbers.next().unwrap_or(300), numbers.next().unwrap_or(1));
    let positions = lost_positions(count as usize, seed);
    println!("Wins from {count} lost positions of {CARDS} v {CARDS}");
    println!("{:12} {:>6} {:>16}", "opponent", "coach", "along the split");
    let mut time = Duration::ZERO;
    let opponents = [Opponent::Split, Opponent::Roland, Opponent::Random, Opponent::HalfPerfect];
    for opponent in opponents {
        let score = |tries| {
            positions
                .iter()
                .zip(0..)
                .filter(|&(&start, seed)| wins(start, tries, opponent, seed))
                .count()
        };
        let start = Instant::now();
        let coached = score(coach);
        time += start.elapsed();
        println!("{:12} {coached:>6} {:>16}", format!("{opponent:?}"), score(winning_or_split));
    }
    println!("A coached game takes {:.1?}", time / (opponents.len() * positions.len()) as u32);
}
