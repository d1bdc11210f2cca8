//! Threads change nothing but the time.

use board_core::{Grid, Position, Standard};
use fastrand::Rng;
use xtask::player;

use xtask::testing::tool;

#[test]
fn games_numbers_and_errors_are_the_same_on_three_threads() {
    let (rng, mut placements, mut grids) = (&mut Rng::with_seed(7), String::new(), String::new());
    for game in 0..24 {
        let (moves, _) = player::game(Position::<Standard>::initial(), 60, |position| {
            player::random_move(position, rng)
        });
        // Now and then a board is missing, or damaged.
        let boards: Vec<_> = moves
            .iter()
            .enumerate()
            .filter(|(ply, _)| game % 12 != 7 || *ply != 20)
            .map(|(_, (position, _))| *position.placement())
            .collect();
        placements.extend(
            boards
                .iter()
                .map(|board| format!("{board}\n"))
                .chain((game % 12 == 9).then(|| "8/8/8/8/8/8/k7\n".to_owned())),
        );
        grids += &format!(
            "{}\n{}",
            boards.len(),
            boards.iter().map(|board| format!("{}\n", Grid(*board))).collect::<String>()
        );
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("placements"), placements).unwrap();
    std::fs::write(folder.path().join("grids"), grids).unwrap();
    for arguments in [
        "placements grids missing placements --repair --format json",
        "grids placements --repair --format pgn",
    ] {
        let [one, three] = ["1", "3"].map(|threads| {
            tool("move-recorder")
                .current_dir(&folder)
                .args(arguments.split(' '))
                .args(["--threads", threads])
                .output()
                .unwrap()
        });
        assert!(one.stdout.len() > 10_000 && one.status.code() == Some(1), "{arguments}");
        assert_eq!(
            String::from_utf8_lossy(&one.stderr),
            String::from_utf8_lossy(&three.stderr),
            "{arguments}"
        );
        assert!(one == three, "{arguments}");
    }
}
