//! The whole page.

use std::fmt;

use askama::Template;
use game_record::Game;

use crate::{Album, Section, words};

/// The look of a [`Section`].
pub const STYLE: &str = include_str!("../templates/look.css");

/// What draws the boards of a [`Section`], steps through it and sends its choices.
pub const SCRIPT: &str = concat!(
    include_str!("../templates/elements.js"),
    include_str!("../templates/board.js"),
    include_str!("../templates/moment.js"),
    include_str!("../templates/game.js"),
    include_str!("../templates/renew.js")
);

/// The review page. It displays as HTML.
#[derive(Clone, Debug)]
pub struct Page {
    command: String,
    is_repaired: bool,
    fixes: Vec<String>,
    errors: Vec<String>,
    sections: Vec<Section>,
}

#[derive(Template)]
#[template(path = "review.html")]
struct Html<'a> {
    page: &'a Page,
    /// Those that need attention come first.
    sections: Vec<&'a Section>,
    takes_choices: bool,
}

impl Page {
    /// An empty page. The reader's choices are added to `command` as `--fix` options. Unless the games
    /// are `repaired`, an error leaves none to make, since repair may number the games otherwise.
    pub fn new(command: &str, repaired: bool) -> Self {
        Self {
            command: words::as_typed(command),
            is_repaired: repaired,
            fixes: Vec::new(),
            errors: Vec::new(),
            sections: Vec::new(),
        }
    }

    /// Adds a fix that the games were recorded with, and that the command does not hold.
    pub fn add_fix(&mut self, fix: &str) {
        self.fixes.push(words::as_typed(fix));
    }

    /// Adds a game, with its own errors.
    pub fn add_game(&mut self, game: &Game) {
        self.sections.push(Section::new(game));
    }

    /// Adds a game of some footage, with its photographs and the way to its videos.
    pub fn add_filmed_game(&mut self, game: &Game, album: &Album) {
        self.sections.push(Section::new(game).with_photographs(album));
    }

    /// Adds an error that belongs to no game.
    pub fn add_error(&mut self, text: &str) {
        self.errors.push(words::for_players(text));
    }

    /// Whether a file that begins with these bytes is a review page.
    pub fn begins(bytes: &[u8]) -> bool {
        let head = String::from_utf8_lossy(bytes).to_lowercase();
        head.starts_with("<!doctype html>") && head.contains("<title>review: ")
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sections: Vec<_> = self.sections.iter().collect();
        sections.sort_by(|a, b| b.urgency.total_cmp(&a.urgency).then(a.number.cmp(&b.number)));
        let has_errors =
            !self.errors.is_empty() || sections.iter().any(|section| !section.errors.is_empty());
        Html { page: self, sections, takes_choices: self.is_repaired || !has_errors }.fmt(f)
    }
}
