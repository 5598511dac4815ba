//! `stress`, and the library's search behind it.

use std::collections::HashSet;
use std::convert::Infallible;
use std::fs;

use ddz::formats::judge::{NoipReader, RolandReader};
use ddz::split::Splitter;
use ddz::stress::{Contest, Failure, Finding, Run, Stress};
use ddz::{Budget, Hand, Rank, Rules, Switch};
use serde_json::json;

use crate::run::{DDZ, ddz};

/// The shrunk failure of a NOIP program that answers a file's hands with `answers`.
fn failure(mut program: impl FnMut(Vec<Hand>) -> Run) -> Option<Finding> {
    let mut program = |input: &str| {
        let hands = NoipReader::new(input.as_bytes()).unwrap().map(Result::unwrap);
        Ok::<_, Infallible>(program(hands.collect()))
    };
    let (mut stress, budget) = (Stress::new(Contest::Noip, Rules::NOIP, 0), Budget::unlimited());
    let found = stress.find(&mut program, 3000, &budget).unwrap()?;
    Some(stress.shrink(found, &mut program, &budget).unwrap())
}

fn counts(splitter: &mut Splitter, hands: &[Hand]) -> String {
    hands.iter().map(|&hand| format!("{}\n", splitter.count(hand))).collect()
}

#[test]
fn each_misread_rule_is_found_and_shrunk_to_its_play() {
    for (switch, cards) in [
        (Switch::FourAsPairs, 8),
        (Switch::JokerKickers, 6),
        (Switch::JokerPair, 5),
        (Switch::LowStraights, 5),
        (Switch::AirplanePairs, 10),
        (Switch::DistinctKickers, 6),
        (Switch::PairChain, 6),
    ] {
        let noip = Rules::NOIP;
        let mut splitter =
            Splitter::new(if noip.allows(switch) { noip.ban(switch) } else { noip.allow(switch) });
        let found = failure(|hands| Run::finished(counts(&mut splitter, &hands))).unwrap();
        assert_eq!((&found.fault, found.case().size()), (&Failure::Wrong, cards), "{switch}");
    }
}

#[test]
fn a_crash_is_traced_to_its_case_and_stale_state_to_two() {
    let splitter = &mut Splitter::new(Rules::NOIP);
    let has_aces = |hand: &Hand| hand.count(Rank::ACE) == 4;
    let found = failure(|hands| match hands.iter().any(has_aces) {
        true => Run::failed(String::new(), Failure::Crashed("signal 11".into())),
        false => Run::finished(counts(splitter, &hands)),
    });
    assert_eq!(found.unwrap().input(), "1 4\n1 4\n1 1\n1 3\n1 2\n");
    let found = failure(|hands| {
        let after_aces = |at: usize| usize::from(hands[..at].iter().any(has_aces));
        let answers =
            (0..hands.len()).map(|at| format!("{} ", splitter.count(hands[at]) + after_aces(at)));
        Run::finished(answers.collect())
    });
    assert_eq!(found.map(|found| (found.cases.len(), found.index)), Some((2, 1)));
    // Slow on many cases together is no fault.
    let slow = |hands: Vec<Hand>| match hands.len() {
        ..=30 => Run::finished(counts(splitter, &hands)),
        _ => Run::failed(String::new(), Failure::TimedOut),
    };
    assert_eq!(failure(slow), None);
}

#[test]
fn the_command_passes_a_right_program_and_shows_a_wrong_one() {
    for problem in ["noip", "roland"] {
        let stress =
            ["stress", problem, "--cases=250", "--timeout=60", "--time=600", "--json", "--"];
        let run = ddz(&[&stress[..], &[DDZ, "judge", problem]].concat()).answered();
        assert_eq!(
            [&run.json()[0]["expected"], &run.json()[0]["passed"]],
            [&json!(null), &json!(250)]
        );
        let run = ddz(&[&stress[..], &[DDZ, "judge", problem, "--ban", "pair"]].concat());
        let found = &run.json()[0];
        assert_eq!((run.code, &found["fault"]), (1, &json!("wrong-answer")));
        assert!(found["got"].is_i64() && found["got"] != found["expected"], "{found}");
    }
    let run =
        ddz(&["stress", "noip", "--timeout=60", "--", DDZ, "judge", "noip", "--ban", "rocket"]);
    run.says(&["Wrong answer", "Input:\n1 2\n0 ", "Expected:\n1\n", "Got:\n2\n", "rocket"]);
    ddz(&["stress", "noip", "--", "no such program; true"]).refused("cannot run");
}

#[cfg(unix)]
#[test]
fn other_failures_are_reported_as_what_they_are() {
    for (timeout, program, fault) in [
        ("60", &["false"][..], "crashed"),
        ("0.1", &["sleep", "600"], "timed-out"),
        ("60", &["true"], "unreadable"),
        ("60", &["echo", "$((1))"], "unreadable"),
        ("60", &["yes", "1"], "unreadable"),
    ] {
        let run =
            ddz(&[&["stress", "noip", "--json", "--timeout", timeout, "--"], program].concat());
        assert_eq!((run.code, &run.json()[0]["fault"]), (1, &json!(fault)), "{program:?}");
        assert!(run.json()[0]["hand"].is_string());
    }
}

#[test]
fn a_written_test_set_is_right_and_is_never_overwritten() {
    let folder = format!("{}/stress-tests", env!("CARGO_TARGET_TMPDIR"));
    let _ = fs::remove_dir_all(&folder);
    for (problem, stem) in [("noip", "landlords"), ("roland", "roland")] {
        let write = ["stress", problem, "--cards", "6", "--write", &folder];
        ddz(&write).answered();
        let answers = ddz(&["judge", problem, &format!("{folder}/{stem}20.in")]).answered().stdout;
        assert_eq!(answers, fs::read_to_string(format!("{folder}/{stem}20.ans")).unwrap());
        ddz(&write).refused("exists already");
    }
    let file = fs::File::open(format!("{folder}/roland20.in")).unwrap();
    let deals: HashSet<_> =
        RolandReader::new(file, Rules::ROLAND).unwrap().map(Result::unwrap).collect();
    assert_eq!(deals.len(), 50);
    assert!(deals.iter().all(|deal| Hand::combine(deal.hands()).is_ok()));
}
