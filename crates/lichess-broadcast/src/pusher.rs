//! Pushing rounds to lichess from a thread of their own, one request at a time.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use ureq::Agent;
use ureq::tls::{RootCerts, TlsConfig};

use crate::{Outbox, Push, Pushed};

/// Lichess drops the games of a round after this many.
pub const MOST_GAMES: usize = 100;
const LARGEST_BODY: usize = 512 << 10;
const LARGEST_REPLY: u64 = 4 << 20;

/// The pauses after any push, after a 429 that does not name one, and before a failed push is repeated.
const PAUSE: Duration = Duration::from_secs(1);
const AFTER_TOO_MANY: Duration = Duration::from_secs(60);
const AFTER_FAILURE: Duration = Duration::from_secs(5);
/// How long a request may take.
const PATIENCE: Duration = Duration::from_secs(30);

/// Why a push must be repeated, and how long lichess wants nothing at all.
struct Failure {
    reason: String,
    pause: Duration,
}

struct Pusher<K, R> {
    agent: Agent,
    address: String,
    token: String,
    report: R,
    outbox: Outbox<K>,
}

/// Sends whatever comes into an outbox to the site at an address, as the program `agent`. After each push it
/// `report`s what is wrong with that round, or that nothing is.
pub fn start<K: Clone + Ord + Send + 'static>(
    address: &str,
    agent: &str,
    token: String,
    outbox: Outbox<K>,
    report: impl Fn(&K, Option<String>) + Send + 'static,
) {
    let config = Agent::config_builder()
        .user_agent(agent)
        // A venue's proxy may have a certificate that only the system knows.
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_global(Some(PATIENCE))
        .http_status_as_error(false)
        .max_redirects(0);
    let address = address.trim_end_matches('/').to_owned();
    let pusher = Pusher { agent: config.build().into(), address, token, report, outbox };
    thread::spawn(move || {
        loop {
            thread::sleep(pusher.push_one());
        }
    });
}

impl<K: Clone + Ord, R: Fn(&K, Option<String>)> Pusher<K, R> {
    /// Pushes the round that has waited longest, and says how long to pause.
    fn push_one(&self) -> Duration {
        let Some((part, push)) = self.outbox.next(Instant::now()) else { return PAUSE / 10 };
        let outcome = self.send(&push);
        let problems = match &outcome {
            Ok(refusals) => [&refusals[..], surplus(&push).as_slice()].concat().join("; "),
            Err(failure) => format!("{}; it will be tried again", failure.reason),
        };
        // A server may quote the request in its answer.
        let text = problems.replace(&self.token, "(token)");
        (self.report)(&part, (!problems.is_empty()).then(|| text.chars().take(600).collect()));
        match outcome {
            Ok(refusals) => {
                self.outbox.sent(&part, push, refusals.len());
                PAUSE
            }
            Err(Failure { pause, .. }) => {
                self.outbox.put_off(&part, if pause > PAUSE { pause } else { AFTER_FAILURE });
                pause
            }
        }
    }

    /// Sends a round in as many requests as it needs, as far as lichess holds it, and says why any game is not taken.
    fn send(&self, Push { id, games, .. }: &Push) -> Result<Vec<String>, Failure> {
        let sent = &games[..games.len().min(MOST_GAMES)];
        let mut refusals = Vec::new();
        for (index, batch) in batches(sent).into_iter().enumerate() {
            if index > 0 {
                thread::sleep(PAUSE);
            }
            let verdicts = self.request(id, batch)?;
            refusals.extend(
                batch
                    .iter()
                    .enumerate()
                    .filter_map(|(index, game)| refusal(game, verdicts.get(index))),
            );
        }
        Ok(refusals)
    }

    /// Makes one request, and returns what lichess says of each game.
    fn request(&self, id: &str, games: &[Pushed]) -> Result<Vec<Value>, Failure> {
        let failure = |reason: String| Failure { reason, pause: PAUSE };
        let mut response = self
            .agent
            .post(format!("{}/api/broadcast/round/{id}/push", self.address))
            .header("Authorization", format!("Bearer {}", self.token))
            .content_type("text/plain; charset=utf-8")
            .send(games.iter().map(|game| game.pgn.as_str()).collect::<String>())
            .map_err(|error| failure(format!("it cannot be reached: {error}")))?;
        let reply: Value =
            response.body_mut().with_config().limit(LARGEST_REPLY).read_json().unwrap_or_default();
        let reason = match (
            response.status().as_u16(),
            reply["games"].as_array(),
            reply["error"].as_str(),
        ) {
            (200, Some(verdicts), _) => return Ok(verdicts.clone()),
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

/// Says which games a round has no room for. Sending it again would not help.
fn surplus(push: &Push) -> Option<String> {
    let board = push.games.get(MOST_GAMES)?.board;
    Some(format!(
        "a round holds only {MOST_GAMES} games, so board {board} and later ones are left out"
    ))
}

/// Runs of games that each fit into a body. Lichess leaves alone the games that a push lacks.
fn batches(games: &[Pushed]) -> Vec<&[Pushed]> {
    let mut batches = Vec::new();
    let mut first = 0;
    let mut size = 0;
    for (index, game) in games.iter().enumerate() {
        if size + game.pgn.len() > LARGEST_BODY && index > first {
            batches.push(&games[first..index]);
            first = index;
            size = 0;
        }
        size += game.pgn.len();
    }
    batches.extend(Some(&games[first..]).filter(|last| !last.is_empty()));
    batches
}

/// Why a game is not taken in spite of a 200. Lichess says nothing of one that it drops.
fn refusal(game: &Pushed, verdict: Option<&Value>) -> Option<String> {
    let board = game.board;
    match verdict.map(|verdict| verdict["error"].as_str()) {
        Some(Some(error)) => Some(format!("board {board}: {error}")),
        _ if !game.has_players => {
            Some(format!("board {board} is dropped, as a player has no name or FIDE id"))
        }
        None => Some(format!("board {board} is missing from the answer")),
        Some(None) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_long_games_take_two_requests_and_keep_their_order() {
        let game = |board| Pushed { board, pgn: "x".repeat(8 << 10), has_players: true };
        let games: Vec<_> = (1..=100).map(game).collect();
        assert_eq!(batches(&games), [&games[..64], &games[64..]]);
    }
}
