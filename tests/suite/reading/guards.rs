//! What is refused, so that no guess is measured.

use super::*;

#[test]
fn many_childless_nodes_are_refused_wherever_they_start() {
    let [sound, slip] = ["(S (NP (D the) (N owl)) (VP (V hunts)))\n", "(S (NP (D the) (owl)) (VP (V hunts)))\n"];
    assert_eq!(fault("(S (NP (DT) (NN)) (VP (VBZ)))"), (FaultKind::ManyChildless, 1, 8));
    assert_eq!(fault(slip).0, FaultKind::ManyChildless);
    assert_eq!(fault(sound.repeat(10_000) + &slip.repeat(5000)).0, FaultKind::ManyChildless);
    let few = read_with((sound.repeat(20) + slip).repeat(500), ReadOptions::default()).unwrap();
    assert_eq!(few.1.tally.childless_nodes, 500);
}

#[test]
fn the_dialects_that_accept_anything_need_evidence() {
    let texts = [
        "(define (square x) (times x x))",
        "(The (big cat) sat on (the mat))",
        "(S (NP (D the) (N cat)) (V sat) on the mat)",
        "Node(left(a),right(b))",
        "(S (NP (DT the) (NN cat)) (VP (NP ((V sat) on)) (PP ((P a) mat))))",
    ];
    for text in texts {
        assert!(error(text).contains("--dialect"), "{text}");
    }
    reads_as("( ( I ) ( saw it ) )", "unlabelled", "( ( (X I)) ( (X saw) (X it)))");
    reads_as("(s (np the cat) (vp sat))", "untagged", "(s (np (X the) (X cat)) (vp (X sat)))");
}

/// Lines of one tree each, of which the second lacks a `)` and the last but one has a surplus one.
fn with_two_typos(lines: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = lines.collect();
    lines[1].pop();
    let last_but_one = lines.len() - 2;
    lines[last_but_one].push(')');
    lines.join("\n")
}

#[test]
fn a_tree_that_swallows_others_is_a_fault_in_any_layout() {
    let layouts: [fn(usize) -> String; 7] = [
        |_| "(S (NP (N a)) (VP (V b)))".to_owned(),
        |number| format!("({} (NP (N a)) (VP (V b)))", ["S", "FRAG", "SINV", "NP"][number % 4]),
        |_| "(S\n  (NP (N a))\n  (VP (V b)))".to_owned(),
        |number| format!("{number}\t(S (NP (N a)) (VP (V b)))"),
        |number| format!("# sentence {number}\n(S (NP (N a)) (VP (V b)))"),
        |_| "((a b) (c d))".to_owned(),
        |_| "S(NP(N) VP(V))".to_owned(),
    ];
    for layout in layouts {
        for count in [8, 2000] {
            let text = with_two_typos((0..count).map(layout));
            assert_eq!(fault(&text).0, FaultKind::RunsOn, "{}", layout(1));
            assert_eq!(fault(text.replace('\n', "\r")).0, FaultKind::RunsOn, "{}", layout(1));
            assert_eq!(skipping(&text).1, 2, "{}", layout(1));
            assert_eq!(skipping(&text).0.split(' ').count(), count - 2, "{}", layout(1));
        }
    }
}

#[test]
fn many_swallowed_trees_take_linear_time() {
    let text = "(S (N a)\n".repeat(50_000) + &"(S (N b)))\n".repeat(50_000) + "(S (N c))";
    assert_eq!(skipping(text), ("c".to_owned(), 100_000));
}

#[test]
fn other_brackets_in_column_one_and_files_without_indentation_are_sound() {
    let coordinated = "(S (S (N a) (V b)) (CC and) (S (NP (N c)) (VP (V d) (S (VP (V e))))))";
    for layout in [coordinated.replace(" (", "\n("), coordinated.replace(") (", ")\n("), coordinated.replace(' ', "\n")]
    {
        reads_as(format!("{layout}\n{layout}"), "penn", &format!("{coordinated}\n{coordinated}"));
    }
    reads_as("( (IP-MAT (N a)\n    (V b))\n(ID 1))", "corpussearch", "(IP-MAT (N a) (V b))");
    reads_as("(S\n  (N a)\n  (V b)\n(NP (N c))\n  (. .))", "penn", "(S (N a) (V b) (NP (N c)) (. .))");
}

