//! The library keeps to the module map in `docs/contributing.md`.

use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The library's modules, each before all that it may import.
fn map() -> Vec<String> {
    let page = fs::read_to_string(root().join("docs/contributing.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| `api`"));
    let cells = rows.map_while(|row| row.split('|').nth(1));
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).map(String::from).collect()
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|it| it == "rs").then_some(path)),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_')
}

/// Each of the library's source files, tests aside, with its module and its code.
fn sources() -> Vec<(PathBuf, String, String)> {
    let read = |path: PathBuf| {
        let within = path.strip_prefix(root().join("src")).unwrap().with_extension("");
        let module = within.iter().next()?.to_str()?.to_owned();
        let text = fs::read_to_string(&path).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let is_library =
            !["bin", "lib"].contains(&&*module) && !within.iter().any(|it| it == "tests");
        is_library.then(|| (path, module, code.collect::<Vec<_>>().join("\n")))
    };
    files(root().join("src")).into_iter().filter_map(read).collect()
}

#[test]
fn imports_run_downward_only() {
    let (map, lib) = (map(), fs::read_to_string(root().join("src/lib.rs")).unwrap());
    // A name at the crate's root belongs to the module that it comes from.
    let place = |name: &str| {
        let mut exports = lib.split("pub use ").skip(1).filter_map(|it| it.split(';').next());
        let home = exports.find(|it| words(it).any(|word| word == name));
        map.iter().position(|module| module == home.and_then(|it| words(it).next()).unwrap_or(name))
    };
    for (path, module, code) in sources() {
        let own = place(&module).unwrap_or_else(|| panic!("the map lacks `{module}`"));
        for after in code.split("crate::").skip(1) {
            let names: Vec<&str> = match after.strip_prefix('{') {
                Some(list) => words(list.split('}').next().unwrap()).collect(),
                None => words(after).take(1).collect(),
            };
            for name in names.into_iter().filter(|name| !name.is_empty()) {
                assert!(place(name).is_none_or(|at| at >= own), "{path:?} imports `{name}`");
            }
        }
    }
}

#[test]
fn the_library_reads_no_clock_and_opens_no_file() {
    for (path, _, code) in sources() {
        let outside = words(&code).find(|word| ["Instant", "SystemTime", "fs"].contains(word));
        assert_eq!(outside, None, "{path:?}");
    }
}
