//! `split` against known answers and plain exhaustive search.

mod common;

use std::collections::{BTreeSet, HashMap};

use common::{cases, hand, random_hands, random_rules, seeded, with_wild_from};
use ddz::split::Splitter;
use ddz::{Hand, Play, Rank, Rules, Switch};
use fastrand::Rng;
use proptest::prelude::*;

/// The fewest plays, and the most bombs among splits that short (negated).
fn plain_best(rules: Rules, cards: Hand, memo: &mut HashMap<Hand, (usize, i32)>) -> (usize, i32) {
    let Some(lowest) = cards.cards().next() else { return (0, 0) };
    if let Some(&best) = memo.get(&cards) {
        return best;
    }
    let plays = rules.plays(cards, None).into_iter().filter(|play| play.cards().count(lowest) > 0);
    let totals = plays.map(|play| {
        let (count, bombs) = plain_best(rules, cards.checked_sub(play.cards()).unwrap(), memo);
        (count + 1, bombs - i32::from(play.kind().is_bomb()))
    });
    let best = totals.min().unwrap();
    memo.insert(cards, best);
    best
}

fn plain_splits(rules: Rules, cards: Hand, count: usize) -> BTreeSet<Vec<Hand>> {
    let Some(lowest) = cards.cards().next() else { return BTreeSet::from([Vec::new()]) };
    let mut splits = BTreeSet::new();
    for play in rules.plays(cards, None) {
        if count > 0 && play.cards().count(lowest) > 0 {
            for mut split in
                plain_splits(rules, cards.checked_sub(play.cards()).unwrap(), count - 1)
            {
                split.push(play.cards());
                split.sort();
                splits.insert(split);
            }
        }
    }
    splits
}

fn assert_empties(rules: Rules, cards: Hand, plays: &[Play]) {
    let left = plays.iter().try_fold(cards, |left, play| {
        assert!(rules.readings(play.cards()).any(|reading| reading == *play), "{play:?}");
        left.checked_sub(play.cards())
    });
    assert_eq!(left, Some(Hand::EMPTY), "{cards}: {plays:?}");
}

fn check_column(file: &str, column: &str, rules: Rules) {
    let mut splitter = Splitter::new(rules);
    for row in cases(file) {
        let (cards, count) = (hand(&row["hand"]), row[column].parse::<usize>().unwrap());
        let plays = splitter.split(cards);
        assert_eq!((splitter.count(cards), plays.len()), (count, count), "{cards} under {column}");
        assert_empties(rules, cards, &plays);
    }
}

#[test]
fn known_answers() {
    check_column("split-noip.tsv", "noip", Rules::NOIP);
    check_column("split-noip.tsv", "noip_joker_pair", Rules::NOIP.allow(Switch::JokerPair));
    check_column("split-standard.tsv", "standard", Rules::STANDARD);
    check_column("split-standard.tsv", "douzero", Rules::DOUZERO);
}

#[test]
fn known_answers_with_wild_cards() {
    let mut splitter = Splitter::new(Rules::STANDARD);
    for row in cases("wild-split.tsv") {
        let rules = Rules::STANDARD.with_wild(row["wild"].parse().unwrap()).unwrap();
        let (cards, count) = (hand(&row["hand"]), row["count"].parse::<usize>().unwrap());
        let plays = splitter.under(rules).split(cards);
        assert_eq!((splitter.count(cards), plays.len()), (count, count), "{rules:?} {cards}");
        assert_empties(rules, cards, &plays);
    }
}

#[test]
fn wild_splits_match_plain_search() {
    let rng = &mut Rng::with_seed(23);
    for _ in 0..600 {
        let size = rng.usize(1..=15);
        let (rules, cards) = (random_rules(rng), random_hands(rng, &[size])[0]);
        let rules = with_wild_from(rng, rules, cards);
        let splits = Splitter::new(rules).splits(cards, if size < 9 { usize::MAX } else { 2 });
        splits.iter().for_each(|plays| assert_empties(rules, cards, plays));
        let count = plain_best(rules, cards, &mut HashMap::new()).0;
        assert!(splits.iter().all(|plays| plays.len() == count), "{rules:?} {cards}");
        assert!(
            size > 8 || splits.len() == plain_splits(rules, cards, count).len(),
            "{rules:?} {cards}"
        );
    }
}

#[test]
fn four_wild_cards_are_no_play_where_bombs_are_banned() {
    let rules = Rules::STANDARD.changed([""], ["bomb four-with-two airplanes pair-chain"]).unwrap();
    let rules = rules.ban(Switch::TrioPair).with_wild(Rank::TWO).unwrap();
    let cards = hand("3456789TJQKA2222");
    assert_eq!(Splitter::new(rules).count(cards), 2);
    assert_empties(rules, cards, &Splitter::new(rules).split(cards));
}

#[test]
fn the_split_shown_is_one_a_player_would_choose() {
    for (cards, expected) in [
        ("3334A", "3334 A"),
        ("333442", "33344 2"),
        ("33344456K2", "33344456 K 2"),
        ("33345555", "3334 5555"),
        ("555777BR", "555B 777R"),
        ("3555BR", "3555 BR"),
    ] {
        let plays = Splitter::new(Rules::STANDARD).split(hand(cards));
        assert_eq!(plays.iter().map(Play::to_string).collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn no_cards_and_a_whole_deck_both_split() {
    for &(_, rules) in Rules::NAMED {
        let mut splitter = Splitter::new(rules);
        assert_eq!(splitter.split(Hand::EMPTY), []);
        let plays = splitter.split(Hand::DECK);
        assert_empties(rules, Hand::DECK, &plays);
        assert_eq!(plays.len(), splitter.count(Hand::DECK));
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn count_and_bombs_kept_match_plain_search(seed: u64, size in 1..=26usize) {
        let rng = &mut Rng::with_seed(seed);
        let (rules, cards) = (random_rules(rng), random_hands(rng, &[size])[0]);
        let mut splitter = Splitter::new(rules);
        let plays = splitter.split(cards);
        assert_empties(rules, cards, &plays);
        let bombs = plays.iter().filter(|play| play.kind().is_bomb()).count() as i32;
        prop_assert_eq!((plays.len(), -bombs), plain_best(rules, cards, &mut HashMap::new()));
        prop_assert_eq!(splitter.count(cards), plays.len());
    }

    #[test]
    fn every_shortest_split_is_listed_once(seed: u64, size in 1..=13usize) {
        let rng = &mut Rng::with_seed(seed);
        let (rules, cards) = (random_rules(rng), random_hands(rng, &[size])[0]);
        let mut splitter = Splitter::new(rules);
        let splits = splitter.splits(cards, usize::MAX);
        let card_sets = |split: &Vec<Play>| {
            let mut sets: Vec<Hand> = split.iter().map(|play| play.cards()).collect();
            sets.sort();
            sets
        };
        let mut listed: Vec<_> = splits.iter().map(card_sets).collect();
        listed.sort();
        prop_assert_eq!(listed, Vec::from_iter(plain_splits(rules, cards, splits[0].len())));
        prop_assert_eq!(splitter.splits(cards, 1), [splitter.split(cards)]);
    }
}
