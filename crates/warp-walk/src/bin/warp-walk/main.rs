//! The `warp-walk` command.

mod views;

use std::io::BufReader;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use cli_support::{CommonOptions, Console, Diagnostic, Input};
use warp_walk::{Back, PartialTable};

const EXAMPLES: &str = "\
Examples:
  printf '3 2\\n2 3\\n-1 1\\n1 2\\n' | warp-walk
  printf '3 4\\n2 1 1 1\\n1 3 1 -1\\n1 1 -1 1\\n' | warp-walk --compare";

/// Walks a warp table and prints the square after each move.
///
/// The input is a line "N K" and N lines of K entries. The walker starts on square 1. Move i from
/// square x goes to entry i of line x, and the entry -1 means "back".
#[derive(Debug, Parser)]
#[command(name = "warp-walk", version, after_help = EXAMPLES)]
struct Arguments {
    /// The table; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// What back does: forget the current square, or visit the square just left
    #[arg(long, value_name = "pop|bounce", default_value_t)]
    back: Back,
    /// Show each move's entry, the square reached and the history
    #[arg(long, conflicts_with = "compare")]
    trace: bool,
    /// Show both readings side by side, and where they part
    #[arg(long)]
    compare: bool,
    #[command(flatten)]
    common: CommonOptions,
}

fn main() -> ExitCode {
    cli_support::run(|arguments: &Arguments| &arguments.common, walk)
}

fn walk(arguments: Arguments, console: &mut Console) -> anyhow::Result<()> {
    let input = Input::open(&arguments.file, "a warp table")?;
    let partial = PartialTable::new(BufReader::new(input.reader), arguments.common.encoding());
    if let Some(table) = &partial.table {
        let stuck = if arguments.compare {
            views::compare(table, &mut console.out)?
        } else if arguments.trace {
            views::trace(table, arguments.back, &mut console.out)?
        } else {
            views::squares(table, arguments.back, &mut console.out)?
        };
        if let Some(error) = stuck {
            let (place, excerpt) = partial.locate(error).unzip();
            let help = (error.number > 1)
                .then_some("under `--back bounce` the walker returns to the square just left");
            console.report(&Diagnostic::error(error).at(&input.name, place, excerpt).help(help))?;
        }
    }
    if let Some(fault) = partial.error {
        console.report(&Diagnostic::error(fault.error).at(
            &input.name,
            fault.place,
            fault.excerpt,
        ))?;
    }
    Ok(())
}
