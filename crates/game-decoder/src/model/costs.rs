//! The numbers of the model that are fitted to sittings whose games are known.

macro_rules! costs {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// What repair charges for each thing that may happen at a board, as -ln of its probability.
        ///
        /// The default is what `cargo xtask fit` found. The names may change in any release.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Costs {
            $($(#[$doc])* pub(crate) $name: f32,)*
        }

        impl Costs {
            /// Each number with its name. All must be above 0.
            pub fn named(&mut self) -> Vec<(&'static str, &mut f32)> {
                vec![$((stringify!($name), &mut self.$name)),*]
            }
        }
    };
}

costs! {
    /// The share of its first cost at which a disagreement goes on costing, by the logarithm of its time.
    standing_share,
    /// The most of that for a piece that is missed.
    standing_miss,
    /// The most of that for a stray piece.
    standing_stray,
    /// The most of that for a piece that is named wrongly, which is most often a habit.
    standing_misnamed,
    /// However long a piece has been missed or stray, each frame charges this share of the young rate.
    standing_floor,
    /// A disagreement that stands for t seconds costs its rate times ln(1 + t / this). One that comes back
    /// within about so long is the same one flickering.
    glitch_seconds,
    /// A sensor that has never changed is dead or stuck. No disagreement with it costs more for lasting.
    faulty_sensor,
    /// A lifted piece is sensed on a square where it does not stay.
    rests_on_its_way,
    /// A piece is sensed where it lands before it is missed where it was.
    seen_landing_first,
    /// It is sensed on a square between the two of its move.
    slides_over,
    /// It lands off centre and is not sensed, though a press of the clock says that it has landed.
    lands_unseen,
    /// A move is made or taken back while the clock is stopped, or taken back after its press. Or the clock
    /// is pressed with no game.
    against_clock,
    /// A move is taken back.
    takeback,
    /// A takeback that is under way goes one step further, or analysis goes back.
    further_takeback,
    /// What it adds, by the square of its plies, that a whole game is taken back and not over.
    restart,
    /// Some piece goes where it may not, or out of turn.
    illegal_move,
    /// A piece moves as it may, but into check or leaving one.
    into_check,
    /// An illegal move is answered, and not put right.
    illegal_move_stands,
    /// With no game on the board, a square changes to what it holds at the start of one.
    homeward,
    /// A piece leaves one square and comes home on the same frame.
    carried_home,
    /// What it adds to that where pieces are not named, so that any free home will do.
    unnamed_home,
    /// A piece leaves a square that is full at the start.
    taken_off,
    /// A piece is put where it does not start.
    put_down,
    /// Tidying up goes on after a pause.
    new_burst,
    /// A game starts.
    start,
    /// The pieces go from anywhere to a known position between two frames, or are all swept off.
    jump,
    /// What it adds to that, or to a sweep, that tidying up has begun. A log mostly shows all of it or none.
    tidying_cut_short,
    /// The log stops on just this frame of all that follow a game.
    log_ends_idle,
    /// A game ends.
    end,
    /// What it adds that the board is touched before the players can have shaken hands.
    end_in_haste,
    /// What it adds that a mishap with no move after it was not the start of tidying up.
    end_after_mishap,
    /// What it adds that a game is very short. It fades with the plies.
    short_game,
    /// A king is carried to the centre or back for a signal, or a piece makes room for it.
    king_signals,
    /// The pieces go on moving after the game, from one of its positions.
    analysis,
    /// The same after a signal or a long pause.
    analysis_after_sign,
    /// What each move of analysis adds, since that is shorter than a game.
    analysis_move,
    /// Play goes on after all, from a position of the game.
    interruption,
    /// A rival that costs m more is e^(m / this) times less likely. It allows for what the model does not know.
    temperature,
}

impl Default for Costs {
    fn default() -> Self {
        super::fitted::FITTED
    }
}
