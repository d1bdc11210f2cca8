//! HTTPS, on a thread of its own.

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io, thread};

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::sync::{Semaphore, oneshot};
use tokio_rustls::TlsAcceptor;

use crate::requests::{Hall, router};
use crate::visits::Visits;
use crate::{Certificate, Club, Key, Phone, network};

/// A phone needs two. macOS gives a program 256 files in all, and the event's own must always open.
const MOST_CONNECTIONS: usize = if cfg!(target_os = "macos") { 160 } else { 600 };
/// How long a connection may take over its handshake, or go without a request.
const PATIENCE: Duration = Duration::from_secs(10);
/// The pause after a connection could not be accepted.
const RETRY: Duration = Duration::from_millis(100);

/// Serves the phones' page until it is dropped.
pub struct Server {
    hall: Arc<Hall>,
    address: SocketAddr,
    host: Option<String>,
    _stop: oneshot::Sender<()>,
}

impl Server {
    /// Listens on an address. Whoever has the `key` may see the club's tables by their names, and ask for one.
    pub fn start(
        address: SocketAddr,
        certificate: Certificate,
        key: Key,
        club: impl Club,
    ) -> io::Result<Self> {
        let socket = TcpListener::bind(address)?;
        socket.set_nonblocking(true)?;
        let address = socket.local_addr()?;
        let hall = Arc::new(Hall { club: Box::new(club), key, visits: Visits::new() });
        // So many stills are read at once.
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(cores)
            .enable_all()
            .build()?;
        let socket = runtime.block_on(async { tokio::net::TcpListener::from_std(socket) })?;
        runtime.spawn(accept(socket, certificate.config.into(), router(Arc::clone(&hall))));
        let (stop, stopped) = oneshot::channel();
        thread::spawn(move || runtime.block_on(stopped));
        Ok(Self { hall, address, host: certificate.host, _stop: stop })
    }

    /// The addresses for a code to hold, the likeliest first. There is one for each network that the computer is on.
    pub fn invitations(&self) -> Vec<String> {
        let port = self.address.port();
        let named = self.host.iter().map(|host| format!("{host}:{port}"));
        let addresses = network::addresses(self.address.ip()).into_iter();
        let numbered = addresses.map(|address| SocketAddr::new(address, port).to_string());
        let key = self.hall.key.as_str();
        named.chain(numbered).map(|place| format!("https://{place}/?join={key}")).collect()
    }

    /// Why no stills can be expected from a phone that has a table.
    pub fn trouble(&self, phone: &Phone) -> Option<&'static str> {
        self.hall.visits.trouble(phone)
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("address", &self.address).finish_non_exhaustive()
    }
}

async fn accept(socket: tokio::net::TcpListener, tls: TlsAcceptor, router: Router) {
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    while let Ok(place) = Arc::clone(&places).acquire_owned().await {
        let Ok((stream, _)) = socket.accept().await else {
            tokio::time::sleep(RETRY).await;
            continue;
        };
        let connection = converse(stream, tls.clone(), router.clone());
        tokio::spawn(async move {
            // A connection that fails concerns only its phone, which tries again.
            let _ = connection.await;
            drop(place);
        });
    }
}

async fn converse(stream: TcpStream, tls: TlsAcceptor, router: Router) -> io::Result<()> {
    stream.set_nodelay(true)?;
    let stream = tokio::time::timeout(PATIENCE, tls.accept(stream)).await??;
    http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router))
        .await
        .map_err(io::Error::other)
}
