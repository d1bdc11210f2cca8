//! Which fields of a record are its boards, its clock and its labels.

use std::borrow::Cow;
use std::ops::Range;

use board_core::Color;
use boardwalk_text::folded;

use crate::bookmark;
use crate::events::touch;
use crate::json::node::{Kind, Node, Record};
use crate::json::shapes;
use crate::labels::{Labels, Naming};
use crate::lines::placement;
use crate::lines::tidy;
use crate::masks::{self, Masks};
use crate::sequence::remarks::Detail;
use crate::signed::Numbering;
use crate::{
    Board, Classes, Clock, ClockState, Found, Observation, ReadError, ReadErrorKind, Sink,
};

/// Shorter text is only a board, whole or damaged, under the key of the boards before.
const SHORTEST_BOARD: usize = 8;

#[derive(Debug, Default)]
pub(crate) struct Schema {
    pub(crate) field: Option<String>,
    pub(crate) classes: Option<Classes>,
    pub(crate) naming: Naming,
    pub(crate) masks: Masks,
    numbering: Option<Numbering>,
    /// Whether boards have come beside which touches are only remarks.
    pub(crate) ignores_touches: bool,
    /// The innermost key of the last board, so that a damaged one is known there.
    board_key: Option<String>,
}

/// All that one record holds.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub(crate) found: Vec<Found>,
    /// What the objects that are still open say of the boards to come.
    pub(crate) outer: Labels,
}

impl Findings {
    /// Hands on what was found, with the `labels` of the text around it, and returns `outer`.
    pub(crate) fn hand_on(self, labels: &Labels, found: Sink<'_>) -> Labels {
        for mut item in self.found {
            item.inherit(labels);
            found(item);
        }
        self.outer
    }
}

/// A member of an object that holds boards, and their indices among what has been found.
struct Holder<'a> {
    key: Cow<'a, str>,
    value: &'a Node<'a>,
    detail: Detail,
    found: Range<usize>,
}

struct Walk<'a> {
    schema: &'a mut Schema,
    record: &'a Record<'a>,
    /// The keys around the node in hand.
    path: Vec<String>,
    findings: Findings,
}

impl Schema {
    pub(crate) fn read(&mut self, node: &Node<'_>, record: &Record<'_>) -> Findings {
        let mut walk =
            Walk { schema: self, record, path: Vec::new(), findings: Findings::default() };
        match walk.node(node) {
            Ok(()) => walk.findings,
            Err(error) => Findings { found: vec![Found::Error(error)], ..walk.findings },
        }
    }
}

