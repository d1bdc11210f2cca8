//! The five turned pieces.

use std::f32::consts::{PI, TAU};

use board_core::Role;
use glam::{Vec2, Vec3A};

use super::profile::Profile;
use super::style::{Family, Size, Style};
use super::{BODY, FINIAL};
use crate::chance::Chance;
use crate::mesh::{Mesh, distance_to};
use crate::noise::ramp;

/// A ball on a neck, from one height to another.
fn knob(radius: f32, from: f32, to: f32) -> Mesh {
    Profile::from(0.6 * radius, from).egg(radius, to, 0.0, 5).turn()
}

/// From 0 in the middle of each of so many notches round the axis, to 1 half way between them.
fn from_notch(place: Vec3A, notches: usize) -> f32 {
    let turns = (place.y.atan2(place.x) + TAU) / TAU * notches as f32;
    1.0 - (2.0 * turns.fract() - 1.0).abs()
}

pub(super) fn pawn(style: &Style, chance: &mut Chance) -> Mesh {
    let Size { height, radius } = style.size(Role::Pawn);
    let fatness = if style.family == Family::Boxed { 0.1 } else { 0.0 };
    let head = (radius * (chance.between(0.42, 0.6) + fatness)).min(0.24 * height);
    let collars = usize::from(!chance.goes_wild(0.1));
    let mut pawn = Profile::body(style, radius, collars, height - head * chance.between(1.6, 1.95));
    let pointedness = if chance.goes_wild(0.08) { 0.25 } else { 0.0 };
    pawn.egg(head, height, pointedness, 8).turn()
}

pub(super) fn bishop(style: &Style, chance: &mut Chance) -> Mesh {
    let Size { height, radius } = style.size(Role::Bishop);
    let fatness = if style.family == Family::Boxed { 0.1 } else { 0.0 };
    let head = radius * (chance.between(0.4, 0.64) + fatness);
    let has_tip = chance.happens(0.7);
    let button = chance.between(0.0, 2.5) * fatness;
    let tip = if has_tip { radius * (chance.between(0.07, 0.2) + button) } else { 0.012 };
    let top = height - tip * chance.between(0.8, 1.4);
    let length = (head * chance.between(1.7, 2.9)).min(0.4 * height);
    let body = Profile::body(style, radius, style.collars.min(chance.count(1, 3)), top - length);

    let is_plain = matches!(style.family, Family::Eastern | Family::Travel);
    let has_slit = !chance.goes_wild(if is_plain { 0.6 } else { 0.25 });
    let half_width = chance.between(0.008, 0.028);
    let (sine, cosine) = chance.between(0.3, 0.9).sin_cos();
    let (along, across) = (Vec3A::new(sine, 0.0, cosine), Vec3A::new(cosine, 0.0, -sine));
    let floor = Vec3A::new(0.0, 0.0, top - length * chance.between(0.45, 0.62));
    let slit = |place: Vec3A| {
        let (aside, depth) = ((place - floor).dot(across), (place - floor).dot(along));
        let beyond = aside.abs() - half_width;
        if !has_slit || depth < 0.0 || beyond > 0.02 {
            place
        } else if beyond < 0.0 {
            place - along * depth
        } else {
            // This gives it straight lips.
            place - across * beyond.copysign(aside)
        }
    };
    let mut mitre = Profile::from(body.end().x, body.end().y);
    mitre.egg(head, top, chance.between(0.0, 0.38), 18);

    let mut bishop = body.turn();
    bishop.merge(&Mesh::carved(&mitre.0, 30, slit), BODY);
    bishop.merge(&knob(tip, top - 0.6 * tip, height), FINIAL);
    bishop
}

