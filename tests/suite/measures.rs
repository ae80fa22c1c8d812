//! The measures, against worked values and a plain reading of their formulas.

mod corpora;
pub mod dependencies;
mod words;

use proptest::prelude::*;
use treeshape::analysis::{Profile, Selection};
use treeshape::measure::Shapes;
use treeshape::stats::Scale;
use treeshape::tree::{NodeId, transform};
use treeshape::{Tree, TreeBuilder};

use crate::support::*;

/// The twenty measures that follow from the counts at a node.
fn of_shapes() -> &'static [treeshape::measure::Measure] {
    &treeshape::measure::MEASURES[..20]
}

fn fast(tree: &Tree, node: NodeId) -> Vec<f64> {
    let mut shapes = Shapes::default();
    shapes.compute(tree);
    of_shapes().iter().map(|measure| measure.of(&shapes[node])).collect()
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    for ((found, expected), measure) in found.iter().zip(expected).zip(of_shapes()) {
        assert!((found - expected).abs() < 1e-9, "{}: {found} is not {expected}", measure.name);
    }
}

/// Steps down a tree, each as the number of siblings before and after.
type Path = [(usize, usize)];

fn path(tree: &Tree, top: NodeId, mut node: NodeId) -> Vec<(usize, usize)> {
    let mut steps = Vec::new();
    while node != top {
        let parent = tree.parent(node).unwrap();
        let before = tree.children(parent).position(|child| child == node).unwrap();
        steps.insert(0, (before, tree.children(parent).count() - 1 - before));
        node = parent;
    }
    steps
}

fn embedding(path: &Path) -> f64 {
    let (mut count, mut left, mut right) = (0.0, false, false);
    for &(before, after) in path {
        (left, right) = (left || before > 0, right || after > 0);
        if left && right {
            (count, left, right) = (count + 1.0, false, false);
        }
    }
    count
}

fn strahler(tree: &Tree, node: NodeId) -> u32 {
    let below: Vec<u32> = tree.children(node).map(|child| strahler(tree, child)).collect();
    below.iter().max().map_or(1, |most| most + u32::from(below.iter().filter(|number| *number == most).count() > 1))
}

/// The formulas as the docs give them, with no thought of speed.
fn plain(tree: &Tree, node: NodeId) -> Vec<f64> {
    let size = |node| tree.subtree(node).filter(|&below| tree.is_leaf(below)).count() as f64;
    let (leaves, phrases): (Vec<_>, Vec<_>) = tree.subtree(node).partition(|&below| tree.is_leaf(below));
    let (l, i, all) = (size(node), phrases.len() as f64, size(tree.root()));
    let lean = |phrase| {
        let n: Vec<f64> = tree.children(phrase).map(size).collect();
        let h = n.len() / 2;
        (0..h).map(|i| (h - i) as f64 * (n[n.len() - 1 - i] - n[i])).sum::<f64>() / h.max(1) as f64
    };
    let signed = |term: &dyn Fn(NodeId) -> f64| {
        if l > 2.0 { phrases.iter().map(|&phrase| term(phrase)).sum::<f64>() / (l - 2.0) } else { 0.0 }
    };
    let over = |nodes: &[NodeId], value: &dyn Fn(&Path) -> f64| {
        nodes.iter().map(|&below| value(&path(tree, node, below))).collect::<Vec<_>>()
    };
    let (max, mean) =
        (|values: &[f64]| values.iter().copied().fold(0.0, f64::max), |values: &[f64]| values.iter().sum::<f64>() / l);
    let (depths, yngve) =
        (over(&leaves, &|path| path.len() as f64), over(&leaves, &|path| path.iter().map(|step| step.1 as f64).sum()));
    let (left, above) = (tree.leaves().filter(|&leaf| leaf < node).count() as f64, path(tree, tree.root(), node));
    vec![
        signed(&|phrase| 2.0 * lean(phrase) / (l - 1.0)),
        signed(&|phrase| if size(phrase) > 2.0 { lean(phrase) / (size(phrase) - 2.0) } else { 0.0 }),
        signed(&|phrase| if lean(phrase) == 0.0 { 0.0 } else { lean(phrase).signum() }),
        max(&over(&leaves, &embedding)),
        i / l,
        max(&depths),
        l,
        l / all,
        all - l,
        left,
        all - l - left,
        above.len() as f64,
        embedding(&above),
        if l > 2.0 { (i - 1.0) / (l - 2.0) } else { 0.0 },
        if l > 3.0 { max(&over(&phrases, &embedding)) / ((l - 3.0) / 2.0).ceil() } else { 0.0 },
        phrases.iter().map(|&phrase| tree.children(phrase).count() as f64).sum::<f64>() / i.max(1.0),
        mean(&depths),
        max(&yngve),
        mean(&yngve),
        strahler(tree, node).into(),
    ]
}

