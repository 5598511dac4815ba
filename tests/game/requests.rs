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
