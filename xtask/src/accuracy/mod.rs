//! `accuracy`: how often repair recovers a simulated game from a simulated device's log.

mod devices;
mod hands;

use std::time::{Duration, Instant};

use atomic_sim::Atomic;
use board_core::{Chess960, Position, Rules, Setup, Square, Standard};
use fastrand::Rng;
use move_recorder::{Options, Recorder, Score, Variant};

use crate::player;
use devices::Senses;
pub use devices::{DEVICES, Device};
use hands::Hands;

/// The counts for one device and variant.
#[derive(Debug, Default)]
pub struct Figures {
    /// Games with every move right, no fault, and the result that was signalled.
    pub exact: u64,
    /// The others in which each wrong move is one of several captures that leave the same board,
    /// and the true one is among its alternatives. Only atomic chess has them.
    pub tied: u64,
    /// Wrong games with no fault, and no doubt within two plies of the first wrong one.
    pub silent: u64,
    moves: usize,
    doubts: usize,
    time: Duration,
    wrong: Vec<String>,
}

/// Records `games` seeded games.
pub fn measure(device: &Device, variant: Variant, games: u64) -> anyhow::Result<Figures> {
    let mut figures = Figures::default();
    let trial = match variant {
        Variant::Chess960 => trial::<Chess960>,
        Variant::Atomic => trial::<Atomic>,
        _ => trial::<Standard>,
    };
    (0..games).try_for_each(|seed| trial(device, variant, seed, &mut figures))?;
    Ok(figures)
}

fn trial<R: Rules>(
    device: &Device,
    variant: Variant,
    seed: u64,
    figures: &mut Figures,
) -> anyhow::Result<()> {
    let rng = &mut Rng::with_seed(seed);
    let setup =
        if variant == Variant::Chess960 { player::chess960_start(rng) } else { Setup::default() };
    let (moves, end) = player::game(Position::<R>::new(setup)?, rng.usize(30..120), |position| {
        player::beginners_move(position, rng)
    });

    let mut hands = Hands { boards: vec![setup.placement], habits: device.habits, rng };
    moves.iter().for_each(|&(position, mv)| hands.play(position, mv));
    let signals = [
        ([Square::E4, Square::D5], Score::WhiteWins),
        ([Square::D4, Square::E5], Score::BlackWins),
        ([Square::E4, Square::E5], Score::Draw),
    ];
    let signal = hands
        .rng
        .choice(signals)
        .filter(|_| hands.rng.f32() < device.signal && end.winner().is_none());
    signal.iter().for_each(|(squares, _)| hands.signal(*squares));
    let Hands { boards, rng, .. } = hands;
    let turned = if rng.f32() < device.turn { rng.usize(1..boards.len()) } else { usize::MAX };
    let log = device.log(&boards, turned, rng);

    let mut options = Options::repairing();
    options.variant = variant;
    options.start =
        (variant == Variant::Chess960 && device.senses != Senses::Pieces).then_some(setup);
    let (began, mut recorder) = (Instant::now(), Recorder::new(options)?);
    log.into_iter().for_each(|board| recorder.push(board));
    let games = recorder.finish();
    figures.time += began.elapsed();

    let found: Vec<_> = games.iter().flat_map(|game| &game.moves).collect();
    let fault = games.iter().find_map(|game| game.fault.as_ref());
    let right = found.iter().zip(&moves).take_while(|(found, truth)| found.mv() == truth.1).count();
    let is_twin = |(found, (before, truth)): (&&move_recorder::RecordedMove, &(Position<R>, _))| {
        let [ours, theirs] = [found.mv(), *truth].map(|mv| before.placement().casualties::<R>(mv));
        found.mv() == *truth
            || (found.alternatives().contains(truth) && ours == theirs && ours.occupied().several())
    };
    let is_whole = fault.is_none()
        && found.len() == moves.len()
        && signal
            .is_none_or(|(_, score)| games.last().is_some_and(|game| game.result == Some(score)));
    figures.moves += found.len();
    figures.doubts += found.iter().filter(|recorded| !recorded.is_certain()).count();
    if is_whole && right == moves.len() {
        figures.exact += 1;
    } else if is_whole && found.iter().zip(&moves).all(is_twin) {
        figures.tied += 1;
    } else {
        let is_silent = fault.is_none()
            && found
                .iter()
                .take(right + 3)
                .skip(right.saturating_sub(2))
                .all(|recorded| recorded.is_certain());
        figures.silent += u64::from(is_silent);
        let ours: Vec<_> =
            found.iter().skip(right).take(4).map(|recorded| recorded.mv().to_string()).collect();
        let theirs: Vec<_> =
            moves.iter().skip(right).take(4).map(|(_, mv)| mv.to_string()).collect();
        let remark =
            fault.map_or(if is_silent { "SILENT" } else { "" }.to_owned(), ToString::to_string);
        figures.wrong.push(format!(
            "seed {seed}, ply {} of {}: [{}] for [{}] {remark}",
            right + 1,
            moves.len(),
            ours.join(" "),
            theirs.join(" ")
        ));
    }
    Ok(())
}

/// Prints the figures of every device in every variant.
pub fn report(games: u64, verbose: bool) -> anyhow::Result<()> {
    println!(
        "| device | variant | exact % | tied % | silent % | uncertain % | ms a game |\n|---|---|---|---|---|---|---|"
    );
    for device in &DEVICES {
        for variant in [Variant::Standard, Variant::Chess960, Variant::Atomic] {
            let figures = measure(device, variant, games)?;
            let [exact, tied, silent] = [figures.exact, figures.tied, figures.silent]
                .map(|count| 100.0 * count as f64 / games as f64);
            let (uncertain, millis) = (
                100.0 * figures.doubts as f64 / figures.moves as f64,
                1e3 * figures.time.as_secs_f64() / games as f64,
            );
            println!(
                "| {} | {variant} | {exact:.0} | {tied:.0} | {silent:.1} | {uncertain:.1} | {millis:.0} |",
                device.name
            );
            figures.wrong.iter().filter(|_| verbose).for_each(|game| println!("    {game}"));
        }
    }
    Ok(())
}
