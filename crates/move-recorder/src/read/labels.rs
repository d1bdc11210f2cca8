//! What a record says beside its board: when it was seen, and on which physical board.

use std::sync::Arc;

use super::{span, time};

/// Names that always mean a physical board, best first. Case and punctuation do not count.
const SOURCES: [&str; 7] =
    ["serialnr", "serial", "serialnumber", "serialno", "deviceid", "device", "boardname"];
/// Names that may as well number the snapshots of one board. The values tell which.
const PERHAPS_SOURCES: &str =
    "boardid sourceid source board boardno boardnr boardnumber table camera cam gameid game";
const SECONDS: &str = "time ts t seconds times elapsed epoch at when";
const MILLISECONDS: &str = "ms millis timems timestampms tms elapsedms";
/// Names under which a spreadsheet may have turned a date into a number.
const DATES: &str = "timestamp datetime date";

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Labels {
    pub(super) time: Option<f64>,
    /// The source, and the place of its field's name in the lists above.
    pub(super) source: Option<(usize, Arc<str>)>,
    /// The word that stands before the board.
    pub(super) field: Option<String>,
}

/// The last word of some text, if it is a name.
pub(super) fn last_word(text: &str) -> Option<String> {
    let text = text.trim_end_matches([' ', '\t', '"', '[', '=', ':']);
    let word = text.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    word.starts_with(char::is_alphabetic).then(|| word.to_owned())
}

impl Labels {
    pub(super) fn at(time: Option<f64>) -> Self {
        Self { time, ..Self::default() }
    }

    /// Takes one named value of a record.
    pub(super) fn note(&mut self, name: &str, value: &str) {
        if matches!(value, "" | "null" | "None") || name.len() > 20 || value.len() > 200 {
            return;
        }
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_ascii_lowercase();
        let is_in = |list: &str| list.split(' ').any(|known| known == name);
        if let Some(rank) = SOURCES.into_iter().chain(PERHAPS_SOURCES.split(' ')).position(is_in) {
            if self.source.as_ref().is_none_or(|(best, _)| rank < *best) {
                self.source = Some((rank, value.into()));
            }
        } else if self.time.is_none() && [SECONDS, MILLISECONDS, DATES].into_iter().any(is_in) {
            let value = &*cli_support::folded(value);
            let date = if is_in(DATES) { time::from_spreadsheet(value) } else { None };
            self.time = time::find(value)
                .or(date)
                .or_else(|| time::from_number(value, is_in(MILLISECONDS)));
        }
    }

    /// Reads free text: a time anywhere or a number of seconds in front, and pairs such as
    /// `serial=7` and `board 3`.
    pub(super) fn of_text(text: &str) -> Self {
        let mut labels = Self::at(time::find(text));
        let words = text
            .split(|c: char| c.is_whitespace() || "=,;[]()\"#|".contains(c))
            .filter(|word| !word.is_empty());
        let mut name = None;
        for word in words.take(40).map(|word| word.trim_end_matches(':')) {
            let is_assigned = text[..span(text, word).start].trim_end_matches('"').ends_with('=');
            let is_number = word.len() <= 12
                && word.contains(|c: char| c.is_ascii_digit())
                && word.chars().all(char::is_alphanumeric);
            match name {
                Some(name) if is_assigned || is_number => labels.note(name, word),
                None if word.trim_end_matches('.').contains('.') || word.len() >= 10 => {
                    labels.note("time", word)
                }
                _ => {}
            }
            name = Some(word);
        }
        labels
    }

    /// These labels, with whatever they lack from those of the record around them.
    pub(super) fn or(self, outer: Self) -> Self {
        let source =
            [self.source, outer.source].into_iter().flatten().min_by_key(|(rank, _)| *rank);
        Self { time: self.time.or(outer.time), source, field: self.field.or(outer.field) }
    }

    pub(super) fn source_name(&self) -> Option<Arc<str>> {
        self.source.as_ref().map(|(_, name)| Arc::clone(name))
    }

    /// The source, if its field is sure to name one.
    pub(super) fn sure_source(&self) -> Option<&str> {
        self.source.as_ref().filter(|(rank, _)| *rank < SOURCES.len()).map(|(_, name)| &**name)
    }

    /// The source, and whether its field is sure to name one.
    pub(super) fn into_source(self) -> Option<(Arc<str>, bool)> {
        self.source.map(|(rank, name)| (name, rank < SOURCES.len()))
    }
}
