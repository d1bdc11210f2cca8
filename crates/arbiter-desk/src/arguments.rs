//! The command line.

use std::net::SocketAddr;
use std::path::PathBuf;

use axum::http::Uri;
use clap::Parser;
use cli_support::CommonOptions;
use move_recorder::footage::Camera;
use move_recorder::{Classes, Layout, ReadOptions, Variant};

use crate::inputs::serial::Port;

const EXAMPLES: &str = "\
Examples:
  arbiter-desk --demo
  arbiter-desk open-2026 --livechess --round 1
  arbiter-desk club --serial /dev/ttyUSB0 --serial /dev/ttyUSB1@9600";

/// Runs a chess event from its boards to its broadcast, with a page for the arbiter.
///
/// It prints the page's address, and runs until Ctrl-C. To push to lichess, set LICHESS_TOKEN.
#[derive(Debug, Parser)]
#[command(name = "arbiter-desk", version, after_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// The event's folder, which holds pairings.csv, the journal and each round's games
    #[arg(required_unless_present_any = ["demo", "completions"])]
    pub(crate) folder: Option<PathBuf>,
    /// Record the boards of DGT LiveChess, on this computer unless its address is given
    #[arg(
        long,
        value_name = "URL",
        num_args = 0..=1,
        default_missing_value = "ws://127.0.0.1:1982/api/v1.0",
        value_parser = |text: &str| address(text, &["ws"]),
    )]
    pub(crate) livechess: Option<Uri>,
    /// Record a home-made board on a serial port, at 115200 baud unless given
    #[arg(long, value_name = "PORT[@BAUD]")]
    pub(crate) serial: Vec<Port>,
    /// Record a board that a webcam or a network camera watches
    #[arg(long, value_name = "DEVICE-OR-URL")]
    pub(crate) camera: Vec<Camera>,
    /// Record the boards on standard input
    #[arg(long)]
    pub(crate) stdin: bool,
    /// Play a simulated event; without a folder, nothing is kept
    #[arg(long, conflicts_with_all = ["livechess", "serial", "camera", "stdin", "variant"])]
    pub(crate) demo: bool,
    /// Start this round at once, unless it has been started
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(crate) round: Option<u32>,
    /// Where to serve the page. On any address but loopback, it needs a key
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
    /// The layout of what serial ports and standard input send, as for move-recorder
    #[arg(long, value_name = "LAYOUT")]
    input: Option<Layout>,
    /// The column or key in it that holds the boards
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    /// A recogniser's classes in its own order, if it sends scores or class numbers
    #[arg(long, value_name = ".PNBRQKpnbrqk")]
    classes: Option<Classes>,
    #[command(flatten)]
    pub(crate) common: CommonOptions,
}

fn address(text: &str, schemes: &[&str]) -> Result<Uri, String> {
    match text.parse::<Uri>() {
        Ok(uri) if uri.scheme_str().is_some_and(|scheme| schemes.contains(&scheme)) => Ok(uri),
        _ => Err(format!("expected an address that begins with {}://", schemes[0])),
    }
}

impl Arguments {
    pub(crate) fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.encoding = self.common.encoding();
        options.layout = self.input;
        options.field.clone_from(&self.field);
        options.classes = self.classes;
        options
    }
}
