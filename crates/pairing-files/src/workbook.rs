//! Pairings in the sheets of an XLSX workbook.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::Cursor;

use boardwalk_text::MAX_SHEET;
use calamine::{Data, Reader, Xlsx};

use crate::Rows;
use crate::grid::{Grid, MOST_COLUMNS, NO_HEADER};

/// The most bytes in a workbook once it is unpacked.
const MOST_UNPACKED: u128 = 4 * MAX_SHEET as u128;

pub(crate) fn read(bytes: &[u8]) -> Result<Rows, Box<dyn Error>> {
    let unpacked = zip::ZipArchive::new(Cursor::new(bytes))?.decompressed_size();
    if unpacked.is_none_or(|size| size > MOST_UNPACKED) {
        return Err(
            format!("it unpacks to more than the limit of {} MiB", MOST_UNPACKED >> 20).into()
        );
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let mut all = Rows::default();
    let mut has_header = false;
    for name in workbook.sheet_names() {
        let mut grid = Grid::default();
        grid.take_round(&name);
        for (row, cells) in sheet(&mut workbook, &name)? {
            grid.take(format!("sheet {name}, row {}", u64::from(row) + 1), &cells);
        }
        has_header |= grid.has_header();
        all.rows.extend(grid.rows.rows);
        all.mistakes.extend(grid.rows.mistakes);
        all.guesses.extend(grid.rows.guesses);
    }
    all.guesses.dedup();
    if has_header { Ok(all) } else { Err(NO_HEADER.into()) }
}

/// The rows that hold anything. A far cell must not cost the memory of all that lie before it.
fn sheet(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
) -> Result<BTreeMap<u32, Vec<String>>, Box<dyn Error>> {
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    let mut reader = workbook.worksheet_cells_reader(name)?;
    let mut size = 0;
    while let Some(cell) = reader.next_cell()? {
        let (row, column) = cell.get_position();
        let text = Data::from(cell.get_value().clone()).to_string();
        if (column as usize) < MOST_COLUMNS && !text.trim().is_empty() {
            size += text.len() + column as usize;
            if size > MAX_SHEET {
                let limit = MAX_SHEET >> 20;
                return Err(format!("sheet {name} is larger than the limit of {limit} MiB").into());
            }
            let cells = rows.entry(row).or_default();
            cells.resize(cells.len().max(column as usize + 1), String::new());
            cells[column as usize] = text.trim().to_owned();
        }
    }
    Ok(rows)
}
