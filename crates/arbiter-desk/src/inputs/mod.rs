//! Where boards come from. Each input has a thread, and posts what it receives to the desk.

mod camera;
mod livechess;
mod serial;
mod stream;

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use move_recorder::Observation;

use crate::arguments::Arguments;
use crate::event::SectionRound;

/// How many messages may wait for the desk before the inputs do.
pub(crate) const QUEUE: usize = 1000;

/// The pause before a lost input is tried again.
const RETRY: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(crate) enum Message {
    /// A device has sent a board, a reading of its clock or both, with a time.
    Seen { source: String, seen: Observation },
    /// It has sent something that is no board.
    Unread { source: String, error: String },
    /// Lichess has a round as it is with this digest.
    Pushed { part: SectionRound, digest: u32 },
    /// A device is there, or cannot be heard for some reason.
    Presence { source: String, trouble: Option<String> },
    /// Something is wrong, or no longer is.
    Problem { topic: String, problem: Option<String> },
}

#[derive(Clone, Debug)]
pub(crate) struct Post(SyncSender<Message>);

impl Post {
    pub(crate) fn new() -> (Self, Receiver<Message>) {
        let (sender, receiver) = mpsc::sync_channel(QUEUE);
        (Self(sender), receiver)
    }

    pub(crate) fn send(&self, message: Message) {
        // It only fails once the desk is stopping.
        let _ = self.0.send(message);
    }

    pub(crate) fn observation(&self, source: &str, seen: Observation) {
        self.send(Message::Seen { source: source.to_owned(), seen });
    }

    fn unread(&self, source: &str, error: String) {
        self.send(Message::Unread { source: source.to_owned(), error });
    }

    pub(crate) fn presence(&self, source: &str, trouble: Option<String>) {
        self.send(Message::Presence { source: source.to_owned(), trouble });
    }

    pub(crate) fn problem(&self, topic: &str, problem: Option<String>) {
        self.send(Message::Problem { topic: topic.to_owned(), problem });
    }
}

/// The seconds since 1970, for what comes with no time of its own.
pub(crate) fn arrival() -> f64 {
    jiff::Timestamp::now().as_millisecond() as f64 / 1000.0
}

pub(crate) fn start(arguments: &Arguments, post: &Post) {
    if let Some(address) = arguments.livechess() {
        let post = post.clone();
        thread::spawn(move || livechess::run(&address, &post));
    }
    for port in &arguments.serial {
        let (port, options, post) = (port.clone(), arguments.read_options(), post.clone());
        thread::spawn(move || serial::run(&port, &options, &post));
    }
    for (camera, name) in arguments.camera.iter().zip(camera::names(&arguments.camera)) {
        let (camera, post) = (camera.clone(), post.clone());
        thread::spawn(move || camera::run(camera, &name, &post));
    }
    if arguments.stdin {
        let (options, post) = (arguments.read_options(), post.clone());
        thread::spawn(move || {
            let mut stream = stream::Stream::new("stdin", &options, &post);
            let reason = stream.read(std::io::stdin().lock());
            post.problem("stdin", Some(format!("standard input is no longer read: {reason}")));
            stream.lose("Standard input has ended");
        });
    }
}
