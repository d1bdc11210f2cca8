//! `bench`: each job side by side with its peer. The peers are a workspace of their own.

mod desk;
mod inputs;
mod phones;
mod race;
mod video;

use std::path::PathBuf;
use std::process::Command;

use crate::tools::{self, Tools};
use inputs::Inputs;
use race::{Runner, race};

const INITIAL: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const MIDDLEGAME: &str = "rn2kb1r/1pp1p2p/p2q1pp1/3P4/2P3b1/4PN2/PP3PPP/R2QKB1R b KQkq - 0 1";

struct Bench {
    ours: Tools,
    peers: Tools,
    /// The same peers with gigachess's PEXT off, which is its best build where PEXT is slow.
    peers_without_pext: Tools,
    inputs: Inputs,
}

/// Runs the rows whose name holds `filter`, and prints them as a table.
pub fn run(filter: &str, games: Vec<PathBuf>) -> anyhow::Result<()> {
    let build = || {
        let mut cargo = tools::cargo();
        cargo.current_dir(tools::root()).args(["build", "--release"]);
        cargo
    };
    // It has no peer but ffmpeg, so nothing else needs building.
    if let Some(rows) = filter.strip_prefix("video") {
        let ours = Tools::build(build().args(["--package", "move-recorder", "--bins"]))?;
        return video::run(&ours, rows.trim(), &tools::root().join("target/bench"));
    }
    let peers = |folder: &str, features: &[&str]| {
        let arguments = ["--manifest-path", "xtask/peers/Cargo.toml", "--target-dir", folder];
        Tools::build(
            build().args(arguments).args(features).env("RUSTFLAGS", "-C target-cpu=native"),
        )
    };
    // It has no peer, so only the desk is built.
    if filter == "phones" {
        return phones::run(&Tools::build(build().args(["--package", "arbiter-desk"]))?);
    }
    let bench = Bench {
        ours: Tools::build(build().args([
            "--workspace",
            "--exclude",
            "xtask",
            "--bins",
            "--example",
            "perft",
        ]))?,
        peers: peers("target/peers", &["--features", "pext"])?,
        peers_without_pext: peers("target/peers-without-pext", &["--bin", "gigachess-perft"])?,
        inputs: Inputs::new(games)?,
    };
    println!("The games are {}.\n", if bench.inputs.are_real { "real" } else { "simulated" });
    println!("| job | ours | beside | its speed | ratio |\n|---|---|---|---|---|");
    type Rows = fn(&Bench) -> anyhow::Result<()>;
    let rows: [(&str, Rows); 12] = [
        ("placements", Bench::placements),
        ("standard-perft", Bench::perft),
        ("atomic-perft", Bench::atomic_perft),
        ("lines", Bench::lines),
        ("warp", Bench::warp),
        ("grids", Bench::grids),
        ("pgn", Bench::pgn),
        ("repair", Bench::repair),
        ("samples", Bench::samples),
        ("video", |bench| video::run(&bench.ours, "", bench.inputs.folder())),
        ("desk", |bench| desk::run(&bench.ours, bench.inputs.folder(), &bench.inputs.positions())),
        ("phones", |bench| phones::run(&bench.ours)),
    ];
    rows.into_iter()
        .filter(|(name, _)| name.contains(filter))
        .try_for_each(|(_, rows)| rows(&bench))
}

fn runner<'a>(
    tools: &Tools,
    name: &str,
    arguments: &[&str],
    input: Option<&'a str>,
) -> anyhow::Result<Runner<'a>> {
    let mut command = tools.command(name)?;
    command.args(arguments);
    Ok(Runner(command, input))
}

/// Prints the speeds of two runs, each given as its work and its seconds.
fn row(job: &str, unit: &str, ours: (f64, f64), beside: &str, theirs: (f64, f64)) {
    let [ours, theirs] = [ours, theirs].map(|(work, seconds)| work / seconds / 1e6);
    let digits = if ours < 100.0 { 2 } else { 0 };
    println!(
        "| {job} | {ours:.digits$} {unit}/s | {beside} | {theirs:.digits$} | {:.2}\u{d7} |",
        ours / theirs
    );
}

