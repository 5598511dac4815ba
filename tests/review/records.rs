use ddz::records::{RecordError, read};
use ddz::text::Problem;
use ddz::{Record, Rules, Scoring, Side};
use fastrand::Rng;
use serde_json::json;

use crate::common::{hand, random_position, random_rules};
use crate::{random_game, shared_records};

const HANDS: [&str; 3] = ["333344445555666672BR", "77788889999TTTTJJ", "JJQQQQKKKKAAAA222"];
/// The last seat goes out.
const MOVES: &str = "7 J 2 pass pass JJQQQQ pass pass KKKK22 pass pass AAAA";

fn game() -> Record {
    format!("{}: {MOVES}", HANDS.join("/")).parse().unwrap()
}

fn assert_round_trips(record: &Record) {
    assert_eq!(record.to_json().parse().as_ref(), Ok(record));
    assert_eq!(record.to_string().parse().as_ref(), Ok(record), "{record}");
}

#[test]
fn any_game_is_saved_and_loaded_whole() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..60 {
        let (rules, steps) = (random_rules(&mut rng), rng.choice([0, 2, 20, 300]).unwrap());
        let game = random_game(&mut rng, rules, steps);
        let record = game.record(*rng.choice(Scoring::ALL).unwrap());
        assert_round_trips(&record);
        assert_eq!((record.winner(), record.game()), (game.winner(), Ok(game)));
    }
    for seats in [2, 3].repeat(30) {
        let start = random_position(&mut rng, seats, 8);
        let mut record = Record::new(start);
        while let Some(chosen) = rng.choice(record.positions().last().unwrap().moves()) {
            record.play(chosen).unwrap();
        }
        assert_round_trips(&record);
    }
}

#[test]
fn version_1_still_opens() {
    let text = include_str!("../data/record-v1.jsonl");
    let lines = include_str!("../data/record-v1.txt");
    assert_eq!(read(text, None), read(lines, None));
    let again: Vec<String> = read(text, None).iter().flatten().map(Record::to_json).collect();
    assert_eq!(again, Vec::from_iter(text.lines()));
    for later in [r#"{"ddz_record":2,"hands":7}"#, "ddz2 3/4 new=1: 3"] {
        assert_eq!(later.parse::<Record>(), Err(RecordError::Version(2)));
    }
}

#[test]
fn unknown_hands_are_worked_out_once_the_plays_settle_them() {
    let known = |text: String| text.parse::<Record>().unwrap().hands().to_vec();
    let [first, second, third] = HANDS.map(|cards| Some(hand(cards)));
    assert_eq!(known(MOVES.into()), [None, None, third]);
    assert_eq!(known(format!("?/{}/?: 7 J", HANDS[1])), [None, second, None]);
    assert_eq!(known(format!("?/{}/?: {MOVES}", HANDS[1])), [first, second, third]);
    assert_eq!(known(format!("?/{}/{}:", HANDS[1], HANDS[2])), [first, second, third]);
    let down_to_the_kitty = "?/?/? kitty=2BR: 333444555666 pass pass 34567";
    assert_eq!(known(down_to_the_kitty.into()), [first, None, None]);
}

#[test]
fn a_plain_list_reads_the_same_however_it_is_laid_out() {
    let (hands, fields) = (HANDS.join(","), MOVES.replace("pass", "").replace(' ', ","));
    let seats = ["L", "D", "U"].iter().cycle();
    let labelled = MOVES.split(' ').zip(seats).map(|(made, seat)| format!("{seat}:{made}"));
    let labelled = labelled.collect::<Vec<_>>().join(", ").replace("pass", "P");
    for text in [
        format!("{hands},{fields},,,"),
        format!("My games\n\nlandlord,down,up,moves\n{hands},{fields}\r\n"),
        format!("{hands},{fields}").replace(',', "\t").to_lowercase(),
        format!("{}\n{}", HANDS.join("\n"), MOVES.replace(' ', "\n")),
        format!("{}\n7 J 2\npass pass JJQQQQ\npass pass KKKK22\npass pass AAAA", HANDS.join(" ")),
        format!("{}：{}", HANDS.join(" / "), MOVES.replace("pass", "过").replace(' ', "，")),
        format!("H:{}, {labelled}", HANDS.join("; ")),
        format!("{}: {}", HANDS.join("/"), labelled.replace(", ", " ").replace(':', ": ")),
        format!("1,\"H:{}, {labelled}\",PPP", HANDS.join("; ")),
        format!("H:{}, {}", HANDS.join("; "), labelled.replace(", U", ",\nU")),
    ] {
        let games = read(&text, Some(Rules::STANDARD));
        assert_eq!(games, [Ok(game())], "{text}");
    }
}

#[test]
fn a_bad_game_names_its_turn_and_spares_the_others() {
    let (line, json) = (game().to_string(), game().to_json());
    let bad = [line.replace(" J ", " Q "), json.replace("\"2\"", "\"x3x\""), json[..40].to_owned()];
    let labels = format!("H:{}, L:7, U:2", HANDS.join("; "));
    let text = [&line, &bad[0], &json, &bad[1], &bad[2], &json, &labels, MOVES, &line].join("\n");
    let outcome = |game: &Result<_, RecordError>| game.as_ref().err().map(|error| error.turn());
    let outcomes: Vec<_> = read(&text, None).iter().map(outcome).collect();
    let turn = |turn| Some(Some(turn));
    assert_eq!(outcomes, [None, turn(2), None, turn(3), Some(None), None, turn(2), None]);
    assert_eq!("Some words".parse::<Record>().unwrap_err().code(), "game-count");
    assert_eq!("3K/?: 3".parse::<Record>().unwrap_err().code(), "unknown-hand");
}

#[test]
fn a_botzone_log_without_bidding_has_the_landlord_first() {
    let cards = |range: std::ops::Range<u8>| Vec::from_iter(range);
    let allocation = [cards(0..20), cards(20..37), cards(37..54)];
    let shown = |display| json!({"output": {"display": display}});
    let log = json!([
        shown(json!({"allocation": allocation, "publiccard": [0, 1, 2]})),
        {"0": {"response": [4]}},
        shown(json!({"event": {"player": 0, "action": [4]}})),
        shown(json!({"event": {"player": 1, "action": []}})),
        shown(json!({"event": {"player": 2, "action": [52, 53]}})),
    ]);
    let record: Record = serde_json::to_string_pretty(&log).unwrap().parse().unwrap();
    assert!(record.to_string().ends_with(": 4 pass BR"), "{record}");
    assert_eq!(read(&json!([log, log]).to_string(), None), [Ok(record.clone()), Ok(record)]);
}

#[test]
#[ignore = "needs DDZ_SHARED_DATA"]
fn other_programs_records_are_read_as_they_come() {
    let paper = shared_records("douzero-paper.tsv");
    let turns = read(&paper, None).into_iter().map(|game| game.unwrap().moves().len());
    let letters = paper.lines().skip(1).map(|line| line.split_once('\t').unwrap().1.len());
    assert!(turns.eq(letters));

    let botzone: Record = shared_records("botzone.json").parse().unwrap();
    assert_eq!(botzone.scoring().scores(&botzone.game().unwrap()), Some([3, 3, -6]));

    let showdown: Record = shared_records("rlcard-showdown.json").parse().unwrap();
    assert_eq!(showdown.hands()[0], Some(hand("333578889TTJJJKKA2BR")));
    assert_eq!(showdown.winner(), Some(Side::Landlord));
}
