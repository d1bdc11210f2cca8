//! The cameras that are plugged into this computer.

use std::ffi::OsString;
use std::fs;

use crate::FootageError;
use crate::ffmpeg::{self, words};

/// The number and the name of each webcam. A [`Camera`](crate::Camera) parses from that number.
pub fn webcams() -> Result<Vec<(usize, String)>, FootageError> {
    let list = |format| ffmpeg::say(&words(&["-f", format, "-list_devices", "true", "-i", ""]));
    Ok(if cfg!(windows) {
        of_direct_show(&list("dshow")?).into_iter().enumerate().collect()
    } else if cfg!(target_os = "macos") {
        of_av_foundation(&list("avfoundation")?)
    } else {
        let name =
            |number| fs::read_to_string(format!("/sys/class/video4linux/video{number}/name"));
        (0..64).filter_map(|number| Some((number, name(number).ok()?.trim().to_owned()))).collect()
    })
}

/// The options that open a webcam by its number, name or device.
pub(super) fn input(name: &str) -> Vec<OsString> {
    let number = name.parse::<usize>().ok();
    if cfg!(windows) {
        let names = webcams().unwrap_or_default().into_iter().map(|(_, name)| name);
        direct_show_input(name, &names.collect::<Vec<_>>())
    } else if cfg!(target_os = "macos") {
        words(&["-f", "avfoundation", "-framerate", "30", "-i", name])
    } else if let Some(number) = number {
        words(&["-f", "v4l2", "-i", &format!("/dev/video{number}")])
    } else {
        words(&["-f", "v4l2", "-i", name])
    }
}

/// Windows finds a camera by its name, and by which it is of those that have that name.
fn direct_show_input(wanted: &str, names: &[String]) -> Vec<OsString> {
    let number = wanted.parse().ok().filter(|&number| number < names.len());
    let name = number.map_or(wanted, |number: usize| &names[number]);
    let namesakes = names[..number.unwrap_or(0)].iter().filter(|other| *other == name).count();
    let namesakes = namesakes.to_string();
    words(&["-f", "dshow", "-video_device_number", &namesakes, "-i", &format!("video={name}")])
}

/// The lines of a list of devices that come before those for sound.
fn video_lines(list: &str) -> impl Iterator<Item = &str> {
    let lines = list
        .lines()
        .take_while(|line| !line.trim_end_matches([':', ' ']).ends_with(" audio devices"));
    lines.filter_map(|line| Some(line.split_once("[info] ")?.1.trim()))
}

/// ffmpeg 4.4 lists the cameras under a heading, and later versions say what each device is.
fn of_direct_show(list: &str) -> Vec<String> {
    let camera = |line: &str| {
        let (name, kinds) = line.strip_prefix('"')?.rsplit_once('"')?;
        (kinds.is_empty() || kinds.contains("video")).then(|| name.to_owned())
    };
    video_lines(list).filter_map(camera).collect()
}

fn of_av_foundation(list: &str) -> Vec<(usize, String)> {
    let camera = |line: &str| {
        let (number, name) = line.strip_prefix('[')?.split_once("] ")?;
        Some((number.parse().ok()?, name.to_owned()))
    };
    video_lines(list).filter_map(camera).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_on_windows_becomes_a_name() {
        let old = r#"[dshow @ 01] [info] DirectShow video devices (some may be both video and audio devices)
[dshow @ 01] [info]  "USB Camera"
[dshow @ 01] [info]     Alternative name "@device_pnp_1"
[dshow @ 01] [info]  "USB Camera"
[dshow @ 01] [info] DirectShow audio devices
[dshow @ 01] [info]  "Microphone""#;
        let new = r#"[dshow @ 01] [info] "USB Camera" (video)
[dshow @ 01] [info]   Alternative name "@device_pnp_1"
[dshow @ 01] [info] "Microphone" (audio)
[dshow @ 01] [info] "USB Camera" (audio, video)"#;
        for list in [old, new] {
            let names = of_direct_show(list);
            assert_eq!(names, ["USB Camera"; 2]);
            assert_eq!(direct_show_input("1", &names)[3..], ["1", "-i", "video=USB Camera"]);
            assert_eq!(direct_show_input("Other", &names)[3..], ["0", "-i", "video=Other"]);
        }
    }

    #[test]
    fn a_mac_s_cameras_are_listed_without_its_microphones() {
        let list = "[AVFoundation indev @ 0x1] [info] AVFoundation video devices:
[AVFoundation indev @ 0x1] [info] [0] FaceTime HD Camera
[AVFoundation indev @ 0x1] [info] AVFoundation audio devices:
[AVFoundation indev @ 0x1] [info] [0] Microphone";
        assert_eq!(of_av_foundation(list), [(0, "FaceTime HD Camera".to_owned())]);
    }
}
