//! Answering requests from the command line and from standard input.

use std::io::{self, Write};
use std::path::Path;

use atomic_sim::request::{self, Answer, Remark};
use board_core::Castling;
use cli_support::{Console, Diagnostic, Encoding, Excerpt, Input, Lines, Place};

/// Answers one line, reporting its notes or its error.
fn answer(
    name: &str,
    number: u64,
    line: &str,
    castling: Castling,
    console: &mut Console,
) -> io::Result<Option<Answer>> {
    let mut report = |level: fn(String) -> Diagnostic, remark: &Remark| {
        let place = Place::new(number, remark.column, remark.width);
        console.report(
            &level(remark.message.clone())
                .at(name, Some(place), Some(Excerpt::new(line, place)))
                .help(remark.help),
        )
    };
    match request::answer(line, castling) {
        Ok(answer) => {
            answer.notes.iter().try_for_each(|note| report(Diagnostic::note, note))?;
            Ok(Some(answer))
        }
        Err(error) => report(Diagnostic::error, &error).map(|()| None),
    }
}

/// Answers the request that some arguments make up.
pub(crate) fn answer_arguments(
    words: &[String],
    castling: Castling,
    console: &mut Console,
) -> anyhow::Result<Option<Answer>> {
    let joined = words.join(" ").replace(['\n', '\r'], " ") + " ";
    let mut lines = Lines::new(joined.as_bytes(), Encoding::default());
    let text = lines.next_line()?.map_or("", |line| line.folded());
    Ok(answer("<arguments>", 1, text.trim_end(), castling, console)?)
}

pub(crate) fn arguments(
    words: &[String],
    castling: Castling,
    console: &mut Console,
) -> anyhow::Result<()> {
    if let [word] = words
        && Path::new(word).is_file()
    {
        anyhow::bail!("{word} is a file; to answer its lines, run `atomic-sim < {word}`");
    }
    if let Some(answer) = answer_arguments(words, castling, console)? {
        writeln!(console.out, "{}", answer.board)?;
    }
    Ok(())
}

pub(crate) fn lines(
    encoding: Encoding,
    castling: Castling,
    console: &mut Console,
) -> anyhow::Result<()> {
    let Input { name, reader } = Input::open(Path::new("-"), "lines of \"POSITION MOVE...\"")?;
    let mut lines = Lines::new(reader, encoding);
    while let Some(line) = lines.next_line()? {
        if let Some(position) = request::tidy_answer(line.bytes) {
            position.setup().write_to(&mut console.out)?;
            console.out.write_all(b"\n")?;
        } else if let (number, text) = (line.number, line.folded())
            && !request::is_blank(text)
            && !text.starts_with('#')
        {
            match answer(&name, number, text, castling, console)? {
                Some(answer) => writeln!(console.out, "{}", answer.board)?,
                None => writeln!(console.out)?,
            }
        }
        if lines.is_drained() {
            console.out.flush()?;
        }
    }
    Ok(())
}
