//! Hands each line to the reader of the input's layout, once its `recognition` has shown which that is.

mod pgn;
mod recognition;

use boardwalk_text::Place;

use crate::brackets::{self, words};
use crate::csv::CsvReader;
use crate::diagram::Grid;
use crate::diagram::dialect::Dialect;
use crate::diagram::learner::Learner;
use crate::diagram::row::{self, Shape};
use crate::events::touch::{self, Touch};
use crate::json::Structure;
use crate::json::schema::Schema;
use crate::labels::{self, Labels};
use crate::lines::Columns;
use crate::lines::placement;
use crate::masks::Masks;
use crate::sequence::Seen;
use crate::token::Token;
use crate::{Found, Layout, Pattern, ReadError, ReadErrorKind, ReadOptions, Sink, span, token};
use recognition::Recognition;

/// The layouts in the order in which they are tried. JSON comes before them all, as its brackets tell it.
const LAYOUTS: [Layout; 5] =
    [Layout::Diagram, Layout::Csv, Layout::Lines, Layout::Masks, Layout::Events];

#[derive(Debug, Default)]
pub(crate) struct Scanner {
    pub(crate) schema: Schema,
    recognition: Recognition,
    /// The layout of the last line that held a whole board.
    layout: Option<Layout>,
    seen: Seen,
    grid: Grid,
    learner: Learner,
    csv: CsvReader,
    columns: Columns,
    structure: Structure,
    /// The first PGN tag. With moves after it, the input is PGN.
    pub(crate) pgn: Option<Place>,
}

impl Scanner {
    pub(crate) fn new(options: &ReadOptions) -> Self {
        let layout = options.layout.or(options.pattern.as_ref().and_then(Pattern::layout));
        let mut scanner = Self { recognition: Recognition::stated(layout), ..Self::default() };
        scanner.schema.naming.0.clone_from(&options.source_field);
        scanner.schema.field.clone_from(&options.field);
        scanner.schema.classes = options.classes;
        if options.layout == Some(Layout::Masks) || options.pattern.is_some() {
            scanner.schema.masks = Masks::Expected;
        }
        scanner
    }

    fn allows(&self, layout: Layout) -> bool {
        self.recognition.allows(layout)
    }

    /// Whether nothing is unfinished, so that a bare board in a layout is simply the next one.
    pub(crate) fn is_idle(&self, layout: Layout) -> bool {
        let is_open =
            self.structure.is_open() || self.learner.is_holding() || self.learner.dialect.is_some();
        let is_plain = self.schema.field.is_none() && self.csv.is_idle() && self.columns.is_idle();
        let is_needed = layout == Layout::Diagram && !self.grid.may_be_skipped();
        self.recognition.is_settled()
            && self.allows(layout)
            && self.grid.is_idle()
            && is_plain
            && !is_open
            && !is_needed
    }

    /// Whether the boards are in a spelling that other text may have too.
    pub(crate) fn is_guessing(&self) -> bool {
        !self.recognition.is_stated
            && (self.schema.masks.is_unusual() || self.learner.dialect.is_some())
    }

    pub(crate) fn has_boards(&self) -> bool {
        self.seen.has_boards
    }

    /// Takes note of the boards so far. Raw readings that come after better boards are remarks.
    pub(crate) fn see(&mut self, seen: Seen) {
        if seen.has_squares {
            self.schema.masks = Masks::Never;
        }
        if seen.has_pieces {
            self.learner.dialect.take_if(|dialect| !dialect.names_pieces);
        }
        self.schema.ignores_touches = seen.has_colors;
        self.seen = seen;
    }

    /// Takes a line with its look-alikes folded, and as it was `written` too if that may have changed a string.
    pub(crate) fn text(&mut self, number: u64, text: &str, written: Option<&str>, found: Sink<'_>) {
        // Beside touches, a whole board in any layout puts their count right.
        if self.recognition.is_settled() || self.seen.has_events {
            return self.read_line(number, text, written, found);
        }
        let mut boards = Vec::new();
        self.read_line(number, text, written, &mut |item| {
            boards.extend(item.cells().map(|cells| (matches!(item, Found::Diagram(..)), *cells)));
            found(item);
        });
        for (is_diagram, cells) in boards {
            let layout = match self.layout {
                Some(layout) if !is_diagram => layout,
                _ => Layout::Diagram,
            };
            self.recognition.see(layout, cells);
        }
    }

    fn read_line(&mut self, number: u64, text: &str, written: Option<&str>, found: Sink<'_>) {
        self.structure.check(text, &mut self.schema, found);
        if self.structure.is_open() {
            return self.structure_line(number, text, written, found);
        }
        let text = &*row::with_boxes_filled(text);
        let is_learning =
            !self.seen.has_boards && self.learner.dialect.is_none() && !self.grid.is_open();
        let released = if self.csv.is_open() {
            self.csv.go_on(text, &mut self.schema, found)
        } else if self.learner.is_holding() || is_learning {
            self.learner.learn(number, &without_boot_noise(text))
        } else {
            return self.any_line(number, text, written, found);
        };
        for (held, text) in released {
            let written = if held == number { written } else { None };
            self.any_line(held, &text, written, found);
        }
        // The lines to come will go on with what has opened, and must not overtake those that are held.
        if self.structure.is_open() || self.csv.is_open() {
            let held = self.learner.decide(true);
            self.read_again(held, found);
        }
    }

