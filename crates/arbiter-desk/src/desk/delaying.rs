//! Keeping the delay: its length, and the seconds that count towards it.

use std::fs;
use std::path::Path;

use anyhow::ensure;
use cli_support::OutputFile;

use super::Desk;
use crate::event::Entry;

/// It has the seconds of the delay once more, so that no damage to the journal shortens it.
const DELAY_FILE: &str = "delay.txt";

impl Desk {
    /// Holds back what the public sees by the seconds that are `given`, or else as last time.
    pub(crate) fn resume_delay(&mut self, folder: &Path, given: Option<f64>) -> anyhow::Result<()> {
        let path = folder.join(DELAY_FILE);
        let noted = fs::read_to_string(&path).ok().and_then(|text| text.trim().parse().ok());
        let delay = &self.event.delay;
        ensure!(
            !delay.is_lost || given.or(noted).is_some(),
            "the journal has lost the event's delay; give it again with --delay"
        );
        let longest = if noted > delay.seconds { noted } else { delay.seconds };
        let Some(seconds) = given.or(longest) else { return Ok(()) };
        if noted != Some(seconds) {
            OutputFile::replace(&path, format!("{seconds}\n").as_bytes())?;
        }
        if delay.seconds != Some(seconds) {
            self.commit(Entry::Delay { seconds })?;
        }
        self.event.delay.release();
        Ok(())
    }

    /// Counts the seconds that have passed. It comes before anything new is entered, which they must not age.
    pub(super) fn count_seconds(&mut self) {
        while self.next_moment <= self.now() {
            self.next_moment += 1.0;
            if let Some(at) = self.event.delay.next_moment(self.event.last) {
                self.enter(Entry::Moment { at });
                self.event.delay.release();
            }
        }
    }
}
