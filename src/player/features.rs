//! The networks' inputs. Each is a group of rows of weights, indexed like an array, of which a case
//! adds some.
//!
//! Files of weights know an input by its name and sizes, so it keeps those and its meaning for good.
//! To change one, add another: older files then play without it.

use serde::{Deserialize, Serialize};

use super::Goal;
use super::shape::{Shape, bombs};
use super::state::{CLASSES, State, class, highest_kicker};
use crate::cards::{Hand, Rank, RankSet};
use crate::game::{Move, Side};
use crate::rules::{Body, Kind, Play};

/// The rows to add.
#[derive(Default)]
pub struct Features {
    pub rows: Vec<u16>,
}

impl Features {
    /// Adds the row of `group` at `index`. An index past the end stands for the last.
    #[inline(always)]
    fn set<const AXES: usize>(&mut self, group: Group<AXES>, index: [usize; AXES]) {
        let mut offset = 0;
        for (at, size) in index.into_iter().zip(group.sizes) {
            offset = offset * size + at.min(size - 1);
        }
        self.rows.push((group.start + offset) as u16);
    }

    /// Adds a row for each rank in `cards`, by its count.
    #[inline(always)]
    fn set_counts(&mut self, group: Group<3>, first: usize, cards: Hand) {
        for rank in cards.ranks_with(1) {
            self.set(group, [first, rank.index(), usize::from(cards.count(rank)) - 1]);
        }
    }
}

/// Rows that stand for the values of one input.
#[derive(Clone, Copy)]
struct Group<const AXES: usize> {
    start: usize,
    sizes: [usize; AXES],
}

impl<const AXES: usize> Group<AXES> {
    const fn end(self) -> usize {
        let (mut rows, mut axis) = (1, 0);
        while axis < AXES {
            rows *= self.sizes[axis];
            axis += 1;
        }
        self.start + rows
    }

    /// The same group, in a block of rows that starts at `start`.
    #[inline(always)]
    const fn within(self, start: usize) -> Self {
        Group { start: self.start + start, ..self }
    }
}

/// An input as a file of weights names it.
#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    pub sizes: Vec<usize>,
}

/// The inputs of a network, or a block of them that others repeat.
#[derive(Clone, Copy)]
pub struct Inputs {
    pub rows: usize,
    pub list: fn() -> Vec<Input>,
}

