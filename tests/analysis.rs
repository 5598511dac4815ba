//! The analysis cursor, held against plain exhaustive search.

mod common;

use std::collections::HashMap;

use common::{
    Minimax, after, case_position, cases, hand, in_some_variant, plain_winner, random_position,
    seeded,
};
use ddz::analysis::{Analysis, Branch, Line};
use ddz::levels::{Maker, check};
use ddz::solve::{Goal, Solver, Verdict};
use ddz::{Budget, Move, Position, Record, Rules, Side};
use fastrand::Rng;
use proptest::prelude::*;

type Memo = HashMap<Position, Side>;

fn position(hands: &[&str]) -> Position {
    let hands: Vec<_> = hands.iter().map(|text| hand(text)).collect();
    Position::new(Rules::STANDARD, &hands).unwrap()
}

fn small_position(seed: u64) -> Position {
    let mut rng = Rng::with_seed(seed);
    let seats = rng.usize(2..=3);
    in_some_variant(random_position(&mut rng, seats, if seats == 2 { 6 } else { 4 }), &mut rng)
}

/// The length of the game if the winner hurries and the loser holds out.
fn plain_turns(
    position: &Position,
    memo: &mut Memo,
    known: &mut HashMap<Position, usize>,
) -> usize {
    if let Some(turns) = position.winner().map(|_| 0).or(known.get(position).copied()) {
        return turns;
    }
    let winner = plain_winner(position, memo);
    let mut children: Vec<_> = position.moves().into_iter().map(|m| after(position, m)).collect();
    children.retain(|child| plain_winner(child, memo) == winner);
    let lengths = children.iter().map(|child| 1 + plain_turns(child, memo, known));
    let turns = if winner == position.side() { lengths.min() } else { lengths.max() }.unwrap();
    known.insert(*position, turns);
    turns
}

/// How many winning replies `chosen` may leave: one count for each move of a partner in between.
fn plain_winning_replies(position: &Position, chosen: Move, memo: &mut Memo) -> Vec<usize> {
    let next = after(position, chosen);
    let moves = next.moves().into_iter();
    if next.side() == position.side() {
        moves.flat_map(|partner| plain_winning_replies(&next, partner, memo)).collect()
    } else {
        vec![moves.filter(|&reply| plain_winner(&after(&next, reply), memo) == next.side()).count()]
    }
}

/// Replays a line, and checks that from turn `skip` on the winner never lets go.
fn check_line(start: &Position, line: &Line, skip: usize, memo: &mut Memo) {
    let mut position = *start;
    for (index, turn) in line.turns.iter().enumerate() {
        assert!(index < skip || Some(plain_winner(&position, memo)) == line.winner);
        assert_eq!(turn.seat, position.turn());
        position.play(turn.chosen).unwrap();
    }
    assert!(line.winner.is_some());
    assert_eq!(position.winner(), line.winner);
}

