//! Any input gives a board or an error, every recorded move is legal, and every format is written.

use atomic_sim::Atomic;
use board_core::{Chess960, Position, Rules};
use move_recorder::{Format, Game, Options, ReadOptions, Reader, Recorder, Variant, Writer};

fn is_legal<R: Rules>(game: &Game) -> bool {
    game.parts().iter().all(|part| {
        let mut position = Position::<R>::new(part.start).unwrap();
        part.moves.iter().all(|recorded| position.play(recorded.mv()).is_ok())
    })
}

pub(crate) fn check(data: &[u8]) {
    // The length picks the options, so that the input can be any file as it is.
    let mut options =
        if data.len().is_multiple_of(17) { Options::repairing() } else { Options::default() };
    options.variant = [
        Variant::Standard,
        Variant::Standard,
        Variant::Atomic,
        Variant::Standard,
        Variant::Chess960,
    ][data.len() % 5];
    let (mut reader, mut recorder, mut items) =
        (Reader::new(data, &ReadOptions::default()), Recorder::new(options).unwrap(), 0);
    while let Some(item) = reader.next() {
        items += 1;
        match item {
            Ok(event) => recorder.handle(&event),
            Err(error) => {
                recorder.reject(&error);
                let line = error.place.and_then(|place| reader.excerpt(place));
                assert!(line.is_none_or(|line| !line.text().contains(char::is_control)), "{error}");
            }
        }
    }
    assert!(items > 0);
    for game in recorder.current().into_iter().chain(recorder.finish()) {
        assert!(if game.variant == Variant::Atomic {
            is_legal::<Atomic>(&game)
        } else {
            is_legal::<Chess960>(&game)
        });
        for format in [Format::Record, Format::San, Format::Uci, Format::Pgn, Format::Json] {
            Writer::new(format).write(&game, std::io::sink()).unwrap();
        }
    }
}
