use std::num::NonZeroU32;
use std::ops::ControlFlow::Continue;

use ddz::arena::{Bot, Match};
use ddz::player::{Goal, Level, PlayerError, Weights};
use ddz::{Action, Mode, Shuffle, VariantSetup};
use ddz::{Bidding, Budget, Deal, Game, Hand, Move, Position, Rank, Rules, SeatView, Side, Switch};
use fastrand::Rng;

use crate::common::random_rules;
use crate::{cards, game_after, on_lead, player};

/// The same game, but for a new layout of the cards that the mover cannot see.
fn with_hidden_cards_shuffled(game: &Game, rng: &mut Rng) -> Option<Game> {
    let view = game.view()?;
    let mut unseen: Vec<Rank> = view.unseen().cards().collect();
    rng.shuffle(&mut unseen);
    let mut hands = [0, 1, 2].map(|seat| {
        let held = match seat == view.seat() {
            true => view.hand(),
            false => Hand::from_cards(unseen.drain(..view.left()[seat])).unwrap(),
        };
        Hand::combine(&[held, view.played()[seat]]).unwrap()
    });
    hands[0] = hands[0].checked_sub(game.deal().kitty())?;
    let mut other = Game::new(game.rules(), Deal::new(hands, 0).unwrap());
    game.history().iter().for_each(|&made| other.play(made).unwrap());
    Some(other)
}

#[test]
fn a_choice_does_not_change_with_the_hidden_cards() {
    let (rng, budget) = (&mut Rng::with_seed(1), Budget::unlimited());
    for number in 0..9 {
        let game = game_after(number, 3 + number as usize);
        let other = std::iter::repeat_with(|| with_hidden_cards_shuffled(&game, rng))
            .flatten()
            .find(|other| other.hands() != game.hands())
            .unwrap();
        for level in Level::ALL {
            let [first, second] =
                [&game, &other].map(|game| player(level).advise(&game.view().unwrap(), &budget));
            assert_eq!(first.unwrap(), second.unwrap());
        }
    }
}

#[test]
fn every_level_plays_and_bids_legally_under_any_rules() {
    let rng = &mut Rng::with_seed(2);
    let mut rule_sets: Vec<Rules> = Rules::NAMED.iter().map(|&(_, rules)| rules).collect();
    rule_sets.extend([Rules::from_switches([]), Rules::from_switches(Switch::ALL.iter().copied())]);
    rule_sets.extend((0..3).map(|_| random_rules(rng)));
    for (number, rules) in rule_sets.into_iter().enumerate() {
        let goal = [Goal::Win, Goal::Points][number % 2];
        let mut players = Level::ALL.map(|level| player(level).with_goal(goal).with_samples(2));
        let bidding = Bidding::ALL[number % Bidding::ALL.len()];
        let mut game = Game::with_auction(rules, Deal::seeded(2, number as u64), bidding);
        for turn in 0.. {
            let Some(view) = game.view() else { break };
            let player = &mut players[(number + turn) % players.len()];
            match view.is_bidding() {
                true => game.bid(player.bid(&view).unwrap().bid).unwrap(),
                false => game.play(player.choose(&view, &Budget::unlimited()).unwrap()).unwrap(),
            }
        }
        assert!(game.is_over());
    }
}

#[test]
fn the_network_beats_a_plain_script_in_every_variant_and_gains_by_a_hand_face_up() {
    let agents = |at: usize| {
        ["4:bid=high-cards", "split"][at].parse::<Bot>().unwrap().agent(&Weights::built_in())
    };
    for (mode, shuffle) in [
        (Mode::Wild, Shuffle::Fair),
        (Mode::TwoPlayer, Shuffle::Fair),
        (Mode::Classic, Shuffle::Clumped),
    ] {
        let variant = VariantSetup { mode, shuffle, ..VariantSetup::default() }
            .build(Rules::STANDARD)
            .unwrap();
        let tally = Match::new(variant).play(0..60, agents, &Budget::unlimited(), |_| Continue(()));
        assert!(tally.wp().mean > 0.6 && tally.forfeits() == [0, 0], "{mode}: {tally:?}");
    }
    let variant =
        VariantSetup { face_up: true, ..VariantSetup::default() }.build(Rules::STANDARD).unwrap();
    let mut network = player(Level::NETWORK);
    let mut landlord_wins = |number, shown| {
        let mut game = variant.game(3, number);
        game.act(Action::Show(shown)).unwrap();
        while let Some(view) = game.view() {
            game.act(network.act(&view, &Budget::unlimited()).unwrap()).unwrap();
        }
        game.winner() == Some(Side::Landlord)
    };
    let [closed, open] =
        [false, true].map(|shown| (0..200).filter(|&it| landlord_wins(it, shown)).count());
    assert!(open + 10 < closed, "{open} against {closed}");
}

#[test]
fn every_level_takes_every_kind_of_turn_in_every_variant() {
    for (number, &mode) in (0..6).zip(Mode::ALL.iter().cycle()) {
        let (bidding, cap) = (Some(Bidding::Grab), NonZeroU32::new(16));
        let shuffle = Shuffle::ALL[number % 2];
        let setup = VariantSetup {
            mode,
            shuffle,
            bidding,
            face_up: true,
            doubling: true,
            cap,
            handicap: None,
        };
        let mut game = setup.build(Rules::STANDARD).unwrap().game(5, number as u64);
        let mut players = Level::ALL.map(|level| player(level).with_samples(2));
        game.bid(1).unwrap();
        for turn in number.. {
            let Some(view) = game.view() else { break };
            let player = &mut players[turn % players.len()];
            if let Ok(advice) = player.advise(&view, &Budget::unlimited()) {
                assert!(
                    advice.moves.iter().all(|it| it.points.abs() <= 32.0 && it.win > 0.0),
                    "{advice:?}"
                );
                assert_eq!(player.scores(&view).unwrap().len(), view.moves().len());
                assert!((0.0..=1.0).contains(&player.appraise(&game).unwrap().0));
            }
            game.act(player.act(&view, &Budget::unlimited()).unwrap()).unwrap();
        }
        assert!(game.winner().is_some());
    }
}

