//! The rare steps from one frame to the next: second thoughts, takebacks, a board turned round,
//! illegal moves, and stretches that no legal play explains.

use std::sync::Arc;

use board_core::{Bitboard, Color, Position, Role, Rules, Square, State, Uci};

use super::beam::Origin;
use super::history::{Act, Cost, Line, Step, Trail};
use super::mismatch::Mismatch;
use super::noise::Memory;
use super::plies::Expansion;
use super::signal::CENTRE;
use super::tuning::{DEEPEST_TAKEBACK, EVEN_PRIOR, FURTHER_STEP, ILLEGAL_MOVE, TURN_ROUND};
use crate::exact::moves_to;
use crate::start::Starts;

impl<R: Rules> Origin<R> {
    /// Whether `act` is the last thing that happened, a few frames ago at most.
    fn goes_on(&self, act: Act) -> bool {
        let mut recent = self.earlier.iter().flat_map(|trail| trail.iter()).take(4);
        recent
            .find(|trail| trail.plies > 0 || trail.act != Act::Play)
            .is_some_and(|trail| trail.act == act && (act == Act::Amend || trail.plies == 0))
    }
}

impl<R: Rules> Expansion<'_, R> {
    fn errors_of(&self, origin: &Origin<R>, position: &Position<R>) -> Mismatch {
        Mismatch::new(&self.sights[origin.view.index()], position.placement())
    }

    /// The origin, gone back to an earlier point of its line.
    fn rewound(origin: &Origin<R>, line: &Arc<Line<R>>, act: Act, cost: Cost) -> Origin<R> {
        let touched = origin.line.position.placement().difference(line.position.placement());
        Origin { line: Arc::clone(line), act, cost, touched, ..origin.clone() }
    }

    /// The last move undone, so that the piece can go on to where it was bound.
    pub(super) fn amend(&mut self, origin: &Origin<R>) -> Option<usize> {
        let (mv, parent) = (origin.line.mv()?, origin.line.parent.as_ref()?);
        let king = parent.position.placement().pieces(mv.piece().color, Role::King);
        let may_castle = parent.position.castling_rights().contains(mv.from());
        let leaving = if may_castle { king | mv.to() } else { mv.to().into() };
        if (self.errors_of(origin, &origin.line.position).all() & leaving).is_empty() {
            return None;
        }
        let first = if origin.goes_on(Act::Amend) { FURTHER_STEP } else { self.noise.amend };
        Some(self.stay(Self::rewound(
            origin,
            parent,
            Act::Amend,
            origin.cost.plus(first, -origin.line.prior),
        )))
    }

    /// The earlier positions, up to `deepest` plies back, that fit the frame better.
    pub(super) fn take_back(&mut self, origin: &Origin<R>, deepest: usize) -> Vec<usize> {
        let first = if origin.goes_on(Act::Takeback) { FURTHER_STEP } else { self.noise.takeback };
        let (mut fewest, mut found) =
            (self.errors_of(origin, &origin.line.position).all().len(), Vec::new());
        // Going far back changes more squares than a move does.
        let deepest = deepest.min(if fewest > 2 { DEEPEST_TAKEBACK } else { 8 });
        for (line, depth) in origin.line.iter().skip(1).take(deepest).zip(0_u16..) {
            let wrong = self.errors_of(origin, &line.position).all().len();
            // A position that one legal move reaches is a repetition.
            let is_repeated = || {
                moves_to(&origin.line.position, line.position.placement())
                    .any(|(_, reached)| reached == line.position)
            };
            if (wrong < fewest || (depth < 2 && wrong <= fewest && wrong > 0))
                && (depth < 2 || !is_repeated())
            {
                fewest = fewest.min(wrong);
                let mut rewound = Self::rewound(origin, line, Act::Takeback, origin.cost);
                let refund = self.noise.most_refund(origin.memory.lifted & rewound.touched);
                // A move that is taken back is no worse for being a bad one.
                let excess = (origin.line.prior - EVEN_PRIOR).max(0.0);
                rewound.cost =
                    origin.cost.plus(first + f32::from(1 + depth).ln() * 1.5 - refund, -excess);
                found.push(rewound);
            }
        }
        found.into_iter().rev().take(3).map(|origin| self.stay(origin)).collect()
    }

    /// The origin seen from the other side, if that fits much better.
    pub(super) fn turn_round(&self, origin: &Origin<R>) -> Option<Origin<R>> {
        let turned = Origin {
            view: origin.view.turned_round(),
            cost: origin.cost.plus(TURN_ROUND, 0.0),
            memory: Memory::default(),
            ..origin.clone()
        };
        let wrong = |origin: &Origin<R>| self.errors_of(origin, &origin.line.position).all().len();
        (wrong(&turned) + 2 < wrong(origin)).then_some(turned)
    }

    /// Whether a line may be broken off: not before a pin, nor once its game is over.
    fn may_break(&self, line: &Line<R>) -> bool {
        (line.breaks > 0 || self.pins.unmet(line, 0) == 0)
            && line.position.state() == State::Ongoing
    }

    /// One piece carried to where it may not go, and play going on from there.
    pub(super) fn illegal_moves(&mut self, origin: &Origin<R>, starts: &Starts<R>) -> Vec<usize> {
        let (position, mut found) = (&origin.line.position, Vec::new());
        let errors = self.errors_of(origin, position);
        for (from, to) in
            errors.displacements(&self.sights[origin.view.index()], position.placement()).take(6)
        {
            if let Some(after) = carried(position, from, to, starts)
                && self.may_break(&origin.line)
            {
                let line = origin.line.then(Step::Break, after, self.frame, 0.0);
                let refund =
                    self.noise.most_refund(origin.memory.lifted & (Bitboard::from(from) | to));
                let is_reply = origin.line.step == Step::Break
                    && position.is_check()
                    && after.turn() == position.turn();
                let cost = if is_reply {
                    FURTHER_STEP + EVEN_PRIOR
                } else {
                    ILLEGAL_MOVE[usize::from(self.noise.is_quiet())]
                };
                let (cost, touched) =
                    (origin.cost.plus(cost - refund, 0.0), Bitboard::from(from) | to);
                found.push(self.stay(Origin {
                    line,
                    act: Act::Break,
                    cost,
                    touched,
                    ..origin.clone()
                }));
            }
        }
        found
    }

    /// The frame taken as it is, as the start of a set-up game, at `handicap` above the best other
    /// reading. So it wins only if the frames after it bear it out.
    pub(super) fn set_up(
        &mut self,
        starts: &Starts<R>,
        hints: Option<crate::evidence::Hints>,
        handicap: f32,
    ) {
        let Some(best) = self.beam.overall_best() else { return };
        let (cost, best_origin) =
            (best.cost.plus(handicap, 0.0), self.beam.origins[best.origin].clone());
        // The game is kept up to its last board that had nothing surprising on it.
        let is_sound = |trail: &&Arc<Trail<R>>| {
            self.noise.surprise(trail.errors.strays().len()) < 2.0 && trail.errors.all().len() < 24
        };
        let sound = best_origin
            .earlier
            .as_ref()
            .and_then(|trail| {
                trail.arcs().take(64).find(is_sound).or((trail.frame >= 64).then_some(trail))
            })
            .cloned();
        let view =
            sound.as_ref().map_or(starts.orientation.unwrap_or_default(), |trail| trail.view);
        let Some(&placement) = self.sights[view.index()].placement() else { return };
        if sound.as_ref().map_or(starts.given.is_some(), |trail| !self.may_break(&trail.line)) {
            return;
        }
        for position in
            Color::ALL.into_iter().filter_map(|turn| starts.set_up(&placement, turn, None, hints))
        {
            let line = match &sound {
                Some(trail) => trail.line.then(Step::Break, position, trail.frame + 1, 0.0),
                None => Line::start(position, self.frame),
            };
            let unhinted =
                f32::from(hints.map_or(Color::White, |hints| hints.turn) != position.turn()) * 0.1;
            let cost = cost.plus(unhinted - self.noise.floor(&placement), 0.0);
            self.stay(Origin {
                earlier: sound.clone(),
                line,
                view,
                act: Act::Break,
                plies: 0,
                cost,
                memory: Memory::default(),
                touched: Bitboard::FULL,
            });
        }
    }
}

/// The position after an illegal move. A king that goes to the centre is signalling instead.
fn carried<R: Rules>(
    position: &Position<R>,
    from: Square,
    to: Square,
    starts: &Starts<R>,
) -> Option<Position<R>> {
    let (mut placement, piece) = (*position.placement(), position.placement().get(from)?);
    if position.find_move(Uci::new(from, to)).is_ok()
        || (piece.role == Role::King && CENTRE.contains(to))
    {
        return None;
    }
    placement.clear(from.into());
    placement.set(to, piece);
    // No position has a king in check off its turn, so there the mover keeps the turn. The reply
    // is then a second break, and the set-up game begins once the position is valid again.
    let is_in_check = placement.checkers::<R>(piece.color).any();
    let mut setup =
        starts.setup(&placement, if is_in_check { piece.color } else { !piece.color }, None, None);
    setup.castling_rights &= position.castling_rights();
    setup.fullmove_number =
        position.fullmove_number().saturating_add(u32::from(piece.color == Color::Black));
    Position::new(setup).ok()
}
