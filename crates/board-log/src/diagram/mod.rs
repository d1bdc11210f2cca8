//! Gathers rows into boards.

pub(crate) mod dialect;
pub(crate) mod learner;
pub(crate) mod row;
pub(crate) mod tail;

use board_core::Rank;
use boardwalk_text::Place;

use crate::bookmark;
use crate::labels::Labels;
use crate::token::{self, Token};
use crate::{Cells, Found, Observation, ReadError, ReadErrorKind, Sink};
use row::{Flaw, NUMBERINGS, Row};

#[derive(Debug, Default)]
pub(crate) struct Grid {
    rows: Vec<(Row, Place)>,
    /// A blank line came after this many rows. Either it is a stray or the board before it is
    /// short, which shows once the rows after it are counted.
    gap: Option<usize>,
    /// What the caption above the board says.
    caption: Labels,
    /// Whether the letters of the files, if they have come, begin with h.
    h_first: Option<bool>,
    /// Whether a numbered diagram has its letters above it, or none, so that none need be awaited.
    lacks_footer: bool,
    /// The mark of an empty square in the last board, and whether its rows were packed.
    style: Option<(char, bool)>,
    /// Where empty squares are blank cells: how many blank rows part two boards, and how many
    /// have come since the last.
    spacing: Option<usize>,
    blank_rows: usize,
}

impl Grid {
    /// Whether a diagram has begun and needs more rows.
    pub(crate) fn is_open(&self) -> bool {
        (1..8).contains(&self.rows.len())
    }

