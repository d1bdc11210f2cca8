//! All that is learned of a device and its players, and kept from game to game.

use board_core::evidence::Cell;
use board_core::{Bitboard, Move, Square};

use super::Costs;
use super::assumed::{self, Guess};
use super::cover::{self, Cover, CoverLevels};
use super::proof::Proof;
use super::rate::{Rate, cost_of};
use super::reading::Reading;
use super::rhythm::Rhythm;
use super::row::Row;
use super::sensor::Sensor;
use super::table::Mailbox;
use super::timeline::Tempo;
use crate::Orientation;
use crate::class::{EMPTY, piece_of};

#[derive(Clone, Debug, Default)]
pub(crate) struct Device {
    pub(crate) costs: Costs,
    pub(super) proof: Proof,
    sensor: Sensor,
    cover: Cover,
    /// Whether each kind of disagreement is still there on the next frame.
    lasts: [Rate; Disagreement::ALL.len()],
    any_lifted: Rate,
    mover_lifted: Rate,
    victim_lifted: Rate,
    pub(super) rhythm: Rhythm,
    pub(super) wrong_presses: Rate,
    /// What tells its time, once a game has shown that.
    pub(crate) tempo: Option<Tempo>,
    /// How many frames' worth it has learned from.
    pub(crate) experience: f32,
}

/// How a reading differs from what is on its square.
#[derive(Clone, Copy, Debug)]
pub(super) enum Disagreement {
    Missed,
    /// A piece has been missed for several frames, or since it landed.
    Unseen,
    Stray,
    Misnamed,
}

impl Disagreement {
    pub(super) const ALL: [Self; 4] = [Self::Missed, Self::Unseen, Self::Stray, Self::Misnamed];

    /// The kind that any piece has on a square, by how the square reads.
    pub(super) fn of_piece(square: Square, seen: Bitboard, long_empty: Bitboard) -> Self {
        match (seen.contains(square), long_empty.contains(square)) {
            (true, _) => Self::Misnamed,
            (false, true) => Self::Unseen,
            (false, false) => Self::Missed,
        }
    }
}

/// A frame, with what the best reading says was on the board.
#[derive(Debug)]
pub(crate) struct Lesson<'a> {
    pub(crate) frame: &'a super::Frame,
    pub(crate) truth: Mailbox,
    pub(crate) view: Orientation,
    /// The moves that this frame brought, if it is of a game and not its first.
    pub(crate) moves: Option<&'a [Move]>,
    /// For how many boards the position before them had stood.
    pub(crate) age: u64,
    /// The squares of the moves that were under way, whose errors are not the device's.
    pub(crate) handled: Bitboard,
}

impl Device {
    /// A device of which nothing is known.
    pub(crate) fn new(costs: Costs) -> Self {
        Self { costs, ..Self::default() }
    }

    /// The same device, with all forgotten that was learned at another tempo.
    pub(crate) fn at(&self, tempo: Tempo) -> Self {
        Self { tempo: Some(tempo), proof: self.proof, ..Self::new(self.costs) }
    }

    /// Whether it gives far more frames for each move than that needs.
    pub(crate) fn is_lavish(&self) -> bool {
        self.tempo() == Tempo::Stamped && self.rhythm.frames_a_move() > assumed::LAVISH_FRAMES
    }

    pub(super) fn tempo(&self) -> Tempo {
        self.tempo.unwrap_or_default()
    }

    /// For each class, the probability of what a square shows if it is clear; and if it is covered.
    #[inline(always)]
    pub(super) fn likelihood(&self, square: Square, reading: &Reading) -> (Row, f32) {
        (self.sensor.likelihood(square, reading), cover::likelihood(reading))
    }

    pub(super) fn cover_chances(&self, cover_levels: &CoverLevels) -> [f32; 64] {
        let chances = self.cover.chances();
        cover_levels.map(|level| chances[usize::from(level)])
    }

    /// What it costs that a disagreement lasts for another frame of a log with no times.
    pub(super) fn lasting_cost(&self, kind: Disagreement) -> f32 {
        let mut guess = assumed::LASTS;
        if let Disagreement::Unseen = kind {
            // Where hands are seen, such a piece stands off centre until one puts it right.
            let [_, lifted, _] = self.lift_chances();
            guess.rate = self.lasts[Disagreement::Missed as usize].estimate(guess).max(lifted);
        }
        cost_of(self.lasts[kind as usize].estimate(guess).min(assumed::LASTS_AT_MOST))
    }

