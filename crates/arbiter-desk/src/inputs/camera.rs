//! A board that a camera watches.

use move_recorder::board_vision::Adaptation;
use move_recorder::footage::{Camera, Footage, Viewer};

use super::{Post, arrival};

/// What each camera is called in the pairings. Those that differ only in a part that may be secret are
/// numbered from the second on.
pub(super) fn names(cameras: &[Camera]) -> Vec<String> {
    let names: Vec<_> = cameras.iter().map(Camera::to_string).collect();
    let numbered = |(index, name): (usize, &String)| match names[..index]
        .iter()
        .filter(|earlier| *earlier == name)
        .count()
    {
        0 => name.clone(),
        earlier => format!("{name}#{}", earlier + 1),
    };
    names.iter().enumerate().map(numbered).collect()
}

/// Watches a camera, which is connected again whenever it is lost.
pub(super) fn run(camera: Camera, name: &str, post: &Post) {
    let place = camera.place();
    let lose = |reason: &dyn std::fmt::Display| {
        post.problem(name, Some(format!("the camera {place}: {reason}")));
        post.presence(name, Some("Its camera is lost".to_owned()));
    };
    let mut viewer = match Viewer::open(Footage::Camera(camera), None) {
        Ok(viewer) => viewer,
        Err(error) => return lose(&error),
    };
    // Each picture has its time in the stream, which delays on the way do not disturb.
    let mut began = None;
    let mut told = None;
    while let Some(picture) = viewer.next() {
        let trouble = viewer.observer().lasting_trouble();
        if viewer.is_connected() && told.replace(trouble) != Some(trouble) {
            post.problem(name, None);
            post.presence(
                name,
                trouble.map(|trouble| format!("In its camera's pictures, {trouble}")),
            );
        }
        match picture {
            Ok(news) => {
                for seen in news {
                    let board = seen.observation(&Adaptation::default());
                    let seconds = board.time().unwrap_or_default();
                    let began = *began.get_or_insert_with(|| arrival() - seconds);
                    post.observation(name, board.detached().with_time(began + seconds));
                }
            }
            Err(error) => {
                told = None;
                lose(&error);
            }
        }
    }
    lose(&"its stream has ended");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_cameras_share_a_name() {
        let cameras = ["channel=1", "channel=2", "token=a", "token=b"]
            .map(|query| format!("http://nvr.example/live?{query}").parse().unwrap());
        let endings: Vec<_> =
            names(&cameras).iter().map(|name| name.replace("http://nvr.example/", "")).collect();
        assert_eq!(endings, ["live?channel=1", "live?channel=2", "live", "live#2"]);
    }
}
