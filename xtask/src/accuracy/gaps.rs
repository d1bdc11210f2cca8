//! Simulated games of which a device misses a part: it starts late, or is off for a while.

use std::fmt::Write;
use std::ops::Range;

use board_core::{Castling, Setup, Standard, Uci};
use fastrand::Rng;
use move_recorder::{Game, Observation, Options, RecordedMove, Session};

use super::sitting::Sitting;
use super::{DEVICES, Device, Entry, sensing};

/// The most plies that one outage takes.
const LONGEST_OUTAGE: usize = 40;

/// One game, and what a device with outages made of it.
#[derive(Debug)]
pub struct Interrupted {
    /// The log.
    pub entries: Vec<Entry>,
    /// The true moves.
    pub moves: Vec<Uci>,
    /// The same as on a scoresheet.
    pub sans: Vec<String>,
    /// The plies, from 0, that were played while the device was off.
    pub outages: Vec<Range<usize>>,
}

/// What is wrong with the record of an interrupted game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Account {
    /// The plies that were played in view, and those of them that the record has.
    pub seen: usize,
    /// See `seen`.
    pub kept: usize,
    /// Whether a ply is missing or wrong, with no gap or doubt within two plies of the place.
    pub is_silent: bool,
}

impl Interrupted {
    /// A seeded game with a late start, one or two outages, or both. The log tells of about half of those.
    pub fn new(device: &Device, seed: u64) -> anyhow::Result<Self> {
        let rng = &mut Rng::with_seed(seed);
        let sitting = Sitting::<Standard>::new(&[Setup::default()], device.habits, rng)?;
        let truth = &sitting.games[0];
        let plies = truth.moves.len();
        let mut outages = Vec::new();
        let mut first = if rng.usize(..3) == 0 { 0 } else { rng.usize(1..plies / 2 + 2) };
        while outages.len() < 2 && first + 2 < plies {
            let most = if rng.bool() { 8 } else { LONGEST_OUTAGE };
            let end = (first + rng.usize(1..=most)).min(plies - 2);
            outages.push(first..end);
            first = end + rng.usize(6..60);
        }

        let mut log = sensing::log(device, &sitting.moments, rng);
        for outage in &outages {
            let from =
                outage.start.checked_sub(1).map_or(f64::NEG_INFINITY, |ply| truth.times[ply].1);
            let until = truth.times[outage.end - 1].0;
            let index = log.partition_point(|(time, _)| *time <= from);
            // A device sends its board when it comes on.
            let end = log.partition_point(|(time, _)| *time <= until).max(index);
            let latest = log[index..end]
                .iter()
                .rfind(|(_, entry)| matches!(entry, Entry::Board(_)))
                .cloned();
            let nothing = Observation::nothing();
            let nothing = if device.has_times { nothing.with_time(from) } else { nothing };
            let told = (index > 0 && rng.bool()).then_some((from, Entry::Board(nothing)));
            log.splice(index..end, told.into_iter().chain(latest));
        }
        Ok(Self {
            entries: log.into_iter().map(|(_, entry)| entry).collect(),
            moves: truth.moves.iter().map(|(_, mv)| mv.uci(Castling::Classical)).collect(),
            sans: truth.moves.iter().map(|(before, mv)| before.san(*mv).to_string()).collect(),
            outages,
        })
    }

    /// Sets some recorded games against the true one.
    pub fn account(&self, games: &[Game]) -> Account {
        let uci = |recorded: &RecordedMove| recorded.mv().uci(Castling::Classical).to_string();
        let found: Vec<_> = games.iter().flat_map(|game| &game.moves).map(uci).collect();
        let truth: Vec<_> = self.moves.iter().map(Uci::to_string).collect();
        // The places among the recorded moves at which a person is asked to look.
        let mut told = Vec::new();
        let mut earlier = 0;
        for game in games {
            told.extend(game.gaps.iter().map(|gap| earlier + gap.ply));
            let doubted = game.plies().filter(|ply| !ply.recorded.is_certain());
            told.extend(doubted.flat_map(|ply| [earlier + ply.number - 1, earlier + ply.number]));
            earlier += game.moves.len();
        }

        let is_seen = |ply: &usize| !self.outages.iter().any(|outage| outage.contains(ply));
        let mut account =
            Account { seen: (0..truth.len()).filter(is_seen).count(), ..Account::default() };
        for step in similar::capture_diff_slices(similar::Algorithm::Myers, &truth, &found) {
            if step.tag() == similar::DiffTag::Equal {
                account.kept += step.old_range().filter(is_seen).count();
            } else {
                let near = step.new_range().start.saturating_sub(2)..=step.new_range().end + 2;
                account.is_silent |= !told.iter().any(|place| near.contains(place));
            }
        }
        account
    }
}

/// The figures of every device, from a game for each seed. A `verbose` table names each game that loses a ply.
pub fn table(seeds: Range<u64>, verbose: bool) -> anyhow::Result<String> {
    let mut table = "| device | seen plies kept % | silent % |\n|---|---|---|\n".to_owned();
    for device in &DEVICES {
        let mut all = Vec::new();
        let mut remarks = String::new();
        for seed in seeds.clone() {
            let game = Interrupted::new(device, seed)?;
            let mut session = Session::uncorrected(Options::repairing())?;
            game.entries.iter().for_each(|entry| entry.send(&mut session, None));
            session.close();
            let games = session.take_finished();
            let account = game.account(&games);
            if verbose && (account.is_silent || account.kept < account.seen) {
                let outline = |game: &Game| {
                    let gaps: Vec<_> = game.gaps.iter().map(|gap| gap.ply).collect();
                    format!("{} plies with gaps at {gaps:?}", game.moves.len())
                };
                let found: Vec<_> = games.iter().map(outline).collect();
                let (plies, outages) = (game.moves.len(), &game.outages);
                writeln!(
                    remarks,
                    "    seed {seed}, {plies} plies less {outages:?}: {account:?} {found:?}"
                )?;
            }
            all.push(account);
        }
        let sum = |count: fn(&Account) -> usize| all.iter().map(count).sum::<usize>() as f64;
        let kept = 100.0 * sum(|account| account.kept) / sum(|account| account.seen);
        let silent = 100.0 * sum(|account| account.is_silent.into()) / all.len() as f64;
        write!(table, "| {} | {kept:.1} | {silent:.0} |\n{remarks}", device.name)?;
    }
    Ok(table)
}
