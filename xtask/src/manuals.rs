//! Running the `console` examples of the manuals: today's, and those of the last release.

use std::fs;
use std::path::Path;

use anyhow::ensure;
use walkdir::WalkDir;

use crate::tools::Tools;

/// One command of a manual, and what came of it.
#[derive(Debug)]
pub struct Example {
    /// Its manual and its command line.
    pub name: String,
    /// What the manual shows below it.
    pub shown: String,
    /// What it printed.
    pub stdout: String,
    /// Its notes and errors.
    pub stderr: String,
}

fn copy_folder(from: &Path, to: &Path) -> anyhow::Result<()> {
    for entry in WalkDir::new(from) {
        let path = entry?.into_path();
        let copy = to.join(path.strip_prefix(from)?);
        if path.is_dir() {
            fs::create_dir(copy)?;
        } else {
            fs::copy(path, copy)?;
        }
    }
    Ok(())
}

/// Runs the examples of a checkout's manuals with today's tools. They run in `scratch`, which gets a
/// copy of that checkout's `testdata/`, so that they may write files.
pub fn run(checkout: &Path, scratch: &Path) -> anyhow::Result<Vec<Example>> {
    copy_folder(&checkout.join("testdata"), &scratch.join("testdata"))?;
    let mut manuals = vec![checkout.join("README.md")];
    for entry in WalkDir::new(checkout.join("crates")).max_depth(3).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "md") {
            manuals.push(path);
        }
    }
    let mut examples = Vec::new();
    for manual in manuals {
        let text = fs::read_to_string(&manual)?;
        let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("```").next());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let line = line.replace("cargo run -q -p ", "").replace(" -- ", " ");
            let output = Tools::get()?.run_line(&line, scratch)?;
            examples.push(Example {
                name: format!("{}: {line}", manual.strip_prefix(checkout)?.display()),
                shown: shown.to_owned(),
                stdout: String::from_utf8(output.stdout)?,
                stderr: String::from_utf8(output.stderr)?,
            });
        }
    }
    Ok(examples)
}

/// The words of an answer, less what may be reworded: messages, and PGN's comments with the numbers
/// that follow them.
fn answer(text: &str) -> Vec<&str> {
    let starts = ["note: ", "warning: ", "error: "].map(|label| text.find(label));
    let text = &text[..starts.into_iter().flatten().min().unwrap_or(text.len())];
    let is_pgn = text.starts_with('[');
    let outside_comments = text.split(|c| is_pgn && matches!(c, '{' | '}')).step_by(2);
    outside_comments.flat_map(str::split_whitespace).filter(|word| !word.ends_with("...")).collect()
}

/// Checks that the commands in a released checkout's manuals still give the answers that they show.
pub fn check_released(checkout: &Path) -> anyhow::Result<bool> {
    let examples = run(checkout, tempfile::tempdir()?.path())?;
    ensure!(!examples.is_empty(), "{} has no examples", checkout.display());
    let mut changed = 0;
    for Example { name, shown, stdout, stderr } in &examples {
        if answer(shown) != answer(stdout) {
            println!("{name}\nwas:\n{shown}\nis now:\n{stdout}{stderr}");
            changed += 1;
        }
    }
    println!("{changed} of {} released commands give another answer", examples.len());
    Ok(changed == 0)
}

#[cfg(test)]
mod tests {
    use super::answer;

    #[test]
    fn an_answer_changes_with_its_moves_and_not_with_its_wording() {
        let shown = answer("[Result \"*\"]\n1. e4 {Uncertain.} 1... e5 *\nnote: e4 is uncertain");
        assert_eq!(shown, answer("[Result \"*\"]\n1. e4 e5 *\n"));
        assert_ne!(shown, answer("[Result \"*\"]\n1. e4 e6 *\n"));
        assert_ne!(answer(r#"{"uci":"e2e4"}"#), answer(r#"{"uci":"e2e3"}"#));
    }
}
