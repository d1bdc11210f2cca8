//! Reading back the PGN that the recorder has written, with its times, doubts and notes.

use board_core::{Position, Rules, pgn};

use crate::rival::rival_of_san;
use crate::time_control::ESTIMATED;
use crate::{Doubt, Game, Note, NoteKind, RecordedMove, Score, Status, Variant, with_rules};

/// What the public is told of a game that broke.
pub(crate) const CUT_SHORT: &str = "The later moves were not recorded.";

const UNCERTAIN: &str = "Uncertain; ";

/// Words that only the text of one kind of note has.
const NOTE_WORDS: [(&str, NoteKind); 10] = [
    ("no legal play explains", NoteKind::Unexplained),
    ("do not follow", NoteKind::Unexplained),
    ("the sensor of", NoteKind::Sensor),
    ("fills a gap", NoteKind::Gap),
    ("taken back", NoteKind::Takeback),
    ("illegal", NoteKind::IllegalMove),
    ("kings signal", NoteKind::Result),
    ("turned round", NoteKind::Orientation),
    ("were read as", NoteKind::Orientation),
    ("from a set-up", NoteKind::SetUp),
];

impl Game {
    /// The games of some PGN as [`Writer`](crate::Writer) writes it. Each is written again as it was,
    /// but its moves name no board, and a doubt's probability is only a guess.
    pub fn from_pgn(text: &str, variant: Variant) -> Vec<Result<Self, pgn::Error>> {
        let text = text.replace("\r\n", "\n");
        let mut texts: Vec<String> = Vec::new();
        for line in text.lines() {
            match texts.last_mut() {
                Some(game) if !line.starts_with("[Event ") => game.extend(["\n", line]),
                _ => texts.push(line.to_owned()),
            }
        }
        let read =
            |text: &String| {
                let parsed = pgn::Reader::new(text.as_bytes()).next()?;
                Some(parsed.and_then(
                    |parsed| with_rules!(variant, R => read::<R>(&parsed, text, variant)),
                ))
            };
        texts.iter().filter_map(read).collect()
    }

    /// The main line and the result of any PGN game, with no tags. Its moves name no board. One that names
    /// another variant is refused.
    pub fn from_parsed(parsed: &pgn::Game, variant: Variant) -> Result<Self, pgn::Error> {
        with_rules!(variant, R => parsed.variant(&[R::NAME], R::NAME))?;
        with_rules!(variant, R => Ok(main_line::<R>(parsed, variant)?.0))
    }
}

/// A game with its moves and its result, and its positions.
fn main_line<R: Rules>(
    parsed: &pgn::Game,
    variant: Variant,
) -> Result<(Game, Vec<Position<R>>), pgn::Error> {
    let positions: Vec<_> = parsed.positions::<R>().collect::<Result<_, _>>()?;
    let mut game = Game::new(variant, positions[0].setup());
    game.number = 1;
    game.status = Status::Complete;
    let termination = parsed.tag("Termination");
    game.result = parsed.tag("Result").and_then(|result| Score::from_tags(result, termination));
    let moves =
        positions.iter().zip(parsed.moves()).map_while(|(before, san)| before.find_san(san?).ok());
    game.moves = moves.map(|mv| RecordedMove::new(mv, 0, None, None)).collect();
    Ok((game, positions))
}

