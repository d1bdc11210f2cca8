//! Version 2. Its boards are today's, but its rulings and its whole games belong to seats.

use std::collections::HashMap;

use move_recorder::{Decision, Game, Verdict, source_key};
use pairing_files::Players;
use serde::Deserialize;

use super::{FormerPairings, Past, copy};
use crate::desk::{Desk, give};
use crate::event::{
    Author, Award, Choice, Edit, Entry, Event, GameRef, Kept, Outline, Round, SeatEdit, SeatId,
    blank, shared_plies,
};
use crate::plan::Plan;

#[derive(Debug, Deserialize)]
#[serde(tag = "entry", rename_all = "kebab-case")]
enum Line {
    Board {},
    Clock {},
    Unread {},
    Round { id: u32, round: u32, date: String, after: u64 },
    Pairings { round: u32, pairings: FormerPairings },
    Ruling(Box<Ruling>),
    Undo { id: u32 },
    Game(Box<KeptGame>),
    Reopened { seat: String },
    Handover(Handover),
    Written,
    Pushed {},
    Delay { seconds: f64 },
    Moment {},
}

#[derive(Debug, Deserialize)]
struct Ruling {
    id: u32,
    words: String,
    seat: Option<String>,
    players: Vec<String>,
    after: u64,
    kind: Kind,
}

/// A `snapshot` of 0 names the game that no board recorded.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Decide(Decision),
    Take { snapshot: u64, result: Option<Decision> },
    Discard { snapshot: u64 },
    Keep,
    Restore { snapshot: u64 },
    Unplaced,
}

/// A seat's game, with the rulings and rounds that it is `under`.
#[derive(Debug, Deserialize)]
struct KeptGame {
    seat: String,
    serialnr: String,
    after: u64,
    chosen_by: Option<u32>,
    under: Vec<u32>,
    game: Game,
}

/// From the snapshot `first` on, two devices exchange what they sent: one up to `until`, the other before `since`.
#[derive(Debug, Deserialize)]
struct Handover {
    from: String,
    to: String,
    first: u64,
    until: u64,
    since: u64,
}

/// What stands at the end of the journal.
#[derive(Debug, Default)]
struct Standing {
    past: Past,
    round_ids: HashMap<u32, u32>,
    rulings: Vec<Ruling>,
    games: Vec<KeptGame>,
    handovers: Vec<Handover>,
    delay: Option<Entry>,
    /// The files are older than the last ruling, so what they have more was ruled out.
    are_files_behind: bool,
}

pub(super) fn migrate(desk: &mut Desk) -> anyhow::Result<()> {
    let mut standing = Standing::default();
    desk.journal
        .each_line(|_, line| line.parse().into_iter().for_each(|line| standing.take(line)))?;
    let event = &mut desk.event;
    desk.journal.each_line(|journal, line| {
        let last = event.last;
        let is_read = match line.parse() {
            Ok(Line::Board {} | Line::Clock {} | Line::Unread {}) => line
                .parse()
                .is_ok_and(|entry| copy(journal, event, standing.handed_over(entry, last))),
            other => other.is_ok(),
        };
        standing.past.damage.note(line, is_read, last);
    })?;
    let afters = standing
        .past
        .rounds
        .iter()
        .map(|round| round.after)
        .chain(standing.games.iter().map(|kept| kept.after));
    desk.event.last = afters.fold(desk.event.last, u64::max);
    standing.delay.take().into_iter().for_each(|delay| desk.enter(delay));
    standing.past.lay_out(desk);
    standing.enter(desk);

    let mut files = desk.strange_files(true)?;
    if standing.are_files_behind && standing.past.damage.0.is_empty() {
        files.clear();
    }
    desk.recover(&files, &standing.past.damage)
}

/// The game that has a snapshot, by the device that sent it.
fn game_ref(event: &Event, snapshot: u64) -> Option<GameRef> {
    let (source, _) = event.devices.iter().find(|(_, device)| {
        let log = device.log();
        let found = log.get(log.partition_point(|seen| seen.number() < snapshot));
        found.is_some_and(|seen| seen.number() == snapshot && seen.has_board())
    })?;
    Some(GameRef { source: source.clone(), snapshot })
}

