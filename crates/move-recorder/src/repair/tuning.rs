//! The constants of the search. Costs are -ln of a probability.

fn env(name: &str, default: f32) -> f32 {
    std::env::var(name).ok().and_then(|v| v.parse().ok()).unwrap_or(default)
}
macro_rules! knob { ($($n:ident $v:expr),*) => {$(pub(super) static $n: std::sync::LazyLock<f32> = std::sync::LazyLock::new(|| env(stringify!($n), $v));)*} }
knob!(K_MARGIN 20.0, K_WIDTH 100.0, K_GAP 10.0, K_GAPW 40.0, K_CLOSE 3.0, K_TIE 1.0, K_TIEM 9.0, K_ILLEGAL 14.0);
pub(super) const WIDE_GAP_WIDTH: usize = 300;
pub(super) const MISHAP_PARENTS: usize = 8;
pub(super) const RESTARTS: [usize; 1] = [16];
pub(super) const OTHER_ORIENTATION: f32 = 10.0;
pub(super) const SET_UP: f32 = 12.0;
pub(super) const SET_UP_IF_STRAINED: f32 = 4.0;
pub(super) const STRAIN: f32 = 40.0;
pub(super) const DEEPEST_TAKEBACK: usize = 2000;
pub(super) const FURTHER_TAKEBACK: f32 = 2.0;
pub(super) const TURN_ROUND: f32 = 12.0;
