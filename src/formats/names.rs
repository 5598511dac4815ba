//! What the name of a column, a key or a label says that it holds, and whether a value could matter.
//!
//! Each list of names has keys (see `name_key`) with spaces between them.

use serde_json::Value;

use super::Field;
use super::position::is_blank;
use super::seats::{Label, without_notes};
use super::turns::{Turn, is_gap, is_pass, is_turns};
use crate::cards::{Hand, Pattern, is_among, name_key, pattern};
use crate::rules::Rules;

/// Names for the seat to move.
const TURN: &str = "轮到 轮到谁 该谁 该谁出 该谁出牌 轮到谁出牌 谁先出 谁先出牌 谁先手 谁先 先手 先手方 先手玩家 \
    先出 先出方 先出牌 先出牌方 首出 首家 行动方 当前玩家 当前座位 当前出牌方 出牌权 牌权 turn whoseturn whostarts starts tomove toplay \
    toact mover onlead lead leader leads first firstplayer firstmover firsttoplay starter currentplayer \
    nextplayer sidetomove playertomove actingplayer actingplayerposition";

/// Names for the play to beat.
const TABLE: &str = "桌面 桌面牌 桌面的牌 桌面上的牌 桌上 桌上的牌 桌上牌 台面 台面牌 场上 场上的牌 上家出牌 上家出的牌 上家的出牌 \
    上家出 上家已出 对方出牌 对方出的牌 对手出牌 对手出的牌 上一手 上一手牌 上一手出牌 上手牌 上次出牌 上轮出牌 最后出牌 当前出牌 要压的牌 \
    待压牌 需要压的牌 table tablecards tableplay tablespelled ontable onthetable tobeat playtobeat lastplay lastmove \
    lastplayed lastcards lasthand previousplay previousmove prevplay prevmove currentplay rivalmove";

/// Names for the seat that made the play to beat.
const TABLE_BY: &str = "出牌者 出牌人 谁出的 谁出的牌 上一手出牌者 上一手玩家 桌面出牌者 桌面来自 tableby playedby \
    lastplayer lastplayby lastmoveby lastpid tableowner tableseat tablefrom";

const HANDICAP: &str = "handicap 让牌 让牌数 让牌张数 让 让几张";
const WILD: &str =
    "wild wilds wildcard wildcards wildrank laizi 癞子 赖子 癞子牌 癞子点数 本局癞子 百搭";
const RULES: &str = "rules rule ruleset base variant 规则 规则集 玩法";
const ALLOW: &str = "allow allowed allows enable enabled 允许 允许牌型 允许的牌型 启用 打开";
const BAN: &str = "ban banned bans forbid forbidden disable disabled disallow 禁止 禁用 禁 禁止牌型 \
    禁用牌型 禁止的牌型 禁出 不允许 关闭";

/// Names for a row's id.
pub const IDS: &str = "id no num number index idx level lv case puzzle linenumber row seq \
    编号 序号 关卡 关 关数 关卡号 题号 题目 行号 局号";

/// Words in the names of ids, counts and notes, which may read as cards and are no part of a
/// position. In every list of words, the English ones count only as whole words.
const HARMLESS: &str = "id no num number index idx level lv case puzzle row seq seed name title \
    source date year chapter page wins splits count size len length score scores points margin value \
    rate grade difficulty rating stars forks chance nodes seconds time timestamp ms code proof total \
    positions details fault version note notes comment comments remark remarks description author tag \
    tags url created updated game \
    编号 序号 关卡 关 题号 号码 名称 名字 名 标题 题目 来源 日期 章节 章 分数 数 分 率 难度 星级 星 时间 用时 版本 备注 说明 作者 标签";
const NUMBERS: &str = "id no num number index idx 号";

/// Words in the names of a stated answer, and of what may be one.
const ANSWERS: &str = "answer answers ans solution solutions result verdict winner outcome expected \
    答案 解法 正解 解答 题解 结果 胜负 赢家 胜方";