impl Standing {
    fn take(&mut self, line: Line) {
        self.are_files_behind |=
            matches!(line, Line::Ruling(_) | Line::Undo { .. } | Line::Reopened { .. });
        match line {
            Line::Round { id, round: number, date, after } => {
                self.round_ids.insert(id, number);
                self.past.rounds.push(Round { number, date, after });
            }
            Line::Pairings { round, pairings } => drop(self.past.pairings.insert(round, pairings)),
            Line::Ruling(ruling) => self.rulings.push(*ruling),
            Line::Undo { id } => {
                self.past.rounds.retain(|round| self.round_ids.get(&id) != Some(&round.number));
                self.rulings.retain(|ruling| ruling.id != id);
                self.games.retain(|kept| !kept.under.contains(&id) && kept.chosen_by != Some(id));
            }
            Line::Game(kept) => self.games.push(*kept),
            Line::Reopened { seat } => {
                let chosen_by = self.chosen_by(&seat);
                self.games.retain(|kept| kept.seat != seat || kept.chosen_by != chosen_by);
            }
            Line::Handover(handover) => self.handovers.push(handover),
            Line::Written => self.are_files_behind = false,
            Line::Delay { seconds } => self.delay = Some(Entry::Delay { seconds }),
            // A second that is counted for no delay says that the delay is lost.
            Line::Moment {} => drop(self.delay.get_or_insert(Entry::Moment { at: 1 })),
            Line::Board {} | Line::Clock {} | Line::Unread {} | Line::Pushed {} => {}
        }
    }

    /// The last ruling that changed which game a seat has.
    fn chosen_by(&self, seat: &str) -> Option<u32> {
        let chooses = |ruling: &&Ruling| {
            matches!(ruling.kind, Kind::Take { .. } | Kind::Discard { .. } | Kind::Restore { .. })
        };
        self.rulings
            .iter()
            .filter(chooses)
            .rfind(|ruling| ruling.seat.as_deref() == Some(seat))
            .map(|ruling| ruling.id)
    }

    /// What a device sent after the `last` snapshot, under the name of the device that has it after all handovers.
    fn handed_over(&self, mut entry: Entry, last: u64) -> Entry {
        let (serialnr, number) = match &mut entry {
            Entry::Board { serialnr, snapshot, .. } => (serialnr, *snapshot),
            Entry::Clock { serialnr, .. } => (serialnr, last),
            _ => return entry,
        };
        for Handover { from, to, first, until, since } in &self.handovers {
            if source_key(serialnr) == *from && (*first..=*until).contains(&number) {
                serialnr.clone_from(to);
            } else if source_key(serialnr) == *to && (*first..*since).contains(&number) {
                serialnr.clone_from(from);
            }
        }
        entry
    }

    fn enter(&self, desk: &mut Desk) {
        let mut seats = HashMap::new();
        for (&round, pairings) in &self.past.pairings {
            seats.extend(pairings.seats.iter().map(|seat| (&seat.id, (seat.id(round), seat))));
        }
        let mut plan = Plan::new(Author::Desk, "");
        for (id, seat) in seats.values() {
            if let Some(game) = game_left_behind(&desk.event, id, &seat.former) {
                plan.edit(id, SeatEdit::Choose(Choice::Recorded(game)));
            }
        }
        desk.take_in(plan);

        // By the id of a ruling about moves, that of its change.
        let mut ids = HashMap::new();
        for ruling in &self.rulings {
            let seat = ruling.seat.as_ref().and_then(|seat| seats.get(seat)).map(|(id, _)| id);
            let plan = ruling.plan(&desk.event, seat);
            if plan.edits.iter().any(|edit| matches!(edit, Edit::Decide(_))) {
                ids.insert(ruling.id, desk.event.next_id());
            }
            if !plan.is_empty() {
                desk.enter(plan.entry(desk.event.next_id()));
            }
        }
        desk.event.update(desk.now());

        let present = self.games.iter().filter(|kept| kept.chosen_by == self.chosen_by(&kept.seat));
        let latest: HashMap<_, _> = present.map(|kept| (&kept.seat, kept)).collect();
        let mut plan = Plan::new(Author::Desk, "");
        for (seat, kept) in latest {
            if let Some((id, _)) = seats.get(seat) {
                kept.enter(desk, &mut plan, id, &ids);
            }
        }
        desk.take_in(plan);
    }
}

