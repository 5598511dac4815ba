//! Which move to search next, and for how long. None of this affects a verdict.
//!
//! A side that expects to win takes the move with the best chance for its cost, and leaves it
//! once its chance has fallen or its cost has risen well past the next best. A side in doubt takes
//! its likeliest move. One that looks lost has to have every move refuted, so it never switches.

use super::covers::{Located, Miss};
use super::guide::Forecast;
use super::node::Node;
use super::technique::{Technique, Techniques};
use crate::cards::Rank;
use crate::game::{Move, Side};
use crate::net::math::{chance, exp2, log2, odds};
use crate::rules::Play;

/// Below these log odds a side is taken to be lost.
pub(super) const LOST: f32 = -2.0;
/// Below these its moves are not even rated.
pub(super) const UNRATED: f32 = -3.5;
/// Above these a move is a likely win.
pub(super) const LIKELY: f32 = 2.0;
/// A move scores `log2(chance) - COST_WEIGHT * log2(cost)`.
const COST_WEIGHT: f32 = 0.3;
/// How far a move's score may fall below the next best before it is left: through a worse chance,
/// and through a higher cost.
const CHANCE_MARGIN: f32 = 0.5;
const COST_MARGIN: f32 = 0.5;
/// The share of the work already spent on a move that it is expected still to need.
const SPENT_WEIGHT: f32 = 0.5;
/// When the moves tried take some multiple of their guess, the guesses for all rise by this power
/// of it: the network errs alike on siblings.
const SHARED_ERROR: f32 = 0.4;
/// A side in doubt leaves a move whose log odds fall this far below the next best, unless the move
/// is expected to take too few nodes to be worth leaving.
const DOUBT_MARGIN: f32 = 0.3;
const WORTH_LEAVING: f32 = 100.0;
/// The fewest nodes that a move gets before it is left for its cost.
const SHORTEST_VISIT: f32 = 30.0;
/// A move that is taken up again gets at least this share of its work so far. Visits therefore
/// grow without bound, and the search ends even if the table forgets everything between them.
const REVISIT_SHARE: f32 = 0.3;

/// How a move stands to those that other threads are in, from the best to take to the worst.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contention {
    Free,
    /// Another thread is in it, and can be helped further down.
    Taken,
    /// The proof that another thread is making will probably cover it.
    Shadowed,
}

/// A move that has not been settled yet.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub chosen: Move,
    pub node: Node,
    /// Where covers were looked for, and how that went.
    pub lists: Located,
    pub miss: Miss,
    /// The log odds that the move wins.
    pub odds: f32,
    /// The nodes that it was expected to take.
    pub cost: f32,
    /// The nodes that it has taken.
    pub work: f32,
    /// Orders moves by how little they take from the hand.
    pub size: u16,
    pub contention: Contention,
}

impl Child {
    #[inline(always)]
    pub fn new(chosen: Move, node: Node) -> Child {
        let size = |play: Play| (play.cards().len() * Rank::COUNT + play.rank().index()) as u16;
        let size = chosen.play().map_or(0, size);
        Child {
            chosen,
            node,
            lists: Located::NOWHERE,
            miss: Miss::NoList,
            odds: 0.0,
            cost: 1.0,
            work: 0.0,
            size,
            contention: Contention::Free,
        }
    }

    #[inline(always)]
    pub fn expect(&mut self, side: Side, forecast: Forecast) {
        self.odds = for_side(side, forecast.odds).clamp(-30.0, 30.0);
        let work = |winner: Side| exp2(forecast.work[winner as usize].clamp(0.0, 30.0));
        // A move that starts to look lost is left long before it is refuted.
        let wasted = work(side.other()).min(2.0 * work(side));
        self.cost = work(side) + chance(-self.odds) * wasted;
    }

    /// `overrun` is the factor by which its guess is thought to be too low.
    #[inline(always)]
    pub fn score(&self, overrun: f32) -> f32 {
        log2(chance(self.odds)) - COST_WEIGHT * log2(self.remaining_cost(overrun))
    }

    #[inline(always)]
    fn remaining_cost(&self, overrun: f32) -> f32 {
        self.cost * overrun + SPENT_WEIGHT * self.work
    }
}

