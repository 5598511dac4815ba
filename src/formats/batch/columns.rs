//! What each column holds, by its name, and the row that the cells under a header make.
//!
//! Each list of names has keys (see `name_key`) with spaces between them.

use std::collections::HashSet;

use super::problems::{BatchError, Concern, RowError};
use super::{Column, Options, Output, Row, RowRules, seated};
use crate::cards::{Hand, is_among, name_key, quote};
use crate::formats::pasted::field_named;
use crate::formats::position::is_blank;
use crate::formats::seats::{Label, Relation, Seating, without_notes};
use crate::formats::{Field, WrittenError, WrittenPosition, parse_seat};
use crate::game::Side;
use crate::rules::{Rules, Switch};
use crate::text::Fault;

const RULES: &str = "rules rule ruleset base variant 规则 规则集 玩法";
const ALLOW: &str = "allow allowed allows enable enabled 允许 允许牌型 允许的牌型 启用 打开";
const BAN: &str = "ban banned bans forbid forbidden disable disabled disallow 禁止 禁用 禁 禁止牌型 \
    禁用牌型 禁止的牌型 禁出 不允许 关闭";
const CARRY: &str = "carry carried ignore skip none other note notes 忽略 保留 其他 备注";

/// Names for a row's id.
pub const IDS: &str = "id no num number index idx level lv case puzzle linenumber row seq \
    编号 序号 关卡 关 关数 关卡号 题号 题目 行号 局号";

/// Words in the names of ids, results and counts, which may read as cards and are no part of a
/// position. The English ones count as whole words.
const HARMLESS: &str = "id no num number index idx level lv case puzzle row seq seed name title \
    source date year chapter page result winner winning losing unknown win wins won lose verdict \
    answer solution best line tree plays splits count size len length score points margin rate \
    grade difficulty rating stars nodes seconds time ms code proof total positions details fault \
    编号 序号 关 题 号码 名 标题 来源 日期 章 结果 胜 赢 答案 解 数 分 率 难度 星 时间 用时";

/// Words that belong to the parts of a position.
const TELLING: &str = "landlord peasant farmer opponent enemy seat player hand hands role position \
    turn table lead leader mover next prev previous bot ai cpu rule rules ban allow \
    地主 农民 上家 下家 顶家 左家 右家 对家 对手 对方 我方 敌方 玩家 座位 手牌 身份 角色 出牌 先手 先出 轮到 桌面 规则 禁 允许";

/// Labels of a hand that are just as likely to head something else.
const WEAK_LABELS: &str = "next prev previous bot ai cpu";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Hand(Label),
    /// The turn, the table or who made it.
    Field(Field),
    Rules,
    Allow,
    Ban,
    /// Known to be no part of the position.
    Harmless,
    /// Looks like a part of the position, without saying which.
    Suspect,
    Unknown,
}

impl Role {
    pub fn of(full_name: &str) -> Role {
        let (name, _) = without_notes(full_name);
        let label = Label::read(full_name).filter(|label| label.is_specific() || label.says_hand);
        let settings = [(RULES, Role::Rules), (ALLOW, Role::Allow), (BAN, Role::Ban)];
        let setting = settings.into_iter().find(|(names, _)| is_among(&name, names));
        let role = field_named(&name).map(Role::Field).or(setting.map(|(_, role)| role));
        match role.or(label.filter(|_| !is_among(&name, WEAK_LABELS)).map(Role::Hand)) {
            Some(role) => role,
            None if name.trim() == "#" || has_word(&name, HARMLESS, false) => Role::Harmless,
            None if has_word(full_name, TELLING, true) => Role::Suspect,
            None => Role::Unknown,
        }
    }

    /// The `ROLE` of `--column`. A hand's label there says exactly which seat.
    pub fn asked_for(name: &str) -> Option<Role> {
        match Role::of(name) {
            _ if is_among(name, CARRY) || is_among(name, IDS) => Some(Role::Harmless),
            Role::Hand(label) if label.is_specific() => {
                Some(Role::Hand(seat_of(label).map_or(label, Label::of_seat)))
            }
            Role::Harmless | Role::Suspect | Role::Unknown => None,
            role => Some(role),
        }
    }

    pub fn label(self) -> Option<Label> {
        if let Role::Hand(label) = self { Some(label) } else { None }
    }

    /// Whether the column is part of the position.
    pub fn is_read(self) -> bool {
        !matches!(self, Role::Harmless | Role::Suspect | Role::Unknown)
    }

    /// Whether a column that is given this role leaves no place for one with `other`.
    pub fn displaces(self, other: Role) -> bool {
        match (self.label(), other.label()) {
            (Some(one), Some(other)) => {
                one == other || seat_of(one).is_some() && seat_of(one) == seat_of(other)
            }
            _ => self.is_read() && self == other,
        }
    }
}

