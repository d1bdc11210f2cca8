//! A mock of the websocket of DGT LiveChess.

use std::collections::{BTreeMap, HashMap};
use std::io::ErrorKind;
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::Message;

use super::locked;

#[derive(Debug, Default)]
struct State {
    /// The placement of each board.
    boards: BTreeMap<String, String>,
    /// The feed of each board that the client has subscribed to, and what is still to be sent.
    feeds: HashMap<String, Value>,
    outbox: Vec<Value>,
    is_down: bool,
    millis: u64,
}

/// It serves one client at a time.
#[derive(Debug)]
pub struct LiveChess {
    /// Its address.
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl LiveChess {
    /// One with no boards.
    pub fn start() -> anyhow::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let url = format!("ws://{}/api/v1.0", listener.local_addr()?);
        let state = Arc::new(Mutex::new(State { millis: 1_700_000_000_000, ..State::default() }));
        let shared = Arc::clone(&state);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                // However the conversation ends, the next client starts afresh.
                let _ = converse(stream, &shared);
                let mut state = locked(&shared);
                state.feeds.clear();
                state.outbox.clear();
            }
        });
        Ok(Self { url, state })
    }

    /// Moves its clock on.
    pub fn pass(&self, time: Duration) {
        locked(&self.state).millis += time.as_millis() as u64;
    }

    /// Shows a placement on a board, which may be a new one.
    pub fn show(&self, serial: &str, placement: &str) {
        let mut state = locked(&self.state);
        state.boards.insert(serial.to_owned(), placement.to_owned());
        state.feed(serial, "board", placement.into());
    }

    /// Shows the seconds on a board's clock, and whether White's are running.
    pub fn press(&self, serial: &str, [white, black]: [u32; 2], run: Option<bool>) {
        let mut state = locked(&self.state);
        let clock = json!({"white": white, "black": black, "run": run, "time": state.millis});
        state.feed(serial, "clock", clock);
    }

    /// Whether a client follows a board.
    pub fn is_followed(&self, serial: &str) -> bool {
        locked(&self.state).feeds.contains_key(serial)
    }

    /// Drops the connection and any new one, or stops doing so.
    pub fn set_down(&self, is_down: bool) {
        locked(&self.state).is_down = is_down;
    }
}

impl State {
    fn feed(&mut self, serial: &str, key: &str, value: Value) {
        if let Some(id) = self.feeds.get(serial) {
            let param = json!({"serialnr": serial, "flipped": false, key: value});
            self.outbox
                .push(json!({"response": "feed", "id": id, "param": param, "time": self.millis}));
        }
    }

    fn answer(&mut self, call: &Value) {
        let reply = |param: Value| json!({"response": "call", "id": call["id"], "param": param, "time": self.millis});
        let serial = call["param"]["param"]["serialnr"].as_str().unwrap_or_default();
        match (
            call["call"].as_str(),
            call["param"]["feed"].as_str(),
            self.boards.get(serial).cloned(),
        ) {
            (Some("eboards"), ..) => {
                let listed = |(serial, board)| {
                    json!({"serialnr": serial, "source": "COM3", "state": "ACTIVE", "battery": null,
                           "comment": null, "board": board, "flipped": false, "clock": null})
                };
                self.outbox.push(reply(self.boards.iter().map(listed).collect()));
            }
            (Some("subscribe"), Some("eboardevent"), Some(board)) => {
                self.outbox.push(reply(Value::Null));
                self.feeds.insert(serial.to_owned(), call["param"]["id"].clone());
                self.feed(serial, "board", board.into());
            }
            _ => self
                .outbox
                .push(json!({"response": "error", "id": call["id"], "param": {"message": "no"}})),
        }
    }
}

fn converse(stream: TcpStream, state: &Mutex<State>) -> anyhow::Result<()> {
    stream.set_nodelay(true)?;
    let mut socket = tungstenite::accept(stream)?;
    socket.get_ref().set_read_timeout(Some(Duration::from_millis(2)))?;
    while !locked(state).is_down {
        match socket.read() {
            Ok(call) => locked(state).answer(&serde_json::from_slice(&call.into_data())?),
            Err(tungstenite::Error::Io(error))
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {}
            Err(error) => return Err(error.into()),
        }
        let outbox = std::mem::take(&mut locked(state).outbox);
        for message in outbox {
            socket.send(Message::text(message.to_string()))?;
        }
    }
    Ok(())
}
