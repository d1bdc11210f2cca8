//! Exact recording: each board is one legal move from the last, or an error.

mod derive;

use board_core::{Placement, Position, Rules};
use game_decoder::first_board::{self, Candidate, moves_to};
use game_decoder::{Played, Starts, Track};

use crate::{
    Doubt, Fault, FaultKind, Game, Gap, GapKind, MAX_PLIES, Observation, Options, Orientation,
    RecordedMove, Score,
};

/// After this many different boards, the likeliest reading of the first is taken.
const MOST_OPENING_BOARDS: usize = 12;

#[derive(Clone)]
pub(crate) struct Exact<R: Rules> {
    starts: Starts<R>,
    state: State<R>,
    finished: Vec<Game>,
}

#[derive(Clone)]
enum State<R: Rules> {
    /// Any board starts a game.
    Waiting,
    /// The boards so far can be read in several ways.
    Opening(Vec<Candidate<R>>, Vec<Observation>),
    Playing(Box<Play<R>>),
    /// After an error, only the pieces set up anew start a game.
    Skipping,
}

#[derive(Clone)]
struct Play<R: Rules> {
    game: Game,
    position: Position<R>,
    view: Orientation,
    last_board: Option<u64>,
}

impl<R: Rules> Play<R> {
    /// Records the move that leads to `next`, and says whether the board is explained.
    #[inline(always)]
    fn advance(&mut self, next: &Placement, board: &Observation) -> bool {
        match derive::play_plain(&mut self.position, next) {
            Some(mv) => self.game.moves.push(RecordedMove::new(
                mv,
                board.number,
                board.time,
                self.game.start_time,
            )),
            None if next == self.position.placement() || self.search(next, board) => {}
            None => return false,
        }
        self.last_board = Some(board.number);
        true
    }

    /// Records a move that its squares do not name, with any others that leave the same board.
    #[cold]
    fn search(&mut self, next: &Placement, board: &Observation) -> bool {
        // No move adds a piece, as setting up the next game does.
        if next.occupied().len() > self.position.placement().occupied().len() {
            return false;
        }
        let mut moves = moves_to(&self.position, next);
        let Some((mv, reached)) = moves.next() else { return false };
        let mut recorded = RecordedMove::new(mv, board.number, board.time, self.game.start_time);
        let twins = moves.map(|(twin, _)| (Doubt::OtherMove(twin, self.position.san(twin)), 1.0));
        let twins: Vec<_> = twins.collect();
        if !twins.is_empty() {
            recorded.weigh(self.position.san(mv), twins);
        }
        self.game.moves.push(recorded);
        self.position = reached;
        true
    }

    fn into_game(self) -> Game {
        Game { result: Score::of(&self.position), ..self.game }
    }
}

impl<R: Rules> Exact<R> {
    pub(crate) fn new(options: &Options) -> Self {
        Self { starts: options.starts(), state: State::Waiting, finished: Vec::new() }
    }

    fn take(&mut self, board: &Observation) {
        match &mut self.state {
            State::Playing(play) => {
                let turned;
                let seen = if play.view == Orientation::WHITE {
                    &board.cells
                } else {
                    turned = play.view.correct(&board.cells);
                    &turned
                };
                if play.game.moves.len() >= MAX_PLIES
                    || !seen.placement().is_some_and(|next| play.advance(next, board))
                {
                    self.end_at(board);
                }
            }
            _ => self.take_between_games(board),
        }
    }

    #[cold]
    fn take_between_games(&mut self, board: &Observation) {
        match &mut self.state {
            State::Opening(candidates, boards) => {
                if boards.last().is_some_and(|last| last.cells == board.cells) {
                    return;
                }
                boards.push(board.clone());
                let (best, explains_all) = first_board::best(candidates, boards);
                if best.len() <= 1 || !explains_all || boards.len() > MOST_OPENING_BOARDS {
                    self.settle();
                }
            }
            State::Skipping if first_board::new_games(&self.starts, board).is_empty() => {}
            _ => self.begin(board),
        }
    }

    fn begin(&mut self, board: &Observation) {
        let candidates = board
            .cells
            .placement()
            .ok_or(FaultKind::Vague)
            .and_then(|_| first_board::candidates(&self.starts, board));
        match candidates {
            Ok(candidates) => {
                let is_settled = candidates.len() == 1;
                self.state = State::Opening(candidates, vec![board.clone()]);
                if is_settled {
                    self.settle();
                }
            }
            Err(kind) => {
                let mut game = Game::new(self.starts.variant, Position::<R>::initial().setup());
                let place =
                    kind.square().map_or(board_log::bookmark::place(board.bookmark), |square| {
                        board_log::bookmark::place_of(board.bookmark, square)
                    });
                let fault = Fault { kind, board: board.number, previous: None, place };
                game.gaps.push(Gap::of_fault(fault, 0, board.cells));
                self.finished.push(game);
                self.state = State::Skipping;
            }
        }
    }

