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
            // The origin is given apart, since a shortened line would shift the snippet's column.
            group = group.element(match self.place {
                Some(place) => {
                    Origin::path(file).line(place.line as usize).char_column(place.column as usize)
                }
                None => Origin::path(file),
            });
        }
        if let (Some(place), Some(excerpt)) = (self.place, &self.excerpt) {
            let snippet = Snippet::source(&excerpt.text).line_start(place.line as usize);
            group =
                group.element(snippet.annotation(AnnotationKind::Primary.span(excerpt.marked())));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        let renderer = if colored { Renderer::styled() } else { Renderer::plain() };
        renderer.term_width(1000).render(&[group])
    }
}
