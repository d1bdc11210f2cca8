//! What about a board needs the arbiter: the concerns of its game, and what only the event knows.

use move_recorder::{ClockState, ConcernKind, Game, Scene};
use pairing_files::mirrored;
use serde::Serialize;

use super::{Device, Event, GameRef, Recording, Table};

/// Players often show each other a move or two once their game is over. So many look like play.
const LATER_PLIES: usize = 3;

/// The most urgent comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    IllegalMove,
    /// A flag has fallen, or the Laws have drawn the game.
    Law,
    Broken,
    Question,
    Silent,
    NoResult,
    Doubt,
}

#[derive(Debug, Serialize)]
pub(crate) struct Alert {
    pub(crate) kind: Kind,
    pub(crate) text: String,
    pub(crate) offers: Vec<Offer>,
}

/// What one press can do about an alert. It is an action of the page, less its seat.
#[derive(Debug, Serialize)]
pub(crate) struct Offer {
    pub(crate) words: String,
    #[serde(flatten)]
    pub(crate) remedy: Remedy,
}

#[derive(Debug, Serialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub(crate) enum Remedy {
    /// A game that `is_late` began before the round did, and no seat has it.
    Take {
        game: GameRef,
        is_late: bool,
    },
    Correct {
        fix: String,
    },
    Keep,
    ForgoOpening,
    Undo {
        id: u64,
    },
}

