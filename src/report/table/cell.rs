//! One cell of a table, and how its number is written.

use serde::{Deserialize, Serialize};

use crate::text::{grouped, printable};

/// What sets a number apart from the others in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    /// It is notably low.
    Low,
    /// It is notably high.
    High,
}

impl Mark {
    /// The sign that plain text puts after the number.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Low => "▼",
            Self::High => "▲",
        }
    }
}

/// One cell of a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    /// No value.
    Blank,
    /// Text, which stays text in every format.
    Text(String),
    /// A whole number.
    Count(u64),
    /// A number. CSV and JSON keep ten digits of it, whatever `decimals` says.
    Number {
        /// The number.
        value: f64,
        /// How many decimals people see.
        decimals: usize,
        /// What sets it apart.
        mark: Option<Mark>,
    },
    /// A number at the floor of what its method can tell, which people see as a bound: `≤0.001`.
    AtMost {
        /// The number.
        value: f64,
        /// How many decimals people see.
        decimals: usize,
    },
    /// Numbers already put together for people, such as `81.9 [81.2, 82.5]`.
    Figures(String),
}

impl Cell {
    /// A number that people see with this many decimals. `None` and NaN are blank.
    pub fn number(value: impl Into<Option<f64>>, decimals: usize) -> Self {
        let value = value.into().filter(|value| value.is_finite());
        value.map_or(Self::Blank, |value| Self::Number { value, decimals, mark: None })
    }

    /// A p or q. One that is too small for so many decimals is a bound, and never 0.
    pub(crate) fn chance(value: Option<f64>, decimals: usize) -> Self {
        let least = 1.0 / 10_f64.powi(decimals as i32);
        if value.is_some_and(|value| value < least) {
            Self::AtMost { value: least, decimals }
        } else {
            Self::number(value, decimals)
        }
    }

    /// An interval, as in `[81.2, 82.5]`. `None` is blank.
    pub(crate) fn interval(ends: Option<(f64, f64)>, decimals: usize) -> Self {
        let Some((low, high)) = ends else { return Self::Blank };
        Self::Figures(format!("[{}, {}]", fixed(low, decimals), fixed(high, decimals)))
    }

    /// The text that people see, without the mark.
    pub fn shown(&self) -> String {
        match self {
            Self::Blank => String::new(),
            Self::Text(text) | Self::Figures(text) => printable(text),
            Self::Count(count) => grouped(*count),
            Self::Number { value, decimals, .. } => fixed(*value, *decimals),
            Self::AtMost { value, decimals } => format!("≤{}", fixed(*value, *decimals)),
        }
    }

    /// Its number as CSV and JSON give it, if it is one.
    pub fn value(&self) -> Option<f64> {
        match *self {
            Self::Count(count) => Some(count as f64),
            Self::Number { value, .. } | Self::AtMost { value, .. } => Some(significant(value)),
            Self::Blank | Self::Text(_) | Self::Figures(_) => None,
        }
    }

    /// Its mark, if it is a number with one.
    pub fn mark(&self) -> Option<Mark> {
        if let Self::Number { mark, .. } = self { *mark } else { None }
    }
}

/// A number with this many decimals, and no minus sign before a zero.
pub fn fixed(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    match text.strip_prefix('-') {
        Some(digits) if digits.bytes().all(|byte| b"0.".contains(&byte)) => digits.to_owned(),
        _ => text,
    }
}

/// The same with a true minus sign, for a sentence or a figure.
pub fn in_text(value: f64, decimals: usize) -> String {
    fixed(value, decimals).replace('-', "−")
}

/// A number cut to ten significant digits, which hides the noise of float arithmetic.
pub(super) fn significant(value: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    if value.fract() == 0.0 {
        return value + 0.0;
    }
    format!("{value:.9e}").parse().unwrap_or(value) + 0.0
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<u64> for Cell {
    fn from(count: u64) -> Self {
        Self::Count(count)
    }
}

impl From<usize> for Cell {
    fn from(count: usize) -> Self {
        Self::Count(count as u64)
    }
}
