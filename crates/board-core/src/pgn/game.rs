//! A game as it was read, and its replay.

use super::error::Spot;
use super::{Error, ErrorKind};
use crate::{
    Chess960, FenError, InvalidPosition, Position, Rules, San, Setup, Standard, accelerated,
};

#[derive(Clone, Debug)]
pub(super) struct Tag {
    pub(super) name: String,
    pub(super) value: String,
    pub(super) spot: Spot,
}

/// The tags and the main line of one game. Its moves are not yet known to be legal.
#[derive(Clone, Debug, Default)]
pub struct Game {
    pub(super) tags: Vec<Tag>,
    pub(super) moves: Vec<(Option<San>, Spot)>,
}

impl Game {
    /// The tags' names and values, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags.iter().map(|tag| (tag.name.as_str(), tag.value.as_str()))
    }

    /// The value of a tag, whatever the case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.find(name).map(|tag| tag.value.as_str())
    }

    fn find(&self, name: &str) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))
    }

    /// The main line. `None` is a null move.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Option<San>> {
        self.moves.iter().map(|(san, _)| *san)
    }

    /// Which of the `known` variants, given by their [`Rules::NAME`], this game is played by.
    ///
    /// The `Variant` tag decides, in any of its usual spellings. With no tag it is `default`,
    /// except that standard chess becomes Chess960 if the `FEN` tag's castling rights need that.
    pub fn variant(
        &self,
        known: &[&'static str],
        default: &'static str,
    ) -> Result<&'static str, Error> {
        let tag = self.find("Variant");
        let letters = tag.map_or("", |tag| &tag.value).chars().filter(|c| c.is_alphanumeric());
        let spelled = letters.collect::<String>().to_lowercase();
        let name = match spelled.as_str() {
            "" | "fromposition" => default,
            "chess" | "normal" | "classical" => "Standard",
            "fischerandom" | "fischerrandom" | "fischerrandomchess" | "wildfr" | "frc" | "960" => {
                "Chess960"
            }
            "atom" | "atomicchess" => "Atomic",
            other => other,
        };
        let needs_960 = |fen: &str| {
            fen.parse::<Position>().is_err() && fen.parse::<Position<Chess960>>().is_ok()
        };
        let is_960 =
            name.eq_ignore_ascii_case(Standard::NAME) && self.tag("FEN").is_some_and(needs_960);
        let name = if is_960 { "Chess960" } else { name };
        known.iter().copied().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let (spot, value) = tag.map_or((Spot::default(), name), |tag| (tag.spot, &tag.value));
            spot.error(ErrorKind::Variant(value.to_owned()))
        })
    }

    /// The position of the `FEN` tag, or else the initial position. Editors write castling rights and
    /// en passant squares that cannot be, which are [dropped](Game::dropped).
    pub fn start<R: Rules>(&self) -> Result<Position<R>, Error> {
        self.read_start(&mut Vec::new())
    }

    /// What [`Game::start`] leaves out of the `FEN` tag, each as the error that it would have been.
    pub fn dropped<R: Rules>(&self) -> Vec<Error> {
        let mut dropped = Vec::new();
        if self.read_start::<R>(&mut dropped).is_ok() { dropped } else { Vec::new() }
    }

    fn read_start<R: Rules>(&self, dropped: &mut Vec<Error>) -> Result<Position<R>, Error> {
        let Some(tag) = self.find("FEN").filter(|tag| !tag.value.trim().is_empty()) else {
            return Ok(Position::initial());
        };
        let located = |error: FenError| tag.spot.error(ErrorKind::Fen(error));
        // A line of EPD ends so.
        let fen = tag.value.trim_end_matches([';', ' ']);
        let mut setup: Setup = fen.parse().map_err(|error| located(FenError::Syntax(error)))?;
        loop {
            let invalid = match Position::new(setup) {
                Ok(position) => return Ok(position),
                Err(invalid) => invalid,
            };
            match invalid {
                InvalidPosition::CastlingRight(rook) | InvalidPosition::Chess960Right(rook)
                    if setup.castling_rights.contains(rook) =>
                {
                    setup.castling_rights ^= rook;
                }
                InvalidPosition::EnPassant(_) if setup.en_passant.is_some() => {
                    setup.en_passant = None
                }
                _ => return Err(located(invalid.into())),
            }
            dropped.push(located(invalid.into()));
        }
    }

    /// The start, and the position after each move. It ends with the first error.
    pub fn positions<R: Rules>(&self) -> impl Iterator<Item = Result<Position<R>, Error>> {
        let mut plies = 0..self.moves.len();
        std::iter::successors(Some(self.start::<R>()), move |before| {
            let mut position = *before.as_ref().ok()?;
            Some(self.play(plies.next()?, &mut position).map(|()| position))
        })
    }

    /// Shows the same positions to `visit`, and returns the last. This is faster.
    pub fn replay<R: Rules>(
        &self,
        mut visit: impl FnMut(&Position<R>),
    ) -> Result<Position<R>, Error> {
        let mut position = self.start()?;
        accelerated(
            #[inline(always)]
            move || {
                visit(&position);
                for index in 0..self.moves.len() {
                    self.play(index, &mut position)?;
                    visit(&position);
                }
                Ok(position)
            },
        )
    }

    #[inline(always)]
    fn play<R: Rules>(&self, index: usize, position: &mut Position<R>) -> Result<(), Error> {
        let (san, spot) = self.moves[index];
        let played = match san {
            Some(san) => position.play_san(san).map(drop),
            None => position.pass(),
        };
        played.map_err(|reason| spot.error(ErrorKind::Illegal { ply: index + 1, san, reason }))
    }
}
