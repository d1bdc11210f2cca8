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
    /// The bytes.
    pub reader: Box<dyn Read + Send>,
}

impl Input {
    /// The name of standard input.
    pub const STDIN: &str = "<stdin>";

    /// The name by which messages call the input at a path.
    pub fn name_of(path: &Path) -> String {
        if path == Path::new("-") { Self::STDIN.to_owned() } else { path.display().to_string() }
    }

    /// Opens a file, or standard input for `-`. At a terminal it says what is `awaited`.
    pub fn open(path: &Path, awaited: &str) -> anyhow::Result<Self> {
        let name = Self::name_of(path);
        if path != Path::new("-") {
            let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
            return Ok(Self { name, reader: Box::new(file) });
        }
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            eprintln!("Waiting for {awaited} on standard input; {end} ends it. See --help.");
        }
        Ok(Self { name, reader: Box::new(io::stdin()) })
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("name", &self.name).finish_non_exhaustive()
    }
}
