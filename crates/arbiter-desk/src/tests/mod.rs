//! The desk with its files and its outbox, but with no threads, no sockets and a clock that tests set.

mod changes;
mod club;
mod damage;
mod decisions;
mod delay;
mod gaps;
mod guard;
mod imports;
mod journal;
mod laws;
mod migration;
mod mixing;
mod pictures;
mod publishing;
mod rounds;
mod shuffle;

use std::collections::HashMap;
use std::fs;
use std::sync::Arc;
use std::time::{Duration, Instant};

use board_core::{Placement, Position, Square, pgn};
use board_inputs::Message;
use cli_support::Encoding;
use move_recorder::{Observation, Options};
use pairing_files::PublicTags;
use serde_json::{Value, json};

use crate::broadcast::{Broadcast, Outbox};
use crate::desk::{Answer, Desk, Shared};
use crate::page::{downloads, game::View, setup::Setup, wall::Wall};
use crate::plan::{Action, Place};

const GAME: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 c4 c6 cxb5 axb5 \
                    Nc3 Bb7 Bg5 b4 Nb1 h6 Bh4 c5 dxe5 Nxe4 Bxe7 Qxe7 exd6 Qf6 Nbd2 Nxd6 Nc4 Nxc4 Bxc4 Nb6";
const QUEENS: &str =
    "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 h6 Bh4 b6 cxd5 Nxd5 Bxe7 Qxe7 Nxd5 exd5";
const SCHOLAR: &str = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#";
const TWO_BOARDS: &str =
    "1,1,101,Anna,Ben,round001\n1,2,102,Cem,Dora\n2,1,101,Ben,Cem,round002\n2,2,102,Dora,Anna\n";

/// The placement before the first move, and after each.
fn boards(moves: &str) -> Vec<Placement> {
    let mut position: Position = Position::initial();
    let after = moves.split_whitespace().map(|san| {
        position.play_unchecked(position.parse_move(san).unwrap());
        *position.placement()
    });
    [Placement::INITIAL].into_iter().chain(after).collect()
}

/// The first few plies of a game.
fn first(moves: &str, plies: usize) -> String {
    moves.split_whitespace().take(plies).collect::<Vec<_>>().join(" ")
}

/// Each game as its White, its moves and its result.
fn summary(text: &str) -> Vec<String> {
    let line = |game: pgn::Game| {
        let moves = game.moves().map(|san| san.unwrap().to_string());
        let words = [game.tag("White").unwrap().to_owned()].into_iter().chain(moves);
        words.chain([game.tag("Result").unwrap().to_owned()]).collect::<Vec<_>>().join(" ")
    };
    pgn::Reader::new(text.as_bytes()).map(|game| line(game.unwrap())).collect()
}

/// The same by `GameId`.
fn by_id(text: &str) -> Vec<(String, String)> {
    let ids = pgn::Reader::new(text.as_bytes())
        .map(|game| game.unwrap().tag("GameId").unwrap().to_owned());
    ids.zip(summary(text)).collect()
}

fn shifted(mut board: Placement, from: Square, to: Square) -> Placement {
    board.set(to, board.get(from).unwrap());
    board.clear(from.into());
    board
}

fn done(answer: Answer) -> String {
    match answer {
        Answer::Done { words, .. } => words,
        Answer::Question(question) => panic!("the desk asks: {question}"),
    }
}

fn question(answer: Answer) -> String {
    match answer {
        Answer::Done { words, .. } => panic!("the desk did not ask: {words}"),
        Answer::Question(question) => question,
    }
}

struct Running {
    shared: Arc<Shared>,
    broadcast: Broadcast,
    outbox: Outbox,
}

struct Hall {
    folder: tempfile::TempDir,
    running: Option<Running>,
    decoder: Options,
    /// The devices' clock, and for how long a desk has run.
    seconds: f64,
    running_seconds: f64,
    /// What the command line gives.
    delay: Option<f64>,
    public_tags: Vec<String>,
    /// Each push that lichess has had, with its round.
    pushes: Vec<(u32, String)>,
    /// Each game that it has, by the id of its round there and its own.
    lichess: HashMap<(String, String), String>,
}

