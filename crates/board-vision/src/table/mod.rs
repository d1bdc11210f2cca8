//! A board that has been found, and all that has been learned of it.

mod lesson;
mod naming;
mod opening;

use board_core::evidence::{Cell, Evidence};
use board_core::{Bitboard, Color, Square};

use lesson::Lesson;
pub(crate) use naming::named;
pub(crate) use opening::open;

use crate::Corners;
use crate::pieces::{Clues, Features, Fitting, Lean, Look, Reading, Scene, Shape, Silhouettes};
use crate::plane::{PIXELS, Plane, pixels_of, plane};
use crate::surface::{Change, Cover, Flat, Ground, Pose};

/// The ln of odds that a pixel adds to a change of its square, if it has not changed and if it has.
const UNCHANGED_PIXEL: f32 = -1.0;
const CHANGED_PIXEL: f32 = 1.8;
/// No change of a square is surer than this. Pieces are adjusted, and one may be much like another.
const SUREST_CHANGE: f32 = 5.0;
const SUREST_STAY: f32 = 6.0;
/// A picture in which less than this share of the board has changed is from the same place.
const MOST_CHANGED: f32 = 0.25;
/// A square is hidden once this share of a piece on it would be.
const HIDDEN_SHARE: f32 = 0.2;
/// What has hidden a pixel for so many seconds is taken to belong there. A photograph counts for a third.
const LONGEST_COVER: f32 = 30.0;
const PHOTOGRAPH: f32 = 11.0;

#[derive(Debug)]
pub(crate) struct Table {
    pub(crate) pose: Pose,
    /// How the pieces lean, the view of the board that this holds for, and what follows from it.
    lean: Lean,
    view: (Corners, [u32; 2]),
    silhouettes: Silhouettes,
    look: Look,
    scene: Scene,
    /// Each pixel as it was last seen clear.
    known: Flat,
    /// For how many seconds each has been under a hand that lies still, and the last picture.
    covered_for: Plane<f32>,
    latest: Flat,
    /// The squares that the last evidence did not show.
    hidden: Bitboard,
    /// The picture of the last evidence, until it has been learned from.
    lesson: Option<Lesson>,
}

fn evidence(readings: &[Reading; 64], hidden: Bitboard) -> Evidence {
    let mut evidence = Evidence::default();
    for square in !hidden {
        let Reading { look: [white, black], change } = readings[square.index()];
        let odds = [
            (Cell::Empty, 0.0),
            (Cell::Color(Color::White), white),
            (Cell::Color(Color::Black), black),
        ];
        evidence.set(square, odds);
        evidence.set_change(square, change.clamp(-SUREST_STAY, SUREST_CHANGE));
    }
    evidence
}

impl Table {
    /// Reads a flattened picture, and returns its evidence if that has any news. In a video, some
    /// pixels are `moving`, and so many `seconds` have passed since the last that was read.
    pub(crate) fn read(
        &mut self,
        flat: Flat,
        moving: &[bool],
        seconds: Option<f32>,
    ) -> Option<Evidence> {
        self.take_lesson();
        self.follow_lean();
        let change = Change::new(&self.known, &flat);
        let mut cover = Cover::new(&change, &flat, self.pose.checker, self.lean.amount());
        self.outwait(&mut cover, &flat, seconds.unwrap_or(PHOTOGRAPH));
        let is_hidden = plane(|pixel| cover.hand[pixel] || moving[pixel]);
        let hidden = self.squares_under(&is_hidden, &flat);

        let layers = self.scene.layers(&self.silhouettes);
        let is_bare = |pixel: usize| {
            layers[pixel].is_empty() && !is_hidden[pixel] && change.local[pixel] < 0.5
        };
        let ground = Ground::new(&flat, self.pose.checker, is_bare);
        let features = Features::new(&flat, &ground, self.pose.checker, |pixel| {
            self.silhouettes.may_cover(pixel) && !is_hidden[pixel]
        });
        let clues = Clues {
            look: self.look.odds(&features),
            change: plane(|pixel| {
                let is_compared = flat.is_inside[pixel] && self.known.is_inside[pixel];
                if !is_compared || is_hidden[pixel] || cover.shade[pixel] {
                    return 0.0;
                }
                UNCHANGED_PIXEL + (CHANGED_PIXEL - UNCHANGED_PIXEL) * change.local[pixel]
            }),
        };
        let fitting = Fitting::new(&clues, &self.silhouettes, self.scene, !hidden);
        let readings = fitting.readings();

        // A change that may be a hidden square's is left for when that is seen again.
        let mut is_kept = is_hidden;
        for &pixel in hidden.into_iter().flat_map(|square| self.silhouettes.reach(square)) {
            is_kept[pixel] |= !fitting.explains(pixel);
        }
        for pixel in (0..PIXELS).filter(|&pixel| flat.is_inside[pixel]) {
            let is_kept = is_kept[pixel] && self.known.is_inside[pixel];
            self.known.tones[pixel] =
                if is_kept { change.expected[pixel] } else { flat.tones[pixel] };
            self.known.is_inside[pixel] = true;
        }
        self.latest = flat;

        let differs = |square| fitting.scene.color(square) != self.scene.color(square);
        let has_news = fitting.changed.any()
            || Square::ALL
                .into_iter()
                .any(|square| differs(square) || readings[square.index()].change > 1.0)
            || (self.hidden.any() && hidden.is_empty());
        self.scene = fitting.scene;
        if !has_news {
            return None;
        }
        self.hidden = hidden;
        self.lesson = Some(Lesson { clues, features });
        Some(evidence(&readings, hidden))
    }

    /// Whether most of a flattened picture is as it was, so that the camera cannot have moved.
    pub(crate) fn recognises(&self, flat: &Flat) -> bool {
        let change = Change::new(&self.known, flat);
        let pixels = || Square::ALL.into_iter().flat_map(|square| pixels_of(square, 0));
        change.is_quiet
            && pixels().map(|pixel| change.broad[pixel]).sum::<f32>()
                < MOST_CHANGED * pixels().count() as f32
    }

    fn follow_lean(&mut self) {
        let view = (self.pose.corners, self.pose.size);
        if let Some(lean) = self.lean.moved(self.view, view) {
            self.lean = lean;
            self.view = view;
            self.silhouettes = Silhouettes::new(&lean);
        }
    }

    /// Stops taking for a hand what has lain still for long. It may be a row of captured pieces.
    fn outwait(&mut self, cover: &mut Cover, flat: &Flat, seconds: f32) {
        if !cover.hand.contains(&true) {
            return self.covered_for.fill(0.0);
        }
        let stirred = Change::new(&self.latest, flat).broad;
        for (pixel, time) in self.covered_for.iter_mut().enumerate() {
            *time = if cover.hand[pixel] { (1.0 - stirred[pixel]) * *time + seconds } else { 0.0 };
            if *time > LONGEST_COVER {
                cover.hand[pixel] = false;
                cover.shade[pixel] = true;
            }
        }
    }

    /// The squares that some pixels hide, or that are out of the picture.
    fn squares_under(&self, is_hidden: &[bool], flat: &Flat) -> Bitboard {
        Bitboard::FULL.filter(|square| {
            let pixels = || self.silhouettes.pixels(square, Shape::default());
            let inside = pixels().filter(|&pixel| flat.is_inside[pixel]).count();
            let hidden = pixels().filter(|&pixel| is_hidden[pixel]).count();
            hidden as f32 >= HIDDEN_SHARE * inside as f32
        })
    }
}
