//! A board that a camera watches.

use std::thread;
use std::time::{Duration, Instant};

use move_recorder::Options;
use move_recorder::footage::{Camera, Footage, Viewer};

use super::{Post, RETRY, arrival};

/// A hand may hide the whole board for a moment, so a trouble is only told once it has lasted so long.
const PATIENCE: Duration = Duration::from_secs(5);

/// Watches a camera, and opens it again whenever it is lost.
pub(super) fn run(camera: Camera, post: &Post) {
    let name = camera.to_string();
    let problem =
        |reason: String| post.problem(&name, Some(format!("the camera {name}: {reason}")));
    let mut viewer = match Viewer::open(Footage::Camera(camera), &Options::repairing(), None) {
        Ok(viewer) => viewer,
        Err(error) => return problem(error.to_string()),
    };
    loop {
        problem(watch(&mut viewer, &name, post));
        post.presence(&name, Some("Its camera is lost".to_owned()));
        thread::sleep(RETRY);
        if let Err(error) = viewer.reopen() {
            return problem(error.to_string());
        }
    }
}

/// Watches for as long as pictures come, and says why they stopped.
fn watch(viewer: &mut Viewer, name: &str, post: &Post) -> String {
    // Each picture has its time in the stream, which delays on the way do not disturb.
    let mut began = None;
    let mut clear_at = Instant::now();
    let mut told = None;
    let mut pictures = 0;
    while let Some(seen) = viewer.next() {
        let board = match seen {
            Ok(board) => board,
            Err(error) => return error.to_string(),
        };
        pictures += 1;
        if viewer.trouble().is_none() {
            clear_at = Instant::now();
        }
        let trouble = if clear_at.elapsed() > PATIENCE { viewer.trouble() } else { None };
        // A camera that gives no frame at all still yields once, for the end of its stream.
        if (pictures > 1 || board.is_some()) && told.replace(trouble) != Some(trouble) {
            post.problem(name, None);
            post.presence(
                name,
                trouble.map(|trouble| format!("In its camera's pictures, {trouble}")),
            );
        }
        if let Some(board) = board {
            let seconds = board.time().unwrap_or_default();
            let began = *began.get_or_insert_with(|| arrival() - seconds);
            post.observation(name, board.detached().with_time(began + seconds));
        }
    }
    "its stream has ended".to_owned()
}
