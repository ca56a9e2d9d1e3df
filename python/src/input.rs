//! Mazes, held so that any thread can read them without the GIL.

use std::any::TypeId;
use std::sync::{Arc, LazyLock, OnceLock};

use keymaze::front::options::RuleOptions;
use keymaze::front::{FileKind, only_level, read_part, warnings};
use keymaze::{Legend, Level, Map, Reader, Reading, RoomGraph, Warning};
use numpy::ndarray::{ArrayView2, Axis};
use numpy::prelude::*;
use numpy::{Element, PyArray2, PyArray3, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

use crate::error::{self, Origin};

/// The library refuses more cells than this from the size alone.
const MOST_CELLS: usize = 1 << 28;

/// A level with its warnings and, if it is of maps or has some of its own, its reading.
pub type Parts = (Level, Vec<String>, Option<Box<Reading>>);
pub type Read = Result<Parts, Refusal>;

pub enum Refusal {
    ByReader(keymaze::Error, Origin),
    ByPython(Arc<PyErr>),
}

impl Refusal {
    pub fn to_error(&self, py: Python) -> PyErr {
        match self {
            Self::ByReader(error, origin) => error::raise_from(error, origin),
            Self::ByPython(error) => error.clone_ref(py),
        }
    }
}

/// A call's reader, and its variant for arrays of booleans.
pub struct Readers {
    pub reader: Reader,
    /// Unless the call says what 0 and 1 are, they make a map of walls.
    for_booleans: Option<OnceLock<Reader>>,
}

impl Readers {
    pub fn new(rules: &RuleOptions, legend: Option<&Legend>) -> PyResult<Self> {
        let for_booleans = (legend.is_none() && rules.puzzle.is_none()).then(OnceLock::new);
        Ok(Self { reader: rules.reader(legend.cloned()).map_err(error::raise)?, for_booleans })
    }

    fn of<T: Integer>(&self) -> &Reader {
        static WALLS: LazyLock<Legend> = LazyLock::new(|| {
            "tiles = { 0 = 'floor', 1 = 'wall' }".parse().expect("it is a legend")
        });
        match &self.for_booleans {
            Some(reader) if TypeId::of::<T>() == TypeId::of::<bool>() => {
                reader.get_or_init(|| self.reader.clone().legend(WALLS.clone()))
            }
            _ => &self.reader,
        }
    }
}

/// One maze.
pub enum Input {
    Text(PyBackedStr),
    Bytes(PyBackedBytes, Origin),
    Maps(Vec<Map>),
    /// The JSON of a room graph.
    Object(PyBackedBytes),
    /// A copy of an array, in a closure that hides its type.
    Array(Box<dyn Fn(&Readers) -> Read + Send + Sync>),
    Refused(Arc<PyErr>),
}

/// Calls a function that is generic over an array's integer type.
macro_rules! by_dtype {
    ($array:expr, $dimensions:ident, $function:ident($($argument:expr),*)) => {{
        let dtype = $array.dtype();
        match (dtype.kind(), dtype.itemsize()) {
            (b'b', 1) => $function($array.cast::<$dimensions<bool>>()?, $($argument),*),
            (b'i', 1) => $function($array.cast::<$dimensions<i8>>()?, $($argument),*),
            (b'i', 2) => $function($array.cast::<$dimensions<i16>>()?, $($argument),*),
            (b'i', 4) => $function($array.cast::<$dimensions<i32>>()?, $($argument),*),
            (b'i', 8) => $function($array.cast::<$dimensions<i64>>()?, $($argument),*),
            (b'u', 1) => $function($array.cast::<$dimensions<u8>>()?, $($argument),*),
            (b'u', 2) => $function($array.cast::<$dimensions<u16>>()?, $($argument),*),
            (b'u', 4) => $function($array.cast::<$dimensions<u32>>()?, $($argument),*),
            (b'u', 8) => $function($array.cast::<$dimensions<u64>>()?, $($argument),*),
            _ => Err(PyTypeError::new_err(format!("cannot read an array of {dtype}"))),
        }
    }};
}

trait Integer: Element + Copy + Into<i128> + TryInto<u8> + 'static {}
impl<T: Element + Copy + Into<i128> + TryInto<u8> + 'static> Integer for T {}

impl Input {
    /// Takes anything that the caller gave as a maze. Bad input is kept as a refusal.
    pub fn new(maze: &Bound<PyAny>) -> PyResult<Self> {
        static PREPARE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        // Several lines are no file name, and a call into Python would rival the search's time.
        if let Ok(text) = maze.cast::<PyString>()
            && let Ok(text) = PyBackedStr::try_from(text.clone())
            && text.trim().contains('\n')
        {
            return Ok(Self::Text(text));
        }
        if let Ok(maps) = maze.cast::<crate::maps::Map>() {
            return Ok(Self::Maps(maps.get().0.clone()));
        }
        let py = maze.py();
        let prepared = match PREPARE.import(py, "keymaze._mazes", "prepare")?.call1((maze,)) {
            Err(error) if error.is_instance_of::<error::Error>(py) => {
                return Ok(Self::Refused(error.into()));
            }
            prepared => prepared?,
        };
        if let Ok(array) = prepared.cast::<PyUntypedArray>() {
            return by_dtype!(array, PyArray2, copy());
        }
        if let Ok(json) = prepared.extract() {
            return Ok(Self::Object(json));
        }
        let (bytes, file, is_rows): (_, Option<String>, bool) = prepared.extract()?;
        let origin = file.map_or(Origin::Text, |file| Origin::File(file.into()));
        Ok(Self::Bytes(bytes, if is_rows { Origin::Rows } else { origin }))
    }

    /// `None` unless it is a room graph.
    pub fn graph(&self, Readers { reader, .. }: &Readers) -> Option<Result<RoomGraph, Refusal>> {
        let (bytes, origin) = match self {
            Self::Text(text) => (text.as_bytes(), &Origin::Text),
            Self::Bytes(bytes, origin) => (&bytes[..], origin),
            Self::Object(json) => {
                let graph = reader.read_graph_object(&String::from_utf8_lossy(json));
                return Some(graph.map_err(|error| Refusal::ByReader(error, Origin::Rows)));
            }
            _ => return None,
        };
        let file = if let Origin::File(file) = origin { file } else { "" };
        let refuse = |error| Refusal::ByReader(error, origin.clone());
        Reader::is_graph(file, bytes).then(|| reader.read_graph(bytes).map_err(refuse))
    }

    pub fn read(&self, readers: &Readers) -> Read {
        match self {
            Self::Object(_) => {
                let error = error::Error::new_err("this needs a grid, and not a room graph");
                Err(Refusal::ByPython(error.into()))
            }
            Self::Text(text) => read_text(text.as_bytes(), &Origin::Text, &readers.reader),
            Self::Bytes(bytes, origin) => read_text(bytes, origin, &readers.reader),
            Self::Maps(maps) => read_maps(maps, &readers.reader),
            Self::Array(read) => read(readers),
            Self::Refused(error) => Err(Refusal::ByPython(error.clone())),
        }
    }
}

/// Many mazes: how many, and how to read each.
pub struct Inputs<'a> {
    pub count: usize,
    /// Empty for an array.
    pub items: &'a [Input],
    pub read: &'a (dyn Fn(usize, &Readers) -> Read + Sync),
}

