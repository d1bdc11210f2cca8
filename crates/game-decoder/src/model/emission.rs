//! What a frame costs each position: one table, square by square, that all hypotheses share.

use std::sync::Arc;

use board_core::evidence::Evidence;
use board_core::observation::{Cells, Observation};
use board_core::{Bitboard, Square};

use super::cover::{CoverLevels, Patches};
use super::device::{Device, Disagreement};
use super::rate::cost_of;
use super::sensor::Row;
use super::table::{CostTable, Entry, Mailbox};
use super::{Costs, assumed};
use crate::class::EMPTY;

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
    evidence: Option<Arc<Evidence>>,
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
            evidence: None,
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
        let growth = |from: f32, seconds: f32| (seconds / (costs.glitch_seconds + from)).ln_1p();
        let floor = costs.standing_floor * growth(0.0, stay.seconds());
        let lasting = Disagreement::ALL.map(|kind| device.lasting_cost(kind));
        for square in Square::ALL {
            let fresh = &self.fresh.0[square.index()];
            let length = match stay {
                Stay::Seconds(seconds) => growth(self.ages[square.index()], seconds),
                Stay::Boards(boards) => (1.0 + boards as f32).log2() - 1.0,
            };
            let charge = |cost: f32, kind: Disagreement| {
                if let Stay::Boards(_) = stay {
                    return cost.min(lasting[kind as usize]) * length;
                }
                let (most, length) = match kind {
                    Disagreement::Missed => (costs.standing_miss, length.max(floor)),
                    Disagreement::Unseen => {
                        (costs.standing_miss, length.max(assumed::UNSEEN_FLOOR * floor))
                    }
                    Disagreement::Stray => (costs.standing_stray, length.max(floor)),
                    Disagreement::Misnamed => (costs.standing_misnamed, length),
                };
                (costs.standing_share * cost).min(most) * length
            };
            let kind = Disagreement::of_piece(square, seen, long_empty);
            let row = &mut table.0[square.index()];
            *row = fresh.map(|cost| charge(cost, kind));
            row[EMPTY] = charge(fresh[EMPTY], Disagreement::Stray);
        }
        table
    }

    /// What each class costs on a board if no hand is over it.
    pub(crate) fn uncovered(board: &Observation, device: &Device) -> CostTable {
        CostTable(Square::ALL.map(|square| relative_costs(&device.likelihood(board, square).0)))
    }

    /// Whether a square has only lately come to read as it does.
    pub(crate) fn is_recent(&self, square: Square) -> bool {
        self.ages[square.index()] < assumed::UNSEEN_SECONDS
    }

    /// The squares that have read as empty for some time.
    pub(super) fn long_empty(&self) -> Bitboard {
        (!self.cells.occupied())
            .filter(|square| self.ages[square.index()] > assumed::UNSEEN_SECONDS)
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
            (kept(costs.flicker_seconds), kept(assumed::MISNAMED_FLICKER_SECONDS));
        let seen = self.cells.occupied();
        for square in Square::ALL {
            let (charged, fresh) =
                (&mut self.charged.0[square.index()], &self.fresh.0[square.index()]);
            let empty = (flicker * charged[EMPTY]).max(fresh[EMPTY]);
            let kept = if seen.contains(square) { misnamed_flicker } else { flicker };
            *charged = std::array::from_fn(|class| (kept * charged[class]).max(fresh[class]));
            charged[EMPTY] = empty;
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
        let mut novelty = match self.evidence.as_ref().zip(board.evidence.as_ref()) {
            Some((before, now)) => Square::ALL.map(|square| before.distance(now, square)),
            None => [0.0; 64],
        };
        for square in self.cells.difference(&board.cells) {
            let age = std::mem::take(&mut self.ages[square.index()]);
            if board.evidence.is_none() {
                novelty[square.index()] = 1.0 - (-age / costs.flicker_seconds).exp();
            }
        }
        self.flipped = self.cells.occupied() ^ board.cells.occupied();
        self.cells = board.cells;
        self.evidence.clone_from(&board.evidence);

        let likelihoods = Square::ALL.map(|square| device.likelihood(board, square));
        let odds_of_cover = Square::ALL.map(|square| {
            let (clear, covered) = &likelihoods[square.index()];
            expected
                .map_or(1.0, |expected| covered / clear[usize::from(expected.0[square.index()])])
        });
        let evidence =
            Square::ALL.map(|square| self.evidence_of_cover(square, odds_of_cover[square.index()]));
        let cover_levels = self.patches.see(&evidence);

        let (seen, long_empty) = (self.cells.occupied(), self.long_empty());
        let lasting = Disagreement::ALL.map(|kind| device.lasting_cost(kind));
        self.blind = Bitboard::EMPTY;
        for (square, cover) in Square::ALL.into_iter().zip(device.cover_chances(&cover_levels)) {
            let index = square.index();
            let (clear, covered) = &likelihoods[index];
            let fresh = relative_costs(&clear.map(|clear| (1.0 - cover) * clear + cover * covered));
            let charged = &self.charged.0[index];
            // Another name for a piece is no news about a piece, but it is about an empty square.
            let news = if self.flipped.contains(square) { novelty[index] } else { 0.0 };
            let arrival = &mut self.arrival.0[index];
            *arrival = std::array::from_fn(|class| {
                (fresh[class] - charged[class]).max(news * fresh[class])
            });
            arrival[EMPTY] = arrival[EMPTY].max(novelty[index] * fresh[EMPTY]);
            // With no times, a disagreement pays for lasting when it is seen again.
            if !self.is_timed {
                let of_piece = Disagreement::of_piece(square, seen, long_empty);
                for (class, (cost, fresh)) in arrival.iter_mut().zip(fresh).enumerate() {
                    let kind = if class == EMPTY { Disagreement::Stray } else { of_piece };
                    *cost = cost.max(fresh.min(lasting[kind as usize]));
                }
            }
            self.fresh.0[index] = fresh;
            if greatest(&fresh) < assumed::BLIND {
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
            self.arrival.0[index].iter_mut().for_each(|cost| *cost += odds.max(0.0));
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
    fn evidence_of_cover(&self, square: Square, odds: f32) -> f32 {
        let age = self.ages[square.index()];
        let most = if age > 0.0 && self.cells.occupied().contains(square) {
            -assumed::STEADY_PIECE
        } else if age < assumed::HAND_SECONDS {
            assumed::COVER_EVIDENCE
        } else {
            0.0
        };
        odds.ln().clamp(-assumed::COVER_EVIDENCE, most)
    }
}

#[inline(always)]
fn greatest(row: &Row) -> f32 {
    row.iter().fold(0.0, |most, &next| if next > most { next } else { most })
}

#[inline(always)]
fn relative_costs(likelihoods: &Row) -> Row {
    let best = greatest(likelihoods);
    // Neighbouring classes are often equal, and a logarithm is slow.
    let mut last = (best, 0.0);
    likelihoods.map(|likelihood| {
        if likelihood != last.0 {
            last = (likelihood, cost_of(likelihood / best));
        }
        last.1
    })
}
