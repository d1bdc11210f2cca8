//! The tests that span crates, read `testdata/` or run the commands.

mod api;
mod differential;
mod follow;
mod limits;
mod parsers;
mod readme;
mod repair;
mod review;
mod round_trips;
mod saved_forms;
mod threads;
mod verify_guards;

use std::path::PathBuf;
use std::process::Command;

use proptest::test_runner::{Config, RngSeed};
use xtask::tools::{self, Tools};

fn tool(name: &str) -> Command {
    Tools::get().unwrap().command(name).unwrap()
}

fn testdata(path: &str) -> PathBuf {
    tools::root().join("testdata").join(path)
}

/// The inputs of the cases under a folder of `testdata/`.
fn inputs(folder: &str) -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(testdata(folder))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let is_input = |path: &PathBuf| {
        path.extension().is_some_and(|ending| {
            !["args", "cmd", "md", "moves", "out", "snap"].contains(&ending.to_str().unwrap())
        })
    };
    files.filter(is_input).collect()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(960), failure_persistence: None, ..Config::default() }
}
