//! How a device misreads squares: as a whole, piece by piece, and square by square.

use board_core::Square;
use board_core::evidence::Cell;

use super::assumed::{self, Guess};
use super::rate::Rate;
use crate::class::{CLASSES, EMPTY, class_of, piece_of};

/// A number for each class.
pub(crate) type Row = [f32; CLASSES];

const PIECES: f32 = 12.0;
const OTHER_ROLES: f32 = 5.0;

/// What has been learned of a device. Squares and colours are as the device writes them.
#[derive(Clone, Debug)]
pub(super) struct Sensor {
    missed: Rate,
    ghosts: Rate,
    wrong_role: Rate,
    wrong_color: Rate,
    wrong_piece: Rate,
    /// How often each class was named as each piece.
    named: [Row; CLASSES],
    squares: Vec<Habits>,
    usual: Usual,
}

/// The counts of one square.
#[derive(Clone, Debug, Default)]
struct Habits {
    missed: Rate,
    ghosts: Rate,
    /// How often each class was named as any piece.
    named: Row,
    confusions: Vec<Confusion>,
}

#[derive(Clone, Copy, Debug)]
struct Confusion {
    truth: u8,
    read: u8,
    count: f32,
}

/// The probabilities on a square with no habits.
#[derive(Clone, Debug, Default)]
struct Usual {
    missed: f32,
    ghost: f32,
    wrong_color: f32,
    /// For each piece that is read: how likely each class is to be named so, if it is seen.
    naming: [Row; CLASSES],
}

impl Default for Sensor {
    fn default() -> Self {
        let mut sensor = Self {
            missed: Rate::default(),
            ghosts: Rate::default(),
            wrong_role: Rate::default(),
            wrong_color: Rate::default(),
            wrong_piece: Rate::default(),
            named: Default::default(),
            squares: vec![Habits::default(); 64],
            usual: Usual::default(),
        };
        sensor.estimate(1.0);
        sensor
    }
}

impl Sensor {
    /// For each class, the probability that an uncovered square that holds it reads as `cell`.
    #[inline]
    pub(super) fn likelihood(&self, square: Square, cell: Cell) -> Row {
        let habits = &self.squares[square.index()];
        let missed = habits.missed.habit(self.usual.missed);
        let ghost = habits.ghosts.habit(self.usual.ghost);
        let mut row = match cell {
            Cell::Unknown => return [1.0; CLASSES],
            Cell::Empty => {
                let mut row = [missed; CLASSES];
                row[EMPTY] = 1.0 - ghost;
                return row;
            }
            Cell::Occupied => [1.0; CLASSES],
            Cell::Color(color) => std::array::from_fn(|class| match piece_of(class) {
                Some(piece) if piece.color == color => 1.0 - self.usual.wrong_color,
                Some(_) => self.usual.wrong_color,
                None => 0.5,
            }),
            Cell::Piece(piece) => self.naming(habits, class_of(Some(piece))),
        };
        row[EMPTY] *= ghost;
        row[EMPTY + 1..].iter_mut().for_each(|chance| *chance *= 1.0 - missed);
        row
    }

    #[inline]
    fn naming(&self, habits: &Habits, read: usize) -> Row {
        let mut row = self.usual.naming[read];
        for confusion in &habits.confusions {
            if usize::from(confusion.read) == read {
                let truth = usize::from(confusion.truth);
                let rate = Rate { events: confusion.count, chances: habits.named[truth] };
                row[truth] = rate.habit(row[truth]);
            }
        }
        row
    }

    /// Counts that a square with the class `truth` read as `cell`. An error counts against
    /// the device as a whole only so far as it is `news`.
    pub(super) fn count(
        &mut self,
        square: Square,
        truth: usize,
        cell: Cell,
        weight: f32,
        news: f32,
    ) {
        if cell == Cell::Unknown {
            return;
        }
        let habits = &mut self.squares[square.index()];
        let is_seen = cell != Cell::Empty;
        let (of_device, of_square) = match truth {
            EMPTY => (&mut self.ghosts, &mut habits.ghosts),
            _ => (&mut self.missed, &mut habits.missed),
        };
        let is_wrong = f32::from(is_seen == (truth == EMPTY));
        of_device.add(is_wrong * news, weight);
        of_square.add(is_wrong, weight);
        of_square.fade(assumed::SQUARE_MEMORY);

        match (piece_of(truth), cell) {
            (Some(piece), Cell::Color(color)) => {
                self.wrong_color.add(f32::from(piece.color != color), weight);
            }
            (Some(piece), Cell::Piece(read)) => {
                let other_role = piece.role != read.role;
                let other_color = piece.color != read.color;
                self.wrong_role.add(f32::from(other_role && !other_color), weight);
                self.wrong_color.add(f32::from(other_color && !other_role), weight);
                self.wrong_piece.add(f32::from(other_role && other_color), weight);
            }
            _ => {}
        }
        if let Cell::Piece(read) = cell {
            let read = class_of(Some(read));
            self.named[truth][read] += weight;
            habits.count_naming(truth, read, weight);
        }
    }

