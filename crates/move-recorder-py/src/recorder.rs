//! A session as a Python object, and the two calls that make and finish one.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use move_recorder::board_core::Color;
use move_recorder::{
    Clock, ClockState, Event, Options, ReadErrorKind, ReadOptions, Reader, Session, Tag, Tags,
};
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::game::{Game, Update};
use crate::{boards, refusal};

fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| refusal(format_args!("{name} is {text:?}: {error}")))
}

fn finite(name: &str, seconds: f64) -> PyResult<f64> {
    if seconds.is_finite() {
        Ok(seconds)
    } else {
        Err(refusal(format_args!("{name} is {seconds}")))
    }
}

struct State {
    session: Session,
    /// Those that have not been asked for yet.
    updates: Vec<move_recorder::Update>,
}

impl State {
    fn games(&mut self) -> Vec<Game> {
        self.updates.extend(self.session.updates());
        self.session.games().cloned().map(Game).collect()
    }
}

/// Boards, clock readings and corrections go in, and games come out.
///
/// `classes` lists a recogniser's 13 classes in its own order, with "." for empty. `start` is a FEN,
/// and `tags` are PGN tags for every game. `field` picks the key or column that holds the boards.
#[pyclass(frozen, module = "move_recorder")]
pub(crate) struct Recorder {
    state: Mutex<State>,
    reading: ReadOptions,
}

impl Recorder {
    /// Works on the session while other Python threads run.
    fn with<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut State) -> T + Send) -> T {
        py.detach(|| work(&mut self.state.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

#[pymethods]
impl Recorder {
    #[new]
    #[pyo3(signature = (variant="standard", classes=None, *, repair=true, start=None, orientation=None, tags=None, field=None, settle=1.0))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        variant: &str,
        classes: Option<&str>,
        repair: bool,
        start: Option<&str>,
        orientation: Option<&str>,
        tags: Option<BTreeMap<String, String>>,
        field: Option<String>,
        settle: f64,
    ) -> PyResult<Self> {
        let mut options = Options::default();
        options.variant = parse("variant", variant)?;
        options.repair = repair;
        options.start = start.map(|fen| parse("start", fen)).transpose()?;
        options.orientation = orientation.map(|way| parse("orientation", way)).transpose()?;
        let mut session =
            Session::new(options).map_err(|invalid| refusal(format_args!("start: {invalid}")))?;
        session.set_settle(Duration::try_from_secs_f64(settle).map_err(refusal)?);
        let mut all = Tags::default();
        for (name, value) in tags.unwrap_or_default() {
            all.add(Tag::new(&name, &value).map_err(refusal)?);
        }
        session.set_tags(all);
        let mut reading = ReadOptions::default();
        reading.classes = classes.map(|symbols| parse("classes", symbols)).transpose()?;
        reading.field = field;
        Ok(Self { state: Mutex::new(State { session, updates: Vec::new() }), reading })
    }

    /// Takes the next board: text in any shape, a chess.Board, nested lists, an array or a bit mask.
    ///
    /// Squares run from a8 to h1. `time` is in seconds from any fixed moment, and `source` names the
    /// physical board if there are several. A board that is refused changes nothing.
    #[pyo3(signature = (board, time=None, source=None))]
    fn push(
        &self,
        board: &Bound<'_, PyAny>,
        time: Option<f64>,
        source: Option<&str>,
    ) -> PyResult<()> {
        let time = time.map(|seconds| finite("time", seconds)).transpose()?;
        let events = boards::events(board, &self.reading)?;
        self.with(board.py(), |State { session, .. }| {
            for event in events {
                let Event::Board(mut board) = event else {
                    session.handle(&event);
                    continue;
                };
                if let Some(time) = time {
                    board = board.with_time(time);
                }
                if let Some(source) = source {
                    board = board.with_source(source);
                }
                session.push(board.detached());
            }
        });
        Ok(())
    }

    /// Takes the seconds left on the clock. `running` is "white", "black", "stopped", or None if unknown.
    #[pyo3(signature = (white, black, running=None, time=None, source=None))]
    fn clock(
        &self,
        py: Python<'_>,
        white: f64,
        black: f64,
        running: Option<&str>,
        time: Option<f64>,
        source: Option<&str>,
    ) -> PyResult<()> {
        let state = match running {
            None => ClockState::Unknown,
            Some("white") => ClockState::Running(Color::White),
            Some("black") => ClockState::Running(Color::Black),
            Some("stopped") => ClockState::Stopped,
            Some(other) => {
                return Err(refusal(format_args!(
                    "running is {other:?}: expected white, black or stopped"
                )));
            }
        };
        let mut clock =
            Clock::new(finite("white", white)? as u32, finite("black", black)? as u32, state);
        clock.time = time.map(|seconds| finite("time", seconds)).transpose()?;
        self.with(py, |state| state.session.clock(source, clock));
        Ok(())
    }

    /// Says what time it is, in seconds. That lets a move settle before it is answered.
    fn tick(&self, py: Python<'_>, now: f64) -> PyResult<()> {
        let now = finite("now", now)?;
        self.with(py, |state| state.session.tick(now));
        Ok(())
    }

    /// Applies a correction, such as "23=Nxe5", "2:61=end", "2:result=1-0" or "2:drop".
    ///
    /// One that cannot hold raises ValueError, and changes nothing.
    fn correct(&self, py: Python<'_>, fix: &str) -> PyResult<()> {
        let correction = parse("fix", fix)?;
        self.with(py, |state| state.session.correct(correction)).map_err(refusal)
    }

    /// Takes a correction back, and says whether there was such a one.
    fn withdraw(&self, py: Python<'_>, fix: &str) -> PyResult<bool> {
        let correction = parse("fix", fix)?;
        Ok(self.with(py, |state| state.session.withdraw(&correction)))
    }

    /// What has changed since the last call.
    fn updates(&self, py: Python<'_>) -> Vec<Update> {
        self.with(py, |State { session, updates }| {
            updates.drain(..).chain(session.updates()).map(Update).collect()
        })
    }

    /// The best reading so far.
    fn games(&self, py: Python<'_>) -> Vec<Game> {
        self.with(py, State::games)
    }

    /// Ends every game, as at the end of a log, and returns them all. They can still be corrected.
    fn finish(&self, py: Python<'_>) -> Vec<Game> {
        self.with(py, |state| {
            state.session.close();
            state.games()
        })
    }

    /// Takes the boards of a log file, which starts a game. A damaged board is a warning.
    fn read(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let name = path.display().to_string();
        let file = std::fs::File::open(&path)
            .map_err(|error| std::io::Error::new(error.kind(), format!("{name}: {error}")))?;
        let errors = self.with(py, |State { session, .. }| {
            session.next_input(Some(&name));
            let mut errors = Vec::new();
            for item in Reader::new(file, &self.reading) {
                match item {
                    Ok(event) => session.handle(&event),
                    Err(error) => {
                        session.reject(&error);
                        errors.push(error);
                    }
                }
            }
            errors
        });
        for error in errors {
            let text = format!("{name}, {}", boards::explain(&error));
            if error.is_fatal()
                || matches!(error.kind, ReadErrorKind::NoBoards | ReadErrorKind::UnknownField(_))
            {
                return Err(refusal(text));
            }
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(text)?, 1)?;
        }
        Ok(())
    }
}

fn recorder<'py>(
    py: Python<'py>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, Recorder>> {
    Ok(py.get_type::<Recorder>().call((), options)?.cast_into()?)
}

