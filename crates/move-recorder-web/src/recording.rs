//! The games of one video, set of photographs or log.

use anyhow::anyhow;
use move_recorder::review::{Album, sentence};
use move_recorder::{Decision, Event, Options, Parser, ReadError, ReadOptions, Session};

use crate::eye::Board;

/// Only so many of a log's errors are listed.
const MOST_ERRORS: usize = 10;

#[derive(Debug)]
pub(crate) struct Recording {
    pub(crate) session: Session,
    pub(crate) album: Album,
    log: Parser,
    errors: Vec<String>,
    error_count: usize,
}

impl Recording {
    pub(crate) fn new() -> anyhow::Result<Self> {
        Ok(Self {
            session: Session::new(Options::repairing())?,
            album: Album::default(),
            log: Parser::new(&ReadOptions::default()),
            errors: Vec::new(),
            error_count: 0,
        })
    }

    pub(crate) fn add(&mut self, board: Board, photograph: String) {
        self.album.link(board.number, photograph);
        board.give_to(&mut self.session);
    }

    pub(crate) fn read(&mut self, bytes: &[u8]) {
        let sink = |item: Result<&Event, ReadError>| {
            if let Err(error) = self.session.read(item) {
                self.error_count += 1;
                if self.errors.len() < MOST_ERRORS {
                    self.errors.push(sentence(&error.to_string()));
                }
            }
        };
        if bytes.is_empty() { self.log.finish(sink) } else { self.log.feed(bytes, sink) }
    }

    pub(crate) fn consider(&mut self, fix: &str) -> anyhow::Result<Decision> {
        let correction = fix.parse().map_err(|error| anyhow!(sentence(&format!("{error}"))))?;
        self.session.decision(&correction).map_err(|refusal| anyhow!(sentence(&refusal.reason)))
    }

    pub(crate) fn decide(&mut self, decisions: Vec<Decision>) {
        let standing: Vec<_> = self.session.decisions().cloned().collect();
        for decision in &standing {
            self.session.undo(decision);
        }
        for decision in decisions {
            self.session.decide(decision);
        }
    }

    /// What is wrong that belongs to no game.
    pub(crate) fn problems(&self) -> Vec<String> {
        let mut problems = self.errors.clone();
        if self.error_count > MOST_ERRORS {
            problems.push(format!("The log has {} errors in all.", self.error_count));
        }
        let unmatched = self.session.unmatched();
        problems.extend(unmatched.iter().map(|refusal| sentence(&refusal.to_string())));
        problems
    }
}
