//! Every action, with boards, imports, undos, sleeps, jumps of the clock, damaged lines and restarts in any order.

use std::collections::{BTreeMap, HashMap, HashSet};

use fastrand::Rng;

use super::*;

const SOURCES: [&str; 3] = ["101", "102", "103"];
const PLAYERS: [&str; 6] = ["Anna", "Ben", "Cem", "Dora", "Eva", "Finn"];
const IDS: [&str; 3] = ["round001", "round002", "round003"];
const ROUNDS: u32 = 3;
const DELAY: f64 = 60.0;
/// No two games begin with the same move, and all go on in the same way.
const OPENINGS: [&str; 12] =
    ["a3", "a4", "b3", "b4", "c3", "c4", "d3", "d4", "g3", "g4", "h3", "h4"];
const SEQUEL: &str = "e6 e3 d6 Ne2 Nc6 f3 Nf6 Kf2 Be7 Qe1 O-O Rg1 Kh8";

/// A seat as the page shows it.
#[derive(Clone, Debug, PartialEq)]
struct Seen {
    players: [String; 2],
    device: Option<String>,
    /// Its game's first move.
    opening: Option<String>,
    result: Option<String>,
}

impl Seen {
    fn winner(&self) -> Option<&String> {
        ["1-0", "0-1"]
            .iter()
            .position(|score| self.result.as_deref() == Some(score))
            .map(|side| &self.players[side])
    }
}

#[derive(Debug, PartialEq)]
struct State {
    seats: BTreeMap<(u32, String), Seen>,
    broadcasts: BTreeMap<u32, String>,
}

struct Mix {
    hall: Hall,
    rng: Rng,
    has_delay: bool,
    /// Each device's game, by its first move.
    playing: [Option<&'static str>; 3],
    /// By first move, after how many seconds of running each ply was shown; and by seat, when it first got a result.
    shown: HashMap<&'static str, Vec<f64>>,
    awarded: HashMap<String, f64>,
    story: Vec<String>,
}

impl Mix {
    fn new(seed: u64) -> Self {
        let mut hall = Hall::closed();
        hall.delay = (seed % 2 == 1).then_some(DELAY);
        hall.write("boards.csv", "board,source\n1,101\n2,102\n3,103\n");
        hall.restart();
        let has_delay = hall.delay.take().is_some();
        let story = vec![format!("seed {seed}")];
        let (shown, awarded) = (HashMap::new(), HashMap::new());
        let mut mix = Self {
            hall,
            rng: Rng::with_seed(seed),
            has_delay,
            playing: [None; 3],
            shown,
            awarded,
            story,
        };
        (1..=ROUNDS).for_each(|round| mix.import(round));
        mix.hall.start(1);
        mix
    }

    fn pick<T: Clone>(&mut self, things: &[T]) -> Option<T> {
        self.rng.choice(things).cloned()
    }

    fn state(&self) -> State {
        self.hall.with(|desk| {
            let seen = |table: &crate::event::Table| {
                let seat = table.seat();
                let players = seat.pairing.players();
                let seen = Seen {
                    players: [players.white, players.black],
                    device: seat.device.clone(),
                    opening: table
                        .game
                        .plies()
                        .next()
                        .map(|ply| ply.san.to_string())
                        .filter(|_| !table.game.starts_late()),
                    result: table.result.map(|result| result.to_string()),
                };
                ((seat.id.round, seat.id.name.clone()), seen)
            };
            let broadcasts =
                desk.event.layout().broadcasts.iter().map(|(part, id)| (part.round, id.clone()));
            State {
                seats: desk.event.seating.all().map(seen).collect(),
                broadcasts: broadcasts.collect(),
            }
        })
    }

