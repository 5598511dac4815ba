//! Choices that go by a name, such as the kinds of auction.

use crate::cards::quote;
use crate::text::{Lang, Phrase};
use crate::{problem, say};

/// A name that is not one of the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct UnknownName {
    /// What was looked for, in English and in Chinese.
    what: [&'static str; 2],
    name: String,
    choices: Vec<&'static str>,
}

problem!(UnknownName, it => "unknown-name", say!(
    "there is no {what} `{name}`{reason}; choose from {choices}",
    "没有叫“{name}”的{what}{reason}；可选 {choices}",
    what = Phrase::from_fn(|lang| it.what[usize::from(lang == Lang::Chinese)].to_owned()),
    name = it.name,
    reason = it.reason(),
    choices = Phrase::join(&it.choices, say!(", ", "、")),
));

impl UnknownName {
    pub(crate) fn look_up<T>(
        what: [&'static str; 2],
        name: &str,
        choices: impl Iterator<Item = (&'static str, T)> + Clone,
    ) -> Result<T, UnknownName> {
        let wanted = name.trim().replace('_', "-");
        match choices.clone().find(|(choice, _)| choice.eq_ignore_ascii_case(&wanted)) {
            Some((_, value)) => Ok(value),
            None => {
                let choices = choices.map(|(choice, _)| choice).collect();
                Err(UnknownName { what, name: quote(name), choices })
            }
        }
    }

    fn reason(&self) -> Phrase {
        match (self.what[0], self.name.trim_end_matches('s')) {
            ("switch", "single" | "单张") => say!(
                ": singles cannot be banned, or a hand might never go out",
                "：单张不能禁止，否则有的牌永远出不完"
            ),
            _ => Phrase::default(),
        }
    }
}

/// Declares an enum whose values are written, read and stored by name. After `as` comes what a
/// value is called in each language. A value's first name is its own, and the others are only read.
macro_rules! named {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident as $what:tt {
        $($(#[$value_meta:meta])* $value:ident = $own:literal $(| $alias:literal)*,)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[non_exhaustive]
        $visibility enum $name {
            $($(#[$value_meta])* #[serde(rename = $own)] $(#[serde(alias = $alias)])* $value,)+
        }

        impl $name {
            /// Every value.
            pub const ALL: &'static [$name] = &[$($name::$value),+];

            /// The name in options and in JSON.
            pub const fn name(self) -> &'static str {
                match self {
                    $($name::$value => $own,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::UnknownName;

            fn from_str(name: &str) -> Result<$name, $crate::UnknownName> {
                let name = match name.trim() {
                    $($($alias => $own,)*)+
                    other => other,
                };
                $crate::UnknownName::look_up($what, name, Self::ALL.iter().map(|&it| (it.name(), it)))
            }
        }
    };
}

pub(crate) use named;
