//! `verify` and `regen`: the same run over every case, which either compares or writes.

mod case;
mod input;
mod transcript;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, panic};

use anyhow::{Context, bail, ensure};

use crate::tools::{self, Tools};
use case::Case;

/// What to do about a difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Report it, and write nothing.
    Verify,
    /// Overwrite the snapshot.
    Rewrite,
    /// Leave a `.snap.new` for review.
    Pending,
}

/// Runs the cases of a folder, `testdata/` by default, and says whether all is well. One under `testdata/` may be
/// named from there, as in `atomic-sim/rules`. Only the tools that its cases run are built.
pub fn check(folder: Option<PathBuf>, mode: Mode) -> anyhow::Result<bool> {
    if let Some(mut again) = with_clean_environment()? {
        return Ok(again.status()?.success());
    }
    let root = match folder {
        Some(folder) if folder.is_dir() => std::path::absolute(folder)?,
        folder => tools::root().join("testdata").join(folder.unwrap_or_default()),
    };
    ensure!(root.is_dir(), "there is no folder {}", root.display());
    let (cases, orphans) = case::find(&root)?;
    ensure!(!cases.is_empty(), "there are no cases under {}", root.display());
    let needed = tools::NAMES.into_iter().filter(|tool| cases.iter().any(|case| case.needs(tool)));
    let tools = Tools::named(needed)?;
    let shown = |path: &PathBuf| path.strip_prefix(&root).unwrap_or(path).display().to_string();
    let mut failures = Vec::new();
    for case in &cases {
        failures.extend(
            check_case(case, &tools, mode)
                .err()
                .map(|error| format!("{}: {error:#}", shown(&case.folder().join(case.name())))),
        );
    }
    let passed = cases.len() - failures.len();
    for orphan in orphans {
        if mode != Mode::Verify && orphan.extension().is_some_and(|ending| ending == "snap") {
            fs::remove_file(&orphan)?;
            println!("removed {}", shown(&orphan));
        } else {
            failures.push(format!("{}: this file is an orphan, with no case", shown(&orphan)));
        }
    }
    failures.iter().for_each(|failure| println!("FAILED {failure}"));
    println!("cases: {passed} passed, {} failed", failures.len());
    if mode == Mode::Verify && !failures.is_empty() {
        println!(
            "If a change is right, `cargo xtask regen` records it. Published answers are never rewritten."
        );
    }
    Ok(failures.is_empty())
}

/// insta reads its mode from the environment once, so this process is run again if that is not
/// exactly one in which it only compares.
fn with_clean_environment() -> anyhow::Result<Option<Command>> {
    let wanted: [(OsString, OsString); 4] = [
        ("INSTA_FORCE_PASS".into(), "0".into()),
        ("INSTA_OUTPUT".into(), "diff".into()),
        ("INSTA_UPDATE".into(), "no".into()),
        ("INSTA_WORKSPACE_ROOT".into(), tools::root().into()),
    ];
    let mut found: Vec<_> =
        env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("INSTA_")).collect();
    found.sort();
    if found == wanted {
        return Ok(None);
    }
    let mut again = Command::new(env::current_exe()?);
    for (name, _) in found {
        again.env_remove(name);
    }
    again.args(env::args_os().skip(1)).envs(wanted);
    Ok(Some(again))
}

fn check_case(case: &Case, tools: &Tools, mode: Mode) -> anyhow::Result<()> {
    generate_input(case, tools, mode)?;
    let (output, text) = transcript::run(case, tools)?;
    // A wrong answer must not reach a snapshot, where it would look approved.
    if let Some(path) = case.inherited("out")
        && let answer = fs::read(&path)?
        && answer != output
    {
        let [answer, output] = [answer, output].map(|bytes| bytes.escape_ascii().to_string());
        bail!(
            "the output is not the answer in {}\n  expected: {answer}\n  printed:  {output}",
            case::file_name(&path)
        );
    }
    if let Ok(phrases) = fs::read_to_string(case.file("has")) {
        let words: Vec<_> = transcript::outcome(&text).split_whitespace().collect();
        let outcome = words.join(" ");
        if let Some(phrase) = phrases.lines().find(|phrase| !outcome.contains(phrase)) {
            bail!("the outcome lacks `{phrase}`");
        }
    }
    check_snapshot(case, &text, mode)
}

/// The input of a derived case is the boards of its moves.
fn generate_input(case: &Case, tools: &Tools, mode: Mode) -> anyhow::Result<()> {
    if case.file("moves").exists() {
        let boards =
            tools.command("move-recorder")?.arg("boards").arg(case.file("moves")).output()?;
        ensure!(boards.status.success(), "{}", String::from_utf8_lossy(&boards.stderr));
        if fs::read(case.file("in")).ok().as_ref() != Some(&boards.stdout) {
            ensure!(mode != Mode::Verify, "the generated input is missing or stale");
            fs::write(case.file("in"), boards.stdout)?;
        }
    }
    Ok(())
}

fn check_snapshot(case: &Case, text: &str, mode: Mode) -> anyhow::Result<()> {
    // insta overlooks a change to the header or the outer white space; comparing bytes does not.
    let expected = format!("---\ndescription: {}\n---\n{text}", case.name());
    let stored = fs::read(case.file("snap")).ok();
    if stored.as_deref() == Some(expected.as_bytes()) {
        return Ok(());
    }
    // insta's own header would name this source file, which tells a reviewer nothing.
    if mode != Mode::Verify {
        let ending = if mode == Mode::Pending { "snap.new" } else { "snap" };
        return fs::write(case.file(ending), expected).context("cannot write the snapshot");
    }
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(case.folder());
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    // insta prints its diff and then panics; the failure is reported with the others instead.
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        settings.bind(|| insta::assert_snapshot!(case.name(), text))
    }));
    drop(panic::take_hook());
    match (stored, outcome) {
        (None, _) => bail!("the snapshot is missing"),
        (_, Ok(())) => bail!("the snapshot's header or white space has changed"),
        (_, Err(_)) => bail!("the snapshot differs, as shown above"),
    }
}
