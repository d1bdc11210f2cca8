//! The review page, used as an arbiter would on a desktop and a phone.

use std::fs;

use xtask::tools::Tools;

use crate::browser::{Browser, WINDOWS};
use crate::{testdata, tool};

#[test]
fn choices_add_up_to_a_command_that_corrects_the_games() {
    let Some(mut browser) = Browser::start() else { return };
    let folder = tempfile::tempdir().unwrap();
    for (from, to) in [
        ("fixes/last-move-unseen.txt", "clean.txt"),
        ("repair/club-game.in", "club game.txt"),
        ("repair/illegal-move-at-the-end.in", "broken.txt"),
    ] {
        fs::copy(testdata("move-recorder").join(from), folder.path().join(to)).unwrap();
    }
    let run = |line: &str| Tools::get().unwrap().run_line(line, folder.path()).unwrap();
    run(
        "move-recorder clean.txt 'club game.txt' broken.txt missing.txt --repair --format san --review page.html \
         --tag 'White=<script>hacked=1</script>' --tag 'Black=<img src=x onerror=hacked=1>'",
    );

    let mut command = String::new();
    for window in WINDOWS {
        browser.open(&format!("file://{}/page.html", folder.path().display()), window);
        assert_eq!(
            browser.texts(".index span"),
            ["1 error, 1 note", "2 doubts, 2 notes", "Nothing to check"]
        );
        assert_eq!(
            browser.texts("h2")[0],
            "Game 3: <script>hacked=1</script> \u{2013} <img src=x onerror=hacked=1>"
        );
        let errors = browser.texts(".error");
        assert!(errors[0].starts_with("cannot open missing.txt"), "{errors:?}");
        assert!(
            errors[1].starts_with("The game broke after 1... e5")
                && errors[1].contains("snapshot 4"),
            "{errors:?}"
        );

        browser.click("#game-2 .choices button", "Bc4 was played instead of 2. Nf3");
        browser.click("#game-2 .choices button", "White won");
        browser.click("#game-2 .choices button", "Black won");
        browser.click("#game-3 .tools button", "It was no game");
        // The keys drive the game in view, not the one that was touched last.
        browser.click(".index a", "Game 1");
        ["ArrowRight", "End", "ArrowLeft", "ArrowRight"]
            .into_iter()
            .for_each(|key| browser.press(key));
        assert_eq!(browser.texts("output"), ["Start", "Start", "1... e5"]);
        for part in ["figure", "output", "[data-step='-1']", "[data-step='1']"] {
            assert!(browser.shows(&format!("#game-1 .stepper {part}")), "{part} in {window:?}");
        }
        browser.type_in("#game-1 input", "2. Nf3 Nc6");
        browser.press("Enter");

        assert!(browser.shows(".bar > button") && !browser.overflows());
        assert_eq!(
            browser.value("[window.hacked ?? 0, performance.getEntriesByType('resource').length]"),
            serde_json::json!([0, 0])
        );
        command = browser.texts(".bar code").remove(0);
        assert!(
            command.ends_with(
                " --fix 2:3=f1c4 --fix 2:result=0-1 --fix 3:drop --fix '1:3=2. Nf3 Nc6'"
            ),
            "{command}"
        );
    }
    let games = String::from_utf8(run(&command).stdout).unwrap();
    assert_eq!(
        games,
        "e4 e5 Nf3 Nc6\ne4 e5 Bc4 Nc6 Nf3 Nd4 Nxe5 Qg5 Nxf7 Qxg2 Rf1 Qxe4+ Be2 Nf3#\n"
    );
}

#[test]
fn a_page_replaces_only_a_page() {
    let folder = tempfile::tempdir().unwrap();
    let log = fs::read(testdata("move-recorder/repair/club-game.in")).unwrap();
    for name in ["a.txt", "b.txt"] {
        fs::write(folder.path().join(name), &log).unwrap();
    }
    let status = |page: &str| {
        let mut command = tool("move-recorder");
        command
            .current_dir(&folder)
            .args(["--repair", "--review", page, "b.txt"])
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!([status("a.txt"), status("page"), status("page")], [Some(2), Some(0), Some(0)]);
    assert_eq!(fs::read(folder.path().join("a.txt")).unwrap(), log);
}
