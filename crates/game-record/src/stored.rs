//! The form in which serde stores a game. Fields may be added, each with a default.
//!
//! A move is stored as UCI, which only a position makes a move again. So loading plays through the game,
//! and refuses one that is not legal.

use board_core::observation::Observation;
use board_core::{
    Bitboard, Castling, Color, Move, Piece, Placement, Position, Role, Rules, San, Setup, Uci,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::rival::{alone, rival};
use crate::{
    Doubt, Game, Gap, Moment, Note, NoteKind, RecordedMove, Score, Status, Variant, with_rules,
};

#[derive(Deserialize)]
#[serde(untagged, expecting = "a game")]
enum Stored {
    Whole(Box<StoredGame>),
    /// The form in which version 2 of the desk's journal keeps a game.
    Parts {
        first: Box<Game>,
        rest: Vec<Game>,
    },
}

#[derive(Deserialize, Serialize)]
struct StoredGame {
    number: u64,
    file: Option<String>,
    source: Option<String>,
    continues: Option<u64>,
    status: Status,
    variant: Variant,
    start: Setup,
    result: Option<Score>,
    moves: Vec<StoredMove>,
    /// With none, a broken game has the cause as its last note.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    gaps: Vec<Gap>,
    notes: Vec<StoredNote>,
    tags: Vec<(String, String)>,
    earlier_plies: usize,
    #[serde(default)]
    is_result_decided: bool,
    #[serde(default)]
    first_board: u64,
    began: Option<f64>,
    clock_started: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_clock_estimated: bool,
}

#[derive(Deserialize, Serialize)]
struct StoredMove {
    mv: Uci,
    board: u64,
    millis: Option<u32>,
    inferred: bool,
    certain: bool,
    probability: Option<f32>,
    #[serde(default)]
    decided: bool,
    detail: Option<StoredDetail>,
}

#[derive(Default, Deserialize, Serialize)]
struct StoredDetail {
    alternatives: Vec<Uci>,
    sans: Vec<San>,
    clock: Option<u32>,
    #[serde(default)]
    doubts: Vec<StoredDoubt>,
    /// Of each doubt. With none they count as equals.
    #[serde(default)]
    odds: Vec<f32>,
    /// A file, and the seconds into it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at: Option<(String, Option<f64>)>,
    observed: Option<Observation>,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum StoredDoubt {
    OtherMove(Uci, San),
    NotPlayed,
    WentOn(Uci, San),
    Unseen,
}

#[derive(Deserialize, Serialize)]
struct StoredNote {
    kind: NoteKind,
    board: u64,
    ply: usize,
    moves: Vec<Uci>,
    text: String,
    observed: Option<Observation>,
}

fn uci(mv: Move) -> Uci {
    mv.uci(Castling::Classical)
}

impl From<&RecordedMove> for StoredMove {
    fn from(recorded: &RecordedMove) -> Self {
        let doubt = |doubt: &Doubt| match *doubt {
            Doubt::OtherMove(mv, san) => StoredDoubt::OtherMove(uci(mv), san),
            Doubt::NotPlayed => StoredDoubt::NotPlayed,
            Doubt::Unseen => StoredDoubt::Unseen,
            Doubt::WentOn(mv, san) => StoredDoubt::WentOn(uci(mv), san),
        };
        let detail = StoredDetail {
            alternatives: recorded.alternatives().iter().copied().map(uci).collect(),
            sans: recorded.alternative_sans().to_vec(),
            clock: recorded.clock(),
            doubts: recorded.doubts().iter().map(doubt).collect(),
            odds: recorded.rivals().into_iter().map(|(_, odds)| odds as f32).collect(),
            at: recorded.at().map(|at| (at.file.to_string(), at.seconds)),
            observed: recorded.observed().cloned(),
        };
        Self {
            mv: uci(recorded.mv),
            board: recorded.board,
            millis: recorded.millis,
            inferred: recorded.inferred,
            certain: recorded.is_certain(),
            probability: Some(recorded.probability),
            decided: recorded.decided,
            detail: recorded.detail.is_some().then_some(detail),
        }
    }
}

impl From<&Note> for StoredNote {
    fn from(note: &Note) -> Self {
        let Note { kind, board, ply, moves, text, observed } = note.clone();
        Self { kind, board, ply, moves: moves.into_iter().map(uci).collect(), text, observed }
    }
}

impl Serialize for RecordedMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredMove::from(self).serialize(serializer)
    }
}

impl Serialize for Note {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredNote::from(self).serialize(serializer)
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredGame {
            number: self.number,
            file: self.file.clone(),
            source: self.source.clone(),
            continues: self.continues,
            status: self.status,
            variant: self.variant,
            start: self.start,
            result: self.result,
            moves: self.moves.iter().map(StoredMove::from).collect(),
            gaps: self.gaps.clone(),
            notes: self.notes.iter().map(StoredNote::from).collect(),
            tags: self.tags.clone(),
            earlier_plies: self.earlier_plies,
            is_result_decided: self.is_result_decided,
            first_board: self.first_board,
            began: self.start_time,
            clock_started: self.clock_started,
            is_clock_estimated: self.is_clock_estimated,
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Stored::deserialize(deserializer)? {
            Stored::Whole(stored) => {
                with_rules!(stored.variant, R => stored.load::<R>()).map_err(de::Error::custom)
            }
            Stored::Parts { first, rest } => Self::joined([*first].into_iter().chain(rest))
                .ok_or_else(|| de::Error::custom("a game has no part")),
        }
    }
}

