use std::collections::HashMap;

use ddz::review::{Grade, Review};
use ddz::solve::Solver;
use ddz::text::Lang;
use ddz::{Budget, Record, Side, records};
use fastrand::Rng;

use crate::common::{after, plain_winner, random_position};
use crate::shared_records;

#[test]
fn the_exact_view_is_that_of_exhaustive_search() {
    let (mut rng, mut solver, mut throws) = (Rng::with_seed(3), Solver::new(), 0);
    for seats in [2, 3].repeat(40) {
        let mut record = Record::new(random_position(&mut rng, seats, 6));
        for _ in 0..rng.choice([3, 99, 99]).unwrap() {
            let Some(made) = rng.choice(record.positions().last().unwrap().moves()) else { break };
            record.play(made).unwrap();
        }
        let (positions, mut memo) = (record.positions(), HashMap::new());
        let winners: Vec<Side> = positions.iter().map(|it| plain_winner(it, &mut memo)).collect();
        let mut review = Review::new(record);
        while !review.is_done() {
            let mut so_far = review.winners().iter().zip(&winners);
            assert!(so_far.all(|(found, &right)| found.is_none_or(|found| found == right)));
            review.advance(&mut solver, &Budget::unlimited(), 1);
        }
        assert_eq!(review.winners(), Vec::from_iter(winners.iter().copied().map(Some)));
        let changes = |index: &usize| winners[*index] != winners[index + 1];
        assert_eq!(review.decisive(), (0..positions.len() - 1).rfind(changes));
        for (index, turn) in review.turns().into_iter().enumerate() {
            assert_eq!((turn.threw, turn.winning.is_some()), (changes(&index), changes(&index)));
            if let Some(winning) = turn.winning {
                let winner = plain_winner(&after(&positions[index], winning), &mut memo);
                assert_eq!(winner, Side::of(turn.seat));
                assert_ne!(turn.grade(), Some(Grade::Forced));
                throws += 1;
            }
        }
        let found = review.findings().into_iter().next().map(|finding| finding.index);
        assert_eq!(found, review.decisive());
    }
    assert!(throws > 10, "{throws}");
}

#[test]
fn what_the_budget_does_not_settle_is_unknown_and_can_be_taken_up_again() {
    let mut review = Review::new("3445559JQK/346668TJQKBR: 3 4 K".parse().unwrap());
    review.run(&mut Solver::new(), &Budget::unlimited().with_stop(&|_| true));
    assert_eq!((review.winners(), review.is_done()), (&[None; 4][..], false));
    assert!(review.summary().get(Lang::English).contains("not settled"));
    review.run(&mut Solver::new(), &Budget::unlimited());
    assert_eq!((review.decisive(), review.is_done()), (Some(0), true));
}

#[test]
#[ignore = "needs DDZ_SHARED_DATA"]
fn the_papers_games_have_their_known_winners() {
    let paper = shared_records("douzero-paper.tsv");
    let known = paper.lines().skip(1).flat_map(|line| line.split_once('\t').unwrap().1.chars());
    let turns = records::read(&paper, None).into_iter().flat_map(|game| {
        let mut review = Review::new(game.unwrap()).with_effort(3_000);
        review.run(&mut Solver::new(), &Budget::unlimited());
        review.turns()
    });
    let letter = |side| if side == Side::Landlord { 'L' } else { 'P' };
    let settled = turns.zip(known).filter_map(|(turn, known)| Some((letter(turn.winner?), known)));
    let settled: Vec<_> = settled.filter(|&(_, known)| known != '?').collect();
    assert!(settled.len() > 180 && settled.iter().all(|(found, known)| found == known));
}
