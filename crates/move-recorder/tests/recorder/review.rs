//! The review page, used as an arbiter would on a desktop and a phone.

use std::fs;

use xtask::testing::{Browser, WINDOWS, testdata, tool};
use xtask::tools::Tools;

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
        browser.value("localStorage.clear()");
        browser.open(&format!("file://{}/page.html", folder.path().display()), window);
        assert_eq!(
            browser.texts(".index span"),
            ["1 gap", "2 doubts, 2 notes", "Nothing to check"]
        );
        assert_eq!(
            browser.texts("h2")[0],
            "Game 3: <script>hacked=1</script> \u{2013} <img src=x onerror=hacked=1>"
        );
        let errors = browser.texts(".error");
        assert!(errors[0].starts_with("cannot open missing.txt"), "{errors:?}");
        assert!(
            errors[1].starts_with("The record broke after 1... e5")
                && errors[1].contains("broken.txt, line 4"),
            "{errors:?}"
        );

        browser.click("#game-2 .choices button", "Bc4 was played instead of 2. Nf3");
        browser.click("#game-2 .choices button", "Black won");
        browser.click("#game-3 .tools button", "It was no game");
        // Following a link touches its game.
        browser.click(".index a", "Game 1");
        ["ArrowRight", "End", "ArrowLeft", "ArrowRight"]
            .into_iter()
            .for_each(|key| browser.press(key));
        assert_eq!(browser.texts("output"), ["1... e5", "Start", "1... e5"]);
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

/// A folder with a log in it, and a browser on its review page.
struct Review {
    browser: Browser,
    folder: tempfile::TempDir,
}

impl Review {
    fn new(log: &str, options: &str) -> Option<Self> {
        let mut review = Self { browser: Browser::start()?, folder: tempfile::tempdir().unwrap() };
        fs::write(review.folder.path().join("log.txt"), log).unwrap();
        review.run(&format!("move-recorder log.txt --repair --review page.html {options}"));
        Some(review)
    }

    fn of_club(options: &str) -> Option<Self> {
        Self::new(
            &fs::read_to_string(testdata("move-recorder/repair/club-game.in")).unwrap(),
            options,
        )
    }

