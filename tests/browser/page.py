"""What the tests do to a page, and read from it."""

import csv
import shutil
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

ROOT = Path(__file__).resolve().parents[2]
ENGLISH, JAPANESE = (ROOT / "treebanks" / name for name in ["english.mrg", "japanese.psd"])


def on_path(name):
    found = shutil.which(name)
    assert found, f"{name} is not on PATH"
    return found


def csv_rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


class Page:
    def __init__(self, browser, downloads):
        self.browser, self.downloads = browser, downloads

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def until(self, condition):
        return WebDriverWait(self.browser, 60, poll_frequency=0.05).until(lambda _: condition())

    def wait(self):
        self.until(lambda: self.run("return document.body?.dataset.ready"))

    def open(self, folder, address=""):
        self.browser.get("about:blank")
        self.browser.get((folder / "report.html").as_uri() + address)
        self.wait()

    def resize(self, width):
        metrics = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": width < 500}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.run("return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)", selector)

    def box(self, selector):
        return self.run("return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def choose(self, menu, text):
        Select(self.find(f"#{menu}")).select_by_visible_text(text)

    def menus(self):
        return [self.texts(f"#{menu} option:checked")[0] for menu in ["measure", "category", "first", "second"]]

    def address(self):
        return dict(parse_qsl(urlsplit(self.browser.current_url).fragment))

    def series(self):
        return self.run("return [...document.querySelectorAll('#view [data-series]')].map(g => g.dataset.series)")

    def table(self, selector):
        """The rows of a table as it is shown, each by its headings."""
        cells = "return [...document.querySelector(arguments[0]).rows].map(r => [...r.cells].map(c => c.textContent))"
        heading, *rows = self.run(cells, f"{selector} table")
        return [dict(zip(heading, row, strict=True)) for row in rows]

    def save(self, selector, kind):
        """Presses one of a figure's buttons, and returns the file that it gave."""
        before = set(self.downloads.iterdir())
        self.find(f"{selector} button[aria-label^='Save {kind}']").click()
        suffix = {"LaTeX": ".tex"}.get(kind, f".{kind.lower()}")

        def finished():
            return [path for path in set(self.downloads.glob(f"*{suffix}")) - before if path.stat().st_size > 0]

        return self.until(finished)[0]