    fn play(&mut self) {
        let device = self.rng.usize(..3);
        let is_over = self.playing[device]
            .is_none_or(|opening| self.shown[opening].len() > 12 || self.rng.u8(..6) == 0);
        if is_over && let Some(&opening) = OPENINGS.get(self.shown.len()) {
            self.playing[device] = Some(opening);
            self.shown.insert(opening, Vec::new());
            self.hall.seconds += 600.0;
            self.hall.show(SOURCES[device], &[Placement::INITIAL]);
        }
        let Some(opening) = self.playing[device] else { return };
        let all = boards(&format!("{opening} {SEQUEL}"));
        let times = self.shown.get_mut(opening).unwrap();
        let next = &all[times.len() + 1..(times.len() + 7).min(all.len())];
        times.extend(next.iter().map(|_| self.hall.running_seconds));
        self.story.push(format!("{} shows {opening} up to ply {}", SOURCES[device], times.len()));
        self.hall.show(SOURCES[device], next);
    }

    /// Asks for something that is meant for some seats, and returns the state before and after it, if it is done.
    fn ask_for(
        &mut self,
        is_own: impl Fn(&(u32, String), &Seen) -> bool,
        request: impl Fn(&mut Hall, &str) -> Result<Answer, String>,
    ) -> Option<(State, State)> {
        let before = self.state();
        let mut answer = request(&mut self.hall, "");
        self.story.push(format!("  {answer:?}"));
        let mut is_asked = false;
        if let Ok(Answer::Question(asked)) = &answer {
            assert_eq!(self.state(), before, "a question changes nothing");
            if self.rng.u8(..4) == 0 {
                return None;
            }
            is_asked = true;
            answer = request(&mut self.hall, &asked.clone());
            self.story.push(format!("  {answer:?}"));
        }
        let after = self.state();
        let Ok(answer) = answer else {
            assert_eq!(after, before, "a refusal changes nothing");
            return None;
        };
        done(answer);
        for (key, old) in before.seats.iter().filter(|(key, old)| !is_asked && !is_own(key, old)) {
            let new = &after.seats[key];
            let keeps = |old: &Option<String>, new: &Option<String>| old.is_none() || old == new;
            let keeps_all = keeps(&old.device, &new.device)
                && keeps(&old.opening, &new.opening)
                && keeps(&old.result, &new.result);
            assert!(
                keeps_all && (old.players == new.players || old.players == ["", ""]),
                "{key:?} was not asked about: {old:?} {new:?}"
            );
        }
        Some((before, after))
    }

    fn act(
        &mut self,
        action: Value,
        is_own: impl Fn(&(u32, String), &Seen) -> bool,
    ) -> Option<(State, State)> {
        self.story.push(action.to_string());
        self.ask_for(is_own, |hall, agreed| hall.answer(&action, agreed))
    }

    fn import(&mut self, round: u32) {
        let mut players = PLAYERS;
        self.rng.shuffle(&mut players[..if self.story.len().is_multiple_of(2) { 2 } else { 6 }]);
        let rows = players
            .chunks(2)
            .zip(1..)
            .map(|(pair, board)| format!("{round},{board},{},{}\n", pair[0], pair[1]));
        let text = format!("round,board,White,Black\n{}", rows.collect::<String>());
        self.story.push(text.clone());
        let is_own = |key: &(u32, String), seen: &Seen| {
            key.0 == round && seen.opening.is_none() && seen.result.is_none()
        };
        let Some((before, after)) =
            self.ask_for(is_own, |hall, agreed| hall.drop_file("r.csv", "", &text, agreed))
        else {
            return;
        };
        for pair in players.chunks(2) {
            assert!(after.seats.iter().any(|(key, seen)| key.0 == round && seen.players == pair));
        }
        assert_points_stay(&before, &after);
    }

