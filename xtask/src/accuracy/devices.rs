//! Simulated devices: what each makes of the boards in front of it.

use board_core::{Bitboard, Color, Piece, Placement, Role, Square, attacks};
use fastrand::Rng;
use move_recorder::{Cell, Observation};

use super::hands::Habits;

/// How much a device can tell about a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Senses {
    Pieces,
    Colors,
    Occupancy,
}

/// The habits of its players and the faults of a device. Each figure is a probability.
#[derive(Clone, Copy, Debug)]
pub struct Device {
    /// What the device is called in the report.
    pub name: &'static str,
    pub(super) senses: Senses,
    pub(super) habits: Habits,
    /// That the game ends with the kings' signal, and that the board is turned round during it.
    pub(super) signal: f32,
    pub(super) turn: f32,
    /// That a board is lost, and that the one after a lost one is too. At most four are in a row.
    lose: [f32; 2],
    /// That a board is read again.
    again: f32,
    /// For each square: that a piece is missed, that its role is wrong, that one is seen where
    /// there is none, and that such an error is there on the next board too.
    miss: f32,
    confuse: f32,
    ghost: f32,
    last: f32,
    /// That a patch of nine squares cannot be read, and that a hand makes nonsense of one.
    glare: f32,
    hand: f32,
}

const PERFECT: Device = Device {
    name: "",
    senses: Senses::Pieces,
    habits: Habits::UNSEEN,
    signal: 0.0,
    turn: 0.0,
    lose: [0.0; 2],
    again: 0.0,
    miss: 0.0,
    confuse: 0.0,
    ghost: 0.0,
    last: 0.0,
    glare: 0.0,
    hand: 0.0,
};
const ADULTS: Habits = Habits { lifts: true, slide: 0.15, adjust: 0.08, takeback: 0.0, slip: 0.0 };
const JUNIORS: Habits = Habits { takeback: 0.03, slip: 0.02, ..ADULTS };

/// The devices, with other kinds and rates of error than the logs on which the search was tuned.
pub const DEVICES: [Device; 8] = [
    Device { name: "polled", habits: ADULTS, signal: 0.7, lose: [0.3, 0.0], again: 0.5, ..PERFECT },
    Device { name: "juniors", habits: JUNIORS, turn: 0.2, lose: [0.05, 0.0], ..PERFECT },
    Device { name: "flicker", habits: ADULTS, miss: 0.004, last: 0.8, ..PERFECT },
    Device { name: "colours", senses: Senses::Colors, habits: ADULTS, lose: [0.2, 0.0], ..PERFECT },
    Device {
        name: "magnets",
        senses: Senses::Occupancy,
        habits: ADULTS,
        miss: 0.001,
        ghost: 0.0005,
        last: 0.3,
        ..PERFECT
    },
    Device { name: "outages", lose: [0.03, 0.5], ..PERFECT },
    Device { name: "untrained", confuse: 0.12, miss: 0.002, last: 0.6, ..PERFECT },
    Device {
        name: "webcam",
        again: 0.6,
        miss: 0.01,
        confuse: 0.02,
        ghost: 0.003,
        last: 0.5,
        glare: 0.2,
        hand: 0.05,
        ..PERFECT
    },
];

impl Device {
    /// The log of some boards. From the board with the index `turned`, they are seen from the other side.
    pub(super) fn log(
        &self,
        boards: &[Placement],
        turned: usize,
        rng: &mut Rng,
    ) -> Vec<Observation> {
        let (mut log, mut errors, mut lost) = (Vec::new(), [None; 64], 0);
        for (index, board) in boards.iter().enumerate() {
            lost = if lost < 4 && index + 1 < boards.len() && rng.f32() < self.lose[lost.min(1)] {
                lost + 1
            } else {
                0
            };
            let mut again = lost == 0;
            while again {
                let cells = self.read(board, &mut errors, rng);
                log.push(Observation::from_cells(|square| {
                    cells[if index < turned { square.index() } else { 63 - square.index() }]
                }));
                again = rng.f32() < self.again;
            }
        }
        log
    }

    fn read(
        &self,
        board: &Placement,
        errors: &mut [Option<(Option<Piece>, Option<Piece>)>; 64],
        rng: &mut Rng,
    ) -> [Cell; 64] {
        let [glare, hand] = [self.glare, self.hand].map(|chance| {
            let centre = Square::ALL[rng.usize(..64)];
            if rng.f32() < chance { attacks::king(centre) | centre } else { Bitboard::EMPTY }
        });
        Square::ALL.map(|square| {
            let (truth, error) = (board.get(square), &mut errors[square.index()]);
            let any = Piece::new(Color::ALL[rng.usize(..2)], Role::ALL[rng.usize(..6)]);
            let (lasts, roll) = (rng.f32() < self.last, rng.f32());
            let seen = match (*error, truth) {
                (Some((was, seen)), _) if was == truth && lasts => seen,
                (_, Some(_)) if roll < self.miss => None,
                (_, Some(piece)) if roll < self.miss + self.confuse => {
                    Some(Piece::new(piece.color, any.role))
                }
                (_, None) if roll < self.ghost => Some(any),
                _ => truth,
            };
            *error = (seen != truth).then_some((truth, seen));
            match (
                if hand.contains(square) { rng.bool().then_some(any) } else { seen },
                self.senses,
            ) {
                _ if glare.contains(square) => Cell::Unknown,
                (None, _) => Cell::Empty,
                (Some(piece), Senses::Pieces) => Cell::Piece(piece),
                (Some(piece), Senses::Colors) => Cell::Color(piece.color),
                (Some(_), Senses::Occupancy) => Cell::Occupied,
            }
        })
    }
}
