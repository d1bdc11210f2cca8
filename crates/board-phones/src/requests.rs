//! The phone's page, and the requests that it makes.

use std::sync::Arc;
use std::time::Duration;

use askama::Template;
use axum::body::{Body, HttpBody};
use axum::extract::{DefaultBodyLimit, FromRequestParts, Query, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use board_inputs::{Aim, Lens, Taken, arrival};
use image::ImageError;
use serde::{Deserialize, Serialize};

use crate::visits::Visits;
use crate::{Admission, Club, Game, Key, LARGEST_STILL, LONGEST_SIDE, Phone, Table, Wish, still};

/// The page loads nothing, speaks only to this server and cannot be framed.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; \
                      connect-src 'self'; frame-ancestors 'none'; form-action 'none'; base-uri 'none'";

const LARGEST_WISH: usize = 1 << 10;
/// How long a still may take to arrive. The page gives up on one a little later.
const PATIENCE: Duration = Duration::from_secs(15);
/// No still has waited for more than so many seconds.
const OLDEST: f64 = 24.0 * 3600.0;

#[derive(Template)]
#[template(path = "phone.html")]
struct Page;

pub(crate) struct Hall {
    pub(crate) club: Box<dyn Club>,
    /// What the code holds. It lets a phone see the tables' names and ask for one.
    pub(crate) key: Key,
    pub(crate) visits: Visits,
}

type Refusal = (StatusCode, String);

fn refusal(status: StatusCode, words: &str) -> Refusal {
    (status, words.to_owned())
}

fn no_table() -> Refusal {
    refusal(StatusCode::FORBIDDEN, "This phone has no table.")
}

pub(crate) fn router(hall: Arc<Hall>) -> Router {
    let page = Page.to_string();
    Router::new()
        .route("/", get(async || Html(page)))
        .route("/tables", get(tables))
        .route("/ask", post(ask).layer(DefaultBodyLimit::max(LARGEST_WISH)))
        .route("/table", get(table))
        .route("/still", post(take_still))
        .route("/leave", post(leave))
        .layer(middleware::map_response(async |response: Response| {
            let headers = [
                (header::CONTENT_SECURITY_POLICY, POLICY),
                (header::CACHE_CONTROL, "no-store"),
                (header::REFERRER_POLICY, "no-referrer"),
                (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            ];
            (headers, response).into_response()
        }))
        .with_state(hall)
}

/// A request that holds the code's key.
struct Invited;

impl FromRequestParts<Arc<Hall>> for Invited {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, hall: &Arc<Hall>) -> Result<Self, Refusal> {
        #[derive(Deserialize)]
        struct Given {
            join: String,
        }
        match Query::<Given>::try_from_uri(&parts.uri) {
            Ok(given) if hall.key.is(&given.join) => Ok(Self),
            _ => Err(refusal(StatusCode::FORBIDDEN, "Scan the code that the desk shows tonight.")),
        }
    }
}

/// The phone whose own key a request holds. No other site can make a browser send that.
struct Bearer(Phone);

impl<S: Sync> FromRequestParts<S> for Bearer {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let value = parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
        let key = value.and_then(|value| value.strip_prefix("Bearer "));
        key.and_then(Phone::with_key).map(Self).ok_or_else(no_table)
    }
}

async fn tables(State(hall): State<Arc<Hall>>, _: Invited) -> Json<Vec<Table>> {
    Json(hall.club.tables())
}

#[derive(Serialize)]
struct Answer {
    admission: Admission,
    code: String,
}

async fn ask(
    State(hall): State<Arc<Hall>>,
    _: Invited,
    Bearer(phone): Bearer,
    Json(wish): Json<Wish>,
) -> Result<Json<Answer>, Refusal> {
    let is_free = hall.club.tables().iter().any(|table| table.wish == wish && !table.is_occupied);
    if is_free && !hall.visits.allows_pick() {
        return Err(refusal(StatusCode::TOO_MANY_REQUESTS, "Too many tables are being picked."));
    }
    let admission = hall.club.ask(&phone, &wish);
    if admission == Admission::Granted {
        hall.visits.note(&phone, true);
    }
    Ok(Json(Answer { admission, code: phone.code() }))
}

#[derive(Deserialize)]
struct Camera {
    #[serde(default)]
    filming: bool,
}

#[derive(Serialize)]
struct Standing {
    game: Option<Game>,
    aim: Aim,
}

async fn table(
    State(hall): State<Arc<Hall>>,
    Bearer(phone): Bearer,
    Query(camera): Query<Camera>,
) -> Result<Json<Standing>, Refusal> {
    let lens = hall.club.lens(&phone).ok_or_else(no_table)?;
    hall.visits.note(&phone, camera.filming);
    Ok(Json(Standing { game: hall.club.game(&phone), aim: lens.aim() }))
}

async fn leave(State(hall): State<Arc<Hall>>, Bearer(phone): Bearer) {
    hall.club.leave(&phone);
}

/// What a phone says of a still.
#[derive(Deserialize)]
struct Label {
    /// It is higher than that of any earlier one, so one that is sent again is known.
    number: u64,
    /// How many seconds ago it was taken.
    age: f64,
    /// Whether the phone has missed anything since the one before.
    missed: bool,
}

/// The body is not read until the request has passed all that can be checked without it.
async fn take_still(
    State(hall): State<Arc<Hall>>,
    Bearer(phone): Bearer,
    Query(label): Query<Label>,
    body: Body,
) -> Result<(), Refusal> {
    let time = arrival() - if label.age > 0.0 { label.age.min(OLDEST) } else { 0.0 };
    let lens = hall.club.lens(&phone).ok_or_else(no_table)?;
    if body.size_hint().exact().is_none_or(|length| length > LARGEST_STILL as u64) {
        let words =
            format!("A still must give its length, which is at most {LARGEST_STILL} bytes.");
        return Err((StatusCode::PAYLOAD_TOO_LARGE, words));
    }
    let turn = hall.visits.turn(&phone);
    let mut last = turn.ok_or(refusal(StatusCode::TOO_MANY_REQUESTS, "Stills come too fast."))?;
    let Ok(Ok(jpeg)) =
        tokio::time::timeout(PATIENCE, axum::body::to_bytes(body, LARGEST_STILL)).await
    else {
        return Err(refusal(StatusCode::REQUEST_TIMEOUT, "The still did not arrive whole."));
    };
    let reading = tokio::task::spawn_blocking(move || {
        if label.number > *last {
            read(&*hall.club, &phone, &lens, &jpeg, time, label.missed)?;
            *last = label.number;
        }
        Ok(())
    });
    reading.await.unwrap_or_else(|_| Err(not_recorded()))
}

fn not_recorded() -> Refusal {
    refusal(StatusCode::SERVICE_UNAVAILABLE, "The still was not recorded.")
}

fn read(
    club: &dyn Club,
    phone: &Phone,
    lens: &Lens,
    jpeg: &[u8],
    time: f64,
    has_missed: bool,
) -> Result<(), Refusal> {
    let image = still::decode(jpeg).map_err(|error| match error {
        ImageError::Limits(_) => (
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("A still may have at most {LONGEST_SIDE} pixels along a side."),
        ),
        _ => refusal(StatusCode::BAD_REQUEST, "The still is no JPEG."),
    })?;
    let mut messages = if has_missed { lens.interrupt() } else { Vec::new() };
    messages.extend(lens.look(Arc::new(image), time, Taken::Still));
    if club.record(phone, messages) { Ok(()) } else { Err(not_recorded()) }
}
