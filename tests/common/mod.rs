//! What the integration tests share: case files, seeded generators and plain exhaustive search.
#![allow(dead_code, reason = "each test crate uses its own part")]

use std::collections::HashMap;

use ddz::solve::Goal;
use ddz::{Hand, Move, Position, Rank, Rules, Setup, Side, Switch};
use fastrand::Rng;
use proptest::test_runner::{Config, RngSeed};

/// The rows of `tests/data/NAME`, each by column name.
pub fn cases(name: &str) -> Vec<HashMap<String, String>> {
    let path = format!("{}/tests/data/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let mut rows = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header: Vec<String> = rows.next().unwrap().collect();
    rows.map(|row| header.iter().cloned().zip(row).collect()).collect()
}

/// A file of data that may not be copied into the project. A test that reads one is `#[ignore]`d,
/// and `cargo xtask test` runs it if `DDZ_SHARED_DATA` is set.
pub fn shared_path(name: &str) -> String {
    std::env::var("DDZ_SHARED_DATA").expect("DDZ_SHARED_DATA names a folder") + "/" + name
}

pub fn hand(text: &str) -> Hand {
    text.parse().unwrap()
}

/// The position in a row of an open-hand case file.
pub fn case_position(row: &HashMap<String, String>) -> Position {
    let seats = ["seat0", "seat1", "seat2"].into_iter().filter_map(|seat| row.get(seat));
    let hands: Vec<Hand> = seats.filter(|text| !text.is_empty()).map(|text| hand(text)).collect();
    let turn = row.get("turn").map_or(0, |turn| turn.parse().unwrap());
    let wild =
        row.get("wild").map(|rank| Rules::STANDARD.with_wild(rank.parse().unwrap()).unwrap());
    let handicap = row.get("handicap").map_or(0, |cards| cards.parse().unwrap());
    Setup::new(wild.unwrap_or(Rules::STANDARD), &hands)
        .turn(turn)
        .handicap(handicap)
        .build()
        .unwrap()
}

/// A property test that runs the same `cases` every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2015), failure_persistence: None, ..Config::default() }
}

/// A built-in rule set with no, a few or many switches flipped.
pub fn random_rules(rng: &mut Rng) -> Rules {
    let base = Rules::NAMED[rng.usize(..Rules::NAMED.len())].1;
    let flip_chance = [0.0, 0.1, 0.5][rng.usize(..3)];
    let on = Switch::ALL.iter().filter(|&&switch| base.allows(switch) != (rng.f64() < flip_chance));
    Rules::from_switches(on.copied())
}

/// `rules` with a wild rank, most often one of which `cards` has several.
pub fn with_wild_from(rng: &mut Rng, rules: Rules, cards: Hand) -> Rules {
    let suited = cards.cards().chain([Rank::TWO]).filter(|rank| !rank.is_joker());
    rules.with_wild(rng.choice(suited.collect::<Vec<_>>()).unwrap()).unwrap()
}

/// Hands of these sizes from one deck. Half the time the deck is cut down to a few neighbouring
/// ranks, which makes dense hands: bombs, airplanes and chains.
pub fn random_hands(rng: &mut Rng, sizes: &[usize]) -> Vec<Hand> {
    let mut deck: Vec<Rank> = Hand::DECK.cards().collect();
    if rng.bool() {
        deck.rotate_left(4 * rng.usize(..14));
        deck.truncate(sizes.iter().sum::<usize>() + rng.usize(..10));
    }
    rng.shuffle(&mut deck);
    if rng.u8(..4) == 0 {
        // Deal whole ranks, so that one hand gets the trios and fours.
        let mut order: Vec<usize> = (0..Rank::COUNT).collect();
        rng.shuffle(&mut order);
        deck.truncate(sizes.iter().sum());
        deck.sort_by_key(|rank| order[rank.index()]);
    }
    sizes.iter().map(|&size| Hand::from_cards(deck.drain(..size)).unwrap()).collect()
}

