//! A mock of the part of lichess to which a broadcast is pushed.

use std::collections::VecDeque;
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router, routing};
use serde_json::{Value, json};

use super::locked;

/// A push, and the status that it was given.
#[derive(Clone, Debug)]
pub struct Request {
    /// The id of the round.
    pub id: String,
    /// Its `Authorization`.
    pub authorization: String,
    /// Its body.
    pub pgn: String,
    /// The status.
    pub status: u16,
}

#[derive(Debug, Default)]
struct Record {
    requests: Vec<Request>,
    planned: VecDeque<(u16, Value)>,
}

/// It accepts every push, but for the answers that are planned.
#[derive(Debug)]
pub struct Lichess {
    /// Its address.
    pub url: String,
    record: Arc<Mutex<Record>>,
}

impl Lichess {
    /// One that has had no push.
    pub fn start() -> anyhow::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        listener.set_nonblocking(true)?;
        let url = format!("http://{}", listener.local_addr()?);
        let record = Arc::<Mutex<Record>>::default();
        let router = Router::new().route("/api/broadcast/round/{id}/push", routing::post(push));
        let router = router.with_state(Arc::clone(&record));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let serve =
            async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await };
        std::thread::spawn(move || runtime.block_on(serve));
        Ok(Self { url, record })
    }

    /// Plans the answer to a coming push. A 429 asks for a pause of two seconds.
    pub fn plan(&self, status: u16, body: Value) {
        locked(&self.record).planned.push_back((status, body));
    }

    /// The pushes so far.
    pub fn requests(&self) -> Vec<Request> {
        locked(&self.record).requests.clone()
    }

    /// The last PGN that a round has accepted.
    pub fn round(&self, id: &str) -> String {
        let last =
            self.requests().into_iter().rfind(|request| request.id == id && request.status == 200);
        last.map(|request| request.pgn).unwrap_or_default()
    }
}

async fn push(
    State(record): State<Arc<Mutex<Record>>>,
    Path(id): Path<String>,
    headers: HeaderMap,
    pgn: String,
) -> Response {
    let mut record = locked(&record);
    let games: Value = pgn.matches("[Event ").map(|_| json!({"tags": {}, "moves": 0})).collect();
    let (status, body) = record.planned.pop_front().unwrap_or((200, json!({"games": games})));
    let authorization = headers.get("Authorization").and_then(|value| value.to_str().ok());
    let authorization = authorization.unwrap_or_default().to_owned();
    record.requests.push(Request { id, authorization, pgn, status });
    let pause = (status == 429).then_some([("Retry-After", "2")]);
    (StatusCode::from_u16(status).unwrap_or_default(), pause, Json(body)).into_response()
}