/// Turns the landlord's log odds into those of `side`, and back.
#[inline]
pub(super) fn for_side(side: Side, odds: f32) -> f32 {
    if side == Side::Landlord { odds } else { -odds }
}

/// When a visit to a node ends with the node still open.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The mover's log odds may range between these.
    pub low: f32,
    pub high: f32,
    /// Odds outside the range are ignored until the thread's node count reaches this.
    pub hold: u64,
    /// The visit ends when the thread's node count reaches this.
    pub stop: u64,
}

impl Window {
    pub const NONE: Window = Window { low: f32::MIN, high: f32::MAX, hold: 0, stop: u64::MAX };

    pub fn is_left(&self, nodes: u64, odds: f32) -> bool {
        nodes >= self.stop || nodes >= self.hold && (odds < self.low || odds > self.high)
    }

    /// The same window as the other side sees it.
    pub fn reversed(self) -> Window {
        Window { low: -self.high, high: -self.low, ..self }
    }
}

#[inline(always)]
pub(super) fn best_odds(children: &[Child]) -> f32 {
    // Unlike `f32::max`, this is one instruction.
    children.iter().fold(f32::MIN, |best, child| if child.odds > best { child.odds } else { best })
}

/// The index of the child to visit, and its window from the mover's side. `best_odds` is the
/// highest among `children`, of which there is at least one.
#[inline(always)]
pub(super) fn choose(
    techniques: Techniques,
    children: &[Child],
    best_odds: f32,
    mut window: Window,
    nodes: u64,
) -> (usize, Window) {
    let index = if best_odds < LOST && techniques.uses(Technique::SmallestFirst) {
        window.low = f32::MIN;
        smallest(children)
    } else if best_odds < 0.0 {
        likeliest(children, &mut window)
    } else {
        cheapest(children, &mut window, nodes)
    };
    if !techniques.uses(Technique::Switching) {
        return (index, Window::NONE);
    }
    window.high = window.high.max(children[index].odds);
    window.hold = window.hold.max(nodes + (children[index].work * REVISIT_SHARE) as u64);
    (index, window)
}

/// The proof against a larger hand goes on to cover the smaller ones.
#[inline(always)]
fn smallest(children: &[Child]) -> usize {
    let order = |child: &Child| (child.contention as u32) << 16 | u32::from(child.size);
    children.iter().enumerate().min_by_key(|(_, child)| order(child)).map_or(0, |(index, _)| index)
}

#[inline(always)]
fn likeliest(children: &[Child], window: &mut Window) -> usize {
    let (index, _, second) = best_two(children, |child| child.odds);
    let child = &children[index];
    window.low = window.low.min(child.odds);
    if second > LOST && child.remaining_cost(1.0) > WORTH_LEAVING {
        window.low = window.low.max(second - DOUBT_MARGIN);
    }
    index
}

#[inline(always)]
fn cheapest(children: &[Child], window: &mut Window, nodes: u64) -> usize {
    let tried = children.iter().filter(|child| child.work > 0.0);
    let (spent, guess) = tried
        .fold((0.0, f32::MAX), |(spent, guess), child| (spent + child.work, guess.min(child.cost)));
    let overrun = if spent > guess { exp2(SHARED_ERROR * log2(spent / guess)) } else { 1.0 };
    let (index, best, second) = best_two(children, |child| child.score(overrun));
    let (child, lead) = (&children[index], best - second);
    window.low = window.low.min(child.odds);
    if children.len() > 1 {
        window.low = window.low.max(odds(chance(child.odds) * exp2(-lead - CHANCE_MARGIN)));
        let growth = exp2(((lead + COST_MARGIN) / COST_WEIGHT).min(40.0)) - 1.0;
        let allowed = child.remaining_cost(overrun) * growth / SPENT_WEIGHT + SHORTEST_VISIT;
        window.stop = window.stop.min(nodes.saturating_add(allowed as u64));
    }
    index
}

/// The index and rating of the best child, and the rating of the next.
#[inline(always)]
fn best_two(children: &[Child], rating: impl Fn(&Child) -> f32) -> (usize, f32, f32) {
    let (mut index, mut best, mut second) = (0, f32::MIN, f32::MIN);
    for (at, rating) in children.iter().map(rating).enumerate() {
        if rating > best {
            (index, best, second) = (at, rating, best);
        } else {
            second = second.max(rating);
        }
    }
    (index, best, second)
}
