"""Makes report pages with the program, and opens them in a real browser.

TREESHAPE names the program (default: target/release/treeshape). chromium and chromedriver must be on PATH.
"""

import os
import subprocess
from pathlib import Path

import pytest
from page import ENGLISH, JAPANESE, ROOT, Page, on_path
from selenium import webdriver

PROGRAM = Path(os.environ.get("TREESHAPE", ROOT / "target/release/treeshape")).resolve()
AWKWARD = "<!--<script><img> & 古文_1%"


@pytest.fixture(scope="session")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = on_path("chromium")
    options.add_argument("--headless")
    options.add_argument("--disable-dev-shm-usage")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver = webdriver.Chrome(options, webdriver.ChromeService(on_path("chromedriver")))
    yield driver
    driver.quit()


@pytest.fixture
def page(browser, tmp_path):
    """The browser on a wide screen. Any error in a script, or anything fetched, fails the test."""
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)})
    opened = Page(browser, tmp_path)
    opened.resize(1400)
    yield opened
    assert [entry["message"] for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []
    assert opened.run("return performance.getEntriesByType('resource').map(entry => entry.name)") == []


@pytest.fixture(scope="session")
def treeshape(tmp_path_factory):
    def run(*arguments, out=None):
        """Runs the program, and returns its output or, with `out`, a new folder of that name with its results."""
        folder = tmp_path_factory.mktemp(out) if out else None
        command = [PROGRAM, *map(str, arguments), *(["--out", folder] if out else [])]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return folder or done.stdout

    return run


@pytest.fixture(scope="session")
def three(treeshape):
    """English and Japanese trees and a profile, with a joint measure."""
    joint = ["--joint", "rogers_j,node_level"]
    return treeshape("compare", f"en={ENGLISH}", f"ja={JAPANESE}", "@craft", *joint, out="three")


@pytest.fixture(scope="session")
def one(treeshape):
    return treeshape("analyze", ENGLISH, out="one")


@pytest.fixture(scope="session")
def models(treeshape):
    return treeshape("baseline", ENGLISH, "--model", "all", "--count", "500", out="models")


@pytest.fixture(scope="session")
def many(treeshape, tmp_path_factory):
    """Sixty groups, each with forty of the English or Japanese trees."""
    folder = tmp_path_factory.mktemp("groups")
    trees = [treeshape("convert", path).splitlines() for path in (ENGLISH, JAPANESE)]
    for number in range(60):
        lines = trees[number % 2] * 2
        (folder / f"g{number:02}.mrg").write_text("\n".join(lines[number // 2 :][:40]) + "\n")
    return treeshape("compare", *sorted(folder.iterdir()), "--dialect", "penn", out="many")


@pytest.fixture(scope="session")
def awkward(treeshape, tmp_path_factory):
    """Names, labels and words that are markup, formulas or not ASCII."""
    folder = tmp_path_factory.mktemp("trees")
    tree = "(S (NP (N =1+1) (N </script>) (N <!--)) (VP (V <b>&amp;) (NP (N $x_1$) (N #))))\n"
    (folder / "a.mrg").write_text(tree * 40)
    named = [f"{AWKWARD}={folder / 'a.mrg'}", f"+SUM+1={ENGLISH}"]
    return treeshape("compare", *named, out="awkward")
