//! The one table of measures. Help, columns and plots all derive from it.

use super::{Formula, Measure, Needs, Shape, Unit, dependency, gaps};
use crate::stats::Scale;

const INSIDE: bool = true;
const OUTSIDE: bool = false;

/// Each row has a measure's name, title and scale, where it applies, its two ends, its description and its formula.
macro_rules! measures {
    (
        of_shapes { $($name:ident, $title:literal, $scale:ident, $inside:ident, $ends:expr, $description:literal, $formula:expr;)* }
        of_passes { $($p_name:ident, $p_title:literal, $p_scale:ident, $unit:ident, $needs:ident, $p_ends:expr, $p_description:literal, $p_formula:expr;)* }
    ) => {
        &[$({
            #[inline]
            fn $name(shape: &Shape) -> f64 {
                let formula: fn(&Shape) -> _ = $formula;
                f64::from(formula(shape))
            }
            Measure {
                name: stringify!($name),
                title: $title,
                description: $description,
                scale: Scale::$scale,
                unit: Unit::Phrase,
                needs: Needs::Phrases,
                inside: $inside,
                ends: $ends,
                formula: Formula::OfShape {
                    one: $name,
                    many: |shapes, values| values.extend(shapes.iter().map($name)),
                },
            }
        },)*
        $(Measure {
            name: stringify!($p_name),
            title: $p_title,
            description: $p_description,
            scale: Scale::$p_scale,
            unit: Unit::$unit,
            needs: Needs::$needs,
            inside: false,
            ends: $p_ends,
            formula: Formula::OfPass($p_formula),
        },)*]
    };
}

/// `sum / (L - 2)`, and 0 for phrases too short to branch either way.
#[inline]
fn per_inner_leaf(shape: &Shape, sum: f64) -> f64 {
    let quotient = sum / f64::from(shape.leaves.max(3) - 2);
    if shape.leaves > 2 { quotient } else { 0.0 }
}

/// Rounding may carry a sum of fractions just past its bound.
#[inline]
fn signed(value: f64) -> f64 {
    value.clamp(-1.0, 1.0)
}

