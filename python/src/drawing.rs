//! Drawn trees.

use std::path::PathBuf;

use pyo3::prelude::*;
use treeshape::api::draw::Drawn;
use treeshape::api::{self, FileKind};

use crate::errors::{exception, warn};

/// Drawn trees. Printed, they are text; a notebook shows them as a picture.
#[pyclass(module = "treeshape", frozen)]
pub struct Drawing(pub Drawn);

#[pymethods]
impl Drawing {
    /// In box-drawing characters.
    #[getter]
    fn text(&self) -> String {
        self.0.text()
    }

    /// As one SVG picture.
    #[getter]
    fn svg(&self) -> String {
        self.0.svg()
    }

    /// As environments for LaTeX.
    #[getter]
    fn latex(&self) -> String {
        self.0.latex()
    }

    /// As one PNG picture.
    #[getter]
    fn png(&self, py: Python) -> PyResult<Vec<u8>> {
        let png = py.detach(|| self.0.png()).map_err(|error| exception(py, error))?;
        if let Some(text) = api::missing_glyphs(&png.missing) {
            warn(py, &text)?;
        }
        Ok(png.bytes)
    }

    /// Writes a file in the format that its extension names: .svg, .png, .tex, or else text.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        let (kind, bytes) = match path.extension().map(|found| found.to_string_lossy().to_lowercase()).as_deref() {
            Some("svg") => (FileKind::Svg, self.svg().into_bytes()),
            Some("png") => (FileKind::Png, self.png(py)?),
            Some("tex") => (FileKind::Latex, self.latex().into_bytes()),
            _ => (FileKind::Text, self.text().into_bytes()),
        };
        api::save_file(&path, kind, &[], &bytes).map_err(|error| exception(py, error))
    }

    fn __repr__(&self) -> String {
        self.text()
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }
}
