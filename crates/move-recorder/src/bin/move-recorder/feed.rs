//! A live input: a pipe, or a file that is still being written.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use cli_support::Input;
use move_recorder::{ReadError, ReadErrorKind, TextError};

/// How often a file is checked for growth, and an idle reader is woken.
const POLL: Duration = Duration::from_millis(5);

/// The kind of error with which Ctrl-C ends a feed. Unlike the end of the input, it leaves a
/// half-written line unread.
const INTERRUPTION: io::ErrorKind = io::ErrorKind::ConnectionAborted;

pub(crate) fn is_interruption(error: &ReadError) -> bool {
    matches!(&error.kind, ReadErrorKind::Text(TextError::Io(error)) if error.kind() == INTERRUPTION)
}

/// Reads on a thread of its own, so that `idle` can run, and Ctrl-C be heard, during a wait.
pub(crate) struct Feed<F> {
    /// An empty chunk is the end.
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    idle: F,
}

impl<F: FnMut() -> io::Result<()>> Feed<F> {
    pub(crate) fn open(path: &Path, idle: F) -> anyhow::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(4);
        let (interrupter, path) = (sender.clone(), path.to_owned());
        ctrlc::set_handler(move || drop(interrupter.send(Err(INTERRUPTION.into()))))?;
        // Opening a named pipe waits for its writer, so that too is done on the thread.
        thread::spawn(move || sender.send(pump(&path, &sender).map(|()| Vec::new())));
        Ok(Self { chunks, chunk: Cursor::default(), idle })
    }
}

fn pump(path: &Path, chunks: &SyncSender<io::Result<Vec<u8>>>) -> io::Result<()> {
    let mut reader =
        Input::open(path, "boards").map_err(|error| io::Error::other(format!("{error:#}")))?.reader;
    let (grows, mut buffer, mut total) =
        (path != Path::new("-") && path.is_file(), vec![0; 64 << 10], 0);
    loop {
        match reader.read(&mut buffer) {
            Ok(0) if !grows => return Ok(()),
            Ok(0) if path.metadata().is_ok_and(|metadata| metadata.len() < total) => {
                return Err(io::Error::other(
                    "the file has become shorter; run again to read it from its start",
                ));
            }
            Ok(0) => thread::sleep(POLL),
            Ok(len) => {
                total += len as u64;
                chunks.send(Ok(buffer[..len].to_vec())).map_err(io::Error::other)?;
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
}

impl<F: FnMut() -> io::Result<()>> Read for Feed<F> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            match self.chunks.recv_timeout(POLL) {
                Ok(Ok(chunk)) if !chunk.is_empty() => self.chunk = Cursor::new(chunk),
                Ok(end) => return end.map(|_| 0),
                Err(RecvTimeoutError::Timeout) => (self.idle)()?,
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            }
        }
        self.chunk.read(out)
    }
}
