//! The numbers of the model that are not fitted: starting rates, spans of time, and the prices of what
//! is too rare to fit. A cost is -ln of a probability, so 2.3 more is ten times less likely.
//!
//! Rates of the device are only starting values, which the log soon outweighs: each comes with the
//! number of observations that it is worth.

/// A starting value for a rate, and how many observations it is worth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Guess {
    pub(crate) rate: f32,
    pub(crate) weight: f32,
}

/// How many observations a starting value is worth, where it is worked out from another.
pub(super) const GUESS_WEIGHT: f32 = 6.0;
/// No lift is seen and no hand stays with a higher chance than this.
pub(super) const NEARLY_ALWAYS: f32 = 0.9;

// The sensor.

/// That a piece is not seen, and that one is seen on an empty square.
pub(super) const MISSED: Guess = Guess { rate: 0.008, weight: 40.0 };
pub(super) const GHOST: Guess = Guess { rate: 0.002, weight: 40.0 };
/// That a piece is seen with another role; and with another colour, in its own role or not.
pub(super) const WRONG_ROLE: Guess = Guess { rate: 0.004, weight: 60.0 };
pub(super) const WRONG_COLOR: Guess = Guess { rate: 0.001, weight: 60.0 };
/// No device is trusted further than this, since people handle the pieces.
pub(super) const RAREST_MISS: f32 = 0.002;
pub(super) const RAREST_STRAY: f32 = 0.0005;
/// One that shows no lifts sees little of that, so for it they fall to this share.
pub(super) const LEAST_HANDLING: f32 = 0.3;
/// Nor is the device as a whole taken to be worse than this.
pub(super) const COMMONEST_ERROR: f32 = 0.3;
/// The least that a missed or stray piece counts for in those rates if the frame before had it too.
pub(super) const REPEATED_ERROR: f32 = 0.3;
/// How many sightings of a piece it takes to trust its own confusions over those of all pieces.
pub(super) const CONFUSION_WEIGHT: f32 = 200.0;
/// A square has a habit once its errors exceed the device's by this many standard deviations, and
/// by this many errors.
pub(super) const HABIT_DEVIATIONS: f32 = 2.0;
pub(super) const HABIT_ERRORS: f32 = 1.0;
/// The sightings without the habit that a square is credited with.
pub(super) const HABIT_WEIGHT: f32 = 2.0;
/// Counts are halved at these sizes, for the device and for a square, as light and contacts change.
pub(super) const DEVICE_MEMORY: f32 = 30_000.0;
pub(super) const SQUARE_MEMORY: f32 = 300.0;
/// What a second faulty sensor costs more than the first, and a third more than the second.
pub(super) const ANOTHER_FAULT: f32 = 6.0;

// Hands over the board.

/// That a square is covered, by how strongly the squares around it point to a hand; the ln of odds
/// from one level to the next; and the most that one square adds or takes away.
pub(super) const COVERED: [f32; 7] = [0.0005, 0.01, 0.05, 0.2, 0.5, 0.7, 0.8];
pub(super) const COVER_LEVEL_STEP: f32 = 2.0;
pub(super) const COVER_EVIDENCE: f32 = 4.0;
/// The odds that a hand comes over a patch, and how many seconds it stays.
pub(super) const HAND_COMES: f32 = 0.001;
pub(super) const STILL_COVERED_SECONDS: f32 = 0.7;
/// The starting values above shrink if fewer than this share of squares turn out to be covered.
pub(super) const ANY_COVER: Guess = Guess { rate: 0.004, weight: 600.0 };
/// That a covered square reads as empty.
pub(super) const COVER_READS_EMPTY: f32 = 0.7;
/// A square that costs less than this is as good as right.
pub(crate) const NEGLIGIBLE: f32 = 0.3;
/// A square on which no class costs this much says nothing.
pub(super) const BLIND: f32 = 2.0;

// Hands on the pieces.

/// That a moving piece is seen lifted first, on a device that shows lifts at all.
pub(super) const LIFT_SEEN: Guess = Guess { rate: 0.7, weight: 2.0 };
/// Two players hold no more pieces than this.
pub(super) const MOST_HELD: u32 = 3;
/// A hand moves on within so many seconds: from the squares that it hides, and with a piece that it holds.
pub(crate) const HAND_SECONDS: f32 = 3.0;
/// What it adds that a piece which its square does not sense is picked up just now.
pub(super) const UNSENSED_LIFT: f32 = 3.0;
/// A piece that does not travel is held for no more frames than this.
pub(crate) const LIFT_FRAMES: u8 = 6;

// How long a disagreement lasts.

