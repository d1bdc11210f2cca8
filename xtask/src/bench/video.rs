//! Recording videos, beside ffmpeg only decoding them, in processor time.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};

use crate::film::{self, Film, RATE, Studio};
use crate::tools::Tools;

/// The game, by what is played in each turn of so many seconds. The recapture is made at once, so that no key
/// frame shows the board at rest before it.
const TURNS: [&str; 8] = ["e4", "d5", "exd5 Qxd5", "Nc3", "Qa5", "d4", "Nf6", "Nf3"];
const TURN_SECONDS: usize = 2;
/// The seconds of thought after each turn. At a usual pace only the first few are played.
const PACES: [(&str, &[usize]); 2] =
    [("usual", &[16, 24, 13]), ("quick", &[0, 0, 0, 0, 0, 0, 0, 1])];

/// How a camera saves the film, at 30 frames a second.
struct Form {
    name: &'static str,
    size: &'static str,
    codec: &'static [&'static str],
    bits: &'static str,
    /// The seconds between key frames.
    stride: usize,
}

const H264: &[&str] = &["libx264", "-preset", "superfast", "-sc_threshold", "0"];
const HEVC: &[&str] =
    &["libx265", "-preset", "ultrafast", "-x265-params", "open-gop=0:log-level=error"];
const FORMS: [Form; 5] = [
    Form { name: "1080p, H.264", size: "1920:1080", codec: H264, bits: "16M", stride: 1 },
    Form { name: "1080p, HEVC", size: "1920:1080", codec: HEVC, bits: "8M", stride: 1 },
    Form { name: "360p, H.264", size: "640:360", codec: H264, bits: "1M", stride: 1 },
    Form {
        name: "720p, H.264, few key frames",
        size: "1280:720",
        codec: H264,
        bits: "5M",
        stride: 8,
    },
    Form { name: "4K, HEVC", size: "3840:2160", codec: HEVC, bits: "25M", stride: 1 },
];

/// A second of film: its frames.
type Second = Vec<Vec<u8>>;

/// The start, and then each turn and the rest after it.
fn draw() -> anyhow::Result<Vec<Second>> {
    let mut film = Film::new(Studio::new([640, 360], 60.0, 7));
    let mut frames = Vec::new();
    film.wait(RATE, &mut |frame| frames.push(frame));
    let mut moves = film::moves(&TURNS.join(" "))?.into_iter();
    for turn in TURNS {
        let plies = turn.split(' ').count();
        for mv in moves.by_ref().take(plies) {
            film.act(mv, 6 / plies as u32, &mut |frame| frames.push(frame));
        }
        film.wait((TURN_SECONDS as u32 + 1) * RATE - 18, &mut |frame| frames.push(frame));
    }
    Ok(frames.chunks(RATE as usize).map(<[_]>::to_vec).collect())
}

/// Which second of the film is shown in each second of a game.
fn schedule(thoughts: &[usize]) -> Vec<usize> {
    let mut seconds = vec![0];
    for (turn, &thought) in thoughts.iter().enumerate() {
        let rest = (turn + 1) * (TURN_SECONDS + 1);
        seconds.extend(rest - TURN_SECONDS..rest);
        seconds.extend(std::iter::repeat_n(rest, thought));
    }
    seconds
}

fn ffmpeg() -> Command {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-y"]).stdin(Stdio::null());
    ffmpeg
}

/// Encodes what lies between two key frames, unless that has been done. The grain keeps it from being easier to
/// decode than real footage.
fn piece(form: &Form, film: &[Second], seconds: &[usize], folder: &Path) -> anyhow::Result<String> {
    let numbers: Vec<_> = seconds.iter().map(usize::to_string).collect();
    let name = format!("{}.mp4", numbers.join("-"));
    if !folder.join(&name).exists() {
        let filter = format!("scale={},fps=30,format=yuv420p,noise=alls=6:allf=t", form.size);
        let mut encoder = ffmpeg()
            .args(["-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "640x360"])
            .args(["-r", &RATE.to_string(), "-i", "-", "-vf", &filter, "-b:v", form.bits, "-c:v"])
            .args(form.codec)
            .arg(folder.join("piece.mp4"))
            .stdin(Stdio::piped())
            .spawn()?;
        let mut pipe = encoder.stdin.take().context("no pipe")?;
        seconds
            .iter()
            .flat_map(|&second| &film[second])
            .try_for_each(|frame| pipe.write_all(frame))?;
        drop(pipe);
        ensure!(encoder.wait()?.success(), "ffmpeg cannot write the video");
        fs::rename(folder.join("piece.mp4"), folder.join(&name))?;
    }
    Ok(name)
}

fn join(form: &Form, film: &[Second], seconds: &[usize], folder: &Path) -> anyhow::Result<PathBuf> {
    let mut list = String::new();
    for seconds in seconds.chunks(form.stride) {
        list += &format!("file {}\n", piece(form, film, seconds, folder)?);
    }
    fs::write(folder.join("list"), list)?;
    let options = ["-f", "concat", "-i", "list", "-c", "copy", "video.mp4"];
    ensure!(ffmpeg().current_dir(folder).args(options).status()?.success(), "ffmpeg failed");
    Ok(folder.join("video.mp4"))
}

/// The processor seconds of all the programs that have been waited for, and of theirs.
fn children_s_seconds() -> anyhow::Result<f64> {
    let stat = fs::read_to_string("/proc/self/stat").context("this table needs Linux")?;
    let fields = stat.rsplit_once(')').unwrap_or_default().1.split_whitespace();
    // `cutime` and `cstime`, in hundredths.
    Ok(fields.skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()? / 100.0)
}

/// What a command prints, and its processor seconds.
fn measure(command: &mut Command) -> anyhow::Result<(String, f64)> {
    let before = children_s_seconds()?;
    let output = command.output()?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok((String::from_utf8(output.stdout)?, children_s_seconds()? - before))
}

/// Prints the rows of the table whose names hold a text. The videos stay in the folder for the next run.
pub(super) fn run(ours: &Tools, rows: &str, folder: &Path) -> anyhow::Result<()> {
    let film = draw()?;
    println!("\n| video | pace | length | ours | ffmpeg | share |\n|---|---|---|---|---|---|");
    for form in FORMS.iter().filter(|form| form.name.contains(rows)) {
        let pieces = folder.join(form.name.replace([',', ' ', '.'], ""));
        fs::create_dir_all(&pieces)?;
        for (pace, thoughts) in PACES {
            let seconds = schedule(thoughts);
            let video = pieces.join(format!("{pace}.mp4"));
            if !video.exists() {
                fs::rename(join(form, &film, &seconds, &pieces)?, &video)?;
            }
            let (moves, ours) =
                measure(ours.command("move-recorder")?.arg(&video).arg("--format=san"))?;
            ensure!(
                moves.trim() == TURNS[..thoughts.len()].join(" "),
                "{} gives {moves}",
                form.name
            );
            let (_, theirs) = measure(ffmpeg().arg("-i").arg(&video).args(["-f", "null", "-"]))?;
            let (name, length, share) = (form.name, seconds.len(), ours / theirs);
            println!("| {name} | {pace} | {length} s | {ours:.2} s | {theirs:.2} s | {share:.2} |");
        }
    }
    Ok(())
}
