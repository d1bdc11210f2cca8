//! What a simulated device makes of the board in front of it.

use std::collections::HashMap;

use board_core::{Bitboard, Color, Piece, Placement, Role, Square, attacks};
use fastrand::Rng;
use move_recorder::{Cell, Clock, Observation};

use super::devices::{Device, Reports, Senses};
use super::hands::Moment;

/// How often a habit shows.
const HABITUAL: f32 = 0.8;

/// One entry of a simulated log.
#[derive(Clone, Debug)]
pub enum Entry {
    /// A board.
    Board(Observation),
    /// A reading of the clock.
    Clock(Clock),
}

struct Sensor<'a> {
    device: &'a Device,
    rng: &'a mut Rng,
    is_turned: bool,
    dead: Bitboard,
    /// What each piece on each square is mostly taken for, once that has come up.
    habits: HashMap<(Square, Piece), Role>,
    /// What stood on each square that was misread on the last board, and what was seen there.
    errors: HashMap<Square, (Option<Piece>, Option<Piece>)>,
    lost: usize,
    log: Vec<(f64, Entry)>,
}

/// A device's log of some moments, with the true time of each entry.
pub(super) fn log(device: &Device, moments: &[(f64, Moment)], rng: &mut Rng) -> Vec<(f64, Entry)> {
    let dead = Square::ALL.into_iter().filter(|_| rng.f32() < device.dead).collect();
    let mut sensor = Sensor {
        device,
        rng,
        is_turned: false,
        dead,
        habits: HashMap::new(),
        errors: HashMap::new(),
        lost: 0,
        log: Vec::new(),
    };
    let mut board = Placement::default();
    let mut hand = None;
    let mut next_frame = 0.0;
    for (index, &(time, moment)) in moments.iter().enumerate() {
        let mut is_reported = false;
        match moment {
            Moment::Handled(placement, square) => {
                board = placement;
                hand = Some(square);
                is_reported = device.reports == Reports::Changes;
            }
            Moment::Still(placement) => {
                board = placement;
                hand = None;
                // A device that missed the last change has another chance while the board stands.
                is_reported = device.reports == Reports::Positions || index == 0 || sensor.lost > 0;
            }
            Moment::Clock(clock) if device.has_clock => {
                sensor.log.push((time, Entry::Clock(clock.with_time(time))))
            }
            Moment::Clock(_) => {}
            Moment::Turn => sensor.is_turned = !sensor.is_turned,
        }
        match device.reports {
            Reports::Every(seconds) => {
                while next_frame < moments.get(index + 1).map_or(time + 5.0, |next| next.0) {
                    sensor.report(next_frame, &board, hand);
                    next_frame += seconds;
                }
            }
            _ if is_reported => sensor.report(time, &board, hand),
            _ => {}
        }
    }
    sensor.log
}

impl Sensor<'_> {
    fn chance(&mut self, probability: f32) -> bool {
        self.rng.f32() < probability
    }

    fn any_piece(&mut self) -> Piece {
        Piece::new(Color::ALL[self.rng.usize(..2)], Role::ALL[self.rng.usize(..6)])
    }

    fn patch(&mut self, centre: Option<Square>, probability: f32) -> Bitboard {
        match centre {
            Some(centre) if self.chance(probability) => attacks::king(centre) | centre,
            _ => Bitboard::EMPTY,
        }
    }

    fn report(&mut self, time: f64, board: &Placement, hand: Option<Square>) {
        let lose = if self.lost == 0 { self.device.lose } else { self.device.lose_more };
        self.lost = if self.lost < 4 && self.chance(lose) { self.lost + 1 } else { 0 };
        if self.lost > 0 {
            return;
        }
        let anywhere = self.rng.choice(Square::ALL);
        let glare = self.patch(anywhere, self.device.glare);
        let covered = self.patch(hand, self.device.hand);
        let seen = Observation::from_cells(|square| {
            let meant = if self.is_turned { Square::ALL[63 - square.index()] } else { square };
            let mut piece = self.read(square, board.get(meant));
            if covered.contains(meant) {
                piece = self.chance(0.3).then(|| self.any_piece());
            }
            match (piece, self.device.senses) {
                _ if glare.contains(square) => Cell::Unknown,
                (None, _) => Cell::Empty,
                (Some(piece), Senses::Pieces) => Cell::Piece(piece),
                (Some(piece), Senses::Colors) => Cell::Color(piece.color),
                (Some(_), Senses::Occupancy) => Cell::Occupied,
            }
        });
        let seen = if self.device.has_times { seen.with_time(time) } else { seen };
        self.log.push((time, Entry::Board(seen)));
    }

    fn read(&mut self, square: Square, truth: Option<Piece>) -> Option<Piece> {
        let device = self.device;
        let any = self.any_piece();
        let seen = match (self.errors.remove(&square), truth) {
            _ if self.dead.contains(square) => None,
            (Some((was, seen)), _) if was == truth && self.chance(device.last) => seen,
            (_, Some(_)) if self.chance(device.miss) => None,
            (_, Some(piece)) if self.chance(device.confuse) => {
                Some(Piece::new(piece.color, any.role))
            }
            (_, Some(piece)) => {
                let if_new = if self.chance(device.habit) { any.role } else { piece.role };
                let usual = *self.habits.entry((square, piece)).or_insert(if_new);
                Some(if self.chance(HABITUAL) { Piece::new(piece.color, usual) } else { piece })
            }
            (_, None) => self.chance(device.ghost).then_some(any),
        };
        if seen != truth {
            self.errors.insert(square, (truth, seen));
        }
        seen
    }
}
