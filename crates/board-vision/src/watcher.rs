//! Pictures in, sightings out.

use board_core::Bitboard;
use board_core::evidence::Evidence;

use crate::board::{self, Board, News};
use crate::{Adaptation, Corners, Picture, Sighting};

/// How many frames of each second of a video a [`Watcher`] can use. More only take longer.
pub const FRAMES_PER_SECOND: u32 = 10;

/// A frame may be shrunk by a whole factor, to no less than this many pixels along its longer side.
pub const LEAST_FRAME_SIDE: u32 = 900;

/// A search of the whole picture is slow. So in a video there are so many seconds between searches for a
/// board that is not in view, and so many between searches for other boards while no move has been seen.
const SEARCH_SECONDS: f64 = 0.25;
const SURVEY_SECONDS: f64 = 3.0;
/// A larger board takes over from a smaller one once it has shown as many moves, or this many.
const PROOF_OF_PLAY: u32 = 4;
/// So many sightings are kept of a board that is not followed.
const MOST_UNTOLD: usize = 32;

/// Why nothing could be seen in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Trouble {
    /// No picture has shown a board.
    #[error("no chess board was found")]
    NoBoard,
    /// The board was followed, but the latest picture does not show it.
    #[error("the board has gone out of view")]
    Lost,
}

/// What the caller knows of where the board is in the first picture.
#[derive(Clone, Copy, Debug, Default)]
enum Sought {
    #[default]
    Anywhere,
    /// At these corners, though which is a1 is not known.
    Within(Corners),
    At(Corners),
}

/// A board that is being watched.
#[derive(Clone, Debug)]
struct Watched {
    board: Board,
    is_in_view: bool,
    news: News,
    untold: Vec<Sighting>,
}

/// Watches the pictures of one camera, and follows the board on which play goes on.
#[derive(Clone, Debug, Default)]
pub struct Watcher {
    sought: Sought,
    /// The one that is followed comes first.
    boards: Vec<Watched>,
    /// How many it has found in all.
    found: u32,
    searched_at: Option<f64>,
}

impl Watched {
    fn follow(&mut self, picture: &Picture<'_>) {
        let followed = self.board.followed(picture, &self.news.known, self.is_in_view);
        self.is_in_view = followed.is_some();
        if let Some(mut board) = followed {
            // A board that has been turned may lie just where it did.
            if !board.is_within_a_move_of(&self.news.known) {
                board.name_like(&self.board, &self.news.known);
            }
            self.board = board;
        }
    }

    /// Takes the one of some boards that is most like its own, or else the nearest.
    fn recover(&mut self, found: &mut Vec<Board>, is_alone: bool) {
        let differences =
            found.iter_mut().map(|board| board.name_like(&self.board, &self.news.known));
        let likest = differences.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        if let Some((index, _)) = likest
            && self.may_be(&found[index], is_alone)
        {
            self.board = found.remove(index);
            self.is_in_view = true;
        }
    }

    /// Whether a board that was found is its own. Under an arm a grid easily slips, so there it must
    /// show the position that is known.
    fn may_be(&self, found: &Board, is_alone: bool) -> bool {
        if found.is_much_covered() {
            return found.is_within_a_move_of(&self.news.known);
        }
        is_alone
            || found.follows_from(&self.news.known)
            || found.corners.overlaps(&self.board.corners)
    }

    fn take_news(&mut self, is_frame: bool) {
        let looks = &self.board.looks;
        let sighting =
            if is_frame { self.news.of_frame(looks) } else { self.news.of_photograph(looks) };
        if self.untold.len() == MOST_UNTOLD {
            self.untold.remove(0);
        }
        self.untold.extend(sighting);
    }

    /// Whether it should be followed instead of another.
    fn outdoes(&self, other: &Self) -> bool {
        let is_larger = self.board.corners.area() > other.board.corners.area();
        let needed = if is_larger { other.news.moves.clamp(1, PROOF_OF_PLAY) } else { 1 };
        self.news.moves >= needed && (is_larger || other.news.moves == 0)
    }
}

impl Watcher {
    /// A watcher that finds the board by itself.
    pub fn new() -> Self {
        Self::default()
    }

    /// A watcher of the board that has these corners in the first picture.
    pub fn with_corners(corners: Corners) -> Self {
        Self { sought: Sought::At(corners), ..Self::default() }
    }

    /// The same for corners that may begin anywhere round the board. The pieces show which is a1.
    pub fn with_outline(outline: Corners) -> Self {
        Self { sought: Sought::Within(outline), ..Self::default() }
    }

    /// Where the board was last seen.
    pub fn corners(&self) -> Option<Corners> {
        match (self.boards.first(), self.sought) {
            (Some(watched), _) => Some(watched.board.corners),
            (None, Sought::At(corners) | Sought::Within(corners)) => Some(corners),
            (None, Sought::Anywhere) => None,
        }
    }

