//! The main library calls, on the English sample (15 kB) and on 3 MB of trees drawn from its grammar.
#![allow(missing_docs)]

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use ndarray::Array2;
use treeshape::analysis::compare::{CompareOptions, Subject, compare};
use treeshape::analysis::eval::{EvalOptions, PairOptions, Pairing, evaluate};
use treeshape::analysis::{Profile, Selection};
use treeshape::api::{Input, baseline, check, convert, count, explain, generate, measure, search};
use treeshape::measure::Shapes;
use treeshape::net::{Builder, Dense, Init, Matrix, Tape};
use treeshape::random::{Kind, fit};
use treeshape::read::{self, InputFile, ReadOptions, Treebank};

const SAMPLE: &str = include_str!("../treebanks/english.mrg");

fn treebank(text: &[u8]) -> Treebank {
    Treebank::from_text("bench.mrg", text, ReadOptions::default())
}

fn calls(criterion: &mut Criterion) {
    let (mut large, mut generating) = (Vec::new(), generate::Request::default());
    (generating.count, generating.seed) = (Some(45_000), 1);
    let grammar = fit(&treebank(SAMPLE.as_bytes()), &[Kind::Pcfg], 1).unwrap().models.remove(0);
    generating.write_model(grammar, &mut large).unwrap();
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
        let input = Input::in_memory("bench", vec![InputFile::in_memory("bench.mrg", text)]);
        time("write", &|| convert::Request::default().run(&input, &mut std::io::sink()).is_ok());
        let mut request = search::Request::default();
        request.pattern = Some("@NP < @PP".into());
        time("search", &|| request.count(&input).is_ok());
        time("check", &|| check::Request::default().run(&input).is_ok());
        time("measure", &|| measure::Request::default().run(&input).is_ok());
        time("count", &|| count::Request::default().run(&input).is_ok());
        time("explain", &|| explain::Request::default().run(std::slice::from_ref(&input)).is_ok());
        time("baseline", &|| baseline::Request::default().run(&input).is_ok());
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

/// A layer's product by the crate's own kernel and by matrixmultiply, at the sizes that the models use.
fn products(criterion: &mut Criterion) {
    for (rows, inputs, outputs) in [(1, 46, 24), (1, 128, 128), (2, 64, 192), (8, 128, 512), (200, 640, 192)] {
        let mut group = criterion.benchmark_group(format!("product {rows}x{inputs}x{outputs}"));
        let mut random = treeshape::seed::stream(1, 0);
        let mut builder = Builder::fresh(&mut random);
        let layer = Dense::new(&mut builder, "layer", inputs, outputs, Init::Glorot);
        let weights = builder.finish().unwrap();
        let signals = Matrix::from_rows(inputs, vec![vec![0.5; inputs]; rows]);
        let on_tape = || {
            let mut tape = Tape::new(&weights);
            let signals = tape.constant(signals.clone());
            (tape, signals)
        };
        group.bench_function("own", |bencher| {
            bencher.iter_batched_ref(on_tape, |(tape, signals)| layer.apply(tape, *signals), BatchSize::LargeInput)
        });
        let left = Array2::from_elem((rows, inputs), 0.5_f32);
        let right = Array2::from_elem((inputs, outputs), 0.5_f32);
        group.bench_function("matrixmultiply", |bencher| bencher.iter(|| left.dot(&right)));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(std::time::Duration::from_millis(200)).measurement_time(std::time::Duration::from_secs(1));
    targets = calls, products
}
criterion_main!(benches);
