//! Cuts JSON into its items' texts without parsing it, so that one bad item spoils no other and a
//! long list takes no more memory than its longest item.

use std::fmt;
use std::io::{self, Read};

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::lines::{Line, Lines};

/// The most bytes in one item: an object, or a list that does not start with one.
pub const ITEM_LIMIT: usize = 4 << 20;

pub struct Item {
    pub line_number: u64,
    /// Nothing if it is over the limit.
    pub text: Option<String>,
}

#[derive(Default)]
pub struct Items {
    /// The current piece of a line, and how much of it has been used.
    piece: Vec<u8>,
    used: usize,
    line_number: u64,
}

#[derive(Default)]
struct Scan {
    bytes: Vec<u8>,
    line_number: u64,
    is_over_limit: bool,
    depth: usize,
    in_string: bool,
    escaped: bool,
}

impl Items {
    pub fn next(&mut self, lines: &mut Lines<impl Read>) -> io::Result<Option<Item>> {
        let mut scan = Scan::default();
        loop {
            while let Some(&byte) = self.piece.get(self.used) {
                self.used += 1;
                if scan.take(byte, self.line_number) {
                    return Ok(Some(scan.item()));
                }
            }
            let Some(Line { number, text }) = lines.next_piece()? else {
                return Ok((!scan.bytes.is_empty()).then(|| scan.item()));
            };
            let piece = text.map_or_else(|bytes| bytes, String::into_bytes);
            let starts_line = std::mem::replace(&mut self.line_number, number) != number;
            let is_aside = starts_line
                && scan.bytes.is_empty()
                && [&b"#"[..], b"//", b"```"]
                    .iter()
                    .any(|mark| piece.trim_ascii().starts_with(mark));
            (self.used, self.piece) = (if is_aside { piece.len() } else { 0 }, piece);
            if starts_line && !scan.bytes.is_empty() {
                // Stray text ends with its line, and so does a line of JSON Lines that was cut short.
                let restarts = self.piece.starts_with(b"{")
                    && scan.line_number + 1 == number
                    && scan.bytes.len() > 1
                    && !scan.bytes.trim_ascii_end().ends_with(b"[")
                    && !scan.bytes.trim_ascii_end().ends_with(b"},");
                if scan.depth == 0 || scan.in_string || restarts {
                    return Ok(Some(scan.item()));
                }
                scan.push(b'\n');
            }
        }
    }
}

impl Scan {
    /// Adds `byte`, and says whether it ends the item.
    fn take(&mut self, byte: u8, line_number: u64) -> bool {
        // A list of objects is read an object at a time, as if it had no brackets.
        if byte == b'{' && self.bytes.trim_ascii() == b"[" {
            *self = Scan::default();
        }
        if self.bytes.is_empty() {
            if byte.is_ascii_whitespace() || b",]\x1a".contains(&byte) {
                return false;
            }
            self.line_number = line_number;
        }
        self.push(byte);
        match byte {
            _ if self.escaped => self.escaped = false,
            b'\\' if self.in_string => self.escaped = true,
            b'"' => self.in_string = !self.in_string,
            _ if self.in_string => {}
            b'[' | b'{' => self.depth += 1,
            b']' | b'}' if self.depth > 0 => {
                self.depth -= 1;
                return self.depth == 0;
            }
            _ => {}
        }
        false
    }

    fn push(&mut self, byte: u8) {
        self.is_over_limit |= self.bytes.len() == ITEM_LIMIT;
        self.bytes.extend((!self.is_over_limit).then_some(byte));
    }

    fn item(self) -> Item {
        let text = (!self.is_over_limit).then(|| String::from_utf8_lossy(&self.bytes).into_owned());
        Item { line_number: self.line_number, text }
    }
}

pub fn parse<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Option<T> {
    serde_json::from_str(value.get()).ok()
}

/// An object's members in order. A map would drop one of two that have the same key.
pub struct Members<'a>(pub Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Members<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
