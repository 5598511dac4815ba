//! The one test command.

use anyhow::{Result, ensure};

use crate::tools::{self, Missing, Task};
use crate::{npm, python, web};

const SUITES: [Task; 4] =
    [("rust", rust), ("python", || python::test(&[])), ("web", web::test), ("npm", npm::test)];

/// Runs the named suites, or all of them. One that lacks a program is skipped, except in CI.
pub fn run(names: &[&str]) -> Result<()> {
    let in_ci = std::env::var_os("CI").is_some_and(|value| !value.is_empty());
    let mut summary = String::new();
    let mut all_well = true;
    for (name, suite) in tools::choose(&SUITES, names)? {
        println!("== {name} tests");
        let outcome = match suite() {
            Ok(()) => "passed".to_owned(),
            Err(error) if error.is::<Missing>() && !in_ci => format!("SKIPPED, since {error}"),
            Err(error) => {
                all_well = false;
                format!("FAILED: {error:#}")
            }
        };
        summary += &format!("\n{name:<8}{outcome}");
    }
    println!("{summary}");
    ensure!(all_well, "not every suite passed");
    Ok(())
}

fn rust() -> Result<()> {
    // The other packages are tested by the other suites.
    let test = ["test", "-pddz", "-pddz-c", "--features", "ddz/lab"];
    // The ignored tests are those that read this folder.
    let with_data = std::env::var_os("DDZ_SHARED_DATA").map(|_| ["--", "--include-ignored"]);
    tools::run(tools::cargo().args(test).args(with_data.into_iter().flatten()))
}
