//! Corrections. Moves stay with their game, and a result with its players.

use anyhow::{Context, anyhow, ensure};
use game_record::Action;
use move_recorder::{Correction, Score, Verdict};

use super::{Place, Plan};
use crate::event::{Award, Choice, Edit, Event, GameRef, Seat, SeatEdit, Table};

/// The table that the arbiter is looking at, unless it has had another game since.
pub(super) fn table_in_view(
    event: &mut Event,
    place: &Place,
    game: Option<&GameRef>,
) -> anyhow::Result<Table> {
    if place.seat.is_none() && place.source.is_none() {
        return event.table_with(game.context("the board has no game yet")?);
    }
    let table = place.table(event)?;
    ensure!(event.layout().has_started(table.seat().id.round), "start the round first");
    let is_same = game.map_or(table.game_ref().is_none(), |game| table.holds(game));
    ensure!(is_same, "the board has another game by now; look at it first");
    Ok(table.clone())
}

/// The edit that gives a seat's players a result, once a snapshot was the `last`.
pub(crate) fn award(seat: &Seat, score: Option<Score>, last: u64) -> SeatEdit {
    // Another result does not bring back what was played after the first.
    let until = seat.ended_at().unwrap_or(last);
    SeatEdit::Award(Some(Award { score, players: seat.pairing.players(), until }))
}

/// Whether a table's game is still being filmed by a phone that cannot be heard.
fn is_cut_off(event: &Event, table: &Table) -> bool {
    let Some(source) = &table.seat().device else { return false };
    let is_unheard = event.devices.get(source).is_some_and(|phone| phone.health.trouble.is_some());
    is_unheard && table.is_running() && event.layout().filming.phone(source).is_some()
}

/// Adds what a correction of a table's game comes to, or says why it cannot hold.
pub(crate) fn add(
    plan: &mut Plan,
    event: &mut Event,
    table: &Table,
    correction: Correction,
    last: u64,
) -> anyhow::Result<()> {
    let seat = table.seat();
    let is_seated = event.layout().seat(&seat.id).is_some();
    // A result that is given late says nothing about the game that is on the board by now.
    let last = match event.layout().end_of(seat.id.round) {
        Some(end) if !table.is_open => end.max(table.game.last_snapshot()).min(last),
        _ => last,
    };
    match correction.action {
        Action::Result(score) if is_seated => {
            if score.is_some() && is_cut_off(event, table) {
                let doubt = "its phone is silent, so the game lacks its last moves until that has sent its pictures";
                plan.doubts.push(doubt.to_owned());
            }
            plan.edit(&seat.id, award(seat, score, last));
            return Ok(());
        }
        Action::Discard if is_seated => {
            for edit in [SeatEdit::Choose(Choice::First), SeatEdit::Renew, SeatEdit::Award(None)] {
                plan.edit(&seat.id, edit);
            }
            if table.game_ref().is_none() {
                return Ok(());
            }
        }
        _ => {}
    }
    let decision = event.decision(table, correction).map_err(|refusal| anyhow!(refusal.reason))?;
    let Some(mut decision) = decision else { return Ok(()) };
    if is_seated
        && let Verdict::Play(play) = &mut decision.verdict
        && let Some(score) = play.result.take()
    {
        plan.edit(&seat.id, award(seat, Some(score), last));
    }
    match table.game_ref() {
        Some(GameRef { source, snapshot }) => {
            decision.source = Some(source);
            if decision.verdict != Verdict::Drop {
                decision.snapshot = snapshot;
            }
            plan.own_seats.insert(seat.id.clone());
            plan.edits.push(Edit::Decide(decision));
        }
        None => {
            ensure!(is_seated, "it has no move yet; give its board a seat first");
            plan.edit(&seat.id, SeatEdit::Enter(decision));
        }
    }
    Ok(())
}