/// A seat's game that is still on a device which it had earlier in its round.
fn game_left_behind(event: &Event, seat: &SeatId, former: &[String]) -> Option<GameRef> {
    let table = event.seating.table(seat).filter(|_| !former.is_empty())?;
    if table.has_moves && !table.game.starts_late() {
        return None;
    }
    let mut free =
        former.iter().rev().filter(|source| event.layout().user(seat.round, source).is_none());
    free.find_map(|source| {
        let game = event.seating.first_game(seat.round, source, event.devices.get(source)?)?;
        Some(game.named(source))
    })
}

impl Ruling {
    fn plan(&self, event: &Event, seat: Option<&SeatId>) -> Plan {
        let mut plan = Plan::new(Author::Arbiter, &self.words);
        let decide = |snapshot, verdict| {
            let source = game_ref(event, snapshot).map(|game| game.source);
            Edit::Decide(Decision { file: None, source, snapshot, verdict })
        };
        let choose = |snapshot| match game_ref(event, snapshot) {
            Some(game) => SeatEdit::Choose(Choice::Recorded(game)),
            None => SeatEdit::Choose(Choice::Given(blank(event.options.variant).into())),
        };
        let edits = match &self.kind {
            Kind::Decide(decision)
                if seat.is_some() && matches!(decision.verdict, Verdict::Result { .. }) =>
            {
                let pin = game_ref(event, decision.snapshot).map(|_| choose(decision.snapshot));
                pin.into_iter().chain([self.award(Some(decision))]).collect()
            }
            Kind::Decide(decision) if decision.snapshot == 0 => {
                vec![SeatEdit::Enter(decision.clone())]
            }
            Kind::Decide(Decision { snapshot, verdict, .. }) => {
                plan.edits.push(decide(*snapshot, verdict.clone()));
                game_ref(event, *snapshot).map(|_| choose(*snapshot)).into_iter().collect()
            }
            Kind::Take { snapshot, result } => {
                vec![choose(*snapshot), SeatEdit::Renew, self.award(result.as_ref())]
            }
            Kind::Restore { snapshot } => {
                vec![choose(*snapshot), SeatEdit::Renew, self.award(None)]
            }
            Kind::Discard { snapshot } => {
                plan.edits.extend((*snapshot > 0).then(|| decide(*snapshot, Verdict::Discard)));
                vec![SeatEdit::Choose(Choice::First), SeatEdit::Renew, self.award(None)]
            }
            Kind::Keep => vec![SeatEdit::Confirm],
            Kind::Unplaced => Vec::new(),
        };
        if let Some(seat) = seat {
            edits.into_iter().for_each(|edit| plan.edit(seat, edit));
        }
        plan
    }

    fn award(&self, decision: Option<&Decision>) -> SeatEdit {
        let Some(&Decision { verdict: Verdict::Result { score, until }, .. }) = decision else {
            return SeatEdit::Award(None);
        };
        let players = match &self.players[..] {
            [white, black] => Players { white: white.clone(), black: black.clone() },
            _ => Players::default(),
        };
        SeatEdit::Award(Some(Award { score, players, until: until.unwrap_or(self.after) }))
    }
}

impl KeptGame {
    /// Makes it a seat's game, whatever today's decoder makes of its boards.
    fn enter(&self, desk: &mut Desk, plan: &mut Plan, id: &SeatId, ids: &HashMap<u32, u64>) {
        let Some(table) = desk.event.seating.table(id).cloned() else { return };
        let mut game = self.game.clone();
        if table.seat().award.is_some() {
            game.result = game.result_on_board();
            game.is_result_decided = false;
        }
        let outline = Outline::of(&game);
        match game_ref(&desk.event, outline.anchor).filter(|_| !self.serialnr.is_empty()) {
            Some(recorded) => {
                let under = self.under.iter().filter_map(|old| ids.get(old)).copied().collect();
                // One with a result is final. Any other gives way if its boards have gone on.
                let after = if self.game.result.is_some() { desk.event.last } else { self.after };
                let kept = Kept { outline, after, under, is_raw: false };
                desk.enter(Entry::Game {
                    serialnr: recorded.source.clone(),
                    kept,
                    game: game.into(),
                });
                plan.edit(id, SeatEdit::Choose(Choice::Recorded(recorded)));
            }
            None if shared_plies(&game, &table.game) < game.moves.len()
                || table.result.is_none() =>
            {
                give(plan, id, &game);
                if table.seat().award.is_none() && game.result.is_some() {
                    plan.edit(
                        id,
                        crate::plan::correction::award(table.seat(), game.result, self.after),
                    );
                }
            }
            None => {}
        }
    }
}
