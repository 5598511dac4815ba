//! `solve` against known answers and plain exhaustive search.

mod common;

use std::collections::{BTreeSet, HashMap};

use common::{
    Minimax, after, case_position, cases, in_some_variant, plain_winner, random_position, seeded,
};
use ddz::solve::{Bounds, Goal, Solution, Solver, Verdict};
use ddz::{Budget, Position, Rules, Switch, parse_hands};
use fastrand::Rng;
use proptest::prelude::*;

fn position(hands: &[&str]) -> Position {
    Position::new(Rules::STANDARD, &parse_hands(hands).unwrap()).unwrap()
}

/// A whole deal whose proof takes millions of nodes.
fn hard_deal() -> Position {
    position(&["334456889JJQQAAA22BR", "334566679TTTJQQKK", "4557778899TJKKA22"])
}

#[test]
fn known_positions_have_exactly_the_listed_winning_moves() {
    let mut solver = Solver::new();
    let files = ["solve2", "solve3", "puzzles", "handicap", "wild-solve2", "wild-solve3"];
    for row in files.into_iter().flat_map(|name| cases(&format!("{name}.tsv"))) {
        let outcomes = solver.solve_all(&case_position(&row), &Budget::unlimited());
        let winning = outcomes.moves.iter().filter(|(_, verdict)| *verdict == Verdict::Win);
        let found: BTreeSet<String> = winning.map(|(chosen, _)| chosen.to_string()).collect();
        let listed = row["winning"].split_whitespace().map(str::to_owned).collect();
        assert_eq!(
            (outcomes.verdict.to_string(), found),
            (row["result"].clone(), listed),
            "{row:?}"
        );
    }
}

#[test]
fn known_positions_have_exactly_the_listed_value_and_best_moves() {
    let mut solver = Solver::new();
    for goal in [Goal::Margin, Goal::Points] {
        for row in [2, 3].into_iter().flat_map(|seats| cases(&format!("{goal}{seats}.tsv"))) {
            let found = solver.best_moves(&case_position(&row), goal, &Budget::unlimited());
            let best: BTreeSet<String> = found.best.iter().map(ToString::to_string).collect();
            let listed = row["best"].split_whitespace().map(str::to_owned).collect();
            assert_eq!((found.bounds.to_string(), best), (row["value"].clone(), listed), "{row:?}");
        }
    }
}

#[test]
fn a_spent_budget_gives_bounds_that_hold_the_value() {
    let deal = position(&["448999TJJQQAR", "336688TAA22B"]);
    let within =
        |nodes| Solver::new().value(&deal, Goal::Margin, &Budget::unlimited().with_nodes(nodes));
    let whole = within(u64::MAX);
    assert_eq!(within(1).bounds, Bounds { least: -13, most: 12 });
    let nearly = within(whole.nodes - 50);
    assert!(nearly.bounds.least == whole.bounds.least && nearly.bounds.most > whole.bounds.most);
    assert_eq!(
        (nearly.bounds.verdict(), nearly.best, nearly.complete),
        (Verdict::Win, vec![], false)
    );
}

#[test]
fn whole_deals_get_their_verdicts_at_any_thread_count_and_table_size() {
    for (threads, memory_mib) in [(1, 64), (1, 0), (2, 64), (4, 16)] {
        let mut solver = Solver::new().with_threads(threads).with_memory_mib(memory_mib);
        let known = cases("bench-full.tsv").into_iter().filter(|row| row["result"] != "?");
        let budget = Budget::unlimited().with_nodes(if threads > 1 { 120_000 } else { 50_000 });
        let (mut solved, mut long_searches) = (0, 0);
        for row in cases("bench-20v17.tsv").into_iter().take(40).chain(known.take(15)) {
            let Solution { verdict, nodes, .. } = solver.solve(&case_position(&row), &budget);
            if verdict != Verdict::Unknown {
                assert_eq!(verdict.to_string(), row["result"], "{row:?}");
                solved += 1;
                // Other threads join only after 4,000 nodes.
                long_searches += usize::from(nodes > 5_000);
            }
        }
        assert!(solved >= 45, "only {solved} deals were solved");
        assert!(threads == 1 || long_searches >= 6, "{threads} threads solved {long_searches}");
    }
}

