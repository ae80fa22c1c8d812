//! Formats other than brackets: reading, writing and drawing them.

mod containers;
mod damage;
mod dependencies;
mod drawing;
mod gaps;
mod real;
mod schemes;

use treeshape::Tree;
use treeshape::read::{ReadError, ReadOptions};

use crate::support::*;

const CONLLU: &str = include_str!("../../treebanks/english.conllu");
const EXPORT: &str = include_str!("../../treebanks/german.export");

/// One sentence in each format with gaps: "Suppe hat er , heute gekocht ."
const ONE_IN_EXPORT: &str = "#BOS s1\nSuppe NN -- OA 500\nhat VAFIN -- HD 501\ner PPER -- SB 501\n, $, -- -- 0\n\
    heute ADV -- MO 500\ngekocht VVPP -- HD 500\n. $. -- -- 0\n#500 VP -- OC 501\n#501 S -- -- 0\n#EOS s1\n";
const ONE_IN_TIGER: &str = r#"<s id="s1"><graph root="v"><terminals>
<t id="1" word="Suppe" pos="NN"/><t id="2" word="hat" pos="VAFIN"/>
<t id="3" word="er" pos="PPER"><secedge label="SB" idref="vp"/></t><t id="4" word="," pos="$,"/>
<t id="5" word="heute" pos="ADV"/><t id="6" word="gekocht" pos="VVPP"/><t id="7" word="." pos="$."/>
</terminals><nonterminals>
<nt id="s" cat="S"><edge label="SB" idref="3"/><edge label="HD" idref="2"/><edge label="OC" idref="vp"/></nt>
<nt id="vp" cat="VP"><edge label="OA" idref="1"/><edge label="MO" idref="5"/><edge label="HD" idref="6"/></nt>
<nt id="v" cat="VROOT"><edge label="--" idref="s"/><edge label="--" idref="7"/></nt>
</nonterminals></graph></s>
"#;
const ONE_IN_ALPINO: &str = r#"<alpino_ds id="s1"><node cat="top" rel="top">
<node begin="3" pt="$," rel="--" word=","/><node begin="6" pos="$." rel="--" word="."/>
<node cat="s" rel="--"><node begin="2" index="1" pt="PPER" rel="SB" word="er"/><node begin="1" pt="VAFIN" rel="HD" word="hat"/>
<node cat="vp" rel="OC"><node begin="2" index="1" rel="SB"/><node begin="0" pos="noun" pt="NN" rel="OA" word="Suppe"/>
<node begin="4" pt="ADV" rel="MO" word="heute"/><node begin="5" pt="VVPP" rel="HD" word="gekocht"/></node>
</node></node><sentence>Suppe hat er , heute gekocht .</sentence></alpino_ds>
"#;
const ONE_IN_DISCBRACKET: &str = "s1\t(ROOT (S (PPER 2=er) (VAFIN 1=hat) \
    (VP-OC (NN 0=Suppe) (ADV 4=heute) (VVPP 5=gekocht))) ($, 3=,) ($. 6=.))\n";

/// CoNLL-U from rows of id, form, tag, head and relation, with `|` between rows and `_` for a space in a form.
fn conllu(rows: &str) -> String {
    let row = |row: &str| {
        let [id, form, tag, head, relation] = row.split_whitespace().collect::<Vec<_>>()[..] else { panic!("{row}") };
        format!("{id}\t{}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n", form.replace('_', " "))
    };
    rows.split('|').map(row).collect::<String>() + "\n"
}

fn trees(text: impl AsRef<[u8]>) -> Vec<Tree> {
    read_with(text, ReadOptions::default()).unwrap().0
}

#[track_caller]
fn assert_fault(text: &str, line: u64, saying: &str) {
    match read_with(text, ReadOptions::default()) {
        Err(ReadError::Malformed(fault)) => {
            assert!(fault.place.line == line && fault.to_string().contains(saying), "{fault}")
        }
        other => panic!("no fault: {other:?}"),
    }
}
