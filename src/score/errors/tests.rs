use std::collections::BTreeMap;
use std::path::Path;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::*;
use crate::read::{ReadOptions, Treebank, collect};
use crate::score::Scorer;
use crate::seed::{self, Random};

fn mistakes(gold: &Tree, parse: &Tree) -> Vec<Mistake> {
    classify(gold, parse, |tree, node| Some(tree.base_label(node)).filter(|label| !label.is_empty()))
}

fn attachment(category: &str, direction: Direction) -> ErrorKind {
    ErrorKind::Attachment { category: category.to_owned(), direction }
}

/// A tree from brackets with bare words, each of which is its own tag.
fn tree(text: &str) -> Tree {
    let tagged = |piece: &str| {
        let word = piece.trim_end_matches(')');
        if piece.starts_with('(') { piece.to_owned() } else { format!("({word} {word}){}", &piece[word.len()..]) }
    };
    text.split(' ').map(tagged).collect::<Vec<_>>().join(" ").parse().unwrap()
}

#[track_caller]
fn assert_found(gold: &str, parse: &str, expected: &[(ErrorKind, u32, Range<usize>)]) {
    let found = mistakes(&tree(gold), &tree(parse));
    assert_eq!(found.into_iter().map(|found| (found.kind, found.brackets, found.span)).collect::<Vec<_>>(), expected);
}

#[test]
fn one_misplaced_phrase_is_one_error() {
    let high = "(VP v (NP (NP n) (PP p (NP n))) (PP p (NP n)))";
    let low = "(VP v (NP (NP n) (PP p (NP (NP n) (PP p (NP n))))))";
    assert_found(high, low, &[(attachment("PP", Direction::TooLow), 5, 4..6)]);
    assert_found(low, high, &[(attachment("PP", Direction::TooHigh), 5, 4..6)]);
    assert_found(
        "(VP v (NP (NP n) (PP p n)))",
        "(VP v (NP n) (PP p n))",
        &[(attachment("PP", Direction::TooHigh), 1, 2..4)],
    );
    assert_found(
        "(S (PP n p) (NP (IP n v) n) v)",
        "(S (NP (IP (PP n p) n v) n) v)",
        &[(attachment("PP", Direction::TooLow), 4, 0..2)],
    );
    assert_found(
        "(S (NP n r) (VP v n))",
        "(S (NP n) (VP r v n))",
        &[(attachment("word", Direction::Sideways), 4, 1..2)],
    );
}

#[test]
fn two_phrases_that_spoil_one_bracket_are_two_errors() {
    let found = mistakes(&tree("(S (A (B v n) (PP p n)) (SBAR c n))"), &tree("(S (A (B v n (PP p n) (SBAR c n))))"));
    let kinds: Vec<_> = found.into_iter().map(|mistake| mistake.kind).collect();
    assert_eq!(kinds, [attachment("SBAR", Direction::TooLow), attachment("PP", Direction::TooLow)]);
}

#[test]
fn wrong_labels_on_a_host_and_its_parent_move_nothing() {
    let labels = [(ErrorKind::Label, 2, 1..4), (ErrorKind::Label, 2, 1..2)];
    assert_found("(VP v (AP (AP a) (PP p n)))", "(VP v (NP (NP a) (PP p n)))", &labels);
}

#[test]
fn the_other_kinds_are_told_apart() {
    let gold = "(S (NP d n) (VP v d n))";
    assert_found(gold, gold, &[]);
    assert_found(gold, "(S (AP d n) (VP v d n))", &[(ErrorKind::Label, 2, 0..2)]);
    assert_found(gold, "(S (NP d n) (S (VP v d n)))", &[(ErrorKind::Unary, 1, 2..5)]);
    assert_found(gold, "(S d n (VP v d n))", &[(ErrorKind::Missing, 1, 0..2)]);
    assert_found(gold, "(S (NP d n) (VP v (NP d n)))", &[(ErrorKind::Extra, 1, 3..5)]);
    assert_found(gold, "(S d (AP n (VP v d n)))", &[(ErrorKind::Other, 2, 0..2)]);
    assert_found(
        "(NP (NP (NP n) (PP p (NP n))) CC (NP n))",
        "(NP (NP n) (PP p (NP (NP n) CC (NP n))))",
        &[(ErrorKind::Coordination, 4, 3..5)],
    );
}

