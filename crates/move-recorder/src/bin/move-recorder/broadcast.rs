//! The live `--output` file: every game so far, with the moves that have settled.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use cli_support::{Diagnostic, OutputFile};
use move_recorder::{Format, Game, Writer};

use crate::results::Results;

/// Lichess drops the games of a round after this many.
const LICHESS_GAMES: usize = 100;

/// How long to wait after a failed write.
const RETRY: Duration = Duration::from_millis(250);

pub(crate) struct Broadcast {
    path: PathBuf,
    format: Format,
    /// The text of each game, as if it were the first.
    games: BTreeMap<u64, Vec<u8>>,
    is_changed: bool,
    /// When the last write failed, if it did.
    failed: Option<Instant>,
}

impl Broadcast {
    pub(crate) fn open(path: &Path, results: &mut Results<'_>) -> anyhow::Result<Self> {
        // A file that cannot be written is better known before the game than after its first move.
        OutputFile::create(path)?;
        if let Some(copy) = OutputFile::keep_a_copy(path)? {
            let text = format!(
                "{} will be replaced; what it holds is kept as {}",
                path.display(),
                copy.display()
            );
            results.report(&Diagnostic::note(text))?;
        }
        Ok(Self {
            path: path.to_owned(),
            format: results.format,
            games: BTreeMap::new(),
            is_changed: false,
            failed: None,
        })
    }

    /// Takes a game's latest state, or that it is no more.
    pub(crate) fn set(
        &mut self,
        number: u64,
        game: Option<Game>,
        results: &mut Results<'_>,
    ) -> io::Result<()> {
        let Some(game) = game else {
            self.is_changed |= self.games.remove(&number).is_some();
            return Ok(());
        };
        let mut text = Vec::new();
        Writer::new(self.format).write(&game, &mut text)?;
        self.is_changed |= self.games.get(&number) != Some(&text);
        if self.games.insert(number, text).is_none() && self.format == Format::Pgn {
            if !game.names_both_players() {
                let warning = Diagnostic::warning(format_args!(
                    "game {number} lacks a player's name or FIDE id, and lichess drops such a game"
                ));
                results.report(&warning.help(Some("give White and Black with --tag or --tags; one letter, or `unknown`, is no name")))?;
            }
            if self.games.len() == LICHESS_GAMES + 1 {
                results.report(&Diagnostic::warning(format_args!(
                    "the file now has over {LICHESS_GAMES} games, and lichess drops the rest"
                )))?;
            }
        }
        Ok(())
    }

    /// Replaces the file if a game has changed. A write that fails is tried again later.
    pub(crate) fn publish(&mut self, results: &mut Results<'_>) -> io::Result<()> {
        if !self.is_changed || self.failed.is_some_and(|failed| failed.elapsed() < RETRY) {
            return Ok(());
        }
        let had_failed = self.failed.take().is_some();
        let outcome = self.write();
        if outcome.is_err() {
            self.failed = Some(Instant::now());
        }
        match outcome {
            Ok(()) if had_failed => results.report(&Diagnostic::note(format_args!(
                "{} is up to date again",
                self.path.display()
            ))),
            Err(error) if !had_failed => results.report(&Diagnostic::warning(format_args!(
                "{error:#}; recording goes on, and it will be tried again"
            ))),
            _ => Ok(()),
        }
    }

    /// Makes a last attempt at a write that is due.
    pub(crate) fn finish(mut self) -> anyhow::Result<()> {
        if self.is_changed { self.write() } else { Ok(()) }
    }

    fn write(&mut self) -> anyhow::Result<()> {
        let texts: Vec<_> = self.games.values().map(Vec::as_slice).collect();
        let between: &[u8] = if self.format == Format::Record { b"\n" } else { b"" };
        OutputFile::replace(&self.path, &texts.join(between))?;
        self.is_changed = false;
        Ok(())
    }
}
