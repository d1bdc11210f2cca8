//! Finding a game that was published among the boards that it came from.

use board_core::Setup;
use board_core::observation::Observation;
use game_record::{Game, RecordedMove, Status};
use move_recorder::Orientation;

use super::WholeGame;

impl WholeGame {
    /// Gives the moves of a game that came from PGN the numbers of the boards that showed them. Of several
    /// stretches that do, the first is taken. It says whether at least half of them were found.
    pub(crate) fn find_in(&mut self, boards: &[Observation]) -> bool {
        let later = self.plies().map(|ply| ply.after);
        let positions: Vec<_> = [self.start].into_iter().chain(later).collect();
        let starts = boards.iter().enumerate().filter(|(_, board)| shows(board, &self.start));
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
        self.game.first_board = boards[start].number;
        let mut next = numbers.iter().flatten().copied().max().unwrap_or(0);
        for (recorded, number) in self.game.moves.iter_mut().zip(numbers).rev() {
            next = number.unwrap_or(next);
            recorded.board = next;
        }
        true
    }

    /// Takes the parts after the break from another reading whose first part has the same moves.
    pub(crate) fn adopt_rest(&mut self, other: &Self) {
        let moves =
            |game: &Self| game.parts()[0].moves.iter().map(RecordedMove::mv).collect::<Vec<_>>();
        if self.status == Status::Broken && moves(self) == moves(other) {
            let rest = other.clone().closed();
            let rest = rest.parts().into_iter().skip(1).map(|part| part.into_owned());
            let rest: Vec<_> = rest.map(|part| Game { result: self.result, ..part }).collect();
            let first = Game { number: other.number, ..self.game.clone() };
            self.game = Game::joined([first.clone()].into_iter().chain(rest)).unwrap_or(first);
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
