//! `--goal`, `--handicap` and `--wild`, through the commands.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::common::cases;
use crate::run::{DEAL, ddz, feed};

/// The answers to a sample of a case file, each beside its row's cells under `columns`. The tests of
/// the searches take every row.
fn answers(command: &str, name: &str, columns: [&str; 2]) -> Vec<(Value, [String; 2])> {
    const EVERY: usize = 15;
    let text = fs::read_to_string(format!("{}/tests/data/{name}.tsv", env!("CARGO_MANIFEST_DIR")));
    let sample: String = text.unwrap().split_inclusive('\n').step_by(EVERY).collect();
    let answers = feed(&format!("{command} --batch - --json"), sample).answered().json();
    let rows = cases(&format!("{name}.tsv")).into_iter().skip(EVERY - 1).step_by(EVERY);
    assert_eq!(rows.len(), answers.len());
    answers.into_iter().zip(rows.map(|row| columns.map(|it| row[it].clone()))).collect()
}

fn listed(list: &Value) -> BTreeSet<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

#[test]
fn values_and_best_moves_are_those_of_the_case_files() {
    for name in ["margin2", "margin3", "points2", "points3"] {
        let solve = format!("solve --goal {}", &name[..6]);
        let one = answers(&solve, name, ["value", "best"]);
        let all = answers(&format!("{solve} --all"), name, ["value", "best"]);
        for ((one, _), (all, [value, best])) in one.iter().zip(&all) {
            let (value, best): (i32, BTreeSet<_>) =
                (value.parse().unwrap(), best.split(' ').collect());
            assert_eq!([&one["value"], &all["value"]], [value; 2], "{all}");
            assert_eq!(
                (&one["bounds"], listed(&all["best"])),
                (&json!([value, value]), best.clone())
            );
            assert!(
                listed(&one["best"]).len() == 1 && listed(&one["best"]).is_subset(&best),
                "{one}"
            );
            assert_eq!(one["result"], if value > 0 { "win" } else { "lose" });
            assert_eq!(listed(&one["winning"]).len(), usize::from(value > 0));
            assert_eq!(listed(&all["winning"]).is_superset(&best), value > 0, "{all}");
        }
    }
}

#[test]
fn every_winning_move_with_a_handicap_or_wild_cards() {
    for name in ["handicap", "wild-solve2", "wild-solve3"] {
        for (answer, [result, winning]) in answers("solve --all", name, ["result", "winning"]) {
            assert_eq!(answer["result"], result, "{answer}");
            assert_eq!(
                listed(&answer["winning"]),
                winning.split_whitespace().collect(),
                "{answer}"
            );
        }
    }
}

#[test]
fn every_lead_and_split_with_wild_cards() {
    for (answer, [hand, leads]) in
        answers("moves --column carry=leads", "wild-moves", ["hand", "leads"])
    {
        assert_eq!(listed(&answer["moves"]), leads.split(' ').collect(), "{hand}");
    }
    for (answer, [hand, count]) in answers("split", "wild-split", ["hand", "count"]) {
        assert_eq!(answer["count"].to_string(), count, "{hand}");
    }
}

#[test]
fn a_value_that_is_not_known_has_bounds() {
    let solve = format!("solve {DEAL} --goal margin --time 0");
    let run = feed(&format!("{solve} --json"), "");
    let answer = &run.json()[0];
    assert_eq!(
        (run.code, answer.get("value"), &answer["best"]),
        (3, Some(&Value::Null), &json!([]))
    );
    assert!(answer["bounds"][0].as_i64() < answer["bounds"][1].as_i64());
    feed(&solve, "").says(&["Margin: from -"]);
    assert_eq!(feed("solve 3 4 --json", "").json()[0].get("value"), None);
}

#[test]
fn a_proof_holds_the_value_the_handicap_and_the_wild_rank() {
    let solve = "solve 34477 5699 --goal margin --handicap 1 --wild 7";
    let value = feed(&format!("{solve} --json"), "").answered().json()[0]["value"].clone();
    let proof = feed(&format!("{solve} --proof -"), "").answered().stdout;
    let verified = &feed("verify - --json", &proof).answered().json()[0];
    let claim = ["goal", "value", "handicap", "wild"].map(|field| &verified[field]);
    assert_eq!(json!(claim), json!(["margin", value, 1, "7"]));
    feed("verify -", &proof).says(&["--wild 7", "Handicap", "Margin: +", "Verified"]);
}

#[test]
fn a_move_shows_what_it_spends_and_what_it_stands_for() {
    feed("moves 44457 --wild 7", "").says(&["--wild 7", "47=44", "444+57=444+55", "4447=4444"]);
    feed("split 34577 --wild 7", "").says(&["1 play:", "34577=34567  straight"]);
    let run = feed("solve 4477B 5 --wild 7 --all --json --notation douzero", "");
    let spelled = run.json()[0]["winning_spelled"].to_string();
    assert!(spelled.contains("\"4477=4444\"") && spelled.contains("447X=444X"), "{spelled}");
}

#[test]
fn the_coach_plays_for_the_goal_and_shows_each_value() {
    let run = feed("play 332222 4455667 --goal points", "moves\nwhy 222\n2222\n").answered();
    run.says(&["Points: +2 for you", "Every move", "+2  2222", "+1  2222+33"]);
    run.says(&["Points: +1, where the best move gets +2", "You: 2222", "Points: +1 for you"]);
    feed("play 34 5A2 --handicap 2", "3\n5\nnext 34 567\n")
        .says(&["Handicap", "You lost", "Handicap"]);
}

#[test]
fn the_player_chooses_among_readings() {
    let run = feed("play 34447 56 --wild 7", "4447\n#9\n#1\nundo\n4447=4444\n").answered();
    run.says(&["more than one play", "#1  444+7", "4447=4444 (bomb)", "No play has", "You: 444+7"]);
    run.says(&["Took back", "You: 4447=4444"]);
}

#[test]
fn an_impossible_game_is_refused() {
    for (args, cause) in [
        ("solve 3 4 --wild B", "joker"),
        ("solve 3 4 --wild 34", "34"),
        ("solve 3 4 5 --handicap 1", "handicap"),
        ("solve 3 45 --handicap many", "many"),
        ("solve 3 4 --goal fun", "margin"),
        ("solve 3 4 --goal margin --tree 2", "does not go with"),
        ("solve 3 5 --wild 7 --turn 1 --table 4447", "4447=4444"),
        ("levels make --cards 5,5,5 --handicap 1", "handicap"),
        ("exploit 3 4 --wild 7", "wild"),
        ("judge noip --wild 7", "no wild cards"),
    ] {
        ddz(&Vec::from_iter(args.split(' '))).refused(cause);
    }
}
