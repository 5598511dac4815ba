//! The user's language. It is settled before the arguments are parsed, since help needs it.

use std::env;
use std::sync::LazyLock;

use ddz::say;
use ddz::text::{Fault, Lang, Message};

/// The last `--lang`. The parser reports a bad one.
static ASKED: LazyLock<Option<Lang>> = LazyLock::new(|| {
    let args = env::args_os().map(|arg| arg.to_string_lossy().into_owned());
    let args: Vec<String> = args.take_while(|arg| arg != "--").collect();
    args.windows(2).rev().find_map(|pair| match &*pair[0] {
        "--lang" => Lang::from_tag(&pair[1]),
        _ => Lang::from_tag(pair[1].strip_prefix("--lang=")?),
    })
});

static LOCALE: LazyLock<Option<Lang>> =
    LazyLock::new(|| Lang::from_tag(&sys_locale::get_locale()?));

/// The language of text, errors and help: `--lang`, or else the locale's.
pub fn for_people() -> Lang {
    ASKED.or_else(|| *LOCALE).unwrap_or_default()
}

/// The language of messages inside JSON and CSV, which the locale never changes.
pub fn for_data() -> Lang {
    ASKED.unwrap_or_default()
}

/// `message` in the language [`for_people`].
pub fn said(message: impl Message) -> String {
    message.in_lang(for_people())
}

/// Checks the value of `--lang`.
pub fn parse(tag: &str) -> Result<Lang, Fault> {
    let refusal = || Fault::new("language", say!("write en or zh", "请写 en 或 zh"));
    Lang::from_tag(tag).ok_or_else(refusal)
}
