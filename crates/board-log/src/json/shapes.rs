//! The lists, objects and strings that add up to a board.

use arrayvec::ArrayVec;
use board_core::{Piece, Square};
use boardwalk_text::{Place, folded};

use crate::bookmark;
use crate::diagram::row::{self, Flaw, Row, Shape};
use crate::json::node::{Kind, Node, Record};
use crate::signed::Numbering;
use crate::token::{self, Token};
use crate::{Board, Classes, Evidence, Observation, ReadError, ReadErrorKind, diagram};

/// No list that is a board has more cells or rows than this.
const MOST_ITEMS: usize = 72;
/// Nor is a longer list a damaged row.
const LONGEST_ROW: usize = 12;

/// A cell, and its square if it names one.
type Cell = (Token, Option<Square>);

fn cell(node: &Node<'_>) -> Option<Cell> {
    if let Some(text) = node.text() {
        return Some((Token::parse(&text)?, None));
    }
    if node.members().len() > 5 {
        return None;
    }
    let kind = node.get(&["type", "role", "piece", "kind"])?;
    let color = node.get(&["color", "colour", "side"]).and_then(|color| token::color_named(&color));
    let token = match color.zip(token::role_named(&kind)) {
        Some((color, role)) => Token::Piece(Piece::new(color, role)),
        None => Token::parse(&kind)?,
    };
    Some((token, node.get(&["square", "position"]).and_then(|square| square.parse().ok())))
}

/// Whether a list is mostly cells, and has so many at `least`.
fn is_mostly(cells: &[Option<Cell>], list: &Node<'_>, least: usize) -> bool {
    let good = cells.iter().flatten().count();
    good >= least && 4 * good >= 3 * list.items().len()
}

fn code(node: &Node<'_>) -> String {
    node.text().as_deref().unwrap_or(node.raw).chars().take(20).collect()
}

fn row(node: &Node<'_>, record: &Record<'_>, expects_row: bool) -> Option<(Row, Place)> {
    if let Some(text) = node.text() {
        if text.len() < 6 || Token::parse(&text).is_some() {
            return None;
        }
        let Shape::Row(row) = row::classify(&text, expects_row) else { return None };
        return Some((row, record.place(node)));
    }
    if node.items().len() > LONGEST_ROW {
        return None;
    }
    let cells: ArrayVec<_, LONGEST_ROW> = node.items().iter().map(cell).collect();
    if !is_mostly(&cells, node, 5) || listed_by_square(&cells).is_some() {
        return None;
    }
    let tokens: ArrayVec<_, LONGEST_ROW> =
        cells.iter().map(|cell| cell.map(|(token, _)| token)).collect();
    let rank = row::rank(&tokens, |index| code(&node.items()[index]));
    let blamed = if let Err(Flaw::Code(index, _)) = rank { &node.items()[index] } else { node };
    Some((Row::plain(rank, 0..0), record.place(blamed)))
}

/// The squares of a list in which each piece names its own, unless it is one full rank.
fn listed_by_square(cells: &[Option<Cell>]) -> Option<[Token; 64]> {
    let first = cells.first()?.as_ref()?.1?;
    let mut tokens = [Token::Empty(' '); 64];
    for &cell in cells {
        let (token, square) = cell?;
        tokens[square?.flip_vertical().index()] = token;
    }
    let is_beside = |(_, square): &Cell| square.map(Square::rank) == Some(first.rank());
    let is_rank = cells.len() >= 7 && cells.iter().flatten().all(is_beside);
    (!is_rank).then_some(tokens)
}

