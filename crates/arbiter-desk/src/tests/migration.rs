//! Folders that earlier releases wrote.

use std::path::Path;

use super::*;

const NAMES: [&str; 4] =
    ["journal.jsonl", "pairings.csv", "round-1/games.pgn", "round-2/games.pgn"];

fn stored(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/journal-1").join(name))
        .unwrap()
}

/// The words of some PGN, less the notes that the public no longer gets.
fn without_notes(text: &str) -> Vec<&str> {
    let stretches = text.split(['{', '}']).filter(|stretch| !stretch.starts_with("Board "));
    stretches.flat_map(str::split_whitespace).collect()
}

fn folder() -> Hall {
    let hall = Hall::closed();
    NAMES.into_iter().for_each(|name| hall.write(name, stored(name)));
    hall
}

#[test]
fn it_opens_whole_however_the_decoder_numbers_its_games() {
    for earlier_games in [0, 1] {
        let mut hall = folder();
        hall.decoder.earlier_games = earlier_games;
        for _ in 0..2 {
            hall.restart();
            for round in [1, 2] {
                hall.games(round);
                let name = format!("round-{round}/games.pgn");
                assert_eq!(without_notes(&hall.read(&name)), without_notes(&stored(&name)));
                assert_eq!(hall.wall(round)["problems"], json!([]));
                assert_eq!(
                    [hall.alerts(round, "101"), hall.alerts(round, "102")].concat(),
                    Vec::<Value>::new()
                );
            }
        }
        assert_eq!(hall.view(1, "102")["decisions"][1]["words"], "Round 1: 9=Nc3 a6");
        assert_eq!(hall.read("journal-1.jsonl"), stored("journal.jsonl"));
        assert!(
            hall.read("journal.jsonl")
                .starts_with(r#"{"format":"arbiter-desk journal","version":3"#)
        );
    }
}

#[test]
fn its_decisions_can_still_be_undone() {
    let mut hall = folder();
    hall.restart();
    let decisions = hall.view(1, "102")["decisions"].clone();
    let draw =
        decisions.as_array().unwrap().iter().find(|made| made["words"] == "Round 1: It was a draw");
    hall.act(json!({"action": "undo", "id": draw.unwrap()["id"]})).unwrap();
    assert_eq!(hall.games(1)[1], "Novak, Eva e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 *");
}

#[test]
fn a_running_game_goes_on() {
    let mut hall = folder();
    let journal = stored("journal.jsonl");
    let lines = journal.lines().filter(|line| !line.contains("Round 2: Black won"));
    hall.write("journal.jsonl", lines.map(|line| format!("{line}\n")).collect::<String>());
    hall.write(NAMES[3], stored(NAMES[3]).replace("0-1", "*"));
    hall.seconds = 1.79e9 + 1000.0;
    hall.restart();
    let moves = "c4 e5 Nc3 Nf6 g3 d5 cxd5 Nxd5 Bg2 Nb6 Nf3 Nc6";
    hall.show("101", &boards(moves)[11..]);
    assert_eq!(hall.games(2)[0], format!("Kaya, Cem {moves} *"));
}

#[test]
fn a_folder_of_version_2_opens_whole_from_its_journal_alone_too() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/journal-2");
    let stored = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    for names in [&NAMES[..], &NAMES[..2]] {
        let mut hall = Hall::closed();
        names.iter().for_each(|name| hall.write(name, stored(name)));
        hall.restart();
        for round in [1, 2] {
            hall.wait(4.0);
            for file in ["games.pgn", "results.csv"] {
                let name = format!("round-{round}/{file}");
                let [ours, theirs] =
                    [hall.read(&name), stored(&name)].map(|text| text.replace('\r', ""));
                assert_eq!(ours, theirs, "{name}");
            }
            assert_eq!(hall.wall(round)["problems"], json!([]));
        }
    }
}

/// The files within a folder, by their paths from there.
fn files_in(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match fs::read(entry.path()) {
            Ok(bytes) => files.push((name, bytes)),
            Err(_) => files.extend(
                files_in(&entry.path())
                    .into_iter()
                    .map(|(file, bytes)| (format!("{name}/{file}"), bytes)),
            ),
        }
    }
    files
}

/// It has an unpaired round, dropped files, a spare board, a game that was taken, one that was dropped, one that was
/// typed, an end and a result that was changed.
#[test]
fn a_folder_of_version_2_with_sections_and_every_ruling_opens_whole() {
    let stored = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/journal-2-sections"));
    let (published, given): (Vec<_>, Vec<_>) =
        stored.iter().partition(|(name, _)| name.contains("round-"));
    assert_eq!(published.len(), 10);
    for names in [stored.iter().collect(), given] {
        let mut hall = Hall::closed();
        names.into_iter().for_each(|(name, bytes)| hall.write(name, bytes));
        for _ in 0..2 {
            hall.restart();
            for (name, bytes) in &published {
                assert_eq!(hall.read(name).as_bytes(), bytes, "{name}");
            }
            assert_eq!(hall.wall(3)["problems"], json!([]));
        }
        hall.undo(2, "103");
        hall.wait(1.0);
        assert_eq!(hall.games_in("Open/round-2")[2], format!("Eva {} 0-1", first(GAME, 30)));
    }
}
