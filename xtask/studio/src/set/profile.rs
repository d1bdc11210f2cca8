//! The outline of a turned piece, drawn from the bottom up.

use std::f32::consts::PI;

use glam::Vec2;

use super::style::{Foot, Style};
use crate::mesh::Mesh;

const SPOKES: usize = 18;

/// Radii and heights.
#[derive(Clone, Debug)]
pub(super) struct Profile(pub(super) Vec<Vec2>);

impl Profile {
    pub(super) fn from(radius: f32, height: f32) -> Self {
        Self(vec![Vec2::new(radius, height)])
    }

    /// The foot of a piece, with this radius.
    pub(super) fn foot(style: &Style, radius: f32) -> Self {
        let height = style.foot_height * radius;
        let ankle = style.ankle * radius;
        let mut foot = Self::from(0.0, 0.0);
        foot.to(0.96 * radius, 0.0).to(radius, 0.04 * height);
        match style.foot {
            Foot::Domed => {
                foot.to(radius, 0.25 * height).to(0.93 * radius, 0.3 * height);
                foot.to(0.97 * radius, 0.42 * height).curve(0.95 * ankle, 0.8 * height, 0.5);
                foot.bead(1.06 * ankle, ankle, height);
            }
            Foot::Beaded => {
                foot.bead(radius, 0.84 * radius, 0.45 * height);
                foot.bead(0.93 * radius, ankle, 0.8 * height).bead(1.1 * ankle, ankle, height);
            }
            Foot::Plain => {
                foot.to(radius, 0.3 * height).to(0.97 * radius, 0.36 * height);
                foot.curve(ankle, height, 1.4);
            }
        }
        foot
    }

    /// A foot, a stem, and so many collars that end at a height.
    pub(super) fn body(style: &Style, radius: f32, collars: usize, top: f32) -> Self {
        let mut body = Self::foot(style, radius);
        let neck = style.neck * radius;
        let start = body.end();
        let room = 0.55 * (top - start.y).max(0.02);
        let thickness = (style.collar_height * radius).min(room / collars.max(1) as f32);
        let stem = top - thickness * collars as f32 - start.y;
        for step in 1..=6_u8 {
            let share = f32::from(step) / 6.0;
            let belly = style.belly * radius * (PI * share.powf(0.7)).sin().powi(2);
            let taper = (start.x - neck) * (1.0 - share).powf(style.hollowness);
            body.to(neck + taper + belly, start.y + stem * share);
        }
        for collar in 0..collars {
            let widest = style.collar * radius * [1.0, 0.78, 0.72][collar];
            body.bead(widest.max(1.25 * neck), 1.1 * neck, body.end().y + thickness);
        }
        body
    }

    pub(super) fn end(&self) -> Vec2 {
        self.0[self.0.len() - 1]
    }

    pub(super) fn to(&mut self, radius: f32, height: f32) -> &mut Self {
        self.0.push(Vec2::new(radius, height));
        self
    }

    /// Goes on to a point. With a `power` over 1, the radius changes early and then slowly.
    pub(super) fn curve(&mut self, radius: f32, height: f32, power: f32) -> &mut Self {
        let start = self.end();
        for step in 1..=4_u8 {
            let share = f32::from(step) / 4.0;
            let out = radius + (start.x - radius) * (1.0 - share).powf(power);
            self.to(out, start.y + (height - start.y) * share);
        }
        self
    }

    /// Swells to the `widest` radius, and comes back to another at a height.
    pub(super) fn bead(&mut self, widest: f32, radius: f32, height: f32) -> &mut Self {
        let start = self.end().y;
        let rounding = 0.3 * (height - start);
        let at = |share: f32| start + (height - start) * share;
        self.to(widest - rounding, at(0.12)).to(widest, at(0.42));
        self.to(widest - rounding, at(0.75)).to(radius, height)
    }

    /// A ball or an egg in so many rings, up to a height. `pointedness` narrows its upper part.
    pub(super) fn egg(&mut self, radius: f32, top: f32, pointedness: f32, rings: u8) -> &mut Self {
        let start = self.end();
        let first = (start.x / radius).min(0.85).asin();
        let half = (top - start.y) / (1.0 + first.cos());
        for ring in 1..=rings {
            let (sine, cosine) =
                (first + (PI - first) * f32::from(ring) / f32::from(rings)).sin_cos();
            let narrowing = 1.0 - pointedness * (0.3 - cosine).max(0.0);
            self.to(radius * sine * narrowing, top - half * (1.0 + cosine));
        }
        self
    }

    pub(super) fn turn(&self) -> Mesh {
        Mesh::turned(&self.0, SPOKES)
    }
}
