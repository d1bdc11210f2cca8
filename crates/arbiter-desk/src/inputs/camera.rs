//! A board that a camera watches.

use std::thread;

use move_recorder::board_vision::Adaptation;
use move_recorder::footage::{Camera, Footage, Viewer};

use super::{Post, RETRY, arrival};

/// Watches a camera, and opens it again whenever it is lost.
pub(super) fn run(camera: Camera, post: &Post) {
    let name = camera.to_string();
    let problem =
        |reason: String| post.problem(&name, Some(format!("the camera {name}: {reason}")));
    let mut viewer = match Viewer::open(Footage::Camera(camera), None) {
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
    let mut told = None;
    let mut pictures = 0;
    while let Some(picture) = viewer.next() {
        let news = match picture {
            Ok(news) => news,
            Err(error) => return error.to_string(),
        };
        pictures += 1;
        let trouble = viewer.observer().lasting_trouble();
        // A camera that gives no frame at all still yields once, for the end of its stream.
        if (pictures > 1 || !news.is_empty()) && told.replace(trouble) != Some(trouble) {
            post.problem(name, None);
            post.presence(
                name,
                trouble.map(|trouble| format!("In its camera's pictures, {trouble}")),
            );
        }
        for seen in news {
            let board = seen.observation(&Adaptation::default());
            let seconds = board.time().unwrap_or_default();
            let began = *began.get_or_insert_with(|| arrival() - seconds);
            post.observation(name, board.detached().with_time(began + seconds));
        }
    }
    "its stream has ended".to_owned()
}
