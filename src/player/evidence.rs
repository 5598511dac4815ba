//! How well a layout of the unseen cards explains what the other seats have said and played.
//!
//! Asking the policy about every move in every layout is most of the cost of a search. So the moves
//! are taken one at a time, and after each, layouts that have fallen behind are dropped by lot. Those
//! that are spared count for the others too, so in the mean no layout loses any weight.

use fastrand::Rng;

use super::choice::best_of;
use super::crew::Crew;
use super::evaluator::Evaluator;
use super::habits::{Habit, chance_of_role, over_habits};
use super::layouts::{Dealer, Layouts};
use super::setting::Bids;
use super::state::State;
use super::{Goal, clumps};
use crate::cards::{Hand, Rank};
use crate::game::{Move, SeatView, Shuffle};
use crate::net::math::{exp2, log2};

/// A way in which another seat may be playing.
struct Style {
    /// How often a seat plays in this way.
    prior: f32,
    /// In an even game, a move is half as likely for each time that it is this far behind the
    /// policy's best.
    halving_gap: f32,
    /// The share of moves that have no reason at all.
    whim: f32,
}

/// Each seat is taken to play in one of these ways all game. They are fitted to the moves of
/// networks that were trained apart, of level 3, and of level 2. Someone whose moves no layout
/// explains in the first is read by the others, which conclude less.
const STYLES: [Style; 3] = [
    Style { prior: 0.65, halving_gap: 0.009, whim: 0.012 },
    Style { prior: 0.2, halving_gap: 0.027, whim: 0.03 },
    Style { prior: 0.15, halving_gap: 0.06, whim: 0.1 },
];
type ByStyle = [f32; STYLES.len()];

/// A layout is at risk when its promise is below this share of the mean.
const AT_RISK: f32 = 0.6;
/// The promise is this power of the weight that it seems headed for, as later moves may yet tell for it.
const CAUTION: f32 = 0.7;
/// Good players keep a hand tidy. The moves will cost a layout about so many halvings of its weight
/// for each play by which they have failed to shorten a hidden hand.
const UNTIDY: f32 = 0.65;

/// A layout that is being weighed. Weights are base-2 logarithms, up to a constant.
#[derive(Clone, Copy)]
pub(super) struct Suspect {
    pub share: Hand,
    /// By what has been looked at so far.
    pub weight: f32,
    /// A guess at what the rest will add to that. It only decides which are dropped.
    hunch: f32,
    /// How often it was drawn, or 0 if it was listed with all the others.
    times: usize,
    /// The part of its weight that is for the layouts that were not drawn.
    stands_for: f32,
    /// The chance that it has been spared so far.
    spared: f32,
    /// For each seat, the chance that it plays in each style.
    styles: [ByStyle; 3],
}

impl Suspect {
    pub fn listed(share: Hand, dealer: &Dealer) -> Suspect {
        let (weight, hunch) = (log2(dealer.fair_chance(share)), log2(dealer.bias(share)));
        let styles = [STYLES.map(|style| style.prior); 3];
        Suspect { share, weight, hunch, times: 0, stands_for: 0.0, spared: 1.0, styles }
    }

    /// It came up so many `times` in the dealer's `draws`.
    pub fn drawn(share: Hand, times: usize, draws: usize, dealer: &Dealer) -> Suspect {
        let listed = Suspect::listed(share, dealer);
        let stands_for = log2(times as f32 / draws as f32) - log2(dealer.chance(share));
        Suspect { weight: listed.weight + stands_for, times, stands_for, ..listed }
    }

    /// As if it had been listed, and never at risk.
    pub fn for_itself(&self) -> Suspect {
        let weight = self.weight - self.stands_for;
        Suspect { weight, times: 0, stands_for: 0.0, spared: 1.0, ..*self }
    }

    /// The variance that drawing and lots give its weight, as a share of that weight's square.
    pub fn luck(&self) -> f32 {
        let of_draws = if self.times > 0 { 1.0 / self.times as f32 } else { 0.0 };
        1.0 - (1.0 - of_draws) * self.spared
    }
}

/// They add up to 1, and none is nothing.
pub(super) fn relative_weights(suspects: &[Suspect]) -> Vec<f32> {
    let most = suspects.iter().map(|it| it.weight).fold(f32::MIN, f32::max);
    let weights = suspects.iter().map(|it| exp2(it.weight - most).max(1e-12) / it.spared);
    let total: f32 = weights.clone().sum();
    weights.map(|weight| weight / total).collect()
}

