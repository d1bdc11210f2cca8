//! `--review`: the page for this run.

use std::path::{Path, PathBuf};

use move_recorder::review::Page;

use crate::arguments::Arguments;

/// The path of a video from the folder of the page.
pub(crate) fn way_to(video: &str, page: &Path) -> PathBuf {
    let page = std::path::absolute(page).unwrap_or_default();
    let folder = page.parent().and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
    let video = Path::new(video).canonicalize().unwrap_or_default();
    let shared = folder.iter().zip(&video).take_while(|(ours, its)| ours == its).count();
    let up = folder.iter().skip(shared).map(|_| "..".as_ref());
    up.chain(video.iter().skip(shared)).collect()
}

/// A page whose choices add up to this run's command line with more fixes.
pub(crate) fn page(arguments: &Arguments) -> Page {
    let mut given =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).peekable();
    let mut words = vec!["move-recorder".to_owned()];
    while let Some(word) = given.next_if(|word| word != "--") {
        // The page lists the fixes, so that each can be undone.
        if word == "--fix" {
            given.next();
        } else if word != "--follow" && !word.starts_with("--fix=") {
            words.push(word);
        }
    }
    given.next();
    // Fixes are added at the end, where `--` would make them names of files.
    words.extend(
        given.map(
            |file| if file.starts_with('-') && file != "-" { format!("./{file}") } else { file },
        ),
    );
    if !arguments.repair {
        words.push("--repair".to_owned());
    }
    if !arguments.has_format() {
        words.extend(["--format".to_owned(), "pgn".to_owned()]);
    }
    let mut command = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
    if arguments.camera.is_some() {
        // Its address may hold a password, and its pictures are gone.
        command = "move-recorder YOUR-RECORDING.mp4".to_owned();
    } else if arguments.files.iter().any(|file| file.as_os_str() == "-") {
        command = format!("cat YOUR-LOG | {command}");
    }
    let mut page = Page::new(&command, arguments.is_repairing());
    arguments.fixes.iter().for_each(|fix| page.add_fix(&fix.text));
    page
}
