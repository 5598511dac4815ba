//! `moves`, `split`, `rules`, help, and typed cards in every command.

use serde_json::json;

use crate::common::cases;
use crate::run::{as_saved, ddz, feed, file};

#[test]
fn moves_lists_each_card_set_once() {
    let replies = feed("moves 4477BR --table 55 --json", "").answered().json();
    let setup = json!({"turn": 0, "table": "55", "table_by": null, "rules": "standard"});
    assert_eq!(
        replies,
        [json!({"moves": ["77", "BR", "pass"], "hands": ["4477BR"], "setup": setup})]
    );
    let leads = feed("moves 333444555666 --rules douzero --json", "").answered();
    assert_eq!(leads.json()[0]["moves"].to_string().matches("333444555666").count(), 1);
    feed("moves 555 --table 55", "").refused("5 cards of rank 5");
    feed("moves 555 --table 34", "").refused("table: 34 is not a play");
}

#[test]
fn text_repeats_the_hand_and_names_the_plays() {
    let english = feed("split 10jjjBR", "").answered().stdout;
    let plays = "2 plays:\n  JJJ+T  trio with single\n  BR     rocket\n";
    assert_eq!(english, format!("Hand: T JJJ B R (6 cards)\n{plays}"));
    let chinese = feed("split 10jjjBR --lang zh --notation douzero", "").answered().stdout;
    assert!(chinese.ends_with("  JJJ+T  三带一\n  XD     王炸\n"), "{chinese}");
}

#[test]
fn split_offers_and_lists_the_other_splits() {
    assert!(feed("split 33345", "").stdout.contains("--all lists them"));
    let all = &feed("split 33345 --all --json", "").answered().json()[0];
    assert_eq!(all["splits"], json!([["3334", "5"], ["3335", "4"]]));
    assert_eq!(all["more_splits"], false);
    assert_eq!(feed("split 33345 --all --limit 1 --json", "").json()[0]["more_splits"], true);
}

#[test]
fn switches_change_the_answer() {
    let count = |options: &str| {
        feed(&format!("split 33344 --json{options}"), "").json()[0]["count"].clone()
    };
    assert_eq!([count(""), count(" --ban trio-pair"), count(" --ban 三带二")], [1, 2, 2]);
    feed("split 3 --ban single", "").refused("singles cannot be banned");
    feed("split 3 --ban pair --allow pair", "").refused("both allowed and banned");
    feed("split 3 --rules nope", "").refused("no rule set `nope`");
    feed("split 3 --rules nope.toml", "").refused("cannot read nope.toml");
}

#[test]
fn rules_counts_the_plays() {
    let sets = feed("rules --json", "").answered().json();
    let counts: Vec<_> = sets.iter().map(|set| set["plays_up_to_20_cards"].clone()).collect();
    assert_eq!(counts, [27_471, 29_984, 25_661, 2_801, 108]);
    assert!(feed("rules noip", "").answered().stdout.contains("2,801"));
}

#[test]
fn a_version_1_rules_file_keeps_its_meaning() {
    let flags = "rules noip --allow joker-pair --ban trio-pair,four-pairs --toml";
    let frozen = std::fs::read_to_string("tests/data/rules-v1.toml").unwrap();
    assert_eq!(feed(flags, "").answered().stdout, frozen);
    for (form, bytes) in as_saved(&format!("# 第三关\n{frozen}")) {
        let path = file("saved.toml", bytes);
        assert_eq!(ddz(&["rules", &path, "--toml"]).answered().stdout, frozen, "{form}");
    }
}

#[test]
fn a_bad_rules_file_gets_its_line_and_a_way_out() {
    for (text, cause) in [
        ("version = 1\nbann = []", "line 2: unknown key `bann`; did you mean `ban`?"),
        ("trio_pair = false", "`ban = [\"trio-pair\"]`"),
        ("version = 3\nnew = 1", "reads only `version = 1`"),
        ("\n\nallow = ['bom']", "line 3: there is no switch `bom`"),
        ("# base = 'noip'", "sets nothing"),
        ("base = 3", "a name in quotes"),
        ("allow = 'pair'\nban = 'pair'", "both allowed and banned"),
        ("\nban = [", "line 2"),
        (&format!("ban = {}", "[".repeat(30_000)), "line 1"),
        (&"#\n".repeat(40_000), "at most 64 KiB"),
    ] {
        ddz(&["split", "3", "--rules", &file("bad.toml", text)]).refused(cause);
    }
}

#[test]
fn every_command_has_examples_and_completions() {
    let script = feed("completions bash", "").answered().stdout;
    for command in "moves split exploit solve verify play rules judge completions".split(' ') {
        let help = ddz(&[command, "--help"]).answered().stdout;
        assert!(help.contains(&format!("\n  ddz {command}")), "{help}");
        assert!(script.contains(command));
    }
}

#[test]
fn every_listed_notation_as_a_hand() {
    for row in cases("notation.tsv") {
        let (typed, meant) = (&*row["typed"], &*row["hand"]);
        // A rank of which the deck has one to spare, whatever the row.
        let other = "8";
        let json = |args: &[&str]| ddz(&[args, &["--json"]].concat());
        let quoted = format!("id,seat0,seat1\n1,{other},\"{typed}\"\n");
        let runs = [
            (json(&["moves", typed]), 0),
            (json(&["split", typed]), 0),
            (json(&["solve", other, typed]), 1),
            (json(&["exploit", other, typed, "--rules", "standard"]), 1),
            (feed("split --json --batch -", typed), 0),
            (feed("solve --json --batch -", format!("{other}/{typed}")), 1),
            (feed("solve --json --batch -", quoted), 1),
        ];
        for (run, seat) in runs {
            if meant == "error" {
                assert!(run.code == 2 && run.json()[0]["error"].is_string(), "{typed}: {run:?}");
            } else {
                assert_eq!(run.answered().json()[0]["hands"][seat], meant, "{typed}");
            }
        }
    }
}

#[test]
fn every_listed_notation_as_a_table_and_as_a_typed_move() {
    for row in cases("notation.tsv") {
        let (typed, meant) = (&*row["typed"], &*row["hand"]);
        let on_table = |cards| ddz(&["moves", "8", "--table", cards]);
        let in_play = |hand, cards| {
            let screen = feed(&format!("play 8{hand} 8"), format!("{cards}\n")).stdout;
            // The prompts repeat what was typed.
            screen.lines().filter(|line| !line.contains('>')).collect::<String>()
        };
        if meant == "error" {
            on_table(typed).refused("table: ");
            assert!(in_play("3", typed).contains("Nothing changed"), "{typed}");
        } else {
            assert_eq!(on_table(typed), on_table(meant));
            assert_eq!(in_play(meant, typed), in_play(meant, meant));
        }
    }
}

#[test]
fn an_x_on_the_table_makes_y_the_big_joker() {
    assert_eq!(feed("moves 3Y --table X --json", "").json()[0]["moves"], json!(["R", "pass"]));
}
