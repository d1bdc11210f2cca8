//! Timing whole processes against each other.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, ensure};

const ROUNDS: usize = 7;

/// A command, and the file to give it as standard input.
pub(super) struct Runner<'a>(pub(super) Command, pub(super) Option<&'a str>);

impl Runner<'_> {
    fn run(&mut self, folder: &Path, output: Stdio) -> anyhow::Result<f64> {
        let input = self
            .1
            .map(|name| File::open(folder.join(name)))
            .transpose()?
            .map_or(Stdio::null(), Stdio::from);
        let began = Instant::now();
        let status = self
            .0
            .current_dir(folder)
            .stdin(input)
            .stdout(output)
            .stderr(Stdio::null())
            .status()
            .with_context(|| format!("cannot run {:?}", self.0))?;
        // Repair may refuse a game of a noisy log; the answers are compared all the same.
        ensure!(matches!(status.code(), Some(0 | 1)), "{:?} failed", self.0);
        Ok(began.elapsed().as_secs_f64())
    }
}

/// The median seconds of each runner. They take turns, so that a busy spell hits all alike. If
/// they must `agree`, a first round checks that they print the same.
pub(super) fn race<const N: usize>(
    folder: &Path,
    agree: bool,
    mut runners: [Runner<'_>; N],
) -> anyhow::Result<[f64; N]> {
    let mut first = None;
    for runner in runners.iter_mut().filter(|_| agree) {
        runner.run(folder, File::create(folder.join("answer"))?.into())?;
        let answer = fs::read(folder.join("answer"))?;
        ensure!(
            !answer.is_empty() && *first.get_or_insert_with(|| answer.clone()) == answer,
            "{:?} gives another answer",
            runner.0
        );
    }
    let mut times = [[0.0; ROUNDS]; N];
    for round in 0..ROUNDS {
        for (runner, times) in runners.iter_mut().zip(&mut times) {
            times[round] = runner.run(folder, Stdio::null())?;
        }
    }
    Ok(times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    }))
}