impl StoredGame {
    fn load<R: Rules>(self) -> Result<Game, String> {
        let valid = |setup| Position::<R>::new(setup).map_err(|invalid| invalid.to_string());
        let mut position = valid(self.start)?;
        let gaps = self.gaps;
        if !gaps.is_sorted_by_key(|gap| gap.ply)
            || gaps.iter().any(|gap| gap.ply > self.moves.len())
        {
            return Err("its gaps are out of place".to_owned());
        }
        let mut moves = Vec::new();
        for (ply, stored) in (1..).zip(self.moves) {
            for gap in gaps.iter().filter(|gap| gap.ply + 1 == ply) {
                position = valid(gap.resumption.ok_or("a move follows its last gap")?.position)?;
            }
            let mv = position.find_move(stored.mv);
            let mv =
                mv.map_err(|reason| format!("ply {ply}, {}, is illegal: {reason}", stored.mv))?;
            moves.push(stored.load(mv, &self.start.placement));
            position.play_unchecked(mv);
        }
        let mut game = Game {
            number: self.number,
            file: self.file,
            source: self.source,
            continues: self.continues,
            status: self.status,
            result: self.result,
            moves,
            gaps,
            tags: self.tags,
            earlier_plies: self.earlier_plies,
            is_result_decided: self.is_result_decided,
            first_board: self.first_board,
            start_time: self.began,
            clock_started: self.clock_started,
            is_clock_estimated: self.is_clock_estimated,
            ..Game::new(self.variant, self.start)
        };
        let mut positions: Vec<_> = game.plies().map(|ply| ply.before).collect();
        positions.push(game.last_position());
        game.notes = self.notes.into_iter().map(|note| note.load::<R>(&positions)).collect();
        if game.status == Status::Broken && game.gaps.is_empty() {
            game.find_break();
        }
        Ok(game)
    }
}

impl StoredMove {
    fn load(self, mv: Move, start: &Placement) -> RecordedMove {
        let mut recorded = RecordedMove::new(mv, self.board, None, None);
        recorded.millis = self.millis;
        recorded.inferred = self.inferred;
        recorded.decided = self.decided;
        let mut detail = self.detail.unwrap_or_default();
        // Version 1 has alternatives in place of doubts, and no probability: they count as equals.
        if detail.doubts.is_empty() {
            let others = detail.alternatives.into_iter().zip(detail.sans);
            detail.doubts = others.map(|(uci, san)| StoredDoubt::OtherMove(uci, san)).collect();
        }
        let equal_share =
            if self.certain { 1.0 } else { 1.0 / (1 + detail.doubts.len().max(1)) as f32 };
        recorded.set_probability(self.probability.unwrap_or(equal_share).clamp(0.0, 1.0).into());

        let side = mv.piece().color;
        let odds_against = 1.0 / recorded.probability().max(f64::from(f32::EPSILON)) - 1.0;
        let equal_odds = odds_against / detail.doubts.len().max(1) as f64;
        let odds = detail.odds.into_iter().map(f64::from).chain(std::iter::repeat(equal_odds));
        let doubts = detail.doubts.into_iter().map(|doubt| match doubt {
            StoredDoubt::Unseen => Some(Doubt::Unseen),
            StoredDoubt::OtherMove(uci, san) => {
                Some(Doubt::OtherMove(rival(uci, san, side, start)?, san))
            }
            StoredDoubt::NotPlayed => Some(Doubt::NotPlayed),
            StoredDoubt::WentOn(uci, san) => {
                Some(Doubt::WentOn(rival(uci, san, !side, start)?, san))
            }
        });
        recorded.set_rivals(
            doubts.zip(odds).filter_map(|(doubt, odds)| Some((doubt?, odds))).collect(),
        );
        if let Some(seconds) = detail.clock {
            recorded.set_clock(seconds);
        }
        if let Some((file, seconds)) = detail.at {
            recorded.set_at(Moment::new(file.into(), seconds));
        }
        if let Some(board) = detail.observed {
            recorded.set_observed(board);
        }
        recorded
    }
}

impl StoredNote {
    fn load<R: Rules>(self, positions: &[Setup]) -> Note {
        let ply = self.ply.min(positions.len().saturating_sub(1));
        let mut pieces = positions.get(ply).map_or(Placement::INITIAL, |setup| setup.placement);
        let mut moves = Vec::new();
        for uci in self.moves {
            // Moves that were taken back may follow on from others that the note does not hold.
            let guess = || {
                let is_promotion = uci.promotion.is_some();
                let side =
                    if (Bitboard::from(uci.to) & Placement::INITIAL.color(Color::White)).any() {
                        Color::Black
                    } else {
                        Color::White
                    };
                let roles =
                    if is_promotion { [Role::Pawn; 2] } else { [Role::Queen, Role::Knight] };
                let is_capture = is_promotion && uci.from.file() != uci.to.file();
                roles.into_iter().find_map(|role| alone(uci, Piece::new(side, role), is_capture))
            };
            match pieces.find_move(uci, R::CASTLING) {
                Ok(mv) => {
                    pieces.apply::<R>(mv);
                    moves.push(mv);
                }
                Err(_) => moves.extend(guess()),
            }
        }
        Note { moves, observed: self.observed, ..Note::new(self.kind, self.board, ply, self.text) }
    }
}
