//! PGN in export format.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::{Color, San, Setup};

const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

const RESULTS: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];
/// An arbiter may give these too, and lichess reads them in the tag. The moves then end with `*`, since other
/// programs would take a closing `0-0` for castling.
const AWARDS: [&str; 3] = ["0-0", "½-0", "0-½"];

/// Export format keeps its lines under 80 columns.
const LONGEST_LINE: usize = 79;

/// Writes one game. Whatever its tags and comments hold stays text.
///
/// ```
/// use board_core::{Position, Rules, Standard, pgn::Writer};
///
/// let (mut position, mut text) = (Position::<Standard>::initial(), Vec::new());
/// let mut writer = Writer::new(&mut text, Standard::NAME, position.setup(), [("White", "Anna")])?;
/// for uci in ["e2e4", "e7e5"] {
///     let mv = position.parse_move(uci)?;
///     writer.play(position.san(mv))?;
///     writer.comment("a {good} move")?;
///     position.play(mv)?;
/// }
/// writer.finish()?;
/// assert!(text.ends_with(b"\n\n1. e4 {a good move} 1... e5 {a good move} *\n\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "a game is only whole once it is finished"]
pub struct Writer<W> {
    out: W,
    result: &'static str,
    turn: Color,
    number: u32,
    column: usize,
    /// A move of Black's needs its number at the start and after a comment.
    is_interrupted: bool,
}

impl<W: Write> Writer<W> {
    /// Begins a game of the variant with a [`Rules::NAME`](crate::Rules::NAME) by writing its tags: the
    /// seven of the standard in their order, then the others in ASCII order. `Variant`, `SetUp` and `FEN`
    /// follow from the other arguments, and the tag `Result` also ends the moves.
    pub fn new<'a>(
        mut out: W,
        variant: &str,
        start: Setup,
        tags: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> io::Result<Self> {
        let plain = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "");
        let mut tags: BTreeMap<_, _> =
            tags.into_iter().map(|(name, value)| (plain(name), value)).collect();
        let is_given = |result: &&str| tags.get("Result") == Some(result);
        let result = RESULTS.into_iter().find(is_given).unwrap_or("*");
        let tagged = AWARDS.into_iter().find(is_given).unwrap_or(result);
        let fen = start.to_string();
        let is_set_up = start != Setup::default() || variant == "Chess960";
        for (name, value) in [
            ("", None),
            ("Result", Some(tagged)),
            ("Variant", (variant != "Standard").then_some(variant)),
            ("SetUp", is_set_up.then_some("1")),
            ("FEN", is_set_up.then_some(fen.as_str())),
        ] {
            tags.remove(name);
            tags.extend(value.map(|value| (name.to_owned(), value)));
        }
        let roster =
            ROSTER.map(|(name, unknown)| (name.to_owned(), tags.remove(name).unwrap_or(unknown)));
        for (name, value) in roster.into_iter().chain(tags) {
            let value =
                value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
            writeln!(out, "[{name} \"{value}\"]")?;
        }
        writeln!(out)?;
        Ok(Self {
            out,
            result,
            turn: start.turn,
            number: start.fullmove_number,
            column: 0,
            is_interrupted: true,
        })
    }

    /// Writes the next move.
    pub fn play(&mut self, san: San) -> io::Result<()> {
        let word = match (self.turn, std::mem::take(&mut self.is_interrupted)) {
            (Color::White, _) => format!("{}. {san}", self.number),
            (Color::Black, true) => format!("{}... {san}", self.number),
            (Color::Black, false) => san.to_string(),
        };
        self.number = self.number.saturating_add(u32::from(self.turn == Color::Black));
        self.turn = !self.turn;
        self.word(&word)
    }

    /// Writes a comment, which may be broken over lines.
    pub fn comment(&mut self, text: &str) -> io::Result<()> {
        self.is_interrupted = true;
        let text = text.replace(is_markup, " ");
        format!("{{{text}}}").split_whitespace().try_for_each(|word| self.word(word))
    }

    /// Writes commands with their values, such as `clk` and `0:04:59`, as one comment. None give none.
    pub fn commands(&mut self, commands: &[(&str, String)]) -> io::Result<()> {
        if commands.is_empty() {
            return Ok(());
        }
        self.is_interrupted = true;
        let written = |(name, value): &(&str, String)| {
            format!("[%{}]", format!("{name} {value}").replace(|c| is_markup(c) || c == ']', " "))
        };
        self.word(&format!("{{{}}}", commands.iter().map(written).collect::<Vec<_>>().join(" ")))
    }

    /// Writes the result, and the blank line that ends a game.
    pub fn finish(mut self) -> io::Result<()> {
        self.word(self.result)?;
        self.out.write_all(b"\n\n")
    }

    fn word(&mut self, word: &str) -> io::Result<()> {
        if self.column > 0 {
            let fits = self.column + 1 + word.len() <= LONGEST_LINE;
            self.out.write_all(if fits { b" " } else { b"\n" })?;
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.column += word.len();
        self.out.write_all(word.as_bytes())
    }
}

fn is_markup(c: char) -> bool {
    c.is_control() || matches!(c, '{' | '}' | '%')
}
