//! What a thread tells the others, and what it heeds of them and of the budget.

use super::{Context, Search};
use crate::game::Side;
use crate::solve::choice::{Child, Contention, for_side};
use crate::solve::dominance::{loose_ranks, rises_into};
use crate::solve::node::Node;
use crate::solve::packing::Key;
use crate::solve::transpositions::Status;

/// More moves than almost any hand of 20 cards has.
const LONG_LIST: usize = 256;

impl<K, const VARIANT: bool> Search<'_, K, VARIANT> {
    pub(super) fn enter(&mut self, key: Key) {
        self.path.push(key);
        self.context.crew.enter(key);
    }

    pub(super) fn leave(&mut self, key: Key) {
        self.context.crew.leave(key);
        if self.abandoned_from == self.path.len() {
            self.abandoned_from = usize::MAX;
        }
        self.path.pop();
    }

    /// Takes over what other threads have since found of the moves of `side`, from index `first` on.
    pub(super) fn catch_up(&mut self, side: Side, first: usize) {
        let table = &self.context.memory.transpositions;
        for child in &mut self.worker.children[first..] {
            if let Some(Status::Open { odds, work }) = table.get(Key::of(&child.node), &child.node)
                && work > child.work
            {
                (child.odds, child.work) = (for_side(side, odds), work);
            }
        }
    }

    /// Notes how the children from index `first` on stand to those that other threads are in. A
    /// play is shadowed by one of its shape that leaves a stronger hand.
    pub(super) fn note_contention(&mut self, node: &Node, first: usize) {
        let Context { rules, crew, .. } = self.context;
        let (seat, open) = (node.mover(), &mut self.worker.children[first..]);
        for child in open.iter_mut() {
            let is_taken = crew.is_taken(Key::of(&child.node));
            child.contention = if is_taken { Contention::Taken } else { Contention::Free };
        }
        let shape = |child: &Child| child.chosen.play().map(|play| (play.kind(), play.length()));
        for index in 0..open.len() {
            if open[index].contention != Contention::Taken {
                continue;
            }
            let (taken_shape, strong) = (shape(&open[index]), open[index].node.hands[seat]);
            for child in open.iter_mut().filter(|child| child.contention == Contention::Free) {
                let weak = child.node.hands[seat];
                let loose = loose_ranks(rules, weak);
                // The proof against a pass often covers plays of any shape.
                if (taken_shape.is_none() || shape(child) == taken_shape)
                    && rises_into(rules, weak, loose, strong, node.partner_ranks(rules, seat))
                {
                    child.contention = Contention::Shadowed;
                }
            }
        }
    }

    /// Whether the node in hand is no longer wanted: the round is over, or another thread has
    /// solved a node on the path to it.
    #[inline(always)]
    pub(super) fn is_abandoned(&mut self) -> bool {
        if self.nodes >= self.next_check && self.abandoned_from > 0 {
            self.check_in();
        }
        if self.nodes >= self.next_poll && self.abandoned_from == usize::MAX {
            self.poll_path();
        }
        self.path.len() >= self.abandoned_from
    }

    /// Whether the round ended while working through a very long list of children, which starts
    /// at index `first`. Such a hand is slow to split, so the node count is no guide to the time.
    #[inline(always)]
    pub(super) fn is_called_off(&mut self, first: usize) -> bool {
        self.worker.children.len() - first > LONG_LIST && {
            self.check_in();
            self.abandoned_from == 0
        }
    }

    #[cold]
    fn check_in(&mut self) {
        self.tally();
        match self.context.crew.allowance(self.context.memory) {
            0 => self.abandoned_from = 0,
            allowance => self.next_check = self.nodes + allowance.min(self.context.pace.check),
        }
    }

    #[cold]
    fn poll_path(&mut self) {
        self.next_poll = self.nodes + self.context.pace.poll;
        let table = &self.context.memory.transpositions;
        if let Some(index) = self.path.iter().position(|&key| table.is_solved(key)) {
            self.abandoned_from = index + 1;
        }
    }

    pub(super) fn tally(&mut self) {
        self.context.crew.tally(self.nodes - self.tallied, std::mem::take(&mut self.stored));
        self.tallied = self.nodes;
    }
}
