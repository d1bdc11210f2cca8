//! Where games go: standard output or a file, the review page, and messages about them.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;

use cli_support::{Console, Diagnostic};
use move_recorder::{Fix, Format, Game, NoteKind, Writer};

use crate::arguments::Arguments;
use crate::output_file::OutputFile;
use crate::session::Item;
use crate::tags::Tags;
use crate::{messages, review};

pub(crate) struct Results<'a> {
    pub(crate) console: &'a mut Console,
    pub(crate) format: Format,
    pub(crate) tags: Arc<Tags>,
    /// The highest number of a game so far, and the number of boards.
    pub(crate) games: u64,
    pub(crate) boards: u64,
    pub(crate) is_past_a_limit: bool,
    file: Option<OutputFile>,
    review: Option<(PathBuf, Vec<Game>)>,
    fixes: Vec<Fix>,
    is_repairing: bool,
    /// Under `--follow` doubts and notes are shown as they arise, not at the end of their game.
    is_live: bool,
    has_written: bool,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    moves: u64,
    repairs: u64,
    doubts: u64,
}

/// Fills in what the recorder cannot know.
pub(crate) fn label(game: &mut Game, file: &str, tags: &Tags) {
    game.file = Some(if file == cli_support::Input::STDIN { "-" } else { file }.to_owned());
    tags.apply(game);
}

impl<'a> Results<'a> {
    pub(crate) fn new(arguments: &Arguments, console: &'a mut Console) -> anyhow::Result<Self> {
        let tags = Tags::new(
            arguments.tag.clone(),
            arguments.tags.as_deref(),
            arguments.common.encoding(),
        )?;
        let output =
            arguments.output.as_deref().filter(|path| !arguments.follow && path.as_os_str() != "-");
        Ok(Self {
            console,
            format: arguments.format(),
            tags: Arc::new(tags),
            games: 0,
            boards: 0,
            is_past_a_limit: false,
            file: output.map(OutputFile::create).transpose()?,
            review: arguments.review.clone().map(|path| (path, Vec::new())),
            fixes: arguments.fixes.clone(),
            is_repairing: arguments.repair || !arguments.fixes.is_empty(),
            is_live: arguments.follow,
            has_written: false,
            counts: Counts::default(),
        })
    }

    /// Whether a game can be written in instalments.
    pub(crate) fn streams(&self) -> bool {
        self.format.streams() && self.review.is_none()
    }

    fn writer(&mut self) -> Writer {
        if std::mem::replace(&mut self.has_written, true) {
            Writer::continuing(self.format)
        } else {
            Writer::new(self.format)
        }
    }

    fn out(&mut self) -> &mut dyn Write {
        match &mut self.file {
            Some(file) => file,
            None => &mut self.console.out,
        }
    }

    pub(crate) fn flush(&mut self) -> anyhow::Result<()> {
        Ok(self.console.out.flush()?)
    }

    /// Takes a finished game, with its `text` if that is already written, or an error.
    pub(crate) fn take(
        &mut self,
        file: &str,
        item: Item,
        text: Option<&[u8]>,
    ) -> anyhow::Result<()> {
        match item {
            Item::Refusal(error, line) => {
                self.is_past_a_limit |= error.is_past_a_limit();
                self.console.report(&messages::refusal(&error).at(file, error.place, line))?;
            }
            Item::Game(game, line) => {
                match (self.writer(), text) {
                    (_, Some(text)) => self.out().write_all(text)?,
                    (mut writer, None) => writer.write(&game, self.out())?,
                }
                self.account_for(file, &game)?;
                if let Some(fault) = &game.fault {
                    self.console.report(&messages::fault(fault, &game, self.is_repairing).at(
                        file,
                        fault.place,
                        line,
                    ))?;
                }
                if let Some((_, games)) = &mut self.review {
                    games.push(*game);
                }
            }
        }
        Ok(())
    }

    pub(crate) fn take_instalment(&mut self, file: &str, game: &Game) -> anyhow::Result<()> {
        self.writer().write_instalment(game, self.out())?;
        Ok(self.account_for(file, game)?)
    }

    fn account_for(&mut self, file: &str, game: &Game) -> io::Result<()> {
        let doubts = game.moves.iter().filter(|recorded| !recorded.is_certain()).count();
        let is_repair = |kind| {
            matches!(
                kind,
                NoteKind::Gap | NoteKind::Takeback | NoteKind::IllegalMove | NoteKind::Unexplained
            )
        };
        self.games = self.games.max(game.number);
        self.counts.moves += game.moves.len() as u64;
        self.counts.doubts += doubts as u64;
        self.counts.repairs +=
            game.notes.iter().filter(|note| self.is_repairing && is_repair(note.kind)).count()
                as u64;
        if self.format.streams() && !self.is_live && (doubts > 0 || !game.notes.is_empty()) {
            for remark in messages::remarks(game) {
                self.console.report(&Diagnostic::note(format_args!("{file}: {remark}")))?;
            }
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> anyhow::Result<()> {
        for fix in self.fixes.iter().filter(|fix| fix.game() > self.games) {
            self.console.report(&Diagnostic::error(format_args!(
                "the fix {fix} cannot hold: there is no game {}",
                fix.game()
            )))?;
        }
        // A run that recorded nothing leaves the old files as they are.
        if self.games > 0 {
            self.file.map(OutputFile::commit).transpose()?;
            if let Some((path, games)) = &self.review {
                OutputFile::replace(path, review::page(games).as_bytes())?;
            }
        }
        if io::stderr().is_terminal() {
            let Counts { moves, repairs, doubts } = self.counts;
            let counts =
                [(self.boards, "board"), (moves, "move"), (repairs, "repair"), (doubts, "doubt")];
            self.console
                .say(&counts.map(|(count, noun)| messages::counted(count, noun)).join(", "))?;
        }
        Ok(())
    }
}
