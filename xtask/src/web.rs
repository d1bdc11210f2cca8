//! Building the web page of `move-recorder-web`.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use move_recorder::review;

use crate::tools::{self, root};

const TARGET: &str = "wasm32-unknown-unknown";
/// Every browser that can decode video for the page has vector instructions too.
const RUSTFLAGS: &str = "-C target-feature=+simd128";
/// Where rustup cannot add the target, this version of conda-forge's toolchain is put here.
const SPARE_VERSION: &str = "1.96";
const SPARE_TOOLCHAIN: &str = "target/wasm-toolchain";

const CRATE: &str = "crates/move-recorder-web";
/// The files that are copied from elsewhere: their names on the page, and their paths from the crate.
const BORROWED: [(&str, &str); 3] = [
    ("sample.mp4", "../../testdata/game.mp4"),
    ("license-idb.txt", "node_modules/idb/LICENSE"),
    ("license-mediabunny.txt", "node_modules/mediabunny/LICENSE"),
];
/// Where the library's JavaScript and types are written, from the crate.
const GENERATED: &str = "generated";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn run(command: &mut Command) -> anyhow::Result<()> {
    let name = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {name}"))?;
    ensure!(status.success(), "{name} failed");
    Ok(())
}

fn has_target(rustc: &Path) -> bool {
    let output =
        Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]).output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}

/// A compiler that has the target.
fn compiler() -> Option<PathBuf> {
    ["rustc".into(), root().join(SPARE_TOOLCHAIN).join("bin/rustc")]
        .into_iter()
        .find(|rustc: &PathBuf| has_target(rustc))
}

/// Whether [`install`] has been run.
pub fn is_installed() -> bool {
    compiler().is_some() && root().join(CRATE).join("node_modules").is_dir()
}

/// Fetches the wasm32 target and the packages that the worker needs.
pub fn install() -> anyhow::Result<()> {
    if compiler().is_none() && run(Command::new("rustup").args(["target", "add", TARGET])).is_err()
    {
        let mut micromamba = Command::new("micromamba");
        micromamba.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]);
        micromamba.arg(root().join(SPARE_TOOLCHAIN));
        micromamba
            .args([format!("rust={SPARE_VERSION}"), format!("rust-std-{TARGET}={SPARE_VERSION}")]);
        run(&mut micromamba)
            .context("neither rustup nor micromamba could add the wasm32 target")?;
    }
    run(Command::new(NPM)
        .args(["ci", "--silent", "--ignore-scripts"])
        .current_dir(root().join(CRATE)))
}

/// Compiles the library, and returns the path of its module.
fn compile(folder: &Path) -> anyhow::Result<PathBuf> {
    let mut cargo = tools::cargo();
    cargo.current_dir(root()).env("RUSTC", compiler().context("the wasm32 target is missing")?);
    // Messages of panics would otherwise name the folders of whoever built the page.
    let home = std::env::home_dir().unwrap_or_default();
    let flags = RUSTFLAGS
        .split(' ')
        .map(str::to_owned)
        .chain([format!("--remap-path-prefix={}=~", home.display())]);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.collect::<Vec<_>>().join("\x1f"));
    cargo.args(["rustc", "--quiet", "--locked", "--package", "move-recorder-web"]);
    cargo.args(["--crate-type", "cdylib", "--profile", "web", "--target", TARGET]);
    run(cargo.arg("--target-dir").arg(folder))?;
    Ok(folder.join(TARGET).join("web/move_recorder_web.wasm"))
}

/// Writes the JavaScript and the types of the library, and returns the module that goes with them.
fn library() -> anyhow::Result<Vec<u8>> {
    let folder = root().join("target/wasm");
    let module = compile(&folder)?;
    // Tests may run side by side, and each must find whole files.
    let lock = fs::File::create(folder.join("bindings.lock"))?;
    lock.lock()?;
    let generated = root().join(CRATE).join(GENERATED);
    let bound = generated.join("recorder_bg.wasm");
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    if modified(&bound) < modified(&module) {
        let mut cargo = tools::cargo();
        cargo.current_dir(root()).args(["run", "--quiet", "--locked", "--package", "bindings"]);
        run(cargo.arg("--target-dir").arg(&folder).arg("--").args([&module, &generated]))?;
    }
    Ok(fs::read(bound)?)
}

/// The worker as one script, with only what it uses of its libraries.
fn bundle() -> anyhow::Result<Vec<u8>> {
    let mut npm = Command::new(NPM);
    npm.args(["run", "--silent", "bundle"]).current_dir(root().join(CRATE));
    let output = npm.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "the worker could not be bundled");
    Ok(output.stdout)
}

/// The files of the page by their names.
pub fn files() -> anyhow::Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    for entry in root().join(CRATE).join("page").read_dir()? {
        let entry = entry?;
        files.insert(entry.file_name().display().to_string(), fs::read(entry.path())?);
    }
    for (name, path) in BORROWED {
        let bytes = fs::read(root().join(CRATE).join(path));
        files.insert(name.to_owned(), bytes.with_context(|| format!("cannot read {path}"))?);
    }
    files.insert("look.css".to_owned(), review::STYLE.into());
    files.insert("games.js".to_owned(), review::SCRIPT.into());
    files.insert("recorder.wasm".to_owned(), library()?);
    files.insert("worker.js".to_owned(), bundle()?);
    let sprites = board_core::diagram::sprites().to_string();
    fill_in(&mut files, "index.html", "<!-- sprites -->", &sprites)?;

    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let names: Vec<_> = files.keys().collect();
    let list = serde_json::json!({"version": hasher.finish().to_string(), "files": names});
    fill_in(&mut files, "offline.js", r#"{ version: "", files: [""] }"#, &list.to_string())?;
    Ok(files)
}

fn fill_in(
    files: &mut BTreeMap<String, Vec<u8>>,
    name: &str,
    blank: &str,
    text: &str,
) -> anyhow::Result<()> {
    let file = files.get_mut(name).with_context(|| format!("the page has no {name}"))?;
    let old = str::from_utf8(file)?;
    ensure!(old.contains(blank), "{name} has no `{blank}`");
    *file = old.replace(blank, text).into();
    Ok(())
}

/// Writes the page, and returns its folder.
pub fn build() -> anyhow::Result<PathBuf> {
    let files = files()?;
    let folder = root().join("target/web");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    for (name, bytes) in files {
        fs::write(folder.join(name), bytes)?;
    }
    Ok(folder)
}
