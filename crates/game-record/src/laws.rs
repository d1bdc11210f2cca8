//! The draws of the Laws of Chess: those that a player may claim, and those that end a game at once.

use board_core::{Color, Draw, Outcome, Position, Rules};

use crate::material::{can_mate, is_locked};
use crate::{Game, with_rules};

/// A claim needs a position so many times, or so many plies with no capture or pawn move.
const CLAIM_TIMES: usize = 3;
const CLAIM_PLIES: u32 = 100;
/// With so many, the game is drawn unasked.
const DRAW_TIMES: usize = 5;
const DRAW_PLIES: u32 = 150;

/// The positions of a game with no gap among its moves, from its start.
struct Course<'a, R: Rules> {
    game: &'a Game,
    positions: Vec<Position<R>>,
}

impl<'a, R: Rules> Course<'a, R> {
    fn new(game: &'a Game) -> Option<Self> {
        let mut position = Position::<R>::new(game.start).ok()?;
        let mut positions = vec![position];
        for recorded in &game.moves {
            position.play_unchecked(recorded.mv);
            positions.push(position);
        }
        Some(Self { game, positions })
    }

    fn last(&self) -> &Position<R> {
        &self.positions[self.game.moves.len()]
    }

    /// The numbers of plies after which a position had stood, among the first `count` positions.
    fn times(&self, position: &Position<R>, count: usize) -> Vec<usize> {
        let reversible = position.halfmove_clock().min(DRAW_PLIES) as usize;
        let recent = count.saturating_sub(reversible + 1)..count;
        recent.filter(|&plies| self.positions[plies] == *position).collect()
    }

    /// The moment after so many plies, as a scoresheet names it.
    fn moment(&self, plies: usize) -> String {
        let last = plies.checked_sub(1).and_then(|index| self.game.plies_from(index).next());
        let is_after_gap = self.game.continues.is_some() || self.game.starts_late();
        let first = if is_after_gap { "at the gap" } else { "at the start" };
        last.map_or(first.to_owned(), |ply| format!("after {ply}"))
    }

    fn moments(&self, times: &[usize]) -> String {
        times.iter().map(|&plies| self.moment(plies)).collect::<Vec<_>>().join(", ")
    }

    /// Each legal move in SAN, with the position after it.
    fn next_moves(&self) -> Vec<(String, Position<R>)> {
        let play = |mv| {
            let mut next = *self.last();
            next.play_unchecked(mv);
            (self.last().san(mv).to_string(), next)
        };
        self.last().legal_moves().iter().map(play).collect()
    }

    fn repetition(&self) -> String {
        let count = self.positions.len();
        let side = self.last().turn();
        let times = self.times(self.last(), count);
        let moments = self.moments(&times);
        if times.len() >= CLAIM_TIMES {
            return format!("{side} may claim a repetition: this position stood {moments}.");
        }
        let mut declarations = Vec::new();
        for (san, next) in self.next_moves() {
            let times = self.times(&next, count);
            if times.len() + 1 >= CLAIM_TIMES {
                declarations.push(format!("{san}, whose position stood {}", self.moments(&times)));
            }
        }
        if !declarations.is_empty() {
            return format!(
                "{side} may claim a repetition by declaring {}.",
                declarations.join("; or ")
            );
        }
        let often = if times.len() == 1 { "once" } else { "twice" };
        format!("No claim of repetition holds: this position has stood {often}, {moments}.")
    }

    fn fifty_moves(&self) -> String {
        let side = self.last().turn();
        let quiet = self.last().halfmove_clock();
        let since = self.moment(self.game.moves.len().saturating_sub(quiet as usize));
        let fact =
            format!("the count began {since}, and stands at {quiet} of {CLAIM_PLIES} half-moves");
        if quiet >= CLAIM_PLIES {
            format!("{side} may claim fifty moves: {fact}.")
        } else if self.next_moves().iter().any(|(_, next)| next.halfmove_clock() >= CLAIM_PLIES) {
            format!(
                "{side} may claim fifty moves by declaring a move that is no capture or pawn move: {fact}."
            )
        } else {
            format!("No claim of fifty moves holds: {fact}.")
        }
    }

