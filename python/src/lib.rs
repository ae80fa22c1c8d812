//! The Python front of treeshape. It turns Python's objects into requests and inputs, and results into Python's objects.

mod commands;
mod drawing;
mod errors;
mod foreign;
mod frame;
mod keywords;
mod profile;
mod result;
mod sources;
mod tree;
mod work;

use pyo3::prelude::*;

/// The compiled part of treeshape.
#[pymodule]
mod _treeshape {
    #[pymodule_export]
    use crate::commands::{analyze, baseline, compare, count, draw, eval, explain, measure, run_command, search};
    #[pymodule_export]
    use crate::drawing::Drawing;
    #[pymodule_export]
    use crate::errors::{Error, UsageError, Warning};
    #[pymodule_export]
    use crate::profile::{Profile, profile};
    #[pymodule_export]
    use crate::result::Outcome;
    #[pymodule_export]
    use crate::tree::{Tree, Trees, read};

    #[pymodule_export]
    #[expect(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
