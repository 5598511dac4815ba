//! No card is dropped or invented, and letter case changes no reading.
#![no_main]

use ddz::{Hand, Notation, Rank, Rules};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = Rules::DOUZERO.parse_play_in(text, Notation::of(["X", "3h"]));
    let hand = match text.parse::<Hand>() {
        Ok(hand) => hand,
        Err(error) => return drop(ddz_fuzz::message(&error)),
    };
    assert_eq!(hand.to_string().parse(), Ok(hand));
    assert_eq!(String::from_iter(hand.cards().map(Rank::douzero_symbol)).parse(), Ok(hand));
    // With no count (`4*5`), range or number above 9, each of these digits is one card.
    if text.chars().all(|symbol| "23456789５６８９TJQKABR♠♥♦♣ ,;+".contains(symbol)) {
        for (digit, wide) in "5689".chars().zip("５６８９".chars()) {
            let held = hand.count(Rank::from_symbol(digit).unwrap());
            assert_eq!(text.matches([digit, wide]).count(), usize::from(held));
        }
    }
    if !text.contains('w')
        && let Ok(upper) = text.to_ascii_uppercase().parse::<Hand>()
    {
        assert_eq!(upper, hand);
    }
});
