"""Times the Python package beside the command and NLTK, and prints a Markdown table.

Usage: python benches/python_calls.py TREEBANK.., each a file with a tree on each line.
"""

import subprocess
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import nltk
import treeshape as ts
from nltk.corpus.reader import BracketParseCorpusReader

SENTENCES_OF_AN_EPOCH = 2400


def best_time(job: Callable[[], object]) -> float:
    return min(timeit.repeat(job, number=1, repeat=5))


def row(name: str, ours: Callable[[], object], peer_name: str, peer: Callable[[], object]) -> None:
    our_time, peer_time = best_time(ours), best_time(peer)
    print(f"| {name} | {our_time:.4f} | {peer_name} | {peer_time:.4f} | {our_time / peer_time:.2f} |")


def command(*arguments: str | Path) -> Callable[[], object]:
    """The release binary, which unlike the wheel's command starts no interpreter."""
    program = Path(__file__).parents[1] / "target/release/treeshape"
    quiet = subprocess.DEVNULL
    return lambda: subprocess.run([program, *arguments], check=True, stdout=quiet, stderr=quiet)


def time_calls(path: Path) -> None:
    print(f"| **{path.name}** | | | | |")
    row("`analyze`", lambda: ts.analyze(path), "the command", command("analyze", path))
    row("`compare` with itself", lambda: ts.compare(path, path), "the command", command("compare", path, path))
    row("`eval` against itself", lambda: ts.eval(path, path), "the command", command("eval", path, path))
    row("`count`", lambda: ts.count(path), "the command", command("count", path))
    row("`explain`", lambda: ts.explain(path), "the command", command("explain", path))
    row("`baseline`", lambda: ts.baseline(path), "the command", command("baseline", path))
    row("`draw`", lambda: str(ts.draw(path, number=8)), "the command", command("draw", path, "--number", "8"))
    row(
        "`search`, counting",
        lambda: ts.search("@NP", path, count=True),
        "the command",
        command("search", "@NP", path, "--count"),
    )
    row(
        "`measure` per phrase",
        lambda: ts.measure(path, per="phrase"),
        "the command",
        command("measure", path, "--per", "phrase"),
    )

    # NLTK reads corpora only from the folders on its data path.
    nltk.data.path.append(str(path.parent))
    reader = BracketParseCorpusReader(str(path.parent), path.name)
    row(
        "`read` with `words`",
        lambda: [tree.words for tree in ts.read(path)],
        "NLTK's reader",
        lambda: [tree.leaves() for tree in reader.parsed_sents()],
    )
    trees = [nltk.Tree.fromstring(line) for line in path.read_text().splitlines()[:SENTENCES_OF_AN_EPOCH]]
    row(
        f"`eval` of {len(trees)} NLTK trees a side",
        lambda: ts.eval(trees, trees)["labelled_f1"],
        "NLTK printing them",
        lambda: [str(tree) for tree in trees * 2],
    )


if __name__ == "__main__":
    print("| call | s | beside | s | ratio |\n| --- | --: | --- | --: | --: |")
    for argument in sys.argv[1:]:
        time_calls(Path(argument).resolve())
