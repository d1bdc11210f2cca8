//! Smooth noise, for grain, stains and uneven light.

use std::sync::LazyLock;

use glam::Vec2;

use crate::chance::Chance;

const SIDE: usize = 128;

static VALUES: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let mut chance = Chance::ordinary(0);
    (0..SIDE * SIDE).map(|_| chance.between(-1.0, 1.0)).collect()
});

/// From -1 to 1, with about one bump a unit.
#[inline]
pub(crate) fn noise(place: Vec2) -> f32 {
    // The offset keeps it positive, so that casting rounds down.
    let place = place + 4096.0;
    let [column, row] = [place.x as i32, place.y as i32];
    let rest = place - Vec2::new(column as f32, row as f32);
    let share = rest * rest * (3.0 - 2.0 * rest);
    let values = &VALUES[..SIDE * SIDE];
    let along = |row: usize| {
        let value = |column: usize| values[row % SIDE * SIDE + column % SIDE];
        let left = value(column as usize);
        left + (value((column as usize).wrapping_add(1)) - left) * share.x
    };
    let upper = along(row as usize);
    upper + (along((row as usize).wrapping_add(1)) - upper) * share.y
}

/// From -1 to 1, with no likeness between neighbours.
#[inline]
pub(crate) fn scatter(column: i32, row: i32) -> f32 {
    VALUES[row as usize % SIDE * SIDE + column as usize % SIDE]
}

/// 0 up to `low`, 1 from `high` on, and a straight line between.
#[inline]
pub(crate) fn ramp(value: f32, low: f32, high: f32) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}