/// With no times: that a disagreement is still there on the next frame, and the most that may be learned of that.
pub(super) const LASTS: Guess = Guess { rate: 0.45, weight: 6.0 };
pub(super) const LASTS_AT_MOST: f32 = 0.8;
/// A piece is more than lifted once its square has read as empty for this many seconds. A wrong name that comes
/// back within about so long is the same one flickering.
pub(super) const UNSEEN_SECONDS: f32 = 9.0;
/// It then pays only this share of the floor, as a piece that stands off centre can stay so for minutes.
pub(super) const UNSEEN_FLOOR: f32 = 0.5;
/// With no times, a frame is taken to last this many seconds.
pub(super) const UNTIMED_SECONDS: f32 = 2.0;
/// Frames closer together than this many seconds teach less, as they repeat each other.
pub(crate) const INDEPENDENT_SECONDS: f32 = 0.5;

// The pace of play.

/// That a new frame shows a move; that it then shows a second; and then each further one.
pub(super) const MOVES: Guess = Guess { rate: 0.6, weight: 2.0 };
pub(super) const GAP: Guess = Guess { rate: 0.03, weight: 6.0 };
pub(super) const LONGER_GAP: Guess = Guess { rate: 0.15, weight: 6.0 };
/// In video a move fits any of many frames, so it is no rarer than this; nor is a frame with none.
pub(super) const RAREST_MOVE: f32 = 0.08;
pub(super) const RAREST_STAY: f32 = 0.02;
/// The share of each move's boards in the game's pace.
pub(super) const PACE_SHARE: f32 = 0.15;
/// A pause is long after this many seconds.
pub(super) const LONG_PAUSE_SECONDS: f32 = 300.0;

// The times of the log.

/// Hands do not keep up moves of under this many seconds. If this share of a game's moves are so
/// quick, of at least this many, the log's times are those of a program that reads it.
pub(super) const QUICK_MOVE_SECONDS: f32 = 0.6;
pub(super) const QUICK_SHARE: f32 = 0.75;
pub(super) const TELLING_MOVES: f32 = 4.0;
/// With no times to believe, this many boards a move are a video, whose moves are taken to last
/// this many seconds.
pub(super) const FILMED_BOARDS: f32 = 20.0;
pub(super) const FILMED_MOVE_SECONDS: f32 = 5.0;
/// A move needs no more frames than this. Of a device that gives more, one is taken every so many seconds.
pub(super) const LAVISH_FRAMES: f32 = 7.0;
pub(crate) const THIN_SECONDS: f32 = 0.3;
/// In a log of whole seconds: that a board has another time than the last; and the share of a
/// second that its boards are spread over.
pub(super) const TICKS: Guess = Guess { rate: 0.5, weight: 2.0 };
pub(super) const TICK_SHARE: f32 = 0.7;

/// Boards that are less than so many seconds apart were not seen so close together.
pub(crate) const BURST_OF_BOARDS: f64 = 0.01;

// The clock.

/// That a press leaves the clock running for the side that is not to move.
pub(super) const WRONG_PRESS: Guess = Guess { rate: 0.007, weight: 3.0 };

// Mishaps of play.

/// What it adds that several plies go back between two frames, and not one by one.
pub(super) const TAKEBACK_AT_ONCE: f32 = 3.0;
/// Each ply of a takeback, beside the logarithm of their number.
pub(super) const TAKEBACK_PLY: f32 = 0.25;
/// Each of its plies that leaves no trace on the board.
pub(super) const TAKEBACK_OF_SHUFFLE: f32 = 2.5;
/// After a long pause, going back is more likely analysis.
pub(super) const TAKEBACK_AFTER_PAUSE: f32 = 7.0;
/// A player moves again, or moves the other side's piece as it may not move.
pub(crate) const SECOND_MOVE: f32 = 8.0;
/// The board is turned round during a game.
pub(crate) const TURN_ROUND: f32 = 12.0;

// The board between games.

/// What it adds to say which piece is put where it does not start.
pub(super) const WHICH_PIECE: f32 = 3.0;
/// A change after more than this many seconds with none.
pub(super) const BURST_SECONDS: f32 = 2.0;
/// The idle board pays this many times what a game does for the same misreads, since it is free
/// to choose which readings to believe.
pub(super) const IDLE_NOISE: f32 = 1.1;
/// For a frame on which it does not change, it pays what a game does for one with no move, up to
/// this.
pub(super) const IDLE_FRAME: f32 = 0.9;

// From one phase to the next.

