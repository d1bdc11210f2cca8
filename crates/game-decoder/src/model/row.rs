//! A number for each class, with arithmetic that works on all of them at once.

use std::ops::{Add, AddAssign, Index, IndexMut, Mul, Sub};

use wide::f32x16;

use crate::class::{CLASSES, EMPTY};

/// Its lanes after the classes mean nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Row(f32x16);

/// The lanes whose bits are set, as a mask.
const fn lanes(bits: u16) -> f32x16 {
    let mut mask = [0.0; 16];
    let mut lane = 0;
    while lane < 16 {
        if bits >> lane & 1 == 1 {
            mask[lane] = f32::from_bits(u32::MAX);
        }
        lane += 1;
    }
    f32x16::from_array(mask)
}

const ALL_CLASSES: f32x16 = lanes((1 << CLASSES) - 1);
const EMPTY_CLASS: f32x16 = lanes(1 << EMPTY);

impl Row {
    #[inline(always)]
    pub(crate) fn all(value: f32) -> Self {
        Self(f32x16::splat(value))
    }

    /// One number for an empty square, and another for any piece.
    #[inline(always)]
    pub(crate) fn of(empty: f32, piece: f32) -> Self {
        Self::all(piece).with_empty_of(Self::all(empty))
    }

    pub(crate) fn from_fn(mut of_class: impl FnMut(usize) -> f32) -> Self {
        let mut row = Self::default();
        (0..CLASSES).for_each(|class| row[class] = of_class(class));
        row
    }

    /// Its numbers for the pieces, with another's for an empty square.
    #[inline(always)]
    pub(crate) fn with_empty_of(self, other: Self) -> Self {
        Self(EMPTY_CLASS.select(other.0, self.0))
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        Self(self.0.fast_min(other.0))
    }

    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self(self.0.fast_max(other.0))
    }

    #[inline(always)]
    pub(crate) fn least(self) -> f32 {
        ALL_CLASSES.select(self.0, f32x16::splat(f32::INFINITY)).fast_reduce_min()
    }

    #[inline(always)]
    pub(crate) fn greatest(self) -> f32 {
        ALL_CLASSES.select(self.0, f32x16::splat(f32::NEG_INFINITY)).fast_reduce_max()
    }

    /// The classes that have this number, as bits.
    #[inline(always)]
    pub(crate) fn classes_at(self, value: f32) -> u32 {
        (self.0.simd_eq(f32x16::splat(value)) & ALL_CLASSES).to_bitmask()
    }

    /// The costs of these likelihoods, above that of the greatest.
    #[inline(always)]
    pub(crate) fn relative_costs(self) -> Self {
        Self((f32x16::splat(self.greatest()) / self.0).ln())
    }
}

impl Index<usize> for Row {
    type Output = f32;

    #[inline(always)]
    fn index(&self, class: usize) -> &f32 {
        &self.0.as_array()[class]
    }
}

impl IndexMut<usize> for Row {
    #[inline(always)]
    fn index_mut(&mut self, class: usize) -> &mut f32 {
        &mut self.0.as_mut_array()[class]
    }
}

macro_rules! arithmetic {
    ($($operation:ident $method:ident),*) => {$(
        impl $operation for Row {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $operation<f32> for Row {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::all(other))
            }
        }
    )*};
}

arithmetic!(Add add, Sub sub, Mul mul);

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}
