//! Grammars on the command line.
