//! Who may see and correct.

use std::fs;
use std::io::Write;
use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use axum::extract::{Query, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;

/// The page loads nothing, speaks only to the desk and cannot be framed.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; \
                      connect-src 'self'; frame-ancestors 'none'; form-action 'none'; base-uri 'none'";

/// The file that keeps the key, so that the address survives a restart.
const KEY_FILE: &str = "key.txt";
const KEY_DIGITS: usize = 32;

/// The paths of the spectators' page begin so.
const SPECTATORS: &str = "/watch";

#[derive(Debug)]
pub(crate) struct Guard {
    address: SocketAddr,
    /// What each request must hold, on any address but loopback and under any delay.
    key: Option<String>,
    /// The spectators' page needs no key, since the arbiter has chosen how late it is.
    pub(crate) is_public: bool,
}

fn stored_key(folder: &Path) -> anyhow::Result<String> {
    let path = folder.join(KEY_FILE);
    let stored = fs::read_to_string(&path).unwrap_or_default();
    let stored = stored.trim();
    if stored.len() == KEY_DIGITS && stored.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Ok(stored.to_owned());
    }
    let key = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
    // Only its owner can read a temporary file.
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    writeln!(file, "{key}")?;
    file.as_file().sync_data()?;
    file.persist(path)?;
    Ok(key)
}

impl Guard {
    pub(crate) fn new(
        address: SocketAddr,
        folder: &Path,
        delay: Option<f64>,
    ) -> anyhow::Result<Self> {
        let needs_key = !address.ip().is_loopback() || delay > Some(0.0);
        let key = needs_key.then(|| stored_key(folder)).transpose();
        let key =
            key.with_context(|| format!("cannot write {}", folder.join(KEY_FILE).display()))?;
        Ok(Self { address, key, is_public: delay.is_some() })
    }

    /// Whether other computers can reach the page.
    pub(super) fn is_reachable(&self) -> bool {
        !self.address.ip().is_loopback()
    }

    /// The page's full address. Of all the computer's addresses, it names one that others can reach.
    pub(crate) fn address(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            let all =
                if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|found| found.ip());
            let best =
                all.filter(|ip| ip.is_ipv4() == address.is_ipv4()).min_by_key(IpAddr::is_loopback);
            address.set_ip(best.unwrap_or(address.ip()));
        }
        match &self.key {
            Some(key) => format!("http://{address}/?key={key}"),
            None => format!("http://{address}/"),
        }
    }

    pub(crate) fn refusal(&self, headers: &HeaderMap, key: &str) -> Option<&'static str> {
        let host =
            headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let is_foreign = |origin: &header::HeaderValue| *origin != format!("http://{host}");
        if headers.get(header::ORIGIN).is_some_and(is_foreign) {
            return Some("The desk takes no requests from other sites.");
        }
        match &self.key {
            Some(wanted) if !is_same(wanted, key) => {
                Some("The key is wrong. Use the address that the desk printed when it started.")
            }
            // Another site could point a name of its own at loopback.
            None if !is_loopback(host) => Some("The desk only answers to its own address."),
            _ => None,
        }
    }
}

/// Compares in a time that does not tell where they differ.
fn is_same(wanted: &str, given: &str) -> bool {
    let differences = wanted.bytes().zip(given.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
    wanted.len() == given.len() && differences == 0
}

fn is_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost")
            || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    })
}

#[derive(Debug, Deserialize)]
pub(super) struct Key {
    #[serde(default)]
    key: String,
}

pub(super) async fn check(
    State(guard): State<Arc<Guard>>,
    Query(Key { key }): Query<Key>,
    request: Request,
    next: Next,
) -> Response {
    let is_open = guard.is_public && request.uri().path().starts_with(SPECTATORS);
    let response = match guard.refusal(request.headers(), &key) {
        Some(refusal) if !is_open => (StatusCode::FORBIDDEN, refusal).into_response(),
        _ => next.run(request).await,
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, response).into_response()
}