    /// Runs a command, opens the page that it writes, and returns all that it prints.
    fn run(&mut self, command: &str) -> String {
        let output = Tools::get().unwrap().run_line(command, self.folder.path()).unwrap();
        self.reload();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    fn reload(&mut self) {
        self.browser
            .open(&format!("file://{}/page.html", self.folder.path().display()), WINDOWS[0]);
    }

    fn command(&mut self) -> String {
        self.browser.texts(".bar code").remove(0)
    }

    fn run_choices(&mut self) -> String {
        let command = self.command();
        self.run(&command)
    }

    fn enter(&mut self, game: &str, moves: &str) {
        self.browser.value(&format!("document.querySelector('{game} input').value = ''"));
        self.browser.type_in(&format!("{game} input"), moves);
        self.browser.press("Enter");
    }
}

#[test]
fn the_game_can_end_with_a_move_that_was_taken_back_and_is_then_printed_as_pgn() {
    let Some(mut review) = Review::of_club("") else { return };
    review.browser.click(".card button", "The game ended with these moves");
    let printed = review.run_choices().replace('\n', " ");
    assert!(printed.starts_with("[Event ") && printed.contains("4. Nxe5 Qh4 *"), "{printed}");
}

#[test]
fn one_card_has_one_answer_which_outlives_a_reload_and_can_be_undone_after_a_run() {
    let Some(mut review) = Review::of_club("--format san") else { return };
    review.browser.click(".card button", "2. Nf3 was played");
    review.browser.double_click(".card button", "Bc4 was played instead of 2. Nf3");
    review.reload();
    assert!(review.command().ends_with("san --fix 1:3=f1c4"), "{}", review.command());
    assert_eq!(review.browser.texts("[aria-pressed]"), ["Bc4 was played instead of 2. Nf3"]);
    assert!(review.run_choices().starts_with("e4 e5 Bc4 "));
    review.browser.click(".bar summary", "1 choice");
    review.browser.click(".bar li button", "Undo");
    assert!(review.run_choices().starts_with("e4 e5 Nf3 "));
}

#[test]
fn the_answers_to_all_the_cards_of_one_gap_hold_together() {
    let moves = "e4 e5 Nf3 Nc6 Nc3 Nf6 Bb5 Bb4";
    let boards = xtask::testing::boards_of(moves).into_iter().enumerate();
    let shown = boards.filter(|(ply, _)| !(3..=5).contains(ply));
    let log: String = shown.map(|(_, board)| format!("{board}\n")).collect();
    let Some(mut review) = Review::new(&log, "--format san") else { return };
    let buttons = review.browser.texts(".card button");
    for (number, san) in [("2.", "Nc3"), ("2...", "Nf6"), ("3.", "Nf3"), ("3...", "Nc6")] {
        let is_answer = |words: &&String| {
            **words == format!("{number} {san} was played")
                || words.starts_with(&format!("{san} was played instead of {number} "))
        };
        review.browser.click(".card button", buttons.iter().find(is_answer).unwrap());
    }
    assert_eq!(review.command().matches("--fix").count(), 4);
    assert_eq!(review.run_choices(), "e4 e5 Nc3 Nf6 Nf3 Nc6 Bb5 Bb4\n");
}

#[test]
fn a_result_that_is_set_after_a_run_replaces_the_one_before() {
    let moves = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6";
    let boards = xtask::testing::boards_of(moves).into_iter().enumerate();
    let shown = boards.filter(|(ply, _)| !(3..=10).contains(ply));
    let log: String = shown.map(|(_, board)| format!("{board}\n")).collect();
    let Some(mut review) = Review::new(&log, "") else { return };
    review.enter(".card", "2. Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1");
    review.browser.click(".tools button", "White won");
    assert!(review.run_choices().contains("d6 1-0"));
    review.browser.click(".tools button", "Black won");
    assert!(review.run_choices().contains("d6 0-1"));
}

#[test]
fn a_broken_game_shows_its_break_and_is_mended_by_numbered_moves() {
    let moves = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Nb8 d4 Nbd7 c4 c6 cxb5 axb5 Nc3 Bb7 Bg5 b4 Nb1 h6 Bh4 c5";
    let boards = xtask::testing::boards_of(moves).into_iter().enumerate();
    let shown = boards.filter(|(ply, _)| !(15..=22).contains(ply) && !(27..=28).contains(ply));
    let log: String = shown.map(|(_, board)| format!("{board}\n")).collect();
    let Some(mut review) = Review::new(&log, "--format san") else { return };
    assert_eq!(review.browser.texts("h2"), ["Game 1"]);
    assert_eq!(review.browser.texts("#game-1 output"), ["7... d6"]);
    assert!(review.browser.texts("#game-1 .card")[0].contains("from White's move 8 on"));

    review.enter("#game-1", "8 c3 O-O 9 h3 Sb8");
    assert!(review.browser.texts("#game-1 .mistake")[0].starts_with("Sb8 is no move"));
    review.browser.press("Tab");
    review.browser.press("Home");
    review.enter("#game-1", "8 c3 O-O 9 h3 Nb8 10. d4 Nbd7 11.c4 c6");
    review.browser.click(".card button", "Nb1 was played instead");
    let printed = review.run_choices();
    assert!(
        printed.starts_with(&moves.replace("Bg5 b4 Nb1", "Nb1 b4 Bg5"))
            && !printed.contains("error"),
        "{printed}"
    );

    let printed =
        review.run("move-recorder log.txt --format san --fix '1:15=c3 Sb8' --fix 1:3=end");
    assert!(printed.starts_with("e4 e5\n") && printed.contains("`Sb8` is no move"), "{printed}");
}

#[test]
fn names_keep_their_direction_and_reach_the_pgn_as_typed() {
    let name = "\u{202b}\u{5db}\u{5d4}\u{5df}, \u{5d3}.\u{202c}";
    let Some(mut review) =
        Review::of_club(&format!("--tag 'White={name}' --tag Site=\u{5d7}\u{5d9}\u{5e4}\u{5d4}"))
    else {
        return;
    };
    assert_eq!(review.browser.texts("h2 bdi"), [name, "?"]);
    assert!(
        review.browser.texts(".facts bdi").contains(&"\u{5d7}\u{5d9}\u{5e4}\u{5d4}".to_owned())
    );
    review.browser.click(".card button", "2. Nf3 was played");
    assert!(review.run_choices().contains(&format!("[White \"{name}\"]")));
}

#[test]
fn no_board_is_made_up_and_a_result_against_a_mate_is_questioned() {
    let Some(mut review) = Review::of_club("") else { return };
    assert_eq!(review.browser.texts(".stepper figcaption"), ["As decoded"]);
    review.browser.value("window.confirm = (question) => { window.asked = question; return true }");
    review.browser.click(".tools button", "White won");
    assert!(review.browser.value("asked").as_str().unwrap().contains("makes it 0-1"));
    assert!(
        review
            .run_choices()
            .contains("warning: game 1: the result is 1-0, but the last position makes it 0-1")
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
