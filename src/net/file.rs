//! Model files, in the safetensors format.
//!
//! The metadata holds the file's kind, its version and a CRC-32 of all that follows the CRC itself. The tensor
//! `description` is JSON with the model's sizes and vocabularies; the others are its weights.

use std::collections::HashMap;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{Builder, Matrix, Weights};
use crate::saved::{Kind, SavedError};

const DESCRIPTION: &str = "description";
const CRC_KEY: &str = r#""crc32":""#;

/// The CRC of what follows the header's CRC, and the place of the latter.
fn checksum(bytes: &[u8]) -> Option<(String, std::ops::Range<usize>)> {
    let start = memchr::memmem::find(bytes, CRC_KEY.as_bytes())? + CRC_KEY.len();
    let mut crc = flate2::Crc::new();
    crc.update(bytes.get(start + 8..)?);
    Some((format!("{:08x}", crc.sum()), start..start + 8))
}

/// The file of a model. The same model always gives the same bytes.
pub fn write<'a>(kind: Kind, description: &impl Serialize, parts: impl IntoIterator<Item = &'a Weights>) -> Vec<u8> {
    // The header is put together here because the library would write its metadata in no fixed order.
    let (tag, version) = (kind.tag(), kind.version);
    let mut header = format!(r#"{{"__metadata__":{{"kind":"{tag}","version":"{version}",{CRC_KEY}00000000"}}"#);
    let mut data = Vec::new();
    let mut add = |name: &str, dtype: &str, shape: &[usize], bytes: Vec<u8>| {
        let entry = json!({"dtype": dtype, "shape": shape, "data_offsets": [data.len(), data.len() + bytes.len()]});
        header += &format!(",{}:{entry}", json!(name));
        data.extend(bytes);
    };
    for (name, matrix) in parts.into_iter().flat_map(|weights| weights.names.iter().zip(&weights.matrices)) {
        let bytes = matrix.rows().flatten().flat_map(|number| number.to_le_bytes()).collect();
        add(name, "F32", &[matrix.height(), matrix.width()], bytes);
    }
    let description = serde_json::to_vec(description).expect("descriptions are plain data");
    add(DESCRIPTION, "U8", &[description.len()], description);
    header += "}";
    header += &" ".repeat(header.len().next_multiple_of(8) - header.len());
    let mut bytes = [&(header.len() as u64).to_le_bytes(), header.as_bytes(), &data].concat();
    let (sum, place) = checksum(&bytes).expect("the header has a place for it");
    bytes[place].copy_from_slice(sum.as_bytes());
    bytes
}

fn matrix(name: &str, tensor: &TensorView) -> Result<Matrix, SavedError> {
    let numbers: Vec<f32> = tensor.data().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    match (tensor.dtype(), tensor.shape()) {
        (Dtype::F32, &[_, width]) if width > 0 && numbers.iter().all(|number| number.is_finite()) => {
            Ok(Matrix::from_rows(width, numbers.chunks_exact(width)))
        }
        _ => Err(SavedError::Damaged(format!("`{name}` is not a matrix of finite numbers"))),
    }
}

/// The description in a model's file, and a builder that hands its weights to the layers.
pub fn read<Description: DeserializeOwned>(
    kind: Kind,
    bytes: &[u8],
) -> Result<(Description, Builder<'static>), SavedError> {
    kind.check(bytes)?;
    let cut_short = |_| SavedError::damaged("it is cut short or altered");
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(cut_short)?;
    let version = header.metadata().as_ref().and_then(|metadata| metadata.get("version")?.parse().ok());
    kind.check_version(version.ok_or_else(|| SavedError::damaged("it names no format version"))?)?;
    if checksum(bytes).is_none_or(|(sum, place)| bytes[place] != *sum.as_bytes()) {
        return Err(SavedError::damaged("its checksum does not match"));
    }
    let tensors = SafeTensors::deserialize(bytes).map_err(cut_short)?;
    let description = tensors.tensor(DESCRIPTION).map_err(cut_short)?;
    let description = serde_json::from_slice(description.data()).map_err(SavedError::damaged)?;
    let weights = tensors.iter().filter(|(name, _)| *name != DESCRIPTION);
    let matrices = weights.map(|(name, tensor)| Ok((name.to_owned(), matrix(name, &tensor)?)));
    Ok((description, Builder::saved(matrices.collect::<Result<HashMap<_, _>, SavedError>>()?)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::{Dense, Init};

    const KIND: Kind = Kind { name: "toy", version: 1 };

    fn lay_out(mut builder: Builder, width: usize) -> Result<Weights, SavedError> {
        Dense::new(&mut builder, "layer", 3, width, Init::Within(1.0));
        builder.finish()
    }

    #[test]
    fn a_model_reads_back_and_any_flipped_bit_is_noticed() {
        let weights = lay_out(Builder::fresh(&mut crate::seed::stream(1, 0)), 5).unwrap();
        let open = |bytes: &[u8]| read(KIND, bytes).and_then(|(width, builder)| lay_out(builder, width));
        let bytes = write(KIND, &5, [&weights]);
        assert_eq!(open(&bytes).unwrap(), weights);
        assert!(matches!(open(&write(KIND, &usize::MAX, [&weights])), Err(SavedError::Damaged(_))));
        for (place, bit) in (0..bytes.len()).flat_map(|place| (0..8).map(move |bit| (place, bit))) {
            let mut damaged = bytes.clone();
            damaged[place] ^= 1 << bit;
            assert!(open(&damaged).is_err() && open(&bytes[..place]).is_err(), "byte {place}, bit {bit}");
        }
    }
}
