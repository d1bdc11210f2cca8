//! What `--follow` says of the open games.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use move_recorder::{Change, Format, Game, Session, Status, Update};

use crate::results::Results;

#[derive(Default)]
pub(crate) struct Commentary {
    /// The open games as they were last printed, in JSON.
    printed: BTreeMap<u64, Game>,
}

impl Commentary {
    pub(crate) fn tell(
        &mut self,
        updates: &[Update],
        session: &Session,
        results: &mut Results<'_>,
    ) -> io::Result<()> {
        if results.format == Format::Json {
            let changed: BTreeSet<_> = updates.iter().map(|update| update.game).collect();
            return changed.into_iter().try_for_each(|number| self.print(number, session, results));
        }
        for (index, update) in updates.iter().enumerate() {
            let is_told = match (&update.change, updates.get(index + 1).map(|next| &next.change)) {
                // The doubt names the move.
                (Change::Moved(moved), Some(Change::Doubted(doubted, _))) => moved != doubted,
                (Change::Moved(_) | Change::Overturned(_) | Change::Doubted(..), _) => true,
                (Change::Noted(_) | Change::Result(_), _) => true,
                _ => false,
            };
            match (&update.change, session.game(update.game)) {
                // The numbers of a camera's pictures mean nothing to a player.
                (Change::Noted(note), Some(game)) if results.is_filmed => {
                    let when = game.when(note.ply);
                    results.say(&format!("game {}: {when}: {}", game.number, note.text))?;
                }
                _ if is_told => results.say(&update.to_string())?,
                _ => {}
            }
            // Most doubts pass, so those that are left at the end are told once more.
            if update.change == Change::Ended
                && let Some(game) = session.game(update.game)
            {
                for ply in game.plies() {
                    let Some(question) = ply.question() else { continue };
                    let mut doubt = update.clone();
                    doubt.change = Change::Doubted((&ply).into(), question);
                    if !updates.contains(&doubt) {
                        results.say(&doubt.to_string())?;
                    }
                }
            }
        }
        Ok(())
    }

    fn print(
        &mut self,
        number: u64,
        session: &Session,
        results: &mut Results<'_>,
    ) -> io::Result<()> {
        match (self.printed.remove(&number), session.game(number)) {
            // A finished game is printed with the results.
            _ if session.is_finished(number) => {}
            (old, Some(game)) => {
                if old.as_ref() != Some(game) {
                    results.write(game)?;
                }
                self.printed.insert(number, game.clone());
            }
            // It was no game after all, which is shown by emptying it.
            (Some(mut game), None) => {
                game.moves.clear();
                game.gaps.clear();
                game.notes.clear();
                game.result = None;
                game.status = Status::InProgress;
                results.write(&game)?;
            }
            (None, None) => {}
        }
        Ok(())
    }
}
