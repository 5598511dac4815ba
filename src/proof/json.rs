//! The proof file. `docs/proofs.md` describes it.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::Proof;
use super::strategy::{Edge, Strategy, Words};
use crate::cards::{Hand, Rank};
use crate::game::{Position, Setup, Side};
use crate::rules::{Rules, Switch};
use crate::solve::{Goal, Target};
use crate::text::{LONGEST_CAUSE, printable};
use crate::{problem, say};

const FORMAT: &str = "ddz-proof";
/// A proof that needs nothing of it is still written as version 1.
const VERSION: u64 = 2;
/// A proof nests three deep: the file, its list of positions, and one position.
const MAX_DEPTH: usize = 16;
/// More than all the bombs of a deck are worth.
const MAX_WORTH: i32 = 1 << 20;
/// Room for a whole deck.
const MAX_STRING_BYTES: usize = 128;

problem! {
    /// Why some bytes are not a proof file. Whether a proof is right is for [`Proof::verify`] to say.
    #[derive(Clone, PartialEq, Eq)]
    pub enum ReadError {
        TooLarge => "proof-too-large", say!(
            "the file is over the limit of {mib} MiB for a proof",
            "文件超过了证明的大小上限 {mib} MiB", mib = Proof::MAX_BYTES >> 20);
        Version(version: u64) => "proof-version", say!(
            "the proof has version {version}, and this release of ddz reads versions 1 to {VERSION}",
            "这份证明的版本是 {version}，而这一版 ddz 只能读版本 1 到 {VERSION}");
        Utf16 => "proof-malformed", say!(
            "not a valid proof file: it looks like UTF-16; save it as UTF-8",
            "不是有效的证明文件：它像是 UTF-16 编码，请另存为 UTF-8");
        Malformed(cause: String) => "proof-malformed", say!(
            "not a valid proof file: {cause}",
            "不是有效的证明文件，或文件已损坏（{cause}）", cause = printable(cause, LONGEST_CAUSE));
        Start(cause: String) => "proof-start", say!(
            "the proof's starting position is not valid: {cause}",
            "证明里的规则或起始局面不成立（{cause}）", cause = printable(cause, LONGEST_CAUSE));
    }
}

/// What every version begins with.
#[derive(Deserialize)]
#[serde(expecting = "a proof")]
struct Label {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a proof")]
struct File {
    format: String,
    version: u64,
    rules: Words,
    hands: Words,
    turn: usize,
    table: Option<String>,
    table_by: Option<usize>,
    winner: Side,
    // These five came with version 2.
    wild: Option<String>,
    handicap: Option<usize>,
    goal: Option<String>,
    value: Option<i32>,
    defence: Option<NonZeroU32>,
    positions: Strategy,
}

/// One position of a strategy, as an object from each move to the next position's number.
struct Node<'a>(&'a Strategy, usize);

impl Serialize for Node<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Node(strategy, node) = *self;
        let entry = |edge: &Edge| (&strategy.spellings[edge.spelling as usize], edge.next);
        serializer.collect_map(strategy.edges_of(node).iter().map(entry))
    }
}

impl Proof {
    /// Reads a proof file without judging it. Time and memory are bounded by the file's size.
    pub fn from_json(json: &[u8]) -> Result<Proof, ReadError> {
        if json.len() > Proof::MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        if json.iter().take(4).any(|&byte| byte == 0) {
            return Err(ReadError::Utf16);
        }
        check_extents(json)?;
        let file: File = serde_json::from_slice(json).map_err(|error| {
            // Another version may have another shape, and its number is the better explanation.
            let label = serde_json::from_slice::<Label>(json).ok();
            let mislabelled = label.and_then(|it| check_label(&it.format, it.version).err());
            mislabelled.unwrap_or_else(|| ReadError::Malformed(error.to_string()))
        })?;
        check_label(&file.format, file.version)?;
        let File { wild, handicap, goal, value, defence, .. } = &file;
        let is_plain =
            (wild, handicap, goal, value, defence) == (&None, &None, &None, &None, &None);
        if file.version == 1 && !is_plain {
            return Err(ReadError::Malformed("it has a field that needs version 2".into()));
        }
        let start = file.start().map_err(|cause| ReadError::Start(cause.to_string()))?;
        let claim = file.claim(&start).map_err(ReadError::Malformed)?;
        Ok(Proof { start, claim, defence: file.defence, strategy: file.positions })
    }