pub(super) fn rook(style: &Style, chance: &mut Chance) -> Mesh {
    let Size { height, radius } = style.size(Role::Rook);
    let is_club = style.family == Family::Club;
    let outer =
        radius * if is_club { chance.between(0.52, 0.76) } else { chance.between(0.58, 0.86) };
    let waist = outer * chance.between(0.52, 0.84);
    let turret =
        height * if is_club { chance.between(0.14, 0.28) } else { chance.between(0.18, 0.33) };
    let sill = height - turret;

    let mut tower = Profile::foot(style, radius);
    let skirt = tower.end() + Vec2::new(radius * chance.between(0.0, 0.14), 0.015);
    tower.to(skirt.x.max(waist), skirt.y);
    tower.curve(waist, sill - 0.07, chance.between(1.0, 2.2));
    if chance.happens(0.5) {
        tower.bead(waist.midpoint(outer), waist, sill - 0.01);
    }

    let inner = outer * chance.between(0.5, 0.82);
    let hollow = turret * chance.between(0.2, 0.85);
    let taper = chance.between(0.7, 1.02);
    let mut top = Profile::from(waist, tower.end().y);
    top.to(0.97 * taper * outer, sill).to(taper * outer, sill + 0.02);
    top.to(outer, height - hollow).to(outer, height - 0.012).to(outer - 0.012, height);
    top.to(inner + 0.008, height).to(inner, height - 0.012).to(0.95 * inner, height - hollow);
    top.to(0.8 * inner, height - hollow).to(0.0, height - hollow);

    let is_plain = chance.goes_wild(if style.family == Family::Eastern { 0.5 } else { 0.06 });
    let notches = chance.pick(&[4, 4, 5, 6, 6, 6, 8]);
    let width = if is_plain { 0.0 } else { chance.between(0.1, 0.48) };
    let floor = height - hollow * chance.between(0.35, 1.0);
    let battlements = |place: Vec3A| {
        if from_notch(place, notches) < width { place.with_z(place.z.min(floor)) } else { place }
    };
    let mut rook = tower.turn();
    rook.merge(&Mesh::carved(&top.0, 10 * notches, battlements), BODY);
    rook
}

/// The body of a queen or a king, and the lower part of a crown that flares to a rim.
fn crowned(style: &Style, radius: f32, rim: Vec2, power: f32, chance: &mut Chance) -> [Profile; 2] {
    let length = rim.y * chance.between(0.11, 0.23);
    let body = Profile::body(style, radius, style.collars, rim.y - length);
    let mut crown = Profile::from(body.end().x, body.end().y);
    crown.curve(rim.x, rim.y, power);
    [body, crown]
}

pub(super) fn queen(style: &Style, chance: &mut Chance) -> Mesh {
    let Size { height, radius } = style.size(Role::Queen);
    let is_club = style.family == Family::Club;
    let has_points = !chance.goes_wild(match style.family {
        Family::Club | Family::Staunton => 0.04,
        Family::Boxed | Family::Eastern | Family::Travel => 0.55,
    });
    let ball = radius * chance.between(0.06, if is_club { 0.17 } else { 0.3 });
    // A moulded queen's ball hardly rises out of her coronet.
    let rise = radius * if is_club { chance.between(-0.3, 0.15) } else { chance.between(0.0, 0.4) };
    let dome = height - 1.5 * ball;
    let flare = chance.between(0.42, if is_club { 0.62 } else { 0.76 });
    let rim = Vec2::new(radius * flare, (dome - rise).min(height));
    let [body, mut crown] = crowned(style, radius, rim, chance.between(0.35, 0.8), chance);
    if has_points {
        let moat = (rim.y - chance.between(0.03, 0.09)).min(dome - 0.02);
        crown.to(rim.x, rim.y + 0.012).to(rim.x * chance.between(0.74, 0.92), rim.y + 0.015);
        crown.to(0.62 * rim.x, moat);
    } else {
        crown.bead(1.06 * rim.x, 0.72 * rim.x, rim.y + chance.between(0.03, 0.09));
    }
    crown.curve(0.0, dome + 0.01, 0.45);

    let points = chance.pick(&[6, 8, 8, 8, 10, 10, 12]);
    let depth = if has_points { chance.scale(0.015, 0.09) } else { 0.0 };
    let scallops = |place: Vec3A| {
        let cut = (1.0 - from_notch(place, points).powi(2)) * depth;
        let share = ramp(place.truncate().length(), 0.7 * rim.x, 0.88 * rim.x);
        let drawn_in = 1.0 - 0.45 * share * cut / rim.x;
        (place * drawn_in).with_z(place.z - share * cut * ramp(place.z, rim.y - 0.14, rim.y))
    };
    let mut queen = body.turn();
    queen.merge(&Mesh::carved(&crown.0, 6 * points, scallops), BODY);
    queen.merge(&knob(ball, dome - 0.3 * ball, height), FINIAL);
    queen
}

