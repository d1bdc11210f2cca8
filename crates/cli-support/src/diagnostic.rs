//! Messages in the manner of a compiler.

use std::fmt::Display;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::{Excerpt, Place, printable};

/// A message quotes its input, which can be any length.
const LONGEST_MESSAGE: usize = 600;

/// An error, a warning or a note for standard error.
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagnostic {
    level: Level<'static>,
    message: String,
    file: Option<String>,
    place: Option<Place>,
    excerpt: Option<Excerpt>,
    help: Option<String>,
}

impl Diagnostic {
    fn new(level: Level<'static>, message: impl Display) -> Self {
        let mut message = printable(&message.to_string());
        if let Some((cut, _)) = message.char_indices().nth(LONGEST_MESSAGE) {
            message.replace_range(cut.., "...");
        }
        Self { level, message, file: None, place: None, excerpt: None, help: None }
    }

    /// Something was refused: the run will end with status 1.
    pub fn error(message: impl Display) -> Self {
        Self::new(Level::ERROR, message)
    }

    /// Something is probably not as the user wants it.
    pub fn warning(message: impl Display) -> Self {
        Self::new(Level::WARNING, message)
    }

    /// Something was guessed or repaired.
    pub fn note(message: impl Display) -> Self {
        Self::new(Level::NOTE, message)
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
        self.level == Level::ERROR
    }

    pub(crate) fn render(&self, colored: bool) -> String {
        let mut group = Group::with_title(self.level.clone().primary_title(&self.message));
        if let Some(file) = &self.file {
            // The column is given apart from the snippet, which may be only a part of its line.
            let mut origin = Origin::path(file);
            if let Some(place) = self.place {
                origin = origin.line(place.line as usize).char_column(place.column as usize);
            }
            group = group.element(origin);
        }
        if let Some(Excerpt { text, marked, .. }) = &self.excerpt {
            let snippet =
                Snippet::source(text).line_start(self.place.map_or(1, |place| place.line as usize));
            group = group.element(
                snippet.fold(false).annotation(AnnotationKind::Primary.span(marked.clone())),
            );
        }
        let group = group.elements(self.help.as_ref().map(|help| Level::HELP.message(help)));
        let renderer = if colored { Renderer::styled() } else { Renderer::plain() };
        let text = renderer.term_width(LONGEST_MESSAGE).render(&[group]);
        let mut lines: Vec<_> = text.lines().collect();
        // Under the origin and a bar, the snippet gets a heading of its own, with no path in it.
        if self.file.is_some() && self.excerpt.is_some() {
            lines.remove(3);
        }
        lines.join("\n")
    }
}
