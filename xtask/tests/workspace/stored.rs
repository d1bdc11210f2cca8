//! What a released version stored through serde still loads, and games keep the fields that they had.

use board_core::{
    Bitboard, Color, Draw, Piece, Placement, Position, Role, San, Setup, Square, State, Uci,
};
use move_recorder::{
    Cell, Format, Game, NoteKind, Observation, Options, Recorder, Score, Status, Variant,
};
use serde_json::Value;
use warp_walk::{Back, Step};

fn stored() -> Value {
    serde_json::from_str(include_str!("stored-by-d7b67f1.json")).unwrap()
}

#[test]
fn every_value_loads_and_is_stored_again_as_it_was() {
    let stored = stored();
    macro_rules! check {
        ($($name:ident),*) => {$(
            let old = &stored[stringify!($name)];
            let loaded: Vec<$name> = serde_json::from_value(old.clone()).unwrap();
            assert_eq!(&serde_json::to_value(loaded).unwrap(), old);
        )*};
    }
    check!(Bitboard, Color, Draw, Piece, Placement, Position, Role, San, Setup, Square, State, Uci);
    check!(Cell, Format, NoteKind, Score, Status, Variant, Back, Step);
}

/// Whether a value is the same as an old one, but for fields that were added.
fn extends(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(name, old)| new.get(name).is_some_and(|new| extends(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| extends(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn a_game_has_every_field_that_it_had() {
    let mut recorder = Recorder::new(Options::repairing()).unwrap();
    recorder.push(Observation::from(Placement::INITIAL).with_time(0.0));
    let later: Observation = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R".parse().unwrap();
    recorder.push(later.with_time(2.5));
    let games = serde_json::to_value(recorder.finish()).unwrap();
    assert!(extends(&games, &stored()["Game"]), "{games}");
}

#[test]
fn a_game_of_version_1_loads_with_its_doubts() {
    let games: Vec<Game> = serde_json::from_value(stored()["Game"].clone()).unwrap();
    assert_eq!(games[0].moves[0].alternatives(), [games[0].moves[2].mv()]);
    // The second move has an empty detail, which is stored as none.
    let mut old = stored()["Game"].clone();
    old[0]["moves"][1]["detail"] = Value::Null;
    assert!(extends(&serde_json::to_value(games).unwrap(), &old));
}

#[test]
fn a_stored_game_with_an_illegal_move_is_refused() {
    let illegal = stored()["Game"].to_string().replace("e7e5", "e7e4");
    assert!(serde_json::from_str::<Vec<Game>>(&illegal).unwrap_err().to_string().contains("ply 2"));
}
