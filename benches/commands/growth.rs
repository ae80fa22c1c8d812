//! Inputs of a usual size and of ten times that, in each dimension. `$N` is 1 or 10.

/// Each dimension, and the shell commands that write a treebank to `$IN`.
pub const TREEBANKS: &[(&str, &str)] = &[
    ("trees", "for i in $(seq $N); do grep . craft | head -n 10000; done > $IN"),
    // 100 trees of about 1,000 or 10,000 words.
    (
        "length",
        r#"grep . craft3 | head -n $((4000 * N)) | sed 's/^( *//; s/) *$//' | awk -v n=$((40 * N)) '{ printf "%s%s%s", (NR % n == 1 ? "(S " : " "), $0, (NR % n ? "" : ")\n") }' > $IN"#,
    ),
    (
        "depth",
        r#"awk -v n=$((1000 * N)) 'BEGIN { for (t = 0; t < 50; t++) { for (i = 0; i < n; i++) printf "(%s (NN w%d) ", (i % 2 ? "NP" : "PP"), i; for (i = 0; i < n; i++) printf ")"; print "" } }' > $IN"#,
    ),
    (
        "arity",
        r#"awk -v n=$((1000 * N)) 'BEGIN { for (t = 0; t < 50; t++) { printf "(S"; for (i = 0; i < n; i++) printf " (%s (NN w%d))", (i % 2 ? "NP" : "PP"), i; print ")" } }' > $IN"#,
    ),
    (
        "labels",
        r#"awk -v n=$((10000 * N)) 'BEGIN { for (i = 0; i < n; i++) printf "(S (NP (DT a) (NN w%d)) (X%dP (VB b) (NP (NN c))))\n", i, i / 10 }' > $IN"#,
    ),
    ("files", "mkdir $IN; grep . craft | head -n $((3000 * N)) | split -l 3 -a 4 - $IN/"),
    ("CoNLL-U", "for i in $(seq $N); do cat $C/ud/[a-f]*.conllu; done > $IN"),
    // 50 sentences of 300 or 3,000 words, each word under a random earlier one.
    (
        "arcs",
        r#"awk -v n=$((300 * N)) 'BEGIN { for (t = 0; t < 50; t++) { for (i = 1; i <= n; i++) printf "%d\tw\t_\tNOUN\t_\t_\t%d\t%s\t_\t_\n", i, (i > 1 ? 1 + int(rand() * (i - 1)) : 0), (i > 1 ? "nmod" : "root"); print "" } }' > $IN"#,
    ),
];

/// Writes a parse of `$IN`: a binarised copy of a treebank of phrases, and else a plain copy.
pub const COPIES: &str =
    "case $IN in CoNLL*|arcs*) cp $IN $IN.parsed;; *) treeshape convert $IN --binarize right > $IN.parsed;; esac";

/// What is run on each of those.
pub const COMMANDS: &[&str] = &[
    "treeshape analyze $IN --measures all",
    "treeshape analyze $IN --categories labels",
    "treeshape analyze $IN --save $IN.profile",
    "treeshape analyze $IN --out $IN.out",
    "treeshape check $IN",
    "treeshape convert $IN",
    "treeshape measure $IN --per phrase",
    "treeshape measure $IN --per word",
    "treeshape search '@NP << @PP' $IN --count",
    "treeshape search $IN --top 5 --by rogers_j",
    "treeshape count $IN --what rules",
    "treeshape count $IN --patterns l2sca",
    "treeshape explain $IN",
    "treeshape compare $IN $IN.parsed",
    "treeshape baseline $IN",
    "treeshape fit $IN --model split --save $IN.json",
    "treeshape eval $IN $IN.parsed",
    "treeshape eval $IN $IN.parsed --errors",
    "treeshape attach extract $IN",
];

/// A command of [`COMMANDS`] without its files.
pub fn short_name(script: &str) -> String {
    let words: Vec<&str> = script.split(' ').skip(1).filter(|word| !word.starts_with("$IN")).collect();
    words.join(" ")
}

/// The other dimensions: a name, the usual size, and the command.
pub const OTHERS: &[(&str, &str, &str)] = &[
    ("analyze --by", "19 groups", "treeshape analyze $(ls groups/* | head -n $((19 * N))) --by file"),
    ("compare --by", "19 groups", "treeshape compare $(ls groups/* | head -n $((19 * N))) --by file"),
    ("baseline --by", "19 groups", "treeshape baseline $(ls groups/* | head -n $((19 * N))) --by file"),
    (
        "explain --by",
        "19 groups",
        "rm -rf some; mkdir some; cp $(ls groups/* | head -n $((19 * N))) some; treeshape explain some --by file",
    ),
    ("count --by", "1,000 groups", "treeshape count files$N --what rules --by file"),
    (
        "count",
        "10 patterns",
        "treeshape count craft $(for i in $(seq $((10 * N))); do echo \"--pattern=p$i=@NP<</^$i/\"; done)",
    ),
    ("compare", "100 bins", "treeshape compare craft keyaki --bins $((100 * N))"),
    ("eval", "3 systems", "treeshape eval trees1 $(seq -f 's%g=trees1.parsed' $((3 * N)))"),
    ("evalb", "10,000 trees", "treeshape evalb -p prm trees$N.parsed trees$N.parsed"),
    ("generate", "100,000 trees", "treeshape generate --from split.json --count $((100000 * N))"),
    (
        "parser train",
        "200 trees",
        "head -n $((200 * N)) short-gold | treeshape parser train --model stack - --epochs 1 --save some.model",
    ),
    ("parser parse", "1,000 sentences", "head -n $((1000 * N)) sentences | treeshape parser parse some.model -"),
    (
        "parser parse",
        "90 words in a sentence",
        "head -c $((600 * N)) sentences | tr '\\n' ' ' | treeshape parser parse some.model - --input words",
    ),
    (
        "attach train",
        "2,000 quadruples",
        "head -n $((2000 * N)) $C/ppattach/training | treeshape attach train - --dev $C/ppattach/devset",
    ),
    ("translate train", "2,000 steps", "treeshape translate train $TASKS/word-order-train.tsv --steps $((2000 * N))"),
];
