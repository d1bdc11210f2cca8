//! Boards from bytes in any shape that the recorder reads.

use std::collections::BTreeSet;
use std::io::{ErrorKind, Read};

use move_recorder::{Event, Parser, ReadError, ReadOptions};

use crate::{Post, arrival};

/// Reads standard input until it ends. Lines that do not name their board are from the source `stdin`.
pub fn run_stdin(options: &ReadOptions, post: &Post) {
    let mut stream = Stream::new("stdin", options, post);
    let reason = stream.read(std::io::stdin().lock());
    post.problem("stdin", Some(format!("standard input is no longer read: {reason}")));
    stream.lose("Standard input has ended");
}

pub(crate) struct Stream<'a> {
    /// The source of the boards that do not name their own.
    name: &'a str,
    options: &'a ReadOptions,
    post: &'a Post,
    /// The sources that it has carried since it was last lost.
    sources: BTreeSet<String>,
    last_source: Option<String>,
    last_error: Option<String>,
}

impl<'a> Stream<'a> {
    pub(crate) fn new(name: &'a str, options: &'a ReadOptions, post: &'a Post) -> Self {
        Self { name, options, post, sources: BTreeSet::new(), last_source: None, last_error: None }
    }

    /// Reads for as long as it can, and says why it stopped.
    pub(crate) fn read(&mut self, mut input: impl Read) -> String {
        let mut parser = Parser::live(self.options);
        let mut room = vec![0; boardwalk_text::CHUNK];
        while !parser.is_done() {
            match input.read(&mut room) {
                Ok(0) => {
                    parser.finish(|item| self.take(item));
                    return "it has ended".to_owned();
                }
                Ok(length) => parser.feed(&room[..length], |item| self.take(item)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) if error.kind() == ErrorKind::TimedOut => {
                    parser.pause(|item| self.take(item))
                }
                Err(error) => {
                    parser.stop(|item| self.take(item));
                    return error.to_string();
                }
            }
        }
        self.last_error.take().unwrap_or_default()
    }

    /// Marks its sources as lost, until they send again.
    pub(crate) fn lose(&mut self, trouble: &str) {
        for source in std::mem::take(&mut self.sources) {
            self.post.presence(&source, Some(trouble.to_owned()));
        }
    }

    fn source(&mut self, named: Option<&str>) -> String {
        let source = named.unwrap_or(self.name).to_owned();
        if self.sources.insert(source.clone()) {
            self.post.presence(&source, None);
        }
        self.last_source.insert(source).clone()
    }

    fn take(&mut self, item: Result<&Event, ReadError>) {
        match item {
            Ok(Event::Board(seen)) => {
                let serialnr = self.source(seen.source());
                let time = seen.time().unwrap_or_else(arrival);
                self.post.observation(&serialnr, seen.clone().with_time(time));
            }
            // Where a game begins is left to the decoder.
            Ok(_) => {}
            Err(error) => {
                let source = self.last_source.as_deref().unwrap_or(self.name);
                self.post.unread(source, self.last_error.insert(error.kind.to_string()).clone());
            }
        }
    }
}
