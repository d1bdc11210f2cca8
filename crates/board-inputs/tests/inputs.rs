//! A mock of LiveChess, and simulated photographs.

use std::thread;

use board_core::Placement;
use board_inputs::{Lens, Message, Outline, Picture, Post, Taken, View, livechess};
use image::{RgbImage, imageops};
use xtask::desk::LiveChess;
use xtask::testing::photographs;

#[test]
fn a_board_of_livechess_is_followed_lost_and_found_again() {
    let mock = LiveChess::start().unwrap();
    mock.show("101", &Placement::INITIAL.to_string());
    let (post, messages) = Post::new();
    let address = mock.url.parse().unwrap();
    thread::spawn(move || {
        livechess::wait_for(&address);
        livechess::run(&address, &post);
    });
    let next_board = || {
        messages.iter().find_map(|message| match message {
            Message::Seen { source, seen } => Some(format!("{source} {seen}")),
            _ => None,
        })
    };
    assert_eq!(next_board().unwrap(), format!("101 {}", Placement::INITIAL));

    mock.set_down(true);
    assert!(
        messages
            .iter()
            .any(|message| matches!(message, Message::Presence { trouble: Some(_), .. }))
    );
    let after = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";
    mock.show("101", after);
    mock.set_down(false);
    assert_eq!(next_board().unwrap(), format!("101 {after}"));
}

fn look(lens: &Lens, picture: &RgbImage) -> Vec<Picture> {
    let picture_of = |message| match message {
        Message::Filmed { picture, .. } => *picture,
        other => panic!("{other:?}"),
    };
    lens.look(picture.clone().into(), 0.0, Taken::Still).into_iter().map(picture_of).collect()
}

#[test]
fn a_lens_says_how_much_of_the_board_is_in_view() {
    let whole = photographs("").remove(0);
    let lens = Lens::new("1", None, None);
    assert_eq!(lens.aim().view, View::NoPicture);
    assert!(look(&lens, &whole)[0].photograph.is_some());
    let aim = lens.aim();
    assert_eq!((aim.view, aim.grid.len()), (View::Whole, 18));

    // The picture is cut off a little short of the corner that is furthest to the right.
    let right = aim.outline.unwrap().0.iter().map(|corner| corner[0]).fold(0.0, f32::max);
    let width = ((right - 0.03) * whole.width() as f32) as u32;
    let lens = Lens::new("1", None, None);
    look(&lens, &imageops::crop_imm(&whole, 0, 0, width, whole.height()).to_image());
    assert_eq!(lens.aim().view, View::Part);
}

#[test]
fn only_the_first_picture_after_an_interruption_follows_a_break() {
    let pictures = photographs("e4 e5");
    let lens = Lens::new("1", None, None);
    let is_after_break = |ply: usize| look(&lens, &pictures[ply])[0].is_after_break;
    assert!(!is_after_break(0));
    lens.interrupt();
    assert_eq!([is_after_break(1), is_after_break(2)], [true, false]);
}

#[test]
fn corners_that_cross_or_lie_far_outside_are_no_board() {
    assert!(Outline([[0.1, 0.9], [0.9, 0.9], [0.9, 0.1], [0.1, 0.1]]).may_be_a_board());
    assert!(!Outline([[0.1, 0.9], [0.9, 0.1], [0.9, 0.9], [0.1, 0.1]]).may_be_a_board());
    assert!(!Outline([[0.1, 9.0], [0.9, 9.0], [0.9, 0.1], [0.1, 0.1]]).may_be_a_board());
}