/// Every measure, the paper's thirteen first.
pub static MEASURES: &[Measure] = measures! { of_shapes {
    corrected_colless, "Corrected Colless index", Signed, INSIDE, ["more left", "more right"],
        "Branching direction, from -1 (left) to 1 (right); large phrases count most.",
        |s| signed(per_inner_leaf(s, 2.0 * s.leans / f64::from(s.leaves.max(2) - 1)));
    equal_weights_colless, "Equal-weights Colless index", Signed, INSIDE, ["more left", "more right"],
        "Branching direction, from -1 (left) to 1 (right); all phrases count alike.",
        |s| signed(per_inner_leaf(s, s.relative_leans));
    rogers_j, "Rogers' J", Signed, INSIDE, ["more left", "more right"],
        "Phrases that lean right less those that lean left, from -1 (left) to 1 (right).",
        |s| per_inner_leaf(s, f64::from(s.lean_signs));
    max_center_embedding, "Max center embedding", Whole, INSIDE, ["less embedded", "more embedded"],
        "How often the most embedded word is enclosed on both sides. It counts phrases of any kind, not clauses as in the classic sense (clause_center_embedding).",
        |s| s.to_leaves.count();
    aspect_ratio, "Aspect ratio", Ratio, INSIDE, ["flatter", "less flat"],
        "Phrases per leaf: near 0 is flat, near 1 is binary, and more means unary chains.",
        |s| f64::from(s.phrases) / f64::from(s.leaves);
    node_level, "Node level", Whole, INSIDE, ["lower", "taller"],
        "Height: the edges on the longest path down to a leaf.",
        |s| s.level;
    leaves_inside, "Leaves inside", Whole, INSIDE, ["shorter", "longer"],
        "Length: the number of leaves.",
        |s| s.leaves;
    span_ratio, "Span ratio", Share, OUTSIDE, ["narrower", "wider"],
        "The share of the sentence that the phrase covers.",
        |s| f64::from(s.leaves) / f64::from(s.left + s.leaves + s.right);
    leaves_outside, "Leaves outside", Whole, OUTSIDE, ["fewer", "more"],
        "The leaves of the sentence outside the phrase.",
        |s| s.left + s.right;
    leaves_left, "Leaves to the left", Whole, OUTSIDE, ["earlier", "later"],
        "The leaves of the sentence before the phrase.",
        |s| s.left;
    leaves_right, "Leaves to the right", Whole, OUTSIDE, ["later", "earlier"],
        "The leaves of the sentence after the phrase.",
        |s| s.right;
    node_depth, "Node depth", Whole, OUTSIDE, ["higher up", "deeper"],
        "The edges from the root down to the phrase.",
        |s| s.depth;
    outside_center_embedding, "Outside center embedding", Whole, OUTSIDE, ["less embedded", "more embedded"],
        "How often the phrase itself is enclosed on both sides.",
        |s| s.from_root.count();
    normalized_aspect_ratio, "Normalized aspect ratio", Ratio, INSIDE, ["flatter", "less flat"],
        "From 0 (flat) to 1 (binary); above 1 only with unary chains.",
        |s| per_inner_leaf(s, f64::from(s.phrases) - 1.0);
    normalized_center_embedding, "Normalized center embedding", Ratio, INSIDE, ["less embedded", "more embedded"],
        "The center embedding of phrases, as a share of the most that this length allows without unary chains.",
        |s| if s.leaves > 3 { f64::from(s.to_phrases.count()) / f64::from((s.leaves - 3).div_ceil(2)) } else { 0.0 };
    mean_arity, "Mean arity", Ratio, INSIDE, ["less flat", "flatter"],
        "Children per phrase; more is flatter.",
        |s| f64::from(s.leaves + s.phrases - 1) / f64::from(s.phrases.max(1));
    mean_leaf_depth, "Mean leaf depth", Ratio, INSIDE, ["shallower", "deeper"],
        "The mean number of edges down to a leaf (Sackin's index per leaf).",
        |s| s.leaf_depths as f64 / f64::from(s.leaves);
    max_yngve_depth, "Max Yngve depth", Whole, INSIDE, ["less pending", "more pending"],
        "The most right siblings pending at any word; high in left-branching trees.",
        |s| s.deepest_yngve;
    mean_yngve_depth, "Mean Yngve depth", Ratio, INSIDE, ["less pending", "more pending"],
        "The mean number of right siblings pending at a word; high in left-branching trees.",
        |s| s.yngve_depths as f64 / f64::from(s.leaves);
    strahler, "Strahler number", Whole, INSIDE, ["simpler", "more complex"],
        "Branching complexity: it grows only where two equally complex children meet.",
        |s| s.strahler;
} of_passes {
    clause_center_embedding, "Clause center embedding", Whole, Tree, Phrases, ["less embedded", "more embedded"],
        "Center embedding in the classic sense: how deep a clause lies in the middle of other clauses.",
        |m, _| Some(m.clause_center_embedding().into());
    gap_degree, "Gap degree", Whole, Tree, Places, ["fewer gaps", "more gaps"],
        "The most gaps in the words under any one node.",
        |m, _| gaps::degree(m.tree, m.dialect).map(f64::from);
    mean_dependency_distance, "Mean dependency distance", Ratio, Tree, Heads, ["shorter arcs", "longer arcs"],
        "The mean distance, in words, from a word to its head.",
        |m, _| m.arcs().mean_distance();
    mean_hierarchical_distance, "Mean hierarchical distance", Ratio, Tree, Heads, ["shallower", "deeper"],
        "The mean number of arcs from a word up to the root.",
        |m, _| m.arcs().mean_depth();
    head_initial_share, "Head-initial share", Share, Tree, Heads, ["more head-final", "more head-initial"],
        "The share of arcs whose head comes first.",
        |m, _| m.arcs().head_initial_share();
    crossings, "Crossings", Whole, Tree, Heads, ["fewer", "more"],
        "The pairs of arcs that cross.",
        |m, _| m.arcs().crossings();
    non_projective_arcs, "Non-projective arcs", Whole, Tree, Heads, ["fewer", "more"],
        "The arcs that pass over a word that their head does not dominate.",
        |m, _| m.arcs().non_projective();
    max_flux_weight, "Max flux weight", Whole, Tree, Heads, ["less nested", "more nested"],
        "The most arcs that pass over one space between words and share no word.",
        |m, _| m.arcs().max_flux_weight();
    omega, "Omega", Optimality, Tree, Heads, ["less optimal", "more optimal"],
        "How short the arcs are: 0 as in a random order of the words, 1 as in the best order.",
        |m, _| m.arcs().omega();
    dependency_distance, "Dependency distance", Whole, Word, Heads, ["shorter", "longer"],
        "The distance, in words, from the word to its head.",
        |m, leaf| dependency::distance(m.tree, leaf);
    head_initial, "Head-initial", Whole, Word, Heads, ["more head-final", "more head-initial"],
        "1 if the word's head comes before it, and 0 if after.",
        |m, leaf| dependency::head_initial(m.tree, leaf);
    opens, "Phrases opened", Whole, Word, Phrases, ["fewer", "more"],
        "The phrases that start at the word: the node count of top-down parsing.",
        |m, leaf| Some(m.word(leaf).opens.into());
    closes, "Phrases closed", Whole, Word, Phrases, ["fewer", "more"],
        "The phrases that end at the word: the node count of bottom-up parsing.",
        |m, leaf| Some(m.word(leaf).closes.into());
    left_corner_nodes, "Left-corner nodes", Whole, Word, Phrases, ["fewer", "more"],
        "The phrases whose first child ends at the word: the node count of left-corner parsing.",
        |m, leaf| Some(m.word(leaf).left_corners.into());
    open_nodes, "Open nodes", Whole, Word, Phrases, ["fewer", "more"],
        "The word itself and the left siblings along its path, which wait to be joined.",
        |m, leaf| Some(f64::from(m.word(leaf).left_siblings + 1));
    yngve_depth, "Yngve depth", Whole, Word, Phrases, ["less pending", "more pending"],
        "The right siblings along the word's path, which are still to come.",
        |m, leaf| Some(m.word(leaf).right_siblings.into());
    frazier_score, "Frazier score", Ratio, Word, Phrases, ["lower", "higher"],
        "The phrases that start at the word, with 1.5 for a clause.",
        |m, leaf| Some(f64::from(m.word(leaf).opens) + 0.5 * f64::from(m.word(leaf).opened_clauses));
}};
