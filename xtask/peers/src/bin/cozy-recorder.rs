//! `cozy-recorder FILE` turns placements into UCI by trying the moves from vacated squares.

use std::error::Error;
use std::io::{self, BufRead, BufWriter, Write};

use cozy_chess::util::display_uci_move;
use cozy_chess::{BitBoard, Board, Color, Piece};

/// The squares of each kind of piece, then White's.
type Sets = [u64; 7];

fn parse(line: &[u8]) -> Result<Sets, &'static str> {
    let (mut sets, mut rank, mut file) = ([0; 7], 7_u8, 0);
    for &byte in line {
        let kind = match byte | 0x20 {
            b'/' if file == 8 && rank > 0 => {
                (rank, file) = (rank - 1, 0);
                continue;
            }
            b'1'..=b'8' => {
                file += byte & 15;
                continue;
            }
            b'p' => 0,
            b'n' => 1,
            b'b' => 2,
            b'r' => 3,
            b'q' => 4,
            b'k' => 5,
            _ => return Err("a bad placement"),
        };
        let bit = 1 << ((rank * 8 + file) & 63);
        sets[kind] |= bit;
        sets[6] |= if byte < b'a' { bit } else { 0 };
        file += 1;
    }
    if (rank, file) == (0, 8) { Ok(sets) } else { Err("a short placement") }
}

fn sets(board: &Board) -> Sets {
    std::array::from_fn(|index| {
        Piece::try_index(index).map_or(board.colors(Color::White), |piece| board.pieces(piece)).0
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut input = io::BufReader::with_capacity(
        1 << 16,
        std::fs::File::open(std::env::args().nth(1).ok_or("no file")?)?,
    );
    let (mut out, mut line) = (BufWriter::with_capacity(1 << 16, io::stdout()), Vec::new());
    let (initial, mut separator) = (Board::default(), "");
    let mut board = initial.clone();
    while input.read_until(b'\n', &mut line)? > 0 {
        let next = parse(line.trim_ascii_end())?;
        line.clear();
        let vacated = board.occupied() & !BitBoard(next.iter().fold(0, |all, set| all | set));
        let mut found = None;
        board.generate_moves_for(vacated, |moves| {
            found = moves.into_iter().find_map(|mv| {
                let mut after = board.clone();
                after.play_unchecked(mv);
                (sets(&after) == next).then_some((mv, after))
            });
            found.is_some()
        });
        match found {
            Some((mv, after)) => {
                write!(out, "{separator}{}", display_uci_move(&board, mv))?;
                (board, separator) = (after, " ");
            }
            None if next == sets(&board) => {}
            None if next == sets(&initial) => {
                writeln!(out)?;
                (board, separator) = (initial.clone(), "");
            }
            None => return Err("no legal move".into()),
        }
    }
    writeln!(out)?;
    Ok(out.flush()?)
}
