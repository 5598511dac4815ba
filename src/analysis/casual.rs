//! Guesses at how people move when they do not read ahead: at random, favouring what looks natural.
//!
//! A [`Style`] looks only at its own hand, and is quick enough for a search of thousands of lines.
//! The *novice*, who grades levels, also sees the other hands and spots a [`plain_win`]. Its
//! numbers decide which levels a seed gives.

use std::ops::ControlFlow::Break;

use crate::cards::Hand;
use crate::game::{Move, Position, Side};
use crate::rules::Play;
use crate::split::Splitter;

/// What a move costs in a player's eyes. One that costs 1 more is made e times less often.
pub(super) struct Style {
    /// For each play that the hand still needs.
    plays_left: f32,
    rank: f32,
    bomb: f32,
    /// For passing on an opponent's play, or beating the partner's.
    giving_way: f32,
}

/// Would sooner pass than break up its hand.
const TIDY: Style = Style { plays_left: 3.0, rank: 0.18, bomb: 1.5, giving_way: 0.0 };
/// Beats whatever it can, as cheaply as it can.
const EAGER: Style = Style { plays_left: 1.0, rank: 0.5, bomb: 5.0, giving_way: 12.0 };

/// The player whom the best try expects: now of one style and now of the other.
pub(super) const OPPONENT: &[Style] = &[TIDY, EAGER];
/// The order in which our own moves are worth trying.
pub(super) const OURSELVES: &[Style] = &[TIDY];

/// Every legal move with its chance, the likeliest first.
pub(super) fn moves(
    splitter: &mut Splitter,
    position: &Position,
    styles: &[Style],
) -> Vec<(Move, f32)> {
    let legal = with_plays_left(splitter, position);
    if let Some(&(out, _)) = legal.iter().find(|&&(_, plays)| plays == 0) {
        return vec![(out, 1.0)];
    }
    let mut moves: Vec<(Move, f32)> = legal.iter().map(|&(chosen, _)| (chosen, 0.0)).collect();
    for style in styles {
        let weight =
            |&(chosen, plays): &(Move, _)| (-style.cost(position, chosen.play(), plays)).exp();
        let weights: Vec<f32> = legal.iter().map(weight).collect();
        let total = weights.iter().sum::<f32>() * styles.len() as f32;
        moves.iter_mut().zip(weights).for_each(|((_, chance), weight)| *chance += weight / total);
    }
    moves.sort_by(|one, other| other.1.total_cmp(&one.1));
    moves
}

/// Every legal move, with the fewest plays that empty the hand after it: none if it goes out.
fn with_plays_left(splitter: &mut Splitter, position: &Position) -> Vec<(Move, usize)> {
    let left = |chosen: Move| match position.after(chosen) {
        next if next.is_out(position.turn()) => (chosen, 0),
        next => (chosen, splitter.count(next.hands()[position.turn()])),
    };
    position.moves().into_iter().map(left).collect()
}

impl Style {
    fn cost(&self, position: &Position, play: Option<Play>, plays_left: usize) -> f32 {
        let on_partner = position.table_by().map(Side::of) == Some(position.side());
        let spent = play.map_or(0.0, |play| {
            self.rank * play.rank().index() as f32 + self.bomb * f32::from(play.kind().is_bomb())
        });
        let gives_way = play.is_some() == on_partner;
        self.plays_left * plays_left as f32 + spent + self.giving_way * f32::from(gives_way)
    }
}

// What puts the novice off a move. Each point halves its chance of being picked.
/// For each play that the rest of the hand needs.
const PER_PLAY_LEFT: u32 = 2;
const SPENDS_BOMB: u32 = 3;
/// For a play that could have been made with lower cards at no cost in plays.
const NOT_THE_LOWEST: u32 = 1;
/// For a lead that an opponent can beat and the hand cannot win back.
const GIVES_UP_THE_LEAD: u32 = 1;
const OVERTAKES_PARTNER: u32 = 3;
const LETS_AN_OPPONENT_OUT: u32 = 8;

