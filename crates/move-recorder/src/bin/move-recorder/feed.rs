//! A live input: a pipe, or a file that is still being written. It is read on a thread of its own.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use boardwalk_text::{CHUNK, read_chunk};
use cli_support::Input;
use same_file::Handle;

/// How often a file is checked for growth.
const POLL: Duration = Duration::from_millis(5);

/// A file still holds what was read from it if so many of the last bytes are the same.
const TAIL: usize = 4096;

pub(crate) enum Message {
    Bytes(Vec<u8>),
    /// Something has happened to the file, in these words.
    Warning(&'static str),
    End,
    Failure(anyhow::Error),
    /// Ctrl-C was pressed.
    Interruption,
}

pub(crate) fn open(path: &Path) -> anyhow::Result<Receiver<Message>> {
    let (sender, messages) = mpsc::sync_channel(4);
    let interrupter = sender.clone();
    ctrlc::set_handler(move || drop(interrupter.send(Message::Interruption)))?;
    let path = path.to_owned();
    // Opening a named pipe waits for its writer, so that too is done on the thread.
    thread::spawn(move || {
        let grows = path != Path::new("-") && path.is_file();
        let outcome = if grows { follow_file(&path, &sender) } else { drain_pipe(&path, &sender) };
        sender.send(outcome.map_or_else(Message::Failure, |()| Message::End))
    });
    Ok(messages)
}

fn drain_pipe(path: &Path, sender: &SyncSender<Message>) -> anyhow::Result<()> {
    let mut pipe = Input::open(path, "boards")?.reader;
    let mut room = vec![0; CHUNK];
    while let bytes @ [_, ..] = read_chunk(&mut pipe, &mut room)? {
        sender.send(Message::Bytes(bytes.to_vec()))?;
    }
    Ok(())
}

/// How far a file has been read, and the last bytes up to there.
#[derive(Default)]
struct Bookmark {
    offset: u64,
    tail: Vec<u8>,
}

impl Bookmark {
    /// The bytes that follow, or none at all if the file no longer holds those before them.
    fn read_on(&mut self, mut file: &File) -> io::Result<Option<Vec<u8>>> {
        let mut bytes = Vec::new();
        file.seek(SeekFrom::Start(self.offset - self.tail.len() as u64))?;
        file.take((TAIL + CHUNK) as u64).read_to_end(&mut bytes)?;
        let Some(new) = bytes.strip_prefix(&self.tail[..]) else { return Ok(None) };
        self.offset += new.len() as u64;
        self.tail = bytes[bytes.len().saturating_sub(TAIL)..].to_vec();
        Ok(Some(new.to_vec()))
    }
}

/// Follows whatever file has this name. One that is saved anew with more in it goes on where it was;
/// any other is read from its start.
fn follow_file(path: &Path, sender: &SyncSender<Message>) -> anyhow::Result<()> {
    let mut open = Handle::from_path(path)?;
    let mut bookmark = Bookmark::default();
    let mut is_missing = false;
    loop {
        // It is looked up before the last read of the old file, so that nothing falls between.
        let named = Handle::from_path(path);
        match (bookmark.read_on(open.as_file())?, named) {
            (None, _) => {
                sender.send(Message::Warning(
                    "was replaced; the new log is read from its start, as the rest of the old one",
                ))?;
                if !matches!(bookmark.tail.last(), Some(b'\n' | b'\r' | 0)) {
                    sender.send(Message::Bytes(b"\n".to_vec()))?;
                }
                bookmark = Bookmark::default();
            }
            (Some(bytes), _) if !bytes.is_empty() => sender.send(Message::Bytes(bytes))?,
            (_, Ok(named)) if named != open => open = named,
            (_, named) => {
                if named.is_err() && !is_missing {
                    sender.send(Message::Warning("is gone; it will be read when it is back"))?;
                }
                is_missing = named.is_err();
                thread::sleep(POLL);
            }
        }
    }
}
