//! Reshaping trees. Each function writes its result into a builder, whose memory can be reused.
//! All keep the places, heads and relations of words.

use super::columns::{NONE, Source, WordNote};
use super::links::WRAPPER;
use super::{NodeId, Span, Step, Tree, TreeBuilder};

/// The side toward which [`binarize`] nests its new phrases.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    serde::Deserialize,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
    strum::EnumMessage,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Side {
    /// `(a b c)` becomes `((a b) c)`.
    Left,
    /// `(a b c)` becomes `(a (b c))`.
    Right,
}

/// Copies one step. The wrapper is left to the builder, which keeps it only over several children.
#[inline]
fn copy(tree: &Tree, step: Step, into: &mut TreeBuilder) {
    match step {
        Step::Open(NodeId(0)) | Step::Close(NodeId(0)) => {}
        Step::Open(phrase) => into.open_span(tree.node(phrase).label),
        Step::Close(_) => _ = into.close(),
        Step::Leaf(leaf) => {
            let node = tree.node(leaf);
            into.leaf_span(node.label, node.word, node.kind);
        }
    }
}

/// Ends a copy that has all the leaves of its model.
fn whole(into: &mut TreeBuilder) -> &Tree {
    into.finish().expect("a tree has a leaf, and so has its copy")
}

/// Ends a copy that has all the leaves of its model in the same order, and so has its columns too.
fn with_columns_of<'a>(model: &Tree, into: &'a mut TreeBuilder) -> &'a Tree {
    whole(into);
    let tree = &mut into.tree;
    if !model.columns.is_empty() {
        tree.columns.clone_from(&model.columns);
        for node in tree.nodes() {
            if tree.is_leaf(node) {
                let place = tree.place(node);
                tree.columns.leaves[place] = node;
            }
        }
    }
    tree
}

/// Builds the phrases of `tree` over these of its leaves, which stand in this order. A head must be among them.
fn relink(tree: &Tree, leaves: &[NodeId], into: &mut TreeBuilder) {
    let mut room = into.room.take().unwrap_or_default();
    let links = &mut room.links;
    links.start();
    // For a phrase, its number among the links; for a leaf, its new place.
    let mut numbers = vec![WRAPPER; tree.node_bound()];
    let link_above = |node, numbers: &[u32]| tree.parent(node).map_or(WRAPPER, |parent| numbers[parent.index()]);
    for phrase in tree.phrases().filter(|&phrase| phrase != NodeId(0)) {
        numbers[phrase.index()] = links.phrase(tree.node(phrase).label, link_above(phrase, &numbers));
    }
    for (place, leaf) in leaves.iter().enumerate() {
        numbers[leaf.index()] = place as u32;
    }
    for &leaf in leaves {
        let node = tree.node(leaf);
        links.leaf(node.label, node.word, node.kind, link_above(leaf, &numbers));
        if let Some(&note) = tree.note(leaf) {
            links.annotate(WordNote { head: tree.head(leaf).map_or(NONE, |head| numbers[head.index()]), ..note });
        }
    }
    links.build(into);
    into.tree.columns.labelling = tree.columns.labelling;
    into.tree.columns.source = tree.columns.source.map(Source::changed);
    into.room = Some(room);
}

/// Puts the words in the order of a key for each leaf. Phrases and heads stay, so gaps may open or close.
pub(crate) fn reorder<'a>(tree: &Tree, key: impl Fn(NodeId) -> usize, into: &'a mut TreeBuilder) -> &'a Tree {
    into.start_like(tree);
    let mut leaves: Vec<NodeId> = tree.leaves().collect();
    leaves.sort_by_key(|&leaf| key(leaf));
    relink(tree, &leaves, into);
    whole(into)
}

/// Keeps the leaves that `keep` accepts, and the phrases above them. `None` if no leaf is left.
///
/// `keep` meets the leaves in the order of the sentence. In a dependency tree, the dependents of a removed word
/// pass to its nearest kept ancestor, and the phrases are made anew.
pub(crate) fn retain_leaves<'a>(
    tree: &Tree,
    mut keep: impl FnMut(NodeId) -> bool,
    into: &'a mut TreeBuilder,
) -> Option<&'a Tree> {
    into.start_like(tree);
    if let Some(labelling) = tree.columns.labelling {
        let mut room = into.room.take().unwrap_or_default();
        room.dependencies.copy_from(tree);
        room.dependencies.retain(|place, _| keep(tree.columns.leaves[place]));
        room.dependencies.build(labelling, into);
        into.room = Some(room);
    } else if !tree.columns.is_empty() {
        let kept: Vec<NodeId> = tree.leaves_in_order().filter(|&leaf| keep(leaf)).collect();
        relink(tree, &kept, into);
    } else {
        for step in tree.walk(tree.root()) {
            match step {
                Step::Leaf(leaf) if !keep(leaf) => {}
                _ => copy(tree, step, into),
            }
        }
    }
    into.finish()
}

