//! The ways in which the unseen cards may lie, to list or to draw from.

use fastrand::Rng;

use super::belief::Belief;
use super::clumps::Clumping;
use super::draw;
use crate::cards::{Hand, Rank};
use crate::game::{Position, SeatView};

/// For each rank, a number for each count of it.
type ByCount = [[f32; 5]; Rank::COUNT];

/// `CHOOSE[n][k]` is the number of ways to take `k` of `n` cards.
pub(super) const CHOOSE: [[f32; 5]; 5] = [
    [1.0, 0.0, 0.0, 0.0, 0.0],
    [1.0, 1.0, 0.0, 0.0, 0.0],
    [1.0, 2.0, 1.0, 0.0, 0.0],
    [1.0, 3.0, 3.0, 1.0, 0.0],
    [1.0, 4.0, 6.0, 4.0, 1.0],
];

/// A layout is named by its *share*: those of the free cards that the first hidden hand holds. The
/// rest are the second's, or with two players nobody's.
pub(super) struct Layouts<'a> {
    view: &'a SeatView,
    /// The seats whose hands the viewer does not know, from the next one on.
    hidden: [Option<usize>; 2],
    /// The unseen cards, but for those of the kitty.
    free: Hand,
    /// Those of the kitty.
    kitty: Hand,
    share_size: usize,
}

impl<'a> Layouts<'a> {
    pub fn new(view: &'a SeatView) -> Self {
        let seats = view.left().len();
        let others = (1..seats).map(|after| (view.seat() + after) % seats);
        let mut hidden = others.filter(|&seat| view.state().hand(seat).is_none());
        let hidden = [hidden.next(), hidden.next()];
        let kitty = if hidden.contains(&Some(0)) { view.kitty_held() } else { Hand::EMPTY };
        let size = |seat: usize| view.left()[seat] - if seat == 0 { kitty.len() } else { 0 };
        let (free, share_size) = (view.unseen().minus(kitty), hidden[0].map_or(0, size));
        Layouts { view, hidden, free, kitty, share_size }
    }

    pub fn hidden(&self) -> impl Iterator<Item = usize> {
        self.hidden.into_iter().flatten()
    }

    pub fn position(&self, share: Hand) -> Position {
        self.view.layout(self.hands(share))
    }

    pub fn hands(&self, share: Hand) -> [Hand; 3] {
        let mut hands = [0, 1, 2].map(|seat| self.view.state().hand(seat).unwrap_or_default());
        for (seat, cards) in self.hidden().zip([share, self.free.minus(share)]) {
            hands[seat] = if seat == 0 { cards.plus(self.kitty) } else { cards };
        }
        hands
    }

    /// Some layout, for what does not depend on it.
    pub fn any(&self) -> Position {
        let lowest = self.free.cards().take(self.share_size);
        self.position(lowest.fold(Hand::EMPTY, |share, rank| share.plus(Hand::of(rank, 1))))
    }

    /// Every share, unless there are more than `limit`.
    pub fn all(&self, limit: usize) -> Option<Vec<Hand>> {
        let mut shares = vec![Hand::EMPTY];
        let mut later = self.free.len();
        for rank in self.free.ranks_with(1) {
            later -= usize::from(self.free.count(rank));
            let counts = 0..=self.free.count(rank);
            let longer = |&share: &Hand| counts.clone().map(move |n| share.plus(Hand::of(rank, n)));
            let can_be_filled =
                |share: &Hand| (share.len()..=share.len() + later).contains(&self.share_size);
            shares = shares.iter().flat_map(longer).filter(can_be_filled).take(limit + 1).collect();
            if shares.len() > limit {
                return None;
            }
        }
        Some(shares)
    }

    /// The dealer that shuffles fairly.
    pub fn fair_dealer(&self) -> Dealer {
        Dealer::new(self.free, self.share_size, [[1.0; 5]; Rank::COUNT])
    }

    /// The dealer that gives each count of each rank about as often as the viewer believes it.
    pub fn believing(&self, belief: &Belief) -> Dealer {
        let known = if self.hidden[0] == Some(0) { self.kitty } else { Hand::EMPTY };
        let mut wanted = [[0.0; 5]; Rank::COUNT];
        for rank in Rank::all() {
            let at_least = |count: u8| match count {
                0 => 1.0,
                _ if count > self.free.count(rank) => 0.0,
                _ => belief.next_holds(rank, known.count(rank) + count),
            };
            wanted[rank.index()] =
                [0, 1, 2, 3, 4].map(|it| (at_least(it) - at_least(it + 1)).max(0.003));
        }
        self.fair_dealer().fitted_to(&wanted).fitted_to(&wanted)
    }
}

/// Draws shares. Its *tilt* makes each count of each rank more or less likely than a shuffle does.
#[derive(Clone)]
pub(super) struct Dealer {
    free: Hand,
    share_size: usize,
    tilt: ByCount,
    /// By size and rank: the tilted number of ways to take that many cards from that rank up.
    ways: Vec<[f32; Rank::COUNT + 1]>,
}

impl Dealer {
    fn new(free: Hand, share_size: usize, tilt: ByCount) -> Dealer {
        let ways = vec![[0.0; Rank::COUNT + 1]; share_size + 1];
        let mut dealer = Dealer { free, share_size, tilt, ways };
        dealer.ways[0][Rank::COUNT] = 1.0;
        for rank in Rank::all().rev() {
            for size in 0..=share_size {
                dealer.ways[size][rank.index()] = dealer.ways_by_count(rank, size).iter().sum();
            }
        }
        dealer
    }

