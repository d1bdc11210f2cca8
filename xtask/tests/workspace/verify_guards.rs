//! `verify` fails when it should, and `regen` cannot bless a wrong answer.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Runs xtask in an environment that begs insta to pass and to write.
fn xtask(arguments: &[&str], folder: &Path) -> (bool, String) {
    let begging = [
        ("INSTA_UPDATE", "always"),
        ("INSTA_FORCE_PASS", "1"),
        ("INSTA_FORCE_UPDATE", "1"),
        ("INSTA_OUTPUT", "none"),
    ];
    let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(arguments)
        .arg(folder)
        .envs(begging)
        .output()
        .unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn each_kind_of_difference_is_reported_and_only_regen_writes() {
    let root = tempfile::tempdir().unwrap();
    let (root, folder) = (root.path(), root.path().join("warp-walk"));
    let file = |name: &str| folder.join(name);
    let edit = |name: &str, old: &str, new: &str| {
        fs::write(file(name), fs::read_to_string(file(name)).unwrap().replace(old, new)).unwrap()
    };
    let contents = || {
        walkdir::WalkDir::new(root)
            .sort_by_file_name()
            .into_iter()
            .map(|entry| fs::read(entry.unwrap().path()).ok())
            .collect::<Vec<_>>()
    };
    fs::create_dir(&folder).unwrap();
    for name in ["changed", "spaced", "missing", "orphan"] {
        fs::write(file(&format!("{name}.in")), "2 1\n2\n1\n").unwrap();
    }
    assert!(xtask(&["regen"], root).0 && xtask(&["verify"], root).0);

    edit("changed.snap", "status 0", "status 7");
    edit("spaced.snap", "status 0\n", "status 0 \n");
    fs::remove_file(file("missing.snap")).unwrap();
    fs::remove_file(file("orphan.in")).unwrap();
    let before = contents();
    let (passed, report) = xtask(&["verify"], root);
    assert!(
        !passed && report.contains("status 7") && report.contains("0 passed, 4 failed"),
        "{report}"
    );
    assert_eq!(contents(), before);

    // A folder within a tool's is checked by itself.
    fs::create_dir(file("inner")).unwrap();
    fs::write(file("inner/walk.in"), "2 1\n2\n1\n").unwrap();
    assert!(xtask(&["regen"], &file("inner")).0 && !file("missing.snap").exists());
    assert!(xtask(&["verify"], &file("inner")).1.contains("1 passed, 0 failed"));
    assert!(xtask(&["verify"], &folder).1.contains("1 passed, 4 failed"));

    xtask(&["regen", "--pending"], root);
    assert!(file("changed.snap.new").exists() && !xtask(&["verify"], root).0);
    assert!(xtask(&["regen"], root).0 && xtask(&["verify"], root).0);

    // The answer lacks only its final newline.
    fs::write(file("changed.out"), "2").unwrap();
    assert!(!xtask(&["regen"], root).0 && !xtask(&["verify"], root).0);
}