/// Two or three seats of up to `most` cards each, any mover, and often a play on the table.
pub fn random_position(rng: &mut Rng, seats: usize, most: usize) -> Position {
    let rules = random_rules(rng);
    let mut sizes: Vec<usize> =
        (0..seats).map(|_| rng.usize(1..=most).max(rng.usize(1..=most))).collect();
    sizes.push(rng.usize(1..=6));
    let hands = random_hands(rng, &sizes);
    let turn = rng.usize(..seats);
    let mut setup = Setup::new(rules, &hands[..seats]).turn(turn);
    if rng.bool() {
        let table = rng.choice(rules.plays(hands[seats], None)).unwrap();
        setup = setup.table(table).table_by((turn + rng.usize(1..seats)) % seats);
    }
    setup.build().unwrap()
}

/// The same cards, half the time with one of their ranks wild, and half the time with a handicap if
/// there are two seats.
pub fn in_some_variant(position: Position, rng: &mut Rng) -> Position {
    let (hands, mut rules) = (position.hands(), position.rules());
    if rng.bool() {
        let cards: Vec<Rank> = Hand::combine(hands).unwrap().cards().collect();
        rules = rules.with_wild(rng.choice(cards).unwrap()).unwrap_or(rules);
    }
    let handicap = if hands.len() == 2 && rng.bool() { rng.usize(..hands[1].len()) } else { 0 };
    let mut setup = Setup::new(rules, hands).turn(position.turn()).handicap(handicap);
    if let Some((table, seat)) = position.table().zip(position.table_by()) {
        let readings: Vec<_> = rules.readings(table.cards()).collect();
        let Some(table) = rng.choice(readings) else { return position };
        setup = setup.table(table).table_by(seat);
    }
    setup.build().unwrap()
}

pub fn after(position: &Position, chosen: Move) -> Position {
    let mut next = *position;
    next.play(chosen).unwrap();
    next
}

/// Who wins, by trying every move with no shortcut but a memo of whole positions.
pub fn plain_winner(position: &Position, memo: &mut HashMap<Position, Side>) -> Side {
    if let Some(winner) = position.winner().or_else(|| memo.get(position).copied()) {
        return winner;
    }
    let side = position.side();
    let mut moves = position.moves().into_iter();
    let wins = moves.any(|chosen| plain_winner(&after(position, chosen), memo) == side);
    let winner = if wins { side } else { side.other() };
    memo.insert(*position, winner);
    winner
}

/// Values for one goal, by minimax with no shortcut but a memo of whole positions.
pub struct Minimax {
    goal: Goal,
    memo: HashMap<Position, i32>,
}

impl Minimax {
    pub fn new(goal: Goal) -> Minimax {
        Minimax { goal, memo: HashMap::new() }
    }

    /// For the side to move.
    pub fn value(&mut self, position: &Position) -> i32 {
        if let Some(winner) = position.winner() {
            let losers = position.hands().iter().enumerate().filter(|it| Side::of(it.0) != winner);
            let cards = losers.map(|(_, hand)| hand.len() as i32).sum();
            let worth = if self.goal == Goal::Margin { cards } else { 1 };
            return if winner == position.side() { worth } else { -worth };
        }
        if let Some(&value) = self.memo.get(position) {
            return value;
        }
        let moves = position.moves().into_iter();
        let value = moves.map(|chosen| self.of_move(position, chosen)).max().unwrap();
        self.memo.insert(*position, value);
        value
    }

    pub fn of_move(&mut self, position: &Position, chosen: Move) -> i32 {
        let next = after(position, chosen);
        let doubles =
            self.goal == Goal::Points && chosen.play().is_some_and(|it| it.kind().is_bomb());
        let value = self.value(&next) << u8::from(doubles);
        if next.side() == position.side() { value } else { -value }
    }
}
