//! The frame of every binary: shared options, the two output streams and the exit status.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::{Diagnostic, Encoding};

/// The options that every tool has.
#[derive(Clone, Debug, clap::Args)]
pub struct CommonOptions {
    /// The input's encoding, such as shift_jis or latin1 [default: guessed]
    #[arg(long, value_name = "LABEL", global = true)]
    encoding: Option<Encoding>,
    /// Print a completion script for this shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,
}

impl CommonOptions {
    /// The encoding to read in.
    pub fn encoding(&self) -> Encoding {
        self.encoding.unwrap_or_default()
    }
}

/// Standard output for results, and standard error for all else.
#[derive(Debug)]
pub struct Console {
    /// Standard output.
    pub out: BufWriter<StdoutLock<'static>>,
    refused: bool,
}

impl Console {
    /// Shows a diagnostic after the results so far.
    pub fn report(&mut self, diagnostic: &Diagnostic) -> io::Result<()> {
        self.refused |= diagnostic.is_error();
        self.say(&diagnostic.render(wants_color(&io::stderr())))
    }

    /// Writes a line of the tool's own text to standard error, after the results so far.
    pub fn say(&mut self, line: &str) -> io::Result<()> {
        let flushed = self.out.flush();
        // On a terminal the line first wipes any progress bar.
        let wipe = if io::stderr().is_terminal() { "\r\x1b[K" } else { "" };
        // With standard error closed there is nobody to tell.
        let _ = io::stderr().write_all(format!("{wipe}{line}\n").as_bytes());
        flushed
    }

    /// Whether results may be coloured.
    pub fn is_colored(&self) -> bool {
        wants_color(&io::stdout())
    }
}

fn wants_color(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
}

/// Ends the run with status 2, as clap does for a command line that it can tell is wrong.
pub fn usage_error<A: CommandFactory>(message: impl std::fmt::Display) -> ! {
    A::command()
        .error(clap::error::ErrorKind::ValueValidation, crate::printable(&message.to_string()))
        .exit()
}

/// Parses the command line and runs a tool. The status is 1 if it reported or returned an error.
pub fn run<A: Parser>(
    common: fn(&A) -> &CommonOptions,
    tool: fn(A, &mut Console) -> anyhow::Result<()>,
) -> ExitCode {
    let arguments = A::parse();
    let mut console =
        Console { out: BufWriter::with_capacity(64 << 10, io::stdout().lock()), refused: false };
    let outcome = match common(&arguments).completions {
        Some(shell) => {
            let (mut command, mut script) = (A::command(), Vec::new());
            let name = command.get_name().to_owned();
            clap_complete::generate(shell, &mut command, name, &mut script);
            console.out.write_all(&script).map_err(Into::into)
        }
        None => tool(arguments, &mut console),
    };
    if let Err(error) = outcome.and_then(|()| Ok(console.out.flush()?))
        && error
            .downcast_ref::<io::Error>()
            .is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe)
    {
        let _ = console.report(&Diagnostic::error(format_args!("{error:#}")));
    }
    ExitCode::from(u8::from(console.refused))
}
