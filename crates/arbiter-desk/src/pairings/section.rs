//! The sections of an event. They start their rounds together, and are published apart.

use std::fmt;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// The longest name, in characters.
const LONGEST_NAME: usize = 50;

/// One round of one section, which has its own files and its own broadcast.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
pub(crate) struct SectionRound {
    pub(crate) round: u32,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) section: String,
}

impl SectionRound {
    pub(crate) fn new(round: u32, section: &str) -> Self {
        Self { round, section: section.to_owned() }
    }

    /// Its folder, within the event's.
    pub(crate) fn folder(&self) -> PathBuf {
        PathBuf::from(&self.section).join(format!("round-{}", self.round))
    }
}

impl fmt::Display for SectionRound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(format!("{} round {}", self.section, self.round).trim_start())
    }
}

/// A name that every system takes for a file or a folder, and that no spreadsheet takes for a formula.
pub(super) fn safe_name(name: &str) -> String {
    let is_unsafe = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let plain: String = name.replace(is_unsafe, "-").chars().take(LONGEST_NAME).collect();
    let plain =
        plain.trim_start_matches(['=', '+', '-', '@', '.', ' ']).trim_end_matches(['.', ' ']);
    let stem = plain.split('.').next().unwrap_or_default().to_lowercase();
    let is_port =
        stem.len() == 4 && ["com", "lpt"].contains(&stem.trim_end_matches(char::is_numeric));
    if is_port || ["con", "prn", "aux", "nul"].contains(&stem.as_str()) {
        return format!("_{plain}");
    }
    plain.to_owned()
}
