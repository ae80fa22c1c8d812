import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def english():
    return ROOT / "treebanks/english.mrg"


@pytest.fixture
def japanese():
    return ROOT / "treebanks/japanese.psd"


@pytest.fixture
def corpora():
    folder = Path(os.environ["TREESHAPE_SHARED"]) / "corpora"
    assert (folder / "craft").is_dir()
    return folder


@pytest.fixture
def command():
    """Runs the command that the wheel installed."""

    def run(*arguments, status=0):
        program = Path(sys.executable).with_name("treeshape")
        done = subprocess.run([program, *map(str, arguments)], check=False, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def assert_same_rows():
    def check(result, printed):
        heading, *rows = csv.reader(io.StringIO(printed))
        assert rows and result.columns == heading
        for ours, theirs in zip(zip(*result.to_dict().values(), strict=True), rows, strict=True):
            for value, text in zip(ours, theirs, strict=True):
                if isinstance(value, int | float):
                    assert value == float(text)
                else:
                    # CSV puts a quote before what a spreadsheet would run.
                    assert text in (value or "", f"'{value}")

    return check
