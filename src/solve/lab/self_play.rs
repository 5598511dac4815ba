//! Makes training data: the network plays random deals, and the solver labels their endings.

use fastrand::Rng;

use super::Weights;
use super::samples::{Label, Samples, labelled};
use crate::budget::Budget;
use crate::cards::{Hand, Rank};
use crate::game::{Move, Position, Setup, Side};
use crate::net::Plain;
use crate::net::math::chance;
use crate::rules::Rules;
use crate::solve::cache::HandCache;
use crate::solve::choice::{Child, for_side};
use crate::solve::covers::Miss;
use crate::solve::guide::{Forecast, Network};
use crate::solve::memory::CACHE_LIMIT;
use crate::solve::moves::Candidates;
use crate::solve::node::{Node, Successors};
use crate::solve::search::Worker;
use crate::solve::search::trace::Observation;
use crate::solve::technique::Techniques;
use crate::solve::{Solver, Verdict};

const RULES: Rules = Rules::STANDARD;
/// How much of a large position's label comes from later in the game, not from its best move.
const HINDSIGHT: f32 = 0.8;
/// The largest budget for solving a position.
const MOST_NODES: f32 = 100_000.0;

/// A turn of a game.
struct Turn {
    position: Position,
    /// The chance of a landlord win after the best move.
    chance: f32,
    /// The nodes that the best move is expected to take.
    cost: f32,
    played_best: bool,
}

/// Plays `games` seeded deals. Each is solved backwards from its end until a position takes more
/// than its budget, which is near `nodes` for most games and far more for a few.
pub fn self_play(weights: &Weights, games: usize, nodes: u64, seed: u64) -> Samples {
    let mut rng = Rng::with_seed(seed);
    let mut solver = Solver::new().with_weights(weights);
    solver.workers.push(Worker::new(RULES, CACHE_LIMIT));
    let mut cache = HandCache::new(RULES, CACHE_LIMIT / 8);
    let mut samples = Samples::default();
    for _ in 0..games {
        let mut turns = play(&weights.0, &mut cache, &mut rng);
        let limit = (nodes as f32 * rng.f32().powf(-1.15)).min(MOST_NODES);
        // Most games start with empty tables on a position of some size, as a user's would.
        if rng.f32() < 0.75
            && let Some(start) = turns.iter().position(|turn| turn.cost < limit / 2.0)
        {
            turns.truncate(start + 1);
        }
        solver.game = None;
        solver.workers[0].trace = Some(Vec::new());
        let mut notes = label(&mut solver, &turns, limit as u64);
        notes.extend(labelled(solver.workers[0].trace.take().unwrap_or_default()));
        for (observation, label) in notes.iter().filter(|(_, label)| rng.f32() < label.weight()) {
            samples.add(&weights.0, &mut cache, observation, *label);
        }
    }
    samples
}

fn label(solver: &mut Solver, turns: &[Turn], limit: u64) -> Vec<(Observation, Label)> {
    let mut notes = Vec::new();
    let (mut solving, mut later) = (true, None);
    for (index, turn) in turns.iter().enumerate().rev() {
        let side = turn.position.side();
        let verdict = match solving {
            true => solver.solve(&turn.position, &Budget::unlimited().with_nodes(limit)).verdict,
            false => Verdict::Unknown,
        };
        solving = verdict != Verdict::Unknown;
        let chance = match later {
            _ if solving => f32::from((verdict == Verdict::Win) == (side == Side::Landlord)),
            Some(later) if turn.played_best => HINDSIGHT * later + (1.0 - HINDSIGHT) * turn.chance,
            _ => turn.chance,
        };
        later = Some(chance);
        // The search looks through the covers of whichever side moved before.
        let looked_for = turns[index.saturating_sub(1)].position.side();
        let (node, hint) = (Node::new(&turn.position), (looked_for, Miss::NoList));
        let observation = Observation { node, hint, records: Default::default() };
        notes.push((observation, Label::Estimated { chance }));
    }
    notes
}

fn play(network: &Network, cache: &mut HandCache, rng: &mut Rng) -> Vec<Turn> {
    let mut turns = Vec::new();
    let Some(mut position) = close_deal(network, cache, rng) else { return turns };
    loop {
        let (node, side) = (Node::new(&position), position.side());
        let mut candidates = Candidates::default();
        if candidates.list(RULES, Techniques::default(), &node).is_some() {
            turns.push(Turn {
                position,
                chance: f32::from(side == Side::Landlord),
                cost: 1.0,
                played_best: true,
            });
            return turns;
        }
        if position.table().is_some() && candidates.moves.len() == 1 {
            position = position.after(Move::Pass);
            continue;
        }
        let successors = Successors::new(RULES, &node);
        let rated = |chosen| {
            let mut child = Child::new(chosen, successors.after(chosen));
            child.expect(side, forecast(network, cache, &child.node, side));
            child
        };
        let children: Vec<Child> = candidates.moves.into_iter().map(rated).collect();
        let best_odds = children.iter().map(|child| child.odds).fold(f32::MIN, f32::max);
        let rating = |child: &Child| if best_odds > 0.0 { child.score(1.0) } else { child.odds };
        let Some(best) = children.iter().max_by(|a, b| rating(a).total_cmp(&rating(b))) else {
            return turns;
        };
        // The side that is well ahead errs more, which keeps games close.
        let errs = rng.f32() < if best_odds > 2.0 { 0.2 } else { 0.1 };
        let played = if errs { &children[rng.usize(..children.len())] } else { best };
        let (chance, played_best) =
            (chance(for_side(side, best_odds)), played.odds > best_odds - 0.1);
        turns.push(Turn { position, chance, cost: best.cost, played_best });
        position = position.after(played.chosen);
    }
}

/// The guess when `side` has no covers yet.
fn forecast(network: &Network, cache: &mut HandCache, node: &Node, side: Side) -> Forecast {
    network.forecast(Plain, RULES, node, cache.all(Plain, network, node), (side, Miss::NoList))
}

/// A deal that is likely to be close, since the close ones are the slow ones.
fn close_deal(network: &Network, cache: &mut HandCache, rng: &mut Rng) -> Option<Position> {
    let (seats, whole) = (if rng.f32() < 0.55 { 3 } else { 2 }, rng.f32() < 0.6);
    loop {
        let position = deal(rng, seats, whole)?;
        let odds = forecast(network, cache, &Node::new(&position), position.side()).odds;
        if rng.f32() < 0.03 + 4.0 * chance(odds) * chance(-odds) {
            return Some(position);
        }
    }
}

fn deal(rng: &mut Rng, seats: usize, whole: bool) -> Option<Position> {
    let mut deck: Vec<Rank> = Hand::DECK.cards().collect();
    rng.shuffle(&mut deck);
    let hands = [20, 17, 17][..seats].iter().map(|&most| {
        let size = if whole { most } else { rng.usize(7..=most) };
        Hand::from_cards(deck.drain(..size)).ok()
    });
    let hands = hands.collect::<Option<Vec<_>>>()?;
    let turn = if seats == 2 || !whole { rng.usize(..seats) } else { 0 };
    Setup::new(RULES, &hands).turn(turn).build().ok()
}
