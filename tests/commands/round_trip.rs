//! What ddz writes, ddz reads: every command's output, in each form, asks the same question again.

use ddz::{Position, Rules, Setup};
use fastrand::Rng;
use serde_json::Value;

use crate::common::{random_position, with_wild_from};
use crate::run::{Run, ddz, feed, file};

const FORMS: [&str; 4] =
    ["--json", "--csv", "--csv --bom --lang zh", "--json --notation douzero --lang zh"];

fn positions(seed: u64, count: usize) -> Vec<Position> {
    let mut rng = Rng::with_seed(seed);
    let position = |number| {
        let plain = random_position(&mut rng, 2 + number % 2, 5);
        let (hands, table) = (plain.hands(), plain.table().zip(plain.table_by()));
        let rules = match number % 3 {
            0 => with_wild_from(&mut rng, plain.rules(), hands[0]),
            _ => plain.rules(),
        };
        let mut setup = Setup::new(rules, hands).turn(plain.turn());
        if let Some((play, by)) = table {
            setup = setup.table(rules.readings(play.cards()).last().unwrap_or(play)).table_by(by);
        }
        setup.handicap(usize::from(number % 4 == 0 && hands[1].len() > 1)).build().unwrap_or(plain)
    };
    (0..count).map(position).collect()
}

/// The options that set all of a position but its hands.
fn options(position: &Position) -> String {
    let mut options = format!("--rules {} --turn {}", position.rules().recipe(), position.turn());
    if let Some((play, by)) = position.table().zip(position.table_by()) {
        options += &format!(" --table {} --table-by {by}", position.rules().spell(play));
    }
    if position.handicap() > 0 {
        options += &format!(" --handicap {}", position.handicap());
    }
    options
}

fn hands(position: &Position, seats: usize) -> Vec<String> {
    position.hands()[..seats].iter().map(ToString::to_string).collect()
}

/// A table of `positions`, or with `seats` of 1 their first hands.
fn table(positions: &[Position], seats: Option<usize>) -> String {
    let row = |position: &Position| {
        let hands = hands(position, seats.unwrap_or(position.hands().len())).join("/");
        let (rules, turn) = (position.rules(), position.turn());
        let table = position.table().map(|play| rules.spell(play)).unwrap_or_default();
        let by = position.table_by().map(|seat| seat.to_string()).unwrap_or_default();
        let handicap =
            Some(position.handicap().to_string()).filter(|it| seats.is_none() && it != "0");
        format!(
            "{hands}\t{turn}\t{table}\t{by}\t{}\t{}\n",
            rules.recipe(),
            handicap.unwrap_or_default()
        )
    };
    "hands\tturn\ttable\ttable_by\trules\thandicap\n".to_owned()
        + &String::from_iter(positions.iter().map(row))
}

/// The fields of each line that tell its question and its answer.
#[track_caller]
fn gist(run: &Run) -> Vec<Value> {
    assert!(run.code < 2, "{}", run.stderr);
    let fields = ["hands", "setup", "result", "count", "moves", "margin", "wins", "value"];
    run.json()
        .iter()
        .map(|line| fields.iter().map(|&field| line[field].clone()).collect())
        .collect()
}

#[test]
fn a_batch_reads_back_as_the_same_questions() {
    let all = positions(1, 24);
    let is_plain = |it: &Position| it.handicap() == 0 && it.rules().wild().is_none();
    let two_seats: Vec<_> = all.iter().copied().step_by(2).filter(is_plain).collect();
    for (command, input) in [
        ("solve --batch -", table(&all, None)),
        ("solve --all --batch -", table(&all, None)),
        ("solve --goal points --batch -", table(&all, None)),
        ("levels check -", table(&all, None)),
        ("exploit --batch -", table(&two_seats, None)),
        ("moves --batch -", table(&all, Some(1))),
        ("split --batch -", table(&all, Some(1))),
    ] {
        let expected = gist(&feed(&format!("{command} --json"), &input));
        assert!(expected.len() >= 4 && expected.iter().any(|it| it[1].is_object()), "{command}");
        for form in FORMS {
            let written = feed(&format!("{command} {form}"), &input).stdout;
            let again = feed(&format!("{command} --json"), &written);
            assert_eq!(gist(&again), expected, "{command} {form}\n{written}");
        }
    }
}

#[test]
fn one_answer_reads_back_with_its_options() {
    for (position, form) in positions(2, 8).iter().zip(FORMS.iter().cycle()) {
        let asked =
            format!("{} {}", hands(position, position.hands().len()).join(" "), options(position));
        let expected = gist(&feed(&format!("solve {asked} --json"), ""));
        let read_back = |written: &str| feed("solve --batch - --json", written);
        let written = feed(&format!("solve {asked} {form}"), "").answered().stdout;
        assert_eq!(gist(&read_back(&written)), expected, "{written}");

        let proof = feed(&format!("solve {asked} --proof -"), "").answered().stdout;
        let verified = feed("verify - --json", proof).answered().stdout;
        assert_eq!(gist(&read_back(&verified)), expected, "{verified}");

        let saved = file("round-trip-game.json", "");
        feed(&format!("play {asked} --save {saved}"), "").answered();
        let loaded = ddz::records::read_one(&std::fs::read_to_string(&saved).unwrap(), None);
        assert_eq!(loaded.unwrap().start(), Some(*position));

        // Text is for people. It may be refused, but is never taken for another position.
        let text = read_back(&feed(&format!("solve {asked}"), "").stdout);
        let misread = |line: &&Value| line["error"].is_null() && line["setup"] != expected[0][1];
        assert_eq!(text.json().iter().find(misread), None, "{asked}");
    }
}

#[test]
fn what_solve_says_of_a_level_passes_its_check() {
    let input = table(&positions(3, 16), None);
    for options in ["--json", "--csv", "--all --json", "--all --csv"] {
        let written = feed(&format!("solve --batch - {options}"), &input).stdout;
        let checked = feed("levels check - --json", &written);
        assert_eq!((checked.code, checked.json().len()), (0, 16), "{written}{checked:?}");
    }
}

#[test]
fn made_levels_pass_under_the_rules_that_they_were_made_for() {
    for options in ["", "--ban trio-pair", "--rules noip --wild 7", "--handicap 2"] {
        for form in FORMS.map(|form| form.replace("--bom", "")) {
            let made = feed(&format!("levels make --cards 6,6 --count 2 {options} {form}"), "");
            let checked = feed("levels check - --unique --json", &made.answered().stdout);
            assert_eq!(checked.stderr, "2 passed, 0 failed; 2 with a stated answer\n");
            assert_eq!(checked.json()[0]["setup"].is_object(), !options.is_empty());
        }
    }
}

#[test]
fn rules_and_records_read_back() {
    for rules in positions(4, 6).iter().map(Position::rules).chain([Rules::NOIP]) {
        let toml = feed(&format!("rules {} --toml", rules.recipe()), "").answered().stdout;
        let read = ddz(&["split", "3", "--json", "--rules", &file("round-trip.toml", toml)]);
        assert_eq!(
            gist(&read),
            gist(&feed(&format!("split 3 --json --rules {}", rules.recipe()), ""))
        );
    }
    let records = feed("arena split random --deals 1 --ban trio-pair --records -", "").stdout;
    let review = |text: &str| feed("review - --level 4 --time 0 --json", text);
    let games = |run: &Run| Vec::from_iter(run.json().iter().map(|it| it["record"].clone()));
    let first = review(&records);
    assert!(games(&first).iter().all(|game| game.as_str().unwrap().contains("trio-pair")));
    assert_eq!(games(&review(&first.stdout)), games(&first));
}
