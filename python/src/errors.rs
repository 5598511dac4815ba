//! Errors as Python sees them: in the language asked for, and with a stable `code`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use ddz::say;
use ddz::text::{Fault, Lang, Message, Phrase};
use pyo3::PyTypeInfo;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::convert::Object;

/// Not a lock, which a `fork` could leave held.
static CHINESE: AtomicBool = AtomicBool::new(false);

pub fn lang() -> Lang {
    if CHINESE.load(Relaxed) { Lang::Chinese } else { Lang::English }
}

/// The language of errors and other text for people: "en" or "zh".
#[pyfunction]
pub fn get_language() -> String {
    say!("en", "zh").in_lang(lang())
}

/// Sets the language of errors and other text for people, for this process: "en" or "zh".
#[pyfunction]
pub fn set_language(language: &str) -> PyResult<()> {
    let unknown = say!(
        "there is no language `{language}`; choose from en, zh",
        "没有 `{language}` 这种语言；可选：en, zh"
    );
    let chosen = Lang::from_tag(language).ok_or_else(|| refusal("unknown-name", unknown))?;
    CHINESE.store(chosen == Lang::Chinese, Relaxed);
    Ok(())
}

/// The classes are the built-in ones, which callers already catch, so the code is an attribute.
pub fn raise<Class: PyTypeInfo>(code: &str, words: impl Message) -> PyErr {
    let error = PyErr::new::<Class, _>(words.in_lang(lang()));
    Python::attach(|py| error.value(py).setattr("code", code)).err().unwrap_or(error)
}

/// A `ValueError` about something that only Python has.
pub fn refusal(code: &str, words: impl Message) -> PyErr {
    raise::<PyValueError>(code, words)
}

pub fn bad_value(words: Phrase) -> PyErr {
    refusal("bad-value", words)
}

/// Nearly every error of the library is about its input.
pub fn invalid(cause: impl Into<Fault>) -> PyErr {
    let fault = cause.into();
    refusal(fault.code(), fault)
}

pub fn wrong_type(wanted: Phrase, given: &Object<'_>) -> PyErr {
    let name = given.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    let words = say!("expected {wanted}, not {name}", "应为{wanted}，而不是 {name}", wanted);
    raise::<PyTypeError>("wrong-type", words)
}

/// Puts a place before the text of an error about the input.
pub fn at(place: impl Message, error: PyErr) -> PyErr {
    Python::attach(|py| {
        let cause = error.value(py);
        let code = cause.getattr("code").and_then(|code| code.extract::<String>()).ok();
        let words = say!("{place}: {cause}", "{place}：{cause}", place);
        if error.is_instance_of::<PyValueError>(py) {
            refusal(code.as_deref().unwrap_or("bad-value"), words)
        } else if error.is_instance_of::<PyTypeError>(py) {
            raise::<PyTypeError>(code.as_deref().unwrap_or("wrong-type"), words)
        } else {
            error
        }
    })
}