#[test]
fn only_a_coordinator_makes_an_error_one_of_coordination() {
    let kind = |conjunction: &str| {
        let gold = format!("(NP (NP (n a) (PP (p b) (NP (n c)))) {conjunction} (NP (n d)))");
        let parse = format!("(NP (n a) (PP (p b) (NP (NP (n c)) {conjunction} (NP (n d)))))");
        mistakes(&gold.parse().unwrap(), &parse.parse().unwrap()).remove(0).kind
    };
    for (conjunction, is_coordinator) in [("(C (st og))", true), ("(C (st sem))", false), ("(vg als)", false)] {
        assert_eq!(kind(conjunction) == ErrorKind::Coordination, is_coordinator, "{conjunction}");
    }
}

#[test]
fn huge_and_hopeless_trees_are_accounted_for() {
    let size = 100_000;
    let words = vec![("w", "w"); size];
    let comb = |spans: Vec<(usize, usize)>| {
        Tree::from_labelled_spans(&words, spans.into_iter().map(|(start, end)| (start, end, "X"))).unwrap()
    };
    let right = comb((0..size - 1).map(|start| (start, size)).collect());
    let left = comb((2..=size).rev().map(|end| (0, end)).collect());
    let found = mistakes(&right, &left);
    assert!(found.len() == 2 * (size - 2) && found.iter().all(|mistake| mistake.kind == ErrorKind::Other));
}