impl Walk<'_> {
    fn node(&mut self, node: &Node<'_>) -> Result<(), ReadError> {
        match &node.kind {
            Kind::Text(text) => self.text(node, &folded(text)),
            Kind::Object(_) => match shapes::evidence(node, self.record) {
                Some(board) => self.board(board),
                None => self.object(node)?,
            },
            Kind::List(items) => match self.list(node) {
                Some(board) => self.board(board),
                None => items.iter().try_for_each(|item| self.node(item))?,
            },
        }
        Ok(())
    }

    fn is_under(&self, key: &str) -> bool {
        self.path.last().is_some_and(|last| last == key)
    }

    /// Whether the last board was under the same key as the node in hand. Columns with no name are not one.
    fn is_expected(&self) -> bool {
        self.schema.board_key.as_ref().is_some_and(|key| !key.is_empty() && self.is_under(key))
    }

    fn list(&mut self, node: &Node<'_>) -> Option<Board> {
        if !self.record.is_whole(node) {
            return None;
        }
        if node.items().len() == 8
            && self.schema.masks != Masks::Never
            && let Some(bytes) = node.items().iter().map(Node::text).collect::<Option<Vec<_>>>()
            && let Some(mask) = self.schema.masks.read_parts(&bytes)
        {
            return Some(Ok(masks::observation(mask, self.record.place(node))));
        }
        if self.schema.classes.is_none()
            && let Some(board) = shapes::signed(node, self.record, &mut self.schema.numbering)
        {
            return Some(board);
        }
        shapes::list(node, self.record, self.schema.classes, self.is_expected())
    }

    fn text(&mut self, node: &Node<'_>, text: &str) {
        let (record, is_expected) = (self.record, self.is_expected());
        if text.len() < SHORTEST_BOARD && !is_expected {
            return;
        }
        if let Some(fen) = tidy::fen(text) {
            return self
                .board(Ok(Observation { bookmark: bookmark::at(record.place(node)), ..fen }));
        }
        let mut has_board = false;
        for found in placement::find(&placement::unescape(text)) {
            self.board(found.into_board(record.place(node)));
            has_board = true;
        }
        if has_board {
            return;
        }
        // A desk's journal has masks under `board` among other boards.
        let journalled = if self.is_under("board") { masks::written(text) } else { None };
        let mask = self.schema.masks.read_text(text, is_expected).or(journalled);
        if let Some(board) = shapes::diagram(text, || record.place(node)) {
            self.board(board);
        } else if let Some(mask) = mask {
            self.board(Ok(masks::observation(mask, record.place(node))));
        } else if is_expected && (text.contains('/') || placement::is_fragment(text)) {
            self.board(Err(ReadError::new(ReadErrorKind::NotABoard, record.place(node))));
        }
    }

    fn object(&mut self, node: &Node<'_>) -> Result<(), ReadError> {
        // A desk's journal also has decisions and whole games, whose positions were not seen then.
        if matches!(node.get(&["entry"]).as_deref(), Some("change" | "ruling" | "game")) {
            return Ok(());
        }
        let first = self.findings.found.len();
        let (mut labels, mut holders) = (Labels::default(), Vec::new());
        for (key, value) in node.members() {
            let key = folded(key);
            // LiveChess repeats the position from which it was told that the game starts.
            if key == "start" && self.schema.field.is_none() && node.get(&["serialnr"]).is_some() {
                continue;
            }
            let before = self.findings.found.len();
            self.path.push(key.to_string());
            self.node(value)?;
            self.path.pop();
            let found = before..self.findings.found.len();
            match (self.findings.found[before..].iter().filter_map(Detail::of).max(), &value.kind) {
                (Some(detail), _) => holders.push(Holder { key, value, detail, found }),
                (None, Kind::Text(text)) => labels.note(&key, text, &self.schema.naming),
                _ => {}
            }
        }
        self.choose(holders)?;
        if !self.record.is_whole(node) {
            labels.time = None;
            self.findings.outer = std::mem::take(&mut self.findings.outer).or(labels.clone());
        } else if !self.findings.found[first..].iter().any(Found::is_sure) {
            self.leaf(node);
        }
        let inner = &mut self.findings.found[first..];
        if labels.time.is_some() && !is_one_moment(inner) {
            labels.time = None;
        }
        inner.iter_mut().for_each(|item| item.inherit(&labels));
        self.join_clock(first);
        Ok(())
    }

    /// Makes one observation of a board and a clock that are all that an object holds.
    fn join_clock(&mut self, first: usize) {
        let found = &mut self.findings.found;
        if let [Found::Clock(..), Found::Board(Ok(_), _)] = found[first..] {
            found.swap(first, first + 1);
        }
        if let [Found::Board(Ok(board), of_board), Found::Clock(clock, labels)] =
            &mut found[first..]
            && of_board.source == labels.source
        {
            board.clock = Some(Clock { time: labels.time, ..*clock }.into());
            found.pop();
        }
    }

    /// Of members that are different readings, keeps the one that says most. Two such are an error.
    fn choose(&mut self, mut holders: Vec<Holder<'_>>) -> Result<(), ReadError> {
        if !are_rivals(&keys(&holders)) {
            return Ok(());
        }
        let most = holders.iter().map(|holder| holder.detail).max();
        let remarks: Vec<_> = holders.extract_if(.., |holder| Some(holder.detail) < most).collect();
        for remark in remarks.into_iter().rev() {
            self.findings.found.drain(remark.found);
            if self.schema.board_key.as_deref() == Some(&remark.key) {
                self.schema.board_key = Some(holders[0].key.to_string());
            }
        }
        let keys = keys(&holders);
        if !are_rivals(&keys) {
            return Ok(());
        }
        let names = keys.into_iter().map(str::to_owned).collect();
        Err(ReadError::new(
            ReadErrorKind::AmbiguousField(names),
            self.record.place(holders[1].value),
        ))
    }

    /// Takes an object in which nothing has been found, as a whole.
    fn leaf(&mut self, node: &Node<'_>) {
        if let Some(board) = shapes::object(node, self.record) {
            self.board(board);
        } else if self.is_under("clock")
            && let Some(clock) = clock(node)
        {
            self.findings.found.push(Found::Clock(clock, Labels::default()));
        } else if !self.schema.ignores_touches {
            let texts = node.members().iter().flat_map(|(key, value)| [key, value.raw]);
            let texts: Vec<_> = texts.map(folded).collect();
            let touches = touch::find(texts.iter().map(|text| &**text), || self.record.place(node));
            let found = touches.into_iter().map(|touch| Found::Touch(touch, Labels::default()));
            self.findings.found.extend(found);
        }
    }

    /// Takes a board, if the field that is wanted is one of the keys around it or a dotted run of them.
    fn board(&mut self, board: Board) {
        let dotted = |path: &str| format!(".{}.", path.to_lowercase());
        if self
            .schema
            .field
            .as_ref()
            .is_none_or(|field| dotted(&self.path.join(".")).contains(&dotted(field)))
        {
            if !self.is_expected() {
                self.schema.board_key = self.path.last().cloned();
            }
            if board.as_ref().is_ok_and(|board| board.cells.pieces.occupied().any()) {
                self.schema.masks = Masks::Never;
            }
            let is_signed = self.schema.numbering.is_some();
            self.findings
                .found
                .push(Found::Board(board, Labels { is_signed, ..Labels::default() }));
        }
    }
}

/// Whether boards can share a time, since no two are of one source.
fn is_one_moment(found: &[Found]) -> bool {
    let mut sources = std::collections::HashSet::new();
    found.iter().all(|item| match item {
        Found::Board(_, labels) => sources.insert(labels.sure_source()),
        _ => true,
    })
}

/// The first few keys, each once.
fn keys<'a>(holders: &'a [Holder<'_>]) -> Vec<&'a str> {
    holders.chunk_by(|a, b| a.key == b.key).take(8).map(|same| &*same[0].key).collect()
}

/// Whether keys that each hold boards are different readings, and not a numbered series.
fn are_rivals(keys: &[&str]) -> bool {
    let stem = |key: &str| key.chars().filter(|c| c.is_alphabetic()).collect::<String>();
    let [first, _, more @ ..] = keys else { return false };
    keys.iter().any(|key| stem(key) != stem(first)) || (more.is_empty() && !stem(first).is_empty())
}

fn clock(node: &Node<'_>) -> Option<Clock> {
    let left = |side| node.get(&[side])?.parse::<f64>().ok().filter(|seconds| seconds.is_finite());
    let state = match node.get(&["run"]).as_deref() {
        Some("true" | "True") => ClockState::Running(Color::White),
        Some("false" | "False") => ClockState::Running(Color::Black),
        Some("null" | "None") => ClockState::Stopped,
        _ => ClockState::Unknown,
    };
    Some(Clock::new(left("white")? as u32, left("black")? as u32, state))
}
