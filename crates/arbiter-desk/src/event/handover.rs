//! A game that goes on at another device: a spare board, or the same one under another name.

use super::Event;
use crate::journal::Handover;
use crate::pairings::Seat;
use crate::whole::Crossing;

impl Event {
    /// Looks on a seat's source for the position at which its game stopped on an earlier source.
    pub(super) fn find_handover(&self, round: u32, seat: &Seat) -> Option<Handover> {
        let sheet = self.rulings.sheet(&seat.id);
        let device = self.devices.get(&seat.source)?;
        let own = self.own_game(Some(round), &seat.source, &[]);
        for from in seat.former.iter().rev() {
            let at_former = Seat { source: from.clone(), former: Vec::new(), ..seat.clone() };
            let Some((key, game)) = self.recorded(Some(round), &at_former, &sheet) else {
                continue;
            };
            let began = game.first_board;
            let crossings =
                game.crossings(self.devices[key].log_from(began), device.log_from(began), own);
            let is_new = |crossing: &&Crossing| {
                let is_done = |done: &Handover| {
                    done.since > crossing.until && [&done.from, &done.to].contains(&from)
                };
                key == from && !self.handovers.iter().any(is_done)
            };
            if let Some(&Crossing { until, since }) = crossings.iter().find(is_new) {
                let first = own.map_or(began, |own| own.first_board.min(began));
                return Some(Handover {
                    from: from.clone(),
                    to: seat.source.clone(),
                    first,
                    until,
                    since,
                });
            }
        }
        None
    }

    pub(super) fn hand_over(&mut self, handover: Handover) -> anyhow::Result<()> {
        let Handover { from, to, first, until, since } = &handover;
        let game = self.paired_device(from)?.give(*first..until.saturating_add(1));
        let other = self.paired_device(to)?.give(*first..*since);
        self.paired_device(to)?.take(game);
        self.paired_device(from)?.take(other);
        self.handovers.push(handover);
        Ok(())
    }
}