#[test]
fn a_tree_in_a_comment_is_counted_and_one_in_a_header_is_a_fault() {
    let text = "# (S (N a))\n#2 (S (N b))\n/* (S (N c))\n(S (N d)) */ (S (N e))\n;; see (a (b) c)\n%% (S (N f))";
    let (trees, reading) = read_with(text, ReadOptions::default()).unwrap();
    assert_eq!((lines(&trees).as_str(), trees[0].id()), ("(S (N b))\n(S (N e))\n", "#2"));
    assert_eq!(reading.tally.commented_trees, 4);
    assert_eq!(fault("(S (N a))\n<HEADER>\n(S (N b))\n<HEADER></HEADER>"), (FaultKind::TreeInHeader, 2, 1));
}

#[test]
fn other_notations_and_non_text_are_named() {
    let tar = format!("a.mrg{}ustar\0{}(S (N a))\n", "\0".repeat(252), "\0".repeat(249));
    let cases: [(&[u8], &str); 23] = [
        (b"(A, (B, C));", "Newick"),
        (b"Tree(S, [Tree(NP, [a])])", "Python"),
        (b"-12.3 (S (N a))\n-13.3 (NP (N a))", "n-best"),
        (b"((A:0.1,B:0.2),(C,D))E;\n", "Newick"),
        (b"(A,B,(C,D)); \n(A,(B,C));\n", "Newick"),
        (b"((A,B),(C,D))\n", "Newick"),
        (b"(w / want-01\n  :ARG0 (b / boy))", "AMR"),
        (b"ID=1\n(<T S 0 2> (<L NP N N a NP>) (<L S\\NP V V b S\\NP>) )", "CCG"),
        (b"(S (NP a) (S\\NP b))", "CCG"),
        (b"S(agent:NP(Head:Nab:a)|Head:VA:b)", "Sinica"),
        (b"( Root (span 1 2)\n ( Nucleus (leaf 1) (text _!a b_!) ) )", "RST"),
        (b"-38.5\t(S (N a) (V b))\n-44.1\t(NP (N a) (N b))", "n-best"),
        (b"# Parse 1 with score -3\n(S (N a))\n# Parse 2 with score -4\n(NP (N a))", "n-best"),
        (b"0 ||| (S (N a)) ||| -3.2", "n-best"),
        (b"[ParentedTree('S', [ParentedTree('N', ['a'])])]", "Python"),
        (b"('S', ('NP', 'a'), ('VP', 'b'))", "Python"),
        (b"Sentence #1 (2 tokens):\nOwls hunt\n(ROOT (S (N Owls) (V hunt)))", "CoreNLP"),
        (b"(ROOT (S (N Owls) (V hunt)))\n\nnsubj(hunt-2, Owls-1)\n", "CoreNLP"),
        (b"PK\x03\x04\x14\0(S (N a))", "zip"),
        (tar.as_bytes(), "tar"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR(", "binary"),
        (b"", "empty"),
        (b"# nothing\n", "only comments"),
    ];
    for (text, name) in cases {
        assert!(error(text).contains(name), "{name}: {}", error(text));
    }
    assert!(error(r#"["S", ["NP", "a"], ["VP", "b"]]"#).contains("JSON"));
}

#[test]
fn check_reports_bad_bytes_once_for_each_file() {
    let desk = Desk::with(&[]);
    for name in ["d/a.mrg", "d/b.mrg"] {
        desk.put(name, b"(S (N \xE9))\n".repeat(30_000));
    }
    let run = desk.run(&["check", "d"]);
    assert_eq!((run.status, run.out.matches("not valid text").count()), (1, 2));
    assert!(run.out.contains("d: 2 faults"), "{}", run.out);
}

#[test]
fn phrases_that_fall_in_no_category_are_told_of_when_they_are_many() {
    let desk = Desk::with(&[("es.mrg", "(S (sn (N gato)) (sv (V come) (sn (N pan))))")]);
    let note = "75% of the phrases fall in no category, most often sn (2), sv (1)";
    assert!(desk.run(&["check", "es.mrg"]).ok().contains(note));
    assert!(desk.run(&["analyze", "es.mrg"]).err.contains(note));
    assert!(!desk.run(&["check", ENGLISH]).ok().contains("no category"));
}