/// Checks the branches below `position`, and returns those that come after them.
fn check_tree<'a>(
    position: &Position,
    (depth, limit): (usize, usize),
    mut branches: &'a [Branch],
    memo: &mut Memo,
) -> &'a [Branch] {
    let winner = plain_winner(position, memo);
    let mut listed = Vec::new();
    while let Some((branch, rest)) = branches.split_first().filter(|(b, _)| b.depth == depth) {
        let next = after(position, branch.turn.chosen);
        assert_eq!(plain_winner(&next, memo), winner);
        assert_eq!(branch.ends_game, next.winner().is_some());
        listed.push(branch.turn.chosen);
        branches = check_tree(&next, (depth + 1, limit), rest, memo);
    }
    if depth == limit || position.winner().is_some() {
        assert_eq!(listed, []);
    } else if position.side() == winner {
        assert_eq!(listed.len(), 1);
    } else {
        assert_eq!(listed, position.moves());
    }
    branches
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn advice_is_the_quickest_win_or_a_try_with_its_replies_counted(seed: u64) {
        let (position, memo) = (small_position(seed), &mut Memo::new());
        let advice = Analysis::new(position).recommend(&Budget::unlimited());
        let chosen = advice.chosen.unwrap();
        if plain_winner(&position, memo) == position.side() {
            let (next, known) = (after(&position, chosen), &mut HashMap::new());
            prop_assert_eq!(advice.verdict, Verdict::Win);
            prop_assert_eq!(plain_winner(&next, memo), position.side());
            prop_assert_eq!(advice.turns, Some(plain_turns(&position, memo, known)));
            prop_assert_eq!(advice.turns, Some(1 + plain_turns(&next, memo, known)));
        } else {
            let winning = advice.replies.unwrap().winning;
            prop_assert_eq!(advice.verdict, Verdict::Lose);
            prop_assert!(plain_winning_replies(&position, chosen, memo).contains(&winning));
        }
    }

    #[test]
    fn lines_refutations_and_trees_keep_the_win(seed: u64, depth in 0..6usize) {
        let (position, memo) = (small_position(seed), &mut Memo::new());
        let (mut analysis, budget) = (Analysis::new(position), Budget::unlimited());
        check_line(&position, &analysis.sample_line(&budget), 0, memo);
        for (chosen, verdict) in analysis.outcomes(&budget).moves {
            let refutation = analysis.refute(chosen, &budget).unwrap();
            prop_assert_eq!(refutation.verdict, verdict);
            prop_assert_eq!(refutation.line.turns[0].chosen, chosen);
            check_line(&position, &refutation.line, 1, memo);
        }
        let tree = analysis.tree(depth, &budget);
        prop_assert!(tree.complete);
        prop_assert!(check_tree(&position, (0, depth), &tree.branches, memo).is_empty());
    }

    #[test]
    fn the_defence_punishes_every_mistake(seed: u64) {
        let (mut analysis, memo) = (Analysis::new(small_position(seed)), &mut Memo::new());
        let (player, mut rng) = (analysis.position().side(), Rng::with_seed(seed));
        let mut lost = false;
        while analysis.position().winner().is_none() {
            lost |= plain_winner(analysis.position(), memo) != player;
            let chosen = if analysis.position().side() == player {
                rng.choice(analysis.position().moves())
            } else {
                analysis.defence(&Budget::unlimited())
            };
            analysis.play(chosen.unwrap()).unwrap();
        }
        prop_assert_eq!(analysis.position().winner() != Some(player), lost);
    }
}

#[test]
fn the_advice_and_the_line_for_a_goal_give_nothing_away() {
    for (seed, goal) in (0..200).zip([Goal::Margin, Goal::Points].into_iter().cycle()) {
        let (mut position, mut minimax) = (small_position(seed), Minimax::new(goal));
        let (mut analysis, budget) = (Analysis::new(position), Budget::unlimited());
        let (advice, value) = (analysis.recommend_for(goal, &budget), minimax.value(&position));
        assert_eq!(advice.bounds.value(), Some(value), "{position:?}");
        assert_eq!(minimax.of_move(&position, advice.chosen.unwrap()), value, "{position:?}");
        for turn in analysis.best_line(goal, &budget).turns {
            assert_eq!(minimax.of_move(&position, turn.chosen), minimax.value(&position));
            position = after(&position, turn.chosen);
        }
        assert!(position.winner().is_some());
    }
}

#[test]
fn a_level_of_a_variant_has_one_winning_move() {
    let wild = Rules::STANDARD.with_wild("7".parse().unwrap()).unwrap();
    for (rules, handicap) in [(Rules::STANDARD, 2), (wild, 0), (wild, 1)] {
        let (maker, budget) = (Maker::new(rules, &[6, 7]).unwrap(), Budget::unlimited());
        assert!(maker.clone().with_handicap(7).is_err());
        let made = maker.with_handicap(handicap).unwrap().make(3, &budget, |level| {
            let (start, memo) = (level.position, &mut Memo::new());
            assert_eq!((start.rules(), start.handicap()), (rules, handicap));
            let mut winning = start.moves();
            winning.retain(|&it| plain_winner(&after(&start, it), memo) == Side::Landlord);
            assert_eq!(winning, level.difficulty.solution[..1]);
            assert_eq!(check(&mut Solver::new(), &start, &[], &budget).winning, winning);
            std::ops::ControlFlow::Continue(())
        });
        assert_eq!(made, Ok(()));
    }
}

