//! The formats in which matches are written.

use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

use crate::report::table::Format;

/// How matches are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantArray, IntoStaticStr, EnumMessage)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum HitFormat {
    /// A line each: file, line, id, and the sentence with the match in [[ ]]
    #[default]
    Lines,
    /// The matching subtrees in brackets, for `draw` or any other command
    Trees,
    /// Each tree that has a match, once, in brackets or in CoNLL-U
    WholeTrees,
    /// An aligned table
    Table,
    /// Comma-separated values
    Csv,
    /// A JSON table
    Json,
    /// A Markdown table
    Markdown,
    /// A LaTeX table
    Latex,
}

impl HitFormat {
    /// The same format for a table, if it is one.
    pub(super) fn of_table(self) -> Option<Format> {
        match self {
            Self::Lines | Self::Trees | Self::WholeTrees => None,
            Self::Table => Some(Format::Table),
            Self::Csv => Some(Format::Csv),
            Self::Json => Some(Format::Json),
            Self::Markdown => Some(Format::Markdown),
            Self::Latex => Some(Format::Latex),
        }
    }
}
