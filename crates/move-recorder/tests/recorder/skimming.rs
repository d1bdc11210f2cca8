//! Skipping frames gives the same game as reading all of them.

use std::path::Path;
use std::process::Command;

use image::RgbImage;
use move_recorder::board_vision::Picture;
use move_recorder::footage::{Footage, Viewer};
use move_recorder::{Game, Observer, Options, Pace, Recorder, Seen, Skimmer};
use xtask::film::{self, Film, SAMPLE_GAME, Studio};
use xtask::testing::{convert, has_ffmpeg, photographs};

fn only_game(news: impl IntoIterator<Item = Seen>) -> Game {
    let mut recorder = Recorder::new(Options::default()).unwrap();
    news.into_iter().for_each(|seen| recorder.see(seen));
    let [game] = recorder.finish().try_into().unwrap();
    game
}

/// Its moves, with a mark on each that is uncertain or was not seen.
fn moves(game: &Game) -> String {
    let marked = game.plies().map(|ply| {
        let is_plain = ply.recorded.is_certain() && !ply.recorded.is_inferred();
        format!("{}{}", ply.san, if is_plain { "" } else { "?" })
    });
    marked.collect::<Vec<_>>().join(" ")
}

fn from_every_tenth(video: &Path) -> Game {
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.arg("-i").arg(video).args("-vf fps=10 -pix_fmt rgb24 -f rawvideo -".split(' '));
    let mut observer = Observer::new(None);
    let mut news = Vec::new();
    for (tenth, frame) in (0..).zip(ffmpeg.output().unwrap().stdout.chunks(640 * 360 * 3)) {
        news.extend(
            observer.look(&Picture::new(640, 360, frame).unwrap(), Some(f64::from(tenth) / 10.0)),
        );
    }
    only_game(news.into_iter().chain(observer.finish()))
}

/// The game of a video, and how many frames were looked at.
fn skimmed(video: &Path) -> (Game, usize) {
    let looks: Vec<_> =
        Viewer::open(Footage::Video(video.into()), None).unwrap().map(Result::unwrap).collect();
    let count = looks.len();
    (only_game(looks.into_iter().flatten()), count)
}

#[test]
fn a_game_that_ends_in_a_scramble_is_the_same_from_fewer_frames() {
    if !has_ffmpeg() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    // The sample has a ply in about 2.2 seconds. From its sixth on, this has three a second.
    let scramble = "-vf setpts='if(lt(T,12),2*T,24+(T-12)/6.6)/TB',fps=30 -preset ultrafast -bf 2";
    convert(folder.path(), "", &format!("{scramble} -g 30 keys.mp4"));
    let all = from_every_tenth(&folder.path().join("keys.mp4"));
    assert_eq!(moves(&all).replace('?', ""), SAMPLE_GAME);

    // A transport stream has no index to seek by.
    convert(folder.path(), "", &format!("{scramble} -g 60 index-less.ts"));
    convert(folder.path(), "", &format!("{scramble} -g 300 few-keys.mkv"));
    for name in ["keys.mp4", "index-less.ts", "few-keys.mkv"] {
        let (game, frames) = skimmed(&folder.path().join(name));
        assert_eq!(moves(&game).replace('?', ""), SAMPLE_GAME, "{name}");
        assert!(moves(&game).len() <= moves(&all).len(), "{name}: {}", moves(&game));
        // It has 27 seconds, or 270 tenths.
        assert!(frames < 200, "{name}: {frames}");
        for (skimmed, read) in game.moves.iter().zip(&all.moves) {
            assert!((skimmed.time().unwrap() - read.time().unwrap()).abs() <= 4.0, "{name}");
        }
    }
}

/// Skims a film of 30 frames and one key frame a second, in which each position stands until some frame.
fn skim_positions(game: &str, ends: &[u32]) -> (String, usize) {
    skim(&photographs(game), ends, 30)
}

