//! Nine rows of the thesis's tables, which span its grammars, its networks, and its successes and failures.

use super::{Experiment, Subject};
use crate::grammar::Grammar;
use crate::parser::srn::Options;

/// A RAAM with this many units in its decoding layer.
fn raam(decoder: usize) -> Options {
    Options { raam_decoder: Some(decoder), ..Options::default() }
}

fn srn(hidden: usize, decoder: usize, look_ahead: bool, teacher: Options) -> Subject {
    Subject::Srn(Options { hidden: Some(hidden), srn_decoder: Some(decoder), look_ahead: Some(look_ahead), ..teacher })
}

/// The experiments, each with the share of trials that learned the sample in the thesis.
pub fn thesis_rows() -> Vec<Experiment> {
    let rows = [
        ("4.1", "anbn", 10, Subject::Raam(raam(15)), 48.0 / 50.0),
        ("4.1", "anbn", 20, Subject::Raam(raam(0)), 37.0 / 50.0),
        ("4.3", "anbn", 20, srn(2, 12, false, raam(15)), 39.0 / 50.0),
        ("4.5", "english", 7, Subject::Raam(raam(0)), 41.0 / 50.0),
        ("4.5", "english", 8, Subject::Raam(raam(32)), 25.0 / 30.0),
        ("4.5", "english", 10, Subject::Raam(raam(0)), 0.0 / 30.0),
        ("4.8", "english", 7, srn(24, 24, true, raam(0)), 36.0 / 50.0),
        ("4.10", "japanese", 9, Subject::Raam(raam(24)), 36.0 / 50.0),
        ("4.12", "japanese", 7, srn(24, 24, true, raam(0)), 37.0 / 50.0),
    ];
    let experiment = |(table, name, max_length, subject, share): (_, _, _, _, f64)| {
        let grammar = Grammar::built_in(name).expect("a built-in grammar");
        Experiment { published: Some((table, 100.0 * share)), ..Experiment::new(name, grammar, max_length, subject) }
    };
    rows.map(experiment).into()
}