/// The board that a list is. Where one `is_expected`, numbers in another shape are an error.
pub(crate) fn list(
    node: &Node<'_>,
    record: &Record<'_>,
    classes: Option<Classes>,
    is_expected: bool,
) -> Option<Board> {
    // The shortest list that is a board names the squares of two kings.
    let items = node.items();
    if items.len() < 2 {
        return None;
    }
    let place = record.place(node);
    if let Some(board) = numbers(node, classes, is_expected) {
        let located = board.map(|board| Observation { bookmark: bookmark::at(place), ..board });
        return Some(located.map_err(|kind| ReadError::new(kind, place)));
    }
    let mut rows = Vec::with_capacity(8);
    for item in items.iter().take(MOST_ITEMS) {
        rows.extend(row(item, record, !rows.is_empty()));
    }
    let names_pieces =
        |(row, _): &(Row, Place)| row.cells.iter().flatten().any(|cell| cell.is_piece());
    if rows.len() >= 6 || (rows.len() >= 2 && rows.iter().any(names_pieces)) {
        return Some(match (rows.len(), items.len()) {
            (8, 8) => diagram::assemble(&rows, None),
            (_, count @ 9..) | (count, _) => {
                Err(ReadError::new(ReadErrorKind::RankCount(count), place))
            }
        });
    }
    let cells: Vec<_> = items.iter().take(MOST_ITEMS).map(cell).collect();
    if !is_mostly(&cells, node, 2) {
        return None;
    }
    let tokens: Vec<_> = cells.iter().flatten().map(|(token, _)| *token).collect();
    match (listed_by_square(&cells), items.len(), cells.iter().position(Option::is_none)) {
        (Some(tokens), ..) => Some(token::board(&tokens, place)),
        (_, 64, Some(index)) => {
            Some(Err(unknown_piece(token::written_square(index), &items[index], record)))
        }
        (_, 64, None) => Some(token::board(&tokens, place)),
        (_, 56.., _) if tokens.iter().any(|token| token.is_piece()) => {
            Some(Err(ReadError::new(ReadErrorKind::SquareCount(tokens.len()), place)))
        }
        _ => None,
    }
}

/// The board that an object keyed by square is. The other squares are empty.
pub(crate) fn object(node: &Node<'_>, record: &Record<'_>) -> Option<Board> {
    let squares = node.members().iter().filter(|(key, _)| key.len() <= 6);
    let squares =
        squares.filter_map(|(key, value)| Some((folded(key).parse::<Square>().ok()?, value)));
    let (mut tokens, mut good, mut stray) = ([Token::Empty(' '); 64], 0, None);
    for (square, value) in squares {
        match cell(value) {
            Some((token, _)) => {
                tokens[square.flip_vertical().index()] = token;
                good += 1;
            }
            None if value.text().is_some() => stray = stray.or(Some((square, value))),
            None => {}
        }
    }
    (good >= 2).then(|| match stray {
        Some((square, value)) => Err(unknown_piece(square, value, record)),
        None => token::board(&tokens, record.place(node)),
    })
}

/// The board that an object is, if it is [`Evidence`] as serde stores that.
pub(crate) fn evidence(node: &Node<'_>, record: &Record<'_>) -> Option<Board> {
    let has = |name: &str| node.members().iter().any(|(key, _)| key == name);
    if !(has("cells") && has("costs")) {
        return None;
    }
    let place = record.place(node);
    Some(match serde_json::from_str::<Evidence>(node.raw) {
        Ok(evidence) => Ok(Observation { bookmark: bookmark::at(place), ..evidence.into() }),
        Err(_) => Err(ReadError::new(ReadErrorKind::NotABoard, place)),
    })
}

fn unknown_piece(square: Square, node: &Node<'_>, record: &Record<'_>) -> ReadError {
    ReadError::new(ReadErrorKind::UnknownPiece { code: code(node), square }, record.place(node))
}

fn flatten(node: &Node<'_>, numbers: &mut Vec<f32>) -> Option<()> {
    for item in node.items() {
        match &item.kind {
            // Most scores are this.
            Kind::Text(text) if text == "0" => numbers.push(0.0),
            Kind::Text(text) => numbers.push(folded(text).parse().ok()?),
            _ => flatten(item, numbers)?,
        }
    }
    Some(())
}

