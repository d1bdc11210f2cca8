//! Pieces as signed numbers, and how the play tells the king from the queen.

use board_core::{Piece, Placement, Square};
use board_log::{Observation, Parser, ReadErrorKind, ReadOptions};
use xtask::testing::boards_of;

use crate::spellings::{MOVES, read};

const KING_FIVE: [i32; 6] = [1, 2, 3, 4, 6, 5];
const KING_SIX: [i32; 6] = [1, 2, 3, 4, 5, 6];
const QUEEN_MOVES: &str = "e4 e5 Qh5 Nc6 Bc4 Qf6";

/// Some boards in each layout, with the `sizes` of pawn, knight, bishop, rook, queen and king.
fn logs(boards: &[Placement], sizes: [i32; 6]) -> [String; 4] {
    let number = |piece: Piece| sizes[piece.role as usize] * (1 - 2 * piece.color as i32);
    let each = |write: &dyn Fn(Vec<Vec<i32>>) -> String| {
        let line = |board: &Placement| {
            let cell = |&square: &Square| board.get(square).map_or(0, number);
            let ranks = Square::ALL.chunks(8).rev().map(|rank| rank.iter().map(cell).collect());
            write(ranks.collect()) + "\n"
        };
        boards.iter().map(line).collect()
    };
    let bare = |numbers: &[i32]| format!("{numbers:?}").replace(['[', ']', ','], "");
    [
        each(&|ranks| format!("{{\"t\": 1, \"gs\": {ranks:?}}}")),
        each(&|ranks| format!("{:?}", ranks.concat())),
        each(&|ranks| ranks.iter().map(|rank| bare(rank) + "\n").collect()),
        each(&|ranks| bare(&ranks.concat()).replace(' ', ",")),
    ]
}

fn moved(boards: &[Placement], to: fn(Square) -> Square) -> Vec<Placement> {
    let board = |board: &Placement| board.iter().map(|(at, piece)| (to(at), piece)).collect();
    boards.iter().map(board).collect()
}

fn check(boards: &[Placement], sizes: [i32; 6]) {
    for text in logs(boards, sizes) {
        let found = read(text.as_bytes(), &ReadOptions::default()).expect(&text);
        let expected = boards.iter().copied().map(Some);
        assert!(found.iter().map(Observation::placement).eq(expected), "{text}");
    }
}

#[test]
fn any_numbering_is_read_either_way_up_once_a_king_castles_or_a_queen_goes_far() {
    let views: [fn(Square) -> Square; 4] = [
        |square| square,
        Square::flip_horizontal,
        Square::flip_vertical,
        |square| square.flip_horizontal().flip_vertical(),
    ];
    let others = [
        [1, 3, 4, 2, 5, 6],
        [6, 5, 4, 3, 2, 1],
        [4, 3, 1, 6, 5, 2],
        [100, 320, 330, 500, 900, 20000],
    ];
    for sizes in others.into_iter().chain([KING_FIVE, KING_SIX]) {
        for view in views {
            check(&moved(&boards_of(MOVES), view), sizes);
            check(&moved(&boards_of(QUEEN_MOVES), view), sizes);
        }
    }
}

#[test]
fn a_king_that_castles_ahead_of_its_rook_is_no_queen() {
    let mut boards = boards_of("e4 e5 Nf3 Nf6 Be2 Be7 O-O");
    boards.insert(7, "rnbqk2r/ppppbppp/5n2/4p3/4P3/5N2/PPPPBPPP/RNBQ2KR".parse().unwrap());
    check(&boards[..8], KING_SIX);
    check(&moved(&boards, Square::flip_horizontal), KING_SIX);
}

#[test]
fn without_a_sign_the_board_is_the_usual_way_round() {
    let mut boards = boards_of("d4 d5 Qd2 Kd7");
    check(&boards, KING_FIVE);
    // Kings that are put in the centre to show a draw have made no move.
    boards = boards_of("e3 e6 e4 e5 d4 d5 exd5 exd4");
    boards.push("rnbq1bnr/ppp2ppp/8/3Pk3/3pK3/8/PPP2PPP/RNBQ1BNR".parse().unwrap());
    check(&boards, KING_SIX);
}

#[test]
fn a_live_board_does_not_wait_and_a_wrong_guess_is_an_error() {
    let boards = boards_of(QUEEN_MOVES);
    for (boards, is_wrong) in [(moved(&boards, Square::flip_horizontal), true), (boards, false)] {
        let [log, ..] = logs(&boards, KING_FIVE);
        let mut parser = Parser::live(&ReadOptions::default());
        let (mut found, mut errors) = (0, Vec::new());
        for (line, number) in log.split_inclusive('\n').zip(1..) {
            parser.feed(line.as_bytes(), |item| match item {
                Ok(_) => found += 1,
                Err(error) => errors.push(error.kind),
            });
            assert_eq!(found, number);
        }
        assert_eq!(matches!(errors[..], [ReadErrorKind::KingAndQueenSwapped]), is_wrong);
        assert_eq!(errors.len(), usize::from(is_wrong));
    }
}
