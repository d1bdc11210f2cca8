//! Lists the legal moves of a position, and says why another is illegal.

use board_core::Position;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let position: Position = "4k3/8/8/8/4r3/8/4N3/4K3 w - - 0 1".parse()?;
    for mv in position.legal_moves() {
        println!("{mv} {}", position.san(mv));
    }
    if let Err(reason) = position.parse_move("Nc3") {
        println!("Nc3: {reason}");
    }
    Ok(())
}
