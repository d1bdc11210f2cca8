//! Serde support for the types that have a notation: they are stored as that text.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Move, Placement, Position, Rules, San, Setup, Square, Uci};

macro_rules! as_text {
    ($($type:ty $(where $rules:ident)?),*) => {$(
        impl$(<$rules: Rules>)? Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de, $($rules: Rules)?> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

as_text!(Square, Placement, Setup, Uci, San, Position<R> where R);

/// A move is stored as UCI, and read back as a [`Uci`]: only a position makes it a move again.
impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
