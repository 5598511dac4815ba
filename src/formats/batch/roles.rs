//! What a column's name says that it holds. Each list has keys (see `name_key`) between spaces.

use crate::cards::{is_among, name_key};
use crate::formats::Field;
use crate::formats::written::label::{Label, without_notes};
use crate::formats::written::pasted::field_named;
use crate::formats::written::seating::Seating;
use crate::game::Side;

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
