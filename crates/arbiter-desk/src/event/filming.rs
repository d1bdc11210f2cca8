//! Which phones and cameras film, and where their boards are.

use std::collections::{BTreeMap, BTreeSet};

use board_inputs::Outline;
use board_phones::Phone;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FilmingEdit {
    /// The desk serves phones even without `--phones`.
    InvitePhones,
    /// The phone whose pictures are a source's. A table keeps its source, and so its game, when its phone is replaced.
    Phone(String, Option<Phone>),
    TurnAway(Phone),
    /// A camera is added on the page, or removed. The journal has only its name, since its address may be secret.
    Camera(String, bool),
    /// With none, a source's board is found.
    Corners(String, Option<Outline>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Filming {
    pub(crate) invites_phones: bool,
    /// Each source that has ever had a phone.
    pub(crate) phones: BTreeMap<String, Option<Phone>>,
    pub(crate) turned_away: Vec<Phone>,
    pub(crate) cameras: BTreeSet<String>,
    pub(crate) corners: BTreeMap<String, Outline>,
}

impl Filming {
    pub(super) fn apply(&mut self, edit: FilmingEdit) {
        match edit {
            FilmingEdit::InvitePhones => self.invites_phones = true,
            FilmingEdit::Phone(source, phone) => {
                // They were marked in another phone's picture.
                self.corners.remove(&source);
                self.phones.insert(source, phone);
            }
            FilmingEdit::TurnAway(phone) => self.turned_away.push(phone),
            FilmingEdit::Camera(name, is_added) => {
                self.cameras.remove(&name);
                self.cameras.extend(is_added.then_some(name));
            }
            FilmingEdit::Corners(source, outline) => {
                self.corners.remove(&source);
                self.corners.extend(outline.map(|outline| (source, outline)));
            }
        }
    }

    pub(crate) fn phone(&self, source: &str) -> Option<&Phone> {
        self.phones.get(source)?.as_ref()
    }

    pub(crate) fn source_of(&self, phone: &Phone) -> Option<&String> {
        self.phones.keys().find(|source| self.phone(source) == Some(phone))
    }
}