/// Shrinks each chain of unary phrases to its top label; a chain over a leaf becomes the leaf.
pub fn collapse_unary<'a>(tree: &Tree, into: &'a mut TreeBuilder) -> &'a Tree {
    into.start_like(tree);
    let survives = |phrase| {
        let span = tree.span(phrase);
        span.len() > 1 && tree.parent(phrase).is_none_or(|parent| tree.span(parent) != span)
    };
    for step in tree.walk(tree.root()) {
        match step {
            Step::Open(phrase) | Step::Close(phrase) if !survives(phrase) => {}
            _ => copy(tree, step, into),
        }
    }
    with_columns_of(tree, into)
}

/// Cuts every phrase's label to its base. Tags stay whole.
pub(crate) fn strip_function_tags<'a>(tree: &Tree, into: &'a mut TreeBuilder) -> &'a Tree {
    into.start_like(tree);
    for step in tree.walk(tree.root()) {
        match step {
            Step::Open(phrase) if phrase != NodeId(0) => {
                let start = tree.node(phrase).label.start as usize;
                into.open_span(Span::new(start, start + tree.base_label(phrase).len()));
            }
            _ => copy(tree, step, into),
        }
    }
    with_columns_of(tree, into)
}

/// Reverses the order of the words.
pub fn mirror<'a>(tree: &Tree, into: &'a mut TreeBuilder) -> &'a Tree {
    if !tree.columns.is_empty() {
        return reorder(tree, |leaf| tree.leaf_count() - tree.place(leaf), into);
    }
    into.start_like(tree);
    let steps: Vec<Step> = tree.walk(tree.root()).collect();
    for &step in steps.iter().rev() {
        let mirrored = match step {
            Step::Open(phrase) => Step::Close(phrase),
            Step::Close(phrase) => Step::Open(phrase),
            leaf => leaf,
        };
        copy(tree, mirrored, into);
    }
    whole(into)
}

/// Splits phrases of three or more children. The new phrases inside an `NP` are labelled `@NP`, so
/// that they fall in no category.
pub fn binarize<'a>(tree: &Tree, side: Side, into: &'a mut TreeBuilder) -> &'a Tree {
    into.start_like(tree);
    let mut parents: Vec<Nesting> = Vec::new();
    for step in tree.walk(tree.root()) {
        if let (Step::Open(_) | Step::Leaf(_), Some(parent)) = (step, parents.last_mut()) {
            parent.before_child(side, into);
        }
        match step {
            Step::Open(phrase) => parents.push(Nesting::of(tree, phrase, into)),
            Step::Close(_) => parents.pop().expect("a phrase closes after it opens").after_children(side, into),
            Step::Leaf(_) => {}
        }
        copy(tree, step, into);
    }
    with_columns_of(tree, into)
}

/// The new phrases inside one phrase that is being binarized.
struct Nesting {
    label: Span,
    /// How many there are: two fewer than the children.
    count: usize,
    children_seen: usize,
}

impl Nesting {
    fn of(tree: &Tree, phrase: NodeId, into: &mut TreeBuilder) -> Self {
        let count = tree.arity(phrase).saturating_sub(2);
        let mut label = Span::default();
        if count > 0 {
            label.start = into.store("@").start;
            label.end = into.store(tree.base_label(phrase)).end;
        }
        Self { label, count, children_seen: 0 }
    }

    fn before_child(&mut self, side: Side, into: &mut TreeBuilder) {
        match side {
            Side::Left if self.children_seen == 0 => {
                for _ in 0..self.count {
                    into.open_span(self.label);
                }
            }
            Side::Left if self.children_seen >= 2 => _ = into.close(),
            Side::Right if (1..=self.count).contains(&self.children_seen) => into.open_span(self.label),
            Side::Left | Side::Right => {}
        }
        self.children_seen += 1;
    }

    fn after_children(self, side: Side, into: &mut TreeBuilder) {
        if side == Side::Right {
            for _ in 0..self.count {
                into.close();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(text: &str, change: impl for<'a> Fn(&Tree, &'a mut TreeBuilder) -> &'a Tree) -> String {
        change(&text.parse().unwrap(), &mut TreeBuilder::new()).to_string()
    }

    #[test]
    fn binarizing_nests_toward_the_side_asked_for() {
        let flat = "(NP-1 (A a) (B b) (C c) (D d))";
        assert_eq!(after(flat, |t, b| binarize(t, Side::Left, b)), "(NP-1 (@NP (@NP (A a) (B b)) (C c)) (D d))");
        assert_eq!(after(flat, |t, b| binarize(t, Side::Right, b)), "(NP-1 (A a) (@NP (B b) (@NP (C c) (D d))))");
    }

    #[test]
    fn a_chain_keeps_its_top_label_or_becomes_its_leaf() {
        let chains = "(S (VP (NP (NP (N a))) (X (Y (V b) (V c)))))";
        assert_eq!(after(chains, collapse_unary), "(S (N a) (X (V b) (V c)))");
    }

    #[test]
    fn mirroring_and_stripping_keep_a_wrapper_of_several_children() {
        let wrapped = "(TOP (S-1 (N-A a) (V b)) (. .))";
        assert_eq!(after(wrapped, mirror), "(TOP (. .) (S-1 (V b) (N-A a)))");
        assert_eq!(after(wrapped, strip_function_tags), "(TOP (S (N-A a) (V b)) (. .))");
    }
}
