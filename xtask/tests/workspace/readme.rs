//! The examples of the READMEs and of `--help` do what they show.

use std::fs;

use xtask::tools::{NAMES, Tools, root};

use xtask::testing::tool;

#[test]
fn every_console_example_prints_what_is_shown() {
    let has_ffmpeg = xtask::testing::has_ffmpeg();
    let folder = tempfile::tempdir().unwrap();
    let examples = xtask::manuals::run(root(), folder.path()).unwrap();
    assert!(examples.len() >= 15);
    for example in examples.into_iter().filter(|each| has_ffmpeg || !each.name.contains(".mp4")) {
        let printed = example.stdout + &example.stderr;
        assert_eq!(printed.trim_end(), example.shown.trim_end(), "{}", example.name);
    }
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
    if !xtask::testing::has_ffmpeg() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(root().join("testdata/game.mp4"), folder.path().join("game.mp4")).unwrap();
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