    /// Why nothing could be seen in the latest picture, if nothing could.
    pub fn trouble(&self) -> Option<Trouble> {
        match self.boards.first() {
            Some(watched) => (!watched.is_in_view).then_some(Trouble::Lost),
            None => Some(Trouble::NoBoard),
        }
    }

    /// Takes a photograph, or with its `seconds` a frame of a video, and returns what is new in it.
    ///
    /// That is one sighting or none. There are more only when play begins on another board than the one
    /// that was followed: then that board's earlier sightings come first.
    pub fn see(
        &mut self,
        picture: &Picture<'_>,
        seconds: Option<f64>,
    ) -> Result<Vec<Sighting>, Trouble> {
        self.boards.iter_mut().for_each(|watched| watched.follow(picture));
        if self.is_search_due(seconds) {
            self.searched_at = seconds;
            self.search(picture);
        }
        let may_rename = !matches!(self.sought, Sought::At(_));
        for watched in self.boards.iter_mut().filter(|watched| watched.is_in_view) {
            if may_rename || watched.news.moves > 0 {
                watched.board.check_name();
            }
            watched.news.may_be_mirrored = may_rename && watched.board.may_be_mirrored();
            watched.take_news(seconds.is_some());
        }
        self.choose();
        match self.trouble() {
            Some(trouble) => Err(trouble),
            None => Ok(std::mem::take(&mut self.boards[0].untold)),
        }
    }

    /// The board as it was last in view, whether or not that was news.
    pub fn last_seen(&self) -> Option<Sighting> {
        let Watched { board, news, .. } = self.boards.first()?;
        Some(news.sighting(board.looks.clone(), Bitboard::EMPTY))
    }

    /// Forgets its boards, so that whichever the next picture shows is a new one.
    pub fn leave_board(&mut self) {
        self.boards.clear();
        self.searched_at = None;
    }

    /// Asks for a sighting from the next picture that shows the board, even if nothing has changed.
    pub fn start_afresh(&mut self) {
        self.boards.iter_mut().for_each(|watched| watched.news.is_due = true);
    }

    /// What was still unsettled in the last frame, once a video has ended.
    pub fn finish(&mut self) -> Option<Sighting> {
        self.boards.first_mut()?.news.at_the_end()
    }

    /// Takes the frame of a video at so many seconds, and returns its evidence if that is new. This is
    /// [`see`](Self::see) for a caller who will not adapt to the set.
    pub fn frame(&mut self, picture: &Picture<'_>, seconds: f64) -> Option<Evidence> {
        let sighting = self.see(picture, Some(seconds)).ok()?.pop()?;
        Some(sighting.evidence(&Adaptation::default()))
    }

    fn is_search_due(&self, seconds: Option<f64>) -> bool {
        let interval = match self.boards.first() {
            Some(watched) if watched.is_in_view => {
                if watched.news.moves > 0 || !matches!(self.sought, Sought::Anywhere) {
                    return false;
                }
                SURVEY_SECONDS
            }
            _ => SEARCH_SECONDS,
        };
        seconds.zip(self.searched_at).is_none_or(|(now, then)| (now - then).abs() > interval)
    }

    fn search(&mut self, picture: &Picture<'_>) {
        let marked = match self.sought {
            Sought::At(corners) if self.boards.is_empty() => Some(Board::at(picture, corners)),
            Sought::Within(outline) if self.boards.is_empty() => {
                Some(Board::near(picture, outline))
            }
            _ => None,
        };
        if let Some(mut board) = marked {
            if board.is_seen() {
                board.calibrate(picture);
                if matches!(self.sought, Sought::Within(_)) {
                    board.name();
                }
                self.watch(board);
            }
            return;
        }

        let in_view = self.boards.iter().filter(|watched| watched.is_in_view);
        let mut found =
            board::find(picture, &in_view.map(|watched| watched.board.corners).collect::<Vec<_>>());
        let is_alone = self.boards.len() == 1;
        for watched in self.boards.iter_mut().filter(|watched| !watched.is_in_view) {
            watched.recover(&mut found, is_alone);
        }
        if matches!(self.sought, Sought::Anywhere) {
            // Until a move is seen, the one to follow is the largest that has pieces.
            let merit = |board: &Board| board.corners.area() * board.pieces().min(2.0);
            found.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
            found.iter_mut().for_each(Board::name);
            found.into_iter().for_each(|board| self.watch(board));
        }
    }

    fn watch(&mut self, board: Board) {
        let news = News::new(self.found);
        self.boards.push(Watched { board, is_in_view: true, news, untold: Vec::new() });
        self.found += 1;
    }

    /// Puts the board in play first, and forgets those that can no longer take over from it.
    fn choose(&mut self) {
        if let Some(rival) =
            (1..self.boards.len()).find(|&index| self.boards[index].outdoes(&self.boards[0]))
        {
            self.boards.swap(0, rival);
        }
        let mut is_first = true;
        self.boards.retain(|watched| std::mem::take(&mut is_first) || watched.is_in_view);
    }
}
