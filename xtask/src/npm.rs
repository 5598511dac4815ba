//! Builds and tests the npm package: the page's engine, with npm/index.ts in front of it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::tools::{self, WASM_TARGET, copy, root, run};
use crate::{licences, web};

const FILES: [&str; 8] = [
    "npm/package.json",
    "npm/tsconfig.json",
    "npm/index.ts",
    "src/player/weights.bin",
    "web/engine/pkg/api.d.ts",
    "web/engine/pkg/ddz_web.d.ts",
    "web/engine/pkg/ddz_web.js",
    "web/engine/pkg/ddz_web_bg.wasm",
];

/// Writes the tarball to `destination`, and gives its path.
pub fn pack(destination: &Path) -> Result<PathBuf> {
    web::prepare()?;
    let package = tools::empty_folder("target/npm")?;
    copy(&FILES.map(|file| root().join(file)), &package)?;
    fs::copy(root().join("docs/npm.md"), package.join("README.md"))?;
    licences::write("ddz-web", WASM_TARGET, &package)?;
    run(tsc()?.current_dir(&package))?;
    let pack = ["pack", "--silent", "--pack-destination"];
    let name = tools::output(tools::npm()?.current_dir(package).args(pack).arg(destination))?;
    Ok(destination.join(name.trim()))
}

pub fn test() -> Result<()> {
    let wasm_cargo = tools::wasm_cargo()?;
    run(tools::node()?
        .arg("--test")
        .arg(root().join("tests/wasm/kernel.test.mjs"))
        .envs(wasm_cargo.get_envs().filter_map(|(name, value)| Some((name, value?)))))?;
    let (chromium, scratch) = (tools::chromium()?, tempfile::tempdir()?);
    let tarball = pack(scratch.path())?;
    let tests = ["package.test.mjs", "types.mts"];
    copy(&tests.map(|name| root().join("npm/tests").join(name)), scratch.path())?;
    fs::write(scratch.path().join("package.json"), "{}")?;
    run(tools::npm()?
        .current_dir(&scratch)
        .args(["install", "--silent", "--offline"])
        .arg(tarball))?;
    run(tsc()?
        .current_dir(&scratch)
        .args(["--noEmit", "--strict", "--module", "nodenext", tests[1]]))?;
    run(tools::node()?
        .current_dir(&scratch)
        .args(["--test", tests[0]])
        .env("DDZ_CHROMIUM", chromium)
        .env("DDZ_WEB_PACKAGE", root().join("web").join("package.json")))
}

fn tsc() -> Result<std::process::Command> {
    let mut node = tools::node()?;
    node.arg(root().join("web/node_modules/typescript/bin/tsc"));
    Ok(node)
}
