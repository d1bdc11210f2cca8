//! The arbiter's page, and the requests that it makes.

mod alerts;
mod downloads;
mod game;
mod guard;
mod wall;

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, ensure};
use askama::Template;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;

use crate::desk::{Desk, Shared};
use crate::journal::Decision;
use guard::Guard;

const LARGEST_REQUEST: usize = 16 << 10;

/// A request for news is answered after this long even if there is none, so that the page can tell a
/// quiet desk from a lost one.
const LONGEST_WAIT: Duration = Duration::from_secs(4);

#[derive(Template)]
#[template(path = "desk.html")]
struct Page;

pub(crate) struct Listener {
    socket: TcpListener,
    guard: Guard,
}

impl Listener {
    pub(crate) fn bind(address: SocketAddr) -> anyhow::Result<Self> {
        let socket = TcpListener::bind(address)
            .with_context(|| format!("cannot listen on {address}; choose another with --listen"))?;
        socket.set_nonblocking(true)?;
        Ok(Self { guard: Guard::new(socket.local_addr()?)?, socket })
    }

    /// Serves the page from a thread of its own, and returns its full address.
    pub(crate) fn serve(self, shared: Arc<Shared>) -> anyhow::Result<String> {
        let address = self.guard.address();
        let router = Router::new()
            .route("/", get(async || Html(Page.to_string())))
            .route("/wall", get(wall))
            .route("/game", get(game))
            .route("/pgn", get(download))
            .route("/act", post(act))
            .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
            .layer(middleware::from_fn_with_state(Arc::new(self.guard), guard::check))
            .with_state(shared);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let socket = runtime.block_on(async { tokio::net::TcpListener::from_std(self.socket) })?;
        std::thread::spawn(move || runtime.block_on(async { axum::serve(socket, router).await }));
        Ok(address)
    }
}

/// What a request is about. Without a round it is the latest.
#[derive(Debug, Deserialize)]
struct Wanted {
    round: Option<u32>,
    #[serde(default)]
    source: String,
    /// A game of that source other than its game in the round.
    number: Option<u64>,
    /// The version that the page has.
    #[serde(default)]
    since: u64,
    #[serde(default)]
    aside: bool,
}

impl Wanted {
    fn round(&self, desk: &Desk) -> Option<u32> {
        let asked = self.round.filter(|&round| desk.event.has_started(round));
        asked.or(desk.event.rounds.last().map(|round| round.number))
    }
}

async fn wall(State(shared): State<Arc<Shared>>, Query(wanted): Query<Wanted>) -> Response {
    let mut version = shared.version.subscribe();
    let news = version.wait_for(|&version| version != wanted.since);
    drop(tokio::time::timeout(LONGEST_WAIT, news).await);
    shared
        .with(|desk| Json(wall::Wall::new(desk, wanted.round(desk), wanted.since)).into_response())
}

async fn game(State(shared): State<Arc<Shared>>, Query(wanted): Query<Wanted>) -> Response {
    let view = shared.with(|desk| {
        game::View::new(&desk.event, wanted.round(desk), &wanted.source, wanted.number)
    });
    view.map(Json).ok_or((StatusCode::NOT_FOUND, "there is no such board")).into_response()
}

async fn download(State(shared): State<Arc<Shared>>, Query(wanted): Query<Wanted>) -> Response {
    let (name, text) =
        shared.with(|desk| downloads::file(&desk.event, wanted.round(desk), wanted.aside));
    let headers = [
        (header::CONTENT_TYPE, "application/x-chess-pgn".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    (headers, text).into_response()
}

#[derive(Debug, Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
enum Action {
    Start { round: u32 },
    Decide { source: String, words: String, decision: Decision },
    Undo { source: String, id: u32 },
}

async fn act(State(shared): State<Arc<Shared>>, Json(action): Json<Action>) -> Response {
    let outcome = shared.with(|desk| match action {
        Action::Start { round } => {
            ensure!(round > 0, "rounds are numbered from 1");
            ensure!(!desk.event.has_started(round), "round {round} has started already");
            desk.start_round(round);
            Ok(())
        }
        Action::Decide { source, words, decision } => desk.decide(source, words, decision),
        Action::Undo { source, id } => desk.undo(source, id),
    });
    outcome.map_err(|refusal| (StatusCode::CONFLICT, refusal.to_string())).into_response()
}
