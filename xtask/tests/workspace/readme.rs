//! The examples of the READMEs and of `--help` do what they show.

use std::fs;

use xtask::tools::{NAMES, Tools, root};

use crate::tool;

/// A scratch folder with a copy of `testdata/`, so that examples may write files.
fn scratch() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in walkdir::WalkDir::new(root().join("testdata")) {
        let path = entry.unwrap().into_path();
        let copy = folder.path().join(path.strip_prefix(root()).unwrap());
        if path.is_dir() { fs::create_dir(copy) } else { fs::copy(path, copy).map(drop) }.unwrap();
    }
    folder
}

#[test]
fn every_console_example_prints_what_is_shown() {
    let (folder, mut examples) = (scratch(), 0);
    for readme in ["README.md".to_owned()]
        .into_iter()
        .chain(NAMES.map(|name| format!("crates/{name}/README.md")))
        .chain(
            ["input", "output", "repair"]
                .map(|page| format!("crates/move-recorder/docs/{page}.md")),
        )
    {
        let text = fs::read_to_string(root().join(&readme)).unwrap();
        for block in text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap())
        {
            for example in block.split("\n$ ").skip(1) {
                let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
                let line = line.replace("cargo run -q -p ", "").replace(" -- ", " ");
                let output = Tools::get().unwrap().run_line(&line, folder.path()).unwrap();
                let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
                assert_eq!(printed.trim_end(), shown.trim_end(), "{readme}: {line}");
                examples += 1;
            }
        }
    }
    assert!(examples >= 15);
    // The picture in the README is the one that its example writes.
    let picture = |folder: &std::path::Path| {
        fs::read_to_string(folder.join("crates/atomic-sim/blast.svg"))
            .or_else(|_| fs::read_to_string(folder.join("blast.svg")))
            .unwrap()
    };
    assert_eq!(picture(folder.path()), picture(root()));
}

#[test]
fn the_examples_of_help_work_when_pasted() {
    let folder = tempfile::tempdir().unwrap();
    for name in NAMES {
        let help = String::from_utf8(tool(name).arg("--help").output().unwrap().stdout).unwrap();
        for line in help.split_once("Examples:\n").unwrap().1.lines() {
            assert!(
                Tools::get().unwrap().run_line(line, folder.path()).unwrap().status.success(),
                "{line}"
            );
        }
        let completions =
            String::from_utf8(tool(name).args(["--completions", "bash"]).output().unwrap().stdout)
                .unwrap();
        assert!(completions.contains("--encoding") && completions.contains(name));
    }
}
