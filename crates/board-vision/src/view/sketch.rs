//! Telling whether a view has changed, without reading it.

use super::{HEIGHT, WIDTH};

/// The pixels of a view along one block of its sketch.
pub(super) const BLOCK: usize = 6;
pub(super) const COLUMNS: usize = WIDTH / BLOCK;
const BLOCKS: usize = COLUMNS * (HEIGHT / BLOCK);
/// A block has changed if it differs by so many steps, and by this share of the contrast round it, which
/// is what a slight shift of the camera gives. A view has changed if so many blocks have.
const LEAST_CHANGE: i32 = 9;
const SHIFT_SHARE: f32 = 0.15;
const LEAST_BLOCKS: usize = 2;

/// A view in coarse blocks: enough to tell whether it has changed, and far quicker to take than to read.
#[derive(Clone, Debug)]
pub(crate) struct Sketch(pub(super) [[u8; 3]; BLOCKS]);

impl Sketch {
    /// Whether another is the same but for grain, and for light that has changed over all of it.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let step = |block: usize, channel: usize| {
            i32::from(other.0[block][channel]) - i32::from(self.0[block][channel])
        };
        let drift = [0, 1, 2].map(|channel| {
            (0..BLOCKS).map(|block| step(block, channel)).sum::<i32>() / BLOCKS as i32
        });
        let has_changed = |&block: &usize| {
            (0..3).any(|channel| {
                let excess = (step(block, channel) - drift[channel]).abs() - LEAST_CHANGE;
                excess > 0 && excess as f32 > SHIFT_SHARE * self.contrast(block, channel)
            })
        };
        (0..BLOCKS).filter(has_changed).count() < LEAST_BLOCKS
    }

    fn contrast(&self, block: usize, channel: usize) -> f32 {
        let near = [block + 1, block.wrapping_sub(1), block + COLUMNS, block.wrapping_sub(COLUMNS)];
        let others = near.into_iter().filter_map(|near| self.0.get(near));
        others
            .map(|other| other[channel].abs_diff(self.0[block][channel]))
            .max()
            .map_or(0.0, f32::from)
    }
}
