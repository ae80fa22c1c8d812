//! Pictures as PNG, where the feature `png` is on.

#[cfg(feature = "png")]
mod render;

use std::collections::BTreeSet;

#[cfg(feature = "png")]
pub use render::to_png;

/// A picture could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PngError {
    /// The library was built without PNG.
    #[cfg(not(feature = "png"))]
    #[error("this build lacks the feature `png`; ask for SVG")]
    NotBuilt,
    /// At the size limit its text could not be read.
    #[error("the picture is too large for a PNG (50 million pixels, 30,000 a side); ask for SVG")]
    TooLarge,
    /// The SVG is not sound.
    #[cfg(feature = "png")]
    #[error("cannot draw the picture")]
    Svg(#[from] resvg::usvg::Error),
    /// The encoder failed.
    #[cfg(feature = "png")]
    #[error("cannot encode the picture")]
    Encoding(#[from] png::EncodingError),
}

/// A PNG file.
#[derive(Clone, Debug)]
pub struct Png {
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// The characters that no font on this machine has.
    pub missing: BTreeSet<char>,
}

/// Fails, since this build cannot render.
#[cfg(not(feature = "png"))]
pub fn to_png(_svg: &str) -> Result<Png, PngError> {
    Err(PngError::NotBuilt)
}