    fn act_on_a_seat(&mut self) {
        let state = self.state();
        let latest = self.hall.wall(0)["next"].as_u64().unwrap() as u32;
        let keys: Vec<_> =
            state.seats.keys().filter(|(round, _)| *round <= latest).cloned().collect();
        let Some(key @ (round, _)) = self.pick(&keys) else { return };
        let view = self.hall.view_at(Place {
            round: Some(round),
            seat: Some(key.1.clone()),
            source: None,
        });
        let at = |mut action: Value| {
            action["round"] = round.into();
            action["seat"] = key.1.clone().into();
            action
        };
        let is_own = |other: &(u32, String), _: &Seen| *other == key;
        match self.rng.u8(..8) {
            0..=2 => {
                let score = self.pick(&["1-0", "0-1", "1/2-1/2"]).unwrap();
                let action = json!({"action": "correct", "game": view["game"], "fix": format!("result={score}"), "words": score});
                if let Some((_, after)) = self.act(at(action), is_own) {
                    assert_eq!(after.seats[&key].result.as_deref(), Some(score));
                    self.awarded.entry(key.1.clone()).or_insert(self.hall.running_seconds);
                }
            }
            3 | 4 => {
                let device = self.pick(&SOURCES).unwrap();
                // A board keeps its device in later rounds.
                let is_own = |other: &(u32, String), _: &Seen| *other == key || other.0 > round;
                if let Some((before, after)) =
                    self.act(at(json!({"action": "device", "device": device})), is_own)
                {
                    assert_eq!(after.seats[&key].device.as_deref(), Some(device));
                    assert_points_stay(&before, &after);
                }
            }
            5 => {
                let Some(listed) = self.pick(view["games"].as_array().unwrap()) else { return };
                if self.act(at(json!({"action": "take", "game": listed["game"]})), is_own).is_some()
                {
                    let game = serde_json::from_value(listed["game"].clone()).unwrap();
                    let holder = self
                        .hall
                        .with(|desk| desk.event.seating.holder(&game).unwrap().seat().id.clone());
                    assert_eq!((holder.round, holder.name), key);
                }
            }
            6 => {
                if let Some((before, after)) =
                    self.act(at(json!({"action": "swap-colours"})), is_own)
                {
                    assert!(after.seats[&key].players.iter().rev().eq(&before.seats[&key].players));
                    assert_points_stay(&before, &after);
                }
            }
            _ => {
                let discard = json!({"action": "correct", "game": view["game"], "fix": "1:drop", "words": "No game"});
                let action = self.pick(&[discard, json!({"action": "keep"})]).unwrap();
                self.act(at(action), is_own);
            }
        }
    }

    fn undo(&mut self) {
        let changes = self.hall.with(|desk| desk.event.changes.clone());
        let Some(change) = self.pick(&changes[changes.len().saturating_sub(6)..]) else { return };
        let edited: HashSet<_> =
            change.seat_edits().map(|(id, _)| (id.round, id.name.clone())).collect();
        if self
            .act(json!({"action": "undo", "id": change.id}), |key, _| edited.contains(key))
            .is_some()
        {
            assert!(
                self.hall.with(|desk| desk.event.changes.iter().all(|other| other.id != change.id))
            );
        }
    }

    fn broadcast(&mut self) {
        let (round, id) = (self.rng.u32(1..=ROUNDS), self.pick(&IDS).unwrap());
        let action = json!({"action": "broadcast", "round": round, "addresses": [["", id]]});
        if self.state().broadcasts.iter().any(|(other, own)| *other != round && own == id) {
            assert!(self.hall.ask(&action).contains(id));
        }
        if let Some((_, after)) = self.act(action, |_, _| false) {
            assert_eq!(after.broadcasts[&round], id);
        }
    }

    /// Stops the desk, perhaps sleeps or sets the clock, perhaps damages a line, and starts it again.
    fn restart(&mut self) {
        let before = self.state();
        self.hall.kill();
        self.hall.seconds += self.pick(&[0.0, 3600.0, -3600.0]).unwrap();
        let is_damaged = self.rng.u8(..3) == 0;
        self.story.push("a restart".to_owned());
        if is_damaged {
            let mut lines: Vec<_> =
                self.hall.read("journal.jsonl").lines().map(str::to_owned).collect();
            let line = self.rng.usize(..lines.len());
            self.story.push(format!("  without {:.300}", lines[line]));
            lines[line].replace_range(..9, "#########");
            self.hall.write("journal.jsonl", lines.join("\n") + "\n");
        }
        self.hall.restart();
        assert!(is_damaged || self.state() == before, "{before:?}\n{:?}", self.state());
    }

