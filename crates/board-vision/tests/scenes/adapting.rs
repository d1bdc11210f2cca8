//! Learning a set.

use board_core::observation::Cells;
use board_core::{Piece, Role, Square};

use super::*;

/// The same pieces with the knights and the bishops exchanged: a set that the network misnames.
fn exchanged(placement: &Placement) -> Placement {
    let other = |role| match role {
        Role::Knight => Role::Bishop,
        Role::Bishop => Role::Knight,
        role => role,
    };
    placement
        .iter()
        .map(|(square, piece)| (square, Piece::new(piece.color, other(piece.role))))
        .collect()
}

fn named(sighting: &Sighting, adaptation: &Adaptation, placement: &Placement) -> usize {
    let evidence = sighting.evidence(adaptation);
    let minor = placement.role(Role::Knight) | placement.role(Role::Bishop);
    minor
        .filter(|square| Some(evidence.cell(square)) == placement.get(square).map(Cell::Piece))
        .len() as usize
}

fn sightings(placements: [&Placement; 2]) -> [Sighting; 2] {
    let mut studio = Studio::new(SIZE, 60.0, 41);
    let mut watcher = Watcher::new();
    placements.map(|placement| photograph(&mut watcher, &studio.snapshot(placement, 0).picture))
}

#[test]
fn one_known_position_teaches_the_pieces_for_an_earlier_picture() {
    let placements = [Placement::INITIAL, *position(MIDDLE_GAME).placement()];
    let [earlier, later] = sightings(placements.each_ref().map(exchanged).each_ref());
    assert!(named(&earlier, &Adaptation::default(), &placements[0]) <= 1);
    let adaptation = Adaptation::learn([(&later, placements[1].into())].into_iter());
    assert!(named(&earlier, &adaptation, &placements[0]) >= 6);
}

#[test]
fn a_few_wrong_squares_teach_nothing_wrong() {
    let placement = *position(MIDDLE_GAME).placement();
    let [earlier, later] = sightings([&Placement::INITIAL, &placement]);
    let mut told = Cells::from(placement);
    told.set(Square::F3, Cell::Empty);
    told.set(Square::E5, Cell::Color(Color::White));
    told.set(Square::A7, Cell::Color(Color::White));
    let adaptation = Adaptation::learn([(&later, told)].into_iter());
    let (_, wrong) = hidden_and_wrong(&earlier.evidence(&adaptation), &Placement::INITIAL);
    assert_eq!(wrong, Bitboard::EMPTY);
}

#[test]
fn in_an_unknown_set_a_role_is_far_less_sure_than_a_colour() {
    let [sighting, _] = sightings([&Placement::INITIAL; 2]);
    let chances = sighting.evidence(&Adaptation::default()).chances(Square::B1);
    let [knight, any_white, empty] = [
        Cell::Piece(Piece::new(Color::White, Role::Knight)),
        Cell::Color(Color::White),
        Cell::Empty,
    ]
    .map(|cell| chances[cell.index()]);
    assert!(knight > any_white && any_white > 0.01 && empty < 0.001, "{chances:?}");
}

#[cfg(feature = "serde")]
#[test]
fn a_stored_sighting_gives_the_same_evidence_and_a_damaged_one_is_refused() {
    let [_, sighting] = sightings([&Placement::INITIAL; 2]);
    let text = serde_json::to_string(&sighting).unwrap();
    let loaded: Sighting = serde_json::from_str(&text).unwrap();
    let adaptation = Adaptation::learn([(&sighting, Placement::INITIAL.into())].into_iter());
    assert_eq!(loaded.evidence(&adaptation), sighting.evidence(&adaptation));
    assert!(serde_json::from_str::<Sighting>(&text.replacen("[\"", "[\"AAAA", 1)).is_err());
}

#[cfg(feature = "serde")]
#[test]
fn sightings_of_other_weights_read_as_they_did_and_neither_teach_nor_learn_from_today_s() {
    let placements = [Placement::INITIAL, *position(MIDDLE_GAME).placement()];
    let today = sightings(placements.each_ref().map(exchanged).each_ref());
    let other = today.each_ref().map(|sighting| {
        let mut stored = serde_json::to_value(sighting).unwrap();
        stored["training"]["fingerprint"] = 1.into();
        serde_json::from_value::<Sighting>(stored).unwrap()
    });
    let [from_today, from_other] = [&today, &other]
        .map(|[_, later]| Adaptation::learn([(later, placements[1].into())].into_iter()));
    assert_eq!(other[0].evidence(&from_other), today[0].evidence(&from_today));
    let untaught = today[0].evidence(&Adaptation::default());
    assert_ne!(today[0].evidence(&from_today), untaught);
    assert_eq!(today[0].evidence(&from_other), untaught);
    assert_eq!(other[0].evidence(&from_today), untaught);
}

#[test]
fn a_piece_on_a_square_that_is_plainly_empty_teaches_nothing() {
    let without_e_pawns = "rnbqkbnr/pppp1ppp/8/8/8/8/PPPP1PPP/RNBQKBNR".parse().unwrap();
    let pictures = sightings([&without_e_pawns; 2]);
    let mistaken = pictures.iter().map(|sighting| (sighting, Placement::INITIAL.into()));
    let evidence = pictures[0].evidence(&Adaptation::learn(mistaken));
    for square in [Square::E2, Square::E7] {
        assert!(evidence.chances(square)[Cell::Empty.index()] > 0.95, "{square}");
    }
}
