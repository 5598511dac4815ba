//! The rules engine: play counts, generator against classifier, and legal play.

mod common;

use std::collections::BTreeSet;

use common::{cases, hand, random_hands, random_position, random_rules, seeded, with_wild_from};
use ddz::text::{Lang, Message};
use ddz::{Hand, IllegalMove, Kind, Move, Play, Position, Rank, Rules, Setup, SetupError, Switch};
use fastrand::Rng;
use proptest::prelude::*;

fn sub_hands(hand: Hand) -> Vec<Hand> {
    let mut all = vec![[0; Rank::COUNT]];
    for (index, held) in hand.counts().into_iter().enumerate() {
        let with_count = |mut counts: [u8; Rank::COUNT], count| {
            counts[index] = count;
            counts
        };
        all =
            all.iter().flat_map(|&counts| (0..=held).map(move |n| with_count(counts, n))).collect();
    }
    all.into_iter().map(|counts| Hand::from_counts(counts).unwrap()).collect()
}

#[test]
fn play_counts_match_the_sources() {
    let card_sets = |rules: Rules, most: usize| {
        let sets = rules.plays(Hand::DECK, None).into_iter().map(Play::cards);
        sets.filter(|cards| cards.len() <= most).collect::<BTreeSet<_>>().len()
    };
    assert_eq!(card_sets(Rules::STANDARD, 54), 27_471);
    assert_eq!(card_sets(Rules::DOUZERO, 54), 29_984);
    assert_eq!(card_sets(Rules::OPENSPIEL, 54), 25_661);
    assert_eq!(card_sets(Rules::NOIP, 20), 2_801);
}

#[test]
fn every_play_of_every_set_is_spelled_and_read_back() {
    let everything = Rules::from_switches(Switch::ALL.iter().copied()).ban(Switch::DistinctKickers);
    for rules in Rules::NAMED.iter().map(|(_, rules)| *rules).chain([everything]) {
        for play in rules.plays(Hand::DECK, None) {
            assert_eq!(rules.parse_play(&rules.spell(play)), Ok(play));
            assert_eq!(Hand::from_cards(play.layout()), Ok(play.cards()));
        }
    }
}

#[test]
fn switches_decide_the_disputed_plays() {
    for (cards, switch) in [
        ("33334444", Switch::FourAsPairs),
        ("3333BR", Switch::JokerKickers),
        ("333BR", Switch::JokerPair),
        ("3334445556667779", Switch::AdjacentWings),
        ("3334445556669999", Switch::FourAsWings),
        ("33445566778899TTJJQQKK", Switch::LongChains),
        ("A2345", Switch::LowStraights),
    ] {
        assert_eq!(Rules::STANDARD.classify(hand(cards)), None, "{cards}");
        assert!(Rules::STANDARD.allow(switch).classify(hand(cards)).is_some(), "{cards}");
    }
    let twos_as_wings = Rules::STANDARD.classify(hand("QQQKKKAAA222"));
    assert_eq!(twos_as_wings.map(Play::kind), Some(Kind::AirplaneSingles));
}

#[test]
fn distinct_kickers_forbids_only_repeats() {
    let loose = Rules::NOIP.changed(["wings"], [""]).unwrap();
    let strict = loose.allow(Switch::DistinctKickers);
    for cards in ["333355", "33344455", "33334444"] {
        assert!(loose.parse_play(cards).is_ok() && strict.parse_play(cards).is_err(), "{cards}");
    }
    for cards in ["333356", "33355", "33335566", "3334445566", "3333BR"] {
        assert!(strict.parse_play(cards).is_ok(), "{cards}");
    }
    assert!(Rules::NAMED.iter().all(|(_, rules)| !rules.allows(Switch::DistinctKickers)));
}

#[test]
fn a_family_name_means_every_switch_of_it() {
    use Switch::*;
    for (names, banned) in [
        ("四带二", &[FourSingles, FourPairs][..]),
        ("四帶２", &[FourSingles, FourPairs]),
        ("Four with two", &[FourSingles, FourPairs]),
        ("四带两对", &[FourPairs]),
        ("飛機", &[Airplane, AirplaneSingles, AirplanePairs]),
        ("airplane", &[Airplane]),
        ("三带一对，王炸", &[TrioPair, Rocket]),
        ("pair_chain bomb", &[PairChain, Bomb]),
    ] {
        let expected = banned.iter().copied().fold(Rules::STANDARD, Rules::ban);
        assert_eq!(Rules::STANDARD.changed([""], [names]), Ok(expected), "{names}");
    }
    for kind in &Kind::ALL[1..] {
        for name in [Lang::English, Lang::Chinese].map(|lang| kind.in_lang(lang)) {
            assert!(Switch::family(&name).unwrap().contains(&kind.switch().unwrap()), "{name}");
        }
    }
    assert!(Rules::STANDARD.changed(["四带二"], ["four-with-two"]).is_err());
}

