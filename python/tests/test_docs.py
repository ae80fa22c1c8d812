"""The examples of docs/python.md run, and print what the page says."""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BLOCKS = re.findall(r"^```(pycon|python)\n(.*?)^```", (ROOT / "docs/python.md").read_text(), re.DOTALL | re.MULTILINE)


@pytest.fixture(autouse=True)
def beside_the_samples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "treebanks", tmp_path / "treebanks")
    monkeypatch.chdir(tmp_path)


def test_the_sessions():
    text = "\n".join(code for kind, code in BLOCKS if kind == "pycon")
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    outcome = runner.run(doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0))
    assert outcome.attempted > 10 and outcome.failed == 0


@pytest.mark.parametrize("script", [code for kind, code in BLOCKS if kind == "python"])
def test_the_scripts(script):
    Path("script.py").write_text(script)
    assert subprocess.run([sys.executable, "script.py"], check=True, capture_output=True, timeout=300).stdout
