//! The work on one node: listing its children, rating them, and visiting those that stay open.

use super::{Context, Search};
use crate::game::Side;
use crate::solve::backup::{Refutation, going_out, never_bombing};
use crate::solve::choice::{Child, LIKELY, LOST, UNRATED, Window, best_odds, choose, for_side};
use crate::solve::covers::{Located, Losers, Miss};
use crate::solve::guide::Forecast;
use crate::solve::guide::features::Hint;
use crate::solve::instant::{ambush, leader_runs_out};
use crate::solve::kernel::Kernel;
use crate::solve::node::{Bar, Node, Successors};
use crate::solve::packing::Key;
use crate::solve::strategy::Strategy;
use crate::solve::technique::Technique;
use crate::solve::transpositions::Status;

impl<K: Kernel, const VARIANT: bool> Search<'_, K, VARIANT> {
    /// Lists the node's children from index `first` on, and returns the result if it is known.
    #[inline(always)]
    pub(super) fn expand(&mut self, node: &Node, first: usize, odds: f32) -> Option<Strategy> {
        let Context { rules, largest, slacks, techniques, memory, .. } = self.context();
        let node = &Self::node(node);
        if let Some(strategy) = never_bombing(rules, node, largest) {
            return Some(strategy);
        }
        // Only the covers of the side that is expected to win are worth looking through.
        let favourite = if odds < LOST { node.side().other() } else { node.side() };
        let [slack, losers_slack] =
            [node.side(), node.side().other()].map(|it| slacks[it as usize]);
        if let Some(last_play) = self.worker.candidates.list(rules, techniques, node, slack) {
            self.winning = last_play.into();
            return Some(
                going_out(rules, node, last_play, largest).sharing_slack(losers_slack, node),
            );
        }
        if node.is_lead() & (odds < 0.0)
            && techniques.uses(Technique::Ambushes)
            && let Some(strategy) = self.ambush(node)
        {
            return Some(strategy);
        }
        let successors = Successors::new(rules, node);
        // Siblings often fall to the same reply, whose lists are then still in the cache.
        if odds >= LOST
            && self.worker.candidates.moves.len() > 2
            && self.worker.candidates.moves.contains(&self.winning)
        {
            let next = successors.after(self.winning);
            if let Ok(strategy) =
                self.find_cover(&next, memory.covers.locate(&next, favourite), favourite, false)
            {
                return Some(self.win(node, self.winning, &next, strategy));
            }
        }
        for &chosen in &self.worker.candidates.moves {
            let next = successors.after(chosen);
            memory.covers.prefetch(&next, favourite);
            self.worker.children.push(Child { odds, ..Child::new(chosen, next) });
        }
        for child in &mut self.worker.children[first..] {
            child.lists = memory.covers.locate(&Self::node(&child.node), favourite);
        }
        if odds < LOST { None } else { self.find_known_win(node, first) }
    }

    /// Tries the cheap ways to win, for all the children from index `first` on. Half the nodes of
    /// a winning side end here.
    #[inline(always)]
    fn find_known_win(&mut self, node: &Node, first: usize) -> Option<Strategy> {
        let (covers, side) = (&self.context.memory.covers, node.side());
        let losers = self.losers(node, side);
        for index in first..self.worker.children.len() {
            if self.is_called_off(first) {
                return None;
            }
            let child = &mut self.worker.children[index];
            let known = match covers.find(self.kernel, &child.node, child.lists, &losers, true) {
                Ok(strategy) => Some(strategy),
                Err(miss) => {
                    child.miss = miss;
                    let next = child.node;
                    if next.is_lead() & (next.side() == side) {
                        self.instant_win(&next)
                    } else {
                        None
                    }
                }
            };
            if let Some(strategy) = known {
                let Child { chosen, node: next, .. } = self.worker.children[index];
                return Some(self.win(node, chosen, &next, strategy));
            }
        }
        None
    }

    /// The mover is on lead.
    #[inline(always)]
    fn instant_win(&mut self, node: &Node) -> Option<Strategy> {
        let Context { rules, largest, techniques, network, .. } = self.context();
        let node = &Self::node(node);
        // A side with slack might go out before its run has played the bombs that it owes.
        let may_fall_short =
            node.bar.bombs_owed(node.side()) > 0 && self.context().slacks[node.side() as usize] > 0;
        if !techniques.uses(Technique::InstantWins) || may_fall_short {
            return None;
        }
        let facts = self.worker.cache.facts(self.kernel, network, node.mover(), node.own_hand());
        let strategy = leader_runs_out(rules, node, facts, largest)?;
        self.against_slack(strategy, node)
    }

    /// A strategy that goes out first, if it also leaves the losers more than their slack.
    #[inline(always)]
    fn against_slack(&self, strategy: Strategy, node: &Node) -> Option<Strategy> {
        match self.context().slacks[strategy.winner().other() as usize] {
            0 => Some(strategy),
            slack => {
                (strategy.margin(node) > slack.into()).then(|| strategy.sharing_slack(slack, node))
            }
        }
    }

    /// A win against the mover, who is on lead.
    #[inline(always)]
    fn ambush(&mut self, node: &Node) -> Option<Strategy> {
        let Context { rules, network, .. } = self.context();
        if node.bar.bombs_owed(node.side().other()) > 0 {
            return None;
        }
        for seat in if node.turn == 0 { 1..node.seats.into() } else { 0..1 } {
            let facts = self.worker.cache.facts(self.kernel, network, seat, node.hands[seat]);
            if let Some(strategy) = ambush(rules, seat, facts, node.enemies(seat))
                && let Some(strategy) = self.against_slack(strategy, node)
            {
                return Some(strategy);
            }
        }
        None
    }

    #[inline(always)]
    fn losers(&self, node: &Node, winner: Side) -> Losers {
        let Context { rules, techniques, slacks, .. } = self.context();
        Losers::new(rules, techniques, node, winner, slacks[winner.other() as usize])
    }

    #[inline(always)]
    fn find_cover(
        &mut self,
        node: &Node,
        lists: Located,
        winner: Side,
        tells_near: bool,
    ) -> Result<Strategy, Miss> {
        if lists == Located::NOWHERE {
            return Err(Miss::NoList);
        }
        self.kernel.enabled(
            #[inline(always)]
            || {
                let losers = self.losers(node, winner);
                self.context.memory.covers.find(self.kernel, node, lists, &losers, tells_near)
            },
        )
    }

    /// Settles what the tables can of the children from index `first` on, and has the network rate
    /// the others. It adds the losses to `refuted`, and stops at a win.
    #[inline(always)]
    fn rate_children(
        &mut self,
        parent: &Child,
        first: usize,
        lost: bool,
        refuted: &mut Refutation,
    ) -> Option<Strategy> {
        let (table, node) = (&self.context.memory.transpositions, &parent.node);
        let (side, is_large) = (node.side(), self.is_large(parent));
        for child in &self.worker.children[first..] {
            self.worker.cache.prefetch_all(node.mover(), child.node.hands[node.mover()]);
            if is_large {
                table.prefetch(Key::of(&child.node));
            }
        }
        let mut index = first;
        while index < self.worker.children.len() && !self.is_called_off(first) {
            let Child { chosen, node: next, lists, mut miss, .. } = self.worker.children[index];
            let status = if is_large { table.get(Key::of(&next), &next) } else { None };
            let mut known = match status {
                Some(Status::Solved(strategy)) => Some(strategy),
                None if next.is_lead() & (lost | (next.side() != side)) => self.instant_win(&next),
                _ => None,
            };
            if VARIANT && known.is_none() {
                known = never_bombing(self.context().rules, &next, self.context.largest);
            }
            if lost && known.is_none() {
                known =
                    self.find_cover(&next, lists, side.other(), true).map_err(|it| miss = it).ok();
            }
            match known {
                Some(strategy) if strategy.winner() == side => {
                    return Some(self.win(node, chosen, &next, strategy));
                }
                Some(answer) => {
                    refuted.add(self.context().rules, node, chosen, &Self::node(&next), answer);
                    self.worker.children.swap_remove(index);
                }
                None => {
                    let forecast = self.forecast(&next, hint_for(miss, side, lost));
                    let child = &mut self.worker.children[index];
                    child.miss = miss;
                    child.expect(side, forecast);
                    if let Some(Status::Open { odds, work }) = status {
                        (child.odds, child.work) = (for_side(side, odds), work);
                    }
                    index += 1;
                }
            }
        }
        None
    }

    #[inline(always)]
    fn forecast(&mut self, node: &Node, hint: Hint) -> Forecast {
        let Context { rules, slacks, techniques, network, .. } = self.context();
        let hands = self.worker.cache.all(self.kernel, network, node);
        // Cards that a hand may keep can still beat the others' plays.
        let stand_ins = Node { hands: hands.map(|hand| hand.facts.hand), ..*node };
        let shown = if VARIANT && slacks == [0; 2] { &stand_ins } else { node };
        let forecast = match techniques.uses(Technique::Network) {
            true => network.forecast(self.kernel, rules, shown, hands, hint),
            false => Forecast::from_splits(shown, hands),
        };
        let is_ordinary = slacks == [0; 2] && node.bar == Bar::NONE && rules.wild().is_none();
        if !VARIANT || is_ordinary { forecast } else { forecast.in_variant(node.bar, slacks) }
    }

    /// The children start at index `first`. `odds` are the mover's.
    #[inline(always)]
    pub(super) fn deepen(
        &mut self,
        parent: &Child,
        first: usize,
        odds: f32,
        window: Window,
    ) -> Status {
        let Context { rules, techniques, crew, pace, .. } = self.context();
        let (node, side, start) = (&parent.node, parent.node.side(), self.nodes);
        let mut refuted = Refutation::new(node, &self.worker.candidates);
        // Where the mover is sure to lose, no guess would change the order.
        let (lost, is_rated) = (odds < LOST, odds >= UNRATED);
        if is_rated
            && let Some(strategy) = self.kernel.enabled(
                #[inline(always)]
                || self.rate_children(parent, first, lost, &mut refuted),
            )
        {
            return Status::Solved(strategy);
        }
        while self.worker.children.len() > first {
            let is_large = self.is_large(parent) | (self.nodes - start > pace.large);
            if is_large & crew.is_shared() & (self.nodes > start) {
                self.catch_up(side, first);
            }
            let best = best_odds(&self.worker.children[first..]);
            if self.is_called_off(first) || self.is_abandoned() || window.is_left(self.nodes, best)
            {
                return Status::Open { odds: for_side(side, best), work: 0.0 };
            }
            // While any move may still win, work on the others may be wasted.
            if is_large & crew.is_shared() & (best < LOST) {
                self.note_contention(node, first);
            }
            let open = &self.worker.children[first..];
            let (index, child_window) = choose(techniques, open, best, window, self.nodes);
            let mut child = open[index];
            if !is_rated {
                child.cost = parent.cost / 2.0;
            }
            let hint = hint_for(child.miss, side, lost);
            match self.descend(side, &mut child, hint, child_window, is_large) {
                Status::Solved(strategy) if strategy.winner() == side => {
                    return Status::Solved(self.win(node, child.chosen, &child.node, strategy));
                }
                Status::Solved(answer) => {
                    refuted.add(rules, node, child.chosen, &Self::node(&child.node), answer);
                    self.worker.children.swap_remove(first + index);
                }
                Status::Open { odds, work } => {
                    let child = &mut self.worker.children[first + index];
                    (child.odds, child.work) = (for_side(side, odds), work);
                }
            }
        }
        Status::Solved(refuted.finish(rules, node))
    }

    /// Visits a move of `side`, unless the search of its siblings has settled it meanwhile. Only
    /// the moves of a large node are looked up whole, and marked for other threads.
    #[inline(always)]
    fn descend(
        &mut self,
        side: Side,
        child: &mut Child,
        mut hint: Hint,
        window: Window,
        is_large: bool,
    ) -> Status {
        let Context { memory, crew, .. } = self.context();
        // A likely win is seldom refuted by a cover, and then soon by a search.
        if child.odds < LIKELY
            && let Some(strategy) = self.kernel.enabled(
                #[inline(always)]
                || self.settle_at_once(side, &child.node, &mut hint),
            )
        {
            return Status::Solved(strategy);
        }
        let key = is_large.then(|| Key::of(&child.node));
        match key.and_then(|key| memory.transpositions.get(key, &child.node)) {
            Some(solved @ Status::Solved(_)) => return solved,
            Some(Status::Open { work, .. }) => child.work = child.work.max(work),
            None => {}
        }
        let (odds, window) = match child.node.side() == side {
            true => (child.odds, window),
            false => (-child.odds, window.reversed()),
        };
        let marked = key.filter(|_| crew.is_shared());
        marked.inspect(|&key| self.enter(key));
        let status = self.visit(child, hint, odds, window);
        marked.inspect(|&key| self.leave(key));
        status
    }

    /// An instant win after a move of `side`, or a cover that refutes the move.
    #[inline(always)]
    fn settle_at_once(&mut self, side: Side, next: &Node, hint: &mut Hint) -> Option<Strategy> {
        let lists = self.context.memory.covers.locate(next, side.other());
        if next.is_lead()
            && let Some(strategy) = self.instant_win(next)
        {
            return Some(strategy);
        }
        let found = self.find_cover(next, lists, side.other(), self.worker.is_tracing());
        if let Err(miss) = found
            && hint.0 != side
        {
            hint.1 = miss;
        }
        found.ok()
    }
}

/// The look-up that was made for a move of `side`.
#[inline(always)]
fn hint_for(miss: Miss, side: Side, lost: bool) -> Hint {
    (if lost { side.other() } else { side }, miss)
}
