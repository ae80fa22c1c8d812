//! From a file's bytes to UTF-8: decompression and text encodings.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::str::FromStr;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::FaultKind;
use super::{Fault, InputFile, ReadError};

/// A text encoding, by one of its usual names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = ReadError;

    fn from_str(name: &str) -> Result<Self, ReadError> {
        // The standard's list has `latin1` and `shift_jis`, where people also write `latin-1` and `shift-jis`.
        [name.to_owned(), name.replace(['-', '_'], ""), name.replace('_', "-")]
            .iter()
            .find_map(|label| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()))
            .map(Self)
            .ok_or_else(|| ReadError::UnknownEncoding(name.to_owned()))
    }
}

pub type Reader = Box<dyn Read + Send>;

/// A file's text as UTF-8 that is not yet validated.
pub struct Decoded {
    pub reader: Reader,
    /// The text went through a decoder, which marks bad bytes with U+FFFD.
    pub transcoded: bool,
}

pub fn peek(mut reader: Reader, length: u64) -> io::Result<(Vec<u8>, Reader)> {
    let mut head = Vec::with_capacity(length as usize);
    reader.by_ref().take(length).read_to_end(&mut head)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(reader))))
}

pub fn decode(raw: Reader, encoding: Option<Encoding>) -> io::Result<Decoded> {
    let (magic, raw) = peek(raw, 6)?;
    let (head, bytes) = match magic[..] {
        [0x1F, 0x8B, ..] => peek(Box::new(flate2::read::MultiGzDecoder::new(raw)), 3)?,
        [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
            peek(Box::new(zstd::Decoder::new(raw)?), 3)?
        }
        [0xFD, b'7', b'z', b'X', b'Z', 0] => peek(Box::new(liblzma::read::XzDecoder::new_multi_decoder(raw)), 3)?,
        [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => peek(Box::new(bzip2::read::MultiBzDecoder::new(raw)), 3)?,
        _ => (magic, raw),
    };
    let marked = encoding_rs::Encoding::for_bom(&head).map(|(marked, _)| marked);
    // UTF-8 passes as it is, so that bad bytes fail where they stand and are not replaced.
    Ok(match marked.or(encoding.map(|named| named.0)).filter(|&found| found != encoding_rs::UTF_8) {
        None => Decoded { reader: bytes, transcoded: false },
        other => {
            Decoded { reader: Box::new(DecodeReaderBytesBuilder::new().encoding(other).build(bytes)), transcoded: true }
        }
    })
}

/// The text of decoded bytes, or the place of the first bad one.
#[inline]
pub fn validate(bytes: &[u8], transcoded: bool) -> Result<&str, usize> {
    let text = simdutf8::compat::from_utf8(bytes).map_err(|error| error.valid_up_to())?;
    transcoded.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten().map_or(Ok(text), Err)
}

/// The whole text of a small file, or of `-`, decompressed and decoded as treebanks are.
pub fn read_text(path: &Path, encoding: Option<Encoding>) -> Result<String, ReadError> {
    let file = InputFile::named(path);
    let mut bytes = Vec::new();
    let mut decoded = file.open_text(encoding).map_err(ReadError::io(&file.name))?;
    decoded.reader.read_to_end(&mut bytes).map_err(ReadError::io(&file.name))?;
    let text = validate(&bytes, decoded.transcoded)
        .map_err(|at| ReadError::Text(Box::new(Fault::new(&file.name, &bytes, FaultKind::Encoding.at(at)).place)))?;
    Ok(text.trim_start_matches('\u{FEFF}').to_owned())
}