const FIRST_MOVES: &str = "firstmove bestmove winningmove keymove correctmove 第一手 第一步";
const ALL_WINS: &str = "winning winningmoves winningspelled allwinningmoves 所有解 全部解";
const OUTCOMES: &str = "winning losing unknown best line tree plays solvable 解";
pub const WINS_OR_LOSES: &str =
    "win wins won lose loses lost winner result 胜 负 赢 输 败 结果 结束";

/// Words that belong to the parts of a position: to a seat, and to the others.
const SEATS: &str = "landlord peasant farmer opponent enemy seat player role position turn lead \
    leader mover next prev previous bot ai cpu \
    地主 农民 上家 下家 顶家 左家 右家 对家 对手 对方 我方 敌方 玩家 座位 身份 角色 先手 先出 轮到";
const PARTS: &str =
    "hand hands table rule rules ban allow wild handicap 手牌 出牌 桌面 规则 禁 允许 癞子 让";

/// Words in the name of a switch, and what stands under such a name.
const PLAYS: &str = "bomb bombs rocket pair pairs trio straight airplane kicker kickers four chain 带 炸 顺 飞机 连对";
const YES_OR_NO: &str = "yes no y n true false on off 是 否 允许 禁止";

/// Labels of a hand that are just as likely to head something else.
const WEAK_LABELS: &str = "next prev previous bot ai cpu";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Hand(Label),
    Field(Field),
    Rules,
    Allow,
    Ban,
    /// A result, a first move or a line of play, as the author states it.
    Answer,
    /// Every winning first move.
    Winning,
    /// Has to do with the result, without saying how.
    Outcome,
    /// Known by its name to be no part of the position.
    Harmless,
    /// Only partly so known, as `landlord_wins` is: it may hold a number.
    Counted,
    /// Said to be no part of it, whatever it holds.
    Carried,
    /// Looks like a part of the position, without saying which.
    Suspect,
    Unknown,
}

impl Role {
    pub fn of(full_name: &str) -> Role {
        let (name, _) = without_notes(full_name);
        let label = Label::read(full_name).filter(|label| label.is_specific() || label.says_hand);
        let hand = label.filter(|_| !is_among(&name, WEAK_LABELS)).map(Role::Hand);
        let (key, has) = (name_key(&name), |words| has_word(&name, words, false));
        let ends_harmlessly = HARMLESS.split_whitespace().any(|it| key.ends_with(it));
        match setting_named(&name).or(hand) {
            Some(role) => role,
            // `landlord_id` may say who sits where.
            None if has(NUMBERS) && has(SEATS) => Role::Suspect,
            None if name.trim() == "#" || is_made_of(&key, HARMLESS) => Role::Harmless,
            None if is_among(&name, ALL_WINS) => Role::Winning,
            // `answer_count` is a count, and `level_answer` an answer.
            None if has(ANSWERS) && !ends_harmlessly || is_among(&name, FIRST_MOVES) => {
                Role::Answer
            }
            None if has(HARMLESS) => Role::Counted,
            None if has(OUTCOMES) || has(WINS_OR_LOSES) => Role::Outcome,
            None if [SEATS, PARTS].iter().any(|it| has_word(full_name, it, true)) => Role::Suspect,
            None => Role::Unknown,
        }
    }

    pub fn label(self) -> Option<Label> {
        if let Role::Hand(label) = self { Some(label) } else { None }
    }

    /// Whether it is part of the position or its rules.
    pub fn is_read(self) -> bool {
        matches!(self, Role::Hand(_) | Role::Field(_) | Role::Rules | Role::Allow | Role::Ban)
    }

