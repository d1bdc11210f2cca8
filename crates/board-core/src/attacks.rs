//! The squares that each piece attacks, from tables built at compile time.
//!
//! A slider's attacks are looked up one line at a time: a multiplication gathers the six inner
//! squares of the line into an index. That needs no searched-for magic numbers, keeps the table
//! at 128 KiB, and does without PEXT, which some processors run slowly.

use std::hint::select_unpredictable;

use crate::{Bitboard, Color, File, Piece, Role, Square};

/// The two directions, as (files, ranks), of a rank, a file, a diagonal and an antidiagonal.
const LINES: [[(i32, i32); 2]; 4] =
    [[(1, 0), (-1, 0)], [(0, 1), (0, -1)], [(1, 1), (-1, -1)], [(-1, 1), (1, -1)]];

/// The squares reached from `square` by repeating `step`, up to and including a blocker.
const fn ray(square: usize, step: (i32, i32), blockers: u64) -> u64 {
    let (mut file, mut rank, mut reached) = ((square % 8) as i32, (square / 8) as i32, 0);
    loop {
        (file, rank) = (file + step.0, rank + step.1);
        if (file | rank) & !7 != 0 || reached & blockers != 0 {
            return reached;
        }
        reached |= 1 << (rank * 8 + file);
    }
}

const fn rays(square: usize, steps: &[(i32, i32)], blockers: u64) -> u64 {
    match steps {
        [] => 0,
        [step, rest @ ..] => ray(square, *step, blockers) | rays(square, rest, blockers),
    }
}

/// Builds an array in a constant, where `std::array::from_fn` cannot be called.
macro_rules! table {
    ($index:ident < $len:literal => $value:expr) => {{
        let mut table = [{
            let $index = 0;
            $value
        }; $len];
        let mut $index = 1;
        while $index < $len {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}

const LEAPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

static KNIGHT: [u64; 64] = table!(square < 64 => rays(square, &LEAPS, !0));
/// A row for each role, and then the row `PUSHES` for a pawn that takes nothing.
static PATTERNS: [[[u64; 64]; 7]; 2] =
    table!(color < 2 => table!(row < 7 => table!(square < 64 => pattern_of(color, row, square))));
const PUSHES: usize = 6;
static KING: [u64; 64] = table!(square < 64 => rays(square, LINES.as_flattened(), !0));
static WHOLE_LINES: [[u64; 4]; 64] =
    table!(square < 64 => table!(line < 4 => rays(square, &LINES[line], 0)));
static BETWEEN: [[u64; 64]; 64] = table!(from < 64 => table!(to < 64 => squares_between(from, to)));
static GATHERS: [[Gather; 4]; 64] = table!(square < 64 => table!(line < 4 => gather(square, line)));
static SLIDES: [[[u64; 64]; 4]; 64] =
    table!(square < 64 => table!(line < 4 => slides(square, line)));

const fn pattern_of(color: usize, row: usize, square: usize) -> u64 {
    let forward = if color == Color::White as usize { 1 } else { -1 };
    if row == PUSHES {
        let step = ray(square, (0, forward), !0);
        let is_at_home = square / 8 == if forward == 1 { 1 } else { 6 };
        return if is_at_home { step | ray(square, (0, 2 * forward), !0) } else { step };
    }
    let (straight, diagonal) = LINES.as_flattened().split_at(4);
    match Role::ALL[row] {
        Role::Pawn => rays(square, &[(-1, forward), (1, forward)], !0),
        Role::Knight => rays(square, &LEAPS, !0),
        Role::Bishop => rays(square, diagonal, 0),
        Role::Rook => rays(square, straight, 0),
        Role::Queen => rays(square, LINES.as_flattened(), 0),
        Role::King => rays(square, LINES.as_flattened(), !0),
    }
}

const fn squares_between(from: usize, to: usize) -> u64 {
    let (files, ranks) = ((to % 8) as i32 - (from % 8) as i32, (to / 8) as i32 - (from / 8) as i32);
    if from == to || (files != 0 && ranks != 0 && files.abs() != ranks.abs()) {
        return 0;
    }
    ray(from, (files.signum(), ranks.signum()), 1 << to) ^ 1 << to
}

/// Turns the occupancy of one line into an index.
#[derive(Clone, Copy)]
struct Gather {
    inner: u64,
    factor: u64,
}

impl Gather {
    #[inline(always)]
    const fn index(self, occupied: u64) -> usize {
        ((occupied & self.inner).wrapping_mul(self.factor) >> 58) as usize
    }
}

const fn gather(square: usize, line: usize) -> Gather {
    let whole = rays(square, &LINES[line], 0);
    if line == 1 {
        // Sends rank r of this file to bit 57 + r; no two partial products meet above bit 57.
        Gather {
            inner: whole & 0x00ff_ffff_ffff_ff00,
            factor: 0x0004_0810_2040_8000 >> (square % 8),
        }
    } else {
        // These lines have one square a file, so adding up all the ranks cannot carry.
        Gather { inner: whole & 0x7e7e_7e7e_7e7e_7e7e, factor: 0x0202_0202_0202_0202 }
    }
}

const fn slides(square: usize, line: usize) -> [u64; 64] {
    let gather = gather(square, line);
    let (mut table, mut blockers) = ([0; 64], 0);
    loop {
        let index = gather.index(blockers);
        assert!(table[index] == 0, "two occupancies share an index");
        table[index] = rays(square, &LINES[line], blockers);
        blockers = blockers.wrapping_sub(gather.inner) & gather.inner;
        if blockers == 0 {
            return table;
        }
    }
}

#[inline(always)]
fn slide(square: Square, line: usize, occupied: Bitboard) -> Bitboard {
    Bitboard(SLIDES[square.index()][line][GATHERS[square.index()][line].index(occupied.0)])
}

/// The squares that a knight attacks.
#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    Bitboard(KNIGHT[square.index()])
}

/// The squares that a set of knights attacks.
#[inline(always)]
pub fn knights(knights: Bitboard) -> Bitboard {
    let set = knights.0;
    let one_aside = (set >> 1) & 0x7f7f_7f7f_7f7f_7f7f | (set << 1) & 0xfefe_fefe_fefe_fefe;
    let two_aside = (set >> 2) & 0x3f3f_3f3f_3f3f_3f3f | (set << 2) & 0xfcfc_fcfc_fcfc_fcfc;
    Bitboard(one_aside << 16 | one_aside >> 16 | two_aside << 8 | two_aside >> 8)
}

/// The squares that touch `square`.
#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    Bitboard(KING[square.index()])
}

/// The squares that a bishop attacks, the first blocker of each ray included.
#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    slide(square, 2, occupied) | slide(square, 3, occupied)
}

