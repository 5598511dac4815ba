use ddz::player::{Level, Player, Weights};
use ddz::review::{Grade, Review, Tally};
use ddz::solve::Solver;
use ddz::text::{Lang, Message};
use ddz::{Bidding, Budget, Deal, Game, Record, Rules, Scoring};
use fastrand::Rng;

fn network() -> Player {
    Player::new(Weights::built_in(), Level::NETWORK)
}

fn reviewed(review: Review, effort: u64) -> Review {
    let mut review = review.with_player(network()).with_effort(effort);
    review.run(&mut Solver::new(), &Budget::unlimited());
    assert!(review.is_done());
    review
}

/// The network plays, but for `careless`, which moves at random.
fn game(number: u64, careless: usize) -> Record {
    let mut game = Game::with_auction(Rules::STANDARD, Deal::seeded(5, number), Bidding::OneRound);
    [1, 0, 2].into_iter().for_each(|bid| game.bid(bid).unwrap());
    let (mut player, mut rng) = (network(), Rng::with_seed(number));
    while let Some(view) = game.view() {
        let best = player.choose(&view, &Budget::unlimited()).unwrap();
        let made = if view.seat() == careless { rng.choice(view.moves()).unwrap() } else { best };
        game.play(made).unwrap();
    }
    game.record(Scoring::Stakes)
}

#[test]
fn the_careless_player_is_blamed_and_never_for_a_forced_move() {
    let mut tallies = [Tally::default(); 3];
    for number in 0..3 {
        let review = reviewed(Review::new(game(number, 0)), 0);
        review.seats().for_each(|seat| tallies[seat] += review.tally(seat));
        assert!(review.findings().iter().all(|it| !it.turn.forced));
        for turn in review.turns() {
            assert_eq!(turn.fair.is_none(), turn.forced);
            let faulted = turn.grade() > Some(Grade::Good);
            assert!(
                !faulted
                    || turn.fair.is_some_and(|fair| fair.loss > fair.error || fair.waste > 0.0)
            );
        }
        assert!(review.bids().iter().all(|bid| bid.fair.is_some_and(|fair| fair.loss >= 0.0)));
    }
    let [careless, careful, _] = tallies.map(|tally| tally.accuracy().unwrap());
    assert!(careless + 3.0 < careful, "{tallies:?}");
}

#[test]
fn one_known_hand_gets_the_same_fair_view_and_no_other() {
    let whole = game(1, 1);
    let hands = [None, whole.hands()[1], None];
    let mut partial =
        Record::of_deal(whole.rules(), hands, whole.kitty(), whole.auction().copied()).unwrap();
    whole.moves()[..12].iter().for_each(|&made| partial.play(made).unwrap());
    let (whole, partial) =
        (reviewed(Review::new(whole).with_seat(1), 0), reviewed(Review::new(partial), 999));
    assert_eq!(whole.bids(), partial.bids());
    for (seen, told) in whole.turns().into_iter().zip(partial.turns()) {
        assert_eq!((told.fair, told.winner), (seen.fair, None));
        assert_eq!(told.fair.is_some(), told.seat == 1 && !told.forced);
    }
}

#[test]
fn passing_up_the_last_play_is_a_mistake_that_could_have_been_known() {
    // The landlord is down to the rocket, and lets a peasant go out.
    let hands = "444555666777888999BR/3333TTTTJJJJQQQQ2/456789KKKKAAAA222";
    let moves = "444555666777888999 3333 pass pass TTTT pass pass JJJJ pass pass QQQQ pass pass 2";
    let review = reviewed(Review::new(format!("{hands}: {moves}").parse().unwrap()), 100_000);
    let finding = review.findings().into_iter().find(|finding| finding.decisive).unwrap();
    assert_eq!((finding.index, finding.turn.knowable), (12, Some(true)));
    assert!(
        finding.in_lang(Lang::English).contains("playing BR wins. The player could have known.")
    );
}

#[test]
fn a_bomb_thrown_into_a_lost_game_costs_points_in_both_views() {
    let hands = "334456667899JJQAA2BR/34558889TTTJKA222/34567779TJQQQKKKA";
    let moves = "33 55 QQ pass pass 34567 45678 pass 9TJQK pass pass 77 99 pass KK AA 22 pass BR";
    let record = format!("{hands}: {moves}").parse().unwrap();
    let (mut review, solver) = (Review::new(record).with_player(network()), &mut Solver::new());
    while review.turns()[18].points.is_none_or(|it| it.best.is_none()) && !review.is_done() {
        review.advance(solver, &Budget::unlimited(), 1);
    }
    let finding = review.findings().into_iter().find(|finding| finding.index == 18).unwrap();
    let (bomb, fair) = (finding.turn, finding.turn.fair.unwrap());
    assert_eq!(bomb.points.map(|it| (it.before, it.lost)), Some((-2, 2)));
    assert!(!bomb.threw && fair.clear_loss() == 0.0 && fair.points_lost > 1.0, "{bomb:?}");
    assert!(bomb.grade() == Some(Grade::Blunder) && review.tally(0).accuracy() < Some(90.0));
    let said = finding.in_lang(Lang::English);
    assert!(said.contains("passing scores -2, and this -4"), "{said}");
}
