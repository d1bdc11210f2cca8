//! How well some costs record known sittings.

use std::fmt;
use std::time::{Duration, Instant};

use move_recorder::board_core::Castling;
use move_recorder::{Costs, Game, Options, RecordedMove, Recorder};

use super::sittings::{Sitting, TrueGame};

/// Beside 1 for a wrong game, what it costs that nothing warns of it, that a game needs a look, that a
/// game was made up, and each nat by which a probability misses the truth.
const SILENT: f64 = 1.5;
const DOUBTED: f64 = 0.1;
const PHANTOM: f64 = 1.0;
const SURPRISE: f64 = 0.05;
/// No move is taken to be surer than this, or the few that are wrong would be all that counts.
const SUREST: f64 = 0.999;

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    games: u32,
    exact: u32,
    silent: u32,
    doubted: u32,
    phantoms: u32,
    /// The moves that are wrong, and how many the probabilities say are.
    pub(super) wrong: u32,
    pub(super) expected: f64,
    surprise: f64,
    time: Duration,
}

/// A game with its broken parts joined.
struct Joined {
    moves: Vec<RecordedMove>,
    ucis: Vec<String>,
    breaks: Vec<usize>,
    result: Option<String>,
}

fn join(game: &Game) -> Joined {
    let uci = |recorded: &RecordedMove| recorded.mv().uci(Castling::Classical).to_string();
    Joined {
        moves: game.moves.clone(),
        ucis: game.moves.iter().map(uci).collect(),
        breaks: game.breaks().map(|gap| gap.ply).collect(),
        result: game.result.map(|result| result.to_string()),
    }
}

/// Which of some moves are in the true game, in order.
fn right_moves(found: &[String], truth: &[String]) -> Vec<bool> {
    let mut are_right = vec![false; found.len()];
    for step in similar::capture_diff_slices(similar::Algorithm::Myers, truth, found) {
        if step.tag() == similar::DiffTag::Equal {
            are_right[step.new_range()].fill(true);
        }
    }
    are_right
}

impl Tally {
    pub(super) fn of(sitting: &Sitting, costs: Costs) -> Self {
        let began = Instant::now();
        let mut options = Options::repairing();
        options.costs = costs;
        let mut recorder = Recorder::new(options).expect("the usual start is valid");
        sitting.events.iter().for_each(|event| recorder.handle(event));
        let found = recorder.finish();
        let mut tally = Self { time: began.elapsed(), ..Self::default() };

        let mut games: Vec<_> =
            found.iter().map(join).filter(|game| !game.moves.is_empty()).collect();
        for truth in &sitting.games {
            let right = |game: &Joined| {
                right_moves(&game.ucis, &truth.moves).into_iter().filter(|&is| is).count()
            };
            let nearest = games
                .iter()
                .map(right)
                .enumerate()
                .max_by_key(|&(index, right)| (right, usize::MAX - index));
            tally.games += 1;
            match nearest {
                Some((index, right)) if 2 * right >= truth.moves.len() => {
                    tally.judge(&games.remove(index), truth)
                }
                _ => tally.silent += 1,
            }
        }
        tally.phantoms = games.len() as u32;
        tally
    }

    fn judge(&mut self, game: &Joined, truth: &TrueGame) {
        for (recorded, is_right) in game.moves.iter().zip(right_moves(&game.ucis, &truth.moves)) {
            let probability = recorded.probability();
            self.wrong += u32::from(!is_right);
            self.expected += 1.0 - probability;
            self.surprise -= if is_right {
                probability.max(1.0 - SUREST)
            } else {
                1.0 - probability.min(SUREST)
            }
            .ln();
        }
        self.doubted += u32::from(game.moves.iter().any(|recorded| !recorded.is_certain()));
        let has_result = truth.signalled.is_none() || truth.signalled == game.result;
        if game.ucis == truth.moves && game.breaks == truth.breaks && has_result {
            self.exact += 1;
            return;
        }
        let first =
            game.ucis.iter().zip(&truth.moves).take_while(|(ours, theirs)| ours == theirs).count();
        let mut near = game.moves.iter().take(first + 3).skip(first.saturating_sub(2));
        let is_near_a_break = game.breaks.iter().any(|at| at.abs_diff(first) <= 2);
        self.silent += u32::from(near.all(RecordedMove::is_certain) && !is_near_a_break);
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            exact: self.exact + other.exact,
            silent: self.silent + other.silent,
            doubted: self.doubted + other.doubted,
            phantoms: self.phantoms + other.phantoms,
            wrong: self.wrong + other.wrong,
            expected: self.expected + other.expected,
            surprise: self.surprise + other.surprise,
            time: self.time + other.time,
        }
    }

    /// What the fit makes small.
    pub(super) fn loss(&self) -> f64 {
        f64::from(self.games - self.exact)
            + SILENT * f64::from(self.silent)
            + DOUBTED * f64::from(self.doubted)
            + PHANTOM * f64::from(self.phantoms)
            + SURPRISE * self.surprise
    }
}

/// The head of a table whose rows are a name and a [`Tally`].
pub(super) const HEAD: &str = "| set | games | exact % | silent % | doubted % | wrong moves | expected | ms a game |\n|---|---|---|---|---|---|---|---|";

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = f64::from(self.games.max(1));
        let [exact, silent, doubted] =
            [self.exact, self.silent, self.doubted].map(|count| 100.0 * f64::from(count) / games);
        let Self { games: count, wrong, expected, .. } = self;
        let millis = 1e3 * self.time.as_secs_f64() / games;
        write!(
            f,
            "{count} | {exact:.1} | {silent:.1} | {doubted:.1} | {wrong} | {expected:.0} | {millis:.0} |"
        )
    }
}
