//! Messages in the manner of a compiler.
//!
//! They are laid out here because annotate-snippets works out the column from the text that it is
//! given, which is wrong once a long line has been shortened.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

use crate::{Excerpt, Place, printable};

/// A message quotes its input, which can be any length.
const LONGEST_MESSAGE: usize = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Error,
    Warning,
    Note,
}

/// An error, a warning or a note for standard error.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagnostic {
    level: Level,
    message: String,
    file: Option<String>,
    place: Option<Place>,
    excerpt: Option<Excerpt>,
    help: Option<String>,
}

impl Diagnostic {
    fn new(level: Level, message: impl Display) -> Self {
        let mut message = printable(&message.to_string());
        if let Some((cut, _)) = message.char_indices().nth(LONGEST_MESSAGE) {
            message.replace_range(cut.., "...");
        }
        Self { level, message, file: None, place: None, excerpt: None, help: None }
    }

    /// Something was refused: the run will end with status 1.
    pub fn error(message: impl Display) -> Self {
        Self::new(Level::Error, message)
    }

    /// Something is probably not as the user wants it.
    pub fn warning(message: impl Display) -> Self {
        Self::new(Level::Warning, message)
    }

    /// Something was guessed or repaired.
    pub fn note(message: impl Display) -> Self {
        Self::new(Level::Note, message)
    }

    /// Names the input, and perhaps the place in it and the line to show.
    pub fn at(self, file: &str, place: Option<Place>, excerpt: Option<Excerpt>) -> Self {
        Self { file: Some(printable(file)), place, excerpt, ..self }
    }

    /// Adds the way out, if there is one.
    pub fn help(self, help: Option<impl Display>) -> Self {
        Self { help: help.map(|help| printable(&help.to_string())), ..self }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.level == Level::Error
    }

    pub(crate) fn render(&self, colored: bool) -> String {
        let (word, color) = match self.level {
            Level::Error => ("error", 31),
            Level::Warning => ("warning", 35),
            Level::Note => ("note", 32),
        };
        let paint = |text: &str| {
            if colored { format!("\x1b[1;{color}m{text}\x1b[0m") } else { text.to_owned() }
        };
        let line = self.place.map_or("1".to_owned(), |place| place.line.to_string());
        let gutter = " ".repeat(line.len());
        let mut out = format!("{}: {}", paint(word), self.message);
        if let Some(file) = &self.file {
            let place = self.place.map(|place| format!(":{line}:{}", place.column));
            out += &format!("\n{gutter}--> {file}{}", place.unwrap_or_default());
        }
        if let Some(Excerpt { text, marked }) = &self.excerpt {
            let indent = " ".repeat(text[..marked.start].width());
            let carets = paint(&"^".repeat(text[marked.clone()].width().max(1)));
            out +=
                &format!("\n{gutter} |\n{line} | {}\n{gutter} | {indent}{carets}", text.trim_end());
        }
        if let Some(help) = &self.help {
            out += &format!("\n{gutter} = help: {help}");
        }
        out
    }
}