    /// The chances that a piece has just been missed: any piece, one that then moves, and one that
    /// is then captured. They are the same until the device is known to show lifts.
    pub(super) fn lift_chances(&self) -> [f32; 3] {
        let any = self.any_lifted.estimate(assumed::MISSED).max(assumed::RAREST_MISS);
        let mover = self.mover_lifted.either(any, assumed::LIFT_SEEN).min(assumed::NEARLY_ALWAYS);
        let victim =
            self.victim_lifted.estimate(Guess { rate: mover, weight: assumed::GUESS_WEIGHT });
        [any, mover, if mover > any { victim.clamp(any, assumed::NEARLY_ALWAYS) } else { any }]
    }

    pub(crate) fn learn(&mut self, lesson: &Lesson<'_>) {
        self.learn_squares(lesson);
        self.learn_moves(lesson);
        let [_, lifted, _] = self.lift_chances();
        self.sensor.estimate(lifted);
        self.experience += lesson.frame.weight;
    }

    fn learn_squares(&mut self, lesson: &Lesson<'_>) {
        let Lesson { frame, truth, view, handled, .. } = *lesson;
        let cover_chances = self.cover_chances(&frame.cover_levels);
        let was_moved: Bitboard =
            lesson.moves.into_iter().flatten().flat_map(|mv| [mv.from(), mv.to()]).collect();
        // Boards with no times may be far apart. If errors then last no more than by chance, one that
        // comes twice is two errors.
        let lasts = self.lasts[Disagreement::Missed as usize].estimate(assumed::LASTS);
        let by_chance = (1.0 - lasts) / (1.0 - self.any_lifted.estimate(assumed::MISSED));
        let repeated = match frame.time {
            Some(_) => assumed::REPEATED_ERROR,
            None => by_chance.clamp(assumed::REPEATED_ERROR, 1.0),
        };
        for meant in !handled {
            let square = view.written(meant);
            let class = usize::from(truth.0[square.index()]);
            let chance_of_cover = cover_chances[square.index()];

            let reading = Reading::of(&frame.board, square);
            let before = frame.before.get(square);
            let (clear, covered) = self.likelihood(square, &reading);
            let covered = chance_of_cover * covered;
            let covered = covered / (covered + (1.0 - chance_of_cover) * clear[class]);
            self.cover.count(frame.cover_levels[square.index()], covered, frame.weight);
            let is_long_empty = frame.long_empty.contains(square) && !was_moved.contains(meant);
            let was_wrong = (before == Cell::Empty) != (class == EMPTY);
            let news = match before {
                _ if was_moved.contains(meant) || !was_wrong => 1.0,
                Cell::Empty if is_long_empty => 0.0,
                _ if before == Cell::Empty || before == frame.board.cells.get(square) => repeated,
                _ => 1.0,
            };
            self.sensor.count(square, class, &reading, frame.weight * (1.0 - covered), news);

            if frame.index == 0 || was_moved.contains(meant) {
                continue;
            }
            if class != EMPTY && !is_long_empty {
                self.any_lifted.add(f32::from(before == Cell::Empty), 1.0);
                self.any_lifted.fade(assumed::DEVICE_MEMORY);
            }
            if !before.fits(piece_of(class)) {
                let kind = match (before, class) {
                    (Cell::Empty, _) if frame.long_empty.contains(square) => Disagreement::Unseen,
                    (Cell::Empty, _) => Disagreement::Missed,
                    (_, EMPTY) => Disagreement::Stray,
                    _ => Disagreement::Misnamed,
                };
                self.lasts[kind as usize].count(frame.board.cells.get(square) == before);
            }
        }
    }

    fn learn_moves(&mut self, lesson: &Lesson<'_>) {
        let Some(moves) = lesson.moves else { return };
        self.rhythm.count(moves.len(), lesson.age);
        if let [mv] = moves {
            let was_lifted =
                |square| lesson.frame.before.get(lesson.view.written(square)) == Cell::Empty;
            self.mover_lifted.count(was_lifted(mv.from()));
            if let Some(victim) = mv.captured_square() {
                self.victim_lifted.count(was_lifted(victim));
            }
        }
    }
}
