//! Proofs: true ones verify, and altered, oversized or false ones do not.

mod common;

use common::{Minimax, case_position, cases, hand, in_some_variant, random_position, seeded};
use ddz::proof::{BuildError, Proof, ReadError};
use ddz::solve::{Goal, Solver};
use ddz::{Budget, Position, Rank, Rules, Setup, Side, Switch};
use fastrand::Rng;
use proptest::prelude::*;
use serde_json::{Value, json};

/// Frozen: every later release must accept this file as it is.
const VERSION_1: &str = include_str!("data/proof-v1.json");
const VERSION_2: &str = include_str!("data/proof-v2.json");

/// `3KK2` beats `4AA` by leading the three.
fn small_proof() -> Value {
    json!({
        "format": "ddz-proof", "version": 1, "rules": ["pair"], "hands": ["3KK2", "4AA"],
        "turn": 0, "table": null, "table_by": null, "winner": "landlord",
        "positions": [
            {"3": 1}, {"4": 2, "A": 5, "pass": 8},
            {"2": 3}, {"pass": 4}, {"KK": null},
            {"2": 6}, {"pass": 7}, {"KK": null},
            {"2": 9}, {"pass": 10}, {"KK": null},
        ],
    })
}

fn prove(position: &Position) -> String {
    Proof::build(&mut Solver::new(), position, &Budget::unlimited()).unwrap().to_json()
}

fn read(file: &Value) -> Result<Proof, ReadError> {
    Proof::from_json(file.to_string().as_bytes())
}

#[test]
fn a_check_that_runs_out_of_budget_accepts_nothing() {
    let proof = read(&small_proof()).unwrap();
    assert_eq!(proof.verify_within(&Budget::unlimited().with_nodes(0)), Ok(false));
    assert_eq!(proof.verify_within(&Budget::unlimited()), Ok(true));
}

fn altered(pointer: &str, value: Value) -> Value {
    let mut file = small_proof();
    *file.pointer_mut(pointer).unwrap() = value;
    file
}

fn refusal(json: &str) -> String {
    Proof::from_json(json.as_bytes()).unwrap_err().to_string()
}

#[test]
fn every_puzzle_has_a_proof_that_verifies() {
    for row in cases("puzzles.tsv") {
        let position = case_position(&row);
        let json = prove(&position);
        let proof = Proof::from_json(json.as_bytes()).unwrap();
        assert_eq!(proof.verify(), Ok(()), "{row:?}");
        assert_eq!(*proof.start(), position);
        assert_eq!(proof.winner() == position.side(), row["result"] == "win", "{row:?}");
        assert_eq!(proof.to_json(), json);
    }
}

#[test]
fn the_version_1_file_keeps_its_meaning() {
    let proof = Proof::from_json(VERSION_1.as_bytes()).unwrap();
    let rules = Rules::DOUZERO.ban(Switch::TrioPair);
    let hands = ["777888999TTTK", "JJQ", "2"].map(hand);
    let table = rules.parse_play("333444555666@4-6").unwrap();
    let start = Setup::new(rules, &hands).turn(2).table(table).table_by(1).build().unwrap();
    assert_eq!((*proof.start(), proof.winner()), (start, Side::Landlord));
    assert_eq!(proof.verify(), Ok(()));
}

#[test]
fn the_version_2_file_keeps_its_meaning() {
    let proof = Proof::from_json(VERSION_2.as_bytes()).unwrap();
    let rules = Rules::from_switches([Switch::Pair]).with_wild("7".parse().unwrap()).unwrap();
    let start = Setup::new(rules, &["347", "569K"].map(hand)).handicap(1).build().unwrap();
    assert_eq!((*proof.start(), proof.goal(), proof.value()), (start, Goal::Margin, Some(4)));
    assert_eq!(proof.verify(), Ok(()));
}

#[test]
fn a_value_must_be_proved_from_both_sides() {
    let start = Position::new(Rules::STANDARD, &["3KK2", "4AA"].map(hand)).unwrap();
    let proof = Proof::build_for(&mut Solver::new(), &start, Goal::Margin, &Budget::unlimited());
    let file: Value = serde_json::from_str(&proof.unwrap().to_json()).unwrap();
    assert_eq!(file["value"], 2);
    for (field, value, message) in [
        ("value", json!(3), "the value that is claimed is out of reach"),
        ("value", json!(1), "the strategy stops after"),
        ("value", json!(-2), "does not fit its goal and its winner"),
        ("defence", json!(null), "nothing shows that the losers can hold"),
        ("defence", json!(1), "already stands for"),
        ("goal", json!("win"), "does not fit its goal"),
        ("handicap", json!(2), "the other side goes out"),
        ("version", json!(1), "needs version 2"),
    ] {
        let mut file = file.clone();
        file[field] = value;
        let cause = read(&file).map(|proof| proof.verify().unwrap_err().to_string());
        let cause = cause.unwrap_or_else(|error| error.to_string());
        assert!(cause.contains(message), "{field}: {cause}");
    }
}

