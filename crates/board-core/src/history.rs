//! A game as a search needs it: its positions, and the draws that depend on them.

use crate::{Draw, FenError, Move, MoveError, Outcome, Position, Rules, Standard, State};

/// Why the `position` command of UCI gives no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HistoryError {
    /// It names no valid start.
    #[error("the start is neither `startpos` nor `fen` and a valid FEN: {0}")]
    Start(#[from] FenError),
    /// The move of this ply, counted from 1, cannot be played.
    #[error("ply {0} cannot be played: {1}")]
    Move(usize, MoveError),
}

/// The positions of a game.
///
/// ```
/// use board_core::{Draw, History, Position, Standard};
///
/// let mut position = Position::<Standard>::initial();
/// let mut history = History::new(position);
/// for san in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
///     position.play(position.parse_move(san)?)?;
///     history.push(position);
/// }
/// assert_eq!((history.repetitions(), history.draw()), (3, Some(Draw::Repetition)));
/// assert_eq!(history.outcome().unwrap().to_string(), "1/2-1/2");
/// assert_eq!((history.pop(), history.outcome()), (Some(position), None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct History<R: Rules = Standard> {
    current: Position<R>,
    earlier: Vec<Position<R>>,
}

impl<R: Rules> History<R> {
    /// A game that starts here.
    pub fn new(start: Position<R>) -> Self {
        Self { current: start, earlier: Vec::new() }
    }

    /// The game that the `position` command of UCI describes. The word `position` may be left off.
    ///
    /// ```
    /// use board_core::{History, HistoryError, Standard};
    ///
    /// let history = History::<Standard>::from_uci("position startpos moves g1f3 g8f6 f3g1 f6g8")?;
    /// assert_eq!(history.repetitions(), 2);
    /// let refused = History::<Standard>::from_uci("fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves e1g1 e8f8");
    /// assert!(matches!(refused, Err(HistoryError::Move(2, _))));
    /// # Ok::<(), HistoryError>(())
    /// ```
    pub fn from_uci(command: &str) -> Result<Self, HistoryError> {
        let mut words =
            command.split_whitespace().skip_while(|word| matches!(*word, "position" | "fen"));
        let start: Vec<_> = words.by_ref().take_while(|&word| word != "moves").collect();
        let start =
            if start == ["startpos"] { Position::initial() } else { start.join(" ").parse()? };
        let mut history = Self::new(start);
        for (word, ply) in words.zip(1..) {
            let mv = history.current.parse_move(word);
            history.play_unchecked(mv.map_err(|error| HistoryError::Move(ply, error))?);
        }
        Ok(history)
    }

    /// Makes a move that was found in the latest position, without checking it again.
    #[inline]
    pub fn play_unchecked(&mut self, mv: Move) {
        self.earlier.push(self.current);
        self.current.play_unchecked(mv);
    }

    /// Adds the position after a move.
    #[inline]
    pub fn push(&mut self, position: Position<R>) {
        self.earlier.push(std::mem::replace(&mut self.current, position));
    }

    /// Takes the last move back, and returns the position that it had led to. The start stays.
    #[inline]
    pub fn pop(&mut self) -> Option<Position<R>> {
        Some(std::mem::replace(&mut self.current, self.earlier.pop()?))
    }

    /// The latest position.
    pub fn current(&self) -> &Position<R> {
        &self.current
    }

    /// How often the latest position has stood, this time included.
    pub fn repetitions(&self) -> usize {
        let reversible = self.earlier.iter().rev().take(self.current.halfmove_clock() as usize);
        1 + reversible.filter(|&earlier| *earlier == self.current).count()
    }

    /// How the game has ended, if a draw is claimed as soon as it can be.
    pub fn outcome(&self) -> Option<Outcome> {
        self.current.outcome().or_else(|| self.draw().map(Outcome::Draw))
    }

    /// The first ground for a draw that holds now. A game that is over has none.
    pub fn draw(&self) -> Option<Draw> {
        if self.current.state() != State::Ongoing {
            None
        } else if self.current.is_insufficient_material() {
            Some(Draw::InsufficientMaterial)
        } else if self.repetitions() >= 3 {
            Some(Draw::Repetition)
        } else {
            (self.current.halfmove_clock() >= 100).then_some(Draw::FiftyMoves)
        }
    }
}