impl Hall {
    /// A folder that no desk has opened yet.
    fn closed() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self {
            folder,
            running: None,
            decoder: Options::repairing(),
            seconds: 1.7e9,
            running_seconds: 0.0,
            lichess: HashMap::new(),
            delay: None,
            public_tags: Vec::new(),
            pushes: Vec::new(),
        }
    }

    /// Two boards that stand ready in round 1.
    fn new() -> Self {
        let mut hall = Self::closed();
        hall.pair(TWO_BOARDS);
        hall.restart();
        hall.show("101", &[Placement::INITIAL]);
        hall.show("102", &[Placement::INITIAL]);
        hall.start(1);
        hall
    }

    fn with<T>(&self, work: impl FnOnce(&mut Desk) -> T) -> T {
        self.running.as_ref().unwrap().shared.with(work)
    }

    /// Stops the desk with no warning.
    fn kill(&mut self) {
        self.running = None;
    }

    fn restart(&mut self) {
        self.kill();
        let desk =
            Desk::open_with(self.folder.path(), None, Encoding::default(), self.decoder.clone());
        let mut desk = desk.unwrap();
        desk.resume_delay(self.folder.path(), self.delay).unwrap();
        desk.event.public_tags = PublicTags(self.public_tags.clone());
        let outbox = Outbox::default();
        let broadcast = Broadcast::new(self.folder.path(), Some(outbox.clone()));
        self.running = Some(Running { shared: Shared::new(desk).into(), broadcast, outbox });
        self.wait(0.0);
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap_or_default()
    }

    fn games_in(&self, folder: &str) -> Vec<String> {
        summary(&self.read(&format!("{folder}/games.pgn")))
    }

    fn pair(&mut self, rows: &str) {
        self.write("pairings.csv", format!("round,board,source,White,Black,lichess\n{rows}"));
        if self.running.is_some() {
            self.wait(2.0);
        }
    }

    /// Lets time pass, in which the files are written and lichess takes what it is sent.
    fn wait(&mut self, seconds: f64) {
        self.seconds += seconds;
        self.running_seconds += seconds;
        let Running { shared, broadcast, outbox } = self.running.as_mut().unwrap();
        for _ in 0..2 {
            let due = shared.with(|desk| {
                desk.opened -= Duration::from_secs_f64(seconds / 2.0);
                desk.receive([]);
                broadcast.collect(desk, true)
            });
            broadcast.write(due, shared);
        }
        while let Some((part, push)) = outbox.next(Instant::now()) {
            let text: String = push.games.iter().map(|game| game.pgn.as_str()).collect();
            self.lichess
                .extend(by_id(&text).into_iter().map(|(id, game)| ((push.id.clone(), id), game)));
            self.pushes.push((part.round, text));
            outbox.sent(&part, push, 0);
        }
        let due = shared.with(|desk| {
            desk.receive([]);
            broadcast.collect(desk, true)
        });
        broadcast.write(due, shared);
    }

    fn send(&mut self, source: &str, seen: Observation) {
        let message =
            Message::Seen { source: source.to_owned(), seen: seen.with_time(self.seconds) };
        self.with(|desk| desk.receive([message]));
    }

    fn show(&mut self, source: &str, boards: &[Placement]) {
        for &board in boards {
            self.seconds += 8.0;
            self.send(source, board.into());
        }
        self.wait(4.0);
    }

    fn answer(&mut self, action: &Value, agreed: &str) -> Result<Answer, String> {
        let action: Action = serde_json::from_value(action.clone()).unwrap();
        self.with(|desk| desk.act(&action, agreed)).map_err(|refusal| refusal.to_string())
    }

    /// Does something about which the desk must not ask, and returns its report.
    fn act(&mut self, action: Value) -> Result<String, String> {
        self.answer(&action, "").map(done)
    }

    /// The question that the desk must ask about something.
    fn ask(&mut self, action: &Value) -> String {
        question(self.answer(action, "").unwrap())
    }

    /// Does something, and says yes if the desk asks.
    fn insist(&mut self, action: Value) -> Result<String, String> {
        match self.answer(&action, "")? {
            Answer::Question(question) => self.answer(&action, &question).map(done),
            answer => Ok(done(answer)),
        }
    }

    fn drop_file(
        &mut self,
        name: &str,
        section: &str,
        text: &str,
        agreed: &str,
    ) -> Result<Answer, String> {
        self.with(|desk| desk.import(name, section, text.as_bytes(), agreed))
            .map_err(|refusal| format!("{refusal:#}"))
    }

    fn setup(&self, round: u32) -> Value {
        self.with(|desk| serde_json::to_value(Setup::new(desk, Some(round))).unwrap())
    }

    fn start(&mut self, round: u32) {
        self.act(json!({"action": "start", "round": round})).unwrap();
        self.wait(1.0);
    }

    fn wall(&self, round: u32) -> Value {
        self.with(|desk| serde_json::to_value(Wall::new(desk, Some(round), 0)).unwrap())
    }

    fn view(&self, round: u32, source: &str) -> Value {
        self.view_at(Place { round: Some(round), seat: None, source: Some(source.to_owned()) })
    }

    fn view_at(&self, place: Place) -> Value {
        self.with(|desk| {
            serde_json::to_value(View::new(&mut desk.event, &place, None, |_| None).unwrap())
                .unwrap()
        })
    }

    /// What the page would send for a fix.
    fn request(&self, round: u32, source: &str, fix: &str) -> Value {
        let game = &self.view(round, source)["game"];
        json!({"action": "correct", "round": round, "source": source, "game": game, "fix": format!("1:{fix}"), "words": fix})
    }

    fn fix(&mut self, round: u32, source: &str, fix: &str) {
        self.insist(self.request(round, source, fix)).unwrap();
    }

    fn undo(&mut self, round: u32, source: &str) {
        let id = self.view(round, source)["decisions"][0]["id"].clone();
        self.insist(json!({"action": "undo", "id": id})).unwrap();
    }

    fn alerts(&self, round: u32, source: &str) -> Vec<Value> {
        let wall = self.wall(round);
        let tile = wall["tiles"].as_array().unwrap().iter().find(|tile| tile["source"] == source);
        tile.unwrap()["alerts"].as_array().unwrap().clone()
    }

    /// Presses the button of an alert that has these words.
    fn press(&mut self, round: u32, source: &str, words: &str) {
        let offers = self
            .alerts(round, source)
            .into_iter()
            .flat_map(|alert| alert["offers"].as_array().unwrap().clone());
        let mut offer = offers
            .into_iter()
            .find(|offer| offer["words"].as_str().unwrap().contains(words))
            .expect(words);
        offer["round"] = round.into();
        offer["source"] = source.into();
        self.insist(offer).unwrap();
    }

    /// A round's games, once the file, the download, the push and the page are seen to agree on them.
    fn games(&mut self, round: u32) -> Vec<String> {
        self.wait(4.0);
        let file = self.read(&format!("round-{round}/games.pgn"));
        assert_eq!(self.with(|desk| downloads::round(&desk.event, round, None)), file);
        if let Some((_, pushed)) = self.pushes.iter().rfind(|(pushed, _)| *pushed == round) {
            let is_withheld = self.wall(round)["sections"].to_string().contains("for the opening");
            assert_eq!(summary(pushed) != summary(&file), is_withheld, "{pushed}{file}");
        }
        let games = summary(&file);
        let wall = self.wall(round);
        let is_public =
            |tile: &&Value| ["source", "last", "result"].iter().any(|key| !tile[key].is_null());
        for (tile, game) in wall["tiles"].as_array().unwrap().iter().filter(is_public).zip(&games) {
            let seat = tile["seat"].as_str().map(str::to_owned);
            let view = self.view_at(Place { round: Some(round), seat, source: None });
            let html = view["html"].as_str().unwrap();
            if html.contains("its first moves are missing") {
                continue;
            }
            let first_part = html.split(" title=\"the gap\"").next().unwrap();
            let titles =
                first_part.split(" title=\"").skip(2).map(|rest| rest.split('"').next().unwrap());
            let moves: Vec<_> = titles.map(|title| title.split(' ').next_back().unwrap()).collect();
            let words: Vec<_> = game.split(' ').collect();
            let published = &words
                [tile["white"].as_str().map_or(1, |name| name.split(' ').count())..words.len() - 1];
            let result = tile["result"].as_str().unwrap_or("*");
            assert_eq!(words[words.len() - 1], result);
            // Only moves of a running game that are not yet probable may be held back.
            assert!(
                moves == published
                    || (result == "*" && moves.starts_with(published) && html.contains("doubtful")),
                "{moves:?} {game}"
            );
        }
        games
    }
}