    /// Takes the likeliest reading of an opening, and plays its boards.
    fn settle(&mut self) {
        let State::Opening(candidates, boards) = &mut self.state else { return };
        let boards = std::mem::take(boards);
        let (best, _) = first_board::best(candidates, &boards);
        let (Some(&Candidate { view, start }), Some(first)) = (best.first(), boards.first()) else {
            return;
        };
        let mut game = Game::new(self.starts.variant, start.setup());
        game.notes = self.starts.notes(&start, view, first.number);
        game.first_board = first.number;
        game.start_time = first.time;
        game.moves.reserve(128);
        self.state =
            State::Playing(Box::new(Play { game, position: start, view, last_board: None }));
        boards.iter().for_each(|board| self.take(board));

        // In atomic chess either side may have made a first capture.
        if let (State::Playing(play), Some(second)) = (&mut self.state, boards.get(1))
            && let Some(recorded) = play.game.moves.first_mut()
        {
            let mut twins: Vec<_> = recorded.doubts().iter().map(|&doubt| (doubt, 1.0)).collect();
            let next = view.correct(&second.cells).pieces;
            for rival in
                best.iter().filter(|rival| rival.view == view && rival.start.turn() != start.turn())
            {
                let moves = moves_to(&rival.start, &next);
                twins.extend(moves.map(|(mv, _)| (Doubt::OtherMove(mv, rival.start.san(mv)), 1.0)));
            }
            recorded.weigh(start.san(recorded.mv), twins);
        }
    }

    /// Ends the game at a board that no move explains: the start of the next, or an error.
    #[cold]
    fn end_at(&mut self, board: &Observation) {
        let State::Playing(mut play) = std::mem::replace(&mut self.state, State::Skipping) else {
            return;
        };
        if play.last_board.is_some() && !first_board::new_games(&self.starts, board).is_empty() {
            self.finished.push(play.into_game());
            return self.begin(board);
        }
        let seen = play.view.correct(&board.cells);
        let kind = match seen.placement() {
            Some(_) if play.game.moves.len() >= MAX_PLIES => FaultKind::TooLong,
            Some(next) => FaultKind::diagnose(&play.position, next),
            None => FaultKind::Vague,
        };
        let place = kind.square().map_or(board_log::bookmark::place(board.bookmark), |square| {
            board_log::bookmark::place_of(board.bookmark, play.view.written(square))
        });
        let fault = Fault { kind, board: board.number, previous: play.last_board, place };
        play.game.gaps.push(Gap::of_fault(fault, play.game.moves.len(), seen));
        self.finished.push(play.game);
    }
}

impl<R: Rules> Track for Exact<R> {
    #[inline]
    fn push(&mut self, board: &Observation) -> bool {
        self.take(board);
        !self.finished.is_empty()
    }

    fn lose_board(&mut self) {
        self.settle();
        if let State::Playing(play) = std::mem::replace(&mut self.state, State::Skipping) {
            let board = play.last_board.map_or(0, |last| last + 1);
            let mut game = play.into_game();
            let text = "the board cannot be read".to_owned();
            game.gaps.push(Gap::new(GapKind::Unexplained, game.moves.len(), board, text));
            self.finished.push(game);
        }
    }

    fn close(&mut self) {
        self.settle();
        if let State::Playing(play) = std::mem::replace(&mut self.state, State::Waiting) {
            self.finished.push(play.into_game());
        }
    }

    fn take_finished(&mut self) -> Vec<Played> {
        self.finished.drain(..).map(|game| Played { id: 0, game }).collect()
    }

    fn current(&mut self, _stood: Option<f64>, _only_news: bool) -> Option<Vec<Played>> {
        let mut ended = self.clone();
        ended.close();
        Some(ended.take_finished())
    }

    fn instalment(&mut self) -> Option<Game> {
        let State::Playing(play) = &mut self.state else { return None };
        let earlier_plies = play.game.earlier_plies + play.game.moves.len();
        let rest = Game {
            earlier_plies,
            first_board: play.game.first_board,
            start_time: play.game.start_time,
            ..Game::new(play.game.variant, play.position.setup())
        };
        (!play.game.moves.is_empty()).then(|| std::mem::replace(&mut play.game, rest))
    }
}
