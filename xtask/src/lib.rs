//! What `cargo xtask` and the tests of the crates share. See `xtask/README.md`.

pub mod accuracy;
pub mod bench;
pub mod cases;
pub mod conformance;
pub mod desk;
pub mod film;
pub mod fit;
pub mod manuals;
pub mod player;
pub mod testing;
pub mod tools;
pub mod training;
pub mod web;
