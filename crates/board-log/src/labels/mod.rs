//! What a record says beside its board: when it was seen, and on which physical board.

pub(crate) mod time;

use std::sync::Arc;

use arrayvec::ArrayVec;

use crate::span;

/// What the name of a field says that its value is.
enum Meaning {
    /// A physical board, with the rank of such a name. From `PERHAPS` on, it may as well number the
    /// snapshots of one board, and the values tell which.
    Source(usize),
    Seconds,
    Milliseconds,
}

const PERHAPS: usize = 3;

/// Case and punctuation do not count.
fn meaning(name: &str) -> Option<Meaning> {
    let letters =
        name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase());
    let name: ArrayVec<u8, 20> = letters.take(20).collect();
    Some(match &name[..] {
        b"serialnr" | b"serial" | b"serialnumber" | b"serialno" => Meaning::Source(0),
        b"deviceid" => Meaning::Source(1),
        b"device" | b"boardname" => Meaning::Source(2),
        b"boardid" | b"sourceid" => Meaning::Source(PERHAPS),
        b"source" => Meaning::Source(PERHAPS + 1),
        b"board" | b"boardno" | b"boardnr" | b"boardnumber" => Meaning::Source(PERHAPS + 2),
        b"table" => Meaning::Source(PERHAPS + 3),
        b"camera" | b"cam" => Meaning::Source(PERHAPS + 4),
        b"gameid" => Meaning::Source(PERHAPS + 5),
        b"game" => Meaning::Source(PERHAPS + 6),
        b"time" | b"times" | b"ts" | b"t" | b"at" | b"when" => Meaning::Seconds,
        b"seconds" | b"elapsed" | b"epoch" => Meaning::Seconds,
        b"ms" | b"millis" | b"timems" | b"timestampms" | b"tms" | b"elapsedms" => {
            Meaning::Milliseconds
        }
        b"timestamp" | b"datetime" | b"date" => Meaning::Seconds,
        _ => return None,
    })
}

/// The field that names the physical board, if the caller has said which does.
#[derive(Clone, Debug, Default)]
pub(crate) struct Naming(pub(crate) Option<String>);

impl Naming {
    fn meaning(&self, name: &str) -> Option<Meaning> {
        let usual = if name.len() <= 20 { meaning(name) } else { None };
        match (&self.0, usual) {
            (Some(field), _) if field.eq_ignore_ascii_case(name) => Some(Meaning::Source(0)),
            (Some(_), Some(Meaning::Source(_))) => None,
            (_, usual) => usual,
        }
    }
}

/// Whether a name is that of a time or a source.
pub(crate) fn is_known(name: &str) -> bool {
    meaning(name).is_some()
}

/// The name that one field gives a physical board.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    /// Which field it is. Of several, the lowest counts.
    pub(crate) rank: usize,
    pub(crate) name: Arc<str>,
}

impl Source {
    /// Whether its field cannot be one that numbers the snapshots.
    pub(crate) fn is_sure(&self) -> bool {
        self.rank < PERHAPS
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Labels {
    pub(crate) time: Option<f64>,
    pub(crate) source: Option<Source>,
    /// What the other fields that name a source say. They count if the first proves to be part of a title.
    pub(crate) lesser_sources: Vec<Source>,
    /// The word that stands before the board.
    pub(crate) field: Option<String>,
    /// Whether the pieces were written as signed numbers.
    pub(crate) is_signed: bool,
}

/// The last word of some text, if it is a name.
pub(crate) fn last_word(text: &str) -> Option<String> {
    let text = text.trim_end_matches([' ', '\t', '"', '[', '=', ':']);
    let word = text.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    word.starts_with(char::is_alphabetic).then(|| word.to_owned())
}

impl Labels {
    pub(crate) fn at(time: Option<f64>) -> Self {
        Self { time, ..Self::default() }
    }

    /// Takes one named value of a record.
    pub(crate) fn note(&mut self, name: &str, value: &str, naming: &Naming) {
        if matches!(value, "" | "null" | "None") || value.len() > 200 {
            return;
        }
        match naming.meaning(name) {
            Some(Meaning::Source(rank)) => self.add(Source { rank, name: value.into() }),
            Some(unit) if self.time.is_none() => {
                let value = &*boardwalk_text::folded(value);
                let number = || time::from_number(value, matches!(unit, Meaning::Milliseconds));
                self.time = time::find(value).or_else(number);
            }
            _ => {}
        }
    }

    /// Reads free text: a time anywhere or a number of seconds in front, and pairs such as
    /// `serial=7` and `board 3`.
    pub(crate) fn of_text(text: &str, naming: &Naming) -> Self {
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
                Some(name) if is_assigned || is_number => labels.note(name, word, naming),
                None if word.trim_end_matches('.').contains('.') || word.len() >= 10 => {
                    labels.note("time", word, naming)
                }
                _ => {}
            }
            name = Some(word);
        }
        labels
    }

    /// Whether the field of this rank names a source.
    pub(crate) fn has_source(&self, rank: usize) -> bool {
        self.source.iter().chain(&self.lesser_sources).any(|source| source.rank == rank)
    }

    /// Adds a source, unless its field has given one.
    fn add(&mut self, source: Source) {
        if self.has_source(source.rank) {
            return;
        }
        match &mut self.source {
            None => self.source = Some(source),
            Some(best) if best.rank < source.rank => self.lesser_sources.push(source),
            Some(best) => self.lesser_sources.push(std::mem::replace(best, source)),
        }
    }

    /// Keeps only the sources whose fields have a rank that `is_kept`.
    pub(crate) fn keep_sources(&mut self, is_kept: impl Fn(usize) -> bool) {
        let all = self.source.take().into_iter().chain(std::mem::take(&mut self.lesser_sources));
        all.filter(|source| is_kept(source.rank)).for_each(|source| self.add(source));
    }

    /// Takes whatever these labels lack from those of the record around them.
    pub(crate) fn inherit(&mut self, outer: &Self) {
        for source in outer.source.iter().chain(&outer.lesser_sources) {
            self.add(source.clone());
        }
        if self.field.is_none() {
            self.field.clone_from(&outer.field);
        }
        self.time = self.time.or(outer.time);
        self.is_signed |= outer.is_signed;
    }

    /// The same, as new labels.
    pub(crate) fn or(mut self, outer: Self) -> Self {
        self.inherit(&outer);
        self
    }

    pub(crate) fn source_name(&self) -> Option<Arc<str>> {
        self.source.as_ref().map(|source| Arc::clone(&source.name))
    }

    /// The source, if its field is sure to name one.
    pub(crate) fn sure_source(&self) -> Option<&str> {
        self.source.as_ref().filter(|source| source.is_sure()).map(|source| &*source.name)
    }
}