#[test]
fn every_puzzle_is_recommended_one_of_its_winning_moves() {
    for row in cases("puzzles.tsv") {
        let advice = Analysis::new(case_position(&row)).recommend(&Budget::unlimited());
        let chosen = advice.chosen.unwrap().to_string();
        assert_eq!(advice.verdict.to_string(), row["result"]);
        assert_eq!(row["winning"].split(' ').any(|won| won == chosen), row["result"] == "win");
    }
}

#[test]
fn a_best_try_does_not_throw_away_its_unbeatable_card() {
    let advice = Analysis::new(position(&["3468TR", "55799KA2"])).recommend(&Budget::unlimited());
    assert_eq!(advice.verdict, Verdict::Lose);
    assert_ne!(advice.chosen.unwrap().to_string(), "R");
}

#[test]
fn the_history_can_be_walked_and_rewritten() {
    let start = position(&["3KK2", "4AA"]);
    let mut analysis = Analysis::new(start);
    let play = |analysis: &mut Analysis, text| {
        analysis.play(analysis.position().parse_move(text).unwrap()).unwrap();
    };
    assert_eq!((analysis.undo(), analysis.redo()), (None, None));
    for text in ["3", "4", "2"] {
        play(&mut analysis, text);
    }
    let end = *analysis.position();
    assert!(analysis.play(start.parse_move("KK").unwrap()).is_err());
    assert!(!analysis.jump(4));
    assert_eq!(*analysis.position(), end);

    assert!(analysis.jump(0));
    assert_eq!((*analysis.position(), analysis.future().len()), (start, 3));
    play(&mut analysis, "3");
    assert_eq!(analysis.redo().map(|turn| turn.seat), Some(1));
    assert_eq!(analysis.future().len(), 1, "the same move keeps the future");
    analysis.undo();
    play(&mut analysis, "A");
    assert_eq!((analysis.history().len(), analysis.future().len()), (2, 0));
    assert_eq!(*analysis.start(), start);
}

#[test]
fn a_record_is_loaded_played_on_and_saved() {
    let record: Record = "ddz1 3KK2/4AA scoring=stakes: KK AA pass".parse().unwrap();
    let mut analysis = Analysis::of_record(record.clone(), Solver::new()).unwrap();
    assert_eq!((analysis.record(), analysis.position().turn()), (record, 1));
    analysis.jump(1);
    analysis.play(Move::Pass).unwrap();
    assert_eq!(analysis.record().to_string(), "ddz1 3KK2/4AA scoring=stakes: KK pass");
    let closed = "ddz1 33455566789TQQKAA22R/?/?: 33".parse().unwrap();
    assert!(Analysis::of_record(closed, Solver::new()).is_none());
}

#[test]
fn a_spent_budget_gives_unknown() {
    let position = case_position(&cases("bench-full.tsv")[1]);
    let (mut analysis, budget) =
        (Analysis::new(position), Budget::unlimited().with_stop(&|_| true));
    let advice = analysis.recommend(&budget);
    assert_eq!((advice.verdict, advice.chosen), (Verdict::Unknown, None));
    assert_eq!(analysis.defence(&budget), None);
    assert_eq!(analysis.sample_line(&budget).winner, None);
    assert!(!analysis.tree(2, &budget).complete);
    assert_eq!(analysis.refute(position.moves()[0], &budget).unwrap().verdict, Verdict::Unknown);
}
