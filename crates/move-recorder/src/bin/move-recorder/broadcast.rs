//! The live `--output` file: every game so far, less the moves that have not settled.
//!
//! Lichess never deletes a move that it has seen, so a move is held back until it has stood for a
//! while or has been answered.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use move_recorder::{Format, Game, Status, Writer};

use crate::output_file::OutputFile;
use crate::tags;

pub(crate) struct Broadcast {
    path: Option<PathBuf>,
    format: Format,
    settle: Duration,
    games: BTreeMap<u64, Entry>,
    /// The first game to have each set of the tags by which lichess tells games apart.
    identities: HashMap<[String; 6], u64>,
    is_changed: bool,
}

struct Entry {
    game: Game,
    /// When its last move came, if that is still held back.
    unsettled: Option<Instant>,
    text: Option<Vec<u8>>,
}

impl Broadcast {
    pub(crate) fn new(
        path: Option<PathBuf>,
        format: Format,
        settle: Duration,
    ) -> anyhow::Result<Self> {
        // A file that cannot be written is better known before the game than after its first move.
        path.as_deref().map(OutputFile::create).transpose()?;
        Ok(Self {
            path,
            format,
            settle,
            games: BTreeMap::new(),
            identities: HashMap::new(),
            is_changed: false,
        })
    }

    /// Takes a game's latest state, and returns warnings about its tags if it is new.
    pub(crate) fn update(&mut self, game: &Game, is_finished: bool) -> Vec<String> {
        let old = self.games.get(&game.number);
        let last =
            |game: &Game| game.moves.last().map(|recorded| (game.moves.len(), recorded.mv()));
        let unsettled = match old {
            _ if is_finished || game.status == Status::Complete => None,
            Some(old) if old.game == *game => return Vec::new(),
            Some(old) if last(&old.game) == last(game) => old.unsettled,
            // What is left after a takeback has been answered already.
            Some(old)
                if old.game.moves.len() > game.moves.len()
                    && old
                        .game
                        .moves
                        .iter()
                        .zip(&game.moves)
                        .all(|(old, new)| old.mv() == new.mv()) =>
            {
                None
            }
            _ => last(game).map(|_| Instant::now()),
        };
        let warnings = if old.is_none() && self.format == Format::Pgn {
            self.check_tags(game)
        } else {
            Vec::new()
        };
        self.games.insert(game.number, Entry { game: game.clone(), unsettled, text: None });
        self.is_changed = true;
        warnings
    }

    pub(crate) fn withdraw(&mut self, number: u64) {
        self.is_changed |= self.games.remove(&number).is_some();
    }

    fn check_tags(&mut self, game: &Game) -> Vec<String> {
        let value = |name| {
            tags::value(game, name)
                .or(game.source.as_deref().filter(|_| name == "Board"))
                .filter(|value| !value.trim().is_empty())
                .unwrap_or("?")
        };
        let identity = ["Event", "Site", "Round", "Board", "White", "Black"]
            .map(|name| value(name).to_owned());
        let (number, mut warnings) = (game.number, Vec::new());
        if value("White") == "?" || value("Black") == "?" {
            warnings.push(format!("game {number} lacks the players' names, and lichess drops such a game; give White and Black with --tag or --tags"));
        }
        match *self.identities.entry(identity).or_insert(number) {
            twin if twin == number => {}
            twin => warnings.push(format!("games {twin} and {number} share their event, site, round, board and players, so lichess takes them for one; tell them apart with --tags")),
        }
        warnings
    }

    /// Replaces the file, if a game has changed or a move has settled.
    pub(crate) fn publish(&mut self) -> anyhow::Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        for entry in self.games.values_mut() {
            if entry.unsettled.take_if(|since| since.elapsed() >= self.settle).is_some() {
                (entry.text, self.is_changed) = (None, true);
            }
        }
        if !std::mem::take(&mut self.is_changed) {
            return Ok(());
        }
        let mut all = Vec::new();
        for (index, entry) in self.games.values_mut().enumerate() {
            if entry.text.is_none() {
                let (mut game, mut text) = (entry.game.clone(), Vec::new());
                game.truncate(game.moves.len().saturating_sub(entry.unsettled.iter().count()));
                if index == 0 { Writer::new(self.format) } else { Writer::continuing(self.format) }
                    .write(&game, &mut text)?;
                entry.text = Some(text);
            }
            all.extend(entry.text.iter().flatten());
        }
        OutputFile::replace(path, &all)
    }
}
