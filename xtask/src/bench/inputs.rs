//! The inputs of the benchmarks, written once under `target/`.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use atomic_sim::AtomicPosition;
use board_core::{Grid, Position, Standard, pgn};
use fastrand::Rng;

use crate::{player, tools};

const SIZE: usize = 100_000_000;

pub(super) struct Inputs {
    folder: PathBuf,
    /// Each game's positions and its moves in SAN.
    games: Vec<(Vec<Position>, String)>,
    pub(super) are_real: bool,
}

impl Inputs {
    pub(super) fn new(mut files: Vec<PathBuf>) -> anyhow::Result<Self> {
        if files.is_empty() {
            files = ["world_matches", "dortmund"]
                .map(|name| tools::root().join(format!("../shared/data/games/{name}.pgn")))
                .into();
            files.retain(|file| file.exists());
        }
        let mut games = Vec::new();
        for file in &files {
            for game in pgn::Reader::new(&fs::read(file)?[..]) {
                let game = game?;
                if game.tag("FEN").is_none()
                    && game.moves().len() > 0
                    && game.moves().all(|san| san.is_some())
                {
                    let sans: Vec<_> = game.moves().flatten().map(|san| san.to_string()).collect();
                    games.push((game.positions().collect::<Result<_, _>>()?, sans.join(" ")));
                }
            }
        }
        let (are_real, rng) = (!games.is_empty(), &mut Rng::with_seed(1));
        while !are_real && games.len() < 900 {
            let (moves, last) = player::game(Position::<Standard>::initial(), 80, |position| {
                player::beginners_move(position, rng)
            });
            let sans: Vec<_> =
                moves.iter().map(|(position, mv)| position.san(*mv).to_string()).collect();
            games.push((
                moves.iter().map(|(position, _)| *position).chain([last]).collect(),
                sans.join(" "),
            ));
        }
        let folder = tools::root().join("target/bench");
        fs::create_dir_all(&folder)?;
        Ok(Self { folder, games, are_real })
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Writes `text` over and over up to about `size` bytes. Returns the file and how many `units`
    /// of work it holds.
    fn repeated(
        &self,
        name: &str,
        text: &str,
        size: usize,
        units: usize,
    ) -> anyhow::Result<(String, f64)> {
        let times = (size / text.len()).max(1);
        fs::write(self.folder.join(name), text.repeat(times))?;
        Ok((name.to_owned(), (times * units) as f64))
    }

    pub(super) fn positions(&self) -> Vec<&[Position]> {
        self.games.iter().map(|(positions, _)| positions.as_slice()).collect()
    }

    fn plies(&self) -> usize {
        self.games.iter().map(|(positions, _)| positions.len() - 1).sum()
    }

    /// Placements, and the number of plies.
    pub(super) fn placements(&self, share: usize) -> anyhow::Result<(String, f64)> {
        let lines: String = self
            .games
            .iter()
            .flat_map(|(positions, _)| positions)
            .map(|position| format!("{}\n", position.placement()))
            .collect();
        self.repeated(&format!("placements-{share}.txt"), &lines, SIZE / share, self.plies())
    }

    /// Grids, and the number of plies.
    pub(super) fn grids(&self) -> anyhow::Result<(String, f64)> {
        let mut text = String::new();
        for (positions, _) in &self.games {
            writeln!(text, "{}", positions.len())?;
            positions
                .iter()
                .try_for_each(|position| writeln!(text, "{}", Grid(*position.placement())))?;
        }
        self.repeated("grids.txt", &text, 2 * SIZE, self.plies())
    }

    /// PGN, and the number of plies.
    pub(super) fn pgn(&self) -> anyhow::Result<(String, f64)> {
        let game = |(_, sans): &(_, String)| {
            let numbered = sans.split(' ').enumerate().map(|(ply, san)| {
                if ply % 2 == 0 { format!("{}. {san}", ply / 2 + 1) } else { san.to_owned() }
            });
            let lines: Vec<_> =
                numbered.collect::<Vec<_>>().chunks(12).map(|line| line.join(" ")).collect();
            format!("[Event \"Benchmark\"]\n[Variant \"Standard\"]\n\n{} *\n\n", lines.join("\n"))
        };
        self.repeated(
            "games.pgn",
            &self.games.iter().map(game).collect::<String>(),
            SIZE / 5,
            self.plies(),
        )
    }

    /// The first hundred games with one board in ten missing and one piece in 500 unseen.
    pub(super) fn noisy_log(&self) -> anyhow::Result<(String, f64)> {
        let (rng, mut text, games) =
            (&mut Rng::with_seed(2), String::new(), self.games.len().min(100));
        for (index, position) in
            self.games[..games].iter().flat_map(|(positions, _)| positions.iter().enumerate())
        {
            let mut board = *position.placement();
            board.clear(board.occupied().filter(|_| index > 0 && rng.u32(..500) == 0));
            if index == 0 || rng.u32(..10) > 0 {
                writeln!(text, "{board}")?;
            }
        }
        self.repeated("noisy.txt", &text, 0, games)
    }

    /// Lines of a FEN and a move from random atomic games, and their number.
    pub(super) fn atomic_lines(&self, share: usize) -> anyhow::Result<(String, f64)> {
        let (rng, mut text) = (&mut Rng::with_seed(3), String::new());
        while text.len() < SIZE / 20 {
            let (moves, _) = player::game(AtomicPosition::initial(), 80, |position| {
                player::random_move(position, rng)
            });
            moves.iter().try_for_each(|(position, mv)| writeln!(text, "{position} {mv}"))?;
        }
        self.repeated(
            &format!("atomic-{share}.txt"),
            &text,
            SIZE / share + SIZE / 100,
            text.lines().count(),
        )
    }

    /// A table with a back in one entry of ten, though none on square 1, and its number of bytes.
    pub(super) fn warp_table(&self, squares: u32, moves: u32) -> anyhow::Result<(String, f64)> {
        let (rng, mut text) = (&mut Rng::with_seed(4), format!("{squares} {moves}\n"));
        for (square, number) in
            (1..=squares).flat_map(|square| (1..=moves).map(move |number| (square, number)))
        {
            let entry =
                if square > 1 && rng.u32(..10) == 0 { -1 } else { i64::from(rng.u32(1..=squares)) };
            write!(text, "{entry}{}", if number == moves { '\n' } else { ' ' })?;
        }
        self.repeated(&format!("warp-{moves}.txt"), &text, 0, text.len())
    }
}
