//! A file or standard input.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::Context;

/// An open input and the name by which messages call it.
pub struct Input {
    /// The path as it was given, or `<stdin>`.
    pub name: String,
    /// The size in bytes, if this is a regular file.
    pub size: Option<u64>,
    /// The bytes.
    pub reader: Box<dyn Read + Send>,
}

impl Input {
    /// Opens a file, or standard input for `-`. At a terminal it says what is `awaited`.
    pub fn open(path: &Path, awaited: &str) -> anyhow::Result<Self> {
        if path == Path::new("-") {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                eprintln!("Waiting for {awaited} on standard input; {end} ends it. See --help.");
            }
            return Ok(Self {
                name: "<stdin>".to_owned(),
                size: None,
                reader: Box::new(io::stdin()),
            });
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
        let size = file
            .metadata()
            .ok()
            .filter(|metadata| metadata.is_file())
            .map(|metadata| metadata.len());
        Ok(Self { name, size, reader: Box::new(file) })
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}
