//! The sizes of a stack parser and how it is trained.

use serde::{Deserialize, Serialize};

/// The most units in any layer.
const MOST_UNITS: usize = 2048;

/// The widths of the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sizes {
    /// That of codes and word vectors.
    pub code: usize,
    /// That of the controller's hidden layer.
    pub controller: usize,
    /// That of the word encoder's LSTM in each direction; `None` switches the word encoder off.
    pub lstm: Option<usize>,
}

impl Sizes {
    pub(super) fn fault(self) -> Option<String> {
        let is_possible =
            [self.code, self.controller, self.lstm.unwrap_or(1)].iter().all(|units| (1..=MOST_UNITS).contains(units));
        (!is_possible).then(|| format!("a layer must have between 1 and {MOST_UNITS} units"))
    }
}

/// How to train.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The widths of the layers.
    pub sizes: Sizes,
    /// The share of units that training drops.
    pub dropout: f32,
    /// Whether phrases keep their function tags.
    pub full_labels: bool,
    /// The most passes over the trees; `None` leaves that to [`Settings::words_to_see`].
    pub epochs: Option<usize>,
    /// About how many words training goes through.
    pub words_to_see: usize,
    /// The words in a batch.
    pub batch_words: usize,
    /// The highest learning rate.
    pub rate: f32,
    /// How fast the weights shrink, as a share of the rate.
    pub decay: f32,
}

impl Settings {
    /// For the trees of a grammar: the controller and the codes alone.
    pub const GRAMMAR: Self = Self {
        sizes: Sizes { code: 16, controller: 64, lstm: None },
        dropout: 0.0,
        full_labels: true,
        epochs: None,
        words_to_see: 150_000,
        batch_words: 100,
        rate: 0.01,
        decay: 0.1,
    };

    /// For a treebank with this many words to train on.
    pub fn for_treebank(words: usize) -> Self {
        Self {
            sizes: Sizes { code: 64, controller: 192, lstm: Some(128) },
            dropout: if words < 150_000 { 0.3 } else { 0.2 },
            full_labels: false,
            epochs: None,
            words_to_see: (40 * words).clamp(100_000, 8_000_000).max(3 * words),
            batch_words: (words / 100).clamp(100, 400),
            rate: 0.003,
            decay: 0.01,
        }
    }
}