    fn check(&mut self) {
        self.check_lichess();
        let seconds = self.pick(&[1.0, 1.0, 25.0]).unwrap();
        self.hall.wait(seconds);
        self.check_lichess();
        let state = self.state();
        let openings: Vec<_> =
            state.seats.values().filter_map(|seen| seen.opening.as_ref()).collect();
        assert_eq!(
            openings.iter().collect::<HashSet<_>>().len(),
            openings.len(),
            "a game is in two seats: {state:?}"
        );
        if self.has_delay {
            let files =
                (1..=ROUNDS).map(|round| self.hall.read(&format!("round-{round}/games.pgn")));
            files
                .chain(self.hall.pushes.last().map(|(_, text)| text.clone()))
                .for_each(|text| self.check_age(&text));
        }
    }

    fn check_age(&self, text: &str) {
        let is_old = |then: f64| self.hall.running_seconds - then >= DELAY;
        for game in pgn::Reader::new(text.as_bytes()).map(Result::unwrap) {
            let moves: Vec<_> = game.moves().map(|san| san.unwrap().to_string()).collect();
            let times = moves
                .first()
                .filter(|_| game.tag("FEN").is_none())
                .and_then(|opening| self.shown.get(opening.as_str()));
            assert!(
                times.is_none_or(|times| is_old(times[moves.len() - 1])),
                "a move is public too soon: {moves:?}"
            );
            let id = game.tag("GameId").unwrap();
            assert!(
                game.tag("Result") == Some("*") || is_old(self.awarded[id]),
                "{id}'s result is public too soon"
            );
        }
    }

    fn check_lichess(&self) {
        for (round, id) in self.state().broadcasts {
            let words = self.hall.wall(round)["sections"][0]["broadcast"].to_string();
            if words.contains("lichess has all") || words.contains("lichess has the 1") {
                let whole = self.hall.with(|desk| downloads::round(&desk.event, round, None));
                for (name, game) in by_id(&whole) {
                    assert_eq!(self.hall.lichess.get(&(id.clone(), name)), Some(&game), "{words}");
                }
            }
        }
    }

    fn step(&mut self) {
        match self.rng.u8(..20) {
            0..=5 => self.play(),
            6..=11 => self.act_on_a_seat(),
            12 => {
                let next = self.hall.wall(0)["next"].clone();
                if next != ROUNDS + 1
                    && self.act(json!({"action": "start", "round": next}), |_, _| false).is_some()
                {
                    assert_eq!(self.hall.wall(0)["rounds"].as_array().unwrap().last(), Some(&next));
                }
            }
            13 => {
                let round = self.rng.u32(1..=ROUNDS);
                self.import(round);
            }
            14 | 15 => self.undo(),
            16 | 17 => self.broadcast(),
            _ => self.restart(),
        }
        self.check();
    }
}

/// Whoever had won and still sits there has not lost the point to another.
fn assert_points_stay(before: &State, after: &State) {
    for (key, old) in &before.seats {
        if let Some((winner, new)) = old.winner().zip(after.seats.get(key)) {
            assert!(
                !new.players.contains(winner) || new.winner().is_none_or(|new| new == winner),
                "{old:?} {new:?}"
            );
        }
    }
}

impl Drop for Mix {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("{}", self.story.join("\n"));
        }
    }
}

#[test]
fn whatever_is_done_the_desk_keeps_its_word() {
    let seeds = std::env::var("DESK_SEEDS").map_or(24, |seeds| seeds.parse().unwrap());
    // The last two reach rare states: pairings over unpaired games, and a lost last board.
    for seed in (0..seeds).chain([30, 90]) {
        let mut mix = Mix::new(seed);
        (0..50).for_each(|_| mix.step());
    }
}