    fn drawn(&self) -> Option<(usize, String)> {
        for (plies, position) in self.positions.iter().enumerate() {
            let times = self.times(position, plies + 1);
            let is_dead = position.is_insufficient_material() || is_locked(position);
            if !is_dead && times.len() < DRAW_TIMES && position.halfmove_clock() < DRAW_PLIES {
                continue;
            }
            let reason = match position.outcome() {
                // A mate or a stalemate comes first.
                Some(outcome) if outcome != Outcome::Draw(Draw::InsufficientMaterial) => {
                    return None;
                }
                _ if is_dead => "it is a dead position, in which neither side can mate".to_owned(),
                _ if times.len() >= DRAW_TIMES => {
                    format!("it is the fifth repetition of the position {}", self.moment(times[0]))
                }
                _ => "75 moves have had no capture or pawn move".to_owned(),
            };
            return Some((plies, format!("the game is drawn {}: {reason}", self.moment(plies))));
        }
        None
    }
}

impl Game {
    /// The answers to a claim of repetition and to one of fifty moves, after the last move. Each is a
    /// sentence with the move numbers. They count only from the last gap.
    pub fn claims(&self) -> Vec<String> {
        let last = self.last_part();
        with_rules!(self.variant, R => Course::<R>::new(&last).map_or(Vec::new(), |course| {
            vec![course.repetition(), course.fifty_moves()]
        }))
    }

    /// After how many plies the Laws drew it with no claim, and why.
    pub(crate) fn drawn_by_law(&self) -> Option<(usize, String)> {
        with_rules!(self.variant, R => Course::<R>::new(self)?.drawn())
    }

    /// Whether a side could still mate after the last move.
    pub(crate) fn can_mate(&self, side: Color) -> bool {
        with_rules!(self.variant, R => Course::<R>::new(self).is_none_or(|course| can_mate(course.last(), side)))
    }
}

#[cfg(test)]
mod tests {
    use crate::{Game, Variant};

    fn game(fen: &str, moves: &str) -> Game {
        let text = format!("[FEN \"{fen}\"]\n\n{moves} *\n");
        Game::from_pgn(&text, Variant::Standard).remove(0).unwrap()
    }

    #[test]
    fn a_repetition_is_claimed_when_it_stands_or_by_declaring_it() {
        let answer = |moves: &str| game("", moves).claims().remove(0);
        assert_eq!(
            answer("Nf3 Nf6 Ng1 Ng8"),
            "No claim of repetition holds: this position has stood twice, at the start, after 2... Ng8."
        );
        assert_eq!(
            answer("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1"),
            "Black may claim a repetition by declaring Ng8, whose position stood at the start, after 2... Ng8."
        );
        assert!(
            answer(&"Nf3 Nf6 Ng1 Ng8 ".repeat(2)).starts_with("White may claim a repetition: ")
        );
        // After 1... e5 the kings could still castle.
        let walk = answer("e4 e5 Ke2 Ke7 Ke1 Ke8 Ke2 Ke7 Ke1 Ke8");
        assert!(walk.ends_with("has stood twice, after 3... Ke8, after 5... Ke8."));
    }

    #[test]
    fn fifty_moves_are_counted_in_half_moves() {
        let answer = |quiet: u32| {
            game(&format!("4k3/8/8/8/8/8/8/R3K3 w - - {quiet} 80"), "Ra2").claims().remove(1)
        };
        assert!(answer(97).starts_with("No claim"));
        assert!(answer(98).starts_with("Black may claim fifty moves by declaring"));
        assert!(answer(99).starts_with("Black may claim fifty moves: "));
    }

    #[test]
    fn some_draws_need_no_claim_but_a_mate_comes_first() {
        let drawn = |fen, moves: &str| game(fen, moves).drawn_by_law().map(|(plies, _)| plies);
        assert_eq!(drawn("", &"Nf3 Nf6 Ng1 Ng8 ".repeat(3)), None);
        assert_eq!(drawn("", &"Nf3 Nf6 Ng1 Ng8 ".repeat(5)), Some(16));
        assert_eq!(drawn("4k3/8/4K3/8/8/8/8/R7 w - - 149 99", "Ra2"), Some(1));
        assert_eq!(drawn("4k3/8/4K3/8/8/8/8/R7 w - - 149 99", "Ra8#"), None);
        assert_eq!(drawn("4k3/8/8/8/8/8/4r3/4KB2 w - - 0 50", "Kxe2 Ke7"), Some(1));
    }
}
