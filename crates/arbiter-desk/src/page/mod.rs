//! The arbiter's page and the spectators', and the requests that they make.

mod cameras;
pub(crate) mod downloads;
pub(crate) mod game;
pub(crate) mod guard;
pub(crate) mod setup;
pub(crate) mod wall;

use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use askama::Template;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;

use crate::desk::{Desk, Shared};
use crate::event::{GameRef, SectionRound};
use crate::plan::{Action, Place};
use guard::{Given, Guard};

const LARGEST_REQUEST: usize = 16 << 10;
const LARGEST_GAME: usize = 1 << 20;

/// A request for news is answered after this long even if there is none, so that the page can tell a
/// quiet desk from a lost one.
const LONGEST_WAIT: Duration = Duration::from_secs(4);

#[derive(Template)]
#[template(path = "desk.html")]
struct Page {
    /// The code that brings a phone to it, in SVG, if a phone can reach it.
    qr_code: Option<String>,
    is_public: bool,
}

#[derive(Template)]
#[template(path = "watch.html")]
struct Spectators;

pub(crate) struct Listener {
    socket: TcpListener,
    guard: Guard,
}

impl Listener {
    /// Listens for the pages of the event in a folder, which may have a delay of so many seconds.
    pub(crate) fn bind(
        address: SocketAddr,
        folder: &Path,
        delay: Option<f64>,
    ) -> anyhow::Result<Self> {
        let socket = TcpListener::bind(address)
            .with_context(|| format!("cannot listen on {address}; choose another with --listen"))?;
        socket.set_nonblocking(true)?;
        Ok(Self { guard: Guard::new(socket.local_addr()?, folder, delay)?, socket })
    }

    /// Serves the page from a thread of its own, and returns its full address.
    pub(crate) fn serve(self, shared: Arc<Shared>) -> anyhow::Result<String> {
        let address = self.guard.address();
        let qr_code = self.guard.is_reachable().then(|| qr_code(&address)).transpose()?;
        let page = Page { qr_code, is_public: self.guard.is_public }.to_string();
        let router = Router::new()
            .route("/", get(async || Html(page)))
            .route("/wall", get(wall))
            .route("/game", get(game))
            .route("/setup", get(setup))
            .route(
                "/cameras",
                get(cameras).post(add_camera).layer(DefaultBodyLimit::max(LARGEST_REQUEST)),
            )
            .route("/picture", get(picture))
            .route("/photograph", get(photograph))
            .route("/hand-in", post(hand_in).layer(DefaultBodyLimit::max(LARGEST_GAME)))
            .route("/pgn", get(download))
            .route("/results", get(results))
            .route("/act", post(act).layer(DefaultBodyLimit::max(LARGEST_REQUEST)))
            .route(
                "/pairings",
                post(upload).layer(DefaultBodyLimit::max(boardwalk_text::MAX_SHEET)),
            )
            .route("/watch", get(async || Html(Spectators.to_string())))
            .route("/watch/games", get(spectacle))
            .layer(middleware::from_fn_with_state(Arc::new(self.guard), guard::check))
            .with_state(shared);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let socket = runtime.block_on(async { tokio::net::TcpListener::from_std(self.socket) })?;
        std::thread::spawn(move || runtime.block_on(async { axum::serve(socket, router).await }));
        Ok(address)
    }
}

fn qr_code(address: &str) -> anyhow::Result<String> {
    let svg = qrcode::QrCode::new(address)?.render::<qrcode::render::svg::Color<'_>>().build();
    // Within a page it has no XML declaration.
    Ok(svg[svg.find("<svg").unwrap_or(0)..].to_owned())
}

/// What a request is about. Without a round it is the latest.
#[derive(Debug, Deserialize)]
struct Wanted {
    round: Option<u32>,
    seat: Option<String>,
    source: Option<String>,
    /// A snapshot of another game than the seat's, and the device that sent it.
    game: Option<u64>,
    recorder: Option<String>,
    /// The version that the page has.
    #[serde(default)]
    since: u64,
    #[serde(default)]
    aside: bool,
    #[serde(default)]
    all: bool,
    /// Without one, a download has every section.
    section: Option<String>,
}

impl Wanted {
    fn round(&self, desk: &Desk) -> Option<u32> {
        let layout = desk.event.layout();
        self.round.filter(|&round| layout.has_started(round)).or(layout.latest_round())
    }
}

async fn wall(State(shared): State<Arc<Shared>>, Query(wanted): Query<Wanted>) -> Response {
    let mut version = shared.version.subscribe();
    let news = version.wait_for(|&version| version != wanted.since);
    drop(tokio::time::timeout(LONGEST_WAIT, news).await);
    shared
        .with(|desk| Json(wall::Wall::new(desk, wanted.round(desk), wanted.since)).into_response())
}

