//! Feeds a session, applies a correction, and prints what changes.

use move_recorder::{Observation, Options, Session};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut session = Session::new(Options::repairing())?;
    session.push("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR".parse::<Observation>()?);
    session.push("rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R".parse::<Observation>()?);
    session.updates().iter().for_each(|update| println!("{update}"));

    // The boards do not tell the order of White's moves, but the scoresheet does.
    session.correct("1=Nf3".parse()?)?;
    session.updates().iter().for_each(|update| println!("{update}"));
    Ok(())
}
