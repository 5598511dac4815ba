//! Gives each column of a header its role, and makes a row of the cells under it. A column is read,
//! or is known to be harmless, or is refused by name once it holds something that could matter.

use std::collections::HashSet;

use super::problems::{BatchError, Concern, RowError};
use super::{Column, Options, Output, Row, RowRules, seated};
use crate::cards::{is_among, name_key, quote};
use crate::formats::names::{IDS, Role, reads_as_cards};
use crate::formats::position::is_blank;
use crate::formats::seats::{Label, Relation, Seating};
use crate::formats::{Field, WrittenError, WrittenPosition, split_moves};
use crate::game::Side;
use crate::text::Fault;

const CARRY: &str = "carry carried ignore skip none other note notes 忽略 保留 其他 备注";

/// Beside `hands`, any of these shows that ddz wrote the file, and so has judged its columns already.
const OWN_FIELDS: [&str; 3] = ["line_number", "error", "nodes"];

/// A header has at most this many columns.
pub const MOST_COLUMNS: usize = 1024;

/// Names for the hand, unless another column is: they may also head a count.
const CARDS: &str = "cards card 牌";

impl Role {
    /// The `ROLE` of `--column`. A hand's label there says exactly which seat.
    pub fn asked_for(name: &str) -> Option<Role> {
        match Role::of(name) {
            _ if is_among(name, CARRY) || is_among(name, IDS) => Some(Role::Carried),
            Role::Hand(label) if label.is_specific() => {
                Some(Role::Hand(seat_of(label).map_or(label, Label::of_seat)))
            }
            role => {
                Some(role).filter(|it| it.is_read() || matches!(it, Role::Answer | Role::Winning))
            }
        }
    }

    /// Whether a column that is given this role leaves no place for one with `other`.
    fn displaces(self, other: Role) -> bool {
        match (self.label(), other.label()) {
            (Some(one), Some(other)) => {
                one == other || seat_of(one).is_some() && seat_of(one) == seat_of(other)
            }
            _ => self.is_read() && self == other,
        }
    }
}

/// The seat of three that `label` means whatever the other labels are.
fn seat_of(label: Label) -> Option<usize> {
    match Seating::unlabelled(3).meant_by(label, None)[..] {
        [seat] => Some(seat),
        _ => (!label.is_specific() && label.side != Some(Side::Peasants)).then_some(0),
    }
}

fn is_own(names: &[String]) -> bool {
    names.iter().any(|name| name == "hands")
        && names.iter().any(|name| OWN_FIELDS.contains(&&**name))
}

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

