//! Text for people, in English and Chinese.
//!
//! All wording is written with `say!`, which takes both languages, so that neither can be
//! forgotten. An error is declared with `problem!`, which puts each cause's code and words beside
//! it. Front ends choose a [`Lang`] and add no wording of their own.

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
}

/// Some words in every [`Lang`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase {
    english: String,
    chinese: String,
}

impl Phrase {
    /// What `words` gives for each language.
    pub fn from_fn(words: impl Fn(Lang) -> String) -> Phrase {
        Phrase { english: words(Lang::English), chinese: words(Lang::Chinese) }
    }

    /// The `items` in a row, with `separator` between them.
    pub fn join(items: impl IntoIterator<Item: Message>, separator: impl Message) -> Phrase {
        let items: Vec<Phrase> = items.into_iter().map(|item| item.phrase()).collect();
        Phrase::from_fn(|lang| {
            let items: Vec<&str> = items.iter().map(|item| item.get(lang)).collect();
            items.join(&separator.in_lang(lang))
        })
    }

    /// The words in `lang`.
    pub fn get(&self, lang: Lang) -> &str {
        match lang {
            Lang::English => &self.english,
            Lang::Chinese => &self.chinese,
        }
    }
}

impl<M: Message> std::ops::AddAssign<M> for Phrase {
    fn add_assign(&mut self, more: M) {
        let more = more.phrase();
        self.english += &more.english;
        self.chinese += &more.chinese;
    }
}

impl<M: Message> std::ops::Add<M> for Phrase {
    type Output = Phrase;

    fn add(mut self, more: M) -> Phrase {
        self += more;
        self
    }
}

/// Something that can be said in every [`Lang`].
pub trait Message {
    /// Its words.
    fn phrase(&self) -> Phrase;

    /// Its words in `lang`.
    fn in_lang(&self, lang: Lang) -> String {
        self.phrase().get(lang).to_owned()
    }
}

impl Message for Phrase {
    fn phrase(&self) -> Phrase {
        self.clone()
    }
}

impl<M: Message + ?Sized> Message for &M {
    fn phrase(&self) -> Phrase {
        (**self).phrase()
    }
}

impl<M: Message + ?Sized> Message for Box<M> {
    fn phrase(&self) -> Phrase {
        (**self).phrase()
    }
}

/// Numbers, and names such as a file's or an option's, are the same in every language.
macro_rules! same_in_every_language {
    ($($plain:ty),+) => {$(
        impl Message for $plain {
            fn phrase(&self) -> Phrase {
                Phrase::from_fn(|_| self.to_string())
            }
        }
    )+};
}

same_in_every_language!(str, String, char, u8, u32, u64, usize, i32, i64, std::path::Display<'_>);

/// An error that people can read in every [`Lang`], and programs can tell by its code.
pub trait Problem: Message {
    /// A name for the cause, such as `not-held`. It never changes between releases.
    fn code(&self) -> &'static str;
}

/// Any [`Problem`], for code that only passes it on. `?` makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    code: &'static str,
    words: Box<Phrase>,
    field: Option<String>,
}

impl Fault {
    /// A fault that no caller needs to tell from others by its type.
    pub fn new(code: &'static str, words: impl Message) -> Fault {
        Fault { code, words: Box::new(words.phrase()), field: None }
    }

    /// The [`Problem::code`].
    pub const fn code(&self) -> &'static str {
        self.code
    }

    /// Starts the message with a place, such as a file or a line.
    #[must_use]
    pub fn at(self, place: impl Message) -> Fault {
        let words = crate::say!("{place}: {cause}", "{place}：{cause}", place, cause = self.words);
        Fault { words: Box::new(words), ..self }
    }

    /// Blames a field of a request, or an item in one, such as `hands[1]`.
    #[must_use]
    pub fn in_field(self, field: impl fmt::Display) -> Fault {
        Fault { field: Some(field.to_string()), ..self }
    }

    /// The field that is [blamed](Self::in_field).
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }
}

impl<P: Problem> From<P> for Fault {
    fn from(problem: P) -> Fault {
        Fault::new(problem.code(), problem)
    }
}

impl Message for Fault {
    fn phrase(&self) -> Phrase {
        self.words.phrase()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words.get(Lang::English))
    }
}

impl std::error::Error for Fault {}

/// A [`Phrase`] from an English and a Chinese format string. Each value listed after them is a
/// [`Message`], and is put into each string in that string's language.
///
/// ```
/// use ddz::text::{Lang, Message};
///
/// let (seat, side) = (0, ddz::Side::Landlord);
/// let said = ddz::say!("seat {seat}: {side}", "座位 {seat}：{side}", side);
/// assert_eq!(said.in_lang(Lang::Chinese), "座位 0：地主");
/// ```
#[macro_export]
#[doc(hidden)]
macro_rules! say {
    ($english:literal, $chinese:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let ($($name,)*) = ($($crate::text::Message::phrase(&$crate::say!(@ $name $($value)?)),)*);
        $crate::text::Phrase::from_fn(|lang| {
            $(let $name = $name.get(lang);)*
            if lang == $crate::text::Lang::Chinese { format!($chinese) } else { format!($english) }
        })
    }};
    (@ $name:ident) => { $name };
    (@ $name:ident $value:expr) => { $value };
}

/// Declares an enum that is a [`Problem`] and displays in English. Each cause reads
/// `Name(field: Type) => code, message;`, where both see the fields by reference.
/// `problem!(Type, it => code, message)` does the same for a type that is declared apart.
#[macro_export]
#[doc(hidden)]
macro_rules! problem {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident {$(
        $(#[$cause_meta:meta])* $cause:ident
        $(($($(#[$from:ident])? $item:ident: $item_type:ty),+))?
        $({$($field:ident: $field_type:ty),+})?
        => $code:expr, $message:expr;
    )+}) => {
        #[derive(Debug, thiserror::Error)]
        $(#[$meta])*
        #[non_exhaustive]
        #[allow(missing_docs)]
        $visibility enum $name {$(
            $(#[$cause_meta])* $cause $(($($(#[$from])? $item_type),+))? $({$($field: $field_type),+})?,
        )+}

        $crate::problem!($name, it =>
            match it {$($name::$cause $(($($item),+))? $({$($field),+})? => $code,)+},
            match it {$(
                $name::$cause $(($($item),+))? $({$($field),+})?
                    => $crate::text::Message::phrase(&$message),
            )+}
        );
    };
    ($name:ty, $it:ident => $code:expr, $message:expr $(,)?) => {
        #[allow(unused_variables)]
        const _: () = {
            impl $crate::text::Problem for $name {
                fn code(&self) -> &'static str {
                    let $it = self;
                    $code
                }
            }

            impl $crate::text::Message for $name {
                fn phrase(&self) -> $crate::text::Phrase {
                    let $it = self;
                    $crate::text::Message::phrase(&$message)
                }
            }

            impl ::std::fmt::Display for $name {
                fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                    f.pad(&$crate::text::Message::in_lang(self, $crate::text::Lang::English))
                }
            }
        };
    };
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
