//! Building the real commands, and running them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::OnceLock;

use anyhow::{Context, ensure};

/// The names of the three commands.
pub const NAMES: [&str; 3] = ["move-recorder", "atomic-sim", "warp-walk"];

/// The root of the workspace.
pub fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

/// The cargo that is running us.
pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    // Build scripts watch these, so passing on our own would rebuild their crates.
    for (name, _) in
        std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARGO_PKG_"))
    {
        cargo.env_remove(name);
    }
    cargo
}

/// Executables by name.
#[derive(Debug)]
pub struct Tools(HashMap<String, PathBuf>);

impl Tools {
    /// The executables that a `cargo build` makes.
    pub fn build(build: &mut Command) -> anyhow::Result<Self> {
        let output = build
            .args(["--quiet", "--message-format=json-render-diagnostics"])
            .stderr(Stdio::inherit())
            .output()?;
        ensure!(output.status.success(), "the build failed");
        let messages = serde_json::Deserializer::from_slice(&output.stdout)
            .into_iter::<serde_json::Value>()
            .flatten()
            .filter(|message| message["profile"]["test"] == false);
        let executable = |message: serde_json::Value| {
            Some((
                message["target"]["name"].as_str()?.to_owned(),
                message["executable"].as_str()?.into(),
            ))
        };
        Ok(Self(messages.filter_map(executable).collect()))
    }

    /// The commands, built once in the development profile.
    pub fn get() -> anyhow::Result<&'static Self> {
        static TOOLS: OnceLock<anyhow::Result<Tools>> = OnceLock::new();
        let tools = TOOLS.get_or_init(|| Self::named(NAMES));
        tools.as_ref().map_err(|error| anyhow::anyhow!("{error:#}"))
    }

    /// At least these commands, built in the development profile.
    pub fn named<'a>(names: impl IntoIterator<Item = &'a str>) -> anyhow::Result<Self> {
        let own = Self::of_tested_crate();
        if !own.0.is_empty() && !own.0.contains_key("xtask") {
            return Ok(own);
        }
        let mut build = cargo();
        build.current_dir(root()).args(["build", "--bins"]);
        if own.0.contains_key("xtask") {
            // A test that spans crates is running. With the features that the tests have, nothing is compiled twice.
            build.args(["--workspace", "--all-features", "--tests"]);
        } else {
            build.args(names.into_iter().flat_map(|name| ["--package", name]));
        }
        Self::build(&mut build)
    }

    /// Those that cargo has built for the test that is running, if one is.
    fn of_tested_crate() -> Self {
        let executable = |(name, path): (OsString, OsString)| {
            Some((name.to_str()?.strip_prefix("CARGO_BIN_EXE_")?.to_owned(), path.into()))
        };
        Self(std::env::vars_os().filter_map(executable).collect())
    }

    /// A command that runs one of the executables.
    pub fn command(&self, name: &str) -> anyhow::Result<Command> {
        Ok(Command::new(
            self.0.get(name).with_context(|| format!("there is no tool named `{name}`"))?,
        ))
    }

    /// Runs a line such as `echo TEXT | tool ARGUMENTS < FILE > FILE` in a folder, with no shell.
    /// The status is that of the last command, and the errors are those of all.
    pub fn run_line(&self, line: &str, folder: &Path) -> anyhow::Result<Output> {
        let words =
            shlex::split(line).with_context(|| format!("cannot split `{line}` into words"))?;
        let mut result =
            Output { status: Default::default(), stdout: Vec::new(), stderr: Vec::new() };
        for mut words in words.split(|word| word == "|") {
            let (mut input, mut target) = (std::mem::take(&mut result.stdout), None);
            while let [rest @ .., arrow, file] = words
                && matches!(arrow.as_str(), "<" | ">")
            {
                if arrow == "<" {
                    input = std::fs::read(folder.join(file))
                        .with_context(|| format!("cannot read {file}"))?;
                } else {
                    target = Some(folder.join(file));
                }
                words = rest;
            }
            match words {
                [name, text @ ..] if name == "echo" => {
                    result.stdout = (text.join(" ") + "\n").into_bytes()
                }
                [name, text] if name == "printf" => {
                    result.stdout = text.replace("\\n", "\n").into_bytes()
                }
                [name, arguments @ ..] => {
                    let output =
                        feed(self.command(name)?.args(arguments).current_dir(folder), &input)?;
                    (result.status, result.stdout) = (output.status, output.stdout);
                    result.stderr.extend(output.stderr);
                }
                [] => anyhow::bail!("`{line}` lacks a command"),
            }
            if let Some(target) = target {
                std::fs::write(target, std::mem::take(&mut result.stdout))?;
            }
        }
        Ok(result)
    }
}

/// Runs a command with some bytes as its standard input.
pub fn feed(command: &mut Command, input: &[u8]) -> anyhow::Result<Output> {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let mut stdin = child.stdin.take().context("no pipe")?;
    std::thread::scope(|scope| {
        // A command may refuse its input before it has read it all.
        scope.spawn(move || stdin.write_all(input));
        Ok(child.wait_with_output()?)
    })
}