type Work<'a, R> = &'a dyn Fn(Inputs) -> PyResult<R>;

/// Lends a 3-D array, which is read where it lies, or the items of any other iterable.
pub fn lend<R>(mazes: &Bound<PyAny>, work: Work<R>) -> PyResult<R> {
    if let Ok(array) = mazes.cast::<PyUntypedArray>() {
        return by_dtype!(array, PyArray3, lend_array(work));
    }
    let mut inputs = Vec::new();
    for maze in mazes.try_iter()? {
        mazes.py().check_signals()?;
        inputs.push(Input::new(&maze?)?);
    }
    work(Inputs {
        count: inputs.len(),
        items: &inputs,
        read: &|index, readers| inputs[index].read(readers),
    })
}

fn lend_array<T: Integer, R>(array: &Bound<PyArray3<T>>, work: Work<R>) -> PyResult<R> {
    let borrowed = array.try_readonly()?;
    let mazes = borrowed.as_array();
    let read =
        |index, readers: &Readers| read_array(mazes.index_axis(Axis(0), index), readers.of::<T>());
    work(Inputs { count: mazes.len_of(Axis(0)), items: &[], read: &read })
}

/// Each borrow of an array is checked against all others, so a list of them is copied instead.
fn copy<T: Integer>(array: &Bound<PyArray2<T>>) -> PyResult<Input> {
    let borrowed = array.try_readonly()?;
    let cells = borrowed.as_array();
    let (rows, columns) = cells.dim();
    if cells.len() > MOST_CELLS {
        return Ok(Input::Array(Box::new(move |readers| {
            with_warnings(readers.reader.read_integers(rows, columns, [0; 0]))
        })));
    }
    // Most arrays are 64 bits wide, and hold small numbers.
    let mut fits = true;
    let bytes = cells.mapv(|cell| {
        cell.try_into().unwrap_or_else(|_| {
            fits = false;
            0u8
        })
    });
    if fits {
        return Ok(Input::Array(Box::new(move |readers| {
            read_array(bytes.view(), readers.of::<T>())
        })));
    }
    let cells = cells.to_owned();
    Ok(Input::Array(Box::new(move |readers| read_array(cells.view(), readers.of::<T>()))))
}

