//! A buffer in which a FEN is put together, several times faster than by formatting.

use std::fmt;

use crate::{Bitboard, Placement};

/// Room for a placement, sixteen castling rights and two counters of ten digits.
const CAPACITY: usize = 128;

/// How a rank is written, whichever pieces stand on its occupied squares.
#[derive(Clone, Copy)]
struct RankShape {
    /// The text, with its counts of empty squares but without its pieces.
    counts: [u8; 8],
    /// For each file, where in the text its piece goes.
    places: [u8; 8],
    /// For each file, 1 if it is occupied.
    files: [u8; 8],
    len: u8,
}

/// The shape for each set of occupied files.
static SHAPES: [RankShape; 256] = {
    let mut shapes = [RankShape { counts: [b'0'; 8], places: [0; 8], files: [0; 8], len: 0 }; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (occupied, file) = (index / 8, index % 8);
        let shape = &mut shapes[occupied];
        let is_piece = occupied >> file & 1 == 1;
        if is_piece || file == 0 || shape.files[file - 1] == 1 {
            shape.len += 1;
        }
        shape.places[file] = shape.len - 1;
        shape.counts[shape.len as usize - 1] += 1;
        shape.files[file] = is_piece as u8;
        index += 1;
    }
    shapes
};

pub(super) struct Ascii {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl Ascii {
    pub(super) fn new() -> Self {
        Self { bytes: [0; CAPACITY], len: 0 }
    }

    /// Appends a byte if it is `wanted`, without a branch.
    #[inline(always)]
    pub(super) fn push_if(&mut self, wanted: bool, byte: u8) {
        self.bytes[self.len % CAPACITY] = byte;
        self.len += usize::from(wanted);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, letter: char) {
        self.push_if(true, letter as u8);
    }

    /// Begins the text with a placement: first the shapes of the ranks, then the pieces in them.
    #[inline(always)]
    pub(super) fn push_placement(&mut self, placement: &Placement) {
        // Each piece's index in `LETTERS` is spread over four sets.
        const LETTERS: &[u8; 16] = b"PNBRQK??pnbrqk??";
        let [_, knights, bishops, rooks, queens, kings] = placement.roles;
        let planes =
            [placement.colors[1], queens | kings, bishops | rooks, knights | rooks | kings];
        let (mut places, mut letters) = ([[0; 8]; 8], [[0; 8]; 8]);
        for rank in (0..8).rev() {
            let shape_of = |set: Bitboard| &SHAPES[usize::from(set.0.to_le_bytes()[rank])];
            let with = |bits: u64, &plane| bits << 1 | u64::from_le_bytes(shape_of(plane).files);
            letters[rank] = planes.iter().fold(0, with).to_le_bytes();
            let (shape, start) = (shape_of(placement.occupied()), self.len % (CAPACITY / 2));
            let starts = u64::from_le_bytes([start as u8; 8]);
            places[rank] = (starts + u64::from_le_bytes(shape.places)).to_le_bytes();
            self.bytes[start..start + 8].copy_from_slice(&shape.counts);
            self.len += usize::from(shape.len);
            self.push_if(rank > 0, b'/');
        }
        for square in placement.occupied() {
            let [place, letter] = [&places, &letters].map(|of| of.as_flattened()[square.index()]);
            self.bytes[usize::from(place) % CAPACITY] = LETTERS[usize::from(letter) % 16];
        }
    }

    pub(super) fn push_number(&mut self, number: u32) {
        if number >= 100 {
            self.push_number(number / 100);
        }
        self.push_if(number >= 10, b'0' + (number / 10 % 10) as u8);
        self.push_if(true, b'0' + (number % 10) as u8);
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    pub(super) fn pad(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(self.bytes()).map_err(|_| fmt::Error)?)
    }
}