/// A gold tree's brackets in preorder, to be damaged.
struct Damaged<'a> {
    gold: &'a Tree,
    brackets: BTreeMap<NodeId, (Range<usize>, &'a str)>,
    added: Option<(Range<usize>, &'a str)>,
}

impl<'a> Damaged<'a> {
    fn new(gold: &'a Tree) -> Self {
        let brackets = gold.phrases().map(|node| (node, (gold.span(node), gold.base_label(node)))).collect();
        Self { gold, brackets, added: None }
    }

    fn tree(&self) -> Tree {
        let words: Vec<_> = self.gold.leaves().map(|leaf| (self.gold.label(leaf), self.gold.word(leaf))).collect();
        let spans = self.brackets.values().chain(&self.added).map(|(span, label)| (span.start, span.end, *label));
        Tree::from_labelled_spans(&words, spans).unwrap()
    }

    fn end_at(&mut self, phrase: NodeId, end: usize) {
        self.brackets.get_mut(&phrase).unwrap().0.end = end;
    }

    /// Lifts a phrase's children from the `kept`th on out of it, and perhaps out of the phrases that end with it.
    fn raise(&mut self, phrase: NodeId, kept: usize, random: &mut Random) -> Option<()> {
        let gold = self.gold;
        let children: Vec<_> = gold.children(phrase).collect();
        let words = gold.span(children[kept]).start..gold.span(phrase).end;
        let ending = std::iter::successors(Some(phrase), |&node| gold.parent(node));
        let left: Vec<_> = ending.take_while(|&node| node != gold.root() && gold.span(node).end == words.end).collect();
        let last = left.choose(random)?;
        for &node in left.iter().filter(|&node| node >= last) {
            self.end_at(node, words.start);
        }
        if kept == 1 && gold.base_label(children[0]) == gold.base_label(phrase) {
            self.brackets.remove(&phrase);
        }
        Some(())
    }

    /// Puts a phrase into its left sister, or into one of the phrases that end with that sister.
    fn lower(&mut self, mover: NodeId, random: &mut Random) -> Option<()> {
        let gold = self.gold;
        let sister = gold.children(gold.parent(mover)?).take_while(|&child| child != mover).last();
        let spine = std::iter::successors(sister, |&node| gold.children(node).last());
        let entered: Vec<_> = spine.filter(|&node| !gold.is_leaf(node)).collect();
        let last = entered.choose(random)?;
        for &node in entered.iter().filter(|&node| node <= last) {
            self.end_at(node, gold.span(mover).end);
        }
        let parent = gold.parent(mover)?;
        if gold.arity(parent) == 2 && gold.base_label(entered[0]) == gold.base_label(parent) {
            // An adjunct inside its host is the same tree as one that lacks the host's bracket.
            if *last == entered[0] {
                return None;
            }
            self.brackets.remove(&parent);
        }
        Some(())
    }

    /// Does the named damage at a phrase, if it can be done there, and gives the kind that it should get.
    fn damage(&mut self, name: &str, phrase: NodeId, random: &mut Random) -> Option<ErrorKind> {
        let gold = self.gold;
        let children: Vec<_> = gold.children(phrase).collect();
        let (arity, label) = (children.len(), |node| gold.base_label(node));
        // Without its bracket, an adjunction is the same tree as with its adjunct raised.
        let is_adjunction = children.iter().any(|&child| label(child) == label(phrase));
        match name {
            "label" => {
                self.brackets.get_mut(&phrase)?.1 =
                    ["NP", "VP", "PP", "S"].into_iter().find(|&new| new != label(phrase))?;
                Some(ErrorKind::Label)
            }
            "missing" if arity > 1 && !is_adjunction => self.brackets.remove(&phrase).map(|_| ErrorKind::Missing),
            "unary lost" if arity == 1 => self.brackets.remove(&phrase).map(|_| ErrorKind::Unary),
            "unary added" => {
                self.added = Some((gold.span(phrase), "X"));
                Some(ErrorKind::Unary)
            }
            "extra" if arity > 2 => {
                let first = random.random_range(0..arity - 1);
                self.added = Some((gold.span(children[first]).start..gold.span(children[first + 1]).end, "X"));
                Some(ErrorKind::Extra)
            }
            "PP raised" if arity > 1 && label(children[arity - 1]) == "PP" => {
                self.raise(phrase, arity - 1, random).map(|()| attachment("PP", Direction::TooHigh))
            }
            "PP lowered" if label(phrase) == "PP" => {
                self.lower(phrase, random).map(|()| attachment("PP", Direction::TooLow))
            }
            "conjunct raised" if arity > 2 && ["CC", "CONJ"].contains(&label(children[arity - 2])) => {
                self.raise(phrase, arity - 2, random).map(|()| ErrorKind::Coordination)
            }
            _ => None,
        }
    }
}

/// Damages each phrase of the trees in each way in turn. At least 90% of each damage must be one error of its kind.
fn check_damage(path: &Path, damages: &[&str]) {
    let (trees, _) = collect(&Treebank::open([path], ReadOptions::default()).unwrap()).unwrap();
    let mut random = seed::stream(1, 0);
    let mut shares = Vec::new();
    for name in damages {
        let (mut right, mut all) = (0, 0);
        for gold in trees.iter().filter(|tree| !tree.root_is_wrapper()).take(300) {
            for phrase in gold.phrases().skip(1) {
                let mut damaged = Damaged::new(gold);
                let Some(kind) = damaged.damage(name, phrase, &mut random) else { continue };
                let parse = damaged.tree();
                let found = mistakes(gold, &parse);
                let cost: u32 = found.iter().map(|mistake| mistake.brackets).sum();
                assert_eq!(
                    u64::from(cost),
                    Scorer::default().score(gold, Some(&parse)).errors(true),
                    "{gold}\n{parse}"
                );
                all += 1;
                right += usize::from(found.len() == 1 && found[0].kind == kind);
            }
        }
        shares.push((name, right, all));
    }
    println!("{}: {shares:?}", path.display());
    assert!(shares.iter().all(|&(_, right, all)| all > 0 && 10 * right >= 9 * all), "{shares:?}");
}

const DAMAGES: [&str; 8] =
    ["label", "missing", "extra", "unary lost", "unary added", "PP raised", "PP lowered", "conjunct raised"];

#[test]
fn known_damage_gets_its_kind() {
    check_damage(Path::new("treebanks/english.mrg"), &DAMAGES);
}

#[test]
#[ignore = "needs the corpora in TREESHAPE_SHARED"]
fn known_damage_gets_its_kind_in_three_languages() {
    let corpora = Path::new(&std::env::var("TREESHAPE_SHARED").unwrap()).join("corpora");
    check_damage(&corpora.join("craft"), &DAMAGES);
    check_damage(&corpora.join("farpahc"), &DAMAGES);
    // Japanese phrases end in their heads, so there is next to no last PP or conjunct to raise.
    check_damage(&corpora.join("keyaki"), &[&DAMAGES[..5], &["PP lowered"]].concat());
}
