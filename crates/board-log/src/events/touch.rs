//! Records that only say which square has changed: `LIFT e2`, `+e4`, `e2: 0`, `row 6, col 4 up`.

use crate::labels;
use board_core::Square;
use boardwalk_text::Place;
use nom::branch::alt;
use nom::character::complete::{alphanumeric1, anychar, char, digit1, one_of};
use nom::combinator::{iterator, recognize};
use nom::multi::many_m_n;
use nom::{IResult, Parser};

/// A record with more words than this is prose.
const MOST_WORDS: usize = 30;

/// The words for a piece that leaves a square, and for one that arrives.
type Vocabulary = [&'static [&'static str]; 2];

const VERBS: Vocabulary = [
    &[
        "lift", "lifted", "liftoff", "up", "pick", "picked", "pickup", "remove", "removed", "take",
        "taken", "raise", "raised",
    ],
    &["place", "placed", "down", "put", "putdown", "drop", "dropped", "set", "add", "added"],
];
const STATES: Vocabulary = [
    &["0", "false", "off", "low", "open", "empty", "vacant", "free", "released", "absent", "lost"],
    &["1", "true", "on", "high", "closed", "occupied", "full", "pressed", "present", "detected"],
];
const SIGNS: Vocabulary = [&["-", "↑"], &["+", "↓"]];
const INITIALS: Vocabulary = [&["l", "u", "r"], &["p", "d"]];
/// What a firmware shows on a square. A line that speaks of one tells of no piece.
const LAMPS: &[&str] =
    &["led", "leds", "lamp", "light", "lights", "hint", "highlight", "blink", "rgb"];
const STATE_KEYS: &[&str] = &["state", "status", "value", "val"];
const NUMBER_KEYS: &[&str] = &[
    "row", "rank", "col", "column", "file", "r", "c", "x", "y", "square", "sq", "sensor", "switch",
    "field", "cell", "index", "idx",
];

/// How a record gives its square. The play must show which way numbers run.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Spot {
    Name(Square),
    Index(usize),
    Pair(usize, usize),
}

/// How plainly a record says what happened. The less it does, the likelier it is a mere remark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Clarity {
    /// An initial says it, or a state that stands apart from the square.
    Hinted,
    /// A state says it, which may as well be that of something else on the square.
    State,
    /// A verb or a sign says it.
    #[default]
    Verb,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub(crate) spot: Spot,
    pub(crate) is_placed: bool,
    pub(crate) clarity: Clarity,
    pub(crate) place: Place,
}

impl Touch {
    pub(crate) fn is_clear(&self) -> bool {
        self.clarity > Clarity::Hinted
    }

    pub(crate) fn is_numbered(&self) -> bool {
        !matches!(self.spot, Spot::Name(_))
    }
}

fn is_among(words: &[&str], word: &str) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether a word says that a piece has arrived or left, and which.
fn meaning([left, arrived]: Vocabulary, word: &str) -> Option<bool> {
    let is_placed = is_among(arrived, word);
    (is_placed || is_among(left, word)).then_some(is_placed)
}

/// The same for a verb, also in a name such as `pieceLifted`.
pub(crate) fn verb(word: &str) -> Option<bool> {
    match word.split_at_checked(5) {
        Some((noun, verb)) if noun.eq_ignore_ascii_case("piece") => meaning(VERBS, verb),
        _ => meaning(VERBS, word),
    }
}

fn square(word: &str) -> Option<Square> {
    if word.len() == 2 { word.to_ascii_lowercase().parse().ok() } else { None }
}

fn small_number(word: &str) -> Option<usize> {
    if word.len() <= 2 { word.parse().ok() } else { None }
}

/// A word or a sign, or else a character that is neither. A date, a time or a decimal is one word.
fn token(input: &str) -> IResult<&str, Option<&str>> {
    let moment = recognize((digit1, many_m_n(2, 8, (one_of(".:-"), digit1))));
    let decimal = recognize((digit1, char('.'), digit1));
    let word = alt((moment, decimal, alphanumeric1, recognize(one_of("+-↑↓"))));
    alt((word.map(Some), anychar.map(|_| None))).parse(input)
}

/// The words of a record, less its time and source. A letter that is glued to a square is a word.
fn words<'a>(texts: impl Iterator<Item = &'a str>) -> Option<Vec<&'a str>> {
    let mut words: Vec<&str> = Vec::new();
    for (count, word) in texts.flat_map(|text| iterator(text, token)).flatten().enumerate() {
        if count == MOST_WORDS {
            return None;
        }
        let is_label = |name: &mut &str| *name != "at" && labels::is_known(name);
        if word.starts_with(|c: char| c.is_ascii_digit()) && words.pop_if(is_label).is_some() {
            continue;
        }
        let has_key = |key: &&str| is_among(NUMBER_KEYS, key) || is_among(STATE_KEYS, key);
        match word.as_bytes() {
            [.., b'.', b'0'] if words.last().is_some_and(has_key) => {
                words.push(&word[..word.len() - 2])
            }
            [b'A'..=b'z', b'A'..=b'z', b'1'..=b'8'] => words.extend([&word[..1], &word[1..]]),
            [b'A'..=b'z', b'1'..=b'8', b'A'..=b'z'] => words.extend([&word[..2], &word[2..]]),
            _ => words.push(word),
        }
    }
    Some(words)
}

/// The square that some text is: a name, an index, or a row and a column.
pub(crate) fn spot_named(text: &str) -> Option<Spot> {
    let words: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    match words[..] {
        [word] => square(word)
            .map(Spot::Name)
            .or(small_number(word).filter(|&index| index < 64).map(Spot::Index)),
        [row, column] => Some(Spot::Pair(small_number(row)?, small_number(column)?)),
        _ => None,
    }
}