#[test]
fn a_game_for_two_and_a_huge_hand_are_played_out() {
    for hands in [["3345567JJQ", "4468899TKA2"], ["333444555666777888999TTTJJJQ", "KKKAAA222"]] {
        for level in Level::ALL {
            let mut position = Position::new(Rules::STANDARD, &hands.map(cards)).unwrap();
            while position.winner().is_none() {
                let view = SeatView::of_position(&position);
                position.play(player(level).choose(&view, &Budget::unlimited()).unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn a_search_repeats_itself_on_any_number_of_threads() {
    let (view, budget) = (game_after(3, 7).view().unwrap(), Budget::unlimited());
    let searcher = |seed, threads| {
        player(Level::SEARCH).with_samples(40).with_seed(seed).with_threads(threads)
    };
    let advice = searcher(5, 1).advise(&view, &budget).unwrap();
    let mut used = searcher(5, 3);
    used.advise(&game_after(4, 9).view().unwrap(), &budget).unwrap();
    assert_eq!(used.advise(&view, &budget).unwrap(), advice);
    assert_ne!(searcher(6, 1).advise(&view, &budget).unwrap(), advice);
}

#[test]
fn a_search_with_no_budget_gives_the_networks_advice() {
    let view = game_after(5, 4).view().unwrap();
    let stop = |_| true;
    let spent = Budget::unlimited().with_stop(&stop);
    let mut searcher = player(Level::SEARCH).with_samples(1_000_000);
    assert_eq!(searcher.advise(&view, &spent), player(Level::NETWORK).advise(&view, &spent));
    assert_eq!(searcher.holdings(&view, &spent).unwrap().len(), 2);
}

#[test]
fn late_in_a_game_a_search_wins_what_the_network_loses() {
    let (mut network, budget) = (player(Level::NETWORK), Budget::unlimited());
    let mut wins = |mut game: Game, level| {
        let view = game.view().unwrap();
        game.play(player(level).with_samples(20).choose(&view, &budget).unwrap()).unwrap();
        while let Some(view) = game.view() {
            game.play(network.choose(&view, &budget).unwrap()).unwrap();
        }
        i32::from(game.winner() == Some(Side::of(view.seat())))
    };
    let games = (0..200).map(|number| game_after(number, 18 + number as usize % 8));
    let gained: i32 =
        games.map(|it| wins(it.clone(), Level::SEARCH) - wins(it, Level::NETWORK)).sum();
    assert!(gained >= 2, "{gained}");
}

#[test]
fn every_level_goes_out_when_it_can() {
    let view = on_lead(0, "33344", "56789TJ", &[3, 4]);
    for level in Level::ALL {
        for seed in 0..10 {
            let chosen = player(level).with_seed(seed).choose(&view, &Budget::unlimited()).unwrap();
            assert_eq!(chosen.cards(), view.hand());
        }
    }
}

#[test]
fn a_peasant_feeds_a_partner_who_has_one_card() {
    let view = on_lead(1, "399KK", "4566TTAA", &[1, 7]);
    for level in [Level::NETWORK, Level::SEARCH] {
        assert_eq!(player(level).choose(&view, &Budget::unlimited()).unwrap().cards(), cards("3"));
    }
}

#[test]
fn the_network_beats_the_lowest_level() {
    let mut players = [Level::NETWORK, Level::ALL[0]].map(player);
    let mut wins = 0;
    for (number, landlord) in (0..150).flat_map(|number| [(number, 0), (number, 1)]) {
        let mut game = Game::new(Rules::STANDARD, Deal::seeded(3, number));
        while let Some(view) = game.view() {
            let player = &mut players[if view.seat() == 0 { landlord } else { 1 - landlord }];
            game.play(player.choose(&view, &Budget::unlimited()).unwrap()).unwrap();
        }
        wins += usize::from((game.winner() == Some(Side::Landlord)) == (landlord == 0));
    }
    assert!(wins > 175, "{wins} of 300");
}

#[test]
fn a_question_out_of_turn_is_refused() {
    let (budget, mut player) = (Budget::unlimited(), player(Level::NETWORK));
    let bidding = Game::with_auction(Rules::STANDARD, Deal::seeded(1, 0), Bidding::OneRound);
    assert_eq!(player.choose(&bidding.view().unwrap(), &budget), Err(PlayerError::StillBidding));
    let game = game_after(0, 0);
    assert_eq!(player.choose(&game.view_of(1), &budget), Err(PlayerError::NotToMove));
    assert_eq!(player.bid(&game.view_of(0)), Err(PlayerError::NotToBid));
    let judged = player.judge(&game.view_of(0), Move::Pass, &budget);
    assert_eq!(judged, Err(PlayerError::NotLegal(Move::Pass)));
    assert!(["0", "6", "x"].iter().all(|text| text.parse::<Level>().is_err()));
}