/// Each column's role, and the columns of hands in the order of their seats.
fn place(names: &[String], options: &Options) -> Result<(Vec<Role>, Vec<usize>), BatchError> {
    let mut roles: Vec<Role> = names.iter().map(|name| Role::of(name)).collect();
    prefer_sure_names(names, &mut roles);
    // The columns that ddz carried stand before `hands`, and the settings that it used after them.
    let hands_at = names.iter().position(|name| name == "hands").unwrap_or(0);
    let (is_own, has_setup) = (is_own(names), roles[hands_at..].contains(&Role::Rules));
    for (at, role) in roles.iter_mut().enumerate() {
        *role = match *role {
            Role::Answer | Role::Winning if names[at] != "answer_right" => *role,
            _ if is_own && (!role.is_read() || has_setup && at < hands_at) => Role::Carried,
            // Beside one hand, these are what `ddz moves` would give.
            _ if options.wants_one_hand() && is_among(&names[at], "moves leads") => Role::Carried,
            // Without answers, these may be moves that were made, or the seat that leads.
            _ if options.reads_answers && is_among(&names[at], "move key 首出") => Role::Answer,
            role => role,
        };
    }
    let mut asked = Vec::new();
    for column in &options.columns {
        let at =
            find(column, names).ok_or_else(|| BatchError::NoSuchColumn(quote(&column.name)))?;
        let displaced = roles.iter_mut().enumerate().filter(|(index, _)| !asked.contains(index));
        displaced
            .filter(|(_, role)| column.role.displaces(**role))
            .for_each(|(_, role)| *role = Role::Carried);
        roles[at] = column.role;
        asked.push(at);
    }
    for (at, &role) in roles.iter().enumerate() {
        // One hand has no seat, so there a `player` is judged by its cells.
        if role == Role::Suspect && !options.wants_one_hand() {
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
        // ddz gives some moves twice, and only the spelled ones have their readings.
        if names.iter().any(|other| other.strip_suffix("_spelled") == Some(name)) {
            roles[at] = Role::Carried;
        }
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

/// A spreadsheet keeps this many digits of a number.
const EXACT_DIGITS: usize = 15;

pub struct Columns {
    pub header: Vec<String>,
    roles: Vec<Role>,
    /// In the order of their seats.
    pub hands: Vec<usize>,
    /// Each carried column, and its slot in the output.
    carried: Vec<(usize, usize)>,
    /// The columns that are not read, and whose cells might have to be.
    watched: Vec<usize>,
}

impl Columns {
    /// `header` [names a hand](names_a_hand).
    pub fn new(
        header: Vec<String>,
        options: &Options,
        output: &mut Output,
    ) -> Result<Columns, BatchError> {
        let (roles, hands) = place(&header, options)?;
        let mut taken = HashSet::new();
        let carried = (0..header.len()).filter(|at| !hands.contains(at)).filter_map(|at| {
            let mut name = header[at].clone();
            while name.is_empty() || !taken.insert(name.clone()) {
                name = format!("{}_{}", if name.is_empty() { "column" } else { &name }, at + 1);
            }
            Some((at, output.slot(name)?))
        });
        let carried = carried.collect();
        // A first column without a name is a data frame's index.
        let is_index =
            |at: usize| at == 0 && (header[0].is_empty() || header[0].starts_with("Unnamed"));
        let is_read = |role: Role| {
            role.is_read() || options.reads_answers && matches!(role, Role::Answer | Role::Winning)
        };
        let watched =
            (0..header.len()).filter(|&at| !is_read(roles[at]) && !is_index(at)).collect();
        Ok(Columns { header, roles, hands, carried, watched })
    }

    /// Whether `cells` have cards in each column of the first two hands.
    pub fn holds_cards(&self, cells: &[String]) -> bool {
        self.hands
            .iter()
            .take(2)
            .all(|&at| cells.get(at).is_some_and(|cell| reads_as_cards(whole(cell))))
    }

    pub fn row(
        &self,
        line_number: u64,
        cells: &[String],
        options: &Options,
        output: &mut Output,
    ) -> Row {
        let mut carried = vec![String::new(); output.names.len()];
        for &(at, slot) in &self.carried {
            carried[slot] = cells.get(at).cloned().unwrap_or_default();
        }
        if carried.iter().any(|cell| cell.contains(char::REPLACEMENT_CHARACTER)) {
            output.warn(line_number, Concern::Undecodable);
        }
        let [set, allow, ban] =
            [Role::Rules, Role::Allow, Role::Ban].map(|it| self.given(it, cells));
        let row = Row::new(line_number, self.entry(cells, options));
        let (answers, winning) =
            if options.reads_answers { self.answers(cells) } else { Default::default() };
        Row { carried, rules: RowRules { set, allow, ban, ..row.rules }, answers, winning, ..row }
    }

    /// The row's stated answers, and its list of all winning moves.
    fn answers(&self, cells: &[String]) -> (Vec<String>, Option<String>) {
        let stated = self.roles.iter().zip(cells).filter(|(role, _)| **role == Role::Answer);
        let stated = stated.filter(|(_, cell)| !is_blank(cell) && *cell != "unknown");
        let mut answers: Vec<String> = stated.map(|(_, cell)| unlisted(whole(cell))).collect();
        let mut winning = self.given(Role::Winning, cells).map(|cell| unlisted(&cell));
        // `ddz solve` lists them all only on request.
        if let Some(some) = winning.take_if(|_| is_own(&self.header)) {
            answers.extend(split_moves(&some).into_iter().map(str::to_owned));
        }
        (answers, winning)
    }

    fn given(&self, role: Role, cells: &[String]) -> Option<String> {
        let cell = cells.get(self.roles.iter().position(|&other| other == role)?)?;
        (!is_blank(cell)).then(|| whole(cell).to_owned())
    }

    /// Whether the carried `cell` may be part of the question after all.
    fn is_stray(&self, at: usize, cell: &str, options: &Options) -> bool {
        let is_count = cell.len() <= 2 && cell.bytes().all(|byte| byte.is_ascii_digit());
        let (name, has_turn) = (&self.header[at], self.roles.contains(&Role::Field(Field::Turn)));
        // One hand has no seats.
        !(options.wants_one_hand() && is_count || has_turn && matches!(cell, "0" | "1"))
            && self.roles[at].could_matter(name, cell, options.reads_answers)
    }

    fn entry(&self, cells: &[String], options: &Options) -> Result<WrittenPosition, Fault> {
        if cells.len() > self.header.len() {
            return Err(RowError::ExtraCells(self.header.len()).into());
        }
        let cell = |at: usize| cells.get(at).map_or("", |cell| whole(cell));
        if let Some(&at) = self.watched.iter().find(|&&at| self.is_stray(at, cell(at), options)) {
            let name = Some(quote(&self.header[at])).filter(|name| !name.is_empty());
            let name = name.unwrap_or_else(|| (at + 1).to_string());
            return Err(RowError::Stray(name, quote(cell(at))).into());
        }
        // An empty list is a hand that has gone out, not a seat that is missing.
        let is_seated = |&at: &usize| !is_blank(cell(at)) || cell(at).starts_with('[');
        let hands =
            &self.hands[..self.hands.iter().rposition(is_seated).map_or(0, |last| last + 1)];
        let mut written = WrittenPosition::new(hands.iter().map(|&at| cell(at)));
        // A data frame writes a list of hands as `['34', '5']`.
        if let [list] = &mut written.hands[..]
            && options.wants_several_hands()
            && let Some(inside) = list.strip_prefix("['").and_then(|it| it.strip_suffix("']"))
        {
            *list = inside.replace("', '", "/").replace("','", "/");
        }
        [written.turn, written.table, written.table_by, written.handicap, written.wild] =
            Field::SETTINGS.map(|field| self.given(Role::Field(field), cells));
        let label = |&at: &usize| (self.roles[at].label().unwrap_or_default(), &*self.header[at]);
        let labels: Vec<(Label, &str)> = hands.iter().map(label).collect();
        seated(&written, &labels, options)
    }
}

/// A column of digits with gaps comes back from a data frame with `66.0` for `66`.
fn whole(cell: &str) -> &str {
    let is_exact = |digits: &&str| {
        digits.len() <= EXACT_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    cell.strip_suffix(".0").filter(is_exact).unwrap_or(cell)
}

/// A list of moves in JSON or from a data frame, with commas between the moves. A list of numbers
/// is one move.
fn unlisted(cell: &str) -> String {
    let inside = cell.strip_prefix('[').and_then(|cell| cell.strip_suffix(']'));
    inside
        .filter(|inside| inside.contains(['"', '\'', '[']))
        .unwrap_or(cell)
        .replace(['"', '\''], "")
}