/// The same with a capital letter.
pub(crate) fn capitalised(text: impl Into<String>) -> String {
    let mut text = text.into();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

impl Alert {
    fn new(kind: Kind, text: impl Into<String>) -> Self {
        Self { kind, text: capitalised(text), offers: Vec::new() }
    }

    fn offering(mut self, words: impl Into<String>, remedy: Remedy) -> Self {
        self.offers.push(Offer { words: words.into(), remedy });
        self
    }

    fn or_keep(self) -> Self {
        self.offering("Keep the game as it is", Remedy::Keep)
    }
}

/// The alerts of a table, the most urgent first.
pub(crate) fn of(event: &Event, table: &Table) -> Vec<Alert> {
    let seat = table.seat();
    let has_passed = event.layout().has_passed(seat.id.round);
    let recorder = table.makings.source().and_then(|source| event.devices.get(source));
    let mut alerts = concerns(&table.game, recorder);
    if has_passed
        && table.lacks_result()
        && !table.is_open
        && alerts.iter().all(|alert| alert.kind != Kind::NoResult)
    {
        alerts.push(Alert::new(Kind::NoResult, "it has no result"));
    }
    alerts.extend(other_players(table).or_else(|| renamed(table)));
    alerts.extend(other_result(table));
    alerts.extend(later_play(table));
    alerts.extend(withheld(event, table));
    if let Some(source) = &seat.device {
        let device = event.devices.get(source);
        if table.is_running() || !(has_passed || table.is_played()) {
            alerts.extend(silence(device, table.is_open));
        }
        if let Some(device) = device {
            alerts.extend(lost_decisions(event, seat.id.round, source, device));
            if !has_passed || table.is_running() {
                alerts.extend(other_source(event, table, source, device));
            }
            if !has_passed {
                alerts.extend(other_game(event, table, source, device));
            }
        }
    }
    alerts.sort_by_key(|alert| alert.kind);
    alerts
}

/// All that a table's alerts offer.
pub(crate) fn remedies(event: &Event, table: &Table) -> impl Iterator<Item = Remedy> {
    of(event, table).into_iter().flat_map(|alert| alert.offers).map(|offer| offer.remedy)
}

/// The alerts of a game that is being played on a device with no seat in a round, or before the first.
pub(crate) fn of_unseated(round: Option<u32>, game: &Game, device: &Device) -> Vec<Alert> {
    let mut alerts = concerns(game, Some(device));
    if let Some(round) = round {
        alerts.push(Alert::new(
            Kind::Question,
            format!("a game is being played here, but round {round} does not pair this board"),
        ));
    }
    alerts.sort_by_key(|alert| alert.kind);
    alerts
}

fn concerns(game: &Game, device: Option<&Device>) -> Vec<Alert> {
    let scene = device.map_or(Scene::default(), |Device { health, .. }| Scene {
        is_in_motion: !health.is_at_rest,
        is_clock_stopped: health.clock.is_some_and(|(clock, _)| clock.state == ClockState::Stopped),
        flagged: health.flagged,
        is_live: game.is_open(),
    });
    let mut concerns = game.concerns(scene);
    concerns.dedup_by(|later, first| {
        later.kind == ConcernKind::Doubt && first.kind == ConcernKind::Doubt
    });
    // Until they stand still, the pieces may only be on their way to the start.
    if game.moves.is_empty() && scene.is_in_motion {
        concerns.retain(|concern| concern.kind != ConcernKind::LateStart);
    }
    let alerts = concerns.into_iter().map(|concern| match concern.kind {
        ConcernKind::IllegalMove => Alert::new(Kind::IllegalMove, concern.text),
        ConcernKind::Flag | ConcernKind::Drawn => Alert::new(Kind::Law, concern.text),
        ConcernKind::Broken => {
            Alert::new(Kind::Broken, concern.text + ". It is published only up to its first gap")
        }
        ConcernKind::LateStart => Alert::new(Kind::Broken, concern.text),
        ConcernKind::NoResult => Alert::new(Kind::NoResult, concern.text),
        ConcernKind::Doubt => Alert::new(Kind::Doubt, concern.text),
        _ => Alert::new(Kind::Question, concern.text),
    });
    alerts.collect()
}

fn silence(device: Option<&Device>, is_running: bool) -> Option<Alert> {
    let Some(Device { health, .. }) = device else {
        return Some(Alert::new(Kind::Silent, "Silent. Its device has not been connected"));
    };
    let text = match (&health.trouble, &health.unread) {
        (Some(trouble), _) => format!("Silent. {trouble}"),
        (_, Some(error)) => format!("It sent no board: {error}"),
        _ if health.squares.is_empty() => "Silent. It has sent nothing yet".to_owned(),
        _ if is_running && health.is_silent => "Silent. It has sent nothing for long".to_owned(),
        _ => return None,
    };
    Some(Alert::new(Kind::Silent, text))
}

/// The decisions from a round whose game cannot be found on their device.
fn lost_decisions(event: &Event, round: u32, source: &str, device: &Device) -> Vec<Alert> {
    let mut alerts = Vec::new();
    for (id, decision) in event.layout().decisions(source) {
        if device.game_at(decision.snapshot).is_none()
            && event.layout().round_at(decision.snapshot) == Some(round)
            && let Some(change) = event.changes.iter().rfind(|change| change.id == *id)
        {
            let text =
                format!("a decision no longer holds, as its game is not found: {}", change.words);
            alerts.push(
                Alert::new(Kind::Question, text)
                    .offering("Undo that decision", Remedy::Undo { id: *id }),
            );
        }
    }
    alerts
}

fn take(source: &str, game: &Recording, is_late: bool) -> Remedy {
    Remedy::Take { game: game.named(source), is_late }
}

/// The seat has another device than the one that recorded its game, or one whose game another seat has kept.
fn other_source(event: &Event, table: &Table, source: &str, device: &Device) -> Option<Alert> {
    let seat = table.seat();
    let recorder = table.makings.source();
    if recorder == Some(source) || seat.confirmed_by.max(seat.renewed_by) > seat.device_by {
        return None;
    }
    let is_of_round = |game: &&Recording| {
        let holder = event.seating.holder(&game.named(source));
        let round = holder
            .map(|holder| holder.seat().id.round)
            .or(event.layout().round_at(device.began(game)));
        round == Some(seat.id.round)
            && game.outline.is_played()
            && !event.seating.is_discarded(source, game)
    };
    // Its round's game is among the last, and each look for a holder goes through all seats.
    let earlier = event.layout().round(seat.id.round).map_or(0, |round| round.after);
    let first =
        device.games().partition_point(|game| game.outline.began <= earlier).saturating_sub(1);
    let own = device.games()[first..].iter().find(is_of_round);
    let text = match recorder {
        Some(recorder) if table.is_running() => {
            format!(
                "the game is as {recorder} has it, and goes on once {source} shows its position"
            )
        }
        Some(recorder) => {
            format!("its device is now {source}, but its game was recorded by {recorder}")
        }
        None => {
            let holder = event.seating.holder(&own?.named(source))?.seat();
            format!(
                "the game on its device {source} is that of {} in round {}",
                holder.pairing.name(),
                holder.id.round
            )
        }
    };
    let alert = Alert::new(Kind::Question, text);
    match own {
        Some(game) => Some(
            alert
                .offering(format!("Take the game of {source}"), take(source, game, false))
                .or_keep(),
        ),
        None => table.is_running().then(|| alert.or_keep()),
    }
}

/// A file has changed the players to whom a result was given.
fn other_players(table: &Table) -> Option<Alert> {
    let seat = table.seat();
    let award = seat
        .award
        .as_ref()
        .filter(|award| award.players.are_replaced_by(&seat.pairing.players()))?;
    let score = award.score.filter(|&score| table.result != Some(score))?;
    let now =
        table.result.map_or("no longer counts".to_owned(), |result| format!("now reads {result}"));
    let text = format!("the result {score} was given for {}, and {now}", award.players);
    let mut alert = Alert::new(Kind::Question, text);
    let mut scores = vec![score, mirrored(score)];
    scores.dedup();
    for score in scores {
        let words = format!("{}: {score}", seat.pairing.players());
        alert = alert.offering(words, Remedy::Correct { fix: format!("result={score}") });
    }
    Some(alert)
}

/// A file in the folder, about which nobody could be asked, has given a game other players.
fn renamed(table: &Table) -> Option<Alert> {
    let (seat, (_, recorded)) = (table.seat(), table.makings.recorded.as_ref()?);
    let (id, former) = seat.renamed.as_ref()?;
    let text = format!("a file in the folder has changed its players, who were {former}");
    let alert =
        Alert::new(Kind::Question, text).offering("Take that file back", Remedy::Undo { id: *id });
    (recorded.outline.began < *id && seat.confirmed_by.max(seat.awarded_by) < *id)
        .then(|| alert.or_keep())
}

/// The players have gone on, so the result may have been meant for another board.
fn later_play(table: &Table) -> Option<Alert> {
    let (seat, (_, recorded)) = (table.seat(), table.makings.recorded.as_ref()?);
    let end = table.makings.until?;
    if seat.confirmed_by > seat.awarded_by || recorded.outline.last <= end {
        return None;
    }
    let later = recorded.game.moves.iter().filter(|later| later.board > end).count();
    let alert = Alert::new(Kind::Question, "play goes on after the result was set");
    (later >= LATER_PLIES)
        .then(|| alert.offering("Undo the result", Remedy::Undo { id: seat.awarded_by }).or_keep())
}

/// Lichess has none of the moves of a game that starts late.
fn withheld(event: &Event, table: &Table) -> Option<Alert> {
    let is_broadcast = event.layout().broadcasts.contains_key(&table.seat().part());
    let text =
        "lichess gets its moves once the opening is typed, since it cannot change a game's start";
    (is_broadcast && table.awaits_opening()).then(|| {
        Alert::new(Kind::Question, text).offering("Send it with no opening", Remedy::ForgoOpening)
    })
}

/// The pairings give a result that the game does not have.
fn other_result(table: &Table) -> Option<Alert> {
    let (listed, own) = (table.seat().pairing.listed_result()?, table.result?);
    let is_other = listed != own && (listed.winner().is_none() || listed.winner() != own.winner());
    is_other.then(|| {
        Alert::new(Kind::Question, format!("the pairings give {listed}, but the game has {own}"))
    })
}

/// A game on the board that may be the real one, and that the arbiter has not been asked about.
fn other_game(event: &Event, table: &Table, source: &str, device: &Device) -> Vec<Alert> {
    let (seat, own) = (table.seat(), &table.makings.base);
    let answered = seat.confirmed_by.max(seat.renewed_by);
    let is_late =
        |game: &Recording| event.layout().round_at(device.began(game)) != Some(seat.id.round);
    let is_rival = |game: &&Recording| {
        let named = game.named(source);
        let is_longer = game.outline.plies > own.outline.plies;
        if table.holds(&named) {
            // What looked like its result was none.
            let is_new = own.kept().is_some_and(|kept| answered <= kept.after);
            return is_new && game.is_running() && is_longer && !table.makings.is_ended();
        }
        let is_likely = if is_late(game) {
            !game.is_finished()
                && !table.has_moves
                && seat.confirmed_by <= game.outline.began.max(seat.device_by)
        } else {
            game.outline.began > own.outline.began.max(answered) && (game.is_running() || is_longer)
        };
        is_likely
            && game.outline.plies > 0
            && !event.seating.is_discarded(source, game)
            && event.seating.holder(&named).is_none()
    };
    let Some(game) = device.games().iter().rfind(is_rival) else { return Vec::new() };
    let mut alerts = concerns(&game.game, Some(device));
    alerts.retain(|alert| alert.kind == Kind::IllegalMove);
    if table.makings.source().is_none_or(|recorder| recorder == source)
        || seat.confirmed_by > seat.device_by
    {
        let text = if is_late(game) {
            "a game that began before the round is still on the board"
        } else {
            "another game is being played on this board, or has been"
        };
        let offer = take(source, game, is_late(game) && !table.is_played());
        alerts.push(
            Alert::new(Kind::Question, text)
                .offering("Take the game on the board", offer)
                .or_keep(),
        );
    }
    alerts
}
