//! What a file that is about to be written holds, and which names suit that.

use std::path::Path;

use strum::VariantArray;

use crate::read::{TREE_EXTENSIONS, unpacked_extension};

/// What is written to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
#[non_exhaustive]
pub enum FileKind {
    /// Trees in brackets.
    Brackets,
    /// Dependency trees in CoNLL-U.
    Conllu,
    /// Trees with gaps, in discbracket.
    Discbracket,
    /// Lines for people, or sentences.
    Text,
    /// Comma-separated values.
    Csv,
    /// JSON, or JSON Lines.
    Json,
    /// Markdown.
    Markdown,
    /// LaTeX.
    Latex,
    /// Apache Parquet.
    Parquet,
    /// An SVG picture.
    Svg,
    /// A PNG picture.
    Png,
    /// A saved profile.
    Profile,
    /// A saved model.
    Model,
}

/// Extensions that promise a format which treeshape never writes to a named file.
const NEVER_WRITTEN: [&str; 18] = [
    "tsv", "tab", "pdf", "eps", "ps", "jpg", "jpeg", "gif", "tif", "tiff", "html", "xml", "export", "xls", "xlsx",
    "docx", "zip", "tar",
];

impl FileKind {
    /// Whether it is a treebank.
    pub(crate) fn is_trees(self) -> bool {
        matches!(self, Self::Brackets | Self::Conllu | Self::Discbracket)
    }

    /// What messages call it.
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Brackets => "bracketed trees",
            Self::Conllu => "CoNLL-U",
            Self::Discbracket => "discbracket",
            Self::Text => "plain text",
            Self::Csv => "CSV",
            Self::Json => "JSON",
            Self::Markdown => "Markdown",
            Self::Latex => "LaTeX",
            Self::Parquet => "Parquet",
            Self::Svg => "SVG",
            Self::Png => "PNG",
            Self::Profile => "a profile",
            Self::Model => "a model",
        }
    }

    /// The extensions that promise it, the usual one first.
    pub(crate) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Brackets => &["mrg", "ptb", "psd", "prd", "tree", "gld"],
            Self::Conllu => &["conllu", "conll"],
            Self::Discbracket => &["discbracket"],
            Self::Text => &[],
            Self::Csv => &["csv"],
            Self::Json => &["json", "jsonl"],
            Self::Markdown => &["md"],
            Self::Latex => &["tex"],
            Self::Parquet => &["parquet"],
            Self::Svg => &["svg"],
            Self::Png => &["png"],
            Self::Profile => &["profile"],
            Self::Model => &["model", "json"],
        }
    }

    /// Whether a file of this name may hold it. A name that promises nothing, such as `x.txt` or `x.out`, may.
    pub(crate) fn suits(self, path: &Path) -> bool {
        let Some(extension) = unpacked_extension(path) else { return true };
        let is_promised_by = |kind: &Self| kind.extensions().contains(&extension.as_str());
        let promises_something = Self::VARIANTS.iter().any(is_promised_by)
            || TREE_EXTENSIONS.contains(&extension.as_str())
            || NEVER_WRITTEN.contains(&extension.as_str());
        is_promised_by(&self) || !promises_something
    }
}
