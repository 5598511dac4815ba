//! Requests and refusals in JSON.
//!
//! A request is taken apart into its `id`, its `op`, the options that every request may have, and
//! the op's own arguments. Values stay unparsed until then, so that a bad one can be named and
//! the `id` still echoed.

use std::fmt;
use std::num::{NonZeroU16, NonZeroU32};

use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::style::Letters;
use super::{Engine, OPS, VERSION, bad_value, missing};
use crate::cards::quote;
use crate::say;
use crate::text::{Fault, Lang, Message};

/// The limit on all fields but a proof. They are parsed into trees many times their size.
const MAX_ARGUMENT_BYTES: usize = 1 << 20;
/// More than any op has, so one of these is unknown or repeated, and the rest need not be kept.
const MAX_FIELDS: usize = 64;
const OPTIONS: [&str; 8] =
    ["version", "lang", "notation", "detail", "time", "nodes", "threads", "memory"];

/// What any request may have.
#[derive(Default, Deserialize)]
#[serde(default)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub(super) struct Options {
    /// The version of requests that the caller was written for.
    version: Option<u32>,
    /// The language of errors and other text for people.
    #[cfg_attr(feature = "typescript", ts(type = r#""en" | "zh""#, optional))]
    pub lang: Option<Lang>,
    /// How to write the jokers.
    pub notation: Option<Letters>,
    /// Adds `details`: each move with its type, body and kickers.
    pub detail: Option<bool>,
    /// Seconds after which a search answers `unknown`.
    pub time: Option<Seconds>,
    /// Positions after which a search answers `unknown`.
    pub nodes: Option<u64>,
    /// The most threads to use, up to the engine's own limit.
    pub threads: Option<NonZeroU16>,
    /// The most MiB for tables, up to the engine's own limit.
    pub memory: Option<NonZeroU32>,
}

/// A length of time, which may have a fraction.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "number"))]
pub(super) struct Seconds(pub std::time::Duration);

impl TryFrom<f64> for Seconds {
    type Error = std::time::TryFromFloatSecsError;

    fn try_from(seconds: f64) -> Result<Seconds, Self::Error> {
        std::time::Duration::try_from_secs_f64(seconds).map(Seconds)
    }
}

/// The reply to a request that cannot be answered.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Refusal {
    /// The cause, in the request's language.
    error: String,
    /// A name for the cause, which never changes.
    code: &'static str,
    /// The field at fault, such as `table` or `hands[1]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<String>,
    /// What it tells of.
    #[serde(skip)]
    pub fault: Fault,
}

impl Refusal {
    /// Tells of `fault` in `lang`.
    pub fn new(fault: Fault, lang: Lang) -> Refusal {
        let field = fault.field().map(str::to_owned);
        Refusal { error: fault.in_lang(lang), code: fault.code(), field, fault }
    }
}

/// The fields of a request, less those that are `null`.
#[derive(Default)]
pub(super) struct Envelope<'a> {
    fields: Vec<(String, &'a RawValue)>,
}

impl<'a> Envelope<'a> {
    /// On an error it keeps the fields that came before it.
    pub fn read(&mut self, request: &'a [u8]) -> Result<(), Fault> {
        let json = request.strip_prefix("\u{feff}".as_bytes()).unwrap_or(request);
        let mut reader = serde_json::Deserializer::from_slice(json);
        let read = reader.deserialize_map(&mut *self).and_then(|()| reader.end());
        let proof_bytes = self.field("proof").map_or(0, |proof| proof.get().len());
        Err(match read {
            _ if request.len() > Engine::MAX_REQUEST_BYTES => too_large(Engine::MAX_REQUEST_BYTES),
            Err(error) if error.is_data() || json.trim_ascii().is_empty() => not_an_object(),
            Err(error) => {
                let (line, column) = (error.line(), error.column());
                let words = say!(
                    "the request is not valid JSON in UTF-8, at line {line}, column {column}",
                    "请求不是有效的 UTF-8 JSON（第 {line} 行第 {column} 列）"
                );
                Fault::new("not-json", words)
            }
            Ok(()) if request.len() - proof_bytes > MAX_ARGUMENT_BYTES => {
                too_large(MAX_ARGUMENT_BYTES)
            }
            Ok(()) => {
                let Some(name) = self.repeated().map(quote) else { return Ok(()) };
                let words = say!("`{name}` is given twice", "`{name}` 出现了两次");
                Fault::new("repeated-field", words).in_field(name)
            }
        })
    }

    /// The language to refuse in, however bad the rest of the request is.
    pub fn lang(&self) -> Option<Lang> {
        serde_json::from_str(self.field("lang")?.get()).ok()
    }

