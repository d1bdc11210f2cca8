//! Which parts of a video are moving, and when the rest is worth reading.
//!
//! This runs on every frame, so it looks only at coarse blocks.

use crate::plane::{CELL, MARGIN, Plane, SIDE, plane, widened};
use crate::statistics::median;
use crate::surface::{Pose, Sampler, Tone};
use crate::{Corners, Picture};

/// The pixels along a block, and the blocks along the plane.
const BLOCK: usize = 4;
const BLOCKS: usize = SIDE / BLOCK;
/// A block stirs if it changes by this much, and by so many times what most blocks do.
const LEAST_STIR: f32 = 0.1;
const NOISES: f32 = 5.0;
/// If this share of the blocks stir, it may be the camera that moves.
const SHAKEN_SHARE: f32 = 0.3;
/// A block is still after so many seconds with no stir.
const STILL_SECONDS: f64 = 0.19;
/// While something else moves, a change waits so long to be read. Light is followed at longer intervals.
const PATIENCE: f64 = 0.45;
const LONGEST_INTERVAL: f64 = 10.0;
/// So many blocks are less than a piece.
const FEW_BLOCKS: usize = 2;

#[derive(Debug)]
pub(crate) struct Motion {
    /// The corners that the sampler is for, and the size of the pictures.
    view: (Corners, [u32; 2]),
    sampler: Sampler,
    /// The blocks of the last frame, and as they were when they were last read.
    last: Vec<Tone>,
    read: Vec<Tone>,
    stirred_at: Vec<f64>,
    pub(crate) read_at: f64,
    /// Whether something moved when it was last read.
    was_busy: bool,
    /// Since when some still blocks have been unlike what was read.
    waiting_since: Option<f64>,
}

/// The blocks that differ, beyond what a change of exposure does to all of them.
fn differing(before: &[Tone], now: &[Tone]) -> Vec<bool> {
    let sample = || before.iter().zip(now).step_by(7);
    let shift: Tone = std::array::from_fn(|channel| {
        median(sample().map(|(old, new)| new[channel] - old[channel]))
    });
    let distance = |(old, new): (&Tone, &Tone)| -> f32 {
        (0..3).map(|channel| (new[channel] - old[channel] - shift[channel]).abs()).sum()
    };
    let least = (NOISES * median(sample().map(distance))).clamp(LEAST_STIR, 3.0 * LEAST_STIR);
    before.iter().zip(now).map(|pair| distance(pair) > least).collect()
}

/// How many blocks of the board itself have some property.
fn count_on_board(has: impl Fn(usize) -> bool) -> usize {
    let span = MARGIN / BLOCK..(MARGIN + 8 * CELL) / BLOCK;
    let blocks = span.clone().flat_map(|row| span.clone().map(move |column| row * BLOCKS + column));
    blocks.filter(|&block| has(block)).count()
}

impl Motion {
    pub(crate) fn new(pose: &Pose, picture: &Picture<'_>, time: f64) -> Self {
        let sampler = Sampler::new(&pose.corners, pose.size, BLOCK);
        let last = sampler.sample(picture).tones;
        Self {
            view: (pose.corners, pose.size),
            sampler,
            read: last.clone(),
            last,
            stirred_at: vec![f64::NEG_INFINITY; BLOCKS * BLOCKS],
            read_at: time,
            was_busy: false,
            waiting_since: None,
        }
    }

    /// Takes a frame of the pose's size. If the camera seems to shake, the pose follows it.
    pub(crate) fn see(&mut self, pose: &mut Pose, picture: &Picture<'_>, time: f64) {
        let mut now = self.blocks(pose, picture);
        let mut stirs = differing(&self.last, &now);
        if count_on_board(|block| stirs[block]) as f32
            > SHAKEN_SHARE * count_on_board(|_| true) as f32
        {
            pose.follow(picture);
            now = self.blocks(pose, picture);
            stirs = differing(&self.last, &now);
        }
        // A block that stirs alone is noise.
        for block in (BLOCKS..BLOCKS * (BLOCKS - 1)).filter(|&block| stirs[block]) {
            if (stirs[block - 1] || stirs[block + 1])
                && (stirs[block - BLOCKS] || stirs[block + BLOCKS])
            {
                self.stirred_at[block] = time;
            }
        }
        self.last = now;
    }

    /// Takes the frame that was last seen again, after the pose has moved.
    pub(crate) fn realign(&mut self, pose: &Pose, picture: &Picture<'_>) {
        self.last = self.blocks(pose, picture);
    }

    fn blocks(&mut self, pose: &Pose, picture: &Picture<'_>) -> Vec<Tone> {
        if self.view != (pose.corners, pose.size) {
            self.view = (pose.corners, pose.size);
            self.sampler = Sampler::new(&pose.corners, pose.size, BLOCK);
        }
        self.sampler.sample(picture).tones
    }

    fn is_moving(&self, block: usize, time: f64) -> bool {
        time - self.stirred_at[block] < STILL_SECONDS
    }

    /// Whether the latest frame should be read.
    pub(crate) fn is_due(&mut self, time: f64) -> bool {
        let unlike = differing(&self.read, &self.last);
        let settled = count_on_board(|block| unlike[block] && !self.is_moving(block, time));
        let is_calm = count_on_board(|block| self.is_moving(block, time)) <= FEW_BLOCKS;
        if settled <= FEW_BLOCKS {
            self.waiting_since = None;
            return is_calm && (self.was_busy || time - self.read_at > LONGEST_INTERVAL);
        }
        is_calm || time - *self.waiting_since.get_or_insert(time) > PATIENCE
    }

    /// Notes that the latest frame is read, and returns the pixels that are moving in it.
    pub(crate) fn read(&mut self, time: f64) -> Plane<bool> {
        for block in 0..self.last.len() {
            if !self.is_moving(block, time) {
                self.read[block] = self.last[block];
            }
        }
        self.read_at = time;
        self.waiting_since = None;
        self.was_busy = count_on_board(|block| self.is_moving(block, time)) > FEW_BLOCKS;
        let block_of = |pixel: usize| pixel / SIDE / BLOCK * BLOCKS + pixel % SIDE / BLOCK;
        widened(&plane(|pixel| self.is_moving(block_of(pixel), time)), BLOCK)
    }
}
