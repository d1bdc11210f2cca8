//! PGN in export format.

use std::collections::BTreeMap;
use std::io::{self, Write};

use board_core::{Color, Setup};

use crate::{Game, Variant};

const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// Export format keeps its lines under 80 columns.
const LONGEST_LINE: usize = 79;

pub(super) fn write(game: &Game, out: &mut impl Write) -> io::Result<()> {
    let result = game.result.map_or("*".to_owned(), |result| result.to_string());
    write_tags(game, &result, out)?;

    let mut text = Movetext { out, column: 0, is_interrupted: true };
    let mut notes: Vec<_> = game.notes.iter().collect();
    notes.sort_by_key(|note| note.ply);
    let mut notes = notes.into_iter().peekable();
    let mut notes_until = |text: &mut Movetext<'_, _>, plies: usize| {
        std::iter::from_fn(|| notes.next_if(|note| note.ply <= plies))
            .try_for_each(|note| text.comment(&format!("Board {}: {}.", note.board, note.text)))
    };
    let mut last_time = Some(game.clock_started.unwrap_or(0.0));
    for ply in game.plies() {
        notes_until(&mut text, ply.number - 1)?;
        if std::mem::take(&mut text.is_interrupted) || ply.before.turn == Color::White {
            text.word(&ply.to_string())?;
        } else {
            text.word(&ply.san.to_string())?;
        }
        // A move in a gap has no time of its own, and so neither has the next.
        let time = ply.recorded.time().filter(|_| !ply.recorded.inferred);
        let elapsed = time
            .zip(last_time)
            .map(|(now, before)| format!("[%emt {}]", clock_face((now - before).round() as u32)));
        let left = ply.recorded.clock().map(|seconds| format!("[%clk {}]", clock_face(seconds)));
        last_time = time;
        let commands: Vec<_> = left.into_iter().chain(elapsed).collect();
        if !commands.is_empty() {
            text.word(&format!("{{{}}}", commands.join(" ")))?;
            text.is_interrupted = true;
        }
        if !ply.recorded.is_certain() {
            text.comment(&format!("Uncertain; {}.", ply.recorded.question("could be", ", ")))?;
        }
    }
    notes_until(&mut text, usize::MAX)?;
    text.word(&result)?;
    out.write_all(b"\n\n")
}

/// The seven tags in their order, then the others in ASCII order.
fn write_tags(game: &Game, result: &str, out: &mut impl Write) -> io::Result<()> {
    let mut tags = BTreeMap::new();
    tags.extend(game.source.clone().map(|source| ("Board".to_owned(), source)));
    for (name, value) in &game.tags {
        let name: String =
            name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '_').collect();
        tags.extend((!name.is_empty()).then(|| (name, value.clone())));
    }
    // These describe the moves below, so the game has the last word.
    let is_set_up = game.start != Setup::default() || game.variant == Variant::Chess960;
    for (name, value) in [
        ("Result", Some(result.to_owned())),
        ("Variant", (game.variant != Variant::Standard).then(|| game.variant.tag().to_owned())),
        ("SetUp", is_set_up.then(|| "1".to_owned())),
        ("FEN", is_set_up.then(|| game.start.to_string())),
    ] {
        tags.remove(name);
        tags.extend(value.map(|value| (name.to_owned(), value)));
    }
    let roster = ROSTER
        .map(|(name, unknown)| (name.to_owned(), tags.remove(name).unwrap_or(unknown.to_owned())));
    for (name, value) in roster.into_iter().chain(tags) {
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        writeln!(out, "[{name} \"{value}\"]")?;
    }
    writeln!(out)
}

fn clock_face(seconds: u32) -> String {
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

struct Movetext<'a, W> {
    out: &'a mut W,
    column: usize,
    /// A move of Black's needs its number at the start and after a comment.
    is_interrupted: bool,
}

impl<W: Write> Movetext<'_, W> {
    fn word(&mut self, word: &str) -> io::Result<()> {
        if self.column > 0 {
            let fits = self.column + 1 + word.len() <= LONGEST_LINE;
            self.out.write_all(if fits { b" " } else { b"\n" })?;
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.column += word.len();
        self.out.write_all(word.as_bytes())
    }

    fn comment(&mut self, text: &str) -> io::Result<()> {
        self.is_interrupted = true;
        let text = text.replace(|c: char| c.is_control() || matches!(c, '{' | '}' | '%'), " ");
        format!("{{{text}}}").split_whitespace().try_for_each(|word| self.word(word))
    }
}
