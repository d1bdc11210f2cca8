//! Crossings that lie on one grid: four round a square, and those that their perspective then predicts.

use std::collections::BTreeMap;

use super::crossing::Crossing;
use super::grey::Grey;
use crate::geometry::{Homography, Point, point};

const MOST_SEEDS: usize = 120;
/// From a low angle, the next crossing along a rank is further away than most of those along the file.
const NEAREST: usize = 16;
const LEAST_CROSSINGS: usize = 8;
/// A board has seven crossings each way.
const WIDEST: i32 = 7;
/// How far from where it is predicted a crossing may be, in squares.
const TOLERANCE: f32 = 0.2;

/// A crossing's column and row.
type Node = [i32; 2];

pub(super) struct Lattice {
    /// From columns and rows to the picture.
    pub(super) homography: Homography,
    /// The index of the crossing at each node.
    members: BTreeMap<Node, usize>,
}

fn at([column, row]: Node) -> Point {
    point(column as f32, row as f32)
}

/// The lattices that some crossings make.
pub(super) fn all(crossings: &[Crossing], grey: &Grey) -> Vec<Lattice> {
    let mut lattices: Vec<Lattice> = Vec::new();
    for seed in 0..crossings.len().min(MOST_SEEDS) {
        if lattices.iter().any(|lattice| lattice.has(seed)) {
            continue;
        }
        if let Some(square) = square_at(seed, crossings, grey) {
            let mut lattice = Lattice::new(square, crossings);
            while lattice.grow(crossings) {}
            if lattice.members.len() >= LEAST_CROSSINGS {
                lattices.push(lattice);
            }
        }
    }
    lattices
}

/// Whether the border of a square runs straight from one crossing to the other.
fn are_joined(from: &Crossing, to: &Crossing, grey: &Grey) -> bool {
    let along = to.place - from.place;
    let across = point(-along.y, along.x) * (2.5 / along.length());
    let steps = [0.2, 0.35, 0.5, 0.65, 0.8].map(|share| {
        let place = from.place + along * share;
        grey.at(place + across).zip(grey.at(place - across)).map_or(0.0, |(one, other)| one - other)
    });
    let least = 0.6 * from.strength.min(to.strength);
    from.phase.dot(to.phase) < 0.0 && steps.iter().all(|step| step * steps[2].signum() > least)
}

/// The four crossings round a square that has the `seed` at one corner.
fn square_at(seed: usize, crossings: &[Crossing], grey: &Grey) -> Option<BTreeMap<Node, usize>> {
    let origin = crossings[seed].place;
    let from_seed = |index: usize| crossings[index].place - origin;
    let is_joined = |from: usize, to: usize| are_joined(&crossings[from], &crossings[to], grey);
    let is_alike = |&index: &usize| {
        index != seed && crossings[index].strength > 0.25 * crossings[seed].strength
    };
    let mut near: Vec<_> = (0..crossings.len()).filter(is_alike).collect();
    near.sort_by(|&a, &b| from_seed(a).length().total_cmp(&from_seed(b).length()));
    let joined: Vec<_> =
        near.iter().copied().take(NEAREST).filter(|&index| is_joined(seed, index)).collect();

    for (index, &first) in joined.iter().enumerate() {
        for &second in &joined[..index] {
            let [one, other] = [first, second].map(from_seed);
            let area = one.cross(other);
            if area.abs() < 0.3 * one.length() * other.length() {
                continue;
            }
            let is_opposite = |&&third: &&usize| {
                let error = from_seed(third) - one - other;
                (point(error.cross(other), one.cross(error)) * (1.0 / area)).length() < 0.3
                    && is_joined(first, third)
                    && is_joined(second, third)
            };
            if let Some(&third) = near.iter().find(is_opposite) {
                return Some(
                    [([0, 0], seed), ([1, 0], first), ([0, 1], second), ([1, 1], third)].into(),
                );
            }
        }
    }
    None
}

impl Lattice {
    fn new(members: BTreeMap<Node, usize>, crossings: &[Crossing]) -> Self {
        let pairs = members.iter().map(|(&node, &index)| (at(node), crossings[index].place, 1.0));
        Self { homography: Homography::fit(pairs), members }
    }

    fn has(&self, crossing: usize) -> bool {
        self.members.values().any(|&member| member == crossing)
    }

    /// The least and the greatest column, or row.
    pub(super) fn extent(&self, axis: usize) -> [i32; 2] {
        let indices = || self.members.keys().map(|node| node[axis]);
        [indices().min().unwrap_or(0), indices().max().unwrap_or(0)]
    }

    /// Adds the crossings next to its own, and says whether there were any.
    fn grow(&mut self, crossings: &[Crossing]) -> bool {
        let extents = [self.extent(0), self.extent(1)];
        let is_in_reach = |node: Node| {
            node.iter()
                .zip(extents)
                .all(|(index, [low, high])| index - low <= WIDEST && high - index <= WIDEST)
        };
        let mut members = self.members.clone();
        for (&[column, row], &known) in &self.members {
            for node in [[column - 1, row], [column + 1, row], [column, row - 1], [column, row + 1]]
            {
                if is_in_reach(node)
                    && !members.contains_key(&node)
                    && let Some(found) = self.crossing_at(node, &crossings[known], crossings)
                {
                    members.insert(node, found);
                }
            }
        }
        let has_grown = members.len() > self.members.len();
        *self = Self::new(members, crossings);
        has_grown
    }

    /// The crossing at a node that is next to a `known` one.
    fn crossing_at(&self, node: Node, known: &Crossing, crossings: &[Crossing]) -> Option<usize> {
        let place = self.homography.apply(at(node));
        let step = |way| (self.homography.apply(at(node) + way * 0.1) - place) * 10.0;
        let [one, other] = [point(1.0, 0.0), point(0.0, 1.0)].map(step);
        crossings.iter().position(|crossing| {
            let error = crossing.place - place;
            let squares = point(error.cross(other), one.cross(error)) * (1.0 / one.cross(other));
            squares.length() < TOLERANCE
                && crossing.phase.dot(known.phase) < 0.0
                && crossing.strength > 0.2 * known.strength
        })
    }
}
