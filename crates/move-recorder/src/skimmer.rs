//! Which frames of a video need to be looked at.

use board_core::{Bitboard, Color};
use board_vision::{Picture, Sighting};

use crate::{Observer, Seen};

/// Key frames wait for so many seconds for a hand to leave, or for a lifted piece to be put down.
const LONGEST_WAIT: f64 = 5.0;
/// A closer look goes on until the board has stood for so many seconds, so it lasts through a scramble.
const QUIET: f64 = 1.0;
/// A video in which so many changes are sudden, and most are, is read whole.
const LEAST_SUDDEN: u32 = 3;
/// Four plies that repeat a position take at least so many seconds.
const REPETITION: f64 = 1.3;
/// If more squares than this are not as they were, the light or the camera has changed.
const MOST_STIRRED: u32 = 24;
/// A video that begins with more squares changed since the one before is of another game.
const MOST_CHANGED_BETWEEN_VIDEOS: u32 = 16;

/// How closely a [`Skimmer`] wants to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// The next key frame. If there is none within about two seconds, give the frame a second later, and at
    /// the end the last frame.
    KeyFrames,
    /// The frame about a tenth of a second later.
    Tenths,
    /// The very next frame.
    EveryFrame,
}

/// The squares that were last seen empty, white and black.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Colours([Bitboard; 3]);

/// What has happened between two pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Difference {
    None,
    /// One square has changed: a piece is in the air, or the other end of its move is hidden.
    Half,
    Ply(Color),
    More,
}

impl Colours {
    fn of(sighting: &Sighting) -> Self {
        Self([None, Some(Color::White), Some(Color::Black)].map(|colour| sighting.shows(colour)))
    }

    fn known(self) -> Bitboard {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// The squares that a later picture shows to have become empty, white and black.
    fn changes(self, later: Self) -> Self {
        Self([0, 1, 2].map(|kind| later.0[kind] & self.known() & !self.0[kind]))
    }

    fn update(&mut self, later: Self) {
        self.0 = [0, 1, 2].map(|kind| later.0[kind] | (self.0[kind] & !later.known()));
    }

    /// Castling and en passant count as more than a ply, since two plies can look the same.
    fn difference(self, later: Self) -> Difference {
        let changes = self.changes(later);
        let [emptied, white, black] = changes.0;
        match changes.known().len() {
            0 => Difference::None,
            1 => Difference::Half,
            2 if white.any() && (emptied & self.0[1]).any() => Difference::Ply(Color::White),
            2 if black.any() && (emptied & self.0[2]).any() => Difference::Ply(Color::Black),
            _ => Difference::More,
        }
    }
}

/// A frame to go back to, and the observer as it was after it.
#[derive(Clone, Debug)]
struct Bookmark {
    seconds: f64,
    observer: Observer,
}

#[derive(Clone, Debug)]
enum State {
    /// Key frames are read. What they have shown since the board was last at `rest` is `held` back.
    Skimming { rest: Option<Box<Bookmark>>, held: Vec<Seen> },
    /// The frames between are read, at least up to this time.
    Close { until: f64 },
}

/// Reads one video from as few of its frames as will do. It does no I/O: it says which frame it wants next,
/// and its caller decodes that.
///
/// It asks for key frames. Where two that show the board at rest differ by more than one ply, or by a ply of
/// the wrong side, it goes back for the frames between them. So it does where pieces have left their squares
/// and come back. Where moves are made from one frame to the next, the video is a time-lapse, and it asks for
/// every frame.
///
/// ```
/// use move_recorder::board_vision::Picture;
/// use move_recorder::{Observer, Skimmer};
///
/// let grey = vec![128; 64 * 64 * 3];
/// let key_frames = [0.0, 1.0, 2.0];
/// let mut observer = Observer::new(None);
/// let mut skimmer = Skimmer::after(&mut observer).0;
/// let mut news = Vec::new();
/// while let Some((after, _pace)) = skimmer.wanted() {
///     news.extend(match key_frames.into_iter().find(|&seconds| seconds > after) {
///         Some(seconds) => skimmer.look(&mut observer, &Picture::new(64, 64, &grey)?, seconds),
///         None => skimmer.find_no_frame(&mut observer),
///     });
/// }
/// assert!(news.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Skimmer {
    state: State,
    /// The time of the last frame, and what the observer's time is at the video's start.
    seconds: f64,
    offset: f64,
    /// The board when it was last at rest, the squares that were hidden even then, and who had moved.
    colours: Option<Colours>,
    hidden: Bitboard,
    mover: Option<Color>,
    /// The pieces that key frames have shown off their squares since then.
    lifted: Bitboard,
    /// What the last key frame showed to have changed.
    unsettled: Colours,
    /// The board as an earlier video left it, until this one has shown its own.
    inherited: Option<Colours>,
    /// How many changes a closer look has seen made from one frame to the next, and how many in all.
    sudden: u32,
    changes: u32,
    is_time_lapse: bool,
    has_ended: bool,
}

