//! Decides what each line is, and hands it to the reader of that shape.

use cli_support::{Line, Place};

use super::grid::Grid;
use super::labels::Labels;
use super::mask::Masks;
use super::row::{self, Row, Shape};
use super::structure::{Context, Structure};
use super::table::Table;
use super::{Found, ReadError, ReadErrorKind, inline, lexer, token};
use crate::{Classes, Observation};

#[derive(Debug, Default)]
pub(super) struct Scanner {
    pub(super) field: Option<String>,
    pub(super) classes: Option<Classes>,
    pub(super) masks: Masks,
    grid: Grid,
    table: Table,
    structure: Structure,
    /// The first PGN tag. With moves after it, the input is PGN.
    pub(super) pgn: Option<Place>,
}

impl Scanner {
    /// Whether nothing is unfinished, so that a bare placement is simply the next board. That and
    /// the tidy rows below are short cuts: [`Scanner::any_line`] reads the same lines alike.
    pub(super) fn is_idle(&self) -> bool {
        self.grid.is_idle() && self.is_plain()
    }

    #[inline]
    fn is_plain(&self) -> bool {
        self.field.is_none() && self.table.is_idle() && !self.structure.is_open()
    }

    pub(super) fn line(&mut self, line: Line<'_>, found: &mut impl FnMut(Found)) {
        if self.is_plain()
            && let Some(row) = Row::tidy(line.bytes)
        {
            let place = Place { line: line.number, column: 1, width: line.bytes.len() as u32 };
            return self.grid.row(row, place, found);
        }
        let mut board = Observation::default();
        if self.is_idle() && inline::tidy(&line, &mut board).is_some() {
            self.table.saw_placement();
            return found(Found::Board(Ok(board), Labels::default()));
        }
        self.any_line(line.number, line.folded(), found);
    }

    fn any_line(&mut self, number: u64, text: &str, found: &mut impl FnMut(Found)) {
        let whole = || Place::of(number, text, 0..text.trim_end().len());
        if self.structure.is_open() || starts_structure(text) {
            if !text.trim().is_empty() {
                self.end_lines(found);
                self.structure.line(
                    number,
                    text,
                    &mut Context {
                        field: self.field.as_deref(),
                        classes: self.classes,
                        masks: &mut self.masks,
                        found,
                    },
                );
            }
            return;
        }
        if is_tag(text) && (self.pgn.is_some() || !text.contains('/') || !text.contains("FEN")) {
            self.pgn.get_or_insert_with(whole);
            return;
        }
        if self.pgn.is_some() && is_movetext(text) {
            return found(Found::Error(ReadError::new(ReadErrorKind::Pgn, self.pgn)));
        }

        // A row of bits is also a number, but no mask of sixteen digits is a row.
        let unescaped = inline::unescape(text);
        let (grid, field) = (&mut self.grid, self.field.as_deref());
        let shape = row::classify(text, grid.is_open());
        let is_diagram = matches!(shape, Shape::Blank { .. } | Shape::Border | Shape::Files { .. })
            || (matches!(shape, Shape::Row(_))
                && !text.contains('/')
                && (grid.is_open()
                    || self.table.is_idle()
                    || self.masks == Masks::Never
                    || self.masks == Masks::Undecided));
        if !is_diagram
            && self.table.line(
                number,
                unescaped.as_deref().unwrap_or(text),
                field,
                &mut self.masks,
                &mut |item| {
                    grid.end(found);
                    found(item);
                },
            )
        {
            return;
        }
        match shape {
            Shape::Blank { has_eight_cells } => grid.blank(has_eight_cells, whole(), found),
            Shape::Border => {}
            Shape::Files { h_first } => grid.files(h_first, found),
            Shape::Row(row) => {
                let place = Place::of(number, text, row.bytes.clone());
                self.table.flush(found);
                grid.row(row, place, found);
            }
            Shape::Squares(tokens) => {
                self.end_lines(found);
                found(Found::Board(token::board(&tokens, whole()), Labels::of_text(text)));
            }
            Shape::Text => {
                grid.end(found);
                let bare = text.trim_matches([' ', '\t', ',', ';', '"']);
                match bare.bytes().all(|byte| byte.is_ascii_digit()) {
                    true => {
                        self.table.flush(found);
                        found(Found::Integer(bare.parse().unwrap_or(u64::MAX), whole()));
                    }
                    false if is_movetext(text) => drop(self.pgn.get_or_insert_with(whole)),
                    false => {
                        self.table.text(text);
                        grid.caption(Labels::of_text(text));
                    }
                }
            }
        }
    }

