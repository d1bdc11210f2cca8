//! What the public sees under a delay.

use super::*;

const MINUTE: f64 = 60.0;

fn delayed() -> Hall {
    let mut hall = Hall::new();
    restart_with(&mut hall, 10.0 * MINUTE);
    hall
}

fn restart_with(hall: &mut Hall, delay: f64) {
    hall.delay = Some(delay);
    hall.restart();
    hall.delay = None;
}

/// Board 1 as the public has it, once the file, lichess and the spectators are seen to agree.
fn public(hall: &mut Hall) -> String {
    hall.wait(2.0);
    let game = summary(&hall.read("round-1/games.pgn")).remove(0);
    assert_eq!(summary(&hall.pushes.last().unwrap().1)[0], game);
    let spectacle: Value =
        serde_json::from_str(&hall.running.as_ref().unwrap().shared.spectacle.borrow()).unwrap();
    let tile = &spectacle[0]["games"][0];
    let last = tile["last"].as_str().map_or("Anna", |last| last.rsplit(' ').next().unwrap());
    assert!(
        game.ends_with(&format!("{last} {}", tile["result"].as_str().unwrap_or("*"))),
        "{game} {tile}"
    );
    game
}

#[test]
fn each_move_and_the_result_come_late_by_the_delay_even_across_restarts() {
    let mut hall = delayed();
    hall.show("101", &boards(SCHOLAR)[..=4]);
    hall.wait(5.0 * MINUTE);
    hall.show("101", &boards(SCHOLAR)[5..]);
    assert_eq!(hall.wall(1)["tiles"][0]["result"], "1-0");
    assert!(hall.read("round-1/results.csv").contains("1,Anna,Ben,1-0,"));
    assert_eq!(public(&mut hall), "Anna *");
    hall.restart();
    hall.wait(4.0 * MINUTE);
    assert_eq!(public(&mut hall), "Anna *");
    hall.wait(2.0 * MINUTE);
    hall.restart();
    assert_eq!(public(&mut hall), "Anna e4 e5 Bc4 Nc6 *");
    assert_eq!(
        hall.running.as_ref().unwrap().broadcast.unsent(),
        ["the delay still holds back some of round 1"]
    );
    hall.wait(5.0 * MINUTE);
    assert_eq!(public(&mut hall), format!("Anna {SCHOLAR} 1-0"));
}

#[test]
fn moves_and_results_that_no_board_shows_are_held_back_too() {
    let mut hall = delayed();
    hall.show("101", &boards("e4 e5"));
    hall.wait(11.0 * MINUTE);
    hall.fix(1, "101", "2. Nf3 Nc6");
    assert_eq!(public(&mut hall), "Anna e4 e5 *");
    hall.wait(11.0 * MINUTE);
    hall.fix(1, "101", "result=0-1");
    assert_eq!(public(&mut hall), "Anna e4 e5 Nf3 Nc6 *");
    hall.write("pairings.csv", "round,board,source,White,Black,lichess,Result\n1,1,101,Anna,Ben,round001\n1,2,102,Cem,Dora,,+/-\n");
    hall.wait(2.0);
    assert_eq!(summary(&hall.read("round-1/games.pgn"))[1], "Cem *");
    hall.wait(11.0 * MINUTE);
    assert_eq!(hall.games_in("round-1"), ["Anna e4 e5 Nf3 Nc6 0-1", "Cem 1-0"]);
}

#[test]
fn a_delay_that_comes_late_takes_nothing_back() {
    let mut hall = Hall::new();
    hall.show("101", &boards("e4 e5"));
    restart_with(&mut hall, MINUTE);
    hall.show("101", &boards("e4 e5 Nf3")[3..]);
    assert_eq!(public(&mut hall), "Anna e4 e5 *");
    restart_with(&mut hall, 0.0);
    assert_eq!(public(&mut hall), "Anna e4 e5 Nf3 *");
}

/// Two plies are public, and two more have just been played. Then the desk is killed, and its journal changed.
fn killed(change: impl Fn(&str) -> String) -> Hall {
    let mut hall = delayed();
    hall.show("101", &boards(SCHOLAR)[..=2]);
    hall.wait(11.0 * MINUTE);
    hall.show("101", &boards(SCHOLAR)[3..=4]);
    hall.kill();
    let journal = hall.read("journal.jsonl");
    hall.write(
        "journal.jsonl",
        journal.lines().map(|line| change(line) + "\n").collect::<String>(),
    );
    hall
}

fn assert_only_the_old_plies_are_public(hall: &mut Hall) {
    assert_eq!(public(hall), "Anna e4 e5 *");
    hall.wait(9.0 * MINUTE);
    assert_eq!(public(hall), "Anna e4 e5 *");
    hall.wait(2.0 * MINUTE);
    assert_eq!(public(hall), "Anna e4 e5 Bc4 Nc6 *");
}

#[test]
fn neither_a_sleep_nor_a_clock_that_is_set_releases_or_blanks_a_game() {
    let now = board_inputs::arrival();
    for hours in [-1.0, 1.0] {
        let mut hall =
            killed(|line| match serde_json::from_str::<Value>(line).unwrap()["at"].as_f64() {
                Some(at) => {
                    json!({"entry": "moment", "at": (now + 3600.0 * hours + at) as u64}).to_string()
                }
                None => line.to_owned(),
            });
        hall.restart();
        assert_only_the_old_plies_are_public(&mut hall);
    }
}

#[test]
fn no_damage_to_the_journal_shortens_the_delay() {
    let damages: [fn(&str) -> String; 4] = [
        |line| line.replace(r#""delay""#, "###"),
        |line| line.replace(r#""seconds":600"#, r#""seconds":0"#),
        |line| line.replace(r#""moment""#, "###"),
        |line| if line.contains("moment") { [line; 200].join("\n") } else { line.to_owned() },
    ];
    for damage in damages {
        for delay in [None, Some(10.0 * MINUTE)] {
            let mut hall = killed(damage);
            hall.delay = delay;
            hall.restart();
            assert_only_the_old_plies_are_public(&mut hall);
        }
    }
}

#[test]
fn a_delay_that_is_lost_everywhere_must_be_given_again() {
    let hall = killed(|line| line.replace(r#""delay""#, "###"));
    let folder = hall.folder.path();
    fs::remove_file(folder.join("delay.txt")).unwrap();
    let mut desk = Desk::open(folder, None, Encoding::default()).unwrap();
    assert!(desk.resume_delay(folder, None).unwrap_err().to_string().contains("--delay"));
}

#[test]
fn the_wall_says_what_the_delay_holds_and_until_when() {
    let mut hall = delayed();
    hall.show("101", &boards(SCHOLAR));
    hall.fix(1, "102", "result=1-0F");
    hall.wait(2.0);
    let words = |hall: &Hall| hall.wall(1)["sections"][0]["broadcast"].as_str().unwrap().to_owned();
    let in_minutes = |minutes: u64| {
        let then = jiff::ZonedDateTime::now().saturating_add(Duration::from_secs(60 * minutes));
        format!(
            "the delay holds back 2 games until {}; lichess has what is public",
            then.strftime("%H:%M")
        )
    };
    assert!([in_minutes(10), in_minutes(11)].contains(&words(&hall)), "{}", words(&hall));
    hall.wait(10.0 * MINUTE);
    assert_eq!(words(&hall), "lichess has all 2 games");
    assert_eq!(
        summary(&hall.pushes.last().unwrap().1),
        [format!("Anna {SCHOLAR} 1-0"), "Cem 1-0".to_owned()]
    );
}
