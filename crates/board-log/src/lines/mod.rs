//! The boards within a line of a log, and which of them are wanted.

pub(crate) mod placement;
pub(crate) mod tidy;

use std::ops::Range;

use boardwalk_text::Place;

use crate::labels::{self, Labels, Naming};
use crate::{Board, Found, ReadError, ReadErrorKind, Sink};

/// This many boards on a line, or fewer, may be columns. More are a game.
const MOST_COLUMNS: usize = 3;

/// The boards of a line that are columns if the next line has as many, and else a game.
#[derive(Debug, Default)]
pub(crate) struct Columns(Vec<Found>);

impl Columns {
    pub(crate) fn is_idle(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes the boards of a line, each with its bytes, and says whether there were any. The `field`
    /// picks one by the word before it, or by its number on the line.
    pub(crate) fn line(
        &mut self,
        (number, line): (u64, &str),
        mut boards: impl Iterator<Item = (Board, Range<usize>)>,
        field: Option<&str>,
        naming: &Naming,
        found: Sink<'_>,
    ) -> bool {
        let first: Vec<_> = boards.by_ref().take(MOST_COLUMNS + 1).collect();
        let (Some((_, start)), Some((_, end))) = (first.first(), first.last()) else {
            return false;
        };
        let labels = labels(&line[..start.start], &line[end.end..], first.len(), naming);
        let name = |(index, (_, bytes)): (usize, &(Board, Range<usize>))| {
            let before = line[..bytes.start].trim_end_matches([' ', '"', '[']);
            match labels::last_word(before) {
                Some(word) if before.ends_with(['=', ':']) || first.len() == 1 => word,
                _ => (index + 1).to_string(),
            }
        };
        let mut names: Vec<_> = first.iter().enumerate().map(name).collect();
        let place = Place::of(number, line, first[first.len().min(2) - 1].1.clone());
        let is_wanted = |index: usize| {
            field.is_none_or(|field| {
                names[index].eq_ignore_ascii_case(field) || field.parse() == Ok(index + 1)
            })
        };
        let wanted = first.into_iter().enumerate().filter(|(index, _)| is_wanted(*index));
        let wanted: Vec<_> =
            wanted.map(|(_, (board, _))| Found::Board(board, labels.clone())).collect();

        names.dedup();
        let may_be_columns = field.is_none() && names.len() > 1 && wanted.len() <= MOST_COLUMNS;
        if may_be_columns && self.0.len() == wanted.len() {
            self.0.clear();
            found(Found::Error(ReadError::new(ReadErrorKind::AmbiguousField(names), place)));
            return true;
        }
        self.flush(found);
        self.0 = wanted;
        if !may_be_columns {
            self.flush(found);
        }
        if field.is_none() {
            boards.for_each(|(board, _)| found(Found::Board(board, labels.clone())));
        }
        true
    }

    pub(crate) fn flush(&mut self, found: Sink<'_>) {
        self.0.drain(..).for_each(found);
    }
}

/// What the text before and after so many boards says of them. Those of a whole game share no time.
fn labels(before: &str, after: &str, boards: usize, naming: &Naming) -> Labels {
    let mut labels = Labels::of_text(before, naming);
    if boards > MOST_COLUMNS {
        return Labels { time: None, ..labels };
    }
    if boards == 1 {
        labels.field = labels::last_word(before);
    }
    labels.or(Labels::of_text(after, naming))
}
