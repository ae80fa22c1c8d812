//! Rules that say which child heads a phrase.
