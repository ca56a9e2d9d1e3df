//! A legend, parsed once for many calls.

use keymaze::front::options::parse_legend;
use pyo3::prelude::*;

use crate::error::{Origin, raise_from};

#[pyclass(frozen, module = "keymaze._native")]
pub struct Legend(pub keymaze::Legend, pub Origin);

#[pymethods]
impl Legend {
    /// Takes its TOML and the file that it came from, or else `arrows` with no file.
    #[new]
    fn new(toml: &[u8], file: Option<&str>) -> PyResult<Self> {
        let origin = match file {
            Some(file) => Origin::File(file.into()),
            None if toml == b"arrows" => return Ok(Self(keymaze::Legend::arrows(), Origin::Text)),
            None => Origin::Text,
        };
        let legend = parse_legend(toml).map_err(|(error, _)| raise_from(&error, &origin))?;
        Ok(Self(legend, origin))
    }
}
