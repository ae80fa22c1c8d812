//! Trees as language models write them.

use super::*;

/// The trees, the lines of prose, and the numbers of repaired and of malformed trees.
fn answers(text: &str, repair: bool) -> (String, [u64; 3]) {
    let mut options = ReadOptions::default();
    (options.answers, options.repair, options.on_fault) = (true, repair, OnFault::Skip);
    let (trees, read::Reading { tally, .. }) = read_with(text, options).unwrap();
    (lines(&trees), [tally.prose_lines, tally.repaired, tally.malformed])
}

#[test]
fn prose_and_fences_are_passed_over_and_counted() {
    let frames = [
        ("Here is the tree (Penn style):\n```lisp\n", "\n```\n", 3),
        ("Answer: ", "\n", 1),
        ("1) `", "` is the parse.\n", 2),
        ("The phrase (NP (N a)) is its subject :)\n", "\n(Note: tags may vary.)\n", 2),
    ];
    for (before, after, prose) in frames {
        let text = format!("{before}(S (N a)\n  (V b)){after}");
        for count in [1, 5000] {
            let expected = ("(S (N a) (V b))\n".repeat(count), [prose * count as u64, 0, 0]);
            assert!(answers(&text.repeat(count), false) == expected, "{count} of {text}");
        }
    }
}

#[test]
fn only_the_brackets_at_a_trees_end_are_mended() {
    let text = "(S (N a) (V b)\nHope it helps :)\nAnswer: (S (N c)\n  (VP (V d\n(S (N e))))\n(S (N f))\n";
    assert_eq!(
        answers(text, true),
        ("(S (N a) (V b))\n(S (N c) (VP (V d)))\n(S (N e))\n(S (N f))\n".to_owned(), [2, 3, 0])
    );
    let (trees, [_, repaired, malformed]) = answers(text, false);
    assert_eq!((trees.as_str(), repaired, malformed), ("(S (N f))\n", 0, 3));
    assert_eq!(answers("(S (N a)) (V b))\n(S (N c))", true), ("(S (N c))\n".to_owned(), [0, 0, 1]));
}
