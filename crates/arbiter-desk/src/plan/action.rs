//! What the arbiter can ask for.

use std::collections::HashSet;

use anyhow::{Context, anyhow, bail, ensure};
use board_inputs::Outline;
use board_phones::{Phone, Wish};
use move_recorder::source_key;
use pairing_files::{lichess_id, mirrored, other_side};
use serde::Deserialize;

use super::typed::{self, Typed};
use super::{Plan, correction, devices, phones};
use crate::event::alerts::{self, Remedy};
use crate::event::{
    Author, Change, Choice, Edit, Event, FilmingEdit, GameRef, Origin, Pairing, Round, SeatEdit,
    SeatId, SectionRound, Table,
};

/// A seat, by its name or by its device. With no round it is of the latest.
#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Place {
    pub(crate) round: Option<u32>,
    pub(crate) seat: Option<String>,
    pub(crate) source: Option<String>,
}

impl Place {
    pub(crate) fn table<'a>(&self, event: &'a Event) -> anyhow::Result<&'a Table> {
        let round = self.round.or(event.layout().latest_round()).context("start a round first")?;
        let id = match (&self.seat, &self.source) {
            (Some(name), _) => Some(SeatId { round, name: name.clone() }),
            (_, Some(source)) => event.layout().user(round, source).map(|seat| seat.id.clone()),
            _ => None,
        };
        let table = id.and_then(|id| event.seating.table(&id));
        table.with_context(|| format!("round {round} has no such board"))
    }
}

#[derive(Debug, Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub(crate) enum Action {
    Start {
        round: u32,
    },
    /// Corrects the game that the arbiter is looking at. If that is not a seat's own, the place names no seat.
    Correct {
        #[serde(flatten)]
        place: Place,
        game: Option<GameRef>,
        fix: String,
        words: String,
    },
    Take {
        #[serde(flatten)]
        place: Place,
        game: GameRef,
    },
    /// Takes each game that began just before a round was started.
    TakeLate {
        round: u32,
    },
    /// Says that a seat's game is the right one.
    Keep(Place),
    /// Lets lichess have a game that starts late.
    ForgoOpening(Place),
    SwapColours(Place),
    Pair(Typed),
    Unpair(Place),
    Device {
        #[serde(flatten)]
        place: Place,
        device: Option<String>,
    },
    /// Gives each section of a round its address on lichess. An empty one takes the broadcast away.
    Broadcast {
        round: u32,
        addresses: Vec<(String, String)>,
    },
    InvitePhones,
    /// Gives a phone an occupied table.
    Admit {
        phone: Phone,
        wish: Wish,
    },
    TurnAway {
        phone: Phone,
    },
    /// Takes a phone from its table, or removes a camera that was added on the page.
    Dismiss {
        source: String,
    },
    /// With no corners, the board is found.
    Corners {
        source: String,
        corners: Option<Outline>,
    },
    Undo {
        id: u64,
    },
}

impl Action {
    pub(crate) fn plan(&self, event: &mut Event) -> anyhow::Result<Plan> {
        let mut plan = Plan::default();
        match self {
            Self::Start { round } => return start(event, *round),
            Self::Correct { place, game, fix, words } => {
                let table = correction::table_in_view(event, place, game.as_ref())?;
                plan.words.clone_from(words);
                let last = event.last;
                correction::add(&mut plan, event, &table, fix.parse()?, last)?;
            }
            Self::Take { place, game } => take(&mut plan, event, place.table(event)?, game)?,
            Self::TakeLate { round } => {
                for table in event.seating.of_round(*round) {
                    for remedy in alerts::remedies(event, table) {
                        if let Remedy::Take { game, is_late: true } = remedy {
                            take(&mut plan, event, table, &game)?;
                        }
                    }
                }
            }
            Self::Keep(place) => {
                let table = place.table(event)?;
                if alerts::remedies(event, table).any(|remedy| matches!(remedy, Remedy::Keep)) {
                    plan.edit(&table.seat().id, SeatEdit::Confirm);
                }
            }
            Self::ForgoOpening(place) => {
                let table = place.table(event)?;
                if table.awaits_opening() {
                    plan.edit(&table.seat().id, SeatEdit::ForgoOpening);
                }
            }
            Self::SwapColours(place) => {
                let seat = place.table(event)?.seat();
                plan.edit(&seat.id, SeatEdit::Pair(swapped(&seat.pairing)));
            }
            Self::Device { place, device } => {
                let device = device.as_deref().map(source_key);
                devices::choose(&mut plan, event, place.table(event)?, device);
            }
            Self::Broadcast { round, addresses } => broadcast(&mut plan, event, *round, addresses)?,
            Self::Pair(typed) => typed::pair(&mut plan, event, typed)?,
            Self::Unpair(place) => typed::remove(&mut plan, place.table(event)?)?,
            Self::InvitePhones => plan.film(FilmingEdit::InvitePhones),
            Self::Admit { phone, wish } => phones::admit(&mut plan, event, phone, wish)?,
            Self::TurnAway { phone } => {
                let has_table = event.layout().filming.source_of(phone).is_some();
                ensure!(!has_table, "that phone has its table by now");
                plan.film(FilmingEdit::TurnAway(phone.clone()));
            }
            Self::Dismiss { source } => dismiss(&mut plan, event, source),
            Self::Corners { source, corners } => {
                ensure!(
                    corners.is_none_or(Outline::may_be_a_board),
                    "these corners make a dent. Drag each ring onto a corner of the board"
                );
                plan.film(FilmingEdit::Corners(source_key(source), *corners));
            }
            Self::Undo { id } => return undo(event, *id),
        }
        Ok(plan)
    }
}

