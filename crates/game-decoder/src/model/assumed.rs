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

// The sensor.

/// That a piece is not seen, and that one is seen on an empty square.
pub(super) const MISSED: Guess = Guess { rate: 0.008, weight: 40.0 };
pub(super) const GHOST: Guess = Guess { rate: 0.002, weight: 40.0 };
/// That a piece is seen with another role, another colour, or both.
pub(super) const WRONG_ROLE: Guess = Guess { rate: 0.004, weight: 60.0 };
pub(super) const WRONG_COLOR: Guess = Guess { rate: 0.001, weight: 60.0 };
pub(super) const WRONG_PIECE: Guess = Guess { rate: 0.001, weight: 60.0 };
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
/// A misread that is this likely on its square says nothing about how long misreads last.
pub(super) const HABITUAL: f32 = 0.2;
/// The sightings without the habit that a square is credited with.
pub(super) const HABIT_WEIGHT: f32 = 2.0;
/// Counts are halved at these sizes, for the device and for a square, as light and contacts change.
pub(super) const DEVICE_MEMORY: f32 = 30_000.0;
pub(super) const SQUARE_MEMORY: f32 = 300.0;
/// A class that a recogniser scores below this adds nothing worth the time.
pub(super) const LEAST_SCORE: f32 = 0.004;

// Hands over the board.

/// That a square is covered, by how strongly the squares around it point to a hand; the ln of odds
/// from one level to the next; and the most that one square adds or takes away.
pub(super) const COVERED: [f32; 7] = [0.0005, 0.01, 0.05, 0.2, 0.5, 0.7, 0.8];
pub(super) const COVER_LEVEL_STEP: f32 = 2.0;
pub(super) const COVER_EVIDENCE: f32 = 4.0;
/// The odds that a hand comes over a patch; that it is then there on the next frame, at most; and
/// how many seconds it stays.
pub(super) const HAND_COMES: f32 = 0.001;
pub(super) const SUREST_HAND: f32 = 0.9;
pub(super) const STILL_COVERED_SECONDS: f32 = 0.7;
/// What it takes away that a square reads as the same piece again, which a hand seldom does.
pub(super) const STEADY_PIECE: f32 = 1.0;
pub(super) const COVERED_WEIGHT: f32 = 10.0;
/// The starting values above shrink if fewer than this share of squares turn out to be covered.
pub(super) const ANY_COVER: Guess = Guess { rate: 0.004, weight: 600.0 };
/// That a covered square reads as empty.
pub(super) const COVER_READS_EMPTY: f32 = 0.7;
/// A square that costs less than this is as good as right.
pub(crate) const NEGLIGIBLE: f32 = 0.3;
/// A square on which no class costs this much says nothing.
pub(super) const BLIND: f32 = 2.0;
/// A hand moves, so a reading no longer points to one after this many seconds.
pub(super) const HAND_SECONDS: f32 = 3.0;

// Hands on the pieces.

/// That a moving piece is seen lifted first, on a device that shows lifts at all.
pub(super) const LIFT_SEEN: Guess = Guess { rate: 0.7, weight: 2.0 };
/// A captured piece is taken to be seen lifted as often as a moving one, for this many captures;
/// and neither more often than this.
pub(super) const VICTIM_WEIGHT: f32 = 4.0;
pub(super) const SUREST_LIFT: f32 = 0.95;
/// What it adds that a piece which its square does not sense is picked up just now.
pub(super) const UNSENSED_LIFT: f32 = 3.0;
/// A piece stays lifted through another's move for this many frames after its square goes empty;
/// and at all for this many after something is put there.
pub(super) const LIFT_FRAMES: u8 = 6;
pub(super) const REFILL_FRAMES: u8 = 2;

// How long a disagreement lasts.