pub(super) struct Evidence<'a> {
    pub view: &'a SeatView,
    goal: Goal,
    pub layouts: Layouts<'a>,
    /// The game in any layout.
    now: State,
    /// The other seats' moves, each with the game before it.
    clues: Vec<(State, Move)>,
}

impl<'a> Evidence<'a> {
    pub fn new(view: &'a SeatView, goal: Goal) -> Self {
        let (layouts, mut clues) = (Layouts::new(view), Vec::new());
        let now = State::replayed(view, layouts.any(), |before, made| {
            clues.extend((before.turn() != view.seat()).then_some((*before, made)));
        });
        // The latest tell most. A lead has many moves to be compared with, so leads come last.
        clues.reverse();
        clues.sort_by_key(|(before, _)| before.position.table().is_none());
        Evidence { view, goal, layouts, now, clues }
    }

    /// The game as it stands in a layout.
    pub fn state(&self, share: Hand) -> State {
        self.now.with_hands(self.layouts.hands(share))
    }

    /// Whether there is a past to go by. A game joined midway has none.
    pub fn is_known(&self) -> bool {
        self.now.remembered
    }

    /// Adds the chance of all that was said and played to the weights. It drops some suspects,
    /// unless they are as few as are `safe`.
    pub fn weigh(
        &self,
        suspects: &mut Vec<Suspect>,
        safe: usize,
        crew: &mut Crew<'_>,
        rng: &mut Rng,
    ) -> Option<()> {
        *suspects = crew.map(suspects, |evaluator, it| {
            let state = self.state(it.share);
            let opening = log2(self.chance_of_opening(evaluator, &state, it.share) as f32);
            let hunch = it.hunch - UNTIDY * self.plays_gained(evaluator, &state);
            Suspect { weight: it.weight + opening, hunch, ..*it }
        })?;
        for (done, (before, made)) in self.clues.iter().enumerate() {
            if suspects.len() > safe {
                drop_by_lot(suspects, 1.0 - done as f32 / self.clues.len() as f32, rng);
            }
            let since =
                [0, 1, 2].map(|at| self.now.trails[at].played.minus(before.trails[at].played));
            let chances = crew.map(suspects, |evaluator, it| {
                let hands = self.layouts.hands(it.share);
                let then = before.with_hands([0, 1, 2].map(|at| hands[at].plus(since[at])));
                chances_of_move(evaluator, &then, *made, self.goal)
            })?;
            for (suspect, chances) in suspects.iter_mut().zip(chances) {
                let styles = &mut suspect.styles[before.turn()];
                let both: ByStyle = std::array::from_fn(|at| styles[at] * chances[at]);
                let chance: f32 = both.iter().sum();
                *styles = both.map(|it| it / chance);
                suspect.weight += log2(chance);
            }
        }
        Some(())
    }

    /// How many more plays the hidden hands need than they did when they were dealt.
    fn plays_gained(&self, evaluator: &mut Evaluator, state: &State) -> f32 {
        let mut plays = |hand| f32::from(evaluator.shapes.of(hand, self.view.rules().wild()).plays);
        let gained = |seat| plays(state.hand(seat)) - plays(state.dealt(seat));
        self.layouts.hidden().map(gained).sum()
    }

    /// In proportion to the chance of this deal, beside a fair shuffle's, and of what the hidden
    /// seats said before the play.
    fn chance_of_opening(&self, evaluator: &mut Evaluator, state: &State, share: Hand) -> f64 {
        let (view, setting) = (self.view, &state.setting);
        let dealt = [0, 1, 2].map(|seat| state.dealt(seat));
        let bias = clumps::bias(setting.shuffle, &[dealt[0], dealt[1], dealt[2], state.undealt]);
        let clumped = setting.shuffle.map_or(bias > 2.0, |shuffle| shuffle == Shuffle::Clumped);
        let of_seat = |seat: usize| {
            let doubled = setting.doubles[seat].checked_ilog2().map(|doublings| {
                (doublings as usize, evaluator.prospects(dealt[seat], view.rules().wild(), clumped))
            });
            let of_double =
                |habit: Habit| doubled.map_or(1.0, |(at, held)| habit.doubles(seat, held)[at]);
            if setting.bids == Bids::None {
                return over_habits(of_double);
            }
            let kitty = || view.kitty().unwrap_or_else(|| any_kitty(dealt[0], share.bits()));
            let cards = if seat == 0 { dealt[0].minus(kitty()) } else { dealt[seat] };
            let held = evaluator.prospects(cards, None, clumped);
            match view.auction() {
                Some(bids) => over_habits(|it| it.chance_of_bids(bids, seat, held) * of_double(it)),
                None => chance_of_role(seat, held.strength) * over_habits(of_double),
            }
        };
        bias * f64::from(self.layouts.hidden().map(of_seat).product::<f32>())
    }
}

