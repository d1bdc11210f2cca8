//! Games, moves, notes and updates as Python sees them. Attributes are named as the JSON fields are.

use std::collections::BTreeMap;

use askama::Template;
use move_recorder::board_core::diagram::{self, Diagram};
use move_recorder::review::Page;
use move_recorder::{Change, Format, Ply, Writer};
use pyo3::prelude::*;
use pyo3::types::PyType;
use serde::{Deserialize, Serialize};

use crate::pickle::{self, Recipe};

/// The record of one game.
#[pyclass(frozen, eq, module = "move_recorder")]
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Game(pub(crate) move_recorder::Game);

#[derive(Template)]
#[template(path = "notebook.html")]
struct Notebook<'a> {
    game: &'a Game,
    board: String,
    plies: Vec<Ply<'a>>,
}

impl Game {
    fn written(&self, format: Format) -> PyResult<String> {
        let mut text = Vec::new();
        Writer::new(format).write(&self.0, &mut text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    fn uci(&self, moves: &[move_recorder::board_core::Move]) -> Vec<String> {
        moves.iter().map(|mv| mv.uci(self.0.variant.castling()).to_string()).collect()
    }
}

#[pymethods]
impl Game {
    /// Its number, from 1.
    #[getter]
    fn game(&self) -> u64 {
        self.0.number
    }

    /// The log file that it was read from.
    #[getter]
    fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The name of its physical board.
    #[getter]
    fn source(&self) -> Option<&str> {
        self.0.source.as_deref()
    }

    /// "in-progress", "complete", or "broken" if it is over and has a gap.
    #[getter]
    fn status(&self) -> String {
        self.0.status.to_string()
    }

    /// "standard", "chess960" or "atomic".
    #[getter]
    fn variant(&self) -> String {
        self.0.variant.to_string()
    }

    /// The FEN before the first move.
    #[getter]
    fn start(&self) -> String {
        self.0.start.to_string()
    }

    /// "1-0", "0-1", "1/2-1/2" or None.
    #[getter]
    fn result(&self) -> Option<String> {
        self.0.result.map(|result| result.to_string())
    }

    /// Whether its first moves are missing.
    #[getter]
    fn starts_late(&self) -> bool {
        self.0.starts_late()
    }

    /// The stretches between its gaps, each as a game that can be played through from its `start`.
    #[getter]
    fn parts(&self) -> Vec<Self> {
        self.0.parts().into_iter().map(|part| Self(part.into_owned())).collect()
    }

    /// If this is a later one of a game's `parts`, the number of that game.
    #[getter]
    fn continues(&self) -> Option<u64> {
        self.0.continues
    }

    /// Its PGN tags.
    #[getter]
    fn tags(&self) -> BTreeMap<String, String> {
        self.0.tags.iter().cloned().collect()
    }

    /// Its moves, as a new list.
    #[getter]
    fn moves(&self) -> Vec<Move> {
        let of_ply = |Ply { recorded, san, after, .. }| {
            let mut doubts = Vec::new();
            for doubt in recorded.doubts() {
                if !doubts.contains(&doubt.kind()) {
                    doubts.push(doubt.kind());
                }
            }
            Move {
                uci: self.uci(&[recorded.mv()]).concat(),
                san: san.to_string(),
                fen: after.to_string(),
                board: recorded.board(),
                time: recorded.time(),
                at: recorded.at().map(|at| (at.file.to_string(), at.seconds)),
                clock: recorded.clock(),
                inferred: recorded.is_inferred(),
                certain: recorded.is_certain(),
                alternatives: self.uci(recorded.alternatives()),
                probability: recorded.probability(),
                doubts: doubts.into_iter().map(String::from).collect(),
            }
        };
        self.0.plies().map(of_ply).collect()
    }

    /// What was repaired or guessed.
    #[getter]
    fn notes(&self) -> Vec<Note> {
        let of_note = |note: &move_recorder::Note| Note {
            kind: note.kind.to_string(),
            board: note.board,
            moves: self.uci(&note.moves),
            text: note.text.clone(),
        };
        self.0.remarks().iter().map(of_note).collect()
    }

    /// The game in PGN, with its doubts and notes as comments.
    fn pgn(&self) -> String {
        self.0.pgn()
    }

    /// The line of JSON that the command prints for it.
    fn json(&self) -> PyResult<String> {
        self.written(Format::Json)
    }

    fn __str__(&self) -> String {
        self.pgn()
    }

    fn __hash__(&self) -> PyResult<u64> {
        pickle::hash(self)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Recipe<'py>> {
        pickle::reduce(py, self)
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, state: &str) -> PyResult<Self> {
        pickle::restore(state)
    }

    fn __repr__(&self) -> String {
        let result = self.result().unwrap_or_else(|| self.status());
        format!("<Game {}: {} plies, {result}>", self.0.number, self.0.moves.len())
    }

    fn _repr_html_(&self) -> String {
        let plies: Vec<_> = self.0.plies().collect();
        let last = plies.last().map_or(self.0.start, |ply| ply.after);
        Notebook { game: self, board: diagram::svg(&[Diagram::new(last.placement)]), plies }
            .to_string()
    }
}

/// One move, and how well the boards support it.
#[pyclass(frozen, eq, get_all, module = "move_recorder")]
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Move {
    /// The move in UCI. Castling is e1g1, and king takes rook in Chess960.
    uci: String,
    /// The move in SAN.
    san: String,
    /// The position after it.
    fen: String,
    /// The number of the first board that shows it, from 1.
    board: u64,
    /// The seconds since the game's first board.
    time: Option<f64>,
    /// The file that first shows it, and for a video the seconds into that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at: Option<(String, Option<f64>)>,
    /// The seconds left on the mover's clock.
    clock: Option<u32>,
    /// Whether it fills a gap.
    inferred: bool,
    /// Whether its probability is at least 0.98.
    certain: bool,
    /// The other moves that it may have been, in UCI.
    alternatives: Vec<String>,
    /// The chance that it was played.
    probability: f64,
    /// What is in question: "other-move", "not-played" or "went-on".
    doubts: Vec<String>,
}

#[pymethods]
impl Move {
    fn __str__(&self) -> &str {
        &self.san
    }

    fn __hash__(&self) -> PyResult<u64> {
        pickle::hash(self)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Recipe<'py>> {
        pickle::reduce(py, self)
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, state: &str) -> PyResult<Self> {
        pickle::restore(state)
    }

    fn __repr__(&self) -> String {
        format!("<Move {} {:.2}>", self.san, self.probability)
    }
}

/// A repair or a guess.
#[pyclass(frozen, eq, get_all, module = "move_recorder")]
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Note {
    /// "gap", "takeback", "illegal-move", "unexplained", "result", "orientation", "set-up", "sensor",
    /// "analysis" or "cuts".
    kind: String,
    /// The number of its board.
    board: u64,
    /// The moves that were filled in or dropped, in UCI.
    moves: Vec<String>,
    /// The same in words.
    text: String,
}

#[pymethods]
impl Note {
    fn __str__(&self) -> &str {
        &self.text
    }

    fn __hash__(&self) -> PyResult<u64> {
        pickle::hash(self)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Recipe<'py>> {
        pickle::reduce(py, self)
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, state: &str) -> PyResult<Self> {
        pickle::restore(state)
    }

    fn __repr__(&self) -> String {
        format!("<Note at board {}: {}>", self.board, self.text)
    }
}

/// One change to one game. As a string it is a line of commentary.
#[pyclass(frozen, module = "move_recorder")]
pub(crate) struct Update(pub(crate) move_recorder::Update);

#[pymethods]
impl Update {
    /// "began", "moved", "overturned", "settled", "doubted", "noted", "result", "revised", "ended" or "withdrawn".
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.change.kind()
    }

    /// The number of the game.
    #[getter]
    fn game(&self) -> u64 {
        self.0.game
    }

    /// The name of its physical board.
    #[getter]
    fn source(&self) -> Option<&str> {
        self.0.source.as_deref()
    }

    /// The ply that was moved, doubted or first overturned, or up to which moves have settled.
    #[getter]
    fn ply(&self) -> Option<usize> {
        match &self.0.change {
            Change::Moved(named) | Change::Doubted(named, _) => Some(named.ply),
            Change::Overturned(moves) => moves.first().map(|named| named.ply),
            Change::Settled(plies) => Some(*plies),
            _ => None,
        }
    }

    /// The move that was made or doubted.
    #[getter]
    fn san(&self) -> Option<String> {
        match &self.0.change {
            Change::Moved(named) | Change::Doubted(named, _) => Some(named.san.to_string()),
            _ => None,
        }
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Update {}>", self.0)
    }
}

/// The review page of some games, as HTML that needs no network.
///
/// The reader's choices are added to `command` as --fix options. Recorder.correct takes the same.
#[pyfunction]
#[pyo3(signature = (games, command="move-recorder --repair LOG"))]
pub(crate) fn review(games: Vec<Bound<'_, Game>>, command: &str) -> String {
    let mut page = Page::new(command, true);
    games.iter().for_each(|game| page.add_game(&game.get().0));
    page.to_string()
}
