//! The rows of a table, as records whose keys are the names in its header.

use board_core::Square;
use boardwalk_text::{MAX_ROW_LINES, Place, Splitter, folded};

use crate::json::node::{Kind, Member, Node, Record};
use crate::json::schema::Schema;
use crate::labels::Labels;
use crate::labels::time::{self, SerialDates};
use crate::lines::placement;
use crate::{Found, Sink};

/// A header with more columns than this is taken for a caption.
const MOST_COLUMNS: usize = 1000;

#[derive(Debug, Default)]
pub(crate) struct CsvReader {
    /// The separator of the last line that looked like a header, and the names in that line.
    header: Option<(u8, Vec<String>)>,
    splitter: Splitter,
    has_boards: bool,
    dates: SerialDates,
    /// The lines of a row that has a quote open, and the number of the first.
    open: String,
    first_line: u64,
}

impl CsvReader {
    pub(crate) fn is_idle(&self) -> bool {
        self.header.is_none()
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Takes a line with no board in it, and says whether it may be a header.
    pub(crate) fn text(&mut self, line: &str) -> bool {
        let count = |separator: &u8| line.bytes().filter(|byte| byte == separator).count();
        let Some(separator) =
            b"|\t;,".iter().copied().filter(|separator| count(separator) > 0).max_by_key(count)
        else {
            return false;
        };
        let line = format!("{line}\n");
        let cells = self.splitter.cells(&line, separator).unwrap_or_default();
        let names: Vec<_> = cells.iter().map(|(_, name)| folded(name).into_owned()).collect();
        let is_header = (2..=MOST_COLUMNS).contains(&names.len())
            && names.iter().all(|name| !name.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
            && names.iter().filter(|name| !name.is_empty()).count() > usize::from(self.has_boards);
        if is_header {
            self.header = Some((separator, names));
            self.has_boards = false;
        }
        is_header
    }

    /// Reads a line, and says whether it is a row with something in it, or the start of one.
    pub(crate) fn line(
        &mut self,
        number: u64,
        line: &str,
        schema: &mut Schema,
        found: Sink<'_>,
    ) -> bool {
        if self.is_idle() || line.trim().is_empty() {
            return false;
        }
        let text = format!("{line}\n");
        self.row(number, &text, schema, found).unwrap_or_else(|| {
            self.open = text;
            self.first_line = number;
            true
        })
    }

    /// Takes the next line of an open row. If its quote proves to be a stray, the lines are returned.
    pub(crate) fn go_on(
        &mut self,
        line: &str,
        schema: &mut Schema,
        found: Sink<'_>,
    ) -> Vec<(u64, String)> {
        let has_board = |text: &str| placement::find(text).next().is_some();
        let is_stray =
            (has_board(line) && has_board(&self.open)) || self.open.lines().count() > MAX_ROW_LINES;
        let text = std::mem::take(&mut self.open) + line + "\n";
        let outcome =
            if is_stray { Some(false) } else { self.row(self.first_line, &text, schema, found) };
        if outcome != Some(true) {
            self.open = text;
        }
        if outcome == Some(false) { self.release() } else { Vec::new() }
    }

    /// The lines of an open row, with its quote closed in the first.
    pub(crate) fn release(&mut self) -> Vec<(u64, String)> {
        let text = std::mem::take(&mut self.open).replacen('\n', "\"\n", 1);
        (self.first_line..).zip(text.lines().map(str::to_owned)).collect()
    }

    /// Says whether a row had anything in it, unless it has a quote open.
    fn row(
        &mut self,
        number: u64,
        text: &str,
        schema: &mut Schema,
        found: Sink<'_>,
    ) -> Option<bool> {
        let (separator, names) = self.header.as_ref()?;
        let node = |(raw, value): (_, String)| Node { raw, kind: Kind::Text(value.into()) };
        let cells: Vec<_> = self.splitter.cells(text, *separator)?.into_iter().map(node).collect();
        let is_blank = |cell: &Node<'_>| cell.text().is_none_or(|text| text.is_empty());
        if cells.len() < 2 || !cells.iter().skip(names.len()).all(is_blank) {
            return Some(false);
        }
        let mut members: Vec<Member<'_>> =
            names.iter().map(|name| name.as_str().into()).zip(cells).collect();
        // Columns such as `b1` are only squares if all 64 are there.
        let is_square = |name: &str| name.len() == 2 && name.parse::<Square>().is_ok();
        let squares = || members.iter().filter(|(name, _)| is_square(name));
        if squares().count() != 64 || squares().all(|(_, cell)| is_blank(cell)) {
            members.retain(|(name, _)| !is_square(name));
        }
        // A column may be asked for by its number among those that hold boards.
        if let Some(field) = &schema.field
            && let Ok(wanted @ 1..) = field.parse::<usize>()
        {
            let mut holders =
                members.iter_mut().filter(|(_, cell)| placement::find(cell.raw).next().is_some());
            holders.nth(wanted - 1).into_iter().for_each(|(name, _)| *name = field.clone().into());
        }
        let record = Record::new(text, 0..text.len(), Place::new(number, 1, 0));
        let mut findings = schema.read(&Node { raw: text, kind: Kind::Object(members) }, &record);
        // A row that is not sure is read again as a line.
        findings.found.retain(Found::is_sure);
        let has_any = !findings.found.is_empty();
        self.has_boards |= has_any;
        for item in &mut findings.found {
            if let Found::Board(_, labels) | Found::Touch(_, labels) = item {
                labels.time = labels.time.map(|time| self.dates.seconds(time));
            }
        }
        findings.hand_on(&Labels::at(time::find(text)), found);
        // A board in a column that is not wanted must not be read as part of a line.
        Some(has_any || (schema.field.is_some() && placement::find(text).next().is_some()))
    }
}
