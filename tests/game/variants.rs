//! Doubling, clumped deals, wild cards and the two-player game.

use std::num::NonZeroU32;

use ddz::text::Problem;
use ddz::{Action, Bidding, Deal, Game, Hand, Mode, Phase, Rules, Scoring, Shuffle};
use ddz::{Side, Variant, VariantSetup};
use fastrand::Rng;

use crate::common::{hand, random_rules};
use crate::{played, sorted_deal};

fn variant(change: impl FnOnce(&mut VariantSetup)) -> Variant {
    let mut setup = VariantSetup::default();
    change(&mut setup);
    setup.build(Rules::STANDARD).unwrap()
}

fn after(mut game: Game, actions: &[Action]) -> Game {
    actions.iter().for_each(|&action| game.act(action).unwrap());
    game
}

fn for_two() -> Game {
    let deal = Deal::for_two(["55556666777788889", "TTJJQQKKAA22BR999"].map(hand), hand("TJQ"), 0);
    Game::start(variant(|it| it.mode = Mode::TwoPlayer), deal.unwrap()).unwrap()
}

/// The landlord of [`sorted_deal`] goes out with four bombs and the rocket, in a spring.
const SPRING: &str = "3333 - 4444 - 5555 - 6666 - BR - 7 - 2";

#[test]
fn each_peasant_has_a_stake_of_its_own() {
    let table = |cap| {
        let variant = variant(|it| {
            (it.bidding, it.face_up, it.doubling) = (Some(Bidding::OneRound), true, true);
            it.cap = NonZeroU32::new(cap);
        });
        let opening = [Action::Bid(3), Action::Show(true)].into_iter();
        let opening: Vec<Action> = opening.chain([2, 1, 4].map(Action::Double)).collect();
        played(after(Game::start(variant, sorted_deal(0)).unwrap(), &opening), SPRING)
    };
    // A bid of 3, face up, the landlord's double, five bombs and a spring.
    let stake = 3 * 2 * 2 * 32 * 2;
    assert_eq!(Scoring::Stakes.scores(&table(0)), Some([5 * stake, -stake, -4 * stake]));
    assert_eq!(Scoring::Stakes.scores(&table(1000)), Some([stake + 1000, -stake, -1000]));
    assert_eq!(table(0).view_of(1).open_hands().count(), 1);
}

#[test]
fn wild_bombs_pay_by_their_grade() {
    let rules = Rules::STANDARD.with_wild("6".parse().unwrap()).unwrap();
    let multiplier =
        |line| played(Game::new(rules, sorted_deal(0)), line).stakes().multiplier(None);
    assert_eq!(["3336=3333", "3333", "6666", "BR", "3336=3336"].map(multiplier), [2, 4, 4, 4, 1]);
}

#[test]
fn two_players_grab_in_turn_and_each_grab_lets_the_peasant_out_sooner() {
    let bid =
        |bids: &[u8]| after(for_two(), &bids.iter().map(|&it| Action::Bid(it)).collect::<Vec<_>>());
    for (bids, landlord, stake, handicap) in
        [(&[1, 0][..], 0, 1, 0), (&[0, 1, 1, 0], 0, 2, 1), (&[0, 1, 1, 1, 1, 1], 1, 16, 4)]
    {
        let game = bid(bids);
        assert_eq!((game.landlord(), game.stake()), (Some(landlord), stake));
        assert_eq!(game.position().unwrap().handicap(), handicap);
    }
    assert_eq!(Scoring::Stakes.scores(&bid(&[0, 0])), Some([0; 3]));
    assert_eq!(bid(&[1, 0]).view().unwrap().unseen().len(), 17 + 9);

    let game = played(bid(&[1, 1, 1, 1, 1]), "55 22 pass TTJJQQKKAA pass 9");
    assert_eq!((game.winner(), game.hands()[1]), (Some(Side::Peasants), hand("99BR")));
    assert_eq!(Scoring::Stakes.scores(&game), Some([-32, 32, 0]));
}

