//! Python's objects as boards. NumPy and python-chess are known by their methods, and never required.

use move_recorder::board_core::Bitboard;
use move_recorder::{Cell, Event, Observation, Parser, ReadError, ReadErrorKind, ReadOptions};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyInt, PyList, PyString, PyTuple};

use crate::refusal;

/// A board has no more dimensions than a batch of one of 8 by 8 scores, and no more numbers than one
/// for every cell on every square.
const MOST_DIMENSIONS: usize = 4;
const MOST_NUMBERS: usize = 64 * Cell::ALL.len();

const NO_CLASSES: &str =
    "give the recogniser's classes in its own order, as in classes=\".PNBRQKpnbrqk\"";

/// What a read error says, with its place and its remedy.
pub(crate) fn explain(error: &ReadError) -> String {
    let line = error.place.map(|place| format!("line {}: ", place.line)).unwrap_or_default();
    match error.kind {
        ReadErrorKind::NoClasses => format!("{line}{error}; {NO_CLASSES}"),
        ReadErrorKind::AmbiguousField(_) => format!("{line}{error}; pick one with field="),
        _ => format!("{line}{error}"),
    }
}

/// The boards and clock readings that an object holds.
pub(crate) fn events(object: &Bound<'_, PyAny>, options: &ReadOptions) -> PyResult<Vec<Event>> {
    if let Ok(text) = object.cast::<PyString>() {
        return parse(text.to_str()?.as_bytes(), options);
    }
    if let Ok(bytes) = object.cast::<PyBytes>() {
        return parse(bytes.as_bytes(), options);
    }
    if let Some(array) = as_array(object)? {
        return from_array(&array, options);
    }
    if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        let (mut numbers, mut shape) = (Vec::new(), Vec::new());
        if flatten(object, 0, &mut numbers, &mut shape)? {
            return from_numbers(&numbers, &shape, options);
        }
        return parse_printed(object, options);
    }
    if object.is_instance_of::<PyDict>() {
        return parse_printed(object, options);
    }
    if object.is_instance_of::<PyInt>() && !object.is_instance_of::<PyBool>() {
        let mask =
            object.extract().map_err(|_| refusal("a mask is a number from 0 to 2**64 - 1"))?;
        return Ok(vec![Event::Board(Observation::from_occupancy(Bitboard(mask)))]);
    }
    // A SquareSet's `tolist` begins at a1, so it goes by its mask.
    if object.hasattr("carry_rippler")? {
        return events(&object.getattr("mask")?, options);
    }
    for method in ["fen", "board_fen", "tolist"] {
        if object.hasattr(method)? {
            let plain = object.call_method0(method)?;
            if plain.is_instance_of::<PyString>() || plain.is_instance_of::<PyList>() {
                return events(&plain, options);
            }
        }
    }
    Err(refusal(format_args!(
        "a board is text, a chess.Board, a list or an array, not {}",
        object.get_type().name()?
    )))
}

/// The same object with python-chess's pieces as their letters, down to so many levels of lists.
fn with_letters<'py>(object: &Bound<'py, PyAny>, levels: u8) -> PyResult<Bound<'py, PyAny>> {
    if levels > 0 && (object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>()) {
        let items = object.try_iter()?.map(|item| with_letters(&item?, levels - 1));
        Ok(PyList::new(object.py(), items.collect::<PyResult<Vec<_>>>()?)?.into_any())
    } else if object.hasattr(intern!(object.py(), "piece_type"))? {
        object.call_method0("symbol")
    } else {
        Ok(object.clone())
    }
}

/// Reads what Python prints for an object.
fn parse_printed(object: &Bound<'_, PyAny>, options: &ReadOptions) -> PyResult<Vec<Event>> {
    parse(with_letters(object, 2)?.repr()?.to_str()?.as_bytes(), options)
}

fn parse(text: &[u8], options: &ReadOptions) -> PyResult<Vec<Event>> {
    let (mut parser, mut items) = (Parser::new(options), Vec::new());
    parser.feed(text, |item| items.push(item.cloned()));
    parser.finish(|item| items.push(item.cloned()));
    // A reading of the clock may come alone.
    if items.iter().any(Result::is_ok) {
        items.retain(|item| !matches!(item, Err(ReadError { kind: ReadErrorKind::NoBoards, .. })));
    }
    items.into_iter().map(|item| item.map_err(|error| refusal(explain(&error)))).collect()
}

