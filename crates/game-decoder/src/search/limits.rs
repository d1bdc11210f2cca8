//! How hard the search looks. These numbers trade time for thoroughness, and mean nothing else.

/// How far a hypothesis may fall behind the best of its kind, and behind the best of another. A game and an
/// idle board may fall further behind: a game that is dropped is lost, and with no idle board none can start.
pub(super) const MARGIN: f32 = 16.0;
pub(super) const KIND_MARGIN: f32 = 24.0;
pub(super) const PHASE_MARGIN: f32 = 60.0;
/// A hypothesis that is this near the best may start a new phase, go on through a gap, have its pieces named
/// again, teach the device, and finish the games before its own.
pub(super) const NEAR: f32 = 8.0;
/// The most hypotheses of a kind: of those that play a game and are near the best, and of any other.
pub(super) const PLAYING_WIDTH: usize = 128;
pub(super) const OTHER_WIDTH: usize = 8;
/// The share of its disagreements that a hypothesis is expected to pay again on later frames.
pub(super) const FORESIGHT: f32 = 0.15;

/// Only this many of the best hypotheses are tried with ends and mishaps, and fewer with a takeback
/// of more than two plies.
pub(super) const LEADERS: usize = 6;
pub(super) const DEEP_LEADERS: usize = 2;
/// The pieces of an idle board are only named for a hypothesis that is this near the best.
pub(super) const NAMING_MARGIN: f32 = 3.0;
/// Looking further back than this would make a long game's time quadratic.
pub(super) const DEEPEST_TAKEBACK: usize = 2000;
/// How many earlier positions or illegal moves are tried at a time, and how many starts.
pub(super) const MOST_TRIES: usize = 6;
pub(super) const MOST_STARTS: usize = 24;
/// A board with more squares than this out of place is not tried as a start, or as an earlier
/// position of the game.
pub(super) const FARTHEST_START: u32 = 16;
pub(super) const FARTHEST_RETURN: u32 = 8;

/// A gap is taken to hold so many plies.
pub(super) const PLIES_OF_A_GAP: u32 = 12;
/// A board is only tried as the middle of another game if so many squares have filled, emptied or changed colour.
pub(super) const LEAST_LATE_SQUARES: u32 = 8;

/// The most plies from one frame to the next: four that no board shows, and the move that is seen.
pub(super) const MOST_PLIES: u8 = crate::routes::MOST_PLIES as u8;
/// About the least that a move costs in the prior.
pub(super) const LIKELY_PRIOR: f32 = 1.0;
/// How many lines through a gap go on from each ply. Five plies can come in twelve orders.
pub(super) const GAP_WIDTH: usize = 24;
/// The search is made wide when the best move leaves this much more unexplained than the leader did
/// before, in a board that is otherwise near enough. Only then is a move tried that makes the board fit so much worse.
pub(super) const UNEXPLAINED: f32 = 6.0;
pub(super) const HOPELESS: f32 = 90.0;
/// How far behind a line through a gap may then be, and how many go on. The usual search allows as much as its best
/// line leaves unexplained, up to this: a move that mends four squares must not crowd out the orders in which it comes last.
pub(super) const WIDE_GAP_SLACK: f32 = 30.0;
pub(super) const WIDE_GAP_WIDTH: usize = 300;

/// A rival that is further behind than this is forgotten; so are the weakest of too many, and those
/// that parted too many steps ago.
pub(super) const RIVAL_MARGIN: f32 = 11.0;
pub(super) const MOST_RIVALS: usize = 8;
pub(super) const DEEPEST_RIVAL: usize = 400;

/// A frame is learned from after this many more and this many seconds, or else after the most.
pub(super) const LESSON_FRAMES: usize = 4;
pub(super) const LESSON_SECONDS: f64 = 4.0;
pub(super) const MOST_LESSON_FRAMES: usize = 96;
/// A game does not teach the squares on which one that is this near to it differs.
pub(super) const CONTEST_MARGIN: f32 = 5.0;
/// A set-up does not teach before this many plies.
pub(super) const SET_UP_PLIES: u32 = 2;
/// Until a device has been learned from so many frames, what a set contains teaches it how it errs.
pub(super) const YOUNG_DEVICE: f32 = 30.0;
