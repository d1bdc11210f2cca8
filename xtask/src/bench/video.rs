//! Recording a video, beside ffmpeg only decoding it.

use std::path::Path;
use std::process::Command;

use anyhow::ensure;

use super::race::{Runner, race};
use crate::tools::{self, Tools};

/// The simulated sample as a phone and a webcam would save it: a name, a filter and a bit rate. The grain
/// keeps it from being easier to decode than real footage.
const FORMS: [(&str, &str, &str); 2] = [
    ("1080p at 30 frames a second", "scale=1920:1080,fps=30,noise=alls=6:allf=t", "16M"),
    ("360p at 15 frames a second", "noise=alls=4:allf=t", "1M"),
];

fn ffmpeg() -> Command {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-nostdin", "-v", "error", "-y"]);
    ffmpeg
}

pub(super) fn run(ours: &Tools, folder: &Path) -> anyhow::Result<()> {
    let video = folder.join("video.mp4");
    for (name, filter, rate) in FORMS {
        let mut encode = ffmpeg();
        encode.args(["-stream_loop", "1", "-i"]).arg(tools::root().join("testdata/game.mp4"));
        encode.args(["-vf", filter, "-preset", "veryfast", "-b:v", rate]).arg(&video);
        ensure!(encode.status()?.success(), "ffmpeg cannot write the video");

        let mut record = ours.command("move-recorder")?;
        record.arg(&video);
        let mut decode = ffmpeg();
        decode.arg("-i").arg(&video).args(["-f", "null", "-"]);
        let [ours, theirs] = race(folder, false, [Runner(record, None), Runner(decode, None)])?;
        let ratio = theirs / ours;
        println!(
            "| a video in {name} | {ours:.1} s | ffmpeg decoding it | {theirs:.1} | {ratio:.2}\u{d7} |"
        );
    }
    Ok(())
}