    fn structure_line(&mut self, number: u64, text: &str, written: Option<&str>, found: Sink<'_>) {
        self.layout = Some(Layout::Json);
        let unfolded = written.map(|written| words::unfold_strings(text, written));
        self.structure.line(number, unfolded.as_deref().unwrap_or(text), &mut self.schema, found);
    }

    fn any_line(&mut self, number: u64, text: &str, written: Option<&str>, found: Sink<'_>) {
        if self.csv.is_open() {
            let released = self.csv.go_on(text, &mut self.schema, found);
            return self.read_again(released, found);
        }
        if !self.structure.is_open()
            && let Some((shape, prefix)) =
                self.learner.dialect.as_ref().and_then(|dialect| dialect.read(text))
        {
            if !self.grid.is_open() {
                self.grid.caption(self.labels_of_prefix(prefix));
            }
            self.take_shape(number, text, shape, prefix, found);
            return;
        }
        if self.structure.is_open()
            || (self.allows(Layout::Json) && starts_structure(text, self.schema.masks))
        {
            self.end_lines(found);
            return self.structure_line(number, text, written, found);
        }
        if pgn::is_tag(text) && (self.pgn.is_some() || !text.contains('/') || !text.contains("FEN"))
        {
            self.pgn.get_or_insert_with(|| whole(number, text));
            return;
        }
        if self.pgn.is_some() && pgn::is_movetext(text) {
            return found(Found::Error(ReadError::new(ReadErrorKind::Pgn, self.pgn)));
        }

        let mut layouts = LAYOUTS;
        if self.grid.is_idle() {
            layouts.sort_by_key(|&layout| Some(layout) != self.layout);
        }
        for layout in layouts {
            if self.allows(layout) && self.read(layout, number, text, found) {
                return;
            }
        }
        self.grid.end(found);
        match self.recognition.stray(number, text, self.learner.dialect.as_ref()) {
            Some(stray) => found(stray),
            None => self.other_line(number, text, found),
        }
    }

    /// Takes a line that fits no layout: a count, a scrap of a board, a header or a caption.
    fn other_line(&mut self, number: u64, text: &str, found: Sink<'_>) {
        let bare = text.trim_matches([' ', '\t', ',', ';', '"']);
        if !bare.is_empty() && bare.bytes().all(|byte| byte.is_ascii_digit()) {
            self.columns.flush(found);
            found(Found::Integer(bare.parse().unwrap_or(u64::MAX), whole(number, text)));
        } else if self.layout == Some(Layout::Lines)
            && text.trim().len() > 1
            && placement::is_fragment(text.trim())
        {
            // The start of a placement, too short to be known by its ranks.
            let place = Place::of(number, text, span(text, text.trim()));
            found(Found::Board(
                Err(ReadError::new(ReadErrorKind::NotABoard, place)),
                Labels::default(),
            ));
        } else if pgn::is_movetext(text) {
            self.pgn.get_or_insert_with(|| whole(number, text));
        } else {
            if self.allows(Layout::Csv) && self.csv.text(text) && self.layout != Some(Layout::Masks)
            {
                self.layout = None;
            }
            let mut caption = Labels::of_text(text, &self.schema.naming);
            caption.field =
                labels::last_word(text).filter(|word| text.trim().len() <= word.len() + 1);
            self.grid.caption(caption);
        }
    }

    /// Reads a line in a layout, and says whether it fits.
    fn read(&mut self, layout: Layout, number: u64, text: &str, found: Sink<'_>) -> bool {
        if layout == Layout::Diagram {
            let shape = row::classify(text, self.grid.expects_row());
            let is_whole_board = matches!(shape, Shape::Squares(_))
                || (matches!(shape, Shape::Row(_))
                    && text.contains('/')
                    && placement::find(text).next().is_some());
            return !is_whole_board && self.take_shape(number, text, shape, text, found);
        }
        let grid = &mut self.grid;
        let mut after_grid = |item| {
            grid.end(found);
            found(item);
        };
        let plain = placement::unescape(text);
        let fits = match layout {
            Layout::Csv => self.csv.line(number, text, &mut self.schema, &mut after_grid),
            Layout::Lines => {
                let boards = placement::boards(number, &plain);
                let (field, naming) = (self.schema.field.as_deref(), &self.schema.naming);
                self.columns.line((number, &plain), boards, field, naming, &mut after_grid)
                    || match row::classify(text, false) {
                        shape @ Shape::Squares(_) => {
                            self.take_shape(number, text, shape, text, found)
                        }
                        _ => false,
                    }
            }
            // A row of bits is also a number.
            Layout::Masks
                if text.trim().len() == 8
                    && text.trim().bytes().all(|byte| matches!(byte, b'0' | b'1')) =>
            {
                false
            }
            Layout::Masks => {
                let masks = self.schema.masks.line(number, text);
                let (field, naming) = (self.schema.field.as_deref(), &self.schema.naming);
                self.columns.line((number, text), masks.into_iter(), field, naming, &mut after_grid)
            }
            _ if self.schema.ignores_touches => false,
            _ => {
                let touches = touch::find([text].into_iter(), || whole(number, text));
                for &touch in &touches {
                    after_grid(Found::Touch(touch, Labels::of_text(text, &self.schema.naming)));
                }
                // Any other may as well be a caption.
                return touches.iter().any(Touch::is_clear);
            }
        };
        if fits {
            self.layout = Some(layout);
        }
        fits
    }

