//! Plays an atomic move and asks what exploded.

use atomic_sim::AtomicPosition;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut position = AtomicPosition::initial();
    for san in ["Nf3", "a6", "Ne5", "a5", "Nxf7"] {
        let exploded = position.play(position.parse_move(san)?)?;
        for (square, piece) in exploded.iter() {
            println!("{san} explodes the {piece} from {square}");
        }
    }
    println!("{}: {position}", position.state());
    Ok(())
}
