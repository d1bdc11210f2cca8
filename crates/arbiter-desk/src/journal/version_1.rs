//! The lines of a journal of version 1, and what they are in today's.

use std::collections::HashMap;

use move_recorder::{Observation, source_key};
use serde::Deserialize;

use super::entry::Snapshot;
use super::{Entry, LiveClock, Repeats, Round};
use crate::pairings::{Pairings, Seat};

#[derive(Debug, Deserialize)]
#[serde(tag = "entry", rename_all = "kebab-case")]
pub(crate) enum Line {
    Board { serialnr: String, time: f64, board: Snapshot },
    Clock { serialnr: String, time: f64, clock: LiveClock },
    Unread { serialnr: String, error: String },
    Decision { serialnr: String, id: u32, words: String, decision: Choice },
    Undo { serialnr: String, id: u32 },
    Round { round: u32, date: String },
    Pairings { round: u32, pairings: Paired },
}

#[derive(Debug, Deserialize)]
pub(crate) struct Paired {
    lichess: Option<String>,
    seats: Vec<Seat>,
}

/// Its games have the numbers that the decoder of that time gave them, which no later one need repeat.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Choice {
    Fix(String),
    Scoresheet { round: u32, fix: String },
    Swap { round: u32, number: u64 },
}

/// A decision that had not been undone.
#[derive(Clone, Debug)]
pub(crate) struct Former {
    pub(crate) source: String,
    id: u32,
    pub(crate) words: String,
    pub(crate) choice: Choice,
    /// The round that its words name, or else the latest when it was made.
    pub(crate) round: Option<u32>,
    /// The last snapshot by then.
    pub(crate) after: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Translation {
    pub(crate) decisions: Vec<Former>,
    sieves: HashMap<String, Repeats>,
    snapshots: u64,
    rounds: Vec<u32>,
}

impl Translation {
    /// The entries that a line comes to. Decisions wait, since only the published games can place them.
    pub(crate) fn take(&mut self, line: Line) -> anyhow::Result<Vec<Entry>> {
        Ok(match line {
            Line::Board { serialnr, time, board } => {
                self.sift(&serialnr, &board.observation()?.with_time(time))
            }
            Line::Clock { serialnr, time, clock } => {
                self.sift(&serialnr, &Observation::from_clock(clock.clock().with_time(time)))
            }
            Line::Unread { serialnr, error } => {
                let is_new = self.sieves.entry(serialnr.clone()).or_default().passes_error();
                is_new.then_some(Entry::Unread { serialnr, error }).into_iter().collect()
            }
            Line::Round { round: number, date } => {
                self.rounds.push(number);
                vec![Entry::Round(Round {
                    id: self.rounds.len() as u32,
                    number,
                    date,
                    after: self.snapshots,
                })]
            }
            Line::Pairings { round, pairings: Paired { lichess, mut seats } } => {
                for seat in &mut seats {
                    seat.id = format!("r{round}b{}", seat.number);
                    seat.game_id = Some(seat.id.clone());
                }
                let lichess = lichess.map(|id| (String::new(), id)).into_iter().collect();
                let pairings = Pairings { lichess, seats, is_restored: false };
                vec![Entry::Pairings { round, pairings }]
            }
            Line::Decision { serialnr, id, words, decision: choice } => {
                let named = words
                    .strip_prefix("Round ")
                    .and_then(|rest| rest.split(':').next()?.parse().ok());
                let round = match choice {
                    Choice::Scoresheet { round, .. } | Choice::Swap { round, .. } => Some(round),
                    Choice::Fix(_) => named.or(self.rounds.last().copied()),
                };
                let source = source_key(&serialnr);
                self.decisions.push(Former {
                    source,
                    id,
                    words,
                    choice,
                    round,
                    after: self.snapshots,
                });
                Vec::new()
            }
            Line::Undo { serialnr, id } => {
                self.decisions
                    .retain(|former| former.id != id || former.source != source_key(&serialnr));
                Vec::new()
            }
        })
    }

    fn sift(&mut self, serialnr: &str, seen: &Observation) -> Vec<Entry> {
        let passed = self.sieves.entry(serialnr.to_owned()).or_default().pass(seen);
        let entry = |seen: &Observation| {
            self.snapshots += u64::from(seen.has_board());
            Entry::seen(serialnr, self.snapshots, seen)
        };
        passed.iter().map(entry).collect()
    }
}
