//! What the network learns from: views of the squares of simulated pictures, with the right answers.

use board_core::evidence::Cell;
use board_core::{Bitboard, Color, Piece, Placement, Position, Role, Square};
use board_vision::view::{self, Eye, HEIGHT, Node, Views, WIDTH};
use board_vision::{Corners, Picture, Point};
use fastrand::Rng;
use studio::{Camera, Framing, Shot, Studio, Thing};

use crate::player;

/// Most empty squares are easy, so only this share of them is shown, and more of those next to a piece.
const EMPTY_SHARES: [f32; 2] = [0.12, 0.36];
/// Drawing a picture takes far longer than cutting it into views, so each is cut so many times.
const CUTS: usize = 2;
/// So many squares beside the board are shown from each picture.
const BESIDE: usize = 4;
/// A square counts as hidden from the first of these shares of cover, and fully from the second.
const COVERS: [f32; 2] = [0.1, 0.5];

/// The pixels along a block of the map of a view.
const BLOCK: usize = 8;

/// The right answers for one view. `train.py` reads them in this order, after the view and its map.
struct Answers {
    /// An index into `.PNBRQKpnbrqk`.
    cell: usize,
    hidden: f32,
    is_beside: bool,
    miss: [f32; 2],
    height: f32,
}

impl Answers {
    fn bytes(&self) -> Vec<u8> {
        let [right, up] = self.miss;
        let numbers =
            [self.cell as f32, self.hidden, self.is_beside.into(), right, up, self.height];
        numbers.into_iter().flat_map(f32::to_le_bytes).collect()
    }
}

/// About normal, with this deviation.
fn error(deviation: f32, rng: &mut Rng) -> f32 {
    2.0 * deviation * (rng.f32() + rng.f32() + rng.f32() - 1.5)
}

/// Pieces that crowd as in a game. Mostly their roles are drawn afresh, so that each is common, and so
/// that the network cannot guess one from its neighbours.
fn placement(rng: &mut Rng) -> Placement {
    let plies = rng.usize(..70).saturating_sub(8);
    let start: Position = Position::initial();
    let (_, position) = player::game(start, plies, |position| player::random_move(position, rng));
    let mut placement = *position.placement();
    if rng.u8(..5) == 0 {
        placement.clear(Bitboard::FULL.filter(|_| rng.bool()));
    }
    let is_true = rng.u8(..6) == 0;
    let is_mixed = rng.u8(..4) == 0;
    for (square, piece) in placement.iter().filter(|_| !is_true) {
        let role = Role::ALL[rng.usize(..7).saturating_sub(1)];
        let color = if is_mixed { Color::ALL[rng.usize(..2)] } else { piece.color };
        placement.set(square, Piece::new(color, role));
    }
    placement
}

/// The corners as a finder might give them, or a finger.
fn rough_corners(camera: &Camera, rng: &mut Rng) -> Option<Corners> {
    let exact = Corners::new(camera.corners().map(|[x, y]| Point { x, y })).ok()?;
    let deviation = [0.02, 0.02, 0.04, 0.06, 0.12][rng.usize(..5)];
    let mut near = |[file, rank]: [f32; 2]| {
        exact.locate(file + error(deviation, rng), rank + error(deviation, rng))
    };
    Corners::new([[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [0.0, 8.0]].map(&mut near)).ok()
}

/// The eye as it might be guessed. A flattened picture seems to be taken from straight above.
fn rough_eye(camera: &Camera, rng: &mut Rng) -> Eye {
    if matches!(camera.framing, Framing::Flattened(_)) && rng.bool() {
        return Eye([4.0 + error(0.3, rng), 4.0 + error(0.3, rng), 7.0 + 6.0 * rng.f32()]);
    }
    let [x, y, z] = camera.eye();
    let deviation = if rng.u8(..7) == 0 { 0.2 } else { 0.05 };
    let [x, y] = [x, y].map(|along| along + error(deviation * z, rng));
    Eye([x, y, z * error(1.5 * deviation, rng).exp()])
}

/// What each block of a view shows: 0 for scenery, 1 for an arm, 2 to 7 for the role of another square's
/// piece, and 8 to 13 for that of the square's own. Only training asks for this, to teach shapes sooner.
fn map(shot: &Shot, views: &Views<'_>, node: Node) -> impl Iterator<Item = u8> {
    const COLUMNS: usize = WIDTH / BLOCK;
    (0..COLUMNS * (HEIGHT / BLOCK)).map(move |block| {
        let [x, y] =
            [block % COLUMNS, block / COLUMNS].map(|index| (index as f32 + 0.5) * BLOCK as f32);
        let Point { x, y } = views.locate(node, Point { x, y });
        match shot.thing_at([x, y]) {
            Thing::Scenery => 0,
            Thing::Arm => 1,
            Thing::Piece(role, square) => {
                role as u8 + if square.map(view::node) == Some(node) { 8 } else { 2 }
            }
        }
    })
}

/// The lessons of the picture that has this seed, as `train.py` reads them.
pub(super) fn of_picture(seed: u64) -> anyhow::Result<Vec<u8>> {
    let mut rng = Rng::with_seed(!seed);
    let mut studio = Studio::wild(seed);
    let placement = placement(&mut rng);
    let arms = [0, 0, 0, 0, 0, 0, 0, 1, 1, 2][rng.usize(..10)];
    let shot = studio.snapshot(&placement, arms);
    let picture = Picture::new(shot.picture.width(), shot.picture.height(), &shot.picture)?;
    Ok((0..CUTS).flat_map(|_| cut(&studio, &placement, &shot, &picture, &mut rng)).collect())
}

/// The lessons of a picture, with one guess at its corners and its eye.
fn cut(
    studio: &Studio,
    placement: &Placement,
    shot: &Shot,
    picture: &Picture<'_>,
    rng: &mut Rng,
) -> Vec<u8> {
    let mut lessons = Vec::new();
    let Some(corners) = rough_corners(&studio.camera, rng) else { return lessons };
    let eye = rough_eye(&studio.camera, rng);
    let views = Views::new(picture, &corners, eye);
    let mut teach = |node: Node, piece: Option<Piece>, is_beside: bool| {
        let answers = Answers {
            cell: piece.map_or(Cell::Empty, Cell::Piece).index(),
            hidden: ((shot.cover_at(node) - COVERS[0]) / (COVERS[1] - COVERS[0])).clamp(0.0, 1.0),
            is_beside,
            miss: eye.miss(Eye(studio.camera.eye()), node),
            height: piece.map_or(0.0, |piece| studio.height(piece.role)),
        };
        let view = views.of(node);
        lessons.extend(
            (0..WIDTH * HEIGHT).flat_map(|pixel| view.each_ref().map(|plane| plane[pixel])),
        );
        lessons.extend(map(shot, &views, node));
        lessons.extend(answers.bytes());
    };

    for square in Square::ALL {
        let cover = shot.cover(square);
        let is_crowded = [(0, 1), (1, 0), (0, -1), (-1, 0)]
            .into_iter()
            .any(|(files, ranks)| placement.occupied().shifted(files, ranks).contains(square));
        let piece = placement.get(square);
        if piece.is_some() || cover > 0.0 || rng.f32() < EMPTY_SHARES[usize::from(is_crowded)] {
            teach(view::node(square), piece, false);
        }
    }
    for _ in 0..BESIDE {
        let (along, out) = (rng.i32(-1..=8), [-1, 8][rng.usize(..2)]);
        let node = if rng.bool() { [along, out] } else { [out, along] };
        if views.shows(node) {
            teach(node, None, true);
        }
    }
    lessons
}
