//! `accuracy`: how often repair recovers the simulated games of a simulated device's log.

mod devices;
mod figures;
pub mod gaps;
mod hands;
mod sensing;
mod sitting;

use std::fmt::Write;
use std::ops::Range;
use std::time::Instant;

use atomic_sim::Atomic;
use board_core::{Chess960, Rules, Setup, Standard};
use fastrand::Rng;
use move_recorder::{Game, Options, Session, Variant};

use devices::Senses;
pub use devices::{DEVICES, Device};
use figures::Figures;
pub use sensing::Entry;
pub use sitting::GAMES;
use sitting::Sitting;

use crate::player;

impl Entry {
    /// Gives it to a session, as coming from a source.
    pub fn send(&self, session: &mut Session, source: Option<&str>) {
        match (self, source) {
            (Self::Board(board), Some(source)) => session.push(board.clone().with_source(source)),
            (Self::Board(board), None) => session.push(board.clone()),
            (Self::Clock(clock), _) => session.clock(source, *clock),
        }
    }
}

/// A device's log of a seeded sitting of standard chess, with the true time of each entry.
pub fn log(device: &Device, seed: u64) -> anyhow::Result<Vec<(f64, Entry)>> {
    let rng = &mut Rng::with_seed(seed);
    let sitting = Sitting::<Standard>::new(&[Setup::default(); GAMES], device.habits, rng)?;
    Ok(sensing::log(device, &sitting.moments, rng))
}

fn trial<R: Rules>(
    device: &Device,
    variant: Variant,
    seed: u64,
    figures: &mut Figures,
) -> anyhow::Result<()> {
    let rng = &mut Rng::with_seed(seed);
    let mut options = Options::repairing();
    options.variant = variant;
    let mut starts = [Setup::default(); GAMES];
    if variant == Variant::Chess960 {
        starts.fill_with(|| player::chess960_start(rng));
        // A device that cannot name the pieces has to be told the start.
        if device.senses != Senses::Pieces {
            starts = [starts[0]; GAMES];
            options.start = Some(starts[0]);
        }
    }
    let sitting = Sitting::<R>::new(&starts, device.habits, rng)?;
    let log = sensing::log(device, &sitting.moments, rng);

    let began = Instant::now();
    let mut session = Session::uncorrected(options)?;
    log.iter().for_each(|(_, entry)| entry.send(&mut session, None));
    session.close();
    let games = session.take_finished();
    figures.time += began.elapsed();

    let boards = log.iter().filter(|(_, entry)| matches!(entry, Entry::Board(_)));
    let times: Vec<_> = boards.map(|(time, _)| *time).collect();
    // A recorded game belongs to the true one that was on the board at its last move.
    let owner = |game: &Game| {
        let time = times[game.moves.last()?.board() as usize - 1];
        Some(sitting.games.iter().rposition(|truth| truth.began <= time).unwrap_or(0))
    };
    for (index, truth) in sitting.games.iter().enumerate() {
        let found: Vec<_> = games.iter().filter(|game| owner(game) == Some(index)).collect();
        figures.count(&format!("seed {seed}, game {}", index + 1), truth, &found);
    }
    Ok(())
}

/// The figures of every device in every variant, from a sitting for each seed. A `verbose` table also
/// has the time taken, and names each game that is wrong.
pub fn table(seeds: Range<u64>, verbose: bool) -> anyhow::Result<String> {
    let mut table = "| device | variant | exact % | silent % | doubted % | extra % |\n|---|---|---|---|---|---|\n".to_owned();
    for device in &DEVICES {
        for variant in [Variant::Standard, Variant::Chess960, Variant::Atomic] {
            let trial = match variant {
                Variant::Chess960 => trial::<Chess960>,
                Variant::Atomic => trial::<Atomic>,
                _ => trial::<Standard>,
            };
            let mut figures = Figures::default();
            seeds.clone().try_for_each(|seed| trial(device, variant, seed, &mut figures))?;
            write!(table, "| {} | {variant} |", device.name)?;
            for count in [figures.exact, figures.silent, figures.doubted, figures.extra] {
                write!(table, " {:.0} |", 100.0 * count as f64 / figures.games as f64)?;
            }
            if verbose {
                write!(
                    table,
                    " {:.0} ms a game",
                    1e3 * figures.time.as_secs_f64() / figures.games as f64
                )?;
                figures.wrong.iter().try_for_each(|game| write!(table, "\n    {game}"))?;
            }
            table.push('\n');
        }
    }
    Ok(table)
}
