//! A position as the search holds it.

use std::hint::select_unpredictable;

use super::goal::{Goal, Target};
use super::wild;
use crate::cards::{Hand, Rank, RankSet};
use crate::game::{Move, Position, Side};
use crate::rules::{Body, Kind, Play, Rules};

/// What one side, the *claimant*, must do besides going out first. If it cannot, the other side,
/// the *defender*, has won. Only a bomb changes it during a search.
///
/// ```text
/// 7          6                  5..0
/// claimant   bombs, not cards   how many
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bar(pub u8);

impl Bar {
    /// The ordinary game.
    pub const NONE: Bar = Bar(0);
    const BOMBS: u8 = 1 << 6;

    /// The `target` is within reach at `position`.
    pub fn new(target: Target, position: &Position) -> Bar {
        let claimant = (target.side as u8) << 7;
        let given = if target.side == Side::Landlord { position.handicap() as i32 } else { 0 };
        match target.goal {
            Goal::Margin if target.worth - 1 > given => Bar(claimant | (target.worth - 1) as u8),
            Goal::Points if target.worth > 1 => {
                Bar(claimant | Bar::BOMBS | target.worth.ilog2() as u8)
            }
            _ => Bar::NONE,
        }
    }

    #[inline(always)]
    pub fn claimant(self) -> Side {
        Side::of(usize::from(self.0 >> 7))
    }

    /// How many more bombs must be played, by anyone, before the claimant goes out.
    #[inline(always)]
    pub fn bombs(self) -> u8 {
        if self.0 & Bar::BOMBS == 0 { 0 } else { self.0 % Bar::BOMBS }
    }

    /// The same, if `side` is the claimant.
    #[inline(always)]
    pub fn bombs_owed(self, side: Side) -> u8 {
        if side == self.claimant() { self.bombs() } else { 0 }
    }

    /// For each side, its *slack*: it has won once it holds so many cards or fewer, together. To
    /// win by a margin is to give the defender a handicap of one card less.
    pub fn slacks(self, handicap: u8) -> [u8; 2] {
        let cards = if self.bombs() == 0 { self.0 % Bar::BOMBS } else { 0 };
        match self.claimant() {
            Side::Landlord => [0, cards.max(handicap)],
            Side::Peasants => [cards, handicap],
        }
    }

    #[inline(always)]
    fn after(self, chosen: Move) -> Bar {
        if self.0 & Bar::BOMBS == 0 || !chosen.play().is_some_and(|play| play.kind().is_bomb()) {
            return self;
        }
        if self.bombs() == 1 { Bar::NONE } else { Bar(self.0 - 1) }
    }
}

/// A position without its rules, or the kickers on the table, which never count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    /// With two seats the third hand is empty.
    pub hands: [Hand; 3],
    /// As [`Node::table_of`] gives it, or [`Node::NO_TABLE`] when the mover is on lead.
    pub table: Body,
    pub turn: u8,
    /// The seat that leads if everyone passes: the mover, when on lead.
    pub owner: u8,
    pub seats: u8,
    pub bar: Bar,
}

impl Node {
    pub const NO_TABLE: Body = Body { kind: Kind::Single, length: 0, top: Rank::at(0) };

    pub fn new(position: &Position) -> Node {
        let mut hands = [Hand::EMPTY; 3];
        hands[..position.hands().len()].copy_from_slice(position.hands());
        Node {
            hands,
            table: position
                .table()
                .map_or(Node::NO_TABLE, |it| Node::table_of(position.rules(), it)),
            turn: position.turn() as u8,
            owner: position.table_by().unwrap_or(position.turn()) as u8,
            seats: position.hands().len() as u8,
            bar: Bar::NONE,
        }
    }

    /// The play's body, with a bomb's grade folded in, so that within one shape rank decides. Soft
    /// bombs are a shape of their own, of no length. The four wild cards top the hard bombs.
    #[inline(always)]
    pub fn table_of(rules: Rules, play: Play) -> Body {
        match rules.wild().and(play.wild) {
            Some(wild) if play.kind() == Kind::Bomb && wild == play.rank() => {
                Body { top: Rank::SMALL_JOKER, ..play.body }
            }
            Some(_) if play.kind() == Kind::Bomb => Body { length: 0, ..play.body },
            _ => play.body,
        }
    }

    /// A play that the same plays beat as beat the table.
    pub fn table_play(&self, rules: Rules) -> Option<Play> {
        let body = Body { length: self.table.length.max(1), ..self.table };
        let wild = rules.wild().filter(|_| self.table.length == 0);
        (!self.is_lead()).then_some(Play { body, cards: Hand::EMPTY, wild })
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

    /// The ranks at which the partner of `seat` may have a group to play: none if it has no partner.
    /// Three wild cards with a kicker are a trio of any rank.
    #[inline(always)]
    pub fn partner_ranks(&self, rules: Rules, seat: usize) -> RankSet {
        let partner = if seat == 0 { Hand::EMPTY } else { self.hands[3 - seat] };
        match wild::apart(rules, partner) {
            Some((_, 3..)) => RankSet::ALL,
            _ => partner.ranks_with(1),
        }
    }

    /// The fewest cards that the mover ends the game with, if its side has this `slack`.
    #[inline(always)]
    pub fn cards_to_go(&self, slack: u8) -> usize {
        let own = self.own_hand().len();
        if slack == 0 {
            return own;
        }
        let [first, second] = self.enemies(self.side().other() as usize);
        own.min(first.len() + second.len() - usize::from(slack))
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
    /// It can bomb no kind but those below this.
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
            let bombs_below = match rules.wild() {
                // Grades are not told apart, which at worst makes a node of a forced pass.
                Some(_) if wild::bombs(rules, hand) > 0 => Kind::Rocket,
                Some(_) => Kind::Single,
                None => or_holds(or_holds(Kind::Single, Kind::Bomb), Kind::Rocket),
            };
            Follower { seat, hand, bombs_below }
        };
        let next = select_unpredictable(node.turn + 1 == node.seats, 0, node.turn + 1);
        Successors { rules, node, others: [follower(next), follower(3 - node.turn - next)] }
    }

    /// The node after a move, and after the passes of any seats that hold no higher body.
    #[inline(always)]
    pub fn after(&self, chosen: Move) -> Node {
        let Node { hands, turn, seats, bar, .. } = *self.node;
        let [first, second] = self.others;
        let (table, owner) = chosen.play().map_or((self.node.table, self.node.owner), |play| {
            (Node::table_of(self.rules, play), turn)
        });
        let replies = |follower: Follower| {
            !wild::higher_tops(self.rules, follower.hand, table).is_empty()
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
        Node {
            hands: [left(0), left(1), left(2)],
            table,
            turn: next,
            owner,
            seats,
            bar: bar.after(chosen),
        }
    }
}
