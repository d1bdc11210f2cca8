//! Simulated games, which share nothing with the recorder's move prior.

use board_core::{
    Castling, Color, File, Move, Piece, Placement, Position, Role, Rules, Setup, Square,
};
use fastrand::Rng;

/// A starting position of Chess960.
pub fn chess960_start(rng: &mut Rng) -> Setup {
    let mut letters = *b"RNBQKBNR";
    loop {
        rng.shuffle(&mut letters);
        let files = |letter: u8| {
            letters
                .iter()
                .enumerate()
                .filter(|(_, found)| **found == letter)
                .map(|(file, _)| file)
                .collect::<Vec<_>>()
        };
        let (rooks, bishops, king) = (files(b'R'), files(b'B'), files(b'K')[0]);
        if rooks[0] < king && king < rooks[1] && (bishops[0] + bishops[1]) % 2 == 1 {
            break;
        }
    }
    let mut placement = Placement::INITIAL;
    for (file, role) in File::ALL
        .into_iter()
        .zip(letters.into_iter().filter_map(|letter| Role::from_char(letter.into())))
    {
        Color::ALL.into_iter().for_each(|color| {
            placement.set(Square::new(file, color.back_rank()), Piece::new(color, role))
        });
    }
    let mut setup = Setup::new(placement, Color::White);
    setup.castling_rights = Castling::Chess960.home_rights(&placement);
    setup
}

/// Any legal move, each as likely as the next.
pub fn random_move<R: Rules>(position: &Position<R>, rng: &mut Rng) -> Option<Move> {
    rng.choice(position.legal_moves().iter().collect::<Vec<_>>())
}

/// The move of a careless beginner, who counts material two plies ahead and often gets it wrong.
pub fn beginners_move<R: Rules>(position: &Position<R>, rng: &mut Rng) -> Option<Move> {
    let gain = |position: &Position<R>, mv: Move| {
        let value = |(_, piece): (Square, Piece)| {
            [1.0, 3.0, 3.0, 5.0, 9.0, 30.0][piece.role as usize]
                * if piece.color == position.turn() { -1.0 } else { 1.0 }
        };
        position.placement().casualties::<R>(mv).iter().map(value).sum::<f32>()
            + if mv.promotion() == Some(Role::Queen) { 8.0 } else { 0.0 }
    };
    let mut score = |mv: Move| {
        let mut after = *position;
        after.play_unchecked(mv);
        let reply = after
            .legal_moves()
            .iter()
            .filter(|reply| reply.is_capture())
            .map(|reply| gain(&after, reply))
            .fold(0.0, f32::max);
        let liking = if mv.castling_side().is_some() {
            2.0
        } else {
            -0.5 * f32::from(mv.piece().role == Role::King)
        };
        gain(position, mv) - 0.8 * reply + liking + 3.0 * rng.f32()
    };
    position
        .legal_moves()
        .iter()
        .map(|mv| (score(mv), mv))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, mv)| mv)
}

/// Up to `plies` moves from `start`, each with the position before it, and the last position.
pub fn game<R: Rules>(
    start: Position<R>,
    plies: usize,
    mut choose: impl FnMut(&Position<R>) -> Option<Move>,
) -> (Vec<(Position<R>, Move)>, Position<R>) {
    let (mut position, mut moves) = (start, Vec::new());
    while moves.len() < plies
        && let Some(mv) = choose(&position)
    {
        moves.push((position, mv));
        position.play_unchecked(mv);
    }
    (moves, position)
}
