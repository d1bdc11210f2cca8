//! One board in the pictures of one camera: where it is, and how each of its squares looks.

mod finding;
mod following;
mod naming;
mod news;
mod sides;

use std::sync::Arc;

use board_core::Square;

use crate::eye::Eye;
use crate::network::{self, Look};
use crate::symmetry::Symmetry;
use crate::view::{Sketch, Views, node};
use crate::{Corners, Picture, search};
pub(crate) use finding::find;
pub(crate) use news::{News, compare, has_other_colour, in_view};

/// With fewer squares in view than this, the board is as good as unseen.
const LEAST_IN_VIEW: usize = 16;
/// An eye that is wrong by less than this many radians does the network no harm.
const HARMLESS_MISS: f32 = 0.12;
const MOST_CORRECTIONS: usize = 3;

/// The look of each square, unless it is out of the picture.
pub(crate) type Looks = [Option<Arc<Look>>; 64];

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub(crate) corners: Corners,
    /// That of the picture which the corners are in.
    size: [u32; 2],
    eye: Eye,
    /// What the corners alone said of the eye, when that was last moved.
    guessed_eye: Eye,
    is_a1_dark: bool,
    /// What is added to the whiteness of each look.
    whitening: f32,
    pub(crate) looks: Looks,
    /// Each square's view when it was last read.
    sketches: [Option<Arc<Sketch>>; 64],
    /// The same, with its look, when it last stood still in view. It is so again once a hand has passed.
    at_rest: [Option<(Arc<Sketch>, Arc<Look>)>; 64],
}

impl Board {
    /// Reads the board at some corners.
    pub(crate) fn at(picture: &Picture<'_>, corners: Corners) -> Self {
        let is_a1_dark = search::is_a1_dark(picture, &corners);
        let corners = search::track(picture, corners, is_a1_dark).unwrap_or(corners);
        let eye = Eye::guess(&corners, picture.size());
        let mut board = Self {
            corners,
            size: picture.size(),
            eye,
            guessed_eye: eye,
            is_a1_dark,
            whitening: 0.0,
            looks: [const { None }; 64],
            sketches: [const { None }; 64],
            at_rest: [const { None }; 64],
        };
        board.read_all(picture);
        board
    }

    fn views<'a>(&self, picture: &Picture<'a>) -> Views<'a> {
        Views::new(picture, &self.corners, self.eye)
    }

    fn read(&mut self, picture: &Picture<'_>, squares: &[Square]) {
        let views = self.views(picture);
        let nodes: Vec<_> = squares.iter().copied().map(node).collect();
        for (&square, look) in squares.iter().zip(network::read(&views, &nodes)) {
            self.looks[square.index()] = look.map(|look| Arc::new(look.whitened(self.whitening)));
            self.sketches[square.index()] = Some(Arc::new(views.sketch(node(square))));
        }
    }

    fn read_all(&mut self, picture: &Picture<'_>) {
        self.read(picture, &Square::ALL);
    }

    fn in_view(&self) -> impl Iterator<Item = (Square, &Look)> {
        let looks = Square::ALL.into_iter().zip(&self.looks);
        looks.filter_map(|(square, look)| {
            Some((square, look.as_deref().filter(|look| !look.is_hidden())?))
        })
    }

    /// About how many pieces are in view.
    pub(crate) fn pieces(&self) -> f32 {
        self.in_view().map(|(_, look)| 1.0 - look.chances()[0]).sum()
    }

    /// Whether enough squares are in view, and nearly all of those are a board's.
    pub(crate) fn is_seen(&self) -> bool {
        let count = self.in_view().count();
        let beside: f32 = self.in_view().map(|(_, look)| look.beside).sum();
        count >= LEAST_IN_VIEW && beside < finding::MOST_BESIDE * count as f32
    }

    /// Whether an arm hides as many squares as a rank has.
    pub(crate) fn is_much_covered(&self) -> bool {
        self.looks.iter().flatten().filter(|look| look.is_hidden()).count() >= 8
    }

    /// Takes from its first picture what only the pieces together can show.
    pub(crate) fn calibrate(&mut self, picture: &Picture<'_>) {
        self.straighten(picture);
        self.balance();
    }

    /// Puts the line between White and Black half way between the two sides.
    fn balance(&mut self) {
        let pieces = self.in_view().filter(|(_, look)| look.chances()[0] < 0.5);
        self.whitening = sides::whitening(pieces.map(|(_, look)| look.whiteness()).collect());
        for look in self.looks.iter_mut().flatten() {
            *look = Arc::new(look.whitened(self.whitening));
        }
    }

    /// Moves the eye to where the pieces' lean shows it to be, as a cropped or flattened picture needs.
    fn straighten(&mut self, picture: &Picture<'_>) {
        for _ in 0..MOST_CORRECTIONS {
            let misses = self
                .in_view()
                .map(|(square, look)| (node(square), look.miss, 1.0 - look.chances()[0]));
            let eye = self.eye.corrected(misses);
            if eye.angle_to(self.eye) < HARMLESS_MISS {
                return;
            }
            self.eye = eye;
            self.read_all(picture);
        }
    }

    fn rename(&mut self, symmetry: Symmetry) {
        if symmetry != Symmetry::IDENTITY {
            self.corners = symmetry.corners(self.corners);
            self.eye = symmetry.eye(self.eye);
            self.guessed_eye = symmetry.eye(self.guessed_eye);
            self.is_a1_dark ^= !symmetry.keeps_colours();
            self.looks = symmetry.squares(&self.looks);
            self.sketches = symmetry.squares(&self.sketches);
            self.at_rest = symmetry.squares(&self.at_rest);
        }
    }
}
