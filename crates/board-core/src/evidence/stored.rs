//! The form in which serde stores evidence. Squares run from a8 to h1, and numbers are sixteenths of ln.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::scores::squares_as_written;
use super::{Cell, Evidence, NEVER};

#[derive(Deserialize, Serialize)]
struct Stored {
    /// The symbols of the cells that have a chance anywhere.
    cells: String,
    /// For each square, how far each of those is below its best. 255 is no chance.
    costs: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    changes: Vec<i8>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    may_be_mirrored: bool,
}

impl Serialize for Evidence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_chance = |cell: &Cell| self.costs.iter().any(|costs| costs[cell.index()] != NEVER);
        let cells: Vec<_> = Cell::ALL.into_iter().filter(has_chance).collect();
        let mut stored = Stored {
            cells: cells.iter().map(|cell| cell.symbol()).collect(),
            costs: Vec::new(),
            changes: Vec::new(),
            may_be_mirrored: self.may_be_mirrored,
        };
        for square in squares_as_written() {
            stored.costs.extend(cells.iter().map(|cell| self.costs[square.index()][cell.index()]));
            stored.changes.push(self.changes[square.index()]);
        }
        if self.changes == [0; 64] {
            stored.changes.clear();
        }
        stored.serialize(serializer)
    }
}

impl Stored {
    fn load(self) -> Option<Evidence> {
        let cell = |symbol| Cell::ALL.into_iter().find(|cell| cell.symbol() == symbol);
        let cells: Vec<_> = self.cells.chars().map(cell).collect::<Option<_>>()?;
        if cells.is_empty()
            || self.costs.len() != 64 * cells.len()
            || ![0, 64].contains(&self.changes.len())
        {
            return None;
        }
        let mut evidence = Evidence {
            costs: [[NEVER; Cell::ALL.len()]; 64],
            changes: [0; 64],
            may_be_mirrored: self.may_be_mirrored,
        };
        for (square, costs) in squares_as_written().zip(self.costs.chunks(cells.len())) {
            for (cell, &cost) in cells.iter().zip(costs) {
                evidence.costs[square.index()][cell.index()] = cost;
            }
        }
        for (square, change) in squares_as_written().zip(self.changes) {
            evidence.changes[square.index()] = change;
        }
        evidence.costs.iter().all(|costs| costs.contains(&0)).then_some(evidence)
    }
}

impl<'de> Deserialize<'de> for Evidence {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expected =
            "expected a cost for each cell on each of 64 squares, and a 0 on each square";
        Stored::deserialize(deserializer)?.load().ok_or_else(|| de::Error::custom(expected))
    }
}
