//! `--review`: one page, with nothing to fetch, on which an arbiter checks repaired games.

use std::fmt::Write;

use board_core::diagram::{self, Diagram};
use board_core::{Bitboard, Color, Move, Placement, Square};
use move_recorder::{Cell, Game, Note, NoteKind, Observation, Ply};

use crate::messages::counted;
use crate::tags;

/// Text that stays text in an element or an attribute.
fn escape(text: &str) -> String {
    let escapes = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    escapes
        .into_iter()
        .fold(cli_support::printable(text), |text, (special, entity)| text.replace(special, entity))
}

pub(crate) fn page(games: &[Game]) -> String {
    let title = match games {
        [game] => players(game),
        _ => counted(games.len() as u64, "game"),
    };
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n\
         <title>Review: {title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n\
         <svg class=\"sprites\" aria-hidden=\"true\">{sprites}</svg>\n<main>\n{games}</main>\n<script>\n{script}</script>\n</body>\n</html>\n",
        style = include_str!("style.css"),
        sprites = diagram::sprites(),
        games = games.iter().map(section).collect::<String>(),
        script = include_str!("steps.js"),
    )
}

fn players(game: &Game) -> String {
    match ["White", "Black"].map(|side| tags::value(game, side)) {
        [None, None] => format!("Game {}", game.number),
        [white, black] => escape(&format!(
            "Game {}: {} \u{2013} {}",
            game.number,
            white.unwrap_or("?"),
            black.unwrap_or("?")
        )),
    }
}

fn section(game: &Game) -> String {
    let plies: Vec<_> = game.plies().collect();
    let doubts: Vec<_> = plies.iter().filter(|ply| !ply.recorded.is_certain()).collect();
    let tags = game
        .tags
        .iter()
        .filter(|(name, _)| !matches!(name.as_str(), "White" | "Black" | "Result"))
        .map(|(name, value)| format!("{name}: {value}"));
    let facts = [
        counted(plies.len() as u64, "move"),
        counted(doubts.len() as u64, "doubt"),
        counted(game.notes.len() as u64, "note"),
        game.status.to_string(),
    ];
    let facts: Vec<_> = facts
        .into_iter()
        .chain(game.result.map(|result| result.to_string()))
        .chain(game.source.clone())
        .chain(tags)
        .collect();
    let mut html = format!(
        "<section class=\"game\">\n<h1>{}</h1>\n<p class=\"facts\">{}</p>\n",
        players(game),
        escape(&facts.join(" \u{b7} "))
    );
    if doubts.is_empty() && game.notes.is_empty() {
        html += "<p>Nothing to check: every move is certain, and nothing was repaired.</p>\n";
    }
    if !doubts.is_empty() {
        html += "<h2>Doubtful moves</h2>\n<p class=\"facts\">Green is the recorded move and dashed blue an alternative. Red frames mark \
                 where the board as observed differs. To settle a doubt, run the recorder again with one of its options.</p>\n";
        html.extend(doubts.iter().map(|ply| doubt_card(game, ply, plies.len())));
    }
    if !game.notes.is_empty() {
        html += "<h2>Repairs and notes</h2>\n";
        html.extend(game.notes.iter().map(|note| note_card(game, note, &plies)));
    }
    html + &stepper(game, &plies) + "</section>\n"
}

/// The board as observed beside the board as decoded, with the squares that differ marked on both.
fn comparison(
    observed: Option<&Observation>,
    board: u64,
    decoded: Placement,
    marks: impl Fn(Diagram) -> Diagram,
) -> String {
    let cell = |square| {
        observed.map_or(decoded.get(square).map_or(Cell::Empty, Cell::Piece), |observed| {
            observed.cell(square)
        })
    };
    let all = |test: &dyn Fn(Square, Cell) -> bool| {
        Bitboard::FULL.filter(|square| test(square, cell(square)))
    };
    let differing = all(&|square, cell| match (cell, decoded.get(square)) {
        (Cell::Piece(seen), Some(piece)) => seen != piece,
        (Cell::Color(color), Some(piece)) => color != piece.color,
        (Cell::Empty, None) | (Cell::Occupied, Some(_)) | (Cell::Unknown, _) => false,
        _ => true,
    });
    let pieces = Square::ALL.into_iter().filter_map(|square| {
        if let Cell::Piece(piece) = cell(square) { Some((square, piece)) } else { None }
    });
    let seen = Color::ALL.into_iter().fold(
        Diagram::new(pieces.collect()).unknown(all(&|_, cell| cell == Cell::Unknown)),
        |seen, color| {
            seen.discs(color, all(&|_, cell| cell == Cell::Occupied || cell == Cell::Color(color)))
        },
    );
    format!(
        "<figure>{}<figcaption>Board {board} as observed</figcaption></figure>\n<figure>{}<figcaption>As decoded</figcaption></figure>\n",
        seen.highlights(differing).svg_fragment(),
        marks(Diagram::new(decoded).highlights(differing)).svg_fragment(),
    )
}

