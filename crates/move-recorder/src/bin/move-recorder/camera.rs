//! `--camera`: recording games from live pictures.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use cli_support::Diagnostic;
use move_recorder::Seen;
use move_recorder::footage::{Camera, Footage, FootageError, Trouble, Viewer};

use crate::arguments::Arguments;
use crate::footage::{report_error, report_trouble};
use crate::live::{Live, TICK};
use crate::recording::Settings;
use crate::results::Results;

/// After Ctrl-C, the last frame is waited for so long.
const LAST_WAIT: Duration = Duration::from_secs(1);

enum Message {
    Seen(Seen, Option<Vec<u8>>),
    Trouble(Trouble),
    Failure(FootageError),
}

/// Looks at the pictures until they end or are no longer wanted.
fn watch(
    viewer: &mut Viewer,
    wants_photographs: bool,
    stop: &AtomicBool,
    sender: &SyncSender<Message>,
) {
    let mut trouble = None;
    while let Some(picture) = viewer.next()
        && !stop.load(Ordering::Relaxed)
    {
        let photograph = || wants_photographs.then(|| viewer.photograph()).flatten();
        let mut messages: Vec<_> = match picture {
            Ok(news) => news.into_iter().map(|seen| Message::Seen(seen, photograph())).collect(),
            Err(error) => vec![Message::Failure(error)],
        };
        let lasting = viewer.observer().lasting_trouble();
        if std::mem::replace(&mut trouble, lasting) != lasting {
            messages.extend(lasting.map(Message::Trouble));
        }
        if messages.into_iter().any(|message| sender.send(message).is_err()) {
            break;
        }
    }
}

pub(crate) fn run(
    camera: &Camera,
    arguments: &Arguments,
    settings: &Settings,
    results: &mut Results<'_>,
) -> anyhow::Result<()> {
    let name = camera.to_string();
    let mut viewer = match Viewer::open(Footage::Camera(camera.clone()), settings.corners) {
        Ok(viewer) => viewer,
        Err(error) => return Ok(report_error(&name, &error, results)?),
    };
    let mut live = Live::new(name.clone(), arguments, settings, results)?;
    let stop = Arc::new(AtomicBool::new(false));
    let [for_handler, for_watcher] = [(); 2].map(|()| Arc::clone(&stop));
    ctrlc::set_handler(move || for_handler.store(true, Ordering::Relaxed))?;
    let (sender, messages) = mpsc::sync_channel(4);
    let wants_photographs = results.album().is_some();
    let watcher = thread::spawn(move || {
        watch(&mut viewer, wants_photographs, &for_watcher, &sender);
        viewer
    });

    let mut stopped_at = None;
    while stopped_at.is_none_or(|time: Instant| time.elapsed() < LAST_WAIT) {
        match messages.recv_timeout(TICK) {
            Ok(Message::Seen(seen, photograph)) => {
                if let Some((album, jpeg)) = results.album().zip(photograph) {
                    album.add(seen.number, &jpeg);
                }
                results.boards += 1;
                live.session.see(seen);
            }
            Ok(Message::Trouble(trouble)) => {
                results.report(&Diagnostic::warning(format_args!("{name}: so far, {trouble}")))?;
            }
            Ok(Message::Failure(error)) => report_error(&name, &error, results)?,
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                if let Ok(viewer) = watcher.join() {
                    report_trouble(&name, &viewer, results)?;
                }
                break;
            }
        }
        if stop.load(Ordering::Relaxed) {
            stopped_at.get_or_insert_with(Instant::now);
        }
        live.publish(Vec::new(), |_| None, results)?;
    }
    live.session.close();
    live.publish(Vec::new(), |_| None, results)?;
    live.finish(results)
}