    /// Works out the probabilities from the counts so far, for a device that shows this share of
    /// the moving pieces `lifted`.
    pub(super) fn estimate(&mut self, lifted: f32) {
        let handling = (lifted / assumed::LIFT_SEEN.rate).clamp(assumed::LEAST_HANDLING, 1.0);
        let estimate = |rate: &mut Rate, guess: Guess, least: f32| {
            rate.fade(assumed::DEVICE_MEMORY);
            rate.estimate(guess).clamp(least, assumed::COMMONEST_ERROR)
        };
        self.usual.missed =
            estimate(&mut self.missed, assumed::MISSED, handling * assumed::RAREST_MISS);
        self.usual.ghost =
            estimate(&mut self.ghosts, assumed::GHOST, handling * assumed::RAREST_STRAY);
        let role = estimate(&mut self.wrong_role, assumed::WRONG_ROLE, assumed::RAREST_STRAY);
        let color = estimate(&mut self.wrong_color, assumed::WRONG_COLOR, assumed::RAREST_STRAY);
        let both = estimate(&mut self.wrong_piece, assumed::WRONG_PIECE, assumed::RAREST_STRAY);
        self.usual.wrong_color = color;

        for (truth, named) in self.named.iter_mut().enumerate() {
            if named.iter().sum::<f32>() > assumed::DEVICE_MEMORY {
                *named = named.map(|count| count / 2.0);
            }
            let chances = named.iter().sum();
            for (read, &events) in named.iter().enumerate().skip(EMPTY + 1) {
                let rate = match piece_of(truth).zip(piece_of(read)) {
                    None => 1.0 / PIECES,
                    Some((piece, read)) if piece == read => 1.0 - role - color - both,
                    Some((piece, read)) if piece.color == read.color => role / OTHER_ROLES,
                    Some((piece, read)) if piece.role == read.role => color,
                    Some(_) => both / OTHER_ROLES,
                };
                let guess = Guess { rate, weight: assumed::CONFUSION_WEIGHT };
                let chance = Rate { events, chances }.estimate(guess);
                self.usual.naming[read][truth] = chance.max(assumed::RAREST_STRAY / OTHER_ROLES);
            }
        }
    }
}

impl Habits {
    fn count_naming(&mut self, truth: usize, read: usize, weight: f32) {
        self.named[truth] += weight;
        let pair = (truth as u8, read as u8);
        if truth != read {
            match self.confusions.iter_mut().find(|known| (known.truth, known.read) == pair) {
                Some(known) => known.count += weight,
                None => {
                    self.confusions.push(Confusion { truth: pair.0, read: pair.1, count: weight })
                }
            }
        }
        if self.named[truth] > assumed::SQUARE_MEMORY {
            self.named[truth] /= 2.0;
            for confusion in self.confusions.iter_mut().filter(|known| known.truth == pair.0) {
                confusion.count /= 2.0;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use board_core::Piece;

    use super::*;

    #[test]
    fn a_habit_stays_on_its_square() {
        let [pawn, bishop] = ['P', 'B'].map(|letter| Piece::from_char(letter).unwrap());
        let truth = class_of(Some(pawn));
        let mut sensor = Sensor::default();
        for _ in 0..40 {
            for square in Square::ALL {
                let read = if square == Square::C2 { bishop } else { pawn };
                sensor.count(square, truth, Cell::Piece(read), 1.0, 1.0);
            }
        }
        sensor.estimate(0.0);
        let as_bishop = |square| sensor.likelihood(square, Cell::Piece(bishop))[truth];
        assert!(as_bishop(Square::C2) > 0.8);
        assert!(as_bishop(Square::D2) < 0.02);
    }
}