    /// Whether the next line is a row even if it is badly damaged.
    pub(crate) fn expects_row(&self) -> bool {
        self.is_open() && !are_dots(&self.rows)
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether a grid of two-letter codes may pass unseen: nothing has been said of it, and there is
    /// nothing to learn from it.
    pub(crate) fn may_be_skipped(&self) -> bool {
        let is_announced = self.caption != Labels::default() || self.h_first.is_some();
        !is_announced && self.style == Some(('-', false)) && self.spacing.is_some()
    }

    pub(crate) fn row(&mut self, row: Row, place: Place, found: Sink<'_>) {
        // Numbers that start again show where a board begins.
        let labels = row.label.zip(self.rows.last().and_then(|(last, _)| last.label));
        if labels.is_some_and(|(label, last)| label.abs_diff(last) == 7) {
            self.end(found);
        }
        if self.rows.len() == 8 && self.gap.is_none() {
            self.lacks_footer = true;
            self.emit(8, found);
        }
        if !self.is_ornament(&row) {
            if self.rows.is_empty() && self.style.is_some() {
                self.spacing.get_or_insert(self.blank_rows);
            }
            self.rows.push((row, place));
        }
        match self.gap {
            Some(gap) if self.rows.len() > gap + 8 => {
                self.gap = None;
                self.emit(8, found);
            }
            None if self.rows.len() == 8
                && (self.lacks_footer
                    || self.h_first.is_some()
                    || self.rows[0].0.label.is_none()) =>
            {
                self.emit(8, found)
            }
            _ => {}
        }
    }

    /// Whether a row of empty squares is really a line such as `--------` between boards.
    fn is_ornament(&self, row: &Row) -> bool {
        let Ok(cells @ [Token::Empty(mark), ..]) = row.cells else { return false };
        let style =
            self.rows.first().map_or(self.style, |(first, _)| Some((mark, first.is_packed)));
        cells.iter().all(|&cell| cell == cells[0])
            && row.label.is_none()
            && style.map_or(row.is_packed && matches!(mark, '-' | '*' | '_'), |style| {
                style != (mark, row.is_packed)
            })
    }

    pub(crate) fn blank(&mut self, has_eight_cells: bool, place: Place, found: Sink<'_>) {
        let has_blank_cells = |(row, _): &(Row, Place)| {
            let is_full_or_blank = |cell: &Token| {
                matches!(cell, Token::Piece(_) | Token::B(_) | Token::Occupied | Token::Empty(' '))
            };
            !row.is_packed
                && row.cells.as_ref().is_ok_and(|cells| cells.iter().all(is_full_or_blank))
        };
        let is_rank = match self.style {
            Some((mark, _)) => {
                mark == ' '
                    && (self.is_open()
                        || self.spacing.is_some_and(|spacing| self.blank_rows >= spacing))
            }
            None => self.is_open() && self.rows.iter().all(has_blank_cells),
        };
        if has_eight_cells && is_rank {
            return self.row(Row::plain(Ok([Token::Empty(' '); 8]), 0..0), place, found);
        }
        self.blank_rows += usize::from(has_eight_cells);
        self.settle_gap(found);
        self.gap = self.is_open().then_some(self.rows.len());
    }

    fn settle_gap(&mut self, found: Sink<'_>) {
        if let Some(gap) = self.gap.take()
            && self.rows.len() == gap + 8
        {
            self.emit(gap, found);
        }
        if self.rows.len() >= 8 {
            self.emit(8, found);
        }
    }

    pub(crate) fn files(&mut self, h_first: bool, found: Sink<'_>) {
        self.h_first = Some(h_first);
        self.end(found);
    }

    /// Takes what a line of text says about the diagram below it.
    pub(crate) fn caption(&mut self, labels: Labels) {
        self.caption = labels.or(std::mem::take(&mut self.caption));
    }

    /// Something else has come, so no more rows belong to this board.
    pub(crate) fn end(&mut self, found: Sink<'_>) {
        self.settle_gap(found);
        if !self.rows.is_empty() {
            self.emit(self.rows.len(), found);
        }
    }

    fn emit(&mut self, count: usize, found: Sink<'_>) {
        let rows = &self.rows[..count];
        let h_first = self.h_first.take();
        if !are_dots(rows) {
            for cell in rows.iter().rev().flat_map(|(row, _)| row.cells.iter().flatten().rev()) {
                if let Token::Empty(mark) = *cell {
                    self.style = Some((mark, rows[0].0.is_packed));
                }
            }
            found(Found::Diagram(assemble(rows, h_first), std::mem::take(&mut self.caption)));
        }
        self.rows.drain(..count);
        self.blank_rows = 0;
    }
}

/// Whether some rows are only a line of dots, as a device prints while it waits.
fn are_dots(rows: &[(Row, Place)]) -> bool {
    matches!(rows, [(row, _)] if row.is_packed && row.is_empty())
}

/// The board that some rows make, turned the right way up if their labels say how.
pub(crate) fn assemble(
    rows: &[(Row, Place)],
    h_first: Option<bool>,
) -> Result<Observation, ReadError> {
    let first = rows.first().map(|(_, place)| *place).unwrap_or_default();
    let labelled =
        |labels: [u8; 8]| rows.iter().zip(labels).all(|((row, _), label)| row.label == Some(label));
    let flipped = labelled(NUMBERINGS[0]);
    let has_labels = rows.iter().all(|(row, _)| row.label.is_some());
    let h_first = if has_labels { h_first.unwrap_or(flipped) } else { flipped };
    let meant = |index: usize| {
        let square = token::written_square(index);
        let square = if flipped { square.flip_vertical() } else { square };
        if h_first { square.flip_horizontal() } else { square }
    };
    let mut tokens = [Token::Unknown; 64];
    for ((row, place), index) in rows.iter().zip(0..8) {
        let square = |file: usize| meant(8 * index + file);
        let flaw = match &row.cells {
            Ok(cells) => {
                tokens[8 * index..][..8].copy_from_slice(cells);
                continue;
            }
            Err(Flaw::Length(squares)) => ReadErrorKind::RankLength(square(0).rank(), *squares),
            Err(Flaw::Code(file, code)) => {
                ReadErrorKind::UnknownPiece { code: code.clone(), square: square(*file) }
            }
        };
        return Err(ReadError::new(flaw, *place));
    }
    if rows.len() != 8 {
        return Err(ReadError::new(ReadErrorKind::CutOff(rows.len()), first));
    }
    let is_numbered = NUMBERINGS.into_iter().any(labelled);
    if !is_numbered && let Some(index) = rows.iter().position(|(row, _)| row.label.is_some()) {
        // A lone 0 or 1 beside a row is a ninth cell.
        let is_cell =
            rows[index].0.label <= Some(1) && rows.iter().any(|(row, _)| row.label.is_none());
        let kind = if is_cell {
            ReadErrorKind::RankLength(Rank::ALL[7 - index], 9)
        } else {
            ReadErrorKind::RankLabels
        };
        return Err(ReadError::new(kind, rows[index].1));
    }
    let written =
        token::resolve(&tokens).map_err(|(index, kind)| ReadError::new(kind, rows[index / 8].1))?;
    let mut cells = Cells::default();
    (0..64).for_each(|index| cells.fill(meant(index), written.get(token::written_square(index))));
    let below = |index: usize| u8::try_from(rows[index].1.line - first.line).unwrap_or(0);
    let rank_lines = std::array::from_fn(|rank| below(if flipped { rank } else { 7 - rank }));
    Ok(Observation { bookmark: bookmark::of_diagram(first, rank_lines), ..cells.into() })
}
