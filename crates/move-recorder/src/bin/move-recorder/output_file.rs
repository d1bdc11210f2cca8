//! A file that is replaced in one step, so that a reader never sees half of it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::TempPath;

pub(crate) struct OutputFile {
    file: BufWriter<File>,
    /// None for a device or a pipe, which is written in place.
    temporary: Option<TempPath>,
    path: PathBuf,
}

impl OutputFile {
    pub(crate) fn create(path: &Path) -> anyhow::Result<Self> {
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
            .prefix(".move-recorder-")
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

    pub(crate) fn commit(mut self) -> anyhow::Result<()> {
        let mut commit = || {
            self.file.flush()?;
            let Some(temporary) = self.temporary.take() else { return Ok(()) };
            // Without this a power cut could leave the new name on an empty file.
            self.file.get_ref().sync_data()?;
            temporary.persist(&self.path).map_err(|error| error.error)
        };
        commit().with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub(crate) fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(bytes).with_context(|| format!("cannot write {}", path.display()))?;
        file.commit()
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
