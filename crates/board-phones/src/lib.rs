#![doc = include_str!("../README.md")]

mod allowance;
mod certificate;
mod club;
mod keys;
mod network;
mod requests;
mod server;
mod still;
mod visits;

pub use certificate::{Certificate, CertificateError};
pub use club::{Admission, Club, Game, Table, Wish};
pub use keys::{Key, Phone, write_private};
pub use network::addresses;
pub use server::Server;
pub use still::{LARGEST_STILL, LONGEST_SIDE};