#[test]
fn the_worked_example_has_the_values_of_the_papers_first_table() {
    let tree = tree(
        "(X (X (t w) (t w) (T (X (X (t w)) (X (t w) (X (t w) (t w))) (X (t w) (X (t w) (t w)))) (X (t w)))) (t w))",
    );
    let phrase = tree.phrases().find(|&phrase| tree.label(phrase) == "T").unwrap();
    let thirteen = [-2.0 / 21.0, 7.0 / 30.0, 1.0 / 3.0, 2.0, 1.0, 4.0, 8.0, 8.0 / 11.0, 3.0, 2.0, 1.0, 2.0, 1.0];
    let seven = [7.0 / 6.0, 1.0 / 3.0, 15.0 / 8.0, 27.0 / 8.0, 3.0, 2.0, 3.0];
    assert_close(&fast(&tree, phrase), &[&thirteen[..], &seven].concat());
}

#[test]
fn a_single_leaf_is_a_tree_without_phrases() {
    let tree = tree("(N owl)");
    assert_close(
        &fast(&tree, tree.root()),
        &[0., 0., 0., 0., 0., 0., 1., 1., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0., 1.],
    );
}

#[test]
fn huge_trees_have_the_right_values() {
    let n = 100_000.0;
    let expected = [
        [0.0, 0.0, 0.0, 0.0, n, n, 1.0],
        [0.0, 0.0, 0.0, 1.0, 1.0 / n, 1.0, n],
        [1.0, 1.0, 1.0, 1.0, (n - 1.0) / n, n - 1.0, n],
    ];
    for (text, expected) in huge_trees(100_000).iter().zip(expected) {
        let profile = Profile::of(&treebank(text), &Selection::default()).unwrap();
        assert_close(
            &profile.categories[0].summaries().map(|(_, summary)| summary.mean).collect::<Vec<_>>(),
            &expected,
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_fast_pass_agrees_with_the_formulas(tree in any_tree()) {
        tree.phrases().for_each(|phrase| assert_close(&fast(&tree, phrase), &plain(&tree, phrase)));
    }

    #[test]
    fn mirroring_negates_the_signed_measures(tree in any_tree()) {
        let mut builder = TreeBuilder::new();
        let mirrored = transform::mirror(&tree, &mut builder);
        for ((measure, before), after) in of_shapes().iter().zip(fast(&tree, tree.root())).zip(fast(mirrored, mirrored.root())) {
            let expected = if measure.scale == Scale::Signed { -before } else { before };
            prop_assert!(measure.name.contains("yngve") || (after - expected).abs() < 1e-12, "{}", measure.name);
        }
    }

    #[test]
    fn values_stay_in_their_ranges(tree in any_tree()) {
        let mut builder = TreeBuilder::new();
        let collapsed = transform::collapse_unary(&tree, &mut builder);
        for (tree, is_collapsed) in [(&tree, false), (collapsed, true)] {
            for (measure, value) in tree.phrases().flat_map(|phrase| of_shapes().iter().zip(fast(tree, phrase))) {
                let holds = match measure.scale {
                    Scale::Signed => value.abs() <= 1.0,
                    Scale::Share => 0.0 < value && value <= 1.0,
                    Scale::Ratio => value >= 0.0 && (value <= 1.0 || !is_collapsed || !measure.name.starts_with("normalized")),
                    Scale::Whole => value >= 0.0 && value.fract() == 0.0,
Scale::Optimality => value <= 1.0,
                };
                prop_assert!(holds, "{} is {value}", measure.name);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn layout_threads_and_sharding_change_nothing(trees in prop::collection::vec(any_tree(), 30..60)) {
        let selection = Selection { measures: treeshape::measure::Measure::all(), ..Selection::default() };
        let profile = |text: &str, threads| on_threads(threads, || Profile::of(&treebank(text), &selection).unwrap());
        let half = lines(&trees).repeat(60);
        let whole = profile(&half.repeat(2), 1);
        prop_assert!(whole == profile(&half.repeat(2).replace('\n', " ").replace(" (", "\r\n("), 3));
        let mut merged = profile(&half, 2);
        merged.merge(merged.clone()).unwrap();
        // Two files are two documents, so only the units of resampling may differ.
        let statistics = |profile: &Profile| -> Vec<_> {
            profile.categories.iter().map(|category| (category.name.clone(), category.distributions.clone())).collect()
        };
        prop_assert!(statistics(&merged) == statistics(&whole));
    }
}