fn read<R: Rules>(parsed: &pgn::Game, text: &str, variant: Variant) -> Result<Game, pgn::Error> {
    let (mut game, positions) = main_line::<R>(parsed, variant)?;
    let is_of_result = game.result.is_some_and(|result| result.tags().1.is_some());
    let is_given = |(name, _): &(&str, &str)| match *name {
        "Result" | "FEN" | "SetUp" | "Variant" => false,
        "Termination" => !is_of_result,
        _ => true,
    };
    game.tags =
        parsed.tags().filter(is_given).map(|(name, value)| (name.into(), value.into())).collect();

    let mut millis = 0_u32;
    for (plies, comment) in comments(text) {
        let plies = plies.min(game.moves.len());
        if comment == CUT_SHORT {
            game.status = Status::Broken;
        } else if comment == ESTIMATED {
            game.is_clock_estimated = true;
        } else if !comment.starts_with(UNCERTAIN)
            && let Some(note) = note(&comment, plies)
        {
            game.notes.push(note);
        } else if let Some(index) = plies.checked_sub(1) {
            let recorded = &mut game.moves[index];
            if let Some(seconds) = command(&comment, "clk") {
                recorded.set_clock(seconds);
            }
            if let Some(question) = comment.strip_prefix(UNCERTAIN) {
                let rivals =
                    doubts(question, &positions[..=plies]).map(|doubt| (doubt, 1.0)).collect();
                recorded.weigh(positions[index].san(recorded.mv), rivals);
            }
            if let Some(seconds) = command(&comment, "emt") {
                // The move before has the time that this one counts from.
                if let Some(before) = index.checked_sub(1) {
                    game.moves[before].millis = Some(millis);
                }
                millis = millis.saturating_add(seconds.saturating_mul(1000));
                game.moves[index].millis = Some(millis);
            }
        }
    }
    for note in game.notes.iter_mut().filter(|note| note.kind == NoteKind::Gap) {
        let filled = note
            .text
            .split(',')
            .next()
            .unwrap_or_default()
            .split(' ')
            .skip("no board shows".split(' ').count());
        for recorded in game.moves.iter_mut().skip(note.ply).take(filled.count()) {
            recorded.inferred = true;
            note.moves.push(recorded.mv);
        }
    }
    let is_break = |note: &Note| {
        note.ply == game.moves.len()
            && matches!(note.kind, NoteKind::IllegalMove | NoteKind::Unexplained)
            && !note.text.contains("put right")
    };
    if game.status == Status::Broken || game.notes.iter().any(is_break) {
        game.status = Status::Broken;
        game.find_break();
    }
    Ok(game)
}

/// Each comment on one line, with the number of plies before it.
fn comments(text: &str) -> Vec<(usize, String)> {
    let movetext = text.split_once("\n\n").map_or("", |(_, movetext)| movetext);
    let mut found = Vec::new();
    let mut plies = 0;
    for stretch in movetext.split('}') {
        let Some((moves, comment)) = stretch.split_once('{') else { continue };
        plies += moves.split_whitespace().filter(|word| !word.ends_with('.')).count();
        found.push((plies, comment.replace('\n', " ")));
    }
    found
}

/// The seconds in a command such as `[%clk 0:04:59]`.
fn command(comment: &str, name: &str) -> Option<u32> {
    let (_, value) = comment.split_once(&format!("[%{name} "))?;
    let mut fields = value.split_once(']')?.0.split(':');
    fields.try_fold(0_u32, |sum, field| sum.checked_mul(60)?.checked_add(field.parse().ok()?))
}

/// The note that a comment is. Version 1 has its board's number before it.
fn note(comment: &str, ply: usize) -> Option<Note> {
    let sentence = comment.strip_suffix('.')?;
    let numbered = || {
        let (board, text) = sentence.strip_prefix("Board ")?.split_once(": ")?;
        Some((board.parse().ok()?, text))
    };
    let lower_case = sentence.to_lowercase();
    let known = NOTE_WORDS.iter().find(|(words, _)| lower_case.contains(words));
    let kind = known.map(|(_, kind)| *kind).or(numbered().and(Some(NoteKind::Unexplained)))?;
    let (board, text) = numbered().unwrap_or((0, sentence));
    Some(Note::new(kind, board, ply, text.to_owned()))
}

/// The doubts in a question about the move that leads to the last of some positions.
fn doubts<R: Rules>(question: &str, positions: &[Position<R>]) -> impl Iterator<Item = Doubt> {
    // A rival's move may only be legal where this game stood earlier, or nowhere in it.
    let find = move |skipped: usize, word: &str| {
        let san = word.parse().ok()?;
        let mut earlier = positions.iter().rev().skip(skipped).step_by(2);
        let side = earlier.clone().next()?.turn();
        let legal = earlier.find_map(|position| position.find_san(san).ok());
        Some((legal.or_else(|| rival_of_san(san, side, positions[0].placement()))?, san))
    };
    question.trim_end_matches('.').split("; ").flat_map(move |clause| {
        if let Some(words) = clause.strip_prefix("could be ") {
            let others = words.split(", ").filter_map(|word| find(1, word));
            others.map(|(mv, san)| Doubt::OtherMove(mv, san)).collect()
        } else if let Some(word) = clause.strip_prefix("perhaps the game went on with ") {
            find(0, word).map(|(mv, san)| Doubt::WentOn(mv, san)).into_iter().collect()
        } else if clause.ends_with(&Doubt::Unseen.to_string()) {
            vec![Doubt::Unseen]
        } else {
            vec![Doubt::NotPlayed]
        }
    })
}