/// The square that some words give, and the indices of the first and the last word that give it.
fn spot(words: &[&str]) -> Option<(Spot, usize, usize)> {
    if let Some((at, square)) = (0..words.len()).find_map(|at| Some((at, square(words[at])?))) {
        return Some((Spot::Name(square), at, at));
    }
    let mut numbers: Vec<_> =
        (0..words.len()).filter_map(|at| Some((at, small_number(words[at])?))).collect();
    let has_key = |&(at, _): &(usize, usize)| at > 0 && is_among(NUMBER_KEYS, words[at - 1]);
    if numbers.iter().any(has_key) {
        numbers.retain(has_key);
    } else if let Some(verb) = words.iter().position(|word| verb(word).is_some()) {
        let are_after = numbers.last()?.0 > verb;
        numbers.retain(|&(at, _)| (at > verb) == are_after);
    } else if !matches!(words, [.., "+" | "-", _]) {
        return None;
    }
    match numbers[..] {
        [(at, index @ ..64)] => Some((Spot::Index(index), at, at)),
        [(first, row @ ..=8), (last, column @ ..=8)] => {
            Some((Spot::Pair(row, column), first, last))
        }
        _ => None,
    }
}

/// What a state says: the first after the square, or else the last before it.
fn state(before: &[&str], after: &[&str]) -> Option<(bool, Clarity)> {
    let is_state = |word: &&str| meaning(STATES, word).is_some();
    let (words, mut at, mut is_clear) = match after.iter().position(is_state) {
        Some(at) => (after, at, at < 2),
        None => (before, before.iter().rposition(is_state)?, false),
    };
    // In `occupied: false` the first is a key.
    let is_key = |word: &&str| is_among(STATE_KEYS, word) || (is_state(word) && word.len() > 1);
    if is_key(&words[at]) && words.get(at + 1).is_some_and(is_state) {
        at += 1;
    }
    is_clear |= words[..at].last().is_some_and(is_key);
    Some((meaning(STATES, words[at])?, if is_clear { Clarity::State } else { Clarity::Hinted }))
}

/// Whether the words before and after a square say that a piece is placed, and how plainly.
fn change(before: &[&str], after: &[&str]) -> Option<(bool, Clarity)> {
    let words = [before, after].concat();
    let state = state(before, after);
    let is_setter = |word: &str| state.is_some() && word.eq_ignore_ascii_case("set");
    let mut verbs = (0..words.len()).filter(|&at| !is_setter(words[at]));
    if let Some((at, is_placed)) = verbs.find_map(|at| Some((at, verb(words[at])?))) {
        let is_denied = words.get(at + 1).is_some_and(|word| word.eq_ignore_ascii_case("false"));
        return Some((is_placed != is_denied, Clarity::Verb));
    }
    if let ([.., sign], []) | (_, [sign]) = (before, after)
        && let Some(is_placed) = meaning(SIGNS, sign)
    {
        return Some((is_placed, Clarity::Verb));
    }
    let mut beside = before.last().into_iter().chain(after.first());
    state.or_else(|| Some((beside.find_map(|word| meaning(INITIALS, word))?, Clarity::Hinted)))
}

/// The touch that some words with one square tell of.
fn touch(words: &[&str]) -> Option<Touch> {
    let (spot, first, last) = spot(words)?;
    // A light piece and a light square are no lamps.
    let is_lamp = |at: usize| {
        is_among(LAMPS, words[at])
            && words.get(at + 1).is_none_or(|next| !is_among(&["piece", "square"], next))
    };
    if (0..words.len()).any(is_lamp) {
        return None;
    }
    let (is_placed, mut clarity) = change(&words[..first], &words[last + 1..])?;
    // Numbers with no verb are as often a reading of something else.
    if !matches!(spot, Spot::Name(_)) && !names_change(words) {
        clarity = Clarity::Hinted;
    }
    Some(Touch { spot, is_placed, clarity, place: Place::default() })
}

fn names_change(words: &[&str]) -> bool {
    words.iter().any(|word| verb(word).is_some() || is_among(STATE_KEYS, word))
}

/// The touches of words with several squares, if each is clear: `-e2 +e4`, or `e2 up, e4 down`.
fn several(words: &[&str]) -> Option<Vec<Touch>> {
    let is_square = |word: &&str| square(word).is_some();
    let read = |parts: Vec<&[&str]>| {
        let parts = parts.into_iter().filter(|part| part.iter().any(is_square));
        parts.map(|part| touch(part).filter(Touch::is_clear)).collect::<Option<Vec<_>>>()
    };
    let touches = read(words.split_inclusive(is_square).collect())
        .or_else(|| read(words.chunk_by(|_, next| !is_square(next)).collect()))?;
    // `INFO - e2-e4` is a move.
    let places = touches.iter().any(|touch| touch.is_placed);
    (places || names_change(words)).then_some(touches)
}

/// The changes that a line tells of, or the keys and values of a record.
pub(crate) fn find<'a>(
    texts: impl Iterator<Item = &'a str>,
    place: impl Fn() -> Place,
) -> Vec<Touch> {
    let words = words(texts).unwrap_or_default();
    let touches = match words.iter().filter_map(|word| square(word)).count() {
        0 | 1 => touch(&words).into_iter().collect(),
        _ => several(&words).unwrap_or_default(),
    };
    touches.into_iter().map(|touch| Touch { place: place(), ..touch }).collect()
}