/// The games that some boards show, or the text of a whole log. The options are those of Recorder.
#[pyfunction]
#[pyo3(signature = (boards, times=None, **options))]
pub(crate) fn record(
    boards: &Bound<'_, PyAny>,
    times: Option<&Bound<'_, PyAny>>,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<Game>> {
    let py = boards.py();
    let recorder = recorder(py, options)?;
    if boards.is_instance_of::<PyString>() || boards.is_instance_of::<PyBytes>() {
        recorder.get().push(boards, None, None)?;
        return Ok(recorder.get().finish(py));
    }
    let mut times = times.map(PyAnyMethods::try_iter).transpose()?;
    for (index, board) in boards.try_iter()?.enumerate() {
        let time = times.as_mut().map(|times| {
            times.next().ok_or_else(|| refusal("there are fewer times than boards"))??.extract()
        });
        recorder.get().push(&board?, time.transpose()?, None).map_err(|error| match error
            .is_instance_of::<PyValueError>(
            py,
        ) {
            true => refusal(format_args!("boards[{index}]: {}", error.value(py))),
            false => error,
        })?;
        py.check_signals()?;
    }
    if times.is_some_and(|mut times| times.next().is_some()) {
        return Err(refusal("there are more times than boards"));
    }
    Ok(recorder.get().finish(py))
}

/// The games of a log file. The options are those of Recorder.
#[pyfunction]
#[pyo3(signature = (path, **options))]
pub(crate) fn read(
    py: Python<'_>,
    path: PathBuf,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<Game>> {
    let recorder = recorder(py, options)?;
    recorder.get().read(py, path)?;
    Ok(recorder.get().finish(py))
}
