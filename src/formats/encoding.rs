//! Turns bytes into UTF-8. The encoding is the user's, a byte-order mark's, or `chardetng`'s guess.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::lines::{LINE_LIMIT, TextError};
use crate::cards::quote;

/// A control code this early in the first line shows that a file is not text.
const HEAD_BYTES: usize = 16;

/// A text encoding, read from any name that a browser knows: `utf-8`, `gbk`, `big5`, `utf-16le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// `input`, which is in this encoding, in a form that leaves ddz's readers nothing to guess.
    pub fn apply(self, input: impl Read) -> impl Read {
        "\u{feff}".as_bytes().chain(decoder(self.0, input))
    }
}

impl FromStr for Encoding {
    type Err = TextError;

    fn from_str(name: &str) -> Result<Encoding, TextError> {
        let known = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        known.map(Encoding).ok_or_else(|| TextError::Encoding(quote(name)))
    }
}

/// `input` as UTF-8 without a byte-order mark, decoded as every reader here decodes it.
pub fn decode(input: impl Read) -> Result<impl BufRead, TextError> {
    decoded(input)
}

pub(super) fn decoded<R: Read>(mut input: R) -> Result<BufReader<Decoded<R>>, TextError> {
    let (mut head, mut length) = (vec![0; LINE_LIMIT], 0);
    while length < HEAD_BYTES && !head[..length].contains(&b'\n') {
        match input.read(&mut head[length..])? {
            0 => break,
            more => length += more,
        }
    }
    head.truncate(length);
    let mut start = head.iter().take(HEAD_BYTES).take_while(|&&byte| byte != b'\n');
    if encoding_rs::Encoding::for_bom(&head).is_none() && start.any(|&byte| byte < b'\t') {
        return Err(TextError::NotText);
    }
    let ascii = Some(BufReader::with_capacity(LINE_LIMIT, Cursor::new(head).chain(input)));
    Ok(BufReader::with_capacity(LINE_LIMIT, Decoded { ascii, before: *b"  ", rest: None }))
}

/// The input, with bytes that were read ahead put back before it.
type Rejoined<R> = Chain<Cursor<Vec<u8>>, R>;
type Decoder<R> = DecodeReaderBytes<R, Vec<u8>>;

fn decoder<R: Read>(encoding: &'static encoding_rs::Encoding, input: R) -> Decoder<R> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding)).bom_override(true).strip_bom(true).build(input)
}

/// ASCII passes as it comes, so that a pipe's lines are answered one by one. The guess is made at
/// the first other byte, from a sample that depends on the bytes alone, not on how they arrive.
pub(super) struct Decoded<R> {
    ascii: Option<BufReader<Rejoined<R>>>,
    /// The last two bytes passed, which `chardetng` weighs.
    before: [u8; 2],
    rest: Option<Decoder<Rejoined<BufReader<Rejoined<R>>>>>,
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(input) = &mut self.ascii {
            let ahead = input.fill_buf()?;
            let ahead = &ahead[..ahead.len().min(buffer.len())];
            let ascii = &ahead[..encoding_rs::Encoding::ascii_valid_up_to(ahead)];
            if !ascii.is_empty() || ahead.is_empty() {
                let length = ascii.len();
                for &byte in &ascii[length.saturating_sub(2)..] {
                    self.before = [self.before[1], byte];
                }
                return input.read(&mut buffer[..length]);
            }
        }
        if let Some(mut input) = self.ascii.take() {
            let (sample, mut detector) =
                (sample(&mut input)?, EncodingDetector::new(Iso2022JpDetection::Deny));
            detector.feed(&[&self.before[..], &sample].concat(), false);
            let encoding = detector.guess(None, Utf8Detection::Allow);
            self.rest = Some(decoder(encoding, Cursor::new(sample).chain(input)));
        }
        self.rest.as_mut().map_or(Ok(0), |rest| rest.read(buffer))
    }
}

/// Lines up to a mark or to Chinese in UTF-8, which nothing else resembles, or up to a limit.
fn sample(input: impl BufRead) -> io::Result<Vec<u8>> {
    let is_sure = |line: &[u8]| {
        encoding_rs::Encoding::for_bom(line).is_some()
            || str::from_utf8(line).is_ok_and(|text| text.chars().any(|it| it.len_utf8() > 2))
    };
    let (mut lines, mut sample, mut checked) = (input.take(LINE_LIMIT as u64), Vec::new(), 0);
    while lines.read_until(b'\n', &mut sample)? > 0 && !is_sure(&sample[checked..]) {
        checked = sample.len();
    }
    Ok(sample)
}
