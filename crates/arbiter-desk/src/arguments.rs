//! The command line.

use std::net::SocketAddr;
use std::path::PathBuf;

use axum::http::Uri;
use board_inputs::camera::Camera;
use board_inputs::serial::Port;
use board_log::LogArguments;
use clap::Parser;
use cli_support::CommonOptions;
use move_recorder::{ReadOptions, Variant};

const LIVECHESS: &str = "ws://127.0.0.1:1982/api/v1.0";
/// The longest delay, in minutes.
const LONGEST_DELAY: f64 = 24.0 * 60.0;

const EXAMPLES: &str = "\
Examples:
  arbiter-desk --demo
  arbiter-desk club-night --phones
  arbiter-desk open-2026 --livechess --delay 15 --listen 0.0.0.0:8064
  arbiter-desk club --serial /dev/ttyUSB0 --serial /dev/ttyUSB1@9600";

/// Runs a chess event from its boards to its broadcast, with a page for the arbiter.
///
/// It prints the page's address, and runs until Ctrl-C. To push to lichess, set LICHESS_TOKEN.
#[derive(Debug, Parser)]
#[command(name = "arbiter-desk", version, after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The event's folder, which holds the pairings, the journal and each round's games. With none, the desk
    /// uses the folder `event`, looks for LiveChess and opens its page
    pub(crate) folder: Option<PathBuf>,
    /// Record the boards of DGT LiveChess, on this computer unless its address is given
    #[arg(
        long,
        value_name = "URL",
        num_args = 0..=1,
        default_missing_value = LIVECHESS,
        value_parser = |text: &str| address(text, &["ws"]),
    )]
    livechess: Option<Uri>,
    /// Record a home-made board on a serial port, at 115200 baud unless given
    #[arg(long, value_name = "PORT[@BAUD]")]
    pub(crate) serial: Vec<Port>,
    /// Record a board that a webcam or a network camera watches
    #[arg(long, value_name = "DEVICE-OR-URL")]
    pub(crate) camera: Vec<Camera>,
    /// Let phones film the boards. The page shows a code for them to scan
    #[arg(long)]
    pub(crate) phones: bool,
    /// Where to serve the phones, over HTTPS
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "0.0.0.0:8065")]
    pub(crate) phones_listen: SocketAddr,
    /// A certificate of your own for the phones, in PEM [default: one that the desk makes and keeps]
    #[arg(long, value_name = "FILE", requires = "private_key")]
    pub(crate) certificate: Option<PathBuf>,
    /// Its private key, in PEM
    #[arg(long, value_name = "FILE", requires = "certificate")]
    pub(crate) private_key: Option<PathBuf>,
    /// Record the boards on standard input
    #[arg(long)]
    pub(crate) stdin: bool,
    /// Play a simulated event; without a folder, nothing is kept
    #[arg(long, conflicts_with_all = ["livechess", "serial", "camera", "phones", "stdin", "variant"])]
    pub(crate) demo: bool,
    /// Start this round at once, unless it has been started
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) round: Option<u32>,
    /// Hold back games.pgn, lichess and the spectators' page by so long [default: as last time]
    #[arg(long, value_name = "MINUTES", value_parser = minutes)]
    pub(crate) delay: Option<f64>,
    /// Let this column of the pairings into the public PGN, beside the usual tags
    #[arg(long, value_name = "NAME")]
    pub(crate) publish_tag: Vec<String>,
    /// Where to serve the page. On any address but loopback, or under a delay, it needs a key
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:8064")]
    pub(crate) listen: SocketAddr,
    /// Where lichess is
    #[arg(
        long,
        value_name = "URL",
        default_value = "https://lichess.org",
        value_parser = |text: &str| address(text, &["https", "http"]),
    )]
    pub(crate) lichess_url: Uri,
    /// The rules [default: the journal's, or standard]
    #[arg(long, value_name = "standard|chess960|atomic")]
    pub(crate) variant: Option<Variant>,
    #[command(flatten, next_help_heading = "What serial ports and standard input send")]
    log: LogArguments,
    #[command(flatten, next_help_heading = None)]
    pub(crate) common: CommonOptions,
}

fn address(text: &str, schemes: &[&str]) -> Result<Uri, String> {
    match text.parse::<Uri>() {
        Ok(uri) if uri.scheme_str().is_some_and(|scheme| schemes.contains(&scheme)) => Ok(uri),
        _ => Err(format!("expected an address that begins with {}://", schemes[0])),
    }
}

fn minutes(text: &str) -> Result<f64, String> {
    let minutes = text.parse().ok().filter(|minutes| (0.0..=LONGEST_DELAY).contains(minutes));
    minutes.ok_or(format!("expected a number of minutes from 0 to {LONGEST_DELAY}"))
}

impl Arguments {
    /// Whether the desk was started with no event, as by a double click.
    pub(crate) fn is_first_event(&self) -> bool {
        self.folder.is_none() && !self.demo
    }

    pub(crate) fn names_livechess(&self) -> bool {
        self.livechess.is_some()
    }

    pub(crate) fn livechess(&self) -> Option<Uri> {
        let has_other_input =
            self.stdin || self.phones || !self.serial.is_empty() || !self.camera.is_empty();
        let is_assumed = self.is_first_event() && !has_other_input;
        self.livechess.clone().or(is_assumed.then(|| Uri::from_static(LIVECHESS)))
    }

    pub(crate) fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::from(self.log.clone());
        options.encoding = self.common.encoding();
        options
    }
}
