//! Reshaping trees. Each function writes its result into a builder, whose memory can be reused.

use super::{NodeId, Span, Step, Tree, TreeBuilder};

/// The side toward which [`binarize`] nests its new phrases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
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

/// Keeps the leaves that `keep` accepts, and the phrases above them. `None` if no leaf is left.
pub fn retain_leaves<'a>(
    tree: &Tree,
    mut keep: impl FnMut(NodeId) -> bool,
    into: &'a mut TreeBuilder,
) -> Option<&'a Tree> {
    into.start_like(tree);
    for step in tree.walk(tree.root()) {
        if !matches!(step, Step::Leaf(leaf) if !keep(leaf)) {
            copy(tree, step, into);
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
        if !matches!(step, Step::Open(phrase) | Step::Close(phrase) if !survives(phrase)) {
            copy(tree, step, into);
        }
    }
    whole(into)
}

/// Cuts every phrase's label to its base. Tags stay whole.
pub fn strip_function_tags<'a>(tree: &Tree, into: &'a mut TreeBuilder) -> &'a Tree {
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
    whole(into)
}

/// Reverses the children of every phrase.
pub fn mirror<'a>(tree: &Tree, into: &'a mut TreeBuilder) -> &'a Tree {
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
    struct Parent {
        new_label: Span,
        children: usize,
        seen: usize,
    }
    into.start_like(tree);
    let mut parents: Vec<Parent> = Vec::new();
    for step in tree.walk(tree.root()) {
        if let (Step::Open(_) | Step::Leaf(_), Some(parent)) = (step, parents.last_mut()) {
            match side {
                Side::Left if parent.seen == 0 => {
                    (2..parent.children).for_each(|_| into.open_span(parent.new_label));
                }
                Side::Left if parent.seen >= 2 => _ = into.close(),
                Side::Right if (1..parent.children - 1).contains(&parent.seen) => {
                    into.open_span(parent.new_label);
                }
                _ => {}
            }
            parent.seen += 1;
        }
        match step {
            Step::Open(phrase) => {
                let children = tree.arity(phrase);
                let mut new_label = Span::default();
                if children > 2 {
                    new_label.start = into.store("@").start;
                    new_label.end = into.store(tree.base_label(phrase)).end;
                }
                parents.push(Parent { new_label, children, seen: 0 });
            }
            Step::Close(_) => {
                if let (Some(parent), Side::Right) = (parents.pop(), side) {
                    (2..parent.children).for_each(|_| _ = into.close());
                }
            }
            Step::Leaf(_) => {}
        }
        copy(tree, step, into);
    }
    whole(into)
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
