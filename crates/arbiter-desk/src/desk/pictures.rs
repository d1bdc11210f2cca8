//! What cameras and phones show: it is entered, its photograph is kept, and each source has a lens.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::{fs, io};

use anyhow::{Context, ensure};
use board_inputs::camera::{self, Camera};
use board_inputs::{Lens, Picture, arrival};
use move_recorder::{Observation, source_key};

use super::{Answer, Desk};
use crate::event::{Entry, FilmingEdit};
use crate::plan::Plan;

/// The addresses of the cameras that were added on the page, by their names. Only its owner can read it.
const CAMERAS_FILE: &str = "cameras.json";

/// The event's folder is searched for pairings twice a second, so no folder next to it may grow long.
const PHOTOGRAPHS_A_FOLDER: u64 = 1000;

/// The folder that has the board from each picture.
#[derive(Debug)]
pub(crate) struct Photographs(PathBuf);

impl Photographs {
    /// Where that of a snapshot is, if it has one.
    pub(crate) fn path(&self, snapshot: u64) -> PathBuf {
        self.0.join((snapshot / PHOTOGRAPHS_A_FOLDER).to_string()).join(format!("{snapshot}.jpg"))
    }
}

impl Desk {
    /// The lens of a source. A new one goes on where the journal leaves off.
    pub(crate) fn lens(&mut self, name: &str) -> &Arc<Lens> {
        let key = source_key(name);
        let marked = self.event.layout().filming.corners.get(&key).copied();
        let last = self.event.devices.get(&key).and_then(|device| device.corners);
        let lens = self.lenses.entry(key).or_insert_with(|| Lens::new(name, marked, last).into());
        lens.mark(marked);
        lens
    }

    pub(super) fn take_picture(&mut self, source: &str, picture: Picture) -> anyhow::Result<()> {
        let Picture { time, sighting, outline, photograph, is_after_break } = picture;
        let unseen = self.event.device(source)?.repeats.unseen_until(time);
        if let Some(unseen) = unseen.filter(|_| is_after_break) {
            self.enter(Entry::seen(source, self.event.next_id(), &unseen));
        }
        let snapshot = self.event.next_id();
        self.enter(match sighting {
            Some(sighting) => Entry::filmed(source, snapshot, time, sighting, outline),
            None => Entry::seen(source, snapshot, &Observation::nothing().with_time(time)),
        });
        if let Some(taken_after) = self.event.before_changes(time, arrival()) {
            self.enter(Entry::Late { serialnr: source.to_owned(), picture: snapshot, taken_after });
        }
        if let Some(jpeg) = photograph {
            let path = self.photographs().path(snapshot);
            let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
            let failure = folder.and_then(|()| fs::write(path, jpeg)).err();
            let words = |error| format!("photographs cannot be kept: {error}. Recording goes on");
            self.problems.set("photographs", failure.map(words));
        }
        Ok(())
    }

    pub(crate) fn photographs(&self) -> Photographs {
        Photographs(self.folder.path.join("photographs"))
    }

    pub(crate) fn camera_addresses(&self) -> anyhow::Result<BTreeMap<String, String>> {
        match fs::read(self.folder.path.join(CAMERAS_FILE)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(BTreeMap::new()),
            read => {
                serde_json::from_slice(&read?).with_context(|| format!("{CAMERAS_FILE} is damaged"))
            }
        }
    }

    /// Adds a camera by what `--camera` would be given.
    pub(crate) fn add_camera(&mut self, address: &str) -> anyhow::Result<Answer> {
        self.update();
        let address = address.trim();
        ensure!(!address.is_empty(), "type the camera's address, or a webcam's number or name");
        let Ok(camera) = address.parse::<Camera>();
        ensure!(!camera.is_pipe(), "that is a file, and no camera");
        let mut addresses = self.camera_addresses()?;
        let added = &self.event.layout().filming.cameras;
        let is_there = |name: &String| addresses.get(name).is_some_and(|known| known == address);
        ensure!(!added.iter().any(is_there), "that camera has been added already");
        let is_taken =
            |name: &str| added.contains(name) || self.lenses.contains_key(&source_key(name));
        let name = camera::name(&camera, is_taken);
        addresses.insert(name.clone(), address.to_owned());
        let path = self.folder.path.join(CAMERAS_FILE);
        board_phones::write_private(&path, &serde_json::to_vec_pretty(&addresses)?)
            .with_context(|| format!("cannot write {CAMERAS_FILE}"))?;
        let mut plan = Plan::default();
        plan.film(FilmingEdit::Camera(name, true));
        self.carry_out(plan, "")
    }
}
