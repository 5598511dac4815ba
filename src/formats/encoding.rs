//! Turns bytes into UTF-8. The encoding is the user's, a byte-order mark's, or `chardetng`'s guess.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::lines::{LINE_LIMIT, TextError};
use crate::cards::quote;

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

pub(super) fn decoded<R: Read>(input: R) -> Result<BufReader<Decoded<R>>, TextError> {
    let mut text = BufReader::with_capacity(LINE_LIMIT, Decoded { ascii: Some(input), rest: None });
    let is_binary = text.fill_buf()?.iter().take(16).any(|&byte| byte < b'\t');
    if is_binary { Err(TextError::NotText) } else { Ok(text) }
}

type Decoder<R> = DecodeReaderBytes<R, Vec<u8>>;

fn decoder<R: Read>(encoding: &'static encoding_rs::Encoding, input: R) -> Decoder<R> {
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(Some(encoding)).bom_override(true).strip_bom(true).build(input)
}

/// ASCII passes as it comes, and the encoding is guessed from the first block that is not ASCII.
pub(super) struct Decoded<R> {
    ascii: Option<R>,
    rest: Option<Decoder<Chain<Cursor<Vec<u8>>, R>>>,
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.ascii.as_mut().map_or(Ok(0), |input| input.read(buffer))?;
        let block = &buffer[..length];
        if let Some(input) = self.ascii.take_if(|_| !block.is_ascii()) {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(block, false);
            let encoding = detector.guess(None, Utf8Detection::Allow);
            self.rest = Some(decoder(encoding, Cursor::new(block.to_vec()).chain(input)));
        }
        self.rest.as_mut().map_or(Ok(length), |rest| rest.read(buffer))
    }
}