fn start(event: &Event, number: u32) -> anyhow::Result<Plan> {
    ensure!(number > 0, "rounds are numbered from 1");
    ensure!(!event.layout().has_started(number), "round {number} has started already");
    let date = jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string();
    let mut plan = Plan::new(Author::Arbiter, format!("the start of round {number}"));
    plan.edits.push(Edit::Start(Round { number, date, after: event.last }));
    Ok(plan)
}

fn dismiss(plan: &mut Plan, event: &Event, source: &str) {
    let filming = &event.layout().filming;
    if filming.phone(source).is_some() {
        plan.film(FilmingEdit::Phone(source.to_owned(), None));
    }
    for name in filming.cameras.iter().filter(|name| source_key(name) == source) {
        plan.film(FilmingEdit::Camera(name.clone(), false));
    }
}

fn take(plan: &mut Plan, event: &Event, table: &Table, game: &GameRef) -> anyhow::Result<()> {
    let seat = table.seat();
    ensure!(event.layout().has_started(seat.id.round), "start the round first");
    let device = event.devices.get(&game.source).context("there is no such device")?;
    let recording = device.game_at(game.snapshot).context("that game is no longer there")?;
    ensure!(
        !event.seating.is_discarded(&game.source, recording),
        "it was found to be no game; undo that first"
    );
    // Two boards whose devices were mixed up exchange their games.
    let holder = event.seating.holder(game).map(Table::seat).filter(|other| other.id != seat.id);
    if let Some((other, own)) = holder.zip(table.game_ref())
        && other.id.round == seat.id.round
        && other.device.as_ref() == Some(&own.source)
    {
        plan.edit_other(&other.id, SeatEdit::Choose(Choice::Recorded(own)));
    }
    plan.edit(&seat.id, SeatEdit::Choose(Choice::Recorded(game.clone())));
    plan.edit(&seat.id, SeatEdit::Renew);
    // A result stays with its players, unless it was given before this game began.
    if seat.ended_at().is_some_and(|end| end < device.began(recording)) {
        plan.edit(&seat.id, SeatEdit::Award(None));
    }
    Ok(())
}

/// The same pairing with each player on the other side.
fn swapped(pairing: &Pairing) -> Pairing {
    let mut tags: Vec<_> =
        pairing.tags.iter().map(|(name, value)| (other_side(name), value.clone())).collect();
    if let Some(result) = pairing.listed_result() {
        tags.retain(|(name, _)| name != "Result");
        tags.push(("Result".to_owned(), mirrored(result).to_string()));
    }
    Pairing { tags, origin: Origin::Dropped, ..pairing.clone() }
}

fn broadcast(
    plan: &mut Plan,
    event: &Event,
    round: u32,
    addresses: &[(String, String)],
) -> anyhow::Result<()> {
    let mut ids = Vec::new();
    for (section, address) in addresses {
        let part = SectionRound::new(round, section);
        ensure!(event.seating.parts_of(round).contains(&part), "{part} is not paired");
        let address = Some(address.trim()).filter(|address| !address.is_empty());
        let id = address.map(lichess_id).transpose().map_err(|mistake| anyhow!(mistake))?;
        ensure!(
            id.is_none() || !ids.contains(&id),
            "each section needs a lichess round of its own"
        );
        ids.push(id.clone());
        if event.layout().broadcasts.get(&part) != id.as_ref() {
            plan.own_broadcasts.insert(part.clone());
            plan.edits.push(Edit::Broadcast(part, id));
        }
    }
    Ok(())
}

fn undo(event: &Event, id: u64) -> anyhow::Result<Plan> {
    let change = event.changes.iter().find(|change| change.id == id && change.by != Author::Desk);
    let change = change.context("it is undone already")?;
    if let Some(round) = change.started_round() {
        ensure!(event.layout().latest_round() == Some(round), "a later round has started");
        if let Some(table) = event.seating.of_round(round).iter().find(|t| t.seat().is_decided()) {
            bail!("first undo what was decided in this round on {}", table.seat().pairing.name());
        }
    }
    let pairs = |(seat, edit): (&SeatId, &SeatEdit)| {
        matches!(edit, SeatEdit::Pair(_)).then(|| seat.clone())
    };
    let others = event.changes.iter().filter(|other| other.id != id);
    let still_paired: HashSet<_> = others.flat_map(Change::seat_edits).filter_map(pairs).collect();
    if let Some(table) = event
        .seating
        .all()
        .find(|table| table.has_happened() && !still_paired.contains(&table.seat().id))
    {
        bail!(
            "{} would lose its game or its result; give a corrected file instead",
            table.seat().pairing.name()
        );
    }
    let mut plan = Plan { undone: Some(id), ..Plan::new(change.by, &change.words) };
    let edited: HashSet<_> = change.seat_edits().map(|(seat, _)| seat).collect();
    for table in event.seating.all() {
        let is_edited = edited.contains(&table.seat().id);
        // Play may have begun under pairings or on a device since they were given.
        let is_own =
            if change.is_about_games() { is_edited } else { is_edited && !table.is_played() };
        if is_own || table.makings.decisions.iter().any(|(by, _)| *by == id) {
            plan.own_seats.insert(table.seat().id.clone());
        }
    }
    for edit in &change.edits {
        if let Edit::Broadcast(part, _) = edit {
            plan.own_broadcasts.insert(part.clone());
        }
    }
    Ok(plan)
}