    /// Takes `share_size` of the `free` cards, keeping those of a rank together as `clumping` does.
    pub fn clumped(free: Hand, share_size: usize, clumping: &Clumping) -> Dealer {
        let tilt = free.counts().map(usize::from).map(|all| {
            let together = |count: usize| {
                clumping.by_count[count] * clumping.by_count[all.saturating_sub(count)]
            };
            [0, 1, 2, 3, 4].map(|count| together(count) / together(0))
        });
        Dealer::new(free, share_size, tilt)
    }

    fn ways_by_count(&self, rank: Rank, size: usize) -> [f32; 5] {
        let (at, choose) = (rank.index(), CHOOSE[usize::from(self.free.count(rank))]);
        std::array::from_fn(|count| match size.checked_sub(count) {
            Some(rest) => choose[count] * self.tilt[at][count] * self.ways[rest][at + 1],
            None => 0.0,
        })
    }

    pub fn deal(&self, rng: &mut Rng) -> Hand {
        self.free.ranks_with(1).fold(Hand::EMPTY, |share, rank| {
            let count = draw(&self.ways_by_count(rank, self.share_size - share.len()), rng);
            share.plus(Hand::of(rank, count as u8))
        })
    }

    /// In proportion to the chance that a fair shuffle gives `share`.
    pub fn fair_chance(&self, share: Hand) -> f32 {
        let choose =
            |rank| CHOOSE[usize::from(self.free.count(rank))][usize::from(share.count(rank))];
        Rank::all().map(choose).product()
    }

    /// The chance that this dealer gives `share`.
    pub fn chance(&self, share: Hand) -> f32 {
        self.fair_chance(share) * self.bias(share) / self.ways[self.share_size][0]
    }

    /// In proportion to how much more often this dealer gives `share` than a shuffle does.
    pub fn bias(&self, share: Hand) -> f32 {
        Rank::all().map(|rank| self.tilt[rank.index()][usize::from(share.count(rank))]).product()
    }

    /// A dealer whose counts are about as frequent as they are in `shares`, by their weights.
    /// `doubt` is a weight of its own deals added to those, so that no layout is ruled out.
    pub fn fitted(&self, shares: &[(Hand, f32)], doubt: f32) -> Dealer {
        let total = doubt + shares.iter().map(|(_, weight)| weight).sum::<f32>();
        let mut wanted = self.frequencies().map(|counts| counts.map(|it| it * doubt / total));
        for &(share, weight) in shares {
            for (wanted, count) in wanted.iter_mut().zip(share.counts()) {
                wanted[usize::from(count)] += weight / total;
            }
        }
        self.fitted_to(&wanted)
    }

    /// The size ties the ranks together only loosely, so one step of fitting comes close.
    fn fitted_to(&self, wanted: &ByCount) -> Dealer {
        let (mut tilt, now) = (self.tilt, self.frequencies());
        for (at, tilts) in tilt.iter_mut().enumerate() {
            for (count, tilt) in tilts.iter_mut().enumerate().filter(|&(n, _)| now[at][n] > 0.0) {
                *tilt = (*tilt * wanted[at][count] / now[at][count]).clamp(0.02, 30.0);
            }
        }
        Dealer::new(self.free, self.share_size, tilt)
    }

    /// The chance of each count of each rank.
    fn frequencies(&self) -> ByCount {
        let mut frequencies = [[0.0; 5]; Rank::COUNT];
        let mut by_size_left = vec![0.0; self.share_size + 1];
        by_size_left[self.share_size] = 1.0;
        for rank in Rank::all() {
            let mut next = vec![0.0; self.share_size + 1];
            for (size, &chance) in by_size_left.iter().enumerate().filter(|(_, c)| **c > 0.0) {
                for (count, ways) in
                    self.ways_by_count(rank, size).into_iter().enumerate().take(size + 1)
                {
                    let chance = chance * ways / self.ways[size][rank.index()];
                    frequencies[rank.index()][count] += chance;
                    next[size - count] += chance;
                }
            }
            by_size_left = next;
        }
        frequencies
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn a_tilted_dealer_is_fair_once_its_bias_is_divided_out() {
        let [hand, unseen] = ["3", "4455566R"].map(|cards| cards.parse().unwrap());
        let view = SeatView::midway(Rules::STANDARD, 0, hand, unseen, &[3, 5], None, None).unwrap();
        let layouts = Layouts::new(&view);
        let (all, fair) = (layouts.all(100).unwrap(), layouts.fair_dealer());
        assert_eq!(all.iter().map(|&share| fair.fair_chance(share)).sum::<f32>(), 56.0);
        assert_eq!(layouts.all(all.len() - 1), None);

        let tilted = fair.fitted(&[(all[2], 1.0)], 2.0);
        let rng = &mut Rng::with_seed(1);
        let dealt: Vec<Hand> = (0..20_000).map(|_| tilted.deal(rng)).collect();
        let total: f32 = dealt.iter().map(|&share| 1.0 / tilted.bias(share)).sum();
        for share in all {
            let times = dealt.iter().filter(|&&other| other == share).count() as f32;
            let chance = times / tilted.bias(share) / total;
            assert!((chance - fair.fair_chance(share) / 56.0).abs() < 0.015, "{share}: {chance}");
        }
    }
}