/// One thread's node count is the same on every machine, and changes only when the search does.
/// A change that is meant to keep the search as it is must keep this number.
#[test]
fn the_search_has_its_signature() {
    let deals = [("bench-20v17.tsv", 20), ("bench-full.tsv", 10)];
    let rows = deals.into_iter().flat_map(|(file, count)| cases(file).into_iter().take(count));
    let budget = Budget::unlimited().with_nodes(20_000);
    let nodes = rows.map(|row| Solver::new().solve(&case_position(&row), &budget).nodes);
    assert_eq!(nodes.sum::<u64>(), 114_410);
}

#[test]
fn little_memory_slows_a_search_only_by_degrees() {
    let banned = [Switch::Pair, Switch::Trio, Switch::TrioSingle, Switch::TrioPair];
    let rules = banned.into_iter().fold(Rules::STANDARD, Rules::ban);
    let hands = parse_hands(&["56789TBR", "6668TA222", "5579J2"]).unwrap();
    let deal = Position::new(rules.ban(Switch::Straight).ban(Switch::Rocket), &hands).unwrap();
    let ample = Solver::new().solve(&deal, &Budget::unlimited());
    let budget = Budget::unlimited().with_nodes(4 * ample.nodes);
    let scarce = Solver::new().with_memory_mib(1).solve(&deal, &budget);
    assert_eq!(scarce.verdict, ample.verdict);
}

#[test]
fn a_spent_budget_gives_unknown() {
    let few_nodes = Solver::new().solve(&hard_deal(), &Budget::unlimited().with_nodes(100));
    assert_eq!(
        (few_nodes.verdict, few_nodes.winning, few_nodes.nodes),
        (Verdict::Unknown, None, 100)
    );
    let stop = |nodes| nodes > 30_000;
    let stopped = Solver::new()
        .with_threads(2)
        .solve_all(&hard_deal(), &Budget::unlimited().with_stop(&stop));
    assert!(stopped.moves.iter().all(|(_, verdict)| *verdict == Verdict::Unknown));
}

#[test]
fn a_stop_check_is_heard_while_a_huge_hand_lists_its_moves() {
    let huge = position(&["333444555666777888999TTTJJJQQQKKKAAA", "3456789TJQKA2222BR"]);
    let stopped = Solver::new().solve(&huge, &Budget::unlimited().with_stop(&|_| true));
    assert_eq!((stopped.verdict, stopped.nodes), (Verdict::Unknown, 1));
}

#[test]
fn a_search_resumes_where_its_budget_ran_out_and_remembers_its_answer() {
    let deal = position(&["448999TJJQQAR", "336688TAA22B"]);
    let mut solver = Solver::new();
    let slice = Budget::unlimited().with_nodes(100);
    let solution =
        (0..1_000).map(|_| solver.solve(&deal, &slice)).find(|s| s.verdict != Verdict::Unknown);
    assert_eq!(solution.unwrap().winning.unwrap().to_string(), "8");
    assert_eq!(solver.solve(&deal, &Budget::unlimited()).nodes, 1);
}

#[test]
fn obvious_dominance_rules_are_not_assumed() {
    let verdict = |hands| Solver::new().solve(&position(hands), &Budget::unlimited()).verdict;
    assert_eq!([verdict(&["44", "8"]), verdict(&["45", "8"])], [Verdict::Win, Verdict::Lose]);
    assert_eq!([verdict(&["335", "9"]), verdict(&["35", "9"])], [Verdict::Win, Verdict::Lose]);
}

