"""Real treebanks, which TREESHAPE_SHARED must name."""

import nltk
import pytest
import treeshape as ts

pytestmark = pytest.mark.corpora


def test_a_folder_becomes_a_grouped_frame(corpora, command, assert_same_rows):
    folder, names = corpora / "icepahc", "{year}.{text}.{genre}.psd"
    result = ts.analyze(folder, names=names, by="genre", measures=["rogers_j"])
    flags = ["--names", names, "--by", "genre", "--measures", "rogers_j", "--format", "csv"]
    assert_same_rows(result, command("analyze", folder, *flags).stdout)
    assert result.to_pandas().query("category == 'tree'")["n"].sum() == 72_973


def test_the_trees_that_nltk_reads_measure_as_their_files(corpora):
    files = sorted((corpora / "craft").iterdir())[:10]
    trees = [nltk.Tree.fromstring(line) for path in files for line in path.read_text().splitlines() if line.strip()]
    assert ts.analyze(trees).to_dict()["mean"] == ts.analyze(files).to_dict()["mean"]
    assert ts.eval(files, trees)["labelled_f1"] == 100