/// Three of the landlord's cards at random, for when the kitty is not known.
pub(super) fn any_kitty(cards: Hand, seed: u64) -> Hand {
    let mut cards: Vec<Rank> = cards.cards().collect();
    Rng::with_seed(seed).shuffle(&mut cards);
    Hand::from_cards(cards.into_iter().take(3)).unwrap_or_default()
}

/// The chance of `made`, in each of the [`STYLES`].
fn chances_of_move(evaluator: &mut Evaluator, state: &State, made: Move, goal: Goal) -> ByStyle {
    let Ok(scored) = evaluator.score_choice(state, goal) else { return [1.0; STYLES.len()] };
    let Some(&best) = best_of(scored) else { return [1.0; STYLES.len()] };
    let (mut of_made, mut total) = (ByStyle::default(), ByStyle::default());
    for option in scored.iter() {
        // Near the ends of the scale, smaller gaps in the chance tell moves apart.
        let win = if goal == Goal::Win { (option.value.win + best.value.win) / 2.0 } else { 0.5 };
        let gap = (option.utility - best.utility) / (4.0 * win * (1.0 - win) + 0.02).sqrt();
        for (at, style) in STYLES.iter().enumerate() {
            let weight = exp2(gap / style.halving_gap);
            of_made[at] += if option.chosen == made { weight } else { 0.0 };
            total[at] += weight;
        }
    }
    std::array::from_fn(|at| {
        let whim = STYLES[at].whim;
        (1.0 - whim) * of_made[at] / total[at] + whim / scored.len() as f32
    })
}

/// Spares each suspect that is at risk with a chance in proportion to its promise. `to_come` is the
/// share of the evidence that has not been looked at.
fn drop_by_lot(suspects: &mut Vec<Suspect>, to_come: f32, rng: &mut Rng) {
    let headed_for = |it: &Suspect| it.weight + to_come * it.hunch;
    let most = suspects.iter().map(headed_for).fold(f32::MIN, f32::max);
    let promise = |it: &Suspect| exp2(CAUTION * (headed_for(it) - most)) / it.spared;
    let enough = AT_RISK * suspects.iter().map(promise).sum::<f32>() / suspects.len() as f32;
    let mut lots = Lots::new(rng);
    suspects.retain_mut(|suspect| {
        let chance = (promise(suspect) / enough).min(1.0);
        suspect.spared *= chance;
        lots.wins(chance)
    });
}

/// Draws lots so that about as many win as the chances add up to.
pub(super) struct Lots(f32);

impl Lots {
    pub fn new(rng: &mut Rng) -> Lots {
        Lots(rng.f32())
    }

    pub fn wins(&mut self, chance: f32) -> bool {
        let due = self.0 + chance;
        self.0 = due.fract();
        due >= 1.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_the_mean_no_layout_loses_weight_by_the_lots() {
        let suspect = |rank: Rank| {
            let at = rank.index() as f32;
            let (share, styles) = (Hand::of(rank, 1), Default::default());
            let (weight, hunch) = (log2(1.0 + at * at), log2(15.0 - at));
            Suspect { share, weight, hunch, times: 0, stands_for: 0.0, spared: 1.0, styles }
        };
        let (rng, mut counted, mut dropped) = (&mut Rng::with_seed(1), [0.0; Rank::COUNT], 0);
        for _ in 0..10_000 {
            let mut suspects: Vec<Suspect> = Rank::all().map(suspect).collect();
            [1.0, 0.5, 0.0].into_iter().for_each(|it| drop_by_lot(&mut suspects, it, rng));
            dropped += Rank::COUNT - suspects.len();
            for it in suspects {
                counted[it.share.cards().next().unwrap().index()] += 1e-4 / it.spared;
            }
        }
        assert!(dropped > 20_000, "{dropped}");
        assert!(counted.iter().all(|times| (times - 1.0).abs() < 0.1), "{counted:?}");
    }
}
