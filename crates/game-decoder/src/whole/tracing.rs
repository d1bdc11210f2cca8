//! Finding a game that was published among the boards that it came from.

use board_core::Setup;
use board_core::observation::Observation;
use game_record::{RecordedMove, Status};

use super::WholeGame;
use crate::Orientation;

impl WholeGame {
    /// Gives the moves of a game that came from PGN the numbers of the boards that showed them. Of several
    /// stretches that do, the first is taken. It says whether at least half of them were found.
    pub fn find_in(&mut self, boards: &[Observation]) -> bool {
        let positions = self.first.positions();
        let starts = boards.iter().enumerate().filter(|(_, board)| shows(board, &self.first.start));
        let mut starts: Vec<_> = starts.map(|(index, _)| index).collect();
        starts.push(0);
        let found = starts.iter().map(|&start| (start, trace(&positions, &boards[start..])));
        let count = |numbers: &[Option<u64>]| numbers.iter().flatten().count();
        let Some((start, numbers)) =
            found.min_by_key(|(_, numbers)| std::cmp::Reverse(count(numbers)))
        else {
            return false;
        };
        if count(&numbers) == 0 || 2 * count(&numbers) < numbers.len() {
            return false;
        }
        self.first.first_board = boards[start].number;
        let mut next = numbers.iter().flatten().copied().max().unwrap_or(0);
        for (recorded, number) in self.first.moves.iter_mut().zip(numbers).rev() {
            next = number.unwrap_or(next);
            recorded.board = next;
        }
        true
    }

    /// Takes the parts after the break from another reading whose first part has the same moves.
    pub fn adopt_rest(&mut self, other: &Self) {
        let moves = |game: &Self| game.first.moves.iter().map(RecordedMove::mv).collect::<Vec<_>>();
        if self.first.status == Status::Broken && moves(self) == moves(other) {
            self.first.number = other.first.number;
            self.rest = other.clone().closed().rest;
            self.rest.iter_mut().for_each(|part| part.result = self.first.result);
        }
    }
}

/// Whether a board shows a position, from either side.
pub(super) fn shows(board: &Observation, position: &Setup) -> bool {
    let turned = || Orientation::BLACK.correct(&board.cells);
    board.cells.unknown.len() < 8
        && (board.cells.misfits(&position.placement).is_empty()
            || turned().misfits(&position.placement).is_empty())
}

/// For each position after the first, the number of the board that shows it. It stops at the next start.
fn trace(positions: &[Setup], boards: &[Observation]) -> Vec<Option<u64>> {
    let mut numbers = vec![None; positions.len().saturating_sub(1)];
    let mut found = 0;
    for board in boards.iter().skip(1) {
        match positions[found + 1..].iter().position(|position| shows(board, position)) {
            Some(skipped) if !shows(board, &positions[found]) => {
                found += skipped + 1;
                numbers[found - 1] = Some(board.number);
            }
            _ if shows(board, &positions[0]) => break,
            _ => {}
        }
    }
    numbers
}
