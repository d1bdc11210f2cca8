//! The one thing that is stored: a line of JSON for all that was received and decided.

mod entry;

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use move_recorder::Variant;

use entry::Header;
pub(crate) use entry::{Decision, Entry, Reading, Snapshot};

const FORMAT: &str = "arbiter-desk journal";
const VERSION: u32 = 1;

/// No line that the desk writes is longer.
const LONGEST_LINE: u64 = 64 << 20;

#[derive(Debug)]
pub(crate) struct Journal {
    /// It is locked for as long as it is open.
    file: File,
    path: PathBuf,
    pub(crate) variant: Variant,
    /// What the disk has not taken yet.
    unwritten: Vec<u8>,
    is_unsynced: bool,
}

/// Reads the next line, less the zeros that a power cut leaves, and says how long it was.
fn read_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<usize> {
    line.clear();
    let length = reader.take(LONGEST_LINE).read_until(b'\n', line)?;
    line.drain(..line.iter().rposition(|&byte| byte == 0).map_or(0, |zero| zero + 1));
    Ok(length)
}

impl Journal {
    /// Opens or begins a folder's journal, unless another desk has it.
    pub(crate) fn open(folder: &Path, variant: Option<Variant>) -> anyhow::Result<Self> {
        let path = folder.join("journal.jsonl");
        let file = File::options().read(true).append(true).create(true).open(&path);
        let file = file.with_context(|| format!("cannot open {}", path.display()))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!("another desk is already running on {}", folder.display())
            }
            other => other.with_context(|| format!("cannot lock {}", path.display()))?,
        }
        let mut journal = Self {
            file,
            path,
            variant: variant.unwrap_or_default(),
            unwritten: Vec::new(),
            is_unsynced: false,
        };
        journal.read_header(variant).with_context(|| journal.path.display().to_string())?;
        Ok(journal)
    }

    fn read_header(&mut self, wanted: Option<Variant>) -> anyhow::Result<()> {
        let mut line = Vec::new();
        read_line(&mut BufReader::new(&self.file), &mut line)?;
        let header = match serde_json::from_slice::<Header>(&line) {
            Ok(header) if header.format == FORMAT => header,
            Err(error) if error.is_eof() && !line.ends_with(b"\n") => {
                self.file.set_len(0)?;
                let format = FORMAT.to_owned();
                self.append(&Header { format, version: VERSION, variant: self.variant });
                return Ok(());
            }
            _ => bail!("this is not the journal of a desk"),
        };
        let Header { version, variant, .. } = header;
        ensure!(version == VERSION, "its version is {version}, which needs a later arbiter-desk");
        ensure!(wanted.is_none_or(|wanted| wanted == variant), "this event's variant is {variant}");
        self.variant = variant;
        Ok(())
    }

    /// Hands over each entry, and returns the numbers of the lines that are damaged. A torn last line
    /// is cut off.
    pub(crate) fn replay(
        &mut self,
        mut apply: impl FnMut(Entry) -> anyhow::Result<()>,
    ) -> io::Result<Vec<u64>> {
        let mut reader = BufReader::new(File::open(&self.path)?);
        let (mut line, mut damaged) = (Vec::new(), Vec::new());
        let mut offset = 0;
        for number in 1.. {
            let length = read_line(&mut reader, &mut line)?;
            if length == 0 {
                break;
            }
            let is_ended = line.ends_with(b"\n") || !reader.fill_buf()?.is_empty();
            match serde_json::from_slice(&line) {
                _ if number == 1 => {}
                Ok(entry) => damaged.extend(apply(entry).is_err().then_some(number)),
                Err(_) if !is_ended => return self.file.set_len(offset).map(|()| damaged),
                Err(_) if line.trim_ascii().is_empty() => {}
                Err(_) => damaged.push(number),
            }
            if !is_ended {
                self.unwritten.push(b'\n');
            }
            offset += length as u64;
        }
        Ok(damaged)
    }

    /// Adds a line, which [`Journal::flush`] writes.
    pub(crate) fn append(&mut self, line: &impl serde::Serialize) {
        // Writing to memory cannot fail, and neither can the types of the journal.
        let _ = serde_json::to_writer(&mut self.unwritten, line);
        self.unwritten.push(b'\n');
    }

    /// Writes all that it can. The rest is kept for the next call, so a full disk leaves no hole.
    pub(crate) fn flush(&mut self) -> io::Result<()> {
        while !self.unwritten.is_empty() {
            match self.file.write(&self.unwritten)? {
                0 => return Err(io::ErrorKind::WriteZero.into()),
                written => self.unwritten.drain(..written),
            };
            self.is_unsynced = true;
        }
        Ok(())
    }

    /// The file, if something has been written to it since the last call.
    pub(crate) fn take_unsynced(&mut self) -> Option<io::Result<File>> {
        std::mem::take(&mut self.is_unsynced).then(|| self.file.try_clone())
    }

    /// Writes everything, and waits until it would survive a power cut.
    pub(crate) fn sync(&mut self) -> io::Result<()> {
        self.flush()?;
        self.file.sync_data()
    }

    pub(crate) fn close(&mut self) -> anyhow::Result<()> {
        self.sync().with_context(|| format!("the end of {} is lost", self.path.display()))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const HEADER: &str = "{\"format\":\"arbiter-desk journal\",\"version\":1}\n";
    const ROUND: &str = r#"{"entry":"round","round":1,"date":"2026.01.01"}"#;

    /// How many entries a journal has, its damaged lines, and what it holds after one more.
    fn reopen(text: &str) -> anyhow::Result<(usize, Vec<u64>, String)> {
        let folder = tempfile::tempdir()?;
        fs::write(folder.path().join("journal.jsonl"), text)?;
        let mut journal = Journal::open(folder.path(), None)?;
        let mut entries = Vec::new();
        let damaged = journal.replay(|entry| {
            entries.push(entry);
            Ok(())
        })?;
        journal.append(&serde_json::from_str::<Entry>(ROUND)?);
        journal.close()?;
        Ok((entries.len(), damaged, fs::read_to_string(&journal.path)?))
    }

    #[test]
    fn a_last_line_may_be_torn_anywhere() {
        for cut in 0..=ROUND.len() {
            for zeros in ["", "\0\0\0"] {
                let found = reopen(&format!("{HEADER}{ROUND}\n{}{zeros}", &ROUND[..cut])).unwrap();
                let whole = 1 + usize::from(cut == ROUND.len() && zeros.is_empty());
                let text = HEADER.to_owned() + &format!("{ROUND}\n").repeat(whole + 1);
                assert_eq!(found, (whole, Vec::new(), text), "{cut}");
            }
        }
    }

    #[test]
    fn a_damaged_line_is_named_and_the_rest_is_read() {
        let (entries, damaged, _) = reopen(&format!("{HEADER}{{\"entr\n{ROUND}\n")).unwrap();
        assert_eq!((entries, damaged), (1, vec![2]));
    }

    #[test]
    fn only_a_torn_header_is_replaced() {
        assert!(reopen(&HEADER[..20]).unwrap().2.starts_with(&HEADER[..44]));
        let refusal = |text: &str| format!("{:#}", reopen(text).unwrap_err());
        assert!(refusal("my notes").contains("not the journal"));
        assert!(refusal(&HEADER.replace('1', "2")).contains("version is 2"));
    }
}
