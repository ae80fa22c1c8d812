"""Trees in memory, from treeshape and from other libraries."""

import pickle
from types import SimpleNamespace

import nltk
import pytest
import spacy
import treeshape as ts
from spacy.tokens import Doc

SENTENCE = "(ROOT (S (NP-SBJ (-NONE- *)) (VP (VB Feed) (NP (DT the) (NNS owls))) (. .)))"


def means(source, **keywords):
    return ts.analyze(source, **keywords).to_dict()["mean"]


def test_strings_nltk_trees_and_our_own_are_cleaned_as_their_file_is(english, japanese):
    for path in (english, japanese):
        strings = path.read_text().splitlines()
        trees = [nltk.Tree.fromstring(text) for text in strings]
        for source in (strings, trees, iter(trees), list(ts.read(path)), ts.read(path)):
            assert means(source, no_punct=True) == means(path, no_punct=True)


def test_a_tree_knows_its_words_spans_and_measures():
    tree = ts.Tree(SENTENCE)
    assert tree.words == ["Feed", "the", "owls", "."] and tree.tags == ["VB", "DT", "NNS", "."]
    assert tree.spans == [(0, 4, "S"), (0, 3, "VP"), (1, 3, "NP")]
    assert tree.measure("node_level") == 3 and tree.measure("mean_dependency_distance") is None
    assert tree.to_nltk() == nltk.Tree.fromstring(str(tree)) and ts.Tree(tree.to_nltk()) == tree
    assert pickle.loads(pickle.dumps(tree)) == tree


def test_words_need_no_escaping():
    words = ["(", "New York", ":-)", "\\", "f(x)"]
    tree = nltk.Tree("S", [nltk.Tree("NN", [word]) for word in words])
    assert ts.Tree(tree).words == words
    assert ts.measure([tree], per="word").to_dict()["word"] == words
    assert ts.eval([tree], [ts.Tree.from_spans(words, [])])["unlabelled_f1"] == 100
    gold = "(S (NP (NN a) (-LRB- -LRB-) (NN b)) (VP (VB c) (NN d)))"
    assert ts.eval([gold], [ts.Tree.from_spans(["a", "(", "b", "c", "d"], [(0, 3), (3, 5)])])["unlabelled_f1"] == 100


def test_words_that_share_a_node_are_leaves_of_their_own():
    assert ts.Tree(nltk.Tree("NT7", ["the", "owl"])).words == ["the", "owl"]
    assert ts.Tree(nltk.Tree("", [nltk.Tree("", ["the", "owl"]), "hunts"])).words == ["the", "owl", "hunts"]
    assert ts.Tree(nltk.Tree("S", [nltk.Tree("NP", [("the", "DT"), ("owl", "NN")]), ("hunts", "VBZ")])).tags == [
        "DT",
        "NN",
        "VBZ",
    ]


def test_a_training_loop_scores_spans_and_failures():
    gold = [nltk.Tree.fromstring(SENTENCE)] * 2
    right = ts.Tree.from_spans(["Feed", "the", "owls"], [(1, 3)])
    wrong = ts.Tree.from_spans(["Feed", "the", "owls"], [(0, 2)])
    assert ts.eval(gold, {"epoch 3": [right, right]})["sentence_span_f1"] == 100
    scores = ts.eval(gold, {"a": [right, None], "b": [wrong, wrong]})
    assert scores["sentence_span_f1"] == {"a": 50, "b": 0} and scores["a", "sentence_span_f1"] == 50
    with pytest.raises(KeyError):
        scores["accuracy"]


def test_trees_shaped_like_those_of_stanza():
    def node(tree):
        if isinstance(tree, str):
            return SimpleNamespace(label=tree, children=())
        return SimpleNamespace(label=tree.label(), children=tuple(map(node, tree)))

    assert ts.Tree(node(nltk.Tree.fromstring(SENTENCE))) == ts.Tree(SENTENCE)


def test_spacy_documents_and_sentences_are_dependency_trees():
    vocabulary = spacy.blank("en").vocab
    doc = Doc(
        vocabulary,
        words=["Owls", "\n", "hunt", "small", "mice", ".", "Go"],
        heads=[2, 0, 2, 4, 2, 2, 6],
        deps=["nsubj", "dep", "ROOT", "amod", "obj", "punct", "ROOT"],
        pos=["NOUN", "SPACE", "VERB", "ADJ", "NOUN", "PUNCT", "VERB"],
    )
    for source in (doc, [doc], doc.sents):
        first, second = ts.read(source)
        assert (first.words, first.heads, second.words) == (["Owls", "hunt", "small", "mice"], [1, None, 3, 1], ["Go"])
    assert first.measure("mean_dependency_distance") == pytest.approx(4 / 3)
    assert pickle.loads(pickle.dumps(first)).relations == ["nsubj", "root", "amod", "obj"]
    assert ts.eval(doc, doc)["las"] == 100
    with pytest.raises(ts.Error, match="has not been parsed"):
        ts.analyze(Doc(vocabulary, words=["Owls"]))


def test_a_wrong_item_is_named():
    endless = nltk.Tree("S", [])
    endless.append(endless)
    for item, kind, saying in [
        (42, TypeError, "int"),
        (b"(S (N a))", TypeError, "bytes"),
        (nltk.Tree("S", [nltk.Tree("N", [3.5])]), TypeError, "float"),
        (nltk.Tree("N", [""]), ts.Error, "blank"),
        (nltk.Tree("N", ["\ud800"]), ts.Error, "surrogate"),
        (endless, ts.Error, "holds itself"),
        ("(S (N a)", ts.Error, "do not balance"),
        ("(N a) (N b)", ts.Error, "2 trees"),
        ("just words", ts.Error, "0 trees"),
    ]:
        with pytest.raises(kind, match=rf"trees\[1\].*{saying}"):
            ts.analyze([SENTENCE, item])
    for source in (42, None, {"a": SENTENCE}):
        with pytest.raises((TypeError, ts.Error)):
            ts.analyze(source)
    with pytest.raises(ts.Error, match="holds no trees"):
        ts.analyze([])
    for spans, saying in [([(0, 2), (1, 3)], "cross"), ([(1, 9)], r"\(1, 9\)"), ([(0, 2), (-1, 2)], r"spans\[1\]")]:
        with pytest.raises(ts.Error, match=saying):
            ts.Tree.from_spans(["a", "b", "c"], spans)


def test_a_deep_tree_needs_no_recursion():
    tree = nltk.Tree("N", ["a"])
    for _ in range(50_000):
        tree = nltk.Tree("NP", [tree])
    assert ts.Tree(tree).measure("node_level") == 50_000