    /// Whether `cell`, under a `name` of this role that is not read, could change the result: it
    /// holds cards, moves, a seat or rules at any depth, or an answer where `answers` are wanted.
    pub fn could_matter(self, name: &str, cell: &str, answers: bool) -> bool {
        let is_known = matches!(self, Role::Harmless) || !answers && self.is_about_result();
        let inner = cell.starts_with(['{', '[']).then(|| serde_json::from_str(cell).ok()).flatten();
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match inner {
            None if is_known => false,
            _ if self == Role::Carried || is_blank(cell) => false,
            _ if self.is_read() || answers && self.is_about_result() => true,
            Some(Value::Object(members)) => members.iter().any(|(name, value)| {
                let role = match Role::of(name) {
                    Role::Unknown if is_known => self,
                    Role::Harmless if value.is_array() => self,
                    role => role,
                };
                role.could_matter(name, &text(value), answers)
            }),
            _ if is_known || self == Role::Counted && cell.parse::<f64>().is_ok() => false,
            Some(Value::Array(items)) if !reads_as_cards(cell) => {
                items.iter().any(|item| self.could_matter(name, &text(item), answers))
            }
            _ if is_among(cell, YES_OR_NO) => has_word(name, PLAYS, false),
            _ => reads_as_part(cell) || answers && has_word(cell, WINS_OR_LOSES, false),
        }
    }

    fn is_about_result(self) -> bool {
        matches!(self, Role::Answer | Role::Winning | Role::Outcome)
    }

    pub fn is_known(self) -> bool {
        !matches!(self, Role::Suspect | Role::Unknown)
    }
}

/// The part of a position, other than a hand, that `name` is a word for.
pub fn field_named(name: &str) -> Option<Field> {
    let key = name_key(name);
    let mut fields = [TURN, TABLE, TABLE_BY, HANDICAP, WILD].into_iter().zip(Field::SETTINGS);
    fields.find(|(words, _)| words.split_whitespace().any(|word| word == key)).map(|it| it.1)
}

/// As [`field_named`], or a part of the rules.
pub fn setting_named(name: &str) -> Option<Role> {
    let rules = [(RULES, Role::Rules), (ALLOW, Role::Allow), (BAN, Role::Ban)];
    let of_rules = || rules.into_iter().find(|(names, _)| is_among(name, names)).map(|it| it.1);
    field_named(name).map(Role::Field).or_else(of_rules)
}

/// Whether a line of prose sets a rule, as `Rules: noip` and `禁止三带二` do.
pub fn states_rules(line: &str) -> bool {
    static RULE: Pattern = pattern!(
        r"(?i)(\b(rules?|ban|banned|allow|allowed|variant)|规则|玩法|禁止|禁用|允许) *[:：=]",
        r"|(禁|不能|不可|不许|允许).{0,6}[带炸顺飞]",
    );
    line.contains([':', '：', '=', '带', '炸', '顺', '飞']) && RULE.is_match(line)
}

fn is_made_of(key: &str, words: &str) -> bool {
    let first = words.split_whitespace().filter(|it| key.starts_with(it)).max_by_key(|it| it.len());
    key.len() < 64 && first.is_some_and(|it| it == key || is_made_of(&key[it.len()..], words))
}

/// Whether `name` has one of `words`. With `loosely`, a long one may be misspelt or run together.
pub fn has_word(name: &str, words: &str, loosely: bool) -> bool {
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

/// Whether `cell` is some cards, and not just a word made of their letters, such as `draw`.
pub fn reads_as_cards(cell: &str) -> bool {
    let is_word = cell.len() > 2
        && cell.starts_with(|first: char| first.is_ascii_alphabetic())
        && cell.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
        && cell.bytes().any(|byte| !b"tjqka".contains(&byte.to_ascii_lowercase()));
    let cards = cell.split(['@', '/', '=']).next().unwrap_or(cell);
    !is_word && cards.parse::<Hand>().is_ok_and(|hand| !hand.is_empty())
}

/// The cheap tests come first, since this sees every cell of some columns.
fn reads_as_part(cell: &str) -> bool {
    let has_pass = cell.split(is_gap).any(|word| !word.is_empty() && is_pass(word));
    let switches = || Rules::from_switches([]).changed([cell], [""]);
    matches!(cell, "0" | "1")
        || reads_as_cards(cell)
        || (has_pass || Turn::read(cell).label.is_some()) && is_turns(cell)
        || Rules::NAMED[1..].iter().any(|(name, _)| name.eq_ignore_ascii_case(cell))
        || has_word(cell, PLAYS, false) && switches().is_ok()
        || states_rules(cell)
}
