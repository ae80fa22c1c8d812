//! The one table of notations that look like bracketed trees, or sit among them, and are not read.

use std::sync::LazyLock;

use regex::bytes::{RegexSet, RegexSetBuilder};

/// How much of a file's start is searched.
const SEARCHED: usize = 16 << 10;

struct Foreign {
    /// What it is and what to do about it, after "it is".
    name: &'static str,
    /// A regular expression over bytes.
    mark: &'static str,
}

pub const CCG: &str = "a CCG treebank, whose labels are no phrase labels; convert it to Penn brackets first";
pub const N_BEST: &str = "an n-best list, with several parses of each sentence; keep only the best of each";

/// The first row that matches names the file.
const FOREIGN: &[Foreign] = &[
    Foreign { name: "a zip archive; unpack it first", mark: r"\APK(\x03\x04|\x05\x06)" },
    Foreign { name: "a tar archive; unpack it first", mark: r"(?s)\A.{257}ustar[\x00 ]" },
    Foreign { name: "in CGEL's notation; convert it to Penn brackets first", mark: r"\s:Head\s*\(\S" },
    Foreign { name: "in AMR's notation, which is for graphs", mark: r"\([a-z]\w* / \S+\s+:\w" },
    Foreign { name: CCG, mark: r"\(<[TL] \S+ \S+ |(?m)^ccg\(\d+," },
    Foreign {
        name: "in Sinica's notation; convert it to Penn brackets first",
        mark: r"[(|](Head|DUMMY\d?):[A-Za-z]\w*:",
    },
    Foreign {
        name: "a discourse tree of RST, whose leaves are stretches of text",
        mark: r"\(\s*(Nucleus|Satellite) \((span|leaf) \d",
    },
    Foreign {
        name: N_BEST,
        mark: r"(?mR)^(-\d[-+.e\d \t]*|Parse \d+ with score .*)$\s*\(|^-\d[.\d]* +\(|^\d+ \|\|\| |^# Parse 2 with score ",
    },
    Foreign {
        name: "Python's repr of trees; print them with str(tree) or tree.pformat()",
        mark: r#"(?m)^[\[ ]*\w*Tree\((u?['"]|\w+, \[)|\A\s*[(\[]+u?'[^'\n]+',|\A\s*\(+"[^"\n]+","#,
    },
    Foreign {
        name: "CoreNLP's text output; keep only the trees, as -outputFormat penn does for the Stanford parser",
        mark: r"(?mR)^Sentence #\d+ \(\d+ tokens|^[a-z][a-z:_]*\(\S+-\d+'*, \S+-\d+'*\)$",
    },
    Foreign {
        name: "in Newick; convert it to Penn brackets first",
        mark: r"\A(\xEF\xBB\xBF)?\s*(#NEXUS|(\[[^\]]*\]\s*)?\([^;]*,[^;]*\)[^\s();]*;\s*(\(|\z)|\(+[^\s(),]+,[^\s,)]\S*\))",
    },
    Foreign {
        name: "JSON; if each line is a record with a tree in it, name that field with --field",
        mark: r#"\A(\xEF\xBB\xBF)?[\s\[]*\{\s*"|\A\s*\[[\s\[]*("[^"\n]*"|\d+)\s*[,\]]\s*["\[\d]"#,
    },
];

/// What a file that starts so is, if the table knows it.
pub fn name_of(head: &[u8]) -> Option<&'static str> {
    static MARKS: LazyLock<RegexSet> = LazyLock::new(|| {
        RegexSetBuilder::new(FOREIGN.iter().map(|row| row.mark)).unicode(false).build().expect("valid patterns")
    });
    if head.is_empty() {
        return None;
    }
    let row = MARKS.matches(&head[..head.len().min(SEARCHED)]).iter().next()?;
    Some(FOREIGN[row].name)
}