/// The seat of three that `label` means whatever the other labels are.
pub fn seat_of(label: Label) -> Option<usize> {
    match Seating::unlabelled(3).meant_by(label, None)[..] {
        [seat] => Some(seat),
        _ => (!label.is_specific() && label.side != Some(Side::Peasants)).then_some(0),
    }
}

/// Whether `name` has one of `words`. With `loosely`, a long one may be misspelt or run together.
fn has_word(name: &str, words: &str, loosely: bool) -> bool {
    let key = name_key(name);
    let mut spaced = String::new();
    for (symbol, before) in name.chars().zip(std::iter::once(' ').chain(name.chars())) {
        spaced.extend((symbol.is_uppercase() && before.is_lowercase()).then_some(' '));
        spaced.push(symbol.to_ascii_lowercase());
    }
    let parts = || spaced.split(|symbol: char| !symbol.is_ascii_alphabetic());
    words.split_whitespace().any(|word| match word.is_ascii() {
        true if loosely && word.len() > 5 => {
            key.contains(word)
                || parts().any(|part| strsim::damerau_levenshtein(part, word) <= word.len() / 4)
        }
        true => parts().any(|part| part == word),
        false => key.contains(word),
    })
}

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

/// A spreadsheet keeps this many digits of a number.
const EXACT_DIGITS: usize = 15;

pub struct Columns {
    pub header: Vec<String>,
    roles: Vec<Role>,
    /// In the order of their seats.
    pub hands: Vec<usize>,
    /// Each carried column, and its slot in the output.
    carried: Vec<(usize, usize)>,
    /// The columns that may still earn a warning.
    watched: Vec<usize>,
}

impl Columns {
    /// `header` [names a hand](names_a_hand).
    pub fn new(
        header: Vec<String>,
        first_row: &[String],
        options: &Options,
        output: &mut Output,
    ) -> Result<Columns, BatchError> {
        let (roles, hands) = place(&header, first_row, options)?;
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
        let is_watched = |&at: &usize| {
            matches!(roles[at], Role::Unknown | Role::Suspect)
                && (at > 0 || !header[at].is_empty() && !header[at].starts_with("Unnamed"))
        };
        let watched = (0..header.len()).filter(is_watched).collect();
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
        &mut self,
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
        let mut watched = std::mem::take(&mut self.watched);
        watched.retain(|&at| {
            let concern = cells.get(at).and_then(|cell| self.concern(at, cell, options));
            concern.map(|concern| output.warn(line_number, concern)).is_none()
        });
        self.watched = watched;
        let [set, allow, ban] =
            [Role::Rules, Role::Allow, Role::Ban].map(|role| self.given(role, cells));
        let rules = RowRules { set, allow, ban };
        Row { line_number, carried, entry: self.entry(cells, options), rules }
    }

    fn given(&self, role: Role, cells: &[String]) -> Option<String> {
        let cell = cells.get(self.roles.iter().position(|&other| other == role)?)?;
        (!is_blank(cell)).then(|| whole(cell).to_owned())
    }

    /// Why the carried `cell` may be part of the position after all.
    fn concern(&self, at: usize, cell: &str, options: &Options) -> Option<Concern> {
        let name = || match &*self.header[at] {
            "" => (at + 1).to_string(),
            name => quote(name),
        };
        let is_count =
            whole(cell).len() <= 2 && whole(cell).bytes().all(|byte| byte.is_ascii_digit());
        // One hand has no seats, and the lists of moves beside it are ddz's own.
        if options.wants_one_hand()
            && (is_count || cell.starts_with('[') || self.header[at] == "moves")
        {
            return None;
        }
        let has_turn = self.roles.contains(&Role::Field(Field::Turn));
        let may_be_seat = !(options.wants_one_hand() || is_count && has_turn);
        if may_be_seat && reads_as_seat(cell) {
            return Some(Concern::CarriedSeat(name()));
        }
        reads_as_cards(whole(cell)).then(|| Concern::CarriedCards(name()))
    }

    fn entry(&self, cells: &[String], options: &Options) -> Result<WrittenPosition, Fault> {
        if cells.len() > self.header.len() {
            return Err(RowError::ExtraCells(self.header.len()).into());
        }
        let cell = |at: usize| cells.get(at).map_or("", |cell| whole(cell));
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
        written.turn = self.given(Role::Field(Field::Turn), cells);
        written.table = self.given(Role::Field(Field::Table), cells);
        written.table_by = self.given(Role::Field(Field::TableBy), cells);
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
