//! A piece detector's boxes, classes and confidences as a board.

use move_recorder::board_vision::{Corners, Detection, Point, evidence_of};
use move_recorder::{Cell, Classes, Observation};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::refusal;

/// A detector's raw output has a box for each anchor, which is fewer than this.
const MOST_BOXES: usize = 100_000;

/// How the numbers of classes are told: by the detector's list or dict of names, or by `classes`.
pub(crate) struct Naming<'a, 'py> {
    pub(crate) names: Option<&'a Bound<'py, PyAny>>,
    pub(crate) classes: Option<&'a Classes>,
}

impl Naming<'_, '_> {
    /// What a label stands for, or `None` for what is neither a piece nor a hand.
    fn cell(&self, label: &Bound<'_, PyAny>) -> PyResult<Option<Cell>> {
        if label.is_instance_of::<PyString>() {
            return named(label);
        }
        let number: f64 = label.extract()?;
        let unknown = || refusal(format_args!("there is no class {number}"));
        if number < 0.0 || number.fract() != 0.0 {
            return Err(unknown());
        }
        match (self.names, self.classes) {
            (Some(names), _) => named(&names.get_item(number as usize).map_err(|_| unknown())?),
            (None, Some(classes)) => {
                classes.cells().get(number as usize).map(|&cell| Some(cell)).ok_or_else(unknown)
            }
            (None, None) => Err(refusal("the labels are numbers, so give the detector's names=")),
        }
    }
}

fn named(name: &Bound<'_, PyAny>) -> PyResult<Option<Cell>> {
    let Some(name) = name.extract::<Option<String>>()? else { return Ok(None) };
    match name.to_lowercase().as_str() {
        "hand" | "arm" | "person" => Ok(Some(Cell::Unknown)),
        "board" | "chessboard" | "corner" | "background" => Ok(None),
        _ => board_log::cell_named(&name).map(Some).ok_or_else(|| {
            refusal(format_args!(
                "{name:?} names no piece; write it as \"white-pawn\", \"wp\" or \"P\", or as None to pass it over"
            ))
        }),
    }
}

/// An array or a tensor as plain lists, and anything else as it is.
fn plain<'py>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if object.len()? > MOST_BOXES {
        return Err(refusal(format_args!("a frame has at most {MOST_BOXES} boxes")));
    }
    if object.hasattr("tolist")? { object.call_method0("tolist") } else { Ok(object.clone()) }
}

pub(crate) fn corners(points: &Bound<'_, PyAny>) -> PyResult<Corners> {
    let points: [[f32; 2]; 4] = plain(points)?
        .extract()
        .map_err(|_| refusal("corners: expected four pairs of x and y, for a1, h1, h8 and a8"))?;
    Corners::new(points.map(|[x, y]| Point { x, y }))
        .map_err(|invalid| refusal(format_args!("corners: {invalid}")))
}

pub(crate) fn board(
    boxes: &Bound<'_, PyAny>,
    labels: &Bound<'_, PyAny>,
    confidences: Option<&Bound<'_, PyAny>>,
    corners: &Corners,
    naming: &Naming<'_, '_>,
) -> PyResult<Observation> {
    let boxes: Vec<[f32; 4]> = plain(boxes)?
        .extract()
        .map_err(|_| refusal("each box is four numbers: left, top, right and bottom"))?;
    let labels: Vec<Bound<'_, PyAny>> = plain(labels)?.extract()?;
    let confidences: Vec<f32> = match confidences {
        Some(confidences) => plain(confidences)?.extract()?,
        None => vec![1.0; boxes.len()],
    };
    if labels.len() != boxes.len() || confidences.len() != boxes.len() {
        return Err(refusal("there must be one label and one confidence for each box"));
    }

    let mut detections = Vec::new();
    for (index, [left, top, right, bottom]) in boxes.into_iter().enumerate() {
        if !(left <= right && top <= bottom && (right - left + bottom - top).is_finite()) {
            return Err(refusal(format_args!("boxes[{index}] is not left, top, right and bottom")));
        }
        let confidence = confidences[index];
        if !(0.0..=1.0).contains(&confidence) {
            return Err(refusal(format_args!("confidences[{index}] is not from 0 to 1")));
        }
        if let Some(cell) = naming.cell(&labels[index])? {
            let (from, to) = (Point { x: left, y: top }, Point { x: right, y: bottom });
            detections.push(Detection { from, to, cell, confidence });
        }
    }
    Ok(Observation::from(evidence_of(&detections, corners)))
}
