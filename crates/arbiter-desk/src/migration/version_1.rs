//! Version 1. Its decisions name games by the numbers of a decoder that is gone, so the files say what they came to.

use std::collections::HashMap;

use anyhow::Context;
use board_inputs::LiveClock;
use board_inputs::Repeats;
use move_recorder::{Observation, source_key};
use serde::Deserialize;

use super::{FormerPairings, FormerSeat, Past, copy};
use crate::desk::Desk;
use crate::event::{Author, Choice, Entry, GameRef, Round, SeatEdit, Snapshot};
use crate::plan::{Place, Plan, correction};

#[derive(Debug, Deserialize)]
#[serde(tag = "entry", rename_all = "kebab-case")]
enum Line {
    Board { serialnr: String, time: f64, board: Snapshot },
    Clock { serialnr: String, time: f64, clock: LiveClock },
    Unread { serialnr: String, error: String },
    Decision { serialnr: String, id: u32, words: String, decision: Decided },
    Undo { serialnr: String, id: u32 },
    Round { round: u32, date: String },
    Pairings { round: u32, pairings: Paired },
}

#[derive(Debug, Deserialize)]
struct Paired {
    lichess: Option<String>,
    seats: Vec<FormerSeat>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Decided {
    Fix(String),
    Scoresheet { round: u32, fix: String },
    Swap { round: u32, number: usize },
}

/// A decision that had not been undone.
#[derive(Debug)]
struct Former {
    source: String,
    id: u32,
    words: String,
    decided: Decided,
    /// The round that its words name, or else the latest when it was made.
    round: Option<u32>,
    /// The last snapshot by then.
    after: u64,
}

#[derive(Debug, Default)]
struct Translation {
    past: Past,
    decisions: Vec<Former>,
    repeats: HashMap<String, Repeats>,
    snapshots: u64,
}

pub(super) fn migrate(desk: &mut Desk) -> anyhow::Result<()> {
    let mut translation = Translation::default();
    let event = &mut desk.event;
    desk.journal.each_line(|journal, line| {
        let entries = line.parse().ok().and_then(|line| translation.take(line).ok());
        let is_read = entries
            .is_some_and(|entries| entries.into_iter().all(|entry| copy(journal, event, entry)));
        translation.past.damage.note(line, is_read, event.last);
    })?;
    let Translation { mut past, mut decisions, .. } = translation;
    past.lay_out(desk);
    let files = desk.strange_files(true)?;
    decisions.sort_by_key(|former| !matches!(former.decided, Decided::Swap { .. }));
    for former in decisions {
        // One that cannot hold today is in its round's file.
        if let Ok(plan) = former.plan(desk) {
            desk.take_in(plan);
        }
        if let Some(round) =
            former.round.filter(|&round| files.iter().all(|file| file.part.round != round))
        {
            let text = format!(
                "round-{round}/games.pgn is missing, so its games were recorded again; check them"
            );
            desk.problems.set(&format!("migration {round}"), Some(text));
        }
    }
    files.iter().for_each(|file| desk.keep_to(file));
    desk.recover(&files, &past.damage)
}

impl Former {
    fn plan(&self, desk: &mut Desk) -> anyhow::Result<Plan> {
        let place = Place { round: self.round, seat: None, source: Some(self.source.clone()) };
        let table = place.table(&desk.event)?.clone();
        let mut plan = Plan::new(Author::Arbiter, &self.words);
        match &self.decided {
            Decided::Fix(fix) | Decided::Scoresheet { fix, .. } => {
                correction::add(&mut plan, &mut desk.event, &table, fix.parse()?, self.after)?;
            }
            Decided::Swap { number, .. } => {
                let device = desk.event.devices.get(&self.source);
                let game = device.and_then(|device| device.games().get(number.checked_sub(1)?));
                let snapshot = game.context("there is no such game")?.outline.anchor;
                let game = GameRef { source: self.source.clone(), snapshot };
                plan.edit(&table.seat().id, SeatEdit::Choose(Choice::Recorded(game)));
            }
        }
        Ok(plan)
    }
}

impl Translation {
    /// The entries that a line comes to at once.
    fn take(&mut self, line: Line) -> anyhow::Result<Vec<Entry>> {
        match line {
            Line::Board { serialnr, time, board } => {
                return Ok(self.sift(&serialnr, &board.observation()?.with_time(time)));
            }
            Line::Clock { serialnr, time, clock } => {
                return Ok(
                    self.sift(&serialnr, &Observation::from_clock(clock.clock().with_time(time)))
                );
            }
            Line::Unread { serialnr, error } => {
                if self.repeats.entry(serialnr.clone()).or_default().passes_error() {
                    return Ok(vec![Entry::Unread { serialnr, error }]);
                }
            }
            Line::Round { round: number, date } => {
                self.past.rounds.push(Round { number, date, after: self.snapshots })
            }
            Line::Pairings { round, pairings: Paired { lichess, seats } } => {
                let lichess = lichess.map(|id| (String::new(), id)).into_iter().collect();
                self.past
                    .pairings
                    .insert(round, FormerPairings { lichess, seats, is_restored: false });
            }
            Line::Decision { serialnr, id, words, decision: decided } => {
                let named = words
                    .strip_prefix("Round ")
                    .and_then(|rest| rest.split(':').next()?.parse().ok());
                let round = match decided {
                    Decided::Scoresheet { round, .. } | Decided::Swap { round, .. } => Some(round),
                    Decided::Fix(_) => named.or(self.past.rounds.last().map(|round| round.number)),
                };
                let source = source_key(&serialnr);
                self.decisions.push(Former {
                    source,
                    id,
                    words,
                    decided,
                    round,
                    after: self.snapshots,
                });
            }
            Line::Undo { serialnr, id } => {
                self.decisions
                    .retain(|former| former.id != id || former.source != source_key(&serialnr));
            }
        }
        Ok(Vec::new())
    }

    fn sift(&mut self, serialnr: &str, seen: &Observation) -> Vec<Entry> {
        let passed = self.repeats.entry(serialnr.to_owned()).or_default().pass(seen);
        let entry = |seen: &Observation| {
            self.snapshots += u64::from(seen.has_board());
            Entry::seen(serialnr, self.snapshots, seen)
        };
        passed.iter().map(entry).collect()
    }
}