impl Bench {
    fn race<const N: usize>(
        &self,
        agree: bool,
        runners: [Runner<'_>; N],
    ) -> anyhow::Result<[f64; N]> {
        race(self.inputs.folder(), agree, runners)
    }

    fn placements(&self) -> anyhow::Result<()> {
        let ((file, plies), (tenth, few)) =
            (self.inputs.placements(1)?, self.inputs.placements(10)?);
        let ours =
            |file: &str| runner(&self.ours, "move-recorder", &[file, "--format", "uci"], None);
        let [one, peer] =
            self.race(true, [ours(&file)?, runner(&self.peers, "cozy-recorder", &[&file], None)?])?;
        row(
            "placements to UCI",
            "M plies",
            (plies, one),
            "a recorder on cozy-chess",
            (plies, peer),
        );
        let [large, small] = self.race(false, [ours(&file)?, ours(&tenth)?])?;
        row(
            "the same at full size",
            "M plies",
            (plies, large),
            "a tenth of the input",
            (few, small),
        );
        Ok(())
    }

    fn perft(&self) -> anyhow::Result<()> {
        for (name, fen, depth, nodes) in
            [("initial", INITIAL, "6", 119_060_324.0), ("Kiwipete", KIWIPETE, "5", 193_690_690.0)]
        {
            let run = |tools, name| runner(tools, name, &[fen, depth], None);
            let [ours, pext, magic] = self.race(
                true,
                [
                    run(&self.ours, "perft")?,
                    run(&self.peers, "gigachess-perft")?,
                    run(&self.peers_without_pext, "gigachess-perft")?,
                ],
            )?;
            row(
                &format!("perft {depth}, {name}"),
                "M nodes",
                (nodes, ours),
                "gigachess with `pext`",
                (nodes, pext),
            );
            row("the same", "M nodes", (nodes, ours), "gigachess without it", (nodes, magic));
        }
        Ok(())
    }

    fn atomic_perft(&self) -> anyhow::Result<()> {
        for (name, fen, depth) in [("initial", INITIAL, "6"), ("middlegame", MIDDLEGAME, "5")] {
            let ours = |threads| {
                runner(&self.ours, "atomic-sim", &["perft", fen, depth, "--threads", threads], None)
            };
            let nodes = String::from_utf8(ours("1")?.0.output()?.stdout)?.trim().parse()?;
            let [one, two, peer] = self.race(
                true,
                [
                    ours("1")?,
                    ours("2")?,
                    runner(&self.peers, "atomic-movegen-perft", &[fen, depth], None)?,
                ],
            )?;
            row(
                &format!("atomic perft {depth}, {name}"),
                "M nodes",
                (nodes, one),
                "atomic-movegen",
                (nodes, peer),
            );
            row("the same on two threads", "M nodes", (nodes, two), "one thread", (nodes, one));
        }
        Ok(())
    }

    fn lines(&self) -> anyhow::Result<()> {
        let ((file, lines), (tenth, few)) =
            (self.inputs.atomic_lines(1)?, self.inputs.atomic_lines(10)?);
        let ours = |file| runner(&self.ours, "atomic-sim", &[], Some(file));
        let [large, peer] = self
            .race(true, [ours(&file)?, runner(&self.peers, "shakmaty-lines", &[], Some(&file))?])?;
        row("`atomic-sim`, FEN and move", "M lines", (lines, large), "shakmaty", (lines, peer));
        let [large, small] = self.race(false, [ours(&file)?, ours(&tenth)?])?;
        row(
            "the same at full size",
            "M lines",
            (lines, large),
            "a tenth of the input",
            (few, small),
        );
        Ok(())
    }

    fn warp(&self) -> anyhow::Result<()> {
        let ((file, bytes), (tenth, few)) =
            (self.inputs.warp_table(3000, 3000)?, self.inputs.warp_table(3000, 300)?);
        let (ours, mut node) =
            (|file| runner(&self.ours, "warp-walk", &[], Some(file)), Command::new("node"));
        node.arg(tools::root().join("xtask/peers/warp.js"));
        let [large, peer] = self.race(true, [ours(&file)?, Runner(node, Some(&file))])?;
        row("`warp-walk`, 3000 by 3000", "MB", (bytes, large), "a Node script", (bytes, peer));
        let [large, small] = self.race(false, [ours(&file)?, ours(&tenth)?])?;
        row("the same at full size", "MB", (bytes, large), "a tenth of the input", (few, small));
        Ok(())
    }

    fn grids(&self) -> anyhow::Result<()> {
        let (grids, plies) = self.inputs.grids()?;
        let (placements, their_plies) = self.inputs.placements(1)?;
        let [ours, theirs] = self.race(
            false,
            [
                runner(&self.ours, "move-recorder", &[&grids], None)?,
                runner(&self.ours, "move-recorder", &[&placements, "--format", "uci"], None)?,
            ],
        )?;
        row(
            "grids to `record`",
            "M plies",
            (plies, ours),
            "placements to UCI",
            (their_plies, theirs),
        );
        Ok(())
    }

    fn pgn(&self) -> anyhow::Result<()> {
        let (file, plies) = self.inputs.pgn()?;
        let [ours, peer] = self.race(
            true,
            [
                runner(&self.ours, "atomic-sim", &["replay", &file], None)?,
                runner(&self.peers, "pgn-reader-replay", &[&file], None)?,
            ],
        )?;
        row("PGN replay", "M plies", (plies, ours), "pgn-reader", (plies, peer));
        Ok(())
    }

    fn repair(&self) -> anyhow::Result<()> {
        let (file, games) = self.inputs.noisy_log()?;
        let ours = |threads| {
            runner(
                &self.ours,
                "move-recorder",
                &[&file, &file, "--repair", "--format", "json", "--threads", threads],
                None,
            )
        };
        let [one, two] =
            self.race(true, [ours("1")?, ours("2")?])?.map(|seconds| 1e3 * seconds / (2.0 * games));
        println!(
            "| `--repair` of two logs on two threads | {two:.1} ms a game | one thread | {one:.1} | {:.2}\u{d7} |",
            one / two
        );
        Ok(())
    }

    fn samples(&self) -> anyhow::Result<()> {
        for (tool, sample) in tools::NAMES.into_iter().zip([
            "castling-and-underpromotion",
            "queen-blasts-back-rank",
            "five-squares",
        ]) {
            let file = tools::root().join(format!("testdata/{tool}/samples/{sample}.in"));
            let [seconds] = self.race(true, [runner(&self.ours, tool, &[], file.to_str())?])?;
            println!("| `{tool}`, its sample | {:.1} ms | | | |", 1e3 * seconds);
        }
        Ok(())
    }
}
