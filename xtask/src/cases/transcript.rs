//! Running a case, and writing down what happened for whoever reviews its snapshot.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Output;

use board_core::Placement;
use board_core::diagram::{self, Diagram};

use super::case::{Case, file_name};
use super::input;
use crate::tools::Tools;

/// What a case printed, and the text of its snapshot.
pub(super) fn run(case: &Case, tools: &Tools) -> anyhow::Result<(Vec<u8>, String)> {
    // It runs beside copies of the files that it names, so that whatever it writes lands there.
    let scratch = tempfile::tempdir()?;
    let mut named: Vec<_> = shlex::split(&case.command)
        .unwrap_or_default()
        .into_iter()
        .filter(|word| case.folder().join(word).is_file())
        .collect();
    named.dedup();
    for name in &named {
        fs::copy(case.folder().join(name), scratch.path().join(name))?;
    }
    let Output { status, stdout, stderr } = tools.run_line(&case.command, scratch.path())?;

    let mut text = format!("$ {}\n", case.command);
    if let Ok(moves) = fs::read(case.file("moves")) {
        section(&mut text, "input: the boards of", &moves);
    } else {
        for name in &named {
            let has_boards = case.command.starts_with("move-recorder");
            let shown = input::shown(&fs::read(case.folder().join(name))?, has_boards);
            section(&mut text, &format!("input: {name}"), shown.as_bytes());
        }
    }
    if let Some(picture) = given_position(case) {
        section(&mut text, "input: the position", picture.as_bytes());
    }
    if !stdout.is_empty() {
        section(&mut text, "output", &one_move_a_line(&stdout));
    }
    if let Some(picture) = before_and_after(case, &stdout) {
        section(&mut text, "before and after; < > marks a change", picture.as_bytes());
    }
    for entry in walkdir::WalkDir::new(scratch.path()).min_depth(1).sort_by_file_name() {
        let path = entry?.into_path();
        if !named.contains(&file_name(&path)) {
            section(
                &mut text,
                &format!("written: {}", file_name(&path)),
                &without_pictures(&path)?,
            );
        }
    }
    if !stderr.is_empty() {
        section(&mut text, "standard error", &stderr);
    }
    writeln!(
        text,
        "\n=== exit status {}",
        status.code().map_or("none".to_owned(), |code| code.to_string())
    )?;
    Ok((stdout, text))
}

/// The part of a snapshot's text that follows the command and its inputs.
pub(super) fn outcome(text: &str) -> &str {
    let mut titles = text.match_indices("\n=== ").map(|(at, _)| &text[at..]);
    titles.find(|rest| !rest.starts_with("\n=== input")).unwrap_or_default()
}

fn section(text: &mut String, title: &str, body: &[u8]) {
    *text += &format!("\n=== {title}\n");
    for c in String::from_utf8_lossy(body).chars() {
        match c {
            '\n' | '\t' => text.push(c),
            _ if c.is_control() || c == '\u{feff}' => text.extend(c.escape_default()),
            _ => text.push(c),
        }
    }
    if !body.is_empty() && !body.ends_with(b"\n") {
        *text += "\n(no final newline)\n";
    }
}

/// A game in JSON is one long line, which no diff could show.
fn one_move_a_line(output: &[u8]) -> Vec<u8> {
    let breaks = [r#"{"uci": "#, r#""notes": "#, r#"{"kind": "#];
    breaks
        .into_iter()
        .fold(String::from_utf8_lossy(output).into_owned(), |text, start| {
            text.replace(start, &format!("\u{21a9}\n  {start}"))
        })
        .into()
}

/// A written file, less the artwork and the script of a web page, which the browser test covers.
fn without_pictures(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut text = fs::read_to_string(path)?;
    for element in ["svg", "style", "script"] {
        let (open, close) = (format!("<{element}"), format!("</{element}>"));
        let rest = |part: &str| {
            part.split_once(&close)
                .map_or(part.to_owned(), |(_, rest)| format!("({element}){rest}"))
        };
        text = text.split(&open).map(rest).collect();
    }
    Ok(text.into())
}

/// The board of a case that lists or counts the moves of an atomic position.
fn given_position(case: &Case) -> Option<String> {
    let question = case.command.strip_prefix("atomic-sim ")?;
    let fen = question.strip_prefix("moves '").or(question.strip_prefix("perft '"))?;
    let placement: Placement = fen.split(' ').next()?.parse().ok()?;
    Some(diagram::text(&[Diagram::new(placement)], false))
}

/// The two boards of a case that plays one line of atomic moves.
fn before_and_after(case: &Case, output: &[u8]) -> Option<String> {
    let placement = |text: &str| {
        text.split(' ').next()?.parse::<Placement>().ok().filter(|_| text.lines().count() == 1)
    };
    let before = placement(
        &fs::read_to_string(
            case.input.as_ref().filter(|_| case.command.starts_with("atomic-sim"))?,
        )
        .ok()?,
    )?;
    let after = placement(str::from_utf8(output).ok()?)?;
    Some(diagram::text(
        &[before, after].map(|board| Diagram::new(board).highlights(before.difference(&after))),
        false,
    ))
}