    /// Takes a line that belongs to a diagram, or is a whole board with the `labels` of some text.
    fn take_shape(
        &mut self,
        number: u64,
        text: &str,
        shape: Shape,
        labels: &str,
        found: Sink<'_>,
    ) -> bool {
        match shape {
            Shape::Blank { has_eight_cells } => {
                self.grid.blank(has_eight_cells, whole(number, text), found)
            }
            Shape::Border => {}
            Shape::Files { h_first } => self.grid.files(h_first, found),
            Shape::Row(row) => {
                let place = Place::of(number, text, row.bytes.clone());
                self.columns.flush(found);
                self.grid.row(row, place, found);
            }
            Shape::Squares(tokens) => {
                self.end_lines(found);
                self.layout = Some(Layout::Lines);
                found(Found::Board(
                    token::board(&tokens, whole(number, text)),
                    self.labels_of_prefix(labels),
                ));
            }
            Shape::Text => return false,
        }
        true
    }

    /// What the text before some cells says of their board, and what their dialect does.
    fn labels_of_prefix(&self, prefix: &str) -> Labels {
        let is_signed = self.learner.dialect.as_ref().is_some_and(Dialect::is_signed);
        Labels { is_signed, ..Labels::of_text(prefix, &self.schema.naming) }
    }

    fn read_again(&mut self, lines: Vec<(u64, String)>, found: Sink<'_>) {
        lines.into_iter().for_each(|(number, text)| self.any_line(number, &text, None, found));
    }

    fn end_lines(&mut self, found: Sink<'_>) {
        self.columns.flush(found);
        self.grid.end(found);
    }

    /// Reads what has been held back. Unless the input has `ended`, what is unfinished is no error.
    pub(crate) fn stop(&mut self, has_ended: bool, found: Sink<'_>) {
        let held = self.learner.decide(true);
        self.read_again(held, found);
        while self.csv.is_open() {
            let held = self.csv.release();
            self.read_again(held, found);
        }
        self.columns.flush(found);
        if has_ended || !self.grid.is_open() {
            self.grid.end(found);
        }
        if has_ended {
            self.structure.end(&mut self.schema, found);
        }
        self.structure.release(&mut self.schema, found);
    }
}

fn whole(number: u64, line: &str) -> Place {
    Place::of(number, line, 0..line.trim_end().len())
}

/// Blanks the stray bytes that a port gives as a device boots, where they run into its first line.
fn without_boot_noise(text: &str) -> String {
    let is_noise = |c: char| !c.is_ascii() && Token::from_char(c).is_none();
    let rest = text.trim_start_matches(is_noise);
    let runs_on = rest.starts_with(|c: char| c.is_ascii_graphic() && !matches!(c, '{' | '['));
    if !runs_on || rest.contains(is_noise) {
        return text.to_owned();
    }
    " ".repeat(text.chars().count() - rest.chars().count()) + rest
}

/// Whether JSON starts on this line. One list of eight is left to be a row of a diagram, and what
/// stands beside a board in plain text is a remark on it.
fn starts_structure(text: &str, masks: Masks) -> bool {
    let Some(start) = brackets::find_start(text) else { return false };
    let is_closed = text.contains(']') || (text.contains('}') && !text.contains(':'));
    let is_flat = is_closed && !brackets::is_nested(text);
    let is_row = is_flat
        && !matches!(masks, Masks::Parts(_))
        && !text.contains('/')
        && matches!(row::classify(text, false), Shape::Row(_) | Shape::Blank { .. });
    !is_row && placement::find(&text[..start]).next().is_none() && !is_after_brackets(text)
}

/// Whether the first placement of a line comes after some brackets, with all of them closed.
fn is_after_brackets(text: &str) -> bool {
    let (before_slash, _) = text.split_once('/').unwrap_or_default();
    before_slash.contains([']', '}'])
        && placement::find(text)
            .next()
            .is_some_and(|board| brackets::are_closed(&text[..board.bytes.start]))
}
