//! A client of the websocket of DGT LiveChess.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use board_core::Color;
use move_recorder::{Clock, ClockState, Observation};
use serde::Deserialize;
use serde_json::{Value, json};
use tungstenite::http::Uri;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

use crate::{LiveClock, Post, RETRY, arrival};

/// How often the boards are listed, which finds new ones and shows that LiveChess is alive.
const LISTING: Duration = Duration::from_secs(1);
/// How long LiveChess may take to answer.
const PATIENCE: Duration = Duration::from_secs(10);
const LARGEST_MESSAGE: usize = 4 << 20;

const TOPIC: &str = "livechess";

#[derive(Debug, Default)]
struct Board {
    /// The id of the call that subscribed to it.
    subscription: Option<u64>,
    /// The last that it sent of each. LiveChess may send them again unchanged.
    placement: Option<String>,
    clock: Option<LiveClock>,
    state: Option<String>,
}

struct Client<'a> {
    post: &'a Post,
    boards: HashMap<String, Board>,
    calls: u64,
}

/// Follows every board, and connects again whenever LiveChess is lost.
pub fn run(address: &Uri, post: &Post) {
    let mut client = Client { post, boards: HashMap::new(), calls: 0 };
    loop {
        let Err(error) = connect(address).and_then(|mut socket| client.converse(&mut socket));
        post.problem(TOPIC, Some(format!("LiveChess cannot be reached at {address}: {error}")));
        for (serial, _) in client.boards.drain() {
            post.presence(&serial, Some("LiveChess cannot be reached".to_owned()));
        }
        thread::sleep(RETRY);
    }
}

/// Waits until LiveChess is running, and says nothing for as long as it is not.
pub fn wait_for(address: &Uri) {
    while connect(address).is_err() {
        thread::sleep(RETRY);
    }
}

fn connect(address: &Uri) -> anyhow::Result<WebSocket<TcpStream>> {
    let host = address.host().context("it names no host")?.trim_matches(['[', ']']);
    let mut stream = Err(ErrorKind::NotFound.into());
    for target in (host, address.port_u16().unwrap_or(80)).to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&target, PATIENCE));
    }
    let stream = stream?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.set_write_timeout(Some(PATIENCE))?;
    let limit = Some(LARGEST_MESSAGE);
    let config = WebSocketConfig::default().max_message_size(limit).max_frame_size(limit);
    let (socket, _) = tungstenite::client::client_with_config(address, stream, Some(config))
        .map_err(|error| anyhow!("{error}"))?;
    socket.get_ref().set_read_timeout(Some(LISTING / 4))?;
    Ok(socket)
}

fn serial_number(board: &Value) -> Option<String> {
    match &board["serialnr"] {
        Value::String(serial) => Some(serial.clone()),
        Value::Number(serial) => Some(serial.to_string()),
        _ => None,
    }
}

/// A clock as it stands so many seconds after it was read. The first reading may be an hour old.
fn aged(mut clock: Clock, seconds: f64) -> Clock {
    match clock.state {
        ClockState::Running(Color::White) => {
            clock.white = clock.white.saturating_sub(seconds as u32)
        }
        ClockState::Running(Color::Black) => {
            clock.black = clock.black.saturating_sub(seconds as u32)
        }
        _ => {}
    }
    clock
}

impl Client<'_> {
    fn converse(
        &mut self,
        socket: &mut WebSocket<TcpStream>,
    ) -> anyhow::Result<std::convert::Infallible> {
        self.post.problem(TOPIC, None);
        let mut heard = Instant::now();
        let mut listed: Option<Instant> = None;
        loop {
            let mut calls = Vec::new();
            if listed.is_none_or(|listed| listed.elapsed() >= LISTING) {
                listed = Some(Instant::now());
                self.calls += 1;
                calls.push(json!({"id": self.calls, "call": "eboards"}));
            } else {
                match socket.read() {
                    Ok(message) => {
                        // What is no JSON, a ping for one, says nothing about a board.
                        let message = serde_json::from_slice(&message.into_data());
                        calls = self.take(&message.unwrap_or_default());
                        heard = Instant::now();
                    }
                    Err(tungstenite::Error::Io(error))
                        if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) =>
                    {
                        ensure!(heard.elapsed() < PATIENCE, "it has stopped answering");
                    }
                    Err(error) => return Err(error.into()),
                }
            }
            for call in calls {
                socket.send(Message::text(call.to_string()))?;
            }
        }
    }

    /// Takes a message, and returns the calls to make. Calls and feeds may have the same ids.
    fn take(&mut self, message: &Value) -> Vec<Value> {
        match (message["response"].as_str(), &message["param"]) {
            (Some("call"), Value::Array(list)) => return self.take_list(list),
            (Some("feed"), feed) => {
                let time = message["time"].as_f64().map_or_else(arrival, |millis| millis / 1000.0);
                self.take_feed(feed, time);
            }
            // A subscription that failed is made again after the next listing.
            (Some("error"), _) => {
                let refused = |board: &&mut Board| board.subscription == message["id"].as_u64();
                self.boards
                    .values_mut()
                    .filter(refused)
                    .for_each(|board| *board = Board::default());
            }
            _ => {}
        }
        Vec::new()
    }

    fn take_list(&mut self, list: &[Value]) -> Vec<Value> {
        let mut calls = Vec::new();
        let mut unlisted = std::mem::take(&mut self.boards);
        for (listed, serial) in
            list.iter().filter_map(|listed| Some((listed, serial_number(listed)?)))
        {
            let mut board = unlisted.remove(&serial).unwrap_or_default();
            let state = listed["state"].as_str().unwrap_or("ACTIVE");
            if board.state.as_deref() != Some(state) {
                board.state = Some(state.to_owned());
                let is_heard = matches!(state, "ACTIVE" | "DELAYED");
                self.post.presence(
                    &serial,
                    (!is_heard).then(|| format!("LiveChess says it is {state}")),
                );
            }
            if board.subscription.is_none() {
                self.calls += 1;
                board.subscription = Some(self.calls);
                let feed =
                    json!({"feed": "eboardevent", "id": self.calls, "param": {"serialnr": serial}});
                calls.push(json!({"id": self.calls, "call": "subscribe", "param": feed}));
            }
            self.boards.insert(serial, board);
        }
        for serial in unlisted.keys() {
            self.post.presence(serial, Some("LiveChess no longer lists it".to_owned()));
        }
        calls
    }

    fn take_feed(&mut self, feed: &Value, time: f64) {
        let Some(serialnr) = serial_number(feed) else { return };
        let Some(board) = self.boards.get_mut(&serialnr) else { return };
        let mut seen = None;
        if let Some(text) = feed["board"].as_str()
            && board.placement.replace(text.to_owned()).as_deref() != Some(text)
        {
            match move_recorder::read_board(text) {
                Ok(board) => seen = Some(board),
                Err(error) => self.post.unread(&serialnr, error.kind.to_string()),
            }
        }
        if let Ok(reading) = LiveClock::deserialize(&feed["clock"])
            && board.clock.replace(reading.clone()).as_ref() != Some(&reading)
        {
            let age = feed["clock"]["time"].as_f64().map_or(0.0, |millis| time - millis / 1000.0);
            let clock = aged(reading.clock(), age);
            seen =
                Some(seen.map_or(Observation::from_clock(clock), |board| board.with_clock(clock)));
        }
        if let Some(seen) = seen {
            self.post.observation(&serialnr, seen.with_time(time));
        }
    }
}
