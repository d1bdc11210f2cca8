//! Videos, photographs and cameras as a source of observations.
//!
//! The pictures come from `board-footage`, which opens files and runs a program. What they show is
//! worked out by an [`Observer`], and a [`Skimmer`] picks the frames of a video. The crate's own page has an example.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

pub use board_footage::{
    Camera, Footage, FootageError, Kind, RgbImage, Shot, is_companion, read_photograph, webcams,
};
use board_footage::{Sitting, Stream, Take, Video, drawing};
pub use board_vision::{Corners, Trouble};
use jiff::civil::DateTime;

use crate::{Moment, Observer, Pace, Seen, Skimmer};

/// A skimmer holds back what it has seen for fewer pictures than this.
const MOST_RECENT: usize = 10;

/// Looks at the pictures of some footage, and yields what is new in each. After an error it goes on for as
/// long as it can, and a camera is connected again. It never waits long for a camera: it yields nothing instead.
#[derive(Debug)]
pub struct Viewer {
    source: Source,
    name: String,
    /// The files, and how many of them have been begun.
    takes: Vec<Take>,
    begun: usize,
    untold: VecDeque<FootageError>,
    observer: Observer,
    /// Those that were given, until there is a first picture to scale them to.
    corners: Option<Corners>,
    first: Option<Shot>,
    /// The latest pictures, each with the board's corners in it.
    recent: VecDeque<(Shot, Option<Corners>)>,
}

#[derive(Debug)]
enum Source {
    /// The next file is due.
    Files,
    Video(Box<(Video, Skimmer)>),
    Camera(Box<Stream>),
}

impl Viewer {
    /// Opens some footage. The board is found unless its `corners` in the first picture are given.
    pub fn open(footage: Footage, corners: Option<Corners>) -> Result<Self, FootageError> {
        let name = footage.name();
        let (source, sitting) = match footage {
            Footage::Camera(camera) => {
                (Source::Camera(Box::new(Stream::open(camera)?)), Sitting::default())
            }
            Footage::Video(path) => {
                path.metadata().map_err(FootageError::Open)?;
                (Source::Files, Sitting::of_video(path))
            }
            Footage::Folder(folder) => (Source::Files, Sitting::in_folder(&folder)?),
            Footage::Files(paths) => (Source::Files, Sitting::of(&paths)),
        };
        Ok(Self {
            source,
            name,
            takes: sitting.takes,
            begun: 0,
            untold: sitting.warnings.into(),
            observer: Observer::new(None),
            corners,
            first: None,
            recent: VecDeque::new(),
        })
    }

    /// What a message about the latest picture or error should name: its video, or else the footage.
    pub fn name(&self) -> String {
        let video = self.take().filter(|take| take.kind == Kind::Video);
        video.map_or_else(|| self.name.clone(), |take| take.path.display().to_string())
    }

