//! The table.

use std::fmt;

use crate::{MAX_CELLS, TableError};

/// What a table says to do. It displays as it is written: the square, or -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Entry {
    /// Go to this square.
    Warp(u32),
    /// Go back.
    Back,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Warp(square) => square.fmt(f),
            Self::Back => f.pad("-1"),
        }
    }
}

/// Entries row by row, with 0 for back. Two bytes each are enough for most tables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Cells {
    Narrow(Vec<u16>),
    Wide(Vec<u32>),
}

/// For each square and each move, where the walker goes. It parses from and displays as the text
/// of the exercise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    squares: u32,
    moves: usize,
    cells: Cells,
}

impl Table {
    /// A table with no rows yet. It takes no memory until they come.
    pub(crate) fn sized(squares: u64, moves: u64) -> Result<Self, TableError> {
        if squares.max(1).saturating_mul(moves.max(1)) > MAX_CELLS {
            return Err(TableError::TooLarge);
        }
        let cells = if squares <= u16::MAX.into() {
            Cells::Narrow(Vec::new())
        } else {
            Cells::Wide(Vec::new())
        };
        Ok(Self { squares: squares as u32, moves: moves as usize, cells })
    }

    /// Adds a row that has been checked.
    pub(crate) fn push_row(&mut self, row: &[u32]) -> Result<(), TableError> {
        fn append<T>(
            cells: &mut Vec<T>,
            row: &[u32],
            store: impl Fn(u32) -> T,
        ) -> Result<(), TableError> {
            let square = cells.len() / row.len().max(1) + 1;
            cells.try_reserve(row.len()).map_err(|_| TableError::OutOfMemory(square))?;
            cells.extend(row.iter().copied().map(store));
            Ok(())
        }
        match &mut self.cells {
            Cells::Narrow(cells) => append(cells, row, |cell| cell as u16),
            Cells::Wide(cells) => append(cells, row, |cell| cell),
        }
    }

    /// Builds a table from one row for each square. An entry is a square, from 1, or -1 for back.
    pub fn from_rows<Row: AsRef<[i32]>>(rows: &[Row]) -> Result<Self, TableError> {
        let expected = rows.first().ok_or(TableError::Empty)?.as_ref().len();
        let mut table = Self::sized(rows.len() as u64, expected as u64)?;
        for (row, square) in rows.iter().map(Row::as_ref).zip(1..) {
            if row.len() != expected {
                return Err(TableError::RowLength { square, found: row.len(), expected });
            }
            let cells = row.iter().map(|&entry| cell(entry.into(), table.squares));
            table.push_row(&cells.collect::<Result<Vec<_>, _>>()?)?;
        }
        Ok(table)
    }

    /// The number of squares.
    pub fn squares(&self) -> u32 {
        self.squares
    }

    /// The number of moves.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// The entry for a square and a move, both counted from 1.
    pub fn entry(&self, square: u32, number: usize) -> Option<Entry> {
        let column = number.checked_sub(1).filter(|&column| column < self.moves)?;
        let index =
            (square.checked_sub(1)? as usize).checked_mul(self.moves)?.checked_add(column)?;
        let cell = match &self.cells {
            Cells::Narrow(cells) => u32::from(*cells.get(index)?),
            Cells::Wide(cells) => *cells.get(index)?,
        };
        Some(if cell == 0 { Entry::Back } else { Entry::Warp(cell) })
    }
}

/// The cell that stores an entry.
pub(crate) fn cell(entry: i64, squares: u32) -> Result<u32, TableError> {
    match u32::try_from(entry) {
        Ok(square) if (1..=squares).contains(&square) => Ok(square),
        _ if entry == -1 => Ok(0),
        _ => Err(TableError::OutOfRange { target: entry.to_string(), squares }),
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.squares, self.moves)?;
        for square in 1..=self.squares {
            for number in 1..=self.moves {
                let Some(entry) = self.entry(square, number) else { return Ok(()) };
                write!(f, "{entry}{}", if number == self.moves { "\n" } else { " " })?;
            }
        }
        Ok(())
    }
}
