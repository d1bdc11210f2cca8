//! What one picture showed, as the browser stores it. Every later release must open this form.

use move_recorder::board_vision::Sighting;
use move_recorder::{Evidence, Moment, Observation, Seen, Session};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// With neither a sighting nor evidence, nothing could be seen from here until the next.
#[derive(Debug, Deserialize, Serialize, Tsify)]
pub struct Board {
    pub(crate) number: u64,
    pub(crate) seconds: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(type = "{ board: number }")]
    pub(crate) sighting: Option<Sighting>,
    /// Version 1 of the storage has this in place of a sighting.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(type = "unknown")]
    evidence: Option<Evidence>,
}

/// The file that a board was seen in, and the seconds into that if it is a video.
#[derive(Debug, Deserialize, Tsify)]
pub struct Place {
    name: String,
    seconds: Option<f64>,
}

impl Board {
    pub(crate) fn new(number: u64, seconds: Option<f64>, sighting: Option<Sighting>) -> Self {
        Self { number, seconds, sighting, evidence: None }
    }

    pub(crate) fn give_to(self, session: &mut Session, place: Option<Place>) {
        match self.evidence {
            Some(evidence) => {
                let board = Observation::from(evidence).with_number(self.number);
                session.push(Observation { time: self.seconds, ..board });
            }
            None => {
                let mut seen = Seen::new(self.number, self.seconds, self.sighting);
                seen.at = place.map(|place| Moment::new(place.name.into(), place.seconds));
                session.see(seen);
            }
        }
    }
}