/// Declares [`Inputs`], and lays them out in order. `NAME: [sizes]` is a [`Group`], and
/// `NAME: [BLOCK; count]` is the first row of that many copies of other inputs.
macro_rules! inputs {
    ($all:ident; $($(#[$doc:meta])* $name:ident: $shape:tt,)+) => {
        inputs!(@lay $all, [$(inputs!(@list $name $shape)),+], 0; $($name $shape)+);
    };
    (@lay $all:ident, $lists:expr, $start:expr; $name:ident [$block:ident; $count:literal] $($rest:tt)*) => {
        const $name: usize = $start;
        inputs!(@lay $all, $lists, $name + $count * $block.rows; $($rest)*);
    };
    (@lay $all:ident, $lists:expr, $start:expr; $name:ident [$($size:expr),+] $($rest:tt)*) => {
        const $name: Group<{ [$($size),+].len() }> = Group { start: $start, sizes: [$($size),+] };
        inputs!(@lay $all, $lists, $name.end(); $($rest)*);
    };
    (@lay $all:ident, $lists:expr, $rows:expr;) => {
        pub const $all: Inputs = Inputs { rows: $rows, list: || $lists.into_iter().flatten().collect() };
        const _: () = assert!($rows <= 1 << u16::BITS);
    };
    (@list $name:ident [$block:ident; $count:literal]) => { copies(stringify!($name), $block, $count) };
    (@list $name:ident $sizes:tt) => {
        vec![Input { name: stringify!($name).to_ascii_lowercase(), sizes: $sizes.to_vec() }]
    };
}

fn copies(block: &str, inputs: Inputs, count: usize) -> Vec<Input> {
    let block = &block.to_ascii_lowercase();
    let copy = |number| {
        let named = move |it: Input| Input { name: format!("{block}.{number}.{}", it.name), ..it };
        (inputs.list)().into_iter().map(named)
    };
    (0..count).flat_map(copy).collect()
}

/// How many values [`code`] has.
const CODES: usize = 62;

/// A small play by its rank, and a larger one by its class and roughly its rank.
#[inline(always)]
fn code(play: Play) -> usize {
    const FIRST: [usize; 8] = [0, 15, 28, 41, 45, 49, 53, 57];
    let (class, rank) = (class(play.kind()), play.rank().index());
    match play.kind() {
        Kind::Rocket => CODES - 1,
        _ if class < 3 => FIRST[class] + rank,
        _ => FIRST[class] + (rank / 3).saturating_sub(usize::from(class == 3)).min(3),
    }
}

// One hand by itself: all of the bidder's inputs, and a block of the others'.
inputs! { HAND;
    /// Each suited rank, by how many are held and how many of those are outside chains.
    SUITED: [13, 14],
    JOKER: [2],
    /// Each chain, by its class, its top and whether it is the shortest of its class.
    CHAIN: [3, 4, 2],
    CARDS: [21],
    PLAYS_AND_BOMBS: [10, 3],
    /// The singles and pairs below the king that are plays of their own.
    LOW_PLAYS: [5, 4],
}

const LOW: RankSet = RankSet::span(0, 10);

/// Adds the hand to the block of rows at `start`.
#[inline(always)]
pub fn describe_hand(shape: &Shape, start: usize, features: &mut Features) {
    const FIRST_OF_COUNT: [usize; 5] = [0, 0, 2, 5, 9];
    let held = shape.hand.ranks_with(1);
    for rank in held.and(RankSet::SUITED) {
        let first = FIRST_OF_COUNT[usize::from(shape.hand.count(rank)).min(4)];
        let counts = first + usize::from(shape.groups.count(rank));
        features.set(SUITED.within(start), [rank.index(), counts]);
    }
    for rank in held.without(RankSet::SUITED) {
        features.set(JOKER.within(start), [usize::from(rank == Rank::BIG_JOKER)]);
    }
    for chain in shape.chains() {
        let shortest = usize::from(chain.length == chain.kind.min_length());
        features.set(CHAIN.within(start), [class(chain.kind) - 3, chain.top.index() / 3, shortest]);
    }
    features.set(CARDS.within(start), [shape.hand.len()]);
    features.set(PLAYS_AND_BOMBS.within(start), [shape.plays.into(), bombs(shape.groups)]);
    let [singles, pairs, _] = shape.small_plays();
    features.set(LOW_PLAYS.within(start), [singles.and(LOW).size(), pairs.and(LOW).size()]);
}

/// How many values [`Threat::to`] has.
const THREATS: usize = 10;

// How the plays of a hand stand against the cards that may be put on them.
inputs! { CONTEST;
    /// Each single, pair, trio and chain, by the threat to it.
    PLAY: [4, THREATS],
    /// The plays that can be beaten, and those that cannot.
    WEAK_AND_SAFE: [8, 4],
    SINGLES: [4, 3],
    PAIRS: [3, 3],
    /// The threat to the second weakest play, since one play can be left until last, and whether
    /// a bomb may fall.
    NEXT_WEAKEST: [THREATS, 2],
}

/// Cards that a rival holds or may hold, and how many it holds.
#[derive(Clone, Copy)]
struct Threat {
    cards: Hand,
    size: usize,
    /// The ranks of which it can play one, two and three.
    sets: [RankSet; 3],
    bomb: bool,
}

impl Threat {
    #[inline(always)]
    fn new(cards: Hand, size: usize) -> Threat {
        let sets = [1, 2, 3].map(|width| match size >= usize::from(width) {
            true => cards.ranks_with(width),
            false => RankSet::EMPTY,
        });
        let bomb = size >= 4 && bombs(cards) > 0 || size >= 2 && cards.contains(Hand::JOKERS);
        Threat { cards, size, sets, bomb }
    }

    /// From 0, if nothing of its shape beats `body`, to 9 if much does.
    #[inline(always)]
    fn to(&self, body: Body) -> usize {
        const BY_CARDS: [u8; 20] = [0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8, 8, 9];
        let above = RankSet::above(body.top);
        let width = body.kind.width();
        match class(body.kind) {
            0 => BY_CARDS[self.cards.only(above).len().min(BY_CARDS.len() - 1)].into(),
            class @ 1..=2 => self.sets[class].and(above).size().min(THREATS - 1),
            _ if body.kind == Kind::Rocket || self.size < usize::from(width * body.length) => 0,
            3..=5 => {
                let tops = self.cards.ranks_with(width).run_ends(body.length.into());
                tops.and(above).size().min(THREATS - 1)
            }
            _ => self.cards.ranks_with(4).and(above).size().min(THREATS - 1),
        }
    }

    /// Adds the contest of `shape` with these cards to the block of rows at `start`.
    #[inline(always)]
    fn describe(&self, shape: &Shape, start: usize, features: &mut Features) {
        let (mut weak, mut safe, mut weakest) = ([0; 4], [0; 4], [0; 2]);
        let mut weigh = |class: usize, threat: usize| {
            features.set(PLAY.within(start), [class, threat]);
            weak[class] += usize::from(threat > 0);
            safe[class] += usize::from(threat == 0);
            weakest = [weakest[0].max(threat), weakest[1].max(weakest[0].min(threat))];
        };
        let [singles, pairs, trios] = shape.small_plays();
        singles.for_each(|top| weigh(0, self.to(Body { kind: Kind::Single, length: 1, top })));
        pairs.for_each(|top| weigh(1, self.to(Body { kind: Kind::Pair, length: 1, top })));
        trios.for_each(|top| weigh(2, self.to(Body { kind: Kind::Trio, length: 1, top })));
        shape.chains().iter().for_each(|&chain| weigh(3, self.to(chain)));
        features.set(WEAK_AND_SAFE.within(start), [weak.iter().sum(), safe.iter().sum()]);
        features.set(SINGLES.within(start), [weak[0], safe[0]]);
        features.set(PAIRS.within(start), [weak[1], safe[1]]);
        features.set(NEXT_WEAKEST.within(start), [weakest[1], self.bomb.into()]);
    }
}

// A position of three seats with every hand open.
inputs! { CRITIC;
    HANDS: [HAND; 3],
    /// The landlord against each peasant, and then each peasant against the landlord.
    CONTESTS: [CONTEST; 4],
    GOAL_AND_SPRINGS: [2, 2, 2],
    /// Who is on lead, by the plays that it needs.
    ON_LEAD: [4],
    /// The play to beat, by whether a pass would hand the lead back.
    TO_BEAT: [2, CODES],
    /// For each seat: whether the table is its own; its answers (none, only a bomb, one that
    /// breaks a play up, a whole play); and whether it has just the cards for one.
    ANSWERS: [3, 2, 4, 2],
}

/// Adds one seat's hand, which does not change while the others move.
pub fn describe_seat(seat: usize, shape: &Shape, features: &mut Features) {
    describe_hand(shape, HANDS + seat * HAND.rows, features);
}

/// Adds all but the hands.
pub fn describe_position(state: &State, goal: Goal, shapes: &[Shape; 3], features: &mut Features) {
    let threats = shapes.each_ref().map(|shape| Threat::new(shape.hand, shape.hand.len()));
    for (block, (seat, rival)) in [(0, 1), (0, 2), (1, 0), (2, 0)].into_iter().enumerate() {
        threats[rival].describe(&shapes[seat], CONTESTS + block * CONTEST.rows, features);
    }
    let [spring, anti_spring] = [Side::Landlord, Side::Peasants].map(|s| state.spring_is_open(s));
    features.set(GOAL_AND_SPRINGS, [goal as usize, spring.into(), anti_spring.into()]);
    let Some((table, by)) = state.position.table().zip(state.position.table_by()) else {
        return features.set(ON_LEAD, [usize::from(shapes[state.turn()].plays).saturating_sub(1)]);
    };
    features.set(TO_BEAT, [(by == state.others()[0]).into(), code(table)]);
    for (seat, shape) in shapes.iter().enumerate() {
        let cards = shape.hand.len();
        let whole = match class(table.kind()) {
            0..=2 => {
                let sets = shape.groups.ranks_with_exactly(table.kind().width());
                !sets.and(RankSet::above(table.rank())).is_empty()
            }
            _ => shape.chains().iter().any(|chain| chain.beats(table.body)),
        };
        let answers = match cards >= table.cards().len() && threats[seat].to(table.body) > 0 {
            true => 2 + usize::from(whole),
            false => usize::from(bombs(shape.hand) > 0),
        };
        let exact = cards == table.cards().len();
        features.set(ANSWERS, [seat, (seat == by).into(), answers, exact.into()]);
    }
}

// What the mover knows, and one of its moves. Of the other hands, only the sizes and the sum are read.
// An axis of two is the seat after the mover and the seat before it. An axis of three is who has
// played the table: nobody, and then those two.
inputs! { POLICY;
    HAND_AFTER: [HAND; 1],
    CONTEST_AFTER: [CONTEST; 1],
    GOAL_AND_MEMORY: [2, 2],
    SPRINGS: [2, 2],
    UNSEEN: [1, Rank::COUNT, 4],
    UNSEEN_BOMBS: [4],
    KITTY: [1, Rank::COUNT, 3],
    CARDS_LEFT: [2, 21],
    FEW_LEFT: [6, 6],
    PLAYED: [2, Rank::COUNT, 4],
    LAST_MOVE: [2, CODES + 1],
    LAST_LEAD: [2, CODES],
    PASSED: [2, 3, Rank::COUNT],
    DISCARD: [2, Rank::COUNT],
    OWN_LEAD: [CLASSES],
    TABLE: [2, CODES],
    TABLE_THREAT: [2, 4, THREATS],

    MOVE: [3, CODES + 1],
    KIND: [2, Kind::ALL.len()],
    SIZE: [13],
    KICKER: [Rank::COUNT],
    /// The plays that the move takes off the shortest split, from minus two to one, and whether it
    /// breaks a bomb.
    PROGRESS: [3, 4, 2],
    MOVE_THREAT: [2, 5, THREATS],
    /// The plays of its class that the split still has above it, and below.
    SAME_CLASS: [2, 3, 3, 3],
    /// A pass or the move's class, by the cards that another seat has left.
    AGAINST_FEW: [2, 5, 6],
    /// Whether that seat has passed on such a play: never, on a higher one, or on one as low.
    AGAINST_PASSES: [2, 3, 3],
    /// Whether the move is of the class that that seat last led.
    AGAINST_LEAD: [2, 2, 2],
}

/// What is the same for every move of a turn.
pub struct Situation<'a> {
    state: &'a State,
    others: [usize; 2],
    left: [usize; 2],
    table_by: usize,
    threat: Threat,
    before: Shape,
}

impl<'a> Situation<'a> {
    /// `before` is the shape of the mover's hand.
    pub fn new(state: &'a State, before: Shape) -> Self {
        let others = state.others();
        let left = others.map(|seat| state.hand(seat).len());
        let rival = if state.role() == 0 { left[0].max(left[1]) } else { state.hand(0).len() };
        let table_by = state.position.table_by().map_or(0, |by| 1 + usize::from(by == others[1]));
        let threat = Threat::new(state.unseen(), rival);
        Situation { state, others, left, table_by, threat, before }
    }

    pub fn describe(&self, goal: Goal, features: &mut Features) {
        let (state, unseen) = (self.state, self.state.unseen());
        features.set(GOAL_AND_MEMORY, [goal as usize, state.remembered.into()]);
        let springs =
            [Side::Landlord, Side::Peasants].map(|side| state.spring_is_open(side).into());
        features.set(SPRINGS, springs);
        features.set_counts(UNSEEN, 0, unseen);
        features.set(UNSEEN_BOMBS, [bombs(unseen)]);
        features.set_counts(KITTY, 0, state.kitty);
        features.set(FEW_LEFT, self.left.map(|left| left.saturating_sub(1)));
        for (other, seat) in self.others.into_iter().enumerate() {
            let trail = &state.trails[seat];
            features.set(CARDS_LEFT, [other, self.left[other]]);
            features.set_counts(PLAYED, other, trail.played);
            if let Some(last) = trail.last {
                features.set(LAST_MOVE, [other, last.play().map_or(CODES, code)]);
            }
            if let Some(lead) = trail.last_lead {
                features.set(LAST_LEAD, [other, code(lead)]);
            }
            for (class, passed) in trail.passed.into_iter().enumerate() {
                if let Some(rank) = passed {
                    features.set(PASSED, [other, class, rank.index()]);
                }
            }
            if let Some(rank) = trail.discard {
                features.set(DISCARD, [other, rank.index()]);
            }
        }
        if let Some(lead) = state.trails[state.turn()].last_lead {
            features.set(OWN_LEAD, [class(lead.kind())]);
        }
        if let Some(table) = state.position.table() {
            let by = self.table_by - 1;
            features.set(TABLE, [by, code(table)]);
            features.set(TABLE_THREAT, [by, class(table.kind()), self.threat.to(table.body)]);
        }
    }

    /// `after` is the shape of what the move leaves.
    pub fn describe_move(&self, chosen: Move, after: &Shape, features: &mut Features) {
        describe_hand(after, HAND_AFTER, features);
        self.threat.describe(after, CONTEST_AFTER, features);
        let Move::Play(play) = chosen else {
            features.set(MOVE, [self.table_by, CODES]);
            for (other, left) in self.left.into_iter().enumerate() {
                features.set(AGAINST_FEW, [other, 0, left.saturating_sub(1)]);
            }
            return;
        };
        let (class, lead) = (class(play.kind()), usize::from(self.table_by == 0));
        features.set(MOVE, [self.table_by, code(play)]);
        features.set(KIND, [lead, play.kind() as usize]);
        if class > 2 {
            features.set(SIZE, [play.cards().len()]);
        }
        if let Some(kicker) = highest_kicker(play) {
            features.set(KICKER, [kicker.index()]);
        }
        let progress = usize::from((self.before.plays + 2).saturating_sub(after.plays));
        features
            .set(PROGRESS, [self.table_by, progress, self.breaks_bomb(chosen, after.hand).into()]);
        let broad_class = if play.kind().is_bomb() { 4 } else { class.min(3) };
        features.set(MOVE_THREAT, [lead, broad_class, self.threat.to(play.body)]);
        if let Some(same) = after.small_plays().get(class) {
            let [above, below] = [RankSet::above(play.rank()), RankSet::below(play.rank())];
            features.set(SAME_CLASS, [lead, class, same.and(above).size(), same.and(below).size()]);
        }
        for (other, seat) in self.others.into_iter().enumerate() {
            let trail = &self.state.trails[seat];
            features.set(AGAINST_FEW, [other, 1 + class, self.left[other].saturating_sub(1)]);
            if let Some(passed) = trail.passed.get(class) {
                let passed = passed.map_or(0, |rank| 1 + usize::from(rank <= play.rank()));
                features.set(AGAINST_PASSES, [other, class, passed]);
            }
            if let Some(led) = trail.last_lead {
                features
                    .set(AGAINST_LEAD, [other, lead, (class == self::class(led.kind())).into()]);
            }
        }
    }

    fn breaks_bomb(&self, chosen: Move, after: Hand) -> bool {
        let spent = chosen.play().is_some_and(|play| play.kind().is_bomb());
        bombs(after) + usize::from(spent) < bombs(self.before.hand)
    }
}