/// The legal moves, the most natural first, each with the chance that the novice picks it.
pub(crate) fn novice_moves(splitter: &mut Splitter, position: &Position) -> Vec<(Move, f64)> {
    let moves = with_plays_left(splitter, position);
    let reluctance = |&(chosen, plays_left): &(Move, usize)| {
        let is_lower = |&(other, its_plays_left): &(Move, usize)| {
            its_plays_left <= plays_left && is_cheaper(other, chosen)
        };
        let points = PER_PLAY_LEFT * plays_left as u32
            + NOT_THE_LOWEST * u32::from(moves.iter().any(is_lower))
            + LETS_AN_OPPONENT_OUT * u32::from(lets_an_opponent_out(position, chosen))
            + chosen.play().map_or(0, |play| reluctance_to(position, play));
        (points, chosen)
    };
    let mut ranked: Vec<_> = moves.iter().map(reluctance).collect();
    ranked.sort_by_key(|&(points, chosen)| (points, chosen.play().map(Play::rank)));
    // Powers of two, so that every platform gets the same chances.
    let weight = |points: u32| 1.0 / (1u128 << points.min(127)) as f64;
    let total: f64 = ranked.iter().map(|&(points, _)| weight(points)).sum();
    ranked.into_iter().map(|(points, chosen)| (chosen, weight(points) / total)).collect()
}

/// A move after which the mover's side goes out with no opponent able to play before its last play.
pub(crate) fn plain_win(splitter: &mut Splitter, position: &Position) -> Option<Move> {
    let (side, moves) = (position.side(), position.moves());
    let goes_out = moves.iter().find(|&&chosen| position.after(chosen).winner().is_some());
    let runs_out = |chosen: &&Move| {
        let next = position.after(**chosen);
        let Some((table, seat)) = next.table().zip(next.table_by()) else { return false };
        let stoppable = |play: &Play| opponents(&next, side).any(|it| can_beat(&next, it, *play));
        Side::of(seat) == side
            && !stoppable(&table)
            && splitter.split(next.hands()[seat]).into_iter().filter(stoppable).count() <= 1
    };
    goes_out.or_else(|| moves.iter().find(runs_out)).copied()
}

fn reluctance_to(position: &Position, play: Play) -> u32 {
    let (side, rest) = (position.side(), position.mover_hand().minus(play.cards()));
    let gives_up_the_lead = position.table().is_none()
        && opponents(position, side).any(|hand| can_beat(position, hand, play))
        && !can_beat(position, rest, play);
    SPENDS_BOMB * u32::from(play.kind().is_bomb())
        + GIVES_UP_THE_LEAD * u32::from(gives_up_the_lead)
        + OVERTAKES_PARTNER * u32::from(position.table_by().map(Side::of) == Some(side))
}

/// Whether `one` has the shape of `other`, with a lower body or lower kickers.
fn is_cheaper(one: Move, other: Move) -> bool {
    one.play().zip(other.play()).is_some_and(|(one, other)| {
        (one.kind(), one.length()) == (other.kind(), other.length())
            && (one.rank(), one.kickers()) < (other.rank(), other.kickers())
    })
}

fn lets_an_opponent_out(position: &Position, chosen: Move) -> bool {
    let next = position.after(chosen);
    let goes_out = |reply| next.after(reply).winner().is_some();
    let beats_table = |play: Play| next.table().is_none_or(|table| play.beats(table));
    next.side() != position.side()
        && next.winner().is_none()
        && match next.handicap() {
            0 => next.rules().readings(next.mover_hand()).any(beats_table),
            _ => next.moves().into_iter().any(goes_out),
        }
}

fn opponents(position: &Position, side: Side) -> impl Iterator<Item = Hand> {
    let seats = position.hands().iter().enumerate();
    seats.filter(move |&(seat, _)| Side::of(seat) != side).map(|(_, &hand)| hand)
}

fn can_beat(position: &Position, hand: Hand, play: Play) -> bool {
    position.rules().try_for_each_play(hand, Some(play), |_| Break(())).is_break()
}
