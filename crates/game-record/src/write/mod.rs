//! Games as text. A new format is a module here and a value of [`Format`].

mod json;
mod lines;
mod pgn;

use crate::UnknownName;
use std::io::{self, Write};
use strum::{Display, EnumString, VariantNames};

use crate::Game;
use pgn::Audience;

/// A way to write games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::of::<Self>)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Format {
    /// A line for each move: piece, from, to, capture, promotion, check and checkmate.
    #[default]
    Record,
    /// A line for each game, in SAN.
    San,
    /// A line for each game, in UCI.
    Uci,
    /// PGN in export format.
    Pgn,
    /// A line of JSON for each game.
    Json,
    /// A line for each game, with the FEN of its last position.
    Fen,
}

impl Format {
    /// Whether a game can be written before its end is known. These are also the formats that
    /// have no place for doubts and notes.
    pub fn streams(self) -> bool {
        matches!(self, Self::Record | Self::San | Self::Uci)
    }
}

impl Game {
    /// Each part of the game in PGN, with its doubts and notes as comments.
    pub fn pgn(&self) -> String {
        self.pgn_for(Audience::Checker)
    }

    /// The same for the public, with its times but with no doubts or notes.
    pub fn public_pgn(&self) -> String {
        self.pgn_for(Audience::Public)
    }

    fn pgn_for(&self, audience: Audience) -> String {
        let mut text = Vec::new();
        // Writing to memory cannot fail.
        let _ = self.parts().iter().try_for_each(|part| pgn::write(part, audience, &mut text));
        String::from_utf8_lossy(&text).into_owned()
    }
}

/// Writes games one after another.
#[derive(Clone, Debug)]
pub struct Writer {
    format: Format,
    has_written: bool,
}

impl Writer {
    /// A writer at the start of its output.
    pub fn new(format: Format) -> Self {
        Self { format, has_written: false }
    }

    /// A writer for output that already holds a game.
    pub fn continuing(format: Format) -> Self {
        Self { format, has_written: true }
    }

    /// Writes a game, or the rest of one whose instalments have
    /// been written. A game with gaps is written as its [parts](Game::parts).
    pub fn write(&mut self, game: &Game, mut out: impl Write) -> io::Result<()> {
        if self.format == Format::Fen {
            return self.write_instalment(game, out);
        }
        for part in game.parts() {
            self.write_instalment(&part, &mut out)?;
            if matches!(self.format, Format::San | Format::Uci) {
                out.write_all(b"\n")?;
            }
        }
        Ok(())
    }

    /// Writes some unbroken moves of a game and leaves its line open, in a format that [streams](Format::streams).
    pub fn write_instalment(&mut self, game: &Game, mut out: impl Write) -> io::Result<()> {
        let is_separated =
            std::mem::replace(&mut self.has_written, true) && game.earlier_plies == 0;
        if is_separated && self.format == Format::Record {
            out.write_all(b"\n")?;
        }
        match self.format {
            Format::Record => lines::record(game, &mut out),
            Format::San => lines::san(game, &mut out),
            Format::Uci => lines::uci(game, &mut out),
            Format::Pgn => pgn::write(game, Audience::Checker, &mut out),
            Format::Json => json::write(game, &mut out),
            Format::Fen => writeln!(out, "{}", game.last_position()),
        }
    }
}
