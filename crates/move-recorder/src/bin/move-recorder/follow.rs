//! `--follow`: showing games while they are played.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};
use std::time::Duration;

use cli_support::{Console, Diagnostic, Input};
use move_recorder::{Format, Game, Status, Writer};

use crate::arguments::Arguments;
use crate::broadcast::Broadcast;
use crate::feed::Feed;
use crate::messages;
use crate::results::{Results, label};
use crate::session::{self, Item, Settings};

pub(crate) fn run(
    arguments: &Arguments,
    settings: &Settings,
    results: &mut Results<'_>,
) -> anyhow::Result<()> {
    let (path, format) = (&arguments.files[0], results.format);
    let name = Input::name_of(path);
    let settle = Duration::from_millis(arguments.settle.into());
    let broadcast = RefCell::new(Broadcast::new(
        arguments.output.clone().filter(|path| path.as_os_str() != "-"),
        format,
        settle,
    )?);
    let feed = Feed::open(path, || {
        broadcast.borrow_mut().publish().map_err(|error| io::Error::other(format!("{error:#}")))
    })?;
    let mut commentary = Commentary { format, shown: BTreeMap::new(), said: HashSet::new() };

    results.boards += session::record(feed, settings, 0, |mut items, recorder| {
        let mut broadcast = broadcast.borrow_mut();
        let mut open = recorder.map(|recorder| recorder.current()).unwrap_or_default();
        let finished = items.iter_mut().filter_map(|item| {
            if let Item::Game(game, _) = item { Some(&mut **game) } else { None }
        });
        for (game, is_finished) in
            finished.map(|game| (game, true)).chain(open.iter_mut().map(|game| (game, false)))
        {
            label(game, &name, &results.tags);
            commentary.show(game, is_finished, results.console)?;
            for warning in broadcast.update(game, is_finished) {
                results.console.report(&Diagnostic::warning(warning))?;
            }
        }
        for number in commentary.withdraw_all_but(&open, results.console)? {
            broadcast.withdraw(number);
        }
        items.into_iter().try_for_each(|item| results.take(&name, item, None))?;
        results.flush()?;
        broadcast.publish()
    })?;
    Ok(())
}

/// Says what has changed in the open games.
struct Commentary {
    format: Format,
    shown: BTreeMap<u64, Game>,
    /// The notes that have been shown, by game, board and text.
    said: HashSet<(u64, u64, String)>,
}

impl Commentary {
    fn show(&mut self, game: &Game, is_finished: bool, console: &mut Console) -> io::Result<()> {
        let old = self.shown.remove(&game.number);
        if old.as_ref() != Some(game) {
            match self.format {
                // A finished game is printed with the results.
                Format::Json if is_finished => {}
                Format::Json => Writer::new(Format::Json).write(game, &mut console.out)?,
                _ => self.narrate(old.as_ref(), game, is_finished, console)?,
            }
            console.out.flush()?;
        }
        if is_finished {
            self.said.retain(|(number, ..)| *number != game.number);
        } else {
            self.shown.insert(game.number, game.clone());
        }
        Ok(())
    }

    fn narrate(
        &mut self,
        old: Option<&Game>,
        game: &Game,
        is_finished: bool,
        console: &mut Console,
    ) -> io::Result<()> {
        let who = match &game.source {
            Some(source) => format!("game {} ({})", game.number, cli_support::printable(source)),
            None => format!("game {}", game.number),
        };
        let old_moves = old.map_or(&[][..], |old| &old.moves);
        let kept =
            old_moves.iter().zip(&game.moves).take_while(|(old, new)| old.mv() == new.mv()).count();
        let mut lines = Vec::new();
        if let Some(old) = old.filter(|_| kept < old_moves.len()) {
            let moves: Vec<_> = old.plies().skip(kept).map(|ply| ply.to_string()).collect();
            lines.push(format!("correction: later boards overturn {}", moves.join(" ")));
        }
        for ply in game.plies() {
            match (ply.number > kept, ply.recorded.is_certain()) {
                (true, true) => lines.push(ply.to_string()),
                (is_new, false) if is_new || is_finished => lines.push(messages::doubt(&ply)),
                _ => {}
            }
        }
        let notes = game
            .notes
            .iter()
            .filter(|note| self.said.insert((game.number, note.board, note.text.clone())));
        lines.extend(notes.map(|note| format!("board {}: {}", note.board, note.text)));
        if let Some(result) =
            game.result.filter(|_| old.is_none_or(|old| old.result != game.result))
        {
            lines.push(result.to_string());
        }
        lines.iter().try_for_each(|line| console.say(&format!("{who}: {line}")))
    }

    /// Takes back the games that were shown after a break that later boards have undone.
    fn withdraw_all_but(&mut self, open: &[Game], console: &mut Console) -> io::Result<Vec<u64>> {
        let gone: Vec<_> = self
            .shown
            .iter()
            .filter(|(number, _)| open.iter().all(|game| game.number != **number))
            .map(|(_, game)| game.clone())
            .collect();
        for mut game in gone.iter().cloned() {
            (game.moves, game.notes, game.result, game.status) =
                (Vec::new(), Vec::new(), None, Status::InProgress);
            self.show(&game, false, console)?;
            self.shown.remove(&game.number);
        }
        Ok(gone.iter().map(|game| game.number).collect())
    }
}
