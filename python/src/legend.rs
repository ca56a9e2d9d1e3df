//! A legend, parsed once for many calls.

use keymaze::front::options::parse_legend;
use pyo3::prelude::*;

use crate::error::{Origin, raise_from};

#[pyclass(frozen, module = "keymaze._native")]
pub struct Legend(pub keymaze::Legend, pub Origin);

#[pymethods]
impl Legend {
    /// Takes its TOML and the file that it came from, or else the name of one that is built in.
    #[new]
    fn new(toml: &[u8], file: Option<&str>) -> PyResult<Self> {
        let name = str::from_utf8(toml).ok().filter(|_| file.is_none());
        if let Some(legend) = name.and_then(keymaze::Legend::built_in) {
            return Ok(Self(legend, Origin::Text));
        }
        let origin = file.map_or(Origin::Text, |file| Origin::File(file.into()));
        let legend = parse_legend(toml).map_err(|(error, _)| raise_from(&error, &origin))?;
        Ok(Self(legend, origin))
    }
}
