//! The one way to change an event: work out what a plan would do, ask if it takes something from elsewhere, store
//! it, and say what it did.

use std::collections::BTreeSet;
use std::{fs, io};

use anyhow::ensure;
use cli_support::OutputFile;
use pairing_files::{List, Slot};
use serde::Serialize;

use super::Desk;
use crate::event::alerts::capitalised;
use crate::event::{Author, Entry, Layout};
use crate::plan::{self, Action, Effects, Place, Plan, listed};

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Answer {
    /// What was done, and the id by which it is undone.
    Done { words: String, id: Option<u64> },
    /// Nothing was done. It will be if it is asked for again with these words agreed to, and they are still true.
    Question(String),
}

fn sentence(things: &[String]) -> String {
    capitalised(listed(things, "; ")) + "."
}

impl Desk {
    pub(crate) fn act(&mut self, action: &Action, agreed: &str) -> anyhow::Result<Answer> {
        self.update();
        let plan = action.plan(&mut self.event)?;
        self.carry_out(plan, agreed)
    }

    /// Takes a file that was dropped onto the page.
    pub(crate) fn import(
        &mut self,
        name: &str,
        section: &str,
        bytes: &[u8],
        agreed: &str,
    ) -> anyhow::Result<Answer> {
        self.update();
        let plan = plan::import::plan(&self.event, self.folder.reader, name, section, bytes)?;
        self.carry_out(plan, agreed)
    }

    /// Takes a game that was handed in for a board.
    pub(crate) fn hand_in(
        &mut self,
        place: &Place,
        bytes: &[u8],
        agreed: &str,
    ) -> anyhow::Result<Answer> {
        self.update();
        let plan = plan::import::game(&self.event, place, &boardwalk_text::decode(bytes))?;
        self.carry_out(plan, agreed)
    }

    pub(crate) fn start_round(&mut self, round: u32) -> anyhow::Result<()> {
        self.act(&Action::Start { round }, "").map(drop)
    }

    /// What a plan would do. One that is a file's, or has no words, is named by that.
    fn effects(&mut self, plan: &mut Plan) -> Effects {
        let preview = self.event.preview(&plan.entry(self.event.next_id()));
        let effects = Effects::of(plan, &self.event.seating, &preview);
        let done = listed(&effects.all, "; ");
        if plan.words.is_empty() {
            plan.words = capitalised(done);
        } else if plan.by == Author::File {
            plan.words = format!("{}: {done}", plan.words);
        }
        effects
    }

    pub(super) fn carry_out(&mut self, mut plan: Plan, agreed: &str) -> anyhow::Result<Answer> {
        let Effects { mut all, takings } = self.effects(&mut plan);
        plan.made = Some(board_inputs::arrival());
        let id = self.event.next_id();
        let entry = plan.entry(id);
        let is_undo = matches!(entry, Entry::Undo { .. });
        if all.is_empty() {
            ensure!(is_undo, "nothing would change");
            all.push("it is undone, and the boards stay as they are".to_owned());
        }
        let asked = [plan.doubts, takings].into_iter().filter(|things| !things.is_empty());
        let question = asked.map(|things| sentence(&things)).collect::<Vec<_>>().join(" ");
        if !question.is_empty() && question != agreed {
            return Ok(Answer::Question(question));
        }
        let before = self.event.layout().clone();
        self.commit(entry)?;
        self.write_lists(&before);
        Ok(Answer::Done { words: sentence(&all), id: (!is_undo).then_some(id) })
    }

    /// Carries out a plan about which nobody can be asked. It does not wait for the disk.
    pub(crate) fn take_in(&mut self, mut plan: Plan) {
        if plan.is_empty() {
            return;
        }
        if plan.by == Author::File && self.effects(&mut plan).all.is_empty() {
            plan.by = Author::Desk;
        }
        self.enter(plan.entry(self.event.next_id()));
        self.event.update(self.now());
    }

    /// Takes in what the files in the folder say anew.
    pub(super) fn read_folder(&mut self) {
        let Some(said) = self.folder.look(&self.event.layout().sections()) else { return };
        let mut mistakes = Vec::new();
        self.event.update(self.now());
        self.take_in(plan::files::stations(&self.event, &said.stations));
        self.take_in(plan::files::pairings(&self.event, &said.schedule, &mut mistakes));
        self.take_in(plan::files::broadcasts(
            &self.event,
            &said.broadcasts,
            &said.schedule,
            &mut mistakes,
        ));
        self.remarks = said.schedule.warnings;
        if said.schedule.has_mistake {
            mistakes.splice(..0, std::mem::take(&mut self.remarks));
        }
        self.event.version += 1;
        self.problems.set("pairings", (!mistakes.is_empty()).then(|| listed(&mistakes, "; ")));
    }

    /// Brings `boards.csv` and `lichess.csv` up to date with what has changed since a layout.
    fn write_lists(&mut self, before: &Layout) {
        for list in [List::Boards, List::Broadcasts] {
            let (old, new) = (before.list(list), self.event.layout().list(list));
            let slots: BTreeSet<&Slot> = old.keys().chain(new.keys()).collect();
            let changed = slots.into_iter().filter(|&slot| old.get(slot) != new.get(slot));
            let changes: Vec<_> =
                changed.map(|slot| (slot.clone(), new.get(slot).cloned())).collect();
            if !changes.is_empty() {
                let problem = self.write_list(list, &changes).err();
                let words = |error| {
                    format!(
                        "{} is out of date, though the desk has the change: {error:#}",
                        list.file()
                    )
                };
                self.problems.set(list.file(), problem.map(words));
                // Read at once, since an undo would else be taken for no change to the file.
                self.read_folder();
            }
        }
    }

    fn write_list(&self, list: List, changes: &[(Slot, Option<String>)]) -> anyhow::Result<()> {
        let path = self.folder.path.join(list.file());
        let old = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            read => Some(read?),
        };
        OutputFile::replace(
            &path,
            &list.changed(old.as_deref(), self.folder.reader.encoding, changes)?,
        )
    }
}
