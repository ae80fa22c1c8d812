//! The library's enums as values of flags, so that the library need not know clap.

use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::{EnumMessage, VariantArray};

/// An enum whose variants have names and documentation.
pub trait Choice: VariantArray + EnumMessage + FromStr + Into<&'static str> + Copy + Send + Sync {}

impl<T: VariantArray + EnumMessage + FromStr + Into<&'static str> + Copy + Send + Sync> Choice for T {}

/// Each variant's name, with its other spellings and its line of help.
pub fn possible_values<T: Choice>() -> impl Iterator<Item = PossibleValue> {
    T::VARIANTS.iter().map(|&variant| {
        let name: &str = variant.into();
        let aliases = variant.get_serializations().iter().copied().filter(|&alias| alias != name);
        let help = variant.get_documentation().map(|text| text.trim().trim_end_matches('.').replace('\n', " "));
        PossibleValue::new(name).aliases(aliases).help(help.unwrap_or_default())
    })
}

/// The parser of a flag that takes one variant.
pub fn choice<T: Choice>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(possible_values::<T>()).try_map(|name| name.parse().map_err(|_| "not a possible value"))
}

/// The name of the default variant.
pub fn default_name<T: Choice + Default>() -> &'static str {
    T::default().into()
}
