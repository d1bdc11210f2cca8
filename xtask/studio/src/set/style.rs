//! What the pieces of one set have in common.

use board_core::Role;

use crate::chance::Chance;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    /// Moulded Staunton, as clubs and schools have: thin stems, and a rook like a cone.
    Club,
    /// Turned and carved Staunton, as at tournaments.
    Staunton,
    /// What comes in a folding box: fat beads, small crosses, and knights sawn from a plank.
    Boxed,
    /// Slim, with spikes for crosses and often no slit in the mitre, as in Eastern Europe.
    Eastern,
    /// Small and simple, as magnetic and travel sets are.
    Travel,
}

impl Family {
    pub(super) fn share_in_wood(self) -> f32 {
        match self {
            Self::Club => 0.05,
            Self::Travel => 0.25,
            Self::Staunton => 0.7,
            Self::Boxed | Self::Eastern => 0.9,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    pub(super) height: f32,
    /// That of its foot.
    pub(super) radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Foot {
    /// A disc, a groove and a dome.
    Domed,
    /// Two or three beads, each smaller than the last.
    Beaded,
    /// A disc, and a cone from its edge.
    Plain,
}

#[derive(Clone, Debug)]
pub(super) struct Style {
    pub(super) family: Family,
    sizes: [Size; 6],
    pub(super) foot: Foot,
    /// The height of a foot, and the radii at which a stem begins and ends, as shares of the foot's radius.
    pub(super) foot_height: f32,
    pub(super) ankle: f32,
    pub(super) neck: f32,
    /// How hollow a stem's curve is: 1 is a cone. And by how much it swells like a baluster.
    pub(super) hollowness: f32,
    pub(super) belly: f32,
    /// The radius and thickness of a collar, as shares of the foot's radius, and how many a king has.
    pub(super) collar: f32,
    pub(super) collar_height: f32,
    pub(super) collars: usize,
    /// The pieces whose finials have the other side's colour.
    pub(super) odd_finials: &'static [Role],
}

fn sizes(family: Family, chance: &mut Chance) -> [Size; 6] {
    let (height, stoutness) = match family {
        Family::Club => (chance.between(1.4, 1.9), chance.between(0.195, 0.25)),
        Family::Staunton => (chance.between(1.4, 2.0), chance.between(0.185, 0.235)),
        Family::Boxed => (chance.between(1.35, 2.25), chance.between(0.145, 0.21)),
        Family::Eastern => (chance.between(1.5, 2.2), chance.between(0.16, 0.21)),
        Family::Travel => (chance.between(1.05, 1.75), chance.between(0.2, 0.3)),
    };
    let radius = (height * stoutness).clamp(0.26, 0.45);
    // Sets differ mostly in how steeply their sizes fall from the king to the pawn.
    let fall = chance.between(0.85, 1.13);
    let slimming = chance.between(0.65, 1.25);
    let shares = [[0.5, 0.74], [0.63, 0.87], [0.7, 0.86], [0.585, 0.87], [0.85, 0.97], [1.0, 1.0]];
    shares.map(|[tall, wide]: [f32; 2]| Size {
        height: height * (1.0 - fall * (1.0 - tall) + chance.error(0.028)),
        radius: radius * (1.0 - slimming * (1.0 - wide) + chance.error(0.022)),
    })
}

impl Style {
    pub(super) fn new(chance: &mut Chance) -> Self {
        use Family::{Boxed, Club, Eastern, Staunton, Travel};
        let family = if chance.goes_wild(0.42) {
            chance.pick(&[Boxed, Boxed, Boxed, Boxed, Eastern, Eastern, Travel, Travel])
        } else {
            chance.pick(&[Club, Staunton])
        };
        let foot = match family {
            Club | Staunton => chance.pick(&[Foot::Domed, Foot::Domed, Foot::Domed, Foot::Beaded]),
            Boxed => chance.pick(&[Foot::Beaded, Foot::Beaded, Foot::Domed]),
            Eastern | Travel => chance.pick(&[Foot::Plain, Foot::Beaded, Foot::Domed]),
        };
        let is_fat = matches!(family, Boxed | Travel);
        let has_odd_finials = chance.goes_wild(if family == Eastern { 0.55 } else { 0.06 });
        let odd_finials: [&[Role]; 3] =
            [&[Role::Bishop], &[Role::Queen, Role::King], &[Role::Bishop, Role::Queen, Role::King]];
        Self {
            family,
            sizes: sizes(family, chance),
            foot,
            foot_height: chance.between(0.5, if family == Boxed { 1.15 } else { 0.9 }),
            ankle: chance.between(0.56, 0.72) + if is_fat { 0.1 } else { 0.0 },
            neck: if is_fat { chance.between(0.3, 0.48) } else { chance.between(0.23, 0.36) },
            hollowness: if is_fat { chance.between(1.0, 2.2) } else { chance.between(1.4, 3.4) },
            belly: if chance.goes_wild(0.1) { chance.between(0.1, 0.35) } else { 0.0 },
            collar: chance.between(0.46, 0.74) + if family == Boxed { 0.07 } else { 0.0 },
            collar_height: if is_fat {
                chance.between(0.17, 0.36)
            } else {
                chance.between(0.11, 0.2)
            },
            collars: if is_fat { chance.count(1, 2) } else { chance.count(2, 3) },
            odd_finials: if has_odd_finials { chance.pick(&odd_finials) } else { &[] },
        }
    }

    pub(super) fn size(&self, role: Role) -> Size {
        self.sizes[role as usize]
    }
}