/// With no times: that a disagreement is still there on the next frame, and the bounds of that.
pub(super) const LASTS: Guess = Guess { rate: 0.45, weight: 6.0 };
pub(super) const LASTS_AT_LEAST: f32 = 0.02;
pub(super) const LASTS_AT_MOST: f32 = 0.85;
/// A piece is more than lifted once its square has read as empty for this many seconds.
pub(super) const UNSEEN_SECONDS: f32 = 9.0;
/// It then pays only this share of the floor, as a piece that stands off centre can stay so for minutes.
pub(super) const UNSEEN_FLOOR: f32 = 0.5;
/// With no times, a frame is taken to last this many seconds.
pub(super) const UNTIMED_SECONDS: f32 = 2.0;
/// A wrong name that comes back within about this many seconds is the same one flickering.
pub(super) const MISNAMED_FLICKER_SECONDS: f32 = 8.0;
/// Frames closer together than this many seconds teach less, as they repeat each other.
pub(super) const INDEPENDENT_SECONDS: f32 = 0.5;
pub(super) const LEAST_LESSON: f32 = 0.1;

// The pace of play.

/// That a new frame shows a move; that it then shows a second; and then each further one.
pub(super) const MOVES: Guess = Guess { rate: 0.6, weight: 2.0 };
pub(super) const GAP: Guess = Guess { rate: 0.03, weight: 6.0 };
pub(super) const LONGER_GAP: Guess = Guess { rate: 0.15, weight: 6.0 };
/// How many frames it takes to trust the chance of a move at one age of the position.
pub(super) const AGE_WEIGHT: f32 = 8.0;
/// In video a move fits any of many frames, so it is no rarer than this; nor is a frame with none.
pub(super) const RAREST_MOVE: f32 = 0.08;
pub(super) const RAREST_STAY: f32 = 0.02;
/// The share of each move's thinking time in the game's pace.
pub(super) const PACE_SHARE: f32 = 0.15;
/// A pause is long after this many seconds, if it is also this many times the game's pace.
pub(super) const LONG_PAUSE_SECONDS: f32 = 300.0;
pub(super) const LONG_PAUSE_PACES: f32 = 20.0;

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
/// In a log of whole seconds: that a board has another time than the last; and the share of a
/// second that its boards are spread over.
pub(super) const TICKS: Guess = Guess { rate: 0.5, weight: 2.0 };
pub(super) const TICK_SHARE: f32 = 0.7;

/// Boards that are less than so many seconds apart were not seen so close together.
pub(super) const BURST_OF_BOARDS: f64 = 0.01;

// The clock.

/// That a press leaves the clock running for the side that is not to move.
pub(super) const WRONG_PRESS: Guess = Guess { rate: 0.007, weight: 3.0 };

// Mishaps of play.

/// What it adds that several plies go back between two frames, and not one by one.
pub(super) const TAKEBACK_AT_ONCE: f32 = 1.5;
/// Each doubling of a takeback's plies, and each ply.
pub(super) const TAKEBACK_DOUBLING: f32 = 1.0;
pub(super) const TAKEBACK_PLY: f32 = 0.1;
/// Each of its plies that leaves no trace on the board, and all of them at most.
pub(super) const TAKEBACK_OF_SHUFFLE: f32 = 2.5;
pub(super) const TAKEBACK_OF_SHUFFLES: f32 = 10.0;
/// People take moves back last first. In any other order it is more likely a repetition.
pub(super) const TAKEBACK_OUT_OF_ORDER: f32 = 4.0;
/// After a long pause, going back is more likely analysis.
pub(super) const TAKEBACK_AFTER_PAUSE: f32 = 7.0;
/// The saving if its piece was seen lifted, and so is no chance misread.
pub(super) const ILLEGAL_MOVE_SEEN: f32 = 3.0;
/// Most illegal moves are noticed before the reply.
pub(super) const ILLEGAL_MOVE_PUT_RIGHT: f32 = 0.3;
/// A move by the other side that leaves a king in check, after an illegal move that did.
pub(super) const REPLY_TO_ILLEGAL_CHECK: f32 = 5.0;
/// A player moves again, or moves the other side's piece as it may not move.
pub(super) const SECOND_MOVE: f32 = 8.0;
pub(super) const TURN_ROUND: f32 = 12.0;

