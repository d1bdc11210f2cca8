//! Play that the boards leave open is doubted, and play that they settle is not.

use board_core::evidence::{Cell, Evidence};
use board_core::observation::{Cells, Observation};
use board_core::{Piece, Placement, Position, Square, Standard, attacks};
use game_decoder::{Costs, Decoder, Orientation, Starts, Track};
use game_record::{ConcernKind, Doubt, Game, GapKind, Scene, Variant};

/// The board before the moves, and after each.
fn boards(fen: Option<&str>, moves: &str) -> Vec<Placement> {
    let mut position = fen.map_or(Position::<Standard>::initial(), |fen| fen.parse().unwrap());
    let mut boards = vec![*position.placement()];
    for san in moves.split_whitespace() {
        position.play(position.parse_move(san).unwrap()).unwrap();
        boards.push(*position.placement());
    }
    boards
}

/// The one game of some boards, as it stands while more may come.
fn game_of(starts: Starts<Standard>, boards: impl IntoIterator<Item = Observation>) -> Game {
    let mut decoder = Decoder::new(starts, Costs::default(), |_| None, false);
    for (board, number) in boards.into_iter().zip(1..) {
        decoder.push(&Observation { number, time: Some(10.0 * number as f64), ..board });
    }
    let [played] = &decoder.current(Some(60.0), false).unwrap()[..] else { panic!("one game") };
    played.game.clone()
}

fn game(boards: impl IntoIterator<Item = impl Into<Observation>>) -> Game {
    game_of(Starts::new(Variant::Standard, None, None), boards.into_iter().map(Into::into))
}

fn sans(game: &Game) -> String {
    game.plies().map(|ply| ply.san.to_string()).collect::<Vec<_>>().join(" ")
}

/// A camera's reading of a board in a mirror.
fn in_a_mirror(pieces: Placement) -> Observation {
    let cells = "mirrored".parse::<Orientation>().unwrap().write(&pieces.into());
    let mut evidence = Evidence::from_cells(|square| cells.get(square));
    evidence.may_be_mirrored = true;
    evidence.into()
}

fn illegal_moves(game: &Game) -> Vec<String> {
    let concerns = game.concerns(Scene { is_live: true, ..Scene::default() }).into_iter();
    concerns.filter(|each| each.kind == ConcernKind::IllegalMove).map(|each| each.text).collect()
}

#[test]
fn a_late_start_in_a_mirror_is_told_by_its_kings_and_queens() {
    let log = boards(None, "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6 O-O O-O Re1 a6 Bb3 Ba7");
    let game = game(log[8..].iter().copied().map(in_a_mirror));
    assert_eq!(sans(&game), "d3 d6 O-O O-O Re1 a6 Bb3 Ba7");
    assert!(game.moves.iter().all(|recorded| recorded.is_certain()));
}

#[test]
fn an_ending_that_may_be_in_a_mirror_has_no_certain_move() {
    let log = boards(Some("8/2p2p2/3k4/8/8/4K3/2P2P2/8 w - - 0 40"), "c4 f5 f4 c5 Kd3 Ke6");
    let game = game(log.into_iter().map(in_a_mirror));
    assert_eq!(game.moves.len(), 6);
    assert!(game.moves.iter().all(|recorded| !recorded.is_certain()));
}

#[test]
fn a_piece_that_was_never_seen_to_land_is_doubted_once_the_record_breaks() {
    // The bishop is lost from sight at move 3. Later a piece turns up where none can have gone.
    let mut log = boards(None, "e4 e5 Nf3 Nc6 Bb5 Nf6 d3 d6 O-O Be7 Re1 O-O h3 h6 a3 Kh7 c3 Rg8");
    log[5..].iter_mut().for_each(|board| board.clear(Square::B5.into()));
    for board in &mut log[13..] {
        let knight = board.get(Square::F3).unwrap();
        board.clear(Square::F3.into());
        board.set(Square::F5, knight);
        board.clear(Square::H3.into());
        board.set(Square::H2, board.get(Square::G2).unwrap());
    }
    let game = game(log);
    assert!(!game.gaps.is_empty());
    assert!(game.moves[4].doubts().contains(&Doubt::Unseen));
    assert!(game.moves[..4].iter().all(|recorded| recorded.is_certain()));
}

#[test]
fn a_board_under_a_hand_is_not_taken_for_a_later_one_with_fewer_pieces() {
    let moves =
        "e4 d5 exd5 Qxd5 Qf3 Qxf3 Nxf3 e5 Nxe5 Bd6 Nxf7 Kxf7 Bc4+ Be6 Bxe6+ Kxe6 d4 Bxh2 Rxh2";
    let mut log: Vec<Cells> = boards(None, moves).into_iter().map(Cells::from).collect();
    let hidden = ["d8", "e8", "f8", "c8", "e7", "f7", "c7", "g8", "g7", "b8", "b7"];
    hidden.iter().for_each(|name| log[1].pieces.clear(name.parse::<Square>().unwrap().into()));
    assert_eq!(sans(&game(log)), moves);
}

#[test]
fn a_pawn_that_is_left_on_the_last_rank_is_an_illegal_move_until_it_is_exchanged() {
    let log = boards(None, "a4 b5 axb5 Nf6 b6 e6 bxa7 Be7 axb8=Q O-O Nf3");
    let mut unpromoted = log.clone();
    let pawn: Piece = log[0].get(Square::A2).unwrap();
    unpromoted[9..].iter_mut().for_each(|board| board.set(Square::B8, pawn));
    let alert = "illegal move at 5. axb8=Q: the pawn on b8 has not been promoted";
    for end in 10..=12 {
        assert_eq!(illegal_moves(&game(unpromoted[..end].to_vec())), [alert]);
        let exchanged = unpromoted[..end].iter().chain([&log[end - 1]]).copied();
        assert_eq!(illegal_moves(&game(exchanged)), [""; 0]);
    }
}