    /// The proof file, with one position on each line.
    pub fn to_json(&self) -> String {
        let (start, rules) = (&self.start, self.start.rules());
        let is_plain = rules.wild().is_none() && start.handicap() == 0 && self.goal() == Goal::Win;
        let header: [(&str, Value); 13] = [
            ("format", FORMAT.into()),
            ("version", if is_plain { 1 } else { VERSION }.into()),
            ("rules", rules.switches().map(Switch::name).collect()),
            ("hands", start.hands().iter().map(Hand::to_string).collect()),
            ("turn", start.turn().into()),
            ("table", start.table().map(|play| rules.spell(play)).into()),
            ("table_by", start.table_by().into()),
            ("winner", self.winner().name().into()),
            ("wild", rules.wild().map(|rank| rank.to_string()).into()),
            ("handicap", start.handicap().into()),
            ("goal", self.goal().name().into()),
            ("value", self.value().into()),
            ("defence", self.defence.map(NonZeroU32::get).into()),
        ];
        let mut json = String::from("{\n");
        let fields = &header[..if is_plain { 8 } else { header.len() }];
        json.extend(fields.iter().map(|(key, value)| format!("\"{key}\": {value},\n")));
        json.push_str("\"positions\": [");
        for node in 0..self.positions() {
            let object = serde_json::to_string(&Node(&self.strategy, node));
            json.extend([
                if node == 0 { "\n" } else { ",\n" },
                &object.expect("the keys are strings"),
            ]);
        }
        json + "\n]\n}\n"
    }
}

impl File {
    fn start(&self) -> Result<Position, Box<dyn std::error::Error>> {
        let switches = self.rules.0.iter().map(|name| name.parse());
        let mut rules = Rules::from_switches(switches.collect::<Result<Vec<Switch>, _>>()?);
        if let Some(text) = &self.wild {
            let rank: Rank = text.parse()?;
            check_spelling(text, &rank.to_string())?;
            rules = rules.with_wild(rank)?;
        }
        let hands =
            self.hands.0.iter().map(|text| text.parse()).collect::<Result<Vec<Hand>, _>>()?;
        for (text, hand) in self.hands.0.iter().zip(&hands) {
            check_spelling(text, &hand.to_string())?;
        }
        let mut setup =
            Setup::new(rules, &hands).turn(self.turn).handicap(self.handicap.unwrap_or(0));
        if let Some(text) = &self.table {
            let play = rules.parse_play(text)?;
            check_spelling(text, &rules.spell(play))?;
            setup = setup.table(play);
        }
        Ok(self.table_by.into_iter().fold(setup, Setup::table_by).build()?)
    }

    fn claim(&self, start: &Position) -> Result<Target, String> {
        let name = self.goal.as_deref().unwrap_or(Goal::Win.name());
        let goal = name.parse::<Goal>().map_err(|cause| cause.to_string())?;
        check_spelling(name, goal.name())?;
        let sign = if self.winner == start.side() { 1 } else { -1 };
        let worth = match (goal, self.value.map(|value| value.saturating_mul(sign))) {
            (Goal::Win, None) => 1,
            (Goal::Margin, Some(worth @ 1..=MAX_WORTH)) => worth,
            (Goal::Points, Some(worth @ 1..=MAX_WORTH)) if worth.count_ones() == 1 => worth,
            _ => return Err("its value does not fit its goal and its winner".into()),
        };
        Ok(Target { side: self.winner, goal, worth })
    }
}

/// One spelling for everything, so that no change to the notation can change what a file claims.
fn check_spelling(text: &str, canonical: &str) -> Result<(), String> {
    if text == canonical { Ok(()) } else { Err(format!("`{text}` must be written `{canonical}`")) }
}

fn check_label(format: &str, version: u64) -> Result<(), ReadError> {
    match (format, version) {
        (FORMAT, 1..=VERSION) => Ok(()),
        (FORMAT, other) => Err(ReadError::Version(other)),
        _ => Err(ReadError::Malformed(format!("its format is `{format}`, not `{FORMAT}`"))),
    }
}

/// Refuses deep nesting and huge strings, which the parser would copy into its messages.
fn check_extents(json: &[u8]) -> Result<(), ReadError> {
    let (mut line, mut depth, mut string_start, mut escaped) = (1, 0_usize, None, false);
    for (offset, &byte) in json.iter().enumerate() {
        match (byte, string_start) {
            (_, Some(_)) if escaped => escaped = false,
            (b'\\', Some(_)) => escaped = true,
            // A string cannot hold a line break, and the parser will say so.
            (b'\n', _) => (line, string_start) = (line + 1, None),
            (b'"', Some(_)) => string_start = None,
            (b'"', None) => string_start = Some(offset),
            (b'[' | b'{', None) => depth += 1,
            (b']' | b'}', None) => depth = depth.saturating_sub(1),
            _ => {}
        }
        let cause = if depth > MAX_DEPTH {
            format!("nesting over the depth limit of {MAX_DEPTH}")
        } else if string_start.is_some_and(|start| offset - start > MAX_STRING_BYTES) {
            format!("a string over the limit of {MAX_STRING_BYTES} bytes")
        } else {
            continue;
        };
        return Err(ReadError::Malformed(format!("{cause} at line {line}")));
    }
    Ok(())
}
