//! Pairings in the sheets of an XLSX workbook.

use std::collections::BTreeMap;
use std::io::Cursor;

use anyhow::ensure;
use boardwalk_text::MAX_SHEET;
use calamine::{Data, Reader, Xlsx};

use super::grid::{Grid, MOST_COLUMNS};
use super::row::Rows;

/// The most bytes in a workbook once it is unpacked.
const MOST_UNPACKED: u128 = 4 * MAX_SHEET as u128;

pub(super) fn read(bytes: &[u8]) -> anyhow::Result<Rows> {
    let unpacked = zip::ZipArchive::new(Cursor::new(bytes))?.decompressed_size();
    ensure!(
        unpacked.is_some_and(|size| size <= MOST_UNPACKED),
        "it unpacks to more than the limit of {} MiB",
        MOST_UNPACKED >> 20
    );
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
    }
    ensure!(has_header, "no sheet has a header with a column named `board` or `Bo.`");
    Ok(all)
}

/// The rows that hold anything. A far cell must not cost the memory of all that lie before it.
fn sheet(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
) -> anyhow::Result<BTreeMap<u32, Vec<String>>> {
    let mut rows = BTreeMap::<_, Vec<_>>::new();
    let mut reader = workbook.worksheet_cells_reader(name)?;
    let mut size = 0;
    while let Some(cell) = reader.next_cell()? {
        let (row, column) = cell.get_position();
        let text = Data::from(cell.get_value().clone()).to_string();
        if (column as usize) < MOST_COLUMNS && !text.trim().is_empty() {
            size += text.len() + column as usize;
            ensure!(
                size <= MAX_SHEET,
                "sheet {name} is larger than the limit of {} MiB",
                MAX_SHEET >> 20
            );
            let cells = rows.entry(row).or_default();
            cells.resize(cells.len().max(column as usize + 1), String::new());
            cells[column as usize] = text.trim().to_owned();
        }
    }
    Ok(rows)
}
