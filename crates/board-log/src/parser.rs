//! The core of reading: bytes in as they arrive, events out, and no I/O.

use boardwalk_text::{CHUNK, Excerpt, LineBuffer, Place, TextError};

use crate::lines::tidy;
use crate::matcher::Matcher;
use crate::pattern::suggestion::Samples;
use crate::royals::Royals;
use crate::scanner::Scanner;
use crate::sequence::Sequence;
use crate::sequence::remarks::Remarks;
use crate::{Event, Found, Layout, Observation, ReadError, ReadErrorKind, ReadOptions, Sink};

/// Finds the boards in bytes that the caller supplies, in pieces of any size. Each event or error
/// goes to a `sink`. A [`Reader`](crate::Reader) does the same for an input that can be read.
#[derive(Debug)]
pub struct Parser {
    lines: LineBuffer,
    matcher: Option<Matcher>,
    /// The last lines, while no board has been found.
    samples: Samples,
    stages: Stages,
    is_live: bool,
}

#[derive(Debug, Default)]
struct Stages {
    scanner: Scanner,
    remarks: Remarks,
    sequence: Sequence,
    royals: Royals,
    has_errors: bool,
    is_done: bool,
}

impl Parser {
    /// A parser at the start of an input.
    pub fn new(options: &ReadOptions) -> Self {
        let stages = Stages {
            scanner: Scanner::new(options),
            sequence: Sequence::new(options),
            ..Stages::default()
        };
        let matcher = options.pattern.clone().map(Matcher::new);
        Self {
            lines: LineBuffer::new(options.encoding),
            matcher,
            samples: Samples::default(),
            stages,
            is_live: false,
        }
    }

    /// The same for a game in progress. Boards in signed numbers then do not wait for the play to tell the king from
    /// the queen, and a wrong guess is an error once it shows.
    pub fn live(options: &ReadOptions) -> Self {
        Self { is_live: true, ..Self::new(options) }
    }

    /// Takes the next bytes.
    pub fn feed(&mut self, bytes: &[u8], mut sink: impl FnMut(Result<&Event, ReadError>)) {
        for chunk in bytes.chunks(CHUNK) {
            if self.is_done() {
                return;
            }
            match self.lines.push(chunk) {
                Ok(()) => self.take_lines(&mut sink),
                Err(error) => self.fail(error, &mut sink),
            }
        }
        if self.is_live {
            self.stages.run(&mut sink, |_, found| found(Found::CaughtUp));
        }
    }

    /// Ends the input. What is unfinished is an error, and so is an input with no board.
    pub fn finish(&mut self, mut sink: impl FnMut(Result<&Event, ReadError>)) {
        if let Err(error) = self.lines.close() {
            return self.fail(error, sink);
        }
        self.take_lines(&mut sink);
        self.stages.run(&mut sink, |scanner, found| scanner.stop(true, found));
        self.stages.run(&mut sink, |_, found| found(Found::End));
        if !self.stages.is_done && !self.stages.has_errors {
            self.nothing_found().into_iter().for_each(|error| sink(Err(error)));
        }
        self.stages.is_done = true;
    }

    /// Says that nothing has arrived for a while. A first board that is held, in case it is only a
    /// remark on the next, is handed on.
    pub fn pause(&mut self, mut sink: impl FnMut(Result<&Event, ReadError>)) {
        self.stages.run(&mut sink, |_, found| found(Found::Pause));
    }

    /// Stops before the end of the input. The boards that are whole are handed on, and a line that
    /// is half written is left unread.
    pub fn stop(&mut self, mut sink: impl FnMut(Result<&Event, ReadError>)) {
        self.stages.run(&mut sink, |scanner, found| scanner.stop(false, found));
        self.stages.run(&mut sink, |_, found| found(Found::Stop));
        self.stages.is_done = true;
    }

    /// The same, because the input has failed.
    pub fn fail(&mut self, error: TextError, mut sink: impl FnMut(Result<&Event, ReadError>)) {
        let was_done = self.is_done();
        self.stop(&mut sink);
        let place = match error {
            TextError::LineTooLong(line) => Some(Place::new(line, 1, 0)),
            _ => None,
        };
        if !was_done {
            sink(Err(ReadError::new(ReadErrorKind::Text(error), place)));
        }
    }

    /// Whether it takes no more, since the input has ended or an error [is fatal](ReadError::is_fatal).
    pub fn is_done(&self) -> bool {
        self.stages.is_done
    }

    /// How many boards have been found, damaged ones included.
    pub fn boards(&self) -> u64 {
        self.stages.sequence.boards
    }

