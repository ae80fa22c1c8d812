//! PP attachment with learned word vectors.
