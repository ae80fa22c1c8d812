//! The main library calls, on the English sample (15 kB) and on 3 MB of trees drawn from its grammar.
#![allow(missing_docs)]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use treeshape::analysis::compare::{CompareOptions, Subject, compare};
use treeshape::analysis::eval::{EvalOptions, PairOptions, Pairing, evaluate};
use treeshape::analysis::find::Query;
use treeshape::analysis::{Profile, Selection};
use treeshape::measure::Shapes;
use treeshape::random::{Kind, fit};
use treeshape::read::{self, ReadOptions, Treebank};
use treeshape::write::write_trees;

const SAMPLE: &str = include_str!("../treebanks/english.mrg");

fn treebank(text: &[u8]) -> Treebank {
    Treebank::from_text("bench.mrg", text, ReadOptions::default())
}

fn calls(criterion: &mut Criterion) {
    let mut large = Vec::new();
    let grammar = fit(&treebank(SAMPLE.as_bytes()), &[Kind::Pcfg], 1).unwrap().models.remove(0);
    write_trees(&grammar.sample(45_000, 1).unwrap(), &mut large).unwrap();
    for (name, text) in [("small", SAMPLE.as_bytes()), ("large", &large)] {
        let (source, mut group) = (treebank(text), criterion.benchmark_group(name));
        let trees = read::collect(&source).unwrap().0;
        group.throughput(Throughput::Bytes(text.len() as u64));
        let mut time = |call: &str, work: &dyn Fn() -> bool| {
            _ = group.bench_function(call, |bencher| bencher.iter(|| assert!(work())))
        };
        time("read", &|| read::fold(&source, || (), |(), _, _| ()).is_ok());
        time("shapes", &|| {
            let mut shapes = Shapes::default();
            trees.iter().for_each(|tree| shapes.compute(tree));
            !shapes.phrases().is_empty()
        });
        time("profile", &|| Profile::of(&source, &Selection::default()).is_ok());
        time("write", &|| write_trees(&source, &mut std::io::sink()).is_ok());
        let query = Query { pattern: Some("@NP < @PP".parse().unwrap()), ..Query::default() };
        time("search", &|| query.run(&source, |_, _| (), &mut std::io::sink()).is_ok());
        time("compare", &|| {
            compare([(); 2].map(|()| (String::new(), Subject::Trees(&source))).into(), &CompareOptions::default())
                .is_ok()
        });
        let pairing =
            Pairing::new(source.clone(), vec![(String::new(), source.clone())], PairOptions::default()).unwrap();
        time("evaluate", &|| evaluate(&pairing, &EvalOptions::default(), None).is_ok());
        time("fit", &|| fit(&source, &[Kind::Yule, Kind::Pcfg, Kind::Split], 1).is_ok());
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(std::time::Duration::from_millis(200)).measurement_time(std::time::Duration::from_secs(1));
    targets = calls
}
criterion_main!(benches);
