//! Ctrl-C while pictures are read.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// What a shell reports of a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

pub(crate) struct Interruption(Arc<AtomicBool>);

impl Interruption {
    /// From now on the first Ctrl-C only asks to stop, and a second ends the program.
    pub(crate) fn watch() -> anyhow::Result<Self> {
        let has_come = Arc::new(AtomicBool::new(false));
        let for_handler = Arc::clone(&has_come);
        ctrlc::set_handler(move || {
            if for_handler.swap(true, Ordering::Relaxed) {
                std::process::exit(INTERRUPTED);
            }
        })?;
        Ok(Self(has_come))
    }

    pub(crate) fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
