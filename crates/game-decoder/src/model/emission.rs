//! What a frame costs each position: one table, square by square, that all hypotheses share.

use board_core::evidence::{Cell, Evidence};
use board_core::observation::{Cells, Observation};
use board_core::{Bitboard, Square};
use wide::f32x16;

use super::cover::{CoverLevels, Patches};
use super::device::{Device, Disagreement};
use super::rate::cost_of;
use super::reading::Reading;
use super::row::Row;
use super::table::{CostTable, Entry, Mailbox};
use super::{Costs, assumed};

/// How long the last board stood.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stay {
    Seconds(f32),
    /// In a log with no times: how many boards in a row showed it.
    Boards(u32),
}

impl Stay {
    fn seconds(self) -> f32 {
        match self {
            Self::Seconds(seconds) => seconds,
            Self::Boards(boards) => assumed::UNTIMED_SECONDS * boards as f32,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub(crate) cost: f32,
    pub(crate) misfit: f32,
}

/// The costs of the latest frame. Each is relative to the class that fits its square best.
#[derive(Clone, Debug)]
pub(crate) struct Emission {
    /// What a class costs if it has just been put on the square.
    pub(crate) fresh: CostTable,
    /// What it costs if it was there already: only what is new in the disagreement.
    pub(crate) arrival: CostTable,
    /// What it costs that each square has changed since it was last in view, and that it has not. The
    /// second is part of `arrival`.
    pub(super) changed: [f32; 64],
    pub(super) unchanged: [f32; 64],
    /// The squares that seem to have changed.
    pub(super) stirred: Bitboard,
    /// What has been charged lately, so that a flicker is not charged again.
    charged: CostTable,
    /// The squares on which no class costs much, as the device writes them.
    pub(crate) blind: Bitboard,
    pub(super) cells: Cells,
    /// The squares that have filled or emptied since the board before.
    pub(super) flipped: Bitboard,
    readings: [Reading; 64],
    /// For how many seconds each square has read as it does.
    ages: [f32; 64],
    patches: Patches,
    is_timed: bool,
}

impl Default for Emission {
    fn default() -> Self {
        Self {
            fresh: CostTable::default(),
            arrival: CostTable::default(),
            changed: [0.0; 64],
            unchanged: [0.0; 64],
            stirred: Bitboard::EMPTY,
            charged: CostTable::default(),
            blind: Bitboard::FULL,
            cells: Cells::default(),
            flipped: Bitboard::EMPTY,
            readings: [Cell::Empty.into(); 64],
            ages: [0.0; 64],
            patches: Patches::default(),
            is_timed: false,
        }
    }
}

impl Emission {
    /// What it costs that the latest board stands for a while.
    pub(crate) fn standing(&self, stay: Stay, device: &Device) -> CostTable {
        let costs = &device.costs;
        let mut table = CostTable::default();
        let (seen, long_empty) = (self.cells.occupied(), self.long_empty());
        let lasting = Disagreement::ALL.map(|kind| device.lasting_cost(kind));
        let seconds = match stay {
            Stay::Seconds(seconds) => seconds,
            Stay::Boards(boards) => {
                let length = (1.0 + boards as f32).log2() - 1.0;
                for square in Square::ALL {
                    let kind = Disagreement::of_piece(square, seen, long_empty);
                    let most =
                        Row::of(lasting[Disagreement::Stray as usize], lasting[kind as usize]);
                    table.0[square.index()] = self.fresh.0[square.index()].min(most) * length;
                }
                return table;
            }
        };
        let floor = costs.standing_floor * (seconds / costs.glitch_seconds).ln_1p();
        let mut lengths = self.ages;
        for ages in lengths.as_chunks_mut::<16>().0 {
            *ages = (1.0 + seconds / (f32x16::from_array(*ages) + costs.glitch_seconds))
                .ln()
                .to_array();
        }
        for (square, length) in Square::ALL.into_iter().zip(lengths) {
            let (most, least_length) = match Disagreement::of_piece(square, seen, long_empty) {
                Disagreement::Missed => (costs.standing_miss, floor),
                Disagreement::Unseen => (costs.standing_miss, assumed::UNSEEN_FLOOR * floor),
                _ => (costs.standing_misnamed, 0.0),
            };
            let rate = (self.fresh.0[square.index()] * costs.standing_share)
                .min(Row::of(costs.standing_stray, most));
            table.0[square.index()] = rate * Row::of(length.max(floor), length.max(least_length));
        }
        table
    }

    /// What each class costs on the latest board if no hand is over it.
    pub(crate) fn uncovered(&self, device: &Device) -> CostTable {
        let costs = |square: Square| {
            device.likelihood(square, &self.readings[square.index()]).0.relative_costs()
        };
        CostTable(Square::ALL.map(costs))
    }

    /// Whether a square has only lately come to read as it does.
    pub(crate) fn is_recent(&self, square: Square) -> bool {
        self.ages[square.index()] < assumed::UNSEEN_SECONDS
    }

    /// The squares that have read as empty for some time.
    pub(super) fn long_empty(&self) -> Bitboard {
        self.empty_for(assumed::UNSEEN_SECONDS)
    }

    pub(super) fn empty_for(&self, seconds: f32) -> Bitboard {
        (!self.cells.occupied()).filter(|square| self.ages[square.index()] > seconds)
    }

    /// Lets time pass with no new board.
    pub(super) fn wait(&mut self, stay: Stay, costs: &Costs) {
        self.ages.iter_mut().for_each(|age| *age += stay.seconds());
        self.is_timed = matches!(stay, Stay::Seconds(_));
        let kept = |memory: f32| match stay {
            Stay::Seconds(seconds) => (-seconds / memory).exp(),
            Stay::Boards(_) => 0.0,
        };
        let (flicker, misnamed_flicker) =
            (kept(costs.glitch_seconds), kept(assumed::UNSEEN_SECONDS));
        let seen = self.cells.occupied();
        for square in Square::ALL {
            let kept =
                Row::of(flicker, if seen.contains(square) { misnamed_flicker } else { flicker });
            let charged = &mut self.charged.0[square.index()];
            *charged = (*charged * kept).max(self.fresh.0[square.index()]);
        }
        self.patches.wait(kept(assumed::STILL_COVERED_SECONDS));
        self.arrival = CostTable::default();
        self.changed = [0.0; 64];
        self.unchanged = [0.0; 64];
        self.stirred = Bitboard::EMPTY;
    }

    /// Takes a new board. `expected` is what the boards before it suggest is there.
    pub(super) fn see(
        &mut self,
        board: &Observation,
        expected: Option<&Mailbox>,
        device: &Device,
    ) -> CoverLevels {
        let costs = &device.costs;
        // How much of each square's reading is new, and not the last one again or a flicker of it.
        let mut novelty = [0.0; 64];
        for square in Square::ALL {
            let reading = Reading::of(board, square);
            if board.evidence.is_some() {
                novelty[square.index()] = self.readings[square.index()].distance(&reading);
            }
            self.readings[square.index()] = reading;
        }
        for square in self.cells.difference(&board.cells) {
            let age = std::mem::take(&mut self.ages[square.index()]);
            if board.evidence.is_none() {
                novelty[square.index()] = 1.0 - (-age / costs.glitch_seconds).exp();
            }
        }
        self.flipped = self.cells.occupied() ^ board.cells.occupied();
        self.cells = board.cells;

        let mut if_covered = [0.0; 64];
        let mut odds_of_cover = [1.0; 64];
        let most_odds = assumed::COVER_EVIDENCE.exp();
        for square in Square::ALL {
            let index = square.index();
            let (clear, covered) = device.likelihood(square, &self.readings[index]);
            let odds =
                expected.map_or(1.0, |expected| covered / clear[usize::from(expected.0[index])]);
            odds_of_cover[index] = self.odds_of_cover(square, odds, most_odds);
            (self.fresh.0[index], if_covered[index]) = (clear, covered);
        }
        let cover_levels = self.patches.see(&odds_of_cover);

        let (seen, long_empty) = (self.cells.occupied(), self.long_empty());
        let lasting = Disagreement::ALL.map(|kind| device.lasting_cost(kind));
        self.blind = Bitboard::EMPTY;
        for (square, cover) in Square::ALL.into_iter().zip(device.cover_chances(&cover_levels)) {
            let index = square.index();
            let fresh =
                (self.fresh.0[index] * (1.0 - cover) + cover * if_covered[index]).relative_costs();
            // Another name for a piece is no news about a piece, but it is about an empty square.
            let news = if self.flipped.contains(square) { novelty[index] } else { 0.0 };
            let mut arrival =
                (fresh - self.charged.0[index]).max(fresh * Row::of(novelty[index], news));
            // With no times, a disagreement pays for lasting when it is seen again.
            if !self.is_timed {
                let kind = Disagreement::of_piece(square, seen, long_empty);
                let most = Row::of(lasting[Disagreement::Stray as usize], lasting[kind as usize]);
                arrival = arrival.max(fresh.min(most));
            }
            self.arrival.0[index] = arrival;
            self.fresh.0[index] = fresh;
            if fresh.greatest() < assumed::BLIND {
                self.blind |= square;
            }
        }
        if let Some(evidence) = &board.evidence {
            self.see_changes(evidence, &device.cover_chances(&cover_levels));
        }
        cover_levels
    }

    /// A square that may be covered says less about its change, since a hand changes it too.
    fn see_changes(&mut self, evidence: &Evidence, cover_chances: &[f32; 64]) {
        for square in Square::ALL {
            let index = square.index();
            let mut odds = evidence.change(square);
            if odds > 0.0 {
                let cover = cover_chances[index];
                odds = cost_of(cover + (1.0 - cover) * (-odds).exp());
            }
            self.changed[index] = (-odds).max(0.0);
            self.unchanged[index] = odds.max(0.0);
            self.arrival.0[index] += Row::all(odds.max(0.0));
            if odds > assumed::NEGLIGIBLE {
                self.stirred |= square;
            }
            if odds < -assumed::BLIND {
                self.blind &= !Bitboard::from(square);
            }
        }
    }

    /// What it adds to the frame's cost, and to its misfit, that a square has just changed to hold
    /// what it does.
    #[inline(always)]
    pub(crate) fn touch(&self, entry: Entry) -> Touch {
        let changed = self.changed[entry.square];
        Touch {
            cost: self.fresh.at(entry) + changed - self.arrival.at(entry),
            misfit: changed - self.unchanged[entry.square],
        }
    }

    /// How strongly a square points to a hand, if its reading is so many times likelier under one.
    #[inline(always)]
    fn odds_of_cover(&self, square: Square, odds: f32, most: f32) -> f32 {
        let age = self.ages[square.index()];
        // A hand moves on, and seldom reads as the same piece twice.
        let is_steady =
            age >= assumed::HAND_SECONDS || (age > 0.0 && self.cells.occupied().contains(square));
        odds.clamp(most.recip(), if is_steady { 1.0 } else { most })
    }
}