    fn end_lines(&mut self, found: &mut impl FnMut(Found)) {
        self.table.flush(found);
        self.grid.end(found);
    }

    /// Hands on what is whole, when the input fails before its end.
    pub(super) fn abort(&mut self, found: &mut impl FnMut(Found)) {
        self.table.flush(found);
        self.structure.release(found);
        if !self.grid.is_open() {
            self.grid.end(found);
        }
    }

    pub(super) fn end(&mut self, found: &mut impl FnMut(Found)) {
        self.end_lines(found);
        self.structure.end(found);
    }
}

/// Whether JSON starts on this line. One list of eight is left to be a row of a diagram, and what
/// follows a board in plain text is a remark on it.
fn starts_structure(text: &str) -> bool {
    let Some(start) = lexer::find_start(text) else { return false };
    let is_flat = text[start..].starts_with('[')
        && !text[start + 1..].contains(['[', '{'])
        && text.contains(']');
    let is_row = is_flat
        && !text.contains('/')
        && matches!(row::classify(text, false), Shape::Row(_) | Shape::Blank { .. });
    !is_row && inline::find(&text[..start]).next().is_none()
}

fn is_tag(text: &str) -> bool {
    let Some((name, value)) = text.trim().strip_prefix('[').and_then(|tag| tag.split_once(" \""))
    else {
        return false;
    };
    name.starts_with(|c: char| c.is_ascii_uppercase())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && value.ends_with("\"]")
}

/// Whether a line starts like the moves of a game, and goes on further than a caption would.
fn is_movetext(text: &str) -> bool {
    let Some(moves) = text.trim_start().strip_prefix("1.") else { return false };
    let mut words = moves.split_whitespace();
    words.next().is_some_and(|word| word.parse::<board_core::San>().is_ok())
        && words.next().is_some_and(|word| {
            word.starts_with('{') || word == "*" || word.parse::<board_core::San>().is_ok()
        })
        && words.next().is_some()
}

#[cfg(test)]
mod tests {
    use cli_support::{Encoding, Lines};

    use super::*;

    #[test]
    fn the_short_cuts_read_what_the_general_path_reads() {
        let grid = board_core::Grid(board_core::Placement::INITIAL);
        let text = format!(
            "8/8/8/3k4/8/8/4P3/K7\n8/8/8/3k4/4P3/8/8/K7 b - e3 12 40\n8/8/8/3k4/8/8/4P3/K7 w KQkq -\n{grid}\n"
        );
        let [fast, general] = [true, false].map(|is_fast| {
            let (mut scanner, mut lines, mut boards) =
                (Scanner::default(), Lines::new(text.as_bytes(), Encoding::default()), Vec::new());
            let mut keep = |item| match item {
                Found::Board(board, _) | Found::Diagram(board, _) => boards.push(board.unwrap()),
                other => panic!("{other:?}"),
            };
            while let Some(line) = lines.next_line().unwrap() {
                if is_fast {
                    scanner.line(line, &mut keep);
                } else {
                    scanner.any_line(line.number, line.folded(), &mut keep);
                }
            }
            boards
        });
        assert_eq!((fast.len(), &fast), (4, &general));
    }
}
