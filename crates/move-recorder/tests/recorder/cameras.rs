//! The command on cameras that are served on loopback.
#![cfg(unix)]

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use image::codecs::jpeg::JpegEncoder;
use move_recorder::footage::{Footage, Viewer};
use xtask::film::SAMPLE_GAME;
use xtask::testing::cameras::{begin_mjpeg, play_rtsp, send_jpeg, serve, transport_stream};
use xtask::testing::{Running, has_ffmpeg, lines_of, photographs, tool};

/// Records a camera until each of some words has been said in turn, and returns the games and all that was said.
fn watch(url: &str, awaited: &[&str]) -> (String, String) {
    let mut command = tool("move-recorder");
    command
        .args(["--format", "san", "--camera", url])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = Running(command.spawn().unwrap());
    let next_line = lines_of(child.0.stderr.take().unwrap());
    let mut said = String::new();
    for words in awaited {
        let start = said.len();
        while !said[start..].contains(words) {
            said += &(next_line() + "\n");
        }
    }
    Command::new("kill").args(["-INT", &child.0.id().to_string()]).status().unwrap();
    let games = std::io::read_to_string(child.0.stdout.take().unwrap()).unwrap();
    (games.trim().to_owned(), said)
}

fn jpegs(moves: &str) -> Arc<[Vec<u8>]> {
    let encode = |picture| {
        let mut jpeg = Vec::new();
        JpegEncoder::new(&mut jpeg).encode_image(picture).unwrap();
        jpeg
    };
    photographs(moves).iter().map(encode).collect()
}

#[test]
fn an_rtsp_camera_that_drops_is_connected_again() {
    if !has_ffmpeg() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let parts = ["-t 15", "-ss 15"]
        .map(|part| transport_stream(folder.path(), &format!("{part} -r 3 -preset ultrafast")));
    let address = serve(move |number, connection| match number {
        0 => play_rtsp(connection, &parts[0]),
        2 => play_rtsp(connection, &parts[1]),
        _ => Ok(()),
    });
    let url = format!("rtsp://anna:secret@{address}/pass-secret/live");
    let (games, said) =
        watch(&url, &["the camera is lost", "the camera is back", "the camera is lost"]);
    assert_eq!(games, SAMPLE_GAME, "{said}");
    assert!(!said.contains("secret"), "{said}");
}

#[test]
fn a_camera_that_stalls_is_connected_again_and_play_goes_on_after_a_gap() {
    if !has_ffmpeg() {
        return;
    }
    let jpegs = jpegs(SAMPLE_GAME);
    let address = serve(move |number, connection| {
        begin_mjpeg(&connection)?;
        let shown = [&jpegs[..3], &jpegs[10..]].get(number).copied().unwrap_or_default();
        for jpeg in shown.iter().flat_map(|jpeg| [jpeg; 4]) {
            send_jpeg(&connection, jpeg)?;
            thread::sleep(Duration::from_millis(200));
        }
        if number == 0 {
            thread::sleep(Duration::from_secs(60));
        }
        Ok(())
    });
    let awaited = ["it sends no pictures", "the camera is back", "the camera is lost"];
    let (games, said) = watch(&format!("http://{address}/video"), &awaited);
    assert_eq!(games, "e4 e5\nBxf7+ Ke7 Nd5#", "{said}");
}

#[test]
fn an_mjpeg_camera_has_true_times() {
    if !has_ffmpeg() {
        return;
    }
    let jpegs = jpegs("e4 e5");
    let sent = Arc::new(Mutex::new(Vec::new()));
    let times = Arc::clone(&sent);
    let address = serve(move |_, connection| {
        begin_mjpeg(&connection)?;
        for jpeg in jpegs.iter() {
            times.lock().unwrap().push(Instant::now());
            for _ in 0..6 {
                send_jpeg(&connection, jpeg)?;
                thread::sleep(Duration::from_millis(500));
            }
        }
        Ok(())
    });
    let camera = Footage::Camera(format!("http://{address}/video").parse().unwrap());
    let news = Viewer::open(camera, None).unwrap().map_while(Result::ok).flatten();
    let times: Vec<_> =
        news.filter(|seen| seen.sighting.is_some()).map(|seen| seen.time.unwrap()).collect();
    let sent = sent.lock().unwrap();
    // At the 25 frames a second that ffmpeg assumes, six frames would take a quarter of a second, and not three.
    let error = times[2] - times[1] - (sent[2] - sent[1]).as_secs_f64();
    assert!(times.len() == 3 && error.abs() < 1.5, "{times:?}");
}

#[test]
fn a_camera_that_refuses_is_an_error_that_holds_no_password() {
    if !has_ffmpeg() {
        return;
    }
    let address =
        serve(|_, mut connection| connection.write_all(b"HTTP/1.0 401 Unauthorized\r\n\r\n"));
    for path in ["user=anna_password=secret_channel=1", "anna/secret/video", "video?p=secret"] {
        let url = format!("http://{address}/{path}");
        let output = tool("move-recorder").args(["--camera", &url]).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1));
        assert!(errors.contains(&address) && !errors.contains("secret"), "{errors}");
    }
}
