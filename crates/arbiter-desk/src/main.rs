//! The `arbiter-desk` command. Its manual is the crate's README.
//!
//! The `inputs` send what they receive to the `desk`, which appends it to the `journal` and then
//! applies it to the `event`. What the arbiter asks for first becomes a `plan`.
//! All that the desk shows, writes and pushes is derived from the event.

mod arguments;
mod broadcast;
mod demo;
mod desk;
mod event;
mod inputs;
mod journal;
mod migration;
mod page;
mod plan;
mod problems;
mod results;
mod summary;
#[cfg(test)]
mod tests;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use anyhow::ensure;
use board_inputs::{Post, QUEUE};
use cli_support::{Console, Diagnostic};

use arguments::Arguments;
use broadcast::{Broadcast, Outbox, lichess_topic};
use desk::{Desk, Shared};
use inputs::Inputs;

/// How often the desk takes in what has arrived.
const TICK: Duration = Duration::from_millis(20);

/// For how long a desk that is stopping waits for lichess.
const LAST_WAIT: Duration = Duration::from_secs(15);

/// What the desk calls itself to lichess.
const AGENT: &str = concat!("arbiter-desk/", env!("CARGO_PKG_VERSION"));

/// The folder of an event that is not named.
const FIRST_EVENT: &str = "event";

fn main() -> ExitCode {
    cli_support::run(|arguments: &Arguments| &arguments.common, run)
}

fn run(arguments: Arguments, console: &mut Console) -> anyhow::Result<()> {
    let scratch =
        (arguments.demo && arguments.folder.is_none()).then(tempfile::tempdir).transpose()?;
    let folder = arguments.folder.as_deref().or(scratch.as_ref().map(|scratch| scratch.path()));
    let folder = folder.unwrap_or(Path::new(FIRST_EVENT));

    let mut desk = Desk::open(folder, arguments.variant, arguments.common.encoding())?;
    desk.resume_delay(folder, arguments.delay.map(|minutes| 60.0 * minutes))?;
    desk.event.public_tags = pairing_files::PublicTags(arguments.publish_tag.clone());
    let listener = page::Listener::bind(arguments.listen, folder, desk.event.delay.seconds)?;
    if arguments.demo {
        demo::prepare(folder, &mut desk)?;
    }
    if let Some(round) = arguments.round.filter(|&round| !desk.event.layout().has_started(round)) {
        desk.start_round(round)?;
    }
    let shared = Arc::new(Shared::new(desk));
    let (post, messages) = Post::new();
    let token = std::env::var("LICHESS_TOKEN").unwrap_or_default().trim().to_owned();
    let outbox = (!token.is_empty()).then(Outbox::default);
    if let Some(outbox) = outbox.clone() {
        let (address, post) = (arguments.lichess_url.to_string(), post.clone());
        lichess_broadcast::start(&address, AGENT, token, outbox, move |part, problem| {
            let words = problem.map(|problem| format!("lichess, {part}: {problem}"));
            post.problem(&lichess_topic(part), words);
        });
    }
    let mut broadcast = Broadcast::new(folder, outbox.clone());
    let mut inputs = Inputs::start(&arguments, folder, &shared, &post)?;
    if arguments.demo {
        let shared = Arc::clone(&shared);
        let latest_round = move || shared.with(|desk| desk.event.layout().latest_round());
        std::thread::spawn(move || demo::run(&post, latest_round));
    }

    let interruptions = Arc::new(AtomicU32::new(0));
    let count = Arc::clone(&interruptions);
    ctrlc::set_handler(move || {
        count.fetch_add(1, Ordering::Relaxed);
    })?;
    // Recording goes on even if nobody reads the address.
    let address = listener.serve(Arc::clone(&shared))?;
    let invitation = shared.with(|desk| desk.invitations.iter().flatten().next().cloned());
    let for_phones = invitation.map(|own| format!("For phones: {own}\n")).unwrap_or_default();
    let _ = write!(console.out, "{address}\n{for_phones}").and_then(|()| console.out.flush());
    if arguments.is_first_event() && open::that_detached(&address).is_err() {
        console
            .report(&Diagnostic::warning("no browser can be started; open the address above"))?;
    }

    let mut turn = |is_last: bool| {
        inputs.tend();
        let (news, due) = shared.with(|desk| {
            desk.receive(messages.try_iter().take(QUEUE));
            if is_last {
                desk.close();
            }
            (desk.problems.take_news(), broadcast.collect(desk, is_last))
        });
        // The disk may be slow, so the page is not kept waiting for it.
        broadcast.write(due, &shared);
        for text in news {
            let _ = console.report(&Diagnostic::warning(text));
        }
        std::thread::sleep(TICK);
    };
    while interruptions.load(Ordering::Relaxed) == 0 {
        turn(false);
    }

    let deadline = Instant::now() + LAST_WAIT;
    let is_worth_waiting = || {
        let mut waiting = outbox.iter().flat_map(Outbox::waiting);
        waiting.any(|(_, due)| due.max(Instant::now()) < deadline)
            && interruptions.load(Ordering::Relaxed) == 1
    };
    turn(true);
    while is_worth_waiting() {
        turn(true);
    }
    turn(true);
    shared.with(|desk| desk.journal.close())?;
    let unsent = broadcast.unsent();
    ensure!(unsent.is_empty(), "{}. Run the same command again to send it", unsent.join("; "));
    Ok(())
}
