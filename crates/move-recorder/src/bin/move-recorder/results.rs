//! Where games go: standard output or a file, the review page, and messages about them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use board_core::{Bitboard, Setup};
use cli_support::{Console, Diagnostic, Input, OutputFile};
use move_recorder::footage::Viewer;
use move_recorder::review::{Album, Page};
use move_recorder::{Format, Game, Moment, NoteKind, Seen, Session, Tags, TimeControl, Writer};

use crate::arguments::Arguments;
use crate::messages;
use crate::recording::{Item, Outcome};

pub(crate) struct Results<'a> {
    console: &'a mut Console,
    pub(crate) format: Format,
    pub(crate) tags: Arc<Tags>,
    /// The lines of the table of tags that no game has used.
    unused_rows: BTreeSet<u64>,
    /// The highest number of a game so far, and the number of boards.
    pub(crate) games: u64,
    pub(crate) boards: u64,
    pub(crate) is_past_a_limit: bool,
    file: Option<OutputFile>,
    review: Option<(PathBuf, Page)>,
    /// Whether the input in hand is footage.
    pub(crate) is_filmed: bool,
    /// The photographs of the footage in hand, if there is a review page.
    album: Album,
    /// Where each of its pictures is, by its number.
    moments: BTreeMap<u64, Moment>,
    /// That of `--clock`, if the format shows a clock.
    time_control: Option<TimeControl>,
    is_repairing: bool,
    /// Under `--follow` doubts and notes are shown as they arise, not at the end of their game.
    is_live: bool,
    /// A live file is worth keeping up even if nobody reads standard output any more.
    needs_standard_output: bool,
    has_written: bool,
    has_errors: bool,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    moves: u64,
    repairs: u64,
    doubts: u64,
}

fn read_tags(arguments: &Arguments, console: &mut Console) -> anyhow::Result<Tags> {
    let mut tags = Tags::default();
    let mut warnings: Vec<_> = arguments.tag.iter().filter_map(|tag| tag.warning.clone()).collect();
    arguments.tag.iter().cloned().for_each(|tag| tags.add(tag));
    if let Some(players) = arguments.players.clone() {
        tags.set_players(players, arguments.dropped_games());
    }
    if let Some(path) = &arguments.tags {
        let Input { name, reader } = Input::open(path, "a table of tags")?;
        let doubts =
            tags.read_table(reader, arguments.common.encoding()).with_context(|| name.clone())?;
        warnings.extend(doubts.into_iter().map(|doubt| format!("{name}: {doubt}")));
    }
    warnings.into_iter().try_for_each(|warning| console.report(&Diagnostic::warning(warning)))?;
    Ok(tags)
}

impl<'a> Results<'a> {
    pub(crate) fn new(arguments: &Arguments, console: &'a mut Console) -> anyhow::Result<Self> {
        let tags = read_tags(arguments, console)?;
        let batch_output = if arguments.is_live() { None } else { arguments.output_file() };
        Ok(Self {
            console,
            format: arguments.format(),
            unused_rows: tags.lines().collect(),
            tags: Arc::new(tags),
            games: 0,
            boards: 0,
            is_past_a_limit: false,
            file: batch_output.map(OutputFile::create).transpose()?,
            review: arguments.review.clone().map(|path| (path, crate::review::page(arguments))),
            is_filmed: false,
            album: Album::default(),
            moments: BTreeMap::new(),
            time_control: arguments.clock.filter(|_| arguments.format() == Format::Pgn),
            is_repairing: arguments.is_repairing(),
            is_live: arguments.is_live(),
            needs_standard_output: !arguments.is_live() || arguments.output_file().is_none(),
            has_written: false,
            has_errors: false,
            counts: Counts::default(),
        })
    }

    /// Whether a game can be written in instalments.
    pub(crate) fn streams(&self) -> bool {
        self.format.streams() && self.review.is_none()
    }

    /// Lets go of the photographs of the last footage.
    pub(crate) fn next_input(&mut self) {
        self.album = Album::default();
        self.moments.clear();
        self.is_filmed = false;
    }

