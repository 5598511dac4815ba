//! Every technique of the open-hand search, on and off, against plain exhaustive search.
//!
//! `DDZ_DEALS` sets how many deals are tried. The default is a quick slice.

mod common;

use std::collections::HashMap;
use std::sync::{Condvar, Mutex};
use std::thread::ThreadId;
use std::time::Duration;

use common::{
    Minimax, after, in_some_variant, plain_winner, random_hands, random_position, random_rules,
};
use ddz::solve::lab::{Claim, Technique, claims_of_search, claims_without_search};
use ddz::solve::{Goal, Solution, Solver, Verdict};
use ddz::{Budget, Hand, Position, Rank, Rules, Setup, Side};
use fastrand::Rng;

/// The deal and the ends of a few random lines from it. They share cards, so what is proved of one
/// gets applied to the others: that is where an unsound rule would show.
fn related_positions(deal: Position, rng: &mut Rng) -> Vec<Position> {
    let mut positions = vec![deal];
    for _ in 0..200 {
        let from = positions[rng.usize(..positions.len()).min(rng.usize(..positions.len()))];
        let next = after(&from, rng.choice(from.moves()).unwrap());
        if next.winner().is_none() && !positions.contains(&next) {
            positions.push(next);
        }
    }
    positions
}

fn small_deal(rng: &mut Rng) -> Position {
    let sizes = if rng.usize(..4) == 0 { [(2, 11), (3, 7)] } else { [(2, 8), (3, 5)] };
    let (seats, most) = sizes[rng.usize(..2)];
    random_position(rng, seats, most)
}

/// One seat holds three trios in a row, and wings that may be the trio next to them.
fn long_airplane_deal(rng: &mut Rng) -> Position {
    let low = rng.usize(1..9);
    let mut counts = [0; Rank::COUNT];
    counts[low..low + 3].fill(3);
    counts[if rng.bool() { low - 1 } else { low + 3 }] = rng.u8(1..=3);
    let held = Hand::from_counts(counts).unwrap();
    let mut cards: Vec<Rank> = held.cards().collect();
    let mut deck: Vec<Rank> = Hand::DECK.checked_sub(held).unwrap().cards().collect();
    rng.shuffle(&mut deck);
    cards.extend(deck.drain(..rng.usize(12..=14) - cards.len()));
    let mut hands = vec![Hand::from_cards(cards).unwrap()];
    for _ in 0..rng.usize(1..=2) {
        hands.push(Hand::from_cards(deck.drain(..rng.usize(1..=3))).unwrap());
    }
    rng.shuffle(&mut hands);
    Setup::new(random_rules(rng), &hands).turn(rng.usize(..hands.len())).build().unwrap()
}

/// A few high cards against long hands, which gives ambushes, and proofs with high ceilings.
fn lopsided_deal(rng: &mut Rng) -> Position {
    let mut deck: Vec<Rank> = Hand::DECK.cards().collect();
    let mut high = deck.split_off(rng.usize(36..48));
    rng.shuffle(&mut high);
    let mut short: Vec<Rank> = high.drain(..rng.usize(1..=3)).collect();
    // Few ranks make for chains.
    deck.drain(..rng.usize(..12));
    deck.extend(high.drain(..rng.usize(..3)));
    rng.shuffle(&mut deck);
    short.extend(deck.drain(..rng.usize(..=3)));
    let mut hands = vec![Hand::from_cards(short).unwrap()];
    for &most in [&[13][..], &[8, 7], &[10, 4]][rng.usize(..3)] {
        hands.push(Hand::from_cards(deck.drain(..rng.usize(most - 3..=most))).unwrap());
    }
    rng.shuffle(&mut hands);
    Setup::new(random_rules(rng), &hands).turn(rng.usize(..hands.len())).build().unwrap()
}

fn any_deal(seed: u64, rng: &mut Rng) -> Position {
    match seed % 8 {
        7 => long_airplane_deal(rng),
        5 | 6 => lopsided_deal(rng),
        _ => small_deal(rng),
    }
}

fn deals() -> u64 {
    std::env::var("DDZ_DEALS").map_or(300, |count| count.parse().unwrap())
}

/// Holds the verdict and the winning move to plain search.
fn check(solution: Solution, position: &Position, memo: &mut HashMap<Position, Side>, name: &str) {
    let after_move = solution.winning.map(|chosen| plain_winner(&after(position, chosen), memo));
    let expected = match plain_winner(position, memo) == position.side() {
        true => (Verdict::Win, Some(position.side())),
        false => (Verdict::Lose, None),
    };
    assert_eq!((solution.verdict, after_move), expected, "{name}: {position:?}");
}

fn solvers() -> Vec<(String, Solver)> {
    let each_off =
        Technique::ALL.map(|off| (format!("without {off:?}"), Solver::new().without(off)));
    let all_off = Technique::ALL.into_iter().fold(Solver::new(), Solver::without);
    let mut solvers =
        vec![("with all".to_owned(), Solver::new()), ("with none".to_owned(), all_off)];
    solvers.extend(each_off);
    solvers
}

