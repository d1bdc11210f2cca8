//! Moves made again from their text, where no position of the game allows them.

use board_core::{Castling, Color, Move, Piece, Placement, Role, San, Square, Uci};

/// A move of a rival game, which no position of this one need allow. Its SAN says enough about the board.
pub(crate) fn rival(uci: Uci, san: San, side: Color, start: &Placement) -> Option<Move> {
    let text = san.to_string();
    if text.starts_with("O-O") {
        let mut home = *start;
        home.clear(!(start.pieces(side, Role::King) | start.pieces(side, Role::Rook)));
        home.clear(
            home.role(Role::Rook).filter(|rook| (rook > uci.from) == text.starts_with("O-O-O")),
        );
        return [Castling::Classical, Castling::Chess960]
            .into_iter()
            .find_map(|castling| home.find_move(uci, castling).ok());
    }
    let letter = text.chars().next().filter(char::is_ascii_uppercase);
    let role = letter.and_then(Piece::from_char).map_or(Role::Pawn, |piece| piece.role);
    alone(uci, Piece::new(side, role), text.contains('x'))
}

/// The move of a piece on a board that holds nothing else but its victim.
pub(crate) fn alone(uci: Uci, piece: Piece, is_capture: bool) -> Option<Move> {
    let victim: Option<(Square, Piece)> =
        is_capture.then(|| (uci.to, Piece::new(!piece.color, Role::Knight)));
    let pieces: Placement = victim.into_iter().chain([(uci.from, piece)]).collect();
    pieces.find_move(uci, Castling::Classical).ok()
}

/// The same from its SAN alone. Of the squares that it could come from, any is taken.
pub(crate) fn rival_of_san(san: San, side: Color, start: &Placement) -> Option<Move> {
    let text = san.to_string();
    let promotion =
        text.split_once('=').and_then(|(_, role)| Piece::from_char(role.chars().next()?));
    let named = Square::ALL
        .into_iter()
        .filter(|square| text.starts_with('O') || text.contains(&square.to_string()));
    let mut ways = named.flat_map(|to| Square::ALL.map(|from| Uci::new(from, to)));
    ways.find_map(|uci| {
        rival(Uci { promotion: promotion.map(|piece| piece.role), ..uci }, san, side, start)
    })
}