    /// The line around a place, if it came lately.
    pub fn excerpt(&self, place: Place) -> Option<Excerpt> {
        self.lines.excerpt(place)
    }

    fn nothing_found(&self) -> Option<ReadError> {
        let Stages { scanner, sequence, .. } = &self.stages;
        if let Some(error) = self.matcher.as_ref().and_then(Matcher::one_sided) {
            return Some(error);
        }
        if sequence.boards > 0 {
            if sequence.titles.sources.has_wanted {
                return None;
            }
            let source = sequence.titles.sources.wanted.clone()?;
            return Some(ReadError::new(ReadErrorKind::UnknownSource(source), None));
        }
        if scanner.pgn.is_some() {
            return Some(ReadError::new(ReadErrorKind::Pgn, scanner.pgn));
        }
        if let Some(field) = &scanner.schema.field {
            return Some(ReadError::new(ReadErrorKind::UnknownField(field.clone()), None));
        }
        let (place, suggestion) = self.samples.suggest().unzip();
        Some(match &self.matcher {
            Some(matcher) if matcher.has_matched() => {
                ReadError::new(ReadErrorKind::NoBoards, place)
            }
            Some(_) => ReadError { suggestion, ..ReadError::new(ReadErrorKind::NoMatch, place) },
            None => ReadError { suggestion, ..ReadError::new(ReadErrorKind::NoBoards, place) },
        })
    }

    #[inline(always)]
    fn take_lines(&mut self, sink: &mut impl FnMut(Result<&Event, ReadError>)) {
        while !self.stages.is_done {
            if self.matcher.is_none() && self.stages.sequence.is_idle() {
                self.take_tidy(sink);
            }
            let Some(line) = self.lines.next_line() else { break };
            let has_quote = || line.bytes.contains(&b'"') || line.bytes.contains(&b'\'');
            let written = (!line.bytes.is_ascii() && has_quote()).then(|| line.text());
            let (number, text) = (line.number, line.folded());
            if self.stages.sequence.boards == 0 {
                self.samples.add(number, text);
            }
            self.stages.run(sink, |scanner, found| match &mut self.matcher {
                Some(matcher) => matcher.line(number, text, scanner, found),
                None => scanner.text(number, text, written.as_deref(), found),
            });
        }
    }

    /// Takes a run of tidy boards of the kind that came last, each into the same event.
    #[inline(always)]
    fn take_tidy(&mut self, sink: &mut impl FnMut(Result<&Event, ReadError>)) {
        let Stages { scanner, sequence, .. } = &mut self.stages;
        let are_grids = sequence.diagram.is_some();
        if !scanner.is_idle(if are_grids { Layout::Diagram } else { Layout::Lines }) {
            return;
        }
        let mut event = Event::Board(Observation::default());
        while sequence.stays_idle()
            && let Event::Board(board) = &mut event
            && match are_grids {
                true => tidy::grid(&mut self.lines, board).is_some(),
                false => tidy::placement(&mut self.lines, board).is_some(),
            }
        {
            sequence.boards += 1;
            board.number = sequence.boards;
            if are_grids {
                sequence.diagram = Some(board.cells);
            }
            sink(Ok(&event));
        }
        if let Event::Board(board @ Observation { number: 1.., .. }) = event {
            sequence.strays.latest = board.cells;
        }
    }
}

impl Stages {
    /// Passes what a step of the scanner finds through the sequence.
    #[inline(never)]
    fn run(
        &mut self,
        mut sink: &mut dyn FnMut(Result<&Event, ReadError>),
        step: impl FnOnce(&mut Scanner, Sink<'_>),
    ) {
        self.scanner.see(self.sequence.seen());
        let mut out = |item: crate::Item| {
            if !self.is_done {
                self.has_errors |= item.is_err();
                self.is_done = item.as_ref().is_err_and(ReadError::is_fatal);
                crate::lend(item, &mut sink);
            }
        };
        let boards = self.sequence.boards;
        let mut pass = |found: Found| {
            let is_due = matches!(found, Found::CaughtUp | Found::Pause | Found::Stop | Found::End);
            self.royals.see(&found);
            self.sequence.take(found, &mut |item| self.royals.take(item, &mut out));
            if is_due {
                self.royals.release(&mut out);
            }
        };
        step(&mut self.scanner, &mut |found| self.remarks.take(found, boards, &mut pass));
        if self.remarks.is_plain() && !self.scanner.is_guessing() {
            self.remarks.release(&mut pass);
        }
    }
}
