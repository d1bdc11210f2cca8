//! The web page, on a static host on loopback.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use axum::Router;
use axum::http::{StatusCode, Uri, header};

use super::{Browser, skip};
use crate::web;

type Files = BTreeMap<String, Vec<u8>>;

/// The page is served from a folder, as GitHub Pages serves it.
const FOLDER: &str = "/boardwalk/";

static PAGE: LazyLock<Files> = LazyLock::new(|| web::files().unwrap());

/// A host of the page. It is gone once it is dropped.
#[derive(Debug)]
pub struct Site {
    /// The address of the page.
    pub url: String,
    _runtime: tokio::runtime::Runtime,
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}

impl Site {
    /// Serves the page, and opens it at a phone's width in a browser with some options. There is none
    /// unless what builds the page and a browser are installed. In CI they must be.
    ///
    /// With `PAGE_ENGINE=webkit` in the environment the browser is WebKitGTK, which takes no options.
    pub fn open(options: &[&str]) -> Option<(Self, Browser)> {
        Self::open_with(options, "")
    }

    /// The same with a script that runs before the page's own, and before its worker's.
    pub fn open_with(options: &[&str], prelude: &'static str) -> Option<(Self, Browser)> {
        if !web::is_installed() {
            skip("`cargo xtask web` has not been run");
            return None;
        }
        LazyLock::force(&PAGE);
        let mut browser = match std::env::var("PAGE_ENGINE").as_deref() {
            Ok("webkit") => Browser::start_webkit(),
            _ => Browser::start_with(options)?,
        };
        let site = Self::start(prelude);
        browser.open(&site.url, (360, 700));
        Some((site, browser))
    }

    fn start(prelude: &'static str) -> Self {
        let serve = move |uri: Uri| async move {
            let name = uri.path().strip_prefix(FOLDER).ok_or(StatusCode::NOT_FOUND)?;
            let name = if name.is_empty() { "index.html" } else { name };
            let bytes = PAGE.get(name);
            let headers =
                [(header::CONTENT_TYPE, media_type(name)), (header::CACHE_CONTROL, "no-store")];
            let first = if matches!(name, "link.js" | "worker.js") { prelude } else { "" };
            bytes
                .map(|bytes| (headers, [first.as_bytes(), bytes].concat()))
                .ok_or(StatusCode::NOT_FOUND)
        };
        let mut builder = tokio::runtime::Builder::new_multi_thread();
        let runtime = builder.worker_threads(1).enable_all().build().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}{FOLDER}", listener.local_addr().unwrap());
        runtime.spawn(async move { axum::serve(listener, Router::new().fallback(serve)).await });
        Self { url, _runtime: runtime }
    }

    /// How many bytes the page has.
    pub fn weight(&self) -> usize {
        PAGE.values().map(Vec::len).sum()
    }
}
