//! Makes the benchmark's inputs from the treebanks in `TREESHAPE_SHARED/corpora`.

/// Shell commands, run in the scratch folder with `$C` for the corpora.
pub const RECIPES: &[&str] = &[
    "cat $C/craft/* > craft; cat $C/keyaki/* > keyaki; cat $C/icepahc/* > icepahc; cat $C/greynir/* > greynir",
    "repeat() { n=$1; shift; for i in $(seq $n); do cat \"$@\"; done; }
     repeat 3 craft > craft3; repeat 10 craft > craft10; repeat 10 craft10 > craft100; repeat 5 keyaki > keyaki5
     repeat 4 icepahc > icepahc4; repeat 12 greynir > greynir12",
    "cat $C/ud/*.conllu > ud; cat ud ud ud > ud3; for i in $(seq 20); do cat $C/ud/cs_*.conllu; done > czech20
     mkdir tiger; for i in $(seq 8); do cp -r $C/pcc tiger/$i; done
     for i in $(seq 40); do cat $C/alpino/gold.export; done > export40",
    "gzip -1 < craft10 > craft10.gz; mkdir tiny; grep . craft | head -n 30000 | split -l 3 -a 4 - tiny/",
    "mkdir groups; grep . craft | split -l 155 -a 3 - groups/",
    // Sentences of about 10,000 words.
    r#"grep . craft3 | sed 's/^( *//; s/) *$//' | awk '{ printf "%s%s%s", (NR % 400 == 1 ? "(DOC " : " "), $0, (NR % 400 ? "" : ")\n") } END { if (NR % 400) print ")" }' > long"#,
    "treeshape convert craft3 > gold; treeshape convert craft3 --binarize right > parsed
     treeshape convert craft --to sentences > sentences; treeshape fit craft --model split --save split.json",
    // EVALB crashes on long words and sentences, so it gets neither.
    "treeshape convert craft3 --max-leaves 60 | grep -Ev '[^ ]{90}' | head -n 50000 > short-gold
     sed 's/(ADJP/(NP/g' short-gold > short-parsed",
    "printf 'LABELED 1\\nMAX_ERROR 10000\\nDELETE_LABEL ,\\nDELETE_LABEL .\\nDELETE_LABEL :\\nEQ_LABEL ADVP PRT\\n' > prm",
];