fn with_neighbours(squares: Bitboard) -> Bitboard {
    let wide = squares | squares.shifted(1, 0) | squares.shifted(-1, 0);
    wide | wide.shifted(0, 1) | wide.shifted(0, -1)
}

/// Whether a piece has gone from one square and one has come to another, with no hand near either.
fn is_sudden(before: &Sighting, after: &Sighting) -> bool {
    let is_far = !with_neighbours(before.hidden() | after.hidden());
    let [emptied, white, black] = Colours::of(before).changes(Colours::of(after)).0;
    (emptied & is_far).any() && ((white | black) & is_far).any()
}

impl Skimmer {
    /// A skimmer of the video that comes after whatever an observer has seen, and the news that nothing was
    /// seen between them. The game goes on if its position does.
    pub fn after(observer: &mut Observer) -> (Self, Vec<Seen>) {
        let inherited = observer.last_seen().as_ref().map(Colours::of);
        let news = observer.lose_sight();
        let skimmer = Self {
            state: State::Skimming { rest: None, held: Vec::new() },
            seconds: f64::NEG_INFINITY,
            offset: observer.seconds().unwrap_or(0.0),
            colours: None,
            hidden: Bitboard::EMPTY,
            mover: None,
            lifted: Bitboard::EMPTY,
            unsettled: Colours::default(),
            inherited,
            sudden: 0,
            changes: 0,
            is_time_lapse: false,
            has_ended: false,
        };
        (skimmer, news)
    }

    /// The time after which it wants a frame, and which one. That time may go back. It wants none once the
    /// video is read.
    pub fn wanted(&self) -> Option<(f64, Pace)> {
        let pace = match self.state {
            State::Skimming { .. } => Pace::KeyFrames,
            State::Close { .. } if self.is_time_lapse => Pace::EveryFrame,
            State::Close { .. } => Pace::Tenths,
        };
        (!self.has_ended).then_some((self.seconds, pace))
    }

    /// The seconds into this video at which something was seen. The times of a sitting's videos run on.
    pub fn seconds_of(&self, seen: &Seen) -> Option<f64> {
        Some((seen.time? - self.offset).max(0.0))
    }

    /// Takes the frame that it wanted, and returns what is now known, which may be of earlier frames.
    pub fn look(
        &mut self,
        observer: &mut Observer,
        frame: &Picture<'_>,
        seconds: f64,
    ) -> Vec<Seen> {
        let mut before = Bookmark { seconds: self.seconds, observer: observer.clone() };
        self.seconds = seconds;
        let mut news = observer.look_at(frame, Some(self.offset + seconds));
        if let Some(now) = observer.in_view()
            && let Some(inherited) = self.inherited.take()
            && inherited.changes(Colours::of(&now)).known().len() > MOST_CHANGED_BETWEEN_VIDEOS
        {
            before.observer.leave_board();
            if let State::Skimming { rest: Some(rest), .. } = &mut self.state {
                rest.observer.leave_board();
            }
            observer.clone_from(&before.observer);
            news = observer.look_at(frame, Some(self.offset + seconds));
        }
        match &mut self.state {
            State::Skimming { rest, held } => {
                let since = rest.get_or_insert_with(|| Box::new(before)).seconds;
                held.extend(news);
                self.judge(observer, since, seconds - since > LONGEST_WAIT)
            }
            State::Close { until } => {
                let until = *until;
                self.look_closely(observer, before, until, news)
            }
        }
    }

    /// Takes note that the video has no such frame as it wanted. It may then want an earlier one.
    pub fn find_no_frame(&mut self, observer: &mut Observer) -> Vec<Seen> {
        let mut news = Vec::new();
        if let State::Skimming { rest: Some(rest), .. } = &self.state {
            news = self.judge(observer, rest.seconds, true);
            if matches!(self.state, State::Close { .. }) {
                return news;
            }
        }
        self.has_ended = true;
        news.extend(observer.finish());
        news
    }