#[test]
fn no_technique_changes_a_verdict() {
    let mut solvers = solvers();
    let mut checked = 0;
    for seed in 0..deals() {
        let (memo, rng) = (&mut HashMap::new(), &mut Rng::with_seed(seed));
        for position in related_positions(any_deal(seed, rng), rng) {
            for (name, solver) in &mut solvers {
                check(solver.solve(&position, &Budget::unlimited()), &position, memo, name);
            }
            checked += 1;
        }
    }
    println!("{checked} positions from {} deals, each with {} settings", deals(), solvers.len());
}

/// A deal for a goal, in some variant. Half have a few ranks only, for bombs and wild cards.
fn valued_deal(seed: u64, rng: &mut Rng) -> (Position, Goal) {
    let seats = rng.usize(2..=3);
    let deal = match seed % 8 {
        0..4 => random_position(rng, seats, if seats == 2 { 8 } else { 5 }),
        4..7 => bombs_deal(seats, rng),
        _ => controls_deal(rng),
    };
    (in_some_variant(deal, rng), Goal::ALL[rng.usize(..Goal::ALL.len())])
}

/// Most seats hold a four, a trio or the jokers.
fn bombs_deal(seats: usize, rng: &mut Rng) -> Position {
    let mut ranks: Vec<Rank> = Rank::all().take(14).collect();
    rng.shuffle(&mut ranks);
    let group = |rank: Rank| match rank == Rank::SMALL_JOKER {
        true => vec![rank, Rank::BIG_JOKER],
        false => vec![rank; [4, 4, 3, 2][rng.usize(..4)]],
    };
    let mut hands: Vec<Vec<Rank>> = ranks.drain(..seats).map(group).collect();
    let mut deck: Vec<Rank> = Hand::DECK.cards().filter(|it| ranks[..5].contains(it)).collect();
    rng.shuffle(&mut deck);
    hands.iter_mut().for_each(|hand| hand.extend(deck.drain(..rng.usize(..=8 - 2 * seats))));
    let hands: Vec<Hand> = hands.into_iter().map(|it| Hand::from_cards(it).unwrap()).collect();
    let rules = if rng.bool() { Rules::STANDARD } else { random_rules(rng) };
    Setup::new(rules, &hands).turn(rng.usize(..seats)).build().unwrap()
}

#[test]
fn no_technique_changes_a_value() {
    let mut solvers = solvers();
    for seed in 0..deals() / 5 {
        let rng = &mut Rng::with_seed(seed);
        let (deal, goal) = valued_deal(seed, rng);
        let mut minimax = Minimax::new(goal);
        for position in related_positions(deal, rng) {
            for (name, solver) in &mut solvers {
                let found = solver.value(&position, goal, &Budget::unlimited());
                let value = minimax.value(&position);
                assert_eq!(found.bounds.value(), Some(value), "{name}, {goal}: {position:?}");
                assert_eq!(
                    minimax.of_move(&position, found.best[0]),
                    value,
                    "{name}: {position:?}"
                );
            }
        }
    }
}

/// Whether the landlord's value is `least` or more, by plain search.
fn landlord_gets(
    position: &Position,
    goal: Goal,
    least: i32,
    memo: &mut HashMap<(Position, i32), bool>,
) -> bool {
    let is_landlord = position.side() == Side::Landlord;
    if position.winner().is_some() {
        return Minimax::new(goal).value(position) * if is_landlord { 1 } else { -1 } >= least;
    }
    if let Some(&known) = memo.get(&(*position, least)) {
        return known;
    }
    let mut results = position.moves().into_iter().rev().map(|chosen| {
        let least = -(-least).div_euclid(goal.factor(chosen));
        landlord_gets(&after(position, chosen), goal, least, memo)
    });
    let gets = if is_landlord { results.any(|it| it) } else { results.all(|it| it) };
    memo.insert((*position, least), gets);
    gets
}

/// Holds `claims`, which have one goal, to plain search, and counts them.
fn check_claims(claims: &[Claim]) -> u64 {
    let memo = &mut HashMap::new();
    for (position, goal, side, least) in claims {
        let holds = match side {
            Side::Landlord => landlord_gets(position, *goal, *least, memo),
            Side::Peasants => !landlord_gets(position, *goal, 1 - least, memo),
        };
        assert!(holds, "{side:?} should get {least} {goal}: {position:?}");
    }
    claims.len() as u64
}

#[test]
fn a_proof_wins_every_position_that_it_claims() {
    let mut checked = 0;
    for seed in 0..deals() {
        let rng = &mut Rng::with_seed(seed);
        let (deal, goal) =
            if seed % 3 == 0 { valued_deal(seed, rng) } else { (any_deal(seed, rng), Goal::Win) };
        checked += check_claims(&claims_of_search(&related_positions(deal, rng), goal, seed));
    }
    println!("{checked} claims of searches");
    assert!(checked > 100 * deals(), "only {checked} claims");
}