#[test]
fn an_impossible_game_is_refused() {
    let low = Deal::for_two(["35556666777788889", "TTJJQQKKAA22BR999"].map(hand), hand("TJQ"), 0);
    assert_eq!(low.unwrap_err().code(), "not-in-deck");
    let (wild, two) = (variant(|it| it.mode = Mode::Wild), *for_two().variant());
    assert_eq!(Game::start(wild, sorted_deal(0)).unwrap_err().code(), "no-wild-rank");
    assert_eq!(Game::start(two, sorted_deal(0)).unwrap_err().code(), "hand-count");
    assert!(two.setup().build(wild.game(0, 0).rules()).is_err());

    let mut game = variant(|it| it.doubling = true).game(0, 0);
    let lead = Game::new(Rules::STANDARD, *game.deal()).moves()[0];
    let mut refusal = |action| game.act(action).err().map(|error| error.code());
    assert_eq!(refusal(lead.into()), Some("still-doubling"));
    assert_eq!(refusal(Action::Double(3)), Some("illegal-double"));
    assert_eq!(refusal(Action::Show(true)), Some("not-showing"));
    assert_eq!(
        [1, 2, 4, 2].map(Action::Double).map(refusal),
        [None, None, None, Some("not-doubling")]
    );
}

#[test]
fn clumped_deals_are_whole_and_rich_in_bombs() {
    let bombs = |variant: Variant| -> usize {
        let hands = (0..500).flat_map(|number| {
            let deal = variant.deal(1, number);
            let [first, second, third] = deal.hands();
            let all = Hand::combine(&[first, second, third, deal.kitty()]).unwrap();
            assert!(variant.deck().contains(all) && all.len() == 17 * variant.players() + 3);
            deal.hands()
        });
        hands.flat_map(Hand::counts).filter(|&count| count == 4).count()
    };
    for mode in [Mode::Classic, Mode::TwoPlayer] {
        let clumped = variant(|it| (it.mode, it.shuffle) = (mode, Shuffle::Clumped));
        assert!(bombs(clumped) > 3 * bombs(variant(|it| it.mode = mode)));
    }
}

fn random_variant(rng: &mut Rng, mode: Mode) -> Variant {
    let kinds = if mode == Mode::TwoPlayer { &[Bidding::Grab] } else { Bidding::ALL };
    let setup = VariantSetup {
        mode,
        shuffle: *rng.choice(Shuffle::ALL).unwrap(),
        bidding: rng.choice(kinds).copied().filter(|_| rng.u8(..4) > 0),
        face_up: rng.bool(),
        doubling: rng.bool(),
        cap: NonZeroU32::new(rng.u32(..100)).filter(|_| rng.bool()),
        handicap: Some(rng.u8(..6)).filter(|_| mode == Mode::TwoPlayer && rng.u8(..4) == 0),
    };
    setup.build(random_rules(rng)).unwrap()
}

/// Plays random games, some only part of the way. Each must come back whole from its record, and
/// each seat must know from the record just what it knew in the game.
fn replay_random_games(games: u64) {
    let rng = &mut Rng::with_seed(23);
    for (number, &mode) in (0..games).flat_map(|it| Mode::ALL.iter().map(move |mode| (it, mode))) {
        let mut game = random_variant(rng, mode).game(23, number);
        let turns = if number % 4 == 0 { rng.usize(..12) } else { usize::MAX };
        for _ in 0..turns {
            let Some(action) = rng.choice(game.actions()) else { break };
            game.act(action).unwrap();
        }
        let record = game.record(Scoring::Stakes);
        for stored in [record.to_json(), record.to_string()] {
            let read: ddz::Record = stored.parse().expect(&stored);
            assert_eq!((&read, read.game().as_ref()), (&record, Ok(&game)), "{stored}");
        }
        let player = rng.usize(..game.variant().players());
        let view = record.view(game.seat_of(player), game.history().len());
        assert_eq!(view, Some(game.view_of(player)), "{record}");
        let scores = Scoring::Stakes.scores(&game);
        assert_eq!(
            scores.map(|it| it.iter().sum::<i32>()),
            (game.phase() == Phase::Over).then_some(0)
        );
    }
}

#[test]
fn random_games_of_each_variant_replay_from_their_records() {
    replay_random_games(std::env::var("DDZ_GAMES").map_or(300, |games| games.parse().unwrap()));
}
