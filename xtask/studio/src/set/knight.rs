//! A horse's head on a turned foot.

use board_core::Role;
use glam::{Vec2, Vec3A};

use super::BODY;
use super::profile::Profile;
use super::style::{Family, Size, Style};
use crate::chance::Chance;
use crate::mesh::{Mesh, distance_to};
use crate::noise::{noise, ramp};

/// The outline of a neck, from the bottom of its back over the poll and down the chest.
fn neck(radius: f32, base: f32, poll: Vec2, chance: &mut Chance) -> Vec<Vec2> {
    let arch = chance.between(0.72, 1.08);
    let chest = chance.between(0.6, 0.98);
    let throat = chance.between(0.05, 0.4);
    let tuck = chance.between(0.55, 0.8);
    let front = poll.x / radius;
    let shares = [
        [-tuck, -0.05],
        [-tuck.midpoint(arch), 0.18],
        [-arch, 0.42],
        [-0.93 * arch, 0.66],
        [-0.68 * arch, 0.86],
        [front - 0.35, 0.98],
        [front, 1.0],
        [front + 0.2, 0.8],
        [throat, 0.56],
        [throat.midpoint(chest), 0.38],
        [chest, 0.2],
        [0.95 * chest.min(0.8), -0.05],
    ];
    shares.map(|[x, z]| Vec2::new(x * radius, base + z * (poll.y - base))).to_vec()
}

/// The outline of a head that reaches from the poll to the tip of its muzzle.
fn head(poll: Vec2, muzzle: Vec2, cheek: f32, chance: &mut Chance) -> Vec<Vec2> {
    let below = -muzzle.perp().normalize() * cheek;
    let nose = chance.between(0.48, 0.78);
    let mouth = if chance.happens(0.5) { chance.between(0.72, 0.9) } else { 1.02 };
    let shares = [
        [-0.1, 0.0],
        [0.35, chance.between(-0.1, 0.02)],
        [0.93, 0.06],
        [1.02, 0.4 * nose],
        [mouth, 0.6 * nose],
        [0.98, 0.8 * nose],
        [0.9, nose],
        [0.62, nose + 0.03],
        [0.42, 0.98],
        [0.15, 1.0],
        [-0.1, 0.7],
    ];
    shares.map(|[along, down]| poll + muzzle * along + below * down).to_vec()
}

pub(super) fn knight(style: &Style, chance: &mut Chance) -> Mesh {
    let Size { height, radius } = style.size(Role::Knight);
    let is_sawn = chance.goes_wild(match style.family {
        Family::Boxed => 0.8,
        Family::Club => 0.05,
        Family::Staunton | Family::Eastern | Family::Travel => 0.25,
    });
    let mut foot = Profile::foot(style, radius);
    let base = foot.end().y + chance.between(0.02, 0.07);
    let mut knight = foot.bead(0.82 * radius, 0.5 * radius, base).to(0.0, base).turn();

    let ear = height * chance.between(0.03, 0.1);
    let poll = Vec2::new(radius * chance.between(-0.15, 0.3), height - ear);
    let droop = chance.between(0.1, if is_sawn { 0.6 } else { 0.95 });
    let reach = radius * chance.between(0.8, 1.35) - poll.x;
    let muzzle = Vec2::from_angle(-droop) * reach / droop.cos().sqrt();
    let cheek = (poll.y - base) * chance.between(0.3, 0.42);
    let neck = neck(radius, base, poll, chance);
    let head = head(poll, muzzle, cheek, chance);

    let chest = radius * chance.between(0.42, 0.68);
    let crest = (radius * chance.between(0.17, if is_sawn { 0.48 } else { 0.38 })).min(chest);
    let snout = chance.between(if is_sawn { 0.75 } else { 0.55 }, 1.0);
    let rounding = if is_sawn { 0.02 } else { chance.between(0.06, 0.16) };
    let mane = if is_sawn { 0.0 } else { chance.between(0.0, 0.09) };
    let carving = chance.between(0.0, if is_sawn { 0.006 } else { 0.016 });
    let jowl = poll + 0.28 * muzzle - 0.55 * cheek * muzzle.perp().normalize();
    let half_width = |at: Vec2, depth: f32| {
        let forward = ramp((at - poll).dot(muzzle) / muzzle.length_squared(), 0.3, 1.0);
        let is_head = distance_to(&head, at) < 0.0;
        let mut width = chest + (crest - chest) * ramp(at.y, base, poll.y);
        if is_head {
            width = crest * (1.0 - (1.0 - snout) * forward);
            width += 2.0 * carving * ramp(at.distance(jowl), 0.6 * cheek, 0.3 * cheek);
        }
        let is_back = at.x < poll.x - 0.1 * radius && at.y > base + 0.06;
        if is_back && depth < mane {
            return 0.035 + 0.012 * (70.0 * at.y).sin();
        }
        let rest = 1.0 - ramp(depth - if is_back { 0.8 * mane } else { 0.0 }, 0.0, rounding);
        (width * (1.0 - rest * rest).sqrt() + carving * noise(14.0 * at)).max(0.02)
    };
    let outline = |at: Vec2| distance_to(&neck, at).min(distance_to(&head, at));
    let bounds = [Vec2::new(-1.2 * radius, base - 0.06), Vec2::new(1.7 * radius, height + 0.02)];
    knight.merge(&Mesh::slab(bounds, 0.026, outline, half_width), BODY);

    let slant = chance.between(-0.05, 0.08);
    for side in [-0.6 * crest, 0.6 * crest] {
        let root = Vec3A::new(poll.x - 0.02, side, poll.y - 0.05);
        let tip = Vec3A::new(poll.x + slant, side, height - 0.015);
        knight.merge(&Mesh::limb((root, 0.05), (tip, 0.018), 1.0), BODY);
    }
    knight
}