/// The object as a NumPy array, if it offers to be one.
pub(crate) fn as_array<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    let py = object.py();
    if !object.hasattr(intern!(py, "__array__"))?
        && !object.hasattr(intern!(py, "__array_interface__"))?
    {
        return Ok(None);
    }
    py.import(intern!(py, "numpy"))?.call_method1(intern!(py, "asarray"), (object,)).map(Some)
}

fn from_array(array: &Bound<'_, PyAny>, options: &ReadOptions) -> PyResult<Vec<Event>> {
    let py = array.py();
    let shape: Vec<usize> = array.getattr(intern!(py, "shape"))?.extract()?;
    let kind: char =
        array.getattr(intern!(py, "dtype"))?.getattr(intern!(py, "kind"))?.extract()?;
    if shape.iter().product::<usize>() > MOST_NUMBERS {
        return Err(wrong_shape(&shape));
    }
    if shape.is_empty() || !matches!(kind, 'f' | 'i' | 'u') {
        let plain = array.call_method0("tolist")?;
        return if plain.is_instance_of::<PyInt>() {
            events(&plain, options)
        } else {
            parse_printed(&plain, options)
        };
    }
    let bytes = array
        .call_method1(intern!(py, "astype"), ("<f8",))?
        .call_method0(intern!(py, "tobytes"))?;
    let numbers = bytes.cast::<PyBytes>()?.as_bytes().as_chunks().0.iter();
    let numbers: Vec<_> = numbers.map(|bytes| f64::from_le_bytes(*bytes)).collect();
    from_numbers(&numbers, &shape, options)
}

/// Gathers nested lists of numbers, and says whether that is what they are.
fn flatten(
    object: &Bound<'_, PyAny>,
    depth: usize,
    numbers: &mut Vec<f64>,
    shape: &mut Vec<usize>,
) -> PyResult<bool> {
    if object.is_instance_of::<PyString>() || object.is_instance_of::<PyBool>() {
        return Ok(false);
    }
    let Ok(length) = object.len() else {
        return Ok(
            depth == shape.len() && object.extract().map(|number| numbers.push(number)).is_ok()
        );
    };
    if depth == shape.len() && numbers.is_empty() {
        shape.push(length);
    }
    if depth >= MOST_DIMENSIONS || shape.iter().product::<usize>() > MOST_NUMBERS {
        return Err(wrong_shape(shape));
    }
    if shape.get(depth) != Some(&length) {
        return Err(refusal("the lists of a board differ in length"));
    }
    for item in object.try_iter()?.take(length) {
        if !flatten(&item?, depth + 1, numbers, shape)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn wrong_shape(shape: &[usize]) -> PyErr {
    let sides: Vec<_> = shape.iter().map(usize::to_string).collect();
    refusal(format_args!(
        "the shape is ({}), but scores for n classes are (64, n) or (8, 8, n), and class numbers (64,) or (8, 8)",
        sides.join(", ")
    ))
}

fn are_scores(shape: &[usize], classes: usize) -> bool {
    shape == [64, classes] || shape == [8, 8, classes] || shape == [64 * classes]
}

fn from_numbers(numbers: &[f64], shape: &[usize], options: &ReadOptions) -> PyResult<Vec<Event>> {
    let classes = options.classes.as_ref();
    let board = match (shape.strip_prefix(&[1]).unwrap_or(shape), classes) {
        ([64, _] | [8, 8, _] | [832], None) => return Err(refusal(NO_CLASSES)),
        (shape, Some(classes)) if are_scores(shape, classes.cells().len()) => {
            Observation::from_scores(
                &numbers.iter().map(|&score| score as f32).collect::<Vec<_>>(),
                classes,
            )
        }
        ([64] | [8, 8], _) => {
            if let Some(odd) = numbers.iter().find(|number| number.fract() != 0.0) {
                return Err(refusal(format_args!("{odd} is no class number")));
            }
            let whole: Vec<_> = numbers.iter().map(|&number| number as i64).collect();
            let Some(classes) = classes else {
                return parse(format!("{whole:?}").as_bytes(), options);
            };
            Observation::from_class_numbers(&whole, classes)
        }
        _ => return Err(wrong_shape(shape)),
    };
    Ok(vec![Event::Board(board.map_err(refusal)?)])
}
