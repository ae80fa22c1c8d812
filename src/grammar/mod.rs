//! Context-free grammars and their trees.