    /// The share of its files that has been read, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let mut left = (self.takes.len() - self.begun) as f64;
        if let Source::Video(reading) = &self.source {
            let share = reading.1.wanted().zip(reading.0.duration());
            left += 1.0 - share.map_or(0.0, |((seconds, _), all)| (seconds / all).clamp(0.0, 1.0));
        }
        1.0 - left / self.takes.len().max(1) as f64
    }

    /// Whether it is a camera, and pictures are coming.
    pub fn is_connected(&self) -> bool {
        matches!(&self.source, Source::Camera(stream) if stream.is_connected())
    }

    /// Why nothing could be seen in the latest picture, if there was one and nothing could.
    pub fn trouble(&self) -> Option<Trouble> {
        self.first.as_ref().and(self.observer.trouble())
    }

    /// What reads its pictures, and knows where the board is.
    pub fn observer(&self) -> &Observer {
        &self.observer
    }

    /// The board in the picture that showed something which has just been yielded, as a small JPEG.
    pub fn photograph(&self, seen: &Seen) -> Option<Vec<u8>> {
        seen.sighting.as_ref()?;
        let seconds = seen.at.as_ref().and_then(|at| at.seconds);
        let is_its =
            |shot: &Shot| shot.seconds.zip(seconds).is_some_and(|(a, b)| (a - b).abs() < 0.01);
        let own = self.recent.iter().rfind(|(shot, _)| is_its(shot));
        let (shot, corners) = own.or(self.recent.back())?;
        drawing::cut_out(&shot.image, corners.as_ref()?)
    }

    /// The first picture, or a camera's latest, as a PNG of its full size with the grid that was found.
    pub fn sketch(&self) -> Option<Vec<u8>> {
        let shot = match self.source {
            Source::Camera(_) => &self.recent.back()?.0,
            _ => self.first.as_ref()?,
        };
        drawing::with_grid(shot, self.observer.corners())
    }

    fn take(&self) -> Option<&Take> {
        self.takes.get(self.begun.checked_sub(1)?)
    }

    /// Shows a picture to the observer in some way.
    fn show(&mut self, shot: Shot) -> Vec<Seen> {
        if let Some(corners) = self.corners.take() {
            self.observer = Observer::new(Some(corners.scaled(1.0 / shot.shrunk)));
        }
        self.first.get_or_insert_with(|| shot.clone());
        let news = match (shot.picture(), &mut self.source, shot.seconds) {
            (Some(frame), Source::Video(reading), Some(seconds)) => {
                reading.1.look(&mut self.observer, &frame, seconds)
            }
            (Some(picture), _, seconds) => self.observer.look(&picture, seconds),
            (None, ..) => Vec::new(),
        };
        let most = if matches!(self.source, Source::Video(_)) { MOST_RECENT } else { 1 };
        self.recent.push_back((shot, self.observer.corners()));
        self.recent.drain(..self.recent.len().saturating_sub(most));
        news
    }

    /// Says of some news where it is in the present file, and when that was recorded.
    fn placed(
        &self,
        mut news: Vec<Seen>,
        skimmer: Option<&Skimmer>,
        recorded: Option<DateTime>,
    ) -> Vec<Seen> {
        let Some(take) = self.take() else { return news };
        let file: Arc<str> = take.path.display().to_string().into();
        for seen in &mut news {
            let seconds = skimmer.and_then(|skimmer| skimmer.seconds_of(seen));
            seen.at = Some(Moment::new(Arc::clone(&file), seconds));
            seen.date = recorded.map(|time| time.strftime("%Y.%m.%d").to_string().into());
        }
        news
    }

    fn read_photograph(
        &mut self,
        path: PathBuf,
        taken: Option<DateTime>,
    ) -> Result<Vec<Seen>, FootageError> {
        let shot = read_photograph(&path).inspect_err(|_| self.observer.skip())?;
        let news = self.show(shot);
        if self.observer.trouble().is_some() {
            self.untold.push_back(FootageError::PassedOver(path, Trouble::NoBoard.to_string()));
        }
        Ok(self.placed(news, None, taken))
    }

    fn begin_file(&mut self) -> Option<Result<Vec<Seen>, FootageError>> {
        let Take { path, kind, taken, .. } = self.takes.get(self.begun)?.clone();
        self.begun += 1;
        Some(match kind {
            Kind::Photograph => self.read_photograph(path, taken),
            Kind::Video => Video::open(&path).map(|video| {
                let (skimmer, news) = Skimmer::after(&mut self.observer);
                self.source = Source::Video(Box::new((video, skimmer)));
                news
            }),
        })
    }

    fn read_video(&mut self) -> Option<Result<Vec<Seen>, FootageError>> {
        let Source::Video(reading) = &mut self.source else { return None };
        let (video, skimmer) = &mut **reading;
        let Some((after, pace)) = skimmer.wanted() else {
            let damage = video.damage();
            self.source = Source::Files;
            return Some(damage.map_or(Ok(Vec::new()), Err));
        };
        if pace == Pace::EveryFrame {
            video.give_every_frame();
        }
        let shot = match pace {
            Pace::KeyFrames => video.key_frame_after(after),
            Pace::Tenths | Pace::EveryFrame => video.frame_after(after),
        };
        let news = match shot {
            Some(shot) => self.show(shot),
            None => skimmer.find_no_frame(&mut self.observer),
        };
        let Source::Video(reading) = &self.source else { return None };
        Some(Ok(self.placed(news, Some(&reading.1), reading.0.recorded())))
    }
}

impl Iterator for Viewer {
    type Item = Result<Vec<Seen>, FootageError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(error) = self.untold.pop_front() {
            return Some(Err(error));
        }
        match &mut self.source {
            Source::Files => self.begin_file(),
            Source::Video(_) => self.read_video(),
            Source::Camera(stream) => Some(Ok(match stream.next() {
                Some(Ok(shot)) => shot.map_or_else(Vec::new, |shot| self.show(shot)),
                Some(Err(error)) => {
                    self.untold.push_back(error);
                    self.observer.lose_sight()
                }
                None => Some(self.observer.finish()).filter(|news| !news.is_empty())?,
            })),
        }
    }
}