#[test]
fn a_rejection_names_the_place_and_the_cause() {
    assert_eq!(read(&small_proof()).unwrap().verify(), Ok(()));
    let mut longer = small_proof()["positions"].clone();
    longer.as_array_mut().unwrap().push(json!({"3": null}));
    for (pointer, value, message) in [
        ("/winner", json!("peasants"), "at position 0: the defence K is not answered"),
        ("/turn", json!(1), "at position 0: the move `3` is illegal: 3 is not in the hand 4AA"),
        ("/hands/1", json!("45AA"), "at position 1 (after 3): the defence 5 is not answered"),
        ("/hands/0", json!("3KKA2"), "(after 3, 4, 2, pass): the strategy stops after KK, but"),
        ("/rules", json!([]), "(after 3, 4, 2, pass): the move `KK` is illegal"),
        ("/positions", json!([]), "at position 0: the file has no such position"),
        ("/positions", longer, "at position 11: no move leads to this position"),
        ("/positions/0", json!({}), "exactly one move here, but has 0"),
        ("/positions/0", json!({"3": 1, "K": 1}), "exactly one move here, but has 2"),
        ("/positions/0", json!({"pass": 1}), "the seat on lead cannot pass"),
        ("/positions/1", json!({"4": 2, "A": 5}), "(after 3): the defence pass is not answered"),
        ("/positions/1/A", json!(2), "at position 2 (after 3, A): this entry already stands for"),
        ("/positions/1/A", json!(99), "at position 99 (after 3, A): the file has no such"),
        ("/positions/3/pass", json!(1), "(after 3, 4, 2, pass): this entry already stands for"),
        ("/positions/3", json!({"过": 4}), "the move `过` must be written `pass`"),
        ("/positions/4/KK", json!(5), "the strategy goes on after KK, but the game is over"),
        ("/positions/5", json!({"K": 6}), "(after 3, A): the move `K` is illegal: K (single) does"),
        ("/positions/5", json!({"\u{1b}[2J": 6}), "the move `\\u{1b}[2J` is illegal"),
    ] {
        let rejection = read(&altered(pointer, value)).unwrap().verify().unwrap_err().to_string();
        assert!(rejection.contains(message), "{pointer}: {rejection}");
    }
}

#[test]
fn a_defence_that_goes_out_or_is_listed_twice_is_rejected() {
    let mut file = altered("/hands", json!(["3K", "4"]));
    file["positions"] = json!([{"3": 1}, {"4": null, "pass": 2}, {"K": null}]);
    let check = |json: String| Proof::from_json(json.as_bytes()).unwrap().verify().unwrap_err();
    assert_eq!(check(file.to_string()).flaw.to_string(), "the other side goes out with 4");
    let twice = check(file.to_string().replace("\"4\":null", "\"pass\":2"));
    assert_eq!((twice.position, &twice.path[..]), (1, &["3".to_owned()][..]));
    assert_eq!(twice.flaw.to_string(), "the move pass is listed twice");
}

#[test]
fn a_file_of_the_wrong_shape_is_refused_with_the_cause() {
    for (pointer, value, message) in [
        ("/version", json!(3), "has version 3"),
        ("", json!({"format": "ddz-proof", "version": 3, "graph": []}), "has version 3"),
        ("/format", json!("other"), "its format is `other`"),
        ("/rules/0", json!("pairs"), "there is no switch `pairs`"),
        ("/hands/1", json!("4KKK"), "exceed one deck"),
        ("/hands/1", json!("AA4"), "`AA4` must be written `4AA`"),
        ("/turn", json!(2), "there is no seat 2"),
        ("/table", json!("56"), "56 is not a play"),
        ("/positions/1/A", json!(0), "nonzero"),
        ("/positions/1", json!([1]), "expected a position"),
    ] {
        let error = refusal(&altered(pointer, value).to_string());
        assert!(error.contains(message), "{pointer}: {error}");
    }
    assert!(refusal(&VERSION_1.replace("\"table_by\"", "\"by\"")).contains("unknown field `by`"));
    assert!(refusal("{\0\"\0").contains("save it as UTF-8"));
    for end in 0..VERSION_1.trim_end().len() {
        assert!(refusal(&VERSION_1[..end]).contains("line"), "cut at {end}");
    }
}

