//! Gives each column of a header its role, or refuses the header.

use super::roles::{Role, seat_of};
use super::{BatchError, Column, Options};
use crate::cards::{Hand, is_among, name_key, quote};
use crate::formats::written::label::Label;
use crate::formats::written::seated::is_blank;
use crate::formats::written::seating::Seating;
use crate::formats::written::vocabulary::Relation;
use crate::formats::{Field, WrittenError, parse_seat};
use crate::rules::{Rules, Switch};

/// A header has at most this many columns.
pub const MOST_COLUMNS: usize = 1024;

/// Names for the hand, unless another column is: they may also head a count.
const CARDS: &str = "cards card 牌";

/// What stands under a name such as `allow_bombs` or 地主是否先出.
const YES_OR_NO: &str = "yes no y n true false on off 是 否";

/// Whether `names` include a hand's.
pub fn names_a_hand(names: &[String], options: &Options) -> bool {
    let is_asked = |column: &Column| column.role.label().is_some() && find(column, names).is_some();
    options.columns.iter().any(is_asked)
        || names.iter().any(|name| Role::of(name).label().is_some())
}

fn find(column: &Column, names: &[String]) -> Option<usize> {
    let key = name_key(&column.name);
    let by_number = column.name.parse::<usize>().ok().filter(|at| (1..=names.len()).contains(at));
    let by_key = || names.iter().position(|name| !key.is_empty() && name_key(name) == key);
    names
        .iter()
        .position(|name| *name == column.name)
        .or_else(by_key)
        .or(by_number.map(|at| at - 1))
}

/// Each column's role, and the columns of hands in the order of their seats. `first_row` shows
/// whether a doubtful column could matter.
pub fn place(
    names: &[String],
    first_row: &[String],
    options: &Options,
) -> Result<(Vec<Role>, Vec<usize>), BatchError> {
    let mut roles: Vec<Role> = names.iter().map(|name| Role::of(name)).collect();
    prefer_sure_names(names, &mut roles);
    let mut asked = Vec::new();
    for column in &options.columns {
        let at =
            find(column, names).ok_or_else(|| BatchError::NoSuchColumn(quote(&column.name)))?;
        let displaced = roles.iter_mut().enumerate().filter(|(index, _)| !asked.contains(index));
        displaced
            .filter(|(_, role)| column.role.displaces(**role))
            .for_each(|(_, role)| *role = Role::Harmless);
        roles[at] = column.role;
        asked.push(at);
    }
    for (at, &role) in roles.iter().enumerate() {
        let could_matter = |cell: &String| {
            is_blank(cell) || reads_as_cards(cell) || reads_as_seat(cell) || reads_as_rules(cell)
        };
        // `三带二` over `否`.
        let sets_switch = role == Role::Unknown
            && first_row.get(at).is_some_and(|cell| is_among(cell, YES_OR_NO))
            && Switch::family(&names[at]).is_ok();
        if sets_switch || role == Role::Suspect && first_row.get(at).is_none_or(could_matter) {
            return Err(BatchError::UnplacedColumn(quote(&names[at])));
        }
        let is_setting = role.is_read() && role.label().is_none();
        if let Some(earlier) = roles[..at].iter().position(|&other| is_setting && other == role) {
            return Err(BatchError::SameColumn(quote(&names[earlier]), quote(&names[at])));
        }
    }
    let hands: Vec<(usize, Label)> =
        roles.iter().enumerate().filter_map(|(at, role)| Some((at, role.label()?))).collect();
    let seating = Seating::new(hands.iter().map(|&(_, label)| label).collect());
    match seating.filter(|_| hands.len() <= 3) {
        Some(seating) => Ok((roles, seating.arrange(hands.iter().map(|&(at, _)| at).collect()))),
        None => Err(clash(names, &hands)),
    }
}

/// Settles the names that mean one thing alone and another beside a surer name.
fn prefer_sure_names(names: &[String], roles: &mut [Role]) {
    for (at, name) in names.iter().enumerate() {
        let others = roles.iter().enumerate().filter(|&(other, _)| other != at);
        let others: Vec<Label> = match roles[at].is_read() || roles[at] == Role::Suspect {
            true => others.filter_map(|(_, role)| role.label()).collect(),
            false => continue,
        };
        let has_first_seat = others.iter().any(|&label| seat_of(label) == Some(0));
        match (roles[at], Label::read(name)) {
            (Role::Hand(_), _) if is_among(name, CARDS) && (has_first_seat || others.len() > 1) => {
                roles[at] = Role::Unknown;
            }
            // 先手 beside 后手, and `first` beside `second`.
            (Role::Field(Field::Turn), Some(label)) if !has_first_seat && is_second(&others) => {
                roles[at] = Role::Hand(label);
            }
            // `player` beside `opponent`.
            (Role::Suspect, Some(label))
                if label.says_seat && !others.is_empty() && others.iter().all(is_opponent) =>
            {
                roles[at] = Role::Hand(label);
            }
            // ddz's own output gives the table twice, and only `table_spelled` has its reading.
            (Role::Field(Field::Table), _)
                if name == "table" && names.iter().any(|it| it == "table_spelled") =>
            {
                roles[at] = Role::Harmless;
            }
            _ => {}
        }
    }
}

fn is_opponent(label: &Label) -> bool {
    label.relation == Some(Relation::Opponent)
}

fn is_second(labels: &[Label]) -> bool {
    !labels.is_empty()
        && labels.iter().all(|label| label.side.is_none() && label.ordinal != Some(1))
}

fn clash(names: &[String], hands: &[(usize, Label)]) -> BatchError {
    let name = |at: usize| quote(&names[at]);
    let same = hands.iter().enumerate().find_map(|(index, &(at, label))| {
        let earlier = hands[..index]
            .iter()
            .find(|(_, other)| Role::Hand(label).displaces(Role::Hand(*other)));
        earlier.map(|&(earlier, _)| BatchError::SameColumn(name(earlier), name(at)))
    });
    let shown = hands.iter().take(4).map(|&(at, _)| name(at));
    same.unwrap_or_else(|| BatchError::Seating(WrittenError::Seating(shown.collect())))
}

/// Whether `cell` is some cards, and not just a word made of their letters, such as `draw`.
pub fn reads_as_cards(cell: &str) -> bool {
    let is_word = cell.len() > 2
        && cell.starts_with(|first: char| first.is_ascii_alphabetic())
        && cell.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
        && cell.bytes().any(|byte| !b"tjqka".contains(&byte.to_ascii_lowercase()));
    let cards = cell.split(['@', '/']).next().unwrap_or(cell);
    !is_word && cards.parse::<Hand>().is_ok_and(|hand| !hand.is_empty())
}

pub fn reads_as_seat(cell: &str) -> bool {
    parse_seat(cell, 3).is_ok()
        || Label::read(cell).is_some_and(|label| label.side.is_some() || label.relation.is_some())
}

fn reads_as_rules(cell: &str) -> bool {
    Rules::from_recipe(cell).is_ok()
        || Rules::STANDARD.changed([cell], [""]).is_ok()
        || is_among(cell, YES_OR_NO)
}