// The board between games.

/// What it adds to say which piece is put where it does not start.
pub(super) const WHICH_PIECE: f32 = 3.0;
/// What it adds that a piece takes another's place.
pub(super) const REPLACED: f32 = 3.0;
/// All the pieces are swept off between two frames.
pub(super) const SWEEP: f32 = 4.0;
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
pub(super) const BEGINS_IDLE: f32 = 24.0;
pub(super) const BEGINS_WITH_SET_UP: f32 = 20.0;
/// The first game is a set-up that is made on the board.
pub(super) const SET_UP: f32 = 14.0;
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
/// A game ends while its clock is stopped.
pub(super) const END_ON_STOPPED_CLOCK: f32 = 1.0;
/// Pieces that are set up and then rearranged were no game.
pub(super) const END_BEFORE_A_MOVE: f32 = 2.0;
/// The extra cost of a short game has mostly gone after so many plies.
pub(super) const SHORT_GAME_PLIES: f32 = 6.0;
/// People shake hands before they tidy up, which takes longer than this many seconds.
pub(super) const HANDSHAKE_SECONDS: f32 = 2.0;

/// The refund for seeing a signal at all, which makes a later one replace an earlier.
pub(super) const SIGNAL: f32 = 0.5;
/// How far from the likeliest board a signal may be.
pub(super) const SIGNAL_MISFIT: f32 = 6.0;

/// The pieces go on moving after the game: after a long pause, and after a mate or a stopped clock.
pub(super) const ANALYSIS_AFTER_PAUSE: f32 = 4.0;
pub(super) const ANALYSIS_AFTER_RESULT: f32 = 1.0;
/// Analysis is shorter than a game, and goes back all the time.
pub(super) const ANALYSIS_TAKEBACK: f32 = 2.5;
/// Analysis of a position that the game never had.
pub(super) const ANALYSIS_SET_UP: f32 = 14.0;

/// Play goes on after all, from a position that the game never had, which breaks it. This includes what
/// the end had cost.
pub(super) const BREAK: f32 = 22.0;
/// An interruption of up to so many changes is a glitch, however much of the board it takes.
pub(super) const BRIEF_CHANGES: u32 = 1;
pub(super) const BRIEF_INTERRUPTION: f32 = 3.0;
/// What it adds to going on that there was a signal, or a mate.
pub(super) const DESPITE_SIGNAL: f32 = 8.0;
pub(super) const DESPITE_MATE: f32 = 20.0;
/// What it adds to a gap that the game was said to be over. It outweighs an end and a late start together.
pub(super) const DESPITE_WORD: f32 = 35.0;

// Gaps.

/// Play goes on unseen for a while; and the same where the device is known to have seen nothing.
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
/// The move prior knows little about the order of moves: it is flattened by this, and no order has lower odds.
pub(crate) const ORDER_TEMPERATURE: f32 = 1.5;
pub(crate) const LEAST_ORDER_ODDS: f64 = 0.025;

// From costs to what is written down.

/// A board has brought every move up to a position that it fits better by so many squares, of so many plies.
pub(crate) const FAR_BETTER_FIT: u32 = 4;
pub(crate) const LONGEST_CATCHING_UP: usize = 40;
/// A result is given while the last board stands. The odds that its move was not played fall by this.
pub(crate) const UNPLAYED_AT_RESULT: f64 = 0.03;

/// A sensor is named as faulty once so many positions of a game have it wrong, and none right.
pub(crate) const FAULTY_PLIES: usize = 6;

/// A fix that costs this much more than the best reading is contradicted by the boards.
pub(crate) const CONTRADICTION: f32 = 16.0;
/// A game is shown as over once playing on costs this much more.
pub(crate) const SURELY_OVER: f32 = 5.0;
/// A piece that rests on a square for fewer seconds than this is only being carried past.
pub(crate) const PASSING_SECONDS: f32 = 1.0;
