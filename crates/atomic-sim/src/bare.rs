//! Moves on a bare placement, which has no turn and no history.

use board_core::{Castling, IllegalMove, Placement, Uci};

use crate::Atomic;

/// Plays a move on any pieces, with any number of kings, and returns the pieces that exploded,
/// each where it stood. Only the move's geometry is checked: see [`Placement::find_move`].
///
/// ```
/// use atomic_sim::board_core::Placement;
///
/// let mut placement: Placement = "8/8/2nqp3/3p4/8/2N5/8/8".parse()?;
/// let exploded = atomic_sim::play_bare(&mut placement, "c3d5".parse()?)?;
/// assert_eq!(placement.to_string(), "8/8/4p3/8/8/8/8/8");
/// assert_eq!(exploded.occupied().to_string(), "c3, d5, c6 and d6");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn play_bare(placement: &mut Placement, uci: Uci) -> Result<Placement, IllegalMove> {
    let mv = placement.find_move(uci, Castling::Classical)?;
    let exploded = placement.casualties::<Atomic>(mv);
    placement.apply::<Atomic>(mv);
    Ok(exploded)
}
