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
    was_rushed: bool,
}

impl WarmUp {
    /// Takes an event that the search has had. If it is to start again, returns all of them and the
    /// device to start with.
    pub(super) fn push(
        &mut self,
        input: impl FnOnce() -> Input,
        device: &Device,
    ) -> Option<(Vec<Input>, Device)> {
        let needed = LOOKS.get(self.looks)?;
        if self.inputs.len() == MOST_EVENTS {
            self.stop();
            return None;
        }
        self.inputs.push(input());
        // What was learned while the times were believed is worthless.
        if device.is_rushed && !self.was_rushed {
            self.was_rushed = true;
            self.looks = 0;
            return Some((self.inputs.clone(), Device::rushed()));
        }
        if device.experience < *needed {
            return None;
        }
        self.looks += 1;
        let is_last = self.looks == LOOKS.len();
        let inputs = if is_last { std::mem::take(&mut self.inputs) } else { self.inputs.clone() };
        Some((inputs, device.clone()))
    }

    /// Once a game has been handed out, there is no starting again.
    pub(super) fn stop(&mut self) {
        self.inputs = Vec::new();
        self.looks = LOOKS.len();
    }
}
