//! Pushing rounds to lichess from a thread of their own, one request at a time.

use std::thread;
use std::time::Duration;

use axum::http::Uri;
use serde_json::Value;
use ureq::Agent;

use super::outbox::{Outbox, Published, Push};
use crate::inputs::{Message, Post};

/// Lichess drops the games of a round after this many.
const MOST_GAMES: usize = 100;
const LARGEST_REPLY: u64 = 4 << 20;

/// The pauses after any push, after a 429 that does not name one, and before a failed push is repeated.
const PAUSE: Duration = Duration::from_secs(1);
const AFTER_TOO_MANY: Duration = Duration::from_secs(60);
const AFTER_FAILURE: Duration = Duration::from_secs(5);
/// How long a request may take.
const PATIENCE: Duration = Duration::from_secs(30);

pub(super) fn topic(round: u32) -> String {
    format!("lichess {round}")
}

/// Why a push must be repeated, and how long lichess wants nothing at all.
struct Failure {
    reason: String,
    pause: Duration,
}

struct Pusher {
    agent: Agent,
    address: String,
    token: String,
    post: Post,
    outbox: Outbox,
}

/// Sends whatever comes into an outbox.
pub(crate) fn start(address: &Uri, token: String, post: Post, outbox: Outbox) {
    let config = Agent::config_builder()
        .user_agent(concat!("arbiter-desk/", env!("CARGO_PKG_VERSION")))
        .timeout_global(Some(PATIENCE))
        .http_status_as_error(false)
        .max_redirects(0);
    let address = address.to_string().trim_end_matches('/').to_owned();
    let pusher = Pusher { agent: config.build().into(), address, token, post, outbox };
    thread::spawn(move || {
        loop {
            thread::sleep(pusher.push_one());
        }
    });
}

impl Pusher {
    /// Pushes the round that has waited longest, and says how long to pause.
    fn push_one(&self) -> Duration {
        let Some((round, push)) = self.outbox.next() else { return PAUSE / 10 };
        let outcome = self.send(&push);
        let problems = match &outcome {
            Ok(problems) => problems.join("; "),
            Err(failure) => format!("{}; it will be tried again", failure.reason),
        };
        // A server may quote the request in its answer.
        let text = format!("lichess, round {round}: {problems}").replace(&self.token, "(token)");
        self.post.problem(
            &topic(round),
            (!problems.is_empty()).then(|| text.chars().take(600).collect()),
        );
        match outcome {
            Ok(_) => {
                if problems.is_empty() && push.is_final {
                    self.post.send(Message::Pushed { round, digest: push.digest() });
                }
                self.outbox.sent(round, &push);
                PAUSE
            }
            Err(Failure { pause, .. }) => {
                self.outbox.put_off(round, if pause > PAUSE { pause } else { AFTER_FAILURE });
                pause
            }
        }
    }

    /// Sends a round, and returns what is wrong with its games.
    fn send(&self, Push { id, games, .. }: &Push) -> Result<Vec<String>, Failure> {
        let failure = |reason: String| Failure { reason, pause: PAUSE };
        let sent = &games[..games.len().min(MOST_GAMES)];
        let mut response = self
            .agent
            .post(format!("{}/api/broadcast/round/{id}/push", self.address))
            .header("Authorization", format!("Bearer {}", self.token))
            .content_type("text/plain; charset=utf-8")
            .send(sent.iter().map(|game| game.pgn.as_str()).collect::<String>())
            .map_err(|error| failure(format!("it cannot be reached: {error}")))?;
        let reply: Value =
            response.body_mut().with_config().limit(LARGEST_REPLY).read_json().unwrap_or_default();
        let reason = match (
            response.status().as_u16(),
            reply["games"].as_array(),
            reply["error"].as_str(),
        ) {
            (200, Some(verdicts), _) => return Ok(problems(games, verdicts)),
            (429, ..) => {
                let named = response
                    .headers()
                    .get("Retry-After")
                    .and_then(|value| value.to_str().ok()?.parse().ok());
                let pause = named
                    .map_or(AFTER_TOO_MANY, |seconds: u16| Duration::from_secs(seconds.into()));
                let reason = "it asks for a pause (429)".to_owned();
                return Err(Failure { reason, pause: pause.max(PAUSE) });
            }
            (401, ..) => "the token is refused (401)".to_owned(),
            (403, ..) => {
                "the token needs study:write, and its owner must be a contributor (403)".to_owned()
            }
            (404, ..) => format!("there is no round {id} (404)"),
            (status, _, Some(error)) => format!("{error} ({status})"),
            (status, ..) => format!("its answer is not understood ({status})"),
        };
        Err(failure(reason))
    }
}

/// The errors in a 200, and the games that lichess drops without a word.
fn problems(games: &[Published], verdicts: &[Value]) -> Vec<String> {
    let mut problems = Vec::new();
    if games.len() > MOST_GAMES {
        problems
            .push(format!("only the first {MOST_GAMES} boards are sent, as a round holds no more"));
    }
    for (index, game) in games.iter().enumerate().take(MOST_GAMES) {
        match verdicts.get(index).and_then(|verdict| verdict["error"].as_str()) {
            Some(error) => problems.push(format!("board {}: {error}", game.board)),
            None if !game.has_players => {
                problems.push(format!(
                    "board {} is dropped, as a player has no name or FIDE id",
                    game.board
                ));
            }
            None => {}
        }
    }
    problems
}