fn read_array<T: Integer>(cells: ArrayView2<T>, reader: &Reader) -> Read {
    let (rows, columns) = cells.dim();
    with_warnings(match cells.as_slice() {
        Some(in_order) => reader.read_integers(rows, columns, in_order.iter().copied()),
        None => reader.read_integers(rows, columns, cells.iter().copied()),
    })
}

fn with_warnings(level: Result<Level, keymaze::Error>) -> Read {
    let level = level.map_err(|error| Refusal::ByReader(error, Origin::Rows))?;
    let warnings = Vec::from_iter(warnings::of_level(&level));
    Ok((level, warnings, None))
}

fn read_maps(maps: &[Map], reader: &Reader) -> Read {
    let reading = reader.read_maps(maps).map_err(|error| Refusal::ByReader(error, Origin::Text))?;
    let of_maps = reading.warnings().iter().map(|warning| warning.message.clone());
    let warnings = of_maps.chain(warnings::of_level(reading.level())).collect();
    Ok((reading.level().clone(), warnings, Some(reading.into())))
}

fn read_text(bytes: &[u8], origin: &Origin, reader: &Reader) -> Read {
    let refuse = |error| Refusal::ByReader(error, origin.clone());
    if let Origin::File(file) = origin
        && FileKind::of(file, bytes) != FileKind::Text
    {
        let map = Map::open(file, bytes, read_part).and_then(only_level).map_err(refuse)?;
        return read_maps(&map, reader);
    }
    let reading = reader.read(bytes).map_err(refuse)?;
    let locate = |Warning { message, place, .. }: &Warning| match origin {
        Origin::File(file) => format!("{file}:{}:{}: {message}", place.line, place.column),
        _ => format!("line {}, column {}: {message}", place.line, place.column),
    };
    let of_text = reading.warnings().iter().map(locate);
    let warnings = of_text.chain(warnings::of_level(reading.level())).collect();
    if reading.warnings().is_empty() {
        return Ok((reading.into_level(), warnings, None));
    }
    Ok((reading.level().clone(), warnings, Some(reading.into())))
}
