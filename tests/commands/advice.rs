//! `advise` and `bid`, as commands and as requests. Nothing here depends on the network's taste.

use ddz::{Deal, Game, Rules};
use serde_json::{Value, json};

use crate::run::feed;

const STRONG: &str = "3456789TJQKA222BR";
const QUICK: &str = "--level 4 --samples 4";

fn answer(args: &str) -> Value {
    feed(&format!("{args} --json"), "").answered().json().remove(0)
}

fn serve(requests: &[Value]) -> Vec<Value> {
    feed("serve", String::from_iter(requests.iter().map(|one| format!("{one}\n")))).json()
}

#[test]
fn the_moves_give_the_seat_and_the_hand_may_be_as_dealt_or_as_held() {
    let moves = "--moves 33,22,pass,pass,4,pass,5";
    let dealt = answer(&format!("advise {STRONG} {moves} {QUICK}"));
    assert_eq!(dealt, answer(&format!("advise 356789TJQKA2BR {moves} {QUICK}")));
    assert_eq!((&dealt["seat"], &dealt["left"]), (&json!(1), &json!([17, 14, 17])));
    assert_eq!(dealt["move"], dealt["moves"][0]["move"]);
    let request = json!({"op": "advise", "hand": STRONG, "moves": "33 22 过 过 4 过 5",
        "level": 4, "samples": 4, "holdings": true});
    assert_eq!(serve(&[request]), [dealt]);
}

#[test]
fn the_server_has_a_legal_move_for_every_turn_of_a_game() {
    let (mut game, mut requests, mut legal) =
        (Game::new(Rules::STANDARD, Deal::seeded(3, 0)), vec![], vec![]);
    while let Some(view) = game.view() {
        let moves = Vec::from_iter(view.history().iter().map(ToString::to_string));
        requests.push(
            json!({"op": "advise", "hand": view.hand().to_string(), "moves": moves, "level": 4}),
        );
        legal.push(Vec::from_iter(view.moves().iter().map(|one| json!(one.to_string()))));
        game.play(view.moves()[0]).unwrap();
    }
    let replies = serve(&requests);
    assert_eq!(replies.len(), legal.len());
    for (reply, legal) in replies.iter().zip(legal) {
        assert!(legal.contains(&reply["move"]), "{reply}");
        assert_eq!(reply["moves"][0]["win"] == 1.0, reply["certain"] == true, "{reply}");
    }
}

#[test]
fn only_a_proved_win_reads_as_one() {
    let sure = "advise 3R --seat 地主 --unseen 4599 --left 2，2 --samples 4";
    feed(sure, "").answered().says(&["Play: R", "Certain:", "R (single)", "certain", "3 (single)"]);
    assert_eq!(answer(sure)["certain"], true);
    let open = "advise 3K --seat 0 --unseen 4599A --left 2,3 --samples 4";
    for (lang, caveat, claim) in
        [("en", "estimates, not proofs", "ertain"), ("zh", "不是证明", "必胜")]
    {
        let text = feed(&format!("{open} --lang {lang}"), "").answered().stdout;
        assert!(text.contains(caveat) && !text.contains(claim) && !text.contains("100%"), "{text}");
    }
}

#[test]
fn it_answers_when_the_time_is_up() {
    assert!(answer(&format!("advise {STRONG} --moves 33 --time 0"))["move"].is_string());
}

#[test]
fn an_impossible_game_is_refused_with_its_place() {
    for (args, cause) in [
        (format!("advise {STRONG} --moves 55,pass,44,pass"), "turn 3"),
        (format!("advise {STRONG} --moves 33 --level 6"), "1 to 5"),
        (format!("advise {STRONG} --moves 33 --bids 1,x"), "--bids"),
        ("advise 3R --seat 0 --unseen 4599 --left 2,x".into(), "--left"),
        ("advise 3R --seat 农民 --unseen 4599 --left 2,2".into(), "more than one seat"),
        (
            "advise 3R --seat 1 --unseen 4599 --left 2,2 --table 6 --table-by 上家".into(),
            "more than one",
        ),
        (format!("bid {STRONG} --bids 2,1"), "bid"),
        ("bid 345".into(), "17"),
    ] {
        feed(&args, "").refused(cause);
    }
    assert!(feed("bid 345 --json", "").json()[0]["code"].is_string());
}

#[test]
fn each_auction_offers_its_own_bids() {
    let requests = [
        (json!({"bids": [0, 1]}), json!([0, 2, 3])),
        (json!({"bids": [1, 2, 0], "bidding": "open"}), json!([0, 3])),
        (json!({"bids": "叫地主，抢，不抢"}), json!([0, 1])),
    ];
    for (mut request, legal) in requests {
        (request["op"], request["hand"]) = (json!("bid"), json!(STRONG));
        let reply = &serve(&[request])[0];
        let bids: Value =
            reply["bids"].as_array().unwrap().iter().map(|one| one["bid"].clone()).collect();
        assert_eq!(bids, legal);
        assert!(reply["bid"] != 0 && reply["win"].as_f64() > Some(0.5), "{reply}");
    }
    feed(&format!("bid {STRONG} --bidding 抢地主 --bids 1 --lang zh"), "").says(&[
        "建议: 抢地主",
        "估计胜率",
        "不抢",
    ]);
}

#[test]
fn no_samples_get_one_refusal_everywhere() {
    let cause = "samples must be from 1 to 1000000, not 0";
    for command in [&format!("advise {STRONG} --moves 33"), "review 3 4 --moves 3", "arena 4 split"]
    {
        feed(&format!("{command} --samples 0"), "").refused(cause);
    }
    for reply in serve(&[
        json!({"op": "advise", "hand": STRONG, "moves": "33", "samples": 0}),
        json!({"op": "review", "record": "3/4: 3", "samples": 0}),
        json!({"op": "arena", "a": 4, "b": "split", "samples": 0}),
    ]) {
        assert_eq!((&reply["error"], &reply["field"]), (&json!(cause), &json!("samples")));
    }
}

#[test]
fn doubles_count_and_a_game_that_is_not_modelled_is_refused_by_name() {
    let points = |more: &str| {
        let advice = answer(&format!("advise {STRONG} --moves 33 {QUICK} {more}"));
        advice["moves"][0]["points"].as_f64().unwrap()
    };
    assert!((points("--doubles 2,4,1") - 8.0 * points("")).abs() < 0.01);
    for (args, cause) in [
        (format!("advise {STRONG} --moves 33 --wild 7"), "wild cards"),
        (format!("advise {STRONG} --moves 33 --shuffle clumped"), "clumped deals"),
        (format!("advise {STRONG} --moves 33 --cap 4"), "a cap"),
        (format!("advise {STRONG} --moves 33 --shown 0=333444555666777888TJ"), "face up"),
        ("advise 3R --seat 0 --unseen 4599 --left 4 --handicap 1".into(), "a handicap"),
        ("bid 56789TJQKA22255BR --variant two-player".into(), "two-player"),
        (format!("bid {STRONG} --doubling"), "doubled"),
    ] {
        feed(&args, "").refused("not trained").refused(cause);
    }
}