/// Hands of whole singles and pairs from a few ranks, with the highest for one seat.
fn controls_deal(rng: &mut Rng) -> Position {
    let (low, mut deck) = (rng.usize(..8), Hand::DECK);
    let mut deal = |groups: usize, ranks: std::ops::Range<usize>, hand: Hand, rng: &mut Rng| {
        (0..groups).fold(hand, |hand, _| {
            let rank = Rank::new(rng.usize(ranks.clone())).unwrap();
            let group = Hand::from_cards(vec![rank; [1, 1, 1, 2, 2, 2, 2, 4][rng.usize(..8)]]);
            let Some((group, left)) = group.ok().and_then(|it| Some((it, deck.checked_sub(it)?)))
            else {
                return hand;
            };
            deck = left;
            Hand::combine(&[hand, group]).unwrap()
        })
    };
    let high = deal(rng.usize(1..=2), 10..15, Hand::EMPTY, rng);
    let mut hands = vec![deal(rng.usize(..=3), 0..12, high, rng)];
    for &most in [&[6][..], &[4, 3]][rng.usize(..2)] {
        let middle = deal(rng.usize(2..=most), low..low + 5, Hand::EMPTY, rng);
        hands.push(deal(rng.usize(..=1), 9..15, middle, rng));
    }
    let rules = if rng.bool() { Rules::STANDARD } else { random_rules(rng) };
    let turn = rng.usize(..hands.len());
    Setup::new(rules, &hands).turn(turn).build().unwrap_or_else(|_| controls_deal(rng))
}

#[test]
fn instant_wins_and_ambushes_win_every_position_that_they_claim() {
    let mut checked = 0;
    for seed in 0..100 * deals() {
        let rng = &mut Rng::with_seed(seed);
        let deal = if seed % 8 == 0 { lopsided_deal(rng) } else { controls_deal(rng) };
        // Margins take plain search far longer.
        let (deal, goal) = match seed % 16 {
            1 if seed % 64 == 1 => (in_some_variant(deal, rng), Goal::Margin),
            1 | 2 => (in_some_variant(deal, rng), Goal::Win),
            _ => (deal, Goal::Win),
        };
        checked += check_claims(&claims_without_search(&deal, goal, seed));
    }
    println!("{checked} claims made without search");
    assert!(checked > 20 * deals(), "only {checked} claims");
}

#[test]
fn every_kernel_visits_the_same_nodes() {
    let budget = Budget::unlimited().with_nodes(3_000);
    for (seed, sizes) in [&[20, 17][..], &[20, 17, 17]].into_iter().cycle().take(12).enumerate() {
        let rng = &mut Rng::with_seed(seed as u64);
        let position = Position::new(random_rules(rng), &random_hands(rng, sizes)).unwrap();
        let solve = |steps| Solver::new().with_older_kernel(steps).solve(&position, &budget);
        assert_eq!([solve(1), solve(2)], [solve(0); 2], "{position:?}");
    }
}

/// Makes threads take turns node by node, however few cores there are.
#[derive(Default)]
struct Turns {
    /// The thread that came last, and how often that has changed.
    latest: Mutex<(Option<ThreadId>, usize)>,
    changed: Condvar,
}

impl Turns {
    /// Waits for another thread to come here, unless it seems to have finished.
    fn give_way(&self) {
        let own = Some(std::thread::current().id());
        let mut latest = self.latest.lock().unwrap();
        *latest = (own, latest.1 + usize::from(latest.0 != own));
        self.changed.notify_all();
        let patience = Duration::from_millis(2);
        drop(self.changed.wait_timeout_while(latest, patience, |latest| latest.0 == own));
    }
}

#[test]
fn threads_that_share_a_search_agree_with_plain_search() {
    let mut shared = 0;
    for seed in 0..deals() / 2 {
        let (memo, rng) = (&mut HashMap::new(), &mut Rng::with_seed(seed));
        let seats = rng.usize(2..=3);
        let hands = random_hands(rng, &[if seats == 2 { 10 } else { 6 }; 3][..seats]);
        let position = Position::new(random_rules(rng), &hands).unwrap();
        let mut solver = Solver::new().with_threads(rng.usize(2..=3)).with_threads_in_step();
        if rng.bool() {
            // Poor guesses make for longer searches, which the threads leave and take up more.
            solver = solver.without(Technique::Network);
        }
        let turns = Turns::default();
        let in_turn = |_| {
            turns.give_way();
            false
        };
        let solution = solver.solve(&position, &Budget::unlimited().with_stop(&in_turn));
        check(solution, &position, memo, "threads");
        shared += u64::from(turns.latest.into_inner().unwrap().1 >= 10);
    }
    assert!(shared >= deals() / 10, "threads shared only {shared} searches");
}
