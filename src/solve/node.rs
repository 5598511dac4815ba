//! A position as the search holds it.

use std::hint::select_unpredictable;

use crate::cards::{Hand, Rank, RankSet};
use crate::game::{Move, Position, Side};
use crate::rules::{Body, Kind, Rules};

/// A position without its rules, or the kickers on the table, which never count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    /// With two seats the third hand is empty.
    pub hands: [Hand; 3],
    /// [`Node::NO_TABLE`] when the mover is on lead.
    pub table: Body,
    pub turn: u8,
    /// The seat that leads if everyone passes: the mover, when on lead.
    pub owner: u8,
    pub seats: u8,
}

impl Node {
    pub const NO_TABLE: Body = Body { kind: Kind::Single, length: 0, top: Rank::at(0) };

    pub fn new(position: &Position) -> Node {
        let mut hands = [Hand::EMPTY; 3];
        hands[..position.hands().len()].copy_from_slice(position.hands());
        Node {
            hands,
            table: position.table().map_or(Node::NO_TABLE, |play| play.body),
            turn: position.turn() as u8,
            owner: position.table_by().unwrap_or(position.turn()) as u8,
            seats: position.hands().len() as u8,
        }
    }

    pub fn mover(&self) -> usize {
        self.turn.into()
    }

    pub fn own_hand(&self) -> Hand {
        self.hands[self.mover()]
    }

    pub fn side(&self) -> Side {
        Side::of(self.mover())
    }

    pub fn is_lead(&self) -> bool {
        self.turn == self.owner
    }

    /// The hands that play against `seat`, the second being empty if there is only one.
    pub fn enemies(&self, seat: usize) -> [Hand; 2] {
        if seat == 0 { [self.hands[1], self.hands[2]] } else { [self.hands[0], Hand::EMPTY] }
    }

    /// The ranks held by the partner of `seat`: none if it has no partner.
    pub fn partner_ranks(&self, seat: usize) -> RankSet {
        if seat == 0 { RankSet::EMPTY } else { self.hands[3 - seat].ranks_with(1) }
    }
}

/// The nodes that the moves from one node lead to.
pub(super) struct Successors<'a> {
    rules: Rules,
    node: &'a Node,
    /// The other seats in playing order. With two seats the second is the empty third.
    others: [Follower; 2],
}

#[derive(Clone, Copy)]
struct Follower {
    seat: u8,
    hand: Hand,
    /// It can bomb any kind below this.
    bombs_below: Kind,
}

impl Successors<'_> {
    #[inline(always)]
    pub fn new(rules: Rules, node: &Node) -> Successors<'_> {
        let follower = |seat: u8| {
            let hand = node.hands[usize::from(seat)];
            let or_holds = |lower, kind| {
                select_unpredictable(rules.body_tops(hand, kind, 1).is_empty(), lower, kind)
            };
            Follower {
                seat,
                hand,
                bombs_below: or_holds(or_holds(Kind::Single, Kind::Bomb), Kind::Rocket),
            }
        };
        let next = select_unpredictable(node.turn + 1 == node.seats, 0, node.turn + 1);
        Successors { rules, node, others: [follower(next), follower(3 - node.turn - next)] }
    }

    /// The node after a move, and after the passes of any seats that hold no higher body.
    #[inline(always)]
    pub fn after(&self, chosen: Move) -> Node {
        let Node { hands, turn, seats, .. } = *self.node;
        let [first, second] = self.others;
        let (table, owner) =
            chosen.play().map_or((self.node.table, self.node.owner), |play| (play.body, turn));
        let replies = |follower: Follower| {
            !self.rules.higher_tops(follower.hand, table).is_empty()
                | (table.kind < follower.bombs_below)
        };
        // After a pass only the first can reply: the second owns the table, or the first does.
        let next = select_unpredictable((owner == turn) & replies(second), second.seat, owner);
        let next = select_unpredictable((first.seat != owner) & replies(first), first.seat, next);
        let left = |seat: u8| {
            hands[usize::from(seat)].minus(select_unpredictable(
                seat == turn,
                chosen.cards(),
                Hand::EMPTY,
            ))
        };
        let table = select_unpredictable(next == owner, Node::NO_TABLE, table);
        Node { hands: [left(0), left(1), left(2)], table, turn: next, owner, seats }
    }
}
