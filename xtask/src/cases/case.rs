//! Finding the cases. A case is the files of one folder that share a name up to their last dot.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use crate::tools::NAMES;

/// Files with this name speak for every case in their folder.
const ALL: &str = "ALL";
/// The endings of the files that go with an input.
const COMPANIONS: [&str; 7] = ["args", "cmd", "has", "moves", "out", "snap", "md"];

#[derive(Debug)]
pub(super) struct Case {
    /// Its files' path, less the ending.
    stem: PathBuf,
    pub(super) input: Option<PathBuf>,
    pub(super) command: String,
}

impl Case {
    pub(super) fn file(&self, ending: &str) -> PathBuf {
        self.stem.with_added_extension(ending)
    }

    pub(super) fn folder(&self) -> &Path {
        self.stem.parent().unwrap_or(&self.stem)
    }

    pub(super) fn name(&self) -> String {
        file_name(&self.stem)
    }

    /// The case's own file with this ending, or else its folder's.
    pub(super) fn inherited(&self, ending: &str) -> Option<PathBuf> {
        [self.file(ending), self.folder().join(ALL).with_extension(ending)]
            .into_iter()
            .find(|path| path.exists())
    }

    /// Whether running it takes this tool.
    pub(super) fn needs(&self, tool: &str) -> bool {
        let writes_input = tool == "move-recorder" && self.file("moves").exists();
        writes_input || self.command.split_whitespace().any(|word| word == tool)
    }

    fn command(&self, tool: &str) -> anyhow::Result<String> {
        if let Ok(line) = fs::read_to_string(self.file("cmd")) {
            return Ok(line.trim().to_owned());
        }
        let options = self
            .inherited("args")
            .map(fs::read_to_string)
            .transpose()?
            .map(|options| format!(" {}", options.trim()));
        let (options, input) =
            (options.unwrap_or_default(), file_name(self.input.as_deref().context("no input")?));
        let input = shlex::try_quote(&input)?;
        // The arguments of atomic-sim are a position, not a file.
        Ok(format!("{tool}{options} {}{input}", if tool == "atomic-sim" { "< " } else { "" }))
    }
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The tool after which the innermost such folder of a path is named.
fn tool_of(folder: &Path) -> Option<&'static str> {
    folder.iter().rev().find_map(|part| NAMES.into_iter().find(|name| part == *name))
}

/// The cases under a folder, and the files there that belong to none.
pub(super) fn find(root: &Path) -> anyhow::Result<(Vec<Case>, Vec<PathBuf>)> {
    // What lies beside the tools' folders is no case.
    let holds_tools = NAMES.iter().any(|name| root.join(name).is_dir());
    let depth = if holds_tools { 2 } else { 1 };
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(root).min_depth(depth).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file()
            && !file_name(entry.path()).starts_with('.')
            && entry.path().extension().is_none_or(|ending| ending != "new")
        {
            files.push(entry.into_path());
        }
    }
    let has_ending = |path: &Path, endings: &[&str]| {
        path.extension().is_some_and(|ending| endings.iter().any(|known| ending == *known))
    };
    let (inputs, companions): (Vec<_>, Vec<_>) =
        files.iter().partition(|path| !has_ending(path, &COMPANIONS));
    let defining = companions.iter().filter(|path| has_ending(path, &["cmd", "moves"]));
    let stems: BTreeSet<_> =
        inputs.iter().chain(defining).map(|path| path.with_extension("")).collect();

    let mut cases = Vec::new();
    for stem in &stems {
        let mut own = inputs.iter().filter(|path| path.with_extension("") == *stem);
        let (input, None) = (own.next(), own.next()) else {
            bail!("{} has two inputs", stem.display())
        };
        let generated =
            stem.with_added_extension("moves").exists().then(|| stem.with_added_extension("in"));
        let tool = stem
            .parent()
            .and_then(tool_of)
            .with_context(|| format!("{} is in no tool's folder", stem.display()))?;
        let case = Case {
            stem: stem.clone(),
            input: generated.or(input.map(|path| path.to_path_buf())),
            command: String::new(),
        };
        cases.push(Case { command: case.command(tool)?, ..case });
    }
    let is_orphan = |path: &&PathBuf| {
        has_ending(path, &["args", "has", "out", "snap"])
            && !stems.contains(&path.with_extension(""))
            && !path.with_extension("").ends_with(ALL)
    };
    Ok((cases, companions.into_iter().filter(is_orphan).cloned().collect()))
}
