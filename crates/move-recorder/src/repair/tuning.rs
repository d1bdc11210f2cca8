//! The constants of the search. A cost is -ln of a probability, so 2.3 more is ten times less likely.
//!
//! The measurements are from the simulated logs of the shared test data. Pairs are for a noisy log
//! and a quiet one.

/// How far behind the best a hypothesis may fall. In noisy logs 20 finds no more games than 13 and
/// takes over twice as long. In quiet ones two lifted pieces cost 13 until their move is seen.
pub(super) const BEAM_MARGIN: [f32; 2] = [13.0, 18.0];
/// The most hypotheses. With 15% of squares misread, 24 lose six games in a hundred more than 80
/// do, and 48 one more.
pub(super) const BEAM_WIDTH: usize = 72;
/// Only this many of the best hypotheses are tried with takebacks and the like.
pub(super) const MISHAP_PARENTS: usize = 8;
/// After this many frames the device is known, and the search starts again.
pub(super) const RESTART: usize = 16;

/// How far behind the best a line through a gap may expect to end. 10 finds no more than 5.
pub(super) const GAP_MARGIN: f32 = 5.0;
/// How many lines go on from each ply of a gap: five plies can come in twelve orders.
pub(super) const GAP_WIDTH: usize = 32;
/// The same when nothing else explains a frame.
pub(super) const WIDE_GAP_WIDTH: usize = 500;

/// What a likely move costs in the prior, and what one of 33 equal moves does.
pub(super) const LIKELY_PRIOR: f32 = 1.5;
pub(super) const EVEN_PRIOR: f32 = 3.5;

/// A rival within this margin casts doubt. At 3, twice as many games with 15% of squares misread
/// are wrong with no move marked.
pub(super) const CLOSE: f32 = 5.5;
/// So does one that the boards put less than `TIE` behind, and the prior less than `TIE_BREAK`.
pub(super) const TIE: f32 = 1.5;
pub(super) const TIE_BREAK: f32 = 10.0;

/// One board in a thousand shows an illegal move, by one of 16 pieces to one of some 60 squares.
/// In a noisy log chance alone displaces a piece now and then, so more is asked for.
pub(super) const ILLEGAL_MOVE: [f32; 2] = [18.0, 14.0];
/// A slide or a takeback that is under way goes on about one time in four.
pub(super) const FURTHER_STEP: f32 = 1.5;
/// A piece that goes on to a square off its way does so far more rarely than one that slides on.
pub(super) const SECOND_THOUGHTS: f32 = 5.0;
/// Looking further back than this would make a long game's time quadratic.
pub(super) const DEEPEST_TAKEBACK: usize = 2000;
/// Turning the board round, and a log that is not written the usual way: each is less than the two
/// wrong squares that it takes to tell.
pub(super) const TURN_ROUND: f32 = 12.0;
pub(super) const OTHER_ORIENTATION: f32 = 10.0;

/// What later frames must make up before a board is taken as a new set-up: about one unexplained
/// move, or much less if the reading is under `STRAIN` already.
pub(super) const SET_UP: f32 = 12.0;
pub(super) const SET_UP_IF_STRAINED: f32 = 4.0;
/// The excess cost of about three unexplained moves in a row.
pub(super) const STRAIN: f32 = 40.0;
