//! Where in its files a filmed game is.

use std::sync::Arc;

use super::pictures::Film;
use crate::Game;

impl Film {
    /// Gives each move its place, and a game on video the file that it begins in. It returns the day on which
    /// that was recorded. A file that is full of cuts puts its games in doubt.
    pub(super) fn place(&mut self, game: &mut Game) -> Option<Arc<str>> {
        for recorded in &mut game.moves {
            if let Some(at) = self.picture(recorded.board).and_then(|seen| seen.at.clone()) {
                recorded.set_at(at);
            }
        }
        // The pieces may have been set up at the end of the video before.
        let first =
            self.picture(game.moves.first().map_or(game.first_board, |first| first.board))?;
        let date = first.date.clone();
        if let Some(at) = first.at.clone().filter(|at| at.seconds.is_some()) {
            game.file = Some(at.file.to_string());
            if let Some(cuts) = self.cuts.get(&at.file) {
                cuts.cast_doubt(game);
            }
            let first_game = self.first_games.entry(at.file).or_insert(game.number);
            *first_game = game.number.min(*first_game);
            game.earlier_in_file = game.number - *first_game;
        }
        date
    }
}
