//! Trains the guide: it plays random deals, the solver labels their endings, and it is fitted to those.

use std::collections::HashMap;
use std::iter::once;

use fastrand::Rng;

use super::network::{BYTES, HEAD_STEP, HEAD_WIDTH, WORK_SCALE};
use super::{Forecast, Network, Prepared, WIDTH, features};
use crate::budget::Budget;
use crate::cards::{Hand, Rank};
use crate::game::{Move, Position, Setup, Side};
use crate::lab::{Gradient, Learner, Parameters, Recipe, TOP_ROWS};
use crate::net::math::chance;
use crate::net::{self, Layout, OUTPUTS, Outputs, Plain, ROW_STEP};
use crate::rules::Rules;
use crate::solve::cache::HandCache;
use crate::solve::choice::{Child, for_side};
use crate::solve::covers::Miss;
use crate::solve::lab::Weights;
use crate::solve::memory::CACHE_LIMIT;
use crate::solve::moves::Candidates;
use crate::solve::node::{Node, Successors};
use crate::solve::packing::Key;
use crate::solve::search::Worker;
use crate::solve::search::trace::{Observation, Visit};
use crate::solve::technique::Techniques;
use crate::solve::transpositions::Status;
use crate::solve::{Solver, Verdict};

const LAYOUT: Layout = Layout {
    rows: features::COUNT,
    width: WIDTH,
    units: HEAD_WIDTH,
    heads: features::SEATINGS,
    leak: 0.0,
};
const RECIPE: Recipe = Recipe {
    spreads: [0.075, 0.2, 0.2],
    warm_up: 100.0,
    weight_decay: 0.02,
    layer_limit: 127.0 * HEAD_STEP,
    leak: 0.02,
};
const BATCH: usize = 1024;
/// The scale, in bits, of the errors in guessing work, and how much they count beside the odds.
const WORK_SPREAD: f32 = 1.0;
const WORK_WEIGHT: f32 = 0.7;

/// How well a model did on the solved positions among some samples, each before it learnt from it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    /// The number of solved positions.
    pub solved: usize,
    /// How many of them it gave to the wrong side.
    pub wrong: usize,
    /// The sum of its errors in guessing the work, in bits.
    pub work_error: f64,
}

/// A network in training.
pub struct Model {
    learner: Learner<WIDTH, HEAD_WIDTH>,
    rounded: net::Network<WIDTH, HEAD_WIDTH>,
    rng: Rng,
}

impl Model {
    /// Starts from `weights`, or from seeded random ones.
    pub fn new(weights: Option<&Weights>, seed: u64) -> Model {
        let (rounded, mut rng) = (net::Network::zeroed(LAYOUT), Rng::with_seed(seed));
        let mut learner = Learner::new(&rounded, RECIPE, &mut rng);
        if let Some(mut bytes) = weights.map(|weights| weights.as_bytes().iter().copied()) {
            let mut byte = |_| bytes.next().unwrap_or_default();
            for (part, step) in parts_of_file(&mut learner.weights) {
                part.fill_with(|| match step {
                    Some(step) => f32::from(byte(0) as i8) * step,
                    None => f32::from_le_bytes(std::array::from_fn(&mut byte)),
                });
            }
        }
        Model { learner, rounded, rng }
    }

    /// The weights as they now stand, rounded for the solver.
    pub fn weights(&mut self) -> Weights {
        let mut bytes = Vec::with_capacity(BYTES);
        for (part, step) in parts_of_file(&mut self.learner.weights) {
            match step {
                Some(step) => bytes.extend(part.iter().map(|it| (it / step).round() as i8 as u8)),
                None => bytes.extend(part.iter().flat_map(|it| it.to_le_bytes())),
            }
        }
        Weights::from_bytes(bytes).expect("the parts make a whole file")
    }

    /// Makes one shuffled pass over `sets`, the learning rate falling from `rate` to a tenth of it.
    pub fn learn(&mut self, sets: &[Samples], rate: f32) -> Fit {
        let Model { learner, rounded, rng } = self;
        let mut order: Vec<(&[u16], Sample)> = (sets.iter())
            .flat_map(|set| {
                set.samples
                    .iter()
                    .map(|&it| (&set.features[it.start as usize..][..it.count.into()], it))
            })
            .collect();
        rng.shuffle(&mut order);
        let (mut fit, batches) = (Fit::default(), order.len() / BATCH);
        let (mut gathered, mut gradient) = (Vec::new(), Gradient::zeroed(rounded));
        for (index, batch) in order.chunks_exact(BATCH).enumerate() {
            learner.round_into(rounded);
            // Copying a batch together first lets its cache misses overlap.
            gathered.clear();
            batch.iter().for_each(|(features, _)| gathered.extend_from_slice(features));
            let mut rest = &gathered[..];
            for &(_, Sample { count, seating, label, .. }) in batch {
                let features = rest.split_off(..count.into()).unwrap_or_default();
                let loss = |outputs| output_errors(outputs, label, &mut fit);
                gradient.learn((rounded, learner), seating.into(), &[], [(features, loss)]);
            }
            learner.step(once(&mut gradient), rate * (1.0 - 0.9 * index as f32 / batches as f32));
        }
        fit
    }
}

