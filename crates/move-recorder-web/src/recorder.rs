//! The games of one sitting: some videos or photographs, a camera's pictures or a log.

use move_recorder::board_core::Square;
use move_recorder::board_vision::{Adaptation, Sighting};
use move_recorder::review::sentence;
use move_recorder::{Event, Options, Parser, ReadError, ReadOptions, Session, Verdict};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::{Board, Place};
use crate::diagram::Diagram;
use crate::eye::Outline;
use crate::refusal;
use crate::view::{Hidden, View, Wishes};

/// Only so many of a log's errors are listed.
const MOST_ERRORS: usize = 10;

/// What a correction came to. The browser stores it.
#[derive(Debug, Deserialize, Serialize, Tsify)]
pub struct Decision(#[tsify(type = "{ verdict: unknown }")] move_recorder::Decision);

/// Boards and decisions go in, and what the page shows comes out.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Recorder {
    session: Session,
    latest: Option<Sighting>,
    hidden: Hidden,
    log: Parser,
    errors: Vec<String>,
    error_count: usize,
}

#[wasm_bindgen]
impl Recorder {
    /// A recorder whose first game may `start` from a FEN. If it `is_live`, a result ends the game at the
    /// latest board. Otherwise a result belongs to the whole game, however much of it has been read.
    #[wasm_bindgen(constructor)]
    pub fn new(start: Option<String>, is_live: bool) -> Result<Self, JsError> {
        let mut options = Options::repairing();
        options.start = start.map(|fen| fen.parse()).transpose().map_err(refusal)?;
        let mut session = Session::new(options).map_err(refusal)?;
        session.set_live(is_live);
        let log = Parser::new(&ReadOptions::default());
        Ok(Self {
            session,
            latest: None,
            hidden: Hidden::new(),
            log,
            errors: Vec::new(),
            error_count: 0,
        })
    }

    /// Records a board that an eye has given, now or before a reload.
    pub fn add(&mut self, board: Ts<Board>, place: Option<Ts<Place>>) -> Result<(), JsError> {
        let board = board.to_rust()?;
        if let Some(sighting) = &board.sighting {
            self.hidden.insert(board.number, sighting.hidden().len());
            self.latest = Some(sighting.clone());
        }
        board.give_to(&mut self.session, place.as_ref().map(Ts::to_rust).transpose()?);
        Ok(())
    }

    /// Records the next bytes of a log. No bytes are its end.
    pub fn read(&mut self, bytes: &[u8]) {
        let sink = |item: Result<&Event, ReadError>| {
            if let Err(error) = self.session.read(item) {
                self.error_count += 1;
                if self.errors.len() < MOST_ERRORS {
                    self.errors.push(sentence(&error.to_string()));
                }
            }
        };
        if bytes.is_empty() { self.log.finish(sink) } else { self.log.feed(bytes, sink) }
    }

    /// Ends the games.
    pub fn close(&mut self) {
        self.session.close();
    }

    /// The decision that a `--fix` comes to. It is not yet made.
    pub fn consider(&mut self, fix: &str) -> Result<Ts<Decision>, JsError> {
        let correction = fix.parse().map_err(refusal)?;
        let decision = self.session.decision(&correction).map_err(|no| refusal(no.reason))?;
        Ok(Decision(decision).into_ts()?)
    }

    /// Lets these decisions stand, in this order, and no others.
    pub fn decide(&mut self, decisions: Vec<Ts<Decision>>) -> Result<(), JsError> {
        let wanted = decisions.iter().map(|decision| Ok(decision.to_rust()?.0));
        let wanted = wanted.collect::<Result<Vec<_>, JsError>>()?;
        // Each change has the pictures read again, so what stands already is left alone.
        let unwanted = self.session.decisions().filter(|standing| !wanted.contains(standing));
        for decision in unwanted.cloned().collect::<Vec<_>>() {
            self.session.undo(&decision);
        }
        let same = self.session.decisions().zip(&wanted).take_while(|(a, b)| a == b).count();
        wanted.into_iter().skip(same).for_each(|decision| self.session.decide(decision));
        Ok(())
    }

    /// The index of the step of a game that the moves of a decision lead to, if it has moves.
    #[wasm_bindgen(js_name = stepAfter)]
    pub fn step_after(
        &mut self,
        game: u32,
        decision: Ts<Decision>,
    ) -> Result<Option<usize>, JsError> {
        let Verdict::Play(play) = decision.to_rust()?.0.verdict else { return Ok(None) };
        self.session.updates();
        let stops = self.session.game(game.into()).map(|game| game.stops()).unwrap_or_default();
        let alike = stops.iter().enumerate().filter(|(_, stop)| {
            stop.position.placement == play.position.placement
                && stop.position.turn == play.position.turn
        });
        // Of repetitions, it is the last that the game came to before it left the position.
        let before = alike.clone().rfind(|(_, stop)| stop.board < play.snapshot);
        let from = before.or(alike.clone().next_back());
        Ok(from.map(|(index, _)| index + play.skipped as usize + play.moves.len()))
    }

    /// What the page shows.
    pub fn view(&mut self, wishes: Ts<Wishes>) -> Result<Ts<View>, JsError> {
        self.session.updates();
        let view = View::new(&self.session, &wishes.to_rust()?, &self.hidden, self.problems());
        Ok(view.map_err(refusal)?.into_ts()?)
    }

    /// The position in the latest picture, going by that picture alone.
    pub fn position(&self) -> Result<Option<Ts<Diagram>>, JsError> {
        let guess = self.latest.as_ref().map(|sighting| sighting.guess(&Adaptation::default()));
        Ok(guess.map(|guess| Diagram::new(guess.setup(), guess.unsure).into_ts()).transpose()?)
    }

    /// Where some squares of a game are in the photograph of one of its boards, which has these `corners`.
    pub fn locate(
        &self,
        game: u32,
        board: u32,
        corners: Ts<Outline>,
        squares: Vec<String>,
    ) -> Result<Vec<Ts<Outline>>, JsError> {
        let corners = corners.to_rust()?.corners(Outline::ANY_SIZE)?;
        let orientation = self.session.orientation(game.into(), board.into()).unwrap_or_default();
        let outline = |name: &String| {
            let square = orientation.written(name.parse::<Square>().map_err(refusal)?);
            let (file, rank) = (square.file().index() as f32, square.rank().index() as f32);
            let round = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
            let points = round.map(|(right, up)| corners.locate(file + right, rank + up));
            Ok(Outline::new(points, Outline::ANY_SIZE).into_ts()?)
        };
        squares.iter().map(outline).collect()
    }
}

impl Recorder {
    /// What is wrong that belongs to no game.
    fn problems(&self) -> Vec<String> {
        let mut problems = self.errors.clone();
        if self.error_count > MOST_ERRORS {
            problems.push(format!("The log has {} errors in all.", self.error_count));
        }
        let unmatched = self.session.unmatched();
        problems.extend(unmatched.iter().map(|refusal| sentence(&refusal.to_string())));
        problems
    }
}
