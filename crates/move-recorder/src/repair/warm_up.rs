//! The first frames of a log are judged before its device is known, so they are judged again.

use super::model::Device;
use super::tape::Input;

/// The search starts again when the device has been learned from this many frames in all.
const LOOKS: [f32; 2] = [6.0, 30.0];
/// It does not after this many events.
const MOST_EVENTS: usize = 2000;

#[derive(Debug, Default)]
pub(super) struct WarmUp {
    inputs: Vec<Input>,
    looks: usize,
}

impl WarmUp {
    /// Takes an event that the search has had, and returns all of them if it is to start again.
    pub(super) fn push(
        &mut self,
        input: impl FnOnce() -> Input,
        device: &Device,
    ) -> Option<Vec<Input>> {
        let needed = LOOKS.get(self.looks)?;
        self.inputs.push(input());
        if self.inputs.len() > MOST_EVENTS {
            self.stop();
        }
        if device.experience < *needed || self.inputs.is_empty() {
            return None;
        }
        self.looks += 1;
        Some(if self.looks < LOOKS.len() {
            self.inputs.clone()
        } else {
            std::mem::take(&mut self.inputs)
        })
    }

    /// Once a game has been handed out, there is no starting again.
    pub(super) fn stop(&mut self) {
        *self = Self { inputs: Vec::new(), looks: LOOKS.len() };
    }
}
