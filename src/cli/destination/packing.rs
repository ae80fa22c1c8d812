//! Compresses a stream as its file's name promises.

use std::io::{self, Write};
use std::path::Path;

/// A writer that compresses, or passes its bytes on as they are.
pub enum Packer<W: Write> {
    Plain(W),
    Gzip(flate2::write::GzEncoder<W>),
    Zstd(zstd::Encoder<'static, W>),
    Xz(liblzma::write::XzEncoder<W>),
    Bzip2(bzip2::write::BzEncoder<W>),
}

/// The level that the `xz` program uses by default.
const XZ_LEVEL: u32 = 6;

impl<W: Write> Packer<W> {
    pub fn for_name(path: &Path, out: W) -> io::Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match extension.as_str() {
            "gz" => Self::Gzip(flate2::write::GzEncoder::new(out, flate2::Compression::default())),
            "zst" => Self::Zstd(zstd::Encoder::new(out, zstd::DEFAULT_COMPRESSION_LEVEL)?),
            "xz" => Self::Xz(liblzma::write::XzEncoder::new(out, XZ_LEVEL)),
            "bz2" => Self::Bzip2(bzip2::write::BzEncoder::new(out, bzip2::Compression::default())),
            _ => Self::Plain(out),
        })
    }

    /// Ends the compressed stream.
    pub fn finish(self) -> io::Result<W> {
        match self {
            Self::Plain(out) => Ok(out),
            Self::Gzip(encoder) => encoder.finish(),
            Self::Zstd(encoder) => encoder.finish(),
            Self::Xz(encoder) => encoder.finish(),
            Self::Bzip2(encoder) => encoder.finish(),
        }
    }
}

impl<W: Write> Write for Packer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(out) => out.write(bytes),
            Self::Gzip(encoder) => encoder.write(bytes),
            Self::Zstd(encoder) => encoder.write(bytes),
            Self::Xz(encoder) => encoder.write(bytes),
            Self::Bzip2(encoder) => encoder.write(bytes),
        }
    }

    /// Nobody reads the file before it is finished.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
