//! `fit`: the costs of repair, fitted on every other sitting of some files and reported on the rest.
//!
//! Each number is tried a step up and a step down, and moves only for a clear gain. The temperature is
//! set last, so that the probabilities expect as many wrong moves as there are.

mod sittings;
mod tally;

use std::path::PathBuf;

use move_recorder::Costs;
use rayon::prelude::*;

use crate::tools;
use sittings::Sitting;
use tally::Tally;

/// A number is tried this many times as large, and as small.
const STEP: f32 = 1.35;
/// A gain of less than about one game is taken to be chance.
const LEAST_GAIN: f64 = 0.8;
/// So many events of a file at most are fitted on, so that video does not take all the time.
const MOST_EVENTS: usize = 40_000;
const FITTED: &str = "crates/game-decoder/src/model/fitted.rs";
const TEMPERATURE: &str = "temperature";

fn tally(sittings: &[&Sitting], costs: Costs) -> Tally {
    sittings.par_iter().map(|sitting| Tally::of(sitting, costs)).reduce(Tally::default, Tally::plus)
}

fn scaled(mut costs: Costs, name: &str, factor: f32) -> Costs {
    for (_, value) in costs.named().into_iter().filter(|(own, _)| *own == name) {
        *value = (*value * factor * 100.0).round().max(1.0) / 100.0;
    }
    costs
}

fn sweep(sittings: &[&Sitting], mut costs: Costs, is_sound: &dyn Fn(Costs) -> bool) -> Costs {
    let mut loss = tally(sittings, costs).loss();
    let names: Vec<_> = costs.named().into_iter().map(|(name, _)| name).collect();
    for name in names.into_iter().filter(|&name| name != TEMPERATURE) {
        for other in [STEP, 1.0 / STEP].map(|factor| scaled(costs, name, factor)) {
            let other_loss = tally(sittings, other).loss();
            if other_loss < loss - LEAST_GAIN && is_sound(other) {
                eprintln!("{name}: the loss falls from {loss:.1} to {other_loss:.1}");
                costs = other;
                loss = other_loss;
                break;
            }
        }
    }
    costs
}

fn calibrate(sittings: &[&Sitting], costs: Costs) -> Costs {
    let miss = |costs: Costs| {
        let tally = tally(sittings, costs);
        (tally.expected - f64::from(tally.wrong)).abs() + tally.loss()
    };
    let tries = [0.8, 0.9, 1.0, 1.1, 1.25].map(|factor| scaled(costs, TEMPERATURE, factor));
    let misses = tries.map(|costs| (costs, miss(costs)));
    misses.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(costs, |(costs, _)| costs)
}

/// The source file that holds some costs.
fn source(mut costs: Costs) -> String {
    let lines: String = costs
        .named()
        .into_iter()
        .map(|(name, value)| format!("    {name}: {value:?},\n"))
        .collect();
    format!(
        "//! Written by `cargo xtask fit`.\n\nuse super::Costs;\n\npub(super) const FITTED: Costs = Costs {{\n{lines}}};\n"
    )
}

/// Fits the costs in so many sweeps, writes them into the source, and prints how they do on the sittings that
/// were held out. No step is taken that makes the sittings of the `kept` files come out worse.
pub fn run(files: &[PathBuf], kept: &[PathBuf], sweeps: u32) -> anyhow::Result<()> {
    let mut costs = Costs::default();
    let sets: Vec<_> = files.iter().map(|path| sittings::read(path)).collect::<Result<_, _>>()?;
    let mut fitted_on = Vec::new();
    for set in &sets {
        let mut events = 0;
        let has_room = |sitting: &&Sitting| {
            events += sitting.events.len();
            events <= MOST_EVENTS
        };
        fitted_on.extend(set.iter().step_by(2).take_while(has_room));
    }
    let kept: Vec<_> = kept.iter().map(|path| sittings::read(path)).collect::<Result<_, _>>()?;
    let kept: Vec<_> = kept.iter().flatten().collect();
    for _ in 0..sweeps {
        let before = tally(&kept, costs).loss();
        costs = sweep(&fitted_on, costs, &|costs| tally(&kept, costs).loss() < before + LEAST_GAIN);
    }
    if sweeps > 0 {
        costs = calibrate(&fitted_on, costs);
        std::fs::write(tools::root().join(FITTED), source(costs))?;
    }

    println!("{}", tally::HEAD);
    for (path, set) in files.iter().zip(&sets) {
        let held_out: Vec<_> = set.iter().skip(1).step_by(2).collect();
        println!(
            "| {} | {}",
            path.file_prefix().unwrap_or_default().display(),
            tally(&held_out, costs)
        );
    }
    Ok(())
}