/// A flat tab between two heights, which stands for the cross on a cheap wooden king.
fn tab(from: f32, to: f32, chance: &mut Chance) -> Mesh {
    let reach = chance.between(0.09, 0.17);
    let outline =
        [[0.7 * reach, from], [reach, to - 0.08], [0.7 * reach, to]].map(Vec2::from).to_vec();
    flat(outline, chance)
}

/// A flat cross between two heights. One with short arms is a wedge.
fn cross(from: f32, to: f32, reach: f32, chance: &mut Chance) -> Mesh {
    let length = to - from;
    let waist = (length * chance.between(0.11, 0.2)).min(0.75 * reach);
    let flared = waist * chance.between(1.0, 1.8);
    let middle = from + length * chance.between(0.5, 0.62);
    let right = [
        [1.3 * flared, from],
        [waist, middle - waist],
        [reach, middle - flared],
        [reach, middle + flared],
        [waist, middle + waist],
        [flared, to],
    ];
    flat(right.map(Vec2::from).to_vec(), chance)
}

/// A finial that is cut from a slab, given the right half of its outline from the bottom up.
fn flat(right: Vec<Vec2>, chance: &mut Chance) -> Mesh {
    let (from, to) = (right[0].y, right[right.len() - 1].y);
    let left = right.iter().rev().map(|point| Vec2::new(-point.x, point.y));
    let outline: Vec<_> = right.iter().copied().chain(left).collect();
    let half_width = chance.between(0.022, 0.06);
    let bounds = [Vec2::new(-0.25, from - 0.02), Vec2::new(0.25, to + 0.02)];
    Mesh::slab(bounds, 0.018, |at| distance_to(&outline, at), |_, _| half_width)
}

pub(super) fn king(style: &Style, chance: &mut Chance) -> Mesh {
    let Size { height, radius } = style.size(Role::King);
    let is_staunton = matches!(style.family, Family::Club | Family::Staunton);
    let finial = height * chance.between(if is_staunton { 0.12 } else { 0.09 }, 0.175);
    let dome = height - finial;
    let rise = radius * chance.between(0.12, 0.36);
    let rim = Vec2::new(radius * chance.between(0.44, 0.74), dome - rise);
    let [body, mut crown] = crowned(style, radius, rim, chance.between(0.6, 1.15), chance);
    crown.to(0.97 * rim.x, rim.y + 0.02);
    if chance.happens(0.5) {
        crown.curve(0.45 * rim.x, dome - 0.4 * rise, 0.6).bead(0.5 * rim.x, 0.0, dome + 0.01);
    } else {
        crown.curve(0.0, dome + 0.01, 0.5);
    }

    let mut king = body.turn();
    king.merge(&crown.turn(), BODY);
    let top = if chance.goes_wild(if style.family == Family::Eastern { 0.7 } else { 0.05 }) {
        let width = finial * chance.between(0.2, 0.36);
        let mut spike = Profile::from(0.6 * width, dome - 0.02);
        spike.egg(width, height, (PI * chance.between(0.05, 0.2)).sin(), 7).turn()
    } else if style.family == Family::Boxed && chance.happens(0.6) {
        tab(dome - 0.02, height, chance)
    } else {
        let reach = finial * chance.between(if is_staunton { 0.34 } else { 0.22 }, 0.52);
        cross(dome - 0.02, height, reach, chance)
    };
    king.merge(&top, FINIAL);
    king
}
