//! The scene that best explains a picture, and what that leaves each square to say for itself.
//!
//! Tall pieces hide others and lean over their squares, so no square can be judged alone. The scene
//! before is changed a square at a time, the greatest gain first. Each square is then read with all
//! the others as they have come to stand.

use board_core::{Bitboard, Color, Square};

use super::{Figure, Scene, Shape, Silhouettes};
use crate::plane::{PIXELS, Plane};
use crate::statistics::{best, ramp};

/// Neighbouring pixels say much the same, so a pawn's silhouette counts as so many.
const PIXELS_OF_A_PAWN: f32 = 5.0;
/// What it costs that a square has changed, and that it was misjudged before.
const CHANGE: f32 = 3.0;
const MISJUDGED: f32 = 4.0;
/// The share that counts of the lack of a change between two pieces of one colour.
const ALIKE: f32 = 0.2;
/// What it costs that a piece is not as tall as its kind.
const OTHER_HEIGHT: f32 = 3.0;
/// What it costs that a pixel beside a figure belongs to its piece.
const SPILL: f32 = 0.8;
/// The odds, as ln, from which a changed pixel begins to look like a piece, and at which it surely does.
const LIKENESS: [f32; 2] = [0.5, 2.5];
const MOST_STEPS: usize = 96;

/// What the pixels of a picture say, each as ln of odds.
#[derive(Debug)]
pub(crate) struct Clues {
    /// That a white figure covers it, and that a black one does, against neither.
    pub(crate) look: Plane<[f32; 2]>,
    /// That a figure has come or gone there.
    pub(crate) change: Plane<f32>,
}

/// What one square says, as ln of odds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    /// That a white piece stands there, and that a black one does, against none.
    pub(crate) look: [f32; 2],
    /// That it has changed.
    pub(crate) change: f32,
}

/// One account of a square.
#[derive(Clone, Copy, Debug, Default)]
struct Account {
    figure: Option<Figure>,
    has_changed: bool,
    score: f32,
}

/// A square judged beside the others as they stand.
#[derive(Clone, Copy, Debug, Default)]
struct Judgement {
    reading: Reading,
    /// The best account in which it holds what it did, and the best in which it does not or has changed.
    same: Account,
    other: Account,
}

pub(crate) struct Fitting<'a> {
    clues: &'a Clues,
    silhouettes: &'a Silhouettes,
    before: Scene,
    pub(crate) scene: Scene,
    /// The squares that have changed, and those whose account is not that they are as they were.
    pub(crate) changed: Bitboard,
    revised: Bitboard,
    /// The squares that hold white figures, and black ones.
    sides: [Bitboard; 2],
    /// For each pixel, the squares whose figures covered it before, and those that do now.
    old_layers: Plane<Bitboard>,
    layers: Plane<Bitboard>,
    /// For the square that is being judged, what each pixel adds: as white, as black, and as changed to either.
    gains: Plane<[f32; 4]>,
    judgements: [Judgement; 64],
}

impl<'a> Fitting<'a> {
    /// Fits the squares that are `in_view`.
    pub(crate) fn new(
        clues: &'a Clues,
        silhouettes: &'a Silhouettes,
        before: Scene,
        in_view: Bitboard,
    ) -> Self {
        let layers = before.layers(silhouettes);
        let mut fitting = Self {
            clues,
            silhouettes,
            before,
            scene: before,
            changed: Bitboard::EMPTY,
            revised: Bitboard::EMPTY,
            sides: before.sides(),
            old_layers: layers.clone(),
            layers,
            gains: vec![[0.0; 4]; PIXELS],
            judgements: [Judgement::default(); 64],
        };
        fitting.judge_all(in_view);
        for _ in 0..MOST_STEPS {
            let best = best(in_view, |&square| fitting.gain(square));
            let Some((square, 0.01..)) = best else { break };
            fitting.toggle(square);
            fitting.judge_all(in_view & silhouettes.overlapping(square));
        }
        for square in in_view {
            fitting.settle(square);
        }
        fitting
    }

    /// A scene with the figures that are `in_view` put where on their squares they fit best.
    pub(crate) fn place(
        clues: &'a Clues,
        silhouettes: &'a Silhouettes,
        scene: Scene,
        in_view: Bitboard,
    ) -> Scene {
        let mut fitting = Self::new(clues, silhouettes, scene, Bitboard::EMPTY);
        for square in in_view.filter(|square| scene.color(square).is_some()) {
            fitting.judge_all(square.into());
            fitting.settle(square);
        }
        fitting.scene
    }

    /// What each square says.
    pub(crate) fn readings(&self) -> [Reading; 64] {
        self.judgements.map(|judgement| judgement.reading)
    }

    /// Whether a change of some square accounts for a pixel.
    pub(crate) fn explains(&self, pixel: usize) -> bool {
        ((self.old_layers[pixel] | self.layers[pixel]) & self.changed).any()
    }

    /// What is gained if a square takes the account that it does not have.
    fn gain(&self, square: Square) -> f32 {
        let Judgement { same, other, .. } = self.judgements[square.index()];
        if self.revised.contains(square) {
            same.score - other.score
        } else {
            other.score - same.score
        }
    }

    fn toggle(&mut self, square: Square) {
        self.revised ^= Bitboard::from(square);
        self.settle(square);
    }

