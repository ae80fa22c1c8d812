//! EVALB's parameter files.

use nom::Parser;
use nom::bytes::complete::{take_till, take_while};

use super::Spmrl;
use crate::Located;
use crate::read::format::brackets::token::is_space;
use crate::text::without_byte_order_mark;

macro_rules! built_in {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("parameters/", $name, ".prm")))),*] };
}

/// The settings of the parameter files that come with EVALB and its SPMRL variant, by name.
pub const BUILT_IN: [(&str, &str); 5] = built_in!("collins", "new", "nk", "sample", "spmrl");

/// The settings of a run. By default nothing is deleted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameters {
    /// Above 0, each sentence's tokens and brackets are listed.
    pub debug: i32,
    /// The run ends at the error that is two past this many.
    pub max_errors: i32,
    /// The longest sentence of the second summary.
    pub cutoff: i32,
    /// The options of the SPMRL variant, if the run is one of that.
    pub(crate) spmrl: Option<Spmrl>,
    pub(super) labelled: bool,
    pub(super) deleted: Vec<Vec<u8>>,
    pub(super) without_length: Vec<Vec<u8>>,
    pub(super) quote_tags: Vec<Vec<u8>>,
    pub(super) alike_labels: Vec<[Vec<u8>; 2]>,
    pub(super) alike_words: Vec<[Vec<u8>; 2]>,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            debug: 0,
            max_errors: 10,
            cutoff: 40,
            spmrl: None,
            labelled: true,
            deleted: Vec::new(),
            without_length: Vec::new(),
            quote_tags: Vec::new(),
            alike_labels: Vec::new(),
            alike_words: Vec::new(),
        }
    }
}

/// A number as C's `atoi` reads it: leading digits count, and no digits mean 0.
pub fn atoi(text: &[u8]) -> i32 {
    let number: nom::IResult<_, _, ()> = nom::character::complete::i128(text.trim_ascii_start());
    number.map_or(0, |(_, number)| number.clamp(i64::MIN.into(), i64::MAX.into()) as i32)
}

impl Parameters {
    /// A label up to its first function tag, index or, in the SPMRL variant, feature.
    pub(super) fn cut<'a>(&self, label: &'a [u8]) -> &'a [u8] {
        let ends: &[u8] = if self.spmrl.is_some() { b"-=#" } else { b"-=" };
        label.split(|byte| ends.contains(byte)).next().unwrap_or(label)
    }

    /// Applies a parameter file: lists grow and numbers are replaced. Returns EVALB's lines for standard error.
    pub fn apply(&mut self, name: &str, text: &[u8]) -> Result<Vec<Vec<u8>>, Box<Located>> {
        let (mut warnings, mut offset) = (Vec::new(), 0);
        for whole in text.split_inclusive(|&byte| byte == b'\n' || byte == b'\r') {
            let line = without_byte_order_mark(whole);
            let line = &line[..line.iter().rposition(|&byte| !is_space(byte)).map_or(0, |last| last + 1)];
            let parsed: nom::IResult<_, _, ()> = (take_till(is_space), take_while(is_space)).parse(line);
            if let (Ok((value, (key, _))), false) = (parsed, line.starts_with(b"#") || line.len() < 3) {
                let warning = self.set(key, value, line);
                if value.is_empty() && !warning.as_ref().is_some_and(|warning| warning.starts_with(b"Unknown")) {
                    return Err(Box::new(Located::new(name, text, offset, "this key has no value")));
                }
                warnings.extend(warning);
            }
            offset += whole.len();
        }
        Ok(warnings)
    }

    fn set(&mut self, key: &[u8], value: &[u8], line: &[u8]) -> Option<Vec<u8>> {
        match key {
            b"DEBUG" => self.debug = atoi(value),
            b"MAX_ERROR" => self.max_errors = atoi(value),
            b"CUTOFF_LEN" => self.cutoff = atoi(value),
            b"LABELED" => self.labelled = atoi(value) != 0,
            b"DELETE_LABEL" => self.deleted.push(value.to_vec()),
            b"DELETE_LABEL_FOR_LENGTH" => self.without_length.push(value.to_vec()),
            b"QUOTE_LABEL" => self.quote_tags.push(value.to_vec()),
            b"EQ_LABEL" | b"EQ_WORD" => {
                let fields: Vec<Vec<u8>> =
                    value.split(|&byte| is_space(byte)).filter(|field| !field.is_empty()).map(<[u8]>::to_vec).collect();
                let Ok(pair) = fields.try_into() else { return Some([key, b" requires two values"].concat()) };
                if key == b"EQ_LABEL" { &mut self.alike_labels } else { &mut self.alike_words }.push(pair);
            }
            _ => return Some([b"Unknown keyword (", line, b") in parameter file"].concat()),
        }
        None
    }
}
