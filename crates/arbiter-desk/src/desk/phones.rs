//! The desk as phones see it. Nothing else of it is within their reach.

use std::sync::Arc;

use board_inputs::{Lens, Message};
use board_phones::{Admission, Club, Game, Phone, Wish};
use move_recorder::review::sentence;

use super::{Answer, Desk, Shared};
use crate::event::{Author, Event, FilmingEdit, Table};
use crate::plan::{Plan, phones};
use crate::summary::Summary;

/// A phone asks each second. One that has not for so many seconds has gone away.
const WISH_LASTS: f64 = 8.0;
const MOST_WAITING: usize = 20;

/// A phone that wants an occupied table.
#[derive(Debug)]
pub(crate) struct Waiting {
    pub(crate) phone: Phone,
    pub(crate) wish: Wish,
    asked_at: f64,
}

fn listed(event: &Event, table: &Table) -> board_phones::Table {
    let pairing = &table.seat().pairing;
    board_phones::Table {
        wish: Wish { section: pairing.section.clone(), board: pairing.number },
        white: pairing.tag("White").map(str::to_owned),
        black: pairing.tag("Black").map(str::to_owned),
        is_occupied: phones::is_occupied(event, table),
    }
}

fn game(event: &Event, table: &Table) -> Game {
    let round = table.seat().id.round;
    let remark = if !event.layout().has_started(round) {
        Some(format!("Wait with the first move until the arbiter has started round {round}."))
    } else if !table.game.gaps.is_empty() && table.has_moves {
        Some("Some moves are missing. The arbiter can enter them from a scoresheet.".to_owned())
    } else {
        None
    };
    let Summary { squares, last, arrow, result, .. } =
        Summary::new(table.seat(), &table.game, None);
    Game { table: listed(event, table), squares, last, arrow, result, remark }
}

impl Desk {
    fn source_of(&self, phone: &Phone) -> Option<String> {
        self.event.layout().filming.source_of(phone).cloned()
    }

    fn ask(&mut self, phone: &Phone, wish: &Wish) -> anyhow::Result<Admission> {
        if self.source_of(phone).is_some() {
            return Ok(Admission::Granted);
        }
        let is_turned_away = self.event.layout().filming.turned_away.contains(phone);
        anyhow::ensure!(!is_turned_away, "the arbiter has not let this phone in");
        if !phones::is_occupied(&self.event, phones::wished(&self.event, wish)?) {
            let mut plan = Plan::new(Author::Phone, "");
            phones::admit(&mut plan, &self.event, phone, wish)?;
            if let Answer::Done { .. } = self.carry_out(plan, "")? {
                return Ok(Admission::Granted);
            }
        }
        let asked_at = self.now();
        match self.waiting.iter_mut().find(|waiting| waiting.phone == *phone) {
            Some(waiting) => waiting.asked_at = asked_at,
            None => {
                anyhow::ensure!(self.waiting.len() < MOST_WAITING, "too many phones are waiting");
                self.waiting.push(Waiting { phone: phone.clone(), wish: wish.clone(), asked_at });
                self.event.version += 1;
            }
        }
        Ok(Admission::Waiting)
    }

    /// Forgets the phones that have had their answer, or have stopped asking.
    pub(super) fn forget_waiting(&mut self) {
        let (now, filming) = (self.now(), &self.event.layout().filming);
        let count = self.waiting.len();
        self.waiting.retain(|Waiting { phone, asked_at, .. }| {
            now - asked_at < WISH_LASTS
                && filming.source_of(phone).is_none()
                && !filming.turned_away.contains(phone)
        });
        self.event.version += u64::from(self.waiting.len() < count);
    }
}

/// The door by which phones come in.
pub(crate) struct Door(pub(crate) Arc<Shared>);

impl Club for Door {
    fn tables(&self) -> Vec<board_phones::Table> {
        self.0.with(|Desk { event, .. }| {
            phones::tables(event).map(|table| listed(event, table)).collect()
        })
    }

    fn ask(&self, phone: &Phone, wish: &Wish) -> Admission {
        let answer = self.0.with(|desk| desk.ask(phone, wish));
        answer.unwrap_or_else(|refusal| Admission::Refused(sentence(&refusal.to_string())))
    }

    fn lens(&self, phone: &Phone) -> Option<Arc<Lens>> {
        self.0.with(|desk| desk.source_of(phone).map(|source| Arc::clone(desk.lens(&source))))
    }

    fn game(&self, phone: &Phone) -> Option<Game> {
        self.0.with(|desk| {
            let table = phones::filmed(&desk.event, &desk.source_of(phone)?)?;
            Some(game(&desk.event, table))
        })
    }

    fn record(&self, phone: &Phone, messages: Vec<Message>) -> bool {
        self.0.with(|desk| {
            // It may have lost its table while its still was being read.
            let is_taken = !desk.is_closed && desk.source_of(phone).is_some();
            if is_taken {
                desk.receive(messages);
            }
            is_taken
        })
    }

    fn leave(&self, phone: &Phone) {
        self.0.with(|desk| {
            let Some(source) = desk.source_of(phone) else { return };
            let mut plan = Plan::new(Author::Phone, "");
            plan.film(FilmingEdit::Phone(source, None));
            // If that cannot be stored the table stays occupied, and the arbiter has been told of the disk.
            let _ = desk.carry_out(plan, "");
        });
    }
}
