//! How a request is declared, and the groups of arguments that ops share.

use std::fmt::Display;

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::Context;
use super::engine::RuleSource;
use crate::cards::{Hand, Notation, quote};
use crate::formats::{Field, WrittenError, WrittenPosition, is_pass, split_moves};
use crate::game::{Move, Position};
use crate::rules::{Play, Rules};
use crate::say;
use crate::text::Fault;

/// Declares a request, or a group of arguments, once for JSON, TypeScript and the command line.
///
/// Plain fields come first. Then those that are options of the command too, each as
/// `#[arg(…)] name: Type = english, chinese;` with its help. Last come groups: `..name: Type,`.
///
/// Every field has a default, since the one at fault in a request is found by trying each alone.
macro_rules! request {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident {
        $(
            $(#[doc = $doc:literal])* $(#[serde $serde:tt])? $(#[ts $ts:tt])?
            $field:ident: $field_type:ty,
        )*
        $(
            #[arg($($arg:tt)*)] $(#[serde $option_serde:tt])? $(#[ts $option_ts:tt])?
            $option:ident: $option_type:ty = $english:literal, $chinese:literal;
        )*
        $(..$group:ident: $group_type:ty,)*
    }) => {
        #[derive(Clone, Debug, Default, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[cfg_attr(feature = "cli", derive(clap::Args), group(skip))]
        #[allow(missing_docs)]
        $(#[$meta])*
        $visibility struct $name {
            $(
                $(#[doc = $doc])* $(#[serde $serde])? $(#[cfg_attr(feature = "typescript", ts $ts)])?
                #[cfg_attr(feature = "cli", arg(skip))]
                pub $field: $field_type,
            )*
            $(
                #[doc = $english]
                $(#[serde $option_serde])? $(#[cfg_attr(feature = "typescript", ts $option_ts)])?
                #[cfg_attr(feature = "cli", arg(help = $crate::say!($english, $chinese), $($arg)*))]
                pub $option: $option_type,
            )*
            $(
                #[serde(flatten)]
                #[cfg_attr(feature = "cli", command(flatten))]
                pub $group: $group_type,
            )*
        }
    };
}

/// The language in which a [`Phrase`](crate::text::Phrase) becomes help on the command line.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub static HELP_LANG: std::sync::OnceLock<crate::text::Lang> = std::sync::OnceLock::new();

#[cfg(feature = "cli")]
impl From<crate::text::Phrase> for clap::builder::StyledStr {
    fn from(help: crate::text::Phrase) -> Self {
        help.get(HELP_LANG.get().copied().unwrap_or_default()).to_owned().into()
    }
}

/// Blames a field of the request, or an item in one: `.map_err(in_field("hands[1]"))`.
pub(super) fn in_field<E: Into<Fault>>(field: impl Display) -> impl FnOnce(E) -> Fault {
    |cause| cause.into().in_field(field)
}

pub(super) fn missing(field: &str) -> Fault {
    let words = say!("the request has no `{field}`", "请求缺少 `{field}`");
    Fault::new("missing-field", words).in_field(field)
}

pub(super) fn conflict(one: &str, other: &str) -> Fault {
    let words = say!("`{one}` does not go with `{other}`", "`{one}` 不能与 `{other}` 同时使用");
    Fault::new("conflicting-fields", words).in_field(one)
}

pub(super) fn bad_value(field: &str, value: impl Display) -> Fault {
    let value = quote(&value.to_string());
    let words = say!("`{field}` cannot be {value}", "`{field}` 不能是 {value}");
    Fault::new("bad-value", words).in_field(field)
}

/// Cards, a move or a seat: text in any notation, or a list of card names or DouZero's numbers.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "typescript", ts(type = "string | number | string[] | number[]"))]
pub struct Text(pub String);

impl From<String> for Text {
    fn from(text: String) -> Text {
        Text(text)
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        Text(text.to_owned())
    }
}

impl AsRef<str> for Text {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl TryFrom<Value> for Text {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Text, &'static str> {
        let text = match value {
            Value::String(text) => Some(text),
            Value::Array(cards) if cards.iter().all(Value::is_string) => {
                Some(cards.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "))
            }
            Value::Array(ref cards) => cards.iter().all(Value::is_u64).then(|| value.to_string()),
            _ => value.is_u64().then(|| value.to_string()),
        };
        text.map(Text).ok_or("not cards")
    }
}

/// A list, or its items in one string as on the command line.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
#[allow(missing_docs)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum List {
    Joined(String),
    Items(Vec<Text>),
}

impl Default for List {
    fn default() -> List {
        List::Items(Vec::new())
    }
}

impl From<String> for List {
    fn from(text: String) -> List {
        List::Joined(text)
    }
}

impl List {
    /// One text for each turn.
    pub(super) fn moves(&self) -> Vec<String> {
        self.items(split_moves).into_iter().map(str::to_owned).collect()
    }

    /// The items, which in one string have commas between them.
    pub(super) fn words(&self) -> Vec<&str> {
        self.items(|text| text.split_terminator(',').collect())
    }

    fn items(&self, split: fn(&str) -> Vec<&str>) -> Vec<&str> {
        match self {
            List::Joined(text) => split(text),
            List::Items(items) => items.iter().map(|item| item.0.as_str()).collect(),
        }
    }

    fn is_empty(&self) -> bool {
        self.items(|text| text.split_whitespace().collect()).is_empty()
    }
}

/// Reads a [`List`] for an option that may be repeated. One string is one item, unless it is blank.
pub(super) fn one_or_many<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Text>, D::Error> {
    Ok(match List::deserialize(from)? {
        List::Items(items) => items,
        List::Joined(text) => Vec::from_iter((!text.trim().is_empty()).then_some(Text(text))),
    })
}

request! {
    /// The rules of the game.
    #[cfg_attr(feature = "cli", command(next_help_heading = "Rules"))]
    pub struct RuleArguments {
        /// A rule set that has been read already, in place of `rules`.
        #[serde(skip)]
        base: Option<Rules>,

        #[arg(long, value_name = "NAME|FILE")]
        rules: Option<String> =
            "A rule set (standard, douzero, openspiel, noip, roland) or, for a command, a TOML rules file",
            "规则集（standard、douzero、openspiel、noip、roland）或 TOML 规则文件";
        #[arg(long, value_name = "SWITCH")]
        #[serde(deserialize_with = "one_or_many")]
        #[ts(as = "List")]
        allow: Vec<Text> =
            "Turn a switch on; `ddz rules` lists them",
            "打开一个规则开关；用 `ddz rules` 查看所有开关";
        #[arg(long, value_name = "SWITCH")]
        #[serde(deserialize_with = "one_or_many")]
        #[ts(as = "List")]
        ban: Vec<Text> =
            "Turn a switch off, or a family such as `airplanes` or `four-with-two`",
            "关闭一个规则开关，或一类牌型，如“飞机”“四带二”";
        #[arg(long, value_name = "RANK")]
        wild: Option<Text> =
            "The rank from 3 to 2 whose cards are wild (癞子)", "癞子的点数，从 3 到 2";
    }
}

impl From<Rules> for RuleArguments {
    fn from(rules: Rules) -> RuleArguments {
        RuleArguments { base: Some(rules), ..RuleArguments::default() }
    }
}

impl RuleArguments {
    /// Whether they say nothing of the rules.
    pub fn is_empty(&self) -> bool {
        let RuleArguments { base, rules, allow, ban, wild } = self;
        base.is_none() && rules.is_none() && allow.is_empty() && ban.is_empty() && wild.is_none()
    }

    /// What they make of the rule set `base`, whichever they name.
    pub fn change(&self, base: Rules) -> Result<Rules, Fault> {
        let with_wild = |rank: &Text| Ok::<_, Fault>(base.with_wild(rank.0.parse()?)?);
        let base = self.wild.as_ref().map_or(Ok(base), with_wild).map_err(in_field("wild"))?;
        if self.allow.is_empty() && self.ban.is_empty() {
            return Ok(base);
        }
        Ok(base.changed(&self.allow, &self.ban)?)
    }

    /// The rules asked for. `usual` is the base set if neither request nor engine names one.
    pub(super) fn resolve(&self, cx: &Context<'_>, usual: Rules) -> Result<Rules, Fault> {
        self.resolve_from(cx.rules, usual)
    }

    pub(super) fn resolve_from(&self, source: RuleSource, usual: Rules) -> Result<Rules, Fault> {
        let named = self.rules.as_deref().map(source.by_name).transpose();
        let base = self.base.or(named.map_err(in_field("rules"))?).or(source.default);
        self.change(base.unwrap_or(usual))
    }

    /// The rules asked for, if the request or the engine says anything of them.
    pub(super) fn given(&self, cx: &Context<'_>) -> Result<Option<Rules>, Fault> {
        if self.is_empty() {
            return Ok(cx.rules.default);
        }
        self.resolve(cx, Rules::STANDARD).map(Some)
    }
}

request! {
    /// A position with open hands.
    #[cfg_attr(feature = "cli", command(next_help_heading = "Position"))]
    pub struct PositionArguments {
        /// A position that has been read already, in place of the rules and all below but `moves`.
        #[serde(skip)]
        checked: Option<Position>,
        /// A wild rank that was written with the position. In JSON it is one of the rules.
        #[serde(skip)]
        wild: Option<String>,
        /// The landlord's hand, then the others in playing order.
        #[serde(deserialize_with = "one_or_many")]
        #[ts(as = "List")]
        hands: Vec<Text>,
        /// Moves made since, passes included.
        moves: List,

        #[arg(long, value_name = "SEAT")]
        turn: Option<Text> =
            "The seat to move, by number or name; seat 0 is the landlord [default: 0]",
            "轮到谁出牌：地主、农民、下家、上家，或 0、1、2 [默认: 地主]";
        #[arg(long, value_name = "CARDS")]
        table: Option<Text> =
            "The play to beat, whose cards are in nobody's hand",
            "桌面上要压的牌，不算在任何人的手牌里";
        #[arg(long, value_name = "SEAT")]
        table_by: Option<Text> =
            "The seat that made that play [default: the seat before the mover]",
            "桌面上的牌是哪个座位出的 [默认: 出牌者的上家]";
        #[arg(long, value_name = "N")]
        handicap: Option<Text> =
            "With two seats, the peasant is out once it holds this many cards or fewer (让牌)",
            "让牌：两家对局时，农民剩下不超过这么多张就算出完";
    }
}

impl From<Position> for PositionArguments {
    fn from(position: Position) -> PositionArguments {
        PositionArguments { checked: Some(position), ..PositionArguments::default() }
    }
}

impl From<WrittenPosition> for PositionArguments {
    fn from(written: WrittenPosition) -> PositionArguments {
        let WrittenPosition { hands, turn, table, table_by, handicap, wild } = written;
        let [turn, table, table_by, handicap] =
            [turn, table, table_by, handicap].map(|it| it.map(Text));
        let (hands, moves) = (hands.into_iter().map(Text).collect(), List::default());
        PositionArguments { checked: None, wild, hands, moves, turn, table, table_by, handicap }
    }
}

impl From<PositionArguments> for WrittenPosition {
    fn from(arguments: PositionArguments) -> WrittenPosition {
        let PositionArguments { hands, turn, table, table_by, handicap, wild, .. } = arguments;
        let [turn, table, table_by, handicap] =
            [turn, table, table_by, handicap].map(|it| Some(it?.0));
        let hands = hands.into_iter().map(|hand| hand.0).collect();
        WrittenPosition { hands, turn, table, table_by, handicap, wild }
    }
}

/// The position that a request starts from, and the moves made from it, which are all legal.
pub(super) struct Played {
    pub start: Position,
    pub moves: Vec<Move>,
    pub end: Position,
    /// For other cards in the same request.
    pub notation: Notation,
}

impl PositionArguments {
    pub(super) fn has_hands(&self) -> bool {
        !self.hands.is_empty() || self.checked.is_some()
    }

    /// Takes the hands from two fields of their own, if either is given.
    pub(super) fn or_pair(self, hand: Option<Text>, opponent: Option<Text>) -> Result<Self, Fault> {
        match (hand, opponent) {
            (None, None) => Ok(self),
            _ if self.has_hands() => Err(conflict("hands", "hand")),
            (Some(one), Some(other)) => Ok(Self { hands: vec![one, other], ..self }),
            (None, _) => Err(missing("hand")),
            (_, None) => Err(missing("opponent")),
        }
    }

    /// A hand on its own, and the play on the table.
    pub(super) fn one_hand(
        self,
        hand: Option<Text>,
        rules: Rules,
    ) -> Result<(Hand, Option<Play>), Fault> {
        let hand = hand.ok_or_else(|| missing("hand"))?;
        let needs_a_position = [
            ("hands", self.has_hands()),
            ("moves", !self.moves.is_empty()),
            ("turn", self.turn.is_some()),
            ("handicap", self.handicap.is_some()),
            ("table_by", self.table_by.is_some()),
        ];
        if let Some(&(field, _)) = needs_a_position.iter().find(|(_, given)| *given) {
            return Err(conflict(field, "hand"));
        }
        let written = WrittenPosition::from(PositionArguments { hands: vec![hand], ..self });
        written.one_hand(rules).map_err(|cause| match cause.field() {
            Some(Field::Hand(_)) => Fault::from(cause).in_field("hand"),
            _ => placed(cause),
        })
    }

    pub(super) fn read(self, rules: Rules) -> Result<Played, Fault> {
        let texts = self.moves.moves();
        let (start, notation) = match self.checked {
            Some(position) => (position, Notation::default()),
            None if self.hands.is_empty() => return Err(missing("hands")),
            None => WrittenPosition::from(self).position_and_notation(rules).map_err(placed)?,
        };
        let (mut end, mut moves) = (start, Vec::new());
        for (index, text) in texts.iter().enumerate() {
            let chosen = end.parse_move_in(if is_pass(text) { "pass" } else { text }, notation);
            let chosen = chosen.map_err(in_field(format_args!("moves[{index}]")))?;
            end = end.after(chosen);
            moves.push(chosen);
        }
        Ok(Played { start, moves, end, notation })
    }

    /// The position after the last of the moves.
    pub(super) fn end(self, rules: Rules) -> Result<Position, Fault> {
        Ok(self.read(rules)?.end)
    }
}

fn placed(cause: WrittenError) -> Fault {
    cause.field().into_iter().fold(cause.into(), Fault::in_field)
}