#[test]
fn a_rule_set_is_named_from_the_nearest_built_in_one() {
    for flags in ["noip --ban pair", "openspiel", "standard --ban four-singles --ban four-pairs"] {
        assert_eq!(Rules::from_recipe(flags).unwrap().recipe().to_string(), flags);
    }
}

#[test]
fn kickers_never_count_in_a_comparison() {
    let play = |text| Rules::DOUZERO.parse_play(text).unwrap();
    assert!(play("666777888345").beats(play("333444555KKK")));
    assert!(!play("333444555KKK").beats(play("666777888345")));
    assert!(play("3333").beats(play("2222AK")) && play("BR").beats(play("2222")));
    assert!(!play("2222").beats(play("BR")) && !play("456789").beats(play("34567")));
}

#[test]
fn low_straights_rise_from_the_ace_and_need_two_aces_to_reach_it_again() {
    let play = |text| Rules::ROLAND.parse_play(text);
    assert!(play("23456").unwrap().beats(play("A2345").unwrap()));
    assert!(play("34567").unwrap().beats(play("23456").unwrap()));
    assert!(play("JQKA2").is_err());
    assert_eq!(play("A23456789TJQKA").unwrap().length(), 14);
    assert_eq!(Rules::ROLAND.readings(hand("A23456789TJQK")).count(), 2);
}

#[test]
fn an_illegal_move_is_explained_and_changes_nothing() {
    let mut position = Position::new(Rules::STANDARD, &[hand("3KK"), hand("44Q")]).unwrap();
    assert_eq!(position.parse_move("过"), Err(IllegalMove::PassOnLead));
    assert!(matches!(position.parse_move("33"), Err(IllegalMove::NotHeld { .. })));
    assert!(matches!(position.parse_move("3K"), Err(IllegalMove::NoPlay(_))));
    position.play(position.parse_move("KK").unwrap()).unwrap();
    let before = position;
    let too_low = position.play(Rules::STANDARD.parse_play("44").unwrap().into());
    assert!(matches!(too_low, Err(IllegalMove::DoesNotBeat { .. })));
    assert_eq!(position, before);
}

#[test]
fn the_lead_returns_after_everyone_else_passes() {
    let hands = [hand("34"), hand("56"), hand("78")];
    let mut position = Position::new(Rules::STANDARD, &hands).unwrap();
    for text in ["3", "5", "pass", "pass"] {
        position.play(position.parse_move(text).unwrap()).unwrap();
    }
    assert_eq!((position.turn(), position.table()), (1, None));
}

#[test]
fn impossible_setups_are_refused() {
    let setup = |hands: &[Hand]| Setup::new(Rules::STANDARD, hands);
    let hands = [hand("333"), hand("4")];
    let pair = Rules::STANDARD.parse_play("33").unwrap();
    let five = Rules::STANDARD.parse_play("5").unwrap();
    assert_eq!(setup(&hands[..1]).build(), Err(SetupError::HandCount(1)));
    assert_eq!(setup(&[hands[0], Hand::EMPTY]).build(), Err(SetupError::EmptyHand(1)));
    assert!(matches!(setup(&hands).table(pair).build(), Err(SetupError::Deck(_))));
    assert!(matches!(setup(&hands).turn(2).build(), Err(SetupError::NoSuchSeat { .. })));
    assert_eq!(setup(&hands).table(five).table_by(0).build(), Err(SetupError::TableByMover(0)));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_generator_lists_what_the_classifier_accepts(seed: u64, size in 1..=22usize) {
        let rng = &mut Rng::with_seed(seed);
        let (rules, cards) = (random_rules(rng), random_hands(rng, &[size])[0]);
        let mut generated = rules.plays(cards, None);
        let mut classified: Vec<Play> =
            sub_hands(cards).into_iter().flat_map(|part| rules.readings(part)).collect();
        generated.sort();
        classified.sort();
        prop_assert_eq!(generated, classified);
    }

    #[test]
    fn replies_are_the_leads_that_beat_the_table(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (rules, hands) = (random_rules(rng), random_hands(rng, &[20, 17]));
        let leads = rules.plays(hands[0], None);
        for table in rules.plays(hands[1], None) {
            let beating: Vec<Play> = leads.iter().copied().filter(|lead| lead.beats(table)).collect();
            prop_assert_eq!(rules.plays(hands[0], Some(table)), beating);
        }
    }

    #[test]
    fn listed_moves_play_a_game_to_its_end(seed: u64, seats in 2..=3usize) {
        let rng = &mut Rng::with_seed(seed);
        let mut position = random_position(rng, seats, 15);
        while let Some(chosen) = rng.choice(position.moves()) {
            prop_assert_eq!(position.parse_move(&chosen.spell(position.rules())), Ok(chosen));
            position.play(chosen).unwrap();
        }
        prop_assert!(position.winner().is_some());
        prop_assert_eq!(position.play(Move::Pass), Err(IllegalMove::GameOver));
    }
}

/// A play as its type, length, rank and the cards spent.
type Spending = (Kind, usize, Rank, Hand);