async fn game(
    State(shared): State<Arc<Shared>>,
    Query(wanted): Query<Wanted>,
    Query(Given { key }): Query<Given>,
) -> Response {
    let view = shared.with(|desk| {
        let place = Place { round: wanted.round(desk), seat: wanted.seat, source: wanted.source };
        let asked =
            wanted.recorder.zip(wanted.game).map(|(source, snapshot)| GameRef { source, snapshot });
        let photographs = desk.photographs();
        game::View::new(&mut desk.event, &place, asked, |snapshot| {
            let is_there = photographs.path(snapshot).exists();
            is_there.then(|| format!("photograph?snapshot={snapshot}&key={key}"))
        })
    });
    view.map(Json).map_err(|error| (StatusCode::NOT_FOUND, error.to_string())).into_response()
}

async fn setup(State(shared): State<Arc<Shared>>, Query(wanted): Query<Wanted>) -> Response {
    shared.with(|desk| Json(setup::Setup::new(desk, wanted.round)).into_response())
}

async fn cameras(State(shared): State<Arc<Shared>>) -> Response {
    shared.with(|desk| Json(cameras::Cameras::new(desk)).into_response())
}

fn jpeg(bytes: Option<Vec<u8>>) -> Response {
    let picture = bytes.map(|bytes| ([(header::CONTENT_TYPE, "image/jpeg")], bytes));
    picture.ok_or((StatusCode::NOT_FOUND, "There is no such picture.")).into_response()
}

/// The whole of a source's latest picture. The wall is not kept waiting while it is encoded.
async fn picture(State(shared): State<Arc<Shared>>, Query(wanted): Query<Wanted>) -> Response {
    let lens = shared.with(|desk| desk.lenses.get(&wanted.source?).cloned());
    jpeg(tokio::task::spawn_blocking(move || lens?.latest()).await.ok().flatten())
}

#[derive(Debug, Deserialize)]
struct Snapshot {
    snapshot: u64,
}

async fn photograph(
    State(shared): State<Arc<Shared>>,
    Query(Snapshot { snapshot }): Query<Snapshot>,
) -> Response {
    jpeg(std::fs::read(shared.with(|desk| desk.photographs()).path(snapshot)).ok())
}

async fn spectacle(State(shared): State<Arc<Shared>>) -> Response {
    let json = shared.spectacle.borrow().clone();
    ([(header::CONTENT_TYPE, "application/json")], json).into_response()
}

fn attachment(name: &str, kind: &str, bytes: Vec<u8>) -> Response {
    let headers = [
        (header::CONTENT_TYPE, kind.to_owned()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    (headers, bytes).into_response()
}

async fn download(State(shared): State<Arc<Shared>>, Query(wanted): Query<Wanted>) -> Response {
    let (name, text) = shared.with(|desk| match wanted.round(desk) {
        _ if wanted.all => ("games.pgn".to_owned(), downloads::all(&desk.event)),
        Some(round) if !wanted.aside => (
            format!("round-{round}.pgn"),
            downloads::round(&desk.event, round, wanted.section.as_deref()),
        ),
        _ => ("aside.pgn".to_owned(), downloads::aside(&mut desk.event)),
    });
    if text.is_empty() {
        return (StatusCode::NOT_FOUND, "There are no such games.").into_response();
    }
    attachment(&name, "application/x-chess-pgn", text.into_bytes())
}

async fn results(State(shared): State<Arc<Shared>>, Query(wanted): Query<Wanted>) -> Response {
    let bytes = shared.with(|desk| {
        let section = wanted.section.as_deref().unwrap_or_default();
        let part = SectionRound::new(wanted.round(desk).unwrap_or(0), section);
        crate::results::csv(desk.event.seating.of_part(&part))
    });
    attachment("results.csv", "text/csv; charset=utf-8", bytes)
}

fn refused(refusal: anyhow::Error) -> (StatusCode, String) {
    (StatusCode::CONFLICT, format!("{refusal:#}"))
}

/// The question that the arbiter has said yes to, if there was one.
#[derive(Debug, Deserialize)]
struct Consent {
    #[serde(default)]
    agreed: String,
}

async fn act(
    State(shared): State<Arc<Shared>>,
    Query(Consent { agreed }): Query<Consent>,
    Json(action): Json<Action>,
) -> Response {
    shared.with(|desk| desk.act(&action, &agreed)).map(Json).map_err(refused).into_response()
}

#[derive(Debug, Deserialize)]
struct NewCamera {
    address: String,
}

async fn add_camera(State(shared): State<Arc<Shared>>, Json(camera): Json<NewCamera>) -> Response {
    shared.with(|desk| desk.add_camera(&camera.address)).map(Json).map_err(refused).into_response()
}

async fn hand_in(
    State(shared): State<Arc<Shared>>,
    Query(place): Query<Place>,
    Query(Consent { agreed }): Query<Consent>,
    bytes: Bytes,
) -> Response {
    let answer = shared.with(|desk| desk.hand_in(&place, &bytes, &agreed));
    answer.map(Json).map_err(refused).into_response()
}

#[derive(Debug, Deserialize)]
struct Upload {
    name: String,
    #[serde(default)]
    section: String,
}

async fn upload(
    State(shared): State<Arc<Shared>>,
    Query(file): Query<Upload>,
    Query(Consent { agreed }): Query<Consent>,
    bytes: Bytes,
) -> Response {
    let answer = shared.with(|desk| desk.import(&file.name, &file.section, &bytes, &agreed));
    answer.map(Json).map_err(refused).into_response()
}
