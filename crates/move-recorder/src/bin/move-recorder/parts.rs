//! Cutting inputs into parts that can be recorded apart.
//!
//! A cut is only made where recording from the start would begin a new game too: between a bare
//! placement or grid that is far from the initial position, and the initial position.

use std::io::Read;
use std::sync::Arc;

use anyhow::Context;
use board_core::{Grid, Placement};
use cli_support::Input;

/// How many bytes make a job worth a thread.
const SIZE: usize = 256 << 10;

/// An input with no cut in this many bytes is recorded on one thread from there on.
const LARGEST_PART: usize = 4 << 20;

/// No move, not even an atomic capture, changes this many squares.
const FAR: u32 = 17;

pub(crate) struct Part {
    pub(crate) name: Arc<str>,
    pub(crate) is_first: bool,
    /// Its input begins with a count line, so each of its parts must.
    pub(crate) is_counted: bool,
    pub(crate) bytes: Vec<u8>,
}

type Rest = Box<dyn Read + Send>;

/// The parts of some inputs. It pauses at one that cannot be cut: see [`Parts::take_uncut`].
pub(crate) struct Parts<I> {
    inputs: I,
    /// What has been read of the open input, and the rest.
    open: Option<(Part, Rest)>,
    is_stuck: bool,
}

impl<I: Iterator<Item = anyhow::Result<Input>>> Parts<I> {
    pub(crate) fn new(inputs: I) -> Self {
        Self { inputs, open: None, is_stuck: false }
    }

    pub(crate) fn take_uncut(&mut self) -> Option<(Part, Rest)> {
        self.is_stuck = false;
        self.open.take()
    }

    fn read(&mut self, mut part: Part, mut rest: Rest) -> anyhow::Result<Option<Part>> {
        while part.bytes.len() < LARGEST_PART {
            let more = SIZE.max(part.bytes.len());
            part.bytes.reserve(more + 32);
            if rest
                .by_ref()
                .take(more as u64)
                .read_to_end(&mut part.bytes)
                .with_context(|| format!("cannot read {}", part.name))?
                < more
            {
                return Ok(Some(part));
            }
            if part.is_first {
                part.is_counted = part
                    .bytes
                    .iter()
                    .find(|byte| byte.is_ascii_graphic())
                    .is_some_and(u8::is_ascii_digit);
            }
            if let Some(cut) = last_cut(&part.bytes, part.is_counted) {
                let next = Part {
                    name: part.name.clone(),
                    is_first: false,
                    is_counted: part.is_counted,
                    bytes: part.bytes.split_off(cut),
                };
                self.open = Some((next, rest));
                return Ok(Some(part));
            }
        }
        (self.open, self.is_stuck) = (Some((part, rest)), true);
        Ok(None)
    }
}

impl<I: Iterator<Item = anyhow::Result<Input>>> Iterator for Parts<I> {
    type Item = anyhow::Result<Part>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_stuck {
            return None;
        }
        let (part, rest) = match self.open.take() {
            Some(open) => open,
            None => match self.inputs.next()? {
                Ok(input) => (
                    Part {
                        name: input.name.into(),
                        is_first: true,
                        is_counted: false,
                        bytes: Vec::new(),
                    },
                    input.reader,
                ),
                Err(error) => return Some(Err(error)),
            },
        };
        self.read(part, rest).transpose()
    }
}

/// A CR is a line ending of its own only if no LF follows it.
pub(crate) fn count_lines(bytes: &[u8]) -> u64 {
    let lone_returns =
        memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', bytes).count() + lone_returns.count()) as u64
}

/// The lines before `end`, last first.
fn lines_before(bytes: &[u8], end: usize) -> impl Iterator<Item = &[u8]> + Clone {
    bytes[..end].split_inclusive(|&byte| byte == b'\n').rev()
}

/// The board that ends at `end`, and where it starts.
fn board_before(bytes: &[u8], end: usize) -> Option<(Placement, usize)> {
    let line = lines_before(bytes, end).next()?;
    if let Some(placement) =
        Placement::from_ascii(line.trim_ascii_end().split(|&byte| byte == b' ').next()?)
    {
        return Some((placement, end - line.len()));
    }
    let start = end
        - lines_before(bytes, end)
            .take(if line.len() < 26 { 8 } else { 0 })
            .map(<[u8]>::len)
            .sum::<usize>();
    Some((str::from_utf8(&bytes[start..end]).ok()?.parse::<Grid>().ok()?.0, start))
}

fn last_cut(bytes: &[u8], needs_count: bool) -> Option<usize> {
    let openings = [
        &b"\nrnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"[..],
        b"\nBR BN BB BQ BK BB BN BR\nBP BP BP BP BP BP BP BP\n",
    ];
    openings.into_iter().zip([1, 8]).find_map(|(opening, height)| {
        memchr::memmem::rfind_iter(bytes, opening).find_map(|newline| {
            let start = newline + 1;
            let end = start
                + bytes[start..]
                    .split_inclusive(|&byte| byte == b'\n')
                    .take(height)
                    .map(<[u8]>::len)
                    .sum::<usize>();
            board_before(bytes, end)
                .filter(|&board| board == (Placement::INITIAL, start) && bytes[end - 1] == b'\n')?;
            let between = lines_before(bytes, start)
                .take(3)
                .take_while(|line| line.trim_ascii().iter().all(u8::is_ascii_digit));
            let cut = start - between.map(<[u8]>::len).sum::<usize>();
            let (last, _) = board_before(bytes, cut)?;
            let has_count = !bytes[cut..start].trim_ascii().is_empty();
            (last.difference(&Placement::INITIAL).len() >= FAR && has_count == needs_count)
                .then_some(cut)
        })
    })
}
