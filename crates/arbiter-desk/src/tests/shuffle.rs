//! Boards, decisions, undos, kills and other decoders in any order, against a plain model of the event.

use fastrand::Rng;

use super::*;

const SOURCES: [&str; 2] = ["101", "102"];
const WHITES: [[&str; 2]; 2] = [["Anna", "Cem"], ["Ben", "Dora"]];
const SCORES: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Said {
    /// The result, and how many plies had been shown by then.
    Result(&'static str, usize),
    Confirmed(usize),
}

/// What a seat's game must be.
#[derive(Debug)]
struct Model {
    moves: &'static str,
    shown: usize,
    /// The decisions that stand, with their ids.
    said: Vec<(Value, Said)>,
}

impl Model {
    fn results(&self) -> impl DoubleEndedIterator<Item = (&'static str, usize)> {
        self.said.iter().filter_map(|(_, said)| match *said {
            Said::Result(score, plies) => Some((score, plies)),
            Said::Confirmed(_) => None,
        })
    }

    fn plies(&self) -> usize {
        self.results().next().map_or(self.shown, |(_, plies)| plies)
    }

    fn line(&self, white: &str) -> String {
        let result = self.results().next_back().map_or("*", |(score, _)| score);
        format!("{white} {} {result}", first(self.moves, self.plies()))
    }
}

fn decide(hall: &mut Hall, round: u32, source: &str, model: &mut Model, said: Said) {
    let count = |hall: &Hall| hall.view(round, source)["decisions"].as_array().unwrap().len();
    let before = count(hall);
    let fix = match said {
        Said::Result(score, _) => format!("result={score}"),
        Said::Confirmed(ply) => {
            format!("{ply}={}", model.moves.split_whitespace().nth(ply - 1).unwrap())
        }
    };
    for _ in 0..2 {
        let refusal = hall.insist(hall.request(round, source, &fix)).err();
        assert!(refusal.is_none_or(|refusal| refusal == "nothing would change"));
    }
    let is_new = match said {
        Said::Result(score, _) => model.results().next_back().is_none_or(|(last, _)| last != score),
        Said::Confirmed(_) => model.said.iter().all(|(_, old)| *old != said),
    };
    assert_eq!(count(hall), before + usize::from(is_new), "{fix}");
    if is_new {
        model.said.push((hall.view(round, source)["decisions"][0]["id"].clone(), said));
    }
}

/// Makes the decoder number the games otherwise: it counts from elsewhere, or never sees the warm-up.
fn change_decoder(hall: &mut Hall, rng: &mut Rng) {
    hall.kill();
    hall.decoder.earlier_games = rng.u64(..4);
    let journal = hall.read("journal.jsonl");
    if let Some(start) = journal.find("the start of round")
        && rng.bool()
    {
        let (before, rest) = journal.split_at(journal[..start].rfind('\n').unwrap() + 1);
        let lines = before.lines().filter(|line| {
            !line.contains(r#""entry":"board""#) || line.contains(&Placement::INITIAL.to_string())
        });
        let before: String = lines.map(|line| format!("{line}\n")).collect();
        hall.write("journal.jsonl", before + rest);
    }
}

fn run(seed: u64) {
    let rng = &mut Rng::with_seed(seed);
    let mut hall = Hall::closed();
    hall.pair(TWO_BOARDS);
    hall.restart();
    for source in SOURCES {
        hall.show(source, &boards("a4 h5 b4 g5 c4 f5 d4 e6 Ra3 Rh6")[..=rng.usize(4..=10)]);
        hall.show(source, &[Placement::INITIAL]);
    }
    let mut rounds: Vec<[Model; 2]> = Vec::new();
    for latest in 1..=2 {
        hall.start(latest);
        let games = if rng.bool() { [GAME, QUEENS] } else { [QUEENS, GAME] };
        rounds.push(games.map(|moves| Model { moves, shown: 2, said: Vec::new() }));
        for (source, moves) in SOURCES.into_iter().zip(games) {
            hall.show(source, &boards(moves)[..=2]);
        }
        for _ in 0..20 {
            let (round, board) = (rng.u32(1..=latest), rng.usize(..2));
            let (source, model) = (SOURCES[board], &mut rounds[round as usize - 1][board]);
            match rng.u8(..10) {
                0..=2 if round == latest => {
                    let shown = (model.shown + rng.usize(1..=4)).min(20);
                    hall.show(source, &boards(model.moves)[model.shown..=shown]);
                    model.shown = shown;
                }
                3 | 4 => {
                    let said = Said::Result(SCORES[rng.usize(..3)], model.plies());
                    decide(&mut hall, round, source, model, said);
                }
                5 => decide(&mut hall, round, source, model, Said::Confirmed(rng.usize(1..=2))),
                6 | 7 if !model.said.is_empty() => {
                    let (id, _) = model.said.remove(rng.usize(..model.said.len()));
                    hall.act(json!({"action": "undo", "id": id})).unwrap();
                }
                _ => {}
            }
            // A kill may come before the files have caught up.
            if rng.u8(..4) == 0 {
                if rng.bool() {
                    change_decoder(&mut hall, rng);
                }
                hall.restart();
            }
            for (round, models) in (1..).zip(&rounds) {
                let expected =
                    [0, 1].map(|board| models[board].line(WHITES[round as usize - 1][board]));
                assert_eq!(hall.games(round), expected, "seed {seed}, round {round}: {models:?}");
                for (source, model) in SOURCES.into_iter().zip(models) {
                    let listed = hall.view(round, source)["decisions"].clone();
                    let is_listed = |id: &Value| {
                        listed.as_array().unwrap().iter().any(|made| made["id"] == *id)
                    };
                    assert!(model.said.iter().all(|(id, _)| is_listed(id)), "seed {seed}");
                    assert!(
                        hall.alerts(round, source).iter().all(|alert| alert["kind"] != "question"
                            || alert["text"] == "Play goes on after the result was set"),
                        "seed {seed}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_four_views_agree_and_no_decision_moves_or_is_lost() {
    (0..24).for_each(run);
}
