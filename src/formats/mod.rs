//! What people and other programs write, read into the game model.
//!
//! The readers of files need the `formats` feature, and take any [`Read`](std::io::Read)er. Each
//! takes a byte-order mark; any line ending, or none at the end; blank lines, `#` comments,
//! trailing spaces and a closing Ctrl-Z.

#[cfg(feature = "formats")]
pub mod batch;
#[cfg(feature = "formats")]
pub mod judge;
#[cfg(feature = "formats")]
pub mod rules_file;
#[cfg(feature = "formats")]
mod text;
mod turns;
mod view;
pub(crate) mod written;

#[cfg(feature = "formats")]
pub use text::{Encoding, LINE_LIMIT, TextError, UnknownEncoding, decode};
pub use turns::split_moves;
pub use view::WrittenView;
pub use written::{Field, ParsedPosition, WrittenError, WrittenPosition, parse_seat};

pub(crate) use turns::{COLONS, is_pass, labelled, notation_of, read_turns};
pub(crate) use view::read_cards;
