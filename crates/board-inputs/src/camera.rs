//! A board that a webcam or a network camera watches.

use std::fmt::Display;
use std::sync::Arc;

pub use board_footage::Camera;
use board_footage::Stream;

use crate::{Lens, Post, Taken, View, arrival};

/// A hand or a head may hide the whole board for so many seconds before that is told.
const PATIENCE: f64 = 5.0;

/// What a camera is called in the pairings. One that differs from another only in a part that may be secret would
/// find its name taken, and is numbered.
pub fn name(camera: &Camera, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = camera.to_string();
    let mut number = 1;
    while is_taken(&name) {
        number += 1;
        name = format!("{camera}#{number}");
    }
    name
}

/// Shows a camera's pictures to a lens, for as long as anything else holds that. The camera is connected again
/// whenever it is lost.
pub fn run(camera: Camera, lens: &Arc<Lens>, post: &Post) {
    let name = lens.source();
    let place = camera.place();
    let lose = |reason: &dyn Display| {
        lens.interrupt().into_iter().for_each(|message| post.send(message));
        post.problem(name, Some(format!("the camera {place}: {reason}")));
        post.presence(name, Some("Its camera is lost".to_owned()));
    };
    // What came before this run is missing too.
    lens.interrupt();
    let mut stream = match Stream::open(camera) {
        Ok(stream) => stream,
        Err(error) => return lose(&error),
    };
    // Each picture has its time in the stream, which delays on the way do not disturb.
    let mut began = None;
    let mut seen_at = 0.0;
    let mut told = None;
    while Arc::strong_count(lens) > 1 {
        let shot = match stream.next() {
            Some(Ok(Some(shot))) => shot,
            Some(Ok(None)) => continue,
            Some(Err(error)) => {
                told = None;
                lose(&error);
                continue;
            }
            None => return lose(&"its stream has ended"),
        };
        let seconds = shot.seconds.unwrap_or_default();
        let time = *began.get_or_insert_with(|| arrival() - seconds) + seconds;
        lens.look(shot.image, time, Taken::Frame).into_iter().for_each(|news| post.send(news));
        if lens.aim().view != View::NoBoard {
            seen_at = seconds;
        }
        let is_blind = seconds - seen_at > PATIENCE;
        if told.replace(is_blind) != Some(is_blind) {
            post.problem(name, None);
            post.presence(name, is_blind.then(|| "Its camera sees no board".to_owned()));
        }
    }
    post.problem(name, None);
    post.presence(name, Some("Its camera has been removed".to_owned()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_cameras_share_a_name() {
        let mut names = Vec::<String>::new();
        for query in ["channel=1", "channel=2", "token=a", "token=b"] {
            let camera = format!("http://nvr.example/live?{query}").parse().unwrap();
            names.push(name(&camera, |name| names.iter().any(|other| other == name)));
        }
        let endings: Vec<_> =
            names.iter().map(|name| name.replace("http://nvr.example/", "")).collect();
        assert_eq!(endings, ["live?channel=1", "live?channel=2", "live", "live#2"]);
    }
}
