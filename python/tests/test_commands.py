"""Each function gives what its command gives."""

import os
import signal
import subprocess
import sys
import threading
import time

import duckdb
import polars
import pyarrow
import pytest
import treeshape as ts


def test_every_function_has_the_rows_of_its_command(command, assert_same_rows, english, japanese):
    calls = [
        (ts.analyze(english, measures="all"), ["analyze", english, "--measures", "all"]),
        (ts.analyze([english, japanese], by="file"), ["analyze", english, japanese, "--by", "file"]),
        (
            ts.compare(english, japanese, categories=["S", "NP"], no_punct=True, seed=7),
            ["compare", english, japanese, "--categories", "S,NP", "--no-punct", "--seed", 7],
        ),
        (ts.compare({"a": english, "b": "@keyaki"}), ["compare", f"a={english}", "b=@keyaki"]),
        (ts.eval(english, {"same": english}), ["eval", english, f"same={english}"]),
        (ts.measure(japanese, per="phrase", words=True), ["measure", japanese, "--per", "phrase", "--words"]),
        (ts.measure(english, per="word"), ["measure", english, "--per", "word"]),
        (ts.search("@NP < @PP", english), ["search", "@NP < @PP", english]),
        (ts.search(english, top=3, by="rogers_j"), ["search", english, "--top", 3, "--by", "rogers_j"]),
        (ts.count(english, what="rules"), ["count", english, "--what", "rules"]),
        (ts.count(english, pattern={"pp": "@PP"}), ["count", english, "--pattern", "pp=@PP"]),
        (ts.explain(english, japanese), ["explain", english, japanese]),
        (ts.baseline(english, model="split", count=500), ["baseline", english, "--model", "split", "--count", 500]),
        (
            ts.baseline([english, japanese], by="file", count=500),
            ["baseline", english, japanese, "--by", "file", "--count", 500],
        ),
    ]
    for result, arguments in calls:
        assert_same_rows(result, command(*arguments, "--format", "csv").stdout)
    assert ts.search("@NP", english, count=True) == int(command("search", "@NP", english, "--count").stdout)
    assert ts.draw(english, number=3).text == command("draw", english, "--number", 3).stdout


def test_counts_have_the_trend_of_the_command(command, assert_same_rows, tmp_path):
    for year, nouns in [(1900, 1), (1950, 2), (2000, 4)]:
        (tmp_path / f"{year}.mrg").write_text(f"(S {'(N a)' * nouns} (V b))\n" * 5)
    result = ts.count(tmp_path, what="tags", names="{year}.mrg", trend="year")
    flags = ["--what", "tags", "--names", "{year}.mrg", "--trend", "year", "--format", "csv"]
    assert_same_rows(result, command("count", tmp_path, *flags).stdout)


def test_a_result_saves_what_out_writes(command, english, tmp_path):
    for name, result, arguments in [
        ("analyze", ts.analyze(english, measures="rogers_j"), [english, "--measures", "rogers_j"]),
        ("eval", ts.eval(english, english), [english, english]),
    ]:
        ours, theirs = tmp_path / name, tmp_path / f"{name}-command"
        result.save(ours)
        printed = command(name, *arguments, "--out", theirs).stdout
        assert result.to_text() == printed and result.signature in printed
        files = [{path.name: path.read_bytes() for path in folder.rglob("*.*")} for folder in (ours, theirs)]
        assert files[0] == files[1] and "report.html" in files[0]


def test_a_result_whose_files_have_changed_is_not_saved(tmp_path):
    treebank = tmp_path / "t.mrg"
    treebank.write_text("(S (N a) (V b))\n")
    result = ts.analyze(treebank)
    treebank.write_text("(S (N a) (V b) (N c))\n")
    with pytest.raises(ts.Error, match="has changed"):
        result.save(tmp_path / "plots")


