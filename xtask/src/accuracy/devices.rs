//! The simulated devices and their players. Their kinds and rates of error are other than those of
//! the logs on which the model was tuned.

use super::hands::Habits;

/// How much a device can tell about a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Senses {
    Pieces,
    Colors,
    Occupancy,
}

/// When a device gives a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reports {
    /// For each piece that is lifted or set down.
    Changes,
    /// Whenever the hand has left.
    Positions,
    /// Every so many seconds.
    Every(f64),
}

/// A device and its players. Each of its faults is a probability.
#[derive(Clone, Copy, Debug)]
pub struct Device {
    /// What the device is called in the report.
    pub name: &'static str,
    pub(super) senses: Senses,
    pub(super) reports: Reports,
    pub(super) has_times: bool,
    pub(super) has_clock: bool,
    pub(super) habits: Habits,
    /// That a board is lost, and that the one after a lost one is too. At most four are in a row.
    pub(super) lose: f32,
    pub(super) lose_more: f32,
    /// For each square: that a piece is missed, that its role is wrong, that one is seen where
    /// there is none, and that such an error is there on the next board too.
    pub(super) miss: f32,
    pub(super) confuse: f32,
    pub(super) ghost: f32,
    pub(super) last: f32,
    /// For each square of a sitting, that it never senses a piece; and for each piece on each
    /// square, that it is mostly taken for one other.
    pub(super) dead: f32,
    pub(super) habit: f32,
    /// That a patch of nine squares cannot be read, and that a hand makes nonsense of one.
    pub(super) glare: f32,
    pub(super) hand: f32,
}

impl Device {
    /// Whether it tells White's pieces from Black's.
    pub fn tells_colors(&self) -> bool {
        self.senses != Senses::Occupancy
    }
}

const ADULTS: Habits = Habits {
    thinking: 25.0,
    slide: 0.15,
    adjust: 0.08,
    takeback: 0.0,
    slip: 0.0,
    forget_clock: 0.05,
    turn: 0.0,
    signal: 0.6,
    analysis: 0.25,
    change_ends: 0.3,
};
const JUNIORS: Habits =
    Habits { thinking: 6.0, takeback: 0.03, slip: 0.02, forget_clock: 0.2, turn: 0.1, ..ADULTS };
const FRIENDS: Habits = Habits { thinking: 4.0, signal: 0.0, analysis: 0.0, ..ADULTS };

const PERFECT: Device = Device {
    name: "",
    senses: Senses::Pieces,
    reports: Reports::Changes,
    has_times: true,
    has_clock: false,
    habits: ADULTS,
    lose: 0.0,
    lose_more: 0.0,
    miss: 0.0,
    confuse: 0.0,
    ghost: 0.0,
    last: 0.0,
    dead: 0.0,
    habit: 0.0,
    glare: 0.0,
    hand: 0.0,
};
const PHOTOS: Device =
    Device { reports: Reports::Positions, has_times: false, habits: FRIENDS, ..PERFECT };

/// The devices of the report.
pub const DEVICES: [Device; 8] = [
    Device { name: "tournament", has_clock: true, lose: 0.2, ..PERFECT },
    Device { name: "juniors", has_clock: true, habits: JUNIORS, lose: 0.05, ..PERFECT },
    Device { name: "worn", has_times: false, miss: 0.004, last: 0.8, dead: 0.01, ..PERFECT },
    Device { name: "colours", senses: Senses::Colors, lose: 0.2, ..PERFECT },
    Device {
        name: "magnets",
        senses: Senses::Occupancy,
        miss: 0.001,
        ghost: 0.0005,
        last: 0.3,
        ..PERFECT
    },
    Device { name: "outages", lose: 0.03, lose_more: 0.5, ..PHOTOS },
    Device { name: "untrained", confuse: 0.06, miss: 0.002, last: 0.6, habit: 0.06, ..PHOTOS },
    Device {
        name: "webcam",
        reports: Reports::Every(1.0),
        habits: FRIENDS,
        miss: 0.01,
        confuse: 0.02,
        ghost: 0.003,
        last: 0.5,
        habit: 0.02,
        glare: 0.1,
        hand: 0.7,
        ..PERFECT
    },
];