/// Every way to spend `cards` on each natural play of the whole deck.
fn spendings(rules: Rules, cards: Hand) -> BTreeSet<Spending> {
    let (wild, subsets) = (rules.wild().unwrap(), sub_hands(cards));
    let mut found = BTreeSet::new();
    for play in rules.without_wild().plays(Hand::DECK, None) {
        for &spent in subsets.iter().filter(|spent| spent.len() == play.cards().len()) {
            let natural = Hand::from_cards(spent.cards().filter(|&rank| rank != wild)).unwrap();
            let filled = play.cards().checked_sub(natural);
            if filled.is_some_and(|filled| !filled.cards().any(Rank::is_joker))
                && (!natural.is_empty() || spent == play.cards())
            {
                found.insert((play.kind(), play.length(), play.rank(), spent));
            }
        }
    }
    found
}

#[test]
fn wild_leads_match_the_cases() {
    for row in cases("wild-moves.tsv") {
        let rules = Rules::STANDARD.with_wild(row["wild"].parse().unwrap()).unwrap();
        let leads = rules.plays(hand(&row["hand"]), None).into_iter().map(Play::cards);
        let expected: BTreeSet<Hand> = row["leads"].split(' ').map(hand).collect();
        assert_eq!(leads.collect::<BTreeSet<_>>(), expected, "{}", row["hand"]);
    }
}

#[test]
fn the_generator_and_the_classifier_agree_on_wild_cards() {
    let rng = &mut Rng::with_seed(23);
    for round in 0..150 {
        let size = rng.usize(4..=11);
        let (rules, hands) = (random_rules(rng), random_hands(rng, &[size, 8]));
        let (rules, cards) = (with_wild_from(rng, rules, hands[0]), hands[0]);
        let mut leads = rules.plays(cards, None);
        let mut read: Vec<Play> =
            sub_hands(cards).into_iter().flat_map(|part| rules.readings(part)).collect();
        leads.sort();
        read.sort();
        assert_eq!(leads, read, "{rules:?} {cards}");
        if round < 30 {
            let spent = leads.iter().map(|it| (it.kind(), it.length(), it.rank(), it.cards()));
            assert_eq!(
                spent.collect::<BTreeSet<_>>(),
                spendings(rules, cards),
                "{rules:?} {cards}"
            );
        }
        for &play in &leads {
            assert_eq!(rules.parse_play(&rules.spell(play)), Ok(play), "{rules:?}");
            assert_eq!(Hand::from_cards(play.layout()), Ok(play.cards()));
        }
        let tables = rules.plays(hands[1], None).into_iter().chain(leads.iter().copied());
        for table in tables.filter(|table| table.kind().is_bomb() || rng.u8(..10) == 0) {
            let mut replies = rules.plays(cards, Some(table));
            replies.sort();
            assert!(replies.iter().eq(leads.iter().filter(|it| it.beats(table))), "{table:?}");
        }
    }
}

#[test]
fn bombs_rise_by_grade_and_then_by_rank() {
    let rules = Rules::STANDARD.with_wild("7".parse().unwrap()).unwrap();
    let bombs = ["3777=3333", "2227=2222", "3333", "2222", "7777", "BR"];
    let bombs = bombs.map(|text| rules.parse_play(text).unwrap());
    for (place, bomb) in bombs.iter().enumerate() {
        assert!(bombs.iter().enumerate().all(|(at, &other)| bomb.beats(other) == (place > at)));
    }
    assert!(Rules::STANDARD.with_wild(Rank::SMALL_JOKER).is_err());
    assert_eq!(
        Rules::from_recipe(&rules.ban(Switch::Pair).recipe().to_string()),
        Ok(rules.ban(Switch::Pair))
    );
}

#[test]
fn what_wild_cards_stand_for_is_never_guessed() {
    let rules = Rules::STANDARD.with_wild("7".parse().unwrap()).unwrap();
    let read = |own: &str, table: Option<&str>, typed: &str| {
        let setup = Setup::new(rules, &[hand(own), hand("AK")]);
        let setup =
            table.into_iter().fold(setup, |it, text| it.table(rules.parse_play(text).unwrap()));
        let chosen = setup.build().unwrap().parse_move(typed);
        chosen.map(|chosen| chosen.spell(rules)).map_err(|error| error.to_string())
    };
    assert!(read("44479", None, "4447").unwrap_err().ends_with("write 4447=4447 or 4447=4444"));
    assert_eq!(read("44479", None, "4447=4445").unwrap(), "4447=4447");
    assert_eq!(read("44479", Some("9"), "4447").unwrap(), "4447=4444");
    assert_eq!(read("345779", None, "34577").unwrap(), "34577=34567");
    assert_eq!(read("779", None, "77").unwrap(), "77");
    assert!(read("779", None, "77=99").is_err() && read("79B", None, "7B=BR").is_err());
    // The last play may be read either way, unless one way is a bomb.
    assert!(read("45678", None, "45678").is_ok() && read("4447", None, "4447").is_err());
}
