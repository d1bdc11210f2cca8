//! The first frames of a log are judged before its device is known, so they are judged again.

use crate::model::{Device, Tempo};
use crate::tape::Input;

/// The search starts again when the device has been learned from this many frames in all.
const LOOKS: [f32; 2] = [6.0, 30.0];
/// It does not after this many events.
const MOST_EVENTS: usize = 4000;

#[derive(Debug, Default)]
pub(crate) struct WarmUp {
    inputs: Vec<Input>,
    looks: usize,
    is_stamped: bool,
    is_tempo_known: bool,
}

impl WarmUp {
    /// Takes an event that the search has had. If it is to start again, returns all of them and the
    /// device to start with.
    pub(crate) fn push(
        &mut self,
        input: impl FnOnce() -> Input,
        device: &Device,
    ) -> Option<(Vec<Input>, Device)> {
        if (self.is_tempo_known && self.looks == LOOKS.len()) || self.inputs.len() == MOST_EVENTS {
            self.stop();
            return None;
        }
        let input = input();
        self.is_stamped |= matches!(&input, Input::Board(board) if board.time.is_some());
        self.inputs.push(input);
        if let Some(tempo) = device.tempo
            && !self.is_tempo_known
        {
            self.is_tempo_known = true;
            let assumed = if self.is_stamped { Tempo::Stamped } else { Tempo::Untimed };
            // What was learned at another tempo is worthless.
            if tempo != assumed {
                self.looks = 0;
                return Some((self.inputs.clone(), device.at(tempo)));
            }
        }
        if device.experience < *LOOKS.get(self.looks)? {
            return None;
        }
        self.looks += 1;
        Some((self.inputs.clone(), device.clone()))
    }

    /// Once a game has been handed out, there is no starting again.
    pub(crate) fn stop(&mut self) {
        self.inputs = Vec::new();
        self.looks = LOOKS.len();
        self.is_tempo_known = true;
    }
}