fn fix_option(game: &Game, ply: usize, mv: Option<Move>, meaning: &str) -> String {
    let what = mv.map_or("end".to_owned(), |mv| mv.uci(game.variant.castling()).to_string());
    format!(
        "<li><span>{}</span> <code>--fix {}:{ply}={what}</code> <button class=\"copy\">Copy</button></li>\n",
        escape(meaning),
        game.number
    )
}

fn card(title: &str, ply: usize, boards: &str, text: &str, options: &str) -> String {
    format!(
        "<article class=\"card\">\n<h3>{}</h3>\n{boards}<div>\n<p>{}</p>\n<ul>\n{options}</ul>\n<button data-go=\"{ply}\">Show in the game</button>\n</div>\n</article>\n",
        escape(title),
        escape(text),
    )
}

fn doubt_card(game: &Game, ply: &Ply<'_>, plies: usize) -> String {
    let (recorded, mv) = (ply.recorded, ply.recorded.mv());
    let arrows = |diagram: Diagram| {
        recorded
            .alternatives()
            .iter()
            .fold(diagram, |diagram, other| diagram.rival_arrow(other.from(), other.to()))
            .arrow(mv.from(), mv.to())
    };
    let mut options = fix_option(game, ply.number, Some(mv), &format!("{} is right", ply.san));
    for (&other, name) in recorded.alternatives().iter().zip(recorded.alternative_sans()) {
        options += &fix_option(game, ply.number, Some(other), &format!("It was {name}"));
    }
    if ply.number == plies {
        options += &fix_option(game, ply.number, None, "The game ended before it");
        options += &fix_option(game, ply.number + 1, None, "The game ended with it");
    }
    let text = if recorded.is_inferred() {
        "No board shows this move: it fills a gap."
    } else {
        "Another reading of the boards comes close."
    };
    card(
        &format!("{ply} (ply {})", ply.number),
        ply.number,
        &comparison(recorded.observed(), recorded.board(), ply.after.placement, arrows),
        text,
        &options,
    )
}

fn note_card(game: &Game, note: &Note, plies: &[Ply<'_>]) -> String {
    // The board of a gap also shows the move after it.
    let shown = plies
        .len()
        .min(note.ply + if note.kind == NoteKind::Gap { note.moves.len() + 1 } else { 0 });
    let decoded = plies[..shown].last().map_or(game.start.placement, |ply| ply.after.placement);
    let arrow = if note.kind == NoteKind::Gap { Diagram::arrow } else { Diagram::rival_arrow };
    let arrows =
        |diagram| note.moves.iter().fold(diagram, |diagram, mv| arrow(diagram, mv.from(), mv.to()));
    let options = match (note.kind, note.moves.first()) {
        (NoteKind::Gap, Some(&mv)) => {
            fix_option(game, note.ply + 1, Some(mv), "To name another move, change")
        }
        (NoteKind::Result, Some(&mv)) => {
            fix_option(game, note.ply + 1, Some(mv), "The king's step was a move")
        }
        (NoteKind::Takeback | NoteKind::IllegalMove | NoteKind::Unexplained, _) => {
            fix_option(game, note.ply + 1, None, "The game had ended")
        }
        _ => String::new(),
    };
    let title =
        format!("Board {}: {}", note.board, note.kind.to_string().replace("illegal-", "illegal "));
    card(
        &title,
        shown,
        &comparison(note.observed.as_ref(), note.board, decoded, arrows),
        &note.text,
        &options,
    )
}

fn stepper(game: &Game, plies: &[Ply<'_>]) -> String {
    let mut boards =
        format!("<template>{}</template>\n", Diagram::new(game.start.placement).svg_fragment());
    let mut moves = String::from("<button data-go=\"0\">Start</button>\n");
    for ply in plies {
        let (mv, class) =
            (ply.recorded.mv(), if ply.recorded.is_certain() { "" } else { " class=\"doubtful\"" });
        let label = if ply.before.turn == Color::White || ply.number == 1 {
            ply.to_string()
        } else {
            ply.san.to_string()
        };
        let _ = writeln!(
            boards,
            "<template>{}</template>",
            Diagram::new(ply.after.placement).arrow(mv.from(), mv.to()).svg_fragment()
        );
        let _ = writeln!(moves, "<button data-go=\"{}\"{class}>{label}</button>", ply.number);
    }
    format!(
        "<h2>The whole game</h2>\n<div class=\"stepper\">\n{boards}<div>\n<div class=\"board\"></div>\n<p><button data-step=\"-1\">&larr; Back</button> \
         <button data-step=\"1\">Next &rarr;</button> or use the arrow keys</p>\n</div>\n<div class=\"moves\">\n{moves}</div>\n</div>\n"
    )
}
