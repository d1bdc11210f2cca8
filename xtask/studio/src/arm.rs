//! A player's arm and hand.

use glam::{Vec2, Vec3A};

use crate::chance::Chance;
use crate::colour::{ANY, BLACK, GREY, Material, Palette, one_of};
use crate::mesh::{Mesh, pointing};
use crate::noise::noise;

const FAIR: Palette = Palette([6.0, 28.0], [0.2, 0.48], [0.68, 0.94]);
const DARK: Palette = Palette([12.0, 28.0], [0.35, 0.6], [0.3, 0.7]);

const SKIN: usize = 0;
const SLEEVE: usize = 1;

#[derive(Clone, Debug)]
pub(crate) struct Arm {
    /// The skin and the sleeve.
    pub(crate) materials: [Material; 2],
    /// Its size beside the squares: 1 on a tournament board.
    scale: f32,
    /// How far up the forearm the sleeve begins, as a share of it.
    cuff: f32,
    has_watch: bool,
    /// 1 for a right hand, and -1 for a left.
    side: f32,
    /// By how much each finger bends at each joint, and how far they spread.
    curls: [f32; 4],
    spread: f32,
}

impl Arm {
    pub(crate) fn new(chance: &mut Chance) -> Self {
        let colour = one_of(&[FAIR, FAIR, FAIR, DARK], chance);
        let skin = Material {
            streaks: colour * Vec3A::new(0.85, 0.68, 0.66),
            frequency: Vec3A::splat(chance.scale(1.0, 5.0)),
            gloss: chance.between(0.1, 0.5),
            translucence: chance.between(0.1, 0.6),
            ..Material::matt(colour)
        };
        let colour = one_of(&[ANY, GREY, BLACK], chance);
        let sleeve = Material {
            streaks: if chance.happens(0.3) { ANY.draw(chance) } else { 0.6 * colour },
            frequency: Vec3A::new(chance.scale(0.5, 8.0), chance.scale(0.5, 8.0), 1.0),
            gloss: chance.scale(0.05, 0.8),
            ..Material::matt(colour)
        };
        let curl = chance.between(0.1, 0.75);
        Self {
            materials: [skin, sleeve],
            scale: if chance.goes_wild(0.3) {
                chance.between(1.1, 1.8)
            } else {
                chance.between(0.8, 1.1)
            },
            cuff: if chance.happens(0.5) {
                chance.between(0.0, 0.3)
            } else {
                chance.between(0.3, 1.2)
            },
            has_watch: chance.happens(0.2),
            side: chance.pick(&[1.0, 1.0, -1.0]),
            curls: [0.0, 1.0, 2.0, 3.0].map(|finger| curl + finger * chance.between(-0.03, 0.15)),
            spread: chance.between(0.0, 0.2),
        }
    }

    /// The arm whose first fingertip is at a point, and which comes from a shoulder.
    pub(crate) fn reaching(&self, tip: Vec3A, shoulder: Vec3A) -> Mesh {
        let ahead = (tip - shoulder).with_z(0.0).normalize_or(Vec3A::Y);
        let thumbward = Vec3A::Z.cross(ahead) * self.side;
        let mut arm = Mesh::default();
        let mut limb = |from: Vec3A, to: Vec3A, radii: [f32; 2], flatter: f32| {
            let [thick, thin] = radii.map(|radius| radius * self.scale);
            arm.merge(&Mesh::limb((from, thick), (to, thin), flatter), SKIN);
        };

        // The joints of a finger, from its knuckle.
        let joints = |finger: usize| {
            let way = ahead + thumbward * self.spread * (1.0 - finger as f32);
            let mut joints = [Vec3A::ZERO; 4];
            for (bone, length) in [0.75, 0.48, 0.36].into_iter().enumerate() {
                let (sine, cosine) = (self.curls[finger] * (bone as f32 + 0.8)).sin_cos();
                let length = length * self.scale * [1.0, 1.08, 1.0, 0.8][finger];
                joints[bone + 1] = joints[bone] + length * (way * cosine - Vec3A::Z * sine);
            }
            joints
        };
        let first_knuckle = tip - joints(0)[3];
        let wrist = first_knuckle + self.scale * (0.15 * Vec3A::Z - 1.6 * ahead - 0.4 * thumbward);
        for finger in 0..4 {
            let back = thumbward * 0.35 * finger as f32
                + (ahead + Vec3A::Z) * [0.0, -0.04, 0.03, 0.14][finger];
            let knuckle = first_knuckle - self.scale * back;
            limb(wrist - 0.2 * self.scale * back, knuckle, [0.38, 0.23], 0.9);
            let joints = joints(finger).map(|joint| knuckle + joint);
            for (bone, radii) in [[0.2, 0.17], [0.17, 0.15], [0.15, 0.13]].into_iter().enumerate() {
                limb(joints[bone], joints[bone + 1], radii, 1.0);
            }
        }
        let ball = wrist + self.scale * (0.7 * ahead + 0.7 * thumbward - 0.35 * Vec3A::Z);
        let pinch = tip + self.scale * (0.3 * thumbward - 0.35 * ahead);
        let thumb = ball + (pinch - ball).clamp_length_max(1.2 * self.scale);
        limb(wrist, ball, [0.42, 0.25], 1.0);
        limb(ball, thumb, [0.22, 0.15], 1.0);

        let elbow = wrist + (shoulder - wrist).normalize() * 4.6 * self.scale;
        limb(wrist, elbow, [0.5, 0.78], 0.85);
        self.dress(&mut arm, wrist, elbow);
        arm
    }

    fn dress(&self, arm: &mut Mesh, wrist: Vec3A, elbow: Vec3A) {
        let length = wrist.distance(elbow);
        let ring = |share: f32, slack: f32| {
            Vec2::new(self.scale * (0.5 + 0.28 * share.min(1.3) + slack), share * length)
        };
        let mut profile = vec![ring(self.cuff, -0.1)];
        profile.extend((0..24_u8).map(|step| ring(self.cuff + 0.09 * f32::from(step), 0.14)));
        let creases = |place: Vec3A| {
            let crease = noise(Vec2::new(place.x + 0.6 * place.y, 1.8 * place.z + place.y));
            (place * (1.0 + 0.14 * crease)).with_z(place.z)
        };
        arm.add(&Mesh::carved(&profile, 16, creases), pointing(wrist, elbow), SLEEVE);
        if self.has_watch {
            let strap = [ring(0.02, -0.1), ring(0.02, 0.04), ring(0.11, 0.04), ring(0.11, -0.1)];
            arm.add(&Mesh::turned(&strap, 14), pointing(wrist, elbow), SLEEVE);
        }
    }
}
