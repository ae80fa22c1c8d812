//! What is timed.

/// A command, and the jobs whose times are compared with its own.
/// `treeshape` gets `--threads`, and `$SELF`, `$PYTHON` and `$EVALB` are the peers.
pub type Group = (&'static str, &'static [&'static str]);

pub const GROUPS: &[Group] = &[
    (
        "wc -w craft10",
        &[
            "treeshape analyze craft10",
            "treeshape analyze craft10 --measures all",
            "treeshape analyze craft10.gz",
            "cat craft10 | treeshape analyze -",
        ],
    ),
    ("wc -w keyaki5", &["treeshape analyze keyaki5"]),
    ("wc -w icepahc4", &["treeshape analyze icepahc4"]),
    ("wc -w greynir12", &["treeshape analyze greynir12"]),
    ("wc -w craft100", &["treeshape analyze craft100"]),
    ("wc -w ud3", &["treeshape analyze ud3"]),
    ("wc -w tiger/*/*", &["treeshape analyze tiger"]),
    ("wc -w export40", &["treeshape analyze export40"]),
    ("wc -w czech20", &["treeshape eval czech20 czech20"]),
    ("wc -w tiny/*", &["treeshape analyze tiny"]),
    ("wc -w long", &["treeshape analyze long"]),
    (
        "wc -w $SAMPLE",
        &[
            "treeshape analyze $SAMPLE",
            "treeshape analyze $SAMPLE --out plots",
            "treeshape draw $SAMPLE --number 8 --format png",
        ],
    ),
    ("treeshape analyze craft", &["$PYTHON $NLTK_READ craft", "$SELF --ptb-reader craft"]),
    (
        "treeshape analyze craft3",
        &[
            "treeshape check craft3",
            "treeshape convert craft3",
            "treeshape measure craft3 --per phrase",
            "treeshape measure craft3 --per phrase --format parquet",
            "treeshape search '@NP < @PP' craft3 --count",
            "treeshape measure craft3 --per word",
            "treeshape count craft3 --what rules",
            "treeshape count craft3 --patterns l2sca",
            "treeshape explain craft3",
            "treeshape compare craft3 parsed",
            "treeshape fit craft3 --save yule.json",
            "treeshape generate --from split.json --count 100000",
            "treeshape attach extract craft3",
        ],
    ),
    (
        "treeshape analyze gold",
        &["treeshape evalb -p prm gold parsed", "treeshape eval gold parsed", "treeshape eval gold parsed --errors"],
    ),
    ("$EVALB -p prm short-gold short-parsed", &["treeshape evalb -p prm short-gold short-parsed"]),
    (
        "wc -w sentences",
        &[
            "treeshape generate --grammar english --max-length 30",
            "treeshape parser train --model srn --grammar english --max-length 7 --save srn.model",
            "treeshape parser train --model stack --grammar english --max-length 10 --save stack.model",
            "treeshape generate --grammar english --max-length 30 > toy; treeshape parser parse stack.model toy",
            "treeshape translate train $TASKS/word-order-train.tsv --save translator.model",
            "treeshape attach train $C/ppattach/training --dev $C/ppattach/devset --model paper",
        ],
    ),
    ("wc -w keyaki", &["treeshape baseline keyaki"]),
    (
        "wc -w icepahc",
        &[
            "treeshape analyze $C/icepahc --names {year}.{text}.{genre}.psd --trend year",
            "treeshape compare $C/icepahc --names {year}.{text}.{genre}.psd --by genre",
            "treeshape compare groups --by file",
            "treeshape compare groups --by file --out many",
        ],
    ),
    (
        "wc -w keyaki craft icepahc",
        &[
            "treeshape compare keyaki craft icepahc",
            "treeshape compare keyaki craft icepahc greynir --out four",
            "treeshape compare @keyaki @craft @icepahc",
        ],
    ),
];
