//! The artwork. Pieces and coordinates are paths, so that no font is needed.

use std::fmt::Write;

use crate::{Color, File, Rank, Role, Square};

/// The side of a square, and the margin that holds the coordinates.
pub(super) const CELL: usize = 40;
pub(super) const MARGIN: usize = 16;

const FOOT: &str = "M10 35v-2q0-3 3-3h14q3 0 3 3v2z";

/// The outline of a piece above its foot, and the lines drawn on it.
fn artwork(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::Pawn => ("M14 30q3.5-4 3.5-9H15v-2.5h2.3a5 5 0 1 1 5.4 0H25V21h-2.5q0 5 3.5 9z", ""),
        Role::Knight => (
            "M13 30q0-5 6-11l-4 1-3 3q-4 0-4.5-3.5L13 11l3-2 .5-4 3.5 3q10 2 8.5 22z",
            "M15.5 13.5l.6-.6M21.5 12q4 4 4 14",
        ),
        Role::Bishop => (
            "M14 30l2-4q-8-7 2.7-17a2.3 2.3 0 1 1 2.6 0Q32 19 24 26l2 4z",
            "M22.5 14L19.5 19.5M17 26h6",
        ),
        Role::Rook => ("M13 30l1.5-13-3-3V7h4v3H18V7h4v3h2.5V7h4v7l-3 3L27 30z", "M16 17h8"),
        Role::Queen => (
            "M12 30L6 12l6.5 8 .5-12.5 4.5 11L20 5l2.5 13.5 4.5-11 .5 12.5L34 12l-6 18z",
            "M13 26q7-2 14 0",
        ),
        Role::King => (
            "M13 30Q3 19 10 15q4-2 8.5 2v-6H15.5V8h3V4.5h3V8h3v3h-3v6q4.5-4 8.5-2 7 4-3 15z",
            "M20 19v6M13.5 26.5q6.5-2 13 0",
        ),
    }
}

/// Strokes in a box 5 wide and 8 high: the letters a to h, then the digits 1 to 8.
const GLYPHS: [&str; 16] = [
    "M5 3v5M5 5.5a2.5 2.5 0 1 0 0 .1",
    "M0 0v8M5 5.5a2.5 2.5 0 1 0 0 .1",
    "M4.5 3.8a2.5 2.5 0 1 0 0 3.4",
    "M5 0v8M5 5.5a2.5 2.5 0 1 0 0 .1",
    "M0 5.5h5a2.5 2.5 0 1 0-.7 1.8",
    "M4.5 0Q2 0 2 2v6M0 3h4",
    "M5 3v5.5q-1 3-4.5 1.5M5 5.3a2.4 2.4 0 1 0 0 .1",
    "M0 0v8M0 5q4.5-4 4.5 0v3",
    "M1 1.5L3 0v8",
    "M0 1.5C1-1 6-.5 4.5 3L0 8h5",
    "M0 .8C4-2 7 3 2 3.8 7.5 4 5 10 0 7.2",
    "M4 8V0L0 5.5h5.5",
    "M4.5 0H.8L.4 3.5C7 1.5 6 10.5 0 7.4",
    "M4 0Q0 1 0 5.5M5 5.5a2.5 2.5 0 1 0 0 .1",
    "M0 0h5L2 8",
    "M4.3 1.8a1.8 1.8 0 1 0 0 .1M4.7 5.8a2.2 2.2 0 1 0 0 .1",
];

/// The top left corner of a square.
pub(super) fn corner(square: Square) -> (usize, usize) {
    (MARGIN + CELL * square.file().index(), MARGIN + CELL * (7 - square.rank().index()))
}

/// The `<defs>` element that [`Diagram::svg_fragment`](super::Diagram::svg_fragment) refers to.
/// A page of many diagrams holds it once, inside any `<svg>`.
pub fn sprites() -> String {
    let side = 8 * CELL;
    let whole = side + 2 * MARGIN;
    let mut out = format!(
        "<defs>\n<g id=\"board\"><rect width=\"{whole}\" height=\"{whole}\" rx=\"4\" fill=\"#45403a\"/>\
         <rect x=\"{MARGIN}\" y=\"{MARGIN}\" width=\"{side}\" height=\"{side}\" fill=\"#eee0c4\"/>\n\
         <path fill=\"#b8936c\" d=\""
    );
    for (x, y) in (!crate::Bitboard::LIGHT).into_iter().map(corner) {
        let _ = write!(out, "M{x} {y}h{CELL}v{CELL}h-{CELL}z");
    }
    out += "\"/>\n<g fill=\"none\" stroke=\"#eee0c4\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n";
    let files =
        File::ALL.map(|file| (corner(Square::new(file, Rank::First)).0 + 17, MARGIN + side + 3));
    let ranks = Rank::ALL.map(|rank| (5, corner(Square::new(File::A, rank)).1 + 16));
    for ((x, y), glyph) in files.into_iter().chain(ranks).zip(GLYPHS) {
        let _ = writeln!(out, "<path transform=\"translate({x} {y})\" d=\"{glyph}\"/>");
    }
    out += "</g></g>\n";
    for (color, fill, ink) in
        [(Color::White, "#fff", "#1c1a18"), (Color::Black, "#2b2926", "#e8e4dc")]
    {
        for role in Role::ALL {
            let (id, (outline, lines)) = (crate::Piece::new(color, role).code(), artwork(role));
            let _ = writeln!(
                out,
                "<g id=\"{id}\" stroke-width=\"1.4\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\
                 <path fill=\"{fill}\" stroke=\"#1c1a18\" d=\"{outline}{FOOT}\"/>\
                 <path fill=\"none\" stroke=\"{ink}\" d=\"M14 30h12{lines}\"/></g>"
            );
        }
    }
    out + "<path id=\"unknown\" fill=\"none\" stroke=\"#45403a\" stroke-width=\"3\" stroke-linecap=\"round\" \
           d=\"M14 15c0-8 12-8 12 0 0 4-6 4-6 9m0 6v.1\"/>\n</defs>\n"
}