/// The weights in the order of the file, each part with what a byte stands for if it is kept in bytes.
fn parts_of_file(
    Parameters { rows, layer, top }: &mut Parameters<WIDTH, HEAD_WIDTH>,
) -> impl Iterator<Item = (&mut [f32], Option<f32>)> {
    let layers = layer.numbers().chunks_mut(WIDTH * HEAD_WIDTH);
    let heads =
        layers.zip(top.numbers().chunks_mut(TOP_ROWS * HEAD_WIDTH)).flat_map(|(layer, top)| {
            [(layer, Some(HEAD_STEP)), (&mut top[..(TOP_ROWS - 1) * HEAD_WIDTH + OUTPUTS], None)]
        });
    once((rows.numbers(), Some(ROW_STEP))).chain(heads)
}

/// The slope of the loss at each output: cross-entropy on the odds, and on the work the likelihood
/// of a logistic error, which also suits work that is only known to be larger.
fn output_errors(outputs: Outputs, label: Label, fit: &mut Fit) -> Outputs {
    let logistic = |x: f32| 1.0 / (1.0 + (-x).exp());
    let guess = logistic(outputs[0]);
    let excess = |winner: Side, work: f32| outputs[1 + winner as usize] * WORK_SCALE - work;
    let chance_of_less = |winner: Side, work: f32| logistic(-excess(winner, work) / WORK_SPREAD);
    let weight = label.weight().max(1.0);
    let errors = match label {
        Label::Estimated { chance } => [guess - chance, 0.0, 0.0],
        Label::Unsolved { chance, work } => {
            // The work went into proving the likelier side's win, and says little of the other's.
            let (winner, sure) = if chance > 0.5 {
                (Side::Landlord, chance)
            } else {
                (Side::Peasants, 1.0 - chance)
            };
            let mut errors = [guess - chance, 0.0, 0.0];
            errors[1 + winner as usize] =
                -WORK_WEIGHT * (2.0 * sure - 1.0) * chance_of_less(winner, work);
            errors
        }
        Label::Solved { winner, work } => {
            let mut errors = [guess - f32::from(winner == Side::Landlord), 0.0, 0.0];
            errors[1 + winner as usize] = WORK_WEIGHT * (1.0 - 2.0 * chance_of_less(winner, work));
            fit.solved += 1;
            fit.wrong += usize::from(errors[0].abs() > 0.5);
            fit.work_error += f64::from(excess(winner, work).abs());
            errors
        }
    };
    errors.map(|error| error * weight)
}

/// A node counts for more the more work it took, since large nodes are rare and their choices
/// matter as much as those of all the small ones. One of this work, in bits, has weight 1.
const UNIT_WORK: f32 = 7.0;
const HEAVIEST: f32 = 4.0;

/// What is known of a position. Work is the base 2 logarithm of a node count, and a chance is that
/// of a landlord win.
#[derive(Clone, Copy)]
enum Label {
    Solved {
        winner: Side,
        work: f32,
    },
    /// The search left it open, so a proof takes more than this work. Without these the network
    /// would see only the proofs that turned out cheap.
    Unsolved {
        chance: f32,
        work: f32,
    },
    /// Too large to solve: the chance going by how the game went on.
    Estimated {
        chance: f32,
    },
}

impl Label {
    /// A label lighter than 1 is kept with that chance instead.
    fn weight(self) -> f32 {
        match self {
            Label::Solved { work, .. } | Label::Unsolved { work, .. } => {
                (0.75 * (work - UNIT_WORK)).exp2().min(HEAVIEST)
            }
            Label::Estimated { .. } => 1.0,
        }
    }
}

/// Each node that a search visited, as first seen and with what was last known of it.
fn labelled(trace: Vec<Visit>) -> Vec<(Observation, Label)> {
    let mut notes: Vec<(Observation, Label)> = Vec::new();
    // The place among the notes of each node that was left open.
    let mut open = HashMap::new();
    for Visit { before, after, work } in trace {
        let (key, work) = (Key::of(&before.node), (work as f32).log2());
        let label = match after {
            Status::Solved(strategy) => Label::Solved { winner: strategy.winner(), work },
            Status::Open { odds, .. } => {
                Label::Unsolved { chance: chance(odds.clamp(-30.0, 30.0)), work }
            }
        };
        match open.get(&key).and_then(|&place: &usize| notes.get_mut(place)) {
            Some(note) => note.1 = label,
            None => {
                if matches!(after, Status::Open { .. }) {
                    open.insert(key, notes.len());
                }
                notes.push((before, label));
            }
        }
    }
    notes
}

#[derive(Clone, Copy)]
struct Sample {
    start: u32,
    count: u16,
    seating: u8,
    label: Label,
}

/// Labelled positions, each reduced to its features.
#[derive(Default)]
pub struct Samples {
    features: Vec<u16>,
    samples: Vec<Sample>,
}

impl Samples {
    fn add(
        &mut self,
        network: &Network,
        cache: &mut HandCache,
        Observation { node, hint, records }: &Observation,
        label: Label,
    ) {
        let (start, cached) = (self.features.len(), cache.all(Plain, network, node));
        let hands = [0, 1, 2].map(|seat| Prepared { record: records[seat], ..*cached[seat] });
        let hands = hands.each_ref();
        let mut add = |feature| self.features.push(feature as u16);
        (0..3).for_each(|seat| features::of_hand(seat, hands[seat], &mut add));
        features::of_position(Plain, Rules::STANDARD, node, hands, *hint, add);
        let (count, seating) =
            ((self.features.len() - start) as u16, features::seating(node) as u8);
        self.samples.push(Sample { start: start as u32, count, seating, label });
    }
}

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
        if candidates.list(RULES, Techniques::default(), &node, 0).is_some() {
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
