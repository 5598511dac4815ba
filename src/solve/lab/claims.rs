//! Draws positions that a search's proofs claim to settle. A search looks up few of those, so its
//! verdicts alone would seldom show a claim that goes too far.

use std::ops::ControlFlow::Break;

use fastrand::Rng;

use crate::budget::Budget;
use crate::cards::{Hand, Rank};
use crate::game::{Position, Setup, Side};
use crate::rules::{Body, Play};
use crate::solve::facts::Facts;
use crate::solve::instant::{ambush, leader_runs_out};
use crate::solve::memory::CACHE_LIMIT;
use crate::solve::node::{Bar, Node};
use crate::solve::search::Worker;
use crate::solve::strategy::{Strategy, loser_index};
use crate::solve::transpositions::Status;
use crate::solve::{Goal, Solver};
use crate::split::Splitter;

/// The positions drawn for each proof.
const DRAWS: usize = 4;

/// A position, a goal, a side, and the least value that it is claimed to get.
pub type Claim = (Position, Goal, Side, i32);

/// Solves `positions`, which follow from the first, and draws claims of every proof made on the way.
pub fn claims_of_search(positions: &[Position], goal: Goal, seed: u64) -> Vec<Claim> {
    let Some(first) = positions.first() else { return Vec::new() };
    let mut solver = Solver::new();
    solver.rules = first.rules();
    solver.workers.push(Worker::new(first.rules(), CACHE_LIMIT));
    solver.workers[0].trace = Some(Vec::new());
    for position in positions {
        solver.value(position, goal, &Budget::unlimited());
    }
    let visits = solver.workers[0].trace.take().unwrap_or_default();
    let proofs = visits.into_iter().filter_map(|visit| match visit.after {
        Status::Solved(strategy) => Some((visit.before.node, strategy)),
        Status::Open { .. } => None,
    });
    draw(first, goal, proofs, seed)
}

/// The same for instant wins and ambushes alone. A search tries an ambush only where it expects one,
/// which is seldom where it just fails.
pub fn claims_without_search(position: &Position, goal: Goal, seed: u64) -> Vec<Claim> {
    let (rules, node) = (position.rules(), Node::new(position));
    let (mut splitter, slacks) = (Splitter::new(rules.without_wild()), [0, position.handicap(), 0]);
    let mut proofs = Vec::new();
    for seat in (0..node.seats.into()).filter(|_| node.is_lead()) {
        let (hand, slack) = (node.hands[seat], slacks[seat] as u8);
        let facts = Facts::new(&mut splitter, hand, rules.wild(), slack, &mut Vec::new());
        let found = match Side::of(seat) == node.side() {
            true if seat != node.mover() => None,
            true => leader_runs_out(rules, &node, &facts, &node),
            false => ambush(rules, seat, &facts, node.enemies(seat)),
        };
        let is_enough = |it: &Strategy| seat > 0 || it.margin(&node) > position.handicap();
        proofs.extend(found.filter(is_enough).map(|strategy| (node, strategy)));
    }
    draw(position, goal, proofs, seed)
}

fn draw(
    first: &Position,
    goal: Goal,
    proofs: impl IntoIterator<Item = (Node, Strategy)>,
    seed: u64,
) -> Vec<Claim> {
    let rng = &mut Rng::with_seed(seed);
    let draws = proofs.into_iter().flat_map(|proof| [proof; DRAWS]);
    let drawn = |(node, strategy): (Node, Strategy)| {
        let (position, winner) = (position_of(first, &node, strategy, rng)?, strategy.winner());
        let cards = node.bar.slacks(0).into_iter().fold(0, u8::max);
        let mut worth = (1 + i32::from(cards)) << node.bar.bombs();
        let least = if node.bar == Bar::NONE || node.bar.claimant() == winner {
            if goal == Goal::Margin {
                worth = worth.max(strategy.margin(&Node::new(&position)) as i32);
            }
            worth
        } else {
            goal.above(-worth)
        };
        Some((position, goal, winner, least))
    };
    draws.filter_map(drawn).collect()
}

/// None if the deck cannot supply what is drawn.
fn position_of(
    first: &Position,
    node: &Node,
    strategy: Strategy,
    rng: &mut Rng,
) -> Option<Position> {
    let (rules, winner) = (first.rules(), strategy.winner());
    let slack = match node.seats == 3 && winner == Side::Landlord {
        true => 0,
        false => node.bar.slacks(first.handicap() as u8)[winner.other() as usize],
    };
    let mut hands = node.hands[..node.seats.into()].to_vec();
    for (seat, hand) in hands.iter_mut().enumerate() {
        if Side::of(seat) != winner {
            let loser = loser_index(seat);
            let fewest = usize::from(strategy.reaches[loser] + slack) + 1;
            *hand = part_of(strategy.ceilings[loser], fewest, rng);
        } else if strategy.helper() == Some(seat) {
            *hand = part_of(first.hands()[seat], 1, rng).union(strategy.helper_uses);
        }
    }
    let mut setup = Setup::new(rules, &hands).turn(node.mover()).handicap(first.handicap());
    if let Some(table) = node.table_play(rules) {
        let tops = rules.body_tops(Hand::DECK, table.kind(), table.body.length);
        let top = rng.choice(tops.and(strategy.tops.ranks()).collect::<Vec<_>>())?;
        let (body, spare) =
            (Body { top, ..table.body }, Hand::DECK.minus(Hand::combine(&hands).ok()?));
        let kickers = rules.kicker_sets(spare, body, &mut Break).break_value()?;
        let cards = match table.wild {
            Some(wild) => Hand::of(top, 3).plus(Hand::of(wild, 1)),
            None => body.with(kickers).cards(),
        };
        let is_meant = |play: &Play| Node::table_of(rules, *play) == Body { top, ..node.table };
        setup = setup.table(rules.readings(cards).find(is_meant)?).table_by(node.owner.into());
    }
    setup.build().ok()
}

/// At least `fewest` of these cards, and most often just so many or all.
fn part_of(hand: Hand, fewest: usize, rng: &mut Rng) -> Hand {
    let mut cards: Vec<Rank> = hand.cards().collect();
    rng.shuffle(&mut cards);
    let sizes = [fewest, cards.len(), rng.usize(fewest..=cards.len())];
    cards.truncate(sizes[rng.usize(..sizes.len())]);
    cards.into_iter().fold(Hand::EMPTY, |part, rank| part.plus(Hand::of(rank, 1)))
}
