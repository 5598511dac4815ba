//! Times `split` in the library, and checks every answer.
//!
//! ```text
//! cargo bench --bench split
//! ```

mod common;

use std::time::{Duration, Instant};

use common::{cases, hand, timed};
use ddz::split::Splitter;
use ddz::{Hand, Rank, Rules};
use fastrand::Rng;

fn main() {
    known_answers();
    let rng = &mut Rng::with_seed(2015);
    println!("rules     cards  hands              mean count  mean split  slowest split");
    for (rules, size, dense, number) in [
        (Rules::STANDARD, 20, false, 1_000_000),
        (Rules::STANDARD, 20, true, 200_000),
        (Rules::NOIP, 23, false, 200_000),
        (Rules::STANDARD, 36, false, 300),
        (Rules::STANDARD, 45, false, 50),
    ] {
        let hands: Vec<Hand> = (0..number).map(|_| deal(rng, size, dense)).collect();
        let kind = format!("{number} {}", if dense { "dense" } else { "random" });
        print!("{:9} {size:5}  {kind:18}", rules.name().unwrap());
        measure(rules, &hands);
    }
    for (wild, size, number) in
        [("4", 20, 50_000), ("9", 20, 50_000), ("2", 20, 50_000), ("9", 36, 20)]
    {
        let hands: Vec<Hand> = (0..number).map(|_| deal(rng, size, false)).collect();
        print!("{:9} {size:5}  {:18}", format!("{wild} wild"), format!("{number} random"));
        measure(Rules::STANDARD.with_wild(wild.parse().unwrap()).unwrap(), &hands);
    }
    let (time, hand) = climb(rng);
    println!("slowest 20-card hand found by climbing: {hand}, {time:.1?}");
    let cold = fastest_of(|| Splitter::new(Rules::STANDARD).split(hand).len());
    println!("the same with a new splitter: {cold:.1?}");
    for &(name, rules) in Rules::NAMED {
        let time = fastest_of(|| Splitter::new(rules).split(Hand::DECK).len());
        println!("the whole deck under {name}, with a new splitter: {time:.1?}");
    }
}

fn known_answers() {
    let mut splitter = Splitter::new(Rules::STANDARD);
    for row in cases("split-standard.tsv") {
        assert_eq!(splitter.count(hand(&row["hand"])).to_string(), row["standard"], "{row:?}");
    }
}

/// A dense hand comes from a few neighbouring ranks, so it is full of chains and airplanes.
fn deal(rng: &mut Rng, size: usize, dense: bool) -> Hand {
    let mut deck: Vec<Rank> = Hand::DECK.cards().collect();
    if dense {
        deck.rotate_left(4 * rng.usize(..14));
        deck.truncate(size + rng.usize(..16));
    }
    rng.shuffle(&mut deck);
    Hand::from_cards(deck.drain(..size)).unwrap()
}

fn measure(rules: Rules, hands: &[Hand]) {
    let mut splitter = Splitter::new(rules);
    let start = Instant::now();
    let counts: Vec<usize> = hands.iter().map(|&hand| splitter.count(hand)).collect();
    let counting = start.elapsed() / hands.len() as u32;
    let mut times = Vec::new();
    for (&hand, count) in hands.iter().zip(counts) {
        let (elapsed, plays) = timed(|| splitter.split(hand));
        times.push((elapsed, hand));
        let left = plays.iter().try_fold(hand, |left, play| left.checked_sub(play.cards()));
        assert_eq!((left, plays.len()), (Some(Hand::EMPTY), count), "{hand}");
        assert!(plays.iter().all(|play| rules.classify(play.cards()).is_some()), "{hand}");
    }
    let splitting = times.iter().map(|(time, _)| time).sum::<Duration>() / hands.len() as u32;
    // The slowest readings are mostly interruptions, so those hands are timed again.
    times.sort();
    let suspects = times.iter().rev().take(hands.len().div_ceil(500));
    let slowest = suspects.map(|&(_, hand)| fastest_of(|| splitter.split(hand).len())).max();
    println!(" {counting:>10.2?}  {splitting:>10.2?}  {:>13.1?}", slowest.unwrap());
}

fn fastest_of(mut work: impl FnMut() -> usize) -> Duration {
    (0..3).map(|_| timed(&mut work).0).min().unwrap()
}

/// Looks for the worst case: changes one card at a time, keeping changes that make it slower.
fn climb(rng: &mut Rng) -> (Duration, Hand) {
    let mut splitter = Splitter::new(Rules::STANDARD);
    let attempt = |_| {
        let mut worst = (Duration::ZERO, deal(rng, 20, true));
        for _ in 0..1_000 {
            let mut cards: Vec<Rank> = worst.1.cards().collect();
            cards[rng.usize(..20)] = Rank::new(rng.usize(..Rank::COUNT)).unwrap();
            if let Ok(hand) = Hand::from_cards(cards) {
                worst = worst.max((fastest_of(|| splitter.split(hand).len()), hand));
            }
        }
        worst
    };
    (0..50).map(attempt).max().unwrap()
}