/// The log begins with no game on the board, or with a set-up. Both are dearer than a start that
/// is missed by a few plies.
pub(crate) const BEGINS_IDLE: f32 = 24.0;
pub(super) const BEGINS_WITH_SET_UP: f32 = 20.0;
/// Each piece of a set-up that only a promotion could explain, as a misread more often does.
pub(super) const SURPLUS_PIECE: f32 = 8.0;
/// The side to move in a set-up is not the one that its FEN names, or else White; and each further
/// guess at its orientation or at en passant.
pub(crate) const LATER_GUESS: f32 = 0.1;
/// A piece that is always read as another: a habit of the device that is not yet known.
pub(super) const UNKNOWN_HABIT: f32 = 2.0;
/// Colours change ends; and the boards are written in a way that no earlier game was.
pub(super) const OTHER_END: f32 = 2.0;
pub(super) const OTHER_ORIENTATION: f32 = 10.0;

/// It stops during play with most of the pieces out of sight. They have rather been put away.
pub(super) const LOG_ENDS_BARE: f32 = 25.0;
/// Play often halts at an illegal move, so a log that ends with one gets this back, less whatever
/// else is wrong on its last board.
pub(super) const LOG_ENDS_ILLEGAL: f32 = 2.5;
/// A game ends before its first move, or while its clock is stopped.
pub(super) const LIKELY_END: f32 = 2.0;
/// The extra cost of a short game has mostly gone after so many plies.
pub(super) const SHORT_GAME_PLIES: f32 = 6.0;
/// People shake hands before they tidy up, which takes longer than this many seconds.
pub(super) const HANDSHAKE_SECONDS: f32 = 2.0;

/// The pieces go on moving after a mate or a stopped clock.
pub(super) const ANALYSIS_AFTER_RESULT: f32 = 1.0;

/// Play goes on after all, from a position that the game never had, which breaks it.
pub(super) const BREAK: f32 = 17.0;
/// What it adds to going on that there was a mate or a signal, or that the game was said to be over.
/// It outweighs an end and a late start together.
pub(super) const DESPITE_END: f32 = 35.0;

// Gaps.

/// Play goes on unseen for a while, or is first seen in its middle; and the same where the device is known to have seen nothing.
pub(super) const GAP_OPENS: f32 = 14.0;
pub(super) const GAP_OPENS_WHEN_BLIND: f32 = 5.0;
/// That it then misses another ply.
pub(super) const PLY_WHEN_BLIND: f32 = 0.6;
/// In a gap a piece moves; it moves once more; it is captured; or one comes that no play could bring.
pub(crate) const MOVED: f32 = 2.5;
pub(crate) const MOVED_AGAIN: f32 = 0.9;
pub(crate) const CAPTURED: f32 = 3.0;
pub(crate) const EXTRA_PIECE: f32 = 11.0;
/// The share of those costs that is left once the idle board has paid for each change.
pub(crate) const TRAVEL_ON_IDLE_BOARD: f32 = 0.3;
/// The most that one board has against a piece's role.
pub(crate) const MISNAMED: f32 = 3.5;

/// The odds that more was played where two plies lead from one board to the next; the same after nothing could
/// be seen; and the factor for each further ply.
pub(crate) const MORE_THAN_TWO_PLIES: f64 = 0.002;
pub(crate) const MORE_WHEN_BLIND: f64 = 0.01;
pub(crate) const MORE_FOR_EACH_PLY: f64 = 4.0;
/// The odds that a move is wrong if no board shows its piece landed, and the record breaks within so many plies.
pub(crate) const SUSPECT_ODDS: f64 = 0.3;
pub(crate) const SUSPECT_PLIES: usize = 16;
/// The same for any move after a gap, if no colours are told. The search holds too few of the possible namings to
/// find it from rivals; `accuracy --gaps` has about one such move in ten wrong.
pub(crate) const COLOURLESS_ODDS: f64 = 0.1;
/// The move prior knows little about the order of moves: it is flattened by this, and no order has lower odds.
pub(crate) const ORDER_TEMPERATURE: f32 = 1.5;
pub(crate) const LEAST_ORDER_ODDS: f64 = 0.025;

// From costs to what is written down.

/// A board has brought every move up to a position that it fits better by so many squares, of so many plies.
pub(crate) const FAR_BETTER_FIT: u32 = 4;
pub(crate) const LONGEST_CATCHING_UP: usize = 40;

/// A sensor is named as faulty once so many positions of a game have it wrong, and none right.
pub(crate) const FAULTY_PLIES: usize = 6;

/// A fix that costs this much more than the best reading is contradicted by the boards.
pub(crate) const CONTRADICTION: f32 = 16.0;
/// A game is shown as over once playing on costs this much more.
pub(crate) const SURELY_OVER: f32 = 5.0;
/// A piece that rests on a square for fewer seconds than this is only being carried past.
pub(crate) const PASSING_SECONDS: f32 = 1.0;
