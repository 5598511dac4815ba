//! The inputs that compare each hand with those that it plays against.

use super::{CONTESTS, MATCHINGS};
use crate::cards::{Hand, RankSet};
use crate::rules::{Kind, Rules};
use crate::solve::facts::{Facts, Weakness, unbeaten};
use crate::solve::guide::Prepared;
use crate::solve::guide::matching::tabled;
use crate::solve::instant::may_bomb;
use crate::solve::kernel::Kernel;
use crate::solve::node::Node;

ranges! { PER_CONTEST after 0;
    WEAKNESS_AND_CONTROLS: 8 * 4 * 2,
    WEAK_SINGLES: 8,
    WEAK_PAIRS_AND_OTHERS: 4 * 2,
    TOP_SINGLES: 6,
    TOP_PAIRS: 6,
    REPLIES: 7,
    WEAKNESS_AND_DUEL: 8 * 5,
}

ranges! { PER_MATCHING after 0;
    EACH_WIDTH: 3 * 7 * 3 * 3,
    BOTH_WIDTHS: 7 * 7,
}

/// Ranks, counted down from the highest still held, over which the seats' top cards are compared.
const DUEL_RANKS: usize = 4;

#[inline(always)]
pub fn of_contests(
    rules: Rules,
    node: &Node,
    hands: [&Prepared; 3],
    visit: &mut impl FnMut(usize),
) {
    let duel = duel(node);
    let against_landlord = Enemies::new(rules, node, node.enemies(0));
    let against_peasants = Enemies::new(rules, node, node.enemies(1));
    for (seat, Prepared { facts, .. }) in hands.iter().enumerate().take(node.seats.into()) {
        let enemies = if seat == 0 { &against_landlord } else { &against_peasants };
        of_contest(rules, node, seat, facts, enemies, duel[seat], visit);
    }
}

#[inline(always)]
pub fn of_matchings(
    kernel: impl Kernel,
    node: &Node,
    hands: [&Prepared; 3],
    visit: &mut impl FnMut(usize),
) {
    for peasant in 1..node.seats.into() {
        let base = MATCHINGS + (peasant - 1) * PER_MATCHING;
        of_matching(kernel, node, hands[0], hands[peasant], base, visit);
    }
}

/// For each seat, the most by which its cards outnumber its enemies' going down the highest ranks.
#[inline(always)]
fn duel(node: &Node) -> [i8; 3] {
    let [landlord, first, second] = node.hands;
    let mut held = landlord.plus(first).plus(second).ranks_with(1);
    let (mut ahead, mut most) = ([0; 3], [0; 3]);
    for _ in 0..DUEL_RANKS {
        let Some(rank) = held.take_highest() else { break };
        let counts = node.hands.map(|hand| hand.count(rank) as i8);
        for (seat, against) in [counts[1] + counts[2], counts[0], counts[0]].into_iter().enumerate()
        {
            most[seat] = most[seat].max(ahead[seat] + counts[seat]);
            ahead[seat] += counts[seat] - against;
        }
    }
    most
}

/// What a seat is up against.
struct Enemies {
    hands: [Hand; 2],
    unbeaten: [RankSet; 3],
    /// The replies to the table that they could not beat in turn.
    holding: RankSet,
    may_bomb: bool,
}

impl Enemies {
    #[inline(always)]
    fn new(rules: Rules, node: &Node, hands: [Hand; 2]) -> Enemies {
        let replies =
            rules.higher_tops(hands[0], node.table).or(rules.higher_tops(hands[1], node.table));
        Enemies {
            hands,
            unbeaten: unbeaten(hands),
            holding: replies.highest_and_above(),
            may_bomb: may_bomb(hands[0]) | may_bomb(hands[1]),
        }
    }
}

/// How one seat's hand stands against its enemies'.
#[inline(always)]
fn of_contest(
    rules: Rules,
    node: &Node,
    seat: usize,
    facts: &Facts,
    enemies: &Enemies,
    duel: i8,
    visit: &mut impl FnMut(usize),
) {
    let (base, hand) = (CONTESTS + seat * PER_CONTEST, facts.hand);
    let weak_chains = facts.weak_chains(
        enemies.hands,
        #[inline(always)]
        |hand, chain| rules.higher_tops(hand, chain),
    );
    let weakness = Weakness::new(facts.rest, weak_chains, enemies.unbeaten);
    let weak = weakness.total(facts.rest.ranks_with(3).size()).min(7);
    let top_singles = hand.only(enemies.unbeaten[0]).len();
    let top_pairs = hand.ranks_with(2).and(enemies.unbeaten[1]).size();
    let controls =
        top_singles + hand.ranks_with(4).size() + usize::from(hand.contains(Hand::JOKERS));
    visit(
        base + WEAKNESS_AND_CONTROLS
            + (weak * 4 + controls.min(3)) * 2
            + usize::from(enemies.may_bomb),
    );
    visit(base + WEAK_SINGLES + weakness.singles.min(7));
    visit(base + WEAK_PAIRS_AND_OTHERS + weakness.pairs.min(3) * 2 + weakness.others.min(1));
    visit(base + TOP_SINGLES + top_singles.min(5));
    visit(base + TOP_PAIRS + top_pairs.min(5));
    visit(base + WEAKNESS_AND_DUEL + weak * 5 + (duel as usize).min(4));

    if !node.is_lead() && seat != usize::from(node.owner) {
        let table = node.table;
        let replies = rules.higher_tops(hand, table);
        let natural = match table.length > 1 {
            true => facts.chains().iter().filter(|chain| chain.beats(table)).count(),
            false => facts.rest.ranks_with_exactly(table.kind.width()).and(replies).size(),
        };
        let holds_trick = usize::from(!replies.and(enemies.holding).is_empty());
        let standing = usize::from(!replies.is_empty()) * (1 + natural.min(2) * 2 + holds_trick);
        visit(base + REPLIES + standing);
    }
}

/// Which of the landlord and a peasant could beat more of the other's singles, pairs and cards.
#[inline(always)]
fn of_matching(
    kernel: impl Kernel,
    node: &Node,
    landlord: &Prepared,
    peasant: &Prepared,
    base: usize,
    visit: &mut impl FnMut(usize),
) {
    let mut margins = [0; 3];
    for (index, kind) in [Kind::Single, Kind::Pair, Kind::Single].into_iter().enumerate() {
        let (ours, theirs) = (&landlord.ladders[index], &peasant.ladders[index]);
        let card = tabled((!node.is_lead() & (node.table.kind == kind)).then_some(node.table.top));
        let (our_card, their_card) =
            if node.owner == 0 { (card, tabled(None)) } else { (tabled(None), card) };
        let (attack, defence) =
            (ours.against(kernel, theirs, their_card), theirs.against(kernel, ours, our_card));
        margins[index] = usize::from((attack.beaten + 3).saturating_sub(defence.beaten).min(6));
        let unbeaten = usize::from(attack.unbeaten.min(2) * 3 + defence.unbeaten.min(2));
        visit(base + EACH_WIDTH + (index * 7 + margins[index]) * 9 + unbeaten);
    }
    visit(base + BOTH_WIDTHS + margins[0] * 7 + margins[1]);
}
