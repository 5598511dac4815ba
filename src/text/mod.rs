//! Text for people, in English and Chinese.
//!
//! Whatever is shown to a person implements [`Message`] beside its own definition, with both
//! languages in one exhaustive match, so that neither can be forgotten. Front ends choose a
//! [`Lang`] and add no wording of their own.

use std::fmt;

/// A language that ddz speaks.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[non_exhaustive]
pub enum Lang {
    /// `en`
    #[default]
    #[serde(rename = "en")]
    English,
    /// `zh`, in simplified characters.
    #[serde(rename = "zh")]
    Chinese,
}

impl Lang {
    /// The language of a tag or locale such as `en`, `zh-CN` or `zh_TW.UTF-8`, if ddz speaks it.
    pub fn from_tag(tag: &str) -> Option<Lang> {
        match &*tag.split(['-', '_', '.']).next()?.to_ascii_lowercase() {
            "en" => Some(Lang::English),
            "zh" | "cn" | "中文" => Some(Lang::Chinese),
            _ => None,
        }
    }

    /// The one of the two that is in this language.
    pub fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Lang::English => english,
            Lang::Chinese => chinese,
        }
    }
}

/// Something that can be said in every [`Lang`].
pub trait Message {
    /// Writes it in `lang`.
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result;

    /// It in `lang`, to display.
    fn in_lang(&self, lang: Lang) -> InLang<'_, Self>
    where
        Self: Sized,
    {
        InLang { message: self, lang }
    }
}

/// Text that is the same in every language, such as the name of a file or an option.
impl Message for str {
    fn write(&self, _: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl Message for String {
    fn write(&self, _: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}

impl<M: Message + ?Sized> Message for &M {
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).write(lang, f)
    }
}

impl<M: Message + ?Sized> Message for Box<M> {
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).write(lang, f)
    }
}

/// Some words, already written in every [`Lang`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    english: String,
    chinese: String,
}

impl Phrase {
    /// The same thing said twice.
    pub fn new(english: impl Into<String>, chinese: impl Into<String>) -> Phrase {
        Phrase { english: english.into(), chinese: chinese.into() }
    }

    /// What `message` says.
    pub fn of(message: impl Message) -> Phrase {
        Phrase::from_fn(|lang| message.in_lang(lang).to_string())
    }

    /// What `words` gives for each language.
    pub fn from_fn(words: impl Fn(Lang) -> String) -> Phrase {
        Phrase::new(words(Lang::English), words(Lang::Chinese))
    }
}

impl Message for Phrase {
    fn write(&self, lang: Lang, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(lang.pick(&self.english, &self.chinese))
    }
}

/// An error that people can read in every [`Lang`], and programs can tell by its code.
pub trait Problem: Message {
    /// A name for the cause, such as `not-held`. It never changes between releases.
    fn code(&self) -> &'static str;
}

/// A [`Message`] that displays in one language.
#[derive(Debug)]
pub struct InLang<'a, M: ?Sized> {
    message: &'a M,
    lang: Lang,
}

impl<M: Message + ?Sized> fmt::Display for InLang<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.write(self.lang, f)
    }
}

/// `say!(f, lang, "no seat {seat}", "没有座位 {seat}")` writes one of two format strings.
#[macro_export]
#[doc(hidden)]
macro_rules! say {
    ($f:expr, $lang:expr, $english:literal, $chinese:literal $(,)?) => {
        match $lang {
            $crate::text::Lang::Chinese => write!($f, $chinese),
            _ => write!($f, $english),
        }
    };
}

/// Makes each type's `Display` its English [`Message`].
#[macro_export]
#[doc(hidden)]
macro_rules! display_in_english {
    ($($message:ty),+ $(,)?) => {$(
        impl ::std::fmt::Display for $message {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                $crate::text::Message::write(self, $crate::text::Lang::English, f)
            }
        }
    )+};
}

/// How much is shown of a message that may quote a file.
pub(crate) const LONGEST_CAUSE: usize = 240;

/// The first `longest` characters of a text from outside, with nothing that a terminal would obey.
pub(crate) fn printable(text: &str, longest: usize) -> String {
    let mut shown = String::new();
    for symbol in text.chars().take(longest) {
        match symbol.is_control() {
            true => shown.extend(symbol.escape_default()),
            false => shown.push(symbol),
        }
    }
    if text.chars().nth(longest).is_some() {
        shown.push('…');
    }
    shown
}