    pub fn options(&self) -> Result<Options, Fault> {
        let options: Options = self.parse(|name| OPTIONS.contains(&name))?;
        match options.version {
            None | Some(VERSION) => Ok(options),
            Some(other) => {
                let words = say!(
                    "the request has version {other}, and this release answers only version {VERSION}",
                    "请求的版本是 {other}，而本程序只支持版本 {VERSION}"
                );
                Err(Fault::new("unknown-version", words).in_field("version"))
            }
        }
    }

    pub fn op(&self) -> Result<String, Fault> {
        let op = self.field("op").ok_or_else(|| missing("op"))?;
        serde_json::from_str(op.get()).map_err(|error| blame("op", op, &error))
    }

    pub fn arguments<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        self.parse(|name| !matches!(name, "id" | "op") && !OPTIONS.contains(&name))
    }

    /// `body` as one line of JSON, after the request's `id`.
    pub fn reply(&self, body: &impl Serialize) -> String {
        #[derive(Serialize)]
        struct Line<'a, T> {
            #[serde(skip_serializing_if = "Option::is_none")]
            id: Option<Box<RawValue>>,
            #[serde(flatten)]
            body: &'a T,
        }
        serde_json::to_string(&Line { id: self.id(), body }).expect("every reply is a struct")
    }

    /// A number keeps its very digits. A list or an object loses its line breaks.
    fn id(&self) -> Option<Box<RawValue>> {
        let id = self.field("id").filter(|id| id.get().len() <= MAX_ARGUMENT_BYTES)?;
        if !id.get().starts_with(['[', '{']) {
            return Some(id.to_owned());
        }
        serde_json::value::to_raw_value(&serde_json::from_str::<Value>(id.get()).ok()?).ok()
    }

    fn field(&self, wanted: &str) -> Option<&'a RawValue> {
        self.fields.iter().find(|(name, _)| name == wanted).map(|&(_, value)| value)
    }

    fn repeated(&self) -> Option<&str> {
        let names = || self.fields.iter().map(|(name, _)| name.as_str());
        names().find(|&name| names().filter(|&other| other == name).count() > 1)
    }

    fn parse<T: DeserializeOwned>(&self, wanted: impl Fn(&str) -> bool) -> Result<T, Fault> {
        let fields = self.fields.iter().map(|(name, value)| (name.as_str(), *value));
        let fields: Vec<_> = fields.filter(|(name, _)| wanted(name)).collect();
        // One type of reader for both uses, or every request's parser is compiled twice.
        let read = |fields: &[(&str, &RawValue)]| -> Result<T, serde_json::Error> {
            T::deserialize(MapDeserializer::new(fields.iter().copied()))
        };
        read(&fields).map_err(|_| {
            let fault = fields.iter().find_map(|&it| Some(blame(it.0, it.1, &read(&[it]).err()?)));
            fault.unwrap_or_else(not_an_object)
        })
    }
}

/// serde tells these causes apart only by their text.
fn blame(name: &str, value: &RawValue, error: &serde_json::Error) -> Fault {
    let (text, field) = (error.to_string(), quote(name));
    let fault = if text.starts_with("recursion limit") {
        Fault::new("too-deep", say!("the request is nested too deeply", "请求的嵌套层数过多"))
    } else if text.starts_with(&format!("unknown field `{name}`")) {
        let words = say!("this op has no field `{field}`", "这个 op 没有 `{field}` 字段");
        Fault::new("unknown-field", words)
    } else {
        bad_value(&field, value)
    };
    fault.in_field(field)
}

fn too_large(limit: usize) -> Fault {
    let mib = limit >> 20;
    let words = say!("the request is over the limit of {mib} MiB", "请求超过了 {mib} MiB 的上限");
    Fault::new("too-large", words)
}

fn not_an_object() -> Fault {
    let example = r#"{"op":"split","hand":"33344"}"#;
    let words = say!(
        "a request is one JSON object, such as {example}",
        "请求应是一个 JSON 对象，例如 {example}"
    );
    Fault::new("not-an-object", words)
}

pub(super) fn unknown_op(op: &str) -> Fault {
    let (op, ops) = (quote(op), OPS.join(", "));
    let words =
        say!("there is no op `{op}`; choose from {ops}", "没有 `{op}` 这个 op；可选：{ops}");
    Fault::new("unknown-op", words).in_field("op")
}

impl<'a> Visitor<'a> for &mut Envelope<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a request")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
            if value.get() != "null" && self.fields.len() < MAX_FIELDS {
                self.fields.push((name, value));
            }
        }
        Ok(())
    }
}
