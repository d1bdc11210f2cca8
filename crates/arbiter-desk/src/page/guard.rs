//! Who may see and correct.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use axum::extract::{Query, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use board_phones::Key;
use serde::Deserialize;

/// The page speaks only to the desk, and cannot be framed.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; \
                      connect-src 'self'; img-src 'self'; frame-ancestors 'none'; \
                      form-action 'none'; base-uri 'none'";

/// The file that keeps the key, so that the address survives a restart.
const KEY_FILE: &str = "key.txt";

/// The paths of the spectators' page begin so.
const SPECTATORS: &str = "/watch";

#[derive(Debug)]
pub(crate) struct Guard {
    address: SocketAddr,
    /// What each request must hold, on any address but loopback and under any delay.
    key: Option<Key>,
    /// The spectators' page needs no key, since the arbiter has chosen how late it is.
    pub(crate) is_public: bool,
}

impl Guard {
    pub(crate) fn new(
        address: SocketAddr,
        folder: &Path,
        delay: Option<f64>,
    ) -> anyhow::Result<Self> {
        let needs_key = !address.ip().is_loopback() || delay > Some(0.0);
        let key = needs_key.then(|| Key::stored(&folder.join(KEY_FILE))).transpose();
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
        let loopback: IpAddr =
            if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
        address.set_ip(*board_phones::addresses(address.ip()).first().unwrap_or(&loopback));
        match &self.key {
            Some(key) => format!("http://{address}/?key={}", key.as_str()),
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
            Some(wanted) if !wanted.is(key) => {
                Some("The key is wrong. Use the address that the desk printed when it started.")
            }
            // Another site could point a name of its own at loopback.
            None if !is_loopback(host) => Some("The desk only answers to its own address."),
            _ => None,
        }
    }
}

fn is_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost")
            || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    })
}

#[derive(Debug, Deserialize)]
pub(super) struct Given {
    #[serde(default)]
    pub(super) key: String,
}

pub(super) async fn check(
    State(guard): State<Arc<Guard>>,
    Query(Given { key }): Query<Given>,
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
        // Another site may not even show a picture.
        (header::HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, response).into_response()
}
