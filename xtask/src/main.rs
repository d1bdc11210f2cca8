//! `cargo xtask`: the developer commands.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use xtask::cases::Mode;
use xtask::film::{self, Film, SAMPLE_GAME, Studio};
use xtask::{accuracy, bench, cases, conformance, fit, manuals, tools, training, web};

/// Checks, regenerates and measures the workspace.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check every case under testdata/ against its answer and its snapshot
    Verify {
        /// Check only the cases of this tool or folder, such as atomic-sim or move-recorder/formats
        folder: Option<PathBuf>,
    },
    /// Rewrite the snapshots and the generated cases, and remove orphans
    Regen {
        /// Rewrite only the cases of this tool or folder
        folder: Option<PathBuf>,
        /// Leave the changed snapshots for `cargo insta review`
        #[arg(long)]
        pending: bool,
    },
    /// Check that the commands in a release's manuals still give the same answers
    Released {
        /// A checkout of that release
        folder: PathBuf,
    },
    /// Build the web page into target/web. It installs what it needs for that
    Web,
    /// Run the outside test data
    Conformance {
        /// The folder that holds data/ and spec/, such as ../shared
        folder: PathBuf,
        /// Skip the perft counts above this many nodes
        #[arg(long, value_name = "N")]
        max_nodes: Option<u64>,
    },
    /// Measure --repair on simulated logs
    Accuracy {
        /// The number of games for each device and variant, in sittings of three
        #[arg(long, default_value_t = 99)]
        games: u64,
        /// The seed of the first sitting. Tune on others than the default, which gives the manual's figures
        #[arg(long, default_value_t = 2_000_000)]
        seed: u64,
        /// Measure single games with late starts and outages instead
        #[arg(long)]
        gaps: bool,
        /// Give the time taken, and name each game that comes out wrong
        #[arg(long)]
        verbose: bool,
    },
    /// Fit the costs of --repair on every other sitting of some files, and report on the rest
    Fit {
        /// Sittings whose games are known, such as ../shared/logs/sittings/*.jsonl.gz
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Sittings that must come out no worse
        #[arg(long, value_name = "FILE")]
        keep: Vec<PathBuf>,
        /// How often to go through the numbers. With 0 it only reports
        #[arg(long, default_value_t = 1)]
        sweeps: u32,
    },
    /// Draw a simulated video of a game, such as the README's sample; it needs ffmpeg
    Film {
        /// The file to write
        file: PathBuf,
        /// The moves, in SAN
        #[arg(long, default_value = SAMPLE_GAME)]
        moves: String,
        /// The degrees by which the camera looks down
        #[arg(long, default_value_t = 45.0)]
        elevation: f32,
        /// The seed of the set, the light and the hands
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Draw simulated pictures, train the network of board-vision on them, and write its weights; it needs PyTorch
    Train {
        /// The seed of the pictures and of the first weights
        #[arg(long, default_value_t = 1)]
        seed: u32,
        /// The number of batches
        #[arg(long, default_value_t = 24_000)]
        steps: u32,
    },
    /// Count where the pieces stand in real games, and write that table of board-vision
    CountSquares {
        /// Games of orthodox chess
        #[arg(required = true, value_name = "FILE.pgn")]
        files: Vec<PathBuf>,
    },
    /// Time each job side by side with its peer
    Bench {
        /// Run only the rows whose name holds this text
        filter: Option<String>,
        /// Real games to record [default: those of ../shared, or else simulated ones]
        #[arg(long, value_name = "FILE.pgn")]
        games: Vec<PathBuf>,
    },
}

fn main() -> anyhow::Result<ExitCode> {
    let is_ok = match Task::parse() {
        Task::Verify { folder } => cases::check(folder, Mode::Verify)?,
        Task::Regen { folder, pending } => {
            cases::check(folder, if pending { Mode::Pending } else { Mode::Rewrite })?
        }
        Task::Released { folder } => manuals::check_released(&folder)?,
        Task::Web => {
            web::install()?;
            println!("wrote {}", web::build()?.display());
            true
        }
        // It builds what it times, and its own work is little.
        Task::Bench { filter: Some(filter), games } if filter.starts_with("video") => {
            bench::run(&filter, games).map(|()| true)?
        }
        // The other tasks are heavy, and the alias builds for a quick start.
        _ if cfg!(debug_assertions) => tools::cargo()
            .args(["run", "--quiet", "--release", "--package", "xtask", "--"])
            .args(std::env::args_os().skip(1))
            .status()?
            .success(),
        Task::Conformance { folder, max_nodes } => {
            conformance::run(&folder, max_nodes.unwrap_or(u64::MAX))?
        }
        Task::Accuracy { games, seed, verbose, gaps: true } => {
            print!("{}", accuracy::gaps::table(seed..seed.saturating_add(games), verbose)?);
            true
        }
        Task::Accuracy { games, seed, verbose, gaps: false } => {
            let sittings = games.div_ceil(accuracy::GAMES as u64).max(1);
            print!("{}", accuracy::table(seed..seed.saturating_add(sittings), verbose)?);
            true
        }
        Task::Fit { files, keep, sweeps } => fit::run(&files, &keep, sweeps).map(|()| true)?,
        Task::Film { file, moves, elevation, seed } => {
            let mut film = Film::new(Studio::new([640, 360], elevation, seed));
            film::save(&mut film, &film::moves(&moves)?, &file).map(|()| true)?
        }
        Task::Train { seed, steps } => training::train(seed, steps).map(|()| true)?,
        Task::CountSquares { files } => training::count_squares(&files).map(|()| true)?,
        Task::Bench { filter, games } => {
            bench::run(filter.as_deref().unwrap_or_default(), games).map(|()| true)?
        }
    };
    Ok(if is_ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