/// The same for any pictures, with a key frame in so many.
fn skim(pictures: &[RgbImage], ends: &[u32], stride: u32) -> (String, usize) {
    let mut observer = Observer::new(None);
    let (mut skimmer, mut news) = Skimmer::after(&mut observer);
    let mut looks = 0;
    let last = ends[ends.len() - 1];
    while let Some((after, pace)) = skimmer.wanted() {
        let step = match pace {
            Pace::KeyFrames => stride,
            Pace::Tenths => 3,
            Pace::EveryFrame => 1,
        };
        let is_wanted =
            |&frame: &u32| f64::from(frame) / 30.0 > after && (frame % step == 0 || frame == last);
        let Some(frame) = (0..=last).find(is_wanted) else {
            news.extend(skimmer.find_no_frame(&mut observer));
            continue;
        };
        let picture =
            Picture::new(640, 360, &pictures[ends.partition_point(|&end| end < frame)]).unwrap();
        news.extend(skimmer.look(&mut observer, &picture, f64::from(frame) / 30.0));
        looks += 1;
    }
    (moves(&only_game(news)), looks)
}

#[test]
fn a_slow_game_needs_only_its_key_frames() {
    let game = "e4 d5 exd5 Qxd5";
    assert_eq!(skim_positions(game, &[100, 400, 700, 1000, 1200]), (game.to_owned(), 41));
}

#[test]
fn a_repetition_at_three_plies_a_second_is_not_lost_between_key_frames() {
    let game = "e4 e5 Nf3 Nc6 Ng1 Nb8 Nf3 Nc6 Ng1 Nb8 Bc4 Bc5";
    for start in [151, 165, 178] {
        let scramble = (0..10).map(|ply| start + 10 * ply);
        let ends: Vec<_> = [40, 100].into_iter().chain(scramble).chain([400]).collect();
        assert_eq!(skim_positions(game, &ends).0, game, "from frame {start}");
    }
}

#[test]
fn a_time_lapse_with_a_ply_in_each_frame_is_read_frame_by_frame() {
    let ends: Vec<_> = (10..24).collect();
    assert_eq!(skim_positions(SAMPLE_GAME, &ends).0.replace('?', ""), SAMPLE_GAME);
}

const REPEATED: &str = "e4 e5 Nf3 Nc6 Ng1 Nb8 Bc4 Bc5";

#[test]
fn a_repetition_between_two_key_frames_of_a_quiet_game_is_found() {
    let ends = [100, 220, 370, 382, 394, 406, 580, 700, 800];
    assert_eq!(skim(&photographs(REPEATED), &ends, 60).0, REPEATED);
}

#[test]
fn a_repetition_in_a_quiet_stretch_of_a_time_lapse_is_found() {
    let game = format!("a3 a6 h3 h6 {REPEATED}");
    let ends = [5, 8, 11, 14, 17, 20, 125, 128, 131, 134, 230, 290, 320];
    assert_eq!(skim_positions(&game, &ends).0, game);
}

#[test]
fn a_repetition_is_found_though_each_key_frame_of_it_has_a_hand() {
    let mut film = Film::new(Studio::new([640, 360], 70.0, 7));
    let (mut pictures, mut ends) = (vec![film.photograph()], vec![45]);
    for (ply, mv) in film::moves(REPEATED).unwrap().into_iter().enumerate() {
        let end = ends[ends.len() - 1];
        if (2..6).contains(&ply) {
            film.act(mv, 2, &mut |frame| pictures.push(frame));
            ends.extend((1..=6).map(|frame| end + 3 * frame));
        } else {
            film.play(mv);
        }
        if !(2..5).contains(&ply) {
            pictures.push(film.photograph());
            ends.push(ends[ends.len() - 1] + 90);
        }
    }
    let image = |pixels| RgbImage::from_raw(640, 360, pixels).unwrap();
    let pictures: Vec<_> = pictures.into_iter().map(image).collect();
    assert_eq!(skim(&pictures, &ends, 30).0.replace('?', ""), REPEATED);
}