    /// Decides whether the key frames since a time leave a question, unless it can wait for another.
    fn judge(&mut self, observer: &mut Observer, since: f64, is_due: bool) -> Vec<Seen> {
        let Some(now) = observer.in_view() else {
            return if is_due { self.release() } else { Vec::new() };
        };
        let difference = match self.colours {
            Some(colours) => colours.difference(Colours::of(&now)),
            // A board that has come into view may have been played on since it did.
            None if since.is_finite() => Difference::More,
            None => Difference::None,
        };
        let changes = self.colours.unwrap_or_default().changes(Colours::of(&now));
        let is_steady = std::mem::replace(&mut self.unsettled, changes) == changes;
        self.lifted |= changes.0[0];
        let has_hand = (now.hidden() & !self.hidden).any();
        if !is_due && (has_hand || (difference == Difference::Half && !is_steady)) {
            return Vec::new();
        }
        if self.may_have_repeated(&now, changes) {
            return self.go_back(observer);
        }
        match difference {
            Difference::Ply(mover) if self.mover != Some(mover) => self.mover = Some(mover),
            Difference::Ply(_) | Difference::More => return self.go_back(observer),
            Difference::Half => self.mover = None,
            Difference::None => {}
        }
        self.colours.get_or_insert_default().update(Colours::of(&now));
        self.hidden = now.hidden();
        self.release()
    }

    /// Whether pieces that are on their squares may have been elsewhere since the board was at rest. No piece
    /// is put back just as it stood. It may have been seen to be away, or else there was time for both sides.
    fn may_have_repeated(&self, now: &Sighting, changes: Colours) -> bool {
        let State::Skimming { rest: Some(rest), .. } = &self.state else { return false };
        let Some(then) = rest.observer.in_view() else { return false };
        let stirred = now.stirred_since(&then);
        if changes.known().any() {
            return (stirred & self.lifted & !changes.known()).any();
        }
        let has_both = Color::ALL.iter().all(|&colour| (stirred & now.shows(Some(colour))).any());
        let had_time = self.seconds - rest.seconds > REPETITION;
        (stirred & self.lifted).any() || (had_time && has_both && stirred.len() <= MOST_STIRRED)
    }

    fn release(&mut self) -> Vec<Seen> {
        self.lifted = Bitboard::EMPTY;
        match std::mem::replace(&mut self.state, State::Skimming { rest: None, held: Vec::new() }) {
            State::Skimming { held, .. } => held,
            State::Close { .. } => Vec::new(),
        }
    }

    fn go_back(&mut self, observer: &mut Observer) -> Vec<Seen> {
        let close = State::Close { until: self.seconds };
        if let State::Skimming { rest: Some(rest), .. } = std::mem::replace(&mut self.state, close)
        {
            self.seconds = rest.seconds;
            *observer = rest.observer;
        }
        self.mover = None;
        self.lifted = Bitboard::EMPTY;
        Vec::new()
    }

    fn look_closely(
        &mut self,
        observer: &mut Observer,
        before: Bookmark,
        mut until: f64,
        news: Vec<Seen>,
    ) -> Vec<Seen> {
        if let Some(now) = observer.in_view() {
            let is_sudden = before.observer.in_view().is_some_and(|then| is_sudden(&then, &now));
            if is_sudden && !self.is_time_lapse {
                self.is_time_lapse = true;
                self.seconds = before.seconds;
                *observer = before.observer;
                return Vec::new();
            }
            let now = Colours::of(&now);
            let colours = self.colours.get_or_insert(now);
            if !matches!(colours.difference(now), Difference::None | Difference::Half) {
                colours.update(now);
                self.sudden += u32::from(is_sudden);
                self.changes += 1;
                until = until.max(self.seconds + QUIET);
            }
        }
        // Between the key frames of a time-lapse anything may happen. One cut in a video does not make one.
        let is_never_quiet = self.sudden >= LEAST_SUDDEN && 2 * self.sudden > self.changes;
        self.state = if self.seconds < until || is_never_quiet {
            State::Close { until }
        } else {
            State::Skimming { rest: None, held: Vec::new() }
        };
        news
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(moves: &str) -> Colours {
        let placement = *xtask::testing::boards_of(moves).last().unwrap();
        let [white, black] = [Color::White, Color::Black].map(|colour| placement.color(colour));
        Colours([!placement.occupied(), white, black])
    }

    #[test]
    fn two_plies_never_pass_for_one() {
        for (before, more, expected) in [
            ("e4 d5", "", Difference::None),
            ("e4 d5", "exd5", Difference::Ply(Color::White)),
            ("e4 d5 exd5", "Qxd5", Difference::Ply(Color::Black)),
            // The pawn and the queen have gone, and d5 is black as it was.
            ("e4 d5", "exd5 Qxd5", Difference::More),
            ("e4 e5 Nf3 Nc6", "Nxe5 Nxe5", Difference::More),
            ("", "e4 e5", Difference::More),
            // It is White's turn, so the skimmer asks.
            ("", "Nf3 Nf6 Ng1", Difference::Ply(Color::Black)),
        ] {
            assert_eq!(
                after(before).difference(after(&format!("{before} {more}"))),
                expected,
                "{more}"
            );
        }
    }
}