    /// Gives a square the best figure for the account that it has.
    fn settle(&mut self, square: Square) {
        let Judgement { same, other, .. } = self.judgements[square.index()];
        let account = if self.revised.contains(square) { other } else { same };
        self.put(square, account.figure);
        self.changed &= !Bitboard::from(square);
        if account.has_changed {
            self.changed |= square;
        }
    }

    fn put(&mut self, square: Square, figure: Option<Figure>) {
        let old = std::mem::replace(&mut self.scene.0[square.index()], figure);
        for figure in old.into_iter().chain(figure) {
            self.sides[figure.color as usize] ^= Bitboard::from(square);
            for pixel in self.silhouettes.pixels(square, figure.shape) {
                self.layers[pixel] ^= Bitboard::from(square);
            }
        }
    }

    fn judge_all(&mut self, squares: Bitboard) {
        for square in squares {
            self.judgements[square.index()] = self.judge(square);
        }
    }

    /// Works out what each pixel near a square adds to it, and returns the change over its old figure.
    fn weigh_pixels(&mut self, square: Square) -> f32 {
        let weight = PIXELS_OF_A_PAWN
            / self.silhouettes.pixels(square, Shape::default()).len().max(1) as f32;
        let others = !Bitboard::from(square);
        let nearer = self.silhouettes.nearer(square);
        let mut departure = 0.0;
        for &pixel in self.silhouettes.reach(square) {
            let layers = self.layers[pixel] & others;
            if (layers & nearer).any() {
                self.gains[pixel] = [0.0; 4];
                continue;
            }
            // A nearer piece may be taller or wider than its figure, so what looks like it says little here.
            let look = self.clues.look[pixel];
            let fringes = self.silhouettes.fringes(pixel) & nearer;
            let mut spill = f32::NEG_INFINITY;
            for color in Color::ALL {
                if (fringes & self.sides[color as usize]).any() {
                    spill = spill.max(look[color as usize] - SPILL);
                }
            }
            let [white, black] = look.map(|look| look.max(spill));
            let behind =
                self.silhouettes.foremost(layers).and_then(|other| self.scene.color(other));
            let look_behind = behind.map_or(0.0, |color| look[color as usize]).max(spill);
            let is_explained = ((layers | self.old_layers[pixel]) & others & self.changed).any();
            let change = if is_explained { 0.0 } else { weight * self.clues.change[pixel] };
            // In front of a piece of its own colour, one may come or go with little to show.
            let as_of = |color: Option<Color>| {
                if color == behind || spill > 0.0 { change.max(ALIKE * change) } else { change }
            };
            let is_old = self.old_layers[pixel].contains(square);
            if is_old {
                departure += as_of(self.before.color(square));
            }
            // A shadow or a reflection changes pixels too, so they count as far as they look like the piece.
            let arrival = |color, look: f32| {
                let change = if is_old { 0.0 } else { as_of(Some(color)) };
                change.min(change * ramp(look, LIKENESS[0], LIKENESS[1]))
            };
            self.gains[pixel] = [
                weight * (white - look_behind),
                weight * (black - look_behind),
                arrival(Color::White, white),
                arrival(Color::Black, black),
            ];
        }
        departure
    }

    fn judge(&mut self, square: Square) -> Judgement {
        let departure = self.weigh_pixels(square);
        let was = self.before.color(square);
        let nothing = Account { score: f32::NEG_INFINITY, ..Account::default() };
        let mut same = nothing;
        let mut other = nothing;
        let mut offer = |figure: Option<Figure>, look: f32, change: f32| {
            let is_same = figure.map(|figure| figure.color) == was;
            let unchanged = Account { figure, has_changed: false, score: look };
            if is_same && look > same.score {
                same = unchanged;
            }
            if !is_same && look - MISJUDGED > other.score {
                other = Account { score: look - MISJUDGED, ..unchanged };
            }
            let score = look + change - CHANGE;
            if (figure.is_some() || !is_same) && score > other.score {
                other = Account { figure, has_changed: true, score };
            }
        };
        offer(None, 0.0, departure);

        let mut reading = Reading { look: [f32::NEG_INFINITY; 2], change: departure };
        let mut likeliest_change = if was.is_some() { departure } else { f32::NEG_INFINITY };
        for shape in Shape::all() {
            let mut sums = [0.0; 4];
            for pixel in self.silhouettes.pixels(square, shape) {
                let gains = self.gains[pixel];
                sums = std::array::from_fn(|index| sums[index] + gains[index]);
            }
            for color in Color::ALL {
                let change = departure + sums[2 + color as usize];
                let look = sums[color as usize] - shape.cost();
                let figure = Figure { color, shape, is_named: false };
                match self.before.0[square.index()] {
                    Some(old)
                        if old.is_named
                            && old.color == color
                            && old.shape.height != shape.height =>
                    {
                        offer(Some(figure), look - OTHER_HEIGHT, change)
                    }
                    Some(old) if old.color == color => {
                        offer(Some(Figure { shape, ..old }), look, change)
                    }
                    _ => offer(Some(figure), look, change),
                }
                reading.look[color as usize] = reading.look[color as usize].max(look);
                if look + change > likeliest_change {
                    likeliest_change = look + change;
                    reading.change = change;
                }
            }
        }
        Judgement { reading, same, other }
    }
}
