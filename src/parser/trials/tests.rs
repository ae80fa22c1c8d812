use super::*;
use crate::parser::srn::Srn;

#[test]
fn test_sets_have_the_thesis_numbers_of_steps() {
    let english = Grammar::built_in("english").unwrap();
    let tiny = Options { raam_decoder: Some(0), ..Options::default() };
    let outcome = Experiment::new("english", english, 7, Subject::Raam(tiny)).run(1, 1, &|| ()).unwrap();
    assert_eq!((outcome.test.len(), outcome.trials[0].test.iter().map(|mark| mark.steps).sum()), (24, 160));
    assert_eq!(outcome.sample.iter().map(|size| size.depth).max(), Some(2));
}

fn at_length_ten(name: &str, subject: Subject, test: TestSet, trials: usize) -> Outcome {
    let experiment = Experiment { test, ..Experiment::new(name, Grammar::built_in(name).unwrap(), 10, subject) };
    experiment.run(trials, 1, &|| ()).unwrap()
}

#[test]
#[ignore = "takes a minute"]
fn the_nine_rows_are_near_the_thesis() {
    // The second figure is that of an independent implementation in C.
    for (row, other) in thesis_rows().iter().zip([92.0, 70.0, 78.0, 80.0, 75.0, 0.0, 100.0, 85.0, 90.0]) {
        let learned =
            2.0 * row.run(50, 1, &|| ()).unwrap().as_in_thesis().iter().filter(|trial| trial.learned).count() as f64;
        let (table, thesis) = row.published.unwrap();
        assert!((learned - thesis).abs().min((learned - other).abs()) <= 20.0, "table {table}: {learned}");
    }
}

#[test]
#[ignore = "takes a quarter of a minute"]
fn the_gated_variant_parses_longer_sentences() {
    for (name, least) in [("english", 0.45), ("japanese", 0.9)] {
        let outcome = at_length_ten(
            name,
            Subject::Srn(Options { srn: Srn::Gated, ..Options::default() }),
            TestSet::default(),
            10,
        );
        let right: usize = outcome.trials.iter().map(|trial| Mark::total(&trial.test).sentences).sum();
        assert!(right as f64 >= least * 10.0 * outcome.test.len() as f64, "{name}: {right}");
    }
}

#[test]
fn the_leading_figures_do_not_depend_on_the_other_test_sentences() {
    let [few, many] = [8, 24].map(|longest| {
        let test = TestSet { max_length: Some(longest), ..TestSet::default() };
        let anbn = Grammar::built_in("anbn").unwrap();
        Experiment { test, ..Experiment::new("anbn", anbn, 6, Subject::Raam(Options::default())) }
            .run(8, 1, &|| ())
            .unwrap()
    });
    let on_first = |outcome: &Outcome| outcome.trials.iter().map(|trial| trial.test[0]).collect::<Vec<_>>();
    assert_eq!(on_first(&few), on_first(&many));
    let steps = |trials: &[Score]| trials.iter().map(|trial| Mark::total(&trial.test).steps).sum::<usize>();
    assert!(steps(many.as_in_thesis()) > steps(&many.trials));
}
