//! How a device misreads squares: as a whole, piece by piece, and square by square.

use board_core::Square;
use board_core::evidence::Cell;
use wide::f32x16;

use super::assumed::{self, Guess};
use super::rate::{self, Rate};
use super::reading::Reading;
use super::row::Row;
use crate::class::{CLASSES, EMPTY, piece_of};

const PIECES: f32 = 12.0;
const OTHER_ROLES: f32 = 5.0;

/// What has been learned of a device. Squares and colours are as the device writes them.
#[derive(Clone, Debug)]
pub(super) struct Sensor {
    missed: Rate,
    ghosts: Rate,
    /// How often each class was seen as each cell.
    seen_as: [f32x16; CLASSES],
    squares: Vec<Habits>,
    usual: Usual,
}

/// The counts of one square.
#[derive(Clone, Debug, Default)]
struct Habits {
    missed: Rate,
    ghosts: Rate,
    /// How often each class was seen there.
    seen: [f32; CLASSES],
    confusions: Vec<Confusion>,
}

/// A class that has been misnamed on a square.
#[derive(Clone, Copy, Debug)]
struct Confusion {
    truth: usize,
    /// How often it was seen as each other piece, and how much likelier than usual that makes each.
    counts: f32x16,
    excess: f32x16,
}

/// The probabilities on a square with no habits.
#[derive(Clone, Debug, Default)]
struct Usual {
    missed: f32,
    ghost: f32,
    /// That a class is seen as a cell, if it is seen at all: by the class, and by the cell.
    by_class: [f32x16; CLASSES],
    by_cell: [Row; 16],
}

/// How a cell that shows a piece stands to the truth.
#[derive(Clone, Copy)]
enum Match {
    Right,
    WrongRole,
    WrongColor,
    WrongPiece,
}

/// For each class and each way to match it, a 1 at the cells that name a piece so.
const MATCHES: [[f32x16; 4]; CLASSES] = {
    let mut all = [[f32x16::ZERO; 4]; CLASSES];
    let mut truth = 0;
    while truth < 12 {
        let mut cells = [[0.0; 16]; 4];
        let mut read = 0;
        while read < 12 {
            cells[(truth % 6 != read % 6) as usize + 2 * (truth / 6 != read / 6) as usize]
                [1 + read] = 1.0;
            read += 1;
        }
        all[1 + truth] = [
            f32x16::from_array(cells[0]),
            f32x16::from_array(cells[1]),
            f32x16::from_array(cells[2]),
            f32x16::from_array(cells[3]),
        ];
        truth += 1;
    }
    all
};

/// A 1 at each cell that names a piece.
const NAMED: f32x16 =
    f32x16::from_array([0., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 1., 0., 0., 0.]);

impl Default for Sensor {
    fn default() -> Self {
        let mut sensor = Self {
            missed: Rate::default(),
            ghosts: Rate::default(),
            seen_as: Default::default(),
            squares: vec![Habits::default(); 64],
            usual: Usual::default(),
        };
        sensor.estimate(1.0);
        sensor
    }
}

impl Sensor {
    /// For each class, the probability that an uncovered square that holds it has this reading.
    #[inline(always)]
    pub(super) fn likelihood(&self, square: Square, reading: &Reading) -> Row {
        let habits = &self.squares[square.index()];
        let missed = habits.missed.habit(self.usual.missed);
        let ghost = habits.ghosts.habit(self.usual.ghost);
        let mut if_seen = Row::default();
        reading.each_seen(|cell, chance| if_seen += self.usual.by_cell[cell] * chance);
        for confusion in &habits.confusions {
            if_seen[confusion.truth] += (confusion.excess * reading.seen).reduce_add();
        }
        if_seen * Row::of(ghost, 1.0 - missed)
            + Row::of(1.0 - ghost, missed) * reading.empty
            + reading.unknown
    }

    /// Counts that a square with the class `truth` had a reading. An error counts against
    /// the device as a whole only so far as it is `news`.
    #[inline(always)]
    pub(super) fn count(
        &mut self,
        square: Square,
        truth: usize,
        reading: &Reading,
        weight: f32,
        news: f32,
    ) {
        let habits = &mut self.squares[square.index()];
        let (of_device, of_square, wrong) = match truth {
            EMPTY => (&mut self.ghosts, &mut habits.ghosts, reading.full),
            _ => (&mut self.missed, &mut habits.missed, reading.empty),
        };
        let chances = weight * (1.0 - reading.unknown);
        of_device.add(weight * wrong * news, chances);
        of_square.add(weight * wrong, chances);
        of_square.fade(assumed::SQUARE_MEMORY);
        if reading.full > 0.0 {
            self.seen_as[truth] += reading.seen * weight;
            habits.count_names(truth, reading.seen * NAMED * weight, self.usual.by_class[truth]);
        }
    }

