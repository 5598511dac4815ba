//! Rule sets.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ddz::Switch;
use ddz::formats::rules_file;
use ddz::say;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::convert::{Object, open};
use crate::errors::{at, invalid, wrong_type};

/// A rule set: `base` with the switches in `allow` turned on and those in `ban` turned off.
///
/// `base` is "standard", "douzero", "openspiel", "noip", "roland" or another Rules. Wherever a
/// function takes rules, one of those names will do. A family of switches, such as "飞机", may be
/// allowed or banned as a whole.
#[pyclass(module = "ddz", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Rules(pub ddz::Rules);

/// A `rules` argument: a name, or a [`Rules`].
#[derive(Clone, Copy)]
pub struct RulesArg(pub ddz::Rules);

impl RulesArg {
    pub const STANDARD: RulesArg = RulesArg(ddz::Rules::STANDARD);
    pub const ROLAND: RulesArg = RulesArg(ddz::Rules::ROLAND);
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

type Names = Vec<&'static str>;

#[pymethods]
impl Rules {
    #[new]
    #[pyo3(signature = (base = RulesArg::STANDARD, allow = None, ban = None))]
    #[pyo3(text_signature = "(base='standard', allow=None, ban=None)")]
    fn new(base: RulesArg, allow: Option<&Object<'_>>, ban: Option<&Object<'_>>) -> PyResult<Self> {
        base.0.changed(read_names(allow)?, read_names(ban)?).map(Rules).map_err(invalid)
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

    /// Every switch by name, and whether it is on.
    #[getter]
    fn switches(&self) -> BTreeMap<&'static str, bool> {
        Switch::ALL.iter().map(|&switch| (switch.name(), self.0.allows(switch))).collect()
    }

    pub fn __repr__(&self) -> String {
        let (base, allow, ban) = self.arguments();
        let lists = [("allow", allow), ("ban", ban)].into_iter().filter(|(_, l)| !l.is_empty());
        let lists: String = lists.map(|(key, list)| format!(", {key}={list:?}")).collect();
        format!("Rules({base:?}{lists})").replace('"', "'")
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&str, Names, Names)) {
        (py.get_type::<Rules>(), self.arguments())
    }
}

impl Rules {
    /// The nearest built-in set, and what to allow and ban in it.
    fn arguments(&self) -> (&'static str, Names, Names) {
        let recipe = self.0.recipe();
        let names = |switches: &[Switch]| switches.iter().map(|switch| switch.name()).collect();
        (recipe.base, names(&recipe.allow), names(&recipe.ban))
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
