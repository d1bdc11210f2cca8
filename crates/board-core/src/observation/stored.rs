//! The form in which serde stores an observation: its cells.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Observation;
use crate::evidence::Cell;

#[derive(Deserialize, Serialize)]
struct Stored {
    squares: String,
}

fn cell(symbol: char) -> Option<Cell> {
    Cell::ALL.into_iter().find(|cell| cell.symbol() == symbol)
}

impl Serialize for Observation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { squares: self.squares() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Observation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::deserialize(deserializer)?;
        let cells: Option<Vec<_>> = stored.squares.chars().map(cell).collect();
        match cells {
            Some(cells) if cells.len() == 64 => {
                Ok(Self::from_cells(|square| cells[square.flip_vertical().index()]))
            }
            _ => Err(de::Error::custom("expected a symbol for each of 64 squares")),
        }
    }
}
