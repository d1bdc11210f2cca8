//! The arbiter's page, and the requests that it makes.

pub(crate) mod alerts;
pub(crate) mod downloads;
pub(crate) mod game;
mod guard;
pub(crate) mod wall;

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use askama::Template;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;

use crate::desk::{Desk, Place, Shared, Taking};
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
    /// A snapshot of a game of that source other than its game in the round.
    game: Option<u64>,
    /// The version that the page has.
    #[serde(default)]
    since: u64,
    #[serde(default)]
    aside: bool,
}

impl Wanted {
    fn round(&self, desk: &Desk) -> Option<u32> {
        let asked = self.round.filter(|&round| desk.event.has_started(round));
        asked.or(desk.event.latest_round())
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
        let round = wanted.round(desk);
        game::View::new(&mut desk.event, round, &wanted.source, wanted.game)
    });
    view.map(Json).ok_or((StatusCode::NOT_FOUND, "there is no such board")).into_response()
}

async fn download(State(shared): State<Arc<Shared>>, Query(wanted): Query<Wanted>) -> Response {
    let (name, text) = shared.with(|desk| {
        let round = wanted.round(desk);
        downloads::file(&mut desk.event, round, wanted.aside)
    });
    let headers = [
        (header::CONTENT_TYPE, "application/x-chess-pgn".to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    (headers, text).into_response()
}

#[derive(Debug, Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
pub(crate) enum Action {
    Start {
        round: u32,
    },
    Correct {
        #[serde(flatten)]
        place: Place,
        fix: String,
        words: String,
    },
    Take {
        #[serde(flatten)]
        place: Place,
        #[serde(flatten)]
        taking: Taking,
        words: String,
    },
    Keep {
        #[serde(flatten)]
        place: Place,
        words: String,
    },
    Undo {
        id: u32,
    },
}

impl Action {
    pub(crate) fn apply(self, desk: &mut Desk) -> anyhow::Result<()> {
        match self {
            Self::Start { round } => desk.start_round(round),
            Self::Correct { place, fix, words } => desk.correct(&place, &fix, words),
            Self::Take { place, taking, words } => desk.take_game(&place, taking, words),
            Self::Keep { place, words } => desk.keep_game(&place, words),
            Self::Undo { id } => desk.undo(id),
        }
    }
}

async fn act(State(shared): State<Arc<Shared>>, Json(action): Json<Action>) -> Response {
    let outcome = shared.with(|desk| action.apply(desk));
    outcome.map_err(|refusal| (StatusCode::CONFLICT, refusal.to_string())).into_response()
}
