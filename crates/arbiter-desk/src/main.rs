//! The `arbiter-desk` command. Its manual is the crate's README.
//!
//! The `inputs` send what they receive to the `desk`, which appends it to the `journal` and then
//! applies it to the `event`. All that the desk shows, writes and pushes is derived from the event.

mod arguments;
mod broadcast;
mod desk;
mod event;
mod inputs;
mod journal;
mod page;
mod pairings;
mod problems;

use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use cli_support::{Console, Diagnostic};

use arguments::Arguments;
use broadcast::Broadcast;
use desk::{Desk, Shared};
use inputs::Post;

/// How often the desk takes in what has arrived.
const TICK: Duration = Duration::from_millis(20);

fn main() -> ExitCode {
    cli_support::run(|arguments: &Arguments| &arguments.common, run)
}

fn run(arguments: Arguments, console: &mut Console) -> anyhow::Result<()> {
    let scratch = arguments.folder.is_none().then(tempfile::tempdir).transpose()?;
    let folder = arguments.folder.as_deref().or(scratch.as_ref().map(|scratch| scratch.path()));
    let folder = folder.context("no folder is named")?;

    let mut desk = Desk::open(folder, arguments.variant, arguments.common.encoding())?;
    let listener = page::Listener::bind(arguments.listen)?;
    if arguments.demo {
        inputs::demo::prepare(folder, &mut desk)?;
    }
    if let Some(round) = arguments.round.filter(|&round| !desk.event.has_started(round)) {
        desk.start_round(round);
    }
    let shared = Arc::new(Shared::new(desk));
    let (post, messages) = Post::new();
    let mut broadcast = Broadcast::new(folder, &arguments.lichess_url, &post);
    inputs::start(&arguments, &post, &shared);

    let is_stopping = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&is_stopping);
    ctrlc::set_handler(move || flag.store(true, Ordering::Relaxed))?;
    // Recording goes on even if nobody reads the address.
    let address = listener.serve(Arc::clone(&shared))?;
    let _ = writeln!(console.out, "{address}").and_then(|()| console.out.flush());

    loop {
        let is_last = is_stopping.load(Ordering::Relaxed);
        let (news, due) = shared.with(|desk| {
            desk.receive(messages.try_iter().take(inputs::QUEUE));
            (desk.problems.take_news(), broadcast.collect(desk, is_last))
        });
        // The disk may be slow, so the page is not kept waiting for it.
        broadcast.write(due, &shared);
        for text in news {
            let _ = console.report(&Diagnostic::warning(text));
        }
        if is_last {
            return shared.with(|desk| desk.journal.close());
        }
        std::thread::sleep(TICK);
    }
}