#[test]
fn castling_without_the_right_is_one_illegal_move_in_chess960_too() {
    let start = "rk5r/pppppppp/8/8/8/8/PPPPPPPP/RK5R w - - 0 1";
    let mut log = boards(Some(start), "a3 a6");
    log.extend(boards(Some("rk5r/1ppppppp/p7/8/8/P7/1PPPPPPP/R4RK1 b - - 0 2"), "h6 h3 g6 g3"));
    let starts = Starts::new(Variant::Chess960, start.parse().ok(), None);
    let game = game_of(starts, log.into_iter().map(Into::into));
    assert_eq!(sans(&game), "a3 a6 h6 h3 g6 g3");
    assert_eq!(
        game.gaps.iter().map(|gap| (gap.ply, gap.kind)).collect::<Vec<_>>(),
        [(2, GapKind::IllegalMove)]
    );
}

const RUY_LOPEZ: &str =
    "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 c4 c6 cxb5 axb5";

#[test]
fn no_move_after_a_late_start_is_certain_where_no_colours_are_told() {
    let occupancy = |pieces: &Placement| {
        let cell = |square| pieces.get(square).map_or(Cell::Empty, |_| Cell::Occupied);
        Observation::from_cells(cell)
    };
    let log: Vec<_> = boards(None, RUY_LOPEZ).iter().map(occupancy).collect();
    let late = game(log[12..].to_vec());
    assert!(!late.moves.is_empty());
    assert!(late.moves.iter().all(|recorded| !recorded.is_certain()));
    assert!(game(log).moves[..20].iter().all(|recorded| recorded.is_certain()));
}

/// The games of a whole log.
fn finished(boards: impl IntoIterator<Item = Observation>) -> Vec<Game> {
    let starts = Starts::<Standard>::new(Variant::Standard, None, None);
    let mut decoder = Decoder::new(starts, Costs::default(), |_| None, false);
    for (board, number) in boards.into_iter().zip(1..) {
        decoder.push(&Observation { number, time: Some(10.0 * number as f64), ..board });
    }
    decoder.close();
    decoder.take_finished().into_iter().map(|played| played.game).collect()
}

#[test]
fn a_game_whose_pieces_went_home_while_nothing_was_seen_may_have_gone_on() {
    let log: Vec<Observation> = boards(None, RUY_LOPEZ).into_iter().map(Into::into).collect();
    let last_doubts = |between: &[Observation]| {
        let games = finished([&log[..], between, &log[..9]].concat());
        games[0].moves[23].doubts().to_vec()
    };
    assert_eq!(last_doubts(&[]), []);
    assert_eq!(last_doubts(&[Observation::nothing()]), [Doubt::Unseen]);
}

#[test]
fn a_long_analysis_is_left_out_with_a_note() {
    let played = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#";
    let analysed = boards(None, "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 dxe5 Qxg4 Nf6 Qf3 c6 d3 Bg7 Bg5");
    let log = boards(None, played).into_iter().chain(analysed[9..].iter().copied());
    let games = finished(log.map(Into::into));
    assert_eq!(games.iter().map(sans).collect::<Vec<_>>(), [played]);
    let notes: Vec<_> = games[0].notes.iter().map(|note| note.text.as_str()).collect();
    assert_eq!(notes, ["8 plies after the end were taken for analysis, and left out"]);
}

#[test]
fn a_late_start_under_a_hand_has_no_second_gap_and_no_certain_move_from_hidden_squares() {
    let log = boards(None, RUY_LOPEZ);
    for centre in Square::ALL {
        let mut hidden = Cells::from(log[12]);
        for square in attacks::king(centre) | centre {
            hidden.set(square, Cell::Unknown);
        }
        let game = game([hidden].into_iter().chain(log[12..].iter().copied().map(Cells::from)));
        assert_eq!(game.gaps.len(), 1, "{centre}");
        assert!(sans(&game).ends_with("d6 c3 O-O h3 Nb8 d4 Nbd7 c4 c6 cxb5 axb5"), "{centre}");
        let before_play = &game.moves[..game.moves.len().saturating_sub(12)];
        assert!(before_play.iter().all(|recorded| !recorded.is_certain()), "{centre}");
    }
}

#[test]
fn a_repetition_is_not_lost_for_coming_back_to_the_same_position() {
    // Only the boards with both knights out, and both home again, show it.
    let log = boards(None, "e4 e5 Bc4 Bc5 Nf3 Nf6 Ng1 Ng8 d3 d6 c3 c6");
    let game = game([&log[..5], &log[6..7], &log[8..]].concat());
    let is_told = game.moves.iter().any(|recorded| !recorded.is_certain());
    assert!(game.moves.len() == 12 || is_told, "{}", sans(&game));
}

#[test]
fn a_board_has_brought_every_move_that_it_shows_though_the_search_takes_one_later() {
    let log = boards(None, RUY_LOPEZ);
    for resumed in 15..=21 {
        let mut flicker = log[resumed];
        flicker.clear(Square::H7.into());
        let log = [&log[..14], &[log[resumed], flicker], &log[resumed..]].concat();
        let game = game(log.into_iter().map(|pieces| {
            let cells = Cells::from(pieces).colors();
            Evidence::from_cells(|square| cells.get(square))
        }));
        // Boards 16 and 17 show nothing that board 15 does not.
        let is_late = |board| board == 16 || board == 17;
        assert!(!game.moves.iter().any(|recorded| is_late(recorded.board())), "{resumed}");
    }
}
