//! A session as a Python object, and the two calls that make and finish one.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use move_recorder::board_core::Color;
use move_recorder::board_vision::Corners;
use move_recorder::footage::{Footage, FootageError, Viewer};
use move_recorder::{
    Clock, ClockState, Event, Observation, Observer, Options, ReadErrorKind, ReadOptions, Reader,
    Seen, Session, Tag, Tags,
};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::detections::{self, Naming};
use crate::game::{Game, Update};
use crate::pictures::{self, Pixels};
use crate::{boards, refusal, warn};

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

fn unopened(name: &str, error: &std::io::Error) -> PyErr {
    std::io::Error::new(error.kind(), format!("{name}: {error}")).into()
}

struct State {
    session: Session,
    /// Those that have not been asked for yet.
    updates: Vec<move_recorder::Update>,
    cameras: BTreeMap<Option<String>, Observer>,
}

impl State {
    fn push(&mut self, mut board: Observation, source: Option<&str>) {
        if let Some(source) = source {
            board = board.with_source(source);
        }
        self.session.push(board.detached());
    }

    /// The session counts the boards, since they may come from several cameras.
    fn see(&mut self, news: Vec<Seen>, source: Option<&str>) {
        for mut seen in news {
            seen.number = 0;
            seen.source = source.map(String::from);
            self.session.see(seen);
        }
    }

    fn games(&mut self) -> Vec<Game> {
        self.updates.extend(self.session.updates());
        self.session.games().cloned().map(Game).collect()
    }
}

/// Boards, clock readings and corrections go in, and games come out.
///
/// `classes` lists a recogniser's classes in its own order, with "." for empty. `start` is a FEN,
/// and `tags` are PGN tags for every game. `field` picks the key or column that holds the boards,
/// `source_field` the one that names them, and `pattern` states the form of a log's lines.
/// `corners` are the x and y of a1, h1, h8 and a8 in the first picture, for a board that is not found.
#[pyclass(frozen, module = "move_recorder")]
pub(crate) struct Recorder {
    state: Mutex<State>,
    reading: ReadOptions,
    corners: Option<Corners>,
}