    /// Works out the probabilities from the counts so far, for a device that shows this share of
    /// the moving pieces `lifted`.
    pub(super) fn estimate(&mut self, lifted: f32) {
        let handling = (lifted / assumed::LIFT_SEEN.rate).clamp(assumed::LEAST_HANDLING, 1.0);
        let estimate = |rate: Rate, guess: Guess, least: f32| {
            rate.estimate(guess).clamp(least, assumed::COMMONEST_ERROR)
        };
        self.missed.fade(assumed::DEVICE_MEMORY);
        self.ghosts.fade(assumed::DEVICE_MEMORY);
        self.usual.missed = estimate(self.missed, assumed::MISSED, handling * assumed::RAREST_MISS);
        self.usual.ghost = estimate(self.ghosts, assumed::GHOST, handling * assumed::RAREST_STRAY);

        let [role, color, both] = self.misnamings();
        let role = estimate(role, assumed::WRONG_ROLE, assumed::RAREST_STRAY);
        let color = estimate(color, assumed::WRONG_COLOR, assumed::RAREST_STRAY);
        let both = estimate(both, assumed::WRONG_COLOR, assumed::RAREST_STRAY);
        for (truth, counts) in self.seen_as.iter().enumerate() {
            let like = |how: Match| MATCHES[truth][how as usize];
            let guess = match truth {
                EMPTY => NAMED / PIECES,
                _ => {
                    like(Match::Right) * (1.0 - role - color - both)
                        + like(Match::WrongRole) * (role / OTHER_ROLES)
                        + like(Match::WrongColor) * color
                        + like(Match::WrongPiece) * (both / OTHER_ROLES)
                }
            };
            let chances = (*counts * NAMED).reduce_add() + assumed::CONFUSION_WEIGHT;
            let named = (*counts + guess * assumed::CONFUSION_WEIGHT) / chances;
            let mut cells =
                named.fast_max(f32x16::splat(assumed::RAREST_STRAY / OTHER_ROLES)).to_array();
            for side in board_core::Color::ALL {
                cells[Cell::Color(side).index()] = match piece_of(truth) {
                    Some(piece) if piece.color == side => 1.0 - color,
                    Some(_) => color,
                    None => 0.5,
                };
            }
            cells[Cell::Occupied.index()] = 1.0;
            self.usual.by_class[truth] = cells.into();
            for (row, chance) in self.usual.by_cell.iter_mut().zip(cells) {
                row[truth] = chance;
            }
        }
    }

    /// How often a piece has been seen with another role, another colour, and both. It lets old counts fade.
    fn misnamings(&mut self) -> [Rate; 3] {
        let mut sums = [f32x16::ZERO; 4];
        let mut vague = Rate::default();
        for (truth, counts) in self.seen_as.iter().enumerate() {
            let Some(piece) = piece_of(truth) else { continue };
            for (sum, cells) in sums.iter_mut().zip(MATCHES[truth]) {
                *sum += *counts * cells;
            }
            let as_color = |side| counts.as_array()[Cell::Color(side).index()];
            vague.add(as_color(!piece.color), as_color(!piece.color) + as_color(piece.color));
        }
        let [right, role, color, both] = sums.map(f32x16::reduce_add);
        let chances = right + role + color + both;
        if chances + vague.chances > assumed::DEVICE_MEMORY {
            self.seen_as.iter_mut().for_each(|counts| *counts *= f32x16::HALF);
        }
        vague.add(color, chances);
        [Rate { events: role, chances }, vague, Rate { events: both, chances }]
    }
}

impl Habits {
    /// Counts the names that a class was given, which it has with the `usual` chances on other squares.
    #[inline(always)]
    fn count_names(&mut self, truth: usize, names: f32x16, usual: f32x16) {
        let wrong = names * (NAMED - MATCHES[truth][Match::Right as usize]);
        let seen = &mut self.seen[truth];
        *seen += names.reduce_add();
        let kept = if *seen > assumed::SQUARE_MEMORY { 0.5 } else { 1.0 };
        *seen *= kept;
        let index = match self.confusions.iter().position(|known| known.truth == truth) {
            Some(index) => index,
            None if wrong == f32x16::ZERO => return,
            None => {
                self.confusions.push(Confusion {
                    truth,
                    counts: f32x16::ZERO,
                    excess: f32x16::ZERO,
                });
                self.confusions.len() - 1
            }
        };
        let confusion = &mut self.confusions[index];
        confusion.counts = (confusion.counts + wrong) * kept;
        confusion.excess = rate::excesses(confusion.counts, *seen, usual);
    }
}

#[cfg(test)]
mod tests {
    use board_core::Piece;

    use super::*;
    use crate::class::class_of;

    #[test]
    fn a_habit_stays_on_its_square() {
        let [pawn, bishop] = ['P', 'B'].map(|letter| Piece::from_char(letter).unwrap());
        let truth = class_of(Some(pawn));
        let mut sensor = Sensor::default();
        for _ in 0..40 {
            for square in Square::ALL {
                let read = if square == Square::C2 { bishop } else { pawn };
                sensor.count(square, truth, &Cell::Piece(read).into(), 1.0, 1.0);
            }
        }
        sensor.estimate(0.0);
        let as_bishop = |square| sensor.likelihood(square, &Cell::Piece(bishop).into())[truth];
        assert!(as_bishop(Square::C2) > 0.8);
        assert!(as_bishop(Square::D2) < 0.02);
    }
}
