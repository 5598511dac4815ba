use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ddz::player::Level;
use ddz::{Auction, Bidding, Budget, Rank, Rules, SeatView};

use crate::{cards, game_after, on_lead, player};

#[test]
fn moves_come_best_first_and_only_a_proof_is_shown_as_sure() {
    for (number, level) in (0..24).zip([Level::NETWORK, Level::SEARCH].into_iter().cycle()) {
        let view = game_after(number, 2 * number as usize).view().unwrap();
        let advice = player(level).advise(&view, &Budget::unlimited()).unwrap();
        assert_eq!(advice.chosen, advice.moves[0].chosen);
        // The first may have given up a little chance for points.
        assert!(
            advice.moves[1..]
                .is_sorted_by(|better, worse| better.win >= worse.win || advice.certain)
        );
        assert!(advice.moves.iter().all(|option| option.win > 0.0 && option.points.is_finite()));
        assert!(advice.moves.iter().all(|option| view.moves().contains(&option.chosen)));
        assert_eq!(advice.moves[0].win == 1.0, advice.certain);
    }
}

#[test]
fn a_blunder_is_judged_by_what_it_gives_up() {
    let view = on_lead(0, "399", "56TJQKA", &[1, 6]);
    let [low, pair] = ["3", "99"].map(|text| view.rules().parse_play(text).unwrap().into());
    for level in [Level::NETWORK, Level::SEARCH] {
        let judged = player(level).judge(&view, low, &Budget::unlimited()).unwrap();
        assert_eq!((judged.best.chosen, judged.best.win), (pair, 1.0));
        assert!(judged.loss > 0.7 && judged.error < judged.loss, "{judged:?}");
        let judged = player(level).judge(&view, pair, &Budget::unlimited()).unwrap();
        assert_eq!((judged.loss, judged.error), (0.0, 0.0));
    }
}

#[test]
fn a_small_ending_is_counted_exactly() {
    let view = on_lead(0, "3355K", "444669", &[3, 3]);
    let advice = player(Level::NETWORK).advise(&view, &Budget::unlimited()).unwrap();
    assert!((advice.moves[0].win - 12.0 / 20.0).abs() < 1e-6, "{advice:?}");
}

#[test]
fn holdings_share_the_unseen_cards_out_and_respect_the_kitty() {
    for number in 0..6 {
        let view = game_after(number, 1 + 4 * number as usize).view().unwrap();
        let holdings = player(Level::NETWORK).holdings(&view, &Budget::unlimited()).unwrap();
        for rank in Rank::all() {
            let held: f32 = holdings.iter().map(|holding| holding.expected(rank)).sum();
            assert!((held - f32::from(view.unseen().count(rank))).abs() < 0.01);
        }
        for holding in holdings {
            assert_eq!(holding.likely.len(), view.left()[holding.seat]);
            assert!(holding.seat != 0 || holding.likely.contains(view.kitty_held()));
        }
    }
}

#[test]
fn the_play_so_far_tells_where_cards_lie() {
    let stop = |_| true;
    let mut errors = [0.0; 2];
    for number in 0..12 {
        let game = game_after(number, 15);
        let budgets = [Budget::unlimited(), Budget::unlimited().with_stop(&stop)];
        for (error, budget) in errors.iter_mut().zip(budgets) {
            let mut player = player(Level::NETWORK).with_samples(100);
            let holding = &player.holdings(&game.view().unwrap(), &budget).unwrap()[0];
            let truth = game.hands()[holding.seat];
            let miss = |rank| (holding.expected(rank) - f32::from(truth.count(rank))).powi(2);
            *error += Rank::all().map(miss).sum::<f32>();
        }
    }
    let [with_inference, without] = errors;
    assert!(with_inference < without, "{errors:?}");
}

#[test]
fn a_search_from_midway_does_not_flatter_the_mover() {
    let gained = |number: u64| {
        let view = game_after(number, 12 + number as usize % 9).view().unwrap();
        let (seat, table, by) = (view.seat(), view.table(), view.table_by());
        let left = [1, 2].map(|after| view.left()[(seat + after) % 3]);
        let view =
            SeatView::midway(view.rules(), seat, view.hand(), view.unseen(), &left, table, by);
        let [network, search] = [Level::NETWORK, Level::SEARCH].map(|level| {
            let mut player = player(level).with_samples(60);
            player.advise(view.as_ref().unwrap(), &Budget::unlimited()).unwrap().moves[0].win
        });
        search - network
    };
    let mean = (0..40).map(gained).sum::<f32>() / 40.0;
    assert!(mean.abs() < 0.03, "{mean}");
}

#[test]
fn strong_cards_bid_and_weak_ones_pass() {
    for &bidding in Bidding::ALL {
        let bid = |hand| {
            let view = SeatView::to_bid(Rules::STANDARD, cards(hand), Auction::new(bidding, 0));
            player(Level::NETWORK).bid(&view.unwrap()).unwrap()
        };
        let (strong, weak) = (bid("3456789KKAAA222BR"), bid("334456688999JJQKK"));
        assert!(strong.bid > 0 && strong.win > 0.85, "{strong:?}");
        assert!(weak.bid == 0 && weak.win < 0.4, "{weak:?}");
    }
}

#[test]
fn holdings_end_with_the_budget_however_many_samples_are_asked_for() {
    let (view, looks) = (game_after(0, 0).view().unwrap(), AtomicU64::new(0));
    let stop = |layouts| looks.fetch_max(layouts, Relaxed) >= 6000;
    let mut player = player(Level::NETWORK).with_samples(1_000_000);
    let holdings = player.holdings(&view, &Budget::unlimited().with_stop(&stop)).unwrap();
    assert!((6000..6200).contains(&looks.into_inner()));
    let cards: f32 = Rank::all().map(|rank| holdings[0].expected(rank)).sum();
    assert!((cards - 17.0).abs() < 0.01 && holdings[0].likely.len() == 17);
}