/// The squares that a rook attacks, the first blocker of each ray included.
#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    slide(square, 0, occupied) | slide(square, 1, occupied)
}

/// The squares that a set of rooks and a set of bishops attack.
///
/// Each direction is flooded in steps of one, two and four squares. That has no branch, and four
/// directions fit into one vector instruction.
#[inline(always)]
pub(crate) fn sliders(rooks: Bitboard, bishops: Bitboard, occupied: Bitboard) -> Bitboard {
    const STEPS: [u64; 4] = [1, 8, 9, 7];
    const NOT_A: u64 = !Bitboard::file(File::A).0;
    const NOT_H: u64 = !Bitboard::file(File::H).0;
    // Where a step up, and a step down, can land without having wrapped round an edge.
    const ABOVE: [u64; 4] = [NOT_A, !0, NOT_A, NOT_H];
    const BELOW: [u64; 4] = [NOT_H, !0, NOT_H, NOT_A];

    let origins = [rooks.0, rooks.0, bishops.0, bishops.0];
    let mut attacked = [0; 4];
    for line in 0..4 {
        let step = STEPS[line];
        let up = flood(origins[line], ABOVE[line], occupied.0, |set, times| set << (times * step));
        let down =
            flood(origins[line], BELOW[line], occupied.0, |set, times| set >> (times * step));
        attacked[line] = up | down;
    }
    Bitboard(attacked[0] | attacked[1] | attacked[2] | attacked[3])
}

#[inline(always)]
fn flood(mut reached: u64, landings: u64, occupied: u64, step: impl Fn(u64, u64) -> u64) -> u64 {
    let mut open = landings & !occupied;
    for times in [1, 2, 4] {
        reached |= open & step(reached, times);
        open &= step(open, times);
    }
    step(reached, 1) & landings
}

/// The squares that a set of pawns attacks.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    (pawns & !Bitboard::file(File::A)).shift(color.forward() - 1)
        | (pawns & !Bitboard::file(File::H)).shift(color.forward() + 1)
}

/// The squares that `piece` attacks from `square`.
#[inline(always)]
pub fn of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => pawns(piece.color, square.into()),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => bishop(square, occupied) | rook(square, occupied),
        Role::King => king(square),
    }
}

/// Where a piece could go on an empty board, to capture or not. It has no branch, which matters where
/// the piece cannot be foreseen.
#[inline(always)]
pub(crate) fn pattern(piece: Piece, square: Square, is_capture: bool) -> Bitboard {
    let is_push = (piece.role == Role::Pawn) & !is_capture;
    let row = select_unpredictable(is_push, PUSHES, piece.role as usize);
    Bitboard(PATTERNS[piece.color as usize][row][square.index()])
}

/// The squares strictly between two squares of one line; none if they share no line.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(BETWEEN[from.index()][to.index()])
}

/// The rank, file, diagonal and antidiagonal through a square, without the square itself.
#[inline(always)]
pub(crate) fn lines(square: Square) -> [Bitboard; 4] {
    let [rank, file, diagonal, antidiagonal] = WHOLE_LINES[square.index()];
    [Bitboard(rank), Bitboard(file), Bitboard(diagonal), Bitboard(antidiagonal)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn looked_up_slides_equal_walked_ones() {
        let mut occupied = 0x9e37_79b9_7f4a_7c15_u64;
        for square in Square::ALL.into_iter().cycle().take(64 * 200) {
            occupied = occupied.wrapping_mul(6_364_136_223_846_793_005).rotate_left(23) ^ 1;
            let walked = |lines: &[_]| rays(square.index(), lines, occupied);
            assert_eq!(rook(square, Bitboard(occupied)).0, walked(LINES[..2].as_flattened()));
            assert_eq!(bishop(square, Bitboard(occupied)).0, walked(LINES[2..].as_flattened()));
        }
    }

    #[test]
    fn flooded_slides_equal_looked_up_ones() {
        let mut bits = 0x9e37_79b9_7f4a_7c15_u64;
        let mut random = || {
            bits = bits.wrapping_mul(6_364_136_223_846_793_005).rotate_left(23) ^ 1;
            Bitboard(bits)
        };
        for _ in 0..2000 {
            let occupied = random() & random();
            let rooks = occupied & random() & random();
            let bishops = occupied & random() & random();
            let mut expected = Bitboard::EMPTY;
            rooks.into_iter().for_each(|from| expected |= rook(from, occupied));
            bishops.into_iter().for_each(|from| expected |= bishop(from, occupied));
            assert_eq!(sliders(rooks, bishops, occupied), expected);
        }
    }
}
