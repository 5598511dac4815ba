//! Works out who sits where from the labels of the hands. Each label narrows the choice, and the
//! labels are refused unless exactly one seating is left.

use super::label::Label;
use super::vocabulary::Relation;
use crate::game::Side;

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Seating {
    labels: Vec<Label>,
    /// The seat of each hand, in the order in which they were written.
    seats: Vec<usize>,
    view: View,
}

/// From where the labels were written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct View {
    seats: usize,
    me: usize,
    /// The seat whose 上家 and 下家 are meant.
    anchor: usize,
}

impl Seating {
    /// So many hands in the order of their seats.
    pub fn unlabelled(seats: usize) -> Seating {
        let view = View { seats: seats.max(1), me: 0, anchor: 0 };
        Seating { labels: Vec::new(), seats: (0..seats).collect(), view }
    }

    /// The one seating that fits `labels`.
    pub fn new(labels: Vec<Label>) -> Option<Seating> {
        let count = labels.len();
        if !(2..=3).contains(&count) {
            return Some(Seating { labels, ..Seating::unlabelled(count) });
        }
        let names_me = labels.iter().any(|label| label.relation == Some(Relation::Me));
        let mut found: Vec<(Vec<usize>, View)> = Vec::new();
        for me in 0..count {
            for anchor in [0, if names_me { me } else { 0 }] {
                let view = View { seats: count, me, anchor };
                let orders = ORDERS.iter().map(|order| &order[..count]);
                let fitting = orders.filter(|seats| view.allows(&labels, seats));
                found.extend(fitting.map(|seats| (seats.to_vec(), view)));
            }
            // The writer is the landlord, unless the labels rule that out.
            if me == 0 && !found.is_empty() {
                break;
            }
        }
        let (seats, view) = found.pop()?;
        found.iter().all(|(other, _)| *other == seats).then_some(Seating { labels, seats, view })
    }

    /// `written`, one for each label, in the order of their seats.
    pub fn arrange<T>(&self, written: Vec<T>) -> Vec<T> {
        let mut seated: Vec<(usize, T)> = self.seats.iter().copied().zip(written).collect();
        seated.sort_by_key(|&(seat, _)| seat);
        seated.into_iter().map(|(_, item)| item).collect()
    }

    /// The seat whose label says that it is to move.
    pub fn leader(&self) -> Option<usize> {
        self.labels.iter().position(|label| label.leads).map(|index| self.seats[index])
    }

    /// The seats that `name` could mean. `mover` is given when 上家 may be the mover's.
    pub fn meant_by(&self, name: Label, mover: Option<usize>) -> Vec<usize> {
        let agrees = |label: &Label| {
            name.is_specific()
                && name.side.is_none_or(|_| name.side == label.side)
                && name.relation.is_none_or(|_| name.relation == label.relation)
                && name.ordinal.is_none_or(|_| name.ordinal == label.ordinal)
        };
        let is_only_a_side = name.relation.is_none() && name.ordinal.is_none();
        let labelled = self.labels.iter().zip(&self.seats).filter(|(label, _)| agrees(label));
        let mut seats: Vec<usize> = labelled.map(|(_, &seat)| seat).collect();
        if seats.is_empty() || is_only_a_side {
            let views =
                [self.view, View { anchor: mover.unwrap_or(self.view.anchor), ..self.view }];
            let numbered =
                |seat: usize| name.ordinal.is_none_or(|number| seat == usize::from(number));
            let fits = |&seat: &usize| numbered(seat) && views.iter().any(|v| v.fits(name, seat));
            seats = (0..self.view.seats).filter(fits).collect();
        }
        if seats.len() > 1 {
            seats.retain(|&seat| Some(seat) != mover);
        }
        seats
    }
}

impl View {
    fn allows(self, labels: &[Label], seats: &[usize]) -> bool {
        let is_kin = |a: Label, b: Label| (a.side, a.relation) == (b.side, b.relation);
        let numbered = |label: &Label| label.side.is_none() && label.relation.is_none();
        let from_zero = labels.iter().any(|label| numbered(label) && label.ordinal == Some(0));
        labels.iter().zip(seats).enumerate().all(|(index, (&label, &seat))| {
            let has_kin = labels.iter().filter(|&&other| is_kin(label, other)).count() > 1;
            let is_in_place = match label.ordinal.map(usize::from) {
                Some(number) if numbered(&label) && from_zero => seat == number.min(self.seats - 1),
                Some(number @ 1..=2) if label.relation.is_none() && !has_kin && self.seats == 3 => {
                    label.side != Some(Side::Peasants) || seat == number
                }
                Some(3) if numbered(&label) => seat == self.seats - 1,
                // `hand` alone, or 先手.
                None if numbered(&label) && label != Label::default() => seat == 0,
                _ => true,
            };
            let mut later = labels.iter().zip(seats).enumerate().skip(index + 1);
            let is_in_order = later.all(|(at, (&other, &other_seat))| match label.ordinal {
                _ if !is_kin(label, other) => true,
                number if number != other.ordinal => {
                    (number < other.ordinal) == (seat < other_seat)
                }
                // With a third seat between them, they may be drawn as on a screen, 上家 first.
                None => seat < other_seat && (at == index + 1 || label == Label::default()),
                Some(_) => false,
            });
            seat < self.seats && self.fits(label, seat) && is_in_place && is_in_order
        })
    }

    fn fits(self, label: Label, seat: usize) -> bool {
        let is_my_side = Side::of(seat) == Side::of(self.me);
        label.side.is_none_or(|side| side == Side::of(seat))
            && label.relation.is_none_or(|relation| match relation {
                Relation::Me => seat == self.me,
                Relation::Partner => seat != self.me && is_my_side,
                Relation::Opponent => !is_my_side,
                Relation::Next => seat == (self.anchor + 1) % self.seats,
                Relation::Previous => (seat + 1) % self.seats == self.anchor,
                Relation::AfterLandlord => seat == 1,
                Relation::BeforeLandlord => seat == self.seats - 1,
            })
    }
}
