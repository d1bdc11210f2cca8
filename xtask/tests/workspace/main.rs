//! The tests that span crates.

mod accuracy;
mod api;
mod differential;
mod limits;
mod parsers;
mod readme;
mod round_trips;
mod saved_forms;
mod stored;
mod verify_guards;
mod web;

use std::path::PathBuf;

use xtask::testing::testdata;

/// The inputs of the cases under a folder of `testdata/`.
fn inputs(folder: &str) -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(testdata(folder))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let is_input = |path: &PathBuf| {
        path.extension().is_some_and(|ending| {
            !["args", "cmd", "has", "md", "moves", "out", "snap"]
                .contains(&ending.to_str().unwrap())
        })
    };
    files.filter(is_input).collect()
}
