//! A game that is run through the `game` op.

use ddz::api::Engine;
use ddz::player::Weights;
use ddz::{Bidding, Budget, Deal, Game, Rules, Scoring};
use serde_json::{Value, json};

fn ask(engine: &mut Engine, mut request: Value) -> Value {
    request["op"] = json!("game");
    let reply = engine.answer(request.to_string().as_bytes(), &Budget::unlimited());
    serde_json::from_str(&reply).unwrap()
}

#[test]
fn bots_play_the_game_that_the_library_does() {
    let weights = Weights::from_bytes(include_bytes!("../../src/player/weights.bin")).unwrap();
    let engine = &mut Engine::new().with_weights(weights);
    for (seed, &bidding) in (0..).zip(Bidding::ALL) {
        let mut game = Game::with_auction(Rules::STANDARD, Deal::seeded(seed, 0), bidding);
        let mut state = ask(engine, json!({"seed": seed, "bidding": bidding}));
        while !game.is_over() {
            assert_eq!(state["player"], json!(game.player()));
            assert_eq!(state["hands"], json!(game.hands().map(|hand| hand.to_string())));
            state = ask(engine, json!({"record": state["record"], "bot": true, "level": 4}));
            let last = |field: &str| state[field].as_array().unwrap().last().unwrap();
            let (player, position) = (game.player(), game.position().copied());
            if let Some(position) = position {
                let text = last("turns")["move"]["text"].as_str().unwrap();
                game.play(position.parse_move(text).unwrap()).unwrap();
                assert_eq!(last("turns")["player"], json!(player));
            } else {
                game.bid(last("bids")["bid"].as_u64().unwrap() as u8).unwrap();
                assert_eq!(last("bids")["player"], json!(player));
            }
        }
        assert_eq!(state["scores"], json!(Scoring::Stakes.scores(&game)));
    }
}

#[test]
fn a_game_is_taken_back_and_bad_steps_name_their_field() {
    let engine = &mut Engine::new();
    let dealt = ask(engine, json!({"seed": 7}));
    let (record, lead) = (&dealt["record"], &dealt["moves"][0]["text"]);
    let led = ask(engine, json!({"record": record, "move": lead}));
    assert_eq!(led["player"], 1);
    assert_eq!(ask(engine, json!({"record": led["record"], "turns": 0})), dealt);

    for (request, field) in [
        (json!({"record": record, "move": "pass"}), "move"),
        (json!({"record": record, "bid": 1}), "bid"),
        (json!({"record": record, "turns": 1}), "turns"),
        (json!({"record": "3KK2/4AA: KK"}), "record"),
        (json!({"bidding": "grab", "move": "3"}), "move"),
        (json!({"bidding": "dutch"}), "bidding"),
    ] {
        assert_eq!(ask(engine, request.clone())["field"], field, "{request}");
    }
}

#[test]
fn a_game_without_a_seed_is_dealt_afresh_and_can_be_dealt_again() {
    let engine = &mut Engine::new();
    let [one, other] = [(); 2].map(|()| ask(engine, json!({})));
    assert_ne!(one["dealt"], other["dealt"]);
    assert_eq!(ask(engine, json!({"seed": one["seed"]}))["dealt"], one["dealt"]);
}

#[test]
fn each_variant_is_played_to_its_scores() {
    let engine = &mut Engine::new();
    for (start, players) in [
        (json!({"seed": 1, "variant": "wild", "doubling": true, "face_up": true}), 3),
        (json!({"seed": 2, "wild": "7", "shuffle": "clumped", "cap": 4}), 3),
        (json!({"seed": 3, "variant": "two-player", "bid": 1}), 2),
    ] {
        let mut state = ask(engine, start.clone());
        for turn in 0.. {
            let agent = ["random", "split"][turn % 2];
            state = ask(engine, json!({"record": state["record"], "agent": agent}));
            if state["phase"].as_str().unwrap_or_else(|| panic!("{start}: {state}")) == "over" {
                break;
            }
        }
        let numbers = |field| serde_json::from_value::<Vec<i32>>(state[field].clone()).unwrap();
        let scores = numbers("scores");
        assert_eq!((scores.len(), scores.iter().sum::<i32>()), (players, 0), "{state}");
        assert_eq!(Vec::from_iter(scores.into_iter().map(i32::abs)), numbers("stakes"));
    }
    for (request, code) in [
        (json!({"wild": "B"}), "wild-joker"),
        (json!({"variant": "two-player", "wild": "7"}), "impossible-variant"),
        (json!({"variant": "two-player", "bidding": "open"}), "impossible-variant"),
        (json!({"handicap": 2}), "handicap-seats"),
        (json!({"double": 2}), "not-doubling"),
        (json!({"doubling": true, "move": "3"}), "still-doubling"),
    ] {
        assert_eq!(ask(engine, request.clone())["code"], code, "{request}");
    }
}
