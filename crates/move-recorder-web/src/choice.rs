//! Which of the files that the player has chosen are read, and in what order. It is as for a folder that is
//! given to the command.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use board_footage::{FootageError, Kind, Listed, Sitting};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;
use move_recorder::review::sentence;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// What a file holds.
#[derive(Clone, Copy, Debug, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Content {
    /// A video.
    Video,
    /// One of some photographs.
    Photographs,
    /// What a camera or an album keeps beside those.
    Companion,
    /// Anything else.
    Log,
}

/// What a file holds, by its name or else by the media type that the browser gives it.
#[wasm_bindgen(js_name = contentOf)]
pub fn content_of(name: &str, media_type: &str) -> Result<Ts<Content>, JsError> {
    let path = Path::new(name);
    let content = match Kind::by_name(path) {
        Some(Kind::Video) => Content::Video,
        Some(Kind::Photograph) => Content::Photographs,
        None if media_type.starts_with("video/") => Content::Video,
        None if media_type.starts_with("image/") => Content::Photographs,
        None if board_footage::is_companion(path) => Content::Companion,
        None => Content::Log,
    };
    Ok(content.into_ts()?)
}

/// The local time at which a photograph was taken, by the EXIF in its first bytes: `2026-03-14T19:05:00.250`.
#[wasm_bindgen(js_name = timeOfPhotograph)]
pub fn time_of_photograph(head: &[u8]) -> Option<String> {
    board_footage::time_of_photograph(Cursor::new(head)).map(|time| format!("{time:.3}"))
}

/// What the browser knows of a file. Times are in milliseconds since 1970.
#[derive(Debug, Deserialize, Tsify)]
pub struct Chosen {
    #[tsify(type = "string")]
    name: PathBuf,
    content: Content,
    taken: Option<f64>,
    saved: f64,
    /// The seconds of a video.
    duration: Option<f64>,
}

impl Listed for Chosen {
    fn path(&self) -> &Path {
        &self.name
    }

    fn kind(&self) -> Option<Kind> {
        match self.content {
            Content::Video => Some(Kind::Video),
            Content::Photographs => Some(Kind::Photograph),
            Content::Companion | Content::Log => None,
        }
    }

    /// It is only compared with others, so any zone will do.
    fn taken(&self, _: Kind) -> Option<DateTime> {
        Some(Offset::UTC.to_datetime(Timestamp::from_millisecond(self.taken? as i64).ok()?))
    }

    fn saved(&self) -> Option<SystemTime> {
        SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(self.saved as u64))
    }

    fn duration(&self) -> Option<f64> {
        self.duration
    }
}

/// How some files are read.
#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Arrangement {
    /// The indices of those that are read, in their order.
    order: Vec<usize>,
    /// Whether the first one's own time can be believed.
    is_dated: bool,
    /// What is left out or is only a guess, the most important first.
    remarks: Vec<String>,
}

/// Puts videos and photographs in the order in which they were taken.
#[wasm_bindgen]
pub fn arrange(files: Vec<Ts<Chosen>>) -> Result<Ts<Arrangement>, JsError> {
    let files = files.iter().map(Ts::to_rust).collect::<Result<Vec<_>, _>>()?;
    let Sitting { takes, mut warnings, .. } = Sitting::of_unordered(&files);
    warnings.sort_by_key(|warning| matches!(warning, FootageError::PassedOver(..)));
    let remark = |warning: &FootageError| match warning {
        // It begins with a name, whose letters stay as they are.
        FootageError::PassedOver(..) => format!("{warning}."),
        _ => sentence(&warning.to_string()),
    };
    let arrangement = Arrangement {
        order: takes.iter().map(|take| take.index).collect(),
        is_dated: takes.first().is_some_and(|take| take.taken.is_some()),
        remarks: warnings.iter().map(remark).collect(),
    };
    Ok(arrangement.into_ts()?)
}
