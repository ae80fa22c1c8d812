"""Reads a treebank with a tree on each line, and does nothing else: NLTK as a peer."""

import sys
from pathlib import Path

from nltk.tree import Tree


def count_trees(path: Path) -> int:
    with path.open(encoding="utf-8") as lines:
        return sum(1 for line in lines if line.strip() and Tree.fromstring(line))


if __name__ == "__main__":
    print(count_trees(Path(sys.argv[1])))