impl Recorder {
    /// Works on the session while other Python threads run.
    fn with<T: Send>(&self, py: Python<'_>, work: impl FnOnce(&mut State) -> T + Send) -> T {
        py.detach(|| work(&mut self.state.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    fn see(&self, py: Python<'_>, pixels: Pixels, time: Option<f64>, source: Option<&str>) {
        self.with(py, |state| {
            let camera = state.cameras.entry(source.map(String::from));
            let camera = camera.or_insert_with(|| Observer::new(self.corners));
            let news = pixels.show_to(camera, time);
            state.see(news, source);
        });
    }

    fn read_footage(&self, py: Python<'_>, footage: Footage) -> PyResult<()> {
        let name = footage.name();
        let is_one_file = !matches!(footage, Footage::Folder(_));
        let mut viewer = Viewer::open(footage, self.corners).map_err(|error| match error {
            FootageError::Open(error) => unopened(&name, &error),
            error => refusal(error.about(&name)),
        })?;
        self.with(py, |state| state.session.next_input(Some(&name)));
        while let Some(picture) = py.detach(|| viewer.next()) {
            match picture {
                Ok(news) => {
                    self.with(py, |state| news.into_iter().for_each(|seen| state.session.see(seen)))
                }
                Err(error @ FootageError::NoFfmpeg(_)) => return Err(refusal(error.about(&name))),
                Err(error @ FootageError::NoVideo(_)) if is_one_file => {
                    return Err(refusal(error.about(&name)));
                }
                Err(error) => warn(py, error.about(&viewer.name()))?,
            }
            py.check_signals()?;
        }
        viewer.trouble().map_or(Ok(()), |trouble| pictures::report(py, &name, trouble))
    }
}

#[pymethods]
impl Recorder {
    #[new]
    #[pyo3(signature = (variant="standard", classes=None, *, repair=true, start=None, orientation=None, tags=None, field=None, pattern=None, source_field=None, corners=None, settle=1.0))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn new(
        variant: &str,
        classes: Option<&str>,
        repair: bool,
        start: Option<&str>,
        orientation: Option<&str>,
        tags: Option<BTreeMap<String, String>>,
        field: Option<String>,
        pattern: Option<&str>,
        source_field: Option<String>,
        corners: Option<&Bound<'_, PyAny>>,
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
        reading.pattern = pattern.map(|regex| parse("pattern", regex)).transpose()?;
        reading.source_field = source_field;
        let corners = corners.map(detections::corners).transpose()?;
        let state = State { session, updates: Vec::new(), cameras: BTreeMap::new() };
        Ok(Self { state: Mutex::new(state), reading, corners })
    }

    /// Takes the next board: text in any shape, a chess.Board, nested lists, an array or a bit mask.
    /// Or a picture of it: an array of bytes, which with a time is a frame of a video, or a photograph's Path.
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
        if let Some(pixels) = Pixels::of(board)? {
            self.see(board.py(), pixels, time, source);
            return Ok(());
        }
        let events = boards::events(board, &self.reading)?;
        self.with(board.py(), |state| {
            for event in events {
                let Event::Board(mut board) = event else {
                    state.session.handle(&event);
                    continue;
                };
                if let Some(time) = time {
                    board = board.with_time(time);
                }
                state.push(board, source);
            }
        });
        Ok(())
    }

    /// Takes what a piece detector found in one upright picture.
    ///
    /// Each box is left, top, right and bottom, in the same units as the board's `corners`. Each label is a
    /// name, or a number in `names`, which is the detector's list or dict.
    #[pyo3(signature = (boxes, labels, confidences=None, *, corners=None, names=None, time=None, source=None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn push_detections<'py>(
        &self,
        boxes: &Bound<'py, PyAny>,
        labels: &Bound<'py, PyAny>,
        confidences: Option<&Bound<'py, PyAny>>,
        corners: Option<&Bound<'py, PyAny>>,
        names: Option<&Bound<'py, PyAny>>,
        time: Option<f64>,
        source: Option<&str>,
    ) -> PyResult<()> {
        let corners = corners.map(detections::corners).transpose()?.or(self.corners);
        let corners = corners.ok_or_else(|| refusal("give the board's corners=, as four pairs"))?;
        let naming = Naming { names, classes: self.reading.classes.as_ref() };
        let mut board = detections::board(boxes, labels, confidences, &corners, &naming)?;
        if let Some(time) = time {
            board = board.with_time(finite("time", time)?);
        }
        self.with(boxes.py(), |state| state.push(board, source));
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
        self.with(py, |State { session, updates, .. }| {
            updates.drain(..).chain(session.updates()).map(Update).collect()
        })
    }

    /// The best reading so far.
    fn games(&self, py: Python<'_>) -> Vec<Game> {
        self.with(py, State::games)
    }

    /// Ends every game, as at the end of a log, and returns them all. They can still be corrected.
    fn finish(&self, py: Python<'_>) -> PyResult<Vec<Game>> {
        let cameras = self.with(py, |state| std::mem::take(&mut state.cameras));
        let mut outcome = Ok(());
        for (source, mut camera) in cameras {
            self.with(py, |state| state.see(camera.finish(), source.as_deref()));
            if let Some(trouble) = camera.trouble() {
                outcome = outcome.and(pictures::report(
                    py,
                    source.as_deref().unwrap_or("the pictures"),
                    trouble,
                ));
            }
        }
        self.with(py, |state| state.session.close());
        outcome.map(|()| self.games(py))
    }

    /// Why nothing could be seen in a source's latest picture, or None if the board was.
    #[pyo3(signature = (source=None))]
    fn trouble(&self, py: Python<'_>, source: Option<String>) -> Option<String> {
        self.with(py, |state| Some(state.cameras.get(&source)?.trouble()?.to_string()))
    }

    /// Takes a log file, a video, or a folder of videos or photographs, which starts a game. A damaged part is a warning.
    fn read(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        if let Some(footage) = Footage::at(&path) {
            return self.read_footage(py, footage);
        }
        let name = path.display().to_string();
        let file = std::fs::File::open(&path).map_err(|error| unopened(&name, &error))?;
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
            warn(py, text)?;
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
        return recorder.get().finish(py);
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
    recorder.get().finish(py)
}

/// The games of a log file, a video or a folder of photographs. The options are those of Recorder.
#[pyfunction]
#[pyo3(signature = (path, **options))]
pub(crate) fn read(
    py: Python<'_>,
    path: PathBuf,
    options: Option<&Bound<'_, PyDict>>,
) -> PyResult<Vec<Game>> {
    let recorder = recorder(py, options)?;
    recorder.get().read(py, path)?;
    recorder.get().finish(py)
}