#[test]
fn each_limit_has_its_refusal() {
    let list = |key: &str, items: String| format!("{{\"{key}\":[{items}]}}");
    let many_moves: Vec<String> = (0..=100_000).map(|n| format!("\"{n}\":1")).collect();
    for (json, message) in [
        (" ".repeat(Proof::MAX_BYTES + 1), "limit of 32 MiB"),
        ("[".repeat(1 << 20), "depth limit of 16"),
        (list("hands", format!("\"{}\"", "3".repeat(1 << 20))), "limit of 128 bytes"),
        (list("rules", ["\"pair\""; 65].join(",")), "limit of 64 strings"),
        (list("positions", "{},".repeat(Proof::MAX_POSITIONS) + "{}"), "1000000 positions"),
        (list("positions", format!("{{{}}}", many_moves.join(","))), "100000 different moves"),
    ] {
        assert!(refusal(&json).contains(message), "{message}");
    }
}

#[test]
fn nothing_is_proved_without_a_result() {
    let build = |position, budget| Proof::build(&mut Solver::new(), position, &budget).unwrap_err();
    let deal = case_position(&cases("bench-full.tsv")[1]);
    assert_eq!(build(&deal, Budget::unlimited().with_nodes(1)), BuildError::OutOfBudget);
    let mut over = Position::new(Rules::STANDARD, &["3", "4"].map(hand)).unwrap();
    over.play(over.moves()[0]).unwrap();
    assert_eq!(build(&over, Budget::unlimited()), BuildError::GameOver);
}

/// Changes the claim or the strategy in one small way.
fn mutate(file: &mut Value, rng: &mut Rng) {
    let card = Rank::new(rng.usize(..Rank::COUNT)).unwrap();
    let seats = file["hands"].as_array().unwrap().len();
    let nodes = file["positions"].as_array().unwrap().len();
    let node = file["positions"][rng.usize(..nodes)].as_object_mut().unwrap();
    let key = rng.choice(node.keys()).cloned().unwrap_or_default();
    match rng.u8(..16) {
        0 => drop(node.remove(&key)),
        1 => drop(node.insert(key, json!(rng.bool().then(|| rng.usize(1..=nodes))))),
        2 => {
            let next = node.remove(&key).unwrap_or_default();
            node.insert(if rng.bool() { card.to_string() } else { "pass".into() }, next);
        }
        3 => file["winner"] = json!(rng.choice(["landlord", "peasants"])),
        4 => file["turn"] = json!(rng.usize(..seats)),
        5 => file["table"] = json!(rng.bool().then(|| card.to_string())),
        6 => file["table_by"] = json!(rng.usize(..seats)),
        7 => {
            let switch = rng.choice(Switch::ALL).unwrap().name();
            file["rules"].as_array_mut().unwrap().push(json!(switch));
        }
        8 => file["value"] = json!(rng.i32(-5..=5)),
        9 => file["defence"] = json!(rng.bool().then(|| rng.usize(1..=nodes))),
        10 => file["handicap"] = json!(rng.usize(..3)),
        11 => file["wild"] = json!(rng.bool().then(|| card.to_string())),
        _ => {
            let text = &mut file["hands"][rng.usize(..seats)];
            let mut cards: Vec<Rank> = hand(text.as_str().unwrap()).cards().collect();
            let dropped = rng.usize(..=cards.len());
            cards.splice(dropped..cards.len().min(dropped + 1), (rng.u8(..4) > 0).then_some(card));
            if let Ok(changed) = ddz::Hand::from_cards(cards) {
                *text = json!(changed.to_string());
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_built_proof_verifies_and_no_mutant_proves_a_false_claim(seed: u64, seats in 2..=3usize) {
        let mut rng = Rng::with_seed(seed);
        let position = in_some_variant(random_position(&mut rng, seats, 7 - seats), &mut rng);
        let goal = Goal::ALL[rng.usize(..Goal::ALL.len())];
        let built = Proof::build_for(&mut Solver::new(), &position, goal, &Budget::unlimited());
        let original: Value = serde_json::from_str(&built.unwrap().to_json()).unwrap();
        let (proof, mut minimax) = (read(&original).unwrap(), Minimax::new(goal));
        let claimed = |it: &Proof| it.value().unwrap_or(if it.winner() == it.start().side() { 1 } else { -1 });
        prop_assert_eq!(proof.verify(), Ok(()));
        prop_assert_eq!((*proof.start(), claimed(&proof)), (position, minimax.value(&position)));
        for _ in 0..40 {
            let mut file = original.clone();
            (0..rng.usize(1..=3)).for_each(|_| mutate(&mut file, &mut rng));
            if let Some(mutant) = read(&file).ok().filter(|mutant| mutant.verify().is_ok()) {
                prop_assert_eq!(claimed(&mutant), minimax.value(mutant.start()), "{}", file);
            }
        }
    }
}
