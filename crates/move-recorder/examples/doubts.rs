//! Feeds boards from memory to the recorder, and reads its doubts.

use move_recorder::{Observation, Options, Recorder};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut recorder = Recorder::new(Options::repairing())?;
    recorder.push("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR".parse::<Observation>()?);
    recorder.push("rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R".parse::<Observation>()?);
    for game in recorder.finish() {
        for ply in game.plies() {
            println!("{ply}{}", if ply.recorded.is_certain() { "" } else { " is uncertain" });
            ply.recorded.alternative_sans().iter().for_each(|san| println!("  it could be {san}"));
        }
    }
    Ok(())
}
