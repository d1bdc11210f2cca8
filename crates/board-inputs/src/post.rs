//! What the inputs send, and the way by which it goes.

use std::sync::mpsc::{self, Receiver, SyncSender};

use move_recorder::Observation;

use crate::Picture;

/// How many messages may wait for their receiver before the inputs do.
pub const QUEUE: usize = 1000;

/// What an input has to tell.
#[derive(Debug)]
pub enum Message {
    /// A device has sent a board, a reading of its clock or both.
    Seen {
        /// The device.
        source: String,
        /// What it sent, with a time.
        seen: Observation,
    },
    /// A camera or a phone has shown something new.
    Filmed {
        /// The device.
        source: String,
        /// What it showed.
        picture: Box<Picture>,
    },
    /// A device has sent something that is no board.
    Unread {
        /// The device.
        source: String,
        /// What is wrong with what it sent.
        error: String,
    },
    /// A device is there, or cannot be heard.
    Presence {
        /// The device.
        source: String,
        /// Why it cannot be heard.
        trouble: Option<String>,
    },
    /// Something is wrong, or no longer is.
    Problem {
        /// What it is about. Each topic has one problem at most.
        topic: String,
        /// What is wrong with that.
        problem: Option<String>,
    },
}

/// Where an input leaves its messages. A clone leaves them in the same queue.
#[derive(Clone, Debug)]
pub struct Post(SyncSender<Message>);

impl Post {
    /// A post, and the other end of its queue.
    pub fn new() -> (Self, Receiver<Message>) {
        let (sender, receiver) = mpsc::sync_channel(QUEUE);
        (Self(sender), receiver)
    }

    pub(crate) fn send(&self, message: Message) {
        // It only fails once the receiver is stopping.
        let _ = self.0.send(message);
    }

    /// Sends [`Message::Seen`].
    pub fn observation(&self, source: &str, seen: Observation) {
        self.send(Message::Seen { source: source.to_owned(), seen });
    }

    pub(crate) fn unread(&self, source: &str, error: String) {
        self.send(Message::Unread { source: source.to_owned(), error });
    }

    /// Sends [`Message::Presence`].
    pub fn presence(&self, source: &str, trouble: Option<String>) {
        self.send(Message::Presence { source: source.to_owned(), trouble });
    }

    /// Sends [`Message::Problem`].
    pub fn problem(&self, topic: &str, problem: Option<String>) {
        self.send(Message::Problem { topic: topic.to_owned(), problem });
    }
}

/// The seconds since 1970, for what comes with no time of its own.
pub fn arrival() -> f64 {
    jiff::Timestamp::now().as_millisecond() as f64 / 1000.0
}
