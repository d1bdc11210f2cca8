//! What the server needs of the event, which is all that a phone can reach.

use std::sync::Arc;

use board_inputs::{Lens, Message};
use serde::{Deserialize, Serialize};

use crate::Phone;

/// The table that a phone asks for.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Wish {
    /// It is empty in an event with no sections.
    pub section: String,
    /// Its number.
    pub board: u32,
}

/// A table as anyone who has the code may see it.
#[derive(Clone, Debug, Serialize)]
pub struct Table {
    /// Which it is.
    #[serde(flatten)]
    pub wish: Wish,
    /// Who has White.
    pub white: Option<String>,
    /// Who has Black.
    pub black: Option<String>,
    /// Whether a phone gets it only with the arbiter's consent.
    pub is_occupied: bool,
}

/// A table as its own phone sees it.
#[derive(Clone, Debug, Serialize)]
pub struct Game {
    /// Which it is, and who sits there.
    #[serde(flatten)]
    pub table: Table,
    /// The placement, as in FEN.
    pub squares: String,
    /// The last move as it is written.
    pub last: Option<String>,
    /// The squares that it went from and to, such as `e2e4`.
    pub arrow: Option<String>,
    /// The result.
    pub result: Option<String>,
    /// What the players should know, such as that their round has not started.
    pub remark: Option<String>,
}

/// The answer to a phone that asks for a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Admission {
    /// It has the table.
    Granted,
    /// The arbiter is being asked, for as long as the phone goes on asking.
    Waiting,
    /// It does not get it, for this reason.
    Refused(String),
}

/// An event at which phones may film.
pub trait Club: Send + Sync + 'static {
    /// The tables to pick from.
    fn tables(&self) -> Vec<Table>;

    /// Answers a phone that asks for a table. It asks again each second while it is waiting.
    fn ask(&self, phone: &Phone, wish: &Wish) -> Admission;

    /// What reads a phone's stills, if it has a table.
    fn lens(&self, phone: &Phone) -> Option<Arc<Lens>>;

    /// The game at a phone's table, if there is one.
    fn game(&self, phone: &Phone) -> Option<Game>;

    /// Stores what a still has shown, and says whether it did. The phone keeps its still until it has.
    fn record(&self, phone: &Phone, messages: Vec<Message>) -> bool;

    /// Takes a phone from its table.
    fn leave(&self, phone: &Phone);
}
