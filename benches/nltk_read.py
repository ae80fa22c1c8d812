"""Reads a treebank with NLTK and does nothing else, as a peer for the benchmarks."""

import sys
from pathlib import Path

from nltk.corpus.reader import BracketParseCorpusReader  # type: ignore[import-untyped]


def count_trees(path: Path) -> int:
    reader = BracketParseCorpusReader(str(path.parent), [path.name])
    return sum(1 for _ in reader.parsed_sents())


if __name__ == "__main__":
    print(count_trees(Path(sys.argv[1]).resolve()))
