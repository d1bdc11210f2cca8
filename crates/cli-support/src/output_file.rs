//! A file that is replaced in one step, so that a reader never sees half of it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::TempPath;

/// A file that only takes the place of the old one when it is committed.
#[derive(Debug)]
pub struct OutputFile {
    file: BufWriter<File>,
    /// None for a device or a pipe, which is written in place.
    temporary: Option<TempPath>,
    path: PathBuf,
}

impl OutputFile {
    /// Begins a file.
    pub fn create(path: &Path) -> anyhow::Result<Self> {
        Self::open(path).with_context(|| format!("cannot write {}", path.display()))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(Self {
                file: BufWriter::new(File::create(path)?),
                temporary: None,
                path: path.to_owned(),
            });
        }
        // A link stays a link: it is its target that is replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        // The name must not end in `.pgn`, or the lichess broadcaster would upload the file.
        let temporary = tempfile::Builder::new()
            .prefix(".boardwalk-")
            .suffix(".tmp")
            .make_in(path.parent().unwrap_or(&path), |path| File::create_new(path))?;
        let (file, temporary) = temporary.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(Self {
            file: BufWriter::with_capacity(64 << 10, file),
            temporary: Some(temporary),
            path,
        })
    }

    /// Puts it in place.
    pub fn commit(mut self) -> anyhow::Result<()> {
        let mut commit = || {
            self.file.flush()?;
            let Some(temporary) = self.temporary.take() else { return Ok(()) };
            // Without this a power cut could leave the new name on an empty file.
            self.file.get_ref().sync_data()?;
            temporary.persist(&self.path).map_err(|error| error.error)
        };
        commit().with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Writes and commits a whole file.
    pub fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(bytes).with_context(|| format!("cannot write {}", path.display()))?;
        file.commit()
    }

    /// Copies a file that holds something to `NAME.1`, or the next such name that is free. It must not
    /// end in `.pgn`, or the lichess broadcaster would upload the copy and ignore a `games.pgn`.
    pub fn keep_a_copy(path: &Path) -> anyhow::Result<Option<PathBuf>> {
        if !path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0) {
            return Ok(None);
        }
        let failure = || format!("cannot keep a copy of {}", path.display());
        let old = fs::read(path).with_context(failure)?;
        let mut names = (1..u32::MAX).map(|number| path.with_added_extension(number.to_string()));
        let is_usable =
            |copy: &PathBuf| !copy.exists() || fs::read(copy).is_ok_and(|kept| kept == old);
        let copy = names.find(is_usable).with_context(failure)?;
        Self::replace(&copy, &old).with_context(failure)?;
        Ok(Some(copy))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
