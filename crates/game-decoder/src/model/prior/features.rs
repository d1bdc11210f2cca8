//! What the prior notices about a move.

use board_core::{Bitboard, Color, Move, Piece, Placement, Position, Role, Rules, Square, attacks};

/// Where each group of weights begins. A group that is "by role" has pawn to king in order.
const DANGER_AHEAD: usize = 0; // By role, 3 each: see `danger`.
const DANGER_BEHIND: usize = DANGER_AHEAD + 18;
const SHAPE: usize = DANGER_BEHIND + 18; // By phase and role, 4 each: see `shape`.
const GAIN: usize = SHAPE + 48; // A capture that loses, trades, or wins 1-2, 3-4 or more.
const RECAPTURE: usize = GAIN + 5;
const CHECK: usize = RECAPTURE + 1; // From a safe square, and from another.
const THREAT: usize = CHECK + 2; // Against a dearer piece, and an undefended one.
const CASTLE: usize = THREAT + 2;
const PROMOTION: usize = CASTLE + 1; // To a queen, and to anything else.
const RETURN: usize = PROMOTION + 2;
const AGAIN: usize = RETURN + 1;
const WINS: usize = AGAIN + 1;
pub(super) const COUNT: usize = WINS + 1;

const VALUES: [i32; 6] = [1, 3, 3, 5, 9, 20];

/// A position, with what each side attacks.
pub(super) struct Scene<'a, R: Rules> {
    position: &'a Position<R>,
    /// The opponent's last move, and the mover's own before it.
    recent: [Option<Move>; 2],
    /// For each role, the squares that an enemy piece of less value attacks.
    by_cheaper: [Bitboard; 6],
    attacked: Bitboard,
    defended: Bitboard,
    defended_twice: Bitboard,
    is_endgame: bool,
}

impl<'a, R: Rules> Scene<'a, R> {
    #[inline(always)]
    pub(super) fn new(position: &'a Position<R>, recent: [Option<Move>; 2]) -> Self {
        let (placement, us) = (position.placement(), position.turn());
        let (mut by_cheaper, mut attacked) = ([Bitboard::EMPTY; 6], Bitboard::EMPTY);
        let (mut defended, mut defended_twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for role in Role::ALL {
            by_cheaper[role as usize] =
                if role == Role::Bishop { by_cheaper[Role::Knight as usize] } else { attacked };
            for square in placement.pieces(!us, role) {
                attacked |= attacks::of(Piece::new(!us, role), square, placement.occupied());
            }
            for square in placement.pieces(us, role) {
                let reach = attacks::of(Piece::new(us, role), square, placement.occupied());
                defended_twice |= defended & reach;
                defended |= reach;
            }
        }
        let is_endgame = (placement.occupied() & !placement.role(Role::Pawn)).len() <= 8;
        Self { position, recent, by_cheaper, attacked, defended, defended_twice, is_endgame }
    }

    /// 0 if a piece there is attacked but defended, 1 if undefended, 2 if a cheaper piece attacks it.
    #[inline(always)]
    fn danger(&self, role: Role, square: Square, defended: Bitboard) -> Option<usize> {
        let is_cheap = self.by_cheaper[role as usize].contains(square);
        self.attacked.contains(square).then_some(if is_cheap {
            2
        } else {
            usize::from(!defended.contains(square))
        })
    }

    /// Hands each feature of a move to `add`: its index and its value.
    #[inline(always)]
    pub(super) fn features(&self, mv: Move, mut add: impl FnMut(usize, f32)) {
        let (placement, Piece { color, role }, from, to) =
            (self.position.placement(), mv.piece(), mv.from(), mv.to());
        let mut has = |index: usize| add(index, 1.0);
        // The mover itself is one of those that attack its target, unless it is a pawn's push.
        let is_push = role == Role::Pawn && !mv.is_capture();
        let ahead =
            self.danger(role, to, if is_push { self.defended } else { self.defended_twice });
        if let Some(danger) = self.danger(role, from, self.defended) {
            has(DANGER_BEHIND + 3 * role as usize + danger);
        }
        if mv.is_capture() {
            let casualties = placement.casualties::<R>(mv);
            let risk = if R::ORTHODOX_CAPTURES && ahead.is_some() {
                VALUES[role as usize]
            } else {
                worth(&casualties, color)
            };
            has(GAIN
                + [0, 1, 3, 5]
                    .partition_point(|&least| least <= worth(&casualties, !color) - risk));
            if self.recent[0].is_some_and(|last| last.is_capture() && last.to() == to) {
                has(RECAPTURE);
            }
            if casualties.role(Role::King).any() {
                has(WINS);
            }
        } else if let Some(danger) = ahead {
            has(DANGER_AHEAD + 3 * role as usize + danger);
        }

        let is_safe = ahead.is_none_or(|danger| danger == 0);
        let targets =
            attacks::of(mv.piece(), to, placement.occupied() ^ from) & placement.color(!color);
        let (checks, targets) =
            ((targets & placement.role(Role::King)).any(), targets & !placement.role(Role::King));
        let is_dearer = |other: &Role| VALUES[*other as usize] > VALUES[role as usize];
        let own_last = self.recent[1].filter(|last| last.to() == from);
        for (index, applies) in [
            (CHECK + usize::from(!is_safe), checks),
            (
                THREAT,
                is_safe
                    && Role::ALL
                        .iter()
                        .any(|other| is_dearer(other) && (targets & placement.role(*other)).any()),
            ),
            (THREAT + 1, is_safe && (targets & !self.attacked).any()),
            (CASTLE, mv.castling_side().is_some()),
            (
                PROMOTION + usize::from(mv.promotion() != Some(Role::Queen)),
                mv.promotion().is_some(),
            ),
            (
                if own_last.is_some_and(|last| last.from() == to) { RETURN } else { AGAIN },
                own_last.is_some(),
            ),
        ] {
            if applies {
                has(index);
            }
        }
        let group = SHAPE + 4 * (6 * usize::from(self.is_endgame) + role as usize);
        for (index, value) in shape(color, from, to).into_iter().enumerate() {
            add(group + index, value);
        }
    }
}

fn worth(pieces: &Placement, color: Color) -> i32 {
    Role::ALL
        .into_iter()
        .map(|role| VALUES[role as usize] * pieces.pieces(color, role).len() as i32)
        .sum()
}

/// A constant; how far the piece advances; how far it nears the centre files; whether it develops.
#[inline(always)]
fn shape(color: Color, from: Square, to: Square) -> [f32; 4] {
    let height = |square: Square| color.relative(square.rank()).index() as f32;
    let edge = |square: Square| (square.file().index() as f32 - 3.5).abs();
    let develops = from.rank() == color.back_rank() && to.rank() != from.rank();
    [
        1.0,
        (height(to) - height(from)).clamp(-2.0, 2.0) / 2.0,
        (edge(from) - edge(to)) / 2.0,
        f32::from(develops),
    ]
}
