//! The likeliest position in one picture: what the squares look like, where pieces usually stand, and
//! what a set contains.

mod frequencies;

use board_core::{Bitboard, Castling, Color, Placement, Position, Role, Setup, Square, Standard};

use crate::network::{CELLS, Chances, colours, piece};
use crate::statistics::best;

/// How many pawns, knights, bishops, rooks, queens and kings a side has, and what each further one
/// costs, as ln of odds.
const COUNTS: [(u8, f32); 6] = [(8, 14.0), (2, 8.0), (2, 8.0), (2, 8.0), (1, 5.5), (1, 14.0)];
/// What it costs that a side has pieces but no king, and that it has two bishops on squares of one colour.
const NO_KING: f32 = 5.0;
const LIKE_BISHOPS: f32 = 3.5;
/// What it costs that a board holds one piece alone. That is more often a stain.
const LONE_PIECE: f32 = 4.0;
/// A square is sure if every position that differs on it is less likely by this much.
const SURE: f32 = 3.0;

/// The likeliest position in one picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guess {
    /// The pieces.
    pub placement: Placement,
    /// The squares that may well hold something else, or cannot be seen.
    pub unsure: Bitboard,
}

/// About how many pieces there are. Hidden squares are taken to be like the rest.
fn pieces(likelihoods: &[Chances; 64]) -> f32 {
    let (mut pieces, mut seen) = (0.0, 0.0);
    for likelihoods in likelihoods {
        let full = likelihoods[1..].iter().copied().fold(0.0, f32::max);
        let clearness = (full - likelihoods[0]).abs() / full.max(likelihoods[0]);
        pieces += if full > likelihoods[0] { clearness } else { 0.0 };
        seen += clearness;
    }
    64.0 * pieces / f32::max(seen, 1.0)
}

/// The odds of each cell on each square, if the squares had nothing to do with each other.
fn odds(likelihoods: &[Chances; 64]) -> [Chances; 64] {
    let pieces = pieces(likelihoods);
    Square::ALL.map(|square| {
        let usual = frequencies::usual(square, pieces);
        std::array::from_fn(|cell| usual[cell] * likelihoods[square.index()][cell])
    })
}

/// The ln of how well a picture fits the positions of games, with its squares named as they are.
pub(crate) fn plausibility(likelihoods: &[Chances; 64]) -> f32 {
    odds(likelihoods).iter().map(|odds| colours(odds).iter().sum::<f32>().ln()).sum()
}

/// How many of each cell there are, on dark squares and on light ones.
#[derive(Clone, Copy)]
struct Counts([[u8; 2]; CELLS]);

impl Counts {
    fn replace(&mut self, square: usize, old: usize, new: usize) {
        let shade = (square + square / 8) % 2;
        self.0[old][shade] -= 1;
        self.0[new][shade] += 1;
    }

    fn cost(&self) -> f32 {
        let side = |roles: &[[u8; 2]]| {
            let shades = |role: Role| roles[role as usize];
            let count = |role: Role| shades(role).iter().sum::<u8>();
            let excess = |role: Role| {
                let (most, cost) = COUNTS[role as usize];
                f32::from(count(role).saturating_sub(most)) * cost
            };
            let lacks_king = count(Role::King) == 0 && Role::ALL.map(count).iter().sum::<u8>() >= 2;
            Role::ALL.map(excess).iter().sum::<f32>()
                + NO_KING * f32::from(lacks_king)
                + LIKE_BISHOPS * f32::from(shades(Role::Bishop).iter().any(|&bishops| bishops > 1))
        };
        let is_lone = self.0[0].iter().sum::<u8>() == 63;
        side(&self.0[1..7]) + side(&self.0[7..]) + LONE_PIECE * f32::from(is_lone)
    }
}

/// A position that is being improved, a square or two at a time.
struct Search {
    costs: [[f32; CELLS]; 64],
    cells: [usize; 64],
    counts: Counts,
}

/// A new cell for a square, and one for another square, which may be the same one.
type Change = [(usize, usize); 2];

impl Search {
    /// Each change of one square, alone or with a second square that makes up for it, and what it costs.
    fn changes(&self) -> Vec<(Change, f32)> {
        let is_worth_trying = |&(square, cell): &(usize, usize)| {
            cell != self.cells[square] && self.rise((square, cell)) < COUNTS[0].1 + SURE
        };
        let all = (0..64).flat_map(|square| (0..CELLS).map(move |cell| (square, cell)));
        let steps: Vec<_> = all.filter(is_worth_trying).collect();
        let before = self.counts.cost();
        let mut changes = Vec::new();
        for &first in &steps {
            let mut counts = self.counts;
            counts.replace(first.0, self.cells[first.0], first.1);
            changes.push(([first; 2], self.rise(first) + counts.cost() - before));
            let left = self.cells[first.0];
            for &second in steps
                .iter()
                .filter(|&&(square, cell)| square != first.0 && cell == left && cell > 0)
            {
                let mut counts = counts;
                counts.replace(second.0, self.cells[second.0], second.1);
                changes.push((
                    [first, second],
                    self.rise(first) + self.rise(second) + counts.cost() - before,
                ));
            }
        }
        changes
    }

    fn rise(&self, (square, cell): (usize, usize)) -> f32 {
        self.costs[square][cell] - self.costs[square][self.cells[square]]
    }

    fn put(&mut self, (square, cell): (usize, usize)) {
        self.counts.replace(square, self.cells[square], cell);
        self.cells[square] = cell;
    }
}

impl Guess {
    /// The position in full, as far as a picture can tell. White is to move unless only Black can be, and
    /// a king and a rook that stand at home may castle.
    pub fn setup(&self) -> Setup {
        let setups = Color::ALL.map(|turn| {
            let mut setup = Setup::new(self.placement, turn);
            setup.castling_rights = Castling::Classical.home_rights(&self.placement);
            setup
        });
        setups
            .into_iter()
            .find(|&setup| Position::<Standard>::new(setup).is_ok())
            .unwrap_or(setups[0])
    }

    pub(crate) fn new(likelihoods: &[Chances; 64]) -> Self {
        let costs = odds(likelihoods).map(|odds| odds.map(|odds| -odds.ln()));
        let mut counts = Counts([[0; 2]; CELLS]);
        counts.0[0] = [32, 32];
        let mut search = Search { costs, cells: [0; 64], counts };
        for (square, costs) in costs.iter().enumerate() {
            search.put((square, best(0..CELLS, |&cell| -costs[cell]).map_or(0, |best| best.0)));
        }
        while let Some(((change, _), gain)) = best(search.changes(), |(_, cost)| -cost)
            && gain > 1.0e-3
        {
            change.into_iter().for_each(|step| search.put(step));
        }

        let close = search.changes().into_iter().filter(|(_, cost)| *cost < SURE);
        let unsure =
            close.flat_map(|(change, _)| change.map(|(square, _)| Square::ALL[square])).collect();
        let mut placement = Placement::EMPTY;
        for (square, cell) in Square::ALL.into_iter().zip(search.cells) {
            if let Some(piece) = piece(cell) {
                placement.set(square, piece);
            }
        }
        Self { placement, unsure }
    }
}
