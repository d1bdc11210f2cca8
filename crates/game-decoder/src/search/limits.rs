//! How hard the search looks. These numbers trade time for thoroughness, and mean nothing else.

/// How far a hypothesis may fall behind the best of its kind, and behind the best of another. A game
/// may fall further behind an idle board, since a game that is dropped is lost.
pub(super) const MARGIN: f32 = 16.0;
pub(super) const KIND_MARGIN: f32 = 24.0;
pub(super) const PLAYING_MARGIN: f32 = 60.0;
/// The most hypotheses of a kind: of one that plays a game, of any other, and of one that is more
/// than `MARGIN` behind.
pub(super) const PLAYING_WIDTH: usize = 128;
pub(super) const OTHER_WIDTH: usize = 8;
pub(super) const TRAILING_WIDTH: usize = 4;
/// The share of its disagreements that a hypothesis is expected to pay again on later frames.
pub(super) const FORESIGHT: f32 = 0.15;
/// The share of what lifted pieces may give back that is expected, and of how many pieces at most.
pub(super) const REFUND_FORESIGHT: f32 = 0.7;
pub(super) const MOST_LIFTED: f32 = 2.0;

/// Only this many of the best hypotheses are tried with ends and mishaps, and fewer with a takeback
/// of more than two plies.
pub(super) const LEADERS: usize = 6;
pub(super) const DEEP_LEADERS: usize = 2;
/// A new phase is only tried from an idle hypothesis that is this near the best.
pub(super) const IDLE_MARGIN: f32 = 9.0;
/// Looking further back than this would make a long game's time quadratic.
pub(super) const DEEPEST_TAKEBACK: usize = 2000;
/// One that leaves no more than so many plies has taken back the whole game.
pub(super) const NEAR_START_PLIES: u32 = 2;
/// A takeback is still under way for this many frames.
pub(super) const TAKEBACK_FRAMES: u64 = 4;
/// How many earlier positions, illegal moves and starts are tried at a time.
pub(super) const MOST_EARLIER_POSITIONS: usize = 3;
pub(super) const MOST_ILLEGAL_MOVES: usize = 6;
pub(super) const MOST_STARTS: usize = 24;
/// A board with more squares than this out of place is not tried as a start, or as an earlier
/// position of the game.
pub(super) const FARTHEST_START: u32 = 16;
pub(super) const FARTHEST_RETURN: u32 = 8;

/// A board is only tried as the far side of a gap if so many squares have filled, emptied or changed colour.
pub(super) const LEAST_GAP_SQUARES: u32 = 4;
/// A gap is taken to hold so many plies.
pub(super) const PLIES_OF_A_GAP: u32 = 12;
/// A board is only tried as the middle of another game if so many have.
pub(super) const LEAST_LATE_SQUARES: u32 = 8;

/// The most plies from one frame to the next: four that no board shows, and the move that is seen.
pub(super) const MOST_PLIES: u8 = crate::routes::MOST_PLIES as u8;
/// A move that makes the board fit this much worse is only tried in a wide search.
pub(super) const WORSENING: f32 = 6.0;
/// About the least that a move costs in the prior.
pub(super) const LIKELY_PRIOR: f32 = 1.0;
/// How far behind the best a line through a gap may be, and expect to end; and how many go on from
/// each ply. Five plies can come in twelve orders.
pub(super) const GAP_SLACK: f32 = 8.0;
pub(super) const GAP_MARGIN: f32 = 5.0;
pub(super) const GAP_WIDTH: usize = 24;
/// The slack grows by what the best line leaves unexplained, up to this. A move that mends four squares
/// must not crowd out the orders in which it comes last.
pub(super) const MORE_GAP_SLACK: f32 = 20.0;
/// A kind that is further behind than this is not helped through gaps.
pub(super) const TRAILING_GAP: f32 = 8.0;
/// The search is made wide when the best move leaves this much more unexplained than the leader did
/// before, in a board that is otherwise near enough.
pub(super) const UNEXPLAINED: f32 = 6.0;
pub(super) const HOPELESS: f32 = 90.0;
pub(super) const WIDE_GAP_SLACK: f32 = 30.0;
pub(super) const WIDE_GAP_WIDTH: usize = 300;

/// A rival that is further behind than this is forgotten; so are the weakest of too many, and those
/// that parted too many steps ago.
pub(super) const RIVAL_MARGIN: f32 = 11.0;
pub(super) const MOST_RIVALS: usize = 8;
pub(super) const DEEPEST_RIVAL: usize = 400;
/// A game is over for good once the start of the next is this near the best hypothesis.
pub(super) const COMMIT_MARGIN: f32 = 7.0;

/// A frame is learned from after this many more and this many seconds, or else after the most.
pub(super) const LESSON_FRAMES: usize = 4;
pub(super) const LESSON_SECONDS: f64 = 4.0;
pub(super) const MOST_LESSON_FRAMES: usize = 96;
/// A game teaches only if it is this near the best hypothesis.
pub(super) const TEACHER_MARGIN: f32 = 8.0;
/// It does not teach the squares on which one that is this near to it differs.
pub(super) const CONTEST_MARGIN: f32 = 5.0;
/// A set-up does not teach before this many plies.
pub(super) const SET_UP_PLIES: u32 = 2;
/// Until a device has been learned from so many frames, what a set contains teaches it how it errs.
pub(super) const YOUNG_DEVICE: f32 = 30.0;
/// An idle board with no more than this many squares wrongly full or empty is taken to be a start.
pub(super) const NEARLY_SET_UP: u32 = 3;
