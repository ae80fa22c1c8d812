use super::*;

/// A little of a treebank like the Penn Treebank, which leaves hyphens in words and writes quotes as TeX does.
const NEWS: &str = "the a he she it we they i owl was is said left came not do ca n't 's ' ` `` '' , . ? -- ... -lrb- \
    -rrb- u.s. no. no 3:30 1.5 long-term example army well fed then";

/// A little of one like CRAFT, which parts words at hyphens except after some prefixes.
fn science() -> Habits {
    let filler: Vec<String> = (0..200).map(|number| format!("w{number}")).collect();
    let words = "the mice were died fig. al. - / 's ’ — °c anti-actin anti-cre not .".split(' ');
    Habits::of(words.chain(filler.iter().map(String::as_str)))
}

fn news() -> Habits {
    Habits::of(NEWS.split(' '))
}

#[track_caller]
fn assert_cut(habits: &Habits, text: &str, expected: &str) {
    let sentences: Vec<String> = cut(text, habits).iter().map(|sentence| sentence.written.join(" ")).collect();
    assert_eq!(sentences.join(" | "), expected);
}

#[test]
fn tokens_follow_the_treebank() {
    let text = "John's well-fed anti-mouse owl (37°C) can't, at 3:30 [3,14], pay $1,200.50 and/or more.";
    let start = "-LRB- 37 ° C -RRB- ca n't , at 3:30 [ 3 , 14 ] , pay $ 1,200.50 and/or more .";
    assert_cut(&news(), text, &format!("John 's well-fed anti-mouse owl {start}"));
    let start = "-LRB- 37 °C -RRB- ca n't , at 3 : 30 [ 3 , 14 ] , pay $ 1,200.50 and / or more .";
    assert_cut(&science(), text, &format!("John 's well - fed anti-mouse owl {start}"));
    assert_cut(&Habits::of(["l'", "3,5", "."]), "L’eau coûte 2,25 euros.", "L’ eau coûte 2,25 euros .");
    assert_cut(
        &news(),
        "See (https://a.org/b-c?d=1), or me@a.org.",
        "See -LRB- https://a.org/b-c?d=1 -RRB- , or me@a.org .",
    );
}

#[test]
fn a_full_stop_ends_a_sentence_or_an_abbreviation() {
    for (text, expected) in [
        (
            "Mrs. Lee met J. R. Smith, e.g. in Jan. 1999. We left.",
            "Mrs. Lee met J. R. Smith , e.g. in Jan. 1999 . | We left .",
        ),
        ("The U.S. Army left the U.S. They came.", "The U.S. Army left the U.S . | They came ."),
        ("It was No. 5. He said no. Mary left.", "It was No. 5 . | He said no . | Mary left ."),
        ("we left. they came. 20 owls left.", "we left . | they came . | 20 owls left ."),
        ("\"Why?\" she said. \"Go!\" We left.", "`` Why ? '' she said . | `` Go ! '' | We left ."),
        ("He left.[1] She came.12 We left.They came", "He left . [ 1 ] | She came . 12 | We left . | They came"),
        ("Well... no. “We left.” (It was.) Then...", "Well ... no . | “ We left . ” | -LRB- It was . -RRB- | Then ..."),
    ] {
        assert_cut(&news(), text, expected);
    }
    assert_cut(
        &science(),
        "E. coli died (Fig. 2; Li et al. 2003). mRNA fell.",
        "E. coli died -LRB- Fig. 2 ; Li et al. 2003 -RRB- . | mRNA fell .",
    );
}

#[test]
fn wrapped_lines_are_joined_and_headings_and_items_are_not() {
    let text = "On Owls\r\nThe owl that we saw in the park near\r\nLondon was a good and well-\r\nfed exam-\r\nple. It left.\r\n\r\n\
        Food\n----\n- mice\n- Voles\n\n1. We came.\n2. We left.";
    let expected = "On Owls | The owl that we saw in the park near London was a good and well-fed example . | It left . | \
        Food | - mice | - Voles | 1. We came . | 2. We left .";
    assert_cut(&news(), text, expected);
}

#[test]
fn the_tree_keeps_the_writers_spelling_and_the_model_gets_its_own() {
    let sentence = cut("“It’s cafe\u{301}\u{A0}— wo\u{AD}n’t…”", &news()).remove(0);
    assert_eq!(sentence.written.join(" "), "“ It ’s cafe\u{301} — wo n’t … ”");
    assert_eq!(sentence.known.join(" "), "`` It 's café -- wo n't ... ''");
    assert_eq!(cut("Don't", &science())[0].known, ["Do", "not"]);
}

#[test]
fn raw_text_is_told_from_tokens() {
    for raw in [
        "The owl left.",
        "He came. She left",
        "Owls, mice\nand voles .\nIt left.",
        "猫が寝た。",
        "吾輩は猫である名前はまだ無い",
    ] {
        assert!(looks_raw(raw, &news()), "{raw}");
    }
    for tokens in
        ["The owl left .", "Mr. Lee left\n", "He left the U.S.\nHe came , e.g. today .", "猫 が 寝 た 。", "a a b b"]
    {
        assert!(!looks_raw(tokens, &news()), "{tokens}");
    }
    assert!(!looks_raw(&("the owl left\n".repeat(50) + "it joined acme corp.\n"), &news()));
    assert!(lacks_spaces("猫が寝た。") && !lacks_spaces("The word 漢字 means a character."));
}

#[test]
fn no_character_is_lost_from_any_text() {
    use rand::seq::IndexedRandom;

    let pieces = [
        " ", " ", ".", "...", "?", "'", "’", ",", ":", "-", "/", "@", "[", "]", "www.", "://", "a", "The", "n't", "é",
        "e\u{301}", "木", "İ", "12", "U.S", "no", "\t",
    ];
    let mut random = crate::seed::stream(1, 0);
    for habits in [news(), science()] {
        for _ in 0..1500 {
            let text: String = (0..12).map(|_| *pieces.choose(&mut random).unwrap()).chain(["z"]).collect();
            let tokens: Vec<String> = cut(&text, &habits).into_iter().flat_map(|sentence| sentence.written).collect();
            assert!(tokens.iter().all(|token| !token.is_empty()), "{text:?}");
            assert_eq!(tokens.concat(), text.replace([' ', '\t'], ""));
        }
    }
}
