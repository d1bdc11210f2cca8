//! Fits the weights by logistic regression and rewrites `weights.rs`. The games are named by two
//! variables: see "The move prior" in the contributors' guide.

use std::fmt::Write;

use atomic_sim::Atomic;
use board_core::{Position, Rules, Standard, pgn};

use super::features::{COUNT, Scene};

/// The features of each legal move, and the index of the one that was played.
type Choice = (Vec<Vec<(usize, f32)>>, usize);

fn choices<R: Rules>(variable: &str) -> Vec<Choice> {
    let text = std::fs::read(std::env::var(variable).expect(variable)).unwrap();
    let mut choices = Vec::new();
    for game in pgn::Reader::new(&text[..]).map(Result::unwrap) {
        let (mut position, mut recent): (Position<R>, _) = (game.start().unwrap(), [None; 2]);
        for san in game.moves().map_while(|san| san) {
            let (played, moves, scene) = (
                position.find_san(san).unwrap(),
                position.legal_moves(),
                Scene::new(&position, recent),
            );
            let features = |mv| {
                let mut all = Vec::new();
                scene.features(mv, |index, value| all.push((index, value)));
                all
            };
            choices.push((
                moves.iter().map(features).collect(),
                moves.iter().position(|mv| mv == played).unwrap(),
            ));
            position.play(played).unwrap();
            recent = [Some(played), recent[0]];
        }
    }
    choices
}

/// The cost of the played move, and its gradient.
fn loss(weights: &[f32; COUNT], (moves, played): &Choice, gradient: &mut [f32; COUNT]) -> f32 {
    let odds: Vec<f32> = moves
        .iter()
        .map(|features| {
            features.iter().map(|&(index, value)| weights[index] * value).sum::<f32>().exp()
        })
        .collect();
    let sum: f32 = odds.iter().sum();
    for (at, features) in moves.iter().enumerate() {
        features.iter().for_each(|&(index, value)| {
            gradient[index] += (odds[at] / sum - f32::from(at == *played)) * value
        });
    }
    -(odds[*played] / sum).ln()
}

fn fit(name: &str, choices: &[Choice], out: &mut String) {
    let (training, held_out) = choices.split_at(choices.len() * 4 / 5);
    let (mut weights, mut squares) = ([0.0; COUNT], [1e-3; COUNT]);
    // AdaGrad, with a slight pull towards zero.
    for batch in training.chunks(200).cycle().take(4000) {
        let mut gradient = weights.map(|weight| 0.01 * weight);
        for choice in batch {
            loss(&weights, choice, &mut gradient);
        }
        for index in 0..COUNT {
            squares[index] += gradient[index] * gradient[index];
            weights[index] -= 0.3 * gradient[index] / f32::sqrt(squares[index]);
        }
    }
    let mean = |weights| {
        held_out.iter().map(|choice| loss(&weights, choice, &mut [0.0; COUNT])).sum::<f32>()
            / held_out.len() as f32
    };
    let (fitted, even) = (mean(weights), mean([0.0; COUNT]));
    assert!(fitted < even, "{name}: {fitted} is no better than {even}");
    let numbers = weights.map(|weight| format!("{weight:.1}")).join(", ");
    writeln!(out, "\n/// Fitted to {} moves. On {} others a move costs {fitted:.2}, against {even:.2} with no prior.", training.len(), held_out.len()).unwrap();
    writeln!(out, "pub(super) static {name}: [f32; COUNT] = [{numbers}];").unwrap();
}

#[test]
#[ignore = "rewrites weights.rs from games that are not in the repository"]
fn refit() {
    let mut out = "//! The weights of the move prior, as `fit.rs` wrote them.\n\nuse super::features::COUNT;\n".to_owned();
    fit("ORTHODOX", &choices::<Standard>("ORTHODOX_GAMES"), &mut out);
    fit("ATOMIC", &choices::<Atomic>("ATOMIC_GAMES"), &mut out);
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/model/prior/weights.rs"), out)
        .unwrap();
}
