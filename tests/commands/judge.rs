//! `judge noip` and `judge roland`.

use std::fmt::Write;

use ddz::Rank;

use crate::common::{cases, hand, shared_path};
use crate::run::{as_saved, ddz, feed};

#[test]
#[ignore = "needs DDZ_SHARED_DATA"]
fn the_official_noip_tests() {
    for number in 1..=20 {
        let name = shared_path(&format!("noip2015/landlords{number}"));
        let answers = std::fs::read_to_string(format!("{name}.ans")).unwrap();
        let run = ddz(&["judge", "noip", &format!("{name}.in")]).answered();
        assert!(run.stdout.lines().eq(answers.split_whitespace()), "test {number}");
    }
}

#[test]
fn noip_answers_the_listed_hands() {
    let rows = cases("split-noip.tsv");
    let rows: Vec<_> = rows.iter().filter(|row| row["hand"].len() == 23).collect();
    // Enough copies to cross several buffers and tasks.
    let rows = rows.repeat(5000usize.div_ceil(rows.len()));
    let mut input = format!("{} 23\n", rows.len());
    for (index, rank) in rows.iter().flat_map(|row| hand(&row["hand"]).cards()).enumerate() {
        let (number, suit) = match rank {
            Rank::SMALL_JOKER => (0, 1),
            Rank::BIG_JOKER => (0, 2),
            _ => ((rank.index() + 2) % 13 + 1, index % 4 + 1),
        };
        writeln!(input, "{number} {suit}").unwrap();
    }
    for (options, column, ending) in [
        ("--threads 1", "noip", "\n"),
        ("--threads 3", "noip", "\r\n"),
        ("--allow joker-pair", "noip_joker_pair", " \n"),
    ] {
        let run = feed(&format!("judge noip {options}"), input.replace('\n', ending)).answered();
        assert!(run.stdout.lines().eq(rows.iter().map(|row| &row[column])), "{options}");
    }
}

#[test]
fn roland_answers_the_listed_deals() {
    let rows = cases("exploit.tsv");
    let (mut input, mut expected) = (String::new(), String::new());
    let spaced = |cards: &str| cards.replace("", " ").trim().replace('T', "10");
    for row in rows.iter().filter(|row| row["hand"].len() <= 10) {
        let (player, roland) = (&row["hand"], &row["opponent"]);
        writeln!(
            input,
            "{} {}\n{}\n{}",
            player.len(),
            roland.len(),
            spaced(player),
            spaced(roland)
        )
        .unwrap();
        match row["margin"].strip_prefix('-') {
            Some(left) => writeln!(expected, "Win\n{left}").unwrap(),
            None => writeln!(expected, "Lose\n{}", row["margin"]).unwrap(),
        }
    }
    assert_eq!(feed("judge roland", input + "0 0\nanything").answered().stdout, expected);
    // Five threes between them, and cards without spaces.
    assert_eq!(feed("judge roland", "3 3 333 3310").answered().stdout, "Lose\n3\n");
}

#[test]
fn explain_shows_each_witness_and_warns_of_a_repeated_card() {
    let run = feed("judge noip --explain", "2 4\n7 1\n7 2\n7 3\n1 1\n5 1\n5 1\n0 1\n0 2\n");
    run.says(&["1\n  Case 1", "777 A", "trio with single", "\n2\n  Case 2", "pair", "rocket"]);
    assert_eq!(
        (run.code, &*run.stderr),
        (0, "warning: case 2, line 7: the card `5 1` is given twice\n")
    );
    let run = feed("judge roland --explain --lang zh", "2 2\n3 A\n4 5\n").answered();
    run.says(&["Lose\n2\n", "第 1 组", "我方", "A", "Roland", "3"]);
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    for (command, text, answers) in [
        ("judge noip", "2 2 # 两手\n1 1\n13 4\n\n0 1\n0 2\n", "2\n1\n"),
        ("judge roland", "# 一局\n2 1\n10 10\n\nA\n", "Lose\n1\n"),
    ] {
        for (form, bytes) in as_saved(text) {
            assert_eq!(feed(command, bytes).answered().stdout, answers, "{form}");
        }
    }
}

#[test]
fn a_bad_case_is_named_after_those_before_it_are_answered() {
    let padding = "\n".repeat(10);
    for (input, answers, cause) in [
        ("", "", "ends where the number of hands should be"),
        ("1 99999999999\n", "", "line 1: `99999999999` is not a hand size"),
        ("18446744073709551615 1\n3 1\n", "1\n", "case 2, line 2: the file ends"),
        ("2 2\n3 1\n3 2\n4 1\n13", "1\n", "case 2, line 5: the card has a rank but no suit"),
        (&format!("2 1\n3 1\n14 1\n{padding}"), "1\n", "case 2, line 3: `14` is not a rank"),
        (&format!("1 1\n0 3\n{padding}"), "", "`3` is not a joker's"),
        (&format!("1 1\n5 0\n{padding}"), "", "`0` is not a suit"),
        (&format!("1 17\n{}{padding}", "3 1\n".repeat(17)), "", "17 cards of rank 3"),
        (&format!("1 2\n0 2\n0 2\n{padding}"), "", "2 cards of rank R"),
        ("1 1\n3 1\n4 1\n", "1\n", "line 3: the file goes on"),
    ] {
        assert_eq!(feed("judge noip", input).refused(cause).stdout, answers);
    }
    for (case, cause) in [
        ("2 2\n3 4\n5", "case 2, line 6: the file ends where a card"),
        ("2 2\n3 4\n5\n0 0\n", "`0` is not a card"),
        ("2 2\n3 4\n5\n2 2\n3 4\n5 6\n", "do not match the counts 2 and 2"),
        ("4000000000 1\n", "is not a number of cards"),
        ("1 1\nB\n3\n", "`B` is not a card"),
    ] {
        let run = feed("judge roland", format!("1 1\n3\n4\n{case}")).refused(cause);
        assert_eq!(run.stdout, "Lose\n1\n");
    }
}
