//! Cuts JSON into its items' texts without parsing it, so that one bad item spoils no other and a
//! long list takes no more memory than its longest item.

use std::fmt;
use std::io::{self, Read};

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::lines::{LINE_LIMIT, Line, Lines};

/// The most bytes in one item.
pub const ITEM_LIMIT: usize = 4 << 20;

pub struct Item {
    pub line_number: u64,
    /// Nothing if it is over the limit.
    pub text: Option<String>,
}

/// The values that start on a line, or the items of a list that does.
pub struct Items {
    /// Whether a list that starts with this is read an item at a time.
    is_streamed: fn(&[u8]) -> bool,
    in_list: bool,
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
    /// It is a list whose first item has not ended yet.
    opens_list: bool,
    depth: usize,
    in_string: bool,
    escaped: bool,
}

impl Items {
    pub fn new(is_streamed: fn(&[u8]) -> bool) -> Items {
        Items { is_streamed, in_list: false, piece: Vec::new(), used: 0, line_number: 0 }
    }

    /// Goes on with `line`.
    pub fn start(&mut self, Line { number, text }: Line) {
        let piece = text.map_or_else(|bytes| bytes, String::into_bytes);
        (self.piece, self.used, self.line_number) = (piece, 0, number);
    }

    /// The next item, until a line ends outside any value. A line that cannot go on with a value
    /// is left to be read, and the value is given as far as it went.
    pub fn next(&mut self, lines: &mut Lines<impl Read>) -> io::Result<Option<Item>> {
        let mut scan = Scan::default();
        loop {
            while let Some(&byte) = self.piece.get(self.used) {
                self.used += 1;
                if self.take(&mut scan, byte) {
                    return Ok(Some(scan.item()));
                }
            }
            let is_mid_line = std::mem::take(&mut self.piece).len() > LINE_LIMIT;
            if !is_mid_line && !scan.bytes.is_empty() && (scan.depth == 0 || scan.in_string) {
                return Ok(Some(scan.item()));
            } else if !is_mid_line && !self.in_list && scan.bytes.is_empty() {
                return Ok(None);
            }
            match lines.next_piece()? {
                Some(line) if is_mid_line => self.start(line),
                Some(line) if scan.bytes.is_empty() && is_aside(&line) => {}
                Some(line) if scan.goes_on_with(line.bytes()) => {
                    scan.bytes
                        .extend((!scan.bytes.is_empty() && !scan.is_over_limit).then_some(b'\n'));
                    self.start(line);
                }
                line => {
                    lines.put_back(Vec::from_iter(line));
                    if std::mem::take(&mut self.in_list) && scan.bytes.is_empty() {
                        (scan.bytes, scan.line_number) = (b"[".to_vec(), self.line_number);
                    }
                    return Ok((!scan.bytes.is_empty()).then(|| scan.item()));
                }
            }
        }
    }

    /// Adds `byte` to the item, and says whether that has ended.
    fn take(&mut self, scan: &mut Scan, byte: u8) -> bool {
        let parts_items = matches!(byte, b',' | b']') && !scan.in_string;
        if scan.bytes.is_empty() || parts_items && self.in_list && scan.depth == 0 {
            if parts_items || byte.is_ascii_whitespace() {
                self.in_list &= byte != b']';
                return !scan.bytes.is_empty();
            }
            (scan.line_number, scan.opens_list) = (self.line_number, byte == b'[' && !self.in_list);
        }
        if parts_items && scan.depth == 1 && std::mem::take(&mut scan.opens_list) {
            let gap = scan.bytes.len() - scan.bytes[1..].trim_ascii_start().len();
            if gap < scan.bytes.len() && (self.is_streamed)(&scan.bytes[gap..]) {
                let newlines = scan.bytes.drain(..gap).filter(|&byte| byte == b'\n').count();
                (scan.line_number, self.in_list) =
                    (scan.line_number + newlines as u64, byte == b',');
                return true;
            }
        }
        scan.is_over_limit |= scan.bytes.len() >= ITEM_LIMIT;
        scan.bytes.extend((!scan.is_over_limit).then_some(byte));
        match byte {
            _ if scan.escaped => scan.escaped = false,
            b'\\' if scan.in_string => scan.escaped = true,
            b'"' => scan.in_string = !scan.in_string,
            _ if scan.in_string => {}
            b'[' | b'{' => scan.depth += 1,
            b']' | b'}' if scan.depth > 0 => {
                scan.depth -= 1;
                return scan.depth == 0;
            }
            _ => {}
        }
        false
    }
}

impl Scan {
    /// Whether `line` is more of this JSON, and not what follows a line that was cut short.
    fn goes_on_with(&self, line: &[u8]) -> bool {
        let first = line.trim_ascii().split(|byte| b",]}".contains(byte)).next().unwrap_or(line);
        let so_far = self.bytes.trim_ascii_end();
        if line.starts_with(b"{") && !so_far.is_empty() && !self.is_over_limit {
            let key = |text: &[u8]| text.split(|&byte| byte == b':').next().map(<[u8]>::to_vec);
            let is_alike =
                !so_far.contains(&b'\n') && !line.ends_with(b",") && key(line) == key(so_far);
            return !is_alike && so_far.last().is_some_and(|last| b"[,:".contains(last));
        }
        first.first().is_none_or(|first| b"\"{[:".contains(first))
            || serde_json::from_slice::<&RawValue>(first).is_ok()
    }

    fn item(self) -> Item {
        let text = (!self.is_over_limit).then(|| String::from_utf8_lossy(&self.bytes).into_owned());
        Item { line_number: self.line_number, text }
    }
}

/// Whether `line` is a comment, or the fence round a block of Markdown.
pub fn is_aside(line: &Line) -> bool {
    [&b"#"[..], b"//", b"```"].iter().any(|mark| line.bytes().trim_ascii().starts_with(mark))
}

/// A value as a table would hold it: written afresh, so that escapes and line breaks are gone.
pub fn text(value: &RawValue) -> String {
    match value.get().as_bytes() {
        b"null" => String::new(),
        [b'"', ..] => parse::<String>(value).unwrap_or_default().trim().to_owned(),
        [b'[', ..] => {
            parse::<serde_json::Value>(value).map_or_else(|| value.to_string(), |it| it.to_string())
        }
        _ => value.to_string(),
    }
}

/// A seat's name, where a bare number counts from 0.
pub fn seat_name(name: &str) -> String {
    name.parse::<f32>().map_or_else(|_| name.to_owned(), |number| format!("seat{number}"))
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