def test_a_notebook_shows_tables_and_a_figure_in_which_text_stays_text():
    page = ts.analyze(["(S (<i> (N a) (N b)) (V c))"] * 3, categories="labels")._repr_html_()
    assert "<table" in page and "<svg" in page and "&lt;i&gt;" in page and "<i>" not in page


def test_pandas_polars_and_duckdb_get_the_same_typed_rows(english):
    result = ts.measure(english, per="phrase", measures=["rogers_j", "node_depth"])
    frame, mean = result.to_pandas(), pytest.approx(sum(result.to_dict()["rogers_j"]) / len(result))
    assert len(frame) == 763 and frame["node_depth"].dtype == "int64" and frame["rogers_j"].mean() == mean
    assert polars.DataFrame(result)["rogers_j"].mean() == mean
    assert duckdb.sql("select avg(rogers_j) from result").fetchall()[0][0] == mean
    assert pyarrow.table(result).to_pydict() == result.to_dict()


def test_errors_have_the_text_and_place_of_the_command(command, tmp_path, capfd):
    bad = tmp_path / "bad.mrg"
    bad.write_text("(S (N a))\n(S (N b(c)))\n")
    with pytest.raises(ts.Error) as caught:
        ts.analyze(bad)
    assert (caught.value.file, caught.value.line, caught.value.column) == (str(bad), 2, 8)
    assert command("analyze", bad, status=1).stderr == f"error: {caught.value}\n"
    assert any("1 malformed tree" in note for note in ts.analyze(bad, skip_malformed=True).notes)
    assert capfd.readouterr() == ("", "")


def test_wrong_keywords_are_named(english):
    with pytest.raises(TypeError, match="no_punctuation"):
        ts.analyze(english, no_punctuation=True)
    with pytest.raises(TypeError, match="min_leaves"):
        ts.analyze(english, min_leaves="five")
    with pytest.raises(TypeError, match="measures"):
        ts.read(english, measures="all")
    with pytest.raises(ts.UsageError, match="`size` is not a measure"):
        ts.analyze(english, measures=["size"])
    with pytest.raises(ts.UsageError, match="per"):
        ts.measure(english, per="paragraph")


def test_no_file_of_trees_is_lost(english, tmp_path):
    treebank = tmp_path / "mine.mrg"
    treebank.write_text("(S (N a) (V b))\n")
    for save in [ts.profile(english).save, ts.draw(english).save, lambda path: ts.analyze(english, save=path)]:
        with pytest.raises(ts.UsageError, match="holds trees"):
            save(treebank)
    assert treebank.read_text() == "(S (N a) (V b))\n"


def test_other_threads_run_while_it_works(tmp_path):
    # The pipe is written by a thread of this interpreter, so a call that kept the GIL would never end.
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    writer = threading.Timer(0.2, pipe.write_text, ["(S (N a) (V b))\n"])
    writer.start()
    assert ts.measure(pipe, measures="leaves_inside").to_dict()["leaves_inside"] == [2]
    writer.join()


def test_ctrl_c_stops_endless_work_and_the_interpreter_goes_on():
    script = """
import treeshape as ts
try:
    print("starting", flush=True)
    ts.analyze("-", threads=1)
except KeyboardInterrupt:
    print(ts.search("N", ["(S (N a) (V b))"], count=True, threads=1))
"""
    with subprocess.Popen(["yes", "(S (N a) (V b))"], stdout=subprocess.PIPE) as endless:
        child = subprocess.Popen(
            [sys.executable, "-c", script], stdin=endless.stdout, stdout=subprocess.PIPE, text=True
        )
        try:
            assert child.stdout.readline() == "starting\n"
            time.sleep(0.3)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == "1\n"
        finally:
            child.kill()
            endless.kill()


def test_it_works_in_a_forked_child_and_imports_no_other_library(english):
    script = f"""
import multiprocessing, sys
import treeshape as ts
first = ts.profile({str(english)!r})
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.map(ts.profile, [{str(english)!r}]) == [first]
assert not {{"nltk", "numpy", "pandas", "pyarrow"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)
