//! The options by which a command is told how to read a log.

use board_core::evidence::Classes;

use crate::{Layout, Pattern, ReadOptions};

/// The options of [`ReadOptions`] that every command with a log has, to be flattened into its own.
#[derive(Clone, Debug, clap::Args)]
pub struct LogArguments {
    /// The layout of a log [default: recognised]
    #[arg(long, value_name = "json|csv|diagram|lines|masks|events")]
    input: Option<Layout>,
    /// The form of a line, for a log that is not recognised: a regular expression with groups named board, rank, lift,
    /// place, time or source
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    pattern: Option<Pattern>,
    /// The field that names the physical board
    #[arg(long, value_name = "NAME")]
    source_field: Option<String>,
    /// The column, key or label that holds the boards
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    /// A recogniser's classes in its own order, for boards that are its scores or class numbers; also .wb or .x
    #[arg(long, value_name = ".PNBRQKpnbrqk")]
    classes: Option<Classes>,
}

impl From<LogArguments> for ReadOptions {
    fn from(arguments: LogArguments) -> Self {
        let LogArguments { input, pattern, source_field, field, classes } = arguments;
        Self { layout: input, pattern, source_field, field, classes, ..Self::default() }
    }
}