    /// Counts what a viewer has just seen, and keeps its picture if there is a review page.
    pub(crate) fn take_picture(&mut self, viewer: &Viewer, seen: &Seen) {
        self.boards += 1;
        self.is_filmed = true;
        self.moments.extend(seen.at.clone().map(|at| (seen.number, at)));
        let Some((page, _)) = &self.review else { return };
        if let Some(jpeg) = viewer.photograph(seen) {
            self.album.add(seen.number, &jpeg);
        }
        if let Some(at) = seen.at.as_ref().filter(|at| at.seconds.is_some()) {
            self.album.link_video(&at.file, || crate::review::way_to(&at.file, page));
        }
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

    fn with_console(&mut self, act: impl FnOnce(&mut Console) -> io::Result<()>) -> io::Result<()> {
        let outcome = act(self.console);
        if self.needs_standard_output { outcome } else { Ok(()) }
    }

    pub(crate) fn flush(&mut self) -> io::Result<()> {
        self.with_console(|console| console.out.flush())
    }

    pub(crate) fn say(&mut self, line: &str) -> io::Result<()> {
        self.with_console(|console| console.say(line))
    }

    pub(crate) fn report(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        self.with_console(|console| console.report(diagnostic))
    }

    /// Reports an error that belongs to no game, and lists it on the review page.
    pub(crate) fn refuse(&mut self, diagnostic: &Diagnostic, text: impl Display) -> io::Result<()> {
        self.has_errors = true;
        if let Some((_, page)) = &mut self.review {
            page.add_error(&text.to_string());
        }
        self.report(diagnostic)
    }

    pub(crate) fn fail(&mut self, error: &anyhow::Error) -> io::Result<()> {
        self.refuse(&Diagnostic::error(format_args!("{error:#}")), format_args!("{error:#}"))
    }

    /// Reports the fixes that have found no game.
    pub(crate) fn take_unmatched(&mut self, session: &Session) -> io::Result<()> {
        session
            .unmatched()
            .iter()
            .try_for_each(|refusal| self.refuse(&Diagnostic::error(refusal), refusal))
    }

    pub(crate) fn write(&mut self, game: &Game) -> io::Result<()> {
        let written = self.writer().write(game, self.out());
        self.with_console(|_| written)
    }

    /// Takes a finished game or an error.
    pub(crate) fn take(&mut self, file: &str, item: Item) -> io::Result<()> {
        let game = match &item.outcome {
            Outcome::Game(game) => game,
            Outcome::Unread(error) => {
                self.is_past_a_limit |= error.is_past_a_limit();
                let line =
                    error.place.map(|place| format!(", line {}", place.line)).unwrap_or_default();
                let diagnostic =
                    messages::unread(error).at(file, error.place, item.excerpt(error.place));
                return self.refuse(&diagnostic, format_args!("{file}{line}: {error}"));
            }
        };
        self.write(game)?;
        if self.format == Format::Fen {
            self.report_unsure(&format!("{file}: game {}", game.number), game.unsure_squares())?;
        }
        self.account_for(file, game)?;
        for gap in &game.gaps {
            let Some(diagnostic) = messages::gap(gap, game, self.is_repairing, self.is_filmed)
            else {
                continue;
            };
            let place = gap.fault.as_ref().and_then(|fault| fault.place);
            self.report(&diagnostic.at(file, place, item.excerpt(place)))?;
        }
        for refusal in &game.refusals {
            self.report(&messages::refusal(refusal).at(file, None, None))?;
        }
        if (self.is_repairing || game.tag("Result").is_some())
            && let Some(warning) = messages::wrong_result(game)
        {
            self.report(&warning)?;
        }
        if let Some(warning) =
            self.time_control.and_then(|control| messages::wrong_clock(game, control))
        {
            self.report(&warning)?;
        }
        for line in self.tags.lines_for(game) {
            self.unused_rows.remove(&line);
        }
        if let Some((_, page)) = &mut self.review {
            page.add_filmed_game(game, &self.album);
        }
        Ok(())
    }

    /// Takes a position that belongs to no game, and the squares of it that may be wrong.
    pub(crate) fn take_position(
        &mut self,
        file: &str,
        position: Setup,
        unsure: Bitboard,
    ) -> io::Result<()> {
        let written = writeln!(self.out(), "{position}");
        self.with_console(|_| written)?;
        self.report_unsure(file, unsure)
    }

    fn report_unsure(&mut self, name: &str, squares: Bitboard) -> io::Result<()> {
        if squares.is_empty() {
            return Ok(());
        }
        self.report(&Diagnostic::note(format_args!(
            "{name}: what stands on {squares} is uncertain"
        )))
    }

    pub(crate) fn take_instalment(&mut self, file: &str, game: &Game) -> io::Result<()> {
        self.writer().write_instalment(game, self.out())?;
        self.account_for(file, game)
    }

    fn account_for(&mut self, file: &str, game: &Game) -> io::Result<()> {
        use NoteKind::{Gap, IllegalMove, Takeback, Unexplained};
        let doubts = game.moves.iter().filter(|recorded| !recorded.is_certain()).count();
        self.games = self.games.max(game.number);
        self.counts.moves += game.moves.len() as u64;
        self.counts.doubts += doubts as u64;
        if self.is_repairing {
            let repairs = game
                .notes
                .iter()
                .filter(|note| matches!(note.kind, Gap | Takeback | IllegalMove | Unexplained));
            self.counts.repairs += repairs.count() as u64;
        }
        if !self.is_live && (doubts > 0 || !game.notes.is_empty()) {
            for remark in messages::remarks(game, self.format, &self.moments) {
                self.report(&Diagnostic::note(format_args!("{file}: {remark}")))?;
            }
        }
        Ok(())
    }

    pub(crate) fn finish(mut self) -> anyhow::Result<()> {
        // A run that recorded nothing leaves the old files as they are.
        if self.games > 0 || (self.boards > 0 && !self.has_errors) {
            if !self.unused_rows.is_empty() {
                self.report(&messages::unused_rows(&self.unused_rows))?;
            }
            self.file.take().map(OutputFile::commit).transpose()?;
            if let Some((path, page)) = &self.review {
                OutputFile::replace(path, page.to_string().as_bytes())?;
            }
        }
        if io::stderr().is_terminal() {
            let Counts { moves, repairs, doubts } = self.counts;
            let counts =
                [(self.boards, "board"), (moves, "move"), (repairs, "repair"), (doubts, "doubt")];
            self.say(&counts.map(|(count, noun)| messages::counted(count, noun)).join(", "))?;
        }
        Ok(())
    }
}