/// The board that a recogniser's scores or class numbers are.
fn numbers(
    node: &Node<'_>,
    classes: Option<Classes>,
    is_expected: bool,
) -> Option<Result<Observation, ReadErrorKind>> {
    let firsts = std::iter::successors(Some(node), |list| list.items().first());
    let shape: Vec<_> =
        firsts.map(|list| list.items().len()).take_while(|&length| length > 0).collect();
    let count = classes.unwrap_or_default().cells().len();
    let are_scores = match shape[..] {
        [64] | [8, 8] => count == 1,
        [832] | [64, 13] | [8, 8, 13] => true,
        [64, last] | [8, 8, last] if last == count || (is_expected && last <= 14) => true,
        [all] if all == 64 * count => true,
        [56..=72, 11..=15] | [8, _, 13] if is_expected && classes.is_some() => true,
        [56..=72] if is_expected && classes.is_some() => false,
        _ => return None,
    };
    let mut numbers = Vec::with_capacity(shape.iter().product());
    flatten(node, &mut numbers)?;
    if are_scores {
        let Some(classes) = classes else { return Some(Err(ReadErrorKind::NoClasses)) };
        return Some(Observation::from_scores(&numbers, &classes).map_err(ReadErrorKind::Scores));
    }
    let whole: Vec<_> = numbers
        .iter()
        .filter(|number| number.fract() == 0.0)
        .map(|&number| number as i64)
        .collect();
    let names_pieces = whole.len() == 64
        && whole.iter().min() >= Some(&0)
        && matches!(whole.iter().max(), Some(3..13));
    let board = match classes {
        Some(classes) if whole.len() == numbers.len() => {
            Observation::from_class_numbers(&whole, &classes)
        }
        None if names_pieces => return Some(Err(ReadErrorKind::NoClasses)),
        _ => return None,
    };
    Some(board.map_err(ReadErrorKind::Scores))
}

/// The board that a list of 64 signed numbers is. The first must be the initial position, which gives the
/// `numbering`.
pub(crate) fn signed(
    node: &Node<'_>,
    record: &Record<'_>,
    numbering: &mut Option<Numbering>,
) -> Option<Board> {
    let is_square =
        node.items().len() == 8 && node.items().iter().all(|rank| rank.items().len() == 8);
    if !is_square && node.items().len() != 64 {
        return None;
    }
    let cells: Vec<_> = if is_square {
        node.items().iter().flat_map(Node::items).collect()
    } else {
        node.items().iter().collect()
    };
    let whole =
        |cell: &&Node<'_>| cell.text()?.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
    let numbers: Vec<_> =
        cells.iter().map(|cell| Some(whole(cell)? as i64)).collect::<Option<_>>()?;
    let has_both_sides =
        numbers.iter().any(|&number| number > 0) && numbers.iter().any(|&number| number < 0);
    // With no more than 1 and -1 they are colours.
    if !has_both_sides || numbers.iter().all(|number| (-1..=1).contains(number)) {
        return None;
    }
    let place = record.place(node);
    *numbering = numbering.or_else(|| Numbering::of_initial(&numbers));
    let Some(numbering) = *numbering else {
        let are_pieces = numbers.iter().filter(|&&number| number == 0).count() >= 32;
        return are_pieces.then(|| Err(ReadError::new(ReadErrorKind::Unnumbered, place)));
    };
    let token = |index: usize| {
        let unknown = || unknown_piece(token::written_square(index), cells[index], record);
        numbering.token(numbers[index]).ok_or_else(unknown)
    };
    Some(
        (0..64)
            .map(token)
            .collect::<Result<Vec<_>, _>>()
            .and_then(|tokens| token::board(&tokens, place)),
    )
}

/// A whole diagram within one string.
pub(crate) fn diagram(text: &str, place: impl FnOnce() -> Place) -> Option<Board> {
    text.lines().nth(7)?;
    let (mut rows, mut files, place) = (Vec::new(), None, place());
    for line in text.lines().take(40) {
        match row::classify(line, false) {
            Shape::Row(row) => rows.push((row, place)),
            Shape::Files { h_first } => files = Some(h_first),
            _ => {}
        }
    }
    match rows.len() {
        ..4 => None,
        4..=8 => Some(diagram::assemble(&rows, files)),
        ranks => Some(Err(ReadError::new(ReadErrorKind::RankCount(ranks), place))),
    }
}