/// Random deals seldom hold a play with two kickers beside cards that could merge, so these do.
#[test]
fn distinct_kickers_match_plain_search() {
    let (rules, rng) = (Rules::STANDARD.allow(Switch::DistinctKickers), &mut Rng::with_seed(6));
    let (mut solver, memo) = (Solver::new(), &mut HashMap::new());
    for _ in 0..400 {
        let body = ["6666", "6666999", "555666", "555666999"][rng.usize(..4)];
        let mut rest: Vec<char> = "3344TTTQQQAA22".chars().collect();
        rng.shuffle(&mut rest);
        let mut take = |most| rest.drain(..rng.usize(2..=most)).collect::<String>();
        let mut hands = [take(4) + body, take(5)];
        hands.rotate_left(rng.usize(..2));
        let start = Position::new(rules, &parse_hands(&[&hands[0], &hands[1]]).unwrap()).unwrap();
        for position in start.moves().into_iter().map(|chosen| after(&start, chosen)).chain([start])
        {
            let verdict = solver.solve(&position, &Budget::unlimited()).verdict;
            assert_eq!(
                verdict.winner(position.side()),
                Some(plain_winner(&position, memo)),
                "{position:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    /// One solver follows a whole game, so that earlier proofs are reused on later positions.
    #[test]
    fn every_move_of_a_game_matches_plain_search(seed: u64, seats in 2..=3usize, tiny: bool) {
        let rng = &mut Rng::with_seed(seed);
        let mut position = random_position(rng, seats, if seats == 2 { 9 } else { 5 });
        let mut solver = Solver::new().with_memory_mib(if tiny { 0 } else { 64 });
        let memo = &mut HashMap::new();
        loop {
            let mut verdict_at = |next: &Position| {
                if plain_winner(next, memo) == position.side() { Verdict::Win } else { Verdict::Lose }
            };
            let solution = solver.solve(&position, &Budget::unlimited());
            prop_assert_eq!(solution.verdict, verdict_at(&position), "{:?}", position);
            let expected: Vec<_> = position.moves().into_iter().map(|m| (m, verdict_at(&after(&position, m)))).collect();
            match solution.winning {
                Some(chosen) => prop_assert!(expected.contains(&(chosen, Verdict::Win))),
                None => prop_assert!(expected.iter().all(|(_, verdict)| *verdict == Verdict::Lose)),
            }
            prop_assert_eq!(solver.solve_all(&position, &Budget::unlimited()).moves, expected);
            let Some(chosen) = rng.choice(position.moves()) else { break };
            position = after(&position, chosen);
        }
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    /// The same for values, with wild cards and handicaps. One solver serves every goal in turn.
    #[test]
    fn every_value_in_a_game_matches_minimax(seed: u64, seats in 2..=3usize, tiny: bool) {
        let rng = &mut Rng::with_seed(seed);
        let mut position = in_some_variant(random_position(rng, seats, if seats == 2 { 7 } else { 4 }), rng);
        let mut solver = Solver::new().with_memory_mib(if tiny { 0 } else { 64 });
        let mut goals: Vec<_> = Goal::ALL.iter().map(|&goal| (goal, Minimax::new(goal))).collect();
        loop {
            for (goal, minimax) in &mut goals {
                let (value, budget) = (minimax.value(&position), Budget::unlimited());
                let exactly = |value| Bounds { least: value, most: value };
                let moves = position.moves().into_iter().map(|it| (it, exactly(minimax.of_move(&position, it))));
                let moves: Vec<_> = moves.collect();
                let best: Vec<_> = moves.iter().filter(|it| it.1.least == value).map(|it| it.0).collect();
                let one = solver.value(&position, *goal, &budget);
                prop_assert_eq!(one.bounds, exactly(value), "{} {:?}", goal, position);
                prop_assert!(one.best.len() == best.len().min(1) && one.best.iter().all(|it| best.contains(it)));
                let all = solver.best_moves(&position, *goal, &budget);
                prop_assert_eq!(all.best, best);
                prop_assert!(all.moves.iter().zip(&moves).all(|(it, exact)| it.1.verdict() == exact.1.verdict()));
                prop_assert_eq!(solver.move_values(&position, *goal, &budget).moves, moves);
            }
            let Some(chosen) = rng.choice(position.moves()) else { break };
            position = after(&position, chosen);
        }
    }
}
