//! Draws positions that a search's proofs claim to settle. A search looks up few of those, so its
//! verdicts alone would seldom show a claim that goes too far.

use fastrand::Rng;

use crate::budget::Budget;
use crate::cards::{Hand, Rank};
use crate::game::{Position, Setup, Side};
use crate::rules::{Body, Rules};
use crate::solve::Solver;
use crate::solve::facts::Facts;
use crate::solve::instant::{ambush, leader_runs_out};
use crate::solve::memory::CACHE_LIMIT;
use crate::solve::node::Node;
use crate::solve::search::Worker;
use crate::solve::strategy::{Strategy, loser_index};
use crate::solve::transpositions::Status;
use crate::split::Splitter;

/// The positions drawn for each proof.
const DRAWS: usize = 4;

/// A position, and the side that is claimed to win it.
pub type Claim = (Position, Side);

/// Solves `positions`, which follow from the first, and draws claims of every proof made on the way.
pub fn claims_of_search(positions: &[Position], seed: u64) -> Vec<Claim> {
    let Some(first) = positions.first() else { return Vec::new() };
    let mut solver = Solver::new();
    solver.rules = first.rules();
    solver.workers.push(Worker::new(first.rules(), CACHE_LIMIT));
    solver.workers[0].trace = Some(Vec::new());
    for position in positions {
        solver.solve(position, &Budget::unlimited());
    }
    let visits = solver.workers[0].trace.take().unwrap_or_default();
    let proofs = visits.into_iter().filter_map(|visit| match visit.after {
        Status::Solved(strategy) => Some((visit.before.node, strategy)),
        Status::Open { .. } => None,
    });
    draw(first, proofs, seed)
}

/// The same for instant wins and ambushes alone. A search tries an ambush only where it expects one,
/// which is seldom where it just fails.
pub fn claims_without_search(positions: &[Position], seed: u64) -> Vec<Claim> {
    let Some(first) = positions.first() else { return Vec::new() };
    let (rules, mut splitter) = (first.rules(), Splitter::new(first.rules()));
    let mut proofs = Vec::new();
    for node in positions.iter().map(Node::new).filter(Node::is_lead) {
        for seat in 0..node.seats.into() {
            let facts = Facts::new(&mut splitter, node.hands[seat], &mut Vec::new());
            let found = match Side::of(seat) == node.side() {
                true if seat != node.mover() => None,
                true => leader_runs_out(rules, &node, &facts, &Node::new(first)),
                false => ambush(rules, seat, &facts, node.enemies(seat)),
            };
            proofs.extend(found.map(|strategy| (node, strategy)));
        }
    }
    draw(first, proofs, seed)
}

fn draw(
    first: &Position,
    proofs: impl IntoIterator<Item = (Node, Strategy)>,
    seed: u64,
) -> Vec<Claim> {
    let (largest, rng) = (Node::new(first), &mut Rng::with_seed(seed));
    let draws = proofs.into_iter().flat_map(|proof| [proof; DRAWS]);
    let drawn = |(node, strategy): (Node, Strategy)| {
        Some((claim(first.rules(), &node, &largest, strategy, rng)?, strategy.winner()))
    };
    draws.filter_map(drawn).collect()
}

/// None if the deck cannot supply the table that is drawn.
fn claim(
    rules: Rules,
    node: &Node,
    largest: &Node,
    strategy: Strategy,
    rng: &mut Rng,
) -> Option<Position> {
    let mut hands = node.hands[..node.seats.into()].to_vec();
    for (seat, hand) in hands.iter_mut().enumerate() {
        if Side::of(seat) != strategy.winner() {
            let loser = loser_index(seat);
            *hand =
                part_of(strategy.ceilings[loser], usize::from(strategy.reaches[loser]) + 1, rng);
        } else if strategy.helper() == Some(seat) {
            *hand = part_of(largest.hands[seat], 1, rng).union(strategy.helper_uses);
        }
    }
    let mut setup = Setup::new(rules, &hands).turn(node.mover());
    if !node.is_lead() {
        let tops = rules.body_tops(Hand::DECK, node.table.kind, node.table.length);
        let top = rng.choice(tops.and(strategy.tops.ranks()).collect::<Vec<_>>())?;
        let (body, spare) =
            (Body { top, ..node.table }, Hand::DECK.minus(Hand::combine(&hands).ok()?));
        let kickers =
            rules.kicker_sets(spare, body, &mut std::ops::ControlFlow::Break).break_value()?;
        setup = setup.table(body.with(kickers)).table_by(node.owner.into());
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
