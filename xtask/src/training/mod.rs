//! Making the two files that `board-vision` is built with: its network, and where pieces usually stand.

mod frequencies;
mod lessons;

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, ensure};

use crate::tools::root;
pub use frequencies::count_squares;

const SCRIPT: &str = "xtask/training/train.py";
const WEIGHTS: &str = "crates/board-vision/src/network/weights.onnx";
/// Each core draws so many pictures ahead of the trainer.
const AHEAD: usize = 16;
/// Without these, glibc gives each batch's memory back to the system, and training takes a third longer.
const KEEP_MEMORY: [(&str, &str); 2] =
    [("MALLOC_TRIM_THRESHOLD_", "4000000000"), ("MALLOC_MMAP_THRESHOLD_", "4000000000")];

/// The lessons of each picture in turn, without end. All cores but one draw them.
fn pictures(seed: u32) -> impl Iterator<Item = anyhow::Result<Vec<u8>>> {
    // The small seeds are left to the tests.
    let first = (u64::from(seed) + 1) << 32;
    let painters = thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
    let start = |painter: usize| {
        let (sender, drawn) = mpsc::sync_channel(AHEAD);
        let seeds = (first + painter as u64..).step_by(painters);
        thread::spawn(move || {
            seeds.map(lessons::of_picture).try_for_each(|bytes| sender.send(bytes))
        });
        drawn
    };
    let queues: Vec<_> = (0..painters).map(start).collect();
    (0..painters).cycle().map(move |painter| queues[painter].recv()?)
}

/// Draws lessons while PyTorch learns from them, and writes the weights.
pub fn train(seed: u32, steps: u32) -> anyhow::Result<()> {
    let mut trainer = Command::new("python3")
        .current_dir(root())
        .args([SCRIPT, WEIGHTS, "--seed", &seed.to_string(), "--steps", &steps.to_string()])
        .envs(KEEP_MEMORY)
        .stdin(Stdio::piped())
        .spawn()
        .context("cannot run python3")?;
    let mut pipe = trainer.stdin.take().context("no pipe")?;
    // The trainer closes the pipe when it has had enough.
    for bytes in pictures(seed) {
        if pipe.write_all(&bytes?).is_err() {
            break;
        }
    }
    ensure!(
        trainer.wait()?.success(),
        "{SCRIPT} failed; it needs the packages of requirements.txt beside it"
    );
    println!("wrote {WEIGHTS}");
    Ok(())
}
