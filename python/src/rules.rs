//! Rule sets.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ddz::formats::rules_file;
use ddz::say;
use ddz::{Rank, Switch};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::convert::{Object, open};
use crate::errors::{at, invalid, wrong_type};

/// A rule set: `base` with the switches in `allow` turned on and those in `ban` turned off.
///
/// `base` is "standard", "douzero", "openspiel", "noip", "roland" or another Rules. Wherever a
/// function takes rules, one of those names will do. A family of switches, such as "飞机", may be
/// allowed or banned as a whole. `wild` is the rank of the wild cards (癞子), from "3" to "2".
#[pyclass(module = "ddz", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Rules(pub ddz::Rules);

/// A `rules` argument: a name, or a [`Rules`].
#[derive(Clone, Copy)]
pub struct RulesArg(pub ddz::Rules);

impl RulesArg {
    pub const STANDARD: RulesArg = RulesArg(ddz::Rules::STANDARD);
    pub const ROLAND: RulesArg = RulesArg(ddz::Rules::ROLAND);

    /// The rules, with the argument `wild`.
    pub fn with(self, wild: Option<&Object<'_>>) -> PyResult<ddz::Rules> {
        wild.map_or(Ok(self.0), |rank| with_wild(self.0, rank))
    }
}

pub fn with_wild(rules: ddz::Rules, rank: &Object<'_>) -> PyResult<ddz::Rules> {
    rules.with_wild(rank.str()?.to_str()?.parse().map_err(invalid)?).map_err(invalid)
}

impl<'py> FromPyObject<'_, 'py> for RulesArg {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<RulesArg> {
        if let Ok(name) = given.cast::<PyString>() {
            return name.to_str()?.parse().map(RulesArg).map_err(invalid);
        }
        let rules = given
            .cast::<Rules>()
            .map_err(|_| wrong_type(say!("a name or Rules", "规则名称或 Rules"), &given))?;
        Ok(RulesArg(rules.get().0))
    }
}

type Arguments = (&'static str, Vec<&'static str>, Vec<&'static str>, Option<char>);

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (base = RulesArg::STANDARD, allow = None, ban = None, wild = None))]
    #[pyo3(text_signature = "(base='standard', allow=None, ban=None, wild=None)")]
    fn new(
        base: RulesArg,
        allow: Option<&Object<'_>>,
        ban: Option<&Object<'_>>,
        wild: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        base.with(wild)?.changed(read_names(allow)?, read_names(ban)?).map(Rules).map_err(invalid)
    }

    /// Reads a TOML rules file, as `ddz --rules FILE` does.
    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Rules> {
        rules_file::read(open(&path)?)
            .map(Rules)
            .map_err(|cause| at(path.display(), invalid(cause)))
    }

    /// The name of the built-in set that equals this one, or None.
    #[getter]
    fn name(&self) -> Option<&'static str> {
        self.0.name()
    }

    /// How to ask a command for these rules, such as "noip --ban pair".
    #[getter]
    fn recipe(&self) -> String {
        self.0.recipe().to_string()
    }

    /// The wild rank, or None.
    #[getter]
    fn wild(&self) -> Option<char> {
        self.0.wild().map(Rank::symbol)
    }

    /// Every switch by name, and whether it is on.
    #[getter]
    fn switches(&self) -> BTreeMap<&'static str, bool> {
        Switch::ALL.iter().map(|&switch| (switch.name(), self.0.allows(switch))).collect()
    }

    pub fn __repr__(&self) -> String {
        let (base, allow, ban, wild) = self.arguments();
        let lists = [("allow", allow), ("ban", ban)].into_iter().filter(|(_, l)| !l.is_empty());
        let lists: String = lists.map(|(key, list)| format!(", {key}={list:?}")).collect();
        let wild = wild.map(|rank| format!(", wild='{rank}'")).unwrap_or_default();
        format!("Rules({base:?}{lists}{wild})").replace('"', "'")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Arguments) {
        (py.get_type::<Rules>(), self.arguments())
    }
}

impl Rules {
    /// The nearest built-in set, what to allow and ban in it, and the wild rank.
    fn arguments(&self) -> Arguments {
        let recipe = self.0.recipe();
        let names = |switches: &[Switch]| switches.iter().map(|switch| switch.name()).collect();
        (recipe.base, names(&recipe.allow), names(&recipe.ban), self.wild())
    }
}

/// One name, or any collection of them.
fn read_names(names: Option<&Object<'_>>) -> PyResult<Vec<String>> {
    match names {
        None => Ok(Vec::new()),
        Some(name) if name.is_instance_of::<PyString>() => Ok(vec![name.extract()?]),
        Some(names) => names.try_iter()?.map(|name| name?.extract()).collect(),
    }
}
