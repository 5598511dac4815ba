//! The numbered lines of a text, in bounded memory. A reader may look at them and put them back.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use crate::{problem, say};

/// The most bytes in a line of any file, or in a CSV row that spans lines.
pub(super) const LINE_LIMIT: usize = 64 * 1024;
/// How many blank lines and comments a look ahead passes over.
const MOST_IDLE_LINES: usize = 64;

problem! {
    /// Input that cannot be read as lines of text.
    pub enum TextError {
        Io(#[from] cause: io::Error) => "io", say!("{cause}", "读取失败：{cause}");
        NotText => "not-text", say!(
            "this is not a text file; from a spreadsheet, save it as CSV, and for UTF-16 without \
             a byte-order mark use `--encoding utf-16le`",
            "这不是文本文件；如果是电子表格，请另存为 CSV；没有 BOM 的 UTF-16 请用 `--encoding utf-16le`");
        LineTooLong => "line-too-long", say!(
            "the line is longer than the limit of {kib} KiB",
            "这一行超过了 {kib} KiB 的上限", kib = LINE_LIMIT / 1024);
        Encoding(name: String) => "unknown-encoding", say!(
            "there is no encoding `{name}`; try utf-8, gbk, big5, utf-16le or windows-1252",
            "没有叫“{name}”的编码；可以试试 utf-8、gbk、big5、utf-16le 或 windows-1252");
    }
}

pub(crate) struct Line {
    pub number: u64,
    /// Just some bytes if the line is too long.
    pub text: Result<String, Vec<u8>>,
}

impl Line {
    pub fn is_idle(&self) -> bool {
        self.text.as_deref().is_ok_and(is_idle)
    }

    pub fn bytes(&self) -> &[u8] {
        self.text.as_ref().map_or_else(Vec::as_slice, String::as_bytes)
    }
}

pub(crate) struct Lines<R> {
    input: BufReader<R>,
    held: VecDeque<Line>,
    /// The number of the last line that was taken from the input, from 1.
    pub number: u64,
    /// The last line ended with a CR, to which a LF may still belong.
    after_cr: bool,
    /// The last piece stopped short of its line's end.
    mid_line: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: BufReader<R>) -> Lines<R> {
        Lines { input, held: VecDeque::new(), number: 0, after_cr: false, mid_line: false }
    }

    /// The next line, without its ending. After an overlong line, reading may go on.
    pub fn next(&mut self) -> io::Result<Option<Line>> {
        if let Some(line) = self.held.pop_front() {
            return Ok(Some(line));
        }
        while self.mid_line && self.read_piece()?.is_some() {}
        Ok(self.read_piece()?.map(|bytes| {
            if bytes.len() > LINE_LIMIT {
                return Line { number: self.number, text: Err(bytes) };
            }
            // Files that were joined keep their marks, and old ones end with Ctrl-Z.
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
            Line { number: self.number, text: Ok(text.to_owned()) }
        }))
    }

    /// As [`next`](Self::next), for a reader that an overlong line stops.
    pub fn next_text(&mut self) -> Result<Option<String>, TextError> {
        self.next()?.map(|line| line.text.map_err(|_| TextError::LineTooLong)).transpose()
    }

    /// As [`next`](Self::next), but a long line comes in pieces, each with the line's number.
    pub fn next_piece(&mut self) -> io::Result<Option<Line>> {
        if !self.mid_line || !self.held.is_empty() {
            return self.next();
        }
        Ok(self.read_piece()?.map(|bytes| Line { number: self.number, text: Err(bytes) }))
    }

    /// The next line that is neither blank nor a comment, which is left to be read.
    pub fn peek(&mut self) -> io::Result<Option<String>> {
        let (mut seen, mut found) = (Vec::new(), None);
        while found.is_none() && seen.len() < MOST_IDLE_LINES {
            let Some(line) = self.next()? else { break };
            found = (!line.is_idle()).then(|| line.text.clone().unwrap_or_default());
            seen.push(line);
        }
        self.put_back(seen);
        Ok(found)
    }

    /// Makes `lines` the next to be read.
    pub fn put_back(&mut self, lines: Vec<Line>) {
        lines.into_iter().rev().for_each(|line| self.held.push_front(line));
    }

    /// Reads on to the line's end, or until there is more than [`LINE_LIMIT`].
    fn read_piece(&mut self) -> io::Result<Option<Vec<u8>>> {
        let (mut bytes, mut ended) = (Vec::new(), false);
        while !ended && bytes.len() <= LINE_LIMIT {
            match self.input.fill_buf() {
                Ok([]) if bytes.is_empty() => return Ok(None),
                Ok([]) => break,
                Ok(_) => self.drop_lf_after_cr(),
                Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
                Err(cause) => return Err(cause),
            }
            let buffer = self.input.buffer();
            let buffer = &buffer[..buffer.len().min(LINE_LIMIT + 1 - bytes.len())];
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let part = &buffer[..end.unwrap_or(buffer.len())];
            bytes.extend_from_slice(part);
            ended = end.is_some();
            self.after_cr |= end.is_some_and(|end| buffer[end] == b'\r');
            self.input.consume(part.len() + usize::from(ended));
            self.drop_lf_after_cr();
        }
        self.number += u64::from(!self.mid_line);
        self.mid_line = bytes.len() > LINE_LIMIT;
        Ok(Some(bytes))
    }

    fn drop_lf_after_cr(&mut self) {
        if let Some(&next) = self.input.buffer().first()
            && std::mem::take(&mut self.after_cr)
            && next == b'\n'
        {
            self.input.consume(1);
        }
    }

    /// The bytes that have arrived after the last line, for a reader with a fast path.
    pub fn buffered(&self) -> &[u8] {
        self.input.buffer()
    }

    /// Passes over whole lines at the start of [`buffered`](Self::buffered).
    pub fn skip(&mut self, bytes: usize, lines: usize) {
        self.input.consume(bytes);
        self.number += lines as u64;
    }

    /// Whether a whole line that is neither blank nor a comment has arrived.
    pub fn is_ready(&self) -> bool {
        let is_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        self.held.iter().any(|line| !line.is_idle())
            || self.buffered().split_inclusive(is_end).any(|line| {
                line.last().is_some_and(is_end)
                    && line.trim_ascii().first().is_some_and(|&b| b != b'#')
            })
    }
}

/// `line` without a `#` comment, or space at either end.
pub(crate) fn content(line: &str) -> &str {
    line.split_once('#').map_or(line, |(before, _)| before).trim()
}

/// Whether `text` is at most a spreadsheet's empty row, or a line that Markdown draws.
pub(crate) fn is_empty_row(text: &str) -> bool {
    text.starts_with("```")
        || text.chars().all(|symbol| symbol.is_whitespace() || ",;\"|，；-=:+".contains(symbol))
}

/// Whether `text` is blank or a comment. `#1` may be an id, and `#,` the name of a column.
pub(crate) fn is_idle(text: &str) -> bool {
    let may_count = |symbol: char| symbol.is_numeric() || ",;\t，".contains(symbol);
    is_empty_row(text)
        || text.trim_start().strip_prefix('#').is_some_and(|rest| !rest.starts_with(may_count))
}
