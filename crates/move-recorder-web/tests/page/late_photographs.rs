//! A photograph comes a moment after its screen, and must push nothing from under a finger.

use std::path::PathBuf;

use crate::{is_shown, open, read, save_photographs};

/// Reads some files, and checks that some controls stay in place when so many photographs come.
fn assert_steady(files: &[PathBuf], controls: &str, photographs: usize) {
    let Some((_site, mut browser)) = open() else { return };
    browser.value("probe.holdPhotographs()");
    read(&mut browser, files);
    browser.wait_for(&is_shown(controls));
    let places = format!(
        "[...document.querySelectorAll({controls:?})]
           .map((control) => Math.round(control.getBoundingClientRect().top + scrollY))"
    );
    let drawn = "document.querySelectorAll('.shot canvas').length";
    let before = browser.value(&places);
    assert_eq!(browser.value(drawn), 0);

    browser.value("probe.showPhotographs()");
    browser.wait_for(&format!("{drawn} >= {photographs}"));
    assert_eq!(browser.value(&places), before);
}

#[test]
fn the_board_that_is_mended_stays_in_place() {
    let folder = tempfile::tempdir().unwrap();
    assert_steady(&save_photographs(folder.path(), "e4 e5")[2..], "#mending .touch", 1);
}

#[test]
fn the_choices_of_a_doubt_and_the_moves_stay_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let mut files = save_photographs(folder.path(), "e4 e5 Bc4 Nc6 Nf3 Bc5");
    // No photograph shows which of White's two pieces came out first.
    files.drain(3..5);
    assert_steady(&files, ".card .choices button, .moves", 3);
}
